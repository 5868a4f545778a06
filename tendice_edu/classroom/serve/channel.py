"""The three addresses of Jupyter's interface that Voilà's front end uses, each for one's own kernel only."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from jupyter_server.services.kernels.connection.base import serialize_msg_to_ws_v1
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from tendice_edu.classroom.serve.allowed import allowed
from tendice_edu.classroom.serve.kernels import Kernel
from tendice_edu.classroom.serve.page import Page

PROTOCOL = "v1.kernel.websocket.jupyter.org"
MOST_TABS = 4
# No hand comes near these, and they keep one visitor from filling the server's memory or its time.
MESSAGES_A_SECOND = 200
BYTES_A_SECOND = 5_000_000
MOST_UNREAD_BYTES = 64_000_000


class KernelPage(Page):
    def own_kernel(self, kernel_id: str) -> Kernel:
        for visitor in self.room.door.visitors(self):
            if (kernel := self.room.seats.kernel_of(visitor.key)) and kernel.id == kernel_id:
                return kernel
        raise HTTPError(404)

    async def get(self, *parts: str) -> None:
        kernel = self.own_kernel(parts[0])
        model = {"id": kernel.id, "name": "tendice", "execution_state": "idle"}
        await self.finish(model | {"connections": len(kernel.listeners)})


class Farewell(Page):
    """Voilà asks for its kernel to be stopped when a page closes. Ours waits for the next page."""

    def check_xsrf_cookie(self) -> None:
        pass

    async def post(self, *parts: str) -> None:
        self.set_status(204)


class Channel(WebSocketHandler, KernelPage):
    _unread = 0

    async def get(self, *parts: Any, **named: Any) -> None:
        self._kernel = self.own_kernel(parts[0])
        await WebSocketHandler.get(self)

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        return PROTOCOL if PROTOCOL in subprotocols else None

    def open(self, *parts: str, **named: str) -> None:
        if self.selected_subprotocol is None or not self._kernel.alive:
            return self.close()
        self.set_nodelay(True)
        listeners = self._kernel.listeners
        listeners.append(self)
        if len(listeners) > MOST_TABS:
            listeners.pop(0).close()
        return None

    async def on_message(self, message: str | bytes) -> None:
        if self in self._kernel.listeners and (passed := allowed(message)):
            rebuilt = self._kernel.message(passed.kind, passed.content, passed.metadata)
            rebuilt["header"].update(passed.header)
            await self._kernel.send(rebuilt, passed.buffers)
        # The next message is not read until this returns.
        await asyncio.sleep(1 / MESSAGES_A_SECOND + len(message) / BYTES_A_SECOND)

    def hear(self, channel: str, parts: Sequence[bytes]) -> None:
        if self._unread > MOST_UNREAD_BYTES:
            return self.close()
        frame = serialize_msg_to_ws_v1(parts, channel)  # type: ignore[no-untyped-call]
        size = len(frame)

        def written(outcome: asyncio.Future[None]) -> None:
            self._unread -= size
            if not outcome.cancelled():
                # A page that has closed is no news.
                outcome.exception()

        with suppress(WebSocketClosedError):
            self.write_message(frame, binary=True).add_done_callback(written)
            self._unread += size
        return None

    def on_close(self) -> None:
        if self in self._kernel.listeners:
            self._kernel.listeners.remove(self)
            self._kernel.last_used = time.monotonic()
