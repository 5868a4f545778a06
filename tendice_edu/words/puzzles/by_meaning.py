"""Puzzles that ask for a list's word by its meaning. They need no tables, so any language will do."""

import re
from collections import defaultdict
from collections.abc import Sequence
from difflib import get_close_matches

from tendice_edu.chance import Chance
from tendice_edu.words.concepts import look_up
from tendice_edu.words.languages.headwords import headword
from tendice_edu.words.languages.text import bare, folded
from tendice_edu.words.puzzles.puzzle import CHOICES, WordPuzzle
from tendice_edu.words.wordlist import Entry

_NEIGHBOURS_KEPT = 6
_ALIKE = 0.7


def meaning_parts(text: str) -> list[str]:
    """Return each meaning in a cell: "big, tall (of a person)" gives "big" and "tall"."""
    parts = re.split(r"[,;/،؛、，]", re.sub(r"[(\[].*?[)\]]", "", text))
    return [part.strip() for part in parts if part.strip()] or [text]


class MeaningMaker:
    """Makes the puzzles of one list, whose other words are the wrong choices."""

    def __init__(self, entries: Sequence[Entry], language: str) -> None:
        self._entries, self._language = entries, language
        self._meaning: dict[object, list[Entry]] = defaultdict(list)
        self._spelt: dict[str, list[str]] = defaultdict(list)
        for entry in entries:
            self._spelt[self._spelling(entry)].append(entry.word)
            for meaning in self._meanings(entry):
                self._meaning[meaning].append(entry)

    def _spelling(self, entry: Entry) -> str:
        return folded(headword(entry.word, self._language).plain)

    def _meanings(self, entry: Entry) -> list[object]:
        """A pupil may read any of its columns, or else what the tables say."""
        cells = filter(None, [entry.translation, *entry.meanings.values()])
        parts = [part for cell in cells for part in meaning_parts(cell)]
        return [bare(part).casefold() for part in parts] or [*look_up(entry, self._language)]

    def puzzle(self, answer: Entry, level: int, chance: Chance) -> WordPuzzle:
        same = (other.word for meaning in self._meanings(answer) for other in self._meaning.get(meaning, ()))
        twins = [word for word in dict.fromkeys(same) if word != answer.word]
        close = get_close_matches(self._spelling(answer), self._spelt, _NEIGHBOURS_KEPT, _ALIKE)
        lookalikes = [
            word for near in close for word in self._spelt[near] if word not in (answer.word, *twins)
        ]
        # A lone verb among nouns could be chosen without being read.
        others = sorted(
            chance.shuffled(self._entries), key=lambda other: self._kind(other) != self._kind(answer)
        )
        wrong = [
            word for word in dict.fromkeys(one.word for one in others) if word not in (answer.word, *twins)
        ]
        return WordPuzzle(
            self._language,
            level,
            (),
            answer,
            tuple(chance.shuffled([answer.word, *wrong[: CHOICES - 1]])),
            is_listed=True,
            twins=tuple(twins[:_NEIGHBOURS_KEPT]),
            lookalikes=tuple(lookalikes[:_NEIGHBOURS_KEPT]),
        )

    def _kind(self, entry: Entry) -> object:
        return entry.part_of_speech or bool(entry.gender or headword(entry.word, self._language).articles)
