"""Playing at a table, each on their own device. Only a class server has tables."""

from tendice_edu.locales import _
from tendice_edu.screens.together.screen import TogetherScreen
from tendice_edu.ui.session import Screen, Ui


def together(ui: Ui, game: str = "", table: str = "", **options: str) -> Screen:
    """Sit at the `table` of that name and `game`, or else choose one. A new table gets the `options`."""
    ui.title = _("Play together")
    return TogetherScreen(ui, game, table, options)
