"""Facts such as 7 × 8 = 56. A missed one comes back after a gap, then once more after a longer gap."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from tendice_edu.arithmetic.operations import DIVIDE, MULTIPLY
from tendice_edu.arithmetic.solver import Removal
from tendice_edu.learners.store.records import Attempt

TABLES = tuple(range(2, 13))
# Puzzles in between, before the first return of a missed fact and before the second.
GAPS = (3, 15)
MOST_WAITING = 40
_A_NIGHT = timedelta(hours=12)


def tables_of(fact: Removal) -> set[int]:
    """Return the times tables that hold the fact: 7 and 8 for both 7 × 8 = 56 and 56 ÷ 7 = 8."""
    if fact.operation is MULTIPLY:
        return set(fact.dice) - {1}
    return {*fact.dice[1:], fact.goal} - {1} if fact.operation is DIVIDE else set()


@dataclass(slots=True)
class _Waiting:
    misses: int
    rights: int
    last_place: int
    last_time: datetime


class Reviews:
    """The facts that were missed and are not yet won back."""

    def __init__(self) -> None:
        self._waiting: dict[Removal, _Waiting] = {}
        self._place = 0

    def learn(self, attempt: Attempt) -> None:
        self._place += 1
        for fact in attempt.facts:
            earlier = self._waiting.pop(fact, None)
            if not attempt.correct:
                misses, rights = (earlier.misses if earlier else 0) + 1, 0
            elif earlier:
                misses, rights = earlier.misses, earlier.rights + (attempt.hints == 0)
            else:
                continue
            if rights < len(GAPS):
                self._waiting[fact] = _Waiting(misses, rights, self._place, attempt.time)
        while len(self._waiting) > MOST_WAITING:
            del self._waiting[next(iter(self._waiting))]

    def shaky(self) -> list[Removal]:
        """Return the waiting facts: those not right since come first, then the most missed and the latest."""
        waiting = self._waiting
        latest_first = reversed(waiting)
        return sorted(latest_first, key=lambda fact: (waiting[fact].rights, -waiting[fact].misses))

    def missed(self) -> set[Removal]:
        """Return the facts that were wrong when last met."""
        return {fact for fact, waiting in self._waiting.items() if not waiting.rights}

    def due(self, now: datetime) -> list[Removal]:
        return [fact for fact in self.shaky() if self._is_due(self._waiting[fact], now)]

    def _is_due(self, waiting: _Waiting, now: datetime) -> bool:
        # One of the two times may be from a wrong clock, so the gap counts either way.
        has_rested = abs(now - waiting.last_time) >= _A_NIGHT
        return has_rested or self._place - waiting.last_place >= GAPS[waiting.rights]
