"""Deleted learners, who can be brought back until their deletion is made final."""

from collections.abc import Callable, Sequence

from tendice_edu import markup as h
from tendice_edu.learners.store.learner import Learner, Listed, changed_elsewhere
from tendice_edu.locales import _
from tendice_edu.ui.session import Ui


class DeletedLearners:
    def __init__(self, ui: Ui, on_change: Callable[[], None]) -> None:
        self._ui = ui
        self._on_change = on_change
        self._learners: Sequence[Listed] = ()
        self._asking: Listed | None = None

    def _still_deleted(self, place: int) -> Learner:
        """Another tab may have brought the learner back, or erased them, since this list was drawn."""
        self._asking = None
        learner = self._learners[place].open()
        if not learner.is_deleted():
            self._on_change()
            raise changed_elsewhere()
        return learner

    def _undo(self, place: int) -> None:
        self._ui.notify(self._still_deleted(place).restore(), "good")
        self._on_change()

    def _ask(self, place: int | None) -> None:
        self._asking = None if place is None else self._learners[place]

    def _erase(self, place: int) -> None:
        self._still_deleted(place).erase()
        name = self._learners[place].profile.name
        self._ui.notify(_("The progress of {name} is gone for good.").format(name=name), "info")
        self._on_change()

    def draw(self, learners: Sequence[Listed]) -> h.Node:
        self._learners = learners
        if not learners:
            return None
        return h.div(".td-panel.td-stack")[h.h3[_("Deleted learners")], map(self._row, range(len(learners)))]

    def _row(self, place: int) -> h.Element:
        ui, name = self._ui, self._learners[place].profile.name
        if self._asking == self._learners[place]:
            words = _("Delete {name} for good? This cannot be undone.").format(name=name)
            buttons = [
                ui.button(_("Yes, delete for good"), self._erase, place),
                ui.button(_("No, keep"), self._ask, None, kind="td-primary", data_focus=True),
            ]
        else:
            words = name
            buttons = [
                ui.button(_("Undo"), self._undo, place),
                ui.button(_("Delete for good"), self._ask, place, kind="td-quiet"),
            ]
        return h.div(".td-row", role="group", aria_label=name)[h.strong(".td-c-words")[words], buttons]
