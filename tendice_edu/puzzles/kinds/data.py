"""A puzzle as plain values. The kinds work on these, so that `Puzzle` can stand on the kinds."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from tendice_edu.arithmetic.expressions import Joined, form_of, numbers_in, text_of
from tendice_edu.arithmetic.operations import Card, Dice, descending
from tendice_edu.locales import Voice, in_voice
from tendice_edu.puzzles.codes import layout, spelling


class Answer(NamedTuple):
    """A removal, largest die first, with the place of the card that it is for."""

    card: int
    dice: Dice

    def to_dict(self) -> dict[str, object]:
        return {"card": self.card, "dice": list(self.dice)}


class Way(Answer):
    """An answer that joins its dice with any signs. Two are equal if only their order or grouping differs."""

    tree: Joined

    @classmethod
    def of(cls, tree: Joined) -> Self:
        way = cls(0, descending(numbers_in(tree)))
        way.tree = tree
        return way

    @property
    def expression(self) -> str:
        """Its text, whatever signs the class uses: "(6 − 2) × (3 + 3)"."""
        with in_voice(Voice()):
            return text_of(self.tree)

    def to_dict(self) -> dict[str, object]:
        return super().to_dict() | {"expression": self.expression}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Way) and form_of(self.tree) == form_of(other.tree)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(form_of(self.tree))

    def __repr__(self) -> str:
        # `dataclasses.asdict` copies only the card and the dice.
        more = f", expression={self.expression!r}" if hasattr(self, "tree") else ""
        return f"Way(card={self.card}, dice={self.dice}{more})"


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
