"""A puzzle as users hold it, and opening one from its code, in which the generator has no part."""

from dataclasses import dataclass
from typing import Any

from tendice_edu.arithmetic.operations import Dice
from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _, speaking
from tendice_edu.puzzles import display
from tendice_edu.puzzles.codes import layout, spelling
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.data import Cards, PuzzleData, pool_of
from tendice_edu.puzzles.kinds.kind import Unfit
from tendice_edu.puzzles.levels import grade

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
            "answer": [answer.to_dict() for answer in self.answer],
        }

    def __repr__(self) -> str:
        return f"<Puzzle {self.code}: {self}>"

    def __str__(self) -> str:
        return display.description(self)

    def _repr_html_(self) -> str:
        return str(display.figure(self))


def identity(kind: str, pool: Dice, cards: Cards) -> Identity:
    return kind, pool, tuple(sorted(cards))


def graded(
    kind: str, dice: tuple[int | None, ...], cards: Cards, faces: Dice, level: int | None = None
) -> Puzzle:
    """Solve dice and cards, and grade them unless a level is given. Raise Unfit if they are no puzzle."""
    pool = pool_of(dice)
    answers = KINDS[kind].solve(pool, cards, faces, level or 1)
    if level is None:
        level = grade(kind, pool, cards, answers)
        try:
            KINDS[kind].solve(pool, cards, faces, level)
        except Unfit:
            # Only level 1 has the weaker guarantee that these dice keep.
            level = 1
    return Puzzle(kind, level, faces, dice, cards, answers)


def from_code(code: str, *, language: str | None = None) -> Puzzle:
    """Return the puzzle that a code describes. Letter case, spaces and dashes do not matter."""
    with speaking(language):
        number = spelling.read(code)
        try:
            kind, level, faces, dice, cards = layout.unpack(number)
            answer = KINDS[kind].solve(pool_of(dice), cards, faces, level)
        except layout.LaterVersion:
            raise TenDiceError(
                _(
                    "This code has a mistake in it, or comes from a newer version of tendice_edu. "
                    "Check it, then update the package."
                )
            ) from None
        except (ValueError, Unfit):
            raise spelling.mistyped(code) from None
        if spelling.bare(code) != spelling.bare(spelling.spell(number)):
            raise spelling.mistyped(code)
        return Puzzle(kind, level, faces, dice, cards, answer)
