"""How sheets are printed, whatever is on them."""

from dataclasses import dataclass

from tendice_edu.inputs import one_of
from tendice_edu.locales import _
from tendice_edu.printing.pdf.paper import parse_paper
from tendice_edu.printing.pdf.renderer import parse_title

KEYS = ("none", "answers", "worked")


@dataclass(frozen=True, slots=True)
class Style:
    title: str
    paper: str
    key: str
    codes: bool
    large_print: bool
    one_sided: bool


def usual_title() -> str:
    return _("Dice Pool puzzles")


def parse_style(
    title: object, paper: object, key: object, codes: bool, large_print: bool, one_sided: bool
) -> Style:
    return Style(
        parse_title(title, usual_title()),
        parse_paper(paper),
        one_of(key, _("The key"), KEYS),
        bool(codes),
        bool(large_print),
        bool(one_sided),
    )
