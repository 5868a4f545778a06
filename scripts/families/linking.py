"""Decide which words are made from which: spelling proposes, and meaning confirms."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from math import inf
from typing import NamedTuple

from families.meanings import Meanings
from families.vocabulary import COMMON, Vocabulary, key_of, shared_start
from tendice_edu.words.languages.families.lexicon import Relation
from tendice_edu.words.languages.families.origins import Origin, origins

# Degrees of likeness in meaning. The less the spelling proves, the more of it is needed.
_FAINT = 0.012
_PLAIN = 0.04
_STRONG = 0.09
_STRIKING = 0.15

Links = dict[str, dict[str, Relation]]


class Reading(NamedTuple):
    origin: Origin
    base: str
    likeness: float


class Linker:
    def __init__(self, vocabulary: Vocabulary, meanings: Meanings) -> None:
        self.vocabulary = vocabulary
        self.meanings = meanings

    def links(self) -> Links:
        found = {word: self._parents(word) for word in sorted(self.vocabulary.words | self.vocabulary.names)}
        for word, other in self._cousins():
            if not ({word} | _sure_bases(word, found)) & ({other} | _sure_bases(other, found)):
                found[word].setdefault(other, Relation.COUSIN)
        return found

    def _likeness(self, word: str, base: str) -> float:
        mentioned = self.meanings.mentions(word, base) or self.meanings.mentions(base, word)
        return self.meanings.likeness(word, base) + _PLAIN * mentioned

    def _parents(self, word: str) -> dict[str, Relation]:
        readings = [reading for reading in self._readings(word) if not self._is_obscure(word, reading)]
        confirmed = [reading.origin for reading in readings if self._is_confirmed(word, reading)]
        found = dict.fromkeys(self._words_inside(word), Relation.COUSIN)
        found |= dict.fromkeys(self._other_halves(word, list(found)), Relation.DOUBTFUL)
        found |= {
            reading.base: Relation.DOUBTFUL
            for reading in readings
            if self._is_likely(word, reading, confirmed)
        }
        for origin, base, _ in sorted(readings, key=lambda reading: reading.origin.way != "compound"):
            if origin in confirmed and self._is_best_spelling(word, base):
                found[base] = Relation.COMPOUND if origin.way == "compound" else Relation.DERIVED
        for lemma in self.vocabulary.lemmas.get(word, ()):
            if self.meanings.is_described(word) and self._likeness(word, lemma) < _FAINT:
                found[lemma] = Relation.HOMOGRAPH
        return {base: link for base, link in found.items() if base != word}

    def _readings(self, word: str) -> Iterator[Reading]:
        for origin in origins(key_of(word), self.vocabulary.affixes, self.vocabulary.is_word):
            for base in self.vocabulary.by_key[origin.base]:
                yield Reading(origin, base, self._likeness(word, base))

    def _is_best_spelling(self, word: str, base: str) -> bool:
        """Choose between words that differ only in their accents, such as "Bar" and "Bär"."""
        best = max(self._likeness(word, other) for other in self.vocabulary.by_key[key_of(base)])
        return self._likeness(word, base) >= min(best, _PLAIN)

    def _words_inside(self, word: str) -> Iterator[str]:
        key = key_of(word)
        for start, end in combinations(range(len(key) + 1), 2):
            for base in self.vocabulary.by_key.get(key[start:end], ()) if 2 <= end - start < len(key) else ():
                # The last part of a long word is seldom there by chance: "girasol", "aéroport".
                is_last = start >= 4 and len(base) >= 3 and key[end:] in ("", "s") and self._is_solid(base)
                needed = _FAINT if is_last else _PLAIN if len(base) > 4 else _STRONG
                if self._likeness(word, base) >= needed:
                    yield base

    def _other_halves(self, word: str, parts: list[str]) -> Iterator[str]:
        """Yield the start of a word whose end is one of these parts: "Eis", since an "Eisbär" is a "Bär"."""
        for part in parts:
            start = word.removesuffix(part)
            if min(len(start), len(part)) >= 3 and start in self.vocabulary.words and self._is_solid(start):
                yield start

    def _is_obscure(self, word: str, reading: Reading) -> bool:
        """Rare words and abbreviations fit inside others by chance, and would join strangers."""
        frequency = self.vocabulary.frequency
        if reading.likeness >= _STRONG:
            return False
        if reading.origin.way == "compound" and not (
            self._is_solid(reading.base)
            and any(map(self._is_solid, self.vocabulary.by_key[reading.origin.rest]))
        ):
            return reading.likeness < _PLAIN or len(reading.base) < 4
        return frequency(reading.base) < min(COMMON, frequency(word) - 0.3) or (
            len(reading.base) < 4 and not self._is_solid(reading.base)
        )

    def _is_solid(self, word: str) -> bool:
        return len(word) > 5 or (
            self.meanings.is_described(word) and self.vocabulary.frequency(word) >= COMMON
        )

    def _is_confirmed(self, word: str, reading: Reading) -> bool:
        origin, base, likeness = reading
        if origin.way == "both" or (len(base) < 4 and not origin.clear):
            return likeness >= _STRONG
        if origin.clear and min(len(base), len(word) - len(base) + 2) >= 4 and likeness >= _FAINT:
            return origin.way != "compound" or len(origin.rest) >= 4 or likeness >= _PLAIN
        is_undisputed = origin.clear and len(base) >= 7 and not self.meanings.is_described(word)
        return likeness >= _PLAIN or is_undisputed

    def _is_likely(self, word: str, reading: Reading, confirmed: list[Origin]) -> bool:
        """Say whether a reading that the meanings do not confirm is still worth a question."""
        origin, base, likeness = reading
        if origin.way == "compound":
            return self._is_likely_part(word, reading, confirmed)
        if origin.way == "both":
            return likeness >= (_FAINT if len(base) >= 4 and not confirmed else _PLAIN)
        if likeness >= _PLAIN or (len(base) >= 6 and origin.clear):
            return True
        # A word has one last suffix, so a confirmed reading outbids the others.
        if any(rival.way == origin.way and rival.base != origin.base for rival in confirmed):
            return origin.clear and likeness >= _FAINT
        if likeness >= _FAINT and (origin.clear or len(base) >= 4):
            return True
        if origin.clear:
            return len(base) >= (5 if origin.way == "prefix" else 4)
        is_rarer = self.vocabulary.frequency(word) < self.vocabulary.frequency(base)
        is_undisputed = len(base) >= 5 and not confirmed and not self.meanings.is_described(word)
        return is_rarer and (is_undisputed or (len(base) >= 6 and origin.way == "suffix"))

    def _is_likely_part(self, word: str, reading: Reading, confirmed: list[Origin]) -> bool:
        origin, _, likeness = reading
        if origin.base in self.vocabulary.affixes.vague_suffixes:
            return False
        if any(rival.way == "compound" and rival.base == origin.rest for rival in confirmed):
            return True
        if confirmed:
            return likeness >= _FAINT
        shortest = min(len(origin.base), len(origin.rest))
        if shortest >= 4:
            return (origin.clear or len(word) >= 10) and (
                self.vocabulary.affixes.joins_words or not self.meanings.is_described(word)
            )
        return origin.clear and (likeness >= _FAINT or not self.meanings.is_described(word))

    def _cousins(self) -> Iterator[tuple[str, str]]:
        """Yield the words that are alike in meaning and start alike, though no affix rule joins them."""
        groups = defaultdict(list)
        for word in sorted(self.vocabulary.words, key=lambda word: (len(word), word)):
            if self.vocabulary.frequency(word) >= COMMON - 0.7 and len(word) >= 3:
                groups[_consonants(key_of(word))[:2]].append(word)
                groups[key_of(word)[:2] + "-"].append(word)
        for words in groups.values():
            for short, long in self.meanings.alike(words, _FAINT):
                if self._likeness(short, long) >= self._needed_by_cousins(key_of(short), key_of(long)):
                    yield long, short

    def _needed_by_cousins(self, short: str, long: str) -> float:
        shared, stem = shared_start(short, long), self._stem(short)
        prefixes = self.vocabulary.affixes.clear_prefixes
        prefix = max((cut for cut in range(len(shared) + 1) if shared[:cut] in prefixes), default=0)
        if len(shared) >= max(len(stem), 4):
            return _PLAIN if len(shared) < 5 or len(shared) < prefix + 3 else _FAINT
        if len(shared) >= max(prefix + 3, len(short) - 4, 4) or shared == short:
            return _STRONG
        # The vowel may change: "sing" and "song", "fuego" and "fogata".
        if len(_consonants(stem)) > max(prefix, 1) and _consonants(long).startswith(_consonants(stem)):
            return _STRONG
        return _STRIKING if len(shared) >= max(min(3, len(short) - 1), len(short) - 3) else inf

    def _stem(self, key: str) -> str:
        """Return the word without its longest ending or clear suffix."""
        affixes = self.vocabulary.affixes
        return next(
            key[:cut]
            for cut in range(min(3, len(key)), len(key) + 1)
            if key[cut:] in affixes.endings or (cut > 4 and key[cut:] in affixes.clear_suffixes)
        )


def _consonants(key: str) -> str:
    return key[0] + re.sub(r"(.)\1", r"\1", re.sub("[aeiouy]", "", key[1:]))


def _sure_bases(word: str, links: Links) -> set[str]:
    return {base for base, link in links[word].items() if link is Relation.DERIVED}
