"""The ratings and the choice of puzzles."""

import os
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from itertools import groupby
from statistics import mean

import pytest

import tendice_edu as td
from benchmarks.simulated_learners import cast
from tendice_edu.arithmetic.facts import product
from tendice_edu.chance import Chance
from tendice_edu.learners.coach.improvement import Starting, improvement
from tendice_edu.learners.coach.mastery import RECENT, Mastery
from tendice_edu.learners.recording import attempt_of
from tendice_edu.learners.report.mistakes import pattern_text, patterns_in
from tendice_edu.learners.store.records import Occasion
from tendice_edu.puzzles.needs import needed_facts
from tendice_edu.puzzles.puzzle import graded
from tendice_edu.puzzles.solutions.working import Working
from tests.learners.made_up import DICE, attempt, enrol, fact, steady
from tests.oracle import all_removals


@pytest.fixture(autouse=True)
def _quick_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _descriptor: None)


def practise(coach, count, is_right=lambda puzzle: True):
    puzzles = []
    for _ in range(count):
        puzzles.append(puzzle := coach.next_puzzle())
        coach.record(puzzle, correct=is_right(puzzle), seconds=12.5, hints=0)
    return puzzles


def test_in_any_history_misses_never_raise_hints_earn_less_and_time_is_nothing():
    def after(**outcome):
        return Mastery([*history, attempt(operation, level=level, **outcome)]).ratings.of

    chance, history = Chance(1), []
    for _ in range(80):
        operation, level = chance.choice(list(DICE)), chance.between(1, 5)
        before, alone = Mastery(history).ratings.of, after()
        for hints in (0, 2):
            assert all(rating <= before[one] for one, rating in after(correct=False, hints=hints).items())
        earned = [after(hints=hints)[operation] for hints in range(5)]
        assert earned[0] > earned[1] > earned[2] > earned[3] == earned[4] == before[operation]
        assert after(seconds=0.1) == after(seconds=9999) == after(seconds=None) == alone
        history.append(attempt(operation, chance.random() < 0.5, level))


@pytest.mark.parametrize("model", ["level", "load"])
@pytest.mark.parametrize("who", ["weak", "middling", "strong", "improving"])
def test_simulated_learners_get_about_three_in_four_right(model, who):
    coach, learner, chance = td.Coach(who, seed=1), cast(model, 300)[who], Chance(1, who)
    practise(coach, 215, lambda puzzle: learner.answer(puzzle, chance))
    assert 0.70 <= mean(attempt.correct for attempt in coach.attempts[15:]) <= 0.80


@pytest.mark.parametrize("best", [1, 2, 3, 4, 5])
def test_fifteen_puzzles_place_a_new_learner(best):
    coach = td.Coach("Ada", seed=best)
    puzzles = practise(coach, 23, lambda puzzle: puzzle.level <= best)
    assert puzzles[0].level <= 2
    assert abs(mean(puzzle.level for puzzle in puzzles[15:]) - best) <= 0.75


def test_each_operation_finds_its_own_level():
    coach = td.Coach("Ada", seed=2)
    practise(coach, 90, lambda puzzle: puzzle.level <= (1 if puzzle.cards[0].operation == "divide" else 4))
    assert coach.ratings["divide"] < 2 < 3.3 < coach.ratings["add"]


def test_practice_is_varied_grows_its_dice_and_repeats_nothing_recent():
    puzzles = [puzzle for _ in range(6) for puzzle in practise(td.Coach("Ada", seed=3), 10)]
    assert len({puzzle.identity for puzzle in puzzles}) == 60
    assert len({puzzle.kind for puzzle in puzzles}) == 6
    assert min(Counter(puzzle.cards[0].operation for puzzle in puzzles).values()) >= 8
    assert puzzles[0].faces[-1] == 6
    assert min(puzzle.faces[-1] for puzzle in puzzles[-10:]) >= 12
    assert all(td.from_code(puzzle.code) == puzzle for puzzle in puzzles)


@pytest.mark.parametrize(
    "narrowed", [{"operation": "÷"}, {"operation": "-"}, {"operation": "/", "tables": [2]}]
)
def test_a_learner_who_misses_everything_never_runs_out_or_repeats(narrowed):
    puzzles = practise(td.Coach("Ada", seed=4, **narrowed), RECENT + 10, lambda puzzle: False)
    assert len({puzzle.identity for puzzle in puzzles[-RECENT:]}) == RECENT
    assert mean(puzzle.level for puzzle in puzzles) < 1.2


def test_the_seed_fixes_the_puzzles(tmp_path):
    runs = [practise(td.Coach("Ada", tmp_path / str(run), seed), 12) for run, seed in enumerate((5, 5, 6))]
    assert runs[0] == runs[1] != runs[2]


