"""The first page: who are you?"""

from collections.abc import Callable

from tendice_edu import markup as h
from tendice_edu.art.dice import die
from tendice_edu.inputs import MAX_NAME_LENGTH, person_name
from tendice_edu.learners.report.findings import activity_of
from tendice_edu.learners.store.learner import Learner, Listed
from tendice_edu.learners.store.names import SUFFIX
from tendice_edu.learners.store.progress import Progress, read_progress
from tendice_edu.learners.store.roster import Roster
from tendice_edu.locales import _
from tendice_edu.screens.practice.deleted import DeletedLearners
from tendice_edu.screens.practice.lanes import badge
from tendice_edu.screens.practice.my_progress import load_into
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui
from tendice_edu.words.referee.unsuitable import check_name

_WELCOME = ((3, "red"), (5, "neutral"), (2, "yellow"), (6, "blue"))


class Who:
    def __init__(
        self, ui: Ui, roster: Roster, on_chosen: Callable[[Learner], None], title: str | None = None
    ) -> None:
        self._title = title or _("Practice")
        self._ui = ui
        self._roster = roster
        self._on_chosen = on_chosen
        self._deleted = DeletedLearners(ui, self.look_again)
        self._namesake: Learner | None = None
        """Someone already here, who has the name that was just typed or loaded."""
        self._brought: Progress | None = None
        self.look_again()

    def look_again(self) -> None:
        self._gone = self._roster.learners(deleted=True)
        self._learners = self._roster.learners()

    def _pick(self, place: int) -> None:
        self._on_chosen(self._learners[place].open())

    def _join(self) -> None:
        name = person_name(self._ui.fields.get("name", ""))
        if namesake := self._roster.find(name):
            self._namesake = namesake.open()
        else:
            check_name(name, self._ui.workspace)
            self._begin(self._roster.admit(self._brought, name) if self._brought else self._roster.open(name))

    def _begin(self, learner: Learner) -> None:
        learner.journal.change()
        if self._brought:
            load_into(self._ui, learner.journal, self._brought)
        self._on_chosen(learner)

    def _load(self) -> None:
        if not self._ui.upload:
            return
        progress = read_progress(self._ui.upload.content, self._ui.upload.name)
        home, name = self._roster.home_of(progress), progress.owner().name
        namesake = None if home else self._roster.find(name)
        self._namesake, self._brought = namesake.open() if namesake else None, progress
        if not namesake:
            self._begin(home or self._roster.admit(progress, name))

    def _that_is_me(self) -> None:
        assert self._namesake
        self._begin(self._namesake)

    def _back(self) -> None:
        self._namesake = self._brought = None
        self.look_again()

    def draw(self) -> h.Node:
        if self._namesake:
            return self._draw_question(self._namesake)
        ui, learners = self._ui, self._learners
        tiles = h.div(".td-c-learners")[(self._tile(place, one) for place, one in enumerate(learners))]
        notes = [
            self._deleted.draw(self._gone),
            (parts.feedback(one, "problem") for one in self._roster.problems),
        ]
        welcome = h.div(".td-c-welcome", aria_hidden="true")[
            (h.span(".td-die")[die(*one)] for one in _WELCOME)
        ]
        return [
            parts.header(self._title, parts.file_button(ui, _("Load my progress"), self._load, SUFFIX)),
            parts.prompt(_("Who are you? Tap your name.") if learners else _("Hello! What is your name?")),
            h.div(".td-pool.td-c-who")[parts.scroller(_("Learners"), tiles) if learners else welcome],
            self._name_form(_("New here? Type your name") if learners else _("Your name"), "", _("Let’s go")),
            h.div(".td-c-notes")[parts.scroller(_("Notes"), h.div(".td-stack")[notes])]
            if self._gone or self._roster.problems
            else None,
        ]

    def _tile(self, place: int, learner: Listed) -> h.Element:
        name = learner.profile.name
        return self._ui.button(
            [badge(name), h.span(".td-c-name")[name]], self._pick, place, kind="td-c-learner"
        )

    def _name_form(self, label: str, name: str, button: str) -> h.Element:
        return h.form(".td-row.td-bottom.td-centre.td-c-form", self._ui.on(self._join))[
            parts.text_field(label, "name", name, maxlength=2 * MAX_NAME_LENGTH, autocapitalize="words"),
            h.button(".td-button.td-primary", type="submit")[button],
        ]

    def _draw_question(self, namesake: Learner) -> h.Node:
        ui, name = self._ui, namesake.name
        return [
            parts.header(self._title, ui.button(_("Back"), self._back)),
            parts.prompt(_("Someone here is already called {name}. Is that you?").format(name=name)),
            h.div(".td-columns")[
                h.div(".td-panel.td-stack.td-centre")[
                    badge(name),
                    h.p[activity_of(namesake.journal.attempts)],
                    ui.button(_("Yes, that is me"), self._that_is_me, kind="td-primary"),
                ],
                h.div(".td-panel.td-stack.td-centre")[
                    h.p[_("Not you? Add a letter or a number, so that you each keep your own progress.")],
                    self._name_form(_("Your name"), self._roster.free_name(name), _("No, I am new")),
                ],
            ],
        ]
