"""Progress is never lost: files, in one process."""

import errno
import gc
import json
import sys
import types
from pathlib import Path

import pytest

import tendice_edu as td
from tendice_edu.chance import Chance
from tendice_edu.learners.store import appender as appending
from tendice_edu.learners.store.journal import Journal
from tendice_edu.learners.store.progress import read_progress
from tendice_edu.learners.store.records import Focus
from tendice_edu.learners.store.roster import Roster
from tendice_edu.storage import NewerFormat
from tests.learners.made_up import ADDS_FOR_MULTIPLY, attempt, enrol, fact

SAMPLE = Path(__file__).parent.parent / "samples" / "progress-1.jsonl"


def test_the_first_version_of_the_format_still_opens():
    progress = read_progress(SAMPLE.read_bytes(), SAMPLE.name)
    assert (progress.profile.name, progress.profile.focus, progress.damaged) == ("Zoë", Focus((), (7,)), [])
    assert [(one.correct, one.hints, one.seconds) for one in progress.attempts] == [
        (True, 0, 12.5),
        (False, 1, None),
    ]
    assert progress.attempts[1].facts == (fact("multiply", 8, 7),)
    assert progress.attempts[1].mistakes == (ADDS_FOR_MULTIPLY,)


def test_every_change_only_adds_lines(tmp_path):
    attempts = [attempt(), attempt("multiply", False, mistakes=[ADDS_FOR_MULTIPLY])]
    journal = enrol(tmp_path, "Ada", attempts[:1])
    learner = Roster(tmp_path).open("Ada")
    changes = [
        lambda: journal.add(attempts[1:]),
        lambda: learner.rename("Adele"),
        lambda: journal.change(focus=Focus(tables=(7,))),
        learner.delete,
        learner.restore,
    ]
    for change in changes:
        before = journal.path.read_bytes()
        change()
        assert journal.path.read_bytes().removeprefix(before).count(b"\n") == 1
    assert list(tmp_path.iterdir()) == [journal.path]
    assert Roster(tmp_path).open("adele").journal.attempts == attempts


def test_a_file_cut_at_any_byte_keeps_its_whole_lines_and_takes_more(tmp_path):
    attempts = [attempt(), attempt()]
    path = enrol(tmp_path, "Ada", attempts).path
    whole, extra = path.read_bytes(), attempt()
    for end in [*range(0, len(whole), 7), len(whole) - 1]:
        path.write_bytes(whole[:end])
        kept = attempts[: max(0, whole[: end + 1].count(b"\n") - 1)]
        torn = end and b"\n" not in whole[end - 1 : end + 1]
        journal = Roster(tmp_path).open("Ada").journal
        assert (journal.attempts, bool(journal.damage())) == (kept, bool(torn))
        journal.add([extra])
        assert Roster(tmp_path).open("Ada").journal.attempts == [*kept, extra]
        assert path.read_bytes().startswith(whole[:end])


@pytest.mark.parametrize(
    "line", [b"not json", b"[1]", b"7", b"null", b'"format"', b"{}", b"\xff\xfe\x01", b"\0" * 50, b"[" * 9000]
)
def test_a_damaged_line_is_reported_and_kept(tmp_path, line):
    journal = enrol(tmp_path, "Ada", [attempt(), attempt()])
    lines = journal.path.read_bytes().splitlines()
    journal.path.write_bytes(b"\n".join([*lines[:2], line, lines[2], b""]))
    with pytest.warns(UserWarning, match=r"1 damaged line \(line 3\)"):
        coach = td.Coach("Ada", tmp_path)
    coach.record(coach.next_puzzle(), True)
    assert len(coach.attempts) == 3
    assert line in journal.path.read_bytes().splitlines()


def test_no_wrong_value_in_a_line_gets_past_the_reader(tmp_path):
    journal = enrol(tmp_path, "Ada", [attempt(mistakes=[ADDS_FOR_MULTIPLY])])
    header, line = journal.path.read_text().splitlines()
    for key in json.loads(line):
        for wrong in (-1, float("nan"), [[]], {"a": 1}, 10**400):
            progress = read_progress(f"{header}\n{json.dumps(json.loads(line) | {key: wrong})}".encode(), "x")
            assert progress.damaged == [2], (key, wrong)


def test_a_learner_whose_first_line_is_damaged_keeps_their_attempts(tmp_path):
    journal = enrol(tmp_path, "Ada Byron", [attempt(), attempt()])
    journal.path.write_bytes(b"#" + journal.path.read_bytes())
    assert [learner.profile.name for learner in Roster(tmp_path).learners()] == ["Ada Byron"]
    assert Roster(tmp_path).open("ada byron").journal.attempts == journal.attempts


