"""Anki's text exports: the header lines, and the HTML in the fields."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tendice_edu.spreadsheets.sheet import SAMPLE, Row, Spreadsheet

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


@dataclass(frozen=True, slots=True)
class Export:
    """`text` has empty lines in place of the header, so that rows keep their numbers."""

    text: str
    separator: str | None
    has_html: bool
    bookkeeping: frozenset[int]


def anki_export(text: str) -> Export | None:
    """Return what the header says, or None if there is none."""
    settings = {}
    place = lines = len(text) - len(text.lstrip("\n"))
    while match := _HEADER.match(text, place):
        settings[match[1]], place, lines = match[2], match.end(), lines + 1
    if not settings:
        return None
    # A spreadsheet pads the header's lines with separators.
    plain = {key: value.strip(" \t,;").lower() for key, value in settings.items()}
    named = settings.get("separator", "")
    separator = _SEPARATORS.get(plain.get("separator", ""), named if len(named) == 1 else None)
    body = text[place:]
    columns = (value for key, value in plain.items() if key.endswith(" column"))
    return Export(
        text="\n" * (lines - 1) + settings.get("columns", "") + "\n" + body,
        separator=separator if separator and separator in body else None,
        has_html=plain.get("html") != "false",
        bookkeeping=frozenset(int(value) - 1 for value in columns if re.fullmatch("[0-9]{1,4}", value)),
    )


def without_markup(sheet: Spreadsheet, export: Export | None) -> Spreadsheet:
    """Return the text of the cards. In a list that is not from Anki, "<b>" is just three characters."""
    if export is None and not _looks_like_anki(sheet):
        return sheet
    has_html, unused = (export.has_html, export.bookkeeping) if export else (True, frozenset())
    rows = [
        row.with_cells(
            "" if place in unused else _plain(cell, has_html) for place, cell in enumerate(row.cells)
        )
        for row in sheet.rows
    ]
    # A card that was only a picture or a sound keeps a mark, so that it is reported.
    rows = [row if any(map(str.strip, row.cells)) else row.with_cells(["…"]) for row in rows]
    return replace(sheet, rows=rows)


def _looks_like_anki(sheet: Spreadsheet) -> bool:
    """Older versions write no header, and always separate with tabs."""
    text = "\n".join(row.text for row in sheet.rows)
    return bool(_SIGNS.search(text) or (sheet.separator == "\t" and _FORMATTING.search(text)))


def _plain(field: str, has_html: bool) -> str:
    field = _CLOZE.sub(r"\1", _MEDIA.sub("", field))
    if not has_html:
        return field
    field = _ANSWER.split(_UNSEEN.sub("", field))[-1]
    return _ENTITY.sub(lambda match: html.unescape(match[0]), _TAG.sub("", _BREAK.sub(" ", field)))


def row_with_tags(rows: Sequence[Row]) -> Row | None:
    return next((row for row in rows[:SAMPLE] if "</" in row.text or "<br" in row.text), None)
