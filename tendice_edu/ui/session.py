"""One screen in front of a browser: an action comes in, and a page goes out.

A screen is a plain object whose `draw` returns HTML. While drawing, it offers actions through its `Ui`.
The browser can ask only for an action that the latest drawing offered, and gets a new drawing back.
"""

import json
import logging
import operator
import secrets
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Protocol

from tendice_edu import backlog, storage
from tendice_edu import markup as h
from tendice_edu.art.pictures import svg_of
from tendice_edu.errors import TenDiceError
from tendice_edu.learners.live import LONGEST_PAUSE_MINUTES, LiveClass, class_clock
from tendice_edu.learners.recorder import Recorder
from tendice_edu.locales import Voice, _, in_voice, voice
from tendice_edu.workspace import Workspace

Handler = Callable[..., object]
Attributes = dict[str, Any]
Page = dict[str, Any]

_MOST_PICTURES = 60


class Screen(Protocol):
    """A screen may also have `fits_link()` and `look_again()`: see the methods of `Session`."""

    def draw(self) -> h.Node: ...


class Host(NamedTuple):
    """What a host can do for its screens: see the attributes of `Ui`."""

    apart: Callable[[Callable[[], Any]], Any] = operator.call
    class_link: Callable[[str, Mapping[str, str]], str] | None = None


host: ContextVar[Host | None] = ContextVar("host", default=None)
"""A host sets this before it opens a screen, which may need it while it is being built."""


@dataclass(frozen=True, slots=True)
class File:
    name: str
    content: bytes
    media_type: str = "application/octet-stream"

    def label(self, message: Mapping[str, object]) -> dict[str, object]:
        """Return what goes with a download to the page that sent this message."""
        return {"download": self.name, "type": self.media_type, "answers": message.get("id")}


class _Offer(NamedTuple):
    handler: Handler
    arguments: tuple[object, ...]
    repeatable: bool
    keeps_notices: bool = False


class Ui:
    """What a screen and its parts use to offer actions and to speak to the user."""

    def __init__(
        self, session: "Session", workspace: Workspace, link: Mapping[str, object], bookmark: str
    ) -> None:
        self.workspace = workspace
        self.link = link
        """The arguments that the link to this screen has fixed."""
        self.bookmark = bookmark
        """Where the user is, such as a save's name. A page brings it back after a restart."""
        self.title = ""
        self.recorder = Recorder()
        self.voice: Voice = voice()
        self.fields: Mapping[str, str] = {}
        """The named inputs, during an action only. A checkbox is there only when ticked."""
        self.upload: File | None = None
        """The chosen file, during the action of a file input only."""
        self.saves_in = {workspace.own}
        """The user is told of any work below these folders that is not on disk."""
        self.repaint = session._paint
        """Draw now, in the middle of a long action, to show its progress."""
        self.later = session.later
        services = host.get() or Host()
        self.apart = services.apart
        """Do heavy work that needs nothing of the screen. A host may do it in another process."""
        self.class_link = services.class_link
        """On a server, this turns a path and its options into the address that takes a pupil there."""
        self.live = LiveClass.of(workspace)
        self.now = class_clock(workspace)
        """Seconds, for whatever is timed. They stand still while the teacher has paused the class."""
        self.is_seen = session.is_seen
        self.step = 0
        """Add one when somebody else has moved, so that taps which are on their way are dropped."""
        self.notices: list[tuple[str, str]] = []
        self.announcements: list[str] = []
        self.downloads: list[File] = []
        self.offers: dict[str, _Offer] = {}

    def fits(self, **settings: object) -> bool:
        """Tell whether these settings, such as those of a saved game, agree with all that the link names."""
        return all(self.link.get(name, value) == value for name, value in settings.items())

    def on(self, handler: Handler, *arguments: str | int | None, repeatable: bool = False) -> Attributes:
        """Return the attributes that make an element call `handler(*arguments)`.

        A button acts on a tap, a form on submit, and an input or a select on a change. The arguments
        show in the page, so pass places and never secrets.

        An action that succeeds ends the step: taps still on their way are dropped, and inputs go back to
        their drawn values. A `repeatable` one, such as picking a die or changing an option, does not.
        """
        name = ":".join([handler.__name__.lstrip("_"), *map(str, arguments)])
        self.offers[name] = _Offer(handler, arguments, repeatable)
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

    def poll(self, seconds: float, handler: Handler) -> h.Element:
        """Return an unseen timer. A page that shows it calls the handler after so long with no drawing."""
        action = self.on(handler, repeatable=True)
        self.offers[action["data-action"]] = _Offer(handler, (), True, keeps_notices=True)
        return h.span(action, hidden=True, data_seconds=seconds, data_running=True)

    def notify(self, message: str, tone: str = "problem") -> None:
        """Show a banner until the next action. The tone is "problem", "good" or "info"."""
        if (message, tone) not in self.notices:
            self.notices.append((message, tone))

    def announce(self, message: str) -> None:
        """Tell a screen reader what has just happened."""
        self.announcements.append(message)

    def download(self, name: str, content: bytes, media_type: str = "application/octet-stream") -> None:
        self.downloads.append(File(name, content, media_type))


