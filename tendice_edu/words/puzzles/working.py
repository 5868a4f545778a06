"""One learner's work on one word puzzle: the answers, the hints, and the words that need more practice."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Final, Literal

from tendice_edu.words.languages.text import normal, tidy
from tendice_edu.words.puzzles.answers import Judgement, judge, judge_miss
from tendice_edu.words.puzzles.puzzle import WordPuzzle
from tendice_edu.words.wordlist import Entry

MOST_HINTS = 3
_WRONG_TRIES_KEPT = 20
_RESULTS: Final = (None, "solved", "corrected", "shown", "insisted")


@dataclass(slots=True)
class WordWorking:
    """`hints` counts the steps of help that were taken. `last` is what was said of the latest answer."""

    puzzle: WordPuzzle
    hints: int = 0
    wrong_tries: list[str] = field(default_factory=list)
    looked_up: set[Entry] = field(default_factory=set)
    last: Judgement | None = None
    result: Literal["solved", "corrected", "shown", "insisted"] | None = None

    @classmethod
    def replayed(cls, puzzle: WordPuzzle, steps: Sequence[Any] = ()) -> "WordWorking":
        if not steps:
            return cls(puzzle)
        hints, wrong, looked_up, result = steps
        return cls(
            puzzle,
            range(MOST_HINTS + 1).index(hints),
            list(map(tidy, wrong)),
            {puzzle.words[place] for place in looked_up},
            result=_RESULTS[_RESULTS.index(result)],
        )

    @property
    def steps(self) -> tuple[Any, ...]:
        """What is saved. It needs no judging again, so better tables never change it."""
        looked_up = [place for place, word in enumerate(self.puzzle.words) if word in self.looked_up]
        return self.hints, self.wrong_tries[-_WRONG_TRIES_KEPT:], looked_up, self.result

    @property
    def over(self) -> bool:
        return self.result is not None

    @property
    def solved(self) -> bool:
        return self.result in ("solved", "corrected")

    @property
    def hints_left(self) -> int:
        """A puzzle with no dice has no clue."""
        return MOST_HINTS - (self.puzzle.clue is None) - self.hints

    def answer(self, text: str, *, strict_accents: bool = False) -> None:
        self._settle(judge(self.puzzle, text, strict_accents=strict_accents), tidy(text))

    def choose(self, text: str) -> None:
        is_right = text == self.puzzle.answer.word
        self._settle(Judgement("right", "") if is_right else judge_miss(self.puzzle, text), text)

    def _settle(self, judgement: Judgement, text: str) -> None:
        self.last = judgement
        if judgement.result == "wrong":
            self.wrong_tries = [*(other for other in self.wrong_tries if normal(other) != normal(text)), text]
        elif judgement.result != "again":
            self.result = "solved" if judgement.result == "right" else "corrected"

    def take_hint(self) -> None:
        self.hints, self.last = self.hints + (self.hints_left > 0), None

    def insist(self) -> None:
        """The learner stands by an answer that was turned down. Nothing has shown it to be right."""
        self.result, self.last = "insisted", None

    def give_up(self) -> None:
        self.result, self.last = "shown", None

    def words(self) -> dict[Entry, bool]:
        """Return the words that it says something about, the answer first, and whether each was missed.

        The dice of a puzzle on a list's word come with their meanings, and so are no test.
        """
        puzzle, needed_all = self.puzzle, self.hints_left <= 0
        met = {puzzle.answer: bool(self.wrong_tries) or (self.over and (needed_all or not self.solved))}
        for word in () if puzzle.is_listed else puzzle.words:
            met[word] = word in self.looked_up or self.result == "shown"
        return {word: missed for word, missed in met.items() if missed or (self.solved and not needed_all)}
