"""The teacher's side of a round: the set-up, and then the wall."""

from tendice_edu import markup as h
from tendice_edu.chance import Chance
from tendice_edu.learners.class_round import ClassRound, Round
from tendice_edu.learners.store import watchers
from tendice_edu.locales import _, ngettext
from tendice_edu.screens.class_parts.news import News
from tendice_edu.screens.class_round import forms, results
from tendice_edu.screens.class_round.approval import Approval
from tendice_edu.screens.class_round.setup import Setup
from tendice_edu.screens.wall.frame import frame
from tendice_edu.screens.word_parts.pack_choice import PackChoice
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

# Pupils may be answering in other processes.
_LOOK_SECONDS = 1


class RoundScreen:
    """With `approving` it is the private list of ideas, and not the wall.

    A server gives that an address of its own, since two tabs on one address may share their session.
    """

    _form: forms.NumberForm | forms.WordForm
    _results: results.Results

    def __init__(
        self, ui: Ui, rounds: ClassRound, words: PackChoice, chance: Chance, approving: bool
    ) -> None:
        self._ui, self._rounds, self._news = ui, rounds, News(ui)
        self.setup = Setup(ui, words, chance, rounds.start)
        self._approval, self._is_approving = Approval(ui, rounds), approving
        self._question = ""
        ui.saves_in.add(rounds.classroom.files)
        rounds.is_led_here = True
        rounds.watch(self._news.hear)
        self._look()
        if rounds.problem:
            ui.notify(rounds.problem)

    def _look(self) -> None:
        self._rounds.look_at_answers()
        self._names = dict(self._rounds.classroom.members())

    def look_again(self) -> None:
        self._approval.cover()
        self._look()

    def _follow(self, played: Round) -> None:
        self._played = played
        if played.question == self._question:
            return self._form.follow(played)
        self._question, self._results = played.question, results.Results(self._ui, self._rounds)
        self._form = forms.form_for(self._ui, self._rounds, played, None)
        self._ui.step += 1
        self._approval.cover()
        return watchers.watch(played.question, self._news.hear)

    def _show_answers(self) -> None:
        self._look()
        self._rounds.show(self._played)

    def _next_question(self) -> None:
        self._rounds.move_on(self._played)

    def _end_round(self) -> None:
        score = results.score_text(self._rounds.score(self._played))
        self._rounds.end()
        self._ui.notify(_("The round has ended. {score}.").format(score=score), "good")

    def _switch_approval(self) -> None:
        self._is_approving = not self._is_approving
        self._approval.cover()

    def draw(self) -> h.Node:
        if (played := self._rounds.current) is None:
            return self.setup.draw()
        self._follow(played)
        look = self._ui.poll(_LOOK_SECONDS, self._look)
        if self._is_approving and played.words:
            return [self._draw_approval(played), look]
        return [self._draw_wall(played), look]

    def _draw_approval(self, played: Round) -> h.Node:
        ui = self._ui
        if ui.workspace.served_class:
            back = h.a(".td-button", href="?")[_("Back to the wall")]
        else:
            back = ui.button(_("Back to the wall"), self._switch_approval)
        return [
            parts.header(_("Approve ideas"), self._count(played), self._way_on(played), back),
            self._approval.draw(played, self._names),
        ]

    def _draw_wall(self, played: Round) -> h.Node:
        ui, form = self._ui, self._form
        if explained := self._results.explained:
            back = ui.button(
                _("All the answers"), self._results.all_answers, kind="td-primary", data_focus=True
            )
            return frame(explained.draw(), back)
        tools: h.Node = None
        if isinstance(form, forms.WordForm):
            page = self._draw_words(played, form)
            tools = [form.draw_field(_("An idea that is called out"), _("Add")), self._to_approval(played)]
        else:
            page = self._results.draw_ways(played) if played.is_shown else form.draw()
            tools = played.is_shown and h.span(".td-grow.td-soft")[_("Tap an answer to see it explained.")]
        score = h.span(".td-chip.td-round-score")[results.score_text(self._rounds.score(played))]
        return frame(
            [h.div(".td-round-status")[self._count(played), self._called(played), score], page],
            tools,
            self._way_on(played),
            ui.button(_("End the round"), self._end_round, kind="td-quiet"),
        )

    def _draw_words(self, played: Round, form: forms.WordForm) -> h.Node:
        if not played.is_shown:
            return [forms.word_question(), form.draw_dice(), form.dictionary.draw()]
        joined = {place for idea in self._rounds.approved(played) for place in idea.answer.dice}
        return [form.draw_dice(joined), self._results.draw_ideas(played)]

    def _count(self, played: Round) -> h.Element:
        """A class with no devices has nobody to count."""
        count = self._rounds.answered(played)
        if not (count or self._names):
            return h.b[results.place_text(played)]
        said = ngettext("{count} of {total} has answered", "{count} of {total} have answered", count)
        return h.b(role="status")[said.format(count=count, total=max(count, len(self._names)))]

    def _called(self, played: Round) -> h.Node:
        if played.is_shown:
            return None
        if played.words:
            verdicts = (played.judged.get(played.key_of(idea.text)) for idea in played.called)
            called = [idea.text for idea in verdicts if idea]
        else:
            called = results.found_texts(played, played.called)
        said = ngettext("{count} called out: {last}", "{count} called out, last: {last}", len(called))
        return called and h.span(role="status")[said.format(count=len(called), last=called[-1])]

    def _way_on(self, played: Round) -> h.Node:
        if not played.is_shown:
            return self._ui.button(_("Show the answers"), self._show_answers, kind="td-primary")
        return played.place + 1 < played.total and self._ui.button(
            _("Next question"), self._next_question, kind="td-primary", data_focus=True
        )

    def _to_approval(self, played: Round) -> h.Node:
        if not (ideas := self._rounds.ideas(played)):
            return None
        waiting = len(ideas.keys() - played.judged.keys())
        label = _("Approve ideas ({count} new)").format(count=waiting)
        if self._ui.workspace.served_class:
            return h.a(".td-button", href="?approve=yes", target="_blank")[label]
        return self._ui.button(label, self._switch_approval)
