"""A puzzle and its answer."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from tendice_edu.arithmetic.operations import Card, Dice, descending
from tendice_edu.puzzles import code_layout, code_spelling

LEVELS = (1, 2, 3, 4, 5)
MAX_PUZZLES = 5000

Cards = tuple[Card, ...]
Identity = tuple[str, Dice, Cards]


class Answer(NamedTuple):
    """A removal, largest die first, with the place of the card that it is for."""

    card: int
    dice: Dice


Answers = tuple[Answer, ...]


@dataclass(frozen=True, slots=True, repr=False)
class Puzzle:
    """One puzzle, from `generate`, `from_code` or a pack. A hidden die is None."""

    kind: str
    level: int
    faces: Dice
    dice: tuple[int | None, ...]
    cards: Cards
    answer: Answers

    @property
    def code(self) -> str:
        """The code that opens this puzzle in every later version."""
        fields = code_layout.Fields(self.kind, self.level, self.faces, self.dice, self.cards)
        return code_spelling.spell(code_layout.pack(fields))

    @property
    def identity(self) -> Identity:
        """What two puzzles share when they are the same: the kind, values and cards, in any order."""
        return identity(self.kind, pool_of(self.dice), self.cards)

    @property
    def numerals(self) -> bool:
        """Whether the dice are drawn with numerals in place of pips."""
        return self.faces[-1] > 6

    def to_dict(self) -> dict[str, Any]:
        """Return what `--json` prints."""
        return {
            "code": self.code,
            "kind": self.kind,
            "level": self.level,
            "faces": list(self.faces),
            "dice": list(self.dice),
            "cards": [{"operation": card.operation.value, "goal": card.goal} for card in self.cards],
            "answer": [{"card": card, "dice": list(dice)} for card, dice in self.answer],
        }

    def __repr__(self) -> str:
        return f"<Puzzle {self.code}: {self}>"

    def __str__(self) -> str:
        # The kinds are built on this module, so what words a puzzle is imported late.
        from tendice_edu.puzzles.display import description

        return description(self)

    def _repr_html_(self) -> str:
        from tendice_edu.puzzles.display import picture

        return picture(self)


def pool_of(dice: Iterable[int | None]) -> Dice:
    """Return the dice that can be seen, largest first."""
    return descending(die for die in dice if die is not None)


def without(pool: Dice, dice: Dice) -> Dice:
    left = list(pool)
    for die in dice:
        left.remove(die)
    return tuple(left)


def identity(kind: str, pool: Dice, cards: Cards) -> Identity:
    return kind, pool, tuple(sorted(cards))
