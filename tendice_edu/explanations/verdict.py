"""Checking a try: whether it is a removal, and if not, what went wrong and how close it was."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING

from markupsafe import Markup

from tendice_edu import markup as h
from tendice_edu.arithmetic.expressions import (
    RANK,
    Expression,
    Joined,
    joins_in,
    numbers_in,
    stages,
    text_of,
    value_of,
)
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
from tendice_edu.arithmetic.parser import Typed, readings
from tendice_edu.inputs import shown
from tendice_edu.locales import N_, Voice, _, listing, speaking, voice

if TYPE_CHECKING:
    import sympy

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

    def _repr_html_(self) -> str:
        return str(h.p[h.b["✓ " if self.ok else "✗ "], self.message])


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
    return _gap(tried, made, card.goal)


def _gap(tried: str, made: int, goal: int) -> tuple[str, str]:
    if made > goal:
        reason, message = "too_high", _("{sum} = {value}. That is too high by {gap}.")
    else:
        reason, message = "too_low", _("{sum} = {value}. That is too low by {gap}.")
    return reason, message.format(sum=tried, value=made, gap=abs(made - goal))


@dataclass(frozen=True, slots=True)
class CalculationVerdict(Verdict):
    """The result of a typed calculation.

    `reason` is ok, not_in_pool, die_twice, dice_unused, order_of_operations, below_zero, remainder,
    divide_by_zero, wrong_total, too_high or too_low.
    """

    _expression: Expression = field(default=0, repr=False)
    _voice: Voice = field(default_factory=voice, repr=False)

    @property
    def equations(self) -> list["sympy.Eq"]:
        """The calculation step by step, in sympy: each equation does one more step, while that is allowed."""
        from tendice_edu.explanations.school_sympy import equality

        return [equality(*pair, self._voice.signs) for pair in pairwise(_shrinking(self._expression))]

    def _repr_html_(self) -> str:
        from sympy import mathml

        lines = (h.p[Markup(f"<math>{mathml(one, printer='presentation')}</math>")] for one in self.equations)
        return str(h.div[Markup(Verdict._repr_html_(self)), lines])


def check_calculation(typed: Typed, pool: Dice, goal: int) -> CalculationVerdict:
    """Say whether it makes the goal from all these dice, each used once."""
    expression = 0 if typed.odd else typed.expression
    reason, message = _misuse(typed, pool, goal) or _outcome(typed, goal)
    return CalculationVerdict(
        reason == "ok", reason, message, None if typed.odd else value_of(expression), None, expression
    )


def _shrinking(expression: Expression) -> list[Expression]:
    made = value_of(expression)
    return [*(stage.whole for stage in stages(expression)), *([] if made is None else [made])]


def _worked(expression: Expression) -> str:
    return " = ".join(map(text_of, _shrinking(expression)))


def _misuse(typed: Typed, pool: Dice, goal: int) -> tuple[str, str] | None:
    used, dice = Counter(numbers_in(typed.expression)), Counter(pool)
    if foreign := typed.odd or next((shown(number) for number in used if number not in dice), ""):
        message = _("No die shows {number}. Use only {dice}.")
        return "not_in_pool", message.format(number=foreign, dice=listing(pool))
    if again := used - dice:
        message = _("You have used {number} too often. Use each die once: {dice}.")
        return "die_twice", message.format(number=next(iter(again)), dice=listing(pool))
    if left := [*(dice - used).elements()]:
        if value_of(typed.expression) == goal:
            message = _("That makes {goal}, but you must use every die. Still to use: {dice}.")
        else:
            message = _("You must use every die. Still to use: {dice}.")
        return "dice_unused", message.format(goal=goal, dice=listing(left))
    return None


def _outcome(typed: Typed, goal: int) -> tuple[str, str]:
    expression = typed.expression
    made = value_of(expression)
    if made == goal and typed.claim in (None, goal):
        return "ok", _("Yes! {sum}.").format(sum=f"{text_of(expression)} = {goal}")
    if made == goal:
        message = _("Look again at the number after your equals sign: {sum}.")
        return "wrong_total", message.format(sum=_worked(expression))
    meant = next((one for one in readings(typed.run) if value_of(one) == goal), None)
    if meant is not None and text_of(meant) != text_of(expression):
        return "order_of_operations", _out_of_order(expression, meant)
    if made is None:
        reason, message = faulty_step(next(step for step in joins_in(expression) if step.value is None))
        return reason, f"{message} " + _("Every step must make a whole number, 0 or more.")
    return _gap(" = ".join(text_of(stage.whole) for stage in stages(expression)), made, goal)


def _out_of_order(expression: Expression, meant: Expression) -> str:
    if len({RANK[step.operation] for step in joins_in(expression)}) > 1:
        rule = _(
            "Multiplying and dividing come before adding and subtracting. Otherwise, work from left to right."
        )
    else:
        rule = _("Without brackets, you work from left to right.")
    if value_of(expression) is None:
        step = next(step for step in joins_in(expression) if step.value is None)
        outcome = faulty_step(step)[1]
    else:
        outcome = _("So {sum}.").format(sum=_worked(expression))
    return " ".join(
        [rule, outcome, _("Brackets change the order. Did you mean {sum}?").format(sum=text_of(meant))]
    )


def faulty_step(step: Joined) -> tuple[str, str]:
    """Return the reason and the sentence for a step that is not allowed, though both its parts are."""
    first, second = value_of(step.left), value_of(step.right)
    tried = chain(step.operation, (first, second))
    if step.operation is SUBTRACT:
        return "below_zero", _("{sum} goes below 0.").format(sum=tried)
    if not second:
        return "divide_by_zero", _("{sum} has no answer, because you cannot divide by 0.").format(sum=tried)
    message = _("{sum} leaves a remainder, because {die} does not go into {number} exactly.")
    return "remainder", message.format(sum=tried, die=second, number=first)
