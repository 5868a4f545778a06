"""A removal, explained: how to find the dice, and how to work it out from easier facts."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from tendice_edu import markup as h
from tendice_edu.arithmetic.limits import parse_card, parse_dice
from tendice_edu.arithmetic.notation import chain, written
from tendice_edu.arithmetic.operations import (
    ADD,
    DIVIDE,
    MULTIPLY,
    SUBTRACT,
    Card,
    Dice,
    Operation,
    descending,
)
from tendice_edu.arithmetic.solver import Removal
from tendice_edu.art.models import Model
from tendice_edu.errors import TenDiceError
from tendice_edu.explanations import groups, jumps
from tendice_edu.explanations.adding import addition, subtraction
from tendice_edu.explanations.hidden import comes_first, finding_face, in_turn
from tendice_edu.explanations.multiplying import division, in_easy_order, multiplication
from tendice_edu.explanations.steps import ALONE, Known, Route, Setting, Step, concluded, opened, step
from tendice_edu.explanations.variations import recalled, variation
from tendice_edu.explanations.verdict import check
from tendice_edu.locales import N_, Voice, _, in_voice, speaking, voice

if TYPE_CHECKING:
    import sympy

_ROUTES = {ADD: addition, SUBTRACT: subtraction, MULTIPLY: multiplication, DIVIDE: division}
# "Add the 3. 13 is…" would look like a decimal.
_BETWEEN_NUMBERS = re.compile(r"(?<=\d)\. (?=\d)")
_ROLES = {"find": N_("Find it"), "work": N_("Work it out"), "check": N_("Check it")}


@dataclass(frozen=True, slots=True, repr=False)
class Explanation:
    """The worked solution of one removal. It shows itself in a notebook."""

    dice: Dice
    card: Card
    steps: list[Step] = field(hash=False)
    _model: Model
    _question: str = ""
    """What stands above the steps, if the headline would give their result away or has another order."""
    lead: str = ""
    """Why this removal comes next, in a puzzle that has several."""
    _voice: Voice = field(default_factory=voice)

    @property
    def headline(self) -> str:
        """The removal, largest die first: "4 + 3 + 3 = 10"."""
        with speaking(None, self._voice.signs):
            return written(self.card, self.dice)

    @property
    def equation(self) -> "sympy.Eq":
        with speaking(None, self._voice.signs):
            return step("", self.card.operation, *self.dice).equation

    @property
    def strategy(self) -> str:
        return self.steps[0].strategy

    def picture(self, paper: bool = False) -> Markup:
        """Return the ten frames, number line, array, bar model or fact family that shows the steps."""
        with in_voice(self._voice):
            return self._model.svg(paper)

    @property
    def picture_description(self) -> str:
        with in_voice(self._voice):
            return self._model.description

    @property
    def spoken(self) -> str:
        return f"{self.lead} {_spoken(self.steps)}".strip()

    @lru_cache(maxsize=512)  # noqa: B019  (equal explanations share an entry, and a class meets many twice)
    def html(self) -> Markup:
        with in_voice(self._voice):
            return _html(self._question or self.headline, self.strategy, self.steps, self._model, self.lead)

    def _repr_html_(self) -> str:
        style = (files("tendice_edu.explanations") / "explanation.css").read_text(encoding="utf-8")
        return f"<style>{style}</style>{self.html()}"

    def __str__(self) -> str:
        first, *others = self.steps
        with speaking(self._voice.language):
            named = _("{strategy}: {step}").format(strategy=self.strategy, step=first)
        return "\n".join(filter(None, [self.lead, self._question or self.headline, named, *map(str, others)]))

    __repr__ = __str__


class Derivation(NamedTuple):
    """One fact, worked out from easier ones."""

    headline: str
    strategy: str
    steps: list[Step]
    picture: Model

    @property
    def spoken(self) -> str:
        return f"{_spoken(self.steps)} {self.headline}."

    def html(self) -> Markup:
        return _html(*self)


def _spoken(steps: list[Step]) -> str:
    return " ".join(f"{worked.text} {worked.written}." for worked in steps)


def _html(headline: str, strategy: str, steps: list[Step], picture: Model, lead: str = "") -> Markup:
    roles = [worked.role for worked in steps]
    openers = set(map(roles.index, roles))
    lines = (
        h.li(class_={"td-opens-role": place in openers})[
            h.b(".td-role")[_(_ROLES[worked.role]) if place in openers else None],
            h.span[_BETWEEN_NUMBERS.sub(".\N{EM SPACE}", worked.text)],
            h.span(".td-equation")[worked.written],
        ]
        for place, worked in enumerate(steps)
    )
    named = h.p(".td-strategy")[_("Strategy: {name}").format(name=strategy)]
    return Markup(
        h.div(".td-explanation", lang=voice().language)[
            h.p(".td-lead-in")[lead] if lead else None,
            h.div(".td-explained")[h.p(".td-headline")[headline], named, picture.svg()],
            h.ol[lines],
        ]
    )


def explain(
    dice: Iterable[int] | Removal | None,
    operation: str | None = None,
    goal: int | None = None,
    *,
    language: str | None = None,
    signs: str | None = None,
) -> Explanation:
    """Explain how these dice, all of them, reach the goal. A removal brings its own operation and goal.

    >>> import tendice_edu as td
    >>> td.explain(td.best_removal([6, 3, 2], "add", 9)).equation
    6 + 3 = 9
    """
    with speaking(language, signs):
        if dice is None:
            raise TenDiceError(_("There is no removal to explain. Try other dice or another goal."))
        if isinstance(dice, Removal):
            operation, goal = operation or dice.operation, dice.goal if goal is None else goal
            dice = dice.dice
        if operation is None or goal is None:
            raise TenDiceError(_('Give the operation and the goal too, as in explain([6, 3], "add", 9).'))
        removal, card = parse_dice(dice), parse_card(operation, goal)
        if not (verdict := check(removal, *card)).ok:
            raise TenDiceError(
                _("These dice are not a removal. {cause} Use best_removal to find dice that work.").format(
                    cause=verdict.message
                )
            )
        return explained(removal, card)


def route_to(dice: Dice, card: Card, known: Known, setting: Setting = ALONE) -> Route:
    return _ROUTES[card.operation](dice, card.goal, known, setting)


def explained(dice: Dice, card: Card, known: Known = (), setting: Setting = ALONE) -> Explanation:
    """Explain a removal, largest die first, from the facts that a child knows."""
    route = recalled(dice, card, setting) or variation(dice, card, known, setting.earlier)
    if setting.search == "given":
        route = route or _checked(dice, card, known)
        end = step(_("It works, so no dice are left."), card.operation, *in_easy_order(card, dice))
        route = route._replace(steps=concluded(route.steps, end))
    route = route or route_to(dice, card, known, setting)
    # Outside a puzzle, the heading is the removal as `td.explain` has always written it.
    heading = f"{chain(card.operation, in_easy_order(card, dice))} = {card.goal}"
    return _told(dice, card, route, heading if setting.pool else "", setting.lead)


def _checked(dice: Dice, card: Card, known: Known) -> Route:
    """Work out dice that are given. A division's result is given too, so multiplying checks it."""
    if dice[2:]:
        return in_turn(dice, card, known)
    if card.operation is not DIVIDE or groups.dividing_shortcut(dice[0], dice[1]):
        return _fact(card.operation, dice[0], dice[1], known)
    route = groups.times(card.goal, dice[1], known)
    plan = _("Check by working out {product}.").format(product=chain(MULTIPLY, (card.goal, dice[1])))
    return route._replace(steps=opened(plan, route.steps))


