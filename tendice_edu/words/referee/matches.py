"""Whether a typed guess names the idea, and if not, how close it comes."""

from difflib import SequenceMatcher
from typing import Literal

from tendice_edu.words.concepts import look_up
from tendice_edu.words.languages.text import folded, normal, without_article, words_of
from tendice_edu.words.referee.rulings import same_word

Likeness = Literal["same", "accents", "inflection", "synonym", "typo", "different"]

_PUNCTUATION = str.maketrans("", "", '.,;:!?¡¿"“”„«»…')
_GAPS = str.maketrans("", "", " -'")
_SPELT_OUT_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
# Among shorter words, one letter's difference is another word more often than a slip.
_SHORTEST_WITH_TYPO = 4
_TYPO_LIKENESS = 0.8


def _spellings(text: str, language: str) -> set[str]:
    """Return the letters alone, with the article and without: "Le Havre" needs its own."""
    text = text.translate(_PUNCTUATION)
    return {normal(form).translate(_GAPS) for form in (text, without_article(text, language))} - {""}


def _unaccented(text: str, language: str) -> set[str]:
    spellings = _spellings(text, language)
    if language == "de":
        spellings |= {spelling.translate(_SPELT_OUT_UMLAUTS) for spelling in spellings}
    return set(map(folded, spellings))


def is_right(guess: str, idea: str, language: str, *, strict_accents: bool = False) -> bool:
    """Say whether the guess is the idea itself, however it was typed."""
    forms = _spellings if strict_accents else _unaccented
    return bool(forms(guess, language) & forms(idea, language))


def lacks_accents(guess: str, idea: str, language: str) -> bool:
    """Say whether the guess is the idea with accents missing or wrong. The idea's own may be missing too."""
    if is_right(guess, idea, language, strict_accents=True) or not is_right(guess, idea, language):
        return False
    return normal(idea) != folded(idea)


def is_inflection(guess: str, idea: str, language: str) -> bool:
    guessed, meant = words_of(guess, language), words_of(idea, language)
    return 0 < len(guessed) == len(meant) and all(
        same_word(first, second, language) for first, second in zip(guessed, meant, strict=True)
    )


def compare(guess: str, idea: str, language: str) -> Likeness:
    """Return how the guess stands to the idea. A known word of its own is never a typo: "house", "horse"."""
    if is_right(guess, idea, language):
        return "same" if is_right(guess, idea, language, strict_accents=True) else "accents"
    if is_inflection(guess, idea, language):
        return "inflection"
    if senses := look_up(guess, language):
        return "synonym" if set(senses) & set(look_up(idea, language)) else "different"
    typed, meant = (folded(without_article(text, language)) for text in (guess, idea))
    swapped = sorted(typed) == sorted(meant) and sum(map(str.__ne__, typed, meant)) == 2
    close = swapped or SequenceMatcher(None, typed, meant).ratio() >= _TYPO_LIKENESS
    return "typo" if close and len(meant) >= _SHORTEST_WITH_TYPO else "different"
