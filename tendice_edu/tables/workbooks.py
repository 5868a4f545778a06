"""Reading the sheets of an Excel workbook."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import repeat
from typing import Any

from tendice_edu.locales import _
from tendice_edu.tables.table import Sheet, numbered_rows

MAX_COLUMNS = 1000

_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f])_")


def excel_sheets(content: bytes, archive: zipfile.ZipFile) -> list[Sheet]:
    """Return the sheets that are not hidden."""
    import openpyxl

    parts = (part for part in archive.namelist() if "worksheets/" in part)
    has_formulas = any(_FORMULA.search(archive.read(part)) for part in parts)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # openpyxl warns of styles and features that do not matter here.
        values = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
        formulas = openpyxl.load_workbook(io.BytesIO(content), read_only=True) if has_formulas else None
        return [
            _sheet(sheet, formulas and formulas[sheet.title])
            for sheet in values.worksheets
            if sheet.sheet_state == "visible"
        ]


def _sheet(values: Any, formulas: Any) -> Sheet:
    notes: list[str] = []

    def lines() -> Iterator[tuple[int, list[str], bool]]:
        typed_rows = _rows(formulas) if formulas else repeat(())
        for number, (row, typed) in enumerate(zip(_rows(values), typed_rows, strict=False), 1):
            cells = [
                _text(cell, typed[place].value if typed else None, notes) for place, cell in enumerate(row)
            ]
            bold = all(cell.font and cell.font.b for cell, text in zip(row, cells, strict=True) if text)
            yield number, cells, bold

    return Sheet(numbered_rows(lines()), name=values.title, notes=notes)


def _rows(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # Some programs state a wrong size, which would cut the list short.
    return (row[:MAX_COLUMNS] for row in sheet.iter_rows())


def _text(cell: Any, typed: object, notes: list[str]) -> str:
    """Return a cell as it was typed, as far as the workbook still knows."""
    value = cell.value
    formula = typed if isinstance(typed, str) and typed.startswith("=") else ""
    if value is None:
        return formula if cell.data_type == "n" else ""
    if cell.data_type == "e":
        if formula.startswith(("=-", "=+")):
            return formula[1:]  # Excel takes an ending such as "-ment" for a formula.
        notes.append(
            _("Cell {cell} holds the error {error}, so it was read as empty.").format(
                cell=cell.coordinate, error=value
            )
        )
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), str(value))
