"""Choosing the puzzle to show worked, after a run of misses."""

from itertools import islice

from tendice_edu.arithmetic.solver import Removal
from tendice_edu.learners.coach.focus import WITH_TABLES
from tendice_edu.learners.coach.mastery import MISSES_BEFORE_HELP
from tendice_edu.learners.coach.scheduler import Scheduler, around
from tendice_edu.puzzles.needs import needed_facts, removals_of
from tendice_edu.puzzles.puzzle import Puzzle

_CANDIDATES = 6


def example_for(puzzle: Puzzle, scheduler: Scheduler) -> Puzzle:
    """Return a missed calculation again, among few dice, or else the likest of several new puzzles.

    It has the operation of the coming `puzzle` if any of the misses had, and does not give its answer away.
    """
    latest = islice((one for one in reversed(scheduler.mastery.recent) if one.facts), MISSES_BEFORE_HELP)
    missed = [removal for attempt in latest for removal in attempt.facts] or list(removals_of(puzzle))
    missed = [removal for removal in missed if removal.operation is puzzle.cards[0].operation] or missed

    def gives_it_away(example: Puzzle) -> bool:
        return example.cards == puzzle.cards or bool({*needed_facts(example)} & {*needed_facts(puzzle)})

    for removal in missed:
        example = (
            None if _is_trivial(removal) else around(removal, "find", 1, scheduler.chance, scheduler.avoid)
        )
        if example and not gives_it_away(example) and removals_of(example) == (removal,):
            return example

    def unlikeness(example: Puzzle) -> tuple[bool, bool, int, int]:
        shown, model = removals_of(example)[0], missed[0]
        lengths, sizes = len(shown.dice) - len(model.dice), sum(shown.dice) - sum(model.dice)
        return gives_it_away(example), _is_trivial(shown), abs(lengths), abs(sizes)

    others = (scheduler.fresh(missed[0].operation, puzzle.level + 0.3, "find") for _try in range(_CANDIDATES))
    return min(others, key=unlikeness)


def _is_trivial(removal: Removal) -> bool:
    """2 × 1 = 2 and 5 − 5 = 0 show nobody how to do anything."""
    if removal.operation in WITH_TABLES:
        return removal.goal == 1 or sum(die > 1 for die in removal.dice) < 2
    return removal.goal == 0
