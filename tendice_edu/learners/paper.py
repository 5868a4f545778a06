"""Printed sets, which are remembered so that they can be marked."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from tendice_edu.arithmetic.notation import chain
from tendice_edu.arithmetic.operations import MULTIPLY
from tendice_edu.learners.assignments import Assignment, Assignments
from tendice_edu.learners.classroom import Classroom

DICE, WORDS, TABLE = "puzzles", "word-puzzles", "table-facts"
# A sheet that is nobody's yet is kept under its number. No pupil's key can have a slash in it.
_SPARE = "/"


class Printed(NamedTuple):
    """One sheet. `key` is its pupil's, if it has one, and `codes` are in the order of the page."""

    key: str | None
    codes: Sequence[Any]


class TableFact(NamedTuple):
    """One fact on the sheet of a table. Its code is the list of its two numbers."""

    times: int
    table: int

    @property
    def question(self) -> str:
        return chain(MULTIPLY, self)

    @property
    def solution(self) -> str:
        return str(self.times * self.table)


def remember(classroom: Classroom, title: str, sheets: Sequence[Printed], activity: str = DICE) -> Assignment:
    """Keep a printed set as an assignment. One that is printed again on the same day is kept once."""
    are_alike = all(list(sheet.codes) == list(sheets[0].codes) for sheet in sheets)
    own = {key or f"{_SPARE}{number}": tuple(codes) for number, (key, codes) in enumerate(sheets, 1)}
    keys = tuple(sheet.key for sheet in sheets if sheet.key)
    assignments = Assignments(classroom)
    printed = Assignment(
        title,
        activity,
        max(len(sheet.codes) for sheet in sheets),
        pupils=keys if len(keys) == len(sheets) else None,
        codes=tuple(sheets[0].codes) if are_alike else (),
        own_codes={} if are_alike else own,
        on_paper=True,
    )
    for earlier in assignments.all():
        is_alike = replace(earlier, id=printed.id, made=printed.made) == printed
        if is_alike and earlier.made.astimezone().date() == printed.made.astimezone().date():
            return earlier
    assignments.keep(printed)
    return printed


def has_spare_sheets(assignment: Assignment) -> bool:
    return any(key.startswith(_SPARE) for key in assignment.own_codes)


def spare_sheet(assignment: Assignment, number: int | None) -> Sequence[Any]:
    """Return the codes of the sheet with this number, if it was printed for nobody in particular."""
    return assignment.own_codes.get(f"{_SPARE}{number}", ())
