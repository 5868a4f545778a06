"""Tests that use up a server: its limits, its stop and its restart."""

import os
import signal
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

import tendice_edu as td
from tendice_edu.hosts.server.attendance import Closing
from tests.games.dice_pool.tapping import next_tap
from tests.hosts.server.served import Served, practise_once, wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="These send Unix signals")


def start_a_game(pupil):
    tab = pupil.open("/play/dice-pool?open_cards=yes")
    tab.act("start", open_cards="on")
    while (action := next_tap(tab.page["html"])).startswith("pick"):
        tab.act(action)
    tab.act(action)
    return tab


def test_a_stop_loses_nothing_and_pages_come_back_to_where_they_were(home):
    with Served(home) as server:
        process = psutil.Process(server.process.pid)
        listening = {each.laddr.ip for each in process.net_connections() if each.status == psutil.CONN_LISTEN}
        assert listening == {"127.0.0.1"}
        assert "What shall we play?" in server.stranger().get("/").text
        assert server.stranger().get("/", headers={"Host": "school.example"}).status_code == 403
        ada = server.pupil("Ada")
        practise_once(practice := ada.open("/play/practice"))
        practice.act("next")
        game = start_a_game(ada)
        assert process.children() == []
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
        assert server.output.endswith("Press Ctrl+C to stop.\nThe class is closed. Everything is saved.\n")
    assert len(td.Coach("Ada", server.folder_of("Ada") / "progress").attempts) == 2

    with Served(home, port=server.port) as again:
        assert again.key == server.key
        assert ada.open("/play/dice-pool?open_cards=yes", after=game).text == game.text
        assert ada.open("/play/practice", after=practice).text == practice.text


def test_a_second_server_says_where_the_first_is_until_that_one_is_killed(home):
    with Served(home) as first:
        command = [sys.executable, "-m", "tendice_edu", "serve", "--port", "0"]
        second = subprocess.run(command, capture_output=True, text=True, timeout=120, env=os.environ)
        assert (second.returncode, f"already being served, at {first.address}/" in second.stderr) == (2, True)
        first.process.kill()
        first.process.wait()
    with Served(home) as third:
        assert third.key == first.key


def test_a_class_file_that_is_cut_short_comes_back_and_the_teacher_is_told(home):
    path = home / "class" / "class.json"
    with Served(home) as server:
        ada, teacher = server.pupil("Ada"), server.teacher()
    whole = path.read_bytes()
    path.write_bytes(whole[:60])
    with Served(home, port=server.port) as server:
        assert "class file was damaged" in server.output
        assert "class file was damaged" in teacher.get("/teacher").text
        assert "Ada" in ada.get("/my-code").text
    assert [kept.read_bytes() for kept in path.parent.glob("class.damaged*")] == [whole[:60]]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux changes the limits of a running process")
def test_on_a_full_disk_both_are_told_and_the_work_is_written_later_or_called_lost(home):
    def limit_files_to(size):
        psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    with Served(home) as server:
        ada, teacher = server.pupil("Ada"), server.teacher()
        practice = ada.open("/play/practice")
        limit_files_to(0)
        assert "work cannot be saved now" in teacher.get("/teacher").text
        assert "Tell your teacher" in server.stranger().submit("/me", name="Bo").text
        practise_once(practice)
        game = start_a_game(ada)
        for tab in (practice, game):
            assert "not saved yet" in tab.page["notices"]
            assert str(home) not in tab.page["notices"]
        assert "no room on the disk" in teacher.get("/teacher/pupils").text
        ada.submit("/leave")
        report = teacher.open("/teacher/report")
        assert "not saved yet" in report.page["notices"]

        limit_files_to(psutil.RLIM_INFINITY)
        report.wait_for(lambda page: not page["notices"])
        assert len(td.Coach("Ada", server.folder_of("Ada") / "progress").attempts) == 2
        assert len(list(server.folder_of("Ada").glob("games/tendice-dice-pool/*.json"))) == 1
        assert "td-problem" not in teacher.get("/teacher").text

        # This much leaves room for the log, but not for a save with its word list.
        limit_files_to(5000)
        server.pupil("Ada").open("/play/word-grid").act("start")
        wait_until(lambda: "not saved yet" in server.output, "the terminal was not told")
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 2
        assert ("could not be saved" in server.output, "Everything is saved." in server.output) == (
            True,
            False,
        )


