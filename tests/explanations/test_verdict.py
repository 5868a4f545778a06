from itertools import combinations_with_replacement

import pytest

import tendice_edu as td
from tendice_edu.arithmetic.limits import parse_card
from tendice_edu.explanations.hints import hints
from tests import oracle


@pytest.mark.parametrize(
    ("dice", "operation", "goal", "reason", "words"),
    [
        ([], "add", 6, "no_dice", "two or more"),
        ([6], "add", 6, "one_die", "shows the goal"),
        ([3, 2, 1, 1], "multiply", 6, "second_one", "Your maths is right: 3 × 2 × 1 × 1 = 6"),
        ([1, 1], "divide", 1, "second_one", "only one 1"),
        ([3, 1, 1], "multiply", 6, "too_low", "too low by 3. Remember: only one 1"),
        ([5, 2], "divide", 2, "remainder", "2 does not go into 5 exactly"),
        ([6, 3, 3], "divide", 1, "remainder", "3 does not go into 2 exactly"),
        ([5, 4, 3], "subtract", 2, "negative", "cannot take 7 away from 5"),
        ([6, 3], "add", 7, "too_high", "6 + 3 = 9. That is too high by 2"),
        ([1, 6], "subtract", 9, "too_low", "6 − 1 = 5. That is too low by 4"),
        ([4, 2], "multiply", 6, "other_operation", "4 + 2 = 6, but this card says multiply. 4 × 2 = 8"),
        ([200] * 16, "multiply", 6, "too_high", "far too high"),
        ([1, 6, 2], "subtract", 3, "ok", "6 − 2 − 1 = 3"),
    ],
)
def test_a_verdict_names_its_rule_and_how_close_the_try_was(dice, operation, goal, reason, words):
    verdict = td.check(dice, operation, goal)
    assert (verdict.ok, verdict.reason) == (reason == "ok", reason)
    assert words in verdict.message


@pytest.mark.parametrize("operation", ["add", "subtract", "multiply", "divide"])
def test_exactly_the_removals_are_accepted(operation):
    for size in range(1, 5):
        for dice in combinations_with_replacement(range(1, 7), size):
            for goal in range(13):
                assert td.check(dice, operation, goal).ok == (oracle.reaches(dice, operation) == goal)


def test_the_first_hint_names_no_die_and_the_second_names_one():
    nudge, first_die, _last = hints(parse_card("multiply", 18), (6, 3))
    assert "18" in nudge
    assert not set("3456") & set(nudge)
    assert "Start with 6" in first_die
    assert "3" not in first_die
