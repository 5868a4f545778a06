"""CSV that Excel opens in columns, with its accents whole and no cell turned into a formula."""

import csv
import io
import re
import sys
from collections.abc import Iterable
from contextlib import suppress

from tendice_edu.locales import voice

MEDIA_TYPE = "text/csv"

_REGION = r"Control Panel\International"
_SIGNS = "=+\\-@＝＋－＠"
# A spreadsheet that expects another separator ignores the quotes, and starts a cell after each of its own.
_CELL_START = r"(?:^|(?<=[,;\t\r\n]))"
_FORMULA = re.compile(rf"{_CELL_START}(?=['\" \u00a0\u3000]*[{_SIGNS}])")
_GUARD = re.compile(rf"{_CELL_START}'(?=['\" \u00a0\u3000]*[{_SIGNS}])")
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    separator, decimal_mark = _marks_of_windows() or ((",", ".") if voice().language == "en" else (";", ","))
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerows([_cell(value, decimal_mark) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _marks_of_windows() -> tuple[str, str] | None:
    """Excel follows the computer's region. Where that cannot be asked, the language stands in for it."""
    if sys.platform == "win32":
        import winreg

        with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, _REGION) as key:
            separator, decimal_mark = (winreg.QueryValueEx(key, name)[0] for name in ("sList", "sDecimal"))
            if separator in (",", ";") and decimal_mark in (",", "."):
                return separator, decimal_mark
    return None


def _cell(value: object, decimal_mark: str) -> str:
    if value is None:
        return ""
    if isinstance(value, int | float):
        return str(value).replace(".", decimal_mark)
    return _FORMULA.sub("'", _UNWRITABLE.sub(" ", str(value)))


def unguarded(cell: str) -> str:
    """Return the text of an exported cell, without the apostrophes that kept it from being a formula."""
    return _GUARD.sub("", cell) if "'" in cell else cell
