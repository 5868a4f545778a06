"""A set of puzzles to play through, from whatever `td.play` is given."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import Any

from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import short_list, shown
from tendice_edu.learners.runner import digest
from tendice_edu.locales import _
from tendice_edu.puzzles.generator.recipe import Recipe
from tendice_edu.puzzles.packs import pack
from tendice_edu.puzzles.packs.entries import read_entry
from tendice_edu.puzzles.puzzle import MAX_PUZZLES, Puzzle, from_code


@dataclass(frozen=True, slots=True)
class PuzzleSet:
    """`title` is a pack's, as its file has it."""

    puzzles: Sequence[Puzzle]
    title: str = ""


def set_from(source: object) -> PuzzleSet:
    if isinstance(source, pack.Pack):
        return PuzzleSet(source.puzzles, source.title)
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _names_a_pack(source)):
        return set_from(pack.load_pack(source))
    alone = isinstance(source, str | Mapping) or not isinstance(source, Iterable)
    puzzles = tuple(map(_puzzle, [source] if alone else short_list(source, _("The puzzles"), MAX_PUZZLES)))
    if not puzzles:
        raise TenDiceError(_("The list has no puzzles in it. Give at least one."))
    return PuzzleSet(puzzles)


def source_of(chosen: PuzzleSet | Recipe) -> dict[str, Any]:
    """Return what tells one set's origin from another's. A pack that was replaced is another pack."""
    if isinstance(chosen, Recipe):
        *lists, goal = astuple(chosen)
        return {"recipe": [*map(list, lists), *[goal] * (goal is not None)]}
    return {"puzzles": digest(puzzle.code for puzzle in chosen.puzzles)}


def _names_a_pack(text: str) -> bool:
    """Codes have no vowels, so text with several is a pack's name, even if a misspelt one."""
    vowels = sum(letter in "aeiou" for letter in text.casefold())
    return vowels > 1 or pack.builtin_name(text) is not None or pack.looks_like_a_file(text)


def _puzzle(item: object) -> Puzzle:
    if isinstance(item, Puzzle):
        return item
    if isinstance(item, str):
        return from_code(item)
    if isinstance(item, dict):
        return read_entry(item, {})
    raise TenDiceError(
        _("“{value}” is not a puzzle. Give puzzles, a code in quotes, or the name of a pack.").format(
            value=shown(item)
        )
    )
