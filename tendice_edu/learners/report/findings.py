"""What a report concludes, in sentences. The screen, the page, the PDF and the command all show these."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import count as count_from
from typing import NamedTuple

from tendice_edu.arithmetic.facts import TABLE_FACTS, Fact
from tendice_edu.arithmetic.notation import chain, operation_name, tables_text
from tendice_edu.arithmetic.operations import Operation
from tendice_edu.learners.coach.ratings import PLACEMENT, level_of
from tendice_edu.learners.report.groups import (
    CHALLENGE,
    PRACTICE,
    Group,
    Need,
    Part,
    Why,
    commonest_facts,
    commonest_words,
    groups_of,
    need_of,
)
from tendice_edu.learners.report.mistakes import commonest, pattern_text, remedy
from tendice_edu.learners.report.sources import Gathered
from tendice_edu.learners.report.span import day_of
from tendice_edu.learners.report.summary import (
    ENOUGH_WORDS,
    Summary,
    Tally,
    Work,
    added,
    tally,
    within_levels,
)
from tendice_edu.learners.store.progress import last_time
from tendice_edu.learners.store.records import Attempt, Mistake
from tendice_edu.locales import N_, _, listing, ngettext, voice
from tendice_edu.locales.dates import day_text
from tendice_edu.puzzles.kinds.combine import Combine
from tendice_edu.words.languages.names import language_name

_MOST_NAMED = 8
_A_HABIT = 3
_EXAMPLES = 5
_WORDS_LISTED = 60
_HELP = {"topic": N_("a topic"), "bank": N_("the word bank"), "lookup": N_("looking up a word")}
_TABLE_KEYS = {fact.key for fact in TABLE_FACTS}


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


def level_text(rating: float) -> str:
    text = f"{within_levels(rating):.1f}"
    return text if voice().language == "en" else text.replace(".", ",")


def fact_text(fact: Fact) -> str:
    return chain(fact.operation, (fact.small, fact.large)).replace(" ", "\N{NO-BREAK SPACE}")


def words_title(language: str) -> str:
    return _("Words ({language})").format(language=language_name(language))


def outcomes(total: Tally) -> str:
    return _("{unaided} unaided, {helped} with help, {wrong} wrong").format(**total._asdict())


def _counted(count: str, total: Tally) -> str:
    return _("{count}, {unaided} right unaided, {helped} with help, {wrong} wrong.").format(
        count=count, **total._asdict()
    )


def _puzzles(count: int) -> str:
    return ngettext("{count} puzzle", "{count} puzzles", count).format(count=count)


def _questions(count: int) -> str:
    return ngettext("{count} word question", "{count} word questions", count).format(count=count)


def _warmed_up(count: int) -> str:
    return ngettext("{count} warm-up question.", "{count} warm-up questions.", count).format(count=count)


def _last_practised(day: date | None) -> str:
    return _("Last practised on {day}.").format(day=day_text(day, with_year=True)) if day else ""


def totals(learners: Sequence[Summary]) -> str:
    """Say how much was done, and how it went."""
    dice, typed = added(one.total for one in learners), added(one.typed for one in learners)
    words = added(some.total for one in learners for some in one.words.values())
    hints = sum(one.hints for one in learners)
    facts = ngettext("{count} typed fact", "{count} typed facts", typed.tried).format(count=typed.tried)
    counts = ((_puzzles(dice.tried), dice), (facts, typed), (_questions(words.tried), words))
    said = [_counted(count, total) for count, total in counts if total.tried]
    if warmed := sum(some.warm_up.tried for one in learners for some in one.words.values()):
        said.append(_warmed_up(warmed))
    said = said or [_("No work on these dates.")]
    if len(learners) == 1 and learners[0].combining.total.tried:
        said.append(_combining(learners[0]))
    if hints:
        said.append(ngettext("{count} hint taken.", "{count} hints taken.", hints).format(count=hints))
    return " ".join(said)


def activity(learner: Summary) -> str:
    return f"{totals([learner])} {_last_practised(learner.last_day)}".strip()


def _combining(learner: Summary) -> str:
    rating, total = learner.combining.rating, learner.combining.total
    said = (
        _("“{kind}” puzzles: {outcomes}.")
        if rating is None
        else _("“{kind}” puzzles, at level {level}: {outcomes}.")
    )
    return said.format(kind=Combine().title(), level=level_text(rating or 0), outcomes=outcomes(total))


def activity_of(attempts: Sequence[Attempt]) -> str:
    if not attempts:
        return _("No puzzles yet.")
    total, time = tally(attempts), last_time(attempts)
    return f"{_counted(_puzzles(total.tried), total)} {_last_practised(time and day_of(time))}".strip()


def learners_text(count: int) -> str:
    return ngettext("{count} learner", "{count} learners", count).format(count=count)


def overview(report: Gathered) -> str:
    puzzles = sum(learner.total.tried for learner in report.learners)
    said = [learners_text(len(report.learners)), _puzzles(puzzles) if puzzles else "", str(report.span)]
    return " · ".join(filter(None, said))


def report_title(learners: Sequence[Summary]) -> str:
    return _("Progress report") if len(learners) == 1 else _("Class report")


def class_sections(learners: Sequence[Summary]) -> list[Section]:
    """Return all that is said of the class, except for its groups."""
    optional = (class_facts(learners), class_words(learners), class_help(learners), class_work(learners))
    return [class_trouble(learners), class_mistakes(learners), *(one for one in optional if one.findings)]


def class_trouble(learners: Sequence[Summary]) -> Section:
    findings = [Finding(one.name, " ".join(said)) for one in learners if (said := _troubles(one))]
    unknown = [one.name for one in learners if need_of(one).why is Why.UNKNOWN]
    if len(unknown) == len(learners):
        otherwise = _("There are too few attempts to judge.")
    elif unknown:
        said_of_some = _("Nobody is known to be stuck. Too few attempts to judge: {names}.")
        otherwise = said_of_some.format(names=listing(unknown))
    else:
        otherwise = _("Nobody is stuck.")
    return Section(_("Who is stuck"), findings, otherwise)


def _haste(learners: Sequence[Summary]) -> str:
    """Give the figures that “may be guessing” rests on."""
    spells = [one.spell for one in learners if one.spell]
    said = (
        _("Very fast and wrong: {rushed} of the last {timed} timed answers.")
        if len(learners) == 1
        else _("Very fast and wrong, added together: {rushed} of their last {timed} timed answers.")
    )
    return said.format(rushed=sum(one.rushed for one in spells), timed=sum(one.timed for one in spells))


def _troubles(learner: Summary) -> list[str]:
    if learner.guessing:
        return [_("May be guessing."), _haste([learner])]
    latest = {
        operation_name(one): learner.skills[one].latest for one in (*learner.stuck_on, *learner.helped_with)
    } | {words_title(language): learner.words[language].latest for language in learner.troubled_languages}
    said = _("{subject}, the last {tried}: {outcomes}.")
    return [
        said.format(subject=name, tried=one.tried, outcomes=outcomes(one)) for name, one in latest.items()
    ]


def class_mistakes(learners: Sequence[Summary]) -> Section:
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
    return Section(_("Commonest mistakes"), findings, _("No mistake has come up often yet."))


def class_facts(learners: Sequence[Summary]) -> Section:
    tricky, findings = [(learner.name, learner.tricky) for learner in learners], []
    for fact, count in commonest_facts(learners)[:8]:
        names = [name for name, facts in tricky if fact in facts]
        who = listing(names) if count <= _MOST_NAMED else learners_text(count)
        findings.append(Finding(fact_text(fact), f"({who})", " "))
    return Section(_("Facts to teach"), findings, _("No fact is giving trouble."))


def languages_of(learners: Iterable[Summary]) -> list[str]:
    return sorted({language for learner in learners for language in learner.words})


def class_words(learners: Sequence[Summary]) -> Section:
    findings = [
        Finding(words_title(language), ", ".join(f"{word} ({learners_text(count)})" for word, count in words))
        for language in languages_of(learners)
        if (words := commonest_words(learners, language)[:12])
    ]
    return Section(_("Words to teach"), findings, _("No word is giving trouble."))


def help_text(taken: Mapping[str, int]) -> str:
    """Say which steps of "I'm stuck" were taken, each with its rounds."""
    names = {kind: _(_HELP[kind]) if kind in _HELP else kind for kind in taken}
    return ", ".join(names[kind] + f" × {count}" * (count > 1) for kind, count in taken.items())


def class_help(learners: Sequence[Summary]) -> Section:
    taken = (
        (one.name, sum((Counter(some.help) for some in one.words.values()), Counter[str]()))
        for one in learners
    )
    findings = [Finding(name, help_text(counts)) for name, counts in taken if counts]
    return Section(_("Help taken in games"), findings, _("Nobody has asked for help in a game."))


def assignments_of(learners: Iterable[Summary]) -> dict[str, list[Work]]:
    """Return each assignment's id, with the work of everyone who has it."""
    found: dict[str, list[Work]] = {}
    for learner in learners:
        for task_id, work in learner.work.items():
            found.setdefault(task_id, []).append(work)
    return found


