"""Names, merging, renaming and deleting."""

import re

import pytest

import tendice_edu as td
from tendice_edu.learners.store.names import download_name
from tendice_edu.learners.store.roster import Roster
from tests.learners.made_up import attempt, enrol, roster

ODD_NAMES = ["../x", "..", "/", "a/b", "a\\b", "a_b", "CON", "nul.txt", "🐙", "🦑", "李", "Zoë", "Zoe", "x."]
ODD_NAMES += ["é" * 200, "é" * 199 + "a", '"format"', "<b>Zoë</b>", "=1+1", "~", "-rf", "C:"]


def test_any_name_is_safe_and_keeps_its_own_file(tmp_path):
    folder = tmp_path / "class"
    for name in ODD_NAMES:
        enrol(folder, name, [attempt()])
    assert list(tmp_path.iterdir()) == [folder]
    assert all(re.fullmatch(r"[a-z0-9][a-z0-9-]{9,35}\.jsonl", path.name) for path in folder.iterdir())
    assert {learner.profile.name for learner in Roster(folder).learners()} == set(ODD_NAMES)
    assert all(len(td.Coach(name, folder).attempts) == 1 for name in ODD_NAMES)
    assert all(re.fullmatch(r"\w[\w-]{0,39}", download_name(name)) for name in ODD_NAMES)


@pytest.mark.parametrize(
    ("first", "again"),
    [("Ada", "  aDA "), ("Zoë", "ZOE\u0308"), ("Strauß", "STRAUSS"), ("Li Na", "li\u00a0 na")],
)
def test_names_ignore_case_and_spaces(first, again):
    enrol(None, first, [attempt()])
    coach = td.Coach(again)
    assert (coach.learner, len(coach.attempts), coach.path.parent) == (first, 1, roster().folder)


@pytest.mark.parametrize("name", ["", "  ", None, 7, "x" * 201])
def test_what_is_no_name_is_refused(name, tmp_path):
    with pytest.raises(td.TenDiceError, match="name"):
        td.Coach(name, tmp_path)


def test_what_is_no_folder_is_refused(tmp_path):
    (tmp_path / "file").touch()
    for folder in (tmp_path / "file", 7, "", "a\0b"):
        with pytest.raises(td.TenDiceError, match="folder"):
            td.Coach("Ada", folder)


def test_merging_twice_or_either_way_round_gives_the_same(tmp_path):
    attempts = [attempt(correct=place % 3 > 0) for place in range(9)]
    enrol(tmp_path / "home", "Ada", attempts[::2])
    enrol(tmp_path / "school", "Ada", attempts[1::2])
    home, school = td.Coach("Ada", tmp_path / "home"), td.Coach("Ada", tmp_path / "school")
    assert home.ratings != school.ratings
    assert (home.merge(school.path), school.merge(home.path)) == (4, 5)
    merged = home.path.read_bytes()
    assert (home.merge(school.path), home.merge(home.path), home.path.read_bytes()) == (0, 0, merged)
    assert home.attempts == school.attempts == attempts
    assert home.ratings == school.ratings == td.Coach("Ada", tmp_path / "home").ratings


def test_a_renamed_learner_keeps_their_progress_even_from_a_tab_left_open(tmp_path):
    enrol(tmp_path, "Sam", [attempt()])
    enrol(tmp_path, "Bo", [])
    old_tab, coach = td.Coach("Sam", tmp_path), td.Coach("Sam", tmp_path)
    with pytest.raises(td.TenDiceError, match="already called"):
        coach.rename("BO")
    coach.rename("SAM")
    coach.rename("Sam K")
    old_tab.record(old_tab.next_puzzle(), True)
    assert len(td.Coach("sam k", tmp_path).attempts) == 2
    enrol(tmp_path, "Sam", [attempt()])
    assert [len(learner.open().journal.attempts) for learner in Roster(tmp_path).learners()] == [0, 1, 2]


def test_a_deletion_can_be_undone_until_it_is_final(tmp_path):
    enrol(tmp_path, "Ada", [attempt(), attempt()])
    td.Coach("Ada", tmp_path).delete()
    assert Roster(tmp_path).learners() == []
    coach = td.Coach("Ada", tmp_path)
    assert coach.attempts == []
    coach.restore()
    assert len(coach.attempts) == len(td.Coach("Ada", tmp_path).attempts) == 2
    coach.delete(final=True)
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(td.TenDiceError, match="No deleted learner"):
        coach.restore()


def test_undoing_a_deletion_never_overwrites_a_newcomer_with_the_name(tmp_path):
    enrol(tmp_path, "Sam", [attempt(), attempt()])
    first = td.Coach("Sam", tmp_path)
    first.delete()
    enrol(tmp_path, "Sam", [attempt()])
    with pytest.warns(UserWarning, match="Sam 2"):
        first.restore()
    listed = {one.profile.name: len(one.open().journal.attempts) for one in Roster(tmp_path).learners()}
    assert listed == {"Sam": 1, "Sam 2": 2}


def test_a_downloaded_file_dropped_into_the_folder_is_found_and_a_stray_one_is_named(tmp_path):
    (tmp_path / "progress-Ada (1).JSONL").write_bytes(enrol(None, "Ada", [attempt()]).export())
    (tmp_path / "notes.jsonl").write_text("shopping")
    (tmp_path / "._ada.jsonl").write_bytes(b"\0\5")
    found = Roster(tmp_path)
    assert len(found.open("ada").journal.attempts) == 1
    assert ["notes.jsonl" in problem for problem in found.problems] == [True]
