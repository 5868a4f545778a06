"""Telling a child who taps at random from one who is struggling, quick, or wrong for a reason."""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cache
from itertools import compress
from math import comb

from tendice_edu.arithmetic.facts import TOPIC
from tendice_edu.arithmetic.operations import MULTIPLY, OPERATIONS, value
from tendice_edu.learners.store.records import Attempt, Outcome, Recall, Record

_FEWEST, _MOST = 6, 30
# Less time than this, for the first try and for each further one, leaves none for working anything out.
_FIRST_SECONDS, _FURTHER_SECONDS = 4.5, 2.5
_WORD_SECONDS = 2.0
# The coach has every child miss this share, so a quick child's misses must be too many to be bad luck.
_USUAL_MISSES, _BAD_LUCK = 0.25, 0.0005
# A random try looks like one other operation, or like any other one idea, at most about this often.
_SEEMS_A_MIX_UP, _SEEMS_AN_IDEA, _COINCIDENCE = 0.03, 0.07, 0.01
# The dice make the goal, and only a rule of the puzzle or of the game refuses them.
_RIGHT_MATHS = {"second_one", "not_most", "wrong_card", "dice_left"}


def is_guessing(records: Sequence[Record]) -> bool:
    """Tell whether the latest answers come too fast, are mostly wrong, and follow no one idea."""
    timed = [record for record in records if _is_evidence(record)][-_MOST:]
    if 2 * sum(map(_is_hasty, timed[-_FEWEST:])) <= _FEWEST:
        return False
    rushed = [not record.correct and _is_hasty(record) for record in timed]
    for start in range(len(timed)):
        if _luck(sum(rushed[start:]), len(timed) - start, _USUAL_MISSES) < _BAD_LUCK:
            misses = list(compress(timed[start:], rushed[start:]))
            return not _follow_an_idea(misses) and not _is_quick_elsewhere(timed)
    return False


def without_guesses(attempts: Sequence[Attempt]) -> list[Attempt]:
    """Leave out the hasty answers of any earlier spell of guessing, which show no misconception."""
    guesses: set[str] = set()
    for end in range(len(attempts), 0, -_FEWEST):
        if is_guessing(spell := attempts[max(0, end - _MOST) : end]):
            guesses.update(one.id for one in attempts[end - len(spell) : end + _FEWEST] if _is_hasty(one))
    return [attempt for attempt in attempts if attempt.id not in guesses]


def _is_evidence(record: Record) -> bool:
    """The tables check hurries a child, and giving up on a word is no guess."""
    if record.seconds is None or record.outcome is Outcome.OPEN:
        return False
    return not isinstance(record, Recall) or (
        record.topic != TOPIC and (record.correct or bool(record.mistakes))
    )


def _is_hasty(record: Record) -> bool:
    if record.seconds is None:
        return False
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


def _follow_an_idea(misses: Sequence[Record]) -> bool:
    ideas = Counter(filter(None, map(_idea_behind, misses)))
    return any(
        _luck(count, len(misses), _SEEMS_A_MIX_UP if idea in OPERATIONS else _SEEMS_AN_IDEA) < _COINCIDENCE
        for idea, count in ideas.items()
    )


def _idea_behind(record: Record) -> Hashable:
    """Name the thinking that would lead to the first wrong try, if any would."""
    if not isinstance(record, Attempt) or not record.mistakes:
        return None
    reason, _asked, used = record.mistakes[0]
    if used or reason in _RIGHT_MATHS:
        return used or "rule"
    for step in record.steps:
        try:
            operation, goal = record.cards[0 if type(step) is int else step[0]]
            picked = [*record.dice, step] if type(step) is int else [record.dice[at] for at in step[1:]]
            dice = [die for die in picked if die is not None]
            made = value(operation, dice)
        except (LookupError, TypeError, ValueError, ArithmeticError):
            continue  # A hint, or a step that is damaged.
        if len(dice) == 1:
            return "the goal itself" if dice == [goal] else None
        if made != goal:
            slips = dice if operation is MULTIPLY else [1]
            return ("one out", made > goal) if made is not None and abs(made - goal) in slips else None
    return None


def _is_quick_elsewhere(records: Sequence[Record]) -> bool:
    """A child who is as quick, and right, outside one operation has trouble with that operation."""
    quick = [record for record in records if isinstance(record, Attempt) and _is_hasty(record)]
    misses = Counter(attempt.cards[0].operation for attempt in quick if not attempt.correct)
    worst = max(misses, key=misses.__getitem__, default=None)
    others = [attempt.correct for attempt in quick if attempt.cards[0].operation is not worst]
    return len(others) >= _FEWEST and sum(others) >= 0.65 * len(others)