class Session:
    """`page` is all the state that a browser ever holds. Each of `listeners` gets every new one.

    Any thread may call the public methods. The screen itself is only ever in one thread at a time.
    """

    def __init__(
        self,
        build: Callable[[Ui], Screen],
        workspace: Workspace,
        link: Mapping[str, object] | None = None,
        bookmark: str = "",
    ) -> None:
        self.id = secrets.token_hex(8)
        self.page: Page = {}
        self.listeners: list[Callable[[Page], None]] = []
        self.failures: deque[Exception] = deque(maxlen=10)
        self._serial = 0
        self._answered: object = None
        self._lock = threading.Lock()
        self._errands: deque[Callable[[], object]] = deque()
        self.ui = Ui(self, workspace, link or {}, bookmark)
        with self._lock:
            self.screen = build(self.ui)
            self._settle()
        self._run_errands()

    def receive(self, message: object, buffers: Sequence[bytes] = ()) -> list[File]:
        """Carry out a browser's action, if it is on offer, and draw. Return that browser's downloads."""
        if not isinstance(message, dict):
            return []
        if isinstance(codes := message.get("pictures"), list):
            return _pictures(codes)
        ui = self.ui
        with self._lock, in_voice(ui.voice):
            offer = ui.offers.get(str(message.get("action")))
            if offer is not None and message.get("step") == self.ui.step and not cover(ui.workspace):
                if not offer.keeps_notices:
                    ui.notices.clear()
                self._guarded(partial(self._perform, offer, message, buffers))
                ui.fields, ui.upload = {}, None
            self._answered = str(message.get("id"))[:100]
            downloads, ui.downloads = ui.downloads, []
            self._settle()
        self._run_errands()
        return downloads

    def later(self, errand: Callable[[], object] = lambda: None) -> None:
        """Run the errand as soon as the screen is free, and push a page. This never waits for the screen."""
        self._errands.append(errand)
        self._run_errands()

    def is_seen(self) -> bool:
        return bool(self.listeners)

    def look_again(self) -> None:
        """The user has come back, so the screen reads again what others may have changed."""
        self.later(getattr(self.screen, "look_again", lambda: None))

    def fits_link(self) -> bool:
        """Tell whether the screen still shows what its link names."""
        with self._lock:
            fits: bool = getattr(self.screen, "fits_link", lambda: True)()
        self._run_errands()
        return fits

    def _run_errands(self) -> None:
        # Whoever holds the lock comes here after letting go of it, so no errand is left behind.
        while self._errands and self._lock.acquire(blocking=False):
            try:
                with in_voice(self.ui.voice):
                    self._settle()
            finally:
                self._lock.release()

    def _settle(self) -> None:
        while self._errands:
            self._guarded(self._errands.popleft())
        self._paint()

    def _perform(self, offer: _Offer, message: dict[str, Any], buffers: Sequence[bytes]) -> None:
        fields = message.get("fields")
        if isinstance(fields, dict):
            self.ui.fields = {name: _whole(text) for name, text in fields.items()}
        self.ui.upload = _upload(message, buffers)
        offer.handler(*offer.arguments)
        self.ui.step += not offer.repeatable

    def _paint(self) -> None:
        ui = self.ui
        with in_voice(ui.voice):
            earlier, ui.offers = ui.offers, {}
            html = self._guarded(lambda: h.render(self.screen.draw()))
            if html is None:
                html, ui.offers = self.page.get("html", ""), earlier
            said = [*self._unsaved(), *ui.notices]
            notices = [h.p(class_=f"td-notice td-{tone}")[text] for text, tone in said]
            self._attend()
            if ui.live.is_paused and not ui.workspace.pupil:
                notices.insert(0, pause_banner(ui.on(self._resume_class, repeatable=True)))
            self._serial += 1
            self.page = {
                "html": html,
                "notices": h.render(notices),
                "say": " ".join(ui.announcements),
                "step": self.ui.step,
                "serial": self._serial,
                "answered": self._answered,
                "session": self.id,
                "bookmark": ui.bookmark,
                "title": ui.title,
                "language": ui.voice.language,
                "waiting": _(
                    "Still waiting… If nothing happens, reload the page. In a notebook, run the cell again."
                ),
                "most_bytes": storage.MAX_FILE_BYTES,
                "cover": cover(ui.workspace),
            }
        ui.announcements.clear()
        for listener in list(self.listeners):
            listener(self.page)

    def _attend(self) -> None:
        workspace, recorder = self.ui.workspace, self.ui.recorder
        task = recorder.task if workspace.pupil and self.is_seen() else None
        self.ui.live.attend(self, workspace.own.name, task.id if task else "", recorder.open_place)

    def _resume_class(self) -> None:
        self.ui.live.resume()
        self.ui.announce(_("The class can carry on."))

    def _unsaved(self) -> list[tuple[str, str]]:
        problem = next(filter(None, [backlog.retry(folder) for folder in self.ui.saves_in]), None)
        if problem is None:
            return []
        return [(backlog.warning(_("Tell your teacher.") if self.ui.workspace.pupil else problem), "problem")]

    def _guarded(self, work: Callable[[], Any]) -> Any:
        """Return the work's result. If it fails, tell the user, and keep the traceback for an adult."""
        try:
            return work()
        except TenDiceError as error:
            self.ui.notify(str(error))
        except Exception as error:
            self.failures.append(error)
            log_fault(error, self.ui.workspace)
            self.ui.notify(
                _(
                    "Sorry, that did not work, and it is not your fault. Try again, or tell an adult. "
                    "The details are in the file errors.log."
                )
            )
        return None


