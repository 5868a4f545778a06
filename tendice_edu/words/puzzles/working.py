"""One learner's work on one word puzzle: the answers, the hints, and the words that need more practice."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Final, Literal

from tendice_edu.words.concepts import Concept, look_up
from tendice_edu.words.languages.text import tidy, word_key
from tendice_edu.words.puzzles.answers import Judgement, judge, judge_miss
from tendice_edu.words.puzzles.puzzle import WordPuzzle
from tendice_edu.words.wordlist import Entry

CLUE, FIRST_LETTER, MEANINGS = 1, 2, 3
_WRONG_TRIES_KEPT = 20
_RESULTS: Final = (None, "solved", "shown", "insisted")


@dataclass(slots=True)
class WordWorking:
    """`hints` counts the steps of help that were taken. `last` is what was said of the latest answer."""

    puzzle: WordPuzzle
    hints: int = 0
    wrong_tries: list[str] = field(default_factory=list)
    looked_up: set[Entry] = field(default_factory=set)
    last: Judgement | None = None
    result: Literal["solved", "shown", "insisted"] | None = None

    @classmethod
    def replayed(cls, puzzle: WordPuzzle, steps: Sequence[Any] = ()) -> "WordWorking":
        if not steps:
            return cls(puzzle)
        hints, wrong, looked_up, result = steps
        return cls(
            puzzle,
            range(MEANINGS + 1).index(hints),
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
        return self.result == "solved"

    def answer(self, text: str, *, strict_accents: bool = False) -> None:
        self._settle(judge(self.puzzle, text, strict_accents=strict_accents), tidy(text))

    def choose(self, choice: Concept) -> None:
        text = choice.word(self.puzzle.language)
        right = choice is self.puzzle.idea
        self._settle(Judgement("right", "") if right else judge_miss(self.puzzle, choice, text), text)

    def _settle(self, judgement: Judgement, text: str) -> None:
        self.last, language = judgement, self.puzzle.language
        if judgement.result == "right":
            self.result = "solved"
        elif judgement.result == "wrong":
            earlier = (
                other for other in self.wrong_tries if word_key(other, language) != word_key(text, language)
            )
            self.wrong_tries = [*earlier, text]

    def take_hint(self) -> None:
        self.hints, self.last = min(self.hints + 1, MEANINGS), None

    def insist(self) -> None:
        """The learner stands by an answer that was turned down. Nothing has shown it to be right."""
        self.result, self.last = "insisted", None

    def give_up(self) -> None:
        self.result, self.last = "shown", None

    def words(self) -> dict[Concept, bool]:
        """Return the idea and the dice words, and for each whether it was missed."""
        puzzle = self.puzzle
        dice = {
            look_up(word, puzzle.language)[0]: word in self.looked_up or self.result == "shown"
            for word in puzzle.words
        }
        return {puzzle.idea: not self.solved or bool(self.wrong_tries) or self.hints == MEANINGS, **dice}
