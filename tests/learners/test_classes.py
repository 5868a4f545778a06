import os
import shutil
from collections import Counter
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from unittest.mock import patch

import pytest

import tendice_edu as td
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.groups import Groups
from tendice_edu.learners.store.access_codes import ALPHABET, PICTURES, pictures_of
from tendice_edu.learners.store.class_file import MOST_WRONG_PICTURES
from tendice_edu.learners.store.classes import Classes, class_named, move
from tendice_edu.workspace import Workspace

SAMPLE = Path(__file__).parents[1] / "samples" / "class-2.json"


class Crash(BaseException):
    pass


def started():
    return Classes(Workspace.of_user())


def two_classes():
    classes = started()
    (ada,) = classes.first.add(["Ada"])
    (classes.first.workspace.pupils / ada.id).mkdir()
    (classes.first.workspace.pupils / ada.id / "work").write_text("Ada's")
    return classes, classes.add("Otters", classes.first), ada


def homes_of(pupil):
    """Return each class that lists the pupil, and their work there."""
    listing = [one for one in started() if one.find(pupil.id) == pupil]
    return [(one.file.title, (one.workspace.pupils / pupil.id / "work").read_text()) for one in listing]


@contextmanager
def failing_at_rename(number, error):
    """Every change on disk is a rename. After a crash, none happens any more."""
    calls, real = count(), os.replace

    def failing(*paths):
        if (call := next(calls)) == number or (error is Crash and call > number):
            raise error
        real(*paths)

    with patch.multiple(os, rename=failing, replace=failing), pytest.raises((Crash, td.FileError)):
        yield


@pytest.mark.parametrize("error", [Crash, OSError])
@pytest.mark.parametrize("step", range(5))
def test_a_move_that_is_cut_short_loses_nothing(step, error):
    classes, otters, ada = two_classes()
    with failing_at_rename(step, error):
        move([ada], classes.first, otters)
    assert homes_of(ada) in ([("My class", "Ada's")], [("Otters", "Ada's")])


def test_a_pupil_moves_with_their_work_and_leaves_the_groups():
    classes, otters, ada = two_classes()
    groups = Groups(Classroom.of(classes.first.workspace))
    groups.keep("Reds", [ada.id, (bo := classes.first.add(["Bo"])[0]).id])
    move([ada], classes.first, otters)
    assert (homes_of(ada), groups.all()[0].pupils) == ([("Otters", "Ada's")], (bo.id,))
    assert Classroom.of(class_named(Workspace.of_user(), "OTTERS")).members() == [(ada.id, "Ada")]
    with pytest.raises(td.TenDiceError, match="Choose one of: My class, Otters"):
        class_named(Workspace.of_user(), "Seals")


def test_a_namesake_stops_the_whole_move():
    classes, otters, ada = two_classes()
    otters.add(["bo"])
    with pytest.raises(td.TenDiceError, match="“Otters” already has: Bo"):
        move([ada, *classes.first.add(["Bo"])], classes.first, otters)
    assert homes_of(ada) == [("My class", "Ada's")]


def test_only_an_empty_class_is_removed_and_no_two_have_one_name():
    classes, otters, _ada = two_classes()
    with pytest.raises(td.TenDiceError, match="already called"):
        classes.rename(classes.first, "otters")
    otters.delete(bo := otters.add(["Bo"])[0])
    for register, why in [(classes.first, "holds your key"), (otters, "still has pupils")]:
        with pytest.raises(td.TenDiceError, match=why):
            classes.remove(register)
    otters.erase(bo)
    classes.remove(otters)
    assert (list(started().by_id), list(otters.path.parents[1].iterdir())) == ([""], [])


def test_a_ruined_class_does_not_stop_the_others():
    _classes, otters, ada = two_classes()
    for path in otters.path.parent.glob("class*.json"):
        path.write_text("{")
    assert ("is damaged" in started().notes[0](), homes_of(ada)) == (True, [("My class", "Ada's")])


def test_the_second_format_opens(home):
    (home / "class").mkdir(parents=True)
    shutil.copy(SAMPLE, home / "class" / "class.json")
    file = started().first.file
    assert (file.title, file.pictures, file.former_codes) == ("Otters", True, ("VXPT7X",))
    assert [pupil.is_locked for pupil in file.pupils] == [False, True]


def test_printed_pictures_never_change_and_all_are_used_alike():
    assert pictures_of("R4XXN9") == ("car", "sun", "star")
    secrets = [pictures_of(f"CCC{a}{b}{c}") for a in ALPHABET for b in ALPHABET for c in ALPHABET]
    assert all(len(set(secret)) == 3 for secret in secrets)
    for place in zip(*secrets, strict=True):
        assert min(Counter(place)[picture] for picture in PICTURES) > 0.85 * len(secrets) / len(PICTURES)


def test_wrong_pictures_lock_a_pupil_even_across_a_restart():
    (ada,) = started().first.add(["Ada"])
    right, wrong = " ".join(pictures_of(ada.code)), " ".join(pictures_of(ada.code)[::-1])
    for wrong_tries, gets_in in [(MOST_WRONG_PICTURES - 1, True), (1, True), (MOST_WRONG_PICTURES, False)]:
        assert not any(started().first.try_pictures(ada, wrong) for _ in range(wrong_tries))
        assert started().first.try_pictures(ada, right) is gets_in
