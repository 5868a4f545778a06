"""Puts the pages together, runs until it is told to stop, and leaves nothing behind."""

import asyncio
import logging
import re
import secrets
import signal
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.web import Application

from tendice_edu import storage
from tendice_edu.classroom.serve import channel, link_page, play_pages, teacher_pages
from tendice_edu.classroom.serve.assets import AssetHandler, find_assets
from tendice_edu.classroom.serve.kernels import Kernel, Launcher
from tendice_edu.classroom.serve.page import Door, NotFound, Room
from tendice_edu.classroom.serve.seats import Seats
from tendice_edu.widgets.home_catalogue import ACTIVITIES

Routes = Sequence[tuple[str, type]]

TIDY_SECONDS = 1
_MOST_BYTES = storage.MAX_FILE_BYTES + 2**20
_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
_TEACHERS_SCREENS = "|".join(name for name, activity in ACTIVITIES.items() if activity.for_teacher)

# With a door's own pages, these are all the addresses there are.
ROUTES: Routes = [
    ("", play_pages.HomePage),
    (r"play/([\w-]+)", play_pages.PlayPage),
    ("teacher/?", teacher_pages.Overview),
    ("teacher/links", link_page.Links),
    (f"teacher/({_TEACHERS_SCREENS})", play_pages.TeachersScreen),
    (r"api/kernels/([\w-]+)", channel.KernelPage),
    (r"api/kernels/([\w-]+)/channels", channel.Channel),
    (r"voila/api/shutdown/([\w-]+)", channel.Farewell),
]


def _application(room: Room, routes: Routes) -> Application:
    rules: list[Any] = [(re.escape(room.base_url) + path, page) for path, page in routes]
    rules.append((re.escape(room.assets.prefix) + "(.+)", AssetHandler, {"assets": room.assets}))
    return Application(
        rules,
        room=room,
        default_handler_class=NotFound,
        cookie_secret=secrets.token_bytes(32),
        xsrf_cookies=True,
        xsrf_cookie_kwargs={"samesite": "Lax"},
        websocket_max_message_size=_MOST_BYTES,
        # A tablet that has gone to sleep is noticed, and its seat can go to somebody else.
        websocket_ping_interval=30,
        # Nothing is kept about who visited what.
        log_function=lambda _page: None,
    )


def run_server(
    door: Door,
    routes: Routes,
    sockets: list[socket.socket],
    *,
    launcher: Launcher,
    seats: int,
    spares: int,
    base_url: str = "/",
    on_ready: Callable[[], None] = lambda: None,
) -> None:
    async def serve() -> None:
        loop, stop = asyncio.get_running_loop(), asyncio.Event()
        for name in _STOP_SIGNALS:
            if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
                signal.signal(getattr(signal, name), lambda *_signal: loop.call_soon_threadsafe(stop.set))
        room = Room(door, Seats(lambda: Kernel(launcher), seats, spares), assets, base_url)
        server = HTTPServer(
            _application(room, routes),
            max_body_size=2 * _MOST_BYTES,
            idle_connection_timeout=120,
            body_timeout=120,
        )
        try:
            await room.seats.preheat()
            server.add_sockets(sockets)
            on_ready()
            while not stop.is_set():
                room.seats.tidy()
                with suppress(TimeoutError):
                    await asyncio.wait_for(stop.wait(), TIDY_SECONDS)
        finally:
            server.stop()
            await server.close_all_connections()
            await room.seats.close()

    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    try:
        assets = find_assets(base_url)
        # ZeroMQ cannot use the loop that Windows would choose.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(serve())
    finally:
        launcher.close()
