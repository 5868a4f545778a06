"""What a report says of one learner. Counts keep to its dates; levels and states are as on its last day."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from tendice_edu.arithmetic.facts import TABLES, Fact
from tendice_edu.arithmetic.operations import ANY, DIVIDE, MULTIPLY, OPERATIONS, Operation
from tendice_edu.arithmetic.solver import Removal
from tendice_edu.learners.coach.evidence import evidence_in
from tendice_edu.learners.coach.mastery import RECENT, Mastery
from tendice_edu.learners.coach.memory import Memory
from tendice_edu.learners.coach.ratings import PLACEMENT
from tendice_edu.learners.report.guessing import Spell, guesses_among, is_guessing, spell_of
from tendice_edu.learners.report.ledger import (
    DICE,
    HELP,
    LATEST,
    MARKS,
    STILL_OPEN,
    TYPED,
    WARM_UP,
    WORDS,
    Glimpse,
    Ledger,
    parse_day,
    parse_fact,
    parse_pattern,
    parse_records,
)
from tendice_edu.learners.report.span import ALL_DATES, Span
from tendice_edu.learners.store.progress import Progress
from tendice_edu.learners.store.records import (
    Attempt,
    Focus,
    Mistake,
    Outcome,
    Record,
    Task,
)

# Fewer attempts than this at one skill are too few to judge it.
ENOUGH = 4
ENOUGH_WORDS = 8
READY_FOR_MORE = 4.5
_CLOSE_LEVELS = 0.5
_A_SHEET, _NEARLY_ALL = 8, 0.85
_POINTS = 60
_UNAIDED, _WRONG = MARKS[Outcome.UNAIDED], MARKS[Outcome.WRONG]


class Tally(NamedTuple):
    unaided: int = 0
    helped: int = 0
    wrong: int = 0

    @classmethod
    def of(cls, marks: str) -> "Tally":
        return cls(*map(marks.lower().count, MARKS.values()))

    @property
    def right(self) -> int:
        return self.unaided + self.helped

    @property
    def tried(self) -> int:
        return sum(self)

    @property
    def share(self) -> float:
        """The share that was unaided."""
        return self.unaided / self.tried if self.tried else 0.0

    @property
    def standing(self) -> tuple[float, float]:
        """Sorts the weakest first: by the share that was unaided, and then by the share that was right."""
        return self.share, self.right / (self.tried or 1)

    @property
    def weak(self) -> bool:
        return self.wrong >= max(ENOUGH, self.right)

    @property
    def leans_on_help(self) -> bool:
        return self.helped >= max(ENOUGH, self.unaided + self.wrong)


def added(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))


def within_levels(rating: float) -> float:
    return min(5.0, max(1.0, rating))


class Point(NamedTuple):
    """The ratings after so many attempts. An operation not tried yet is left out."""

    attempts: int
    day: date | None
    ratings: dict[Operation, float]


@dataclass(frozen=True)
class Skill:
    """`rating` is None while there are too few attempts to judge. `example` was lately found unaided."""

    rating: float | None
    total: Tally
    latest: Tally
    stuck: bool
    example: Removal | None


@dataclass(frozen=True)
class Vocabulary:
    """One language's words. The tallies count questions, and `help` the rounds with each kind of it."""

    total: Tally
    latest: Tally
    memory: Memory
    warm_up: Tally
    help: dict[str, int]

    @property
    def learning(self) -> list[str]:
        return [word for word, trace in self.memory.traces.items() if not trace.is_known]

    @property
    def known(self) -> list[str]:
        return [word for word, trace in self.memory.traces.items() if trace.is_known]

    @property
    def tricky(self) -> list[str]:
        """The words that were missed and are not won back, the most missed first."""
        traces = self.memory.traces
        return sorted(
            (word for word in traces if traces[word].is_tricky), key=lambda word: -traces[word].misses
        )


class Work(NamedTuple):
    """An assignment, as far as one learner has got with it."""

    task: Task
    done: Tally = Tally()
    still_open: int = 0

    @property
    def over(self) -> int:
        """As on the grid, a wrong answer that can still be put right is not done."""
        return self.done.tried - self.still_open


