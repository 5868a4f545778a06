"""Choosing which operations and times tables to practise. Learners and teachers use the same form."""

from collections.abc import Callable

from tendice_edu import markup as h
from tendice_edu.arithmetic.facts import TABLES
from tendice_edu.arithmetic.notation import operation_name, sign, tables_text
from tendice_edu.arithmetic.operations import OPERATIONS
from tendice_edu.learners.coach.focus import WITH_TABLES, focus_text
from tendice_edu.learners.store.records import Focus
from tendice_edu.locales import _
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui


class FocusForm:
    def __init__(self, ui: Ui, focus: Focus, on_done: Callable[[Focus], None]) -> None:
        self._ui = ui
        self._operations, self._tables = set(focus.operations), set(focus.tables)
        self._on_done = on_done

    @property
    def _focus(self) -> Focus:
        return Focus(tuple(one for one in OPERATIONS if one in self._operations), tuple(sorted(self._tables)))

    def _operation(self, place: int) -> None:
        self._operations ^= {OPERATIONS[place]}
        if self._operations and self._operations.isdisjoint(WITH_TABLES):
            self._tables.clear()
        self._ui.announce(focus_text(self._focus))

    def _table(self, table: int) -> None:
        self._tables ^= {table}
        if self._operations and self._operations.isdisjoint(WITH_TABLES):
            self._operations.add(WITH_TABLES[0])
        self._ui.announce(focus_text(self._focus))

    def _done(self) -> None:
        self._on_done(self._focus)

    def _everything(self) -> None:
        self._on_done(Focus())

    def draw(self, question: str) -> h.Node:
        ui = self._ui
        operations = (
            ui.button(
                [h.span(".td-maths", aria_hidden="true")[sign(operation)], operation_name(operation)],
                self._operation,
                place,
                kind="td-big",
                repeatable=True,
                aria_pressed=str(operation in self._operations).lower(),
            )
            for place, operation in enumerate(OPERATIONS)
        )
        tables = (
            ui.button(
                str(table),
                self._table,
                table,
                kind="td-c-table",
                repeatable=True,
                aria_label=tables_text((table,)),
                aria_pressed=str(table in self._tables).lower(),
            )
            for table in sorted({*TABLES, *self._tables})
        )
        return [
            parts.prompt(question),
            h.div(".td-panel.td-stack.td-c-choices")[h.h3[_("Operations")], h.div(".td-row")[operations]],
            h.div(".td-panel.td-stack.td-c-choices")[h.h3[_("Times tables")], h.div(".td-row")[tables]],
            h.div(".td-row")[
                ui.button(_("Done"), self._done, kind="td-primary td-big"),
                ui.button(_("A bit of everything"), self._everything),
            ],
        ]
