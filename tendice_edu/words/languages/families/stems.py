"""Forms of a word in the languages that have no table of ours, from simplemma and Snowball.

Each library is imported, and each word list read, only when a game in that language asks for it.
"""

from collections.abc import Mapping
from functools import lru_cache
from importlib import import_module
from typing import Any

from tendice_edu.caching import once
from tendice_edu.words.languages.text import normal

# Naming them here spares a language that has neither from fetching the libraries to find that out.
_WITH_WORD_LISTS = """ar ast bg ca cs cy da el enm eo et fa fi ga gd gl grc gv hbs he hi hu hy id is it ka la
    lb lt lv mk ml ms nb nl nn pl pt ro ru se sk sl sq sv sw tl tr uk"""
_WITH_STEMMERS = """ar:arabic ca:catalan cs:czech da:danish el:greek eo:esperanto et:estonian eu:basque
    fa:persian fi:finnish ga:irish hi:hindi hu:hungarian hy:armenian id:indonesian it:italian lt:lithuanian
    nb:norwegian ne:nepali nl:dutch nn:norwegian no:norwegian pl:polish pt:portuguese ro:romanian ru:russian
    sr:serbian st:sesotho sv:swedish ta:tamil tr:turkish uk:ukrainian yi:yiddish"""
WORD_LISTS = frozenset(_WITH_WORD_LISTS.split())
STEMMERS = dict(pair.split(":") for pair in _WITH_STEMMERS.split())
_LIST_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs", "fil": "tl"}
# A Welsh word changes its first letter after some others: "cath", "y gath", "fy nghath".
_WELSH_MUTATIONS = "b:p d:t g:c f:b f:m dd:d l:ll r:rh mh:p nh:t ngh:c m:b n:d ng:g ph:p th:t ch:c :g"


def has_word_list(language: str) -> bool:
    return _LIST_CODES.get(language, language) in WORD_LISTS


def knows_forms(language: str) -> bool:
    return has_word_list(language) or language in STEMMERS


@once
def _word_list(language: str) -> Mapping[str, str]:
    from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY

    return LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(_LIST_CODES.get(language, language))


@once
def _stemmer(language: str) -> Any:
    name = STEMMERS[language]
    return getattr(import_module(f"snowballstemmer.{name}_stemmer"), f"{name.title()}Stemmer")


def _listed_lemma(word: str, language: str) -> str | None:
    lemmas = _word_list(language) if word and has_word_list(language) else {}
    return lemmas.get(word) or lemmas.get(word.title())


def is_in_word_list(word: str, language: str) -> bool:
    return _listed_lemma(normal(word), language) is not None


@lru_cache(maxsize=4096)
def lemmas(word: str, language: str) -> frozenset[str]:
    """Return a word in normal form, and the dictionary words of which it is a form."""
    found = {word}
    for _step in range(2):
        found |= {normal(lemma) for form in found if (lemma := _listed_lemma(form, language))}
    return frozenset(found)


def unmutated(word: str, language: str) -> set[str]:
    """Return what a word may be with its own first letter. Many of these are no words, or other ones."""
    pairs = (pair.split(":") for pair in _WELSH_MUTATIONS.split() if language == "cy")
    return {
        old + word.removeprefix(new)
        for new, old in pairs
        if word.startswith(new) and (new or word[0] in "aeiouwylr")
    }


@lru_cache(maxsize=4096)
def stem(word: str, language: str) -> str:
    # A stemmer keeps its word in itself, so threads cannot share one.
    return str(_stemmer(language)().stemWord(word)) if language in STEMMERS else word
