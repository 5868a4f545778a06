"""The practice screen: a learner's home page, and the way to each other page."""

from collections.abc import Callable
from dataclasses import astuple, dataclass
from functools import partial

from tendice_edu import markup as h
from tendice_edu.arithmetic.operations import MULTIPLY, Operation
from tendice_edu.learners.coach.focus import focus_text
from tendice_edu.learners.coach.ratings import PLACEMENT
from tendice_edu.learners.coach.tutor import Tutor
from tendice_edu.learners.runner import Run, Runner
from tendice_edu.learners.store.learner import Learner
from tendice_edu.learners.store.records import Focus
from tendice_edu.learners.store.roster import Roster, key_of
from tendice_edu.locales import _, ngettext
from tendice_edu.puzzles.solutions.working import Working
from tendice_edu.screens.practice.fact_lesson import LESSON, FactLesson
from tendice_edu.screens.practice.focus_form import FocusForm
from tendice_edu.screens.practice.lanes import lanes, learner_title
from tendice_edu.screens.practice.my_progress import MyProgress
from tendice_edu.screens.practice.squares import Squares, small_grid
from tendice_edu.screens.practice.who import Who
from tendice_edu.screens.practice.workout import PRACTICE, Workout, next_question
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui


@dataclass
class Settings:
    roster: Roster
    fixed: Focus
    count: int
    clock: bool
    locked: bool
    seed: int
    resume: bool


class Practice:
    """A bookmark is a page or a set, after the learner's key and a dot unless the screen is locked."""

    _page: "Who | LearnerPages"

    def __init__(self, ui: Ui, settings: Settings, name: str | None) -> None:
        self._ui, self._settings, self._name = ui, settings, name
        key, _dot, place = ui.bookmark.rpartition(".")
        if not settings.locked and (learner := settings.roster.with_key(key)) and learner.name:
            self._welcome(learner, place)
        elif name is None:
            self._ask_who()
        else:
            self._welcome(settings.roster.open(name), place)

    def _ask_who(self) -> None:
        if self._settings.locked:
            self._welcome(self._settings.roster.open(self._name))
        else:
            self._page = Who(self._ui, self._settings.roster, self._welcome)

    def _welcome(self, learner: Learner, place: str = "") -> None:
        self._page = LearnerPages(self._ui, self._settings, learner, self._ask_who, place)

    def fits_link(self) -> bool:
        return not isinstance(self._page, LearnerPages) or self._page.fits()

    def look_again(self) -> None:
        self._page.look_again()

    def draw(self) -> h.Node:
        self._ui.bookmark = self._page.bookmark if isinstance(self._page, LearnerPages) else ""
        return h.div(".td-stack")[self._page.draw()]


class LearnerPages:
    def __init__(
        self, ui: Ui, settings: Settings, learner: Learner, leave: Callable[[], None], place: str
    ) -> None:
        self._ui, self._settings, self._learner, self._leave = ui, settings, learner, leave
        self._tutor = Tutor(learner.journal, settings.seed, settings.fixed)
        self._runner = Runner(PRACTICE, ui.workspace, learner, ui.recorder)
        self._key = "" if settings.locked else f"{key_of(learner.path)}."
        self._page: Workout | MyProgress | FocusForm | Squares | FactLesson | None = None
        self._place = "home"
        pages = {
            "home": self._come_home,
            "progress": self._my_progress,
            "focus": self._choose,
            "facts": self._my_facts,
        }
        if ui.recorder.task:
            run = self._runner.carry_on(place)
            self._work_on(run) if run else self._start()
        elif page := pages.get(place):
            page()
        elif run := self._runner.carry_on(place, self._source(settings.fixed) if settings.resume else None):
            self._work_on(run)
        for problem in self._runner.problems:
            ui.notify(problem)

    def _source(self, focus: Focus) -> dict[str, object]:
        narrowed = {"focus": list(map(list, astuple(focus)))} if focus else {}
        return {"count": self._settings.count, **narrowed}

    def fits(self) -> bool:
        wanted = self._source(self._settings.fixed)
        return not isinstance(self._page, Workout) or self._page.run.state.fits(wanted)

    @property
    def bookmark(self) -> str:
        return self._key + (self._page.run.name if isinstance(self._page, Workout) else self._place)

    def look_again(self) -> None:
        self._learner.journal.synchronise()

    def _come_home(self) -> None:
        self._page, self._place = None, "home"
        self.look_again()

    def _someone_else(self) -> None:
        self._leave()

    def _start(self) -> None:
        self.look_again()
        # A pupil has one record, even while it is deleted.
        if self._learner.journal.profile.deleted and not self._learner.is_pupil:
            self._ui.notify(_("This progress has been deleted somewhere else. You can start afresh."), "info")
            self._leave()
            return
        (code, notes), settings = next_question(self._tutor, self._ui), self._settings
        notes["clock"] = settings.clock
        self._work_on(self._runner.start([code], self._source(self._tutor.focus), notes, settings.count))

    def _work_on(self, run: Run[Working]) -> None:
        self._settings.clock = run.notes["clock"]
        self._page = Workout(self._ui, self._tutor, run, self._start, self._come_home, self._my_facts)

    def _my_progress(self) -> None:
        self._place = "progress"
        self._page = MyProgress(self._ui, self._learner, self._settings.locked, self._come_home, self._leave)

    def _my_facts(
        self, operation: Operation = MULTIPLY, latest: tuple[int, int] | None = None, news: str = ""
    ) -> None:
        self.look_again()
        self._place = "facts"
        self._page = Squares(self._ui, self._teach, self._come_home, operation, latest, news)

    def _teach(self, operation: Operation, row: int, column: int) -> None:
        ui, terms = self._ui, (row, column)
        runner = Runner(LESSON, ui.workspace, self._learner, ui.recorder)
        self._page = FactLesson(
            ui, self._tutor, runner, operation, terms, partial(self._my_facts, operation, terms)
        )

    def _choose(self) -> None:
        self._page, self._place = FocusForm(self._ui, self._tutor.focus, self._chosen), "focus"

    def _chosen(self, focus: Focus) -> None:
        self._learner.journal.change(focus=focus)
        self._ui.announce(focus_text(focus))
        self._come_home()

    def _clock(self) -> None:
        self._settings.clock = "clock" in self._ui.fields

    def draw(self) -> h.Node:
        ui, settings, journal = self._ui, self._settings, self._tutor.journal
        title = learner_title(journal.profile.name)
        if isinstance(self._page, FocusForm):
            back = ui.button(_("Back"), self._come_home)
            return [parts.header(title, back), self._page.draw(_("What would you like to practise?"))]
        if isinstance(self._page, Squares):
            return self._page.draw(self._tutor.mastery)
        if self._page:
            return self._page.draw()
        switch = (
            None if settings.locked else ui.button(_("Someone else"), self._someone_else, kind="td-quiet")
        )
        start = ngettext("Start {count} puzzle", "Start {count} puzzles", settings.count).format(
            count=settings.count
        )
        return [
            parts.header(title, ui.button(_("My progress"), self._my_progress), switch),
            parts.prompt(self._greeting()),
            h.div(".td-c-home")[
                lanes(self._tutor.mastery.ratings),
                ui.button(
                    [small_grid(self._tutor.mastery), _("My facts")],
                    self._my_facts,
                    kind="td-c-my-facts",
                ),
            ],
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
