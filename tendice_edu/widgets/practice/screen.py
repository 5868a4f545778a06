"""The practice screen: a learner's home page, and the way to each other page."""

from collections.abc import Callable
from dataclasses import dataclass

import htpy as h

from tendice_edu.locales import _, ngettext
from tendice_edu.study.focus import focus_text
from tendice_edu.study.journal import Journal
from tendice_edu.study.ratings import PLACEMENT
from tendice_edu.study.records import Focus
from tendice_edu.study.roster import Roster
from tendice_edu.study.tutor import Tutor
from tendice_edu.ui.session import Screen, Ui
from tendice_edu.widgets import parts
from tendice_edu.widgets.practice.focus_form import FocusForm
from tendice_edu.widgets.practice.lanes import lanes, learner_title
from tendice_edu.widgets.practice.my_progress import MyProgress
from tendice_edu.widgets.practice.who import Who
from tendice_edu.widgets.practice.workout import Workout


@dataclass
class Settings:
    roster: Roster
    fixed: Focus
    count: int
    clock: bool
    locked: bool
    seed: int


class Practice:
    def __init__(self, ui: Ui, settings: Settings, name: str | None) -> None:
        self._ui = ui
        self._settings = settings
        self._page: Screen
        self._journal: Journal | None = None
        if name is None:
            self._ask_who()
        else:
            self._welcome(settings.roster.open(name))

    def _show(self, page: Screen) -> None:
        self._page = page

    def _ask_who(self) -> None:
        if self._settings.locked and self._journal:
            self._welcome(self._settings.roster.open(self._journal.profile.name))
        else:
            self._journal = None
            self._page = Who(self._ui, self._settings.roster, self._welcome)

    def _welcome(self, journal: Journal) -> None:
        self._journal = journal
        tutor = Tutor(journal, self._settings.seed, self._settings.fixed)
        self._page = Home(self._ui, self._settings, tutor, self._show, self._ask_who)

    def draw(self) -> h.Node:
        # The file may become writable at any time, and then the warning should go.
        warning = (
            self._journal.warning(self._settings.locked)
            if self._journal and not self._journal.save()
            else None
        )
        return [
            parts.feedback(warning, "problem") if warning else None,
            h.div(".td-stack")[self._page.draw()],
        ]


class Home:
    def __init__(
        self,
        ui: Ui,
        settings: Settings,
        tutor: Tutor,
        show: Callable[[Screen], None],
        leave: Callable[[], None],
    ) -> None:
        self._ui = ui
        self._settings = settings
        self._tutor = tutor
        self._show = show
        self._leave = leave
        self._form: FocusForm | None = None

    def _come_home(self) -> None:
        self._form = None
        self._show(self)
        self._tutor.journal.synchronise()

    def _someone_else(self) -> None:
        self._leave()

    def _start(self) -> None:
        settings, journal = self._settings, self._tutor.journal
        journal.synchronise()
        if journal.profile.deleted:
            self._ui.notify(_("This progress has been deleted somewhere else. You can start afresh."), "info")
            self._leave()
            return
        self._show(
            Workout(self._ui, self._tutor, settings.count, settings.clock, self._start, self._come_home)
        )

    def _my_progress(self) -> None:
        roster = None if self._settings.locked else self._settings.roster
        self._show(MyProgress(self._ui, self._tutor.journal, roster, self._come_home, self._leave))

    def _choose(self) -> None:
        self._form = FocusForm(self._ui, self._tutor.focus, self._chosen)

    def _chosen(self, focus: Focus) -> None:
        self._tutor.journal.set_focus(focus)
        self._ui.announce(focus_text(focus))
        self._come_home()

    def _clock(self) -> None:
        self._settings.clock = "clock" in self._ui.fields

    def draw(self) -> h.Node:
        ui, settings, journal = self._ui, self._settings, self._tutor.journal
        title = learner_title(journal.profile.name)
        if self._form:
            back = ui.button(_("Back"), self._come_home)
            return [parts.header(title, back), self._form.draw(_("What would you like to practise?"))]
        switch = (
            None if settings.locked else ui.button(_("Someone else"), self._someone_else, kind="td-quiet")
        )
        start = ngettext("Start {count} puzzle", "Start {count} puzzles", settings.count).format(
            count=settings.count
        )
        return [
            parts.header(title, ui.button(_("My progress"), self._my_progress), switch),
            parts.prompt(self._greeting()),
            lanes(self._tutor.mastery.ratings),
            h.div(".td-c-start")[
                h.div(".td-row")[
                    h.span(".td-chip")[focus_text(self._tutor.focus)],
                    None if settings.fixed else ui.button(_("Change"), self._choose, kind="td-quiet"),
                ],
                ui.button(start, self._start, kind="td-primary td-big", data_focus=True),
                parts.checkbox(
                    _("Show a clock"), "clock", settings.clock, **ui.on(self._clock, repeatable=True)
                ),
            ],
            (h.p(".td-soft")[note] for note in journal.damage()),
        ]

    def _greeting(self) -> str:
        attempts = self._tutor.journal.attempts
        if not attempts:
            return _("Welcome! Do some puzzles, and I will find the ones that are just right for you.")
        if len(attempts) < PLACEMENT:
            return _("Good start! A few more puzzles, and I will know what suits you.")
        return ngettext(
            "You have done {count} puzzle. Each one helps you swim further.",
            "You have done {count} puzzles. Each one helps you swim further.",
            len(attempts),
        ).format(count=len(attempts))