@pytest.mark.parametrize(("hard_limit", "seats"), [(4096, 300), (256, 48)])
def test_a_low_limit_on_open_files_is_raised_or_else_lowers_the_seats(home, hard_limit, seats):
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, {hard_limit}))"
    with Served(home, prelude=limit) as server:
        assert f"Up to {seats} pupils" in server.output
        assert ("limits how many files" in server.output) == (seats < 300)
        names = [f"Pupil {number}" for number in range(49)]
        server.add(*names)
        tabs = [server.pupil(name).open("/play/puzzles?pack=adding") for name in names[:48]]
        assert all(tab.act("hint")["notices"] == "" for tab in tabs)
        assert server.pupil(names[48]).get("/play/puzzles").status_code == (503 if seats < 300 else 200)
    assert "Traceback" not in server.output


TROUBLE = """
import pathlib, time
from tendice_edu.ui.session import Session
perform = Session._perform

def troubled(session, *details):
    while session.ui.workspace.pupil.startswith("Slow") and not pathlib.Path({gate!r}).exists():
        time.sleep(0.05)
    assert session.ui.workspace.pupil != "Faulty"
    perform(session, *details)

Session._perform = troubled
"""


def test_slow_actions_a_fault_and_a_flood_hold_up_nobody_else(home, tmp_path):
    with Served(home, prelude=TROUBLE.format(gate=str(tmp_path / "gate"))) as server:
        names = ["Ada", "Faulty", "Flood", *(f"Slow {number}" for number in range(12))]
        server.add(*names)
        ada, faulty, flood, *slow = (server.pupil(name).open("/play/practice") for name in names)
        waiting = [tab.send("start") for tab in slow]
        assert "not your fault" in faulty.act("start")["notices"]
        flood.socket.sock.sendall(b"\x81\x82\0\0\0\0{}" * 8000)
        practise_once(ada)
        (tmp_path / "gate").touch()
        for tab, sent in zip(slow, waiting, strict=True):
            assert "check" in tab.wait_for(lambda page, sent=sent: page["answered"] == sent)["html"]
        # A second device shares the flooded screen, and so shows how little of the flood was let through.
        with closing(server.pupil("Flood").open("/play/practice")) as witness:
            assert witness.page["session"] == flood.page["session"]
            assert witness.page["serial"] < 4000
    assert "Traceback" not in server.output, server.output


def test_a_full_class_new_codes_and_the_limit_on_wrong_tries(home):
    with Served(home, "--host", "127.0.0.1", "--seats", "1") as server:
        ada, bo, teacher = server.pupil("Ada"), server.pupil("Bo"), server.teacher()
        start_a_game(ada)
        full = bo.get("/play/puzzles")
        assert (full.status_code, "The class is full" in full.text) == (503, True)
        assert teacher.open("/teacher/report").actions

        ada.submit("/leave")
        assert "Who is playing?" in ada.get("/play/puzzles").text
        tab = bo.open("/play/puzzles")

        teacher.submit("/teacher/settings", do="save", spoken="en")
        assert "Ask your teacher for your personal code" in ada.submit("/me", name="Cy").text
        teacher.submit("/teacher/settings", do="join")
        assert tab.closing_code() == Closing.OUT_OF_DATE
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
            # In a link too, where a code that was not looked at must not be called dead.
            refused = visitor.get(f"/?{kind}={code}")
            assert (refused.status_code, "Wait a moment" in refused.text) == (429, True)
            assert f'href="/?{kind}={code}">Try again' in refused.text
    assert "Traceback" not in server.output
