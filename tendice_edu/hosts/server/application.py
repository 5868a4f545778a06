"""Puts the pages together, looks after them, and runs until it is told to stop."""

import asyncio
import gc
import logging
import re
import secrets
import signal
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.web import Application

from tendice_edu import backlog, storage
from tendice_edu.errors import FileError
from tendice_edu.hosts.server import assets, link_page, play_pages, teacher_pages
from tendice_edu.hosts.server.page import IN_A_CLASS, NotFound, Room
from tendice_edu.hosts.server.page_socket import PageSocket
from tendice_edu.hosts.server.socket import Socket
from tendice_edu.locales import _, speaking
from tendice_edu.screens.catalogue import ACTIVITIES

Routes = Sequence[tuple[str, type]]

RETRY_SECONDS = 2
_MOST_BYTES = storage.MAX_FILE_BYTES + 2**20
_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
_TEACHERS_SCREENS = "|".join(name for name, activity in ACTIVITIES.items() if activity.for_teacher)

# With the pages for signing in, these are all the addresses there are.
ROUTES: Routes = [
    ("", play_pages.HomePage),
    (r"play/([\w-]+)", play_pages.PlayPage),
    ("teacher/?", teacher_pages.Overview),
    ("teacher/links", link_page.Links),
    (f"teacher/({_TEACHERS_SCREENS})", play_pages.TeachersScreen),
    (f"socket/({'|'.join(ACTIVITIES)})", Socket),
    ("(teacher/)?pause", PageSocket),
]


def _application(room: Room, routes: Routes) -> Application:
    rules: list[Any] = [(re.escape(room.base_url) + IN_A_CLASS + path, page) for path, page in routes]
    return Application(
        [*rules, (re.escape(room.base_url + assets.FOLDER) + "(.+)", assets.AssetHandler)],
        room=room,
        default_handler_class=NotFound,
        cookie_secret=secrets.token_bytes(32),
        xsrf_cookies=True,
        xsrf_cookie_kwargs={"samesite": "Lax"},
        websocket_max_message_size=_MOST_BYTES,
        # A tablet that has gone to sleep is noticed, and its place can go to somebody else.
        websocket_ping_interval=30,
        # Nothing is kept about who visited what.
        log_function=lambda _page: None,
    )


def say(message: str) -> None:
    # The terminal's window may have been closed, or its log may be on the full disk.
    with suppress(OSError):
        print(message, flush=True)


async def _watch_pages(room: Room) -> None:
    while True:
        await asyncio.sleep(1)
        room.attendance.tidy()
        room.check_sign_ins()
        for tab in room.attendance.tabs():
            tab.beat()


async def _watch_backlog(room: Room) -> None:
    """Write what the disk refused, and keep every open page's word on that true."""
    folder, stuck = room.workspace.shared, set[backlog.Stored]()
    while True:
        await asyncio.sleep(RETRY_SECONDS)
        before, waited = stuck, backlog.waiting(folder)
        if not (before or waited):
            continue
        with speaking(room.auth.language):
            problem = await asyncio.to_thread(backlog.retry, folder)
            stuck = set(backlog.waiting(folder))
            # All may have been saved, and other work refused, since the last look.
            if (stuck or before) and stuck.isdisjoint(before):
                say(backlog.warning(problem) if problem else _("Everything is saved again."))
        if not before or {*before, *waited} - stuck:
            for visit in list(room.attendance.visits.values()):
                visit.repaint()


async def _write_the_rest(room: Room, stop: asyncio.Event) -> FileError | None:
    """Return why some work is lost, if it is. A teacher at the terminal gets time to prevent that."""
    problem = backlog.retry(room.workspace.shared)
    if problem and sys.stdin and sys.stdin.isatty():
        say(backlog.warning(problem))
        say(_("Press Ctrl+C again to stop anyway, and lose that work."))
        stop.clear()
        while problem and not stop.is_set() and sys.stdin.isatty():
            await asyncio.sleep(0.5)
            problem = backlog.retry(room.workspace.shared)
    return problem


def _unless_cancelled(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Stopping cancels what a sleeping tablet has not read, and tornado takes that for a fault."""
    if not isinstance(context.get("exception"), asyncio.CancelledError):
        loop.default_exception_handler(context)


def run_server(
    room: Room, routes: Routes, sockets: list[socket.socket], on_ready: Callable[[], None] = lambda: None
) -> None:
    """Return once everything is saved, or else raise FileError."""

    async def serve() -> FileError | None:
        loop, stop = asyncio.get_running_loop(), asyncio.Event()
        for name in _STOP_SIGNALS:
            if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
                signal.signal(getattr(signal, name), lambda *_signal: loop.call_soon_threadsafe(stop.set))
        server = HTTPServer(
            _application(room, routes),
            max_body_size=2 * _MOST_BYTES,
            idle_connection_timeout=20,
            body_timeout=120,
        )
        async with asyncio.TaskGroup() as tasks:
            watchers = _watch_pages, _watch_backlog, play_pages.watch_tables
            watches = [tasks.create_task(watch(room)) for watch in watchers]
            server.add_sockets(sockets)
            on_ready()
            await stop.wait()
            for watch in watches:
                watch.cancel()
        server.stop()
        loop.set_exception_handler(_unless_cancelled)
        await server.close_all_connections()
        await room.attendance.dismiss(*room.attendance.visits, reason=None)
        with speaking(room.auth.language):
            return await _write_the_rest(room, stop)

    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    # A tap needs the interpreter several times, and must not wait long behind somebody's slow action.
    sys.setswitchinterval(0.001)
    # A drawing makes thousands of objects that are gone at once, and need no collector.
    gc.set_threshold(20_000, 5, 4)
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        problem = runner.run(serve())
    if problem:
        with speaking(room.auth.language):
            raise FileError(_("Some work could not be saved, and is lost. {problem}").format(problem=problem))
