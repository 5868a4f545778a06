"""How far pupils have got with an assignment."""

from collections.abc import Iterable
from typing import NamedTuple

from tendice_edu.learners.assignments import Assignment
from tendice_edu.learners.classroom import Classroom, Member
from tendice_edu.learners.store.records import Ending, Outcome
from tendice_edu.learners.task_records import by_place, task_records


class Standing(NamedTuple):
    """`done` counts the questions, or a game's turns, that have an outcome. A game has a `total` of 0.

    Work is finished when all are done, and the pupil is not still trying one that they got wrong.
    """

    done: int
    total: int
    has_begun: bool
    is_finished: bool


def standings(classroom: Classroom, work: Assignment, members: Iterable[Member]) -> list[Standing]:
    found = []
    for key, records in task_records(classroom, work.id, members).items():
        task = work.task_for(key)
        counted = by_place(task, records).values()
        done = sum(one.outcome is not Outcome.OPEN for one in counted)
        is_trying = any(one.ending is Ending.OPEN and not one.skipped for one in counted)
        found.append(Standing(done, task.total, bool(counted), 0 < task.total <= done and not is_trying))
    return found


def standing(classroom: Classroom, work: Assignment, key: str) -> Standing:
    return standings(classroom, work, [Member(key, "")])[0]