@dataclass(frozen=True)
class Summary:
    """`work` holds the assignments of the report's dates, and `begun` all that they have worked on.

    `spell` is the evidence of guessing now. `guesses` are the attempts of any spell, the last being -1.
    `paths` are their files on this machine, and `own` is the folder of all else that is theirs.
    `key` is theirs in the teacher's own classroom, if they are in it.
    """

    name: str
    focus: Focus
    mastery: Mastery
    earlier: str
    total: Tally
    latest: Tally
    typed: Tally
    hints: int
    minutes: int
    last_day: date | None
    spell: Spell | None
    guesses: list[int]
    skills: dict[Operation, Skill]
    combining: Skill
    tables: dict[int, Tally]
    words: dict[str, Vocabulary]
    work: dict[str, Work]
    begun: dict[str, Work]
    history: list[Point]
    missed_facts: list[tuple[Removal, int]]
    patterns: Counter[Mistake]
    paths: tuple[Path, ...] = ()
    uploads: tuple[Progress, ...] = ()
    own: Path | None = None
    key: str | None = None

    def whole_mastery(self) -> Mastery:
        """Return the mastery with all its recent attempts, as the coach needs it."""
        mastery = copy(self.mastery)
        earlier = (one for one in parse_records(self.earlier) if isinstance(one, Attempt))
        mastery.recent = deque([*earlier, *mastery.recent], RECENT)
        return mastery

    @property
    def guessing(self) -> bool:
        return self.spell is not None

    @cached_property
    def judged(self) -> dict[Operation, float]:
        """The ratings that rest on enough attempts."""
        return {one: skill.rating for one, skill in self.skills.items() if skill.rating is not None}

    @property
    def stuck_on(self) -> list[Operation]:
        return [operation for operation, skill in self.skills.items() if skill.stuck]

    @property
    def helped_with(self) -> list[Operation]:
        return [operation for operation, skill in self.skills.items() if skill.latest.leans_on_help]

    @property
    def troubled_languages(self) -> list[str]:
        return [one for one, words in self.words.items() if words.latest.weak or words.latest.leans_on_help]

    @property
    def does_numbers(self) -> bool:
        return bool(self.mastery.ratings.total or self.mastery.ratings.combined or self.mastery.memory.traces)

    @property
    def is_at_the_top(self) -> bool:
        return min(self.judged.values(), default=0) >= READY_FOR_MORE

    @property
    def weakest(self) -> Operation | None:
        """The lowest level. Between levels that are close, the latest answers decide."""
        levels = {one: within_levels(self.judged[one]) for one in self.stuck_on or self.judged}
        close = [one for one in levels if levels[one] <= min(levels.values()) + _CLOSE_LEVELS]
        return min(close, key=lambda one: (*self.skills[one].latest.standing, self.judged[one]), default=None)

    @property
    def latest_judged(self) -> Tally:
        return added(self.skills[operation].latest for operation in self.judged)

    @cached_property
    def tricky(self) -> list[Fact]:
        """The facts to teach. A guesser's misses say nothing of what they know, then or later."""
        if self.guessing:
            return []
        recent = self.whole_mastery().recent if self.guesses else ()
        wild = (recent[at] for at in self.guesses if -at <= len(recent))
        guessed = Counter(fact for one in wild if not one.correct for fact in evidence_in(one))
        traces = self.mastery.memory.traces
        return [fact for fact in self.mastery.tricky() if traces[fact.key].misses > guessed[fact]]

    @property
    def weak_tables(self) -> tuple[int, ...]:
        weak = [one for one, tally in self.tables.items() if tally.weak]
        return tuple(sorted(sorted(weak, key=lambda table: self.tables[table].share)[:3]))


def tally(records: Sequence[Record]) -> Tally:
    return Tally.of("".join([MARKS.get(record.outcome, "") for record in records]))


def summarise(name: str, records: Iterable[Record], focus: Focus, span: Span = ALL_DATES) -> Summary:
    return summary_of(name, Ledger(span.until).learn(records), focus, span)


