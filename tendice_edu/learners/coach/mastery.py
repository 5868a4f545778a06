"""All that the coach knows of a learner. It is derived from their record, and can always be so again."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from tendice_edu.arithmetic.facts import FACTS, HARD_FACTS, TABLES, Fact, facts_of, is_easy
from tendice_edu.arithmetic.operations import ANY, MULTIPLY, OPERATIONS
from tendice_edu.learners.coach.evidence import AFTER_TEACHING, evidence_in
from tendice_edu.learners.coach.memory import Evidence, Memory, State, Trace
from tendice_edu.learners.coach.ratings import Ratings
from tendice_edu.learners.store.journal import Journal
from tendice_edu.learners.store.records import Attempt, Outcome, Record
from tendice_edu.puzzles.kinds.data import pool_of
from tendice_edu.puzzles.puzzle import Identity, identity

RULES = 6
"""Add one when the same record would give another mastery, so that no dump outlives its rules."""
RECENT = 100
MISSES_BEFORE_HELP = 3
# After so many new facts right in a row, one right answer is proof enough of an easy one.
_QUICK_AFTER = 4
_SLIPS_ALLOWED = 2
_KEYS = {fact: key for key, fact in FACTS.items()}


class Mastery:
    """Takes records of any kind, in the order of time. `memory` holds the facts, by their keys."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self.ratings = Ratings()
        self.memory = Memory()
        self.recent: deque[Attempt] = deque(maxlen=RECENT)
        self.misses_in_a_row = 0
        self.new_right_in_a_row = 0
        self._source: Sequence[Record] = ()
        self._learnt = 0
        for record in records:
            self.learn(record)

    def learn(self, record: Record) -> None:
        if not record.correct and record.outcome is Outcome.OPEN:
            return
        shown, traces = evidence_in(record), self.memory.traces
        if isinstance(record, Attempt):
            # Only a miss is blamed on a fact.
            recall = 1.0
            if shown and not record.correct:
                recall = min([_recall(traces.get(_KEYS[fact])) for fact in shown])
            # To have just been shown the fact is as good as two hints.
            self.ratings.learn(record, recall, 2 if record.source == AFTER_TEACHING else 0)
            self.recent.append(record)
            # A challenge that was missed calls for no lesson on single operations.
            if ANY not in record.operations:
                self.misses_in_a_row = 0 if record.correct else self.misses_in_a_row + 1
        for fact, evidence in shown.items():
            if (key := _KEYS[fact]) not in traces:
                evidence = self._at_first_sight(fact, evidence)
            self.memory.learn(key, evidence, record.time, self.ratings.total)

    def _at_first_sight(self, fact: Fact, evidence: Evidence) -> Evidence:
        is_quick = self.is_quick
        self.new_right_in_a_row = (self.new_right_in_a_row + 1) * (
            evidence in (Evidence.RIGHT, Evidence.SURE)
        )
        return Evidence.SURE if is_quick and evidence is Evidence.RIGHT and is_easy(fact) else evidence

    def dump(self) -> dict[str, Any]:
        """Return all but `recent`, as JSON values."""
        ratings = self.ratings
        return {
            "ratings": [[*ratings.of.values()], [*ratings.tried.values()], ratings.total, ratings.lean],
            "combining": [ratings.combining, ratings.combined],
            "facts": dict(self.memory.traces),
            "runs": [self.misses_in_a_row, self.new_right_in_a_row],
        }

    @classmethod
    def load(cls, dumped: dict[str, Any]) -> "Mastery":
        mastery = cls()
        ratings = mastery.ratings
        of, tried, ratings.total, ratings.lean = dumped["ratings"]
        ratings.of, ratings.tried = (dict(zip(OPERATIONS, each, strict=True)) for each in (of, tried))
        ratings.combining, ratings.combined = dumped["combining"]
        mastery.memory = Memory(dumped["facts"])
        mastery.misses_in_a_row, mastery.new_right_in_a_row = dumped["runs"]
        return mastery

    @property
    def facts(self) -> dict[str, State]:
        """The state of each fact that has been met, tables first."""
        states = self.memory.states()
        return {key: states[key] for key in FACTS if key in states}

    def known(self) -> frozenset[Fact]:
        return frozenset(FACTS[key] for key, trace in self.memory.traces.items() if trace.is_known)

    def tricky(self) -> list[Fact]:
        """Return the facts that were missed and are not won back, the shakiest first."""
        traces = self.memory.traces
        keys = [key for key, trace in traces.items() if trace.is_tricky]
        return [FACTS[key] for key in sorted(keys, key=lambda key: (traces[key].score, -traces[key].misses))]

    def finished_tables(self) -> list[int]:
        known = self.known()
        return [table for table in TABLES if known.issuperset(facts_of(table))]

    @property
    def is_fluent(self) -> bool:
        """Whether they have shown the hard facts, and hardly any fact of the tables is giving trouble."""
        tricky = [fact for fact in self.tricky() if fact.operation is MULTIPLY]
        return max(len(tricky), len(HARD_FACTS - self.known())) <= _SLIPS_ALLOWED

    @property
    def is_quick(self) -> bool:
        return self.new_right_in_a_row >= _QUICK_AFTER

    @property
    def needs_help(self) -> bool:
        return self.misses_in_a_row >= MISSES_BEFORE_HELP

    def recent_identities(self) -> set[Identity]:
        return {identity(attempt.kind, pool_of(attempt.dice), attempt.cards) for attempt in self.recent}

    def brought_up_to(self, records: Sequence[Record]) -> "Mastery":
        """Learn what the list has gained. Another list means another past, and so a new mastery."""
        mastery = self if records is self._source else Mastery()
        for record in records[mastery._learnt :]:
            mastery.learn(record)
            mastery._learnt += 1
        mastery._source = records
        return mastery


def _recall(trace: Trace | None) -> float:
    """Return a rough chance that the fact comes to mind."""
    if trace is None or not trace.is_tricky:
        return 0.97 if trace and trace.is_known else 0.9
    return 0.8 / (1 + trace.failing / 2)


_of_journals: WeakKeyDictionary[Journal, Mastery] = WeakKeyDictionary()


def mastery_of(journal: Journal) -> Mastery:
    """Only what is new since the last call is worked out."""
    with journal.lock:
        earlier = _of_journals.get(journal) or Mastery()
        _of_journals[journal] = mastery = earlier.brought_up_to(journal.progress.counted)
        return mastery


def known_facts(journal: Journal) -> frozenset[Fact]:
    with journal.lock:
        return mastery_of(journal).known()
