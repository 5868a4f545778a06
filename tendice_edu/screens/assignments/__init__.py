"""`td.assignments`: set work, and see it done."""

import os

from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.store.roster import Roster
from tendice_edu.locales import _
from tendice_edu.screens.assignments.screen import AssignmentsScreen
from tendice_edu.ui.session import Screen, Ui


def assignments(ui: Ui, *, folder: str | os.PathLike[str] | None = None) -> Screen:
    """Set work for the learners in `folder`, watch it arrive, print it and mark it.

    A learner finds their work with `home(learner=…, folder=…)`.
    """
    ui.title = _("Assignments")
    return AssignmentsScreen(
        ui, Classroom.of(ui.workspace, None if folder is None else Roster(folder).folder)
    )
