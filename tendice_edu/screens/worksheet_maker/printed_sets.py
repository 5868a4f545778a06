"""The sets that have been printed, and the way from the maker to marking one."""

from collections.abc import Sequence

from tendice_edu import markup as h
from tendice_edu.errors import TenDiceError
from tendice_edu.learners import paper
from tendice_edu.learners.assignments import Assignment, Assignments
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.groups import Groups
from tendice_edu.locales import _, ngettext
from tendice_edu.screens.class_parts.audience import audience_text
from tendice_edu.screens.work_grid.grid import WorkGrid
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

_MOST_LISTED = 100


class PrintedSets:
    def __init__(self, ui: Ui, classroom: Classroom) -> None:
        self._ui, self._classroom = ui, classroom
        self.is_open = False
        self._marking: tuple[str, WorkGrid] | None = None

    def remember(self, title: str, sheets: Sequence[paper.Printed], activity: str) -> None:
        try:
            paper.remember(self._classroom, title, sheets, activity)
        except TenDiceError as error:
            problem = _("The PDF is made, but this set cannot be kept for marking. {problem}")
            raise TenDiceError(problem.format(problem=error)) from error

    def _mark_set(self, set_id: str) -> None:
        if (printed := Assignments(self._classroom).find(set_id)) is None:
            raise TenDiceError(_("That work has been deleted."))
        self._marking = printed.title, WorkGrid(self._ui, self._classroom, printed)

    def _back(self) -> None:
        self.is_open, self._marking = self._marking is not None, None

    def draw(self) -> h.Node:
        back = self._ui.button(_("Back"), self._back)
        if self._marking:
            title, grid = self._marking
            return grid.draw(back, h.h2[grid.masked(title)])
        assignments = Assignments(self._classroom)
        printed = [one for one in assignments.all() if one.on_paper][:_MOST_LISTED]
        for problem in assignments.problems:
            self._ui.notify(problem)
        groups, everyone = Groups(self._classroom).all(), self._classroom.members()
        buttons = [self._button(one, audience_text(one.pupils, groups, everyone)) for one in printed]
        return [
            parts.header(_("Mark a printed set"), back),
            parts.scroller(_("Printed sets"), h.div(".td-columns")[buttons])
            if printed
            else h.p(".td-panel")[_("Each set that you download is listed here, ready to mark.")],
        ]

    def _button(self, printed: Assignment, audience: str) -> h.Element:
        size = ngettext("{count} question", "{count} questions", printed.total).format(count=printed.total)
        about = f"{printed.made.astimezone():%Y-%m-%d %H:%M} · {audience} · {size}"
        return self._ui.button([h.b[printed.title], about], self._mark_set, printed.id, kind="td-saved")
