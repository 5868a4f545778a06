"""What any language is called."""

from pathlib import Path

from tendice_edu.caching import once
from tendice_edu.text import folded

_TABLE = Path(__file__).parents[1] / "data" / "language_names" / "names.tsv"


@once
def _rows() -> list[list[str]]:
    return [line.split("\t") for line in _TABLE.read_text(encoding="utf-8").splitlines()]


@once
def languages() -> dict[str, str]:
    """Map each code to the language's own name: "Українська"."""
    return {code: name for code, name, *_others in _rows()}


@once
def _codes() -> dict[str, str]:
    others = {folded(name): code for code, _own, *names in _rows() for name in names}
    return others | {folded(name): code for code, name in languages().items()}


def language_name(code: str) -> str:
    """A language that is not in the table is called by its code."""
    return languages().get(code, code)


def code_of(name: str) -> str | None:
    """Return "pl" for "Polish", "polonais" or "polski". A code is not a name."""
    return _codes().get(folded(name))
