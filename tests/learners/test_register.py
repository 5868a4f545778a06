import json
import shutil
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import tendice_edu as td
from tendice_edu import storage
from tendice_edu.learners.report.sources import gather
from tendice_edu.learners.store.appender import locked, try_lock
from tendice_edu.learners.store.register import MOST_PUPILS, Register
from tendice_edu.workspace import Workspace

SAMPLE = Path(__file__).parents[1] / "samples" / "class-1.json"


def started():
    return Register(Workspace.of_user())


def progress_of(pupil):
    return Workspace.of_user().of_pupil(pupil.id, pupil.name).progress


def practise(pupil):
    coach = td.Coach(pupil.name, folder=progress_of(pupil), seed=1)
    coach.record(coach.next_puzzle(), correct=True, seconds=3)


def attempts(pupil):
    return len(td.Coach(pupil.name, folder=progress_of(pupil)).attempts)


def test_the_sample_opens(home):
    (home / "class").mkdir(parents=True)
    shutil.copy(SAMPLE, home / "class" / "class.json")
    register = started()
    assert (register.file.language, register.file.signs) == ("de", "×:")
    assert register.with_code("kh9-dn7").name == "Zoë"
    assert register.with_code("DXC-CN6") is None
    assert [pupil.name for pupil in register.pupils(deleted=True)] == ["Sam"]


def test_a_class_is_the_same_after_a_restart():
    first = started()
    first.add(["Sam", "sam", "../x", "CON"])
    second = started()
    assert second.file == first.file
    assert [pupil.name for pupil in second.pupils()] == ["../x", "CON", "Sam", "sam 2"]
    assert len({pupil.code for pupil in second.pupils()}) == 4
    assert all(pupil.id.isalnum() for pupil in second.pupils())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_other_users_of_the_machine_cannot_read_the_codes():
    assert stat.S_IMODE(started().path.parent.stat().st_mode) == 0o700


def test_two_servers_on_one_class_keep_each_others_pupils():
    first, second = started(), started()
    first.add(["Ada"])
    second.add(["Bo"])
    assert [pupil.name for pupil in started().pupils()] == ["Ada", "Bo"]


def test_too_many_pupils_are_refused_and_none_is_added():
    register = started()
    with pytest.raises(td.TenDiceError, match="at most 1000"):
        register.add(map(str, range(MOST_PUPILS + 1)))
    assert started().pupils() == []


def test_progress_follows_a_new_name():
    register = started()
    ada, _ = register.add(["Ada", "Bo"])
    practise(ada)
    with pytest.raises(td.TenDiceError, match="already called"):
        register.rename(ada, "BO")
    register.rename(ada, "Ada L")
    assert attempts(register.find(ada.id)) == 1
    assert register.find(ada.id).name == "Ada L"


def test_a_deletion_can_be_undone_until_it_is_erased(home):
    register = started()
    (ada,) = register.add(["Ada"])
    practise(ada)
    with pytest.raises(td.TenDiceError, match="Delete the pupil first"):
        register.erase(ada)
    register.delete(ada)
    assert gather([home / "class" / "pupils"]).learners == []
    register.add(["Ada"])
    register.restore(register.find(ada.id))
    back = register.with_code(ada.code)
    assert (back.name, attempts(back)) == ("Ada 2", 1)
    register.delete(back)
    register.erase(register.find(ada.id))
    assert not list(home.rglob("*.jsonl"))
    assert ada.code not in register.path.read_text()


def test_a_change_that_cannot_be_saved_changes_nothing(monkeypatch):
    register = started()
    (ada,) = register.add(["Ada"])
    practise(ada)

    def refuse(*_arguments):
        raise td.FileError("no room")

    monkeypatch.setattr(storage, "write_atomically", refuse)
    with pytest.raises(td.FileError):
        register.delete(ada)
    assert register.pupils() == [ada]
    assert attempts(ada) == 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"teacher_key": ""}, "damaged"),
        ({"join_code": None}, "damaged"),
        ({"language": "xx"}, "damaged"),
        ({"pupils": [{"id": "../..", "name": "A", "code": "KH9DN7", "deleted": False}]}, "damaged"),
        ({"version": 3}, "newer version"),
    ],
)
def test_a_faulty_file_is_named_and_kept(home, change, message):
    path = home / "class" / "class.json"
    path.parent.mkdir(parents=True)
    text = json.dumps(json.loads(SAMPLE.read_bytes()) | change)
    path.write_text(text)
    with pytest.raises(td.FileError, match=rf"class\.json.*{message}"):
        started()
    assert path.read_text() == text