def work_titles(learners: Iterable[Summary], reserved: Iterable[str] = ()) -> dict[str, str]:
    """Return a title for each assignment's id. Those that share one, or have a reserved one, are numbered."""
    titles, elders = dict[str, str](), Counter[str]()
    for learner in learners:
        # Each learner's work has the newest first.
        seen = Counter[str]()
        for task, *_progress in reversed(learner.work.values()):
            titles.setdefault(task.id, task.title)
            elders[task.id] = max(elders[task.id], seen[task.title])
            seen[task.title] += 1
    uses = Counter([*titles.values(), *reserved])
    for task_id in sorted(titles, key=elders.__getitem__):
        if uses[title := titles[task_id]] > 1:
            numbered = (f"{title} ({number})" for number in count_from(1))
            titles[task_id] = next(one for one in numbered if one not in uses)
            uses[titles[task_id]] = 1
    return titles


def class_work(learners: Sequence[Summary]) -> Section:
    findings, titles = [], work_titles(learners)
    for task_id, work in assignments_of(learners).items():
        total = added(one.done for one in work)
        begun = (
            _("Begun by {begun} of {count}.")
            if not work[0].task.total
            else _("Begun by {begun} of {count}, finished by {finished}.")
        )
        finished = sum(one.over >= one.task.total for one in work)
        said = begun.format(
            begun=sum(bool(one.done.tried) for one in work), count=len(work), finished=finished
        )
        answers = ngettext("{count} answer", "{count} answers", total.tried).format(count=total.tried)
        if total.tried:
            # A figure straight after "finished by 6." would read as a decimal.
            said += " " + _counted(_("In all, {answers}").format(answers=answers), total)
        findings.append(Finding(titles[task_id], said))
    return Section(_("Assignments"), findings, _("No work was set or done on these dates."))


