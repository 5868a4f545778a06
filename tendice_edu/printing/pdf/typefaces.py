"""The fonts of a document, and the characters that none of them has."""

import gzip
import json
import re
import unicodedata
from collections.abc import Iterable, Set
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, cast

from tendice_edu.caching import once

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


@once
def _unpacked(script: str) -> TemporaryDirectory[str]:
    """Typst reads fonts only from a folder. This one lasts as long as the program."""
    folder = TemporaryDirectory(prefix="tendice-font-")
    font = gzip.decompress((FOLDER / "scripts" / f"{script}.ttf.gz").read_bytes())
    Path(folder.name, f"{script}.ttf").write_bytes(font)
    return folder


@cache
def _fonts(system: bool, scripts: tuple[str, ...]) -> "typst.Fonts":
    import typst

    return typst.Fonts(
        include_system_fonts=system, font_paths=[str(FOLDER), *(_unpacked(script).name for script in scripts)]
    )


def fonts(*, system: bool, scripts: tuple[str, ...] = ()) -> "typst.Fonts":
    return _fonts(system, scripts)


def _families(scripts: Iterable[str]) -> list[str]:
    """Left to itself, typst would set Hindi in a font for mathematics, which cannot join its letters."""
    return [*FAMILIES, *(f"Noto Sans {script}" for script in scripts)]


def fonts_for(text: str) -> tuple["typst.Fonts", list[str], list[str]]:
    """Return fonts for this text, the names of their families, and the characters that they lack.

    The system's fonts are slow to list and differ between machines, so they come in only when needed.
    """
    unusual = set(_NOT_ASCII.findall(text))
    # A font that has a private-use character has its own idea of what to draw for it.
    private = {character for character in unusual if unicodedata.category(character) == "Co"}
    named = {unicodedata.name(character, "").partition(" ")[0].title() for character in unusual}
    scripts = tuple(sorted(name for name in named if (FOLDER / "scripts" / f"{name}.ttf.gz").exists()))
    foreign = _lacking(unusual - private, scripts, system=False)
    lacking = sorted(private | _lacking(foreign, scripts, system=True))
    return fonts(system=bool(foreign), scripts=scripts), _families(scripts), lacking


def _lacking(characters: Set[str], scripts: tuple[str, ...], *, system: bool) -> set[str]:
    """Typst draws the same box for every character that it cannot find, so look for that box."""
    if not characters:
        return set()
    import typst

    asked = sorted(characters)
    data = json.dumps([_families(scripts), [_IN_NO_FONT, *asked]], ensure_ascii=False)
    drawn = typst.compile(
        _PROBE, font_paths=fonts(system=system, scripts=scripts), format="svg", sys_inputs={"data": data}
    )
    box, *pages = cast(list[bytes], drawn)
    return {character for character, page in zip(asked, pages, strict=True) if page == box}
