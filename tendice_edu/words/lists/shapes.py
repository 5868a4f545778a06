"""Lists that are not one word to a row: along a line, in a grid, or with translations on the next line."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from tendice_edu.errors import FileError
from tendice_edu.locales import _
from tendice_edu.spreadsheets.budget import Budget
from tendice_edu.spreadsheets.cells import unmarked
from tendice_edu.spreadsheets.sheet import SAMPLE, Row, Spreadsheet, filled_columns, share
from tendice_edu.words.languages.text import bare
from tendice_edu.words.lists.labels import is_header, is_numbered_title, sounds_like_title
from tendice_edu.words.lists.language_signs import clear_language, is_form_of, takes_turns
from tendice_edu.words.lists.typed_lines import is_typed_pair


def upright(sheet: Spreadsheet, budget: Budget, has_columns: bool) -> Spreadsheet:
    """Return the sheet with one word to a row. `has_columns` is true if the user has named some."""
    rows = list(sheet.rows)
    wide = [row for row in rows if len(row.filled) > 1]
    if not wide:
        return sheet
    titles = [row for row in rows if row.number < wide[0].number]
    body = rows[len(titles) :]
    if len(body) == 2 and len(wide[0].filled) > 3 and _two_languages_or_header(body):
        budget.spend("rows", max(len(row.cells) for row in body))
        turned = [
            Row(body[0].number, pair) for pair in zip_longest(*(row.cells for row in body), fillvalue="")
        ]
        return replace(sheet, rows=[*titles, *(row for row in turned if any(row.cells))])
    if any(is_header(row.cells) for row in rows[:20]):
        return sheet
    if (
        not has_columns
        and sheet.separator == ", "
        and share(wide, lambda row: is_form_of(*row.filled[:2])) > 0.7
    ):
        return replace(sheet, rows=[row.with_cells([", ".join(row.filled)]) for row in rows])
    cells_are_pairs = share([cell for row in body[:SAMPLE] for cell in row.filled], is_typed_pair) > 0.7
    if cells_are_pairs or (not has_columns and _is_word_bank(body, sheet)):
        budget.spend("rows", sum(len(row.filled) - 1 for row in body))
        cells = _down_the_columns(body) if body[0].prominent and len(body) > 1 else _along_the_rows(body)
        notes = (
            [*sheet.notes, _("Each cell was read as a word of its own.")] if len(body) > 1 else sheet.notes
        )
        return replace(sheet, rows=[*titles, *unmarked(cells)], notes=notes)
    return sheet


def _along_the_rows(body: Sequence[Row]) -> list[Row]:
    return [
        Row(row.number, (cell,), listed=row.listed) if place else row.with_cells([cell])
        for row in body
        for place, cell in enumerate(row.filled)
    ]


def _down_the_columns(body: Sequence[Row]) -> list[Row]:
    """Read a grid with a bold topic over each column."""
    cells = [(column, row) for row in body for column, cell in enumerate(row.cells) if cell]
    return [row.with_cells([row[column]]) for column, row in sorted(cells, key=lambda cell: cell[0])]


def _two_languages_or_header(body: Sequence[Row]) -> bool:
    first, second = (clear_language(row.filled) for row in body)
    return is_header([row.filled[0] for row in body]) or (first != second and None not in (first, second))


def _is_word_bank(body: Sequence[Row], sheet: Spreadsheet) -> bool:
    """Tell whether every cell is a word to play with, and none a translation."""
    cells = [cell for row in body[:SAMPLE] for cell in row.filled]
    if len(body) == 1:
        return len(cells) > 2
    if share(body, lambda row: len(row.filled) > 2) < 0.6 or share(cells, str.isdecimal) > 0.1:
        return False
    language = clear_language(cells)
    columns = [column for column in filled_columns(body[:SAMPLE]).values() if len(column) > 1]
    if language is None or any(clear_language(column) not in (language, None) for column in columns):
        return sheet.separator == ", " and share(body, lambda row: len(row.filled) > 4) > 0.6
    # "go, went, gone" and "chat, animal, un petit félin" are one word each.
    repeats = len(set(cells)) < 0.9 * len(cells)
    forms = share(body, lambda row: any(is_form_of(row.filled[0], cell) for cell in row.filled[1:])) > 0.4
    return (
        not repeats
        and not forms
        and all(clear_language(column) == language for column in columns if len(column) > 5)
    )


def paired_lines(sheet: Spreadsheet) -> Spreadsheet:
    """Join each word with the next line, where that is its translation, as on a page copied from Quizlet."""
    rows = list(sheet.rows)
    if share(rows, lambda row: len(row.filled) == 1) < 0.95:
        return sheet
    _refuse_spaces(rows)
    first = rows[0]
    titled = sounds_like_title(first.text) or (len(rows) % 2 and first.text[0].isupper())
    titles, body = (rows[:1], rows[1:]) if titled else ([], rows)
    if len(body) < 6:
        return sheet
    odd, even = (clear_language([row.text for row in body[side::2]]) for side in (0, 1))
    in_twos = all(row.after_gap != bool(place % 2) for place, row in enumerate(body[1:SAMPLE], 1))
    if in_twos and (odd is None or odd != even):
        by_turns = True
    else:
        by_turns = odd != even and None not in (odd, even)
        if not by_turns and not takes_turns([row.text for row in body]):
            return sheet
    if len(body) % 2 or not by_turns:
        raise FileError(
            _(
                "The lines seem to hold words and translations by turns, but one line has no partner. "
                "Put each word and its translation on one line, with a dash between them."
            )
        )
    pairs = [Row(a.number, (a.text, b.text)) for a, b in zip(body[::2], body[1::2], strict=True)]
    note = _("Every second line was read as the translation of the line above it.")
    return replace(sheet, rows=[*titles, *pairs], notes=[*sheet.notes, note])


def _refuse_spaces(rows: Sequence[Row]) -> None:
    """Refuse "le chat cat": nothing says where "la pomme de terre potato" should be split."""
    lines = [row.text for row in rows[:SAMPLE] if not is_numbered_title(row.text)]
    if len(lines) == 1 and lines[0].count(" ") > 6:
        raise FileError(
            _("Only spaces part the words. Put each on a line of its own, or put commas between them.")
        )
    if share(lines, lambda line: re.search(r"\w \w", bare(line))) < 0.85:
        return
    heads = clear_language([line.rpartition(" ")[0] for line in lines])
    tails = clear_language([line.rpartition(" ")[2] for line in lines])
    if heads and tails and heads != tails and len(lines) > 2:
        row = next(row for row in rows if row.text == lines[1])
        raise FileError(
            row.note(
                _(
                    "Only a space parts each word from its translation, as in row {row} (“{text}”). "
                    "Put a tab or a dash between them, or choose the space as the separator."
                )
            )
        )
