"""A pupil's screen for one assignment."""

import os

from tendice_edu.learners.classroom import Classroom, learner_for
from tendice_edu.locales import _
from tendice_edu.screens.class_parts.carried import unpacked
from tendice_edu.screens.work.screen import WorkScreen
from tendice_edu.ui.session import Screen, Ui


def work(
    ui: Ui,
    id: str = "",
    work: str = "",
    *,
    learner: str | None = None,
    folder: str | os.PathLike[str] | None = None,
) -> Screen:
    """`work` is what a link carries. A class server ignores it, so that no pupil can change their work."""
    ui.title = _("Your work")
    given = unpacked(id, work) if work and not ui.workspace.served_class else None
    classroom = Classroom.of(ui.workspace, folder)
    return WorkScreen(ui, classroom, id, given, learner_for(ui.workspace, learner, folder))
