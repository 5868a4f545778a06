"""What the computer knows: everyday concepts, their words in four languages and the links between them.

`scripts/build_concepts.py` builds the tables from `scripts/sources/concepts/`.
"""

import gzip
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from pathlib import Path
from sys import intern

from tendice_edu.caching import once
from tendice_edu.words.builtin import split_gender
from tendice_edu.words.languages.families.lexicon import Relation, Standing, lexicon, regular_lemmas
from tendice_edu.words.languages.headwords import headword
from tendice_edu.words.languages.text import WORD_LANGUAGES, folded, normal, without_article
from tendice_edu.words.wordlist import Entry, Word, word_text

TABLES = Path(__file__).parent / "data" / "concepts"
HEADING = "# tendice concepts, version 2. Sources and licences: NOTICE.txt"
CEFR_LEVELS = ("A1", "A2", "B1", "B2")
CATEGORIES = ("name", "place", "title")
_GENDER_NOTE = " ("
_LONGEST_TEXT = 80
_LONGEST_PHRASE = 4
_FIRST_ASSOCIATION = 0.8
_FIRST_TRAIT = 0.4
_IN_A_SCENE = 0.34
_HALVING_RANK = 10


@dataclass(frozen=True, slots=True, eq=False)
class Concept:
    """One meaning. `key` is its English name, with a tag where that has several: "bat#animal".

    `part_of_speech` is "noun", "verb", "adjective", "name" or "other". `number` is its row in the tables.
    `categories` has those of `CATEGORIES` that it belongs to.
    """

    key: str
    level: str
    part_of_speech: str
    cells: Mapping[str, tuple[str, ...]] = field(repr=False)
    number: int = field(repr=False)
    categories: tuple[str, ...] = field(default=(), repr=False)

    @property
    def is_thing(self) -> bool:
        return self.part_of_speech in ("noun", "name")

    def word(self, language: str) -> str:
        """Return the usual word, with its article: "le chat"."""
        return self.cells[language][0].partition(_GENDER_NOTE)[0]

    def bare(self, language: str) -> str:
        """Return the usual word without its article: "chat"."""
        return without_article(self.word(language), language)

    def words(self, language: str) -> tuple[str, ...]:
        """Return the usual word, then its synonyms."""
        return tuple(cell.partition(_GENDER_NOTE)[0] for cell in self.cells[language])

    def gender(self, language: str) -> str | None:
        return split_gender(self.cells[language][0], language)[1] if self.part_of_speech == "noun" else None

    def meanings(self, language: str) -> dict[str, str]:
        return {other: self.word(other) for other in WORD_LANGUAGES if other != language}

    def entry(self, language: str) -> Entry:
        """Return the concept as a word of a list, with its meanings."""
        meanings, gender = self.meanings(language), self.gender(language)
        return Entry(self.word(language), meanings.get("en"), None, gender, self.part_of_speech, meanings)

    def within(self, level: str) -> bool:
        """Say whether a learner at this level can be expected to know the concept."""
        return CEFR_LEVELS.index(self.level) <= CEFR_LEVELS.index(level.upper())


def table_lines(name: str) -> list[str]:
    """Return the rows of a built table, without its heading."""
    return gzip.decompress((TABLES / f"{name}.tsv.gz").read_bytes()).decode().splitlines()[1:]


@once
def concepts() -> tuple[Concept, ...]:
    """Return every concept, in the order of the tables."""
    rows = enumerate(line.split("\t") for line in table_lines("concepts"))
    return tuple(
        Concept(
            key,
            intern(level),
            intern(part),
            {code: tuple(cells[at].split(",")) for at, code in enumerate(WORD_LANGUAGES)},
            number,
            tuple(categories.split()),
        )
        for number, (key, level, part, categories, *cells) in rows
    )


@once
def _by_key() -> dict[str, Concept]:
    return {concept.key: concept for concept in concepts()}


def concept(key: str) -> Concept:
    return _by_key()[key]


@once
def _links() -> dict[Concept, dict[Concept, float]]:
    known = concepts()
    found: dict[Concept, dict[Concept, float]] = {source: {} for source in known}
    for source, row in zip(known, table_lines("written"), strict=True):
        associations, traits, scene = row.split("\t")
        for numbers, first, least in (
            (associations, _FIRST_ASSOCIATION, 0.0),
            (traits, _FIRST_TRAIT, 0.0),
            (scene, 0.0, _IN_A_SCENE),
        ):
            for rank, number in enumerate(numbers.split()):
                target, written = known[int(number)], max(first / (1 + rank / _HALVING_RANK), least)
                # A link that is written at both ends is stronger than either.
                strength = 1 - (1 - found[source].get(target, 0)) * (1 - written)
                found[source][target] = found[target][source] = strength
    return {source: dict(sorted(row.items(), key=lambda link: -link[1])) for source, row in found.items()}


