"""Calculations with any operations and brackets: how they are written, and the order of their steps."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tendice_edu.arithmetic.notation import sign
from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT, Operation

RANK = {ADD: 1, SUBTRACT: 1, MULTIPLY: 2, DIVIDE: 2}
"""The higher rank is worked first."""


class Joined(NamedTuple):
    """Two parts and a sign. `value` is None if any step in it is not a whole number, 0 or more."""

    left: "Expression"
    operation: Operation
    right: "Expression"
    value: int | None


Expression = int | Joined
Form = tuple[Any, ...]


def result(left: int, operation: Operation, right: int) -> int | None:
    if operation is ADD:
        return left + right
    if operation is MULTIPLY:
        return left * right
    if operation is SUBTRACT:
        return left - right if left >= right else None
    return left // right if right and not left % right else None


def join(left: Expression, operation: Operation, right: Expression) -> Joined:
    first, second = value_of(left), value_of(right)
    made = None if first is None or second is None else result(first, operation, second)
    return Joined(left, operation, right, made)


def value_of(expression: Expression) -> int | None:
    return expression if isinstance(expression, int) else expression.value


def numbers_in(expression: Expression) -> tuple[int, ...]:
    if isinstance(expression, int):
        return (expression,)
    return numbers_in(expression.left) + numbers_in(expression.right)


def joins_in(expression: Expression) -> Iterator[Joined]:
    """Yield every part that has a sign, each after the parts inside it."""
    if isinstance(expression, Joined):
        yield from joins_in(expression.left)
        yield from joins_in(expression.right)
        yield expression


def text_of(expression: Expression, *, every_bracket: bool = False) -> str:
    """Write it in the signs being spoken, with only the brackets that it needs."""
    if isinstance(expression, int):
        return str(expression)
    left, right = (
        f"({text})" if isinstance(part, Joined) and (needed or every_bracket) else text
        for part, needed in zip((expression.left, expression.right), _bracketed(expression), strict=True)
        for text in [text_of(part, every_bracket=every_bracket)]
    )
    return f"{left} {sign(expression.operation)} {right}"


def _bracketed(whole: Joined) -> tuple[bool, bool]:
    """Tell whether each part needs brackets. 5 + (2 − 3) keeps them, or its faulty step would vanish."""
    left, operation, right, _value = whole
    rank = RANK[operation]
    is_tied = isinstance(right, Joined) and RANK[right.operation] == rank
    return (
        isinstance(left, Joined) and RANK[left.operation] < rank,
        (isinstance(right, Joined) and RANK[right.operation] < rank)
        or (is_tied and (operation in (SUBTRACT, DIVIDE) or value_of(right) is None)),
    )


def as_written(expression: Expression) -> Expression:
    """Regroup it as its text reads: 6 + (5 − 2) is written 6 + 5 − 2, which starts with 6 + 5."""
    if isinstance(expression, int):
        return expression
    whole = join(as_written(expression.left), expression.operation, as_written(expression.right))
    left, operation, right, _value = whole
    if isinstance(right, Joined) and RANK[right.operation] == RANK[operation] and not _bracketed(whole)[1]:
        return join(as_written(join(left, operation, right.left)), right.operation, right.right)
    return whole


class Stage(NamedTuple):
    """A calculation on its way to one number, and the `step` of two numbers that comes next."""

    whole: Joined
    step: Joined
    in_brackets: bool


def stages(expression: Expression) -> Iterator[Stage]:
    """Work it as at school: brackets, then × and ÷, then + and −, from the left. A faulty step ends it."""
    whole = as_written(expression)
    while isinstance(whole, Joined):
        depth, _rank, path, step = min(_ready(whole))
        yield Stage(whole, step, depth < 0)
        if step.value is None:
            return
        whole = _replaced(whole, path, step.value)


def _ready(
    part: Expression, depth: int = 0, path: tuple[int, ...] = ()
) -> Iterator[tuple[int, int, tuple[int, ...], Joined]]:
    """Yield each step of two plain numbers, so that the one to do first is the least."""
    if isinstance(part, Joined):
        if isinstance(part.left, int) and isinstance(part.right, int):
            yield -depth, -RANK[part.operation], path, part
        for side, (inner, needed) in enumerate(zip((part.left, part.right), _bracketed(part), strict=True)):
            yield from _ready(inner, depth + needed, (*path, side))


def _replaced(part: Expression, path: tuple[int, ...], number: int) -> Expression:
    if isinstance(part, int) or not path:
        return number
    if path[0]:
        return part._replace(right=_replaced(part.right, path[1:], number))
    return part._replace(left=_replaced(part.left, path[1:], number))


def form_of(expression: Expression) -> Form:
    """Return what two expressions share when they are the same way, but for order and grouping.

    A run of + and − is what it adds and what it takes away, each in no order. A run of × and ÷ is
    what it multiplies by and what it divides by.
    """
    if isinstance(expression, int):
        return 0, expression
    return joined_form(form_of(expression.left), expression.operation, form_of(expression.right))


def joined_form(left: Form, operation: Operation, right: Form) -> Form:
    rank = RANK[operation]
    given, taken = left[1:] if left[0] == rank else ((left,), ())
    more, less = right[1:] if right[0] == rank else ((right,), ())
    if operation in (SUBTRACT, DIVIDE):
        more, less = less, more
    return rank, tuple(sorted(given + more)), tuple(sorted(taken + less))
