"""Drafts for the generator: plant a removal, then hide it among other dice. A kind's solver judges them."""

from bisect import bisect_right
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
MOST_DICE = 12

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
    ) -> None:
        self.chance = chance
        self.faces = faces
        self._operations = operations
        self._tables = tables
        self._fact = fact
        self._above_one = faces[1:] if faces[0] == 1 else faces

    def plant(self, shape: Shape, most_dice: int = MOST_DICE) -> list[tuple[Card, Dice]]:
        """Return cards, each with a removal. Their operations differ as far as they can."""
        count = self.chance.between(*shape.cards)
        operations = self._operations
        if len(operations) > 1:
            operations = tuple(self.chance.shuffled(operations))
        planted = [(Card(self._fact.operation, self._fact.goal), self._fact.dice)] if self._fact else []
        for turn in range(3 * count):
            if len(planted) == count:
                return planted
            room = most_dice - sum(len(dice) for _, dice in planted) - 2 * (count - len(planted) - 1)
            length = max(2, min(room, self.chance.between(*shape.length)))
            card, dice = self._removal(operations[turn % len(operations)], length, shape.highest)
            if all(card != other for other, _ in planted):
                planted.append((card, dice))
        if len(planted) < count:
            raise DeadEnd
        return planted

    def _removal(self, operation: Operation, length: int, highest: int) -> tuple[Card, Dice]:
        """Return a removal of this length, or as near to it as the faces allow."""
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
        likely = self._likely_faces(card, dice)
        for _ in range(3 * size):
            if len(pool) >= size:
                break
            die = self.chance.choice(self.chance.choice(likely))
            crowded = pool.count(die) >= max(2, -(-2 * size // len(self.faces)))
            if not crowded and not (no_pair and _makes_pair(card, die, pool)):
                pool.append(die)
        if len(pool) < len(dice) + spare:
            raise DeadEnd
        return descending(pool)

    def with_another_way(self, card: Card, dice: Dice) -> Dice:
        """Return the dice, with the one or two more that a second removal needs, if it comes easily."""
        for _ in range(6):
            kept = self.chance.sample(dice, self.chance.below(len(dice) - 1))
            new = self.chance.choice(self.chance.choice(self._likely_faces(card, dice)))
            for last in completing_faces(descending([*kept, new]), card):
                if last in self.faces and descending([*kept, new, last]) != dice:
                    return descending(
                        [*dice, *(die for die in (new, last) if die not in dice or die in kept)]
                    )
        return dice

    def with_rivals(self, card: Card, length: int, pool: Dice, shape: Shape) -> tuple[Card, ...]:
        """Return the card and others, each of which removes some of the pool."""
        cards = [card]
        count = self.chance.between(*shape.cards)
        for _ in range(12 * count):
            operation = self.chance.choice(self._operations)
            dice = descending(self.chance.sample(pool, self.chance.between(2, max(2, length - 1))))
            goal = value(operation, dice) or 0
            rival = Card(operation, goal)
            highest = max(shape.highest, 2 * card.goal) if operation is MULTIPLY else MAX_GOAL
            fits = 0 < goal <= min(highest, MAX_GOAL) and rival not in cards and is_removal(dice, rival)
            if fits and (not self._tables or in_tables(rival, dice, self._tables)):
                cards.append(rival)
                if len(cards) == count:
                    break
        if len(cards) == 1:
            raise DeadEnd
        return tuple(cards)

    def _likely_faces(self, card: Card, dice: Dice) -> list[Dice]:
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
        room = dice[0] - 1
        for left in range(length - 1, 0, -1):
            fitting = _up_to(self.faces, min(room - (left - 1) * self.faces[0], 3 * room // (left + 1)))
            if fitting := fitting or _up_to(self.faces, room):
                dice.append(self.chance.choice(fitting))
                room -= dice[-1]
        return dice

    def _with_factors(self, operation: Operation, length: int, highest: int) -> list[int]:
        if not self._above_one:
            raise DeadEnd
        # A 1 adds a die and no thought, so it comes up less often than other faces.
        with_one = self.faces[0] == 1 and self.chance.below(12 if length == 2 else 5) == 0
        length -= with_one
        if self._tables:
            dice = self._table_fact(operation, length)
        elif operation is MULTIPLY:
            dice = self._product(length, highest)
        else:
            tops = (self.chance.choice(self._above_one) for _ in range(length + self.chance.below(3) - 1))
            top = max(tops, key=lambda face: len(_factors(self._above_one, face)), default=0)
            top = top or self.chance.choice(self._above_one)
            dice = [top, *self._divisors(top, length - 1)]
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
        dice = []
        for left in range(count - 1, -1, -1):
            factors = _factors(self._above_one, number)
            if left or self.chance.below(5):
                factors = _up_to(factors, number >> (left + 1)) or _up_to(factors, number // 2) or factors
            if factors:
                dice.append(self.chance.choice(factors))
                number //= dice[-1]
        return dice

    def _table_fact(self, operation: Operation, length: int) -> list[int]:
        table = self.chance.choice(self._tables)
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


def _makes_pair(card: Card, die: int, pool: list[int]) -> bool:
    operation, goal = card
    if operation is ADD:
        return goal - die in pool
    if operation is SUBTRACT:
        return die + goal in pool or die - goal in pool
    if operation is MULTIPLY:
        return goal % die == 0 and goal // die in pool
    return die * goal in pool or (die % goal == 0 and die // goal in pool)
