"""What got better during a set of puzzles, or a week. Only what is true is said, and only what is good."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from tendice_edu.arithmetic.facts import FACTS, Fact, facts_of
from tendice_edu.arithmetic.notation import operation_name
from tendice_edu.arithmetic.operations import OPERATIONS, Operation
from tendice_edu.learners.coach.evidence import evidence_in
from tendice_edu.learners.coach.mastery import Mastery
from tendice_edu.learners.coach.ratings import level_of
from tendice_edu.learners.store.records import Attempt, Outcome, Record
from tendice_edu.locales import _, listing, ngettext

_WORTH_SAYING = 0.03
_MOST_NEWS = 2
_MOST_NAMED = 6


@dataclass(frozen=True)
class Starting:
    """Where a learner stood before the set."""

    ratings: dict[Operation, float]
    known: frozenset[Fact]

    @classmethod
    def of(cls, mastery: Mastery) -> "Starting":
        return cls(dict(mastery.ratings.of), mastery.known())


@dataclass(frozen=True)
class Improvement:
    headline: str
    news: list[str]
    gains: dict[Operation, float]


def improvement(starting: Starting, mastery: Mastery, done: Sequence[Attempt]) -> Improvement:
    practised = {operation for attempt in done for operation in attempt.operations}
    changes = {one: rating - starting.ratings[one] for one, rating in mastery.ratings.of.items()}
    gains = {one: change for one, change in changes.items() if one in practised and change > _WORTH_SAYING}
    news = [*_facts_gained(starting, mastery, done), *_moves(starting, mastery, gains)][:_MOST_NEWS]
    if len(news) < _MOST_NEWS and any(attempt.outcome is not Outcome.UNAIDED for attempt in done):
        news.append(_("Some were tricky, and you had a go. That is how you learn!"))
    headline = ngettext(
        "Well done! You did {count} puzzle.", "Well done! You did {count} puzzles.", len(done)
    )
    return Improvement(headline.format(count=len(done)), news, gains)


def gains_since(moment: datetime, records: Sequence[Record], mastery: Mastery) -> list[str]:
    """Name the facts that are known now and were not then, and the levels reached. `mastery` is today's."""
    starting = Starting.of(Mastery(record for record in records if record.time < moment))
    known = mastery.known() - starting.known
    new = [fact.question for fact in FACTS.values() if fact in known]
    lately = {
        one
        for record in records
        if record.time >= moment and isinstance(record, Attempt)
        for one in record.operations
    }
    news = _levels_reached(starting, mastery, [one for one in OPERATIONS if one in lately])[:2]
    if len(new) > _MOST_NAMED:
        sentence = _("New in the last week: {count} facts, such as {facts}.")
        return [sentence.format(count=len(new), facts=listing(new[-3:])), *news]
    return [_("New in the last week: {facts}.").format(facts=listing(new)), *news] if new else news


def _levels_reached(starting: Starting, mastery: Mastery, operations: Iterable[Operation]) -> list[str]:
    reached = {one: level_of(mastery.ratings.of[one]) for one in operations}
    risen = [one for one in reached if reached[one] > level_of(starting.ratings[one])]
    return [
        _("{operations}: you reached level {level}!").format(
            operations=listing([operation_name(one) for one in risen if reached[one] == level]), level=level
        )
        for level in sorted({reached[one] for one in risen}, reverse=True)
    ]


def _moves(starting: Starting, mastery: Mastery, gains: dict[Operation, float]) -> list[str]:
    news, ratings = _levels_reached(starting, mastery, gains), mastery.ratings.of
    if further := [
        operation_name(one) for one in gains if level_of(ratings[one]) == level_of(starting.ratings[one])
    ]:
        news.append(_("{operations}: you swam further.").format(operations=listing(further)))
    return news


def _facts_gained(starting: Starting, mastery: Mastery, done: Sequence[Attempt]) -> list[str]:
    """Only facts of this set are named, whatever was done in another tab meanwhile."""
    known = mastery.known() - starting.known
    gained = dict.fromkeys(fact for attempt in done for fact in evidence_in(attempt) if fact in known)
    won_back = [fact for fact in gained if mastery.memory.traces[fact.key].misses]
    news = [
        _("You know the whole {table} times table!").format(table=table)
        for table in mastery.finished_tables()
        if not gained.keys().isdisjoint(facts_of(table))
    ]
    if named := [fact.question for fact in won_back[:2]]:
        sentence = ngettext(
            "{facts} was tricky before, and now you have got it.",
            "{facts} were tricky before, and now you have got them.",
            len(named),
        )
        news.append(sentence.format(facts=listing(named)))
    elif filled := [fact.question for fact in gained]:
        if len(filled) > _MOST_NAMED:
            sentence = _("You filled {count} more squares, such as {facts}.")
        else:
            sentence = ngettext(
                "You filled the square for {facts}.", "You filled the squares for {facts}.", len(filled)
            )
        news.append(sentence.format(count=len(filled), facts=listing(filled[:_MOST_NAMED])))
    return news
