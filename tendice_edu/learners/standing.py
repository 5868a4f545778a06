"""How far pupils have got with an assignment."""

from collections.abc import Iterable
from typing import NamedTuple

from tendice_edu.learners.assignments import Assignment
from tendice_edu.learners.classroom import Classroom, Member
from tendice_edu.learners.store.records import Ending
from tendice_edu.learners.task_records import by_place, task_records


class Standing(NamedTuple):
    """`done` counts the questions that have ended, or a game's turns. A game has a `total` of 0."""

    done: int
    total: int
    has_begun: bool

    @property
    def is_finished(self) -> bool:
        return 0 < self.total <= self.done


def standings(classroom: Classroom, work: Assignment, members: Iterable[Member]) -> list[Standing]:
    found = []
    for key, records in task_records(classroom, work.id, members).items():
        task = work.task_for(key)
        counted = by_place(task, records).values()
        found.append(
            Standing(sum(one.ending is not Ending.OPEN for one in counted), task.total, bool(counted))
        )
    return found


def standing(classroom: Classroom, work: Assignment, key: str) -> Standing:
    return standings(classroom, work, [Member(key, "")])[0]
