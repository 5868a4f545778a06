from functools import cache
from itertools import product

import pytest
import sympy

import tendice_edu as td
from tests import oracle


@pytest.mark.parametrize("operation", ["add", "subtract", "multiply", "divide"])
@pytest.mark.parametrize(
    ("faces", "dice"), [(range(1, 7), 4), ((1, 1, 2, 4, 12), 4), ((1, 2, 3), 6), ((5, 200), 1)]
)
def test_odds_match_a_count_of_every_roll(operation, faces, dice):
    @cache
    def goals(roll):
        return {oracle.reaches(subset, operation) for subset in oracle.subsets(roll)}

    rolls = [goals(tuple(sorted(roll))) for roll in product(faces, repeat=dice)]
    for goal in (*range(14), 18, 24, 48, 1_000_000):
        chance = td.odds(operation, goal, dice=dice, faces=faces)
        assert isinstance(chance, sympy.Rational)
        assert chance == sympy.Rational(sum(goal in roll for roll in rolls), len(rolls)), goal


def test_ten_dice_match_a_formula():
    # Dividing to 5 needs a 5 and a 1, so inclusion and exclusion gives the chance.
    sixth = sympy.Rational(1, 6)
    assert td.odds("divide", 5) == 1 - 2 * (5 * sixth) ** 10 + (4 * sixth) ** 10


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"faces": range(1, 201)}, "at most 400000"),
        ({"dice": 17}, "from 1 to 16"),
        ({"faces": []}, "needs faces"),
        ({"faces": "6-1"}, "run backwards"),
        ({"faces": range(10**12)}, "at most 200"),
    ],
)
def test_a_count_past_the_limits_is_refused(options, cause):
    with pytest.raises(td.TenDiceError, match=cause):
        td.odds("add", 7, **options)
