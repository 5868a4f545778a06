"""Runs in the visitor's browser, and carries sessions for the front page.

Jupyter's front end, IPython and ipywidgets would more than double the wait for the first die.
"""

import json
from collections.abc import Mapping
from functools import partial
from typing import Any, Protocol
from urllib.parse import urlencode

from tendice_edu import markup as h
from tendice_edu import storage
from tendice_edu.errors import TenDiceError
from tendice_edu.hosts.open_screens import OpenScreens
from tendice_edu.hosts.site.copies import Copies
from tendice_edu.hosts.site.late import fetch_when_needed
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.last_learner import LastLearner
from tendice_edu.locales import speaking
from tendice_edu.screens.catalogue import PRACTICE, WORK, Link, find_activity
from tendice_edu.screens.home.own_work import OwnCorner
from tendice_edu.ui.session import Host, Page, Session, host
from tendice_edu.workspace import Workspace


class Worker(Protocol):
    """What worker.js does for Python. Pages and messages cross as JSON."""

    def paint(self, page: str) -> None: ...

    def send(self, message: str, content: bytes) -> None: ...

    def install(self, module: str) -> str: ...


def _address(front: str, path: str, options: Mapping[str, str]) -> str:
    """Return the site's own address for what a server has at this path."""
    query = urlencode({"activity": path.removeprefix("play/"), **options} if path else options)
    return f"{front}?{query}" if query else front


def _work_card(work_id: str) -> h.Element:
    return h.a(".td-home-tile", href=_address("", WORK, {"id": work_id}))


class Bridge:
    def __init__(self, worker: Worker) -> None:
        fetch_when_needed(worker.install)
        self._worker, self._workspace = worker, Workspace.of_user()
        self._classroom = Classroom.of(self._workspace)
        self._last = LastLearner(self._workspace, self._classroom)
        self._screens = OpenScreens(self._workspace)
        self._copies = Copies(self._workspace)
        self._session: Session | None = None
        self._playing: str | None = None
        self._stamp: object = None
        self._shows_name = False

    def _look_who(self) -> None:
        learner, self._stamp = self._last.find(), storage.stamp(self._last.path)
        self._playing = learner.name if learner else None

    def _with_name(self, page: Page) -> Page:
        if self._stamp != storage.stamp(self._last.path):
            self._look_who()
        return page | {"playing": self._playing if self._shows_name else None}

    def _paint(self, page: Page) -> None:
        self._worker.paint(json.dumps(self._with_name(page)))

    def open(self, request: str) -> str:
        """Answer with the screen's page, or with why it cannot open. No activity means the home page."""
        asked = json.loads(request)
        if self._session:
            self._session.listeners.clear()
        host.set(Host(class_link=partial(_address, asked["front"])))
        self._look_who()
        if self._playing != self._screens.learner:
            self._screens = OpenScreens(self._workspace, learner=self._playing)
        try:
            with speaking(asked["language"]), speaking(None, asked["signs"]):
                self._session = self._open(asked)
        except TenDiceError as error:
            return json.dumps({"problem": str(error)})
        self._session.listeners.append(self._paint)
        return json.dumps({"page": self._with_name(self._session.page)})

    def _open(self, asked: dict[str, Any]) -> Session:
        name = asked["activity"]
        # Practice says by itself whose turn it is.
        self._shows_name = name not in ("", PRACTICE) and not find_activity(name).for_teacher
        if not name:
            return Session(lambda ui: OwnCorner(ui, self._classroom, None, _work_card), self._workspace)
        link = Link(name, asked["options"], resume=asked["resume"])
        return self._screens.open(link, asked["session"], asked["bookmark"])

    def act(self, text: str, buffers: Any) -> None:
        assert self._session
        message = json.loads(text)
        contents = [buffer.to_bytes() for buffer in buffers]
        for content in contents:
            self._copies.add(str(message.get("file")), content)
        for file in self._session.receive(message, contents):
            self._worker.send(json.dumps(file.label(message)), file.content)
            self._copies.add(file.name, file.content)

    def uncopied(self, afresh: bool) -> str:
        return ", ".join(self._copies.lacking(afresh=afresh))
