"""The report's tables, as plain values: two heat maps, and the rows of the spreadsheet."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tendice_edu.arithmetic.facts import TABLES
from tendice_edu.arithmetic.notation import operation_name, sign
from tendice_edu.arithmetic.operations import MULTIPLY, OPERATIONS, Operation
from tendice_edu.learners.coach.ratings import level_of
from tendice_edu.learners.report.findings import level_text, next_steps, within_levels
from tendice_edu.learners.report.mistakes import pattern_text
from tendice_edu.learners.report.summary import ENOUGH, Skill, Summary, Tally
from tendice_edu.locales import _

UNKNOWN = "?"


class Cell(NamedTuple):
    """`heat` is from 1 to 5, or 0 when there are too few attempts. An alarm is also written, as "!"."""

    text: str
    heat: int = 0
    alarm: bool = False


class HeatMap(NamedTuple):
    """There is a row for each learner, in the order given."""

    title: str
    columns: list[str]
    rows: list[list[Cell]]
    key: str


def operations_map(learners: Sequence[Summary]) -> HeatMap:
    return HeatMap(
        _("Levels"),
        [operation_name(operation) for operation in OPERATIONS],
        [[level_cell(learner.skills[operation]) for operation in OPERATIONS] for learner in learners],
        _(
            "The level, from 1 to 5, at which 3 puzzles in 4 are right. "
            "“!” is stuck. “?” is too few attempts to judge."
        ),
    )


def tables_map(learners: Sequence[Summary]) -> HeatMap:
    return HeatMap(
        _("Times tables"),
        [f"{sign(MULTIPLY)}{table}" for table in TABLES],
        [[_table_cell(learner.tables[table]) for table in TABLES] for learner in learners],
        _("Right answers out of the latest tries. “!” is a weak table. “?” is too few attempts to judge."),
    )


def level_cell(skill: Skill) -> Cell:
    if skill.rating is None:
        return Cell(UNKNOWN)
    return Cell(level_text(skill.rating) + " !" * skill.stuck, level_of(skill.rating), skill.stuck)


def _table_cell(tally: Tally) -> Cell:
    if tally.tried < ENOUGH:
        return Cell(UNKNOWN)
    heat = 1 + sum(tally.share >= mark for mark in (0.55, 0.7, 0.8, 0.95))
    return Cell(f"{tally.right}/{tally.tried}" + " !" * tally.weak, heat, tally.weak)


def trend_points(learner: Summary, operation: Operation) -> list[tuple[float, float]]:
    """Return the operation's levels, each with how far through the learner's practice it came."""
    if learner.skills[operation].rating is None:
        return []
    first, last = learner.history[0].attempts, learner.history[-1].attempts
    return [
        ((point.attempts - first) / (last - first) if last > first else 1.0, point.ratings[operation])
        for point in learner.history
        if operation in point.ratings
    ]


def trend_text(learner: Summary, operation: Operation) -> str:
    points = trend_points(learner, operation)
    if not points:
        return _("Too few attempts to judge")
    return _("From level {first} to {last}").format(
        first=level_text(points[0][1]), last=level_text(points[-1][1])
    )


def span_text(learner: Summary) -> str:
    if not learner.history:
        return _("Progress over time")
    first, last = learner.history[0], learner.history[-1]
    return _("Progress from puzzle {first} ({first_day}) to puzzle {last} ({last_day})").format(
        first=first.attempts, first_day=first.day or "?", last=last.attempts, last_day=last.day or "?"
    )


def spreadsheet(learners: Sequence[Summary]) -> Iterator[list[object]]:
    """Yield a header and a row a learner. A level with too few attempts behind it is left empty."""
    names = [operation_name(operation) for operation in OPERATIONS]
    yield [
        _("Learner"),
        _("Puzzles"),
        _("Right at the first try"),
        _("Minutes"),
        _("Last practised"),
        *(_("{operation}: level").format(operation=name) for name in names),
        *(_("{operation}: puzzles").format(operation=name) for name in names),
        _("Stuck on"),
        _("Commonest mistake"),
        _("Facts missed most"),
        _("What to do next"),
        *(_("{table} times table: % right").format(table=table) for table in TABLES),
    ]
    for learner in learners:
        skills = learner.skills.values()
        yield [
            learner.name,
            learner.total.tried,
            learner.total.right,
            learner.minutes,
            learner.last_day,
            *(None if skill.rating is None else round(within_levels(skill.rating), 1) for skill in skills),
            *(skill.tried for skill in skills),
            " | ".join(map(operation_name, learner.stuck_on)),
            "".join(pattern_text(pattern) for pattern, _count in learner.patterns.most_common(1)),
            " | ".join(str(fact) for fact, _count in learner.missed_facts[:5]),
            " | ".join(map(str, next_steps(learner))),
            *(round(100 * one.share) if one.tried >= ENOUGH else None for one in learner.tables.values()),
        ]
