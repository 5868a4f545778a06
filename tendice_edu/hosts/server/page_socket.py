"""The WebSocket by which a page that has no screen, such as the home page, hears what has changed.

It gets JSON: the `cover` for a pupil, or the `banner` for the teacher, whose one message ends the pause.
A pupil's also gets their open `work`, with the cards of their tables and of a running round.
"""

import asyncio
from contextlib import suppress
from typing import ClassVar

from tornado.ioloop import IOLoop
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from tendice_edu import markup as h
from tendice_edu.hosts.server.attendance import Closing, Visitor
from tendice_edu.hosts.server.play_pages import HomePage
from tendice_edu.hosts.server.socket import MOST_TABS
from tendice_edu.learners.assignments import Assignments
from tendice_edu.learners.class_round import ClassRound
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.game_tables import GameTables
from tendice_edu.learners.live import LiveClass
from tendice_edu.locales import speaking
from tendice_edu.ui.session import cover, pause_banner


class PageSocket(WebSocketHandler, HomePage):
    _listening: ClassVar[list["PageSocket"]] = []
    _visitor: Visitor | None = None
    _work_seen: object = None

    def _asking(self) -> Visitor | None:
        is_teachers = bool(self.path_args[0])
        return next((one for one in self.room.auth.visitors(self) if one.is_teacher or not is_teachers), None)

    async def open(self, *parts: str, **named: str) -> None:
        self.room.check_sign_ins()
        if (visitor := self._asking()) is None:
            return self.close(Closing.REFUSED)
        self._visitor, self._loop = visitor, IOLoop.current()
        self._turn = asyncio.Lock()
        self._listening.append(self)
        for surplus in [one for one in self._listening if one._visitor == visitor][:-MOST_TABS]:
            surplus.on_close()
            surplus.close(Closing.RESTING)
        LiveClass.of(visitor.workspace).attend(self)
        Assignments(Classroom.of(visitor.workspace)).watch(self.later)
        ClassRound.of(Classroom.of(visitor.workspace)).watch(self.later)
        GameTables.of(visitor.workspace).watch_player(visitor.workspace.own.name, self.later)
        return await self._tell()

    def is_seen(self) -> bool:
        return self._visitor is not None

    def later(self) -> None:
        with suppress(RuntimeError):
            self._loop.add_callback(self._tell)

    def on_pong(self, data: bytes) -> None:
        """Work that another process has set is noticed now."""
        self.later()

    async def _tell(self) -> None:
        async with self._turn:
            if (visitor := self._visitor) is None or visitor != self._asking():
                return
            workspace = visitor.workspace
            with speaking(self.chosen_language(), self.signs), suppress(WebSocketClosedError):
                has_banner = visitor.is_teacher and LiveClass.of(workspace).is_paused
                banner = h.render(pause_banner({"data-resume": True}) if has_banner else None)
                news = {"cover": cover(workspace), "banner": banner}
                classroom = Classroom.of(workspace)
                played = ClassRound.of(classroom).current
                tables = GameTables.of(workspace).stamp(workspace.own.name)
                stamp = Assignments(classroom).stamp(), played and played.id, tables
                if workspace.pupil and stamp != self._work_seen:
                    self._work_seen, news["work"] = stamp, h.render(await self.work_cards(workspace))
                await self.write_message(news)

    async def on_message(self, message: str | bytes) -> None:
        self.room.check_sign_ins(unless_within=0.1)
        if (visitor := self._asking()) and visitor.is_teacher:
            await asyncio.to_thread(LiveClass.of(visitor.workspace).resume)

    def on_close(self) -> None:
        if self._visitor:
            self._listening.remove(self)
        self._visitor = None