def summary_of(name: str, ledger: Ledger, focus: Focus, span: Span) -> Summary:
    days = {day for day in ledger.days if span.holds(parse_day(day))}
    counts, ratings = ledger.counts(days), ledger.mastery.ratings

    def totals(topic: str) -> tuple[Tally, Tally]:
        return Tally(*(counts[mark + topic] for mark in MARKS.values())), Tally.of(
            ledger.latest.get(topic, "")
        )

    def vocabulary(language: str) -> Vocabulary:
        opening = f"{HELP}{language}:"
        taken = {
            name.removeprefix(opening): counts[name] for name in sorted(counts) if name.startswith(opening)
        }
        return Vocabulary(
            *totals(WORDS + language), ledger.words[language], totals(WARM_UP + language)[0], taken
        )

    lately, spell = [one for one in ledger.lately if one.day in days], _spell(ledger)
    missed = Counter(parse_fact(fact) for one in reversed(lately) if one.mark == _WRONG for fact in one.facts)
    guesses = guesses_among([one.sign for one in ledger.lately])
    meant = (
        one for at, one in enumerate(ledger.lately) if one.day in days and at not in guesses and not spell
    )
    begun = {
        task_id: Work(
            Task(task_id, title, total), Tally.of(marks.replace(STILL_OPEN, _WRONG)), marks.count(STILL_OPEN)
        )
        for task_id, (title, total, marks, _days) in reversed(ledger.tasks.items())
    }
    return Summary(
        name=name,
        focus=focus,
        mastery=ledger.mastery,
        earlier=ledger.earlier,
        total=totals(DICE)[0],
        latest=totals(DICE)[1],
        typed=totals(TYPED)[0],
        hints=counts["hints"],
        minutes=round(counts["milliseconds"] / 60_000),
        last_day=parse_day(max(days, default="")),
        spell=spell,
        guesses=sorted(at - len(ledger.lately) for at in guesses),
        skills={one: _skill(one, ledger, *totals(one)) for one in OPERATIONS},
        combining=Skill(ratings.combining if ratings.combined >= ENOUGH else None, *totals(ANY), False, None),
        tables=_tables(lately),
        words={one: vocabulary(one) for one in sorted(ledger.words)},
        work={key: one for key, one in begun.items() if days.intersection(ledger.tasks[key][3])},
        begun=begun,
        history=_history(ledger, days),
        missed_facts=sorted(missed.items(), key=lambda item: (-item[1], len(item[0].dice)))[:8],
        patterns=Counter(parse_pattern(pattern) for one in meant for pattern in one.patterns),
    )


def _spell(ledger: Ledger) -> Spell | None:
    """Return the evidence of guessing. A sheet that is nearly all right sets aside what came before it."""
    if not is_guessing(ledger.signs):
        return None
    signs, since = ledger.signs, 0
    of_dice = [at for at, sign in enumerate(signs) if sign.operation]
    for is_timed, run in groupby(reversed(ledger.lately), lambda one: one.sign is not None):
        marks = Tally.of("".join(one.mark for one in run))
        if is_timed:
            since += marks.tried
        elif marks.tried >= _A_SHEET and marks.share >= _NEARLY_ALL and since < len(of_dice):
            signs = signs[of_dice[-since - 1] + 1 :]
            break
    return spell_of(signs) if is_guessing(signs) else None


def _history(ledger: Ledger, days: set[str]) -> list[Point]:
    if not ledger.levels:
        return []
    now = ledger.level_now(ledger.lately[-1].day)
    levels = [level for level in ledger.levels if level[0] < now[0]] + [now]
    levels = [level for level in levels if level[1] in days]
    return [
        Point(
            done,
            parse_day(day),
            {one: rating for one, rating in zip(OPERATIONS, ratings, strict=True) if rating is not None},
        )
        for done, day, *ratings in levels[: -1 : len(levels) // _POINTS + 1] + levels[-1:]
    ]


def _skill(operation: Operation, ledger: Ledger, total: Tally, latest: Tally) -> Skill:
    ratings = ledger.mastery.ratings
    unaided = (
        parse_fact(fact) for one in reversed(ledger.lately) if one.mark == _UNAIDED for fact in one.facts
    )
    found = (fact for fact in unaided if fact.operation is operation)
    example = max(islice(found, ENOUGH), key=lambda fact: min(fact.dice), default=None)
    if ratings.total < PLACEMENT or ratings.tried[operation] < ENOUGH:
        return Skill(None, total, latest, False, example)
    # The coach eases off after each miss. Whoever still misses half needs a person, the more so at level 1.
    stuck = latest.wrong >= 7 or (ratings.of[operation] < 1 and latest.weak)
    return Skill(ratings.of[operation], total, latest, stuck, example)


def _tables(lately: Sequence[Glimpse]) -> dict[int, Tally]:
    marks = dict.fromkeys(TABLES, "")
    for one in lately:
        for table in {table for fact in one.facts for table in _tables_of(fact)}:
            marks[table] += one.mark
    return {table: Tally.of(own[-LATEST:]) for table, own in marks.items()}


@lru_cache(maxsize=4096)
def _tables_of(text: str) -> set[int]:
    """Both 7 × 8 = 56 and 56 ÷ 7 = 8 are in the tables of 7 and 8."""
    fact = parse_fact(text)
    numbers = {MULTIPLY: fact.dice, DIVIDE: (*fact.dice[1:], fact.goal)}.get(fact.operation, ())
    return set(numbers).intersection(TABLES)
