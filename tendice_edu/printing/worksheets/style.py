"""How sheets are printed, whatever is on them."""

import re
from dataclasses import dataclass

from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import one_of, shown
from tendice_edu.locales import _
from tendice_edu.printing.pdf.paper import parse_paper
from tendice_edu.printing.pdf.renderer import parse_title

KEYS = ("none", "answers", "worked")

_ADDRESS = re.compile(r"https?://[^\s/]\S*", re.IGNORECASE)
_LONGEST_ADDRESS = 120  # A longer one makes a QR code too fine for the foot of a page.


@dataclass(frozen=True, slots=True)
class Style:
    title: str
    paper: str
    key: str
    codes: bool
    large_print: bool
    one_sided: bool
    address: str | None = None
    """Where the class plays, for the foot of each child's page."""

    @property
    def qr_room(self) -> int:
        """The millimetres that a page gives up to the address's QR code."""
        return 4 if self.address else 0


def usual_title() -> str:
    return _("Dice Pool puzzles")


def parse_style(
    title: object,
    paper: object,
    key: object,
    codes: bool,
    large_print: bool,
    one_sided: bool,
    address: object = None,
) -> Style:
    return Style(
        parse_title(title, usual_title()),
        parse_paper(paper),
        one_of(key, _("The key"), KEYS),
        bool(codes),
        bool(large_print),
        bool(one_sided),
        _parse_address(address),
    )


def _parse_address(address: object) -> str | None:
    text = "" if address is None else str(address).strip()
    if not text:
        return None
    whole = text if "://" in text else f"http://{text}"
    if len(whole.encode(errors="replace")) > _LONGEST_ADDRESS or not (
        whole.isprintable() and _ADDRESS.fullmatch(whole)
    ):
        raise TenDiceError(
            _(
                "“{address}” cannot be printed as the class’s address. "
                "Give a web address of at most {most} letters, such as http://192.168.1.20:8866."
            ).format(address=shown(text), most=_LONGEST_ADDRESS)
        )
    return whole
