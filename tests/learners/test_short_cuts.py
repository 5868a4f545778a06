"""The quick ways to read and to fold a record give what the plain ways give."""

import json
import random
from dataclasses import FrozenInstanceError

import fsrs
import pytest

from tendice_edu.learners.coach import memory
from tendice_edu.learners.store.progress import parse_line
from tendice_edu.learners.store.records import lines_of
from tests.learners.made_up import ADDS_FOR_MULTIPLY, attempt
from tests.learners.test_report_truth import word


def test_a_review_after_a_wait_is_the_one_that_fsrs_gives():
    luck = random.Random(1)
    for _ in range(3000):
        stability, difficulty = float(f"{10 ** luck.uniform(-3, 2.56):.2g}"), luck.randint(10, 100) / 10
        case = stability, difficulty, luck.randint(1, luck.choice([5, 120])), luck.choice([*fsrs.Rating])
        assert memory._reviewed(*case) == memory._by_fsrs(*case), case


@pytest.mark.parametrize(
    "made", [attempt("multiply", False, mistakes=[ADDS_FOR_MULTIPLY]), word("chat", True)]
)
def test_a_record_that_is_read_is_as_whole_and_as_frozen_as_one_that_is_made(made):
    read = parse_line(b" " + lines_of(None, [made]), "")
    assert (type(read), read, hash(read)) == (type(made), made, hash(made))
    with pytest.raises(FrozenInstanceError):
        read.hints = 1


@pytest.mark.parametrize(
    "change",
    [{"cards": [["add", 7.0]]}, {"facts": [["add", 7, [4.0, 3]]]}, {"dice": [4, 3, True]}, {"hints": False}],
)
def test_a_value_of_the_wrong_type_is_damage_even_when_an_equal_one_has_been_read(change):
    line = lines_of(None, [attempt()]).strip()
    assert parse_line(line, "")
    assert parse_line(json.dumps(json.loads(line) | change).encode(), "") is None
    assert parse_line(line + line, "") is None
