"""A set is saved as it goes, and comes back by its bookmark or by fitting the arguments."""

import json
import shutil
from pathlib import Path

import pytest

import tendice_edu as td
from tendice_edu import storage
from tendice_edu.learners.runner import FINISHED_KEPT, UNFINISHED_KEPT
from tendice_edu.puzzles.packs.pack import builtin_packs
from tendice_edu.screens.class_report import class_report
from tendice_edu.screens.play import play
from tendice_edu.screens.practice import practice
from tendice_edu.screens.word_puzzles import word_puzzles
from tendice_edu.workspace import Workspace
from tests.learners.made_up import attempt, enrol, small_class
from tests.learners.screens import Visit
from tests.words.tables import WORDS, word_list

SAMPLES = Path(__file__).parent.parent / "samples"
PUZZLES = [{"dice": [1, 2, goal - 1], "card": f"add {goal}"} for goal in (5, 6, 7)]


def saves(home):
    return sorted(home.rglob("tendice-set/**/*.json"))


@pytest.mark.parametrize(
    ("help_taken", "told"),
    [(Visit.slip, "1 Wrong at first"), (lambda visit: visit.tap("hint"), "1 Right with help")],
)
@pytest.mark.parametrize(
    "leave",
    [
        Visit.reloaded,
        lambda _visit: Visit(play, PUZZLES, resume=True),
        lambda visit: visit.tap("skip", "finish", "open_puzzle:0"),
    ],
)
def test_leaving_a_question_earns_no_star(help_taken, told, leave):
    visit = leave(help_taken(Visit(play, PUZZLES)))
    assert told in visit.solve().tap("finish").text


def test_every_page_of_a_timed_set_comes_back():
    visit = Visit(play, seed=1).tap("switch_clock", clock="on")
    for step in ("open_pack:number-bonds-10", "hint", "skip", "finish", "choose_again"):
        assert visit.tap(step).reloaded().text == visit.text
        assert step in ("finish", "choose_again") or 'role="timer"' in visit.reloaded().session.page["html"]


def test_a_solved_puzzle_and_more_like_it_come_back():
    visit = Visit(play, kind="find", tables=[7], count=2).solve()
    assert visit.reloaded().text == visit.text
    assert "Puzzle 1 of 2" in visit.tap("finish").reloaded().tap("more_like_these").text


def test_resume_keeps_to_what_the_arguments_name():
    Visit(play, PUZZLES).solve().tap("next_puzzle")
    Visit(play, level=1, count=3).tap("skip", "skip")
    assert "Puzzle 2 of 3" in Visit(play, PUZZLES, resume=True).text
    assert "Puzzle 3 of 3" in Visit(play, level=1, count=3, resume=True).text
    assert "Puzzle 3 of 3" in Visit(play, resume=True).text
    for other in ({"puzzles": PUZZLES[::-1]}, {"level": 2, "count": 3}, {"level": 1, "count": 3, "seed": 5}):
        assert "Puzzle 1 of 3" in Visit(play, resume=True, **other).text


def test_a_finished_set_is_not_resumed():
    Visit(play, PUZZLES[:1]).solve()
    assert Visit(play, PUZZLES[:1], resume=True).offers("check")


def test_a_bookmark_wins_over_a_link_which_it_then_does_not_fit():
    link = {"puzzles": "number-bonds-10"}
    visit = Visit(play, **link, link=link)
    assert visit.session.fits_link()
    assert not visit.tap("finish", "choose_again").session.fits_link()
    again = visit.tap("open_code", code=td.generate(count=1, seed=1)[0].code).reloaded()
    assert (again.text, again.session.fits_link()) == (visit.text, False)


@pytest.mark.parametrize("opener", [play, practice, word_puzzles, class_report])
@pytest.mark.parametrize("bookmark", ["../../x", "a.b.c", ".", "\0", "x" * 500])
def test_a_strange_bookmark_opens_the_first_page(opener, bookmark):
    assert Visit(opener, bookmark=bookmark, seed=1).text == Visit(opener, seed=1).text


def test_picking_a_die_writes_nothing(monkeypatch):
    visit = Visit(play, PUZZLES)
    monkeypatch.delattr(storage, "write_atomically")
    visit.tap("pick:0", "pick:1", "put_back")


def test_sets_do_not_pile_up_and_work_outlasts_untouched_ones(home):
    Visit(play, PUZZLES).solve().tap("next_puzzle")
    for _ in range(UNFINISHED_KEPT + 3):
        Visit(play, PUZZLES[:2])
        Visit(play, PUZZLES[:1]).solve()
    assert len(saves(home)) <= UNFINISHED_KEPT + FINISHED_KEPT
    assert "Puzzle 2 of 3" in Visit(play, PUZZLES, resume=True).text


def test_a_set_waits_for_the_disk(home, monkeypatch):
    def refuse(*_arguments, **_options):
        raise td.FileError("no room")

    with monkeypatch.context() as patch:
        patch.setattr(storage, "write_atomically", refuse)
        visit = Visit(play, PUZZLES).solve().tap("next_puzzle").reloaded()
        assert "not saved yet" in visit.text
        assert "Puzzle 2 of 3" in visit.text
    assert "not saved yet" not in visit.tap("pick:0").text
    assert len(saves(home)) == 1


