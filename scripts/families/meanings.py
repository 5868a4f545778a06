"""What the dictionaries say of each word, as a way to tell whether two words are about the same thing."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from math import log, sqrt

import Stemmer

from families.sources import CODES, Sense, spelt, usual_lemmas

_STEMMERS = {"fin": "fi", "ita": "it", "pol": "polish", "por": "pt", "swe": "sv", "bul": "ru"}
_LETTERS = re.compile(r"[^\W\d_]{3,}")
# A word's own name and its translations say more about it than one word of a definition does.
_NAME_WEIGHT = 3.0
_COMMONEST_SHARE = 0.03
_TELLING_STEM = 5


class Meanings:
    """Each word is a bag of terms, from its definitions and its translations, weighted by rarity."""

    def __init__(self, senses: Iterable[Sense], language: str) -> None:
        self.language = language
        self.headwords: set[str] = set()
        self._term = cache(self._term_of)
        self._names: dict[str, set[str]] = defaultdict(set)
        self._said: dict[str, set[str]] = defaultdict(set)
        for sense in senses:
            self._read(sense)
        self._counts = Counter(term for word, said in self._said.items() for term in said | self._names[word])
        self.bag = cache(self._bag)

    def _term_of(self, word: str, language: str) -> str:
        if language in CODES.values():
            lemmas = usual_lemmas(language)
            word = lemmas.get(word) or lemmas.get(word.lower(), word)
        # A stemmer would make lookalikes meet, so the language's own words are not stemmed.
        if language == self.language:
            return spelt(word)
        # Short stems do that in a sister language too: Portuguese "mar" and "marido".
        stem = _stemmer(language).stemWord(word.lower())
        return f"{language}:{stem if len(stem) >= _TELLING_STEM else word.lower()}"

    def _terms(self, text: str, language: str) -> set[str]:
        return {self._term(word, language) for word in _LETTERS.findall(text)}

    def _read(self, sense: Sense) -> None:
        said = self._terms(sense.definition, sense.language)
        if sense.language == self.language:
            words, others, language = [sense.word], sense.translations, sense.translated_into
        else:
            words, others, language = sense.translations, [sense.word], sense.language
        names: set[str] = set()
        for other in others:
            (said if " " in other else names).update(self._terms(other, language))
        for word in map(spelt, filter(str.isalpha, words)):
            self._said[word] |= said
            self._names[word] |= names | {word}
            if not sense.is_name:
                self.headwords.add(word)

    def _bag(self, word: str) -> dict[str, float]:
        names, total = self._names.get(word, set()) | {word}, len(self._said)
        weights = {
            term: log(total / (self._counts[term] + 1)) * (_NAME_WEIGHT if term in names else 1)
            for term in sorted(names | self._said.get(word, set()))
            if term == word or self._counts[term] < _COMMONEST_SHARE * total
        }
        length = sqrt(sum(weight * weight for weight in weights.values()))
        return {term: weight / length for term, weight in weights.items()}

    def likeness(self, first: str, second: str) -> float:
        """Return the cosine of the two bags: 0 if they share nothing, 1 if they are the same."""
        one, other = self.bag(first), self.bag(second)
        return sum(one[term] * other[term] for term in sorted(one.keys() & other.keys()))

    def alike(self, words: list[str], least: float) -> Iterator[tuple[str, str]]:
        """Yield each pair with at least this likeness, the earlier word first."""
        holders: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for word in words:
            sums: dict[str, float] = defaultdict(float)
            for term, weight in self.bag(word).items():
                for earlier, other_weight in holders[term]:
                    sums[earlier] += weight * other_weight
                holders[term].append((word, weight))
            yield from ((earlier, word) for earlier, total in sums.items() if total >= least)

    def mentions(self, word: str, other: str) -> bool:
        """Say whether the word is defined by means of the other."""
        return other in self.bag(word)

    def is_described(self, word: str) -> bool:
        """Say whether enough is known of the word for a lack of likeness to mean something."""
        return len(self.bag(word)) >= 20


@cache
def _stemmer(language: str) -> Stemmer.Stemmer:
    return Stemmer.Stemmer(_STEMMERS.get(language, language))
