"""Elo-style ratings. A rating is the level at which the learner gets three puzzles in four right."""

from functools import lru_cache
from math import exp, log

from tendice_edu.arithmetic.operations import ANY, OPERATIONS, Operation
from tendice_edu.learners.store.records import Attempt

TARGET = 0.75
START = 1.5
# The levels run from 0.5 to 5.5. Ratings stop just outside them, so that they can turn round quickly.
LOWEST, HIGHEST = 0.0, 6.0
PLACEMENT = 15
# The share of its gain that a right answer keeps after no hint, one and two. More hints earn nothing.
HINT_CREDIT = (1.0, 0.5, 0.2)

_SLOPE = 1.2
_HEAD_START = log(TARGET / (1 - TARGET))


def chance_of_success(rating: float, difficulty: float) -> float:
    return 1 / (1 + exp(_SLOPE * (difficulty - rating) - _HEAD_START))


def level_of(rating: float) -> int:
    return min(5, max(1, int(rating + 0.5)))


@lru_cache(maxsize=2**14)
def _shared_step(done: int) -> float:
    """A newcomer's answers say something of every operation. Later, each speaks mostly for its own."""
    return max(0.09, 1.4 / (1 + (done / 10) ** 2))


@lru_cache(maxsize=2**14)
def _own_step(tried: int) -> float:
    return max(0.18, 0.8 / (1 + tried / 8))


class Ratings:
    """A rating for each operation, worked out from the attempts in their order."""

    def __init__(self) -> None:
        self.of = dict.fromkeys(OPERATIONS, START)
        self.tried = dict.fromkeys(OPERATIONS, 0)
        self.total = 0
        self.combining, self.combined = START, 0
        """The rating on cards that allow any operation, and how many were tried. These move no other."""
        self.lean = 0.0
        """How far above the ratings to aim. It keeps up with a learner who improves faster than they do."""

    def learn(self, attempt: Attempt, recall: float = 1.0, extra_hints: int = 0) -> None:
        """`recall` is the chance that they had the fact it needed. A miss may be that fact's fault."""
        practised, hints, of = attempt.operations, attempt.hints + extra_hints, self.of
        is_combining = ANY in practised
        rating = self.combining if is_combining else self.mean(practised)
        expected = chance_of_success(rating, attempt.difficulty)
        if attempt.correct:
            blame, surprise = 1.0, (1 - expected) * HINT_CREDIT[hints] if hints < len(HINT_CREDIT) else 0.0
        else:
            blame, surprise = recall * (1 - expected) / (1 - recall * expected), -expected
        if is_combining:
            step = _shared_step(self.combined) + _own_step(self.combined)
            self.combining = min(max(rating + step * surprise, LOWEST), HIGHEST)
            self.combined += 1
            return
        shared = _shared_step(self.total)
        for operation in OPERATIONS:
            step = shared
            if operation in practised:
                step += _own_step(self.tried[operation]) / len(practised)
                self.tried[operation] += 1
            rating = of[operation] + blame * step * surprise
            # This runs for every record of a class, and min and max would double its time.
            of[operation] = LOWEST if rating < LOWEST else HIGHEST if rating > HIGHEST else rating
        self.total += 1
        # Success above the top level says nothing about the operations that have further to go.
        if self.total > PLACEMENT and self.mean(practised) < 5.25:
            lean = 0.99 * self.lean + 0.2 * (expected + surprise - TARGET)
            self.lean = -0.8 if lean < -0.8 else 0.8 if lean > 0.8 else lean

    def aim(self, operation: Operation) -> float:
        return self.of[operation] + self.lean

    def mean(self, operations: tuple[Operation, ...]) -> float:
        if len(operations) == 1:
            return self.of[operations[0]]
        return sum([self.of[operation] for operation in operations]) / len(operations)
