"""How closely two single words are related."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import product

from tendice_edu.words.languages.families import stems
from tendice_edu.words.languages.families.affixes import AFFIXES
from tendice_edu.words.languages.families.lexicon import (
    Lexicon,
    LexiconRow,
    Relation,
    Standing,
    exceptions,
    lexicon,
    regular_lemmas,
)
from tendice_edu.words.languages.families.origins import SHORTEST_STEM, first_parts, origins
from tendice_edu.words.languages.slips import slips
from tendice_edu.words.languages.text import folded

_GENERATIONS = 3
_LONGEST_WORD = 48
# A shorter word turns up inside others by chance too often to be worth a question.
_TELLING_LENGTH = 4
_UNSPACED_SCRIPT = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_TYPED_UMLAUT = re.compile("([aou])e")


class Kinship(IntEnum):
    NONE = 0
    DOUBTFUL = 1
    DERIVED = 2
    SAME = 3


@dataclass(frozen=True, slots=True)
class _Family:
    """`ancestors` has the weakest link on the best way to each. `listed` means that the table explains it."""

    key: str
    own: frozenset[str]
    lemmas: frozenset[str]
    ancestors: dict[str, Relation]
    cousins: frozenset[str]
    homographs: frozenset[str]
    listed: bool


def kinship(word: str, base: str, language: str) -> Kinship:
    """Say whether a word is the base, an inflection of it or made from it. Both are in normal form."""
    if word == base:
        return Kinship.SAME
    if max(len(word), len(base)) > _LONGEST_WORD:
        return _plain_kinship(folded(word), folded(base))
    if language not in AFFIXES:
        return _kinship_by_stems(word, base, language)
    first, second = _family(word, language), _family(base, language)
    # Two dictionary words may be forms of a third by chance: French "sort" and "sorte".
    if first.lemmas & second.own or second.lemmas & first.own:
        return Kinship.SAME
    if first.lemmas & second.lemmas and not (first.own and second.own):
        return Kinship.SAME
    relatives, strangers = exceptions(language)
    pairs = set(product(first.own or first.lemmas, second.own or second.lemmas))
    if pairs <= strangers:
        return Kinship.NONE
    if pairs & relatives:
        return Kinship.DERIVED
    down = {first.ancestors.get(lemma) for lemma in second.own or second.lemmas}
    up = {second.ancestors.get(lemma) for lemma in first.own or first.lemmas}
    if Relation.DERIVED in down | up or Relation.COMPOUND in down:
        return Kinship.DERIVED
    if any(down | up) or _cousins(first, second) or _alike(first, second, language):
        return Kinship.DOUBTFUL
    return Kinship.NONE


def inflection_of(word: str, base: str, language: str) -> bool:
    """Say whether the words can be forms of one word, even if one of them has another meaning too."""
    if folded(word) == folded(base):
        return True
    if max(len(word), len(base)) > _LONGEST_WORD:
        return False
    if language not in AFFIXES:
        return _kinship_by_stems(word, base, language) is Kinship.SAME
    return kinship(word, base, language) is Kinship.SAME or any(
        (Relation.HOMOGRAPH, lemma) in row.links
        for form, lemma in ((word, base), (base, word))
        for row in _rows(form, language)
    )


def is_listed(word: str, language: str) -> bool:
    return language in AFFIXES and len(word) <= _LONGEST_WORD and _family(word, language).listed


def may_be_plural(word: str, language: str) -> bool:
    """Say whether the word is only an inflection, or the inflection of a shorter one: "Häuser", "Kinder"."""
    if not is_listed(word, language):
        return False
    family = _family(word, language)
    return not family.own or any(len(lemma) < len(word) for lemma in family.lemmas)


def _kinship_by_stems(word: str, base: str, language: str) -> Kinship:
    """A word list is sure of an inflection. A stemmer only cuts off endings, so its word is a question."""
    ones, others = stems.lemmas(word, language), stems.lemmas(base, language)
    if ones & others:
        return Kinship.SAME
    ones = ones.union(*(stems.lemmas(form, language) for form in stems.unmutated(word, language)))
    pairs = [(one, other) for one in ones for other in others]
    if any(folded(stems.stem(one, language)) == folded(stems.stem(other, language)) for one, other in pairs):
        return Kinship.DOUBTFUL
    return max(
        _plain_kinship(folded(word), folded(base)),
        *(min(_plain_kinship(folded(one), folded(base)), Kinship.DOUBTFUL) for one in ones),
    )


def _plain_kinship(word: str, base: str) -> Kinship:
    if word == base:
        return Kinship.SAME
    if base in word and (len(base) >= _TELLING_LENGTH or _UNSPACED_SCRIPT.search(base)):
        return Kinship.DOUBTFUL
    same_but_for_the_end = len(base) > _TELLING_LENGTH and word[: len(base) - 1] == base[:-1]
    return Kinship.DOUBTFUL if same_but_for_the_end else Kinship.NONE


def _cousins(first: _Family, second: _Family) -> bool:
    # A die shows a dictionary word, so it is not the form of another that it looks like: "rose", "rise".
    # Nor is a word in its own right meant as a shorter one with an ending, unless a plural: "evening".
    meant = {base for base in first.homographs if not re.fullmatch(f"{base}(?!e?s$).+", first.key)}
    if (first.cousins | meant) & second.lemmas or second.cousins & first.lemmas:
        return True
    return bool(_roots(first) & _roots(second))


def _roots(family: _Family) -> set[str]:
    return {word for word, link in family.ancestors.items() if link is Relation.DERIVED}


def _alike(first: _Family, second: _Family, language: str) -> bool:
    """Judge by spelling, where the table cannot speak for one of the words."""
    if first.key == second.key:
        return True
    table = lexicon(language)
    for participle, verb in table.affixes.participles:
        if second.key.endswith(verb) and second.key.removesuffix(verb) + participle in map(
            folded, first.lemmas
        ):
            return True
    if first.listed and second.listed:
        # The lists can miss that a form belongs to a second word too.
        is_form = not first.own and len(second.key) > _TELLING_LENGTH
        return is_form and bool(regular_lemmas(first.key, table.endings, second.key.__eq__))
    if first.listed and second.key.startswith(first.key):
        return second.key[len(first.key) :] in table.affixes.plurals
    if len(second.key) >= _TELLING_LENGTH and second.key in first.key:
        return True
    # A misspelt dice word is still the dice word.
    if not first.listed and len(second.key) > _TELLING_LENGTH and second.key in slips(first.key, language):
        return True
    if any(origin.base == second.key for origin in origins(first.key, table.affixes, second.key.__eq__)):
        return True
    return second.key in regular_lemmas(first.key, table.endings, second.key.__eq__)


def _rows(word: str, language: str) -> list[LexiconRow]:
    """Return the word's own row, or else those that it could be with its accents put back."""
    table, key = lexicon(language), folded(word)
    rows = table.rows(key)
    if not rows and language == "de":
        rows = table.rows(_TYPED_UMLAUT.sub(r"\1", key))
    exact = [row for row in rows if row.spelling == word.replace("ß", "ss").replace("œ", "oe")]
    return exact if any(row.standing is not Standing.NAME for row in exact) else rows


