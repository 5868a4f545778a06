"""Dice puzzles and word puzzles reach a learner's record truthfully, and no set is lost."""

import shutil
from pathlib import Path

import pytest

import tendice_edu as td
from tendice_edu.hosts.open_screens import OpenScreens
from tendice_edu.learners.store.roster import Roster
from tendice_edu.locales import Voice
from tendice_edu.screens.catalogue import Link
from tendice_edu.screens.play import play
from tendice_edu.screens.word_puzzles import word_puzzles
from tendice_edu.words.builtin import builtin_pack
from tendice_edu.words.puzzles.maker import puzzle_set
from tendice_edu.workspace import Workspace
from tests.learners.screens import Visit

PUZZLES = [{"dice": [1, 2, goal - 1], "card": f"add {goal}"} for goal in (5, 6, 7, 8)]


def test_the_summary_and_the_record_agree_and_a_skip_earns_no_star(tmp_path):
    visit = Visit(play, PUZZLES, learner="Ann", folder=tmp_path).tap("skip").solve().tap("next_puzzle")
    visit.slip().solve().tap("next_puzzle", "hint").solve().tap("next_puzzle", "open_puzzle:0").solve()
    assert "1 Right at the first go, unaided2 Right with help, or after a skip1 Wrong at first" in (
        visit.tap("next_puzzle").text
    )
    records = Roster(tmp_path).open("Ann").journal.records
    assert [one.outcome for one in records] == ["helped", "unaided", "wrong", "helped"]


def test_looking_up_a_word_is_help_and_insisting_is_not_solving(tmp_path):
    puzzles = puzzle_set(builtin_pack("fr-a1"), 3, None, 5)
    visit = Visit(word_puzzles, "fr-a1", count=3, seed=5, learner="Ann", folder=tmp_path).tap("start")
    visit.tap("answer", "next", answer=puzzles[0].answer.word)
    visit.tap("look_up:0", "answer", "next", answer=puzzles[1].answer.word)
    visit.tap("answer", "insist", "finish", answer="algèbre")
    assert "You solved 2 of 3" in visit.text
    assert "Your own answer: algèbre" in visit.text
    _first, second, third = records = Roster(tmp_path).open("Ann").journal.records
    assert [(one.outcome, one.ending) for one in records] == [
        ("unaided", "solved"),
        ("helped", "solved"),
        ("wrong", "shown"),
    ]
    assert [well for _word, well in second.items].count(False) == 1
    assert (third.mistakes, [well for _word, well in third.items]) == (("algèbre",), [False])


@pytest.mark.parametrize(
    ("activity", "begin", "carry_on"),
    [
        ("puzzles", ["make_puzzles", "skip", "hint"], "open_puzzle:1"),
        ("word-puzzles", ["start", "give_up", "next", "hint"], "next"),
    ],
)
def test_a_set_survives_stop_a_reload_another_language_and_a_restart(activity, begin, carry_on):
    def opened(screens, language="en", *place):
        visit = Visit.__new__(Visit)
        visit.session = screens.open(Link(activity, voice=Voice(language)), *place)
        return visit

    def restarted():
        return OpenScreens(Workspace.of_user(), seed=1, learner="Ann")

    screens = restarted()
    visit = opened(screens).tap(*begin)
    text, place = visit.text, (visit.session.id, visit.session.page["bookmark"])
    assert "Puzzle 2 of" in text
    assert visit.tap("finish", carry_on).text == text
    assert opened(screens, "en", *place).text == text
    assert "Énigme 2 sur" in opened(screens, "fr").text
    assert opened(restarted(), "en", *place).text == text
    assert opened(restarted()).tap("take_up").text == text


def test_the_sample_of_version_2_opens(home):
    (home / "games" / "tendice-set").mkdir(parents=True)
    shutil.copy(Path(__file__).parent.parent / "samples" / "set-2.json", home / "games" / "tendice-set")
    summary = Visit(play, resume=True).solve().tap("finish").text
    assert "1 Right with help, or after a skip1 Wrong at first, then put right1 Not done yet" in summary


def test_a_bad_name_or_folder_is_refused(tmp_path):
    (file := tmp_path / "file").touch()
    for screen in (td.play, td.word_puzzles, td.home):
        with pytest.raises(td.TenDiceError, match="is a file"):
            screen(learner="Ann", folder=file)
        with pytest.raises(td.TenDiceError, match="name is empty"):
            screen(learner=" ")


def test_on_the_site_a_damaged_save_shows_no_path(home, monkeypatch):
    monkeypatch.setattr("tendice_edu.storage.IN_A_BROWSER", True)
    (home / "games" / "tendice-set").mkdir(parents=True)
    (home / "games" / "tendice-set" / "torn.json").write_text("{")
    text = Visit(play, resume=True).text
    assert ("“torn.json” is damaged" in text, "tendice-set" in text) == (True, False)
