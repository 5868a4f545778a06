"""The few messages that a browser may send to its kernel.

Nothing is passed on as it came. An allowed message is built again from its checked fields, so a browser
cannot run code, make a widget, or change a widget's state, which includes its JavaScript.
"""

import json
from dataclasses import dataclass, field
from typing import Any

from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1

CONTROL_TARGET = "jupyter.widget.control"
MOST_PARTS = 8


@dataclass(frozen=True, slots=True)
class Allowed:
    kind: str
    content: dict[str, Any]
    # The browser knows its answers by these.
    header: dict[str, str]
    metadata: dict[str, str] = field(default_factory=dict)
    buffers: list[bytes] = field(default_factory=list)


def allowed(frame: bytes | str) -> Allowed | None:
    """Return what the kernel is to get of a websocket message, or None."""
    if not isinstance(frame, bytes) or int.from_bytes(frame[:8], "little") > MOST_PARTS:
        return None
    try:
        channel, (header_text, _parent, _metadata, content_text, *buffers) = deserialize_msg_from_ws_v1(frame)  # type: ignore[no-untyped-call]
        header = json.loads(header_text)
        kind = header["msg_type"]
        content = _content(kind, json.loads(content_text))
        if channel != "shell" or content is None:
            return None
        # What could not be packed again is refused here: NaN, and half of a surrogate pair.
        json.dumps(content, allow_nan=False, ensure_ascii=False).encode()
        return Allowed(
            kind,
            content,
            {name: _token(header[name]) for name in ("msg_id", "session")},
            {"version": "1.0.0"} if kind == "comm_open" else {},
            buffers if content.get("data", {}).get("method") == "custom" else [],
        )
    except (ValueError, LookupError, TypeError, RecursionError):
        return None


def _content(kind: object, content: object) -> dict[str, Any] | None:
    match kind, content:
        case "kernel_info_request", _:
            return {}
        case "comm_info_request", _:
            return {"target_name": "jupyter.widget"}
        case "comm_open", {"comm_id": comm_id, "target_name": "jupyter.widget.control"}:
            return {"comm_id": _token(comm_id), "target_name": CONTROL_TARGET, "data": {}}
        case "comm_close", {"comm_id": comm_id}:
            return {"comm_id": _token(comm_id), "data": {}}
        case "comm_msg", {
            "comm_id": comm_id,
            "data": {"method": "request_state" | "request_states" as method},
        }:
            return {"comm_id": _token(comm_id), "data": {"method": method}}
        case "comm_msg", {"comm_id": comm_id, "data": {"method": "custom", "content": dict(action)}}:
            kept = {
                name: action[name] for name in ("action", "step", "fields", "file", "id") if name in action
            }
            return {"comm_id": _token(comm_id), "data": {"method": "custom", "content": kept}}
    return None


def _token(value: object) -> str:
    if not isinstance(value, str) or len(value) > 100 or not value.isascii():
        raise ValueError("not an ID")
    return value
