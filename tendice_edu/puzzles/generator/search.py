"""The search for new puzzles of one kind and level: draft, solve, grade, and keep what fits.

Effort is counted, never timed, so a seed gives the same puzzles on a fast machine and on a slow one.
"""

from collections import deque
from collections.abc import Container

from tendice_edu.arithmetic.limits import SIX_SIDED
from tendice_edu.arithmetic.operations import DIVIDE, MULTIPLY, Operation
from tendice_edu.arithmetic.solver import Removal
from tendice_edu.chance import Chance
from tendice_edu.puzzles.generator.decoys import among_decoys
from tendice_edu.puzzles.generator.recipe import Recipe
from tendice_edu.puzzles.generator.variations import variation
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.data import Answers
from tendice_edu.puzzles.kinds.drafter import DeadEnd, Draft, Drafter, Shape, in_tables
from tendice_edu.puzzles.kinds.kind import Unfit
from tendice_edu.puzzles.levels import grade, hiding_level
from tendice_edu.puzzles.puzzle import Identity, Puzzle, identity

TURN = 2_000
"""The effort that a search may spend on one puzzle before another has a go."""

# Below the smallest shape, drafts get easier by keeping to the faces under these ceilings.
_CEILINGS = (60, 30, 20, 12, 6)
_STEPS_A_SHAPE = 10
_REMEMBERED_REFUSALS = 30_000
_RECENT = 400
_LONGEST_CODE = 24
_REPEATS_ALLOWED = 40
_PATIENCE, _PATIENCE_FOR_EACH = 200_000, 250
_TRIES_FOR_A_FACT = 60


