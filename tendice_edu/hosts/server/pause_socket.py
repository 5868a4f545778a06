"""The WebSocket by which a page that has no screen, such as the home page, hears of a pause.

It gets JSON: the `cover` for a pupil, or the `banner` for the teacher, whose one message ends the pause.
"""

import asyncio
from contextlib import suppress
from typing import ClassVar

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from tendice_edu import markup as h
from tendice_edu.hosts.server.attendance import Closing, Visitor
from tendice_edu.hosts.server.page import WebPage
from tendice_edu.hosts.server.socket import MOST_TABS
from tendice_edu.learners.live import LiveClass
from tendice_edu.locales import speaking
from tendice_edu.ui.session import cover, pause_banner


class PauseSocket(WebSocketHandler, WebPage):
    _listening: ClassVar[list["PauseSocket"]] = []
    _visitor: Visitor | None = None

    def _asking(self) -> Visitor | None:
        is_teachers = bool(self.path_args[0])
        return next((one for one in self.room.auth.visitors(self) if one.is_teacher or not is_teachers), None)

    def open(self, *parts: str, **named: str) -> None:
        self.room.check_sign_ins()
        if (visitor := self._asking()) is None:
            return self.close(Closing.REFUSED)
        self._visitor, self._loop = visitor, asyncio.get_running_loop()
        self._listening.append(self)
        for surplus in [one for one in self._listening if one._visitor == visitor][:-MOST_TABS]:
            surplus.on_close()
            surplus.close(Closing.RESTING)
        LiveClass.of(visitor.workspace).attend(self)
        return self._tell()

    def is_seen(self) -> bool:
        return self._visitor is not None

    def later(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._tell)

    def _tell(self) -> None:
        if visitor := self._visitor:
            with speaking(self.chosen_language()), suppress(WebSocketClosedError):
                has_banner = visitor.is_teacher and LiveClass.of(visitor.workspace).is_paused
                banner = h.render(pause_banner({"data-resume": True}) if has_banner else None)
                sending = self.write_message({"cover": cover(visitor.workspace), "banner": banner})
                sending.add_done_callback(lambda sent: sent.cancelled() or sent.exception())

    async def on_message(self, message: str | bytes) -> None:
        self.room.check_sign_ins(unless_within=0.1)
        if (visitor := self._asking()) and visitor.is_teacher:
            await asyncio.to_thread(LiveClass.of(visitor.workspace).resume)

    def on_close(self) -> None:
        if self._visitor:
            self._listening.remove(self)
        self._visitor = None
