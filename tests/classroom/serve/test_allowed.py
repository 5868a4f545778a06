import random

import pytest

from tendice_edu.classroom.serve.allowed import allowed
from tests.classroom.serve.served import frame

TAP = {"comm_id": "c", "data": {"method": "custom", "content": {"action": "pick:1", "step": 0, "id": "a"}}}


def test_a_tap_passes_with_its_file_and_nothing_else():
    padded = {"code": "1", "comm_id": "c", "data": {"state": {"_esm": ""}, **TAP["data"]}}
    passed = allowed(frame("comm_msg", padded, [b"file"], msg_id="m", subshell_id="s"))
    assert (passed.kind, passed.content, passed.buffers) == ("comm_msg", TAP, [b"file"])
    assert passed.header == {"msg_id": "m", "session": "tab"}


@pytest.mark.parametrize(
    "message",
    [
        *(
            frame(kind, {"code": "1", "folder": "x"})
            for kind in (
                "execute_request",
                "complete_request",
                "inspect_request",
                "debug_request",
                "shutdown_request",
                "open_request",
                "leave_request",
            )
        ),
        frame("comm_open", {"comm_id": "c", "target_name": "jupyter.widget", "data": {}}),
        frame("comm_msg", {"comm_id": "c", "data": {"method": "update", "state": {"_esm": "a.js"}}}),
        frame("comm_msg", {"comm_id": "c", "data": {"method": "custom", "content": "text"}}),
        frame("comm_msg", {"comm_id": "c", "data": {"method": "custom", "content": {"id": float("nan")}}}),
        frame("comm_msg", {"comm_id": "c", "data": {"method": "custom", "content": {"id": "\ud800"}}}),
        frame("comm_msg", TAP | {"comm_id": ["c"]}),
        frame("comm_msg", TAP, channel="control"),
        frame("comm_msg", TAP, [b""] * 50),
        frame("comm_msg", TAP, msg_id=None),
        frame(["comm_msg"], TAP),
        '{"header": {"msg_type": "execute_request"}}',
        b"",
        b"\xff" * 64,
    ],
    ids=lambda _: "",
)
def test_everything_else_is_dropped(message):
    assert allowed(message) is None


def test_a_damaged_message_never_raises():
    luck, whole = random.Random(1), frame("comm_msg", TAP, [b"file"], msg_id="m")
    kinds = set()
    for _ in range(3000):
        damaged = bytearray(whole)
        damaged[luck.randrange(len(whole))] = luck.randrange(256)
        passed = allowed(bytes(damaged))
        kinds.add(passed and passed.kind)
    assert kinds == {None, "comm_msg"}
