"""`td.assignments`: set work, and see it done."""

import os

from tendice_edu.chance import Chance, seed_or_drawn
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.store.roster import Roster
from tendice_edu.locales import _
from tendice_edu.screens.assignments.screen import AssignmentsScreen
from tendice_edu.ui.session import Screen, Ui


def assignments(ui: Ui, *, folder: str | os.PathLike[str] | None = None, seed: int | None = None) -> Screen:
    """Set work for the learners in `folder`, watch it arrive, print it and mark it.

    A learner finds their work with `home(learner=…, folder=…)`. `seed` fixes the questions dealt.
    """
    ui.title = _("Assignments")
    classroom = Classroom.of(ui.workspace, None if folder is None else Roster(folder).folder)
    return AssignmentsScreen(ui, classroom, Chance(seed_or_drawn(seed), "assignments"))
