"""Practice with a coach: pick your name, do a short set, and see what improved."""

import os
from collections.abc import Iterable
from dataclasses import replace

from tendice_edu.chance import seed_or_drawn
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import person_name, whole_number
from tendice_edu.learners.classroom import Classroom, learner_for
from tendice_edu.learners.coach.focus import parse_focus
from tendice_edu.learners.store.roster import Roster
from tendice_edu.locales import _
from tendice_edu.screens.practice.screen import Practice, Settings
from tendice_edu.ui.session import Screen, Ui

MAX_COUNT = 30


def practice(
    ui: Ui,
    learner: str | None = None,
    *,
    folder: str | os.PathLike[str] | None = None,
    operation: str | Iterable[str] | None = None,
    tables: Iterable[int] | None = None,
    count: int = 8,
    clock: bool = False,
    locked: bool = False,
    seed: int | None = None,
    resume: bool = False,
) -> Screen:
    """Give a learner sets of `count` puzzles at their own level, and keep their progress in `folder`.

    `operation` and `tables` fix what is practised. `locked` keeps the screen to `learner`, who then sees
    nobody else and cannot be renamed or deleted. `resume=True` carries on with their unfinished set.
    """
    if ui.workspace.pupil:
        learner, locked, resume = ui.workspace.pupil, True, True
    if folder is not None and Classroom.of(ui.workspace, folder).is_served:
        if not (listed := learner_for(ui.workspace, learner, folder)):
            raise TenDiceError(_("That folder holds a class. Give the name of one of its pupils too."))
        learner, folder, locked = listed.name, listed.path.parent, True
    if locked and learner is None:
        raise TenDiceError(_("Locked practice is for one learner. Give their name."))
    settings = Settings(
        roster=Roster(ui.workspace.progress if folder is None else folder),
        fixed=parse_focus(operation, tables),
        count=whole_number(count, _("The number of puzzles"), 1, MAX_COUNT),
        clock=bool(clock),
        locked=bool(locked),
        seed=seed_or_drawn(seed),
        resume=bool(resume),
    )
    ui.saves_in.add(settings.roster.folder)
    name = None if learner is None else person_name(learner)
    if locked:
        # Whoever is locked in is a pupil: a fault of the disk shows them no path.
        ui.workspace = replace(ui.workspace, pupil=name)
    ui.title = _("Practice")
    return Practice(ui, settings, name)
