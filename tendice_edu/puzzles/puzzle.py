"""A puzzle as users hold it."""

from dataclasses import dataclass
from typing import Any

from tendice_edu.arithmetic.operations import Dice
from tendice_edu.puzzles import display
from tendice_edu.puzzles.data import Answer as Answer
from tendice_edu.puzzles.data import Answers as Answers
from tendice_edu.puzzles.data import Cards, PuzzleData
from tendice_edu.puzzles.data import pool_of as pool_of

LEVELS = (1, 2, 3, 4, 5)
MAX_PUZZLES = 5000

Identity = tuple[str, Dice, Cards]


@dataclass(frozen=True, slots=True, repr=False)
class Puzzle(PuzzleData):
    """One puzzle, from `generate`, `from_code` or a pack. A hidden die is None."""

    @property
    def identity(self) -> Identity:
        """What two puzzles share when they are the same: the kind, values and cards, in any order."""
        return identity(self.kind, pool_of(self.dice), self.cards)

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
        return display.description(self)

    def _repr_html_(self) -> str:
        return str(display.figure(self))


def identity(kind: str, pool: Dice, cards: Cards) -> Identity:
    return kind, pool, tuple(sorted(cards))
