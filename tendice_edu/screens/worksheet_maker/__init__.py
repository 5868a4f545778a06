"""The worksheet maker: choose, look at the first page, and download the PDF."""

import os

from tendice_edu.chance import seed_or_drawn
from tendice_edu.learners.classroom import Classroom
from tendice_edu.locales import _
from tendice_edu.screens.worksheet_maker.maker import WorksheetMaker
from tendice_edu.ui.session import Screen, Ui


def worksheet_maker(
    ui: Ui, *, seed: int | None = None, folder: str | os.PathLike[str] | None = None
) -> Screen:
    """Make worksheets, class sets and table kits with no code.

    `folder` holds the class's progress files. Printed sets are remembered there, so that they can be marked.
    """
    first_seed = seed_or_drawn(seed)
    ui.title = _("Worksheet maker")
    classroom = Classroom.of(ui.workspace, folder)
    return WorksheetMaker(ui, first_seed, classroom, names_class=classroom.is_served or folder is not None)
