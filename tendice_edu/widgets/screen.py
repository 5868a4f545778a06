"""The one widget behind every screen.

A screen is a plain object whose `draw` returns HTML. While drawing, it offers actions through its `Ui`.
The browser can ask only for an action that the latest drawing offered, and gets a new drawing back.
"""

import logging
import threading
import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Protocol

import anywidget
import htpy as h
import traitlets

from tendice_edu import storage
from tendice_edu.errors import TenDiceError
from tendice_edu.locales import Voice, _, speaking, voice

STATIC = Path(__file__).parent / "static"

Handler = Callable[..., object]
Attributes = dict[str, Any]


class Screen(Protocol):
    def draw(self) -> h.Node: ...


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    content: bytes


@dataclass(frozen=True, slots=True)
class _Offer:
    run: Callable[[], object]
    repeatable: bool


class Ui:
    """What a screen and its parts use to offer actions and to speak to the user."""

    def __init__(self, repaint: Callable[[], None], send: Callable[..., None]) -> None:
        self.repaint = repaint
        """Draw now, in the middle of a long action, to show its progress."""
        self.voice: Voice = voice()
        self.fields: Mapping[str, str] = {}
        """The named inputs, during an action only. A checkbox is there only when ticked."""
        self.upload: Upload | None = None
        """The chosen file, during the action of a file input only."""
        self.notices: list[tuple[str, str]] = []
        self.announcements: list[str] = []
        self.offers: dict[str, _Offer] = {}
        self._send = send

    def on(self, handler: Handler, *arguments: str | int | None, repeatable: bool = False) -> Attributes:
        """Return the attributes that make an element call `handler(*arguments)`.

        A button acts on a tap, a form on submit, and an input or a select on a change. The arguments
        show in the page, so pass places and never secrets.

        An action that succeeds ends the step: taps still on their way are dropped, and inputs go back to
        their drawn values. A `repeatable` one, such as picking a die or changing an option, does not.
        """
        name = ":".join([handler.__name__.lstrip("_"), *map(str, arguments)])
        self.offers[name] = _Offer(partial(handler, *arguments), repeatable)
        return {"data-action": name, "data-repeatable": repeatable}

    def button(
        self,
        label: h.Node,
        handler: Handler,
        *arguments: str | int | None,
        kind: str = "",
        repeatable: bool = False,
        disabled: bool = False,
        **attributes: Any,
    ) -> h.Element:
        """Return a button. `kind` adds classes: "td-primary", "td-quiet", "td-big".

        `data_focus=True` takes the focus when a step ends, and `data_key="a"` gives it a key.
        """
        action = {} if disabled else self.on(handler, *arguments, repeatable=repeatable)
        classes = f"td-button {kind}".strip()
        return h.button(action, type="button", class_=classes, disabled=disabled, **attributes)[label]

    def notify(self, message: str, tone: str = "problem") -> None:
        """Show a banner until the next action. The tone is "problem", "good" or "info"."""
        if (message, tone) not in self.notices:
            self.notices.append((message, tone))

    def announce(self, message: str) -> None:
        """Tell a screen reader what has just happened."""
        self.announcements.append(message)

    def download(self, name: str, content: bytes, media_type: str = "application/octet-stream") -> None:
        self._send({"download": name, "type": media_type}, [content])


def _stylesheet() -> str:
    sheets = sorted(STATIC.glob("*.css"), key=lambda path: (path.stem != "screen", path.stem))
    return "\n".join(path.read_text(encoding="utf-8") for path in sheets)


class ScreenWidget(anywidget.AnyWidget):
    """Shows one screen. `page` is all the state that the browser ever holds."""

    _esm = (STATIC / "screen.js").read_text(encoding="utf-8")
    _css = _stylesheet()
    page = traitlets.Dict(read_only=True).tag(sync=True)

    def __init__(self, build: Callable[[Ui], Screen], title: str) -> None:
        self._title = title
        self._step = 0
        self._serial = 0
        self._answered: object = None
        self._failures: list[Exception] = []
        # Since ipykernel 7, messages can be handled beside a running cell.
        self._lock = threading.RLock()
        self._ui = Ui(self._paint, self.send)
        # Built first, so that a bad argument leaves no half-made widget behind.
        self._screen = build(self._ui)
        super().__init__()
        self._paint()
        self.on_msg(self._receive)

    def __repr__(self) -> str:
        return f"<{self._title}>"

    def _receive(self, _widget: object, message: object, buffers: Sequence[bytes]) -> None:
        if not isinstance(message, dict):
            return
        ui = self._ui
        with self._lock, speaking(ui.voice.language, ui.voice.signs):
            offer = ui.offers.get(str(message.get("action")))
            if offer is not None and message.get("step") == self._step:
                self._perform(offer, message, buffers)
            self._answered = message.get("id")
            self._paint()

    def _perform(self, offer: _Offer, message: dict[str, Any], buffers: Sequence[bytes]) -> None:
        ui = self._ui
        ui.notices.clear()
        try:
            ui.fields = {str(name): str(text) for name, text in message.get("fields", {}).items()}
            ui.upload = _upload(message, buffers)
            offer.run()
            self._step += not offer.repeatable
        except TenDiceError as error:
            ui.notify(str(error))
        except Exception as error:
            self._report(error)
        finally:
            ui.fields, ui.upload = {}, None

    def _paint(self) -> None:
        ui = self._ui
        with speaking(ui.voice.language, ui.voice.signs):
            earlier, ui.offers = ui.offers, {}
            try:
                html = str(h.fragment[self._screen.draw()])
            except Exception as error:
                self._report(error)
                html, ui.offers = self.page.get("html", ""), earlier
            notices = (h.p(class_=f"td-notice td-{tone}")[message] for message, tone in ui.notices)
            self._serial += 1
            page = {
                "html": html,
                "notices": str(h.fragment[notices]),
                "say": " ".join(ui.announcements),
                "step": self._step,
                "serial": self._serial,
                "answered": self._answered,
                "title": self._title,
                "language": ui.voice.language,
                "waiting": _(
                    "Still waiting… If nothing happens, reload the page. In a notebook, run the cell again."
                ),
                "most_bytes": storage.MAX_FILE_BYTES,
            }
        ui.announcements.clear()
        self.set_trait("page", page)

    def _report(self, error: Exception) -> None:
        """Tell the user that something broke, and keep the traceback for an adult."""
        if isinstance(error, TenDiceError):
            self._ui.notify(str(error))
            return
        self._failures = [*self._failures[-9:], error]
        logging.getLogger("tendice_edu").debug("A screen failed", exc_info=error)
        log = storage.data_folder() / "errors.log"
        with suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("a", encoding="utf-8") as file:
                file.write(f"{time.ctime()}\n{''.join(traceback.format_exception(error))}\n")
        self._ui.notify(
            _(
                "Sorry, that did not work, and it is not your fault. Try again, or tell an adult. "
                "The details are in the file errors.log."
            )
        )


def _upload(message: dict[str, Any], buffers: Sequence[bytes]) -> Upload | None:
    if "file" not in message:
        return None
    name = str(message["file"])
    # The browser sends no content for a file that is over the limit.
    if not buffers or len(buffers[0]) > storage.MAX_FILE_BYTES:
        raise storage.too_large(name, storage.MAX_FILE_BYTES)
    return Upload(name, bytes(buffers[0]))