def cover(workspace: Workspace) -> str:
    """Return the HTML that hides a pupil's page while their class is paused, and otherwise nothing."""
    if not (workspace.pupil and LiveClass.of(workspace).is_paused):
        return ""
    return h.render(
        [
            h.div(".td-cover-sign", aria_hidden="true"),
            h.h2[_("Time to look at your teacher")],
            h.p[_("Your work is safe. You can carry on in a moment.")],
        ]
    )


def pause_banner(resume: Attributes) -> h.Element:
    said = _("Your pupils’ screens are paused, for {minutes} minutes at most.")
    return h.div(".td-notice.td-paused")[
        h.b(".td-grow")[said.format(minutes=LONGEST_PAUSE_MINUTES)],
        h.button(".td-button.td-primary", resume, type="button")[_("Resume the class")],
    ]


def log_fault(error: Exception, workspace: Workspace) -> None:
    logging.getLogger("tendice_edu").debug("A screen failed", exc_info=error)
    with suppress(OSError):
        workspace.own.mkdir(parents=True, exist_ok=True)
        with (workspace.own / "errors.log").open("a", encoding="utf-8", errors="replace") as file:
            # A fault that comes with every tap must not fill the disk.
            if file.tell() < storage.MAX_FILE_BYTES:
                file.write(f"{time.ctime()}\n{''.join(traceback.format_exception(error))}\n")


def _pictures(codes: list[object]) -> list[File]:
    """Answer a browser that lacks some drawings. If the site cannot fetch them, the words stand alone."""
    with suppress(TenDiceError):
        drawings = {code: svg_of(code) for code in codes[:_MOST_PICTURES] if isinstance(code, str)}
        return [File("pictures", json.dumps(drawings).encode(), "application/x-tendice-pictures")]
    return []


def _whole(text: object) -> str:
    """A browser can send half of an emoji, which no file could hold."""
    return str(text).encode(errors="replace").decode()


def _upload(message: dict[str, Any], buffers: Sequence[bytes]) -> File | None:
    if "file" not in message:
        return None
    name = _whole(message["file"])
    # The browser sends no content for a file that is over the limit.
    if not buffers or len(buffers[0]) > storage.MAX_FILE_BYTES:
        raise storage.too_large(name, storage.MAX_FILE_BYTES)
    return File(name, bytes(buffers[0]))