class Search:
    """Finds distinct puzzles. A unit of `effort` is about one die drafted or solved."""

    def __init__(
        self,
        kind: str,
        operations: tuple[Operation, ...],
        level: int,
        recipe: Recipe,
        chance: Chance,
        avoid: Container[Identity] = (),
        fact: Removal | None = None,
    ) -> None:
        faces, tables = recipe.faces, recipe.tables
        self.topic = (kind, level, operations)
        self.effort = 0
        self.idle = 0
        """The effort since the last new puzzle."""
        self.kind, self._level, self._faces, self.tables = KINDS[kind], level, faces, tables
        self._chance, self._avoid, self._fact = chance, avoid, fact
        self.finds: list[Puzzle] = []
        self._found: set[Identity] = set()
        self._refused: dict[Identity, int] = {}
        self._was_repeat: deque[bool] = deque(maxlen=_RECENT)
        self._repeats = 0
        lower = [tuple(face for face in faces if face <= ceiling) for ceiling in _CEILINGS]
        usable = [
            faces,
            *(some for some in dict.fromkeys(lower) if 4 <= len(some) < len(faces) and not tables),
        ]
        self._drafters = [Drafter(chance, some, operations, tables, fact, recipe.goal) for some in usable]
        # Ones belong in almost any long answer, so half of the drafts do without them.
        no_ones = faces[1:] if faces[0] == 1 and len(faces) > 3 else faces
        self._drafter_without_ones = Drafter(chance, no_ones, operations, tables, fact, recipe.goal)
        self._reach = (level - 1) * _STEPS_A_SHAPE
        of_tables = tables and self.kind.asks_facts and operations[0] in (MULTIPLY, DIVIDE)
        self._wants_a_pair = len(fact.dice) == 2 if fact else bool(of_tables)
        self._tries_in_vain = 0

    def next(self) -> Puzzle | None:
        """Return a new puzzle, or None if none turns up within a turn."""
        start, puzzle = self.effort, None
        while puzzle is None and self.effort - start < TURN:
            puzzle = self._try()
            self._tries_in_vain = 0 if puzzle else self._tries_in_vain + 1
            if self._wants_a_pair and self._tries_in_vain > _TRIES_FOR_A_FACT:
                if self._fact:
                    break
                # These faces or this level have no more pairs, so longer answers from the tables follow.
                self._wants_a_pair = False
                self._refused.clear()
        self.idle = 0 if puzzle else self.idle + self.effort - start
        return puzzle

    def estimated_supply(self) -> int:
        """Estimate how many puzzles there are, from how often known ones turn up again. It errs low."""
        finds, repeats = len(self._was_repeat), self._was_repeat.count(True)
        known_midway = len(self._found) - (finds - repeats) // 2
        return max(len(self._found), known_midway * finds // (repeats + 1))

    def _try(self) -> Puzzle | None:
        varying = not (self._wants_a_pair or self.kind.operation) and self._is_time_to_vary()
        try:
            draft = self._variation() if varying else self._draft()
        except DeadEnd:
            return None
        key = identity(self.kind.name, *draft)
        if key in self._found:
            self._was_repeat.append(True)
            self._repeats += 1
            return None
        if key not in self._refused:
            answers = None if key in self._avoid else self._answers(draft)
            too_easy_by = self._level - self._grade(draft, answers) if answers else 0
            if answers and not too_easy_by and (puzzle := self._laid_out(draft, answers)):
                self._found.add(key)
                self._was_repeat.append(False)
                self.finds.append(puzzle)
                return puzzle
            if len(self._refused) == _REMEMBERED_REFUSALS:
                self._refused.clear()
            self._refused[key] = too_easy_by
        if not varying:
            self._lean(self._refused[key])
        return None

    def _grade(self, draft: Draft, answers: Answers) -> int:
        level = grade(self.kind.name, *draft, answers)
        hidden = self._wants_a_pair and self.kind.any_answer_will_do
        return max(level, hiding_level(draft.pool)) if hidden else level

    def _lean(self, too_easy_by: int) -> None:
        """Move towards the shapes that give this level with these faces."""
        lowest, highest = 1 - len(self._drafters), len(self.kind.shapes) - 1
        reach = self._reach + 2 * too_easy_by
        self._reach = min(max(reach, lowest * _STEPS_A_SHAPE), highest * _STEPS_A_SHAPE)

    def _is_time_to_vary(self) -> bool:
        """Planted drafts make the better-looking puzzles, so variations wait until those run short."""
        slow = bool(self.finds) and self.effort > _PATIENCE + _PATIENCE_FOR_EACH * len(self.finds)
        return (slow or self._repeats > _REPEATS_ALLOWED) and self._chance.below(8) > 0

    def _variation(self) -> Draft:
        # The later finds have the most neighbours that are still unknown.
        known = self.finds[max(self._chance.below(len(self.finds)) for _ in range(2))]
        drafter = self._drafters[0]
        drafter.effort = 0
        try:
            return variation(drafter, known)
        finally:
            self.effort += drafter.effort

    def _draft(self) -> Draft:
        shapes = self.kind.shapes
        place = (self._reach + self._chance.below(_STEPS_A_SHAPE)) // _STEPS_A_SHAPE
        # Once new puzzles grow scarce, other shapes are worth a look too.
        if self._was_repeat and self._was_repeat[-1] and self._chance.below(2):
            place = self._chance.below(len(shapes)) if self.idle else place + self._chance.between(-1, 1)
        shape = shapes[min(max(place, 0), len(shapes) - 1)]
        drafter = self._drafters[min(max(-place, 0), len(self._drafters) - 1)]
        if place >= 0 and self._chance.below(2):
            drafter = self._drafter_without_ones
        drafter.effort = 5
        try:
            return (
                self._with_a_pair(drafter, shape) if self._wants_a_pair else self.kind.draft(drafter, shape)
            )
        finally:
            self.effort += drafter.effort

    def _with_a_pair(self, drafter: Drafter, shape: Shape) -> Draft:
        if self.kind.any_answer_will_do:
            return among_decoys(drafter, *drafter.plant_pair(), self._level)
        if self.kind.hides_a_die:
            card, pair = drafter.plant_pair()
            return Draft((self._chance.choice(pair),), (card,))
        return self.kind.draft(drafter, shape)

    def _answers(self, draft: Draft) -> Answers | None:
        """Return the draft's answers, if it keeps the kind's guarantee and the caller's wishes."""
        pool, cards = draft
        self.effort += 10 + len(pool) * (len(cards) + len(pool) // (2 if pool[0] > 12 else 5))
        try:
            answers = self.kind.solve(pool, cards, self._faces, self._level)
        except Unfit:
            return None
        self.effort += 3 * len(answers)
        if self.tables and not all(in_tables(cards[place], dice, self.tables) for place, dice in answers):
            return None
        if self._fact and (0, self._fact.dice) not in answers:
            return None
        needed = answers if len(answers) == 1 or self.kind.needs_every_answer else ()
        return None if self._wants_a_pair and all(len(dice) > 2 for _place, dice in needed) else answers

    def _laid_out(self, draft: Draft, answers: Answers) -> Puzzle | None:
        """Shuffle the dice and the cards, so that their places give nothing away. Refuse a long code."""
        hidden = [None] if self.kind.hides_a_die else []
        dice = tuple(self._chance.shuffled([*draft.pool, *hidden]))
        order = self._chance.shuffled(range(len(draft.cards)))
        moved = [
            answer._replace(card=order.index(answer.card)) if order[1:] else answer for answer in answers
        ]
        moved.sort(key=lambda answer: answer.card)
        cards = tuple(draft.cards[place] for place in order)
        puzzle = Puzzle(self.kind.name, self._level, self._faces, dice, cards, tuple(moved))
        # One card and twelve dice always fit, so those are spared the cost of spelling a code.
        too_long = len(cards) > 1 and self._faces == SIX_SIDED and len(puzzle.code) > _LONGEST_CODE
        return None if too_long else puzzle
