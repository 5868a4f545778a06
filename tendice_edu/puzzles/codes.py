"""Opening a puzzle from its code. Neither the generator nor the grader has a part in it."""

from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _, speaking
from tendice_edu.puzzles import code_layout, code_spelling
from tendice_edu.puzzles.data import pool_of
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.kind import Unfit
from tendice_edu.puzzles.puzzle import Puzzle


def from_code(code: str, *, language: str | None = None) -> Puzzle:
    """Return the puzzle that a code describes. Letter case, spaces and dashes do not matter."""
    with speaking(language):
        number = code_spelling.read(code)
        try:
            kind, level, faces, dice, cards = code_layout.unpack(number)
            answer = KINDS[kind].solve(pool_of(dice), cards, faces, level)
        except code_layout.LaterVersion:
            raise TenDiceError(
                _(
                    "This code has a mistake in it, or comes from a newer version of tendice_edu. "
                    "Check it, then update the package."
                )
            ) from None
        except (ValueError, Unfit):
            raise code_spelling.mistyped(code) from None
        if code_spelling.bare(code) != code_spelling.bare(code_spelling.spell(number)):
            raise code_spelling.mistyped(code)
        return Puzzle(kind, level, faces, dice, cards, answer)
