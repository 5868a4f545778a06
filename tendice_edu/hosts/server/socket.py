"""The WebSocket that carries one page's session.

The page sends an action as JSON, followed by a line end and a file's bytes if it uploads one. It gets
pages as JSON. A download is its label, then its bytes. An empty message says that the server is still there.
"""

import asyncio
import json
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from typing import Any

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from tendice_edu.errors import TenDiceError
from tendice_edu.hosts.server.apart import apart, apart_for_teacher, apart_later
from tendice_edu.hosts.server.attendance import ClassFull, Closing, Visit
from tendice_edu.hosts.server.play_pages import PlayPage
from tendice_edu.learners.report.sources import warm
from tendice_edu.locales import speaking
from tendice_edu.screens.catalogue import ACTIVITIES, TOGETHER, Link
from tendice_edu.ui.session import Host, Page, Session, host

MOST_TABS = 4
BEAT_SECONDS = 5
MOST_UNREAD_BYTES = 32_000_000
# A class leaves its pages at about the same time, and one reading then serves for all.
WARM_AFTER_SECONDS = 60
# The others at a table wait for a tablet that has gone to sleep, so it must be noticed soon.
TABLE_PING_SECONDS = 8

_also_drawn: ContextVar[list["Socket"] | None] = ContextVar("also_drawn", default=None)
"""The other pages that the running action has changed. They are sent with its answer."""


class Socket(WebSocketHandler, PlayPage):
    browser = ""
    _visit: Visit | None = None
    _session: Session | None = None
    _unread = 0
    _sent_at = 0.0
    _acting = _is_at_tables = False
    _answered: object = None
    _pinged_at = 0.0
    _owes_pong = _is_busy = False

    @property
    def ping_interval(self) -> float:
        """Tornado reads no pong during an action, and would hang up on a long one. So `beat` pings."""
        return 0

    def get_compression_options(self) -> dict[str, Any]:
        # A page is much like the one before it, so the lightest setting shrinks it to a tenth.
        return {"compression_level": 1, "mem_level": 4}

    async def open(self, *parts: str, **named: str) -> None:
        self.set_nodelay(True)
        self._pinged_at = time.monotonic()
        self._outbox = deque[str | bytes]()
        self._loop, self._activity = asyncio.get_running_loop(), ACTIVITIES[parts[0]]
        self.room.check_sign_ins()
        # A browser is told nothing of a refused handshake, so refusals come as closing codes.
        if (visitor := self.player(self._activity)) is None:
            return self.end(Closing.OUT_OF_DATE)
        if self.who() != self.get_query_argument("who", ""):
            return self.end(Closing.SOMEONE_ELSE)
        with speaking(self.chosen_language(), self.signs):
            try:
                link = self.link(self._activity)
                self._is_at_tables = link.activity == TOGETHER
                visit = self._visit = self.room.attendance.admit(visitor)
                self.browser = self.room.auth.browser(self)
                visit.tabs.append(self)
                if len(visit.tabs) > MOST_TABS:
                    visit.tabs[0].end(Closing.RESTING)
                place = [self.get_query_argument(name, "") or "" for name in ("session", "bookmark")]
                await self._run(visit, partial(self._join, visit, link, *place))
            except TenDiceError as error:
                self._send(json.dumps({"problem": str(error)}))
                self.end(None if isinstance(error, ClassFull) else Closing.REFUSED)
        if self._visit is None:
            self._let_go()
        return None

    async def _run(self, visit: Visit, work: Callable[[], None], size: int = 0) -> None:
        self._is_busy = True
        try:
            await visit.run(work, size)
        finally:
            self._is_busy = self._owes_pong = False

    def _join(self, visit: Visit, link: Link, session_id: str, bookmark: str) -> None:
        if self._visit is not None:
            elsewhere = apart_for_teacher if visit.visitor.is_teacher else apart
            host.set(Host(elsewhere, partial(self.room.auth.class_link, self)))
            session = visit.screens.open(link, session_id, bookmark)
            session.listeners.append(self._show)
            self._session = session
            session.later()

    def _show(self, page: Page) -> None:
        self._outbox.append(json.dumps(page))
        answered, self._answered = self._answered, page["answered"]
        # Waking the loop is dear, and an action that has its answer is about to do so anyway.
        if not self._acting and (others := _also_drawn.get()) is not None:
            others.append(self)
        elif not self._acting or answered == self._answered:
            with suppress(RuntimeError):
                self._loop.call_soon_threadsafe(self._flush)

    async def on_message(self, message: str | bytes) -> None:
        self.room.check_sign_ins(unless_within=0.1)
        # The next message is not read until this returns.
        if self._visit is not None:
            self._visit.last_used = time.monotonic()
            drawn = [self]
            try:
                await self._run(self._visit, partial(self._act, message, drawn), len(message))
            finally:
                for socket in drawn:
                    socket._flush()

    def _act(self, sent: Any, drawn: list["Socket"]) -> None:
        text, *buffers = sent.split(b"\n", 1) if isinstance(sent, bytes) else [sent]
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            return
        if session := self._session:
            self._acting = True
            # Only a move at a table is sure to be quick.
            _also_drawn.set(drawn if self._is_at_tables else None)
            for file in session.receive(message, buffers):
                self._outbox += [json.dumps(file.label(message)), file.content]
            self._acting = False

    def _flush(self) -> None:
        while self._outbox:
            self._send(self._outbox.popleft())

    def _send(self, content: str | bytes) -> None:
        size, self._sent_at = len(content), time.monotonic()

        def written(outcome: asyncio.Future[None]) -> None:
            self._unread -= size
            if not outcome.cancelled():
                # A page that has closed is no news.
                outcome.exception()

        if self._unread > MOST_UNREAD_BYTES:
            self.end(None)
        with suppress(WebSocketClosedError):
            self.write_message(content, binary=isinstance(content, bytes)).add_done_callback(written)
            self._unread += size

    def beat(self) -> None:
        if time.monotonic() - self._sent_at > BEAT_SECONDS:
            self._send("")
        usual = self.settings["websocket_ping_interval"]
        if time.monotonic() - self._pinged_at > (TABLE_PING_SECONDS if self._is_at_tables else usual):
            if self._owes_pong and not self._is_busy:
                return self.end(None)
            self._pinged_at, self._owes_pong = time.monotonic(), True
            with suppress(WebSocketClosedError):
                self.ping()
        return None

    def on_pong(self, data: bytes) -> None:
        self._owes_pong = False

    def is_still_allowed(self) -> bool:
        return self._visit is not None and self.player(self._activity) == self._visit.visitor

    def end(self, reason: Closing | None) -> None:
        self._let_go()
        self.close(reason)

    def on_close(self) -> None:
        self._let_go()

    def _let_go(self) -> None:
        if visit := self._visit:
            visit.tabs.remove(self)
            visit.last_used = time.monotonic()
            if not visit.visitor.is_teacher:
                pupils = visit.visitor.workspace.pupils
                apart_later(pupils, WARM_AFTER_SECONDS, partial(warm, pupils))
        if session := self._session:
            session.listeners.remove(self._show)
        self._visit = self._session = None
