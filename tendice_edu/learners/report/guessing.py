"""Telling a child who taps at random from one who is struggling, quick, or wrong for a reason."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import compress
from math import comb
from typing import NamedTuple

from tendice_edu.arithmetic.facts import TOPIC
from tendice_edu.arithmetic.operations import MULTIPLY, OPERATIONS, value
from tendice_edu.learners.coach.evidence import RIGHT_MATHS
from tendice_edu.learners.store.records import Attempt, Outcome, Recall, Record

SIGNS_WEIGHED = 30
_FEWEST = 6
# Less time than this, for the first try and for each further one, leaves none for working anything out.
_FIRST_SECONDS, _FURTHER_SECONDS = 4.5, 2.5
_WORD_SECONDS = 2.0
# The coach has every child miss this share, so a quick child's misses must be too many to be bad luck.
_USUAL_MISSES, _BAD_LUCK = 0.25, 0.0005
# A random try looks like one other operation, or like any other one idea, at most about this often.
_SEEMS_A_MIX_UP, _SEEMS_AN_IDEA, _COINCIDENCE = 0.03, 0.07, 0.01


class Sign(NamedTuple):
    """What one timed answer says about guessing. `operation` is empty for words, and `idea` for no idea."""

    hasty: bool
    correct: bool
    operation: str
    idea: str


def sign_of(record: Record) -> Sign | None:
    if not _is_evidence(record):
        return None
    if isinstance(record, Attempt):
        return Sign(_is_hasty(record), record.correct, record.cards[0].operation.value, _idea_behind(record))
    return Sign(_is_hasty(record), record.correct, "", "")


def is_guessing(signs: Sequence[Sign]) -> bool:
    """Tell whether the latest answers come too fast, are mostly wrong, and follow no one idea."""
    signs = signs[-SIGNS_WEIGHED:]
    if 2 * sum([sign.hasty for sign in signs[-_FEWEST:]]) <= _FEWEST:
        return False
    rushed = [sign.hasty and not sign.correct for sign in signs]
    for start in range(len(signs)):
        if _luck(sum(rushed[start:]), len(signs) - start, _USUAL_MISSES) < _BAD_LUCK:
            misses = list(compress(signs[start:], rushed[start:]))
            return not _follow_an_idea(misses) and not _is_quick_elsewhere(signs)
    return False


class Spell(NamedTuple):
    """Of the last `timed` answers, so many were both hasty and wrong."""

    rushed: int
    timed: int


def spell_of(signs: Sequence[Sign]) -> Spell:
    """Return the run of latest answers that bad luck explains least."""
    rushed = [sign.hasty and not sign.correct for sign in signs[-SIGNS_WEIGHED:]]
    spells = (Spell(sum(rushed[start:]), len(rushed) - start) for start in range(len(rushed)))
    return min(spells, key=lambda spell: _luck(*spell, _USUAL_MISSES))


def guesses_among(signs: Sequence[Sign | None]) -> set[int]:
    """Return the places of the hasty answers of any spell of guessing, which show no misconception."""
    places, timed = [at for at, sign in enumerate(signs) if sign], [sign for sign in signs if sign]
    guesses: set[int] = set()
    for end in range(len(timed), 0, -_FEWEST):
        start = max(0, end - SIGNS_WEIGHED)
        if is_guessing(timed[start:end]):
            guesses.update(
                places[at] for at in range(start, len(timed))[: end - start + _FEWEST] if timed[at].hasty
            )
    return guesses


def _is_evidence(record: Record) -> bool:
    """The tables check hurries a child, and giving up on a word is no guess."""
    if record.seconds is None or record.outcome is Outcome.OPEN:
        return False
    return not isinstance(record, Recall) or (
        record.topic != TOPIC and (record.correct or bool(record.mistakes))
    )


def _is_hasty(record: Record) -> bool:
    assert record.seconds is not None
    if isinstance(record, Attempt):
        tries = max(1, len(record.mistakes), sum(not isinstance(step, str) for step in record.steps))
        return record.seconds < _FIRST_SECONDS + _FURTHER_SECONDS * (tries - 1)
    return record.seconds < _WORD_SECONDS * max(1, len(record.mistakes))


@cache
def _luck(hits: int, count: int, chance: float) -> float:
    """Return the chance of at least so many hits."""
    return sum(
        comb(count, some) * chance**some * (1 - chance) ** (count - some) for some in range(hits, count + 1)
    )


def _follow_an_idea(misses: Sequence[Sign]) -> bool:
    ideas = Counter(miss.idea for miss in misses if miss.idea)
    return any(
        _luck(count, len(misses), _SEEMS_A_MIX_UP if idea in OPERATIONS else _SEEMS_AN_IDEA) < _COINCIDENCE
        for idea, count in ideas.items()
    )


def _idea_behind(attempt: Attempt) -> str:
    """Name the thinking that would lead to the first wrong try, if any would."""
    if not attempt.mistakes:
        return ""
    reason, _asked, used = attempt.mistakes[0]
    if used or reason in RIGHT_MATHS:
        return used.value if used else "rule"
    for step in attempt.steps:
        try:
            operation, goal = attempt.cards[0 if type(step) is int else step[0]]
            picked = [*attempt.dice, step] if type(step) is int else [attempt.dice[at] for at in step[1:]]
            dice = [die for die in picked if die is not None]
            made = value(operation, dice)
        except (LookupError, TypeError, ValueError, ArithmeticError):
            continue  # A hint, or a step that is damaged.
        if len(dice) == 1:
            return "the goal itself" if dice == [goal] else ""
        if made != goal:
            is_near = made is not None and abs(made - goal) in (dice if operation is MULTIPLY else [1])
            return ("one over" if (made or 0) > goal else "one short") if is_near else ""
    return ""


def _is_quick_elsewhere(signs: Sequence[Sign]) -> bool:
    """A child who is as quick, and right, outside one operation has trouble with that operation."""
    quick = [sign for sign in signs if sign.hasty and sign.operation]
    misses = Counter(sign.operation for sign in quick if not sign.correct)
    worst = max(misses, key=misses.__getitem__, default=None)
    others = [sign.correct for sign in quick if sign.operation != worst]
    return len(others) >= _FEWEST and sum(others) >= 0.65 * len(others)
