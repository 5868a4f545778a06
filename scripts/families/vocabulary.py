"""The words that get a row, and the rules that spare regular inflections theirs."""

from collections import Counter, defaultdict
from functools import cache
from math import log10

from wordfreq import get_frequency_dict

from families.sources import spelt
from tendice_edu.words.languages.families.affixes import AFFIXES
from tendice_edu.words.languages.families.lexicon import regular_lemmas
from tendice_edu.words.languages.text import folded

# Frequencies are on the Zipf scale: 3 is once in a million words, and each step is ten times more.
RARE = 2.0
COMMON = 3.0
_LEAST_USES_OF_A_RULE = 40

key_of = cache(folded)


def shared_start(first: str, second: str) -> str:
    while not second.startswith(first):
        first = first[:-1]
    return first


class Vocabulary:
    def __init__(self, language: str, inflections: dict[str, set[str]], headwords: set[str]) -> None:
        self.affixes = AFFIXES[language]
        self._shares: Counter[str] = Counter()
        for word, share in get_frequency_dict(language).items():
            if word.isalpha() and key_of(word).isascii():
                self._shares[spelt(word)] += share
        self._written = set(self._shares)
        for form, lemmas in inflections.items():
            for lemma in lemmas - {form} if form not in headwords else ():
                self._shares[lemma] += self._shares[form] / len(lemmas)
        lemmas = {lemma for form, found in inflections.items() for lemma in found if lemma != form}
        self.words = {
            word
            for word in headwords | lemmas
            if len(word) > 1 and self.frequency(word) >= RARE - (word in headwords) / 2
        }
        self.by_key: dict[str, list[str]] = defaultdict(list)
        for word in sorted(self.words):
            self.by_key[key_of(word)].append(word)
        self.lemmas = {form: (found & self.words) - {form} for form, found in inflections.items()}
        self._add_plurals()
        self.lemmas = {form: found for form, found in self.lemmas.items() if found}
        self.names = {
            word
            for word in self._written - self.words - self.lemmas.keys()
            if self.frequency(word) >= COMMON - 0.3
        }
        self.endings = self._endings()

    def frequency(self, word: str) -> float:
        return 9 + log10(self._shares[word] or 1e-9)

    def is_word(self, key: str) -> bool:
        return key in self.by_key

    def _add_plurals(self) -> None:
        """The lists give French "portes" to "porter" alone, though it is the plural of "porte" too."""
        for word in self.words:
            plural = word + ("es" if word.endswith(("s", "x", "z", "sh")) else "s")
            if len(word) > 2 and plural in self._written and plural not in self.words:
                self.lemmas.setdefault(plural, set()).add(word)

    def _endings(self) -> dict[str, list[str]]:
        uses: Counter[tuple[str, str]] = Counter()
        for form, lemmas in self.lemmas.items():
            for lemma in lemmas:
                new, old = key_of(form), key_of(lemma)
                shared = len(shared_start(new, old))
                if 2 <= shared < len(new):
                    uses[new[shared:], old[shared:]] += 1
        endings = defaultdict(list)
        for (new, old), count in sorted(uses.items()):
            if count >= _LEAST_USES_OF_A_RULE:
                endings[new].append(old)
        return dict(endings)

    def irregular_forms(self) -> set[str]:
        """Return the forms that are worth a row: those that the rules for endings would get wrong."""
        forms = {
            form
            for form, lemmas in self.lemmas.items()
            if form not in self.words
            and (self.frequency(form) >= RARE or max(map(self.frequency, lemmas)) >= COMMON + 0.7)
        }
        wrong = {form for form in forms if not self._is_regular(form)}
        # A row hides the rules from every word with the same key.
        taken = {key_of(word) for word in self.words | self.names | wrong}
        return {form for form in forms if key_of(form) in taken}

    def _is_regular(self, form: str) -> bool:
        guesses = regular_lemmas(key_of(form), self.endings, self.is_word)
        found = {word for key in guesses for word in self.by_key[key]}
        return found == self.lemmas[form] or (found > self.lemmas[form] and self.frequency(form) < RARE)
