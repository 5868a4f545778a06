"""The kind `combine` in records, in practice and in the report."""

import json
import shutil
from pathlib import Path

import pytest

import tendice_edu as td
from tendice_edu.cli import main
from tendice_edu.puzzles.solutions.working import Working
from tendice_edu.screens.practice import practice
from tendice_edu.screens.work_grid.questions import steps_of
from tests.learners.screens import Visit

SAMPLE = Path(__file__).parent.parent / "samples" / "progress-2-combine.jsonl"


def practised(coach, count, is_right=lambda puzzle: True, **options):
    kinds = []
    for _ in range(count):
        puzzle = coach.next_puzzle(**options)
        coach.record(puzzle, is_right(puzzle))
        kinds.append(puzzle.kind)
    return kinds


def test_the_coach_gives_it_only_when_asked_and_only_to_those_who_are_ready(tmp_path):
    able = td.Coach("Ada", tmp_path, seed=1)
    assert "combine" not in practised(able, 15, also="combine") + practised(able, 25)
    assert 12 < practised(able, 30, also="combine").count("combine") < 30
    assert [one.level for one in able.attempts if one.kind == "combine"][-1] == 5
    assert "combine" not in practised(td.Coach("Ada", tmp_path, seed=1, tables=[7]), 10, also="combine")
    weak = td.Coach("Bo", tmp_path, seed=1)
    assert "combine" not in practised(weak, 40, lambda puzzle: puzzle.level < 3, also="combine")
    with pytest.raises(td.TenDiceError, match="The kind must be"):
        able.next_puzzle(also="brackets")


def test_misses_at_it_ease_it_and_nothing_else(tmp_path):
    coach = td.Coach("Ada", tmp_path, seed=2)
    practised(coach, 30)
    ratings, facts = coach.ratings, coach.facts
    for puzzle in td.generate("combine", count=4, seed=1):
        coach.record(puzzle, False)
    assert (coach.ratings, coach.facts, coach.worked_example(coach.next_puzzle())) == (ratings, facts, None)
    given = [coach.next_puzzle(also="combine") for _ in range(8)]
    assert {puzzle.level for puzzle in given if puzzle.kind == "combine"} == {1}


def test_a_worked_example_still_follows_three_other_misses(tmp_path):
    coach, challenges = td.Coach("Ada", tmp_path, seed=3), td.generate("combine", count=3, seed=1)
    practised(coach, 3, lambda puzzle: False)
    for puzzle in challenges:
        coach.record(puzzle, False)
    assert coach.worked_example(coach.next_puzzle(also="combine")).kind == "find"
    assert coach.worked_example(challenges[0]) is None


def test_a_kept_record_replays_and_is_reported(tmp_path, capsys):
    shutil.copy(SAMPLE, tmp_path / "ada.jsonl")
    coach = td.Coach("Ada", tmp_path)
    [attempt] = coach.attempts
    tries = Working.replayed(td.from_code(attempt.code), attempt.steps).tries
    assert [(one.written, one.ok) for one in tries] == [
        ("6 + 3 + 3 × 2 = 24", False),
        ("(6 + 3 + 3) × 2 = 24", True),
    ]
    for puzzle in td.generate("combine", count=3, seed=1):
        coach.record(puzzle, True)
    main(["report", str(tmp_path), "--json"])
    [learner] = json.loads(capsys.readouterr().out)["learners"]
    assert (learner["attempts"], learner["correct"], learner["hints"]) == (4, 3, 1)
    assert [skill["attempts"] for skill in learner["skills"].values()] == [0] * 4
    assert (learner["combine"]["unaided"], learner["combine"]["wrong"]) == (3, 1)
    assert learner["mistakes"] == [
        {"mistake": "Leaves out brackets that the order of operations needs", "count": 1}
    ]
    main(["report", str(tmp_path)])
    assert "“Use every die” puzzles, at level" in " ".join(capsys.readouterr().out.split())


def test_the_practice_screen_offers_it_and_the_teacher_sees_what_was_typed(tmp_path):
    coach = td.Coach("Ada", tmp_path, seed=1)
    practised(coach, 25)
    visit = Visit(practice, learner="Ada", folder=tmp_path, seed=1).tap("start")
    while visit.puzzle.kind != "combine":
        visit.solve().tap("next")
    puzzle = visit.puzzle
    visit.tap("check", calculation="99 x 2").solve()
    wrong, right = steps_of(coach.attempts[-1])
    assert (wrong.text, wrong.why[:15]) == (f"99 × 2 = {puzzle.cards[0].goal}", "No die shows 99")
    assert right.text == f"{puzzle.answer[-1].expression} = {puzzle.cards[0].goal}"
