"""The teacher's live grid, and pausing the class."""

import gc
import re
import threading
import time
import weakref
from dataclasses import replace
from datetime import timedelta

import pytest

from tendice_edu.learners import live, stuck
from tendice_edu.learners.classroom import Member
from tendice_edu.learners.recording import recall_of
from tendice_edu.learners.store.records import Ending, Occasion, Task, now
from tendice_edu.learners.store.register import Register
from tendice_edu.screens.word_teams import word_teams
from tendice_edu.screens.work_grid.grid import WorkGrid
from tests.learners.made_up import attempt
from tests.learners.screens import Visit
from tests.screens.set_class import Grid, SetClass, seen


@pytest.fixture(autouse=True)
def timers(monkeypatch):
    """The timers that have been started. None runs by itself."""
    started = []
    monkeypatch.setattr(threading.Timer, "start", lambda timer: started.append(timer))
    return started


@pytest.fixture
def clock(monkeypatch):
    seconds = [1000.0]
    monkeypatch.setattr(time, "monotonic", lambda: seconds[0])
    return seconds


def test_each_state_has_its_name_and_a_cell_shows_what_was_tried():
    pupils = SetClass(count=6)
    pupils.does("Ada", 0, "right")
    pupils.does("Ada", 1, "hint", "right")
    pupils.does("Ada", 2, (0,), "solution")
    pupils.does("Ada", 3, (1,), "hint", "right")
    pupils.does("Ada", 4, skipped=True)
    bo, grid = pupils.pupil("Bo").solve().tap("next_puzzle"), pupils.teacher()
    ended = ["right unaided", "right with help", "wrong", "wrong, then put right", "skipped", "not started"]
    assert grid.states("Ada") == ended
    assert grid.states("Bo")[:3] == ["right unaided", "working on it", "not started"]
    bo.session.listeners.clear()
    assert grid.states("Bo")[1] == "not started"
    puzzle = pupils.puzzles[3]
    steps = re.findall("<li>(.*?)</li>", grid.press("Ada, question 4").html)
    assert len(steps) == 3
    assert f"<b>{puzzle.dice[1]} = {puzzle.cards[0].goal}</b><small>One die" in steps[0]
    assert "hint" in steps[1]
    assert total(re.search("<b>(.*) = ", steps[2])[1]) == puzzle.cards[0].goal
    assert "1 wrong try, 1 hint" in grid.text


def total(text):
    return sum(map(int, text.split(" + ")))


def test_a_column_counts_pupils_for_each_wrong_answer_and_keeps_the_solution_behind_a_tap():
    pupils = SetClass(["Ada", "Bo", "Cy", "Di"])
    dice, goal = pupils.puzzles[0].dice, pupils.puzzles[0].cards[0].goal
    other = next(place for place, value in enumerate(dice) if value != dice[0])
    pupils.does("Ada", 0, (0,), (0,), (other,))
    pupils.does("Bo", 0, (0,), "right")
    pupils.does("Cy", 0, "solution")
    grid = pupils.teacher().press("Question 1. Wrong: 3")
    assert f"{dice[0]} = {goal}2 pupils{dice[other]} = {goal}1 pupilNot solved" in grid.text
    assert not re.search(r"\b(Ada|Bo|Cy|Di|td-explanation)\b", grid.html)
    assert "td-explanation" in grid.tap("reveal").html


def test_own_questions_and_a_games_turns_make_sense():
    pupils = SetClass()
    first, second, third, _fourth = pupils.puzzles
    keys = [member.key for member in pupils.members.values()]
    own = {keys[0]: (first.code, third.code), keys[1]: (second.code,)}
    pupils.keep(replace(pupils.work, total=2, codes=(), own_codes=own))
    pupils.does("Bo", 0, (0,), puzzle=second)
    grid = pupils.teacher()
    assert [len(grid.states(name)) for name in pupils.members] == [2, 1, 2]
    assert "once it has been tried" in grid.press("Cy, question 1").text
    assert f"= {second.cards[0].goal}1 pupil" in grid.tap("to_grid").press("Question 1").text
    assert "No wrong answers" in grid.tap("other_question:1").text
    assert "this is 2 of 2" in grid.text

    game = Task("game", "Dice Pool", 0)
    turns = [replace(attempt(correct=right), task=game) for right in (True, False, True)]
    grid = Grid(WorkGrid.of_records, game, {Member("a", "Ada"): turns, Member("b", "Bo"): []})
    assert grid.states("Ada") == ["right unaided", "wrong, then put right", "right unaided"]
    assert "(4, 3, 1)" in grid.press("Question 2").text
    assert "4 + 3 = 7" in grid.tap("reveal").text


