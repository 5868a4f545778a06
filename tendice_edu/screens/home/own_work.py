"""What is a learner's own on a home page: their name, and the work that has been set for them."""

from collections.abc import Callable, Iterable

from tendice_edu import markup as h
from tendice_edu.learners.assignments import Assignment, Assignments
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.last_learner import LastLearner
from tendice_edu.learners.standing import Standing, standing
from tendice_edu.learners.store.learner import Learner
from tendice_edu.learners.store.roster import Roster
from tendice_edu.locales import _, ngettext
from tendice_edu.screens.catalogue import ASSIGNABLE
from tendice_edu.screens.class_parts.dates import due_text
from tendice_edu.screens.home.round_card import round_card
from tendice_edu.screens.home.tiles import Control
from tendice_edu.screens.progress_file import download_progress
from tendice_edu.ui import parts
from tendice_edu.ui.session import Screen, Ui

_FINISHED_SHOWN = 3


def open_work(classroom: Classroom, key: str, control: Control, first: Iterable[h.Node] = ()) -> h.Node:
    """Draw the `first` cards, the assignments, and the newest finished ones. `control` is given an id."""
    mine = [one for one in Assignments(classroom).open_for(key) if one.activity in ASSIGNABLE]
    every = [(one, standing(classroom, one, key)) for one in mine]
    finished = sorted((card for card in every if card[1].is_finished), key=lambda card: card[0].made)
    shown = [card for card in every if not card[1].is_finished] + finished[::-1][:_FINISHED_SHOWN]
    drawn = (*first, *(_card(control(one.id), one, so_far) for one, so_far in shown))
    cards = [h.li[card] for card in drawn if card]
    return cards and h.section(".td-home-work", aria_label=_("Your work"))[h.h2[_("Your work")], h.ul[cards]]


def _card(control: h.Element, work: Assignment, so_far: Standing) -> h.Element:
    if so_far.is_finished:
        state = _("Finished")
    elif not so_far.has_begun:
        state = _("Not started")
    elif so_far.total:
        state = _("{done} of {total} done").format(done=so_far.done, total=so_far.total)
    else:
        state = ngettext("{count} turn played", "{count} turns played", so_far.done).format(count=so_far.done)
    due = due_text(work.due) if work.due and not so_far.is_finished else None
    return control[
        h.span(".td-home-art", data_tile=work.activity, aria_hidden="true")[ASSIGNABLE[work.activity].art()],
        h.span(".td-home-words", data_finished=so_far.is_finished)[
            h.strong[work.title], " ", h.span[" · ".join(filter(None, [state, due]))]
        ],
    ]


class OwnCorner:
    """Says who is playing, and lets them change that unless they are `fixed`. Their work stands below."""

    def __init__(
        self,
        ui: Ui,
        classroom: Classroom,
        fixed: Learner | None,
        control: Control,
        answer: Callable[[], h.Element] | None = None,
    ) -> None:
        self._answer = answer
        self._ui, self._classroom, self._fixed, self._control = ui, classroom, fixed, control
        self._last = LastLearner(ui.workspace, classroom)
        self.asking: Screen | None = None
        ui.title = _("Who is playing?")
        self.look_again()

    def look_again(self) -> None:
        self.learner = self._fixed or self._last.find()

    def _say_who(self) -> None:
        # Imported here, so that a home page opens without the coach.
        from tendice_edu.screens.practice.who import Who

        self.asking = Who(self._ui, Roster(self._classroom.folder), self._it_is, _("Who is playing?"))

    def _it_is(self, learner: Learner | None) -> None:
        self._last.keep(learner)
        self.learner, self.asking = learner, None

    def _nobody(self) -> None:
        self._it_is(None)

    def _download(self) -> None:
        assert self.learner
        download_progress(self._ui, self.learner.journal)

    def draw(self) -> h.Node:
        button, learner = self._ui.button, self.learner
        if self.asking:
            nobody = button(_("Play without a name"), self._nobody, kind="td-quiet")
            return h.div(".td-stack.td-home-asking")[self.asking.draw(), h.div(".td-centre")[nobody]]
        if learner is None:
            return (
                not self._classroom.is_served
                and h.div(".td-row.td-home-who")[
                    button(_("Who is playing?"), self._say_who),
                    h.span[_("Say who you are, and your work is kept.")],
                ]
            )
        return [
            h.div(".td-row.td-home-who")[
                parts.prompt(_("Hello, {name}!").format(name=learner.name)),
                not self._fixed and button(_("Someone else"), self._say_who, kind="td-quiet"),
                not self._fixed
                and button(_("Download my work"), self._download, kind="td-quiet", repeatable=True),
            ],
            open_work(
                self._classroom,
                learner.own.name,
                self._control,
                [self._answer and round_card(self._classroom, self._answer())],
            ),
        ]
