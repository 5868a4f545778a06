"""A removal, explained: how to find the dice, how to work the sum out, and how to check it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.resources import files
from math import prod
from typing import TYPE_CHECKING

from markupsafe import Markup

from tendice_edu import markup as h
from tendice_edu.arithmetic.limits import parse_card, parse_dice
from tendice_edu.arithmetic.notation import written
from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT, Card, Dice
from tendice_edu.art import models
from tendice_edu.errors import TenDiceError
from tendice_edu.explanations.adding import addition, subtraction
from tendice_edu.explanations.multiplying import division, multiplication
from tendice_edu.explanations.steps import Step, step
from tendice_edu.explanations.verdict import check
from tendice_edu.locales import N_, Voice, _, in_voice, speaking, voice

if TYPE_CHECKING:
    import sympy

_STEPS = {ADD: addition, SUBTRACT: subtraction, MULTIPLY: multiplication, DIVIDE: division}
_ROLES = {"find": N_("Find it"), "work": N_("Work it out"), "check": N_("Check it")}


@dataclass(frozen=True, slots=True, repr=False)
class Explanation:
    """The worked solution of one removal. It shows itself in a notebook."""

    dice: Dice
    card: Card
    steps: list[Step] = field(hash=False)
    _voice: Voice = field(default_factory=voice)

    @property
    def headline(self) -> str:
        """The removal, largest die first: "4 + 3 + 3 = 10"."""
        with speaking(None, self._voice.signs):
            return written(self.card, self.dice)

    @property
    def equation(self) -> "sympy.Eq":
        with speaking(None, self._voice.signs):
            return step("", self.card.operation, self.dice, self.card.goal).equation

    @property
    def strategy(self) -> str:
        return next(worked.strategy for worked in self.steps if worked.strategy)

    def picture(self, paper: bool = False) -> Markup | None:
        """Return a ten frame, a number line or an array, or None where the numbers are too large for one."""
        (operation, goal), (top, *others) = self.card, self.dice
        with in_voice(self._voice):
            if operation is ADD and goal <= models.MOST_IN_FRAMES:
                return models.ten_frames(self.dice, paper)
            if operation in (ADD, SUBTRACT):
                return models.number_line(top, others, operation is ADD, paper)
            rows, columns = prod(others), (top if operation is MULTIPLY else goal)
            return models.array(rows, columns, operation is DIVIDE, paper)

    @lru_cache(maxsize=512)  # noqa: B019  (equal explanations share an entry, and a class meets many twice)
    def html(self) -> Markup:
        with in_voice(self._voice):
            roles = [worked.role for worked in self.steps]
            openers = set(map(roles.index, roles))
            lines = (
                h.li(class_={"td-opens-role": place in openers})[
                    h.b(".td-role")[_(_ROLES[worked.role]) if place in openers else None],
                    h.span[worked.text],
                    h.span(".td-equation")[worked.written],
                ]
                for place, worked in enumerate(self.steps)
            )
            strategy = _("Strategy: {name}").format(name=self.strategy)
            return Markup(
                h.div(".td-explanation", lang=self._voice.language)[
                    h.div(".td-explained")[
                        h.p(".td-headline")[self.headline], h.p(".td-strategy")[strategy], self.picture()
                    ],
                    h.ol[lines],
                ]
            )

    def _repr_html_(self) -> str:
        style = (files("tendice_edu.explanations") / "explanation.css").read_text(encoding="utf-8")
        return f"<style>{style}</style>{self.html()}"

    def __str__(self) -> str:
        with speaking(self._voice.language):
            named = next(worked for worked in self.steps if worked.strategy)
            lines = (
                _("{strategy}: {step}").format(strategy=worked.strategy, step=worked)
                if worked is named
                else str(worked)
                for worked in self.steps
            )
            return "\n".join([self.headline, *lines])

    __repr__ = __str__


def explain(
    dice: Iterable[int], operation: str, goal: int, *, language: str | None = None, signs: str | None = None
) -> Explanation:
    """Explain how these dice, all of them, reach the goal."""
    with speaking(language, signs):
        removal, card = parse_dice(dice), parse_card(operation, goal)
        if not (verdict := check(removal, *card)).ok:
            raise TenDiceError(
                _("These dice are not a removal. {cause} Use best_removal to find dice that work.").format(
                    cause=verdict.message
                )
            )
        return Explanation(removal, card, _STEPS[card.operation](removal, card.goal))
