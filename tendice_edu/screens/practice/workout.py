"""One short set of puzzles."""

from collections import Counter
from collections.abc import Callable, Collection

from tendice_edu import markup as h
from tendice_edu.arithmetic.facts import Fact
from tendice_edu.art.cards import card_face
from tendice_edu.art.dice import die
from tendice_edu.learners.coach.improvement import Improvement, Starting, improvement
from tendice_edu.learners.coach.mastery import Mastery
from tendice_edu.learners.coach.tutor import Tutor
from tendice_edu.learners.runner import Mark, Run
from tendice_edu.locales import _
from tendice_edu.puzzles.display import layout_text
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.puzzle import Puzzle, from_code
from tendice_edu.puzzles.solutions.solution import solution
from tendice_edu.puzzles.solutions.working import Working
from tendice_edu.screens.play.results import MEANINGS, tally
from tendice_edu.screens.practice.lanes import lanes, learner_title
from tendice_edu.screens.puzzle_parts.board import PuzzleBoard, dice_subject
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

PRACTICE = dice_subject("practice", example=str, reviewing=bool, clock=bool)


def next_question(tutor: Tutor, ui: Ui) -> tuple[str, dict[str, object]]:
    """Return the code of the coach's next puzzle, and the set's notes on it."""
    puzzle = tutor.next_puzzle(also=KINDS)
    # An example works through what was missed, which a teacher may be holding back.
    example = tutor.example_for(puzzle) if ui.recorder.shows_solutions(False) else None
    return puzzle.code, {"example": example.code if example else "", "reviewing": tutor.reviewing}


class Workout:
    def __init__(
        self,
        ui: Ui,
        tutor: Tutor,
        run: Run[Working],
        on_again: Callable[[], None],
        on_home: Callable[[], None],
        on_facts: Callable[[], None],
    ) -> None:
        self._ui, self._tutor, self.run = ui, tutor, run
        self._on_again, self._on_home, self._on_facts = on_again, on_home, on_facts
        self._starting = None if run.marks else Starting.of(tutor.mastery)
        self._show()

    def _show(self) -> None:
        run = self.run
        if run.at_summary:
            self._improvement = self._what_improved()
            counts = Counter(run.marks.values())
            said = [f"{_(MEANINGS[mark])}: {counts[mark]}." for mark in Mark if counts[mark]]
            self._ui.announce(" ".join([self._improvement.headline, *said, *self._improvement.news]))
        elif run.notes["example"]:
            self._ui.announce(_("Let’s look at one together."))
        else:
            self._ui.announce(f"{self._place()}.")
            self._board = PuzzleBoard(self._ui, run, self._next_button)

    def _what_improved(self) -> Improvement:
        journal, ids = self._tutor.journal, set(map(self.run.result_id, self.run.marks))
        starting = self._starting or Starting.of(Mastery(one for one in journal.records if one.id not in ids))
        return improvement(starting, self._tutor.mastery, [one for one in journal.attempts if one.id in ids])

    def _my_turn(self) -> None:
        self.run.begin(example="")
        self._show()

    def _next(self) -> None:
        if self.run.place + 1 < self.run.total:
            code, notes = next_question(self._tutor, self._ui)
            self.run.add(code, **notes)
            self._show()
        else:
            self._stop()

    def _stop(self) -> None:
        self.run.stop(for_good=True)
        if self.run.marks:
            self._show()
        else:
            self._on_home()

    def _again(self) -> None:
        self._on_again()

    def _home(self) -> None:
        self._on_home()

    def _my_facts(self) -> None:
        self._on_facts()

    def _place(self) -> str:
        return _("Puzzle {number} of {count}").format(number=self.run.place + 1, count=self.run.total)

    def _next_button(self) -> h.Node:
        label = _("Next puzzle") if self.run.place + 1 < self.run.total else _("See how I did")
        return self._ui.button(label, self._next, kind="td-primary", data_focus=True)

    def draw(self) -> h.Node:
        ui, run, title = self._ui, self.run, learner_title(self._tutor.journal.profile.name)
        if ui.recorder.task:
            title = h.span(".td-c-title")[h.span(".td-c-name")[ui.recorder.task.title]]
        running = not (run.at_summary or run.notes["example"] or run.working.over)
        clock = h.span(".td-chip")[parts.stopwatch(run.seconds, running)] if run.notes["clock"] else None
        if run.at_summary:
            return self._draw_summary(title, clock)
        # Every puzzle that is done fills a ring, right or wrong.
        done = len(run.marks)
        rings = (h.span(class_="td-c-done" if place < done else None) for place in range(run.total))
        header = parts.header(
            title,
            h.span(".td-chip")[_("Another go at a tricky one")] if run.notes["reviewing"] else None,
            h.span(".td-c-rings", role="img", aria_label=self._place())[rings],
            clock,
            None if ui.recorder.task else ui.button(_("Stop"), self._stop, kind="td-quiet"),
        )
        if run.notes["example"]:
            button = ui.button(
                _("Now I’ll try one"), self._my_turn, kind="td-primary td-big", data_focus=True
            )
            return [
                header,
                _worked_example(from_code(run.notes["example"]), self._tutor.mastery.known(), button),
            ]
        return [header, self._board.draw()]

    def _draw_summary(self, title: h.Node, clock: h.Node) -> h.Node:
        ui, better = self._ui, self._improvement
        return [
            parts.header(title, clock),
            parts.prompt(better.headline),
            h.div(".td-c-summary")[
                lanes(self._tutor.mastery.ratings, better.gains),
                h.div(".td-stack")[
                    tally(self.run.marks, len(self.run.marks)),
                    (parts.feedback(line, "good") for line in better.news),
                ],
            ],
            None
            if ui.recorder.task
            else h.div(".td-row.td-centre")[
                ui.button(_("Do some more"), self._again, kind="td-primary td-big"),
                ui.button(_("My facts"), self._my_facts, kind="td-big"),
                ui.button(_("Finish for now"), self._home, kind="td-big"),
            ],
        ]


def _worked_example(puzzle: Puzzle, known: Collection[Fact], onwards: h.Node) -> h.Node:
    """Draw a `find` puzzle with its shortest removal already picked, and the steps that lead to it."""
    explanation = solution(puzzle, known).explanations[0]
    unplaced = list(explanation.dice)
    dice = []
    for value in puzzle.dice:
        if picked := value in unplaced:
            unplaced.remove(value)
        dice.append(
            h.span(class_="td-die td-c-picked" if picked else "td-die")[die(value, numerals=puzzle.numerals)]
        )
    return [
        parts.prompt(_("Those were tricky. Let’s look at one together, and then try an easier one.")),
        h.div(".td-c-example", role="img", aria_label=layout_text(puzzle))[
            h.div(".td-card")[card_face(puzzle.cards[0])], h.div(".td-pool.td-grow")[dice]
        ],
        h.div(".td-panel.td-c-steps")[parts.scroller(_("Worked example"), explanation.html())],
        h.div(".td-row.td-centre")[parts.read_aloud(explanation.spoken), onwards],
    ]
