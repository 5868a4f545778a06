"""A pupil's screen in a round for the whole class. It follows the teacher from question to question."""

import os

from tendice_edu import markup as h
from tendice_edu.learners.class_round import ClassRound, Round
from tendice_edu.learners.classroom import Classroom, learner_for
from tendice_edu.learners.store.learner import Learner
from tendice_edu.locales import _
from tendice_edu.screens import tile_art
from tendice_edu.screens.class_round import forms, results
from tendice_edu.ui import parts
from tendice_edu.ui.session import Screen, Ui

_LOOK_SECONDS = 2


def class_answer(
    ui: Ui, *, learner: str | None = None, folder: str | os.PathLike[str] | None = None
) -> Screen:
    ui.title = _("The whole class")
    rounds = ClassRound.of(Classroom.of(ui.workspace, folder))
    return AnswerScreen(ui, rounds, learner_for(ui.workspace, learner, folder))


class AnswerScreen:
    _form: forms.NumberForm | forms.WordForm

    def __init__(self, ui: Ui, rounds: ClassRound, learner: Learner | None) -> None:
        self._ui, self._rounds, self._learner = ui, rounds, learner
        self._played: Round | None = None
        self._drawn: object = None
        if learner:
            ui.saves_in |= {learner.path.parent, learner.own}
            rounds.watch(self._hear, learner)
        self.look_again()

    def _hear(self) -> None:
        """Most of what the teacher does changes nothing here, and a whole class is slow to draw."""
        if self._ui.is_seen() and self._moment(self._rounds.current) != self._drawn:
            self._ui.later(self._follow)

    def _moment(self, played: Round | None) -> object:
        return played and (played.question, played.is_shown, self._rounds.goes_of(played, self._learner))

    def look_again(self) -> None:
        if self._learner:
            self._rounds.look_at_answers(self._learner)
            self._follow()

    def _follow(self) -> None:
        before, played = self._played, self._rounds.current
        if played and before and played.question == before.question:
            self._form.follow(played)
        elif played:
            self._form = forms.form_for(self._ui, self._rounds, played, self._learner)
            self._ui.step += 1
            self._ui.notices.clear()
        self._played = played
        if played and played.is_shown and not (before and before.is_shown):
            self._ui.announce(_("Look at the wall."))

    def draw(self) -> h.Node:
        ui, played = self._ui, self._played
        self._drawn = self._moment(played)
        look = not self._rounds.is_led_here and ui.poll(_LOOK_SECONDS, self.look_again)
        if not self._learner:
            return _card(_("This work is for pupils. Sign in as a pupil to do it."))
        if played is None:
            waiting = _("No question is on the wall. The next one will appear here by itself.")
            way_on = _("For your table or other work, tap “All activities”.")
            return [_card(f"{waiting} {way_on}"), look]
        return [
            parts.header(ui.title, h.span(".td-chip")[results.place_text(played)]),
            h.div(".td-stack.td-w", data_id=played.question)[self._draw_question(played)],
            look,
        ]

    def _draw_question(self, played: Round) -> h.Node:
        form, goes = self._form, self._rounds.goes_of(played, self._learner)
        if isinstance(form, forms.NumberForm):
            page: h.Node = not played.is_shown and form.draw()
            sent = [h.li[text] for text in results.found_texts(played, goes)]
        else:
            page = not played.is_shown and self._draw_words(form, len(goes))
            sent = [
                h.li[h.b(lang=played.language)[idea.text], " = ", forms.idea_words(played, idea)]
                for idea in goes
            ]
        return [
            page or _card(_("Look at the wall.")),
            sent and h.div(".td-row.td-centre")[_("You have sent:"), h.ul(".td-round-sent")[sent]],
        ]

    def _draw_words(self, form: forms.WordForm, sent: int) -> h.Node:
        if sent >= forms.MOST_IDEAS:
            return _card(_("Thank you! Your teacher has your ideas."))
        return [
            forms.word_question(),
            form.draw_dice(),
            form.dictionary.draw(),
            form.draw_field(_("Another idea") if sent else _("Your idea"), _("Send")),
        ]


def _card(message: str) -> h.Element:
    return h.div(".td-panel.td-stack.td-centre.td-round-card")[tile_art.class_round(), parts.prompt(message)]
