"""Drafts for the generator: plant a removal, then hide it among other dice. A kind's solver judges them."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

from tendice_edu.arithmetic.limits import MAX_GOAL
from tendice_edu.arithmetic.operations import (
    ADD,
    DIVIDE,
    MULTIPLY,
    SUBTRACT,
    Card,
    Dice,
    Operation,
    descending,
    is_removal,
    value,
)
from tendice_edu.arithmetic.solver import Removal
from tendice_edu.chance import Chance

TABLE_LENGTH = 12
_MOST_ONES = 3

Span = tuple[int, int]


class Shape(NamedTuple):
    """The rough size of a draft. Only the grader says what level it is."""

    dice: Span
    length: Span
    """Of each removal."""
    highest: int
    """The highest goal to aim for, with faces under 40."""
    cards: Span = (1, 1)


class Draft(NamedTuple):
    pool: Dice
    cards: tuple[Card, ...]


class DeadEnd(Exception):
    """These faces gave no removal this time."""


class Drafter:
    def __init__(
        self,
        chance: Chance,
        faces: Dice,
        operations: tuple[Operation, ...],
        tables: tuple[int, ...] = (),
        fact: Removal | None = None,
        goal: int | None = None,
    ) -> None:
        self.chance = chance
        self.faces = faces
        self.effort = 0
        """About one unit for each die drawn."""
        self.operations = operations
        self.tables = tables
        self.goal = goal
        self._fact = fact
        self._above_one = faces[1:] if faces[0] == 1 else faces

    def plant(self, shape: Shape) -> tuple[Card, Dice]:
        """Return a card with a removal for it."""
        return self.plant_pair() if self._fact else self.plant_beside((), shape, shape.length[1])

    def plant_pair(self) -> tuple[Card, Dice]:
        """Return the fact that was asked for, or else one of the tables as two dice."""
        if self._fact:
            return Card(self._fact.operation, self._fact.goal), self._fact.dice
        operation = self.chance.choice(self.operations)
        dice = self._table_fact(operation, 2)
        return Card(operation, value(operation, dice) or 0), descending(dice)

    def plant_beside(self, cards: Sequence[Card], shape: Shape, most_dice: int) -> tuple[Card, Dice]:
        """Return one more card with a removal, for an operation that the others lack if there is one."""
        length = max(2, min(most_dice, self.chance.between(*shape.length)))
        return self._removal(self.chance.choice(self._unused(cards)), length, shape.highest)

    def _unused(self, cards: Sequence[Card]) -> Sequence[Operation]:
        used = [card.operation for card in cards]
        return [operation for operation in self.operations if operation not in used] or self.operations

    def _removal(self, operation: Operation, length: int, highest: int) -> tuple[Card, Dice]:
        """Return a removal of this length, or as near to it as the faces allow."""
        self.effort += length + (2 if operation is ADD else 4)
        highest *= max(1, self.faces[-1] // 20)
        if operation is ADD:
            highest *= 1 + self.faces[-1] // 20
            dice = [self.chance.choice(self.faces) for _ in range(length)]
            if sum(dice) > highest and (fitting := _up_to(self.faces, highest // length)):
                dice = [self.chance.choice(fitting) for _ in range(length)]
        elif operation is SUBTRACT:
            dice = self._subtraction(length)
        else:
            dice = self._with_factors(operation, length, highest)
        goal = value(operation, dice) if len(dice) > 1 else None
        if not goal or goal > MAX_GOAL:
            raise DeadEnd
        return Card(operation, goal), descending(dice)

    def hide(self, card: Card, dice: Dice, shape: Shape, *, spare: int = 1, no_pair: bool = False) -> Dice:
        """Return a pool that holds the dice and at least `spare` others. `no_pair` leaves no short cut."""
        pool = list(dice)
        size = max(self.chance.between(*shape.dice), len(dice) + spare)
        likely = self.likely_faces(card, dice)
        self.effort += 3
        for _ in range(3 * size):
            if len(pool) >= size:
                break
            self.effort += 1
            die = self.chance.choice(self.chance.choice(likely))
            crowded = pool.count(die) >= max(2, -(-2 * size // len(self.faces)))
            if not crowded and not (no_pair and makes_pair(card, die, pool)):
                pool.append(die)
        if len(pool) < len(dice) + spare:
            raise DeadEnd
        return descending(pool)

    def with_another_way(self, card: Card, dice: Dice, longest: int) -> Dice:
        """Return the dice, with the one or two more that a second removal needs, if it comes easily."""
        likely = self.likely_faces(card, dice)
        for _ in range(6):
            self.effort += 3
            kept = self.chance.sample(dice, self.chance.below(longest - 1))
            new = self.chance.choice(self.chance.choice(likely))
            for last in completing_faces(descending([*kept, new]), card):
                if last in self.faces and descending([*kept, new, last]) != dice:
                    return descending(
                        [*dice, *(die for die in (new, last) if die not in dice or die in kept)]
                    )
        return dice

    def card_from(self, pool: Dice, cards: Sequence[Card], longest: int, *, fresh: bool) -> Card | None:
        """Return a card that a random handful of the pool fits. A `fresh` one has a new operation."""
        self.effort += 4
        operation = self.chance.choice(self._unused(cards) if fresh else self.operations)
        dice = descending(self.chance.sample(pool, self.chance.between(2, max(2, longest))))
        card = Card(operation, value(operation, dice) or 0)
        fits = 0 < card.goal <= MAX_GOAL and is_removal(dice, card)
        return card if fits and (not self.tables or in_tables(card, dice, self.tables)) else None

    def likely_faces(self, card: Card, dice: Dice) -> list[Dice]:
        """Return lists of faces that would not look out of place beside the dice."""
        operation, goal = card
        if operation is ADD:
            return [_up_to(self.faces, max(goal, 6)) or self.faces]
        alike = _up_to(self.faces, max(2 * dice[0], TABLE_LENGTH))
        if operation is SUBTRACT:
            return [alike]
        plain = _up_to(self._above_one, alike[-1]) or alike
        factors = _factors(self._above_one, goal if operation is MULTIPLY else dice[0]) or plain
        return [alike, plain, factors, _up_to(plain, TABLE_LENGTH) or plain]

    def _subtraction(self, length: int) -> list[int]:
        # The larger of two draws leaves room for more dice to be taken away.
        dice = [max(self.chance.choice(self.faces) for _ in range(min(length, 3)))]
        # Left alone, a long chain nearly always ends at 1 or 2, so half of them stop short.
        room = dice[0] - 1 - self.chance.below(2) * self.chance.below(dice[0] // 2)
        for left in range(length - 1, 0, -1):
            fitting = _up_to(self.faces, min(room - (left - 1) * self.faces[0], 3 * room // (left + 1)))
            if dice.count(1) >= _MOST_ONES and len(self.faces) > 6:
                fitting = _up_to(self._above_one, room)
            elif not fitting:
                fitting = _up_to(self.faces, room)
            if fitting:
                dice.append(self.chance.choice(fitting))
                room -= dice[-1]
        return dice

    def _with_factors(self, operation: Operation, length: int, highest: int) -> list[int]:
        if not self._above_one:
            raise DeadEnd
        # A 1 adds a die and no thought, so it comes up less often than other faces.
        with_one = self.faces[0] == 1 and self.chance.below(12 if length == 2 else 5) == 0
        length -= with_one
        if self.tables:
            dice = self._table_fact(operation, length)
        elif operation is MULTIPLY:
            dice = self._product(length, highest)
        else:
            tops = (self.chance.choice(self._above_one) for _ in range(length + self.chance.below(3) - 1))
            top = max(tops, key=lambda face: len(_factors(self._above_one, face)), default=0)
            top = top or self.chance.choice(self._above_one)
            dice = [top, *self._divisors(top, length - 1)]
            with_one |= self.faces[0] == 1 and len(dice) < length and self.chance.below(2) == 0
        return [*dice, 1] if with_one else dice

    def _product(self, length: int, highest: int) -> list[int]:
        dice: list[int] = []
        for left in range(length - 1, -1, -1):
            room = highest // (prod(dice) * (self._above_one[0] + 1) ** left)
            fitting = _up_to(self._above_one, room) or self._above_one[: 2 + len(self._above_one) // 4]
            dice.append(self.chance.choice(fitting))
        return dice

    def _divisors(self, number: int, count: int) -> list[int]:
        """Return up to `count` faces by which the number can be divided in turn, seldom down to 1."""
        dice: list[int] = []
        down_to_one = self.chance.below(6) == 0
        for left in range(count - 1, -1, -1):
            factors = _factors(self._above_one, number)
            spare = _up_to(factors, number >> (left + 1)) or _up_to(factors, number // 2)
            if left or not down_to_one:
                factors = spare or (factors if down_to_one else ())
            if factors:
                dice.append(self.chance.choice(factors))
                number //= dice[-1]
        return dice

    def _table_fact(self, operation: Operation, length: int) -> list[int]:
        table = self.chance.choice(self.tables)
        times = self.chance.between(2, TABLE_LENGTH)
        parts = self._divisors(times, length - 2)
        rest = times // prod(parts)
        if operation is MULTIPLY:
            dice = [table, *parts, rest] if length > 1 else [table]
        elif self.chance.below(3):
            dice = [table * times, table, *parts]
        else:
            dice = [table * times, *parts, rest]
        dice = [die for die in dice if die > 1 or table == 1]
        if any(die not in self.faces for die in dice):
            raise DeadEnd
        return dice


def completing_faces(pool: Dice, card: Card) -> list[int]:
    """Return each number that makes a removal with all of the pool, which must be largest first."""
    (operation, goal), top = card, pool[0]
    # For subtracting and dividing, the new die either follows the largest or starts the chain.
    if operation is ADD:
        possible = [goal - sum(pool)]
    elif operation is SUBTRACT:
        possible = [2 * top - sum(pool) - goal, goal + sum(pool)]
    elif operation is MULTIPLY:
        possible = [goal // prod(pool)]
    else:
        possible = [top * top // (prod(pool) * goal or 1), goal * prod(pool)]
    return [face for face in dict.fromkeys(possible) if face > 0 and is_removal((*pool, face), card)]


def in_tables(card: Card, dice: Dice, tables: tuple[int, ...]) -> bool:
    """Tell whether a removal shows a table's number, and stays within that table."""
    if card.operation is MULTIPLY:
        return any(table in dice and card.goal <= table * TABLE_LENGTH for table in tables)
    if card.operation is DIVIDE:
        return any(table in (*dice[1:], card.goal) and dice[0] <= table * TABLE_LENGTH for table in tables)
    return True


def _up_to(faces: Dice, highest: int) -> Dice:
    return faces[: bisect_right(faces, highest)]


@lru_cache(maxsize=1024)
def _factors(faces: Dice, number: int) -> Dice:
    return tuple(face for face in faces if number % face == 0)


def makes_pair(card: Card, die: int, pool: Sequence[int]) -> bool:
    """Tell whether the die reaches the goal with just one die of the pool."""
    operation, goal = card
    if operation is ADD:
        return goal - die in pool
    if operation is SUBTRACT:
        return die + goal in pool or die - goal in pool
    if operation is MULTIPLY:
        return goal % die == 0 and goal // die in pool
    return die * goal in pool or (die % goal == 0 and die // goal in pool)