def tomorrow(learners: Sequence[Summary]) -> list[Section]:
    """Return a section for each group, in which each reason is followed by the names that it is true of."""
    return [
        Section(
            group_title(number, group),
            [Finding(listing([one.name for one in part.members]), reason(part)) for part in group.parts],
            "",
        )
        for number, group in enumerate(groups_of(learners), 1)
    ]


def group_title(number: int, group: Group) -> str:
    return f"{number}. {_aim(group)}"


def _aim(group: Group) -> str:
    needs = [part.need for part in group.parts]
    if group.tier != PRACTICE:
        return _("Ready for a challenge") if group.tier == CHALLENGE else _("Work with you")
    if all(need.why is Why.UNKNOWN for need in needs):
        return _("Find their level")
    if all(need.why in (Why.FACTS, Why.HARD_FACTS) for need in needs):
        return _("Learn facts")
    if all(need.language for need in needs):
        return _("Practise words")
    return _("Practise at their own level")


def reason(part: Part) -> str:
    """Say what is true of each of these members, and then give the figures that it rests on."""
    said, latest = _need_text(part), part.latest
    if part.need.why is Why.GUESSING:
        return f"{said} {_haste(part.members)}"
    if part.need.why in (Why.UNKNOWN, Why.FACTS, Why.HARD_FACTS) or not latest.tried:
        return said
    figures = (
        _("Latest answers: {outcomes}.")
        if len(part.members) == 1
        else _("Their latest answers, added together: {outcomes}.")
    )
    return f"{said} {figures.format(outcomes=outcomes(latest))}"


