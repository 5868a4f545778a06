"""A word puzzle, and its levels."""

from dataclasses import dataclass
from typing import Any

from tendice_edu.inputs import whole_number
from tendice_edu.locales import _, pgettext
from tendice_edu.words.concepts import Concept, concept
from tendice_edu.words.partner.ideas import word_count
from tendice_edu.words.wordlist import Entry

LEVELS = (1, 2, 3)
USUAL_COUNT = 10
MOST_PUZZLES = 60
# Each word of a puzzle has a written link of this strength to the idea.
FIRM_LINK = 0.35


@dataclass(frozen=True, slots=True)
class WordPuzzle:
    """`clue` is the first hint. `choices` are four answers, of which only the idea fits."""

    language: str
    level: int
    words: tuple[Entry, ...]
    idea: Concept
    clue: Concept
    choices: tuple[Concept, ...]

    @classmethod
    def from_code(cls, code: list[Any]) -> "WordPuzzle":
        language, level, words, *keys = code
        idea, clue, *choices = map(concept, keys)
        entries = tuple(Entry(*fields) for fields in words)
        return cls(language, LEVELS[LEVELS.index(level)], entries, idea, clue, tuple(choices))

    @property
    def code(self) -> list[Any]:
        """Plain values that describe the puzzle, even when its word list has gone."""
        keys = (one.key for one in (self.idea, self.clue, *self.choices))
        words = [
            [one.word, one.translation, one.topic, one.gender, one.part_of_speech, dict(one.meanings)]
            for one in self.words
        ]
        return [self.language, self.level, words, *keys]

    @property
    def question(self) -> str:
        return " + ".join(word.word for word in self.words)

    @property
    def answer(self) -> Entry:
        return self.idea.entry(self.language)

    @property
    def word_count(self) -> int:
        return word_count(self.idea, self.language)

    def outline(self, letters: int = 1) -> str:
        """Return the idea's first letters, and a gap for each of the others: "s _ _"."""
        shown = (
            letter if place < letters or not letter.isalpha() else "_"
            for place, letter in enumerate(self.idea.bare(self.language))
        )
        return " ".join(shown).replace("   ", " \u2003")


def level_name(level: int) -> str:
    names = (
        pgettext("word puzzle", "Easy"),
        pgettext("word puzzle", "Medium"),
        pgettext("word puzzle", "Hard"),
    )
    return names[level - 1]


def parse_level(level: object) -> int | None:
    return None if level is None else whole_number(level, _("The level"), LEVELS[0], LEVELS[-1])


def parse_count(count: object) -> int:
    return USUAL_COUNT if count is None else whole_number(count, _("The number of puzzles"), 1, MOST_PUZZLES)
