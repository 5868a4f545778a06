"""An assignment's records, picked out by their bytes, against a journal that reads everything."""

import random
from dataclasses import replace

import pytest

from tendice_edu import backlog
from tendice_edu.learners import task_records as module
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.store import journal as journals
from tendice_edu.learners.store import watchers
from tendice_edu.learners.store.journal import Journal
from tendice_edu.learners.store.records import Task, lines_of
from tendice_edu.learners.task_records import task_records
from tests.learners.made_up import attempt, enrol

TASKS = [Task("a1", "Plain", 9), Task("a12", 'About "task":["a1" and é', 9), Task("b", "a1", 9)]


def found(folder, task, problems=None):
    room = Classroom(folder)
    [records] = task_records(room, task.id, room.members(), problems).values()
    return records


def test_they_are_those_of_a_full_reading_whatever_happens_to_the_file(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "_TASKS_KEPT", 2)
    luck, journal = random.Random(1), enrol(tmp_path, "Ada", [])
    path = journal.path

    def append(content):
        path.write_bytes(path.read_bytes() + content)

    def check():
        everything = Journal(path, "Ada").records
        for task in luck.sample(TASKS, 2):
            assert {*found(tmp_path, task)} == {one for one in everything if one.task == task}

    for _turn in range(60):
        new, event = replace(attempt(), task=luck.choice([None, *TASKS])), luck.randrange(8)
        if event == 0 and journal.records:
            journal.record(replace(luck.choice(journal.records), hints=luck.randrange(9)))
        elif event == 1:
            line = lines_of(None, [new])
            for part in (line[:-20], line[-20:-1], b"\n"):
                append(part)
                check()
        elif event == 2:
            append(b'{"task":["a1" damaged\n')
        elif event == 3 and len(lines := path.read_bytes().splitlines(keepends=True)) > 2:
            del lines[luck.randrange(1, len(lines))]
            path.write_bytes(b"".join(lines))
        else:
            journal.record(new)
        check()
    path.write_bytes(path.read_text().encode("utf-16"))
    check()
    journal.record(replace(attempt(), task=TASKS[0]))
    check()
    assert all(found(tmp_path, task) for task in TASKS)


def test_only_the_tasks_lines_are_parsed_and_each_only_once(tmp_path, monkeypatch):
    mine = [replace(attempt(), task=TASKS[0], place=place) for place in range(3)]
    journal = enrol(tmp_path, "Ada", [mine[0], *(attempt() for _ in range(200)), mine[1]])
    parsed, parse = [], module.parse_line
    monkeypatch.setattr(module, "parse_line", lambda line, name: parsed.append(line) or parse(line, name))
    assert found(tmp_path, TASKS[0]) == mine[:2]
    journal.add([attempt(), mine[2]])
    assert found(tmp_path, TASKS[0]) == found(tmp_path, TASKS[0]) == mine
    assert len(parsed) == 3


def test_work_that_waits_for_the_disk_counts_and_is_news(tmp_path, monkeypatch):
    class Watcher(list):
        __hash__ = object.__hash__

        def hear(self):
            self.append("news")

    def refuse(path):
        raise PermissionError

    journal, watcher = enrol(tmp_path, "Ada", []), Watcher()
    watchers.watch("a1", watcher.hear, once=True)
    with monkeypatch.context() as patch:
        patch.setattr(journals, "appending", refuse)
        kept = [journal.record(replace(attempt(), task=task)) for task in (TASKS[1], TASKS[0], TASKS[0])]
        assert (found(tmp_path, TASKS[0]), watcher) == (kept[1:], ["news"])
    assert backlog.retry(tmp_path) is None


@pytest.mark.parametrize("limit", [10, 10**6])
def test_a_file_past_the_limit_is_named_and_not_read(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(module, "MAX_PROGRESS_BYTES", limit)
    journal, problems = enrol(tmp_path, "Ada", [replace(attempt(), task=TASKS[0])]), []
    assert len(found(tmp_path, TASKS[0], problems)) == (limit > 10)
    assert [journal.path.name in problem for problem in problems] == [True] * (limit == 10)
