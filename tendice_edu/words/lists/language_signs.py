"""Telling the language of a column of words, from its articles, its spelling and the words that we know."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from tendice_edu.caching import once
from tendice_edu.words.concepts import concepts
from tendice_edu.words.languages.text import WORD_LANGUAGES, folded, normal, split_article, word_key

_SPELLING = {
    "en": r"\b(?:th|wh|sh|wr)|ght|ee[dklpt]\b|oo[dk]|[aeo]w\b|[lrtdpn]y\b|ful\b"
    r"|[aeiou]\w*[^u\W]ing\b|ea[dklmt]",
    "fr": r"[èêëîïôûœ]|eau|eux\b|eur\b|ée\b|oi[rst]|ille|ette\b|[a-z]{2}é\b|^s'|ique\b|aire\b",
    "es": r"[ñ¿¡áíóú]|dad\b|(?:ad|id|ill|it|er|ent)[oa]s?\b|[aei]rse\b|ue[lrvg]|[aeiou]j[oa]",
    "de": r"[äöß]|(?<!g)ü|sch[^o]|ung\b|[hk]eit\b|[a-z]{2}ig\b|lich\b|tz|pf|^sich |[aeiou]h[lnr]",
}
_PATTERNS = {language: re.compile(pattern) for language, pattern in _SPELLING.items()}
_SCRIPTS = {
    **{"CYRILLIC": "ru", "GREEK": "el", "ARABIC": "ar", "HEBREW": "he", "HANGUL": "ko", "THAI": "th"},
    **{"HIRAGANA": "ja", "KATAKANA": "ja", "CJK": "zh", "DEVANAGARI": "hi"},
}
_LOOKED_AT = 200


@once
def _known(language: str) -> frozenset[str]:
    return frozenset(normal(concept.bare(language)) for concept in concepts())


def evidence(cells: Sequence[str]) -> Counter[str]:
    """Return, for each language, about how many of the cells show signs of it."""
    found: Counter[str] = Counter()
    for cell in cells[:_LOOKED_AT]:
        found.update(_signs(re.sub(r"(?<=\w)[,;/(].*", "", cell[:100])))
    if found["ja"]:
        found["ja"] += found.pop("zh", 0)
    return +found


@lru_cache(maxsize=4096)
def _signs(cell: str) -> list[str]:
    letters = [char for char in cell if char.isalpha()]
    if letters and (script := _SCRIPTS.get(unicodedata.name(letters[-1], "?").split()[0])):
        return [script]
    plain = normal(cell)
    if known := [language for language in WORD_LANGUAGES if word_key(cell, language) in _known(language)]:
        return known
    spelt = [language for language, pattern in _PATTERNS.items() if pattern.search(plain)]
    with_article = [language for language in WORD_LANGUAGES if split_article(cell, language)[0]]
    return [language for language in with_article if language in spelt] or with_article or spelt


def clear_language(cells: Sequence[str]) -> str | None:
    """Return the language of the cells, if the signs leave little doubt."""
    (best, most), (_second, fewer) = [*evidence(cells).most_common(2), ("", 0), ("", 0)][:2]
    return best if most >= max(2, 0.3 * len(cells[:_LOOKED_AT]), 2 * fewer) else None


def takes_turns(lines: Sequence[str]) -> bool:
    """Tell whether the language changes from nearly every line to the next."""
    signs = [set(_signs(line[:100])) for line in lines[:_LOOKED_AT]]
    changes = [not first & second for first, second in pairwise(signs) if first and second]
    return len(changes) >= max(7, len(signs) / 2) and sum(changes) >= 0.85 * len(changes)


def bare(text: str) -> str:
    """Return the text without an article of any of the four languages."""
    return min((split_article(text, language)[1] for language in WORD_LANGUAGES), key=len)


def is_form_of(word: str, other: str) -> bool:
    """Tell whether the second looks like a form of the first: "petit, petite", "der Hund, -e"."""
    first, second = folded(bare(word)), folded(bare(other))
    return second.startswith(("-", "¨", '"-')) or (first != second and first[:3] == second[:3])
