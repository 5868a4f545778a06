"""All that the coach knows of a learner. It is derived from their attempts, and never stored."""

from collections import deque
from collections.abc import Iterable

from tendice_edu.learners.coach.facts import Reviews
from tendice_edu.learners.coach.ratings import Ratings
from tendice_edu.learners.store.records import Attempt
from tendice_edu.puzzles.kinds.data import pool_of
from tendice_edu.puzzles.puzzle import Identity, identity

RECENT = 100
MISSES_BEFORE_HELP = 3


class Mastery:
    def __init__(self, attempts: Iterable[Attempt] = ()) -> None:
        self.ratings = Ratings()
        self.reviews = Reviews()
        self.recent: deque[Attempt] = deque(maxlen=RECENT)
        self.misses_in_a_row = 0
        for attempt in attempts:
            self.learn(attempt)

    def learn(self, attempt: Attempt) -> None:
        self.ratings.learn(attempt)
        self.reviews.learn(attempt)
        self.recent.append(attempt)
        self.misses_in_a_row = 0 if attempt.correct else self.misses_in_a_row + 1

    @property
    def needs_help(self) -> bool:
        return self.misses_in_a_row >= MISSES_BEFORE_HELP

    def recent_identities(self) -> set[Identity]:
        return {identity(attempt.kind, pool_of(attempt.dice), attempt.cards) for attempt in self.recent}

    def brought_up_to(self, attempts: list[Attempt]) -> "Mastery":
        """Learn the attempts at the end of the list, or start again when others came in between."""
        learnt = self.ratings.total
        if learnt > len(attempts) or (learnt and attempts[learnt - 1].id != self.recent[-1].id):
            return Mastery(attempts)
        for attempt in attempts[learnt:]:
            self.learn(attempt)
        return self