@lru_cache(maxsize=8192)
def _family(word: str, language: str) -> _Family:
    table, key = lexicon(language), folded(word)
    rows = _rows(word, language)
    own = {row.spelling for row in rows if row.standing is not Standing.FORM}
    lemmas = own | {lemma for row in rows for lemma in row.lemmas}
    if not rows:
        lemmas = {
            word for guess in regular_lemmas(key, table.endings, table.is_word) for word in table.words(guess)
        }
    links = [link for lemma in lemmas if (row := table.row(lemma)) for link in row.links]
    listed = bool(lemmas)
    if not listed:
        own = lemmas = {key}
        links = [
            (Relation.DOUBTFUL, base) for part in _guessed_parts(key, table) for base in table.words(part)
        ]
    cousins, homographs = (
        frozenset(base for link, base in links if link is kind)
        for kind in (Relation.COUSIN, Relation.HOMOGRAPH)
    )
    # The lemma may be an inflection itself: "escritas", "escrito", "escribir".
    links += [
        (Relation.DERIVED, base) for lemma in lemmas - own if (row := table.row(lemma)) for base in row.lemmas
    ]
    ancestors: dict[str, Relation] = {}
    _climb(links, Relation.DERIVED, _GENERATIONS, table, ancestors)
    return _Family(key, frozenset(own), frozenset(lemmas), ancestors, cousins, homographs, listed)


_CLOSENESS = {Relation.DOUBTFUL: 1, Relation.COMPOUND: 2, Relation.DERIVED: 3}


def _climb(
    links: list[tuple[Relation, str]],
    so_far: Relation,
    generations: int,
    table: Lexicon,
    found: dict[str, Relation],
) -> None:
    for link, base in links:
        if link not in _CLOSENESS or link is so_far is Relation.DOUBTFUL:
            continue
        weakest = min(link, so_far, key=_CLOSENESS.__getitem__)
        # A doubt on a long way to a short word is mostly chance: "portion", "porter", "port".
        if generations < _GENERATIONS and weakest is Relation.DOUBTFUL and len(base) <= _TELLING_LENGTH + 1:
            continue
        found[base] = max(weakest, found.get(base, weakest), key=_CLOSENESS.__getitem__)
        if generations > 1 and (row := table.row(base)):
            _climb(list(row.links), weakest, generations - 1, table, found)


def _guessed_parts(key: str, table: Lexicon) -> set[str]:
    """Return the dictionary words from which a word that is not in the table seems to be made."""
    plain = {key.removesuffix(plural) for plural in table.affixes.plurals} | {key}
    parts = {origin.base for form in plain for origin in origins(form, table.affixes, table.is_word)}
    return parts or {part for form in plain for part in _chain(form, table, _GENERATIONS + 1)}


def _chain(key: str, table: Lexicon, most: int) -> list[str]:
    """Split a long compound into at most this many words, trying the longest first part first."""
    if table.is_word(key):
        return [key]
    for cut in range(len(key) - SHORTEST_STEM, SHORTEST_STEM, -1) if most > 1 else ():
        firsts = first_parts(key[:cut], table.affixes, table.is_word)
        if firsts and (rest := _chain(key[cut:], table, most - 1)):
            return firsts + rest
    return []
