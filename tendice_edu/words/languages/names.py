"""What any language is called, and which way it is written."""

from pathlib import Path
from typing import NamedTuple

from tendice_edu.caching import once
from tendice_edu.text import folded

_TABLE = Path(__file__).parents[1] / "data" / "language_names" / "names.tsv"


class Language(NamedTuple):
    name: str
    """In the language itself: "Українська"."""
    direction: str
    """As HTML's `dir` takes it: "ltr", "rtl", or "auto" for a language that is not in the table."""


@once
def _rows() -> list[list[str]]:
    return [line.split("\t") for line in _TABLE.read_text(encoding="utf-8").splitlines()]


@once
def languages() -> dict[str, Language]:
    return {code: Language(name, direction) for code, direction, name, *_others in _rows()}


@once
def _codes() -> dict[str, str]:
    others = {folded(name): code for code, _direction, _own, *names in _rows() for name in names}
    return others | {folded(language.name): code for code, language in languages().items()}


def language_of(code: str) -> Language:
    """Return a language's own name and direction. One that is not in the table is called by its code."""
    return languages().get(code) or Language(code, "auto")


def code_of(name: str) -> str | None:
    """Return "pl" for "Polish", "polonais" or "polski". A code is not a name."""
    return _codes().get(folded(name))
