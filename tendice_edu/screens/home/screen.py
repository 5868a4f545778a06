"""Every activity behind one screen of tiles."""

from collections.abc import Callable

from tendice_edu import markup as h
from tendice_edu.locales import _, speaking
from tendice_edu.screens.catalogue import find_activity
from tendice_edu.screens.home import tiles
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui


class HomeScreen:
    """The tiles, or only the way back to them while an activity is open."""

    def __init__(self, ui: Ui, show: Callable[[str | None], None], signs: str | None, away: bool) -> None:
        self._ui = ui
        self._show = show
        self._signs = signs
        self._away = away
        ui.title = _("Activities")

    def draw(self) -> h.Node:
        ui = self._ui
        if self._away:
            back: h.Node = [h.span(aria_hidden="true")["←"], _("All activities")]
            return h.div(".td-row.td-home-back")[ui.button(back, self._back, data_focus=True)]
        return [
            parts.header(_("What shall we play?"), tiles.language_switch(self._language_button)),
            h.div(".td-home-tiles")[tiles.activity_tiles(self._tile_button)],
            h.div(".td-home-extras", role="group", aria_label=_("For teachers and parents"))[
                tiles.activity_tiles(self._tile_button, for_teacher=True)
            ],
        ]

    def _tile_button(self, name: str) -> h.Element:
        action = self._ui.on(self._open, name)
        return h.button(
            ".td-home-tile", action, type="button", data_tile=name, data_focus=name == "dice-pool"
        )

    def _language_button(self, code: str) -> h.Element:
        action = self._ui.on(self._speak, code, repeatable=True)
        chosen = code == self._ui.voice.language
        return h.button(".td-button", action, type="button", aria_pressed=str(chosen).lower())

    def _speak(self, code: str) -> None:
        with speaking(code, self._signs) as chosen:
            self._ui.voice = chosen

    def _open(self, name: str) -> None:
        self._show(name)
        self._away = True
        self._ui.announce(_(find_activity(name).title))

    def _back(self) -> None:
        self._show(None)
        self._away = False
