"""A puzzle as users hold it, and opening one from its code, in which the generator has no part."""

from dataclasses import dataclass
from typing import Any

from tendice_edu.arithmetic.operations import Dice
from tendice_edu.errors import TenDiceError
from tendice_edu.explanations.verdict import Verdict
from tendice_edu.locales import _, speaking
from tendice_edu.puzzles import display
from tendice_edu.puzzles.checking import check_answer
from tendice_edu.puzzles.codes import layout, spelling
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.data import Cards, PuzzleData, pool_of
from tendice_edu.puzzles.kinds.kind import Unfit
from tendice_edu.puzzles.levels import difficulty, grade

LEVELS = (1, 2, 3, 4, 5)
MAX_PUZZLES = 5000

Identity = tuple[str, Dice, Cards]


@dataclass(frozen=True, slots=True, repr=False)
class Puzzle(PuzzleData):
    """One puzzle, from `puzzle`, `generate`, `from_code` or a pack. A hidden die is None.

    >>> import tendice_edu as td
    >>> print(td.puzzle([5, 2, 4], ["add 7"]))
    Find two or more dice that make the goal. Dice: 5, 2, 4. Card: Add to make 7.
    """

    def check(self, answer: Any, *, language: str | None = None, signs: str | None = None) -> Verdict:
        """Judge an answer: a list of dice, a list of such lists, a hidden die's face, or a calculation.

        A wrong answer gives a Verdict that says what is wrong. Only one that cannot be read raises.

        >>> import tendice_edu as td
        >>> td.puzzle([5, 2, 4], ["add 7"]).check([5, 4]).message
        '5 + 4 = 9. That is too high by 2.'
        >>> td.puzzle([6, 2, 3, 3], ["any 24"]).check("(6 - 2) * (3 + 3)").ok
        True
        """
        with speaking(language, signs):
            return check_answer(self, answer)

    @property
    def hints(self) -> list[str]:
        """The hints that a screen gives, gentlest first. With several things to find, those for the first.

        >>> import tendice_edu as td
        >>> print(td.puzzle([5, 2, 4], ["add 7"]).hints[0])
        Pick a die smaller than 7, and count on to 7. Does another die fill the gap?
        """
        return [str(hint) for hint in KINDS[self.kind].hints(self, ())]

    @property
    def difficulty(self) -> float:
        """Orders the puzzles of one kind. `level` is its band: level 3 runs from 2.5 to just under 3.5.

        >>> import tendice_edu as td
        >>> easy, hard = td.puzzle([5, 2, 4], ["add 7"]), td.puzzle([6, 5, 4, 3, 2], ["multiply 60"])
        >>> easy.difficulty < hard.difficulty
        True
        """
        return difficulty(self)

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
            if KINDS[kind].misfit(dice, cards):
                raise spelling.mistyped(code)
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
