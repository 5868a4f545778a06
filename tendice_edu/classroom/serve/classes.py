"""Serves one class from this computer, and tells the teacher how everyone gets in."""

import sys
import threading
import webbrowser
from contextlib import suppress

import segno

from tendice_edu.classroom.serve import addresses, entry_pages, register_pages
from tendice_edu.classroom.serve.codes import grouped
from tendice_edu.classroom.serve.door import JOIN, KEY, ME, CodeDoor
from tendice_edu.classroom.serve.kernels import Launcher
from tendice_edu.classroom.serve.server import ROUTES, Routes, run_server
from tendice_edu.locales import _, ngettext, speaking
from tendice_edu.study.register import Register
from tendice_edu.workspace import Workspace

SPARE_KERNELS = 3

CLASS_ROUTES: Routes = [
    *ROUTES,
    (JOIN, entry_pages.Join),
    (ME, entry_pages.SignIn),
    (KEY, entry_pages.TeachersKey),
    ("my-code", entry_pages.MyCode),
    ("leave", entry_pages.Leave),
    ("teacher/pupils", register_pages.Pupils),
    (r"teacher/pupils/(\w+)", register_pages.OnePupil),
    (r"teacher/slips\.pdf", register_pages.Slips),
    ("teacher/settings", register_pages.Settings),
]


def serve_class(
    host: str | None, port: int | None, *, seats: int, settings: dict[str, str], open_browser: bool
) -> None:
    """`settings` are the language and the signs, where given. The class keeps them."""
    register = Register(Workspace.of_user())
    sockets = addresses.listen(host or addresses.LOOPBACK, port)
    register.change(**settings)
    found = addresses.addresses_of(host or addresses.LOOPBACK, sockets[0].getsockname()[1])
    door = CodeDoor(register, found, only_this_computer=host is None)
    teachers_link = f"{found.here}/teacher?{KEY}={register.file.teacher_key}"

    def on_ready() -> None:
        with speaking(door.language):
            _announce(door, teachers_link, seats)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[teachers_link], daemon=True).start()

    run_server(
        door, CLASS_ROUTES, sockets, launcher=Launcher(), seats=seats, spares=SPARE_KERNELS, on_ready=on_ready
    )
    # The terminal's window may be what was closed.
    with speaking(door.language), suppress(OSError):
        print(_("The class is closed. Everything is saved."), flush=True)


def _announce(door: CodeDoor, teachers_link: str, seats: int) -> None:
    file, address = door.register.file, f"{door.addresses.for_class}/"
    link = address if door.only_this_computer else f"{address}?{JOIN}={file.join_code}"
    if sys.stdout.isatty():
        # In set colours, so that it scans on a light terminal and a dark one alike.
        segno.make(link, micro=False).terminal(border=2)
    else:
        segno.make(link, micro=False).terminal(border=2, compact=True)
    lines = [
        _("Pupils open: {address}").format(address=address),
        *([] if door.only_this_computer else [_("Class code: {code}").format(code=grouped(file.join_code))]),
        *door.warnings(),
        ngettext("{most} pupil can play at once.", "Up to {most} pupils can play at once.", seats).format(
            most=seats
        ),
        "",
        _("For the teacher only. Do not show these two lines to the class."),
        _("Teacher’s pages: {address}").format(address=teachers_link),
        _("Teacher’s key: {key}").format(key=grouped(file.teacher_key)),
        "",
        _("Keep this window open. Press Ctrl+C to stop."),
    ]
    print("\n".join(lines), flush=True)
