"""Whether a typed guess names the idea, and if not, how close it comes."""

from difflib import SequenceMatcher
from functools import lru_cache
from itertools import product
from typing import Literal

from tendice_edu.words.concepts import look_up
from tendice_edu.words.languages.headwords import headword
from tendice_edu.words.languages.text import (
    ARTICLES,
    WORD_LANGUAGES,
    folded,
    normal,
    with_article,
    without_article,
    words_of,
)
from tendice_edu.words.languages.twins import is_other_word
from tendice_edu.words.referee.rulings import are_twins, same_word
from tendice_edu.words.referee.spelling import check_spelling

Likeness = Literal["same", "accents", "inflection", "synonym", "typo", "different"]

_PUNCTUATION = str.maketrans("", "", '.,;:!?¡¿"“”„«»…')
_GAPS = str.maketrans("", "", " -'")
_SPELT_OUT_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
# Among shorter words, one letter's difference is another word more often than a slip.
_SHORTEST_WITH_TYPO = 4
_TYPO_LIKENESS = 0.8


@lru_cache(maxsize=4096)
def _spellings(text: str, language: str) -> frozenset[str]:
    """Return the letters alone, with the article and without: "Le Havre" needs its own."""
    text = text.translate(_PUNCTUATION)
    bare = without_article(text, language) if language in WORD_LANGUAGES else text
    return frozenset(normal(form).translate(_GAPS) for form in (text, bare)) - {""}


def _unaccented(text: str, language: str) -> set[str]:
    spellings = _spellings(text, language)
    if language == "de":
        spellings |= {spelling.translate(_SPELT_OUT_UMLAUTS) for spelling in spellings}
    return set(map(folded, spellings))


def has_same_letters(guess: str, idea: str, language: str, *, strict_accents: bool = False) -> bool:
    """Saved games replay by this, so it needs no dictionary and must never change."""
    forms = _spellings if strict_accents else _unaccented
    return bool(forms(guess, language) & forms(idea, language))


def _said(text: str, language: str) -> list[str]:
    """Return each thing that a list's headword stands for, with an article that shows its gender."""
    read = headword(text, language)
    if language not in WORD_LANGUAGES:
        return list(read.forms)
    marked = [each for each, gender in ARTICLES.get(language, {}).items() if gender and gender == read.gender]
    return [with_article(each, form) for form in read.forms for each in read.articles or marked[:1] or [""]]


def is_right(guess: str, idea: str, language: str, *, strict_accents: bool = False) -> bool:
    """Say whether the guess is the idea itself, however it was typed. Either may be a list's headword."""
    return any(
        has_same_letters(typed, meant, language, strict_accents=strict_accents)
        and not is_other_word(typed, meant, language)
        for typed, meant in ((guess, idea), *product(_said(guess, language)[:1], _said(idea, language)))
    )


def names_idea(guess: str, idea: str, language: str, *, strict_accents: bool = False) -> bool:
    """Like `is_right`, for an idea that a player typed: "cat/dog" may not be two ideas at once."""
    first, *others = headword(idea, language).forms
    if all(same_word(first, other, language) for other in others):
        return is_right(guess, idea, language, strict_accents=strict_accents)
    return has_same_letters(guess, idea, language, strict_accents=strict_accents)


def lacks_accents(guess: str, idea: str, language: str) -> bool:
    """Say whether the guess is the idea with accents missing or wrong. The idea's own may be missing too."""
    if is_right(guess, idea, language, strict_accents=True) or not is_right(guess, idea, language):
        return False
    return normal(idea) != folded(idea)


def is_inflection(guess: str, idea: str, language: str) -> bool:
    guessed, forms = words_of(guess, language), _said(idea, language)
    return not any(are_twins(guess, form, language) for form in forms) and any(
        0 < len(guessed) == len(meant)
        and all(same_word(first, second, language) for first, second in zip(guessed, meant, strict=True))
        for meant in (words_of(form, language) for form in forms)
    )


def compare(guess: str, idea: str, language: str) -> Likeness:
    """Return how the guess stands to the idea. A known word of its own is never a typo: "house", "horse"."""
    if is_right(guess, idea, language):
        return "same" if is_right(guess, idea, language, strict_accents=True) else "accents"
    if is_inflection(guess, idea, language):
        return "inflection"
    if any(is_other_word(guess, form, language) for form in _said(idea, language)):
        return "different"
    if senses := look_up(guess, language):
        return "synonym" if set(senses) & set(look_up(idea, language)) else "different"
    typed, meant = (folded(headword(text, language).plain) for text in (guess, idea))
    swapped = sorted(typed) == sorted(meant) and sum(map(str.__ne__, typed, meant)) == 2
    close = swapped or SequenceMatcher(None, typed, meant).ratio() >= _TYPO_LIKENESS
    is_slip = close and len(meant) >= _SHORTEST_WITH_TYPO and not check_spelling(guess, language).is_right
    return "typo" if is_slip else "different"
