"""What a report concludes, in sentences. The screen, the page, the PDF and the command all show these."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from math import ceil
from statistics import fmean
from typing import NamedTuple

from tendice_edu.arithmetic.notation import operation_name
from tendice_edu.arithmetic.operations import OPERATIONS, Operation
from tendice_edu.learners.coach.focus import tables_text
from tendice_edu.learners.coach.ratings import PLACEMENT, level_of
from tendice_edu.learners.report.mistakes import commonest, pattern_text, remedy
from tendice_edu.learners.report.summary import ENOUGH, Summary, Tally, last_day, tally
from tendice_edu.learners.store.records import Attempt, Mistake
from tendice_edu.locales import _, listing, ngettext, voice

LARGEST_GROUP = 6
_BANDS = ((1, 2), (3, 4, 5))
_A_HABIT = 3


class Finding(NamedTuple):
    title: str
    detail: str
    joint: str = " – "

    def __str__(self) -> str:
        return f"{self.title}{self.joint}{self.detail}"


class Section(NamedTuple):
    """`otherwise` is what to say when there are no findings."""

    title: str
    findings: list[Finding]
    otherwise: str


def within_levels(rating: float) -> float:
    return min(5.0, max(1.0, rating))


def level_text(rating: float) -> str:
    text = f"{within_levels(rating):.1f}"
    return text if voice().language == "en" else text.replace(".", ",")


def class_sections(learners: Sequence[Summary]) -> list[Section]:
    """Return who is stuck, the commonest mistakes and the groups, in that order."""
    too_few = _("There are too few attempts to judge.")
    judged = any(learner.judged for learner in learners)
    return [
        Section(_("Who is stuck"), _stuck(learners), _("Nobody is stuck.") if judged else too_few),
        Section(_("Commonest mistakes"), _class_mistakes(learners), _("No mistake has come up often yet.")),
        Section(_("Suggested groups"), _groups(learners), too_few),
    ]


def learner_sections(learner: Summary) -> list[Section]:
    # After a sum, a dash would be read as a minus.
    facts = [Finding(str(fact), f"({_missed(count)})", " ") for fact, count in learner.missed_facts]
    mistakes = [
        Finding(pattern_text(one), _in_puzzles(count)) for one, count in commonest(learner.patterns, 4)
    ]
    return [
        Section(_("What to do next"), next_steps(learner), ""),
        Section(_("Facts missed most"), facts, _("No fact has been missed lately.")),
        Section(_("Commonest mistakes"), mistakes, _("No mistake has been recorded lately.")),
    ]


def activity(total: Tally, day: date | None) -> str:
    if not total.tried:
        return _("No puzzles yet.")
    return ngettext(
        "{count} puzzle, {right} right at the first try. Last practised on {day}.",
        "{count} puzzles, {right} right at the first try. Last practised on {day}.",
        total.tried,
    ).format(count=total.tried, right=total.right, day=day or "?")


def activity_of(attempts: Sequence[Attempt]) -> str:
    return activity(tally(attempts), last_day(attempts))


def overview(learners: Sequence[Summary]) -> str:
    puzzles = sum(learner.total.tried for learner in learners)
    return " · ".join(
        [
            ngettext("{count} learner", "{count} learners", len(learners)).format(count=len(learners)),
            ngettext("{count} puzzle", "{count} puzzles", puzzles).format(count=puzzles),
        ]
    )


def _missed(count: int) -> str:
    return ngettext("{count} miss", "{count} misses", count).format(count=count)


def _in_puzzles(count: int) -> str:
    return ngettext("in {count} puzzle", "in {count} puzzles", count).format(count=count)


def _stuck(learners: Sequence[Summary]) -> list[Finding]:
    return [
        Finding(learner.name, " ".join(_trouble(learner, operation) for operation in learner.stuck_on))
        for learner in learners
        if learner.stuck_on
    ]


def _trouble(learner: Summary, operation: Operation) -> str:
    right, tried = learner.skills[operation].latest
    return _("{operation}: {right} of the last {tried} right.").format(
        operation=operation_name(operation), right=right, tried=tried
    )


def _class_mistakes(learners: Sequence[Summary]) -> list[Finding]:
    totals: Counter[Mistake] = Counter()
    for learner in learners:
        totals.update(learner.patterns)
    findings = []
    for pattern, count in commonest(totals, 5):
        if count >= _A_HABIT:
            most = sorted(learners, key=lambda learner: -learner.patterns[pattern])[:3]
            names = listing([learner.name for learner in most if learner.patterns[pattern]])
            detail = ngettext(
                "In {count} puzzle, most often by {names}. {remedy}",
                "In {count} puzzles, most often by {names}. {remedy}",
                count,
            )
            findings.append(
                Finding(
                    pattern_text(pattern), detail.format(count=count, names=names, remedy=remedy(pattern))
                )
            )
    return findings


class NeedGroup(NamedTuple):
    """A group with no operation is ready for a challenge."""

    operation: Operation | None
    members: list[Summary]


def groups_of(learners: Sequence[Summary]) -> list[NeedGroup]:
    """Group everyone who can be judged, by their weakest operation."""
    groups = []
    for operation in OPERATIONS:
        needy = [learner for learner in learners if learner.weakest is operation and not learner.is_ready]
        needy.sort(key=lambda learner: learner.judged[operation])
        for band in _BANDS:
            alike = [learner for learner in needy if level_of(learner.judged[operation]) in band]
            groups += [NeedGroup(operation, members) for members in _split(alike)]
    for group in groups:
        if len(group.members) == 1 and not group.members[0].stuck_on:
            _find_company(group, groups)
    groups += [NeedGroup(None, members) for members in _split([one for one in learners if one.is_ready])]
    return [group for group in groups if group.members]


def _split(members: list[Summary]) -> list[list[Summary]]:
    parts, size = ceil(len(members) / LARGEST_GROUP), len(members)
    return [members[part * size // parts : (part + 1) * size // parts] for part in range(parts)]


def _find_company(alone: NeedGroup, groups: list[NeedGroup]) -> None:
    """Move a lone learner to the group nearest to their own level, if one is within a level of it."""
    ratings = alone.members[0].judged
    offers = [
        (abs(ratings[operation] - fmean(one.judged[operation] for one in members)), place)
        for place, (operation, members) in enumerate(groups)
        if operation
        and operation in ratings
        and members is not alone.members
        and 0 < len(members) < LARGEST_GROUP
    ]
    if offers and min(offers)[0] <= 1:
        groups[min(offers)[1]].members.append(alone.members.pop())


def _groups(learners: Sequence[Summary]) -> list[Finding]:
    groups = [
        Finding(
            _group_title(operation, members) if operation else _("Ready for a challenge"), _names(members)
        )
        for operation, members in groups_of(learners)
    ]
    if unknown := [learner for learner in learners if not learner.judged]:
        groups.append(Finding(_("Too few attempts to judge"), _names(unknown)))
    return groups


def _names(learners: Sequence[Summary]) -> str:
    return listing([learner.name for learner in learners])


def _group_title(operation: Operation, members: Sequence[Summary]) -> str:
    levels = [level_of(learner.judged[operation]) for learner in members]
    low, high = min(levels), max(levels)
    title = _("{operation}, level {low}") if low == high else _("{operation}, levels {low} to {high}")
    return title.format(operation=operation_name(operation), low=low, high=high)


def next_steps(learner: Summary) -> list[Finding]:
    weakest = learner.weakest
    if weakest is None:
        left = max(1, PLACEMENT - learner.total.tried)
        more = ngettext("Let them do {count} more puzzle.", "Let them do {count} more puzzles.", left)
        return [Finding(_("Too few attempts to judge"), more.format(count=left))]
    steps = [_main_step(learner, weakest)]
    for pattern, count in learner.patterns.most_common(1):
        if count >= _A_HABIT:
            steps.append(Finding(pattern_text(pattern), remedy(pattern)))
    if learner.weak_tables:
        steps.append(
            Finding(tables_text(learner.weak_tables), _("Half or more of these were missed. Practise them."))
        )
    if untried := [operation_name(one) for one, skill in learner.skills.items() if skill.tried < ENOUGH]:
        steps.append(Finding(_("Too few attempts to judge"), listing(untried)))
    return steps


def _main_step(learner: Summary, weakest: Operation) -> Finding:
    if learner.stuck_on:
        names = listing([operation_name(operation) for operation in learner.stuck_on])
        return Finding(
            _("Stuck: {operations}").format(operations=names),
            _("Sit with them, and work a few with real dice."),
        )
    if learner.is_ready:
        return Finding(
            _("Ready for a challenge"), _("Let them play the hard game of Dice Pool, or use larger dice.")
        )
    return Finding(_group_title(weakest, [learner]), _("This has the most room to grow. Practise it next."))


def report_title(learners: Sequence[Summary]) -> str:
    return _("Progress report") if len(learners) == 1 else _("Class report")
