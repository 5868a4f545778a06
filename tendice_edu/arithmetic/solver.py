"""Finding removals. The search picks values, not dice, and drops any branch that cannot reach the goal."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import mul

from tendice_edu.arithmetic.limits import parse_dice, parse_goal
from tendice_edu.arithmetic.notation import written
from tendice_edu.arithmetic.operations import (
    ADD,
    DIVIDE,
    MULTIPLY,
    SUBTRACT,
    Card,
    Dice,
    Operation,
    parse_operation,
)


@dataclass(frozen=True, slots=True)
class Removal:
    """Dice that reach a goal with one operation, largest first."""

    dice: Dice
    operation: Operation
    goal: int

    def __str__(self) -> str:
        return written(Card(self.operation, self.goal), self.dice)


def removals(dice: Iterable[int], operation: str, goal: int) -> list[Removal]:
    """Return a removal for each distinct set of values: most dice first, then larger values first."""
    pool, operation, goal = parse_dice(dice), parse_operation(operation), parse_goal(goal)
    return [Removal(found, operation, goal) for found in find_removals(pool, operation, goal)]


def best_removal(dice: Iterable[int], operation: str, goal: int) -> Removal | None:
    """Return the removal with the most dice, or None when there is none."""
    pool, operation, goal = parse_dice(dice), parse_operation(operation), parse_goal(goal)
    found = _SEARCHES[operation](pool, goal, 1)
    return Removal(found[0], operation, goal) if found else None


def find_removals(
    pool: Sequence[int], operation: Operation, goal: int, most: int | None = None
) -> list[Dice]:
    """Return up to `most` removals, best first. Nothing is checked, and the pool must be largest first."""
    return _SEARCHES[operation](pool, goal, most)


def best_dice(pool: Sequence[int], operation: Operation, goal: int) -> Dice:
    """Return the first removal that `search` gives, or no dice."""
    found = _SEARCHES[operation](pool, goal, 1)
    return found[0] if found else ()


# In all that follows, least[k] is the least that k + 1 dice of the pool can make. Results go into a list,
# since starting and dropping nested generators would take longer than the search itself.


def _additions(pool: Sequence[int], goal: int, most: int | None) -> list[Dice]:
    found: list[Dice] = []
    least = [*accumulate(pool[::-1])]
    size = bisect_right(least, goal)
    while size > 1 and not _sums(pool, least, 0, size, goal, (), found, most):
        size -= 1
    return found


def _subtractions(pool: Sequence[int], goal: int, most: int | None) -> list[Dice]:
    found: list[Dice] = []
    least = [*accumulate(pool[::-1])]
    size = bisect_right(least, pool[0] - goal) if pool else 0
    while size:
        previous = 0
        for place, top in enumerate(pool, 1):
            if top - goal < least[size - 1]:
                break
            if top != previous and _sums(pool, least, place, size, top - goal, (top,), found, most):
                return found
            previous = top
        size -= 1
    return found


def _multiplications(pool: Sequence[int], goal: int, most: int | None) -> list[Dice]:
    found: list[Dice] = []
    factors = [die for die in pool if die > 1 and not goal % die]
    if 1 in pool:
        factors.append(1)
    least = [*accumulate(factors[::-1], mul)]
    size = bisect_right(least, goal)
    while size > 1 and not _products(factors, least, 0, size, goal, (), found, most):
        size -= 1
    return found


def _divisions(pool: Sequence[int], goal: int, most: int | None) -> list[Dice]:
    found: list[Dice] = []
    # A 1 as the largest die would need a second 1 beside it.
    tops = [top for top in pool if top > 1 and not top % goal] if goal else []
    if not tops:
        return found
    pool = pool[: pool.index(1) + 1] if pool[-1] == 1 else pool
    least = [*accumulate(pool[::-1], mul)]
    size = bisect_right(least, tops[0] // goal)
    while size:
        previous = 0
        for top in tops:
            if top != previous and _products(
                pool, least, pool.index(top) + 1, size, top // goal, (top,), found, most
            ):
                return found
            previous = top
        size -= 1
    return found


def _sums(
    pool: Sequence[int],
    least: list[int],
    place: int,
    size: int,
    target: int,
    taken: Dice,
    found: list[Dice],
    most: int | None,
) -> bool:
    """Add each way for `size` more dice, from `place` on, to add up to the target. True means enough."""
    if size == 1:
        if target in pool[place:]:
            found.append((*taken, target))
        return len(found) == most
    ceiling = target - least[size - 2]
    for die in pool[place : 1 - size]:
        place += 1
        if die <= ceiling:
            if die * size < target:
                break
            ceiling = die - 1
            if _sums(pool, least, place, size - 1, target - die, (*taken, die), found, most):
                return True
    return False


def _products(
    pool: Sequence[int],
    least: list[int],
    place: int,
    size: int,
    target: int,
    taken: Dice,
    found: list[Dice],
    most: int | None,
) -> bool:
    """Add each way for `size` more dice, from `place` on, to multiply to the target. True means enough."""
    if size == 1:
        if target in pool[place:]:
            found.append((*taken, target))
        return len(found) == most
    ceiling = target // least[size - 2]
    for die in pool[place : 1 - size]:
        place += 1
        if die <= ceiling and not target % die:
            if die**size < target:
                break
            ceiling = die - 1
            if _products(pool, least, place, size - 1, target // die, (*taken, die), found, most):
                return True
    return False


_SEARCHES = {ADD: _additions, SUBTRACT: _subtractions, MULTIPLY: _multiplications, DIVIDE: _divisions}
