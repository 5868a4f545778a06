"""The chance of a removal: counted exactly, or estimated by experiment and plotted."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from numbers import Real
from typing import TYPE_CHECKING, SupportsFloat

from tendice_edu import markup as h
from tendice_edu.arithmetic.counting import chance_of_removal
from tendice_edu.arithmetic.limits import MAX_DICE, parse_card, parse_faces
from tendice_edu.art.charts import settling
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import short_list, shown, whole_number
from tendice_edu.locales import _, speaking

if TYPE_CHECKING:
    import sympy

MOST_TRIALS = 1_000_000


def odds(
    operation: str, goal: int, dice: int = 10, faces: Iterable[int] | int | str | None = None
) -> "sympy.Rational":
    """Return the exact chance that a roll of this many dice has a removal."""
    card = parse_card(operation, goal)
    count = whole_number(dice, _("The number of dice"), 1, MAX_DICE)
    chance = chance_of_removal(card, count, parse_faces(faces))
    import sympy

    return sympy.Rational(chance.numerator, chance.denominator)


@dataclass(frozen=True, slots=True, repr=False)
class Plot:
    """A chart that shows itself in a notebook."""

    _description: str
    _html: str

    def __repr__(self) -> str:
        return self._description

    def _repr_html_(self) -> str:
        return self._html


def plot_chance(
    results: Iterable[object], exact: SupportsFloat | None = None, *, language: str | None = None
) -> Plot:
    """Plot the share of true results so far, after each one. `exact` adds a dashed line at that chance."""
    with speaking(language):
        trials = short_list(results, _("The results"), MOST_TRIALS)
        if not trials:
            raise TenDiceError(
                _("{what}: the list is empty. Give at least one.").format(what=_("The results"))
            )
        if exact is not None and not (isinstance(exact, Real) and 0 <= float(exact) <= 1):
            raise TenDiceError(
                _("A chance is a number from 0 to 1, not “{value}”.").format(value=shown(exact))
            )
        hits = list(accumulate(int(bool(result)) for result in trials))
        shares = [hit / count for count, hit in enumerate(hits, 1)]
        description = _("Lucky rolls: {hits} out of {rolls} ({percent}%).").format(
            hits=hits[-1], rolls=len(hits), percent=round(100 * shares[-1])
        )
        if exact is not None:
            line = _("The dashed line is the exact chance, about {percent}%.")
            description += " " + line.format(percent=round(100 * float(exact)))
        axes = (_("Number of rolls"), _("Share of lucky rolls so far"))
        chart = settling(shares, None if exact is None else float(exact), axes, description)
        return Plot(description, str(h.div(style="max-width: 600px")[chart, h.p[description]]))
