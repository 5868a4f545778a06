"""One language's table of words, as `scripts/build_families.py` writes it.

After the heading come the rules for regular endings, an empty line, and the rows in order. A row has the
word without accents, its spelling if that differs, its standing, its dictionary forms and its links.
"""

import gzip
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from tendice_edu.caching import once
from tendice_edu.words.languages.families.affixes import AFFIXES
from tendice_edu.words.languages.text import folded

TABLES = Path(__file__).parents[2] / "data" / "families"
HEADING = "# tendice word families, version 1. Sources and licences: NOTICE.txt"

# The ending of an inflected form, and the endings that its dictionary form may have instead.
Endings = Mapping[str, Iterable[str]]


class Standing(StrEnum):
    FORM = ""  # only an inflection: "went"
    WORD = "w"  # in the dictionaries
    NAME = "n"  # often written, but not in the dictionaries


class Relation(StrEnum):
    DERIVED = "<"  # "dancer" from "dance"
    COMPOUND = "+"  # "football" from "foot"
    DOUBTFUL = "?"  # built like a derivative or a compound, with nothing in the meanings to confirm it
    COUSIN = "~"  # alike in both spelling and meaning: "song" and "sing"
    HOMOGRAPH = "="  # an inflection that is also a word of another meaning: "rose" and "rise"


class LexiconRow(NamedTuple):
    spelling: str
    standing: Standing
    lemmas: tuple[str, ...]
    links: tuple[tuple[Relation, str], ...]


def regular_lemmas(key: str, endings: Endings, is_word: Callable[[str], bool]) -> set[str]:
    """Return the words of which a folded word could be a regular inflection."""
    guesses = (key[:cut] + old for cut in range(2, len(key) + 1) for old in endings.get(key[cut:], ()))
    return set(filter(is_word, guesses))


class Lexicon:
    """The rows stay as sorted lines of text, which load at once and take little memory."""

    def __init__(self, language: str) -> None:
        text = gzip.decompress((TABLES / f"{language}.tsv.gz").read_bytes()).decode()
        rules, _, rows = text.partition("\n\n")
        self.affixes = AFFIXES[language]
        self.endings = {new: olds for new, *olds in (line.split("\t") for line in rules.split("\n")[1:])}
        self._lines = rows.splitlines()

    def rows(self, key: str) -> list[LexiconRow]:
        """Return the rows of every word that folds to this key."""
        start = bisect_left(self._lines, key + "\t")
        end = bisect_left(self._lines, key + "\n", start)
        return [_row(line) for line in self._lines[start:end]]

    def row(self, spelling: str) -> LexiconRow | None:
        return next((row for row in self.rows(folded(spelling)) if row.spelling == spelling), None)

    def words(self, key: str) -> list[str]:
        """Return the dictionary words that fold to this key."""
        return [row.spelling for row in self.rows(key) if row.standing is Standing.WORD]

    def is_word(self, key: str) -> bool:
        return bool(self.words(key))


def _row(line: str) -> LexiconRow:
    key, spelling, standing, lemmas, links = line.split("\t")
    spelling = spelling or key
    return LexiconRow(
        spelling,
        Standing(standing),
        tuple(_expanded(lemma, spelling) for lemma in lemmas.split()),
        tuple((Relation(link[0]), _expanded(link[1:], spelling)) for link in links.split()),
    )


def _expanded(short: str, spelling: str) -> str:
    """A leading digit says how many letters to drop from the row's word: "3e" in "dancing" is "dance"."""
    return spelling[: len(spelling) - int(short[0])] + short[1:] if short[0].isdigit() else short


@once
def lexicon(language: str) -> Lexicon:
    return Lexicon(language)
