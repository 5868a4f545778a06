"""What a learner remembers, key by key: facts or words. It reads no clock, and draws no luck.

fsrs says how long each memory will last. It takes every answer at its word, but a child can guess among a
few dice, so a score beside it says whether the answers so far are enough to call the key known.
"""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from enum import Enum
from functools import lru_cache
from math import exp
from typing import Any, Literal, NamedTuple

import fsrs

State = Literal["learning", "known"]
LEARNING: State = "learning"
KNOWN: State = "known"

# The score counts unaided right answers.
_ENOUGH, _LOWEST, _HIGHEST = 2.0, -2.0, 5.0
_DAY = 86_400
# A longer wait may come from a wrong clock, and proves no more than this one.
_LONGEST_WAIT = 120
_FSRS = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
_ANY_DAY = datetime(2000, 1, 1, tzinfo=UTC)


class Evidence(Enum):
    SURE = "right and unaided, where a guess is unlikely: enough by itself, unless it was missed before"
    RIGHT = "right and unaided"
    HELPED = "right with help, which is never enough"
    DOUBT = "not right, perhaps for another reason, such as running out of time"
    WRONG = "wrong"

    # An enum's own hash is written in Python, and every answer is looked up by it.
    __hash__ = object.__hash__


_AGAIN, _HARD, _GOOD, _EASY = fsrs.Rating
_GRADES = {Evidence.SURE: _EASY, Evidence.RIGHT: _GOOD, Evidence.HELPED: _HARD}


class Trace(NamedTuple):
    """One key, as plain numbers. `stability` is the days until one recall in ten would fail.

    It was last met at `time`, a timestamp, and at the `place` that the caller gave.
    """

    score: float
    stability: float
    difficulty: float
    time: float
    place: int
    misses: int
    failing: int
    """The misses since it last went well."""

    @property
    def is_known(self) -> bool:
        return self.score >= _ENOUGH

    @property
    def is_tricky(self) -> bool:
        """Whether it has been missed, and is not won back yet."""
        return self.misses > 0 and self.score < _ENOUGH

    def days_until(self, time: float) -> int:
        """The next morning's lesson is a day later. Either clock may be wrong, so a gap counts both ways."""
        days = round(abs(time - self.time) / _DAY)
        return days if days < _LONGEST_WAIT else _LONGEST_WAIT


class Memory:
    """`traces` is all its state, and JSON can hold it. Give that back to carry on."""

    def __init__(self, traces: Mapping[str, Sequence[Any]] | None = None) -> None:
        self.traces = {key: Trace(*numbers) for key, numbers in (traces or {}).items()}

    def learn(self, key: str, evidence: Evidence, when: datetime, place: int = 0) -> None:
        """Take in one piece of evidence. Give them in the order of time."""
        time, old = when.timestamp(), self.traces.get(key)
        grade = _GRADES.get(evidence, _AGAIN)
        score, stability, difficulty, _time, _place, misses, failing = old or (0.0, None, None, 0, 0, 0, 0)
        stability, difficulty = _reviewed(stability, difficulty, old.days_until(time) if old else 0, grade)
        misses, failing = (misses + 1, failing + 1) if grade is _AGAIN else (misses, 0)
        self.traces[key] = Trace(
            _scored(score, evidence), stability, difficulty, time, place, misses, failing
        )

    def states(self) -> dict[str, State]:
        """Return the state of each key that has been met."""
        return {key: KNOWN if trace.is_known else LEARNING for key, trace in self.traces.items()}


@lru_cache(maxsize=256)
def _scored(score: float, evidence: Evidence) -> float:
    if evidence is Evidence.RIGHT:
        return min(score + 1, _HIGHEST)
    if evidence is Evidence.SURE:
        return min(score + _ENOUGH, _HIGHEST)
    if evidence is Evidence.HELPED:
        return max(score, min(score + 0.5, _ENOUGH - 1))
    if evidence is Evidence.DOUBT:
        return min(score, max(score - 1, 0.0))
    return max(min(score - 1, score // 2 - 1), _LOWEST)


@lru_cache(maxsize=2**15)
def _reviewed(
    stability: float | None, difficulty: float | None, days: int, grade: fsrs.Rating
) -> tuple[float, float]:
    """Two figures are plenty, and let a whole class share its answers."""
    if stability and difficulty and days:
        # The new difficulty depends on neither the stability nor the wait.
        return _rounded(_after_a_wait(stability, difficulty, days, grade)), _reviewed(
            1, difficulty, 0, grade
        )[1]
    return _by_fsrs(stability, difficulty, days, grade)


def _by_fsrs(
    stability: float | None, difficulty: float | None, days: int, grade: fsrs.Rating
) -> tuple[float, float]:
    state, last = (fsrs.State.Review, _ANY_DAY) if stability else (fsrs.State.Learning, None)
    card = fsrs.Card(0, state, stability=stability, difficulty=difficulty, due=_ANY_DAY, last_review=last)
    card, _log = _FSRS.review_card(card, grade, _ANY_DAY + timedelta(days=days))
    assert card.stability
    assert card.difficulty
    return _rounded(card.stability), round(card.difficulty, 1)


def _after_a_wait(stability: float, difficulty: float, days: int, grade: fsrs.Rating) -> float:
    """Return the stability that fsrs gives, without its cards and logs. A test holds the two equal.

    Waits vary too much for a cache, and asking fsrs about each took a quarter of a first report's time.
    """
    w = _FSRS.parameters
    forgotten = 1 - (1 + (0.9 ** (-1 / w[20]) - 1) * days / stability) ** -w[20]
    if grade is _AGAIN:
        relearnt = w[11] * difficulty ** -w[12] * ((stability + 1) ** w[13] - 1) * exp(forgotten * w[14])
        return float(max(0.001, min(relearnt, stability / exp(w[17] * w[18]))))
    gain = exp(w[8]) * (11 - difficulty) * stability ** -w[9] * (exp(forgotten * w[10]) - 1)
    return float(stability * (1 + gain * (w[15] if grade is _HARD else w[16] if grade is _EASY else 1)))


def _rounded(stability: float) -> float:
    return float(f"{min(stability, 365):.2g}")
