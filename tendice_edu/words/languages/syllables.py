"""Where a long word may be broken, by the hyphenation patterns of its language."""

from typing import TYPE_CHECKING

from tendice_edu.caching import once

if TYPE_CHECKING:
    import pyphen

_LEAST_LETTERS = 3


@once
def _patterns(language: str) -> "pyphen.Pyphen | None":
    import pyphen

    found = pyphen.language_fallback(language)
    return pyphen.Pyphen(lang=found, left=_LEAST_LETTERS, right=_LEAST_LETTERS) if found else None


def middle_break(word: str, language: str) -> int | None:
    """Return the start of the syllable that is nearest the middle, or None if none is known."""
    patterns = _patterns(language)
    places = patterns.positions(word) if patterns and word.isalpha() else ()
    return min(map(int, places), key=lambda place: abs(2 * place - len(word)), default=None)
