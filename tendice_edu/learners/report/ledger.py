"""One learner's records, folded into the little that a report on any dates needs."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from itertools import groupby, islice
from typing import Any, NamedTuple

from tendice_edu.arithmetic.facts import TOPIC
from tendice_edu.arithmetic.operations import ANY, OPERATIONS, Operation
from tendice_edu.arithmetic.solver import Removal
from tendice_edu.learners.coach.evidence import had_right_maths
from tendice_edu.learners.coach.mastery import RECENT, Mastery
from tendice_edu.learners.coach.memory import Memory
from tendice_edu.learners.coach.ratings import PLACEMENT
from tendice_edu.learners.coach.words import WARM_UP_SOURCE, learn_words
from tendice_edu.learners.report.guessing import SIGNS_WEIGHED, Sign, sign_of
from tendice_edu.learners.report.mistakes import patterns_in
from tendice_edu.learners.report.span import Span, day_of
from tendice_edu.learners.store.records import (
    Attempt,
    Ending,
    Mistake,
    Outcome,
    Recall,
    Record,
    latest_believable,
    lines_of,
    record_from,
)
from tendice_edu.learners.task_records import PAPER

# Mistakes and missed facts are counted over the latest attempts, so that old troubles fade.
LATELY = 200
LATEST = 12
DICE, TYPED, WORDS, WARM_UP, HELP = "dice", "typed", "words:", "warm-up:", "help:"
MARKS = {Outcome.UNAIDED: "u", Outcome.HELPED: "h", Outcome.WRONG: "w"}
STILL_OPEN = "o"
"""The mark of an assignment's question that was missed, and can still be tried."""
_NO_MARK = "."
# A tab left open over lunch is not an hour of practice.
_LONGEST_SECONDS = 300


class Glimpse(NamedTuple):
    """The little that is needed of a recent attempt, in a form that loads at once."""

    day: str
    mark: str
    sign: Sign | None
    facts: list[str]
    patterns: list[str]

    @classmethod
    def of(cls, attempt: Attempt, day: str) -> "Glimpse":
        shown = () if had_right_maths(attempt) else attempt.facts
        facts = [" ".join(map(str, (one.operation, one.goal, *one.dice))) for one in shown]
        patterns = [" ".join(filter(None, pattern)) for pattern in patterns_in([attempt])]
        return cls(day, MARKS[attempt.outcome], sign_of(attempt), facts, patterns)


@lru_cache(maxsize=4096)
def parse_fact(text: str) -> Removal:
    operation, goal, *dice = text.split()
    return Removal(tuple(map(int, dice)), Operation(operation), int(goal))


def parse_pattern(text: str) -> Mistake:
    reason, *operations = text.split()
    return Mistake(reason, *map(Operation, operations))


