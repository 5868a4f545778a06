"""What a report says of one learner."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import NamedTuple

from tendice_edu.arithmetic.facts import TABLES
from tendice_edu.arithmetic.operations import DIVIDE, MULTIPLY, OPERATIONS, Operation
from tendice_edu.arithmetic.solver import Removal
from tendice_edu.learners.coach.mastery import Mastery
from tendice_edu.learners.coach.ratings import PLACEMENT
from tendice_edu.learners.report.mistakes import patterns_in
from tendice_edu.learners.store.progress import last_time
from tendice_edu.learners.store.records import Attempt, Focus, Mistake

# Fewer attempts than this at one skill are too few to judge it.
ENOUGH = 4
# Mistakes and missed facts are counted over the latest attempts, so that old troubles fade.
LATELY = 200
STUCK_WINDOW = 12
READY_FOR_MORE = 4.5
_POINTS = 60


class Tally(NamedTuple):
    right: int
    tried: int

    @property
    def share(self) -> float:
        return self.right / self.tried if self.tried else 0.0

    @property
    def weak(self) -> bool:
        return self.tried - self.right >= ENOUGH and self.share <= 0.5


class Point(NamedTuple):
    """The ratings after so many attempts. An operation not tried yet is left out."""

    attempts: int
    day: date | None
    ratings: dict[Operation, float]


@dataclass(frozen=True)
class Skill:
    """`rating` is None while there are too few attempts to judge."""

    rating: float | None
    tried: int
    latest: Tally
    stuck: bool


@dataclass(frozen=True)
class Summary:
    """`paths` are their files on this machine. Files that were uploaded have none."""

    name: str
    paths: tuple[Path, ...]
    focus: Focus
    mastery: Mastery
    total: Tally
    minutes: int
    last_day: date | None
    skills: dict[Operation, Skill]
    tables: dict[int, Tally]
    history: list[Point]
    missed_facts: list[tuple[Removal, int]]
    patterns: Counter[Mistake]

    @property
    def judged(self) -> dict[Operation, float]:
        """The ratings that rest on enough attempts."""
        return {one: skill.rating for one, skill in self.skills.items() if skill.rating is not None}

    @property
    def stuck_on(self) -> list[Operation]:
        return [operation for operation, skill in self.skills.items() if skill.stuck]

    @property
    def is_ready(self) -> bool:
        """Whether they have reached the top level in all that can be judged."""
        return min(self.judged.values(), default=0) >= READY_FOR_MORE and not self.stuck_on

    @property
    def weakest(self) -> Operation | None:
        judged = self.judged
        return min(self.stuck_on or judged, key=judged.__getitem__, default=None)

    @property
    def weak_tables(self) -> tuple[int, ...]:
        weak = [one for one, tally in self.tables.items() if tally.weak]
        return tuple(sorted(sorted(weak, key=lambda table: self.tables[table].share)[:3]))


def tally(attempts: Sequence[Attempt]) -> Tally:
    return Tally(sum(attempt.correct for attempt in attempts), len(attempts))


def last_day(attempts: Sequence[Attempt]) -> date | None:
    time = last_time(attempts)
    return time.astimezone().date() if time else None


def summarise(name: str, attempts: Sequence[Attempt], focus: Focus, paths: tuple[Path, ...] = ()) -> Summary:
    mastery, history = _replay(attempts)
    lately = attempts[-LATELY:]
    missed = Counter(fact for attempt in reversed(lately) if not attempt.correct for fact in attempt.facts)
    return Summary(
        name=name,
        paths=paths,
        focus=focus,
        mastery=mastery,
        total=tally(attempts),
        # A tab left open over lunch is not an hour of practice.
        minutes=round(sum(min(attempt.seconds or 0, 300) for attempt in attempts) / 60),
        last_day=last_day(attempts),
        skills={operation: _skill(operation, attempts, mastery) for operation in OPERATIONS},
        tables=_tables(lately),
        history=history,
        missed_facts=sorted(missed.items(), key=lambda item: (-item[1], len(item[0].dice)))[:8],
        patterns=patterns_in(lately),
    )


def _replay(attempts: Sequence[Attempt]) -> tuple[Mastery, list[Point]]:
    mastery, history = Mastery(), []
    ratings, stride = mastery.ratings, len(attempts) // _POINTS + 1
    for done, attempt in enumerate(attempts, 1):
        mastery.learn(attempt)
        # The swings of placement are the coach's progress, not the learner's.
        if done >= PLACEMENT and (done % stride == 0 or done in (PLACEMENT, len(attempts))):
            known = {one: ratings.of[one] for one in OPERATIONS if ratings.tried[one]}
            history.append(Point(done, last_day(attempts[max(0, done - stride) : done]), known))
    return mastery, history


def _skill(operation: Operation, attempts: Sequence[Attempt], mastery: Mastery) -> Skill:
    tried, rating = mastery.ratings.tried[operation], mastery.ratings.of[operation]
    own: list[Attempt] = []
    for attempt in reversed(attempts):
        if len(own) == min(tried, STUCK_WINDOW):
            break
        if operation in attempt.operations:
            own.append(attempt)
    latest = tally(own)
    if len(attempts) < PLACEMENT or tried < ENOUGH:
        return Skill(None, tried, latest, stuck=False)
    # The coach eases off after each miss. Whoever still misses half needs a person, the more so at level 1.
    misses = latest.tried - latest.right
    stuck = misses >= 7 or (rating < 1 and latest.weak)
    return Skill(rating, tried, latest, stuck)


def tables_of(fact: Removal) -> set[int]:
    """Return the times tables that hold the fact: 7 and 8 for both 7 × 8 = 56 and 56 ÷ 7 = 8."""
    if fact.operation is MULTIPLY:
        return set(fact.dice) - {1}
    return {*fact.dice[1:], fact.goal} - {1} if fact.operation is DIVIDE else set()


def _tables(attempts: Sequence[Attempt]) -> dict[int, Tally]:
    met: dict[int, list[Attempt]] = {table: [] for table in TABLES}
    for attempt in attempts:
        for table in {table for fact in attempt.facts for table in tables_of(fact)} & met.keys():
            met[table].append(attempt)
    return {table: tally(own[-STUCK_WINDOW:]) for table, own in met.items()}
