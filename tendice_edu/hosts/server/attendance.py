"""Who is here: each visitor's screens and open pages, and the limit on how many play at once."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Protocol, TypeVar

from tendice_edu.errors import TenDiceError
from tendice_edu.hosts.open_screens import OpenScreens
from tendice_edu.hosts.server.workers import Workers
from tendice_edu.locales import ngettext
from tendice_edu.workspace import Workspace

T = TypeVar("T")

TEACHER_KEY = "teacher"
# How long screens are kept with no page open: when somebody else is waiting to play, and at the most.
HELD_SECONDS = 30
EMPTY_SECONDS = 15 * 60
# How long a page that nobody touches stays connected.
SILENT_SECONDS = 60 * 60
# No hand comes near these, and they keep one visitor from taking the server's time.
MESSAGES_A_SECOND = 30
BYTES_A_SECOND = 5_000_000
SHARE_OF_THE_TIME = 0.25
BURST_SECONDS = 10


class Closing(IntEnum):
    """Why a socket is closed. After any other code, the page connects again by itself."""

    OUT_OF_DATE = 4000
    SOMEONE_ELSE = 4001
    RESTING = 4002
    REFUSED = 4003


@dataclass(frozen=True, slots=True)
class Visitor:
    key: str
    workspace: Workspace

    @property
    def is_teacher(self) -> bool:
        return self.workspace.pupil is None


class Tab(Protocol):
    browser: str

    def end(self, reason: Closing | None) -> None: ...

    def beat(self) -> None: ...

    def is_still_allowed(self) -> bool: ...


class ClassFull(TenDiceError):
    def __init__(self, most: int) -> None:
        message = ngettext(
            "Sorry! Only {most} pupil can play at once. Wait a little, or share with a friend.",
            "Sorry! Only {most} pupils can play at once. Wait a little, or share with a friend.",
            most,
        )
        super().__init__(message.format(most=most))


class Visit:
    """One visitor's screens. Their work is done on a thread, a thing at a time, so only they wait."""

    def __init__(self, visitor: Visitor, workers: Workers) -> None:
        self.visitor, self._workers = visitor, workers
        self.screens = OpenScreens(visitor.workspace)
        self.tabs: list[Tab] = []
        self.last_used = time.monotonic()
        self.turn = asyncio.Lock()
        self._rested_at = 0.0

    async def run(self, work: Callable[[], T], size: int = 0) -> T:
        async with self.turn:
            now = time.monotonic()
            self._rested_at = max(self._rested_at, now) + 1 / MESSAGES_A_SECOND + size / BYTES_A_SECOND
            if (wait := self._rested_at - now - BURST_SECONDS) > 0:
                await asyncio.sleep(wait)
            result, seconds = await self._workers.run(work)
            if not self.visitor.is_teacher:
                # One slow action costs no wait, but many do.
                self._rested_at += min(seconds / SHARE_OF_THE_TIME, BURST_SECONDS)
            return result

    def repaint(self) -> None:
        def draw() -> None:
            for session in self.screens.sessions:
                session.later()

        self._repainting = asyncio.create_task(self.run(draw))


class Attendance:
    def __init__(self, most: int) -> None:
        self.most = most
        self._workers = Workers()
        self.visits: dict[str, Visit] = {}

    def tabs(self) -> list[Tab]:
        return [tab for visit in self.visits.values() for tab in visit.tabs]

    def playing(self) -> set[str]:
        """Return the keys of the visitors who have an activity open."""
        return {key for key, visit in self.visits.items() if visit.tabs}

    def admit(self, visitor: Visitor) -> Visit:
        """Return the visitor's screens, or raise ClassFull. The teacher always gets in."""
        visit = self.visits.get(visitor.key)
        if visit is None or visit.visitor != visitor:
            self._end(visitor.key, Closing.OUT_OF_DATE)
            if not visitor.is_teacher and len(self._pupils()) >= self.most:
                self._make_room()
            visit = self.visits[visitor.key] = Visit(visitor, self._workers)
        visit.last_used = time.monotonic()
        return visit

    def _pupils(self) -> set[str]:
        return {key for key, visit in self.visits.items() if not visit.visitor.is_teacher}

    def _make_room(self) -> None:
        away = self._pupils() - self.playing()
        oldest = min(away, key=lambda key: self.visits[key].last_used, default=None)
        if oldest is None or time.monotonic() - self.visits[oldest].last_used < HELD_SECONDS:
            raise ClassFull(self.most)
        del self.visits[oldest]

    def _end(self, key: str, reason: Closing | None) -> None:
        if visit := self.visits.pop(key, None):
            for tab in list(visit.tabs):
                tab.end(reason)

    def tidy(self) -> None:
        """Let go of the visitors who have gone."""
        for key, visit in list(self.visits.items()):
            if time.monotonic() - visit.last_used > (SILENT_SECONDS if visit.tabs else EMPTY_SECONDS):
                self._end(key, Closing.RESTING)

    def leave_browser(self, key: str, browser: str) -> None:
        """Empty a visitor's pages in one browser. Those on their other devices stay."""
        if visit := self.visits.get(key):
            for tab in [tab for tab in visit.tabs if tab.browser == browser]:
                tab.end(Closing.SOMEONE_ELSE)
            if not visit.tabs:
                del self.visits[key]

    async def dismiss(self, *keys: str, reason: Closing | None) -> None:
        """Close these visitors' pages, and wait until the last of their actions is done."""
        visits = [self.visits[key] for key in keys if key in self.visits]
        for key in keys:
            self._end(key, reason)
        for visit in visits:
            async with visit.turn:
                pass
