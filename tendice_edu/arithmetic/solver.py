"""Finding removals. The search picks values, not dice, and drops any branch that cannot reach the goal."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import mul

from tendice_edu.arithmetic.limits import parse_dice, parse_goal
from tendice_edu.arithmetic.notation import written
from tendice_edu.arithmetic.operations import ADD, MULTIPLY, SUBTRACT, Card, Dice, Operation, parse_operation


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
    return [Removal(found, operation, goal) for found in search(pool, operation, goal)]


def best_removal(dice: Iterable[int], operation: str, goal: int) -> Removal | None:
    """Return the removal with the most dice, or None when there is none."""
    pool, operation, goal = parse_dice(dice), parse_operation(operation), parse_goal(goal)
    for found in search(pool, operation, goal):
        return Removal(found, operation, goal)
    return None


def search(pool: Sequence[int], operation: Operation, goal: int) -> Iterator[Dice]:
    """Yield the removals, best first. Nothing is checked here, and the pool must be largest first."""
    if operation is ADD:
        return _additions(pool, goal)
    if operation is SUBTRACT:
        return _subtractions(pool, goal)
    if goal == 0:
        return iter(())
    if 1 in pool:
        pool = pool[: pool.index(1) + 1]
    return _multiplications(pool, goal) if operation is MULTIPLY else _divisions(pool, goal)


# In all that follows, least[k] is the least that k + 1 dice of the pool can make.


def _additions(pool: Sequence[int], goal: int) -> Iterator[Dice]:
    least = list(accumulate(reversed(pool)))
    for size in range(bisect_right(least, goal), 1, -1):
        yield from _sums(pool, least, 0, size, goal)


def _subtractions(pool: Sequence[int], goal: int) -> Iterator[Dice]:
    least = list(accumulate(reversed(pool)))
    for size in range(bisect_right(least, pool[0] - goal) if pool else 0, 0, -1):
        previous = 0
        for place, top in enumerate(pool, 1):
            if top - goal < least[size - 1]:
                break
            if top != previous:
                previous = top
                for rest in _sums(pool, least, place, size, top - goal):
                    yield (top, *rest)


def _multiplications(pool: Sequence[int], goal: int) -> Iterator[Dice]:
    factors = [die for die in pool if not goal % die]
    least = list(accumulate(reversed(factors), mul))
    for size in range(bisect_right(least, goal), 1, -1):
        yield from _products(factors, least, 0, size, goal)


def _divisions(pool: Sequence[int], goal: int) -> Iterator[Dice]:
    tops = [top for top in dict.fromkeys(pool) if not top % goal]
    least = list(accumulate(reversed(pool), mul))
    for size in range(bisect_right(least, tops[0] // goal) if tops else 0, 0, -1):
        for top in tops:
            for rest in _products(pool, least, pool.index(top) + 1, size, top // goal):
                yield (top, *rest)


def _sums(pool: Sequence[int], least: list[int], start: int, size: int, target: int) -> Iterator[Dice]:
    """Yield each way for `size` dice from `start` onwards to add up to the target."""
    if size == 1:
        if target in pool[start:]:
            yield (target,)
        return
    ceiling = target - least[size - 2]
    for place in range(start, len(pool) - size + 1):
        die = pool[place]
        if die <= ceiling:
            if die * size < target:
                return
            ceiling = die - 1
            for rest in _sums(pool, least, place + 1, size - 1, target - die):
                yield (die, *rest)


def _products(pool: Sequence[int], least: list[int], start: int, size: int, target: int) -> Iterator[Dice]:
    """Yield each way for `size` dice from `start` onwards to multiply to the target."""
    if size == 1:
        if target in pool[start:]:
            yield (target,)
        return
    ceiling = target // least[size - 2]
    for place in range(start, len(pool) - size + 1):
        die = pool[place]
        if die <= ceiling and not target % die:
            if die**size < target:
                return
            ceiling = die - 1
            for rest in _products(pool, least, place + 1, size - 1, target // die):
                yield (die, *rest)
