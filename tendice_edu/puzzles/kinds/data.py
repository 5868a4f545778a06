"""A puzzle as plain values. The kinds work on these, so that `Puzzle` can stand on the kinds."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tendice_edu.arithmetic.operations import Card, Dice, descending
from tendice_edu.puzzles.codes import layout, spelling


class Answer(NamedTuple):
    """A removal, largest die first, with the place of the card that it is for."""

    card: int
    dice: Dice


Answers = tuple[Answer, ...]
Cards = tuple[Card, ...]


@dataclass(frozen=True, slots=True, repr=False)
class PuzzleData:
    """A hidden die is None."""

    kind: str
    level: int
    faces: Dice
    dice: tuple[int | None, ...]
    cards: Cards
    answer: Answers

    @property
    def code(self) -> str:
        """The code that opens this puzzle in every later version."""
        fields = layout.Fields(self.kind, self.level, self.faces, self.dice, self.cards)
        return spelling.spell(layout.pack(fields))

    @property
    def numerals(self) -> bool:
        """Whether the dice are drawn with numerals in place of pips."""
        return self.faces[-1] > 6


def pool_of(dice: Iterable[int | None]) -> Dice:
    """Return the dice that can be seen, largest first."""
    return descending(die for die in dice if die is not None)


def without(pool: Dice, dice: Dice) -> Dice:
    left = list(pool)
    for die in dice:
        left.remove(die)
    return tuple(left)
