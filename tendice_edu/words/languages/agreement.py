"""The article that a noun takes, and the form of an adjective beside it."""

import re
from collections.abc import Sequence

from tendice_edu.words.languages.dictionary import ADJECTIVE_SLOTS, SLOTS, VOWEL, Written, written
from tendice_edu.words.languages.text import folded, normal

# Each set of articles, for the slots m, f, n, M, F, N. The first set that has an article corrects it.
_SERIES = {
    "fr": ("le,la,,les,les,", "un,une,,des,des,", "du,de la,,des,des,"),
    "es": ("el,la,,los,las,", "un,una,,unos,unas,"),
    "de": (
        *("der,die,das,die,die,die", "ein,eine,ein,,,", "den,die,das,die,die,die", "einen,eine,ein,,,"),
        *("dem,der,dem,,,", "einem,einer,einem,,,"),
    ),
}
_BEFORE_A_VOWEL = {
    "fr": {"le": "l'", "la": "l'", "du": "de l'", "de la": "de l'"},
    "es": {"la": "el", "una": "un"},
    "en": {"a": "an"},
}
_STANDS_FIRST = {
    "fr": "petit grand gros beau joli jeune vieux nouveau bon mauvais premier dernier meilleur long haut "
    "faux",
    "es": "pequeño grande bueno malo nuevo viejo primero segundo tercero último mejor medio",
}
_SHORT_FORMS = {
    "fr": {"beau": "bel", "nouveau": "nouvel", "vieux": "vieil"},
    "es": {"bueno": "buen", "malo": "mal", "primero": "primer", "tercero": "tercer", "grande": "gran"},
}
_GERMAN_ENDING = re.compile(r"(?<=\w{3})e[mnrs]?$")
_GERMAN_ENDINGS = {"der": {"m": "e"}, "das": {"n": "e"}, "die": {"f": "e", "M": "en", "F": "en", "N": "en"}}
_GERMAN_ENDINGS |= {"ein": {"m": "er", "n": "es"}, "eine": {"f": "e"}}

Phrase = tuple[str, list[str]]


def agreeing(article: str, words: Sequence[Written], language: str) -> Phrase | None:
    """Return the article and the words as they should be, or None if the noun's gender is not known."""
    article, spellings = normal(article), [word.spelling for word in words]
    if language == "en":
        return (_before(words[0], "a", "en") if article in ("a", "an") else article), spellings
    place = head_place(words, language)
    slots = [slot for slot in SLOTS if slot in words[place].slots]
    if not article and (language == "de" or not slots or len(words) > 2 or words[place].adjective_forms):
        return article, spellings
    choices = [
        (right, _inflected(right, slot, words, place, language))
        for slot, right in _articles(article, slots, words[0], language)
    ]
    return next((choice for choice in choices if choice[1] == spellings), next(iter(choices), None))


def head_place(words: Sequence[Written], language: str) -> int:
    """Return the place of the noun that the article belongs to."""
    if language == "de":
        is_adjective = (word.spelling.islower() and _GERMAN_ENDING.search(word.spelling) for word in words)
        return next((place for place, passed in enumerate(is_adjective) if not passed), len(words) - 1)
    first, short_forms = words[0], _SHORT_FORMS.get(language, {}).values()
    plain = (*first.adjective_forms, "")[0]
    stands_first = plain in _STANDS_FIRST.get(language, "").split() or first.spelling in short_forms
    return int(stands_first and len(words) > 1 and bool(words[1].slots))


def _before(word: Written, article: str, language: str) -> str:
    return _BEFORE_A_VOWEL.get(language, {}).get(article, article) if VOWEL in word.marks else article


def _articles(typed: str, slots: list[str], first: Written, language: str) -> list[tuple[str, str]]:
    """Return the slots that the typed article fits, with it. If it fits none, return the nearest that do."""
    if not typed:
        return [(slot, "") for slot in slots]
    stands_for = {typed} | {
        full for full, short in _BEFORE_A_VOWEL.get(language, {}).items() if short == typed
    }
    every = [dict(zip(SLOTS, series.split(","), strict=True)) for series in _SERIES[language]]
    series = next((each for each in every if stands_for & set(each.values())), None)
    if series is None:
        return []
    options = [(slot, _before(first, series[slot] or every[0][slot], language)) for slot in slots]
    is_plural = not stands_for & {series[slot] for slot in "mfn"}
    return (
        [option for option in options if option[1] == typed]
        or [option for option in options if option[0].isupper() == is_plural]
        or options
    )


def _inflected(article: str, slot: str, words: Sequence[Written], head: int, language: str) -> list[str]:
    spellings = [word.spelling for word in words]
    if language == "de":
        spellings[head] = spellings[head][0].upper() + spellings[head][1:]
        ending = _GERMAN_ENDINGS.get(article, {}).get(slot)
        for place in range(head) if ending else ():
            form = _GERMAN_ENDING.sub(ending or "", spellings[place])
            if any(word.spelling == form for word in written(folded(form), language)):
                spellings[place] = form
        return spellings
    # Further on, an adjective may belong to another word: "les yeux bleu clair".
    for place in (*range(head), *[head + 1] * (len(words) == head + 2)):
        if (forms := words[place].adjective_forms) and spellings[place].islower():
            form = forms[ADJECTIVE_SLOTS.index(slot)]
            is_shortened = place < head and slot == "m" and (language == "es" or VOWEL in words[head].marks)
            spellings[place] = _SHORT_FORMS[language].get(form, form) if is_shortened else form
    return spellings
