"""Tests that use up a server: its limits, its stop and its restart."""

import signal
import sys

import psutil
import pytest

import tendice_edu as td
from tests.classroom.serve.served import Served, is_running, practise_once, wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="These send Unix signals")


def start_a_game(pupil):
    tab = pupil.open("/play/dice-pool?open_cards=yes")
    tab.act("start", open_cards="on")
    tab.act(next(action for action in tab.actions if action.startswith("choose")))
    return tab


def test_a_stop_loses_nothing_and_leaves_no_process(home):
    with Served(home) as server:
        listening = [
            connection.laddr.ip
            for process in server.processes()
            for connection in process.net_connections()
            if connection.status == psutil.CONN_LISTEN
        ]
        assert set(listening) == {"127.0.0.1"}
        assert "What shall we play?" in server.stranger().get("/").text
        assert server.stranger().get("/", headers={"Host": "school.example"}).status_code == 403
        ada = server.pupil("Ada")
        practise_once(ada.open("/play/practice"))
        game, processes = start_a_game(ada), server.processes()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
        assert len(processes) > 4
        assert not any(map(is_running, processes))
        assert server.output.endswith("Press Ctrl+C to stop.\nThe class is closed. Everything is saved.\n")
    assert len(td.Coach("Ada", server.folder_of("Ada") / "progress").attempts) == 1

    with Served(home, port=server.port) as again:
        assert again.key == server.key
        tab = ada.open("/play/dice-pool?open_cards=yes&resume=yes")
        assert tab.text == game.text
        # Kernels follow a server that had no chance to stop them.
        processes = again.processes()
        again.process.kill()
        wait_until(lambda: not any(map(is_running, processes)), "a process was left")


def test_a_full_class_a_dead_kernel_new_codes_and_the_limit_on_wrong_tries(home):
    with Served(home, "--host", "127.0.0.1", "--seats", "1") as server:
        ada, bo, teacher = server.pupil("Ada"), server.pupil("Bo"), server.teacher()
        game = start_a_game(ada)
        full = bo.get("/play/puzzles")
        assert (full.status_code, "The class is full" in full.text) == (503, True)
        assert teacher.open("/teacher/report").actions

        kernels = [process for process in server.processes()[1:] if process.ppid() != server.process.pid]
        kernels = kernels or server.processes()[2:]
        assert len(kernels) == 2
        for kernel in kernels:
            kernel.kill()
        wait_until(lambda: ada.get(f"/api/kernels/{game.kernel_id}").status_code == 404, "still there")
        assert ada.open("/play/dice-pool?open_cards=yes&resume=yes").text == game.text

        ada.submit("/leave")
        assert "Who is playing?" in ada.get("/play/puzzles").text
        assert bo.open("/play/puzzles").actions

        teacher.submit("/teacher/settings", do="save", spoken="en")
        assert "Ask your teacher for your personal code" in ada.submit("/me", name="Cy").text
        teacher.submit("/teacher/settings", do="join")
        assert "Join your class" in bo.get("/play/puzzles").text
        earlier = server.teacher()
        teacher.submit("/teacher/settings", do="key")
        assert earlier.get("/teacher").url.count("/key?") == 1
        assert teacher.get("/teacher").url.endswith("/teacher")

        ada.get(f"/?join={server.file['join_code']}")
        right = {
            "join": server.file["join_code"],
            "me": server.entry("Bo")["code"],
            "key": server.file["teacher_key"],
        }
        for kind, code in right.items():
            visitor = ada if kind == "me" else server.stranger()
            statuses = [visitor.submit(f"/{kind}", code="AAAAAA").status_code for _ in range(14)]
            assert statuses[:10] == [403] * 10
            assert statuses.count(429) >= 3
            # Even the right code has to wait, or the limit would not slow a guesser.
            refused = visitor.submit(f"/{kind}", code=code)
            assert (refused.status_code, "too many tries" in refused.text) == (429, True)
    assert "Traceback" not in server.output
