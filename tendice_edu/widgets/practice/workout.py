"""One short set of puzzles."""

import time
from collections.abc import Callable

import htpy as h

from tendice_edu.locales import _
from tendice_edu.puzzles.attempt import Attempt as Working
from tendice_edu.puzzles.puzzle import Puzzle
from tendice_edu.study.improvement import Starting, improvement
from tendice_edu.study.records import Attempt
from tendice_edu.study.tutor import Tutor
from tendice_edu.ui.session import Ui
from tendice_edu.widgets import parts
from tendice_edu.widgets.practice.example import worked_example
from tendice_edu.widgets.practice.lanes import lanes, learner_title
from tendice_edu.widgets.puzzle_board import PuzzleBoard


class Workout:
    def __init__(
        self,
        ui: Ui,
        tutor: Tutor,
        count: int,
        clock: bool,
        on_again: Callable[[], None],
        on_home: Callable[[], None],
    ) -> None:
        self._ui = ui
        self._tutor = tutor
        self._count = count
        self._clock = clock
        self._on_again = on_again
        self._on_home = on_home
        self._done: list[Attempt] = []
        self._finished = False
        self._began = time.monotonic()
        self._serve()
        self._starting = Starting.of(tutor.mastery)

    def _serve(self) -> None:
        self._puzzle = self._tutor.next_puzzle()
        self._number = len(self._done) + 1
        self._example: Puzzle | None = self._tutor.example_for(self._puzzle)
        if self._example:
            self._ui.announce(_("Let’s look at one together."))
        else:
            self._my_turn()

    def _my_turn(self) -> None:
        self._example = None
        self._ui.announce(f"{self._place()}.")
        self._board = PuzzleBoard(self._ui, self._puzzle, self._record, after=self._next_button)

    def _record(self, working: Working, seconds: float | None) -> None:
        correct = working.solved and not working.revealed and not working.wrong_tries
        self._done.append(self._tutor.record(self._puzzle, correct, seconds, working.hints, working.tries))

    def _next(self) -> None:
        if len(self._done) < self._count:
            self._serve()
        else:
            self._finish()

    def _stop(self) -> None:
        # A puzzle left untouched says nothing of the learner, but a wrong try does.
        if not self._example and not self._board.attempt.over and self._board.attempt.wrong_tries:
            self._record(self._board.attempt, None)
        if self._done:
            self._finish()
        else:
            self._on_home()

    def _finish(self) -> None:
        self._finished = True
        self._seconds = time.monotonic() - self._began
        self._improvement = improvement(self._starting, self._tutor.mastery, self._done)
        self._ui.announce(" ".join([self._improvement.headline, *self._improvement.news]))

    def _again(self) -> None:
        self._on_again()

    def _home(self) -> None:
        self._on_home()

    def _place(self) -> str:
        return _("Puzzle {number} of {count}").format(number=self._number, count=self._count)

    def _next_button(self) -> h.Node:
        label = _("Next puzzle") if len(self._done) < self._count else _("See how I did")
        return self._ui.button(label, self._next, kind="td-primary", data_focus=True)

    def draw(self) -> h.Node:
        ui, title = self._ui, learner_title(self._tutor.journal.profile.name)
        if self._finished:
            return self._draw_summary(title)
        # Every puzzle that is done fills a ring, right or wrong.
        rings = (
            h.span(class_="td-c-done" if place < len(self._done) else None) for place in range(self._count)
        )
        header = parts.header(
            title,
            h.span(".td-chip")[_("Another go at a tricky one")] if self._tutor.reviewing else None,
            h.span(".td-c-rings", role="img", aria_label=self._place())[rings],
            h.span(".td-chip")[parts.stopwatch(time.monotonic() - self._began)] if self._clock else None,
            ui.button(_("Stop"), self._stop, kind="td-quiet"),
        )
        if self._example:
            button = ui.button(
                _("Now I’ll try one"), self._my_turn, kind="td-primary td-big", data_focus=True
            )
            return [header, worked_example(self._example, button)]
        return [header, self._board.draw()]

    def _draw_summary(self, title: h.Node) -> h.Node:
        ui, better = self._ui, self._improvement
        clock = h.span(".td-chip")[parts.stopwatch(self._seconds, running=False)] if self._clock else None
        return [
            parts.header(title, clock),
            parts.prompt(better.headline),
            h.div(".td-c-summary")[
                lanes(self._tutor.mastery.ratings, better.gains),
                h.div(".td-stack")[(parts.feedback(line, "good") for line in better.news)],
            ],
            h.div(".td-row.td-centre")[
                ui.button(_("Do some more"), self._again, kind="td-primary td-big"),
                ui.button(_("Finish for now"), self._home, kind="td-big"),
            ],
        ]
