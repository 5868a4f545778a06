"""One child, one record, wherever they are renamed, deleted, restored or erased."""

import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

import tendice_edu as td
from tendice_edu import backlog, storage
from tendice_edu.learners.coach import tutor
from tendice_edu.learners.report.sources import gather
from tendice_edu.learners.store import progress, records
from tendice_edu.learners.store.missed_words import path_by_name
from tendice_edu.learners.store.records import Focus, Profile, lines_of
from tendice_edu.learners.store.register import Register
from tendice_edu.screens.class_report import class_report
from tendice_edu.screens.play import play
from tendice_edu.screens.practice import practice
from tendice_edu.screens.word_puzzles import word_puzzles
from tendice_edu.workspace import Workspace
from tests.learners.made_up import attempt, enrol
from tests.learners.screens import Visit
from tests.learners.test_word_schedule import SAMPLE


@pytest.fixture
def teacher():
    return Workspace.of_user()


@pytest.fixture
def register(teacher):
    return Register(teacher)


@pytest.fixture
def bo(teacher, register):
    (pupil,) = register.add(["Bo"])
    return teacher.of_pupil(pupil.id, pupil.name)


def practise(pupil):
    """Do one more puzzle. A pupil's unfinished set opens where it was."""
    visit = Visit(practice, workspace=pupil, seed=1)
    return visit.tap("start" if visit.offers("start") else "next").solve()


def report(teacher):
    return Visit(class_report, teacher.pupils)


def rows(teacher):
    return [(row.name, row.total.tried) for row in gather([teacher.pupils]).learners]


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def write_record(path, name, count, deleted=False):
    path.parent.mkdir(parents=True, exist_ok=True)
    profile = Profile(records.new_id(), name, Focus(), deleted)
    path.write_bytes(lines_of(profile, [attempt() for _ in range(count)]))


def put_first_release_words(folder, name):
    path = path_by_name(folder, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLE, path)


def test_the_report_and_the_class_list_share_one_deletion(teacher, register, bo):
    practise(bo)
    report(teacher).tap("learner:0", "delete")
    register.refresh()
    register.restore(register.pupils(deleted=True)[0])
    assert rows(teacher) == [("Bo", 1)]
    register.delete(register.pupils()[0])
    assert rows(teacher) == []
    report(teacher).tap("undo:0")
    register.refresh()
    practise(bo)
    assert ([pupil.name for pupil in register.pupils()], rows(teacher)) == (["Bo"], [("Bo", 2)])


def test_the_report_restores_and_erases_a_pupil_with_no_work(teacher, register, bo):
    register.delete(register.pupils()[0])
    report(teacher).tap("undo:0")
    register.refresh()
    register.delete(register.pupils()[0])
    report(teacher).tap("ask:0", "erase:0")
    assert Register(teacher).file.pupils == ()


def test_a_coach_renames_a_pupil_on_the_class_list(teacher, register, bo):
    register.add(["Cy"])
    coach = td.Coach("Bo", bo.progress)
    with pytest.raises(td.TenDiceError, match="already called"):
        coach.rename("cy")
    coach.rename("Bob")
    assert Register(teacher).taken_names() == {"bob", "cy"}


@pytest.mark.parametrize("has_list", [True, False])
@pytest.mark.parametrize("erased", [True, False])
def test_a_late_write_brings_nobody_back(teacher, register, bo, erased, has_list):
    if not has_list:
        for path in teacher.class_folder.glob("*.json"):
            path.unlink()
    practising = practise(bo).tap("next")
    playing = Visit(play, workspace=bo, count=2, seed=1)
    words = Visit(word_puzzles, workspace=bo, count=1, seed=1).tap("start")
    report(teacher).tap("learner:0", "delete", *["ask:0", "erase:0"] * erased)
    for visit in (practising.solve(), playing.solve(), words.tap("give_up")):
        assert "not saved" not in visit.text
    assert (rows(teacher), bo.own.exists()) == ([], not erased)
    if not erased:
        practise(bo)
        report(teacher).tap("undo:0")
        assert rows(teacher) == [("Bo", 4)]


@pytest.mark.parametrize("has_list", [True, False])
@pytest.mark.parametrize(("name", "deleted"), [("Bo", True), ("Bo 2", False)])
def test_the_first_releases_two_records_become_one(teacher, bo, has_list, name, deleted):
    pupil = bo if has_list else teacher.of_pupil("bo-account", "Bo")
    if not has_list:
        for path in teacher.class_folder.glob("*.json"):
            path.unlink()
    write_record(pupil.progress / "bo.jsonl", name, 3, deleted)
    write_record(pupil.progress / "bo-2.jsonl", "Bo", 2)
    assert rows(teacher) == [("Bo", 5)]
    practise(pupil)
    assert (rows(teacher), len(files_in(pupil.progress))) == ([("Bo", 6)], 1)


def test_a_record_that_the_first_release_deleted_behind_the_lists_back_opens(teacher, bo):
    write_record(bo.progress / "bo.jsonl", "Bo", 3, deleted=True)
    assert rows(teacher) == [("Bo", 3)]
    assert "Good start" in Visit(practice, workspace=bo).text