DAMAGE = {
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-30]),
    "emptied": lambda path: path.write_bytes(b""),
    "wrong inside": lambda path: path.write_text(path.read_text().replace('"code"', '"c"')),
    "missing": Path.unlink,
}


def refuse_writes(monkeypatch):
    def refuse(*_arguments, **_options):
        raise td.FileError("no room")

    monkeypatch.setattr(storage, "write_atomically", refuse)


@pytest.mark.parametrize("serving", [False, True])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_class_comes_back_and_the_teacher_is_told(damage, serving):
    register = started()
    register.add(["Ada", "Bo"])
    before = register.file
    DAMAGE[damage](register.path)
    left = [register.path.read_bytes()] if register.path.exists() else []
    register = register if serving else started()
    register.refresh()
    assert register.file == started().file == before
    assert [path.read_bytes() for path in register.path.parent.glob("*damaged*")] == left
    assert ["brought back" in note() for note in register.notes] == [True]


def test_the_copy_is_made_at_the_start(home):
    (home / "class").mkdir(parents=True)
    shutil.copy(SAMPLE, home / "class" / "class.json")
    started().path.write_text("{")
    assert started().with_code("kh9-dn7").name == "Zoë"


def test_a_running_class_outlives_both_of_its_files():
    register = started()
    added = register.add(["Ada"])
    for path in register.path.parent.glob("*.json"):
        path.write_text("{")
    register.refresh()
    assert started().pupils() == added


def test_a_newer_file_is_left_alone_while_serving():
    register = started()
    added = register.add(["Ada"])
    register.path.write_text(text := register.path.read_text().replace('"version": 2', '"version": 3'))
    register.refresh()
    for refused in (started, lambda: register.add(["Bo"])):
        with pytest.raises(td.FileError, match="newer version"):
            refused()
    assert (register.pupils(), register.path.read_text()) == (added, text)


def test_an_erased_name_is_in_no_copy(home):
    register = started()
    ada, _ = register.add(["Adalind", "Bo"])
    DAMAGE["cut short"](register.path)
    register.delete(ada)
    register.erase(register.find(ada.id))
    assert not [path for path in home.rglob("*") if path.is_file() and b"Adalind" in path.read_bytes()]


def test_moving_the_folder_away_starts_a_new_class(home):
    started().add(["Ada"])
    (home / "class").rename(home / "last-year")
    assert (started().pupils(), started().notes) == ([], [])


@pytest.mark.parametrize("damaged", [False, True])
def test_a_class_starts_on_a_disk_that_takes_nothing(monkeypatch, damaged):
    register = started()
    added = register.add(["Ada"])
    register.path.with_name("class.json" if damaged else "class.copy.json").write_text("")
    refuse_writes(monkeypatch)
    again = started()
    again.change(language="en")
    assert again.pupils() == added


def test_threads_and_processes_keep_each_others_changes():
    registers = [started(), started()]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda number: registers[number % 2].add(["Sam"]), range(24)))
    assert len(started().taken_names()) == 24


def test_a_reader_does_not_wait_for_a_writer():
    reader, writer = started(), started()
    with writer.editing():
        added = writer.add(["Ada"])
        reader.refresh()
    reader.refresh()
    assert reader.pupils() == added


def test_a_lock_is_held_by_one_at_a_time(tmp_path):
    with (tmp_path / "lock").open("ab") as file:
        with locked(tmp_path / "lock"):
            assert try_lock(file) is False
        assert try_lock(file) is True