def test_a_missed_fact_comes_back_after_a_gap_until_it_is_known():
    missed = replace(attempt("multiply", False, 3, dice=(9, 7)), time=datetime.now(UTC))
    enrol(None, "Ada", [*steady(3), *(attempt(operation) for operation in [*DICE] * 4), missed])
    coach = td.Coach("Ada", seed=7)
    puzzles = practise(coach, 60)
    places = [place for place, puzzle in enumerate(puzzles) if product(7, 9) in needed_facts(puzzle)]
    assert 3 <= places[0] < 16
    assert places[1] - places[0] >= 7
    assert (len(places), coach.facts["7 × 9"]) == (3, "known")


def test_a_missed_goal_never_comes_back_and_no_operation_has_a_long_run():
    enrol(None, "Ada", [attempt(operation, True, 5) for _round in range(8) for operation in DICE])
    coach, missed = td.Coach("Ada", seed=1), td.from_code("35KMD-TMDM-N3WDX-NCNR")
    coach.record(missed, False)
    puzzles = practise(coach, 40, lambda puzzle: puzzle.cards != missed.cards)
    assert sum(puzzle.cards == missed.cards for puzzle in puzzles) <= 1
    assert coach.ratings["multiply"] > 5
    puzzles = practise(td.Coach("Bo", seed=1), 40, lambda puzzle: False)
    assert max(len([*run]) for _key, run in groupby(puzzle.cards[0].operation for puzzle in puzzles)) <= 5


def test_three_misses_bring_a_step_down_and_a_worked_example():
    enrol(None, "Ada", steady(4))
    coach = td.Coach("Ada", seed=8)
    practise(coach, 1)
    missed = []
    for _ in range(3):
        missed.append(puzzle := coach.next_puzzle())
        assert coach.worked_example(puzzle) is None
        coach.record(puzzle, False)
    easier = coach.next_puzzle()
    example = coach.worked_example(easier)
    assert easier.level < missed[-1].level
    assert example.cards != easier.cards
    assert example.cards[0].operation == easier.cards[0].operation == missed[-1].cards[0].operation
    coach.record(easier, True)
    assert coach.worked_example(coach.next_puzzle()) is None


def test_practice_can_be_narrowed_and_old_misses_stay_out():
    enrol(None, "Ada", steady(3))
    chance = Chance(9)
    sums = practise(td.Coach("Ada", seed=9, operation=["+", "subtract"]), 20, lambda _: chance.random() < 0.6)
    assert {card.operation for puzzle in sums for card in puzzle.cards} == {"add", "subtract"}
    for puzzle in practise(td.Coach("Ada", seed=9, tables=[6]), 30, lambda _: chance.random() < 0.6):
        for card, dice in puzzle.answer[:1] if puzzle.kind == "missing" else ():
            assert 6 in (*dice, puzzle.cards[card].goal)
        assert all(card.operation in ("multiply", "divide") for card in puzzle.cards)
        assert all(card.goal % 6 == 0 for card in puzzle.cards if card.operation == "multiply")


def test_each_wrong_try_is_diagnosed_and_kept():
    card = attempt("multiply", dice=(4, 2)).cards
    puzzle = graded("find", (5, 3, 4, 2), card, (1, 2, 3, 4, 5, 6))
    assert all_removals([5, 3], "add", 8)
    working = Working(puzzle).with_dice([0, 1]).with_dice([2]).with_dice([0, 2]).with_dice([2, 3])
    enrol(None, "Ada", []).record(attempt_of(working, Occasion("one", "puzzles", 3)))
    (kept,) = td.Coach("Ada").attempts
    assert kept.facts == (fact("multiply", 4, 2),)
    assert list(map(pattern_text, patterns_in([kept]))) == [
        "Adds when the card says “Multiply”",
        "Uses only one die",
        "Miscalculates when the card says “Multiply”",
    ]


def test_the_summary_tells_only_what_is_true_and_always_something_kind():
    def news(*done):
        return " ".join(improvement(Starting.of(Mastery(before)), Mastery([*before, *done]), done).news)

    before = [*steady(2), attempt("multiply", False, dice=(9, 6))]
    assert news(attempt(correct=False)) == "Some were tricky, and you had a go. That is how you learn!"
    assert "tricky before" not in news(*(attempt("multiply", dice=(9, 6), hints=1) for _ in range(6)))
    thrice = (attempt("multiply", dice=(9, 6)) for _ in range(3))
    good = news(*thrice, *(attempt("add", level=4, dice=(9, 2)) for _ in range(6)))
    assert "Add and Multiply: you reached level 3!" in good
    assert "6 × 9 was tricky before" in good.replace("\u00a0", " ")
    assert "Divide" not in good


@pytest.mark.parametrize(
    "wrong",
    [{"puzzle": "K7MP"}, {"correct": "no"}, {"correct": None}, {"hints": -1}, {"hints": 1.5}]
    + [{"seconds": seconds} for seconds in (-1, float("nan"), float("inf"), "slow")],
)
def test_a_bad_record_is_refused_and_changes_nothing(wrong):
    coach = td.Coach("Ada", seed=1)
    with pytest.raises(td.TenDiceError):
        coach.record(**{"puzzle": coach.next_puzzle(), "correct": True} | wrong)
    assert coach.attempts == []
    assert not coach.path.exists()
