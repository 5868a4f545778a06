"""One language's spelling dictionary, as `scripts/build_spelling.py` writes it.

A row has the word without accents, its spelling if that differs, how common it is, its marks, and for a
French or Spanish adjective its four forms.
"""

from collections.abc import Iterable
from typing import NamedTuple

from tendice_edu.caching import once
from tendice_edu.words.languages.tables import SortedTable, expanded
from tendice_edu.words.languages.text import normal

HEADING = "# tendice spelling, version 1. Sources and licences: NOTICE.txt"
STEPS = 4
"""Frequencies are on the Zipf scale, where 3 is once in a million words, in this many steps to the unit."""

SLOTS = "mfnMFN"
"""The marks of what a noun can be: masculine, feminine or neuter, and in capitals their plurals."""
ADJECTIVE_SLOTS = "mfMF"
VOWEL = "v"
"""It takes the article for a vowel: "l'homme", "el agua", "an hour"."""
CAPITAL = "^"
"""Stands before the spelling of a word that has a capital first letter."""
OUTSIDER = "?"
"""No dictionary has it, though people write it. The code of its own language may follow."""
_FAR_COMMONER = 1.0


class Written(NamedTuple):
    spelling: str
    frequency: float
    marks: str = ""
    adjective_forms: tuple[str, ...] = ()

    @property
    def is_word(self) -> bool:
        return not self.marks.startswith(OUTSIDER)

    @property
    def slots(self) -> set[str]:
        return set(self.marks) & set(SLOTS) if self.is_word else set()

    @property
    def home_language(self) -> str:
        return "" if self.is_word else self.marks[1:]


@once
def _table(language: str) -> SortedTable:
    return SortedTable("spelling", language)


def written(key: str, language: str) -> list[Written]:
    """Return everything that is written so, but for its accents and capitals."""
    return [_written(key, *cells) for cells in _table(language).rows(key)]


def _written(key: str, short: str, steps: str, marks: str = "", forms: str = "") -> Written:
    spelling = expanded(short.removeprefix(CAPITAL) or "0", key)
    if short.startswith(CAPITAL):
        spelling = spelling[0].upper() + spelling[1:]
    return Written(
        spelling, int(steps) / STEPS, marks, tuple(expanded(form, spelling) for form in forms.split())
    )


def letters(word: str) -> str:
    """A keyboard has no "œ", so "oe" is no mistake."""
    return normal(word).replace("œ", "oe")


def as_one(typed: str, rows: Iterable[Written]) -> Written | None:
    """Join the words that are spelt as typed: "essen" and "Essen". It gains a capital only if it must."""
    words = [row for row in rows if row.is_word and letters(row.spelling) == letters(typed)]
    if not words:
        return None
    best = max(words, key=lambda row: row.spelling.islower() == typed.islower()).spelling
    return Written(
        typed if best.islower() and "œ" not in best else best,
        max(row.frequency for row in words),
        "".join(row.marks for row in words),
        max(row.adjective_forms for row in words),
    )


def commoner_twins(word: Written, rows: Iterable[Written]) -> list[Written]:
    """Return what a rare word is more often a slip for: a "foret" is a drill, but mostly a "forêt"."""
    least = word.frequency + _FAR_COMMONER
    return [row for row in rows if word.spelling.isascii() and row.is_word and row.frequency >= least]
