"""The teacher's form for the order in which the coach introduces the times tables."""

from tendice_edu import markup as h
from tendice_edu.arithmetic.facts import TABLES
from tendice_edu.arithmetic.notation import tables_text
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.coach.table_order import ENGLAND, TableOrder
from tendice_edu.locales import _, listing
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui


class TableOrderForm:
    """Tapping the tables one after another gives the new order. The rest keep theirs."""

    def __init__(self, ui: Ui, classroom: Classroom) -> None:
        self._ui, self._file = ui, TableOrder(classroom)
        self._order = self._file.read()
        self._tapped: list[int] | None = None

    def _change_order(self) -> None:
        self._order, self._tapped = self._file.read(), []

    def _teach_next(self, table: int) -> None:
        assert self._tapped is not None
        self._tapped.remove(table) if table in self._tapped else self._tapped.append(table)
        self._ui.announce(self._sentence())

    def _wanted(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys([*(self._tapped or ()), *self._order]))

    def _save_order(self) -> None:
        self._keep(self._wanted())

    def _usual_order(self) -> None:
        self._keep(ENGLAND)

    def _keep(self, order: tuple[int, ...]) -> None:
        self._file.keep(order)
        self._order, self._tapped = self._file.read(), None
        self._ui.notify(_("The order is saved."), "good")

    def _leave_order(self) -> None:
        self._tapped = None

    def _sentence(self) -> str:
        return _("Practice brings in the tables in this order: {tables}.").format(
            tables=listing(self._wanted())
        )

    def draw(self) -> h.Node:
        ui, tapped = self._ui, self._tapped
        problem = parts.feedback(self._file.problem, "problem") if self._file.problem else None
        if tapped is None:
            change = ui.button(_("Change the order"), self._change_order)
            return h.div(".td-stack")[problem, h.div(".td-row")[h.p[self._sentence()], change]]
        tables = (
            ui.button(
                table,
                self._teach_next,
                table,
                repeatable=True,
                aria_label=tables_text((table,)),
                aria_pressed=str(table in tapped).lower(),
                data_focus=table == TABLES[0],
            )
            for table in TABLES
        )
        return h.div(".td-stack")[
            h.h3[_("Tap the tables in the order in which you teach them.")],
            h.div(".td-row.td-c-choices")[tables],
            h.p[self._sentence()],
            h.div(".td-row")[
                ui.button(_("Save"), self._save_order, kind="td-primary"),
                ui.button(_("Use England’s order"), self._usual_order),
                ui.button(_("Cancel"), self._leave_order, kind="td-quiet"),
            ],
        ]
