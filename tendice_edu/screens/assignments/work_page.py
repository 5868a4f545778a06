"""One assignment, for the teacher: its grid, and a page with its link and all that can be done with it."""

from collections.abc import Callable

from tendice_edu import markup as h
from tendice_edu.art.qr import LONGEST_LINK, qr_svg
from tendice_edu.errors import TenDiceError
from tendice_edu.learners.assignments import Assignment, Assignments, Solutions
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.groups import Groups
from tendice_edu.locales import _
from tendice_edu.printing.pdf.renderer import MAX_TITLE_LENGTH, MEDIA_TYPE
from tendice_edu.screens.assignments.form import solution_choices
from tendice_edu.screens.assignments.missed import missed_codes
from tendice_edu.screens.assignments.preview import Preview
from tendice_edu.screens.catalogue import ASSIGNABLE, PUZZLES, WORDS, WORK
from tendice_edu.screens.class_parts.audience import audience_text
from tendice_edu.screens.class_parts.carried import carried, has_a_link_each
from tendice_edu.screens.class_parts.dates import due_text
from tendice_edu.screens.class_parts.setting import MOST, set_work
from tendice_edu.screens.work_grid.grid import WorkGrid
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

_GRID, _MORE, _LARGE, _DELETING = "grid", "more", "large", "deleting"


