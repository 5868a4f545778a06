"""The end of a puzzle: its answer on the table, why nothing else works, and the worked solution."""

from tendice_edu import markup as h
from tendice_edu.explanations.steps import Known
from tendice_edu.locales import _, listing
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.data import Answers
from tendice_edu.puzzles.kinds.missing import hidden_face
from tendice_edu.puzzles.puzzle import Puzzle
from tendice_edu.puzzles.solutions.solution import explanation_of
from tendice_edu.screens.puzzle_parts.pieces import solved_table, unbroken
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

_MOST_OTHER_WAYS = 6


class WorkedSolution:
    """`own` is what the player found, which is explained in place of the usual answer."""

    def __init__(self, ui: Ui, puzzle: Puzzle, own: Answers = (), known: Known = ()) -> None:
        self._ui = ui
        self._known = known
        self._puzzle = puzzle
        self._kind = KINDS[puzzle.kind]
        # Where every answer is needed, each explanation builds on the one before it.
        self._answers = (
            own if own and not self._kind.needs_every_answer else self._kind.in_teaching_order(puzzle)
        )
        self._reasons = self._kind.reasons(puzzle)
        self._showing = 0

    def written(self) -> list[str]:
        return [self._kind.written(self._puzzle, answer) for answer in self._answers]

    def explain_answer(self, place: int) -> None:
        self._showing = place
        self._ui.announce(self.written()[place])

    def draw(self) -> h.Node:
        puzzle, answer = self._puzzle, self._answers[self._showing]
        face = hidden_face(puzzle) if self._kind.hides_a_die else None
        explanation = explanation_of(puzzle, answer, self._known)
        listen = parts.read_aloud(explanation.spoken, _("Read the explanation aloud"))
        panels = [
            h.div(".td-pz-why")[solved_table(puzzle, answer, face), self._why()],
            h.div(".td-panel.td-pz-worked")[self._tabs(), h.div(".td-pz-told")[explanation.html(), listen]],
        ]
        # Long reasons would push the explanation out of sight.
        if self._reasons and not self._kind.reasons_first:
            panels.reverse()
        return h.div(".td-pz-solution")[parts.scroller(_("Worked solution"), panels)]

    def _why(self) -> h.Node:
        if self._reasons:
            title = _(self._kind.reasons_heading)
            lines = self._reasons
        else:
            others = [answer for answer in self._puzzle.answer if answer not in self._answers]
            if not others:
                return None
            shortest = sorted(others, key=lambda answer: len(answer.dice))[:_MOST_OTHER_WAYS]
            ways = [self._kind.written(self._puzzle, answer) for answer in shortest]
            title = _("Other ways that work")
            lines = [listing(ways) if len(ways) == len(others) else ", ".join([*ways, "…"])]
        return h.div(".td-panel")[h.h3[title], h.ul[(h.li[unbroken(line)] for line in lines)]]

    def _tabs(self) -> h.Node:
        if len(self._answers) == 1:
            return None
        return h.div(
            ".td-row.td-pz-tabs", role="group", aria_label=_("Choose an answer to see it worked out")
        )[
            (
                self._ui.button(
                    text,
                    self.explain_answer,
                    place,
                    repeatable=True,
                    aria_pressed=str(place == self._showing).lower(),
                )
                for place, text in enumerate(self.written())
            )
        ]
