"""Tomorrow's three groups. Each learner has one need, and a group gives the need of each of its members."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple

from tendice_edu.arithmetic.facts import HARD_FACTS, Fact
from tendice_edu.arithmetic.operations import ADD, MULTIPLY, Operation
from tendice_edu.learners.report.summary import ENOUGH_WORDS, Summary, Tally, added
from tendice_edu.learners.store.records import Focus

GROUPS = 3
TEACHER, PRACTICE, CHALLENGE = range(3)
# One or two facts are tricky for everyone at any time, and the coach brings them back by itself.
_MANY_FACTS = 3
_SURE_SHARE, _SURE_OF_WORDS = 0.6, 0.8


class Why(IntEnum):
    """From the most urgent to the least."""

    GUESSING = 0
    STUCK = 1
    HELPED = 2
    UNKNOWN = 3
    FACTS = 4
    WORDS = 5
    OPERATION = 6
    HARD_FACTS = 7
    READY = 8


class Need(NamedTuple):
    """It is about an operation, or about the words of a language, or about neither."""

    why: Why
    operation: Operation | None = None
    language: str | None = None

    @property
    def tier(self) -> int:
        return TEACHER if self.why < Why.UNKNOWN else CHALLENGE if self.why is Why.READY else PRACTICE

    @property
    def focus(self) -> Focus:
        """Within an operation, the coach brings back each child's own facts."""
        if self.why is Why.HARD_FACTS:
            return Focus(tables=tuple(sorted({fact.small for fact in HARD_FACTS})))
        return Focus((self.operation,) if self.operation else ())

    @property
    def order(self) -> tuple[int, str, str]:
        return self.why, self.operation or "", self.language or ""


def need_of(learner: Summary) -> Need:
    """Someone who does both numbers and words has the more urgent of their two needs."""
    needs = [need for need in (_in_numbers(learner), *_in_words(learner)) if need]
    if not needs:
        busiest = max(learner.words, key=lambda one: learner.words[one].latest.tried, default=None)
        needs = [Need(Why.UNKNOWN, language=None if learner.mastery.ratings.total else busiest)]
    need = min(needs, key=lambda need: need.why)
    if learner.guessing:
        return Need(Why.GUESSING, language=need.language)
    if need.why is Why.READY and not learner.judged and HARD_FACTS.intersection(learner.tricky):
        return Need(Why.HARD_FACTS)
    return need


def _in_numbers(learner: Summary) -> Need | None:
    if learner.stuck_on:
        return Need(Why.STUCK, learner.weakest)
    if learner.helped_with:
        return Need(Why.HELPED, min(learner.helped_with, key=lambda one: learner.skills[one].latest.standing))
    if len(learner.tricky) >= _MANY_FACTS:
        return Need(Why.FACTS, max((MULTIPLY, ADD), key=[fact.operation for fact in learner.tricky].count))
    if learner.weakest is None:
        return None
    if not learner.is_at_the_top or learner.latest_judged.share < _SURE_SHARE:
        return Need(Why.OPERATION, learner.weakest)
    return Need(Why.READY if _has_shown_hard_facts(learner) else Why.HARD_FACTS)


def _has_shown_hard_facts(learner: Summary) -> bool:
    """Those that they have met were right, and so they need not wait until nearly all are known."""
    traces = learner.mastery.memory.traces
    met = [traces[fact.key] for fact in HARD_FACTS if fact.key in traces]
    is_unbeaten = sum(trace.score >= 1 for trace in met) >= _MANY_FACTS and not any(
        trace.is_tricky for trace in met
    )
    return is_unbeaten or learner.mastery.is_fluent


def _in_words(learner: Summary) -> Iterable[Need]:
    for language, words in learner.words.items():
        latest = words.latest
        if language in learner.troubled_languages:
            yield Need(Why.STUCK if latest.weak else Why.HELPED, language=language)
        elif latest.tried >= ENOUGH_WORDS:
            yield Need(Why.READY if latest.share >= _SURE_OF_WORDS else Why.WORDS, language=language)


class Part(NamedTuple):
    """The members of a group who have one need."""

    need: Need
    members: list[Summary]

    @property
    def latest(self) -> Tally:
        """The members' latest answers, at whatever the need is about, added together."""
        _why, operation, language = self.need
        if language:
            return added(one.words[language].latest for one in self.members)
        return added(one.skills[operation].latest if operation else one.latest_judged for one in self.members)


class Group(NamedTuple):
    parts: list[Part]

    @property
    def tier(self) -> int:
        return self.parts[0].need.tier

    @property
    def members(self) -> list[Summary]:
        return [member for part in self.parts for member in part.members]

    def by_language(self) -> dict[str, list[Summary]]:
        """Return who is to do the words of each language."""
        found: dict[str, list[Summary]] = {}
        for need, members in self.parts:
            if need.language:
                found.setdefault(need.language, []).extend(members)
        return found

    def focuses(self) -> list[tuple[Focus, list[Summary]]]:
        """Return the practice in numbers that answers each need."""
        found: dict[Focus, list[Summary]] = {}
        for need, members in self.parts:
            if not need.language:
                found.setdefault(need.focus, []).extend(members)
        return list(found.items())


def commonest_facts(learners: Iterable[Summary]) -> list[tuple[Fact, int]]:
    return Counter(fact for learner in learners for fact in learner.tricky).most_common()


def commonest_words(learners: Iterable[Summary], language: str) -> list[tuple[str, int]]:
    sure = (one for one in learners if language in one.words and not one.guessing)
    return Counter(word for learner in sure for word in learner.words[language].tricky).most_common()


_Placed = list[tuple[Need, Summary]]


def groups_of(learners: Sequence[Summary]) -> list[Group]:
    """Place everyone, in three groups. Those who need the teacher, or a challenge, are kept apart."""
    placed = sorted(
        ((need_of(one), one) for one in learners), key=lambda pair: (pair[0].order, _level(*pair))
    )
    groups = [list(some) for _tier, some in groupby(placed, key=lambda pair: pair[0].tier)]
    while len(groups) < min(GROUPS, len(placed)):
        place = max(range(len(groups)), key=lambda place: _worth_splitting(groups[place]))
        groups[place : place + 1] = _halves(groups[place])
    return [
        Group(
            [
                Part(need, [one for _need, one in some])
                for need, some in groupby(group, key=lambda pair: pair[0])
            ]
        )
        for group in groups
    ]


def _level(need: Need, learner: Summary) -> float:
    if need.language:
        return learner.words[need.language].latest.share
    return learner.judged.get(need.operation, 0) if need.operation else sum(learner.judged.values())


def _worth_splitting(group: _Placed) -> int:
    """A group of several needs gains more from it than one of the same size that has a single need."""
    return (len(group) - 1) * (1 + (group[0][0] != group[-1][0]))


def _halves(group: _Placed) -> list[_Placed]:
    """Cut between two needs if there are two, and as near the middle as can be."""
    cut = min(
        range(1, len(group)), key=lambda at: (group[at - 1][0] == group[at][0], abs(2 * at - len(group)))
    )
    return [group[:cut], group[cut:]]
