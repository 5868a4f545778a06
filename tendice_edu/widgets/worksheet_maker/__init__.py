"""The worksheet maker: choose, look at the first page, and download the PDF."""

from tendice_edu.chance import seed_or_drawn
from tendice_edu.locales import _, speaking
from tendice_edu.widgets.screen import ScreenWidget
from tendice_edu.widgets.worksheet_maker.maker import Maker


def worksheet_maker(
    *, language: str | None = None, signs: str | None = None, seed: int | None = None
) -> ScreenWidget:
    """Make worksheets, class sets and table kits with no code."""
    with speaking(language, signs):
        first_seed = seed_or_drawn(seed)
        return ScreenWidget(lambda ui: Maker(ui, first_seed), _("Worksheet maker"))
