"""The partner's guesses, made from what a teammate sees: the dice words, the word count and the hint."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import short_list, shown, whole_number
from tendice_edu.locales import _, listing
from tendice_edu.words.concepts import CATEGORIES, Concept, look_up
from tendice_edu.words.languages.text import (
    WORD_LANGUAGES,
    count_words,
    tidy,
    without_article,
    word_key,
    word_language,
)
from tendice_edu.words.partner.clues import clue_from, scores
from tendice_edu.words.referee.rulings import checked_text, referee
from tendice_edu.words.referee.unsuitable import is_unsuitable
from tendice_edu.words.wordlist import Entry, Word, word_text

MOST_WORDS = 10
MOST_GUESSES = 100
LONGEST_WORD = 200
# Someone who asks for a place more often means Paris than a city.
_PROPER_NAME = 1.5


@dataclass(frozen=True, slots=True)
class RankedGuess:
    """`fits` are the dice words and the hint that it goes with, and `doubts` the other known ones."""

    word: str
    concept: Concept
    score: float
    fits: tuple[str, ...]
    doubts: tuple[str, ...]

    @property
    def reason(self) -> str:
        if not self.fits:
            return _("This is only a hunch.")
        if not self.doubts:
            return _("It goes with {words}.").format(words=quoted(self.fits))
        return _("It goes with {words}, but I am not sure about {others}.").format(
            words=quoted(self.fits), others=quoted(self.doubts)
        )


def quoted(words: Iterable[str]) -> str:
    return listing([_("“{word}”").format(word=word) for word in words])


def unknown_words(words: Iterable[Word], language: str) -> tuple[str, ...]:
    """Return the words that mean no concept in the table, as they were given."""
    return tuple(word_text(word) for word in words if not look_up(word, language))


def ranked_guesses(
    words: Iterable[Word],
    language: str,
    *,
    word_count: int | None = None,
    hint: str | None = None,
    avoid: Iterable[str] = (),
    level: str | None = None,
    top: int = 5,
    category: str | None = None,
) -> list[RankedGuess]:
    """Return the best guesses that the rules allow, but no word in `avoid` and no synonym of one."""
    dice = list({word_key(word_text(word), language): word for word in words}.values())
    clues = [clue_from(word, language) for word in dice]
    clues += [clue_from(hint, language, is_hint=True)] if hint else []
    scored = scores(clues, level)
    if category:
        scored = {
            idea: score + _PROPER_NAME * (idea.part_of_speech == "name")
            for idea, score in scored.items()
            if category in idea.categories
        }
    ranking = sorted(scored.items(), key=lambda pair: (-pair[1], pair[0].key))
    known = [clue for clue in clues if clue.senses]
    guesses = []
    for word, idea, score in islice(_sayable(ranking, dice, language, word_count, hint, avoid), top):
        fits = tuple(clue.text for clue in known if clue.fits(idea))
        doubts = tuple(clue.text for clue in known if clue.text not in fits)
        guesses.append(RankedGuess(word, idea, score, fits, doubts))
    return guesses


def _sayable(
    ranking: list[tuple[Concept, float]],
    dice: list[Word],
    language: str,
    word_count: int | None,
    hint: str | None,
    avoid: Iterable[str],
) -> Iterator[tuple[str, Concept, float]]:
    """Yield each concept under the first of its words that has the right length and breaks no rule."""
    avoid = list(avoid)
    said = {word_key(word, language) for word in avoid}
    spent = {idea for word in avoid for idea in look_up(word, language)[:1]}
    # "Bunny" may well lead to "rabbit", but "rabbit" does not lead to its rarer name.
    on_dice = {word_key(word_text(word), language) for word in dice}
    senses = (idea for word in dice for idea in look_up(word, language))
    spent |= {idea for idea in senses if word_key(idea.word(language), language) in on_dice}
    for idea, score in ranking:
        names = [name for name in idea.words(language) if word_count in (None, count_words(name, language))]
        if idea in spent or not names or word_key(names[0], language) in said:
            continue
        allowed = (name for name in names if word_key(name, language) not in said)
        if name := next((name for name in allowed if _legal(name, dice, language, hint)), None):
            said.add(word_key(name, language))
            yield without_article(name, language), idea, score


def _legal(idea: str, dice: list[Word], language: str, hint: str | None) -> bool:
    if not referee(idea, dice, language).ok:
        return False
    return not hint or referee(hint, [], language, hint_for=idea).reason != "idea_word"


def guess(
    words: Iterable[str],
    language: str = "en",
    word_count: int | None = 1,
    hint: str | None = None,
    top: int = 5,
    category: str | None = None,
) -> list[str]:
    """Return the computer partner's guesses for some dice words, best first, without articles.

    `word_count` is how many words the idea has, or None for any number. `category` keeps the guesses
    to a "name", a "place" or a "title"; with None, any idea will do, names included. The list is empty if
    the partner can make nothing of the words. Words that are unsuitable for a classroom are ignored.
    """
    language = word_language(language)
    if language not in WORD_LANGUAGES:
        raise TenDiceError(
            _("The partner does not speak “{language}”. Choose from: {languages}.").format(
                language=language, languages=", ".join(WORD_LANGUAGES)
            )
        )
    dice = [_checked(word) for word in short_list(words, _("The dice words"), MOST_WORDS)]
    if not dice:
        raise TenDiceError(_("Give at least one dice word."))
    if word_count is not None:
        word_count = whole_number(word_count, _("The word count"), 1, MOST_WORDS)
    hint = None if hint is None or (isinstance(hint, str) and not tidy(hint)) else word_text(_checked(hint))
    top = whole_number(top, _("The number of guesses"), 1, MOST_GUESSES)
    if category is not None and category not in CATEGORIES:
        raise TenDiceError(
            _("“{category}” is not a category. Choose from: {categories}, or None for any idea.").format(
                category=shown(category), categories=", ".join(CATEGORIES)
            )
        )
    dice = [word for word in dice if isinstance(word, Entry) or not is_unsuitable(word, language)]
    hint = None if hint and is_unsuitable(hint, language) else hint
    ranked = ranked_guesses(dice, language, word_count=word_count, hint=hint, top=top, category=category)
    return [each.word for each in ranked]


def _checked(word: object) -> Word:
    if isinstance(word, Entry):
        return word
    word = checked_text(word)
    if len(word) > LONGEST_WORD:
        raise TenDiceError(
            _("“{word}” is too long. Use at most {most} letters.").format(word=shown(word), most=LONGEST_WORD)
        )
    if not tidy(word):
        raise TenDiceError(_("A dice word is empty. Type at least one letter."))
    return word
