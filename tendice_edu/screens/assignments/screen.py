"""The teacher's list of assignments, and the way to each other page."""

from tendice_edu import markup as h
from tendice_edu.chance import Chance
from tendice_edu.learners.assignments import Assignment, Assignments
from tendice_edu.learners.classroom import Classroom, Member
from tendice_edu.learners.groups import Group, Groups
from tendice_edu.learners.marking import Marking
from tendice_edu.learners.standing import standings
from tendice_edu.locales import _, ngettext
from tendice_edu.locales.dates import day_text
from tendice_edu.screens.assignments.form import WorkForm
from tendice_edu.screens.assignments.groups_page import GroupsPage
from tendice_edu.screens.assignments.work_page import WorkPage
from tendice_edu.screens.catalogue import ASSIGNABLE
from tendice_edu.screens.class_parts.audience import audience_text
from tendice_edu.screens.class_parts.dates import due_text
from tendice_edu.ui import parts
from tendice_edu.ui.session import Screen, Ui

_ON_A_PAGE = 10
_LOOK_SECONDS = 5
_GROUPS = "groups"


class AssignmentsScreen:
    """A bookmark is an assignment's id, or the page of groups."""

    def __init__(self, ui: Ui, classroom: Classroom, chance: Chance) -> None:
        self._chance = chance
        self._ui, self._classroom, self._store = ui, classroom, Assignments(classroom)
        self._page: Screen | None = None
        self._first = 0
        if ui.bookmark == _GROUPS:
            self._edit_groups()
        elif work := self._store.find(ui.bookmark):
            self._show(work)

    def fits_link(self) -> bool:
        """Whoever comes from the teacher's first page expects the newest of the list."""
        return self._page is None and not self._first

    def _to_list(self) -> None:
        self._page, self._ui.bookmark = None, ""

    def _new(self, name: str) -> None:
        seed, self._first = self._chance.below(10**9), 0
        self._page = WorkForm(self._ui, self._classroom, ASSIGNABLE[name], seed, self._show, self._to_list)

    def _copy(self, work: Assignment) -> None:
        self._new(work.activity)
        assert isinstance(self._page, WorkForm)
        self._page.fill_from(work)

    def _open(self, work_id: str) -> None:
        if work := self._store.find(work_id):
            self._show(work)

    def _show(self, work: Assignment) -> None:
        self._page = WorkPage(self._ui, self._classroom, work, self._to_list, self._show, self._copy)
        self._ui.bookmark = work.id

    def _edit_groups(self) -> None:
        self._page, self._ui.bookmark = GroupsPage(self._ui, self._classroom, self._to_list), _GROUPS

    def _turn(self, first: int) -> None:
        self._first = first

    def _look(self) -> None:
        """Each drawing reads afresh how far the pupils are."""

    def draw(self) -> h.Node:
        if self._page:
            return self._page.draw()
        ui, groups = self._ui, _("Groups") if self._classroom.is_served else _("Learners and groups")
        return [
            parts.header(_("Assignments"), ui.button(groups, self._edit_groups)),
            h.div(".td-as-new", role="group", aria_labelledby="td-as-new")[
                h.h3("#td-as-new")[_("Set new work")], h.div[map(self._new_button, ASSIGNABLE)]
            ],
            self._draw_list(),
            ui.poll(_LOOK_SECONDS, self._look),
        ]

    def _new_button(self, name: str) -> h.Element:
        activity = ASSIGNABLE[name]
        return h.button(".td-home-tile", self._ui.on(self._new, name), type="button", data_tile=name)[
            h.span(".td-home-art", aria_hidden="true")[activity.art()], h.strong[_(activity.title)]
        ]

    def _draw_list(self) -> h.Node:
        listed = sorted(self._store.all(), key=lambda work: work.closed)
        problems = [parts.feedback(problem, "problem") for problem in self._store.problems[:3]]
        if not listed:
            empty = _("Choose an activity above. Your work will be listed here, with how far each pupil is.")
            return [problems, h.p(".td-panel.td-soft")[empty]]
        first = self._first if self._first < len(listed) else 0
        groups, everyone = Groups(self._classroom).all(), self._classroom.members()
        rows = [self._row(work, groups, everyone) for work in listed[first : first + _ON_A_PAGE]]
        turns = [
            first > 0 and self._ui.button(_("Newer"), self._turn, first - _ON_A_PAGE),
            first + _ON_A_PAGE < len(listed) and self._ui.button(_("Older"), self._turn, first + _ON_A_PAGE),
        ]
        content: h.Node = [h.ul(".td-as-list")[rows], any(turns) and h.div(".td-row.td-centre")[turns]]
        return [problems, h.div(".td-as-scroll")[parts.scroller(_("Assignments"), content)]]

    def _row(self, work: Assignment, groups: list[Group], everyone: list[Member]) -> h.Element:
        members = [one for one in everyone if work.is_for(one.key)]
        pupils = standings(self._classroom, work, members)
        unmarked = (one for one, so_far in zip(members, pupils, strict=True) if not so_far.has_begun)
        absent = work.on_paper and sum(Marking(self._classroom, work, one, ()).is_absent for one in unmarked)
        begun, finished = sum(one.has_begun for one in pupils), sum(one.is_finished for one in pupils)
        if work.on_paper:
            done, state = begun, ngettext("{done} of {count} marked", "{done} of {count} marked", begun)
        elif work.total:
            done, state = (
                finished,
                ngettext("{done} of {count} finished", "{done} of {count} finished", finished),
            )
        else:
            done, state = begun, ngettext("{done} of {count} played", "{done} of {count} played", begun)
        state, others = state.format(done=done, count=len(pupils) - absent), absent or begun - done
        more = ngettext("{count} absent", "{count} absent", absent) if absent else _("{count} in progress")
        when = due_text(work.due) if work.due else _("Set {date}").format(date=day_text(work.made.date()))
        return h.li[
            h.button(".td-button", self._ui.on(self._open, work.id), type="button")[
                h.span(".td-grow")[
                    h.strong[work.title],
                    " ",
                    h.small[audience_text(work.pupils, groups, everyone), " · ", when],
                ],
                work.on_paper and h.span(".td-chip")[_("On paper")],
                work.closed and h.span(".td-chip")[_("Closed")],
                bool(pupils)
                and h.span(".td-as-state")[
                    h.span[state, " ", bool(others) and h.small["· ", more.format(count=others)]],
                    h.span(aria_hidden="true")[parts.progress(done, len(pupils) - absent or 1, state)],
                ],
            ]
        ]
