"""A rehearsal of England's multiplication tables check. Only a teacher turns it on."""

import os

from tendice_edu.chance import Chance, seed_or_drawn
from tendice_edu.errors import TenDiceError
from tendice_edu.learners.classroom import learner_for
from tendice_edu.learners.runner import Runner
from tendice_edu.locales import _
from tendice_edu.screens.tables_check.questions import CHECK
from tendice_edu.screens.tables_check.screen import TablesCheck
from tendice_edu.ui.session import Screen, Ui


def tables_check(
    ui: Ui,
    learner: str | None = None,
    *,
    folder: str | os.PathLike[str] | None = None,
    seed: int | None = None,
) -> Screen:
    """Rehearse England's tables check: 3 practice questions, then 25, with 6 seconds for each.

    The answers go into the progress of `learner`, which is kept in `folder`.
    """
    if ui.workspace.pupil and not ui.recorder.task:
        raise TenDiceError(_("The tables check opens only when your teacher sets it."))
    chance = Chance(seed_or_drawn(seed), "tables check")
    if child := learner_for(ui.workspace, learner, folder):
        ui.saves_in.add(child.path.parent)
    ui.title = _("Tables check")
    return TablesCheck(ui, Runner(CHECK, ui.workspace, child, ui.recorder), chance)
