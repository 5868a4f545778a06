"""What has grown, and a learner's own file: to download, to add to, to rename or to delete."""

from collections.abc import Callable

from tendice_edu import markup as h
from tendice_edu import storage
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import MAX_NAME_LENGTH
from tendice_edu.learners.report.findings import activity_of
from tendice_edu.learners.store.classmates import is_a_classmates
from tendice_edu.learners.store.journal import Journal
from tendice_edu.learners.store.learner import Learner
from tendice_edu.learners.store.names import SUFFIX
from tendice_edu.learners.store.progress import Progress, read_progress
from tendice_edu.locales import _, ngettext
from tendice_edu.screens.practice.growth import Growth
from tendice_edu.screens.practice.lanes import learner_title
from tendice_edu.screens.progress_file import download_progress
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui


def load_into(ui: Ui, journal: Journal, progress: Progress) -> None:
    journal.synchronise()
    if added := journal.add(progress.known.values()):
        news = ngettext(
            "{count} puzzle was added to your progress.",
            "{count} puzzles were added to your progress.",
            added,
        )
        ui.notify(news.format(count=added), "good")
    else:
        ui.notify(_("Everything in that file is here already."), "info")
    for problem in progress.damage():
        ui.notify(problem)


class MyProgress:
    """A learner who is `locked` in sees no path, and cannot rename or delete."""

    def __init__(
        self,
        ui: Ui,
        learner: Learner,
        locked: bool,
        on_back: Callable[[], None],
        on_deleted: Callable[[], None],
    ) -> None:
        self._ui, self._learner, self._journal, self._locked = ui, learner, learner.journal, locked
        self._on_back, self._on_deleted = on_back, on_deleted
        self._brought: Progress | None = None
        self._growth = Growth(ui, self._journal)

    def _back(self) -> None:
        self._on_back()

    def _download(self) -> None:
        download_progress(self._ui, self._journal)

    def _load(self) -> None:
        if not self._ui.upload:
            return
        brought = read_progress(self._ui.upload.content, self._ui.upload.name)
        if self._learner.is_pupil and is_a_classmates(brought, self._learner):
            raise TenDiceError(
                _("That file is someone else’s in your class. Choose your own, or ask your teacher for help.")
            )
        self._brought = brought
        # Someone else's attempts could never be taken out again, so a file is added only when it is known.
        if self._brought.owner().id == self._journal.profile.id:
            self._answer(True)

    def _answer(self, is_mine: bool) -> None:
        if self._brought and is_mine:
            load_into(self._ui, self._journal, self._brought)
            self._growth = Growth(self._ui, self._journal)
        self._brought = None

    def _rename(self) -> None:
        self._learner.rename(self._ui.fields.get("name", ""))
        self._ui.notify(_("Your name is now {name}.").format(name=self._journal.profile.name), "good")

    def _delete(self) -> None:
        self._learner.delete()
        self._ui.notify(
            _("{name} is deleted. You can undo that below.").format(name=self._journal.profile.name), "info"
        )
        self._on_deleted()

    def draw(self) -> h.Node:
        ui, journal = self._ui, self._journal
        header = parts.header(learner_title(journal.profile.name), ui.button(_("Back"), self._back))
        if self._brought:
            return [header, self._draw_question(self._brought)]
        panels = [
            _panel(
                _("Take it with you"),
                h.p[_("Get a file to hand in to your teacher, or to load on another device.")],
                ui.button(_("Download"), self._download, kind="td-primary"),
            ),
            _panel(
                _("Bring it here"),
                h.p[_("Add what you did on another device. Nothing is lost, and nothing counts twice.")],
                parts.file_button(ui, _("Load my progress"), self._load, SUFFIX),
            ),
            None if self._locked else self._draw_managing(),
        ]
        return [
            header,
            parts.prompt(activity_of(journal.attempts)),
            h.div(".td-c-progress")[self._growth.draw(), h.div(".td-c-panels")[panels]],
            h.p(".td-soft.td-c-words")[where] if (where := self._where()) else None,
        ]

    def _where(self) -> str | None:
        if storage.IN_A_BROWSER:
            return _("Your progress is kept only in this browser. Download it to keep it safe.")
        if self._locked:
            return None
        return _("Your progress is kept only in this file: {path}").format(path=self._journal.path)

    def _draw_managing(self) -> h.Node:
        ui = self._ui
        renaming = h.form(".td-row.td-bottom", ui.on(self._rename))[
            parts.text_field(
                _("Your name"), "name", self._journal.profile.name, maxlength=2 * MAX_NAME_LENGTH
            ),
            h.button(".td-button", type="submit")[_("Rename")],
        ]
        return [
            _panel(_("Change your name"), renaming),
            _panel(
                _("Delete your progress"),
                h.p[_("You can undo this, until you delete it for good.")],
                ui.button(_("Delete"), self._delete),
            ),
        ]

    def _draw_question(self, brought: Progress) -> h.Node:
        return h.div(".td-panel.td-stack")[
            parts.prompt(_("This file belongs to {name}. Is that you?").format(name=brought.owner().name)),
            h.p[activity_of(brought.attempts)],
            h.div(".td-row")[
                self._ui.button(_("Yes, add it to my progress"), self._answer, True, kind="td-primary"),
                self._ui.button(_("No"), self._answer, False),
            ],
        ]


def _panel(title: str, *content: h.Node) -> h.Element:
    return h.div(".td-panel.td-stack")[h.h3[title], content]
