"""The grid while paper is being marked: a tap for each wrong answer, and one to confirm the row."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from tendice_edu import markup as h
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import shown
from tendice_edu.learners.assignments import Assignment
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.marking import Marking
from tendice_edu.learners.paper import has_spare_sheets, spare_sheet
from tendice_edu.learners.store.learner import changed_elsewhere
from tendice_edu.locales import _, ngettext
from tendice_edu.screens.work_grid.questions import Question
from tendice_edu.screens.work_grid.rows import Row, State, cell_label, toggle
from tendice_edu.ui.session import Ui

_MOST_ANSWERS = 4
# A sum wraps only before a sign, so that no line of it reads as a false one.
_BEFORE_A_NUMBER = re.compile(r" (?=\d)")


class Marker:
    """`rows` reads the pupils afresh. No tap in a row ends the step, so a quick hand loses none."""

    def __init__(
        self, ui: Ui, classroom: Classroom, assignment: Assignment, rows: Callable[[], Sequence[Row]]
    ) -> None:
        self._ui, self._classroom, self._assignment, self._rows = ui, classroom, assignment, rows
        self._has_spares = has_spare_sheets(assignment)
        self._is_stopping = self._shows_answers = self._is_asking = False
        self._drawn: dict[int, Marking] = {}

    def marking(self, row: Row) -> Marking:
        return Marking(self._classroom, self._assignment, row.member, row.records)

    def _row(self, number: int) -> Row:
        if (row := next((row for row in self._rows() if row.number == number), None)) is None:
            raise changed_elsewhere()
        return row

    def _mark(self, number: int, place: int) -> None:
        marking = self.marking(self._row(number))
        (marking.stop_at if self._is_stopping else marking.tap)(place)
        self._is_stopping = self._is_asking = False
        self._ui.announce(_verdict(marking.mark(place)))

    def _absent(self, number: int) -> None:
        self.marking(self._row(number)).toggle_absent()

    def _sheet(self, number: int) -> None:
        typed = self._ui.fields.get(f"sheet-{number}", "").strip()
        sheet = int(typed) if typed.isdecimal() and len(typed) < 9 else None
        is_known = bool(spare_sheet(self._assignment, sheet))
        self.marking(self._row(number)).choose_sheet(sheet if is_known else None)
        if typed and not is_known:
            problem = _("No sheet without a pupil has the number “{number}”. It is at the top of the sheet.")
            raise TenDiceError(problem.format(number=shown(typed)))

    def _confirm(self, number: int) -> None:
        row = self._row(number)
        marking = self.marking(row)
        if not (marking.codes or marking.is_left_out):
            raise TenDiceError(_("Type the number of the sheet that {name} had.").format(name=row.name))
        marking.confirm()
        self._ui.announce(_("{name}: confirmed.").format(name=row.name))

    def _ask(self, is_asking: int) -> None:
        self._is_asking = bool(is_asking)

    def _confirm_all(self) -> None:
        for row in self._rows():
            self.marking(row).confirm()
        self._is_asking = False
        self._ui.announce(_("The marks are confirmed."))

    def _stopping(self) -> None:
        self._is_stopping = not self._is_stopping

    def _answers(self) -> None:
        self._shows_answers = not self._shows_answers

    def tools(self, rows: Sequence[Row]) -> h.Node:
        """This comes first in a drawing, and reads the drafts for the rest of it."""
        ui, self._drawn = self._ui, {row.number: self.marking(row) for row in rows}
        waiting = [marking for marking in self._drawn.values() if marking.changes()]
        if self._is_asking and waiting:
            perfect = sum(bool(one.marks()) and all(one.marks().values()) for one in waiting)
            question = _("Rows to confirm: {count}. Of those, with every answer right: {perfect}.")
            return [
                h.b(".td-grow")[question.format(count=len(waiting), perfect=perfect)],
                ui.button(_("Confirm them"), self._confirm_all, kind="td-primary", data_focus=True),
                ui.button(_("Cancel"), self._ask, 0),
            ]
        if self._is_stopping:
            advice = _("Tap the first question that the pupil did not reach.")
        else:
            advice = _("Tap only the wrong answers, then confirm the row. Keys: arrows, Space, Enter.")
        return [
            h.span(".td-grow.td-wg-advice")[advice],
            toggle(ui, _("Not reached"), self._stopping, self._is_stopping, data_key="n"),
            toggle(ui, _("Answers"), self._answers, self._shows_answers),
            ui.button(_("Confirm all"), self._ask, 1, kind="td-primary", disabled=not waiting),
        ]

    def cells(self, row: Row, places: range) -> Iterator[h.Element]:
        """Yield a row's cells after its name: the marks, and then its buttons."""
        ui, marking = self._ui, self._drawn[row.number]
        codes, changes, size = marking.codes, marking.changes(), marking.size
        if marking.is_damaged:
            ui.notify(
                _("The unconfirmed marks of {name} cannot be read. Mark them again.").format(name=row.name)
            )
        first = next((at for at in places if at < size and at not in marking.on_screen), None)
        for place in places:
            if place in marking.on_screen:
                label = _("Done on screen: {state}").format(state=row.state(place).spoken)
                yield h.td[h.span(".td-wg-sign", data_state=row.state(place), role="img", aria_label=label)]
            elif place >= size:
                yield h.td
            else:
                right = marking.mark(place)
                state = State.SKIPPED if right is None else State.UNAIDED if right else State.WRONG
                answers = self._answer_lines(codes[place]) if codes else []
                button = h.button(
                    ui.on(self._mark, row.number, place, repeatable=True),
                    type="button",
                    aria_label=" ".join([cell_label(row, place, _verdict(right)), *answers]),
                    tabindex=None if place == first else "-1",
                    data_state=state.value,
                    data_draft=place in changes or not codes,
                    data_space=True,
                )
                yield h.td[button[(h.small[line] for line in answers)]]
        yield from self._buttons(row, marking, bool(changes))

    def _answer_lines(self, code: object) -> list[str]:
        answers = Question.of_code(code).answers if self._shows_answers else ()
        return [
            *(_BEFORE_A_NUMBER.sub("\N{NO-BREAK SPACE}", answer) for answer in answers[:_MOST_ANSWERS]),
            *["…"] * (len(answers) > _MOST_ANSWERS),
        ]

    def _buttons(self, row: Row, marking: Marking, has_changes: bool) -> Iterator[h.Element]:
        def named(label: str) -> dict[str, Any]:
            return {"aria_label": f"{label}, {row.name}", "tabindex": "-1"}

        ui, is_done = self._ui, marking.is_confirmed or marking.is_absent
        is_absent = marking.is_left_out and not marking.on_screen
        absent = toggle(ui, _("Absent"), self._absent, is_absent, row.number, **named(_("Absent")))
        yield h.td(".td-wg-absent")[absent]
        label = _("No marks") if marking.is_absent else _("Confirmed") if is_done else _("Confirm")
        yield h.td(".td-wg-end")[
            ui.button(
                label,
                self._confirm,
                row.number,
                kind="td-wg-confirmed" if is_done else "td-primary" if has_changes else "",
                repeatable=True,
                data_enter=True,
                **named(label),
            )
        ]

    def sheet_field(self, row: Row) -> h.Node:
        if not self._has_spares or self._assignment.codes_for(row.member.key):
            return None
        sheet = self._drawn[row.number].draft.sheet
        return h.input(
            self._ui.on(self._sheet, row.number, repeatable=True),
            type="text",
            name=f"sheet-{row.number}",
            value=str(sheet or ""),
            inputmode="numeric",
            autocomplete="off",
            placeholder=_("Sheet no."),
            aria_label=_("Number of the sheet that {name} had").format(name=row.name),
        )

    def summary(self) -> h.Node:
        count = sum(one.is_confirmed for one in self._drawn.values())
        said = ngettext("{count} of {total} is confirmed.", "{count} of {total} are confirmed.", count)
        said = said.format(count=count, total=sum(not one.is_absent for one in self._drawn.values()))
        return [
            h.span(".td-soft.td-grow")[said, " ", _("Pale marks do not count yet.")],
            h.b(".td-wg-more")[_("Scroll sideways for more"), " →"],
        ]


def _verdict(right: bool | None) -> str:
    return _("left out") if right is None else _("right") if right else _("wrong")
