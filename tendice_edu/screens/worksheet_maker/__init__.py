"""The worksheet maker: choose, look at the first page, and download the PDF."""

from tendice_edu.chance import seed_or_drawn
from tendice_edu.locales import _
from tendice_edu.screens.worksheet_maker.maker import WorksheetMaker
from tendice_edu.ui.session import Screen, Ui


def worksheet_maker(ui: Ui, *, seed: int | None = None) -> Screen:
    """Make worksheets, class sets and table kits with no code."""
    first_seed = seed_or_drawn(seed)
    ui.title = _("Worksheet maker")
    return WorksheetMaker(ui, first_seed)
