"""One assignment as a grid of pupils by questions, which fills in as they work."""

import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tendice_edu import markup as h
from tendice_edu.learners.assignments import Assignment, Assignments
from tendice_edu.learners.classroom import Classroom, Member
from tendice_edu.learners.store import watchers
from tendice_edu.learners.store.records import Outcome, Record, Task
from tendice_edu.learners.stuck import Here, stuck
from tendice_edu.learners.task_records import by_place, task_records
from tendice_edu.locales import _
from tendice_edu.screens.work_grid import details
from tendice_edu.screens.work_grid.marker import Marker
from tendice_edu.screens.work_grid.names import Names
from tendice_edu.screens.work_grid.questions import Question
from tendice_edu.screens.work_grid.rows import Row, cell_label, legend, symbol, toggle
from tendice_edu.ui.session import Ui

ROWS_A_PAGE, COLUMNS_A_PAGE = 40, 30
POLL_SECONDS = 10
# News is gathered for at least so long, and for longer where drawing is slow, before it is drawn.
GATHER_SECONDS = 0.04
_RESTS_A_DRAWING, _LONGEST_GATHERING = 3, 1
_MOST_STUCK = 12


class WorkGrid:
    """A screen keeps one of these while it shows the assignment. It is live for as long as it is drawn."""

    def __init__(self, ui: Ui, classroom: Classroom | None, assignment: Assignment) -> None:
        self._ui, self._classroom, self._assignment = ui, classroom, assignment
        self._given: Mapping[Member, Sequence[Record]] = {}
        self._names = Names(classroom.files / "names-hidden" if classroom else None)
        # Neither the rows nor the list of who is stuck may move under a finger, so both orders are kept.
        self._order: dict[str, int] = {}
        self._stuck: list[str] = []
        self._first_row = self._first_column = 0
        self._is_compact = False
        self._marker: Marker | None = None
        self._cell: tuple[int, int] | None = None
        self._column: details.Column | None = None
        self._came_from: tuple[int, int] | None = None
        self._drawing_seconds = 0.0
        self._lines: dict[int, tuple[object, h.Element, dict[str, Any]]] = {}
        if classroom:
            ui.saves_in.add(classroom.folder)
            self._names.meet(classroom.members())
        if assignment.on_paper:
            self._mark_paper()

    @classmethod
    def of_records(cls, ui: Ui, task: Task, records: Mapping[Member, Sequence[Record]]) -> "WorkGrid":
        """Return the grid of work that is known only from its records."""
        grid = cls(ui, None, Assignment(task.title, "", task.total, id=task.id))
        grid._given = records
        return grid

    @property
    def names_hidden(self) -> bool:
        return self._names.are_hidden

    def masked(self, text: str) -> str:
        return self._names.masked(text)

    def _rows(self) -> list[Row]:
        task, names, live = self._assignment.task, self._names, self._ui.live
        records = self._given
        if classroom := self._classroom:
            self._assignment = Assignments(classroom).find(task.id) or self._assignment
            everyone, problems = classroom.members(), list[str]()
            members = [member for member in everyone if self._assignment.is_for(member.key)]
            found = task_records(classroom, task.id, members, problems)
            records = {member: found[member.key] for member in members}
            if problems:
                self._ui.notify(_("A pupil’s file cannot be read.") if names.are_hidden else problems[0])
        names.meet(everyone if classroom else list(records))
        present, rows = live.present(task.id), []
        for member, own in records.items():
            seen = present.get(member.key)
            here, places = seen and Here(seen.place, live.now() - seen.since), by_place(task, own)
            number, total = names.numbers[member.key], self._assignment.task_for(member.key).total
            why = None if self._assignment.closed else stuck(places, total, here)
            rows.append(Row(member, number, names.shown(member), total, own, places, here, why))
        if names.are_hidden:
            rows.sort(key=lambda row: row.number)
        for row in sorted(rows, key=lambda row: not (row.stuck and self._marker is None)):
            self._order.setdefault(row.member.key, len(self._order))
        return sorted(rows, key=lambda row: self._order[row.member.key])

    def _hear_news(self) -> None:
        """This runs in a pupil's action, which must not wait for the drawing."""
        if self._ui.is_seen():
            wait = min(max(GATHER_SECONDS, _RESTS_A_DRAWING * self._drawing_seconds), _LONGEST_GATHERING)
            timer = threading.Timer(wait, self._ui.later)
            timer.daemon = True
            timer.start()

    def _look(self) -> None:
        """The drawing that follows reads what other processes have written."""

    def _refresh(self) -> None:
        self._order, self._first_row = {}, 0

    def _hide_names(self) -> None:
        self._names.toggle()
        self._cell, self._came_from, self._stuck = None, None, []
        self._refresh()
        self._ui.notices.clear()

    def _pause(self) -> None:
        self._ui.live.pause()

    def _resume(self) -> None:
        self._ui.live.resume()

    def _mark_paper(self) -> None:
        classroom, was_marking = self._classroom, self._marker is not None
        self._marker = None
        if classroom and not was_marking:
            self._marker = Marker(self._ui, classroom, self._assignment, self._rows)
        self._came_from = None
        self._refresh()

    def _compact(self) -> None:
        self._is_compact = not self._is_compact

    def _show_from(self, row: int, column: int) -> None:
        self._first_row, self._first_column = row, column

    def _open_cell(self, number: int, place: int) -> None:
        self._cell = self._came_from = number, place

    def _open_column(self, place: int) -> None:
        self._column, self._came_from = details.Column(self._ui, place, self.masked), (0, place)

    def _to_grid(self) -> None:
        self._cell = self._column = None

    def _planned(self, row: Row, place: int) -> Question | None:
        codes = (
            self._marker.marking(row).codes if self._marker else self._assignment.codes_for(row.member.key)
        )
        return Question.of_code(codes[place]) if place < len(codes) else None

    def draw(self, *heading: h.Node) -> h.Node:
        """`heading` stands at the start of the row of tools."""
        if not self._ui.workspace.served_class:
            return self._draw(heading)
        watchers.watch(self._assignment.id, self._hear_news, once=True)
        began, drawn = time.thread_time(), self._draw(heading)
        self._drawing_seconds = time.thread_time() - began
        return drawn

    def _draw(self, heading: h.Node) -> h.Node:
        ui, rows = self._ui, self._rows()
        total = self._assignment.total or max([1, *(len(row.places) for row in rows)])
        row = next((row for row in rows if self._cell and row.number == self._cell[0]), None)
        if row and self._cell:
            place = self._cell[1]
            title = _("{name}, question {number}").format(name=row.name, number=place + 1)
            heading = self._way_back(title, place, total, row.number)
            body = details.tries(row, place, self._planned(row, place), self.masked)
        elif column := self._column:
            title = _("Question {number}").format(number=column.place + 1)
            heading = self._way_back(title, column.place, total)
            body = column.draw(rows, lambda row: self._planned(row, column.place))
        elif rows:
            body = self._overview(rows, total)
        else:
            body = h.p(".td-panel")[_("There are no pupils here yet. Add them to the class, and come back.")]
        is_detail = bool(row or self._column)
        return h.div(".td-stack.td-wg")[
            h.div(".td-wg-bar")[h.div(".td-row.td-wg-heading")[heading], self._tools(is_detail)],
            h.div(".td-stack", data_id="detail" if is_detail else "grid")[body],
            ui.poll(POLL_SECONDS, self._look) if self._classroom and not self._marker else None,
        ]

    def _way_back(self, title: str, place: int, total: int, *number: int) -> h.Node:
        ui, opener = self._ui, self._open_cell if number else self._open_column
        neighbours = (("‹", place - 1, _("Previous question")), ("›", place + 1, _("Next question")))
        return [
            ui.button(_("Back to the grid"), self._to_grid, data_focus=True),
            h.h2[title],
            (
                ui.button(
                    sign, opener, *number, to, repeatable=True, disabled=not 0 <= to < total, aria_label=said
                )
                for sign, to, said in neighbours
            ),
        ]

    def _tools(self, is_detail: bool) -> h.Node:
        ui, work = self._ui, self._assignment
        hidden = str(self.names_hidden).lower()
        tools = [ui.button(_("Hide names"), self._hide_names, aria_pressed=hidden)]
        if self._classroom and (work.codes or work.own_codes) and not is_detail:
            is_on = str(self._marker is not None).lower()
            tools.append(ui.button(_("Mark paper"), self._mark_paper, aria_pressed=is_on))
        if self._classroom and ui.workspace.served_class and not ui.workspace.pupil:
            if ui.live.is_paused:
                tools.append(ui.button(_("Resume"), self._resume, kind="td-primary"))
            else:
                tools.append(ui.button(_("Pause the class"), self._pause))
        return h.div(".td-row")[tools]

    def _overview(self, rows: Sequence[Row], total: int) -> h.Node:
        marker = self._marker
        strip = marker.tools(rows) if marker else self._who_is_stuck(rows)
        if self._first_row >= len(rows):
            self._first_row = 0
        page = rows[self._first_row : self._first_row + ROWS_A_PAGE]
        places = range(self._first_column, min(total, self._first_column + COLUMNS_A_PAGE))
        if self._is_compact and not marker:
            content = h.div(".td-wg-tiles")[(self._tile(row, places) for row in page)]
        else:
            content = h.table(data_arrows=True, aria_label=self.masked(self._assignment.title))[
                h.thead[
                    h.tr[
                        h.td(".td-wg-name")[h.div[h.small[_("How many got it wrong")]]],
                        self._headers(rows, places),
                        [h.td(".td-wg-absent"), h.td(".td-wg-end")] if marker else None,
                    ]
                ],
                h.tbody[(self._kept_line(row, places, at) for at, row in enumerate(page))],
            ]
        pagers = [*self._pager(len(rows), True), *self._pager(total, False)]
        layout = {"td-wg-paged": pagers, "td-wg-marking": marker}
        return [
            h.div(".td-row.td-wg-strip")[strip],
            h.div(class_=["td-scroll td-wg-table", layout])[content],
            h.div(".td-row")[pagers] if pagers else None,
            h.p(".td-row")[marker.summary()] if marker else legend(),
        ]

    def _who_is_stuck(self, rows: Sequence[Row]) -> h.Node:
        ui, now = self._ui, {row.member.key: row for row in rows if row.stuck}
        self._stuck = [key for key in dict.fromkeys([*self._stuck, *now]) if key in now]
        buttons = [
            ui.button(
                [h.b[row.name], h.small[row.stuck.reason]],
                self._open_cell,
                row.number,
                row.stuck.place,
                kind="td-wg-stuck",
            )
            for row in map(now.__getitem__, self._stuck[:_MOST_STUCK])
            if row.stuck
        ]
        said = _("Stuck now: {count}").format(count=len(now)) if now else _("Nobody is stuck now.")
        return [
            h.div(".td-grow.td-scroll.td-wg-alerts")[h.b[said], buttons],
            toggle(ui, _("At a glance"), self._compact, self._is_compact),
            ui.button(_("Refresh"), self._refresh, repeatable=True),
        ]

    def _pager(self, count: int, of_rows: bool) -> Iterator[h.Element]:
        first, size = (self._first_row, ROWS_A_PAGE) if of_rows else (self._first_column, COLUMNS_A_PAGE)
        if count <= size:
            return
        said = _("Pupils {first}–{last} of {count}") if of_rows else _("Questions {first}–{last} of {count}")
        for sign, to in (("‹", first - size), ("›", first + size)):
            # Either end leads round to the other.
            to = 0 if to >= count else (count - 1) // size * size if to < 0 else to
            label = said.format(first=to + 1, last=min(count, to + size), count=count)
            start = (to, self._first_column) if of_rows else (self._first_row, to)
            yield self._ui.button(sign, self._show_from, *start, repeatable=True, aria_label=label)
            if sign == "‹":
                yield h.b[said.format(first=first + 1, last=min(count, first + size), count=count)]

    def _headers(self, rows: Sequence[Row], places: range) -> Iterator[h.Element]:
        for place in places:
            wrong = sum(row.places[place].outcome is Outcome.WRONG for row in rows if place in row.places)
            button = h.button(
                self._ui.on(self._open_column, place),
                type="button",
                aria_label=_("Question {number}. Wrong: {count}").format(number=place + 1, count=wrong),
                tabindex=None if place == places[0] else "-1",
                data_focus=self._came_from == (0, place),
            )
            yield h.th(scope="col")[button[place + 1, h.small[wrong or None]]]

    def _name(self, row: Row) -> h.Node:
        flag = row.stuck and h.span(".td-wg-flag", role="img", aria_label=row.stuck.reason)["!"]
        return [flag, h.b[row.name], h.small[f"{row.done}/{row.total}" if row.total else row.done]]

    def _kept_line(self, row: Row, places: range, at: int) -> h.Element:
        """News changes a row or two. The others keep their HTML and their offers."""
        if self._marker:
            return self._line(row, places, at == 0)
        ui, shown = self._ui, (row._replace(here=None), row.here and row.here.place, places, self._came_from)
        if at not in self._lines or self._lines[at][0] != shown:
            others, ui.offers = ui.offers, {}
            self._lines[at], ui.offers = (shown, self._line(row, places, at == 0), ui.offers), others
        _shown, line, offers = self._lines[at]
        ui.offers |= offers
        return line

    def _line(self, row: Row, places: range, is_first: bool) -> h.Element:
        marker = self._marker
        name = h.th(".td-wg-name", scope="row")[
            h.div[self._name(row), marker.sheet_field(row) if marker else None]
        ]
        return h.tr[name, marker.cells(row, places) if marker else self._cells(row, places, is_first)]

    def _cells(self, row: Row, places: range, is_first: bool) -> Iterator[h.Element]:
        for place in places:
            if 0 < row.total <= place:
                yield h.td
                continue
            state = row.state(place)
            yield h.td[
                h.button(
                    self._ui.on(self._open_cell, row.number, place),
                    type="button",
                    aria_label=cell_label(row, place, state.spoken),
                    tabindex=None if is_first and place == places[0] else "-1",
                    data_state=state.value,
                    data_here=row.here is not None and row.here.place == place,
                    data_focus=self._came_from == (row.number, place),
                )
            ]

    def _tile(self, row: Row, places: range) -> h.Element:
        place = row.stuck.place if row.stuck else max(row.places, default=0)
        return h.button(self._ui.on(self._open_cell, row.number, place), type="button")[
            h.span(".td-wg-who")[self._name(row)], h.span(".td-wg-marks")[map(symbol, map(row.state, places))]
        ]
