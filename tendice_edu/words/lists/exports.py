"""What programs export: Anki's header lines and HTML, and the JSON that `tendice words` prints."""

import html
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from tendice_edu.locales import _
from tendice_edu.spreadsheets.budget import Budget
from tendice_edu.spreadsheets.delimited import Dialect, plain_lines, split_text
from tendice_edu.spreadsheets.sheet import SAMPLE, Row, Spreadsheet, numbered_rows

_JSON_LIST = re.compile(r'\s*\[\s*[\[{"]')
_HEADER = re.compile(
    r"#(separator|html|tags|columns|notetype|deck|if matches|(?:guid|notetype|deck|tags) column):(.*)\n?"
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_MEDIA = re.compile(r"\[(?:sound|anki):[^\]\[]*\]|\[\[type:[^\]\[]*\]\]")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*?)(?:::[^{}]*)?\}\}")
_SIGNS = re.compile(r"\[sound:|&nbsp;|\{\{c\d+::")
_FORMATTING = re.compile(
    r"</(?:style|b|i|u|em|strong|div|span|font|p|li|su[bp])>|<br ?/?>|<img src=\"|&(?:amp|#x?\w+);"
)
_UNSEEN = re.compile(r"<(style|script|rt|rp)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL | re.IGNORECASE)
_ANSWER = re.compile(r"<hr id=\"?answer\"?>")
_BREAK = re.compile(r"</?(?:br|div|p|li|tr|td|hr)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][^<>]*>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w+;")


def split_export(text: str, dialect: Dialect, budget: Budget) -> Spreadsheet:
    """Split text, heeding Anki's header if it has one."""
    with suppress(ValueError, RecursionError, TypeError, AttributeError):
        if _JSON_LIST.match(text):
            return _json_sheet(json.loads(text), budget)
    text, settings = plain_lines(text), {}
    place = lines = len(text) - len(text.lstrip("\n"))
    while match := _HEADER.match(text, place):
        settings[match[1]], place, lines = match[2], match.end(), lines + 1
    if not settings:
        return split_text(text, dialect, budget)
    # A spreadsheet pads the header's lines with separators.
    plain = {key: value.strip(" \t,;").lower() for key, value in settings.items()}
    separator = _SEPARATORS.get(plain.get("separator", ""), settings.get("separator", ""))
    if len(separator) == 1 and separator in text[place:] and not dialect.separator:
        dialect = replace(dialect, separator=separator)
    # Empty lines in place of the header keep the rows' numbers.
    sheet = split_text(
        "\n" * (lines - 1) + settings.get("columns", "") + "\n" + text[place:], dialect, budget
    )
    unused = {value for key, value in plain.items() if key.endswith(" column")}
    rows = [
        row.with_cells("" if str(at) in unused else cell for at, cell in enumerate(row.cells, 1))
        for row in sheet.rows
    ]
    return replace(sheet, rows=[row for row in rows if row.filled], has_html=plain.get("html") != "false")


def _json_sheet(items: list[object], budget: Budget) -> Spreadsheet:
    keys = list(items[0]) if isinstance(items[0], dict) else []
    budget.spend("rows", len(items))
    budget.spend("cells", sum(len(keys or item) for item in items if isinstance(item, list | dict)))
    rows = [keys, *([item.get(key) for key in keys] if isinstance(item, dict) else item for item in items)]
    cells = ([str(cell or "") for cell in (row if isinstance(row, list) else [row])] for row in rows)
    return Spreadsheet(numbered_rows((number, row, False) for number, row in enumerate(cells)))


def without_markup(sheet: Spreadsheet) -> Spreadsheet:
    """Return the text of the cards. In a list that is not from Anki, "<b>" is just three characters."""
    if sheet.has_html is None:
        # Older versions write no header, and always separate with tabs.
        text = "\n".join(row.text for row in sheet.rows)
        if not _SIGNS.search(text) and not (sheet.separator == "\t" and _FORMATTING.search(text)):
            return sheet
    rows = [
        row.with_cells(_plain(cell, sheet.has_html is not False) for cell in row.cells) for row in sheet.rows
    ]
    # A card that was only a picture or a sound keeps a mark, so that it is reported.
    return replace(
        sheet, rows=[row if any(map(str.strip, row.cells)) else row.with_cells(["…"]) for row in rows]
    )


def _plain(field: str, has_html: bool) -> str:
    field = _CLOZE.sub(r"\1", _MEDIA.sub("", field))
    if not has_html:
        return field
    field = _ANSWER.split(_UNSEEN.sub("", field))[-1]
    return _ENTITY.sub(lambda match: html.unescape(match[0]), _TAG.sub("", _BREAK.sub(" ", field)))


def stray_markup(rows: Sequence[Row]) -> list[str]:
    note = _("Row {row} (“{text}”) looks like HTML. It was kept as plain text.")
    return [row.note(note) for row in rows[:SAMPLE] if "</" in row.text or "<br" in row.text][:1]
