"""A question of any activity, as the teacher sees it, and what was tried on it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from tendice_edu import markup as h
from tendice_edu.arithmetic.facts import TOPIC
from tendice_edu.arithmetic.notation import card_text, written
from tendice_edu.arithmetic.operations import Card
from tendice_edu.errors import TenDiceError
from tendice_edu.learners.marking import puzzle_of
from tendice_edu.learners.paper import WORDS, TableFact
from tendice_edu.learners.report.findings import help_text
from tendice_edu.learners.store.records import Attempt, Ending, Recall, Record
from tendice_edu.learners.task_records import PAPER
from tendice_edu.locales import _
from tendice_edu.puzzles.display import faces_note
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.missing import hidden_face
from tendice_edu.puzzles.puzzle import Puzzle, from_code
from tendice_edu.puzzles.solutions.solution import listed_answers
from tendice_edu.puzzles.solutions.working import Working
from tendice_edu.screens.puzzle_parts.pieces import still_card, still_die, table
from tendice_edu.screens.work_grid.rows import State

_MOST_STEPS = 60

_opened = lru_cache(maxsize=4096)(from_code)


class Question(NamedTuple):
    """A dice puzzle, or else a question in words."""

    text: str
    answers: tuple[str, ...]
    puzzle: Puzzle | None = None

    @classmethod
    def of_code(cls, code: Any) -> "Question":
        try:
            puzzle = _opened(code) if isinstance(code, str) else puzzle_of(code)
        except TenDiceError as error:
            return cls(str(error), ())
        if isinstance(puzzle, TableFact):
            return cls(puzzle.question, (puzzle.solution,))
        if not isinstance(puzzle, Puzzle):
            return cls(puzzle.question, (puzzle.answer.word,))
        kind = KINDS[puzzle.kind]
        answers = [f"? = {hidden_face(puzzle)}"] if kind.hides_a_die else listed_answers(puzzle)
        return cls(kind.question(puzzle), tuple(answers), puzzle)

    @classmethod
    def of_record(cls, record: Record) -> "Question":
        if isinstance(record, Recall):
            return cls(record.question, (record.solution,))
        assert isinstance(record, Attempt)
        if (question := cls.of_code(record.code)).puzzle:
            return question
        dice = ", ".join(str(value or "?") for value in record.dice)
        answers = (written(Card(fact.operation, fact.goal), fact.dice) for fact in record.facts)
        return cls(f"{', '.join(map(card_text, record.cards))} ({dice})", tuple(answers))

    def draw(self) -> h.Node:
        if (puzzle := self.puzzle) is None:
            return h.p(".td-panel.td-wg-words")[self.text]
        dice = (still_die(value, numerals=puzzle.numerals) for value in puzzle.dice)
        return [
            h.p(".td-wg-asked")[self.text, " ", faces_note(puzzle)],
            table(puzzle, map(still_card, puzzle.cards), dice),
        ]


class Step(NamedTuple):
    """One thing that a pupil did. A try has a `state`, and `why` is what they were told of it."""

    text: str
    state: State | None = None
    why: str = ""


def steps_of(record: Record) -> list[Step]:
    if record.source == PAPER:
        return [Step(_("Marked right on paper.") if record.correct else _("Marked wrong on paper."))]
    steps: list[Step] = []
    if isinstance(record, Recall):
        taken = help_text(dict.fromkeys(record.help, 1))
        steps = [Step(_("Asked for help: {kinds}.").format(kinds=taken))] if taken else []
        steps += [Step(answer, State.WRONG) for answer in record.mistakes]
        steps += [Step(record.solution, State.HELPED)] * (record.ending is Ending.SOLVED)
        steps += _unsolved(record) if record.ending is Ending.SHOWN else []
    elif isinstance(record, Attempt):
        # A handed-in file may hold anything. The steps before the first impossible one are still shown.
        with suppress(TenDiceError, LookupError, TypeError, ValueError):
            steps.extend(_replay(_opened(record.code), record.steps[:_MOST_STEPS]))
    return steps


def _unsolved(record: Recall) -> Iterator[Step]:
    # Giving up on a word puzzle lists all its words as missed. Standing by an answer lists those looked up.
    missed = len(record.items) - 1
    if record.source == WORDS and record.mistakes and missed <= record.question.count(" + "):
        yield Step(_("Stood by their answer."))
    elif record.source == WORDS and (missed > record.hints or not record.mistakes):
        yield Step(_("Gave up on this one."))
    elif record.topic == TOPIC and not record.mistakes:
        yield Step(_("Gave no answer."))
    if record.solution:
        yield Step(_("Expected answer: {answer}").format(answer=record.solution))


def _replay(puzzle: Puzzle, moves: tuple[Any, ...]) -> Iterator[Step]:
    for count, move in enumerate(moves, 1):
        if isinstance(move, str):
            yield Step(_("Took a hint.") if move == "hint" else _("Gave up on this one."))
            continue
        tried = Working.replayed(puzzle, moves[:count]).tries[-1]
        text = f"? = {move}" if type(move) is int else tried.written
        yield Step(text, State.HELPED) if tried.ok else Step(text, State.WRONG, tried.message)
