"""A sheet of text, whatever kind of file it came from."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from tendice_edu.locales import _, ngettext

Item = TypeVar("Item")

# How a sheet is laid out is judged from this many rows, so that a long one costs no more.
SAMPLE = 400
MAX_NOTES = 500
NUMBER = re.compile(r"\d[\d.,\s]*%?")


@dataclass(frozen=True, slots=True)
class Row:
    """A row that is not empty. `number` is the one that the user sees in the file."""

    number: int
    cells: tuple[str, ...]
    after_gap: bool = False
    listed: bool = False
    """It had a bullet or a number."""
    prominent: bool = False
    """It was bold, or a heading."""

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " – ".join(self.filled)

    def note(self, message: str) -> str:
        """Fill a message's {row} and {text} in."""
        return message.format(row=self.number, text=quoted(self.text))

    def with_cells(self, cells: Iterable[str]) -> "Row":
        return Row(self.number, tuple(cells), self.after_gap, self.listed, self.prominent)


@dataclass(frozen=True, slots=True)
class Spreadsheet:
    """`separator` is what stood between the cells, as typed: ", " is not ",". A workbook has none."""

    rows: Sequence[Row]
    name: str = ""
    separator: str = ""
    notes: Sequence[str] = ()
    is_typed: bool = False
    """Its rows were lines of text, and not those of a table."""
    has_html: bool | None = None
    """What a flashcard program's export says of its cells."""


def numbered_rows(lines: Iterable[tuple[int, Sequence[str], bool]]) -> list[Row]:
    """Return the rows that hold something, from each line's number, cells and prominence."""
    rows: list[Row] = []
    gap = False
    for number, cells, prominent in lines:
        if any(cells):
            rows.append(Row(number, tuple(cells), gap and bool(rows), prominent=prominent))
        gap = not any(cells)
    return rows


def share(items: Sequence[Item], test: Callable[[Item], object]) -> float:
    """Return the share of the items that pass the test, from 0 to 1."""
    sample = items[:SAMPLE]
    return sum(1 for item in sample if test(item)) / len(sample) if sample else 0.0


def filled_columns(rows: Sequence[Row]) -> dict[int, list[str]]:
    """Return the cells that hold something, by column, from left to right."""
    columns: dict[int, list[str]] = {}
    for row in rows:
        for place, cell in enumerate(row.cells):
            if cell:
                columns.setdefault(place, []).append(cell)
    return dict(sorted(columns.items()))


def quoted(text: str) -> str:
    """Return a row or a cell, short enough to quote in a note."""
    return text if len(text) <= 70 else text[:69] + "…"


def left_out(row: Row) -> str:
    return row.note(_("Row {row} (“{text}”) is not part of the list, so it was left out."))


def read_as_title(row: Row) -> str:
    return row.note(_("Row {row} (“{text}”) was read as a title."))


def heads_numbers(rows: Sequence[Row]) -> bool:
    """Tell whether the first row has only text, and some of it over a column of numbers."""
    top, below = rows[0], rows[1:50]
    places = [place for place, cell in enumerate(top.cells[:60]) if cell]
    if len(places) < 2 or len(below) < 2 or any(not any(map(str.isalpha, cell)) for cell in top.filled):
        return False
    return any(share([row[place] for row in below], NUMBER.fullmatch) > 0.9 for place in places)


def limited(notes: Iterable[str]) -> tuple[str, ...]:
    """Return each note once. Past `MAX_NOTES`, the rest are counted."""
    distinct = tuple(dict.fromkeys(notes))
    if (more := len(distinct) - MAX_NOTES) <= 0:
        return distinct
    count = ngettext("There is {count} more note.", "There are {count} more notes.", more)
    return (*distinct[:MAX_NOTES], count.format(count=more))
