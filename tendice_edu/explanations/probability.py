"""The exact chance of a removal, as a sympy number."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tendice_edu.arithmetic.counting import chance_of_removal
from tendice_edu.arithmetic.limits import MAX_DICE, parse_card, parse_faces
from tendice_edu.inputs import whole_number
from tendice_edu.locales import _

if TYPE_CHECKING:
    import sympy


def odds(
    operation: str, goal: int, dice: int = 10, faces: Iterable[int] | int | str | None = None
) -> "sympy.Rational":
    """Return the exact chance that a roll of this many dice has a removal."""
    card = parse_card(operation, goal)
    count = whole_number(dice, _("The number of dice"), 1, MAX_DICE)
    chance = chance_of_removal(card, count, parse_faces(faces))
    import sympy

    return sympy.Rational(chance.numerator, chance.denominator)
