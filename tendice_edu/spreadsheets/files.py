"""Opening whatever a teacher gives: the kind of file is told from its content, never from its name."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from tendice_edu import storage
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.inputs import shown
from tendice_edu.locales import N_, _, listing
from tendice_edu.spreadsheets import documents
from tendice_edu.spreadsheets.archive import Archive
from tendice_edu.spreadsheets.budget import Budget, OverBudget
from tendice_edu.spreadsheets.delimited import Dialect, split_column, split_text
from tendice_edu.spreadsheets.encodings import decode
from tendice_edu.spreadsheets.sheet import Spreadsheet, quoted
from tendice_edu.text import folded

Source = str | os.PathLike[str] | bytes
Splitter = Callable[[str, Dialect, Budget], Spreadsheet]
Result = TypeVar("Result")

ACCEPT = ".csv,.tsv,.txt,.md,.xlsx,.xlsm,.xls,.ods,.docx,.odt,.html,text/plain"

_NOT_A_LIST = N_(
    "“{name}” is not a list that can be read. Save it as .xlsx, .csv or .txt, or paste its text."
)
_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": N_(
        "“{name}” is an old Excel or Word file, or has a password. Save it as .xlsx or .docx with none."
    ),
    b"%PDF-": N_("“{name}” is a PDF. Copy the list from it, and paste it or save it as a text file."),
    b"{\\rtf": N_("“{name}” is rich text (RTF). Save it as plain text (.txt), or paste its text."),
}
_OTHER_ARCHIVES = {
    "collection.anki": N_("“{name}” is an Anki package. In Anki, export “Notes in Plain Text” instead."),
    "Index/": N_("“{name}” comes from Numbers or Pages. Export it as Excel, Word or CSV."),
}
_WEB_PAGE = re.compile(r"\s*(?:<\?xml|<!doctype html|<html|<table|<meta )", re.IGNORECASE)
_BINARY = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1e]")


def content_of(source: Source, name: str = "") -> tuple[bytes, str]:
    """Return the bytes of a path or an upload, and the name to call it by."""
    if isinstance(source, bytes | bytearray | memoryview):
        name = name or _("the list")
        if len(source) > storage.MAX_FILE_BYTES:
            raise storage.too_large(name, storage.MAX_FILE_BYTES)
        return bytes(source), name
    if not isinstance(source, str | os.PathLike) or re.search(r"[\0\n]|^\s*$", str(source)):
        raise TenDiceError(
            _("Give the path of a file, in quotes, not “{value}”.").format(value=shown(source))
        )
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (Path.expanduser raises on an unknown user)
    return storage.read_bytes(path), name or path.name


def pasted(text: str) -> bytes:
    """Return pasted text as the content of a file."""
    return text.encode("utf-8", errors="replace")


def read_sheets(
    content: bytes, dialect: Dialect, budget: Budget, split: Splitter = split_text
) -> list[Spreadsheet]:
    """Return the file's sheets that hold something, with their cells still raw. `split` reads plain text."""
    text, notes = (None, []) if content.startswith(b"PK\x03\x04") else _text_of(content, budget.name)
    if text is not None and not _WEB_PAGE.match(text):
        sheets = [split(text, dialect, budget)]
    else:
        try:
            sheets = (
                documents.web_page(text, dialect, budget)
                if text
                else _unpacked(Archive(content, budget), dialect)
            )
        except TenDiceError:
            raise
        except Exception as error:  # A damaged file fails in more ways than the parsers document.
            message = _(
                "“{name}” is damaged. Open it in its own program and save it again, or paste its text."
            )
            raise FileError(message.format(name=budget.name)) from error
    sheets = [split_column(sheet, dialect, budget) for sheet in sheets if sheet.rows]
    return [replace(sheet, notes=[*notes, *sheet.notes]) for sheet in sheets]


def _text_of(content: bytes, name: str) -> tuple[str, list[str]]:
    for start, message in _OTHER_KINDS.items():
        if content.startswith(start):
            raise FileError(_(message).format(name=name))
    text, notes = decode(content)
    head = text[:4000]
    if len(_BINARY.findall(head)) > max(2, len(head) / 100) or (head and not head.strip("\0")):
        raise FileError(_(_NOT_A_LIST).format(name=name))
    return text, notes


def _unpacked(archive: Archive, dialect: Dialect) -> list[Spreadsheet]:
    parts = archive.parts
    if "word/document.xml" in parts:
        return documents.word_document(archive, dialect)
    if "content.xml" in parts:
        return documents.open_document(archive, dialect)
    if any(part.startswith("xl/") and part.endswith(".xml") for part in parts):
        from tendice_edu.spreadsheets.workbooks import excel_sheets

        return excel_sheets(archive)
    known = (text for start, text in _OTHER_ARCHIVES.items() if any(part.startswith(start) for part in parts))
    raise FileError(_(next(known, _NOT_A_LIST)).format(name=archive.budget.name))


def read_each(
    sheets: Sequence[Spreadsheet], read: Callable[[Spreadsheet], Result | None], empty: FileError
) -> list[Result]:
    """Return what `read` makes of the sheets that it can read. If there is none, raise the first problem."""
    results, problems = [], []
    for sheet in sheets:
        try:
            if result := read(sheet):
                results.append(result)
        except OverBudget:
            raise
        except FileError as error:
            problems.append(error)
    if not results:
        raise problems[0] if problems else empty
    return results


def named_sheet(sheets: Sequence[Spreadsheet], name: object) -> Spreadsheet:
    for sheet in sheets:
        if sheet.name and folded(sheet.name) == folded(str(name)):
            return sheet
    if names := [sheet.name for sheet in sheets if sheet.name]:
        message = _("There is no sheet “{sheet}” with anything in it. Choose from: {sheets}.")
    else:
        message = _("There is no sheet “{sheet}”, because this file is not a workbook. Leave the sheet out.")
    raise FileError(message.format(sheet=shown(name), sheets=", ".join(names)))


def sheet_note(sheets: Sequence[Spreadsheet], chosen: Spreadsheet) -> list[str]:
    """Return a note on the sheets that were not read, if there are any."""
    if not (others := [f"“{quoted(sheet.name)}”" for sheet in sheets if sheet.name != chosen.name]):
        return []
    note = _("Only the sheet “{sheet}” was read. The workbook also has {others}.")
    return [note.format(sheet=chosen.name, others=listing(others))]
