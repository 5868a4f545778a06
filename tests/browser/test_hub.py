"""Two pupils and their teacher, in a real JupyterHub."""

import re
import sys

import pytest

import tendice_edu as td
from tests.browser.test_serve import check_page, follow, new_page, screen_on, solve_puzzle
from tests.hosts.server.hub import Hub
from tests.hosts.server.served import socket_address
from tests.programs import need

ZOE = "zoë.li@school.test"
HEARS = """address => new Promise(tell => {
    const socket = new WebSocket(`ws://${location.host}${address}`);
    socket.onmessage = () => tell(true);
    socket.onclose = () => tell(false);
})"""


@pytest.fixture
def hub(tmp_path):
    if sys.platform == "win32":
        pytest.skip("JupyterHub does not run on Windows")
    need("configurable-http-proxy")
    with Hub(tmp_path) as hub:
        yield hub


def test_two_users_progress_stays_apart_and_their_teacher_sees_both(stage, hub, tmp_path):
    practice = "/hub/user-redirect/play/practice"
    pages = {name: hub.sign_in(new_page(stage), practice, name) for name in (ZOE, "bo")}
    teacher = hub.sign_in(new_page(stage), "/", "teacher")
    for name, puzzles in {ZOE: 2, "bo": 1}.items():
        screen = screen_on(pages[name])
        screen.tap(screen.action("start"))
        for _ in range(puzzles):
            solve_puzzle(screen)
        (folder,) = (tmp_path / "tendice-data" / "class" / "pupils").glob(f"{name[:2]}*")
        assert len(td.Coach(name, folder / "progress").attempts) == puzzles
        assert len(list(folder.rglob("*.jsonl"))) == 1

    bo = pages["bo"]
    assert bo.evaluate(HEARS, socket_address(bo.content()))
    assert not bo.evaluate(HEARS, socket_address(pages[ZOE].content()))
    assert bo.goto(f"{hub.address}/user/{ZOE}/play/practice").status in (403, 404)
    assert bo.goto(f"{hub.address}/user/bo/teacher/report").status == 403
    assert bo.goto(f"{hub.address}/user/bo/api/contents").status == 404

    follow(teacher, teacher.get_by_role("link", name="Teacher’s pages"))
    check_page(teacher)
    teacher.goto(f"{hub.address}/user/teacher/teacher/links?activity=practice&make=yes")
    assert teacher.locator(".td-link").inner_text() == hub.address + practice
    teacher.goto(f"{hub.address}/user/teacher/teacher/report")
    assert sorted(screen_on(teacher).root.locator(".td-r-name").all_inner_texts()) == ["bo", ZOE]
    # The service that stops idle servers has asked the hub for them, and was answered.
    assert re.search(r"200 GET /hub/api/users\S* \(idle-culler@", hub.output)
