"""The grid of one assignment."""

from collections.abc import Mapping, Sequence

from tendice_edu import markup as h
from tendice_edu.learners.assignments import Assignment, Assignments
from tendice_edu.learners.classroom import Classroom, Member
from tendice_edu.learners.store.records import Record, Task
from tendice_edu.learners.task_records import by_place, task_records
from tendice_edu.ui.session import Ui


class WorkGrid:
    def __init__(self, ui: Ui, classroom: Classroom | None, assignment: Assignment) -> None:
        self._ui, self._classroom, self._assignment = ui, classroom, assignment
        self._given: Mapping[Member, Sequence[Record]] = {}
        self.names_hidden = False

    @classmethod
    def of_records(cls, ui: Ui, task: Task, records: Mapping[Member, Sequence[Record]]) -> "WorkGrid":
        grid = cls(ui, None, Assignment(task.title, "", task.total, id=task.id))
        grid._given = records
        return grid

    def draw(self, *heading: h.Node) -> h.Node:
        rows, task = self._given, self._assignment.task
        if self._classroom:
            members = Assignments(self._classroom).members(self._assignment)
            found = task_records(self._classroom, task.id, members)
            rows = {member: found[member.key] for member in members}
        return [heading, (h.p[one.name, ": ", len(by_place(task, some))] for one, some in rows.items())]
