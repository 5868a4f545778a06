"""Treats, and what each does to a die or a goal."""

from enum import StrEnum
from typing import NamedTuple

from tendice_edu.arithmetic.limits import MAX_GOAL
from tendice_edu.arithmetic.operations import Dice
from tendice_edu.locales import N_, _


class Effect(StrEnum):
    REROLL = "reroll"
    NUDGE = "nudge"
    FLIP = "flip"
    NEW_GOAL = "new_goal"


_SNACKS = (N_("Popcorn"), N_("Watermelon"), N_("Pancake"), N_("Ice cream"))
_WORDING = {
    Effect.REROLL: (N_("Reroll"), N_("Roll one die again.")),
    Effect.NUDGE: (N_("Nudge"), N_("Turn one die to the next number, up or down.")),
    Effect.FLIP: (N_("Flip"), N_("Turn one die over to its opposite face.")),
    Effect.NEW_GOAL: (N_("New goal"), N_("Make your goal 1 more or 1 less.")),
}


class Treat(NamedTuple):
    name: str
    effect: Effect

    @property
    def snack(self) -> str:
        """The name, translated if it is one of ours."""
        return _(self.name) if self.name in _SNACKS else self.name

    @property
    def action(self) -> str:
        return _(_WORDING[self.effect][0])

    @property
    def rule(self) -> str:
        return _(_WORDING[self.effect][1])


class Tweak(NamedTuple):
    """A use of a treat that takes effect only with the removal. `step` is 1 or −1, and 0 for a flip."""

    effect: Effect
    die: int | None = None
    step: int = 0


def turned(value: int, effect: Effect, step: int, faces: Dice) -> int | None:
    """Return the face after a flip or a nudge, or None for a nudge past either end."""
    place = faces.index(value)
    if effect is Effect.FLIP:
        return faces[-1 - place]
    return faces[place + step] if step in (1, -1) and 0 <= place + step < len(faces) else None


def moved_goal(goal: int, step: int) -> int | None:
    return goal + step if step in (1, -1) and 1 <= goal + step <= MAX_GOAL else None
