"""What is printed on a child's sheet, as data for worksheet.typ."""

from collections.abc import Mapping, Sequence
from typing import Any

from tendice_edu.arithmetic.operations import ANY, DIVIDE, MULTIPLY, SUBTRACT
from tendice_edu.art.qr import qr_svg
from tendice_edu.locales import _
from tendice_edu.printing.pdf.printout import Sheet
from tendice_edu.printing.pdf.renderer import picture
from tendice_edu.printing.worksheets.gallery import Gallery
from tendice_edu.printing.worksheets.layout import lay_out
from tendice_edu.printing.worksheets.panels import drawn_panel
from tendice_edu.printing.worksheets.style import Style
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.puzzle import Puzzle


def kind_headings() -> dict[str, dict[str, str]]:
    return {name: {"title": kind.title(), "instruction": _(kind.instruction)} for name, kind in KINDS.items()}


def foot(style: Style, has_codes: bool) -> dict[str, Any]:
    """Return what the foot of a page tells the child."""
    if style.address and has_codes:
        words = _("Stuck? Open “Dice puzzles” at this address, and type the code under the puzzle.")
    elif style.address:
        words = _("There is more to play at this address.")
    elif has_codes:
        words = _("Stuck? Ask your teacher. In “Dice puzzles”, the code under a puzzle opens its hints.")
    else:
        words = _("Finished? Check each answer once more.")
    code = picture(qr_svg(style.address, border=0), _("QR code of the link")) if style.address else None
    return {"words": words, "address": style.address, "qr": code, "room": style.qr_room}


def sheet_pages(
    sheet: Sheet, label: str | None, examples: Mapping[str, Puzzle], style: Style, gallery: Gallery
) -> dict[str, Any]:
    sizes, pages = lay_out(sheet.puzzles, examples, style.paper, style.large_print, style.qr_room)
    return {
        "name": sheet.name,
        "label": label,
        "rules": _rules(sheet.puzzles),
        "sizes": sizes._asdict(),
        "count": len(pages),
        "pages": [
            [
                {
                    "height": row.height,
                    "kind": row.panels[0].puzzle.kind if row.opens else None,
                    "panels": [
                        drawn_panel(
                            panel, panel.height if row.opens else row.height, sizes, style.codes, gallery
                        )
                        for panel in row.panels
                    ],
                }
                for row in rows
            ]
            for rows in pages
        ],
    }


def _rules(puzzles: Sequence[Puzzle]) -> str:
    """Return the rules that the key rests on, for the operations on this sheet."""
    used = {card.operation for puzzle in puzzles for card in puzzle.cards}
    if used == {ANY}:
        return _("Brackets come first. Then multiply and divide, and last add and subtract.")
    starting = {
        (True, True): _("To subtract or divide, start with the largest die."),
        (True, False): _("To subtract, start with the largest die."),
        (False, True): _("To divide, start with the largest die."),
    }
    ones = {
        (True, True): _("To multiply or divide, use at most one 1."),
        (True, False): _("To multiply, use at most one 1."),
        (False, True): _("To divide, use at most one 1."),
    }
    rules = (
        _("Always use two or more dice."),
        starting.get((SUBTRACT in used, DIVIDE in used)),
        ones.get((MULTIPLY in used, DIVIDE in used)),
    )
    return " ".join(filter(None, rules))
