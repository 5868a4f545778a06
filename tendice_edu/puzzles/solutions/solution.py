"""A puzzle's worked solution, as data for the screen, the page and the command."""

from dataclasses import dataclass

from tendice_edu.arithmetic.notation import written
from tendice_edu.explanations.explanation import Explanation, explained, hidden_explained
from tendice_edu.explanations.steps import Known
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.data import Answer, pool_of
from tendice_edu.puzzles.kinds.missing import hidden_face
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


def explanation_of(puzzle: Puzzle, answer: Answer, known: Known = ()) -> Explanation:
    card = puzzle.cards[answer.card]
    if KINDS[puzzle.kind].hides_a_die:
        return hidden_explained(pool_of(puzzle.dice), card, hidden_face(puzzle), known)
    return explained(answer.dice, card, known, KINDS[puzzle.kind].setting(puzzle, answer))


def solution(puzzle: Puzzle, known: Known = ()) -> Solution:
    kind = KINDS[puzzle.kind]
    return Solution(
        kind.summary(puzzle),
        written_answers(puzzle),
        [explanation_of(puzzle, answer, known) for answer in kind.in_teaching_order(puzzle)],
        kind.reasons(puzzle),
    )
