"""A round for the whole class, over the server's own pages and sockets."""

import html
import json
import re

import tendice_edu as td
from tests.hosts.server.served import Served


def test_a_pupil_joins_with_one_tap_and_a_killed_server_loses_no_answer(tmp_path):
    served = Served(tmp_path / "home", "--host", "127.0.0.1")
    with served as server:
        ada, teacher = server.pupil("Adaline"), server.teacher()
        home = ada.connect("/pause")
        assert "answer" not in json.loads(home.recv())["work"]
        wall = teacher.open("/teacher/class-round")
        wall.act("start_numbers", code=td.puzzle([6, 1, 4, 3], ["add 7"]).code)
        link = re.search('href="([^"]*)"', json.loads(home.recv())["work"])[1]
        tab = ada.open(html.unescape(link))
        for action in ("pick:0", "pick:1", "check"):
            tab.act(action)
        wall.wait_for(lambda page: "1 of 1 has answered" in page["html"])
        assert ada.get("/teacher/class-round?approve=yes", allow_redirects=False).status_code != 200
        server.process.kill()
    with served as server:
        assert "6 + 1 = 7" in server.pupil("Adaline").open(link, after=tab).text
        wall = server.teacher().open("/teacher/class-round", after=wall)
        wall.act("show_answers")
        assert "The class found 1 of 2 ways" in wall.text
        # The private list never takes over the page that is on the projector.
        desk = server.teacher().open("/teacher/class-round?approve=yes")
        assert desk.page["session"] != wall.page["session"]
    assert not list(served.home.rglob("errors.log"))
