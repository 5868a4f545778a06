import json
import shutil
import stat
import sys
from pathlib import Path

import pytest

import tendice_edu as td
from tendice_edu import storage
from tendice_edu.classroom.serve.register import MOST_PUPILS, Register

SAMPLE = Path(__file__).parents[2] / "samples" / "class-1.json"


def practise(pupil):
    coach = td.Coach(pupil.name, folder=pupil.folder / "progress", seed=1)
    coach.record(coach.next_puzzle(), correct=True, seconds=3)


def attempts(pupil):
    return len(td.Coach(pupil.name, folder=pupil.folder / "progress").attempts)


def test_the_sample_opens(home):
    (home / "class").mkdir(parents=True)
    shutil.copy(SAMPLE, home / "class" / "class.json")
    register = Register()
    assert (register.file.language, register.file.signs) == ("de", "×:")
    assert register.with_code("kh9-dn7").name == "Zoë"
    assert register.with_code("DXC-CN6") is None
    assert [pupil.name for pupil in register.pupils(deleted=True)] == ["Sam"]


def test_a_class_is_the_same_after_a_restart():
    first = Register()
    first.add(["Sam", "sam", "../x", "CON"])
    second = Register()
    assert second.file == first.file
    assert [pupil.name for pupil in second.pupils()] == ["../x", "CON", "Sam", "sam 2"]
    assert len({pupil.code for pupil in second.pupils()}) == 4
    assert {pupil.folder.parent.name for pupil in second.pupils()} == {"pupils"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_other_users_of_the_machine_cannot_read_the_codes():
    assert stat.S_IMODE(Register().path.parent.stat().st_mode) == 0o700


def test_two_servers_on_one_class_keep_each_others_pupils():
    first, second = Register(), Register()
    first.add(["Ada"])
    second.refresh()
    second.add(["Bo"])
    assert [pupil.name for pupil in Register().pupils()] == ["Ada", "Bo"]


def test_too_many_pupils_are_refused_and_none_is_added():
    register = Register()
    with pytest.raises(td.TenDiceError, match="at most 1000"):
        register.add(map(str, range(MOST_PUPILS + 1)))
    assert Register().pupils() == []


def test_progress_follows_a_new_name():
    register = Register()
    ada, _ = register.add(["Ada", "Bo"])
    practise(ada)
    with pytest.raises(td.TenDiceError, match="already called"):
        register.rename(ada, "BO")
    register.rename(ada, "Ada L")
    assert attempts(register.find(ada.id)) == 1
    assert register.find(ada.id).name == "Ada L"


def test_a_deletion_can_be_undone_until_it_is_erased(home):
    register = Register()
    (ada,) = register.add(["Ada"])
    practise(ada)
    with pytest.raises(td.TenDiceError, match="Delete the pupil first"):
        register.erase(ada)
    register.delete(ada)
    assert not list((home / "class" / "pupils").rglob("*.jsonl"))
    register.add(["Ada"])
    register.restore(register.find(ada.id))
    back = register.with_code(ada.code)
    assert (back.name, attempts(back)) == ("Ada 2", 1)
    register.delete(back)
    register.erase(register.find(ada.id))
    assert not list(home.rglob("*.jsonl"))
    assert ada.code not in register.path.read_text()


def test_a_change_that_cannot_be_saved_changes_nothing(monkeypatch):
    register = Register()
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
        ({"version": 2}, "newer version"),
    ],
)
def test_a_faulty_file_is_named_and_kept(home, change, message):
    path = home / "class" / "class.json"
    path.parent.mkdir(parents=True)
    text = json.dumps(json.loads(SAMPLE.read_bytes()) | change)
    path.write_text(text)
    with pytest.raises(td.FileError, match=rf"class\.json.*{message}"):
        Register()
    assert path.read_text() == text
