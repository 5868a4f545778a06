"""Ideas and dice words of several words, as the referee compares them."""

import unicodedata
from collections.abc import Container, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from tendice_edu.words.languages.families.affixes import AFFIXES
from tendice_edu.words.languages.families.kinship import Kinship, is_listed, kinship
from tendice_edu.words.languages.headwords import headword
from tendice_edu.words.languages.text import folded, normal, without_article

Phrase = tuple[str, ...]

_FOREIGN_PLURALS = ("s", "es", "x", "e", "n", "en")


def _runs(text: str) -> list[str]:
    """Split at hyphens, apostrophes and whatever else is not part of a word, and where digits begin."""
    if (plain := normal(text)).isalpha():
        return [plain]
    kinds = {"L": "letter", "M": "letter", "N": "digit"}
    runs = groupby(plain, lambda char: kinds.get(unicodedata.category(char)[0]))
    return ["".join(chars) for kind, chars in runs if kind]


@lru_cache(maxsize=4096)
def phrase(text: str, language: str) -> Phrase:
    """Return the words that carry the meaning: "la pomme de terre" gives "pomme" and "terre"."""
    runs = _runs(without_article(text, language))
    small = AFFIXES[language].small_words if language in AFFIXES else frozenset()
    return tuple([run for run in runs if run not in small] or runs or normal(text).split())


@lru_cache(maxsize=4096)
def readings(word: str, language: str) -> Sequence[Phrase]:
    """Return each word that a list's entry offers: "big, large (size)" offers two."""
    return list(dict.fromkeys(phrase(form, language) for form in headword(word, language).forms))


def contains(text: str, banned: Phrase, language: str) -> Kinship:
    """Say how surely the text holds the banned phrase. Holding only a part of it is doubtful."""
    words = phrase(text, language)
    each = [max((kinship(word, part, language) for word in words), default=Kinship.NONE) for part in banned]
    if not each:
        return Kinship.NONE
    found = max(min(each), min(max(each), Kinship.DOUBTFUL))
    if len(banned) > 1:
        joined = "".join(banned)
        found = max(found, *(kinship(word, joined, language) for word in words or [""]))
    return max(found, Kinship.DOUBTFUL) if folded("".join(banned)) in _joined(text) else found


@lru_cache(maxsize=1024)
def _joined(text: str) -> tuple[str, ...]:
    """Return what the text spells without its gaps: "rain bow", "k-i-n-g"."""
    runs = _runs(text)
    pairs = (first + second for first, second in pairwise(runs) if min(len(first), len(second)) > 2)
    return tuple(map(folded, ("".join(runs), *pairs)))


def contains_foreign(text: str, translation: Phrase, language: str, others: Container[str]) -> bool:
    """Say whether the text holds every word of a translation, alone or joined to one of these `others`."""
    words = phrase(text, language)
    return bool(translation) and all(
        any(_is_foreign_form(word, part, language) or _is_half_of(word, part, others) for word in words)
        for part in translation
    )


def _is_half_of(word: str, foreign: str, others: Container[str]) -> bool:
    """A borrowed compound hides a translation: French "football" for "pied"."""
    plain, half = folded(word), folded(foreign)
    rests = {plain.removeprefix(half), plain.removesuffix(half)} - {plain}
    return len(half) >= 3 and any(len(rest) >= 3 and len(plain) > 5 and rest in others for rest in rests)


def _is_foreign_form(word: str, foreign: str, language: str) -> bool:
    plain, wanted = folded(word), folded(foreign)
    if wanted not in plain:
        return False
    if plain == wanted or plain == wanted + "s":
        return True
    # A word of the idea's own language that only starts like the translation is not one: "main", "maine".
    if is_listed(word, language):
        return len(wanted) > 3 and plain.removeprefix(wanted) in _FOREIGN_PLURALS
    return len(wanted) > 3 or plain.removeprefix(wanted) in _FOREIGN_PLURALS
