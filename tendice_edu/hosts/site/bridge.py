"""Runs in the visitor's browser, and carries sessions for the front page.

Jupyter's front end, IPython and ipywidgets would more than double the wait for the first die.
"""

import json
import sys
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any, Protocol

from tendice_edu.errors import TenDiceError
from tendice_edu.hosts.open_screens import OpenScreens
from tendice_edu.locales import _, speaking
from tendice_edu.screens.catalogue import Link
from tendice_edu.ui.session import Page, Session
from tendice_edu.workspace import Workspace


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


class Bridge:
    def __init__(self, worker: Worker) -> None:
        sys.meta_path.append(_Wheels(worker))
        self._worker = worker
        self._screens = OpenScreens(Workspace.of_user())
        self._session: Session | None = None

    def _paint(self, page: Page) -> None:
        self._worker.paint(json.dumps(page))

    def open(self, request: str) -> str:
        """Answer with the screen's page, or with why it cannot open."""
        asked = json.loads(request)
        if self._session:
            self._session.listeners.clear()
        try:
            with speaking(asked["language"]), speaking(None, asked["signs"]):
                link = Link(asked["activity"], asked["options"], resume=asked["resume"])
            self._session = self._screens.open(link, asked["session"], asked["bookmark"])
        except TenDiceError as error:
            return json.dumps({"problem": str(error)})
        self._session.listeners.append(self._paint)
        return json.dumps({"page": self._session.page})

    def act(self, text: str, buffers: Any) -> None:
        assert self._session
        message = json.loads(text)
        for file in self._session.receive(message, [buffer.to_bytes() for buffer in buffers]):
            self._worker.send(json.dumps(file.label(message)), file.content)
