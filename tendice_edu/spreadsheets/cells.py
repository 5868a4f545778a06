"""From raw cells to clean ones: no stray spaces, quotes, bullets or numbers, and columns in line."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tendice_edu.locales import _
from tendice_edu.spreadsheets.budget import Budget
from tendice_edu.spreadsheets.delimited import Dialect, split_text
from tendice_edu.spreadsheets.encodings import has_lost_letters, ungarbled
from tendice_edu.spreadsheets.export import unguarded
from tendice_edu.spreadsheets.markers import without_markers
from tendice_edu.spreadsheets.sheet import SAMPLE, Row, Spreadsheet, quoted, share
from tendice_edu.text import tidy

_WRAPPED = re.compile(r"'(.+)'|[“„«‘]\s?(.+?)\s?[”“»’]|=\"(.+)\"")
_HEADING = re.compile(r"#{1,4} +(?=\S)")


def cleaned(sheet: Spreadsheet, dialect: Dialect, budget: Budget) -> Spreadsheet:
    sheet = _split_again(sheet, dialect, budget)
    rows = [
        row.with_cells(tidy(unguarded(ungarbled(cell))) if cell else "" for cell in row.cells)
        for row in sheet.rows
    ]
    rows = unmarked(_unwrapped([row for row in rows if any(row.cells)]))
    if share(rows, lambda row: row.prominent) > 0.5:
        rows = [replace(row, prominent=False) for row in rows]
    if sheet.separator == "\t":
        rows = _lined_up(rows)
    return replace(sheet, rows=rows)


def _split_again(sheet: Spreadsheet, dialect: Dialect, budget: Budget) -> Spreadsheet:
    """Split a CSV file that Excel opened with the wrong separator, and so put in one column."""
    rows = sheet.rows
    if dialect.separator is not None or sheet.separator not in ("", ","):
        return sheet
    if share(rows, lambda row: len(row.filled) == 1) < 0.7:
        return sheet
    if share(rows, lambda row: re.search(r"\S[;,]\S|\t", row.filled[0])) < 0.7:
        return sheet
    # Empty lines keep the rows' numbers. The rows themselves are counted again as they are split.
    budget.spend("characters", rows[-1].number)
    budget.spend("rows", -len(rows))
    text = "".join(
        "\n" * (row.number - above) + ",".join(row.filled).replace("\n", " ")
        for above, row in zip([1, *(row.number for row in rows)], rows, strict=False)
    )
    again = split_text(text, dialect, budget)
    if not again.separator:
        return sheet
    return replace(again, name=sheet.name, notes=[*sheet.notes, *again.notes])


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


def doubts(number: int, text: str) -> list[str]:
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
