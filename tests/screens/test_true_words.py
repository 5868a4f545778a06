"""What the teacher's screens say of a pupil's work is what happened."""

import re

import pytest

from tendice_edu.arithmetic.facts import product
from tendice_edu.learners.assignments import Assignment, Solutions
from tendice_edu.learners.coach.evidence import evidence_in
from tendice_edu.learners.coach.memory import Evidence
from tendice_edu.screens.work_grid.grid import WorkGrid
from tendice_edu.screens.worksheet_maker import worksheet_maker
from tendice_edu.words.puzzles.puzzle import WordPuzzle
from tests.screens.set_class import Grid
from tests.screens.test_assignments import CODES, Class
from tests.screens.test_marking import download, open_latest


@pytest.fixture
def pupils(tmp_path):
    return Class(tmp_path / "class")


def square(pupils, work, name):
    return Grid(WorkGrid, pupils.room, work).press(f"{name}, question 1").text


def test_a_square_tells_giving_up_from_standing_by_an_answer(pupils):
    work = pupils.set("word-puzzles", {"seed": "5"}, count=2, solutions=Solutions.HELD)
    expected = f"Expected answer: {WordPuzzle.from_code(work.codes[0]).answer.word}"
    pupils.pupil("Ann", work).tap("answer", "insist", answer="algèbre")
    pupils.pupil("Bo", work).tap("answer", "give_up", answer="algèbre")
    assert f"algèbreStood by their answer.{expected}" in square(pupils, work, "Ann")
    assert f"algèbreGave up on this one.{expected}" in square(pupils, work, "Bo")


def test_work_with_a_skipped_question_is_finished_nowhere(pupils):
    work = pupils.set(codes=CODES[:2])
    pupils.pupil("Ann", work).slip().tap("skip").solve()
    assert "1 of 2 done" in pupils.home("Ann").text
    assert "0 of 3 finished · 1 in progress" in pupils.teacher().text
    assert "Ann1/2" in Grid(WorkGrid, pupils.room, work).text


def test_copies_have_their_own_titles_and_give_no_answers_away(pupils):
    work = pupils.set(title="Test", solutions=Solutions.HELD)
    pupils.pupil("Ann", work).slip()
    pupils.teacher(work).tap("set_missed")
    pupils.teacher(work).tap("show_answers")
    pupils.teacher(work).tap("copy", "set_work", "go:more", "copy", "set_work")
    assert {one.title: one.solutions for one in pupils.store.all()} == {
        "Test": "at-once",
        "Another go: Test": "held",
        "Test (2)": "held",
        "Test (3)": "held",
    }
    assert pupils.set().title + " (2)" == pupils.set().title


def test_a_tables_facts_are_marked_as_weak_evidence_and_the_absent_are_not_waited_for(pupils):
    maker = Grid(worksheet_maker, seed=1, folder=pupils.folder).tap("change_options", numbers="x7")
    assert "12 × 7" in download(maker.tap("read", source="facts")).text
    open_latest(maker).press("Ann, question 8", "Absent, Cy").tap("ask:1", "confirm_all")
    assert "AbsentNo marks2 of 2 are confirmed" in maker.text
    records = pupils.records("Ann")
    assert [(one.question, one.solution) for one in records] == [
        (f"{n} × 7", str(n * 7)) for n in range(1, 13)
    ]
    assert evidence_in(records[6]) == {product(7, 7): Evidence.HELPED}
    assert evidence_in(records[7]) == {product(7, 8): Evidence.DOUBT}
    assert "hint" not in maker.press("Ann, question 8").text
    assert "2 of 2 marked · 1 absent" in pupils.teacher().text
    pupils.teacher(pupils.store.all()[0]).tap("set_missed")
    assert pupils.pupil("Ann", pupils.store.all()[0]).puzzle.cards[0].goal == 56


def test_the_tile_does_not_reopen_older_work_and_an_example_says_that_it_is_one(pupils):
    for number in range(11):
        pupils.store.keep(Assignment(str(number), "dice-pool", 0))
    teacher = pupils.teacher()
    assert teacher.session.fits_link()
    assert not teacher.tap("turn:10").session.fits_link()
    assert 'placeholder="For example: 6, 7"' in teacher.tap("new:practice").session.page["html"]


def test_a_pupil_keeps_to_the_rules_that_were_set(pupils):
    ann = pupils.pupil("Ann", pupils.set("dice-pool", {"hard": "no", "long": "yes", "open_cards": "no"}))
    page = ann.tap("read_form", hard="on", open_cards="on").session.page["html"]
    boxes = re.findall(r'<input type="checkbox" name="(hard|long|open_cards)"([^>]*)', page)
    assert [name for name, rest in boxes if " checked" in rest] == ["long"]
    assert sum(" disabled" in rest for _name, rest in boxes) == 3
