"""`td.puzzle_maker`: make your own puzzles, and collect them into packs."""

import os

from tendice_edu.learners.classroom import Classroom, learner_for
from tendice_edu.locales import _
from tendice_edu.screens.puzzle_maker.screen import MakerScreen
from tendice_edu.ui.session import Screen, Ui


def puzzle_maker(
    ui: Ui, *, learner: str | None = None, folder: str | os.PathLike[str] | None = None
) -> Screen:
    """Choose dice and cards, see whether they make a puzzle and how hard it is, and get its code.

    Anyone but a pupil of a served class can also collect puzzles into packs, to play, set and print.
    With `learner`, a friend's puzzle or a pack goes into their progress, which is kept in `folder`.
    Trying one's own puzzle is never recorded.
    """
    ui.title = _("Make your own")
    return MakerScreen(ui, learner_for(ui.workspace, learner, folder), Classroom.of(ui.workspace, folder))
