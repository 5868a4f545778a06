"""The rehearsal of England's tables check, on a clock that the tests move."""

import os
import re
from collections import Counter
from types import SimpleNamespace

import pytest

import tendice_edu as td
from tendice_edu.chance import Chance
from tendice_edu.screens.tables_check import tables_check
from tendice_edu.screens.tables_check.questions import draw_questions
from tendice_edu.workspace import Workspace
from tests.learners.made_up import roster
from tests.learners.screens import Visit


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _descriptor: None)
    return SimpleNamespace(seconds=0.0)


@pytest.fixture
def visit(clock):
    """The check proper, about to begin."""

    def opener(ui):
        ui.now = lambda: clock.seconds
        return tables_check(ui, "Ada", seed=1)

    visit = Visit(opener).tap("start")
    for number in (1, 2, 3):
        assert f"Practice question {number} of 3" in visit.text
        type_in(visit, next_answer(visit, clock)).tap("answer")
    assert not roster().open("Ada").journal.records
    return visit.tap("start")


def wait(visit, clock, seconds):
    clock.seconds += seconds
    return visit.tap("tick")


def next_answer(visit, clock):
    assert "×" not in wait(visit, clock, 2.75).text
    table, other = re.search(r"(\d+) × (\d+) =", wait(visit, clock, 0.25).session.page["html"]).groups()
    return int(table) * int(other)


def type_in(visit, number):
    return visit.tap(*(f"digit:{digit}" for digit in str(number)))


def test_the_questions_keep_the_rules():
    limits = {(2, 10): (0, 2), (3, 4, 5, 11): (1, 3), (6, 7, 8, 9, 12): (2, 4)}
    for seed in range(200):
        questions = draw_questions(Chance(seed))
        assert len({frozenset(question) for question in questions}) == len(questions) == 25
        assert all(2 <= number <= 12 for question in questions for number in question)
        counts = Counter(table for table, _other in questions)
        assert all(low <= counts[table] <= high for tables, (low, high) in limits.items() for table in tables)


def test_a_whole_check_is_timed_recorded_and_marked(visit, clock):
    type_in(visit, next_answer(visit, clock) + 1).tap("answer")
    next_answer(visit, clock)
    assert "Question 2 of 25" in wait(visit.tap("answer"), clock, 5.75).text
    wait(visit, clock, 0.25)
    wait(type_in(visit, next_answer(visit, clock)), clock, 6)
    late = next_answer(visit, clock)
    clock.seconds += 7
    type_in(visit, late // 10)
    type_in(visit, next_answer(visit, clock)).tap("digit:1", "rub_out", "answer")
    for _ in range(20):
        type_in(visit, next_answer(visit, clock)).tap("answer")
    kept = roster().open("Ada").journal.records
    assert [one.correct for one in kept] == [False, False, True, False] + [True] * 21
    assert [len(one.mistakes) for one in kept[:4]] == [1, 0, 0, 0]
    assert Counter(td.Coach("Ada").facts.values()) == {"known": 22, "learning": 3}
    assert td.Coach("Ada").attempts == []
    for page in (visit, visit.reloaded()):
        assert "You got 22 of 25 right" in page.text
        assert f"{kept[0].question} = {kept[0].solution}" in page.text


def test_a_new_session_gives_a_question_no_more_time(visit, clock):
    assert "Question 1 of 25" in visit.reloaded().tap("start").text
    next_answer(visit, clock)
    assert "Question 2 of 25" in visit.reloaded().tap("start").text
    assert [(one.correct, one.mistakes) for one in roster().open("Ada").journal.records] == [(False, ())]


def test_a_pupil_cannot_open_it_unless_it_is_set():
    with pytest.raises(td.TenDiceError, match="teacher"):
        Visit(tables_check, workspace=Workspace.of_user().of_pupil("abc", "Bo"))
