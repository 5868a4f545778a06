"""A puzzle's solution looks for the dice as its hints do, and what it says on the way is true."""

import re

import pytest

import tendice_edu as td
from tendice_edu.explanations.explanation import derive_in_table
from tendice_edu.puzzles.display import description
from tendice_edu.puzzles.solutions.solution import solution
from tendice_edu.puzzles.solutions.working import Working
from tests.puzzles.batches import batch


def told(code):
    return [str(explanation) for explanation in solution(td.from_code(code)).explanations]


def some(kind):
    for operation in ("add", "subtract", "multiply", "divide"):
        for level in (1, 3, 5):
            yield from batch(kind, operation, level, 12)[:4]


@pytest.mark.parametrize("kind", ["every", "clear"])
def test_each_answer_is_explained_once_and_the_hinted_one_first(kind):
    for puzzle in some(kind):
        explanations, hint = solution(puzzle).explanations, Working(puzzle).next_hints()[1]
        assert sorted(one.dice for one in explanations) == sorted(answer.dice for answer in puzzle.answer)
        assert f"Use {len(explanations[0].dice)} dice" in hint
        assert f"= {explanations[0].card.goal}." in hint
        if kind == "every":
            tops = [one.dice[0] for one in explanations]
            assert tops == sorted(tops, reverse=True)
        else:
            for place, one in enumerate(explanations[1:], 1):
                left = re.findall(r"\d+", re.match(r"That leaves ([^.“]+)", one.lead)[1])
                assert sorted(map(int, left)) == sorted(
                    d for later in explanations[place:] for d in later.dice
                )


@pytest.mark.parametrize("kind", ["find", "most", "every", "choose", "clear"])
def test_a_die_that_is_looked_for_is_one_of_the_answer(kind):
    for puzzle in some(kind):
        for explanation in solution(puzzle).explanations:
            for die in re.findall(r"a die that shows (\d+)|fits is (\d+)|Try the (\d+)", str(explanation)):
                assert int("".join(die)) in explanation.dice, explanation
            assert [step for step in explanation.steps if step.role != "check"][
                -1
            ].sum.result == explanation.card.goal


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("5CRJ-RDJ-W94-5W6", "So swap 8 for 4 and 2."),
        ("NM9Y-MFT-NMHJ-PX2", "it works again with the 1"),
        ("42V4-29XV-YWJ5", "next-door numbers"),
        ("59NN-HJM-CTC-DPV", "That leaves"),
        ("3YPH9-CD4XR-F4H3M-VRKP", "You still need 31."),
        ("4WHFY-78267-82MD5-KY5D", "Leave out 15 and 8"),
        ("7MC-R4X-3PD", "4 groups of 10 is the same as 10 groups of 4."),
        ("DVFT-VKN-XHH-TJ3", "Think in tens"),
        ("98W8-D77H-DY6W", "1500 is 15 hundreds."),
        ("4H3M-9N89-TWD3-65RF", "35 ends in 5"),
        ("WTKYH-4N78-MCMW-JYMC", "so swap 8 for 12."),
        ("9P87-KJTK-TPCR-KF9", "The longest way starts from 14."),
        ("5Y46-D24T", "would be a second 1"),
        ("4YYJ-JC8D-6FKK-HF4", "You found that 90 ÷ 10 = 9."),
    ],
)
def test_the_search_is_shown(code, words):
    assert words in "\n".join(told(code))


def test_the_elevens_follow_their_pattern():
    assert "pattern of the 11s" in str(td.explain([88, 8], "divide", 11))


def test_a_tables_facts_are_derived_within_that_table():
    assert [step.written for step in derive_in_table(8, 7).steps] == [
        "2 × 7 = 14",
        "2 × 14 = 28",
        "2 × 28 = 56",
    ]
    assert [step.written for step in derive_in_table(7, 2).steps] == ["7 + 7 = 14"]


def test_the_question_says_that_the_hidden_die_may_come_first():
    for puzzle in some("missing"):
        may_come_first = puzzle.cards[0].operation in ("subtract", "divide")
        assert ("start from the hidden die" in description(puzzle)) == may_come_first


@pytest.mark.parametrize("kind", ["find", "most", "every", "missing", "choose", "clear"])
def test_no_colon_can_be_read_as_a_division(kind):
    for puzzle in some(kind):
        solved = solution(puzzle)
        for text in (*Working(puzzle).next_hints(), str(solved.reasons), *map(str, solved.explanations)):
            assert not re.search(r"\d: \d", text), text


def test_rows_too_long_to_count_are_drawn_as_a_bar():
    [explanation] = solution(td.from_code("44HV-HW2-P5Y-PMW")).explanations
    assert explanation.picture_description == "A bar model: 960 is split into 320 + 320 + 320."
