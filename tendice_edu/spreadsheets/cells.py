"""From raw cells to clean ones: no stray spaces, quotes, bullets or numbers, and columns in line."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tendice_edu.locales import _
from tendice_edu.spreadsheets.delimited import Dialect
from tendice_edu.spreadsheets.encodings import has_lost_letters, ungarbled
from tendice_edu.spreadsheets.export import unguarded
from tendice_edu.spreadsheets.markers import without_markers
from tendice_edu.spreadsheets.sheet import SAMPLE, Row, Spreadsheet, quoted, share
from tendice_edu.text import tidy

_WRAPPED = re.compile(r"'(.+)'|[“„«‘]\s?(.+?)\s?[”“»’]|=\"(.+)\"")
_HEADING = re.compile(r"#{1,4}\s+(?=\S)")
_GAP = re.compile(r"\t|  ")


def cleaned(sheet: Spreadsheet, dialect: Dialect) -> Spreadsheet:
    """In a list of pairs, a typed line keeps its wide gaps: one may be all that parts its two halves."""

    def clean(cell: str, is_line: bool) -> str:
        cell = unguarded(ungarbled(cell))
        return "\t".join(filter(None, map(tidy, _GAP.split(cell)))) if is_line else tidy(cell)

    rows = []
    for row in sheet.rows:
        is_line = dialect.typed is not None and len(row.filled) <= 1 + row.filled[0].strip().isdecimal()
        rows.append(row.with_cells(cell and clean(cell, is_line) for cell in row.cells))
    rows = unmarked(_unwrapped([row for row in rows if any(row.cells)]))
    if share(rows, lambda row: row.prominent) > 0.5:
        rows = [replace(row, prominent=False) for row in rows]
    if sheet.separator == "\t":
        rows = _lined_up(rows)
    return replace(sheet, rows=rows)


def _unwrapped(rows: list[Row]) -> list[Row]:
    if share(rows, lambda row: all(map(_WRAPPED.fullmatch, row.filled))) < 0.7:
        return rows
    return [row.with_cells(map(_inside, row.cells)) for row in rows]


def _inside(cell: str) -> str:
    match = _WRAPPED.fullmatch(cell)
    return match[1] or match[2] or match[3] if match else cell


def unmarked(rows: Sequence[Row]) -> list[Row]:
    """Take the bullets and numbers off the first cell of each row."""
    places = [next(place for place, cell in enumerate(row.cells) if cell) for row in rows]
    firsts = [row.cells[place] for row, place in zip(rows, places, strict=True)]
    result = []
    for row, place, before, after in zip(rows, places, firsts, without_markers(firsts), strict=True):
        if heading := _HEADING.match(before):
            after = before[heading.end() :]
        if after != before:
            cells = (*row.cells[:place], after, *row.cells[place + 1 :])
            row = Row(row.number, cells, row.after_gap, not heading, row.prominent or bool(heading))
        if any(row.cells):
            result.append(row)
    return result


def _lined_up(rows: list[Row]) -> list[Row]:
    """Line up a list that was typed with as many tabs as looked right."""
    shapes = Counter(tuple(place for place, cell in enumerate(row.cells) if cell) for row in rows[:SAMPLE])
    pairs = [shape for shape, _count in shapes.most_common() if len(shape) == 2]
    if any(len(shape) > 2 for shape in shapes):
        return rows
    if not pairs:
        return [row.with_cells(row.filled) for row in rows]
    if len(pairs) == 1:
        return rows
    first = pairs[0][0]
    return [
        row.with_cells(
            row.filled if len(row.filled) > 1 or any(row.cells[: first + 1]) else ["", *row.filled]
        )
        for row in rows
    ]


def harm(number: int, text: str) -> list[str]:
    """Return a note if a cell that is kept shows signs of harm."""
    if has_lost_letters(text):
        note = _("Row {row} (“{text}”) seems to have lost letters. Mend it, or save the file as “CSV UTF-8”.")
    elif text.startswith('"') and text.count('"') == 1:
        note = _("Row {row} (“{text}”) has a quotation mark that is never closed. It was kept as it is.")
    elif re.fullmatch(r"\d{4}-\d\d-\d\d.{0,9}|#NAME\?|#NOM\?|#¿NOMBRE\?", text):
        note = _("Row {row} (“{text}”) may have been changed by the spreadsheet. Check it.")
    else:
        return []
    return [note.format(row=number, text=quoted(text))]
