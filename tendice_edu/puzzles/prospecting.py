"""The search for new puzzles of one kind and level: draft, solve, grade, and keep what fits.

Effort is counted, never timed, so a seed gives the same puzzles on a fast machine and on a slow one.
"""

from collections import deque
from collections.abc import Container

from tendice_edu.arithmetic.operations import Dice, Operation
from tendice_edu.arithmetic.solver import Removal
from tendice_edu.chance import Chance
from tendice_edu.puzzles.drafting import DeadEnd, Draft, Drafter, in_tables
from tendice_edu.puzzles.grading import grade
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.kind import Unfit
from tendice_edu.puzzles.puzzle import Answers, Identity, Puzzle, identity

# Below the smallest shape, drafts get easier by keeping to the faces under these ceilings.
_CEILINGS = (60, 30, 20, 12, 6)
_STEPS_A_SHAPE = 10
_REMEMBERED_REFUSALS = 30_000
_RECENT = 400


class Prospector:
    """Finds distinct puzzles. A unit of `effort` is about one die drafted or solved."""

    def __init__(
        self,
        kind: str,
        operations: tuple[Operation, ...],
        level: int,
        faces: Dice,
        tables: tuple[int, ...],
        chance: Chance,
        avoid: Container[Identity] = (),
        fact: Removal | None = None,
    ) -> None:
        self.topic = (kind, level, operations)
        self.effort = 0
        self.idle = 0
        """The effort since the last new puzzle."""
        self._kind, self._level, self._faces, self._tables = KINDS[kind], level, faces, tables
        self._chance, self._avoid, self._fact = chance, avoid, fact
        self._found: set[Identity] = set()
        self._refused: set[Identity] = set()
        self._was_repeat: deque[bool] = deque(maxlen=_RECENT)
        lower = [tuple(face for face in faces if face <= ceiling) for ceiling in _CEILINGS]
        usable = [
            faces,
            *(some for some in dict.fromkeys(lower) if 4 <= len(some) < len(faces) and not tables),
        ]
        self._drafters = [Drafter(chance, some, operations, tables, fact) for some in usable]
        self._reach = (level - 1) * _STEPS_A_SHAPE

    def next(self, most_effort: int) -> Puzzle | None:
        """Return a new puzzle, or None if none turns up within this effort."""
        start, puzzle = self.effort, None
        while puzzle is None and self.effort - start < most_effort:
            puzzle = self._try()
        self.idle = 0 if puzzle else self.idle + self.effort - start
        return puzzle

    def estimated_supply(self) -> float:
        """Estimate how many puzzles there are, from how often known ones turn up again. It errs low."""
        repeats = sum(self._was_repeat)
        return len(self._found) * (len(self._was_repeat) + 1) / (repeats + 1)

    def _try(self) -> Puzzle | None:
        try:
            draft = self._draft()
        except DeadEnd:
            return None
        key = identity(self._kind.name, *draft)
        if key in self._found:
            self._was_repeat.append(True)
        if key in self._found or key in self._refused:
            return None
        answers = self._answers(draft)
        if answers is None or key in self._avoid:
            if len(self._refused) < _REMEMBERED_REFUSALS:
                self._refused.add(key)
            return None
        self._found.add(key)
        self._was_repeat.append(False)
        return self._laid_out(draft, answers)

    def _draft(self) -> Draft:
        # Once new puzzles grow scarce, the shapes on either side are worth a look too.
        spread = _STEPS_A_SHAPE * (3 if self.idle else 1)
        place = (self._reach + self._chance.below(spread) - (spread - _STEPS_A_SHAPE) // 2) // _STEPS_A_SHAPE
        shape = self._kind.shapes[min(max(place, 0), len(self._kind.shapes) - 1)]
        self.effort += 2 + shape.dice[1] + 3 * shape.cards[1]
        return self._kind.draft(self._drafters[min(max(-place, 0), len(self._drafters) - 1)], shape)

    def _answers(self, draft: Draft) -> Answers | None:
        """Return the draft's answers if it is a puzzle of this level."""
        pool, cards = draft
        self.effort += len(pool) * (len(cards) + len(pool) // 4)
        try:
            answers = self._kind.solve(pool, cards, self._faces, self._level)
        except Unfit:
            return None
        if self._tables and not all(in_tables(cards[place], dice, self._tables) for place, dice in answers):
            return None
        if self._fact and (0, self._fact.dice) not in answers:
            return None
        miss = self._level - grade(self._kind.name, pool, cards, answers)
        if miss:
            # Lean towards the shapes that give this level with these faces.
            lowest, highest = 1 - len(self._drafters), len(self._kind.shapes) - 1
            self._reach = min(max(self._reach + 2 * miss, lowest * _STEPS_A_SHAPE), highest * _STEPS_A_SHAPE)
            return None
        return answers

    def _laid_out(self, draft: Draft, answers: Answers) -> Puzzle:
        """Shuffle the dice and the cards, so that their places give nothing away."""
        hidden = [None] if self._kind.hides_a_die else []
        dice = tuple(self._chance.shuffled([*draft.pool, *hidden]))
        order = self._chance.shuffled(range(len(draft.cards)))
        moved = [answer._replace(card=order.index(answer.card)) for answer in answers]
        moved.sort(key=lambda answer: answer.card)
        cards = tuple(draft.cards[place] for place in order)
        return Puzzle(self._kind.name, self._level, self._faces, dice, cards, tuple(moved))
