"""Whether what a child types is rightly spelt, has the right article and is in the game's language."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import Literal

from tendice_edu.words.concepts import concepts, look_up
from tendice_edu.words.languages.agreement import agreeing, head_place
from tendice_edu.words.languages.dictionary import Written, letters
from tendice_edu.words.languages.families.stems import is_in_word_list
from tendice_edu.words.languages.text import (
    WORD_LANGUAGES,
    folded,
    normal,
    split_article,
    tidy,
    with_article,
    without_article,
)
from tendice_edu.words.referee.speller import WORD, Meant, Speller, speller
from tendice_edu.words.referee.unsuitable import is_unsuitable
from tendice_edu.words.wordlist import Entry

Verdict = Literal["right", "correction", "foreign", "unchecked"]

MOST_OFFERS = 3
_LONGEST = 100
_MOST_WORDS = 12
_MOST_MISSPELT = 3
# On the scale of the dictionary's frequencies.
_WRONG_ARTICLE = 1.5
_WORTH_OFFERING = 1.6
_LIKELY = 3.3


@dataclass(frozen=True, slots=True)
class Spelling:
    """`offers` has whole texts to use instead, the likeliest first. `language` is that of a foreign word.

    `written` is a right text with the capitals that it must have: "der Hund" for "der hund".
    """

    verdict: Verdict
    offers: tuple[str, ...] = ()
    language: str | None = None
    written: str | None = None

    @property
    def is_right(self) -> bool:
        return self.verdict == "right"

    @property
    def is_doubted(self) -> bool:
        return self.verdict in ("correction", "foreign")


_UNCHECKED = Spelling("unchecked")


def check_spelling(text: str, language: str, listed: Iterable[Entry] = ()) -> Spelling:
    """Check a word or a phrase. The words that are `listed` count as right."""
    if len(text) > _LONGEST:
        return _UNCHECKED
    found = _checked(tidy(text), speller(language, tuple(listed)))
    if not found.offers:
        return found
    offers = tuple(offer for offer in found.offers if not is_unsuitable(offer, language))[:MOST_OFFERS]
    # A word that is nearest to a rude one is not nudged towards any other.
    if found.verdict == "correction" and found.offers[0] not in offers:
        return _UNCHECKED
    return replace(found, offers=offers)


@lru_cache(maxsize=2048)
def _checked(text: str, words: Speller) -> Spelling:
    language = words.language
    if normal(text) in words.entries:
        return Spelling("right", written=text)
    if not 0 < len(WORD.findall(text)) <= _MOST_WORDS:
        return _UNCHECKED
    if language not in WORD_LANGUAGES:
        return _by_list_alone(text, words)
    found = _by_dictionary(text, words)
    if found.is_right:
        return found
    # The computer's own vocabulary has the names and the loan words that children use.
    near = [name for known in look_up(text, language) for name in known.words(language)]
    names = (
        near
        if split_article(text, language)[0]
        else [*(without_article(name, language) for name in near), *near]
    )
    if name := next((name for name in names if normal(name) == normal(text)), None):
        return Spelling("right", written=name)
    alike = [name for name in names if _bare_letters(name, language) == _bare_letters(text, language)]
    if alike and not found.offers:
        return Spelling("correction", (alike[0],))
    return _foreign(text, words, found) or found


def _bare_letters(text: str, language: str) -> str:
    return re.sub(r"\W", "", folded(without_article(text, language)))


def _by_list_alone(text: str, words: Speller) -> Spelling:
    """With no dictionary to correct from, only a slip for a word of the list is noticed."""
    typed = WORD.findall(text)
    unknown = [word for word in typed if not words.known(word) and not is_in_word_list(word, words.language)]
    if not unknown:
        # Beside another word, it may be an article, which nothing here can check.
        return Spelling("right", written=text) if len(typed) == 1 else _UNCHECKED
    meant = [each.spelling for each in words.meant(unknown[0])] if len(unknown) == 1 else []
    if not is_in_word_list(meant[0] if meant else "", words.language):
        # Without a word list, another ending may well be right.
        meant = [each for each in meant if folded(each) == folded(unknown[0])]
    offers = tuple(
        _with_words(text, [each if word == unknown[0] else word for word in typed]) for each in meant
    )
    return Spelling("correction", offers) if offers else _UNCHECKED


def _with_words(text: str, words: Iterable[str]) -> str:
    spellings = iter(words)
    return WORD.sub(lambda _word: next(spellings), text)


def _by_dictionary(text: str, words: Speller) -> Spelling:
    article, rest = split_article(text, words.language)
    typed = WORD.findall(rest)
    if not typed:
        return _UNCHECKED
    # Several capitals make a name, in which a slip is hard to tell from a foreign word.
    is_name = words.language != "de" and sum(word.istitle() for word in (article, *typed)) > 1
    meant = [
        [] if is_name and not words.known(word) and word.istitle() else words.meant(word) for word in typed
    ]
    if sum(map(bool, meant)) > _MOST_MISSPELT:
        return _UNCHECKED
    if article and len(typed) == 1 and words.language == "fr":
        meant = [_with_silent_s(typed[0], meant[0], words)]
    options = [each[:4] or [Meant(0, word)] for word, each in zip(typed, meant, strict=True)]
    if not any(meant):
        right, is_checked = _agreed(text, words)
        if letters(right) == letters(text):
            return _unless_borrowed(right, WORD.findall(text), words) if is_checked else _UNCHECKED
        if is_name:
            return _UNCHECKED
        place = head_place([words.known(word) or Written(word, 0) for word in typed], words.language)
        offers = [Meant(-_WRONG_ARTICLE, right)]
        for twin in words.twins(typed[place]) if article else ():
            other = with_article(
                article, _with_words(rest, [*typed[:place], twin.spelling, *typed[place + 1 :]])
            )
            offers += [Meant(twin.likelihood, other)] * (letters(_agreed(other, words)[0]) == letters(other))
    else:
        offers = list(_offers(article, rest, options, words))
    offers.sort(reverse=True)
    likely = (
        offer.spelling for offer in offers if offer.likelihood >= offers[0].likelihood - _WORTH_OFFERING
    )
    found = tuple(dict.fromkeys(offer for offer in likely if letters(offer) != letters(text)))
    return Spelling("correction", found) if found else _UNCHECKED


def _with_silent_s(typed: str, meant: list[Meant], words: Speller) -> list[Meant]:
    """After an article, a word that is no noun may lack only a letter that is not heard: "la souri"."""
    nouns = [
        Meant(each.likelihood + _WRONG_ARTICLE, noun.spelling)
        for each in meant[:4] or [Meant(0, typed)]
        if (known := words.known(each.spelling)) and not known.slots
        if (noun := words.known(f"{each.spelling}s")) and noun.slots
    ]
    return sorted([*nouns, *meant], reverse=True)


def _unless_borrowed(text: str, typed: Sequence[str], words: Speller) -> Spelling:
    """French has "house" too. A child means that one only with its article, or a capital, or among others."""
    is_foreign = all(words.home_language(word) and word.islower() for word in typed)
    return _UNCHECKED if is_foreign else Spelling("right", written=text)


def _offers(article: str, rest: str, options: list[list[Meant]], words: Speller) -> Iterator[Meant]:
    for choice in product(*options):
        text = with_article(article, _with_words(rest, (each.spelling for each in choice)))
        right, is_checked = _agreed(text, words)
        # A word that no article fits is seldom meant after one.
        misfit = _WRONG_ARTICLE * (letters(right) != letters(text)) + 2 * _WRONG_ARTICLE * bool(
            article and not is_checked
        )
        yield Meant(sum(each.likelihood for each in choice) - misfit, right)


def _agreed(text: str, words: Speller) -> tuple[str, bool]:
    """Return the text with its article and adjectives put right, and whether all of it could be checked."""
    article, rest = split_article(text, words.language)
    typed = WORD.findall(rest)
    if words.language == "fr" and rest.count(" ") == len(typed) - 1 > 0 and words.is_hyphenated(typed):
        rest, typed = "-".join(typed), ["-".join(typed)]
    known = [words.known(word) for word in typed]
    found = [
        each or words.compound(word) or Written(word, 0) for word, each in zip(typed, known, strict=True)
    ]
    agreed = agreeing(article, found, words.language) if known[0] or words.language == "de" else None
    right, spellings = agreed or (normal(article), [word.spelling for word in found])
    right = article if right == normal(article) else right.replace("'", "’")
    return with_article(right, _with_words(rest, spellings)), bool(agreed) and all(known)


def _foreign(text: str, words: Speller, found: Spelling) -> Spelling | None:
    """Return the verdict on a text in another language, with its translations where they are known."""
    language = words.language
    rest = without_article(text, language)
    typed = WORD.findall(rest)
    homes = [home for word in typed if (home := words.home_language(word))]
    # English first: it is the one that most children fall back on.
    for other in sorted(set(homes), key=list(WORD_LANGUAGES).index):
        if names := _translated(without_article(rest, other), other, language):
            may_be_slip = len(typed) == 1 and any(
                each.likelihood >= _LIKELY for each in words.meant(typed[0])
            )
            meanings = {_bare_letters(name, language) for name in names}
            slips = [
                each for each in found.offers[:may_be_slip] if _bare_letters(each, language) not in meanings
            ]
            return Spelling("foreign", (*names[:2], *slips) if other == "en" else (*slips, *names[:2]), other)
    is_name = language != "de" and any(word.istitle() for word in typed)
    if not homes or is_name or (found.offers and len(homes) == 1):
        return None
    return Spelling("foreign", language=max(homes, key=homes.count))


def _translated(text: str, other: str, language: str) -> list[str]:
    """A search of the concepts is quick enough, and spares the memory of the other language's index."""
    wanted = normal(text)
    known = (each for each in concepts() if wanted in ",".join(each.cells[other]).lower())
    found = [
        (place, each.level, each.word(language))
        for each in known
        for place, name in enumerate(each.words(other))
        if normal(without_article(name, other)) == wanted
    ]
    return list(dict.fromkeys(name for *_rank, name in sorted(found)))