def _need_text(part: Part) -> str:
    (why, operation, language), members = part
    subject = operation_name(operation) if operation else words_title(language or "")
    if why is Why.FACTS:
        facts = [fact_text(fact) for fact, _count in commonest_facts(members) if fact.operation is operation][
            :_EXAMPLES
        ]
        return _("Three or more facts to learn, such as {facts}.").format(facts=listing(facts))
    if operation and why is Why.OPERATION:
        return _("{subject} has the most room to grow.").format(subject=_with_levels(operation, members))
    if language and why is Why.WORDS and (words := commonest_words(members, language)[:_EXAMPLES]):
        said = _("{subject}: the most missed are {words}.")
        return said.format(subject=subject, words=listing([word for word, _count in words]))
    return {
        Why.GUESSING: _("May be guessing."),
        Why.STUCK: _("{subject}: half or more are wrong."),
        Why.HELPED: _("{subject}: half or more need help."),
        Why.UNKNOWN: _("Too few attempts to judge."),
        Why.WORDS: _("{subject}: not sure of them yet."),
        Why.HARD_FACTS: _("Not yet shown to know the hardest table facts."),
        Why.READY: _("{subject}: at least four in five are unaided.")
        if language
        else _("At the top level, and doing well with the hardest table facts."),
    }[why].format(subject=subject)


def _with_levels(operation: Operation, members: Sequence[Summary]) -> str:
    levels = [level_of(learner.judged[operation]) for learner in members]
    low, high = min(levels), max(levels)
    title = _("{operation} (level {low})") if low == high else _("{operation} (levels {low} to {high})")
    return title.format(operation=operation_name(operation), low=low, high=high)


def learner_sections(learner: Summary, titles: Mapping[str, str] | None = None) -> list[Section]:
    """Sections on words and assignments are there only for a learner who has some, as are those on dice.

    `titles` are the `work_titles` of the report that they are in.
    """
    sections = [Section(_("What to do next"), next_steps(learner), "")]
    if learner.does_numbers and not learner.guessing:
        # After a calculation, a dash would be read as a minus.
        facts = [Finding(str(fact), f"({_missed(count)})", " ") for fact, count in learner.missed_facts]
        mistakes = [
            Finding(pattern_text(one), _in_puzzles(count)) for one, count in commonest(learner.patterns, 4)
        ]
        sections += [
            Section(_("Facts missed most"), facts, _("No fact has been missed lately.")),
            Section(_("Commonest mistakes"), mistakes, _("No mistake has been recorded lately.")),
        ]
    if learner.words:
        sections.append(Section(_("Words"), [*_vocabulary(learner)], ""))
    if learner.work:
        titles = titles or work_titles([learner])
        findings = [Finding(titles[task_id], _work_text(work)) for task_id, work in learner.work.items()]
        sections.append(Section(_("Assignments"), findings, ""))
    return sections


