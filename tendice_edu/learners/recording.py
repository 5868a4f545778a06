"""Writing what a learner does into their record. Every screen, and paper, comes through here."""

from collections.abc import Iterable, Sequence
from typing import Any

from tendice_edu.arithmetic.operations import descending
from tendice_edu.arithmetic.solver import Removal
from tendice_edu.learners.store.records import (
    MAX_HINTS,
    MAX_SECONDS,
    Attempt,
    Ending,
    Mistake,
    Occasion,
    Recall,
    now,
)
from tendice_edu.puzzles.levels import difficulty
from tendice_edu.puzzles.needs import MOST_REMOVALS, removals_of
from tendice_edu.puzzles.puzzle import Puzzle
from tendice_edu.puzzles.solutions.working import Try, Working

_MISTAKES_KEPT = 20


def attempt_at(puzzle: Puzzle, occasion: Occasion, *, correct: bool, hints: int = 0) -> Attempt:
    """Return a finished attempt of which only the outcome is known, as on paper."""
    return _attempt(
        Working(puzzle, hints=hints), occasion, correct, Ending.SOLVED if correct else Ending.SHOWN
    )


def attempt_of(working: Working, occasion: Occasion) -> Attempt:
    """Return the attempt as far as it has got."""
    ending = Ending.of(working.over, working.solved)
    return _attempt(working, occasion, working.solved and not working.wrong_tries, ending)


def _attempt(working: Working, occasion: Occasion, correct: bool, ending: Ending) -> Attempt:
    puzzle = working.puzzle
    return Attempt(
        **_shared(occasion, working.hints, ending),
        code=puzzle.code,
        kind=str(puzzle.kind),
        level=puzzle.level,
        difficulty=round(difficulty(puzzle), 2),
        dice=puzzle.dice,
        cards=puzzle.cards,
        facts=_removals_shown(puzzle, correct, working.tries),
        correct=correct,
        mistakes=tuple(map(_mistake, working.wrong_tries[:_MISTAKES_KEPT])),
        steps=working.steps,
    )


def recall_of(
    occasion: Occasion,
    topic: str,
    question: str,
    solution: str,
    items: Iterable[tuple[str, bool]],
    ending: Ending,
    wrong: Sequence[str] = (),
    hints: int = 0,
    help: Iterable[str] = (),
) -> Recall:
    return Recall(
        **_shared(occasion, hints, ending),
        topic=topic,
        question=question,
        solution=solution,
        items=tuple(items),
        mistakes=tuple(wrong[:_MISTAKES_KEPT]),
        correct=ending is Ending.SOLVED and not wrong,
        help=tuple(dict.fromkeys(help)),
    )


def _shared(occasion: Occasion, hints: int, ending: Ending) -> dict[str, Any]:
    seconds = None if occasion.seconds is None else round(min(occasion.seconds, MAX_SECONDS), 3)
    told = occasion._replace(seconds=seconds)._asdict()
    return told | {"time": now(), "hints": min(hints, MAX_HINTS), "ending": ending}


def _mistake(wrong: Try) -> Mistake:
    return Mistake(wrong.reason, wrong.card.operation, wrong.other_operation)


def _removals_shown(puzzle: Puzzle, correct: bool, tries: Sequence[Try]) -> tuple[Removal, ...]:
    """Return the removals that the attempt says something about: those found, or else those missed."""
    practised = removals_of(puzzle)
    found = [Removal(descending(one.dice), *one.card) for one in tries if one.ok]
    if correct:
        return tuple(dict.fromkeys([*practised, *found]))[: MOST_REMOVALS + 1]
    first_slip = next((place for place, one in enumerate(tries) if not one.ok), len(tries))
    return tuple(removal for removal in practised if removal not in found[:first_slip]) or practised
