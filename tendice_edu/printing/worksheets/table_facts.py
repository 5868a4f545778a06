"""A page of all the facts of a times table, each with its derivation to complete, as data for facts.typ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from tendice_edu.arithmetic.notation import sign
from tendice_edu.arithmetic.operations import MULTIPLY
from tendice_edu.explanations.explanation import derive_in_table
from tendice_edu.explanations.steps import Sum
from tendice_edu.locales import _
from tendice_edu.printing.pdf.printout import Sheet
from tendice_edu.printing.pdf.renderer import picture
from tendice_edu.printing.worksheets.layout import LARGE_PRINT
from tendice_edu.printing.worksheets.sheet_pages import foot
from tendice_edu.printing.worksheets.style import Style
from tendice_edu.puzzles.kinds.drafter import TABLE_LENGTH

_PAGES_IN_A_PART = 40
_LARGE_ON_A_PAGE = 4


@dataclass(frozen=True)
class FactsBooklet:
    """Every child has the same pages, so one key follows them."""

    template: ClassVar[str] = "facts"
    tables: Sequence[int]
    sheets: Sequence[Sheet]
    style: Style
    small_print: str

    def parts(self) -> Iterator[tuple[dict[str, Any], float]]:
        """Yield the document in parts that are small enough to set, each with the share done before it."""
        document, total = self._document(), len(self.sheets)
        step = max(1, _PAGES_IN_A_PART // len(document["pages"]))
        has_key, odd = self.style.key != "none", len(document["pages"]) % 2 and not self.style.one_sided
        children = [
            {"name": sheet.name, "blank-back": bool(odd and (has_key or number < total))}
            for number, sheet in enumerate(self.sheets, 1)
        ]
        key = {"title": _("Answers: {title}").format(title=self.style.title), "short-title": _("Answers")}
        for start in range(0, total, step):
            last = start + step >= total
            part = {"children": children[start : start + step], "key": key if has_key and last else None}
            yield document | part, start / total

    def first_page(self) -> dict[str, Any]:
        document = self._document()
        child = {"name": self.sheets[0].name, "blank-back": False}
        return document | {"pages": document["pages"][:1], "children": [child], "key": None}

    def page_count(self) -> int:
        return len(self.tables) * TABLE_LENGTH // self._on_a_page()

    def _on_a_page(self) -> int:
        return _LARGE_ON_A_PAGE if self.style.large_print else TABLE_LENGTH

    def _document(self) -> dict[str, Any]:
        cards = [_card(*fact) for fact in facts_in_order(self.tables)]
        size = self._on_a_page()
        return {
            "pages": [cards[start : start + size] for start in range(0, len(cards), size)],
            "count": self.page_count(),
            "across": 1 if self.style.large_print else 2,
            "zoom": LARGE_PRINT if self.style.large_print else 1,
            "instruction": _("Work out each fact from easier ones. Use the picture, and fill in every box."),
            "foot": foot(self.style, has_codes=False),
            "note": self.small_print,
        }


def facts_in_order(tables: Sequence[int]) -> list[list[int]]:
    return [[times, table] for table in tables for times in range(1, TABLE_LENGTH + 1)]


def _card(times: int, table: int) -> dict[str, Any]:
    fact, derivation = Sum(MULTIPLY, (times, table), times * table), derive_in_table(times, table)
    lines, found = [], list[int]()
    for step in derivation.steps:
        if step.sum.operation is not MULTIPLY or sorted(step.sum.terms) != sorted(fact.terms):
            lines.append(_line(step.sum, found))
            found.append(step.sum.result)
    return {
        "fact": _line(fact, ()),
        "strategy": derivation.strategy,
        "lines": lines,
        "picture": picture(derivation.picture.svg(paper=True), derivation.picture.description),
    }


def _line(equation: Sum, found: Sequence[int]) -> list[tuple[str, bool]]:
    """Return each number and sign, and whether the child fills it in. Earlier results are theirs to copy."""
    pieces = [
        piece
        for term in equation.terms
        for piece in ((sign(equation.operation), False), (str(term), term in found))
    ]
    return [*pieces[1:], ("=", False), (str(equation.result), True)]
