"""The two buttons for a backup, where there is no server."""

import io
from collections.abc import Callable

from tendice_edu import markup as h
from tendice_edu import storage
from tendice_edu.learners import backup
from tendice_edu.learners.store.names import parse_path
from tendice_edu.locales import _
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui


class BackupPanel:
    def __init__(self, ui: Ui, on_change: Callable[[], None]) -> None:
        self._ui, self._on_change = ui, on_change
        self._asking: backup.Backup | None = None

    def _download_backup(self, aside: str = "") -> None:
        shared = self._ui.workspace.shared
        backup.write_backup(shared / backup.SET_ASIDE / aside if aside else shared, content := io.BytesIO())
        self._ui.download(backup.file_name(aside), content.getvalue(), backup.MEDIA_TYPE)

    def _upload_backup(self) -> None:
        upload = self._ui.upload
        if not upload:
            return
        self._asking = backup.Backup(io.BytesIO(upload.content), upload.name)

    def _open_backup(self) -> None:
        # Windows copies a path with quotes around it.
        path = parse_path(self._ui.fields.get("backup", "").strip().strip('"'))
        if (stamp := storage.stamp(path)) and stamp[1] > backup.MOST_BYTES:
            raise storage.too_large(path.name, backup.MOST_BYTES)
        self._asking = backup.Backup(io.BytesIO(storage.read_bytes(path, backup.MOST_BYTES)), path.name)

    def _restore_backup(self) -> None:
        assert self._asking
        aside = backup.restore(self._asking, self._ui.workspace.shared)
        self._asking = None
        self._ui.notify(
            _("The backup is restored.") if storage.IN_A_BROWSER else backup.restored(aside), "good"
        )
        self._on_change()

    def _keep_as_it_is(self) -> None:
        self._asking = None

    def draw(self) -> h.Node:
        """A server has a page for this, and on a hub the data folder holds other teachers' classes."""
        if self._ui.workspace.served_class:
            return None
        content = self._question(self._asking) if self._asking else [self._buttons(), self._set_aside()]
        return h.div(".td-panel.td-stack")[h.h3[_("Backup")], content]

    def _buttons(self) -> h.Node:
        ui = self._ui
        buttons = h.div(".td-row")[
            ui.button(_("Download a backup"), self._download_backup),
            parts.file_button(ui, _("Restore a backup"), self._upload_backup, ".zip"),
        ]
        if storage.IN_A_BROWSER:
            return buttons
        covered = _("A backup holds the classes, progress, games and packs in “{path}”.")
        larger = _("For a backup larger than {megabytes} MB, type where it is")
        return [
            h.p(".td-soft")[covered.format(path=ui.workspace.shared)],
            buttons,
            h.form(".td-row.td-bottom", ui.on(self._open_backup))[
                parts.text_field(larger.format(megabytes=storage.MAX_FILE_BYTES // 2**20), "backup"),
                h.button(".td-button", type="submit")[_("Open")],
            ],
        ]

    def _set_aside(self) -> h.Node:
        names = backup.set_aside(self._ui.workspace.shared)
        buttons = [self._ui.button(name, self._download_backup, name) for name in names]
        return [h.p(".td-soft")[backup.how_to_undo()], h.div(".td-row")[buttons]] if buttons else None

    def _question(self, chosen: backup.Backup) -> h.Node:
        ui = self._ui
        return [
            h.strong[_("Restore “{name}”?").format(name=chosen.name)],
            h.ul[(h.li[line] for line in chosen.contents())],
            h.p[backup.warning()],
            h.div(".td-row")[
                ui.button(_("Yes, restore it"), self._restore_backup),
                ui.button(_("No, change nothing"), self._keep_as_it_is, kind="td-primary", data_focus=True),
            ],
        ]
