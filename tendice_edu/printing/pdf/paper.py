"""The size of the paper."""

import locale
import os
import re
from contextlib import suppress

from tendice_edu.inputs import one_of
from tendice_edu.locales import _

PAPERS = {"a4": "A4", "letter": "Letter"}
# In millimetres. The margins are wider than the edge that an office printer cannot reach.
SIZES = {"a4": (210, 297), "letter": (215.9, 279.4)}
MARGINS = {"x": 13, "top": 11, "bottom": 17}

# The territories whose paper is Letter in the Unicode CLDR, and the names that Windows gives them.
_LETTER_LANDS = re.compile(
    r"[_-](BZ|CA|CL|CO|CR|GT|MX|NI|PA|PH|PR|SV|US|VE|Belize|Canada|Chile|Colombia|Costa Rica|Guatemala|Mexico"
    r"|Nicaragua|Panama|Philippines|Puerto Rico|El Salvador|United States|Venezuela)\b"
)


def parse_paper(paper: object) -> str:
    """Return "a4" or "letter". None is the paper of the user's locale."""
    if paper is None:
        return "letter" if _LETTER_LANDS.search(_locale_name()) else "a4"
    return one_of(paper, _("The paper"), PAPERS)


def room_on(paper: str) -> tuple[float, float]:
    """Return the width and the height inside the margins."""
    width, height = SIZES[paper]
    return width - 2 * MARGINS["x"], height - MARGINS["top"] - MARGINS["bottom"]


def _locale_name() -> str:
    for variable in ("LC_ALL", "LC_PAPER", "LANG"):
        if name := os.environ.get(variable):
            return name
    with suppress(locale.Error):
        # Windows sets no variables. Without a second argument, this call changes nothing.
        return locale.setlocale(locale.LC_CTYPE)
    return ""
