"""Telling the language of a column of words, from its articles, its spelling and the words that we know."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from tendice_edu.caching import once
from tendice_edu.words.concepts import concepts
from tendice_edu.words.languages.names import language_name
from tendice_edu.words.languages.text import WORD_LANGUAGES, bare, folded, normal, split_article, word_key

_SPELLING = {
    "en": r"\b(?:th|wh|sh|wr)|ght|ee[dklpt]\b|oo[dk]|[aeo]w\b|[lrtdpn]y\b|ful\b"
    r"|[aeiou]\w*[^u\W]ing\b|ea[dklmt]",
    "fr": r"[èêëîïôûœ]|eau|eux\b|eur\b|ée\b|oi[rst]|ille|ette\b|[a-z]{2}é\b|^s'|ique\b|aire\b",
    "es": r"[ñ¿¡áíóú]|dad\b|(?:ad|id|ill|it|er|ent)[oa]s?\b|[aei]rse\b|ue[lrvg]|[aeiou]j[oa]",
    "de": r"[äöß]|(?<!g)ü|sch[^o]|ung\b|[hk]eit\b|[a-z]{2}ig\b|lich\b|tz|pf|^sich |[aeiou]h[lnr]",
}
# What marks a language off from those four. It outweighs a likeness to one of them.
_OTHER_SPELLING = {
    "it": r"^(?:il|lo|gli|uno) \w|zion[ei]\b|cch|gli[aeo]|(?:zz|tt|cc|gg|pp|ss|gn|[cg]i)[oa]\b|ello\b"
    r"|\w{3}[àùò]\b|[cgln]iare\b|\w{3}[aei]rsi\b|\buo",
    "pt": r"^(?:o|os|um|uma) \w|[ãõ]|[ln]h[ao]\b|eir[oa]\b",
    "nl": r"^(?:het|een) \w|ij[^aoi]|aa[klmnpst]|[tp]je\b|oe[kn]\b|\bz[aeo]{2}",
    "cy": r"^yr? \w|[ŵŷ]|\b(?:ll[wyf]|ff|rh[ewy]|dd|[cbdgmp]w[^aeio]|gw|ys)|[wy]dd|wy[nrd]|\wwr\b"
    r"|[^aeo\W]w[lmngrc]",
    "pl": r"[ąęłńśźżć]|szcz|rz[eyo]|\bcz",
    "da": r"[æøå]|^et \w",
    "sv": r"å|^ett \w",
    "no": r"[æøå]|^ei \w",
    "tr": r"[ğış]",
    "cs": r"[ěřůč]",
    "ro": r"[ășț]",
    "hu": r"[őű]",
}
_PATTERNS = {language: re.compile(pattern) for language, pattern in (_SPELLING | _OTHER_SPELLING).items()}
_SCRIPTS = {
    **{"CYRILLIC": "ru", "GREEK": "el", "ARABIC": "ar", "HEBREW": "he", "HANGUL": "ko", "THAI": "th"},
    **{"CJK": "zh", "DEVANAGARI": "hi", "BENGALI": "bn", "TAMIL": "ta"},
}
# A few of these letters tell a language from the commonest one in its script.
_TELLING = {"uk": ("ru", "[іїєґ]"), "fa": ("ar", "[پچژگی]"), "ja": ("zh", "[ぁ-ヿ]")}
_LOOKED_AT = 200


@once
def _known(language: str) -> frozenset[str]:
    return frozenset(normal(concept.bare(language)) for concept in concepts())


def _script(text: str) -> str:
    letter = next((char for char in reversed(text) if char.isalpha()), "a")
    return re.sub("HIRAGANA|KATAKANA.*", "CJK", unicodedata.name(letter, "?").split()[0])


@lru_cache(maxsize=4096)
def _signs(cell: str) -> list[str]:
    cell = re.sub(r"(?<=\w) ?[,;/(].*", "", cell)
    if script := _SCRIPTS.get(_script(cell)):
        return [script]
    plain = normal(cell)
    if known := [language for language in WORD_LANGUAGES if word_key(cell, language) in _known(language)]:
        return known
    spelt = [language for language, pattern in _PATTERNS.items() if pattern.search(plain)]
    with_article = [language for language in WORD_LANGUAGES if split_article(cell, language)[0]]
    others = [language for language in spelt if language in _OTHER_SPELLING]
    return [language for language in with_article if language in spelt] or others or with_article or spelt


def evidence(cells: Sequence[str]) -> Counter[str]:
    """Return, for each language, about how many of the cells show signs of it."""
    cells = [cell[:100] for cell in cells[:_LOOKED_AT]]
    found = Counter(language for cell in cells for language in _signs(cell))
    for language, (commonest, letters) in _TELLING.items():
        if found[commonest] and re.search(letters, "".join(cells)):
            found[language] += found.pop(commonest)
    return found


def clear_language(cells: Sequence[str]) -> str | None:
    """Return the language of the cells, if the signs leave little doubt."""
    (best, most), (_second, fewer) = [*evidence(cells).most_common(2), ("", 0), ("", 0)][:2]
    return best if most >= max(2, 0.3 * len(cells[:_LOOKED_AT]), 2 * fewer) else None


def lean(cells: Sequence[str], language: str) -> float:
    """Return how far the cells look like this language (towards 1), or like one other (towards -1)."""
    cells, script = cells[:_LOOKED_AT], _script(language_name(language))
    in_script = sum(_script(cell[:100]) == script for cell in cells)
    if script != "LATIN" or 2 * in_script < len(cells):
        return (2 * in_script - len(cells)) / (len(cells) + 1)
    own = [cell for cell in cells if language in _signs(cell[:100])]
    others = evidence([cell for cell in cells if cell not in own])
    return (len(own) - max(others.values(), default=0)) / (len(cells) + 1)


def takes_turns(lines: Sequence[str]) -> bool:
    """Tell whether the language changes from nearly every line to the next."""
    signs = [set(_signs(line[:100])) for line in lines[:_LOOKED_AT]]
    changes = [not first & second for first, second in pairwise(signs) if first and second]
    return len(changes) >= max(7, len(signs) / 2) and sum(changes) >= 0.85 * len(changes)


def is_form_of(word: str, other: str) -> bool:
    """Tell whether the second looks like a form of the first: "petit, petite", "der Hund, -e"."""
    first, second = (folded(bare(text[:100])) for text in (word, other))
    first, second = (re.sub(r"^(?:il|lo|gli|i|pl[.:]) ", "", text) for text in (first, second))
    start = first[: min(3, max(2, len(first) - 1))]
    return second.startswith(("-", "¨", '"-')) or (
        first != second and len(start) > 1 and second.startswith(start)
    )
