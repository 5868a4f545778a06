"""The end of a puzzle: its answer on the table, why nothing else works, and the worked solution."""

from tendice_edu import markup as h
from tendice_edu.explanations.steps import Known
from tendice_edu.locales import _, listing
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.data import Answers
from tendice_edu.puzzles.kinds.missing import hidden_face
from tendice_edu.puzzles.kinds.proofs import Reasons
from tendice_edu.puzzles.puzzle import Puzzle
from tendice_edu.puzzles.solutions.solution import explanation_of
from tendice_edu.screens.puzzle_parts.pieces import solved_table, unbroken
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

_MOST_OTHER_WAYS = 6


class WorkedSolution:
    """`own` is what the player found, which is explained in place of the usual answer.

    Where every answer is needed, it opens at the first that is not among them.
    """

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
        self._showing = next((at for at, answer in enumerate(self._answers) if answer not in own), 0)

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
        if self._reasons and not self._reasons.come_first:
            panels.reverse()
        return h.div(".td-pz-solution")[parts.scroller(_("Worked solution"), panels)]

    def _why(self) -> h.Node:
        if self._reasons:
            return _reasons(self._reasons)
        others = [answer for answer in self._puzzle.answer if answer not in self._answers]
        if not others:
            return None
        shortest = sorted(others, key=lambda answer: len(answer.dice))[:_MOST_OTHER_WAYS]
        ways = [self._kind.written(self._puzzle, answer) for answer in shortest]
        listed = listing(ways) if len(ways) == len(others) else ", ".join([*ways, "…"])
        return _reasons(Reasons(_("Other ways that work"), listed))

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


def _reasons(reasons: Reasons) -> h.Node:
    table = None
    if reasons.table:
        head, *rows = reasons.table
        table = h.table(".td-table")[
            h.thead[h.tr[(h.th(scope="col")[name] for name in head)]],
            h.tbody[
                (
                    h.tr[h.th(scope="row")[first], (h.td[_lines(cell)] for cell in cells)]
                    for first, *cells in rows
                )
            ],
        ]
    after = h.p[unbroken(reasons.after)] if reasons.after else None
    return h.div(".td-panel")[h.h3[reasons.heading], h.p[unbroken(reasons.before)], table, after]


def _lines(cell: str) -> h.Node:
    return h.div(".td-pz-ways")[(h.span[line] for line in cell.splitlines())]
