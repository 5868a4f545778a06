"""Single words against a language's dictionary and a game's own list: known, or meant for another."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tendice_edu.words.concepts import look_up
from tendice_edu.words.languages.dictionary import (
    SLOTS,
    VOWEL,
    Written,
    as_one,
    commoner_twins,
    letters,
    written,
)
from tendice_edu.words.languages.headwords import headword
from tendice_edu.words.languages.slips import slips
from tendice_edu.words.languages.text import WORD_LANGUAGES, folded, normal, without_article
from tendice_edu.words.wordlist import Entry

WORD = re.compile(r"\w[\w\u0300-\u036f\u0900-\u0dff]*(?:['’-]\w+)*")
_JOINT = re.compile("(['’-])")
_CLITICS = {"fr": "c d j l m n s t qu jusqu lorsqu puisqu quelqu", "en": "s", "de": "s"}
_GERMAN_JOINTS = ("", "s", "n", "en", "es")
_LONGEST = 32
_SHORTEST = 3

# On the scale of the dictionary's frequencies.
_LISTED = 6.1
_EVERYDAY = 0.9
_ACCENT = 0.4
_COMPOUND = 0.8
_SURELY_MEANT = 2.75
_AS_TYPED = 0.7
_TWIN = 1.0
# An idea is seldom one of the very commonest words, such as "the".
_COMMONEST = 4.75


class Meant(NamedTuple):
    likelihood: float
    spelling: str


class Speller:
    def __init__(self, language: str, listed: tuple[Entry, ...]) -> None:
        self.language = language
        self.entries = {
            normal(each) for entry in listed for each in (entry.word, headword(entry.word, language).spoken)
        }
        self._own: dict[str, list[Written]] = defaultdict(list)
        for form in dict.fromkeys(form for entry in listed for form in headword(entry.word, language).forms):
            for word in WORD.findall(form):
                self._own[folded(word)].append(Written(word, _LISTED))

    def _rows(self, key: str) -> list[Written]:
        rows = written(key, self.language) if self.language in WORD_LANGUAGES else []
        return rows + self._own[key] if key in self._own else rows

    def _exact(self, typed: str) -> list[Written]:
        return [row for row in self._rows(folded(typed)) if letters(row.spelling) == letters(typed)]

    def known(self, typed: str) -> Written | None:
        """Return a word that is rightly spelt, with any capital that it must have."""
        if typed.isdecimal():
            return Written(typed, _LISTED)
        return as_one(typed, self._rows(folded(typed))) or self._joined(typed)

    def _piece(self, typed: str) -> Written | None:
        return (
            Written(typed, _LISTED)
            if typed.lower() in _CLITICS.get(self.language, "").split()
            else self.known(typed)
        )

    def _joined(self, typed: str) -> Written | None:
        """A word with hyphens or an apostrophe is right if its pieces are: "d'eau", "Mathe-Buch"."""
        texts = _JOINT.split(typed)[::2]
        pieces = [piece for text in texts if len(texts) > 1 and (piece := self._piece(text))]
        if len(pieces) < len(texts):
            return None
        # "grand-mere" is no new word, though "mere" is an old one.
        if any(row.is_word for row in self._rows(folded(typed))):
            return None
        marks = pieces[-1].marks if self.language == "de" else VOWEL * (VOWEL in pieces[0].marks)
        return Written(typed, _LISTED, marks)

    def compound(self, typed: str) -> Written | None:
        """Return a German word that only seems to be made of two, with the gender of the second."""
        for cut in range(_SHORTEST, len(typed) - _SHORTEST + 1) if self.language == "de" else ():
            last, start = self.known(typed[cut:]), typed[:cut]
            firsts = (
                self.known(form)
                for joint in _GERMAN_JOINTS
                for form in (start.removesuffix(joint), start + "en")
            )
            if last and _is_solid(last) and any(first and _is_solid(first) for first in firsts):
                return Written(typed, _COMPOUND, "".join(set(last.marks) & set(SLOTS)))
        return None

    def is_hyphenated(self, words: list[str]) -> bool:
        return any(row.is_word for row in self._exact("-".join(words)))

    def twins(self, typed: str) -> list[Meant]:
        """Return the nouns that differ only in an accent or a plural's "s", for when the article is right."""
        rows = (row for ending in ("", "s") for row in self._rows(folded(typed) + ending))
        least = max((row.frequency for row in self._exact(typed)), default=0) - _TWIN
        others = (row for row in rows if row.slots and letters(row.spelling) != letters(typed))
        return [Meant(-_TWIN, row.spelling) for row in others if row.frequency >= least]

    def home_language(self, typed: str) -> str:
        """Return the language that a word belongs to, if that is another."""
        rows = self._exact(typed)
        is_listed = any(row.frequency == _LISTED for row in rows)
        return "" if is_listed else max((row.home_language for row in rows), default="")

    def meant(self, typed: str) -> list[Meant]:
        """Return the words that are likelier to be meant than this one, the likeliest first."""
        key, known = folded(typed), self.known(typed)
        is_name = known and not known.spelling.islower() and self.language != "de"
        if len(key) > _LONGEST or not WORD.fullmatch(key) or any(map(str.isdigit, key)):
            return []
        if known and (not typed.islower() if is_name else known.frequency >= _SURELY_MEANT):
            return [Meant(row.frequency, row.spelling) for row in commoner_twins(known, self._rows(key))]
        own = [
            row.frequency + _AS_TYPED * bool(known and not is_name)
            for row in self._exact(typed)
            if not row.home_language
        ]
        least = max(own, default=_COMPOUND if self.compound(typed) else -1.5)
        found: dict[str, Meant] = {}
        for meant in sorted(self._near(typed, key), reverse=True):
            is_accent = folded(meant.spelling) == key and not known
            if letters(meant.spelling) != letters(typed) and (meant.likelihood > least or is_accent):
                found.setdefault(normal(meant.spelling), meant)
        return list(found.values())

    def _near(self, typed: str, key: str) -> Iterator[Meant]:
        accents = _accents(typed)
        for other, cost in slips(key, self.language).items() if len(key) >= _SHORTEST else [(key, 0)]:
            for row in self._rows(other):
                names = [
                    name
                    for each in look_up(row.spelling, self.language)
                    for name in each.words(self.language)
                ]
                bare = (without_article(name, self.language) for name in names)
                everyday = next((name for name in bare if normal(name) == normal(row.spelling)), None)
                if row.is_word or (everyday and not row.home_language):
                    penalty = cost + _ACCENT * len(accents ^ _accents(row.spelling)) * bool(cost)
                    # A child often leaves out a German noun's capital, and seldom adds one.
                    penalty += (
                        (typed.istitle() > row.spelling.istitle())
                        if self.language == "de"
                        else (typed.islower() > row.spelling.islower())
                    )
                    usual = row.frequency if row.frequency == _LISTED else min(row.frequency, _COMMONEST)
                    yield Meant(usual + _EVERYDAY * bool(everyday) - penalty, everyday or row.spelling)
        texts = _JOINT.split(typed)
        unknown = [
            place for place in range(0, len(texts), 2) if len(texts) > 1 and not self._piece(texts[place])
        ]
        for place in unknown if len(unknown) == 1 else ():
            for meant in self.meant(texts[place]):
                yield Meant(
                    meant.likelihood - 3, "".join([*texts[:place], meant.spelling, *texts[place + 1 :]])
                )
        if self.language == "fr" and key[0] in "ld":
            elided = (row for row in self._rows(key[1:]) if row.is_word and VOWEL in row.marks)
            yield from (Meant(row.frequency - 1.5, f"{typed[0]}'{row.spelling}") for row in elided)


def _accents(word: str) -> set[str]:
    return {letter for letter in normal(word) if not letter.isascii()}


def _is_solid(word: Written) -> bool:
    """Short and rare words turn up inside a misspelt one by chance."""
    return (
        word.frequency >= (2.5 if len(word.spelling) > _SHORTEST else 4) and len(word.spelling) >= _SHORTEST
    )


@lru_cache(maxsize=16)
def speller(language: str, listed: tuple[Entry, ...]) -> Speller:
    return Speller(language, listed)
