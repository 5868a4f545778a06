"""Serves a teacher's classes from this computer, and tells the teacher how everyone gets in."""

import gc
import io
import re
import sys
import threading
import webbrowser
from contextlib import suppress

import segno

from tendice_edu.errors import TenDiceError
from tendice_edu.hosts.page_parts import grouped
from tendice_edu.hosts.server import addresses, backup_pages, class_pages, entry_pages, register_pages
from tendice_edu.hosts.server.apart import apart
from tendice_edu.hosts.server.application import ROUTES, Routes, run_server, say
from tendice_edu.hosts.server.attendance import Attendance
from tendice_edu.hosts.server.code_auth import JOIN, KEY, ME, CodeAuth
from tendice_edu.hosts.server.page import Room
from tendice_edu.learners import backup
from tendice_edu.learners.report.sources import warm
from tendice_edu.learners.store.appender import try_lock
from tendice_edu.learners.store.classes import Classes
from tendice_edu.learners.store.register import make_class_folder
from tendice_edu.locales import LANGUAGES, _, ngettext, speaking
from tendice_edu.screens.catalogue import ACTIVITIES
from tendice_edu.words.partner.guesses import guess
from tendice_edu.workspace import Workspace

# Open files: the server's own, and for each pupil a socket, a save and the requests of a page that loads.
OWN_FILES = 64
FILES_A_PUPIL = 4
# Python can wait for no more sockets than this on Windows.
_WINDOWS_SOCKETS = 512

CLASS_ROUTES: Routes = [
    *ROUTES,
    (JOIN, entry_pages.Join),
    (ME, entry_pages.SignIn),
    (rf"{ME}/([\w-]+)", entry_pages.Pictures),
    (KEY, entry_pages.TeachersKey),
    ("my-code", entry_pages.MyCode),
    ("leave", entry_pages.Leave),
    *register_pages.ROUTES,
    (r"teacher/slips\.pdf", register_pages.Slips),
    ("teacher/classes", class_pages.ClassesPage),
    ("teacher/settings", class_pages.ClassSettings),
    (backup_pages.BACKUP, backup_pages.BackupPage),
    (re.escape(backup_pages.DOWNLOAD), backup_pages.Download),
    (backup_pages.UPLOAD, backup_pages.Upload),
]


def serve_class(
    host: str | None, port: int | None, *, seats: int, settings: dict[str, str], open_browser: bool
) -> None:
    """`settings` are the language and the signs, where given. The first class keeps them."""
    workspace = Workspace.of_user()
    make_class_folder(workspace)
    with _claim(workspace) as claim:
        backup.finish_restoring(workspace.shared)
        classes = Classes(workspace)
        sockets = addresses.listen(host or addresses.LOOPBACK, port)
        classes.first.change(**settings)
        found = addresses.addresses_of(host or addresses.LOOPBACK, sockets[0].getsockname()[1])
        with suppress(OSError):
            claim.write(f"{found.for_class}/".encode())
        auth = CodeAuth(classes, found, only_this_computer=host is None)
        room = Room(auth, Attendance(pupils_allowed(seats)), workspace)
        teachers_link = f"{found.here}/teacher?{KEY}={classes.first.file.teacher_key}"

        def on_ready() -> None:
            with speaking(auth.language):
                _announce(auth, teachers_link, room.attendance.most, seats)
            threading.Thread(target=_warm_reports, args=[classes], daemon=True).start()
            if open_browser:
                threading.Thread(target=webbrowser.open, args=[teachers_link], daemon=True).start()

        _warm_up()
        run_server(room, CLASS_ROUTES, sockets, on_ready)
    with speaking(auth.language):
        say(_("The class is closed. Everything is saved."))


def _claim(workspace: Workspace) -> io.RawIOBase | io.BytesIO:
    """Return the locked file that tells a second server where this one is. A killed server's lock ends."""
    path = workspace.class_folder / backup.SERVER_LOCK
    try:
        file = path.open("a+b", buffering=0)
    except OSError:
        # Nothing can be written in this folder, so two servers can do it no harm.
        return io.BytesIO()
    if try_lock(file) is False:
        with file:
            file.seek(0)
            address = (file.read(200) or b"").decode(errors="replace")
        raise TenDiceError(
            _("This class is already being served, at {address}. Use that server, or stop it first.").format(
                address=address or _("an address that its own window shows")
            )
        )
    file.truncate(0)
    return file


def pupils_allowed(wanted: int) -> int:
    """Raise the limit on open files as far as is needed and allowed. Return how many pupils that holds."""
    if sys.platform == "win32":
        limit = _WINDOWS_SOCKETS
    else:
        import resource

        limit, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if limit == resource.RLIM_INFINITY:
            return wanted
        # macOS calls its hard limit infinite, and still refuses more than 10,240.
        better = min(10_240, hard) if hard != resource.RLIM_INFINITY else 10_240
        with suppress(OSError, ValueError):
            if better > limit:
                resource.setrlimit(resource.RLIMIT_NOFILE, (better, hard))
                limit = better
    return max(1, min(wanted, (limit - OWN_FILES) // FILES_A_PUPIL))


def _warm_up() -> None:
    """Load now what the first pupils would otherwise wait for."""
    for activity in ACTIVITIES.values():
        if not activity.for_teacher:
            activity.opener()
    for language in LANGUAGES:
        with speaking(language):
            _("Activities")
    guess(["taxi", "hotel"])
    # The collector need never search all that again, while a class waits.
    gc.freeze()


def _warm_reports(classes: Classes) -> None:
    for register in classes:
        warm(register.workspace.pupils, apart)


def _join_codes(auth: CodeAuth) -> list[str]:
    files = [register.file for register in auth.classes]
    if len(files) > 1:
        message = _("Class code of “{name}”: {code}")
        return [message.format(name=file.title, code=grouped(file.join_code)) for file in files]
    return (
        [] if auth.only_this_computer else [_("Class code: {code}").format(code=grouped(files[0].join_code))]
    )


def _announce(auth: CodeAuth, teachers_link: str, seats: int, wanted: int) -> None:
    file, address = auth.classes.first.file, f"{auth.addresses.for_class}/"
    link = address if auth.only_this_computer else f"{address}?{JOIN}={file.join_code}"
    # On a terminal it is in set colours, so that it scans on a light one and a dark one alike.
    segno.make(link, micro=False).terminal(
        picture := io.StringIO(), border=2, compact=not sys.stdout.isatty()
    )
    most = ngettext("{most} pupil can play at once.", "Up to {most} pupils can play at once.", seats)
    fewer = _("That is fewer than {wanted}, because this computer limits how many files a program may open.")
    lines = [
        picture.getvalue() + _("Pupils open: {address}").format(address=address),
        *_join_codes(auth),
        *auth.warnings(),
        most.format(most=seats),
        *([fewer.format(wanted=wanted)] if seats < wanted else []),
        "",
        _("For the teacher only. Do not show these two lines to the class."),
        _("Teacher’s pages: {address}").format(address=teachers_link),
        _("Teacher’s key: {key}").format(key=grouped(file.teacher_key)),
        "",
        _("Keep this window open. Press Ctrl+C to stop."),
    ]
    say("\n".join(lines))
