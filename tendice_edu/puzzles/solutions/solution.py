"""A puzzle's worked solution, as data for the screen, the page and the command."""

from dataclasses import dataclass

from tendice_edu.arithmetic.notation import written
from tendice_edu.explanations.explanation import Explanation, explain
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.puzzle import Puzzle


@dataclass(frozen=True, slots=True)
class Solution:
    summary: str
    answers: list[str]
    explanations: list[Explanation]
    reasons: list[str]
    """Why nothing else works."""


def written_answers(puzzle: Puzzle) -> list[str]:
    return [written(puzzle.cards[place], dice) for place, dice in puzzle.answer]


def solution(puzzle: Puzzle) -> Solution:
    kind, cards = KINDS[puzzle.kind], puzzle.cards
    return Solution(
        kind.summary(puzzle),
        written_answers(puzzle),
        [explain(dice, *cards[place]) for place, dice in kind.worth_explaining(puzzle)],
        kind.reasons(puzzle),
    )