@dataclass
class Ledger:
    """Takes records in the order of time, and passes over those after `until`.

    A day is written as in ISO, and is empty for work from a wrong clock. A topic is an operation, `DICE`,
    `TYPED`, or `WORDS` or `WARM_UP` and a language.
    """

    until: date | None = None
    mastery: Mastery = field(default_factory=Mastery)
    words: dict[str, Memory] = field(default_factory=dict)
    lately: list[Glimpse] = field(default_factory=list)
    signs: list[Sign] = field(default_factory=list)
    earlier: str = ""
    """The lines of the attempts before `mastery.recent`. Only a personal sheet needs them parsed."""
    days: dict[str, dict[str, int]] = field(default_factory=dict)
    """For each day: "hints", "milliseconds", a count for each mark followed by a topic, and one for each
    `HELP` followed by a language, a colon and the kind of help."""
    latest: dict[str, str] = field(default_factory=dict)
    """The last few marks of each topic."""
    levels: list[list[Any]] = field(default_factory=list)
    """Now and then: the number of attempts, the day, and the rating of each operation that was tried."""
    tasks: dict[str, list[Any]] = field(default_factory=dict)
    """For each assignment: its title, its total, a mark for each place, and the days of work on it."""

    def learn(self, records: Iterable[Record]) -> "Ledger":
        limit, span, counted = latest_believable(), Span(None, self.until), list[tuple[Record, str]]()
        for day, run in groupby(records, lambda record: day_of(record.time, limit)):
            if span.holds(day):
                counted += self._learn_day(run, str(day or ""))
        glimpses = (Glimpse.of(one, day) for one, day in reversed(counted) if isinstance(one, Attempt))
        self.lately = (self.lately + [*islice(glimpses, LATELY)][::-1])[-LATELY:]
        signs = filter(None, (sign_of(record) for record, _day in reversed(counted)))
        self.signs = (self.signs + [*islice(signs, SIGNS_WEIGHED)][::-1])[-SIGNS_WEIGHED:]
        return self

    def ends_by(self, until: date) -> bool:
        """Tell whether a ledger that stops at that day would have taken the same records so far."""
        return "" not in self.days and max(self.days, default="") <= str(until)

    def _learn_day(self, records: Iterable[Record], day: str) -> list[tuple[Record, str]]:
        """Return the records that count, each with the day."""
        counted, marks = [], defaultdict[str, str](str)
        helped: list[str] = []
        hints = milliseconds = 0
        for record in records:
            # On paper, a hint only says that the sheet led the way.
            hints += 0 if record.source == PAPER else record.hints
            if isinstance(record, Recall) and record.help:
                self.words.setdefault(record.topic, Memory())
                helped += [f"{HELP}{record.topic}:{kind}" for kind in record.help]
            if mark := MARKS.get(record.outcome):
                counted.append((record, day))
                seconds = record.seconds or 0
                milliseconds += round(1000 * (seconds if seconds < _LONGEST_SECONDS else _LONGEST_SECONDS))
                self.mastery.learn(record)
                topics = self._attempt(record, day) if isinstance(record, Attempt) else self._recall(record)
                for topic in topics:
                    marks[topic] += mark
                if record.task:
                    self._place(record, day, mark)
        if counted or hints or helped:
            gains = {"hints": hints, "milliseconds": milliseconds, **Counter(helped)}
            for topic, new in marks.items():
                gains |= {mark + topic: new.count(mark) for mark in MARKS.values() if mark in new}
                self.latest[topic] = (self.latest.get(topic, "") + new)[-LATEST:]
            counts = self.days.setdefault(day, {})
            for name, gain in gains.items():
                counts[name] = counts.get(name, 0) + gain
        return counted

    def _attempt(self, attempt: Attempt, day: str) -> tuple[str, ...]:
        done = self.mastery.ratings.total
        # The swings of placement are the coach's progress, not the learner's.
        if done >= PLACEMENT and (done <= 4 * PLACEMENT or done % 10 == 0) and ANY not in attempt.operations:
            self.levels.append(self.level_now(day))
        return DICE, *attempt.operations

    def level_now(self, day: str) -> list[Any]:
        ratings = self.mastery.ratings
        levels = [round(ratings.of[one], 3) if ratings.tried[one] else None for one in OPERATIONS]
        return [ratings.total, day, *levels]

    def _recall(self, recall: Record) -> tuple[str, ...]:
        assert isinstance(recall, Recall)
        if recall.topic == TOPIC:
            return (TYPED,)
        learn_words(self.words.setdefault(recall.topic, Memory()), recall)
        return ((WARM_UP if recall.source == WARM_UP_SOURCE else WORDS) + recall.topic,)

    def _place(self, record: Record, day: str, mark: str) -> None:
        """As on the grid, the first mark of a place counts. One from paper, a capital, gives way."""
        assert record.task
        task_id, title, total = record.task
        _title, _total, marks, days = self.tasks.get(task_id) or (title, total, "", [])
        place = record.place if total else len(marks)
        if place < total or not total:
            marks = marks.ljust(place + 1, _NO_MARK)
            mark = STILL_OPEN if total and not record.correct and record.ending is Ending.OPEN else mark
            mark = mark.upper() if record.source == PAPER else mark
            if marks[place] == _NO_MARK or (marks[place].isupper() and mark.islower()):
                marks = marks[:place] + mark + marks[place + 1 :]
        self.tasks[task_id] = [title, total, marks, days if day in days else [*days, day]]

    def counts(self, days: Iterable[str]) -> dict[str, int]:
        counts: dict[str, int] = defaultdict(int)
        for day in days:
            for name, count in self.days[day].items():
                counts[name] += count
        return counts

    def dump(self) -> dict[str, Any]:
        recent = (self.earlier + lines_of(None, self.mastery.recent).decode()).splitlines(keepends=True)
        return {
            "mastery": self.mastery.dump(),
            "words": {language: memory.traces for language, memory in self.words.items()},
            "lately": self.lately,
            "signs": self.signs,
            "plain": ["".join(recent[-RECENT:]), self.days, self.latest, self.levels, self.tasks],
        }

    @classmethod
    def load(cls, dumped: dict[str, Any], until: date | None) -> "Ledger":
        words = {language: Memory(traces) for language, traces in dumped["words"].items()}
        lately = [
            Glimpse(day, mark, sign and Sign(*sign), facts, patterns)
            for day, mark, sign, facts, patterns in dumped["lately"]
        ]
        signs = [Sign(*sign) for sign in dumped["signs"]]
        return cls(until, Mastery.load(dumped["mastery"]), words, lately, signs, *dumped["plain"])


def parse_day(day: str) -> date | None:
    return date.fromisoformat(day) if day else None


def parse_records(lines: str) -> list[Record]:
    return [record_from(json.loads(line)) for line in lines.splitlines()]