@pytest.mark.parametrize(
    ("encoding", "ending"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r"), ("utf-8", "\n\n")]
)
def test_a_file_saved_again_by_an_editor_reads_the_same_and_takes_more(tmp_path, encoding, ending):
    attempts = [attempt(), attempt(), attempt()]
    path = enrol(tmp_path, "Zoë", attempts[:2]).path
    path.write_bytes(path.read_text().replace("\n", ending).encode(encoding))
    Roster(tmp_path).open("Zoë").journal.add(attempts[2:])
    journal = Roster(tmp_path).open("Zoë").journal
    assert (journal.attempts, journal.damage()) == (attempts, [])
    assert read_progress(path.read_bytes(), path.name).attempts == attempts


def test_a_newer_file_is_refused_and_untouched(tmp_path):
    coach = td.Coach("Ada", tmp_path)
    puzzle = coach.next_puzzle()
    coach.record(puzzle, True)
    newer = coach.path.read_bytes().replace(b'"version":2', b'"version":3')
    coach.path.write_bytes(newer)
    for use in (lambda: td.Coach("Ada", tmp_path), lambda: coach.record(puzzle, True), coach.delete):
        with pytest.raises(NewerFormat, match="newer version"):
            use()
    with pytest.raises(NewerFormat):
        td.Coach("Bo", tmp_path / "other").merge(coach.path)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [newer]


def test_on_a_read_only_disk_attempts_wait_in_memory(tmp_path, monkeypatch):
    def read_only(path, mode="r", **options):
        if "a" in mode:
            raise OSError(errno.EROFS, "Read-only file system")
        return real_open(path, mode, **options)

    real_open = Path.open
    coach = td.Coach("Ada", tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", read_only)
        for _ in range(2):
            with pytest.warns(UserWarning, match="not saved yet.*read-only"):
                coach.record(coach.next_puzzle(), True)
        assert len(coach.attempts) == 2
        assert len(td.Coach("ada", tmp_path).attempts) == 2, "running the cell again loses nothing"
        assert not coach.path.exists()
    coach.next_puzzle()
    assert coach.problems == []
    assert Journal(coach.path, "Ada").attempts == coach.attempts


def test_a_refused_file_leaves_the_garbage_collector_on(tmp_path):
    (tmp_path / "new.jsonl").write_text('{"format": "tendice-progress", "version": 99}\n')
    with pytest.raises(td.FileError):
        td.Coach("Ada", tmp_path / "here").merge(tmp_path / "new.jsonl")
    assert gc.isenabled()


def test_two_tabs_see_each_other(tmp_path):
    tabs, chance = [td.Coach("Ada", tmp_path, seed) for seed in (1, 2)], Chance(1)
    for _ in range(12):
        tab = chance.choice(tabs)
        tab.record(tab.next_puzzle(), chance.random() < 0.7)
    assert len(tabs[0].attempts) == 12
    assert tabs[0].ratings == tabs[1].ratings == td.Coach("Ada", tmp_path).ratings
    assert tabs[0].path.read_bytes().count(b'"format"') == 1


def test_a_file_that_is_replaced_while_open_is_read_again(tmp_path):
    journal = enrol(tmp_path, "Ada", [attempt()])
    backup = enrol(tmp_path / "backup", "Ada", [attempt(), attempt(), attempt()])
    journal.path.write_bytes(backup.path.read_bytes())
    journal.refresh()
    assert (journal.attempts, journal.damage()) == (backup.attempts, [])


def test_it_works_with_no_locks_as_in_a_browser(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "fcntl", None)
    journal = enrol(tmp_path, "Ada", [attempt()])
    assert Journal(journal.path, "Ada").attempts == journal.attempts != []


def test_on_windows_a_writer_waits_for_the_lock_and_frees_the_same_byte(tmp_path, monkeypatch):
    calls = []

    def locking(descriptor, mode, length):
        calls.append((mode, appending.os.lseek(descriptor, 0, appending.os.SEEK_CUR), length))
        if len(calls) == 1:
            raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setitem(sys.modules, "msvcrt", types.SimpleNamespace(locking=locking, LK_NBLCK=2, LK_UNLCK=0))
    monkeypatch.setattr(appending, "sys", types.SimpleNamespace(platform="win32"))
    with appending.appending(tmp_path / "file") as appender:
        appender.append(b"line\n")
    assert calls == [(2, 2**31 - 2, 1), (2, 2**31 - 2, 1), (0, 2**31 - 2, 1)]
    assert (tmp_path / "file").read_bytes() == b"line\n"


def test_a_lock_that_is_never_freed_costs_no_attempt(tmp_path, monkeypatch):
    monkeypatch.setattr(appending, "PATIENCE_SECONDS", 0.01)
    journal = enrol(tmp_path, "Ada", [])
    with appending.appending(journal.path):
        journal.add([attempt()])
        assert "locked" in str(journal.failure)
    assert journal.save()
    assert len(Journal(journal.path, "Ada").attempts) == 1
