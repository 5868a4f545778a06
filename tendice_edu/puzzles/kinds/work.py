"""The work that a person does to find one removal, in points.

Points are whole numbers, so that a seed gives the same puzzles on every platform.
"""

from enum import IntEnum
from functools import lru_cache
from itertools import combinations

from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT, Card, Dice, Operation

_MOST_NEAR_MISSES = 4
_MOST_SPARE_FOR_A_PAIR = 4
_COUNT_BITS = 16


class Strategy(IntEnum):
    """The ways to find a removal, weakest first. Each is worth the half-tries that it takes."""

    PAIR = 2
    """Spot two dice that go together."""
    SWEEP = 3
    """Keep taking the largest die that fits, or take the smallest dice."""
    SWAP = 5
    """Sweep, then change one die."""
    SEARCH = 7
    """Go through the possibilities in order."""


def scan(pool: Dice) -> int:
    """Return the work of reading the dice. Numbers above 12 take longer, unless they are round."""
    if pool[0] <= 12:
        return 4 * len(pool)
    return sum(4 if die <= 12 or die % 10 == 0 else 6 for die in pool)


def hunt(pool: Dice, card: Card, dice: Dice, misses: int) -> int:
    """Return the work of finding these dice: their sums, once for each try, and more tries in a big pool."""
    strategy, spare = weakest_strategy(pool, card, dice), len(pool) - len(dice)
    if strategy is Strategy.PAIR:
        spare = min(spare, _MOST_SPARE_FOR_A_PAIR)
    return sums(card.operation, dice) * (strategy + misses + spare) // 2


@lru_cache(maxsize=4096)
def sums(operation: Operation, dice: Dice) -> int:
    """Return the work of calculating along the dice. It grows with their number and their size."""
    total, points = dice[0], 0
    for die in dice[1:]:
        if operation is ADD:
            points += _adding(total, die)
            total += die
        elif operation is SUBTRACT:
            total -= die
            points += _adding(total, die) + 1
        elif operation is MULTIPLY:
            points += _multiplying(total, die)
            total *= die
        else:
            total //= die
            points += _multiplying(total, die) + 1
    return points


def _adding(first: int, second: int) -> int:
    if first % 10 == second % 10 == 0 and first:
        return _adding(first // 10, second // 10) + 1
    total = first + second
    size = 4 + (total > 6) + (total > 10) + 2 * (total > 20) + 3 * (total > 100)
    carries = first % 10 + second % 10 > 10
    return size + carries + 3 * (min(first, second) > 12)


def _multiplying(first: int, second: int) -> int:
    low, high = sorted((first, second))
    if low == 1:
        return 3
    if high <= 12:
        easy = low == 2 or 5 in (low, high) or 10 in (low, high)
        return 5 + (low * high > 12) + (not easy) + (low * high > 40)
    if high % 10 == 0:
        return _multiplying(low, high // 10) + 2
    return 8 + 2 * (low > 2) + 3 * (high > 100) + 6 * (low > 12)


def weakest_strategy(pool: Dice, card: Card, dice: Dice) -> Strategy:
    operation, goal = card
    if operation in (MULTIPLY, DIVIDE) and len(dice) > 2 and dice[-1] == 1:
        dice = dice[:-1]
    if len(dice) == 2:
        return Strategy.PAIR
    if operation in (SUBTRACT, DIVIDE):
        # With the first die chosen, the rest is a sum or a product to be made from the smaller dice.
        goal = dice[0] - goal if operation is SUBTRACT else dice[0] // goal
        pool, dice = pool[pool.index(dice[0]) + 1 :], dice[1:]
    adding = operation in (ADD, SUBTRACT)
    usable = pool if adding else tuple(die for die in pool if die > 1 and goal % die == 0)
    changes = min(_changes(dice, _sweep(usable, goal, adding)), _changes(dice, usable[-len(dice) :]))
    return (Strategy.SWEEP, Strategy.SWAP, Strategy.SEARCH)[min(changes, 2)]


def _sweep(pool: Dice, goal: int, adding: bool) -> Dice:
    taken = []
    for die in pool:
        if die <= goal if adding else goal % die == 0:
            taken.append(die)
            goal = goal - die if adding else goal // die
    return tuple(taken)


def _changes(dice: Dice, taken: Dice) -> int:
    """Count the dice that are still to be picked up."""
    spare = list(taken)
    for die in dice:
        if die in spare:
            spare.remove(die)
    return len(dice) - (len(taken) - len(spare))


def near_misses(pool: Dice, card: Card) -> int:
    """Count the tries that look right and are not, up to four."""
    operation, goal = card
    if operation in (ADD, SUBTRACT):
        hits, near = _hits_and_near_misses(pool, card)
        return min(near // max(hits, 1), _MOST_NEAR_MISSES)
    pairs = combinations(dict.fromkeys(die for die in pool if die > 1), 2)
    if operation is MULTIPLY:
        near = sum(0 < abs(high * low - goal) <= low for high, low in pairs)
    else:
        near = sum(0 < abs(high - low * goal) <= min(low, 2) for high, low in pairs)
    return min(near, _MOST_NEAR_MISSES)


def _hits_and_near_misses(pool: Dice, card: Card) -> tuple[int, int]:
    """Count the handfuls that make the goal, and those that are out by one."""
    # One big number holds, in each field of bits, how many handfuls so far have that total.
    # The lowest field is left empty, for the total one below 0.
    ways, around = 1 << _COUNT_BITS, 0
    field, three_fields = (1 << _COUNT_BITS) - 1, (1 << 3 * _COUNT_BITS) - 1
    for die in reversed(pool):
        if card.operation is SUBTRACT and die >= card.goal:
            around += (ways >> (die - card.goal) * _COUNT_BITS) & three_fields
        ways += ways << die * _COUNT_BITS
    if card.operation is ADD:
        around = (ways >> card.goal * _COUNT_BITS) & three_fields
    return (around >> _COUNT_BITS) & field, (around & field) + (around >> 2 * _COUNT_BITS)
