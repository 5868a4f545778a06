"""Progress is never lost: kills, writers at once and a full disk, with real processes."""

import json
import subprocess
import sys
import time
import warnings

import pytest

import tendice_edu as td

OPENING = """
import sys
import tendice_edu as td
coach = td.Coach("Ada", sys.argv[1], seed=1)
puzzle = coach.next_puzzle()
"""


def start(script, folder):
    command = [sys.executable, "-u", "-c", OPENING + script, str(folder)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, text=True, **pipes)


def stored_ids(folder):
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*damaged line")
        return [attempt.id for attempt in td.Coach("Ada", folder).attempts]


def test_a_kill_at_any_moment_loses_no_recorded_attempt(tmp_path):
    recorded = set()
    for pause in (0, 0.003, 0.011, 0.029):
        writer = start("while True: print(coach.record(puzzle, True).id)", tmp_path)
        recorded.add(writer.stdout.readline().strip())
        time.sleep(pause)
        writer.kill()
        recorded |= {line for line in writer.stdout.read().split() if len(line) == 16}
        writer.communicate()
        assert recorded <= set(stored_ids(tmp_path))


def test_a_kill_in_the_middle_of_a_line_costs_only_that_line(tmp_path):
    script = """
from tendice_edu.learners.store.appender import appending
print(coach.record(puzzle, True).id)
with appending(coach.path) as appender:
    appender.append(b'{"id":"torn')
    print("holding the lock")
    input()
"""
    writer = start(script, tmp_path)
    first = writer.stdout.readline().strip()
    assert writer.stdout.readline() == "holding the lock\n"
    writer.kill()
    writer.communicate()
    second, said = start("print(coach.record(puzzle, True).id)", tmp_path).communicate()
    assert "1 damaged line" in said
    assert stored_ids(tmp_path) == [first, second.strip()]


def test_processes_that_meet_a_new_learner_at_once_share_one_whole_file(tmp_path):
    script = "print('ready')\ninput()\nfor _ in range(60): print(coach.record(puzzle, True).id)"
    writers = [start(script, tmp_path) for _ in range(3)]
    for writer in writers:
        assert writer.stdout.readline() == "ready\n"
    for writer in writers:
        print(file=writer.stdin, flush=True)
    recorded = [line for writer in writers for line in writer.communicate()[0].split()]
    assert len(recorded) == 180
    assert sorted(stored_ids(tmp_path)) == sorted(recorded)
    (path,) = tmp_path.iterdir()
    assert len([json.loads(line) for line in path.read_text().splitlines()]) == 181


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot limit a process's files")
def test_a_full_disk_is_reported_and_the_attempts_are_written_when_python_ends(tmp_path):
    script = """
import resource
coach.record(puzzle, True)
size, limits = coach.path.stat().st_size, resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (size + 40, limits[1]))
coach.record(puzzle, False)
coach.record(puzzle, True)
print(len(coach.attempts), coach.path.stat().st_size - size)
resource.setrlimit(resource.RLIMIT_FSIZE, limits)
"""
    printed, said = start(script, tmp_path).communicate()
    assert printed.split() == ["3", "0"]
    assert "no room on the disk" in said
    coach = td.Coach("Ada", tmp_path)
    assert ([attempt.correct for attempt in coach.attempts], coach.problems) == ([True, False, True], [])
