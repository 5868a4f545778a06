"""Suggested groups: learners who need the same operation, at a like level."""

from collections.abc import Sequence
from math import ceil
from statistics import fmean
from typing import NamedTuple

from tendice_edu.arithmetic.operations import OPERATIONS, Operation
from tendice_edu.study.ratings import level_of
from tendice_edu.study.summary import Learner

LARGEST_GROUP = 6
_BANDS = ((1, 2), (3, 4, 5))


class Group(NamedTuple):
    """A group with no operation is ready for a challenge."""

    operation: Operation | None
    members: list[Learner]


def groups_of(learners: Sequence[Learner]) -> list[Group]:
    """Group everyone who can be judged, by their weakest operation."""
    groups = []
    for operation in OPERATIONS:
        needy = [learner for learner in learners if learner.weakest is operation and not learner.is_ready]
        needy.sort(key=lambda learner: learner.judged[operation])
        for band in _BANDS:
            alike = [learner for learner in needy if level_of(learner.judged[operation]) in band]
            groups += [Group(operation, members) for members in _split(alike)]
    for group in groups:
        if len(group.members) == 1 and not group.members[0].stuck_on:
            _find_company(group, groups)
    groups += [Group(None, members) for members in _split([one for one in learners if one.is_ready])]
    return [group for group in groups if group.members]


def _split(members: list[Learner]) -> list[list[Learner]]:
    parts, size = ceil(len(members) / LARGEST_GROUP), len(members)
    return [members[part * size // parts : (part + 1) * size // parts] for part in range(parts)]


def _find_company(alone: Group, groups: list[Group]) -> None:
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
