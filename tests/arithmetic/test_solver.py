import random
from functools import cache
from itertools import combinations_with_replacement

import pytest

import tendice_edu as td
from tendice_edu.games.dice_pool.components import standard
from tests import oracle

OPERATIONS = ("add", "subtract", "multiply", "divide")


def found(dice, operation, goal):
    return [removal.dice for removal in td.removals(dice, operation, goal)]


def test_the_solver_agrees_with_brute_force_on_every_pool_and_card():
    pools = [pool for size in range(11) for pool in combinations_with_replacement(range(1, 7), size)]
    assert len(pools) == 8008
    cards = set(standard().cards)

    @cache
    def cards_met(subset):
        return cards & {(operation, oracle.reaches(subset, operation)) for operation in OPERATIONS}

    for pool in pools:
        expected = {card: [] for card in cards}
        for subset in oracle.subsets(pool):
            for card in cards_met(subset):
                expected[card].append(subset)
        for card, subsets in expected.items():
            assert found(pool, *card) == subsets, (pool, card)


@pytest.mark.parametrize("operation", OPERATIONS)
@pytest.mark.parametrize(
    "faces", [range(1, 5), range(1, 13), range(1, 201), (1, 2, 4, 8, 64, 100, 200)], ids=str
)
def test_the_solver_agrees_with_brute_force_on_other_faces(operation, faces):
    luck = random.Random(7)
    for _ in range(40):
        pool = [luck.choice(faces) for _ in range(luck.randint(2, 9))]
        reachable = {oracle.reaches(subset, operation) for subset in oracle.subsets(pool)} - {None}
        goals = sorted(goal for goal in reachable if goal <= 1_000_000)
        for goal in [0, 1, luck.randint(0, 60), *luck.sample(goals, min(3, len(goals)))]:
            expected = oracle.all_removals(pool, operation, goal)
            assert found(pool, operation, goal) == expected, (pool, goal)
            best = td.best_removal(pool, operation, goal)
            assert (best and best.dice) == next(iter(expected), None)


@pytest.mark.parametrize("spelling", ["multiply", "MULTIPLY", " Multiply ", "x", "X", "×", "*"])
def test_an_operation_has_many_spellings(spelling):
    assert found([6, 3, 2, 1, 1], spelling, 6) == [(3, 2, 1), (6, 1), (3, 2)]


@pytest.mark.parametrize(
    ("dice", "operation", "goal", "cause"),
    [
        ([0, 3], "add", 3, "A die must be a whole number from 1 to 200, not “0”"),
        ([2.5, 3], "add", 3, "not “2.5”"),
        ([True, 3], "add", 4, "not “True”"),
        ([201, 3], "add", 4, "not “201”"),
        ([1] * 400, "add", 4, "at most 16"),
        (iter(lambda: 1, 0), "add", 4, "at most 16"),
        ("632", "add", 4, "square brackets"),
        (632, "add", 4, "square brackets"),
        ([1, 3], "power", 4, "“power” is not an operation"),
        ([1, 3], 2, 4, "is not an operation"),
        ([1, 3], "add", -1, "The goal must be a whole number from 0 to 1000000"),
        ([1, 3], "add", 10**5000, "The goal must be"),
    ],
    ids=range(12),
)
@pytest.mark.parametrize("function", ["removals", "best_removal", "check", "explain"])
def test_bad_input_is_refused_with_its_cause(function, dice, operation, goal, cause):
    with pytest.raises(td.TenDiceError) as refusal:
        getattr(td, function)(dice, operation, goal)
    assert cause in str(refusal.value)


@pytest.mark.parametrize("function", ["removals", "best_removal", "check", "explain"])
def test_none_is_refused_with_its_cause(function):
    """`explain` also takes a removal, or the None of a search that found none, so it has its own words."""
    with pytest.raises(td.TenDiceError, match="no removal" if function == "explain" else "square brackets"):
        getattr(td, function)(None, "add", 4)
    cause = "Give the operation" if function == "explain" else "is not an operation"
    with pytest.raises(td.TenDiceError, match=cause):
        getattr(td, function)([1, 3], None, 4)
