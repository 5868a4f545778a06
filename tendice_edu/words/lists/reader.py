"""Reading a teacher's own word list in one pass: bytes, rows, a scored role for each column, entries."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.inputs import short_list, whole_number
from tendice_edu.locales import _, voice
from tendice_edu.spreadsheets import files
from tendice_edu.spreadsheets.budget import MAX_COLUMNS, Budget
from tendice_edu.spreadsheets.cells import cleaned
from tendice_edu.spreadsheets.delimited import DELIMITERS, Dialect
from tendice_edu.spreadsheets.roles import Preview, Roles, columns_of
from tendice_edu.spreadsheets.sheet import Spreadsheet, limited
from tendice_edu.words.languages.text import WORD_LANGUAGES, tidy, word_language
from tendice_edu.words.lists import exports, shapes
from tendice_edu.words.lists.columns import MEANING, WordCasting, cast_words
from tendice_edu.words.lists.entries import entries_in
from tendice_edu.words.lists.labels import is_header
from tendice_edu.words.lists.language_signs import clear_language, evidence
from tendice_edu.words.lists.outline import Outline
from tendice_edu.words.lists.pack_format import load_pack
from tendice_edu.words.lists.typed_lines import split_lines, typed_score
from tendice_edu.words.wordlist import WordList

_SEPARATORS = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "space": " ", "none": ""}
_PACK = re.compile(rb'[\0\s\xef\xbb\xbf\xfe\xff]*\{[\0\s]*"')


@dataclass(frozen=True, slots=True)
class ListChoices:
    """What the user has said about a list. The reader works out whatever is None."""

    language: str | None = None
    separator: str | None = None
    sheet: str | None = None
    roles: Roles | None = None

    @classmethod
    def parse(cls, language: object, separator: object, sheet: str | None, columns: object) -> "ListChoices":
        return cls(
            None if language is None else word_language(language),
            None if separator is None else _SEPARATORS.get(str(separator).lower(), str(separator)),
            sheet,
            None if columns is None else _parse_columns(columns),
        )


@dataclass(frozen=True, slots=True)
class Reading:
    """A list, with what a screen needs to offer other choices. A saved pack has no preview."""

    words: WordList
    preview: Preview | None = None
    sheet: str = ""
    sheets: tuple[str, ...] = ()

    def with_doubts(self, option: str) -> WordList:
        """Return the list, with a first note on any close reading and the `option` that settles it."""
        doubts = [doubt.settled_by(option) for doubt in self.preview.doubts] if self.preview else []
        return replace(self.words, notes=(*doubts, *self.words.notes))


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
    `columns` (the words' and the translations', counting from 1, then any meanings: "1,2,uk=3").
    The result's `notes` say what was left out.
    """
    choices = ListChoices.parse(language, separator, sheet, columns)
    return understand(*files.content_of(source, name), choices).with_doubts('columns="{}"')


def _parse_columns(columns: object) -> Roles:
    given = str(columns).split(",") if isinstance(columns, str | int) else columns
    roles, unnamed = {}, ["word", "translation"]
    items = short_list(given, _("The columns"), 60)
    for item in items:
        language, _sign, place = item.rpartition("=") if isinstance(item, str) else ("", "", item)
        role = MEANING + word_language(language) if language else unnamed.pop(0) if unnamed else ""
        roles[whole_number(place, _("A column"), 1, MAX_COLUMNS) - 1] = role
    if "word" in unnamed or len({*roles.values()} - {""}) < len(items):
        raise TenDiceError(_("Give the column of the words, then that of the translations, such as 2,1."))
    return roles


def understand(content: bytes, name: str, choices: ListChoices) -> Reading:
    if _PACK.match(content):
        return Reading(load_pack(content, name))
    separator, budget = choices.separator, Budget(name)
    dialect = Dialect(is_header, typed_score, separator and (separator if separator in DELIMITERS else ""))
    sheets = files.read_sheets(content, dialect, budget, exports.split_export)

    def read(sheet: Spreadsheet) -> Reading:
        sheet = replace(sheet, notes=[*files.sheet_note(sheets, sheet), *sheet.notes])
        sheet = cleaned(exports.without_markup(sheet), dialect)
        if separator != "":
            sheet = shapes.upright(sheet, budget, bool(choices.roles))
        sheet = split_lines(sheet, None if dialect.separator else separator)
        return _read(sheet if separator == "" else shapes.paired_lines(sheet), budget, choices)

    wanted = sheets if choices.sheet is None else [files.named_sheet(sheets, choices.sheet)]
    readings = files.read_each(wanted, read, _no_words(name))
    longest = min(20, max(len(each.words) for each in readings))
    best = max(readings, key=lambda reading: _list_points(reading, longest))
    return replace(best, sheets=tuple(sheet.name for sheet in sheets if sheet.name))


def _list_points(reading: Reading, longest: int) -> tuple[bool, ...]:
    """Score a sheet as a word list, and not a cover or a page of notes."""
    words, has_header = reading.words, reading.preview and any(reading.preview.headings.values())
    return (
        bool(has_header),
        2 * len(words) >= longest,
        2 * sum(bool(e.translation) for e in words) > len(words),
    )


def _no_words(name: str, *notes: str) -> FileError:
    message = _(
        "There are no words in “{name}”. Put one word on each line, with its translation if you like."
    )
    return FileError("\n".join([message.format(name=name), *notes]))


def _read(sheet: Spreadsheet, budget: Budget, choices: ListChoices) -> Reading:
    outline, name = Outline(sheet.rows, choices.language), budget.name
    if not outline.rows:
        raise _no_words(name)
    lists = cast_words(
        columns_of(outline.header, outline.rows), outline.rows, choices.language, choices.roles
    )
    budget.spend("rows", (len(lists) - 1) * len(outline.rows))
    notes = [*sheet.notes, *outline.notes]
    language = _language(choices.language, lists[0], notes)
    entries = entries_in(outline, lists, language, sheet.is_typed, notes)
    if not entries:
        raise _no_words(name, *notes[-3:])
    notes += [note for casting in lists for note in casting.surprises()] + exports.stray_markup(outline.rows)
    words = WordList(
        outline.title or tidy(PurePath(name).stem) or name, language, entries, notes=limited(notes)
    )
    return Reading(words, Preview.of(lists, outline.rows, lists[0].doubts()), sheet.name)


def _language(given: str | None, casting: WordCasting, notes: list[str]) -> str:
    seen, named = clear_language(casting.word.cells), casting.labels[casting.word.place].language
    if given and seen and given != seen and given in WORD_LANGUAGES and not named:
        note = _(
            "The words look like the language “{seen}”, not “{language}”. Check the language and the columns."
        )
        notes.append(note.format(seen=seen, language=given))
    if language := given or named or seen:
        return language
    language = next((code for code, _count in evidence(casting.word.cells).most_common(1)), voice().language)
    note = _(
        "The language of the words is not clear, so “{language}” was taken. Choose another if that is wrong."
    )
    notes.append(note.format(language=language))
    return language
