"""A word puzzle, and its levels."""

import unicodedata
from dataclasses import dataclass
from typing import Any

from tendice_edu.chance import Chance
from tendice_edu.inputs import whole_number
from tendice_edu.locales import _, pgettext
from tendice_edu.words.concepts import Concept, concept
from tendice_edu.words.languages.headwords import headword
from tendice_edu.words.languages.text import count_words
from tendice_edu.words.wordlist import Entry

WARM_UP = 0
"""The level at which words are shown first, and then chosen by their meanings."""
LEVELS = (1, 2, 3)
USUAL_COUNT = 10
MOST_PUZZLES = 60
CHOICES = 4
# Each word of a puzzle has a written link of this strength to the idea.
FIRM_LINK = 0.35


@dataclass(frozen=True, slots=True)
class WordPuzzle:
    """The `answer` joins the dice `words`. With no dice, it is asked for by its meaning or its picture.

    Only the answer fits among the `choices`. `idea` is its concept, and `clue` the first hint.
    A puzzle that `is_listed` asks for one word of a list, so no other will do. That list's `twins` mean
    the same as the answer, and its `lookalikes` are spelt nearly the same.
    """

    language: str
    level: int
    words: tuple[Entry, ...]
    answer: Entry
    choices: tuple[str, ...]
    idea: Concept | None = None
    clue: Concept | None = None
    is_listed: bool = False
    twins: tuple[str, ...] = ()
    lookalikes: tuple[str, ...] = ()

    @classmethod
    def from_code(cls, code: list[Any]) -> "WordPuzzle":
        language, level, dice, answer, *rest = code
        level, words = range(LEVELS[-1] + 1).index(level), tuple(map(_entry, dice))
        if isinstance(answer, str):
            # The first codes had only concepts: the idea, the clue and the choices.
            idea, clue, *others = map(concept, [answer, *rest])
            choices = tuple(other.word(language) for other in others)
            return cls(language, level, words, idea.entry(language), choices, idea, clue)
        texts, keys, is_listed, twins, lookalikes = rest
        joining = map(concept, keys) if words else (None, None)
        found, hint = joining
        listed = bool(is_listed), _texts(twins), _texts(lookalikes)
        return cls(_texts([language])[0], level, words, _entry(answer), _texts(texts), found, hint, *listed)

    @property
    def code(self) -> list[Any]:
        """Plain values that describe the puzzle, even when its word list has gone."""
        keys = [one.key for one in (self.idea, self.clue) if one]
        asked = [self.language, self.level, list(map(_fields, self.words)), _fields(self.answer)]
        return [*asked, list(self.choices), keys, self.is_listed, list(self.twins), list(self.lookalikes)]

    @property
    def question(self) -> str:
        """What was asked, in a few words for the teacher."""
        meaning = self.answer.translation or next(iter(self.answer.meanings.values()), None)
        return " + ".join(word.word for word in self.words) or meaning or self.jumble

    @property
    def plain(self) -> str:
        """The answer with no article, and none of a textbook's marks."""
        return headword(self.answer.word, self.language).plain

    @property
    def word_count(self) -> int:
        return count_words(headword(self.answer.word, self.language).spoken, self.language)

    @property
    def letters(self) -> list[str]:
        return _letters(self.plain)

    def outline(self, letters: int = 1) -> str:
        """Return the answer's first letters, and a gap for each of the others: "s _ _"."""
        shown = (
            letter if place < letters or not letter[0].isalpha() else "_"
            for place, letter in enumerate(self.letters)
        )
        return " ".join(shown).replace("   ", " \u2003")

    @property
    def jumble(self) -> str:
        """The letters of each word out of order. They ask for a word that has no meaning to show."""
        chance, mixed = Chance(0, self.plain), []
        for letters in map(_letters, self.plain.split()):
            order = chance.shuffled(letters)
            mixed.append(" ".join(order[1:] + order[:1] if order == letters else order))
        return " \u2003".join(mixed)


def _letters(text: str) -> list[str]:
    """In many scripts a vowel or a tone is a mark on the letter before it."""
    letters: list[str] = []
    for sign in text:
        if letters and unicodedata.category(sign).startswith("M"):
            letters[-1] += sign
        else:
            letters.append(sign)
    return letters


def _fields(entry: Entry) -> list[Any]:
    return [
        entry.word,
        entry.translation,
        entry.topic,
        entry.gender,
        entry.part_of_speech,
        {**entry.meanings},
    ]


def _entry(fields: list[Any]) -> Entry:
    word, translation, topic, gender, part_of_speech, meanings = fields
    _texts(
        [word or None, *filter(None, [translation, topic, gender, part_of_speech]), *dict(meanings).values()]
    )
    return Entry(word, translation, topic, gender, part_of_speech, dict(meanings))


def _texts(values: list[Any]) -> tuple[str, ...]:
    """A code may come in a stranger's link."""
    if not all(isinstance(value, str) for value in values):
        raise TypeError(values)
    return tuple(values)


def level_name(level: int) -> str:
    names = (
        pgettext("word puzzle", "Warm-up"),
        pgettext("word puzzle", "Easy"),
        pgettext("word puzzle", "Medium"),
        pgettext("word puzzle", "Hard"),
    )
    return names[level]


def parse_level(level: object) -> int | None:
    return None if level is None else whole_number(level, _("The level"), WARM_UP, LEVELS[-1])


def parse_count(count: object) -> int:
    return USUAL_COUNT if count is None else whole_number(count, _("The number of puzzles"), 1, MOST_PUZZLES)
