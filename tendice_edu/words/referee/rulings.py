"""The referee: an idea or a hint may not contain a dice word, a variation or a translation of one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from tendice_edu.caching import once
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import short_list, shown
from tendice_edu.locales import _
from tendice_edu.words.concepts import concepts, translations
from tendice_edu.words.languages.families.affixes import AFFIXES
from tendice_edu.words.languages.families.kinship import Kinship, inflection_of, kinship
from tendice_edu.words.languages.families.stems import knows_forms
from tendice_edu.words.languages.text import (
    count_words,
    folded,
    normal,
    without_article,
    word_key,
    word_language,
    words_of,
)
from tendice_edu.words.languages.twins import is_other_word
from tendice_edu.words.referee.phrases import Phrase, contains, contains_foreign, phrase, readings
from tendice_edu.words.referee.unsuitable import is_unsuitable
from tendice_edu.words.wordlist import Entry

MAX_IDEA_LENGTH = 200
MAX_WORDS = 200


@dataclass(frozen=True, slots=True)
class Ruling:
    """A doubtful case is neither `ok` nor `sure`, and the table decides it.

    `word` is the dice word, the word of the idea or the earlier hint that was at fault. The message
    never quotes the idea, which is a secret.
    """

    ok: bool
    reason: str
    message: str
    sure: bool = True
    word: str | None = None


def referee(
    idea: str,
    words: Iterable[str | Entry],
    language: str = "en",
    *,
    hint_for: str | None = None,
    earlier_hints: Sequence[str] = (),
) -> Ruling:
    """Rule on an idea for these dice words. With `hint_for`, rule on it as a hint for that idea."""
    language = word_language(language)
    idea = checked_text(idea)
    dice = [
        word if isinstance(word, Entry) else Entry(checked_text(word))
        for word in short_list(words, _("The dice words"), MAX_WORDS)
    ]
    hints = [checked_text(hint) for hint in short_list(earlier_hints, _("The earlier hints"), MAX_WORDS)]
    hinted = None if hint_for is None else checked_text(hint_for)[:MAX_IDEA_LENGTH]
    if refusal := unsuitable_ruling(idea, language) or _wrong_length(
        idea, language, is_hint=hinted is not None
    ):
        return refusal
    faults = [
        *_variations(idea, dice, language),
        *(_idea_words(idea, hinted, language) if hinted else ()),
        *_repeats(idea, hints, language),
        *_translations(idea, dice, language),
    ]
    ruling = max(faults, key=lambda fault: fault.sure, default=Ruling(True, "ok", _("That is allowed.")))
    return ruling if language in AFFIXES else _with_warning(ruling, language)


def unsuitable_ruling(text: str, language: str) -> Ruling | None:
    """Return the refusal of a text that has no place in a classroom. No table can overrule it."""
    if len(text) <= MAX_IDEA_LENGTH and is_unsuitable(text, language):
        return Ruling(False, "unsuitable", _("That word cannot be used in class. Try another word."))
    return None


def same_word(first: str, second: str, language: str) -> bool:
    """Say whether two words or phrases differ only in inflection: "cat" and "cats", "go" and "went"."""
    if are_twins(first, second, language):
        return False
    ones, others = phrase(first, language), phrase(second, language)
    return len(ones) == len(others) and all(
        inflection_of(one, other, language) for one, other in zip(ones, others, strict=True)
    )


def are_twins(first: str, second: str, language: str) -> bool:
    """Say whether an accent or an article makes two words, and not two forms as in "Vater" and "Väter"."""
    if not is_other_word(first, second, language):
        return False
    one, other = word_key(first, language), word_key(second, language)
    return one == other or kinship(one, other, language) is not Kinship.SAME


def checked_text(value: object) -> str:
    if not isinstance(value, str):
        raise TenDiceError(_("A word must be text in quotes, not {value}.").format(value=shown(value)))
    return value


def _wrong_length(idea: str, language: str, *, is_hint: bool) -> Ruling | None:
    if len(idea) > MAX_IDEA_LENGTH:
        message = _("That is too long. Use at most {most} letters.").format(most=MAX_IDEA_LENGTH)
        return Ruling(False, "too_long", message)
    count = count_words(idea, language)
    if not count:
        return Ruling(False, "empty", _("Type a word first."))
    if is_hint and count > 1:
        return Ruling(False, "one_word", _("A hint is just one word."))
    return None


def _closeness(text: str, word: str, language: str) -> Kinship:
    if normal(text) == normal(word):
        return Kinship.SAME
    return max(contains(text, banned, language) for banned in readings(word[:MAX_IDEA_LENGTH], language))


def _fault(reason: str, message: str, word: str, language: str, *, sure: bool) -> Ruling:
    return Ruling(False, reason, message.format(word=shown(without_article(word, language))), sure, word)


def _variations(idea: str, dice: list[Entry], language: str) -> Iterator[Ruling]:
    for entry in dice:
        closeness = _closeness(idea, entry.word, language)
        if closeness is Kinship.SAME:
            message = _("“{word}” is on a die, so you may not use it in any form. Try another word.")
        elif closeness is Kinship.DERIVED:
            message = _("That is in the same word family as “{word}”, which is on a die. Try another word.")
        elif closeness is Kinship.DOUBTFUL:
            message = _("That may be in the same word family as “{word}”. Ask the table if it is allowed.")
        else:
            continue
        yield _fault("variation", message, entry.word, language, sure=closeness > Kinship.DOUBTFUL)


def _idea_words(hint: str, idea: str, language: str) -> Iterator[Ruling]:
    parts = phrase(idea, language)
    for word in dict.fromkeys([*parts, *map(normal, words_of(idea, language)), "".join(parts)]):
        closeness = contains(hint, (word,), language) if word else Kinship.NONE
        if closeness > Kinship.DOUBTFUL:
            message = _("A hint may not be a word of your idea, or in its word family. Try another word.")
        elif closeness is Kinship.DOUBTFUL:
            message = _(
                "That hint may be in the same word family as your idea. Ask the table if it is allowed."
            )
        else:
            continue
        yield Ruling(False, "idea_word", message, closeness > Kinship.DOUBTFUL, word)


def _repeats(hint: str, earlier_hints: list[str], language: str) -> Iterator[Ruling]:
    for earlier in earlier_hints:
        if same_word(hint, earlier[:MAX_IDEA_LENGTH], language):
            message = _("You have already given the hint “{word}”. Try another word.")
            yield _fault("earlier_hint", message, earlier, language, sure=True)


def _translations(idea: str, dice: list[Entry], language: str) -> Iterator[Ruling]:
    plain = " ".join(map(folded, phrase(idea, language)))
    for entry in dice:
        if any(
            contains_foreign(idea, foreign, language, _everyday_words(other) if other in AFFIXES else ())
            for letters, other, foreign in _foreign_words(entry, language)
            if letters in plain
        ):
            # Never sure: English "pain" has nothing to do with bread.
            message = _("That may be “{word}” in another language. Ask the table if it is allowed.")
            yield _fault("translation", message, entry.word, language, sure=False)


@once
def _everyday_words(language: str) -> frozenset[str]:
    """Return what a foreign word may be joined to in a language, without loading its whole table."""
    prefixes = (prefix for prefix in AFFIXES[language].clear_prefixes if len(prefix) > 3)
    return frozenset([*prefixes, *(folded(known.bare(language)) for known in concepts())])


@lru_cache(maxsize=2048)
def _foreign_words(entry: Entry, language: str) -> tuple[tuple[str, str, Phrase], ...]:
    """Return each translation, after the letters that a text must have to hold it, and its language."""
    known = [(other, word) for other, word in entry.meanings.items() if other != language]
    for banned in dict.fromkeys([entry.word, *map(" ".join, readings(entry.word, language))]):
        known += [(other, word) for other, words in translations(banned, language).items() for word in words]
    if entry.translation:
        # A teacher's list does not say which language it translates into.
        known += [(other, entry.translation) for other in AFFIXES if other != language]
    found = {(other, each) for other, word in set(known) for each in readings(word[:MAX_IDEA_LENGTH], other)}
    return tuple((folded(reading[0]), other, reading) for other, reading in found if reading)


def _with_warning(ruling: Ruling, language: str) -> Ruling:
    message = f"{ruling.message} {_forms_warning(language)}"
    return replace(ruling, reason="plain" if ruling.ok else ruling.reason, message=message)


def _forms_warning(language: str) -> str:
    if knows_forms(language):
        return _("In this language I know most endings, but not word families, so look out for those.")
    return _("In this language I can only compare spellings, so look out for other forms of the words.")


def not_checked(language: str) -> str | None:
    """Return what the players must check for themselves, in a language that has no tables of ours."""
    if language in AFFIXES:
        return None
    rest = _("I do not check its articles or its rude words, and can correct only the words on the list.")
    return f"{_forms_warning(language)} {rest}"
