"""What a tap on the grid opens: one pupil's tries at a question, or the whole class's wrong answers."""

from collections import Counter
from collections.abc import Callable, Sequence

from tendice_edu import markup as h
from tendice_edu.learners.store.records import Outcome, Record
from tendice_edu.learners.stuck import help_needed
from tendice_edu.learners.task_records import PAPER
from tendice_edu.locales import _, ngettext
from tendice_edu.screens.puzzle_parts.solution import WorkedSolution
from tendice_edu.screens.work_grid.questions import Question, Step, steps_of
from tendice_edu.screens.work_grid.rows import Row, State, symbol
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

Mask = Callable[[str], str]

_MOST_ANSWERS = 30


def tries(row: Row, place: int, planned: Question | None, masked: Mask) -> h.Node:
    record, state = row.places.get(place), row.state(place)
    question = Question.of_record(record) if record else planned
    facts: list[h.Node] = [state.spoken, help_needed(record) if record and record.source != PAPER else ""]
    if record and record.seconds:
        facts.append(parts.stopwatch(record.seconds, running=False))
    steps = steps_of(record) if record else []
    said = [
        h.p(".td-row.td-wg-state")[symbol(state), (h.span(".td-chip")[fact] for fact in facts if fact)],
        h.ol(".td-wg-steps")[(_step(step, masked) for step in steps)] if steps else None,
    ]
    return h.div(".td-wg-sides")[
        h.div(".td-stack")[_drawn(question, masked)],
        h.div(".td-panel")[parts.scroller(_("What was tried"), said)],
    ]


def _drawn(question: Question | None, masked: Mask) -> h.Node:
    if question is None:
        return h.p(".td-panel")[_("The question will show here once it has been tried.")]
    return (question if question.puzzle else question._replace(text=masked(question.text))).draw()


def _step(step: Step, masked: Mask) -> h.Element:
    if step.state is None:
        return h.li[masked(step.text)]
    verdict = h.span(".td-hidden")[_("wrong") if step.state is State.WRONG else _("right"), " "]
    return h.li[symbol(step.state), verdict, h.b[masked(step.text)], step.why and h.small[step.why]]


class Column:
    """One place of the assignment. Where pupils had their own questions, it shows one of those at a time."""

    def __init__(self, ui: Ui, place: int, masked: Mask) -> None:
        self._ui, self.place, self._masked = ui, place, masked
        self._questions: list[Question] = []
        self._showing = 0
        self._is_revealed = False
        self._solution: WorkedSolution | None = None

    def _other_question(self, step: int) -> None:
        self._showing = (self._showing + step) % len(self._questions)
        self._is_revealed, self._solution = False, None

    def _reveal(self) -> None:
        puzzle, self._is_revealed = self._questions[self._showing].puzzle, not self._is_revealed
        self._solution = WorkedSolution(self._ui, puzzle) if puzzle and self._is_revealed else None

    def draw(self, rows: Sequence[Row], planned: Callable[[Row], Question | None]) -> h.Node:
        asked: dict[Question, list[Record]] = {}
        for row in rows:
            if record := row.places.get(self.place):
                asked.setdefault(Question.of_record(record), []).append(record)
            elif question := planned(row):
                asked.setdefault(question, [])
        # The most missed comes first, and after that the order holds while the class looks at it.
        new = sorted(asked, key=lambda one: -sum(it.outcome is Outcome.WRONG for it in asked[one]))
        self._questions = list(dict.fromkeys([*self._questions, *new]))
        if not self._questions:
            return _drawn(None, self._masked)
        question = self._questions[self._showing]
        return h.div(".td-stack.td-wg-column")[
            self._tools(),
            self._solution.draw() if self._solution else self._sides(question, asked.get(question, [])),
        ]

    def _tools(self) -> h.Node:
        ui, count = self._ui, len(self._questions)
        label = _("Hide the solution") if self._is_revealed else _("Show the solution")
        which = _("Pupils had different questions here: this is {number} of {count}.")
        return h.div(".td-row")[
            ui.button(label, self._reveal, kind="td-primary"),
            count > 1
            and [
                h.span(".td-grow.td-wg-which")[which.format(number=self._showing + 1, count=count)],
                ui.button("‹", self._other_question, -1, repeatable=True, aria_label=_("The one before")),
                ui.button("›", self._other_question, 1, repeatable=True, aria_label=_("The one after")),
            ],
        ]

    def _sides(self, question: Question, records: Sequence[Record]) -> h.Node:
        answer = self._is_revealed and parts.feedback(self._masked(", ".join(question.answers)), "good")
        return h.div(".td-wg-sides")[
            h.div(".td-stack")[_drawn(question, self._masked), answer],
            h.div(".td-panel")[parts.scroller(_("Wrong answers"), self._wrong_answers(records))],
        ]

    def _wrong_answers(self, records: Sequence[Record]) -> h.Node:
        outcomes = Counter(record.outcome for record in records)
        missed = [record for record in records if record.outcome is Outcome.WRONG]
        given = Counter(
            answer
            for record in missed
            for answer in {self._masked(step.text) for step in steps_of(record) if step.state is State.WRONG}
        )
        commonest = sorted(given.items(), key=lambda item: (-item[1], item[0]))[:_MOST_ANSWERS]
        on_paper = sum(record.source == PAPER for record in missed)
        no_answer = sum(record.source != PAPER and not record.mistakes for record in missed)
        others = [(_("Wrong on paper"), on_paper), (_("Not solved, with no wrong try"), no_answer)]
        states = (State.UNAIDED, State.HELPED, State.WRONG)
        return [
            h.ul(".td-wg-legend")[
                (h.li[symbol(one), h.b[outcomes[Outcome(one.value)]], one.spoken] for one in states)
            ],
            h.h3[_("Wrong answers") if missed else _("No wrong answers")],
            h.ul(".td-wg-answers")[
                (h.li[symbol(State.WRONG), h.b[text], _pupils(count)] for text, count in commonest),
                (h.li[h.span[text], _pupils(count)] for text, count in others if count),
            ],
        ]


def _pupils(count: int) -> h.Element:
    return h.span(".td-chip")[ngettext("{count} pupil", "{count} pupils", count).format(count=count)]
