"""The report's tables and grids, as plain values."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from tendice_edu.arithmetic.facts import TABLE_FACTS, TABLES
from tendice_edu.arithmetic.notation import operation_name, sign
from tendice_edu.arithmetic.operations import MULTIPLY, OPERATIONS, Operation
from tendice_edu.art.fact_grid import fact_grid
from tendice_edu.learners.coach.memory import KNOWN
from tendice_edu.learners.coach.ratings import level_of
from tendice_edu.learners.report.findings import facts_text, languages_of, level_text, words_title
from tendice_edu.learners.report.summary import ENOUGH, ENOUGH_WORDS, Summary, Tally
from tendice_edu.locales import _

UNKNOWN = "?"


class Cell(NamedTuple):
    """`heat` is from 1 to 5, or 0 when there are too few attempts. An alarm is also written, as "!"."""

    text: str
    tally: Tally
    heat: int = 0
    alarm: bool = False

    @property
    def figures(self) -> str:
        # Not a dot or a slash, which are signs of arithmetic.
        return " | ".join(map(str, self.tally)) if self.tally.tried else ""


class HeatMap(NamedTuple):
    """There is a row for each learner, in the order given."""

    title: str
    columns: list[str]
    rows: list[list[Cell]]
    key: str


def _key(meaning: str) -> str:
    return " ".join(
        [
            meaning,
            _("The three figures are unaided | with help | wrong."),
            _("“?” is too few attempts to judge."),
        ]
    )


def operations_map(learners: Sequence[Summary]) -> HeatMap:
    return HeatMap(
        _("Levels"),
        [operation_name(operation) for operation in OPERATIONS],
        [[level_cell(learner, operation) for operation in OPERATIONS] for learner in learners],
        _key(_("The level, from 1 to 5, at which 3 puzzles in 4 are right. “!” is stuck, or mostly helped.")),
    )


def tables_map(learners: Sequence[Summary]) -> HeatMap:
    return HeatMap(
        _("Times tables"),
        [f"{sign(MULTIPLY)}{table}" for table in TABLES],
        [[_table_cell(learner.tables[table]) for table in TABLES] for learner in learners],
        _key(_("Unaided answers out of the latest tries. “!” is a weak table.")),
    )


def words_map(learners: Sequence[Summary]) -> HeatMap:
    languages = languages_of(learners)
    return HeatMap(
        _("Words"),
        list(map(words_title, languages)),
        [[_words_cell(learner, language) for language in languages] for learner in learners],
        _key(_("Words known out of those met. “!” is stuck, or mostly helped.")),
    )


def maps_of(learners: Sequence[Summary]) -> list[HeatMap]:
    """A class that has done only numbers, or only words, gets no empty map for the other."""
    words = [words_map(learners)] if languages_of(learners) else []
    if words and not any(learner.does_numbers for learner in learners):
        return words
    return [operations_map(learners), *words, tables_map(learners)]


def level_cell(learner: Summary, operation: Operation) -> Cell:
    skill = learner.skills[operation]
    alarm = skill.stuck or skill.latest.leans_on_help
    if skill.rating is None:
        return Cell(UNKNOWN + " !" * alarm, skill.total, alarm=alarm)
    return Cell(level_text(skill.rating) + " !" * alarm, skill.total, level_of(skill.rating), alarm)


def _heat(share: float) -> int:
    return 1 + sum(share >= mark for mark in (0.55, 0.7, 0.8, 0.95))


def _table_cell(tally: Tally) -> Cell:
    if tally.tried < ENOUGH:
        return Cell(UNKNOWN, tally)
    return Cell(f"{tally.unaided}/{tally.tried}" + " !" * tally.weak, tally, _heat(tally.share), tally.weak)


def _words_cell(learner: Summary, language: str) -> Cell:
    words, alarm = learner.words.get(language), language in learner.troubled_languages
    if words is None:
        return Cell(UNKNOWN, Tally())
    if words.latest.tried < ENOUGH_WORDS and not alarm:
        return Cell(UNKNOWN, words.total)
    text = f"{len(words.known)}/{len(words.memory.traces)}" + " !" * alarm
    return Cell(text, words.total, _heat(words.latest.share), alarm)


class Grid(NamedTuple):
    title: str
    drawing: Markup
    key: str


def facts_grid(learners: Sequence[Summary]) -> Grid:
    """Return the 12 × 12 grid of one learner, or of a class."""
    tricky = Counter(fact.key for learner in learners for fact in learner.tricky)
    if len(learners) == 1:
        filled = {key: 1 if state == KNOWN else 0.4 for key, state in learners[0].mastery.facts.items()}
        key = _("A full square is known. One with a corner was missed, and is not known yet.")
        key = f"{facts_text(learners[0])} {key}"
        return Grid(_("Table facts"), fact_grid(filled, key, flagged=tricky), key)
    known = Counter(fact.key for learner in learners for fact in learner.mastery.known())
    key = _("How many learners know each fact. A corner marks one that troubles a quarter of them or more.")
    drawing = fact_grid(
        {fact: count / len(learners) for fact, count in known.items()},
        key,
        texts={fact.key: str(known[fact.key]) for fact in TABLE_FACTS},
        flagged={fact for fact, count in tricky.items() if 4 * count >= len(learners)},
    )
    return Grid(_("Table facts"), drawing, key)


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
