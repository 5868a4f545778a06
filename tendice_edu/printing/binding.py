"""Putting the sheets and their key together as one document."""

from collections.abc import Sequence
from typing import Any

from tendice_edu.locales import _
from tendice_edu.printing.examples import examples_for
from tendice_edu.printing.gallery import Gallery
from tendice_edu.printing.keys import answer_key
from tendice_edu.printing.printout import Sheet
from tendice_edu.printing.sheet_pages import kind_headings, sheet_pages
from tendice_edu.printing.style import Style


def bound(sheets: Sequence[Sheet], style: Style, small_print: str, *, same: bool = False) -> dict[str, Any]:
    """Return the data of worksheet.typ. With `same`, every sheet has the same puzzles."""
    gallery, examples = Gallery(), examples_for(sheets)
    numbered = len(sheets) > 1 and not same
    labels = [_label(number) if numbered else None for number in range(1, len(sheets) + 1)]
    printed = [
        sheet_pages(sheet, label, examples, style, gallery)
        for sheet, label in zip(sheets, labels, strict=True)
    ]
    for followed in printed[:-1] if style.key == "none" else printed:
        followed["blank-back"] = followed["count"] % 2 == 1 and not style.one_sided

    keyed = [
        (" – ".join(filter(None, (label, sheet.name))) or None, sheet.puzzles)
        for sheet, label in zip(sheets, labels, strict=True)
    ]
    if same:
        keyed = [(None, sheets[0].puzzles)]
    key = None if style.key == "none" else answer_key(keyed, style, gallery)
    return _document(printed, key, small_print, gallery)


def first_page(sheets: Sequence[Sheet], style: Style, small_print: str, *, numbered: bool) -> dict[str, Any]:
    """Return the data of the document's first page alone."""
    gallery = Gallery()
    sheet = sheet_pages(sheets[0], _label(1) if numbered else None, examples_for(sheets), style, gallery)
    return _document([sheet | {"pages": sheet["pages"][:1]}], None, small_print, gallery)


def _label(number: int) -> str:
    return _("Sheet {number}").format(number=number)


def _document(
    sheets: list[dict[str, Any]], key: dict[str, Any] | None, small_print: str, gallery: Gallery
) -> dict[str, Any]:
    return {
        "sheets": sheets,
        "key": key,
        "note": small_print,
        "kinds": kind_headings(),
        "art": gallery.pictures,
    }