class WorkPage:
    def __init__(
        self,
        ui: Ui,
        classroom: Classroom,
        work: Assignment,
        on_back: Callable[[], None],
        on_set: Callable[[Assignment], None],
        on_copy: Callable[[Assignment], None],
    ) -> None:
        self._ui, self._classroom, self._work = ui, classroom, work
        self._on_back, self._on_set, self._on_copy = on_back, on_set, on_copy
        self._store, self._grid = Assignments(classroom), WorkGrid(ui, classroom, work)
        self._is_carried = bool(ui.class_link) and not ui.workspace.served_class and not work.on_paper
        # Without a server, the link is the only way to the pupils.
        self._part = _MORE if self._is_carried else _GRID
        self._preview: Preview | None = None
        self._link_for = 0

    def _back(self) -> None:
        self._on_back()

    def _go(self, part: str) -> None:
        self._part = part

    def _close_work(self) -> None:
        self._work = self._store.change(self._work.id, closed=True)

    def _reopen_work(self) -> None:
        self._work = self._store.change(self._work.id, closed=False)

    def _show_answers(self) -> None:
        held = self._work.released_from or self._work.solutions
        self._work = self._store.change(self._work.id, solutions=Solutions.AT_ONCE, released_from=held)
        if self._is_carried:
            self._ui.notify(_("The link has changed. Give out the new one, to show the answers."), "info")
        else:
            self._ui.notify(_("Pupils can now see the answers."), "good")

    def _copy(self) -> None:
        self._on_copy(self._work)

    def _delete_work(self) -> None:
        self._store.delete(self._work)
        self._on_back()

    def _start_preview(self) -> None:
        self._preview = Preview(self._ui, self._work, self._preview_ended)

    def _preview_ended(self) -> None:
        self._preview = None

    def _set_missed(self) -> None:
        work = self._work
        if not (missed := missed_codes(self._classroom, work)):
            return self._ui.notify(_("Nobody has missed a question so far."), "info")
        is_words, title = work.activity == WORDS, _("Another go: {title}").format(title=work.title)
        again = set_work(
            self._ui.workspace,
            self._classroom,
            WORDS if is_words else PUZZLES,
            {name: work.options.get(name, "") for name in ("translations", "choices") if is_words},
            own_codes=missed,
            title=self._store.free_title(title, MAX_TITLE_LENGTH),
            solutions=work.solutions,
        )
        self._ui.announce(_("The work is set."))
        return self._on_set(again)

    def _print(self) -> None:
        # Imported here, so that the screen opens without the printing code.
        from tendice_edu.screens.assignments.printing import printed

        link = None if self._work.activity in MOST else self._link()
        printout = printed(self._ui, self._classroom, self._work, link)
        for note in printout.notes:
            self._ui.notify(note, "info")
        self._ui.download(printout.file_name, printout.pdf, MEDIA_TYPE)

    def _choose_link(self) -> None:
        places = map(str, range(len(self._store.members(self._work))))
        self._link_for = next((int(place) for place in places if place == self._ui.fields.get("link")), 0)

    def _link(self) -> str | None:
        work, options = self._work, {"id": self._work.id}
        if self._ui.class_link is None or work.on_paper:
            return None
        if self._is_carried:
            members = self._store.members(work)[self._link_for :] if has_a_link_each(work) else []
            options = carried(work, members[0].key if members else "")
        return self._ui.class_link(f"play/{WORK}", options)

    def draw(self) -> h.Node:
        ui = self._ui
        if self._preview:
            return self._preview.draw()
        if (work := self._store.find(self._work.id)) is None:
            return [parts.prompt(_("That work has been deleted.")), h.div[ui.button(_("Back"), self._back)]]
        self._work, title = work, self._grid.masked(work.title)
        if self._part == _GRID:
            back = ui.button("←", self._back, aria_label=_("All assignments"))
            more = ui.button(_("More…") if work.on_paper else _("Link, print…"), self._go, _MORE)
            return self._grid.draw(back, h.h2[title], more)
        if self._part == _LARGE:
            return [
                parts.header(title, ui.button(_("Back"), self._go, _MORE, data_focus=True)),
                h.div(".td-as-large")[_qr_code(self._link())],
            ]
        grid = ui.button(_("See the grid"), self._go, _GRID, kind="td-primary")
        return [
            parts.header(title, ui.button(_("All assignments"), self._back), grid),
            h.div(".td-row")[(h.span(".td-chip")[fact] for fact in self._facts() if fact)],
            h.div(".td-columns")[
                not work.on_paper and h.div(".td-panel.td-stack")[self._draw_link()],
                h.div(".td-panel.td-stack")[
                    self._draw_question() if self._part == _DELETING else self._draw_actions()
                ],
            ],
        ]

    def _facts(self) -> list[str | None]:
        work, activity = self._work, ASSIGNABLE.get(self._work.activity)
        who = audience_text(work.pupils, Groups(self._classroom).all(), self._classroom.members())
        answers = _("{label}: {value}").format(
            label=_("Answers show"), value=solution_choices()[work.solutions]
        )
        return [
            _("Closed") if work.closed else None,
            _("On paper") if work.on_paper else _(activity.title) if activity else None,
            self._grid.masked(who),
            due_text(work.due) if work.due else None,
            answers if work.total and not work.on_paper else None,
        ]

    def _draw_link(self) -> h.Node:
        ui, work = self._ui, self._work
        try:
            link = self._link()
        except TenDiceError as error:
            return parts.feedback(str(error), "problem")
        if link is None:
            return h.p[_("Pupils find it on their home page, once they have said who they are.")]
        names = dict(enumerate(self._grid.masked(one.name) for one in self._store.members(work)))
        has_code = len(link) <= LONGEST_LINK
        return [
            self._is_carried
            and has_a_link_each(work)
            and parts.select(
                _("The link for"), "link", names, self._link_for, **ui.on(self._choose_link, repeatable=True)
            ),
            h.div(".td-as-share")[
                _qr_code(link),
                h.div(".td-stack.td-grow")[
                    h.p[
                        _("Give pupils this link. They hand in a file, which you add in the class report.")
                        if self._is_carried
                        else _("It is on your pupils’ home pages. This link opens it too.")
                        if not work.closed
                        else _("It is closed, so this link opens nothing for now.")
                    ],
                    has_code and ui.button(_("Show it large"), self._go, _LARGE),
                    h.button(".td-button", type="button", data_copy=_("The link is copied."))[
                        _("Copy the link")
                    ],
                    h.span(role="status"),
                ],
            ],
            h.p(".td-link.td-as-link", translate="no", tabindex="0")[link],
            self._is_carried and h.small[_("Closing or deleting the work does not stop a link that is out.")],
        ]

    def _draw_actions(self) -> h.Node:
        button, work = self._ui.button, self._work
        is_known, on_screen = work.activity in ASSIGNABLE, not work.on_paper
        printing = (
            _("Print a sheet for each pupil") if work.activity in MOST else _("Print a slip for each pupil")
        )
        is_held = on_screen and work.solutions is not Solutions.AT_ONCE
        switch = (_("Open it again"), self._reopen_work) if work.closed else (_("Close it"), self._close_work)
        return h.div(".td-as-actions")[
            bool(work.total) and button(_("Set the ones they missed"), self._set_missed),
            is_held and button(_("Show the answers now"), self._show_answers),
            is_known and on_screen and button(printing, self._print, repeatable=True),
            is_known and on_screen and button(_("Preview as a pupil"), self._start_preview),
            is_known and button(_("Make a copy") if on_screen else _("Set it on screen"), self._copy),
            button(*switch),
            button(_("Delete"), self._go, _DELETING, kind="td-quiet"),
        ]

    def _draw_question(self) -> h.Node:
        return [
            parts.prompt(_("Delete this work? What pupils have done stays in their progress.")),
            h.div(".td-row")[
                self._ui.button(_("No, keep it"), self._go, _MORE, kind="td-primary", data_focus=True),
                self._ui.button(_("Yes, delete it"), self._delete_work),
            ],
        ]


def _qr_code(link: str | None) -> h.Node:
    if link is None or len(link) > LONGEST_LINK:
        return None
    return h.div(".td-as-qr", role="img", aria_label=_("QR code of the link"))[qr_svg(link)]