@pytest.mark.parametrize("action", ["restore", "erase"])
def test_a_folder_that_the_first_release_moved_aside_is_found(teacher, register, bo, action):
    register.swap(bo.own.name, deleted=True)
    write_record(teacher.class_folder / "deleted" / bo.own.name / "progress" / "bo.jsonl", "Bo", 3)
    assert gather([teacher.shared]).learners == []
    getattr(register, action)(register.find(bo.own.name))
    assert rows(teacher) == [("Bo", 3)] * (action == "restore")
    assert files_in(teacher.class_folder / "deleted") == []


def test_a_pupils_missed_words_outlast_every_name(teacher, register, bo):
    put_first_release_words(bo.own, "An earlier name")
    register.rename(register.pupils()[0], "Bob")
    assert "2 missed words" in Visit(word_puzzles, workspace=teacher.of_pupil(bo.own.name, "Bob")).text


def test_words_and_sets_follow_a_learner_and_go_with_them(home):
    enrol(None, "Sam", [attempt()])
    put_first_release_words(home, "Sam")
    puzzle = Visit(practice, "Sam").tap("start").puzzle
    coach = td.Coach("Sam")
    coach.rename("Samira")
    assert "2 missed words" in Visit(word_puzzles, learner="Samira").text
    assert "waiting" not in Visit(word_puzzles, learner="Sam").text
    assert Visit(practice, "Samira", resume=True).puzzle == puzzle
    coach.delete()
    assert "waiting" not in Visit(word_puzzles, learner="Samira").text
    coach.delete(final=True)
    assert files_in(home) == []


@pytest.mark.parametrize("erased", [True, False])
def test_work_that_waits_for_the_disk_follows_its_pupil(teacher, register, bo, monkeypatch, erased):
    def refuse(path, *_arguments, **_options):
        if path.is_relative_to(bo.own):
            raise OSError(30, "Read-only file system")
        return real_mkdir(path, *_arguments, **_options)

    real_mkdir = Path.mkdir
    with monkeypatch.context() as patch:
        patch.setattr(Path, "mkdir", refuse)
        words = Visit(word_puzzles, workspace=bo, count=1, seed=1).tap("start", "give_up")
        assert words.text.count("not saved yet") == practise(bo).text.count("not saved yet") == 1
        register.rename(register.pupils()[0], "Bob")
        register.delete(register.pupils()[0])
        getattr(register, "erase" if erased else "restore")(register.find(bo.own.name))
    assert backlog.retry(teacher.shared) is None
    assert (rows(teacher), bo.own.exists()) == ([("Bob", 1)] * (not erased), not erased)
    assert ("waiting" in Visit(word_puzzles, workspace=bo).text) is not erased


def test_a_failed_erasure_keeps_the_pupil_listed(teacher, register, bo, monkeypatch):
    def refuse(*_arguments):
        raise td.FileError("no room")

    register.delete(register.pupils()[0])
    monkeypatch.setattr(storage, "write_atomically", refuse)
    with pytest.raises(td.FileError):
        register.erase(register.find(bo.own.name))
    assert register.find(bo.own.name).deleted


TODAY = datetime(2026, 6, 1, 12, tzinfo=UTC)
WRONG = [TODAY.replace(year=1970, month=1, hour=0), TODAY.replace(year=2036)]


@pytest.fixture
def set_clock(monkeypatch):
    def set_to(moment):
        for module in (records, progress, tutor):
            monkeypatch.setattr(module, "now", lambda: moment)

    return set_to


@pytest.mark.parametrize("wrong", WRONG)
@pytest.mark.parametrize("first", [0, 1])
def test_a_wrong_clock_loses_nothing_and_leaves_no_trace(set_clock, teacher, wrong, first):
    coach, made, tomorrow = td.Coach("Ada", seed=1), [], TODAY + timedelta(days=1)
    for moment in [TODAY, wrong, wrong, tomorrow][first:]:
        set_clock(moment)
        made.append(coach.record(coach.next_puzzle(), True))
        assert coach.attempts == td.Coach("Ada").attempts == made
    assert (made[-1].time, coach.problems) == (tomorrow, [])
    assert gather([teacher.progress]).learners[0].last_day == tomorrow.astimezone().date()


@pytest.mark.parametrize("wrong", WRONG)
def test_a_copy_from_a_wrong_clock_does_not_rule_the_report(set_clock, tmp_path, wrong):
    for folder, moment, tables in (("a", TODAY, (7,)), ("b", wrong, (3,))):
        set_clock(moment)
        enrol(tmp_path / folder, "Ada", []).change(id="ada", focus=Focus(tables=tables))
        coach = td.Coach("Ada", tmp_path / folder, seed=1)
        coach.record(coach.next_puzzle(), False)
    set_clock(TODAY)
    (row,) = gather([tmp_path]).learners
    assert (row.focus.tables, row.total.tried, row.last_day) == ((7,), 2, TODAY.astimezone().date())
    (alone,) = gather([tmp_path / "b"]).learners
    assert (alone.last_day, alone.total.tried) == (None, 1)
