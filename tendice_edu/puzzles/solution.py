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
    """One written removal for each of the puzzle's answers."""
    explanations: list[Explanation]
    reasons: list[str]
    """Why nothing else works."""


def solution(puzzle: Puzzle) -> Solution:
    kind, cards = KINDS[puzzle.kind], puzzle.cards
    return Solution(
        kind.summary(puzzle),
        [written(cards[place], dice) for place, dice in puzzle.answer],
        [explain(dice, *cards[place]) for place, dice in kind.worth_explaining(puzzle)],
        kind.reasons(puzzle),
    )
