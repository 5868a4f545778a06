"""What got better during a set of puzzles. Only what is true is said, and only what is good."""

from collections.abc import Sequence
from dataclasses import dataclass

from tendice_edu.arithmetic.notation import operation_name
from tendice_edu.arithmetic.operations import Operation
from tendice_edu.arithmetic.solver import Removal
from tendice_edu.learners.coach.mastery import Mastery
from tendice_edu.learners.coach.ratings import level_of
from tendice_edu.learners.store.records import Attempt
from tendice_edu.locales import _, listing, ngettext

_WORTH_SAYING = 0.03


@dataclass(frozen=True)
class Starting:
    """Where a learner stood before the set."""

    ratings: dict[Operation, float]
    missed: set[Removal]

    @classmethod
    def of(cls, mastery: Mastery) -> "Starting":
        return cls(dict(mastery.ratings.of), mastery.reviews.missed())


@dataclass(frozen=True)
class Improvement:
    headline: str
    news: list[str]
    gains: dict[Operation, float]


def improvement(starting: Starting, mastery: Mastery, done: Sequence[Attempt]) -> Improvement:
    practised = {operation for attempt in done for operation in attempt.operations}
    changes = {one: rating - starting.ratings[one] for one, rating in mastery.ratings.of.items()}
    gains = {one: change for one, change in changes.items() if one in practised and change > _WORTH_SAYING}
    news = [*_right_answers(done), *_moves(starting, mastery, gains), *_won_back(starting, done)]
    if len(news) < 3 and not all(attempt.correct for attempt in done):
        news.append(_("Some were tricky, and you had a go. That is how you learn!"))
    headline = ngettext(
        "Well done! You did {count} puzzle.", "Well done! You did {count} puzzles.", len(done)
    )
    return Improvement(headline.format(count=len(done)), news, gains)


def _right_answers(done: Sequence[Attempt]) -> list[str]:
    right = sum(attempt.correct for attempt in done)
    sentence = ngettext(
        "You got {count} right at the first try.", "You got {count} right at the first try.", right
    )
    return [sentence.format(count=right)] if right else []


def _moves(starting: Starting, mastery: Mastery, gains: dict[Operation, float]) -> list[str]:
    reached = {one: level_of(mastery.ratings.of[one]) for one in gains}
    risen = [one for one in gains if reached[one] > level_of(starting.ratings[one])]
    news = []
    for level in sorted({reached[one] for one in risen}, reverse=True):
        names = listing([operation_name(one) for one in risen if reached[one] == level])
        news.append(_("{operations}: you reached level {level}!").format(operations=names, level=level))
    if further := [operation_name(one) for one in gains if one not in risen]:
        news.append(_("{operations}: you swam further.").format(operations=listing(further)))
    return news


def _won_back(starting: Starting, done: Sequence[Attempt]) -> list[str]:
    missed, won = set(starting.missed), {}
    for attempt in done:
        for fact in attempt.facts:
            if not attempt.correct:
                missed.add(fact)
            won[fact] = attempt.correct and fact in missed
    facts = [str(fact).replace(" ", "\N{NO-BREAK SPACE}") for fact, is_won in won.items() if is_won][:2]
    sentence = ngettext(
        "{facts} was tricky before, and now you have got it.",
        "{facts} were tricky before, and now you have got them.",
        len(facts),
    )
    return [sentence.format(facts=listing(facts))] if facts else []