def test_who_is_stuck_comes_first_but_no_row_moves_until_the_teacher_asks(clock, monkeypatch):
    pupils = SetClass(["Ada", "Bo", "Cy", "Di", "Ed"])
    pupils.does("Ada", 0, (0,), "hint")
    pupils.does("Ed", 0, (0,), (1,), "hint")
    grid, di = pupils.teacher(), pupils.pupil("Di")
    assert grid.names == ["Ed", "Ada", "Bo", "Cy", "Di"]
    for place in range(3):
        pupils.does("Cy", place, (0,), "right")
    for place in range(4):
        pupils.does("Bo", place, "solution")
    clock[0] += 250
    reasons = "Stuck now: 3Ed2 wrong tries, 1 hintCy3 misses in a rowDi4 minutes on one question"
    assert reasons in grid.tap("look").text
    assert grid.names == ["Ed", "Ada", "Bo", "Cy", "Di"]
    assert grid.tap("refresh").names == ["Cy", "Di", "Ed", "Ada", "Bo"]
    di.solve()
    monkeypatch.setattr(stuck, "now", lambda: now() + timedelta(minutes=6))
    assert "Nobody is stuck" in grid.tap("look").text


def test_the_switch_leaves_no_name_in_any_view_and_outlives_a_restart():
    names = [f"Zq{letter}x Lee" for letter in "abcdefghijklmnop"]
    pupils = SetClass(names)
    pupils.keep(replace(pupils.work, title="What Zqax missed"))
    where = Occasion("typed", "word-puzzles", 5, pupils.work.task)
    typed = recall_of(where, "en", "hot + sky", "sun", [], Ending.OPEN, ["zqbx", "ZQCX lee", "moon"])
    pupils.journal(names[0]).record(typed)
    grid = pupils.teacher().tap("hide_names")
    stuck_one = next(action for action in grid.session.ui.offers if action.startswith("open_cell"))
    for action in ("compact", stuck_one, "to_grid", "compact", "open_column:0", "to_grid", "mark_paper"):
        page = str(grid.tap(action).session.page).lower()
        assert not any(part in page for part in ("zq", "lee<", *(one.key for one in pupils.members.values())))
    assert grid.names == [f"Pupil {number}" for number in range(1, 17)]
    numbers = [grid.session.screen._names.numbers[member.key] for member in pupils.members.values()]
    assert numbers != sorted(numbers)
    again = grid.reloaded()
    assert "Zq" not in again.html
    assert again.tap("hide_names").names == names


def test_news_is_drawn_once_and_later_and_only_while_the_grid_is_seen(timers):
    pupils = SetClass()
    grid = seen(pupils.teacher())
    for place in range(3):
        pupils.does("Ada", place, "right")
    assert (len(timers), len(grid.pages)) == (1, 1)
    timers.pop().function()
    assert grid.pages[-1]["html"].count(": right unaided") == 3
    bo = pupils.pupil("Bo")
    timers.pop().function()
    assert "Bo, question 1: working on it" in grid.pages[-1]["html"]
    grid.session.listeners.clear()
    bo.solve()
    assert timers == []
    assert grid.states("Bo")[0] == "right unaided"
    left = weakref.ref(grid.session)
    del grid
    gc.collect()
    assert left() is None


def test_a_big_class_and_a_long_pack_are_drawn_a_page_at_a_time():
    pupils = SetClass([f"P{number:03}" for number in range(300)], count=1)
    pupils.keep(replace(pupils.work, total=5000, codes=pupils.work.codes * 5000))
    pupils.does("P299", 4999, (0,), (1,), (2,), puzzle=pupils.puzzles[0])
    grid = pupils.teacher()
    assert grid.html.count("<td><button") == 40 * 30
    assert grid.press("Questions 4981–5000").states("P299")[-1] == "wrong"
    assert grid.press("Pupils 281–300").names[-1] == "P298"


def test_a_pause_covers_and_refuses_keeps_what_was_picked_and_stops_the_clock(clock):
    pupils = SetClass()
    other_class = pupils.workspace.in_class("0123456789abcdef")
    [stranger] = Register(other_class).add(["Zed"])
    zed = seen(Visit(word_teams, workspace=other_class.of_pupil(stranger.id, "Zed")))
    ada, grid, other_page = pupils.pupil("Ada").tap("pick:0"), pupils.teacher(), seen(pupils.teacher())
    before = ada.pages[-1]
    clock[0] += 7
    grid.tap("pause")
    assert "look at your teacher" in ada.pages[-1]["cover"]
    assert pupils.pupil("Bo").session.page["cover"]
    assert zed.pages[-1]["cover"] == grid.session.page["cover"] == ""
    assert "screens are paused" in other_page.pages[-1]["notices"]
    ada.tap("pick:1", "check", "hint")
    clock[0] += 600
    assert "Nobody is stuck" in grid.tap("look").text
    other_page.tap("resume_class")
    assert [ada.pages[-1][part] for part in ("cover", "html", "step")] == ["", before["html"], before["step"]]
    clock[0] += 2
    ada.tap("check")
    assert [record.seconds for record in pupils.journal("Ada").records] == [9]


def test_a_forgotten_pause_ends_by_itself(timers):
    pupils = SetClass()
    ada = pupils.pupil("Ada")
    pupils.teacher().tap("pause")
    [ending] = timers
    assert ending.interval == 60 * live.LONGEST_PAUSE_MINUTES
    ending.function()
    assert not ada.pages[-1]["cover"]
    assert "next_puzzle" in ada.solve().session.ui.offers
