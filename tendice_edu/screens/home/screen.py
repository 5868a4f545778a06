"""Every activity behind one screen of tiles."""

from collections.abc import Callable, Mapping

from tendice_edu import markup as h
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.store.learner import Learner
from tendice_edu.locales import _, speaking
from tendice_edu.screens.catalogue import ANSWER, WORK, find_activity
from tendice_edu.screens.home import tiles
from tendice_edu.screens.home.own_work import OwnCorner
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

Show = Callable[[str | None, Mapping[str, str]], None]
"""Opens an activity with these options, or with None goes back to the tiles."""

_LOOK_SECONDS = 3


class HomeScreen:
    """The tiles, or only the way back to them while an activity is open."""

    def __init__(
        self, ui: Ui, show: Show, signs: str | None, away: bool, classroom: Classroom, learner: Learner | None
    ) -> None:
        self._ui, self._show, self._signs, self._away = ui, show, signs, away
        self._corner = OwnCorner(ui, classroom, learner, self._work_button, self._answer_button)
        ui.title = _("Activities")

    def draw(self) -> h.Node:
        ui, corner = self._ui, self._corner
        if self._away:
            back: h.Node = [h.span(aria_hidden="true")["←"], _("All activities")]
            return h.div(".td-row.td-home-back")[ui.button(back, self._back, data_focus=True)]
        if corner.asking:
            return corner.draw()
        return [
            parts.header(_("What shall we play?"), tiles.language_switch(self._language_button)),
            h.div(".td-stack")[corner.draw()],
            h.div(".td-home-tiles")[tiles.activity_tiles(self._tile_button)],
            h.div(".td-home-extras", role="group", aria_label=_("For teachers and parents"))[
                tiles.activity_tiles(self._tile_button, for_teacher=True)
            ],
            # The teacher sets work from another program.
            corner.learner is not None and ui.poll(_LOOK_SECONDS, corner.look_again),
        ]

    def _tile_button(self, name: str) -> h.Element:
        action = self._ui.on(self._open, name)
        return h.button(
            ".td-home-tile", action, type="button", data_tile=name, data_focus=name == "dice-pool"
        )

    def _work_button(self, work_id: str) -> h.Element:
        return h.button(
            ".td-home-tile", self._ui.on(self._open_work, work_id), type="button", data_focus=True
        )

    def _answer_button(self) -> h.Element:
        return h.button(".td-home-tile", self._ui.on(self._open, ANSWER), type="button")

    def _language_button(self, code: str) -> h.Element:
        action = self._ui.on(self._speak, code, repeatable=True)
        chosen = code == self._ui.voice.language
        return h.button(".td-button", action, type="button", aria_pressed=str(chosen).lower())

    def _speak(self, code: str) -> None:
        with speaking(code, self._signs) as chosen:
            self._ui.voice = chosen

    def _open(self, name: str) -> None:
        self._show(name, {})
        self._away = True
        self._ui.announce(_(find_activity(name).title))

    def _open_work(self, work_id: str) -> None:
        self._show(WORK, {"id": work_id})
        self._away = True

    def _back(self) -> None:
        self._show(None, {})
        self._away = False
        self._corner.look_again()
