"""Words with the same letters that an accent or an article tells apart."""

from tendice_edu.words.languages.agreement import agreeing
from tendice_edu.words.languages.dictionary import as_one, commoner_twins, letters, written
from tendice_edu.words.languages.text import (
    WORD_LANGUAGES,
    folded,
    gender_from_article,
    normal,
    split_article,
    without_article,
)


def is_other_word(first: str, second: str, language: str) -> bool:
    """Say whether both are right, yet differ only so: "le tour" and "la tour", "marche" and "marché".

    "la lait" and "ecole" are no other words, but mistakes.
    """
    if language not in WORD_LANGUAGES or language == "en":
        return False
    one, other = (letters(without_article(text, language)) for text in (first, second))
    if folded(one) != folded(other):
        return False
    if one == other and len({gender_from_article(text, language) for text in (first, second)} - {None}) < 2:
        return False
    return _is_right(first, language) and _is_right(second, language)


def _is_right(text: str, language: str) -> bool:
    article, rest = split_article(text, language)
    words = []
    for typed in rest.split():
        rows = written(folded(typed), language)
        if not (word := as_one(typed, rows)) or (not article and commoner_twins(word, rows)):
            return False
        words.append(word)
    agreed = agreeing(article, words, language) if words else None
    return agreed is not None and agreed[0] == normal(article)
