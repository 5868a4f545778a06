"""Learning one square: how to work it out, and then two puzzles on it."""

from collections.abc import Callable

from tendice_edu import markup as h
from tendice_edu.arithmetic.facts import Fact
from tendice_edu.arithmetic.operations import Operation
from tendice_edu.explanations.explanation import derive
from tendice_edu.learners.coach.evidence import AFTER_TEACHING
from tendice_edu.learners.coach.tutor import Tutor
from tendice_edu.learners.runner import Mark, Run, Runner
from tendice_edu.locales import _
from tendice_edu.puzzles.solutions.working import Working
from tendice_edu.screens.practice.squares import depth_of, state_chip
from tendice_edu.screens.puzzle_parts.board import PuzzleBoard, dice_subject
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

LESSON = dice_subject(AFTER_TEACHING)


class FactLesson:
    """`terms` are in the order of the square that was tapped. `on_back` hears what came of the lesson."""

    def __init__(
        self,
        ui: Ui,
        tutor: Tutor,
        runner: Runner[Working],
        operation: Operation,
        terms: tuple[int, int],
        on_back: Callable[[str], None],
    ) -> None:
        self._ui, self._tutor, self._runner, self._on_back = ui, tutor, runner, on_back
        self._fact = Fact(operation, min(terms), max(terms))
        self._derivation = derive(operation, *terms, tutor.mastery.known() - {self._fact})
        self._depth = depth_of(self._fact, tutor.mastery)
        self._run: Run[Working] | None = None
        ui.announce(self._derivation.spoken)

    def _try_it(self) -> None:
        self._run = self._runner.start([puzzle.code for puzzle in self._tutor.puzzles_on(self._fact)], {}, {})
        self._board = PuzzleBoard(self._ui, self._run, self._onwards)

    def _next(self) -> None:
        assert self._run
        self._run.open(self._run.place + 1)
        self._board = PuzzleBoard(self._ui, self._run, self._onwards)

    def _back(self) -> None:
        if self._run:
            self._run.stop(for_good=True)
        self._on_back(self._news().format(fact=self._fact.question) if self._run and self._run.marks else "")

    def _news(self) -> str:
        depth = depth_of(self._fact, self._tutor.mastery)
        if depth == 1:
            return _("{fact} is full: you know it!")
        assert self._run
        if not {*self._run.marks.values()} <= {Mark.UNAIDED, Mark.HELPED}:
            return _("Good try at {fact}. Tap its square whenever you want another look.")
        if depth > self._depth:
            return _("The water in {fact} has risen! Get it right on your own in Practice to fill it.")
        return _("You got {fact} right! Now get it right on your own in Practice to fill it.")

    def _onwards(self) -> h.Node:
        assert self._run
        if self._run.place + 1 < self._run.total:
            return self._ui.button(_("Next puzzle"), self._next, kind="td-primary", data_focus=True)
        return self._ui.button(_("Back to my facts"), self._back, kind="td-primary", data_focus=True)

    def draw(self) -> h.Node:
        ui, derivation = self._ui, self._derivation
        back = ui.button(_("Back"), self._back)
        if run := self._run:
            place = _("Puzzle {number} of {count}").format(number=run.place + 1, count=run.total)
            return [parts.header(_("Now you try"), h.span(".td-chip")[place], back), self._board.draw()]
        state = self._tutor.mastery.facts.get(self._fact.key)
        return [
            parts.header(
                _("How to work it out"), state_chip(state), parts.read_aloud(derivation.spoken), back
            ),
            h.div(".td-panel.td-c-lesson")[derivation.html()],
            h.div(".td-row.td-centre")[
                ui.button(_("Now I’ll try one"), self._try_it, kind="td-primary td-big", data_focus=True)
            ],
            h.p(".td-soft.td-centre")[
                _("A square fills right up when you keep getting it right on your own in Practice.")
            ],
        ]