def links(source: Concept) -> Mapping[Concept, float]:
    """Return the written links, whichever end they were written at, strongest first.

    A strength runs from about 0.2 (last of a long list) to 0.96 (first of both). No link here is computed.
    """
    return _links()[source]


@dataclass(frozen=True, slots=True)
class _Index:
    exact: dict[str, list[Concept]]
    loose: dict[str, list[Concept]]


def _loose(word: str) -> str:
    return folded(word).replace("-", " ")


@once
def _index(language: str) -> _Index:
    index = _Index({}, {})
    # A concept's usual word comes before another's synonym, and an easy concept before a hard one.
    spellings = [
        (place > 0, known.level, known.number, without_article(word, language), known)
        for known in concepts()
        for place, word in enumerate(known.words(language))
    ]
    for *_, word, known in sorted(spellings):
        index.exact.setdefault(normal(word), []).append(known)
        # People also write "popcorn" for "pop-corn", and "icecream".
        for spelling in {loose := _loose(word), loose.replace(" ", "")}:
            index.loose.setdefault(spelling, []).append(known)
    return index


def dictionary_forms(word: str, language: str) -> list[str]:
    """Return the folded words of which this one may be an inflection: "mice" gives "mouse"."""
    table, key = lexicon(language), folded(word)
    rows = table.rows(key)
    listed = {lemma for row in rows for lemma in row.lemmas}
    listed |= {base for row in rows for link, base in row.links if link is Relation.HOMOGRAPH}
    if any(row.standing is Standing.WORD for row in rows):
        return sorted(map(folded, listed))
    known = _index(language).loose
    regular = regular_lemmas(key, table.endings, lambda lemma: lemma in known or table.is_word(lemma))
    return sorted(regular.union(map(folded, listed)))


def _inflected(bare: str, language: str) -> list[Concept]:
    parts = _loose(bare).split()
    if len(parts) > _LONGEST_PHRASE:
        return []
    loose = _index(language).loose
    phrases = product(*([part, *dictionary_forms(part, language)] for part in parts))
    return [known for phrase in phrases for known in loose.get(" ".join(phrase), ())]


def look_up(word: Word, language: str) -> tuple[Concept, ...]:
    """Return the concepts that a word can mean, likeliest first: none if it is unknown.

    The word may have an article, be inflected or lack its accents. An entry of a built-in pack
    gives only the concept that the pack means, and a teacher's may have a textbook's marks.
    """
    if language not in WORD_LANGUAGES or len(word_text(word)) > _LONGEST_TEXT:
        return ()
    return _look_up(word, language)


@lru_cache(maxsize=8192)
def _look_up(word: Word, language: str) -> tuple[Concept, ...]:
    if isinstance(word, Entry):
        senses = _look_up(word.word, language) or _look_up(headword(word.word, language).spoken, language)
        return (_meant_by(word, senses, language) or senses) if len(senses) > 1 else senses
    index, bare = _index(language), without_article(word, language)
    found = (
        index.exact.get(normal(word))
        or index.exact.get(normal(bare))
        or index.loose.get(_loose(bare))
        or _inflected(bare, language)
    )
    if len(found) < 2:
        return tuple(found)
    # "le tour" and "la tour" differ by their article, "Essen" and "essen" by their capital.
    return tuple(sorted(dict.fromkeys(found), key=lambda known: _unlike(known, word, language)))


def _unlike(known: Concept, word: str, language: str) -> tuple[bool, bool]:
    same_letters = known.bare(language) == without_article(word, language)
    return normal(known.word(language)) != normal(word), not same_letters


def _meant_by(entry: Entry, senses: tuple[Concept, ...], language: str) -> tuple[Concept, ...]:
    """Choose among a word's senses by its meanings, or by the teacher's translation."""
    if exact := tuple(known for known in senses if known.meanings(language) == entry.meanings):
        return exact
    others = [other for other in WORD_LANGUAGES if other != language]
    translated = {known for other in others for known in look_up(entry.translation or "", other)}
    return tuple(known for known in senses if known in translated)


def means(word: str, meant: Concept, language: str) -> bool:
    """Say whether the word is the concept's usual word, a synonym, or an inflection of one of them."""
    found = look_up(word, language)
    # "glasses" is a word of its own, and the plural of "glass" too.
    return meant in found or (bool(found) and meant in _inflected(without_article(word, language), language))


def translations(word: str, language: str) -> dict[str, tuple[str, ...]]:
    """Return the word's translations, without articles, in each other language. Unknown words give {}."""
    found = look_up(word, language)
    return {
        other: tuple(
            dict.fromkeys(without_article(name, other) for known in found for name in known.words(other))
        )
        for other in WORD_LANGUAGES
        if found and other != language
    }
