"""However a child is doing, the coach keeps a fact's turns apart."""

import random

import pytest

from benchmarks.facts import coach_of


def facts_in(puzzle):
    """Return each two-dice answer as its family and its two parts."""
    facts = set()
    for place, dice in puzzle.answer:
        operation, goal = puzzle.cards[place]
        is_product = operation in ("multiply", "divide")
        dice = [die for die in dice if die > 1 or not is_product]
        parts = sorted(dice if operation in ("add", "multiply") else [min(dice, default=0), goal])
        if len(dice) == 2 and (
            1 < parts[0] <= parts[1] <= 12 if is_product else parts[0] and sum(parts) <= 20
        ):
            facts.add((is_product, *parts))
    return facts


def answered(seed, answers, **focus):
    puzzles = []
    with coach_of(seed, **focus) as coach:
        for correct in answers:
            puzzles.append(coach.next_puzzle())
            coach.record(puzzles[-1], correct)
    return puzzles


@pytest.mark.parametrize("success", [0, 0.4, 0.7, 1])
@pytest.mark.parametrize(
    "focus",
    [{"tables": [7]}, {"tables": [2], "operation": "divide"}, {"operation": "multiply"}, {}],
    ids=str,
)
def test_no_fact_comes_twice_in_four_puzzles(focus, success):
    chance = random.Random(f"{focus}{success}")
    puzzles = answered(chance.randrange(1000), [chance.random() < success for _ in range(40)], **focus)
    facts = list(map(facts_in, puzzles))
    for place, asked in enumerate(facts):
        assert asked.isdisjoint(set().union(*facts[place + 1 : place + 4])), place


@pytest.mark.parametrize("seed", range(6))
def test_after_three_misses_a_beginner_gets_plain_facts_both_missed_and_new(seed):
    puzzles = answered(seed, [place not in (5, 6, 7) for place in range(20)], tables=[7])
    facts = list(map(facts_in, puzzles))
    for puzzle, asked in zip(puzzles[:15], facts, strict=False):
        assert puzzle.kind in ("find", "missing")
        assert [7 in fact for fact in asked] == [True]
    before, missed, after = (set().union(*some) for some in (facts[:8], facts[5:8], facts[8:]))
    assert missed <= after
    assert after - before
