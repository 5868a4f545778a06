"""How far pupils have got with an assignment."""

from collections.abc import Iterable
from typing import NamedTuple

from tendice_edu.learners.assignments import Assignment
from tendice_edu.learners.classroom import Classroom, Member
from tendice_edu.learners.task_records import by_place, count_done, task_records


class Standing(NamedTuple):
    """`done` counts the questions, or a game's turns, that are over. A game has a `total` of 0."""

    done: int
    total: int
    has_begun: bool
    is_finished: bool


def standings(classroom: Classroom, work: Assignment, members: Iterable[Member]) -> list[Standing]:
    found = []
    for key, records in task_records(classroom, work.id, members).items():
        task = work.task_for(key)
        counted = by_place(task, records).values()
        done = count_done(task.total, counted)
        found.append(Standing(done, task.total, bool(counted), 0 < task.total <= done))
    return found


def standing(classroom: Classroom, work: Assignment, key: str) -> Standing:
    return standings(classroom, work, [Member(key, "")])[0]
