"""Checking a try: whether it is a removal, and if not, what went wrong and how close it was."""

from collections.abc import Iterable
from dataclasses import dataclass

from tendice_edu.arithmetic.limits import parse_card, parse_dice
from tendice_edu.arithmetic.notation import chain, written
from tendice_edu.arithmetic.operations import (
    ADD,
    DIVIDE,
    MULTIPLY,
    OPERATIONS,
    SUBTRACT,
    Card,
    Dice,
    Operation,
    has_second_one,
    is_removal,
    value,
)
from tendice_edu.locales import N_, _, speaking

_TOO_LONG_TO_READ = 10**9
_REMINDERS = {
    ADD: N_("{sum}, but this card says add."),
    SUBTRACT: N_("{sum}, but this card says subtract."),
    MULTIPLY: N_("{sum}, but this card says multiply."),
    DIVIDE: N_("{sum}, but this card says divide."),
}


@dataclass(frozen=True, slots=True)
class Verdict:
    """The result of a try.

    `reason` is ok, no_dice, one_die, second_one, other_operation, remainder, negative, too_high or
    too_low. `value` is what the dice make, if that is a whole number from 0 up.
    """

    ok: bool
    reason: str
    message: str
    value: int | None = None
    other_operation: Operation | None = None

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return self.message


def check(
    dice: Iterable[int], operation: str, goal: int, *, language: str | None = None, signs: str | None = None
) -> Verdict:
    """Say whether these dice, all of them, are a removal for this operation and goal."""
    with speaking(language, signs):
        return _judge(parse_dice(dice), parse_card(operation, goal))


def _judge(dice: Dice, card: Card) -> Verdict:
    if not dice:
        return Verdict(False, "no_dice", _("Pick two or more dice first."))
    if len(dice) == 1:
        if dice[0] == card.goal:
            message = _("That die shows the goal, but one die alone does not count. Use two or more dice.")
        else:
            message = _("One die alone does not count. Use two or more dice.")
        return Verdict(False, "one_die", message, dice[0])
    if value(card.operation, dice) != card.goal:
        return _miss(dice, card)
    if has_second_one(card.operation, dice):
        message = _("Your maths is right: {sum}. But the game allows only one 1 when you multiply or divide.")
        return Verdict(False, "second_one", message.format(sum=written(card, dice)), card.goal)
    return Verdict(True, "ok", _("Yes! {sum}.").format(sum=written(card, dice)), card.goal)


def _miss(dice: Dice, card: Card) -> Verdict:
    made = value(card.operation, dice)
    reason, message = _distance(dice, card, made)
    other = next((other for other in OPERATIONS if is_removal(dice, Card(other, card.goal))), None)
    if other is not None:
        reminder = _(_REMINDERS[card.operation]).format(sum=written(Card(other, card.goal), dice))
        reason, message = "other_operation", f"{reminder} {message}"
    if has_second_one(card.operation, dice):
        message += " " + _("Remember: only one 1 when you multiply or divide.")
    return Verdict(False, reason, message, None if made is None or made < 0 else made, other)


def _distance(dice: Dice, card: Card, made: int | None) -> tuple[str, str]:
    tried = chain(card.operation, dice)
    if made is None:
        number, place = dice[0], 1
        while not number % dice[place]:
            number, place = number // dice[place], place + 1
        message = _("{sum} leaves a remainder, because {die} does not go into {number} exactly.")
        return "remainder", message.format(sum=tried, die=dice[place], number=number)
    if made < 0:
        message = _("{sum} goes below 0: you cannot take {taken} away from {start}. Take away less.")
        return "negative", message.format(sum=tried, taken=sum(dice[1:]), start=dice[0])
    if made >= _TOO_LONG_TO_READ:
        return "too_high", _("{sum} is far too high. Use fewer dice.").format(sum=tried)
    if made > card.goal:
        reason, message = "too_high", _("{sum} = {value}. That is too high by {gap}.")
    else:
        reason, message = "too_low", _("{sum} = {value}. That is too low by {gap}.")
    return reason, message.format(sum=tried, value=made, gap=abs(made - card.goal))
