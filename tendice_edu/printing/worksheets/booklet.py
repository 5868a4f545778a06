"""Putting the sheets and their key together, as data for worksheet.typ."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from tendice_edu.locales import _
from tendice_edu.printing.pdf.printout import Sheet
from tendice_edu.printing.worksheets.examples import examples_for
from tendice_edu.printing.worksheets.gallery import Gallery
from tendice_edu.printing.worksheets.keys import answer_key
from tendice_edu.printing.worksheets.sheet_pages import foot, kind_headings, sheet_pages
from tendice_edu.printing.worksheets.style import Style
from tendice_edu.puzzles.puzzle import Puzzle

PUZZLES_IN_A_PART = 720
"""Typst sets so many in about 150 MB. An answer in the short key needs an eighth of what a puzzle does."""


@dataclass(frozen=True)
class Booklet:
    """With `numbered`, the sheets differ. Without it, the first one's key is everyone's."""

    template: ClassVar[str] = "worksheet"
    sheets: Sequence[Sheet]
    style: Style
    small_print: str
    numbered: bool

    def parts(self) -> Iterator[tuple[dict[str, Any], float]]:
        """Yield the document in parts that are small enough to set, each with the share done before it."""
        step = max(1, PUZZLES_IN_A_PART // max(len(sheet.puzzles) for sheet in self.sheets))
        everyone = range(len(self.sheets))
        keyed = everyone[: 0 if self.style.key == "none" else None if self.numbered else 1]
        plan = [(some, range(0)) for some in _runs(everyone, step)]
        if len(plan) == 1:
            plan = [(everyone, keyed)]
        else:
            plan += [
                (range(0), some) for some in _runs(keyed, step * (1 if self.style.key == "worked" else 8))
            ]
        for done, (printed, answered) in enumerate(plan):
            gallery = Gallery()
            sheets = [self._sheet(place, gallery) for place in printed]
            key = self._key(answered, gallery) | {"whole": answered == keyed} if answered else None
            yield self._document(sheets, key, gallery), done / len(plan)

    def first_page(self) -> dict[str, Any]:
        gallery = Gallery()
        sheet = self._sheet(0, gallery)
        return self._document([sheet | {"pages": sheet["pages"][:1], "blank-back": False}], None, gallery)

    @cached_property
    def _examples(self) -> Mapping[str, Puzzle]:
        return examples_for(self.sheets)

    def _label(self, place: int) -> str | None:
        return _("Sheet {number}").format(number=place + 1) if self.numbered else None

    def _sheet(self, place: int, gallery: Gallery) -> dict[str, Any]:
        sheet = sheet_pages(self.sheets[place], self._label(place), self._examples, self.style, gallery)
        followed = self.style.key != "none" or place + 1 < len(self.sheets)
        return sheet | {"blank-back": followed and sheet["count"] % 2 == 1 and not self.style.one_sided}

    def _key(self, places: range, gallery: Gallery) -> dict[str, Any]:
        def heading(place: int) -> str | None:
            name = self.sheets[place].name if self.numbered or len(self.sheets) == 1 else None
            return " – ".join(filter(None, (self._label(place), name))) or None

        return answer_key([(heading(at), self.sheets[at].puzzles) for at in places], self.style, gallery)

    def _document(
        self, sheets: list[dict[str, Any]], key: dict[str, Any] | None, gallery: Gallery
    ) -> dict[str, Any]:
        return {
            "sheets": sheets,
            "key": key,
            "note": self.small_print,
            "foot": foot(self.style, self.style.codes),
            "kinds": kind_headings(),
            "art": gallery.pictures,
        }


def _runs(places: range, length: int) -> list[range]:
    return [places[start : start + length] for start in range(0, len(places), length)]
