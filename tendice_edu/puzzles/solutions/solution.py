"""A puzzle's worked solution, as data for the screen, the page and the command."""

from dataclasses import dataclass

from tendice_edu.explanations.explanation import Explanation
from tendice_edu.explanations.steps import Known
from tendice_edu.locales import ngettext
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.data import Answer
from tendice_edu.puzzles.kinds.proofs import Reasons
from tendice_edu.puzzles.puzzle import Puzzle

_WAYS_LISTED = 4


@dataclass(frozen=True, slots=True)
class Solution:
    summary: str
    answers: list[str]
    explanations: list[Explanation]
    reasons: Reasons | None
    """Why nothing else works."""


def written_answers(puzzle: Puzzle) -> list[str]:
    return [KINDS[puzzle.kind].written(puzzle, answer) for answer in puzzle.answer]


def listed_answers(puzzle: Puzzle) -> list[str]:
    """Return the answers for a key. Where the signs are free there can be hundreds, so most are counted."""
    kind = KINDS[puzzle.kind]
    more = len(puzzle.answer) - _WAYS_LISTED
    if not kind.operation or more < 2:
        return written_answers(puzzle)
    others = ngettext("{count} more way", "{count} more ways", more).format(count=more)
    return [*(kind.written(puzzle, answer) for answer in puzzle.answer[:_WAYS_LISTED]), others]


def explanation_of(puzzle: Puzzle, answer: Answer, known: Known = ()) -> Explanation:
    return KINDS[puzzle.kind].explanation(puzzle, answer, known)


def solution(puzzle: Puzzle, known: Known = ()) -> Solution:
    kind = KINDS[puzzle.kind]
    return Solution(
        kind.summary(puzzle),
        written_answers(puzzle),
        [explanation_of(puzzle, answer, known) for answer in kind.in_teaching_order(puzzle)],
        kind.reasons(puzzle),
    )
