"""Runs in the visitor's browser, and joins the screens to the front page.

Jupyter's front end, IPython and ipywidgets would more than double the wait for the first die. A screen
asks very little of anywidget, so the front page gives it that little directly.
"""

import json
import sys
from collections.abc import Callable, Sequence
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, Protocol

import traitlets

from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _


class Worker(Protocol):
    """What worker.js does for Python. Pages and messages cross as JSON."""

    def paint(self, page: str) -> None: ...

    def send(self, message: str, content: bytes) -> None: ...

    def install(self, module: str) -> str:
        """Fetch and unpack the module's wheel. Return "done", "unknown" or "failed"."""


class _Wheels:
    """The last place where an import looks: the site's wheels that are not unpacked yet."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        outcome = self._worker.install(name)
        if outcome == "failed":
            raise TenDiceError(_("Part of the site did not load. Check the network, and try again."))
        if outcome == "unknown":
            return None
        invalidate_caches()
        return PathFinder.find_spec(name)


class _Widget(traitlets.HasTraits):
    """As much of anywidget.AnyWidget as ScreenWidget uses."""

    receive: Callable[[object, object, Sequence[bytes]], None]
    worker: Worker | None = None

    def on_msg(self, receive: Callable[[object, object, Sequence[bytes]], None]) -> None:
        self.receive = receive

    def send(self, message: object, buffers: Sequence[bytes]) -> None:
        if self.worker is not None:
            self.worker.send(json.dumps(message), buffers[0])

    @traitlets.observe("page")
    def _show(self, change: Any) -> None:
        if self.worker is not None:
            self.worker.paint(json.dumps(change["new"]))

    def close(self) -> None:
        self.worker = None


class Bridge:
    def __init__(self, worker: Worker) -> None:
        stand_in = sys.modules["anywidget"] = ModuleType("anywidget")
        vars(stand_in)["AnyWidget"] = _Widget
        sys.meta_path.append(_Wheels(worker))
        from tendice_edu.classroom.desk import Desk

        self._worker = worker
        self._desk = Desk()
        self._screen: Any = None

    def open(self, link: str, earlier_actions: str) -> str:
        """Answer with the screen's page, or with why it cannot open. A new screen repeats the actions."""
        try:
            screen: Any = self._desk.open(**json.loads(link))
        except TenDiceError as error:
            return json.dumps({"problem": str(error)})
        if screen.worker is None:
            for action in json.loads(earlier_actions):
                screen.receive(screen, action, [])
        self._screen, screen.worker = screen, self._worker
        return json.dumps({"page": screen.page})

    def act(self, message: str, buffers: Any) -> None:
        self._screen.receive(self._screen, json.loads(message), [buffer.to_bytes() for buffer in buffers])
