"""One language's table of words, as `scripts/build_families.py` writes it.

After the heading come the rules for regular endings, an empty line, and the rows in order. A row has the
word without accents, its spelling if that differs, its standing, its dictionary forms and its links.
"""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from tendice_edu.caching import once
from tendice_edu.words.languages.families.affixes import AFFIXES
from tendice_edu.words.languages.tables import DATA, SortedTable, expanded
from tendice_edu.words.languages.text import folded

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
    def __init__(self, language: str) -> None:
        self._table = SortedTable("families", language)
        self.affixes = AFFIXES[language]
        self.endings = {new: olds for new, *olds in (line.split("\t") for line in self._table.head[1:])}

    def rows(self, key: str) -> list[LexiconRow]:
        """Return the rows of every word that folds to this key."""
        return [_row(spelling or key, *cells) for spelling, *cells in self._table.rows(key)]

    def row(self, spelling: str) -> LexiconRow | None:
        return next((row for row in self.rows(folded(spelling)) if row.spelling == spelling), None)

    def words(self, key: str) -> list[str]:
        """Return the dictionary words that fold to this key."""
        return [cells[0] or key for cells in self._table.rows(key) if cells[1] == Standing.WORD]

    def is_word(self, key: str) -> bool:
        return bool(self.words(key))


def _row(spelling: str, standing: str, lemmas: str, links: str) -> LexiconRow:
    return LexiconRow(
        spelling,
        Standing(standing),
        tuple(expanded(lemma, spelling) for lemma in lemmas.split()),
        tuple((Relation(link[0]), expanded(link[1:], spelling)) for link in links.split()),
    )


class Exceptions(NamedTuple):
    """Pairs of words that the tables get wrong. Each is there both ways round."""

    relatives: frozenset[tuple[str, str]]
    strangers: frozenset[tuple[str, str]]


@once
def exceptions(language: str) -> Exceptions:
    relatives, strangers = set[tuple[str, str]](), set[tuple[str, str]]()
    for line in (DATA / "families" / f"{language}.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            word, *others = line.replace(":", "").replace("œ", "oe").split()
            pairs = strangers if ":" in line else relatives
            pairs.update(pair for other in others for pair in ((word, other), (other, word)))
    return Exceptions(frozenset(relatives), frozenset(strangers))


@once
def lexicon(language: str) -> Lexicon:
    return Lexicon(language)