def put_sample(home, name, **changes):
    path = home / "games" / "tendice-set" / "sample.json"
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(json.loads((SAMPLES / name).read_bytes()) | changes))
    return path


def test_the_samples_open(home):
    put_sample(home, "set-1.json")
    assert "1 Right at the first go" in Visit(play, resume=True).solve().tap("finish").text
    shutil.rmtree(home)
    put_sample(home, "set-words-1.json")
    visit = Visit(word_puzzles, resume=True)
    assert ("Puzzle 2 of 2" in visit.text, "Show the first letter" in visit.text) == (True, True)
    shutil.rmtree(home)
    put_sample(home, "set-words-2.json")
    assert "Puzzle 2 of" in Visit(word_puzzles, resume=True).text


@pytest.mark.parametrize(
    "change",
    [
        {"codes": ["X"] * 3},
        {"place": 9},
        {"notes": {}},
        {"done": {"1": ["open", 0, [[0, 99]]]}},
        {"total": "3"},
    ],
)
def test_a_damaged_set_is_named_and_kept(home, change):
    path = put_sample(home, "set-1.json", **change)
    assert "“sample.json” is damaged" in Visit(play, resume=True).text
    assert path.exists()


def test_practice_comes_back_for_the_same_child_and_records_once():
    enrol(None, "Bo", [])
    visit = Visit(practice, count=2, seed=1).tap("join", name="Ada")
    assert "Ada" in visit.reloaded().text
    assert "Take it with you" in visit.tap("my_progress").reloaded().text
    visit = visit.tap("back", "start").slip()
    twin = visit.reloaded()
    visit = visit.reloaded().solve().reloaded()
    twin.solve()
    visit = visit.tap("next").reloaded().solve().tap("next")
    assert "You did 2 puzzles" in visit.text
    assert visit.reloaded().text == visit.text
    assert [one.correct for one in td.Coach("Ada").attempts] == [False, True]


def test_practice_resumes_only_with_the_same_options():
    first = Visit(practice, "Ada", tables=[7]).tap("start")
    assert Visit(practice, "Ada", tables=[7], resume=True).puzzle == first.puzzle
    for name, tables in (("Ada", [8]), ("Bo", [7])):
        assert Visit(practice, name, tables=tables, resume=True).offers("start")


def test_a_worked_example_comes_back():
    enrol(None, "Ada", [attempt(correct=False) for _ in range(3)])
    visit = Visit(practice, "Ada").tap("start")
    assert visit.reloaded().text == visit.text
    assert visit.tap("my_turn").reloaded().offers("check")


def test_word_puzzles_come_back_with_their_name_list_and_hints():
    visit = Visit(word_puzzles, seed=1).tap("change_words", pack="de-a1", translations="en")
    visit.tap("start", learner="Ada", count="2")
    for step in ("hint", "give_up", "next", "give_up", "finish"):
        before, visit = visit.tap(step).text, visit.reloaded()
        assert visit.text == before
    assert 'lang="de"' in visit.tap("deal").session.page["html"]
    assert "missed words are waiting" in Visit(word_puzzles, "de-a1", learner="ada").text


def test_word_puzzles_resume_only_the_same_list():
    words = word_list(WORDS)
    Visit(word_puzzles, words, count=2, seed=1).tap("start", "hint")
    assert Visit(word_puzzles, words, resume=True).offers("give_up")
    for other in ("fr-a1", word_list(WORDS[1:])):
        assert Visit(word_puzzles, other, resume=True).offers("start")
    # The list was in no file, so another set needs a new choice.
    assert Visit(word_puzzles, resume=True).tap("give_up", "finish", "deal").offers("start")


def test_another_list_does_not_fit_a_link_to_word_puzzles():
    visit = Visit(word_puzzles, pack="fr-a1", link={"pack": "fr-a1"})
    assert visit.tap("read_options", level="2").session.fits_link()
    assert not visit.tap("change_words", pack="de-a1").session.fits_link()


def test_a_pupil_cannot_reach_anothers_set_by_its_bookmark():
    bookmark = Visit(practice).tap("join", name="Ada").tap("start").session.page["bookmark"]
    visit = Visit(practice, workspace=Workspace.of_user().of_pupil("bo", "Bo"), bookmark=bookmark)
    assert ("Ada" in visit.text, visit.offers("start")) == (False, True)


def test_the_report_keeps_its_page_and_looks_again():
    small_class(None)
    visit = Visit(class_report)
    for step in ("show:tables", "learner:2", "show:tables"):
        assert visit.tap(step).reloaded().text == visit.text
    enrol(None, "Eve", [])
    visit.session.look_again()
    assert "5 learners" in visit.text


def test_a_form_left_open_for_a_deleted_learner_is_not_shown_for_another():
    small_class(None)
    visit = Visit(class_report).tap("learner:0", "choose_practice")
    td.Coach("Bo").delete()
    visit.session.look_again()
    assert visit.tap("learner:0").offers("choose_practice")


def test_every_ready_made_puzzle_is_its_code():
    puzzles = [puzzle for pack in builtin_packs() for puzzle in pack.puzzles]
    assert [td.from_code(puzzle.code) for puzzle in puzzles] == puzzles