def hidden_explained(pool: Dice, card: Card, face: int, known: Known = ()) -> Explanation:
    terms = ["?", *pool] if comes_first(pool, card, face) else [*in_easy_order(card, pool), "?"]
    question = f"{chain(card.operation, terms)} = {card.goal}"
    return _told(descending((*pool, face)), card, finding_face(pool, card, face, known), question)


def derive(operation: Operation, first: int, second: int, known: Known = ()) -> Derivation:
    """Work one fact out from easier ones."""
    route = _fact(operation, first, second, known)
    return Derivation(step("", operation, first, second).written, route.strategy, route.steps, route.picture)


def derive_in_table(times: int, table: int) -> Derivation:
    route = groups.in_table(times, table)
    return Derivation(step("", MULTIPLY, times, table).written, route.strategy, route.steps, route.picture)


def _fact(operation: Operation, first: int, second: int, known: Known) -> Route:
    if operation is SUBTRACT:
        return jumps.difference(first, second)
    return {ADD: jumps.total, MULTIPLY: groups.times, DIVIDE: groups.quotient}[operation](
        first, second, known
    )


def _told(dice: Dice, card: Card, route: Route, question: str = "", lead: str = "") -> Explanation:
    first, *others = route.steps
    return Explanation(
        dice, card, [replace(first, strategy=route.strategy), *others], route.picture, question, lead
    )
