"""CSV that Excel opens in columns, with its accents whole and no cell turned into a formula."""

import csv
import io
import re
from collections.abc import Iterable

from tendice_edu.locales import voice

MEDIA_TYPE = "text/csv"

_SIGNS = "=+\\-@＝＋－＠"
# A spreadsheet that expects another separator ignores the quotes, and starts a cell after each of its own.
_CELL_START = r"(?:^|(?<=[,;\t\r\n]))"
_FORMULA = re.compile(rf"{_CELL_START}(?=['\" \u00a0\u3000]*[{_SIGNS}])")
_GUARD = re.compile(rf"{_CELL_START}'(?=['\" \u00a0\u3000]*[{_SIGNS}])")
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """Return the rows as a file, with the separator and decimal mark of the language being spoken."""
    english = voice().language == "en"
    text = io.StringIO()
    writer = csv.writer(text, delimiter="," if english else ";")
    writer.writerows([_cell(value, "." if english else ",") for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object, decimal_mark: str) -> str:
    if value is None:
        return ""
    if isinstance(value, int | float):
        return str(value).replace(".", decimal_mark)
    return _FORMULA.sub("'", _UNWRITABLE.sub(" ", str(value)))


def unguarded(cell: str) -> str:
    """Return the text of an exported cell, without the apostrophes that kept it from being a formula."""
    return _GUARD.sub("", cell) if "'" in cell else cell
