"""The teacher's pages that download a backup, and take one in."""

import asyncio
import os
import secrets
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

from tornado.iostream import StreamClosedError
from tornado.web import HTTPError, stream_request_body

from tendice_edu import markup as h
from tendice_edu import storage
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.hosts import page_parts
from tendice_edu.hosts.server.application import say
from tendice_edu.hosts.server.code_auth import CodePage
from tendice_edu.hosts.server.register_pages import FormPage
from tendice_edu.learners import backup
from tendice_edu.learners.store.classes import FIRST
from tendice_edu.locales import _, speaking

BACKUP, DOWNLOAD, UPLOAD = "teacher/backup", "teacher/backup.zip", "teacher/backup-upload"
_CHUNK_BYTES = 2**18
_UPLOAD_SECONDS = 3600


class _Offered(NamedTuple):
    """The last upload. Its file has no name, so nothing is left of it when it is closed."""

    token: str
    backup: backup.Backup
    file: IO[bytes]


class _OfferPage(CodePage):
    def offer(self, offered: _Offered | None) -> None:
        if earlier := self.settings.get("offered"):
            earlier.file.close()
        self.settings["offered"] = offered


class BackupPage(FormPage, _OfferPage):
    def _offered(self) -> _Offered | None:
        offered: _Offered | None = self.settings.get("offered")
        return offered if offered and offered.token == self.get_argument("upload", "") else None

    def draw(self, *parts: Any, problem: str | None) -> None:
        offered = self._offered()
        content = self._question(offered) if offered else [self._buttons(), self._set_aside()]
        self.send_tab(BACKUP, _("Backup"), content, problem=problem)

    def _buttons(self) -> h.Element:
        chooser = h.input(
            type="file",
            accept=".zip",
            data_send_to=self.url(UPLOAD, _xsrf=self.xsrf_token.decode()),
            data_most=backup.MOST_BYTES,
            data_too_much=str(storage.too_large("{name}", backup.MOST_BYTES)),
            data_failed=_("Go back, reload the page and try again."),
        )
        return h.div(".td-columns")[
            h.section(".td-panel.td-stack")[
                h.h2[_("Keep a copy")],
                h.p[_("One file holds all your classes, with their progress, games, assignments and packs.")],
                h.p(".td-soft")[_("It also holds the pupils’ names and codes, and your key. Keep it safe.")],
                h.div[h.a(".td-button.td-primary", href=self.url(DOWNLOAD))[_("Download a backup")]],
            ],
            h.section(".td-panel.td-stack")[
                h.h2[_("Bring a copy back")],
                h.p[_("It can come from another computer. You see what it holds before anything changes.")],
                h.div[h.label(".td-button.td-file")[_("Restore a backup"), chooser]],
                h.progress(hidden=True, aria_label=_("Restore a backup")),
                h.p(".td-notice.td-problem", role="alert", hidden=True),
            ],
        ]

    def _set_aside(self) -> h.Node:
        links = [
            h.a(".td-button", href=self.url(DOWNLOAD, aside=name))[name]
            for name in backup.set_aside(self.workspace.shared)
        ]
        advice = backup.how_to_undo()
        panel = h.section(".td-panel.td-stack")
        return panel[h.h2[_("Set aside")], h.p[advice], h.div(".td-row")[links]] if links else None

    def _question(self, offered: _Offered) -> h.Element:
        return self.form(
            self.url(BACKUP),
            h.input(type="hidden", name="upload", value=offered.token),
            h.h2[_("Restore “{name}”?").format(name=offered.backup.name)],
            h.ul[(h.li[line] for line in offered.backup.contents())],
            h.p[backup.warning()],
            h.div(".td-row")[
                page_parts.submit(_("Yes, restore it"), "td-danger", name="do", value="restore"),
                page_parts.submit(_("No, change nothing"), "td-primary"),
            ],
            kind="td-panel td-stack",
        )

    async def change(self, *parts: Any) -> None:
        async with self.auth.rearranging:
            if (offered := self._offered()) is None:
                raise TenDiceError(_("That file is no longer here. Choose it again."))
            if self.typed("do") != "restore":
                self.offer(None)
                return self.go(self.url(BACKUP))
            aside = await self._restore(offered.backup)
            self.offer(None)
        notes = [_("You stay signed in. The teacher’s key may have changed: find it under Settings.")]
        if offered.backup.classes:
            notes.append(
                _("The backup’s codes work here. If this computer has another address, print new QR codes.")
            )
        self.room.news += [(note, "info") for note in notes]
        return self.done("teacher/classes", backup.restored(aside), FIRST)

    async def _restore(self, chosen: backup.Backup) -> Path:
        classes, visits = self.auth.classes, self.room.attendance.visits
        with ExitStack() as held:
            stage = await asyncio.to_thread(held.enter_context, chosen.unpacked(classes.workspace.shared))
            while visits:
                await self.clear_away(*visits)
            aside = backup.swap_in(stage)
            classes.load()
        self.auth.give_key(self)
        with speaking(self.auth.language):
            say(_("A backup was restored."))
            say(_("Teacher’s key: {key}").format(key=page_parts.grouped(classes.first.file.teacher_key)))
        return aside


