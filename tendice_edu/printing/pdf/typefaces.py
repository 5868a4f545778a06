"""The fonts of a document, and the characters that none of them has."""

import json
import re
import unicodedata
from collections.abc import Set
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    import typst

FOLDER = Path(__file__).parent / "fonts"
FAMILIES = ("Tendice Print", "Tendice Greek")

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_IN_NO_FONT = "\U0010fffd"
_PROBE = b"""
#let (families, characters) = json(bytes(sys.inputs.data))
#set text(font: families)
#for character in characters { page(width: 20pt, height: 20pt, margin: 0pt, character) }
"""


@cache
def fonts(*, system: bool) -> "typst.Fonts":
    import typst

    return typst.Fonts(include_system_fonts=system, font_paths=[str(FOLDER)])


def fonts_for(text: str) -> tuple["typst.Fonts", list[str]]:
    """Return fonts for this text, and the characters that they lack.

    The system's fonts are slow to list and differ between machines, so they come in only when needed.
    """
    unusual = set(_NOT_ASCII.findall(text))
    # A font that has a private-use character has its own idea of what to draw for it.
    private = {character for character in unusual if unicodedata.category(character) == "Co"}
    foreign = _lacking(unusual - private, system=False)
    return fonts(system=bool(foreign)), sorted(private | _lacking(foreign, system=True))


def _lacking(characters: Set[str], *, system: bool) -> set[str]:
    """Typst draws the same box for every character that it cannot find, so look for that box."""
    if not characters:
        return set()
    import typst

    asked = sorted(characters)
    data = json.dumps([FAMILIES, [_IN_NO_FONT, *asked]], ensure_ascii=False)
    drawn = typst.compile(_PROBE, font_paths=fonts(system=system), format="svg", sys_inputs={"data": data})
    box, *pages = cast(list[bytes], drawn)
    return {character for character, page in zip(asked, pages, strict=True) if page == box}
