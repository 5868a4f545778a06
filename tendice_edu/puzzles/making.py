"""A puzzle that is written in code, as an entry of a pack is."""

from collections.abc import Iterable, Mapping

from tendice_edu.locales import speaking
from tendice_edu.puzzles.packs.entries import read_entry
from tendice_edu.puzzles.puzzle import Puzzle


def puzzle(
    dice: Iterable[int | str | None] | str,
    cards: Iterable[str | Mapping[str, object]] | str,
    kind: str | None = None,
    faces: Iterable[int] | int | str | None = None,
    *,
    language: str | None = None,
) -> Puzzle:
    """Solve and grade these dice and cards, or say why they make no puzzle. A hidden die is None or "?".

    Without a `kind`, it is "missing" for a hidden die, "choose" for several cards, "combine" for a card
    such as "any 24", and otherwise "find".

    >>> import tendice_edu as td
    >>> puzzle = td.puzzle([5, 2, 4], ["add 7"])
    >>> puzzle.kind, puzzle.level, puzzle.check([5, 2]).ok
    ('find', 1, True)
    """
    with speaking(language):
        return read_entry(
            {"dice": dice, "cards": cards, "faces": faces, **({} if kind is None else {"kind": kind})}, {}
        )
