"""One puzzle to solve, of any kind. `td.play` and `td.practice` both show it."""

from collections.abc import Callable
from typing import Protocol

from tendice_edu import markup as h
from tendice_edu.explanations.hints import Hint
from tendice_edu.explanations.steps import Known
from tendice_edu.learners.coach.mastery import known_facts
from tendice_edu.learners.recording import attempt_of
from tendice_edu.learners.runner import Subject
from tendice_edu.learners.store.learner import Learner
from tendice_edu.locales import _, ngettext
from tendice_edu.puzzles.display import description
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.puzzle import from_code
from tendice_edu.puzzles.solutions.working import Working
from tendice_edu.screens.puzzle_parts import pieces
from tendice_edu.screens.puzzle_parts.pads import pad_for
from tendice_edu.screens.puzzle_parts.pads.pad import NotReady
from tendice_edu.screens.puzzle_parts.solution import WorkedSolution
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui


class Solving(Protocol):
    """Whatever keeps the board's working, such as a set's `Run`."""

    working: Working

    @property
    def learner(self) -> Learner | None: ...
    @property
    def shows_solutions(self) -> bool: ...
    def advance(self, working: Working) -> None: ...


def dice_subject(name: str, **notes: object) -> Subject[Working]:
    return Subject(name, lambda code, steps: Working.replayed(from_code(code), steps), attempt_of, notes)


class PuzzleBoard:
    """The open puzzle of a set, as it was left. Once it has ended, `after()` draws the way on."""

    def __init__(self, ui: Ui, run: Solving, after: Callable[[], h.Node]) -> None:
        self._ui, self._run, self._after = ui, run, after
        # A long record is read now, as the screen opens, so that no answer waits for it.
        self._known: Known = known_facts(run.learner.journal) if run.learner else ()
        self._puzzle, self._kind = run.working.puzzle, KINDS[run.working.puzzle.kind]
        self.code = self._puzzle.code
        self._news: tuple[str, str] | None = None
        self._advised_on = ""
        """The table that advice was given on. The advice goes when that changes."""
        self._solution: WorkedSolution | None = None
        self._clear_hand()
        ui.announce(description(self._puzzle))
        if self.working.over or self.working.tries:
            self._respond()

    @property
    def working(self) -> Working:
        return self._run.working

    def _clear_hand(self) -> None:
        self._pad = pad_for(self._puzzle.kind)(self._ui, self.working)
        self._hints: list[Hint] = []

    def _next_hints(self) -> list[Hint]:
        self._hints = self._hints or self.working.next_hints(self._known)
        return self._hints

    def check(self) -> None:
        self._pad.read()
        try:
            working = self._pad.tried(self.working)
        except NotReady as advice:
            self._tell(str(advice), "info")
            self._advised_on = h.render(self._pad.table())
            return
        tried = working.tries[-1]
        # Checking the same answer again is not another mistake.
        if tried.ok or self.working.tries[-1:] != (tried,):
            self._run.advance(working)
        self._respond()

    def hint(self) -> None:
        self._pad.read()
        self._run.advance(self.working.with_hint())
        if self.working.over:
            self._respond()
        else:
            self._ui.announce(self._next_hints()[self.working.hints_showing - 1])

    def _respond(self) -> None:
        working = self.working
        if working.over and not self._run.shows_solutions:
            message = working.tries[-1].message if working.solved else _("Let’s leave this one for now.")
            why = _("Your teacher is keeping the solutions for later.")
            self._tell(f"{message} {why}", "good" if working.solved else "info")
        elif working.over:
            self._solution = WorkedSolution(self._ui, self._puzzle, working.found, self._known)
            message = working.tries[-1].message if working.solved else _("Here is how it works.")
            self._tell(
                f"{message} {self._kind.summary(self._puzzle)}".strip(), "good" if working.solved else "info"
            )
            if not working.solved:
                self._ui.announce("; ".join(self._solution.written()))
        elif (tried := working.tries[-1]).ok:
            left = len(self._puzzle.answer) - len(working.found)
            more = ngettext("{count} more to go.", "{count} more to go.", left).format(count=left)
            self._tell(f"{tried.message} {more}", "good")
            self._clear_hand()
        else:
            self._tell(
                tried.message, "info" if tried.reason in ("not_most", "wrong_card", "repeat") else "problem"
            )

    def _tell(self, message: str, tone: str) -> None:
        self._news, self._advised_on = (message, tone), ""
        self._ui.announce(message)

    def draw(self) -> h.Node:
        table = None if self.working.over else h.render(self._pad.table())
        if self._advised_on and self._advised_on != table:
            self._news, self._advised_on = None, ""
        news = self._news and parts.feedback(pieces.unbroken(self._news[0]), self._news[1])
        if self.working.over:
            return h.div(".td-stack.td-pz", data_id="ended")[
                h.div(class_=["td-pz-result", {"td-pz-cheer": self.working.solved}])[
                    news, h.div(".td-row")[self._after()]
                ],
                self._solution.draw() if self._solution else None,
            ]
        hints = self._next_hints() if self.working.hints_showing else []
        taken = hints[: self.working.hints_showing]
        return h.div(".td-stack.td-pz", data_id=self.code)[
            h.div(".td-pz-question")[
                parts.prompt(self._kind.question(self._puzzle)),
                parts.read_aloud(description(self._puzzle), _("Read the question aloud")),
            ],
            table,
            h.form(".td-pz-bar", self._ui.on(self.check))[self._pad.answer(), self._buttons(hints)],
            h.div(".td-pz-talk")[
                news or (not taken and h.p(".td-soft")[self._pad.how_to()]),
                pieces.hints(taken) if taken else None,
            ],
        ]

    def _buttons(self, hints: list[Hint]) -> h.Node:
        ui, showing = self._ui, self.working.hints_showing
        if not showing:
            label = _("Hint")
        elif showing < len(hints):
            label = _("Another hint")
        else:
            label = _("Show the solution") if self._run.shows_solutions else _("Leave this one")
        return h.div(".td-row")[
            h.button(".td-button.td-primary.td-big", type="submit")[_("Check")],
            self._pad.undo_button(),
            ui.button(label, self.hint, kind="td-pz-hint"),
        ]
