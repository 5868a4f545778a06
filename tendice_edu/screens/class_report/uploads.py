"""Files that pupils hand in. Each is added to its owner's record, and the teacher is asked when in doubt."""

from collections.abc import Callable

from tendice_edu import markup as h
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.learners.classroom import Classroom, Member
from tendice_edu.learners.report.findings import activity_of
from tendice_edu.learners.report.handed_in import HandedIn
from tendice_edu.learners.report.sources import Gatherer
from tendice_edu.learners.store.learner import Learner
from tendice_edu.learners.store.names import SUFFIX
from tendice_edu.learners.store.progress import read_progress
from tendice_edu.locales import _, ngettext
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

_NEWCOMER = "/"


class Uploads:
    """Without a `classroom`, a file counts while the report is open, and is kept nowhere."""

    def __init__(
        self, ui: Ui, gatherer: Gatherer, classroom: Classroom | None, on_change: Callable[[], None]
    ) -> None:
        self._ui, self._gatherer, self._classroom, self._on_change = ui, gatherer, classroom, on_change
        # Several files come one after another, so a banner would be gone before it was read.
        self.problems: dict[str, str] = {}
        self.kept: list[str] = []
        self._waiting: list[HandedIn] = []
        self._likely: list[Member] = []

    def _hand_in(self) -> None:
        upload = self._ui.upload
        if not upload:
            return
        self.problems.pop(upload.name, None)
        try:
            progress = read_progress(upload.content, upload.name)
            if self._classroom:
                for damage in progress.damage():
                    self.problems[upload.name] = damage
                    self._ui.notify(damage)
                self._waiting.append(HandedIn(progress, self._classroom))
            else:
                self._gatherer.uploads.append(progress)
            self._settle(self._waiting[-1:])
        except FileError as error:
            self.problems[upload.name] = str(error)
            raise

    def _settle(self, files: list[HandedIn]) -> None:
        """Keep those whose owner is plain. One answer may settle the same child's other files."""
        for file in files:
            match = file.match()
            if match.owner:
                self._keep(file, file.learner(match.owner.key))
            elif file.is_plainly_new(match):
                self._keep(file, file.admit(self._ui.workspace))
        self._likely = self._waiting[0].match().likely if self._waiting else []
        self._on_change()

    def _keep(self, file: HandedIn, learner: Learner) -> None:
        added = file.keep_for(learner)
        self._waiting.remove(file)
        if not any(learner.path.is_relative_to(source) for source in self._gatherer.sources):
            self._gatherer.sources.append(learner.path)
        if learner.journal.failure:
            return
        said = (
            ngettext(
                "“{file}”: {count} new answer is kept for {name}.",
                "“{file}”: {count} new answers are kept for {name}.",
                added,
            )
            if added
            else _("“{file}”: {name} has all of this work already.")
        )
        self.kept.append(said.format(file=file.progress.file_name, count=added, name=learner.name))
        self._ui.notify(self.kept[-1], "good")

    def _owner(self) -> None:
        file, key = self._waiting[0], self._ui.fields.get("owner")
        if not key:
            raise TenDiceError(_("Choose whose work this is."))
        is_new = key == _NEWCOMER and file.can_be_new
        self._keep(file, file.admit(self._ui.workspace) if is_new else file.learner(key))
        self._settle([*self._waiting])

    def _leave_out(self) -> None:
        name = self._waiting.pop(0).progress.file_name
        self.problems[name] = _("“{file}” was left out.").format(file=name)
        self._settle([])

    def draw_button(self) -> h.Node:
        return parts.file_button(self._ui, _("Add files"), self._hand_in, SUFFIX, multiple=True)

    def draw_question(self) -> h.Node:
        if not (self._waiting and self._classroom):
            return None
        ui, file = self._ui, self._waiting[0]
        owners = {"": _("Choose…")} | dict([*self._likely, *self._classroom.members()])
        if file.can_be_new:
            owners[_NEWCOMER] = _("Add {name} as a new pupil").format(name=file.profile.name)
        about = _("“{file}” has the name {name}.").format(
            file=file.progress.file_name, name=file.profile.name
        )
        more = len(self._waiting) - 1
        return h.form(".td-panel.td-r-section", ui.on(self._owner), data_id="owner")[
            parts.prompt(_("Whose work is this?")),
            h.p[about, " ", activity_of(file.progress.attempts) if file.progress.attempts else None],
            h.div(".td-row.td-bottom")[
                parts.select(_("Pupil"), "owner", owners, ""),
                h.button(".td-button.td-primary", type="submit")[_("Keep it")],
                ui.button(_("Leave it out"), self._leave_out),
            ],
            h.small[
                ngettext("{count} more file is waiting.", "{count} more files are waiting.", more).format(
                    count=more
                )
            ]
            if more
            else None,
        ]
