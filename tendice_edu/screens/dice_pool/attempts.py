"""A player's go at a turn, recorded as a `find` puzzle of that pool and card, and the rows of `results`."""

from collections.abc import Iterator
from dataclasses import replace

from tendice_edu.games.dice_pool.plans import Position
from tendice_edu.games.dice_pool.state import Turn, values
from tendice_edu.games.dice_pool.view import View
from tendice_edu.learners.recording import attempt_of
from tendice_edu.learners.seating import Scoresheet
from tendice_edu.learners.store.records import MAX_HINTS, Attempt, Ending, Mistake, Outcome, result_of
from tendice_edu.puzzles.puzzle import graded
from tendice_edu.puzzles.solutions.working import Working
from tendice_edu.ui.session import Ui

_MISTAKES_KEPT = 20
_UNJUDGED = dict.fromkeys(
    ("code", "kind", "level", "outcome", "correct", "solved", "wrong_tries", "hints", "seconds")
)


class Go:
    """Each method takes the position as treats have left it. One with no removal is not recorded."""

    def __init__(self, ui: Ui, sheet: Scoresheet, seat: int, view: View) -> None:
        self._sheet, self._seat, self._turn = sheet, seat, len(view.turns)
        self._faces = view.setup.components.faces
        self._now, self._since = ui.now, ui.now()

    def tried(self, position: Position, dice: list[int]) -> None:
        if dice:
            places = [die.id for die in position.pool]
            self._note(position, (0, *map(places.index, dice)))

    def took_hint(self, position: Position, *, is_answer: bool) -> None:
        self._note(position, "solution" if is_answer else "hint", hints=1)

    def gave_up(self, position: Position) -> None:
        self._note(position, "solution")

    def mistyped(self, position: Position, reason: str) -> None:
        self._note(position, None, slip=Mistake(reason, position.card.operation))

    def _note(self, position: Position, step: object, hints: int = 0, slip: Mistake | None = None) -> None:
        if not position.best():
            return
        sheet, go = self._sheet, (self._seat, self._turn)
        sheet.catch_up()
        earlier, occasion = sheet.latest(*go), sheet.occasion(*go, self._now() - self._since)
        puzzle = graded("find", tuple(die.value for die in position.pool), (position.card,), self._faces)
        if not isinstance(earlier, Attempt):
            earlier = attempt_of(Working(puzzle), occasion)
        if earlier.ending is Ending.SOLVED:
            return
        before = Working.replayed(puzzle, earlier.steps if earlier.code == puzzle.code else ())
        # A miss stays what it was, though the answer has been shown or a treat has changed the puzzle.
        is_judged = before.over or (earlier.code != puzzle.code and earlier.outcome is Outcome.WRONG)
        before = Working(puzzle) if is_judged else before
        is_step = step and (step != "hint" or before.hints_showing < len(before.next_hints()))
        after = Working.replayed(puzzle, [*before.steps, step]) if is_step else before
        latest = attempt_of(after, occasion)
        slips = (slip,) if slip else latest.mistakes[len(before.wrong_tries) :]
        mistakes = (*earlier.mistakes, *slips)[:_MISTAKES_KEPT]
        record = replace(
            earlier if is_judged else latest,
            hints=min(earlier.hints + hints, MAX_HINTS),
            mistakes=mistakes,
            correct=after.solved and not (is_judged or mistakes),
            ending=latest.ending if after.over else earlier.ending,
            seconds=latest.seconds,
        )
        sheet.keep(*go, record)


def close_turn(sheet: Scoresheet, turn: int, played: Turn, seats: tuple[int, ...]) -> None:
    """Whoever went wrong and did not play will not put it right now."""
    for seat in seats:
        record = sheet.latest(seat, turn)
        has_lapsed = seat != played.player or played.is_sacrifice or played.by_bot
        if has_lapsed and record and record.mistakes and record.ending is Ending.OPEN:
            sheet.keep(seat, turn, replace(record, ending=Ending.SHOWN))


def rows(sheet: Scoresheet, view: View) -> Iterator[dict[str, object]]:
    """Yield a row for each turn, and one for each other player who went wrong in it."""
    for number, turn in enumerate([*view.turns, None]):
        for seat, player in enumerate(view.setup.players):
            record = sheet.latest(seat, number)
            told = {"learner": player.name, "turn": number + 1, "bot": False}
            if turn and turn.player == seat:
                # What a child tried before a stand-in took over is theirs, and the stand-in's turn is not.
                own, record = (None, record) if turn.by_bot else (record, None)
                pool = [die.value for die in sorted((*turn.taken, *turn.left))]
                played = {"dice": pool, "operation": turn.card.operation.value, "goal": turn.goal}
                taken = {"taken": list(values(turn.taken)), "sacrifice": turn.is_sacrifice}
                yield (
                    told | {"bot": turn.by_bot} | _UNJUDGED | (result_of(own) if own else {}) | played | taken
                )
            if record and record.outcome is Outcome.WRONG:
                yield told | result_of(record) | {"taken": [], "sacrifice": False}
