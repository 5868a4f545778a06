"""Choosing a learner's next puzzle: which operation, which kind, which dice and how hard."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT, Operation
from tendice_edu.arithmetic.solver import Removal
from tendice_edu.chance import Chance
from tendice_edu.errors import TenDiceError
from tendice_edu.learners.coach.facts import tables_of
from tendice_edu.learners.coach.focus import WITH_TABLES, covers, operations_in
from tendice_edu.learners.coach.mastery import Mastery
from tendice_edu.learners.coach.ratings import PLACEMENT, level_of
from tendice_edu.learners.store.records import Focus
from tendice_edu.locales import _
from tendice_edu.puzzles.generator.batch import one_puzzle
from tendice_edu.puzzles.generator.recipe import Recipe, parse_recipe
from tendice_edu.puzzles.levels import difficulty
from tendice_edu.puzzles.needs import removals_of
from tendice_edu.puzzles.puzzle import Identity, Puzzle

_PLAIN_KINDS = ("find", "missing")
REVIEW_EVERY = 3

# The rating from which each kind is offered, and how often.
_KINDS = {
    "find": (0, 3),
    "missing": (0, 2),
    "most": (0.8, 2),
    "choose": (1.3, 1.5),
    "every": (1.3, 1.5),
    "clear": (1.8, 1.5),
}
# The largest face at levels 1 to 5, and past 5. Six faces allow too few subtractions and divisions.
_LARGEST_FACE = {
    ADD: (6, 6, 10, 12, 20, 50),
    SUBTRACT: (6, 10, 12, 20, 30, 50),
    MULTIPLY: (6, 6, 10, 12, 12, 20),
    DIVIDE: (10, 12, 20, 30, 50, 100),
}


@dataclass(frozen=True)
class Scheduler:
    """`avoid` holds the identities of recent puzzles."""

    mastery: Mastery
    focus: Focus
    chance: Chance
    avoid: Container[Identity]

    def next_puzzle(self, now: datetime) -> tuple[Puzzle, Removal | None]:
        """Return a puzzle, and the missed fact that it brings back, if it does."""
        if self.mastery.needs_help:
            return self._step_down(), None
        ratings = self.mastery.ratings
        if ratings.total > PLACEMENT // 2 and ratings.total % REVIEW_EVERY == REVIEW_EVERY - 1:
            due = [fact for fact in self.mastery.reviews.due(now) if covers(self.focus, fact)]
            for fact in self.chance.shuffled(due[:2]):
                if puzzle := self.around(fact, self.chance.choice(_PLAIN_KINDS)):
                    return puzzle, fact
        operation = self._operation()
        aim = ratings.aim(operation)
        if 0 < ratings.total < PLACEMENT and not self.mastery.misses_in_a_row:
            # A harder puzzle tells more about a newcomer who is doing well.
            aim += 0.4
        return self.fresh(operation, aim, self._kind(aim)), None

    def around(self, fact: Removal, kind: str) -> Puzzle | None:
        """Return a new puzzle whose answer is the fact, unless it would be too hard for now."""
        aim = self.mastery.ratings.aim(fact.operation)
        recipe = self._recipe(kind, (fact.operation,), level_of(aim), aim)
        for _try in range(2):
            puzzle = one_puzzle(recipe, self.chance, avoid=self.avoid, fact=fact)
            if puzzle is None:
                break
            if fact in removals_of(puzzle) and difficulty(puzzle) <= max(aim, 1) + 0.9:
                return puzzle
        return None

    def fresh(self, operation: Operation, aim: float, *kinds: str) -> Puzzle:
        """Return a puzzle near the aim. Levels are whole, so 2.3 gives level 3 three times in ten."""
        level = min(5, max(1, int(aim + self.chance.random())))
        for recipe in self._recipes(operation, level, aim, kinds):
            if puzzle := one_puzzle(recipe, self.chance, avoid=self.avoid):
                # Below level 1 and above level 5, all that is left is the easier or the harder of two.
                other = None if 1 <= aim <= 5 else one_puzzle(recipe, self.chance, avoid=self.avoid)
                return min(puzzle, other or puzzle, key=lambda one: abs(difficulty(one) - aim))
        raise TenDiceError(_("There is no new puzzle of that sort just now. Add an operation or a table."))

    def example_for(self, puzzle: Puzzle) -> Puzzle:
        """Return a puzzle like this one that does not give its answer away, if there is such a one."""
        for _try in range(4):
            example = self.fresh(puzzle.cards[0].operation, puzzle.level, puzzle.kind)
            if example.cards != puzzle.cards:
                break
        return example

    def _recipes(
        self, operation: Operation, level: int, aim: float, kinds: Sequence[str]
    ) -> Iterator[Recipe]:
        """Yield what to try: the wish itself, plainer kinds, larger dice, and then the nearest levels."""
        for kind in dict.fromkeys([*kinds, "find"]):
            yield self._recipe(kind, self._company(operation, kind), level, aim)
        for near in sorted(range(1, 6), key=lambda other: (abs(other - level), other)):
            yield self._recipe("find", (operation,), near, aim + 2)

    def _recipe(self, kind: str, operations: tuple[Operation, ...], level: int, aim: float) -> Recipe:
        if operations[0] in WITH_TABLES and (
            tables := self.focus.tables or self._shaky_table(operations, aim)
        ):
            return parse_recipe(kind, operations, level, tables=tables)
        rung = min(5, max(0, int(aim - 0.5)))
        return parse_recipe(kind, operations, level, min(_LARGEST_FACE[one][rung] for one in operations))

    def _shaky_table(self, operations: tuple[Operation, ...], aim: float) -> tuple[int, ...]:
        """Now and then, keep to a times table in which facts have been missed."""
        if len(operations) > 1 or aim < 2.5 or self.chance.below(3):
            return ()
        missed = Counter(table for fact in self.mastery.reviews.shaky() for table in sorted(tables_of(fact)))
        tables = [table for table, misses in missed.items() if misses > 1 and table <= 12]
        return (self.chance.choice(tables),) if tables else ()

    def _company(self, operation: Operation, kind: str) -> tuple[Operation, ...]:
        """A puzzle with several cards may mix in the operations that the learner does about as well."""
        ratings = self.mastery.ratings
        if kind not in ("choose", "clear") or self.focus.tables or ratings.total < PLACEMENT:
            return (operation,)
        alike = (
            one for one in operations_in(self.focus) if abs(ratings.of[one] - ratings.of[operation]) < 0.5
        )
        return tuple(dict.fromkeys([operation, *alike]))[:2]

    def _operation(self) -> Operation:
        """Take turns while placing. After that, lean to the weaker operations, and away from the last."""
        ratings, operations = self.mastery.ratings, operations_in(self.focus)
        newest = min(operations, key=ratings.tried.__getitem__)
        if ratings.tried[newest] < 4:
            return newest
        mean, last = ratings.mean(operations), self.mastery.recent[-1].operations
        weights = [
            (1.5 if ratings.of[one] < mean - 0.25 else 1) * (0.3 if one in last else 1) for one in operations
        ]
        return self.chance.weighted(operations, weights)

    def _kind(self, aim: float) -> str:
        if self.mastery.ratings.total < 3:
            return "find"
        last = self.mastery.recent[-1].kind
        kinds = [kind for kind, (lowest, _weight) in _KINDS.items() if max(aim, 0) >= lowest]
        return self.chance.weighted(kinds, [_KINDS[kind][1] * (0.2 if kind == last else 1) for kind in kinds])

    def _step_down(self) -> Puzzle:
        """Stay with the operation that was just missed, a whole level lower and in the plainest kind."""
        missed, operations = self.mastery.recent[-1], operations_in(self.focus)
        operation = next((one for one in missed.operations if one in operations), operations[0])
        return self.fresh(operation, min(self.mastery.ratings.of[operation] - 0.5, missed.level - 1), "find")
