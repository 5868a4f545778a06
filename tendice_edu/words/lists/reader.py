"""Reading a teacher's own word list, from a file or a paste."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePath

from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.inputs import short_list, whole_number
from tendice_edu.locales import _, voice
from tendice_edu.spreadsheets import files
from tendice_edu.spreadsheets.budget import Budget
from tendice_edu.spreadsheets.cells import cleaned
from tendice_edu.spreadsheets.delimited import DELIMITERS, Dialect, plain_lines
from tendice_edu.spreadsheets.sheet import (
    Row,
    Spreadsheet,
    filled_columns,
    limited,
    numbered_rows,
    unused_column,
)
from tendice_edu.words.languages.text import WORD_LANGUAGES, tidy, word_language
from tendice_edu.words.lists import anki, shapes, typed_lines
from tendice_edu.words.lists.columns import Columns, find_columns
from tendice_edu.words.lists.entries import entries_in, missing_translations, without_repeats
from tendice_edu.words.lists.labels import is_header, label_of
from tendice_edu.words.lists.language_signs import clear_language, evidence
from tendice_edu.words.lists.outline import outline_of
from tendice_edu.words.lists.pack_format import load_pack
from tendice_edu.words.wordlist import WordList

SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "space": " ", "none": ""}
_PACK = re.compile(r'\s*\{\s*"')
_JSON_LIST = re.compile(r'\s*\[\s*[\[{"]')


@dataclass(frozen=True, slots=True)
class ListChoices:
    """What the user has said about a list. The reader works out whatever is None. Columns count from 0."""

    language: str | None = None
    separator: str | None = None
    sheet: str | None = None
    columns: tuple[int, int | None] | None = None


@dataclass(frozen=True, slots=True)
class Reading:
    """A list, with what the editor needs to offer other choices. `samples` has a cell of each column."""

    words: WordList
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    columns: tuple[int, int | None] = (0, 1)
    samples: tuple[tuple[int, str], ...] = ()
    has_header: bool = False


def read_words(
    source: files.Source,
    language: str | None = None,
    *,
    columns: Sequence[int] | str | None = None,
    separator: str | None = None,
    sheet: str | None = None,
    name: str = "",
) -> WordList:
    """Read a word list from a path, or from the bytes of a file called `name`.

    It may be CSV, a workbook, a Word document, a Quizlet or Anki export, a typed list or a saved pack.
    `language` is that of the words. It is worked out unless given, and so are `separator`, `sheet` and
    `columns` (the words' and the translations', counting from 1). The result's `notes` say what was left out.
    """
    choices = ListChoices(
        language=None if language is None else word_language(language),
        separator=None if separator is None else SEPARATOR_NAMES.get(str(separator).lower(), str(separator)),
        sheet=sheet,
        columns=None if columns is None else _parse_columns(columns),
    )
    return understand(*files.content_of(source, name), choices).words


def _parse_columns(columns: Sequence[int] | str | int) -> tuple[int, int | None]:
    given = str(columns).split(",") if isinstance(columns, str | int) else columns
    places = [
        whole_number(place, _("A column"), 1, 1000) - 1 for place in short_list(given, _("The columns"), 2)
    ]
    if not places or len(set(places)) < len(places):
        raise TenDiceError(_("Give the column of the words, then that of the translations, such as 2,1."))
    return places[0], places[1] if len(places) > 1 else None


def understand(content: bytes, name: str, choices: ListChoices) -> Reading:
    text, notes = files.text_of(content, name) or ("", [])
    if _PACK.match(text):
        return Reading(load_pack(content, name))
    separator = choices.separator
    dialect = Dialect(
        is_header, typed_lines.is_typed_pair, separator and (separator if separator in DELIMITERS else "")
    )
    if export := anki.anki_export(plain_lines(text)):
        content = files.pasted(export.text)
        dialect = replace(dialect, separator=dialect.separator or export.separator)
    budget = Budget(name)
    sheets = _json_sheet(text, budget) or files.read_sheets(content, dialect, budget)

    def read(sheet: Spreadsheet) -> Reading:
        sheet = replace(sheet, notes=[*notes, *files.sheet_note(sheets, sheet), *sheet.notes])
        return _read(anki.without_markup(sheet, export), dialect, budget, choices)

    wanted = sheets if choices.sheet is None else [files.named_sheet(sheets, choices.sheet)]
    readings = files.read_each(wanted, read, _no_words(name))
    return replace(_best(readings), sheets=tuple(sheet.name for sheet in sheets if sheet.name))


def _json_sheet(text: str, budget: Budget) -> list[Spreadsheet]:
    """Read back what `tendice words --json` prints."""
    if not _JSON_LIST.match(text):
        return []
    with suppress(ValueError, RecursionError, TypeError, AttributeError):
        items = json.loads(text)
        keys = list(items[0]) if isinstance(items[0], dict) else []
        budget.spend("rows", len(items))
        budget.spend(
            "cells",
            len(items) * len(keys)
            if keys
            else sum(len(item) for item in items if isinstance(item, list | dict)),
        )
        rows = [keys, *([item.get(key) for key in keys] if keys else item for item in items)]
        cells = ([row] if isinstance(row, str) else [str(cell or "") for cell in row] for row in rows)
        return [Spreadsheet(numbered_rows((number, row, False) for number, row in enumerate(cells)))]
    return []


def _best(readings: list[Reading]) -> Reading:
    """Return the first sheet that is a word list, and not a cover or a page of notes."""
    translated = [
        each for each in readings if 2 * sum(bool(e.translation) for e in each.words) > len(each.words)
    ]
    readings = [each for each in readings if each.has_header] or readings
    longest = max(len(each.words) for each in readings)
    likely = [each for each in readings if len(each.words) >= min(longest, 20) * 0.5]
    return next((each for each in likely if each in translated), likely[0])


def _no_words(name: str) -> FileError:
    message = _(
        "There are no words in “{name}”. Put one word on each line, with its translation if you like."
    )
    return FileError(message.format(name=name))


def _read(raw: Spreadsheet, dialect: Dialect, budget: Budget, choices: ListChoices) -> Reading:
    sheet, name = cleaned(raw, dialect, budget), budget.name
    if choices.separator != "" and sheet.rows:
        sheet = shapes.upright(sheet, budget) if choices.columns is None else sheet
        sheet = typed_lines.split_lines(sheet, raw, None if dialect.separator else choices.separator)
        sheet = shapes.paired_lines(sheet)
    outline = outline_of(sheet.rows)
    if not outline.rows:
        raise _no_words(name)
    notes = [*sheet.notes, *outline.notes]
    cells = filled_columns(outline.rows)
    if choices.columns:
        lists = [_chosen(choices.columns, outline.header, outline.rows)]
    else:
        lists = find_columns(outline.header, outline.rows, choices.language, notes)
    budget.spend("rows", (len(lists) - 1) * len(outline.rows))
    main = lists[0]
    language = _language(choices.language, main, cells[main.word], notes)
    entries = without_repeats(entries_in(outline.rows, lists, outline.topics, language, notes), notes)
    if not entries:
        raise FileError("\n".join([str(_no_words(name)), *notes[-3:]]))
    used = set().union(*(columns.used for columns in lists))
    notes += [
        unused_column(place, column[0])
        for place, column in cells.items()
        if place not in used and not column[0].isdecimal()
    ]
    notes += missing_translations(entries)
    if row := anki.row_with_tags(outline.rows):
        notes.append(row.note(_("Row {row} (“{text}”) looks like HTML. It was kept as plain text.")))
    title = outline.title or tidy(PurePath(name).stem) or name
    words = WordList(title, language, tuple(entry for _number, entry in entries), notes=limited(notes))
    samples = tuple(
        (place, (outline.header and outline.header[place]) or column[0]) for place, column in cells.items()
    )
    return Reading(words, raw.name, (), (main.word, main.translation), samples, outline.header is not None)


def _chosen(places: tuple[int, int | None], header: Row | None, rows: Sequence[Row]) -> Columns:
    filled = filled_columns(rows)
    for place in places:
        if place is not None and place not in filled:
            raise FileError(
                _("Column {column} is empty. Choose from: {columns}.").format(
                    column=place + 1, columns=", ".join(str(other + 1) for other in filled)
                )
            )
    columns = Columns(*places)
    if header and (label := label_of(header[columns.word])):
        columns.language = label.language
    with suppress(FileError):
        details = find_columns(header, rows, None, [])[0].details
        columns.details = {role: place for role, place in details.items() if place not in places}
    return columns


def _language(given: str | None, columns: Columns, words: Sequence[str], notes: list[str]) -> str:
    seen = clear_language(words)
    if given and seen and given != seen and given in WORD_LANGUAGES and not columns.language:
        note = _(
            "The words look like the language “{seen}”, not “{language}”. Check the language and the columns."
        )
        notes.append(note.format(seen=seen, language=given))
    if language := given or columns.language or seen:
        return language
    language = next((code for code, _count in evidence(words).most_common(1)), voice().language)
    note = _(
        "The language of the words is not clear, so “{language}” was taken. Choose another if that is wrong."
    )
    notes.append(note.format(language=language))
    return language