def _vocabulary(learner: Summary) -> Iterator[Finding]:
    for language, words in learner.words.items():
        said = [
            _counted(_questions(words.total.tried), words.total) if words.total.tried else "",
            _warmed_up(words.warm_up.tried) if words.warm_up.tried else "",
            known_text(len(words.known), len(words.memory.traces)),
        ]
        if words.tricky:
            said.append(_("Most missed: {words}.").format(words=listing(words.tricky[:12])))
        yield Finding(language_name(language), " ".join(filter(None, said)))
        for title, listed in ((_("Words known"), words.known), (_("Words being learnt"), words.learning)):
            if listed:
                latest = sorted(listed, key=lambda word: -words.memory.traces[word].time)[:_WORDS_LISTED]
                yield Finding(title, " · ".join(latest) + "…" * (len(listed) > len(latest)))
        if words.help:
            yield Finding(_("Help taken in games"), help_text(words.help))


def known_text(known: int, met: int) -> str:
    return _("Known: {known}. Being learnt: {learning}.").format(known=known, learning=met - known)


def facts_text(learner: Summary) -> str:
    states = [state for key, state in learner.mastery.facts.items() if key in _TABLE_KEYS]
    return known_text(states.count("known"), len(states))


def _work_text(work: Work) -> str:
    done, total = work.over, work.task.total
    if not work.done.tried:
        return _("Not started")
    return _counted(
        (_("{done} of {total} done") if total else _("{done} done")).format(done=done, total=total), work.done
    )


def _missed(count: int) -> str:
    return ngettext("{count} miss", "{count} misses", count).format(count=count)


def _in_puzzles(count: int) -> str:
    return ngettext("in {count} puzzle", "in {count} puzzles", count).format(count=count)


def next_steps(learner: Summary) -> list[Finding]:
    need = need_of(learner)
    if need.why is Why.GUESSING:
        return [Finding(_("May be guessing"), " ".join([_haste([learner]), _("Watch them do a few.")]))]
    steps = [_main_step(learner, Part(need, [learner]))]
    for pattern, count in learner.patterns.most_common(1):
        if count >= _A_HABIT:
            steps.append(Finding(pattern_text(pattern), remedy(pattern)))
    if learner.tricky:
        steps.append(Finding(_("Facts to learn"), listing(list(map(fact_text, learner.tricky[:10])))))
    for language, words in learner.words.items():
        if words.tricky and need != Need(Why.WORDS, language=language):
            missed = _("Most missed: {words}.").format(words=listing(words.tricky[:10]))
            steps.append(Finding(words_title(language), missed))
    if learner.weak_tables:
        steps.append(
            Finding(tables_text(learner.weak_tables), _("Half or more of these were missed. Practise them."))
        )
    untried = [operation_name(one) for one in learner.skills if one not in learner.judged]
    if untried and learner.judged:
        steps.append(Finding(_("Too few attempts to judge"), listing(untried)))
    return steps


def _main_step(learner: Summary, part: Part) -> Finding:
    why, operation, language = part.need
    if why is Why.UNKNOWN:
        done = learner.words[language].latest.tried if language else learner.mastery.ratings.total
        left = max(1, (ENOUGH_WORDS if language else PLACEMENT) - done)
        more = ngettext("Let them do {count} more puzzle.", "Let them do {count} more puzzles.", left)
        return Finding(_("Too few attempts to judge"), more.format(count=left))
    if why is Why.STUCK and operation:
        names = listing([operation_name(one) for one in learner.stuck_on])
        return Finding(
            _("Stuck: {operations}").format(operations=names),
            _("Sit with them, and work a few with real dice."),
        )
    if why is Why.READY and not language:
        said = _("Let them play the hard game of Dice Pool, or use larger dice.")
        more = _("“{kind}” puzzles are the next step.").format(kind=Combine().title())
        return Finding(_("Ready for a challenge"), f"{said} {more}")
    if why is Why.FACTS:
        return Finding(_("Learn facts"), _("Show how each comes from a fact that they know."))
    return Finding(_aim(Group([part])), reason(part))
