"""Every different way to make a goal from all of some dice, in steps that are whole numbers, 0 or more."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import combinations

from tendice_edu.arithmetic.expressions import RANK, Expression, Form, Joined, joined_form, numbers_in
from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT, Dice, Operation

Ways = dict[Form, tuple[int, Expression]]
"""For each form: the total of its steps' results, and the expression that keeps that least."""


def ways_to(pool: Dice, goal: int) -> list[Expression]:
    """Return one expression for each form, with the fewest brackets. The pool must be largest first."""
    return [expression for _total, expression in _ways(pool, goal, {}).values()]


@lru_cache(maxsize=1024)
def values_of(dice: Dice) -> frozenset[int]:
    """Return all that these dice can make, using each once."""
    if len(dice) == 1:
        return frozenset(dice)
    made = set[int]()
    for few, others in splits(dice):
        for one in values_of(few):
            for other in values_of(others):
                low, high = (one, other) if one < other else (other, one)
                made.update((high + low, high - low, high * low))
                if low and not high % low:
                    made.add(high // low)
    return frozenset(made)


@lru_cache(maxsize=1024)
def splits(dice: Dice) -> list[tuple[Dice, Dice]]:
    """Return each way to part the dice in two, the smaller part first."""
    parts = (
        (tuple(dice[at] for at in places), tuple(die for at, die in enumerate(dice) if at not in places))
        for size in range(1, len(dice) // 2 + 1)
        for places in combinations(range(len(dice)), size)
    )
    return [(few, others) for few, others in dict.fromkeys(parts) if len(few) < len(others) or few <= others]


def last_steps(dice: Dice, goal: int) -> Iterator[tuple[Dice, int, Operation, Dice, int]]:
    """Yield each step that can end a way: the dice and value of its left part, its sign, and its right."""
    for few, others in splits(dice):
        made = values_of(others)
        for one in sorted(values_of(few)):
            for operation, other, leads in _partners(one, goal, made):
                if other not in made or (few == others and other < one):
                    continue
                if not leads:
                    yield others, other, operation, few, one
                elif (few, one) != (others, other):
                    yield few, one, operation, others, other


def _partners(one: int, goal: int, made: Collection[int]) -> Iterator[tuple[Operation, int, bool]]:
    """Yield each sign and number that would take `one` to the goal, and whether `one` must come first."""
    yield ADD, goal - one, False
    yield SUBTRACT, goal + one, False
    yield SUBTRACT, one - goal, True
    if one:
        yield DIVIDE, goal * one, False
        if not goal % one:
            yield MULTIPLY, goal // one, False
        if goal and not one % goal:
            yield DIVIDE, one // goal, True
    elif not goal:
        for other in sorted(made):
            yield MULTIPLY, other, False
            if other:
                yield DIVIDE, other, True


def _ways(dice: Dice, goal: int, known: dict[tuple[Dice, int], Ways]) -> Ways:
    if len(dice) == 1:
        return {(0, goal): (0, goal)}
    if (dice, goal) not in known:
        found = known[dice, goal] = Ways()
        for first, one, operation, second, other in last_steps(dice, goal):
            rights = _ways(second, other, known).items()
            for left_form, (left_total, left) in _ways(first, one, known).items():
                for right_form, (right_total, right) in rights:
                    if joined := _without_spare_brackets(Joined(left, operation, right, goal)):
                        form = joined_form(left_form, operation, right_form)
                        total = left_total + right_total + goal
                        if form not in found or total < found[form][0]:
                            found[form] = total, joined
    return known[dice, goal]


def _without_spare_brackets(whole: Joined) -> Joined | None:
    """A run of signs of one rank can always be worked from the left, so any other grouping is dropped."""
    left, operation, right, value = whole
    runs = [isinstance(part, Joined) and RANK[part.operation] == RANK[operation] for part in (left, right)]
    if operation in (SUBTRACT, DIVIDE) or runs[0]:
        return None if runs[1] else whole
    return Joined(right, operation, left, value) if runs[1] or _size(right) > _size(left) else whole


def _size(part: Expression) -> tuple[int, int]:
    numbers = numbers_in(part)
    return len(numbers), max(numbers)
