"""The four operations, the cards that ask for them, and what makes a removal."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from math import prod
from typing import NamedTuple

from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import shown
from tendice_edu.locales import _

Dice = tuple[int, ...]


class Operation(StrEnum):
    ADD = "add"
    SUBTRACT = "subtract"
    MULTIPLY = "multiply"
    DIVIDE = "divide"
    ANY = "any"
    """What a card says when the player chooses. It makes no removal, and is not among `OPERATIONS`."""

    def __repr__(self) -> str:
        return repr(self.value)


ADD, SUBTRACT, MULTIPLY, DIVIDE, ANY = Operation
OPERATIONS = (ADD, SUBTRACT, MULTIPLY, DIVIDE)

_SPELLINGS = {
    spelling: operation
    for operation, signs in {ADD: "+", SUBTRACT: "-−–", MULTIPLY: "x×*·⋅", DIVIDE: "/÷:"}.items()
    for spelling in (operation.value, *signs)
}


class Card(NamedTuple):
    operation: Operation
    goal: int


def parse_operation(text: object) -> Operation:
    """Return the operation for its name or sign, in any letter case."""
    if isinstance(text, str) and (found := _SPELLINGS.get(text) or _SPELLINGS.get(text.strip().lower())):
        return found
    raise TenDiceError(
        _("“{text}” is not an operation. Use add, subtract, multiply or divide, or one of + − × ÷.").format(
            text=shown(text)
        )
    )


def descending(dice: Iterable[int]) -> Dice:
    return tuple(sorted(dice, reverse=True))


def value(operation: Operation, dice: Sequence[int]) -> int | None:
    """Return what one or more dice make, largest first. A division with a remainder makes None."""
    if operation == ADD:
        return sum(dice)
    if operation == MULTIPLY:
        return prod(dice)
    largest = max(dice)
    if operation == SUBTRACT:
        return 2 * largest - sum(dice)
    quotient, remainder = divmod(largest, prod(dice) // largest)
    return None if remainder else quotient


def has_second_one(operation: Operation, dice: Sequence[int]) -> bool:
    """Tell whether the dice break the rule of at most one 1 when multiplying or dividing."""
    return operation in (MULTIPLY, DIVIDE) and dice.count(1) > 1


def is_removal(dice: Sequence[int], card: Card) -> bool:
    return (
        len(dice) > 1
        and value(card.operation, dice) == card.goal
        and not has_second_one(card.operation, dice)
    )