class Download(CodePage):
    async def show(self, *parts: Any) -> None:
        aside, shared = self.get_query_argument("aside", ""), self.workspace.shared
        if (folder := backup.set_aside(shared).get(aside) if aside else shared) is None:
            raise HTTPError(404)
        # Not in the data folder: a backup is most needed when that disk is full or failing.
        with tempfile.TemporaryFile() as file:
            async with self.auth.rearranging:
                await asyncio.to_thread(backup.write_backup, folder, file)
            self.set_header("Content-Type", backup.MEDIA_TYPE)
            self.set_header("Content-Disposition", f'attachment; filename="{backup.file_name(aside)}"')
            self.set_header("Content-Length", file.seek(0, os.SEEK_END))
            file.seek(0)
            while chunk := await asyncio.to_thread(file.read, _CHUNK_BYTES):
                self.write(chunk)
                try:
                    await self.flush()
                except StreamClosedError:
                    return


@stream_request_body
class Upload(_OfferPage):
    """The body is the file. The answer is the address of the question, or else what is wrong."""

    SUPPORTED_METHODS = ("POST",)
    _file: IO[bytes] | None = None
    _failure: OSError | None = None

    def prepare(self) -> None:
        super().prepare()
        # Before any of the body is read: nobody else may send so much.
        if not self.auth.admit(self, self.need):
            return
        connection: Any = self.request.connection
        connection.set_max_body_size(backup.MOST_BYTES)
        connection.set_body_timeout(_UPLOAD_SECONDS)
        try:
            self._file = tempfile.TemporaryFile(dir=self.workspace.shared)  # noqa: SIM115 (it outlives this)
        except OSError as error:
            self._failure = error

    async def data_received(self, chunk: bytes) -> None:
        try:
            if self._file and not self._failure:
                await asyncio.to_thread(self._file.write, chunk)
        except OSError as error:
            self._failure = error

    async def act(self, *parts: Any) -> None:
        name = self.get_query_argument("name", "") or backup.file_name()
        file, self._file = self._file, None
        try:
            if self._failure:
                raise storage.file_problem(self._failure, self.workspace.shared)
            assert file
            offered = _Offered(secrets.token_hex(8), await asyncio.to_thread(backup.Backup, file, name), file)
        except FileError as error:
            self._file = file
            self.set_status(400)
            return self.write({"problem": str(error)})
        async with self.auth.rearranging:
            self.offer(offered)
        return self.write({"next": self.url(BACKUP, upload=offered.token)})

    def on_finish(self) -> None:
        if self._file:
            with suppress(OSError):
                self._file.close()
