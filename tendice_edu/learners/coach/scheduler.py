"""Choosing a learner's next puzzle: which fact or operation, which kind, which dice and how hard."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from itertools import islice
from typing import Any

from tendice_edu.arithmetic.facts import TABLES, Fact, fact_in
from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, OPERATIONS, SUBTRACT, Card, Operation
from tendice_edu.arithmetic.solver import Removal
from tendice_edu.chance import Chance
from tendice_edu.errors import TenDiceError
from tendice_edu.learners.coach.evidence import PLAIN_KINDS
from tendice_edu.learners.coach.focus import WITH_TABLES, operations_in
from tendice_edu.learners.coach.mastery import MISSES_BEFORE_HELP, Mastery
from tendice_edu.learners.coach.ratings import PLACEMENT, TARGET, level_of
from tendice_edu.learners.coach.syllabus import FIRST_GAP, Syllabus
from tendice_edu.learners.coach.table_order import ENGLAND
from tendice_edu.learners.store.records import Focus
from tendice_edu.locales import _
from tendice_edu.puzzles.generator.batch import one_puzzle
from tendice_edu.puzzles.generator.recipe import Recipe, parse_recipe
from tendice_edu.puzzles.kinds import KINDS, MIXED
from tendice_edu.puzzles.kinds.kind import Kind
from tendice_edu.puzzles.levels import difficulty
from tendice_edu.puzzles.needs import needed_facts
from tendice_edu.puzzles.puzzle import Identity, Puzzle

_LONGEST_RUN = 4
# Among the last 100 puzzles.
_MOST_OF_ONE_GOAL = 10
_LATELY = 32
_FACTS_TRIED = 5
_PUZZLES_TRIED = 4
# On chosen tables, a learner below this level gets nothing but two-dice facts.
_PAST_BEGINNING = 3
_INVERSES = {ADD: SUBTRACT, MULTIPLY: DIVIDE}
_FAMILIES = {ADD: ADD, SUBTRACT: ADD, MULTIPLY: MULTIPLY, DIVIDE: MULTIPLY}

_KINDS = {
    kind.name: kind.in_practice
    for kind in sorted(map(KINDS.__getitem__, MIXED), key=lambda it: (it.in_practice[0], it.name))
}
# The largest face at levels 1 to 5, and past 5. Six faces allow too few subtractions and divisions.
_LARGEST_FACE = {
    ADD: (6, 6, 10, 12, 20, 50),
    SUBTRACT: (6, 10, 12, 20, 30, 50),
    MULTIPLY: (6, 6, 10, 12, 12, 20),
    DIVIDE: (10, 12, 20, 30, 50, 100),
}


@dataclass(frozen=True)
class _Stale:
    """Recent puzzles, and any puzzle with a goal that has come up too often."""

    recent: Container[Identity]
    goals: Container[int]

    def __contains__(self, puzzle: Any) -> bool:
        return puzzle in self.recent or any(card.goal in self.goals for card in puzzle[2])


@dataclass(frozen=True)
class Scheduler:
    """`avoid` holds the identities of recent puzzles, and `order` the times tables in teaching order.

    `waiting` are the facts of puzzles that were given out and not answered yet, as on a sheet.
    `given` are the last few puzzles, answered or not.
    """

    mastery: Mastery
    focus: Focus
    chance: Chance
    avoid: Container[Identity]
    order: Sequence[int] = ENGLAND
    waiting: Container[Fact] = ()
    given: Sequence[Puzzle] = ()

    def next_puzzle(self, now: datetime, also: Iterable[str] = ()) -> tuple[Puzzle, bool]:
        """Return a puzzle, and whether it brings back a missed fact. `also` are more kinds to offer."""
        tables = [table for table in self.order if table in (self.focus.tables or TABLES)]
        syllabus = Syllabus(self.mastery, tables, now.timestamp(), self.chance)
        if self.mastery.needs_help:
            return self._step_down(syllabus), False
        operations = self._operations()
        if self.chance.random() < self._share_of_returns():
            families = self.chance.shuffled(dict.fromkeys(_FAMILIES[one] for one in operations))
            missed = (fact for family in families for fact in syllabus.missed(family))
            if puzzle := self._on_first(missed, operations):
                return puzzle, True
        for kind in (KINDS[name] for name in also if name not in MIXED):
            if puzzle := self._challenge(kind):
                return puzzle, False
        operation = self._operation(operations)
        if self.chance.random() < self._share_of_facts(operation):
            family = _FAMILIES[operation]
            coming = syllabus.coming(family, early=bool(self.focus.tables))
            if self.focus.tables and self.chance.random() < min(0.85, -20 * self._spare):
                # Any other puzzle on these tables might need a fact that they lack.
                coming = [*syllabus.known(family), *coming]
            if self._is_beginning(operation):
                coming += syllabus.easiest()
            if puzzle := self._on_first(coming, (operation,)):
                return puzzle, False
        aim = self._aim(operation)
        return self.fresh(operation, aim, "find" if self._is_beginning(operation) else self._kind(aim)), False

    def _challenge(self, kind: Kind) -> Puzzle | None:
        """Now and then, give one who is ready a kind with every operation. The stronger, the oftener."""
        ratings, (lowest, most) = self.mastery.ratings, kind.in_practice
        lead = ratings.mean(OPERATIONS) - lowest
        if self.focus or ratings.total < PLACEMENT or lead < 0 or min(ratings.of.values()) < lowest - 0.5:
            return None
        weight = most * min(1, 0.15 + lead)
        if self.chance.weighted((True, False), (weight, sum(usual for _lowest, usual in _KINDS.values()))):
            aim = ratings.combining
            level = min(5, max(1, int(aim + self.chance.random())))
            recipe = parse_recipe(kind.name, level=level, faces=_LARGEST_FACE[MULTIPLY][_rung(aim)])
            drawn = [one_puzzle(recipe, self.chance, avoid=self.avoid) for _try in range(2)]
            return min(filter(None, drawn), key=lambda one: abs(difficulty(one) - aim), default=None)
        return None

    def _is_on_tables(self, operation: Operation) -> bool:
        return bool(self.focus.tables) and operation in WITH_TABLES

    def _is_beginning(self, operation: Operation) -> bool:
        ratings = self.mastery.ratings
        is_low = ratings.total < PLACEMENT or level_of(ratings.of[operation]) < _PAST_BEGINNING
        return is_low and self._is_on_tables(operation)

    @cached_property
    def _resting(self) -> set[Fact]:
        """The facts that came too lately to come again."""
        attempts = islice(reversed(self.mastery.recent), FIRST_GAP - 1)
        done = (fact_in(Card(one.operation, one.goal), one.dice) for each in attempts for one in each.facts)
        return set(filter(None, done)).union(*map(_facts_in, self.given))

    def _aim(self, operation: Operation) -> float:
        # A harder puzzle tells more about a newcomer who is doing well.
        is_climbing = 0 < self.mastery.ratings.total < PLACEMENT and not self.mastery.misses_in_a_row
        return self.mastery.ratings.aim(operation) + 0.4 * is_climbing

    @cached_property
    def _spare(self) -> float:
        """How much more of late has been right than the coach aims for. A few answers count for little."""
        lately = [attempt.correct for attempt in islice(reversed(self.mastery.recent), _LATELY)]
        return (sum(lately) - TARGET * len(lately)) / _LATELY

    def _share_of_returns(self) -> float:
        """Tricky facts are the likeliest misses, so they get whatever room the learner's success leaves."""
        return min(0.8 if self.focus.tables else 0.3, max(0.1, 0.56 + 3.5 * self._spare))

    def _share_of_facts(self, operation: Operation) -> float:
        """One fact makes an easy puzzle, so a learner who is getting too much right meets fewer of them."""
        if self._is_on_tables(operation):
            return 1.0 if self._is_beginning(operation) else 0.9
        if self.mastery.ratings.total < PLACEMENT:
            return 0.0
        fewest, most = (0.4, 0.7) if operation in WITH_TABLES else (0.0, 0.3)
        return min(most, max(fewest, most - 0.1 - 3 * self._spare))

    def _on_first(self, facts: Iterable[Fact], operations: Sequence[Operation]) -> Puzzle | None:
        kind = "find" if self.mastery.needs_help else self.chance.weighted(PLAIN_KINDS, (2, 1))
        rested = (fact for fact in facts if fact not in self.waiting and fact not in self._resting)
        tried = islice(dict.fromkeys(rested), _FACTS_TRIED)
        return next(filter(None, (self.on_fact(fact, kind, operations) for fact in tried)), None)

    def on_fact(self, fact: Fact, kind: str, operations: Sequence[Operation] = ()) -> Puzzle | None:
        """Return a new puzzle that needs the fact, unless that is outside the focus or too hard for now."""
        for removal in self._forms(fact, operations or operations_in(self.focus)):
            aim = self._aim(removal.operation)
            level = 1 if self.mastery.needs_help else level_of(aim - self._easing(fact))
            puzzle = around(removal, kind, level, self.chance, self.avoid)
            is_in_reach = puzzle and (self.focus.tables or difficulty(puzzle) <= max(aim, 1) + 0.9)
            if puzzle and is_in_reach and fact in needed_facts(puzzle):
                return puzzle
        return None

    def _easing(self, fact: Fact) -> float:
        """The levels to go down, so that a miss is the fact's fault and not that of the dice around it."""
        trace = self.mastery.memory.traces.get(fact.key)
        if trace and trace.is_tricky:
            return 2.0
        return min(1.5, max(0.0, (0 if trace and trace.is_known else 1) - 12 * self._spare))

    def _forms(self, fact: Fact, operations: Sequence[Operation]) -> list[Removal]:
        """Return the removals that ask the fact. In the 7s, 56 is divided by 7 and not by 8."""
        parts = [(fact.large, fact.small), (fact.small, fact.large)]
        forms = [Removal(parts[0], fact.operation, fact.result)]
        if fact.operation is MULTIPLY and self.focus.tables:
            parts = [(part, rest) for part, rest in parts if part in self.focus.tables]
        inverse = _INVERSES[fact.operation]
        inverses = [Removal((fact.result, part), inverse, rest) for part, rest in self.chance.shuffled(parts)]
        forms = [*forms, *inverses] if self.chance.below(3) else [*inverses, *forms]
        return [
            one for one in forms if parts and one.operation in operations and one.goal not in self._worn_goals
        ]

    @cached_property
    def _worn_goals(self) -> set[int]:
        uses = Counter(goal for one in self.mastery.recent for goal in {card.goal for card in one.cards})
        return {goal for goal, count in uses.items() if count >= _MOST_OF_ONE_GOAL}

    def fresh(self, operation: Operation, aim: float, *kinds: str) -> Puzzle:
        """Return a puzzle near the aim. Levels are whole, so 2.3 gives level 3 three times in ten."""
        level = min(5, max(1, int(aim + self.chance.random())))
        repeat = None
        for recipe, avoid in self._wishes(operation, level, aim, kinds):
            draw = partial(one_puzzle, recipe, self.chance, avoid=avoid)
            rested: list[Puzzle] = []
            for puzzle in islice(iter(draw, None), _PUZZLES_TRIED):
                repeat = repeat or puzzle
                if self._resting.isdisjoint(_facts_in(puzzle)):
                    rested.append(puzzle)
                # Below level 1 and above level 5, all that is left is the easier or the harder of two.
                if len(rested) == (1 if 1 <= aim <= 5 else 2):
                    break
            if rested:
                return min(rested, key=lambda one: abs(difficulty(one) - aim))
        if repeat:
            return repeat
        raise TenDiceError(_("There is no new puzzle of that sort just now. Add an operation or a table."))

    def _wishes(
        self, operation: Operation, level: int, aim: float, kinds: Sequence[str]
    ) -> Iterator[tuple[Recipe, Container[Identity]]]:
        """Yield what to try: the wish itself, a plainer kind, larger dice, and then any goal and level."""
        stale = _Stale(self.avoid, self._worn_goals)
        if level == 1 and len(self._worn_goals) > 3:
            # The smallest dice have hardly any more goals than that.
            aim = max(aim, 2.5)
        for kind in dict.fromkeys([*kinds, "find"]):
            yield self._recipe(kind, self._company(operation, kind), level, aim), stale
        yield self._recipe("find", (operation,), level, aim + 2), stale
        for near in sorted(range(1, 6), key=lambda other: (abs(other - level), other)):
            yield self._recipe("find", (operation,), near, aim + 2), self.avoid

    def _recipe(self, kind: str, operations: tuple[Operation, ...], level: int, aim: float) -> Recipe:
        if self._is_on_tables(operations[0]):
            return parse_recipe(kind, operations, level, tables=self.focus.tables)
        return parse_recipe(
            kind, operations, level, min(_LARGEST_FACE[one][_rung(aim)] for one in operations)
        )

    def _company(self, operation: Operation, kind: str) -> tuple[Operation, ...]:
        """A puzzle with several cards may mix in the operations that the learner does about as well."""
        ratings = self.mastery.ratings
        if not KINDS[kind].several_cards or self.focus.tables or ratings.total < PLACEMENT:
            return (operation,)
        alike = (one for one in self._operations() if abs(ratings.of[one] - ratings.of[operation]) < 0.5)
        return tuple(dict.fromkeys([operation, *alike]))[:2]

    def _operations(self) -> tuple[Operation, ...]:
        """Return the operations of the focus, less one that has just had a run."""
        operations = operations_in(self.focus)
        run = [attempt.operations for attempt in islice(reversed(self.mastery.recent), _LONGEST_RUN)]
        rested = (one for one in operations if sum(one in used for used in run) < _LONGEST_RUN)
        return tuple(rested) or operations

    def _operation(self, operations: tuple[Operation, ...]) -> Operation:
        """Take turns while placing. After that, lean to the weaker operations, and away from the last."""
        ratings = self.mastery.ratings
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

    def _step_down(self, syllabus: Syllabus) -> Puzzle:
        """Go a level lower, with `find`, and keep to the operation once, or until it has had a run."""
        recent = self.mastery.recent
        missed = next((one for one in reversed(recent) if one.facts), recent[-1])
        is_first = self.mastery.misses_in_a_row == MISSES_BEFORE_HELP
        operations = operations_in(self.focus) if is_first else self._operations()
        operation = next((one for one in missed.operations if one in operations), self._operation(operations))
        if self._is_on_tables(operation) and (puzzle := self._on_first(syllabus.easiest(), (operation,))):
            return puzzle
        return self.fresh(operation, min(self.mastery.ratings.of[operation] - 0.5, missed.level - 1), "find")


def _rung(aim: float) -> int:
    return min(5, max(0, int(aim - 0.5)))


def _facts_in(puzzle: Puzzle) -> Iterator[Fact]:
    return filter(None, (fact_in(puzzle.cards[card], dice) for card, dice in puzzle.answer))


def around(
    removal: Removal, kind: str, level: int, chance: Chance, avoid: Container[Identity] = ()
) -> Puzzle | None:
    return one_puzzle(parse_recipe(kind, removal.operation, level), chance, avoid=avoid, fact=removal)


def lesson_on(fact: Fact, chance: Chance) -> list[Puzzle]:
    """Return an easy puzzle on the fact, and one on its inverse."""
    forward = Removal((fact.large, fact.small), fact.operation, fact.result)
    inverse = Removal((fact.result, fact.small), _INVERSES[fact.operation], fact.large)
    return [*filter(None, (around(removal, "find", 2, chance) for removal in (forward, inverse)))]
