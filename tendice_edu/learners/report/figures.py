"""The report for other programs: the rows of the spreadsheet, and the JSON. Both only ever gain fields."""

from collections.abc import Iterator
from itertools import starmap

from tendice_edu.arithmetic.facts import TABLES
from tendice_edu.arithmetic.notation import operation_name, tables_text
from tendice_edu.arithmetic.operations import ANY, OPERATIONS, Operation
from tendice_edu.learners.coach.memory import LEARNING
from tendice_edu.learners.report import findings
from tendice_edu.learners.report.groups import groups_of
from tendice_edu.learners.report.mistakes import pattern_text
from tendice_edu.learners.report.sources import Gathered
from tendice_edu.learners.report.summary import ENOUGH, Skill, Summary, Tally, within_levels
from tendice_edu.locales import _

_Columns = Iterator[tuple[str, object]]


def spreadsheet(report: Gathered) -> Iterator[list[object]]:
    """Yield a header and a row a learner. A level with too few attempts behind it is left empty."""
    learners = report.learners
    groups = {
        member.name: findings.group_title(number, group)
        for number, group in enumerate(groups_of(learners), 1)
        for member in group.members
    }
    languages, order = findings.languages_of(learners), findings.assignments_of(learners)
    subjects = [*map(operation_name, (*OPERATIONS, ANY)), *(tables_text((table,)) for table in TABLES)]
    tasks = findings.work_titles(
        learners, [*subjects, _("Typed facts"), *map(findings.words_title, languages)]
    )
    for learner in learners:
        columns = [
            *_first_columns(learner),
            (_("Dates"), str(report.span)),
            (_("Group"), groups[learner.name]),
            *_outcome_columns(learner),
            *(column for language in languages for column in _word_columns(learner, language)),
            *(column for key in order for column in _work_columns(learner, key, tasks[key])),
        ]
        if learner is learners[0]:
            yield [title for title, _value in columns]
        yield [value for _title, value in columns]


def _first_columns(learner: Summary) -> _Columns:
    yield _("Learner"), learner.name
    yield _("Puzzles"), learner.total.tried
    yield _("Right at the first try"), learner.total.right
    yield _("Minutes"), learner.minutes
    yield _("Last practised"), learner.last_day
    yield from starmap(_level_column, learner.skills.items())
    for operation, skill in learner.skills.items():
        yield _("{operation}: puzzles").format(operation=operation_name(operation)), skill.total.tried
    yield _("Stuck on"), " | ".join(map(operation_name, learner.stuck_on))
    yield (
        _("Commonest mistake"),
        "".join(pattern_text(one) for one, _count in learner.patterns.most_common(1)),
    )
    yield _("Facts missed most"), " | ".join(str(fact) for fact, _count in learner.missed_facts[:5])
    yield _("What to do next"), " | ".join(map(str, findings.next_steps(learner)))
    for table, one in learner.tables.items():
        share = round(100 * one.right / one.tried) if one.tried >= ENOUGH else None
        yield _("{table} times table: % right").format(table=table), share


def _apart(subject: str, tally: Tally | None) -> _Columns:
    titles = (_("{subject}: unaided"), _("{subject}: with help"), _("{subject}: wrong"))
    for title, count in zip(titles, tally or [None] * len(titles), strict=True):
        yield title.format(subject=subject), count


def _outcome_columns(learner: Summary) -> _Columns:
    yield from zip((_("Unaided"), _("With help"), _("Wrong")), learner.total, strict=True)
    yield _("Hints taken"), learner.hints
    yield _("May be guessing"), _("yes") if learner.guessing else None
    for operation in OPERATIONS:
        yield from _apart(operation_name(operation), learner.skills[operation].total)
    for table in TABLES:
        yield from _apart(tables_text((table,)), learner.tables[table])
    yield from _apart(_("Typed facts"), learner.typed)
    states = learner.mastery.facts
    learning = [key for key, state in states.items() if state == LEARNING]
    yield _("Facts known"), len(states) - len(learning)
    yield _("Facts being learnt"), len(learning)
    yield _("Which facts are being learnt"), " | ".join(learning)
    yield _level_column(ANY, learner.combining)
    yield from _apart(operation_name(ANY), learner.combining.total)


def _level_column(operation: Operation, skill: Skill) -> tuple[str, object]:
    level = None if skill.rating is None else round(within_levels(skill.rating), 1)
    return _("{operation}: level").format(operation=operation_name(operation)), level


def _word_columns(learner: Summary, language: str) -> _Columns:
    subject, words = findings.words_title(language), learner.words.get(language)
    yield from _apart(subject, words.total if words else None)
    yield _("{subject}: known").format(subject=subject), len(words.known) if words else None
    yield (
        _("{subject}: most missed").format(subject=subject),
        " | ".join(words.tricky[:20]) if words else None,
    )
    yield _("{subject}: help in games").format(subject=subject), sum(words.help.values()) if words else None


def _work_columns(learner: Summary, task_id: str, title: str) -> _Columns:
    """The cells are empty for a learner who was not given this work."""
    done = learner.work[task_id].done if task_id in learner.work else None
    yield _("{subject}: done").format(subject=title), learner.work[task_id].over if done else None
    yield _("{subject}: right").format(subject=title), done.right if done else None
    yield from _apart(title, done)


def as_data(report: Gathered) -> dict[str, object]:
    since, until = (day and str(day) for day in report.span)
    groups = [
        {
            "title": findings.group_title(number, group),
            "learners": [member.name for member in group.members],
            "reasons": [findings.reason(part) for part in group.parts],
        }
        for number, group in enumerate(groups_of(report.learners), 1)
    ]
    learners = list(map(_learner_data, report.learners))
    return {"learners": learners, "problems": report.problems, "from": since, "to": until, "groups": groups}


def _skill_data(skill: Skill) -> dict[str, object]:
    rating = None if skill.rating is None else round(skill.rating, 2)
    return {"rating": rating, "attempts": skill.total.tried, "stuck": skill.stuck} | skill.total._asdict()


def _learner_data(learner: Summary) -> dict[str, object]:
    return {
        "name": learner.name,
        "attempts": learner.total.tried,
        "correct": learner.total.right,
        **learner.total._asdict(),
        "hints": learner.hints,
        "guessing": learner.guessing,
        "skills": {operation.value: _skill_data(skill) for operation, skill in learner.skills.items()},
        "combine": _skill_data(learner.combining),
        "missed_facts": [{"fact": str(fact), "count": count} for fact, count in learner.missed_facts],
        "mistakes": [
            {"mistake": pattern_text(one), "count": count} for one, count in learner.patterns.most_common()
        ],
        "next": [str(step) for step in findings.next_steps(learner)],
        "facts": learner.mastery.facts,
        "words": {language: words.memory.states() for language, words in learner.words.items()},
        "word_help": {language: words.help for language, words in learner.words.items() if words.help},
        "assignments": [
            {"title": task.title, "total": task.total, "done": done.tried - still_open, "right": done.right}
            | done._asdict()
            for task, done, still_open in learner.work.values()
        ],
    }
