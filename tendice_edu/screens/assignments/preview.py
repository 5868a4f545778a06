"""An assignment as a pupil meets it. Whatever is done goes into a folder that is thrown away."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from tendice_edu import markup as h
from tendice_edu.learners.assignments import Assignment
from tendice_edu.learners.recorder import Recorder
from tendice_edu.locales import _
from tendice_edu.screens.catalogue import PUZZLES, WORDS
from tendice_edu.screens.class_parts.setting import Dealer
from tendice_edu.screens.work.opening import open_activity
from tendice_edu.ui.session import Ui
from tendice_edu.workspace import Workspace


class Preview:
    def __init__(self, ui: Ui, work: Assignment, on_end: Callable[[], None]) -> None:
        self._ui, self._on_end = ui, on_end
        codes = work.codes or next(iter(work.own_codes.values()), ())
        if not codes and work.activity in (PUZZLES, WORDS):
            codes = Dealer(work, ui.workspace).deal(None)
        self._kept = ui.workspace, ui.recorder, ui.title, ui.bookmark, set(ui.saves_in)
        self._scratch = TemporaryDirectory()
        ui.workspace = Workspace(ui.workspace.shared, Path(self._scratch.name))
        ui.recorder, ui.bookmark = Recorder(), ""
        try:
            self._activity = open_activity(
                ui, work, codes, _("A pupil"), ui.workspace.progress, work.shows_solutions
            )
        except BaseException:
            self._restore()
            raise

    def _restore(self) -> None:
        ui = self._ui
        ui.workspace, ui.recorder, ui.title, ui.bookmark, ui.saves_in = self._kept
        self._scratch.cleanup()

    def _end_preview(self) -> None:
        self._restore()
        self._on_end()

    def draw(self) -> h.Node:
        page = [
            h.div(".td-notice.td-as-preview")[
                h.b(".td-grow")[_("This is what a pupil sees. Nothing that you do here is recorded.")],
                self._ui.button(_("End the preview"), self._end_preview),
            ],
            h.div(".td-stack")[self._activity.draw()],
        ]
        self._ui.bookmark = self._kept[3]
        return page
