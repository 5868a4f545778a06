"""The row of buttons of `td.choose`."""

from collections.abc import Callable
from contextlib import suppress

from markupsafe import Markup

from tendice_edu import markup as h
from tendice_edu import storage
from tendice_edu.errors import FileError
from tendice_edu.ui.session import Ui

FORMAT = "tendice-choices"
VERSION = 1


class ChoiceBar:
    """`open_one` returns what the bar should draw for a name. `on_stored` hears of a remembered choice."""

    def __init__(
        self,
        ui: Ui,
        label: str,
        names: list[str],
        start: str | None,
        open_one: Callable[[str | None], object],
        on_stored: Callable[[], None],
    ) -> None:
        ui.title = label or " · ".join(names)
        self._ui, self._label, self._names = ui, label, names
        self._open_one, self._on_stored, self._may_close = open_one, on_stored, start is None
        self._path = ui.workspace.own / "choices.json"
        self._show(self._remembered() or start)

    def _stored(self) -> dict[str, object]:
        if not self._path.exists():
            return {}
        document = storage.load_document(storage.read_bytes(self._path), self._path.name, FORMAT, VERSION)
        return chosen if isinstance(chosen := document.get("chosen"), dict) else {}

    def _remembered(self) -> str | None:
        with suppress(FileError):
            if self._label and (name := self._stored().get(self._label)) in self._names:
                return str(name)
        return None

    def _remember(self, name: str) -> None:
        try:
            chosen = self._stored()
        except storage.NewerFormat:
            raise
        except FileError:
            chosen = {}
        document = storage.dump_document(FORMAT, VERSION, {"chosen": chosen | {self._label: name}})
        storage.write_atomically(self._path, document, make_folder=True)
        self._on_stored()

    def _show(self, name: str | None) -> None:
        self._drawn = _drawn(self._open_one(name))
        self._chosen = name

    def look_again(self) -> None:
        if (name := self._remembered()) not in (None, self._chosen):
            self._show(name)

    def _press(self, place: int) -> None:
        name = self._names[place]
        self._show(None if self._may_close and name == self._chosen else name)
        if self._label and self._chosen:
            self._remember(name)

    def draw(self) -> h.Node:
        buttons = (
            self._ui.button(name, self._press, place, aria_pressed=str(name == self._chosen).lower())
            for place, name in enumerate(self._names)
        )
        return [
            h.div(".td-row.td-choice-bar")[self._label and h.b[self._label], buttons],
            self._drawn and h.div(".td-panel", role="region", aria_label=self._chosen)[self._drawn],
        ]


def _drawn(thing: object) -> h.Node:
    """The thing comes from the notebook's own code, so its HTML is as trusted as any output's."""
    for form in ("_repr_html_", "_repr_svg_"):
        if not isinstance(thing, type) and (html := getattr(thing, form, lambda: None)()):
            return Markup(html)
    return None if thing is None else h.p(".td-choice-text")[str(thing)]
