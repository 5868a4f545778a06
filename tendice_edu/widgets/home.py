"""Every activity behind one screen of tiles."""

from collections.abc import Callable, Mapping
from typing import Any

import htpy as h
import ipywidgets

from tendice_edu.chance import seed_or_drawn
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import one_of, shown
from tendice_edu.locales import Voice, _, speaking, voice
from tendice_edu.widgets import home_tiles, parts
from tendice_edu.widgets.home_catalogue import find_activity, open_activity
from tendice_edu.widgets.screen import ScreenWidget, Ui


class HomeScreen:
    """The tiles, or only the way back to them while an activity is open."""

    def __init__(self, ui: Ui, show: Callable[[str | None], None], signs: str | None, away: bool) -> None:
        self._ui = ui
        self._show = show
        self._signs = signs
        self._away = away

    def draw(self) -> h.Node:
        ui = self._ui
        if self._away:
            back: h.Node = [h.span(aria_hidden="true")["←"], _("All activities")]
            return h.div(".td-row.td-home-back")[ui.button(back, self._back, data_focus=True)]
        return [
            parts.header(_("What shall we play?"), home_tiles.language_switch(self._language_button)),
            h.div(".td-home-tiles")[home_tiles.activity_tiles(self._tile_button)],
            h.div(".td-home-extras", role="group", aria_label=_("For teachers and parents"))[
                home_tiles.activity_tiles(self._tile_button, for_teacher=True)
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


class Home(ipywidgets.VBox):  # type: ignore[misc]
    """Holds the tiles and the open activity. An activity that is left stays as it was."""

    def __init__(
        self, first: str | None, options: Mapping[str, str], seed: int | None, signs: str | None, resume: bool
    ) -> None:
        self._settings: dict[str, Any] = {"seed": seed, "resume": resume}
        self._options = {first: options}
        self._screens: dict[str, tuple[Voice, ScreenWidget]] = {}
        opened = [self._screen(first)] if first else []
        self._title = _("Activities")
        self._tiles = ScreenWidget(lambda ui: HomeScreen(ui, self._show, signs, bool(first)), self._title)
        super().__init__([self._tiles, *opened])

    def __repr__(self) -> str:
        return f"<{self._title}>"

    def _screen(self, name: str) -> ScreenWidget:
        spoken, earlier = self._screens.get(name, (None, None))
        # A report is out of date as soon as somebody practises.
        if earlier is not None and spoken == voice() and name != "report":
            return earlier
        screen = open_activity(name, self._options.get(name, {}), **self._settings)
        self._screens[name] = voice(), screen
        if earlier is not None:
            earlier.close()
        return screen

    def _show(self, name: str | None) -> None:
        self.children = [self._tiles, self._screen(name)] if name else [self._tiles]

    def close(self) -> None:
        for screen in self._screens.values():
            screen[1].close()
        if hasattr(self, "_tiles"):
            self._tiles.close()
        super().close()


def home(
    activity: str | None = None,
    *,
    language: str | None = None,
    signs: str | None = None,
    seed: int | None = None,
    resume: bool = False,
    **options: object,
) -> Home:
    """Show every activity as a tile, with a switch for the language.

    `activity` opens one at once, such as "puzzles", and `options` are those of a link to it: `level=2`.
    With `resume`, a game opens where it was left.
    """
    with speaking(language, signs):
        first = None if activity is None else find_activity(activity)
        for name in options:
            if first is None or not first.options:
                raise TenDiceError(
                    _("There is no option “{name}” here. Leave it out.").format(name=shown(name))
                )
            one_of(name, _("The option"), (option.name for option in first.options))
        texts = {name: _as_in_a_link(value) for name, value in options.items()}
        fixed_seed = None if seed is None else seed_or_drawn(seed)
        return Home(first.name if first else None, texts, fixed_seed, signs, resume)


def _as_in_a_link(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ",".join(map(str, value))
    return "" if value is None else str(value)
