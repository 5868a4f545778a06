"""The facts that a child learns by heart: the times tables to 12, and the number bonds within 20."""

from functools import lru_cache
from typing import NamedTuple

from tendice_edu.arithmetic.notation import chain
from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT, Card, Dice, Operation

TABLES = tuple(range(2, 13))
LARGEST_BOND = 20
TOPIC = "facts"
"""What a record of a typed fact has as its topic."""


class Fact(NamedTuple):
    """A whole family: 6 × 7 stands for 7 × 6, 42 ÷ 6 and 42 ÷ 7 too, and 3 + 4 for 7 − 3."""

    operation: Operation
    small: int
    large: int

    @property
    def result(self) -> int:
        return self.small * self.large if self.operation is MULTIPLY else self.small + self.large

    @property
    def key(self) -> str:
        """Its name in records and in JSON, whatever signs the class uses."""
        return f"{self.small} {'×' if self.operation is MULTIPLY else '+'} {self.large}"

    @property
    def question(self) -> str:
        """In the signs being spoken, and never broken across lines."""
        return chain(self.operation, (self.small, self.large)).replace(" ", "\N{NO-BREAK SPACE}")


def product(one: int, other: int) -> Fact:
    return Fact(MULTIPLY, min(one, other), max(one, other))


def bond(one: int, other: int) -> Fact:
    return Fact(ADD, min(one, other), max(one, other))


TABLE_FACTS = tuple(product(small, large) for small in TABLES for large in TABLES if small <= large)
BONDS = tuple(
    bond(small, large) for small in range(1, 11) for large in range(small, LARGEST_BOND - small + 1)
)
FACTS = {fact.key: fact for fact in (*TABLE_FACTS, *BONDS)}
HARD_FACTS = frozenset(fact for fact in TABLE_FACTS if 6 <= fact.small <= fact.large <= 9)


def facts_of(table: int) -> tuple[Fact, ...]:
    return tuple(product(table, other) for other in TABLES)


def is_easy(fact: Fact) -> bool:
    """Tell whether children learn it early: the 2s, 5s and 10s, or counting on by 1 or 2."""
    if fact.operation is MULTIPLY:
        return not {2, 5, 10}.isdisjoint((fact.small, fact.large))
    return fact.small <= 2 or 10 in (fact.small, fact.large)


@lru_cache(maxsize=4096)
def fact_in(card: Card, dice: Dice) -> Fact | None:
    """Return the fact that a removal is, if it is one. A 1 that multiplies or divides changes nothing."""
    if card.operation in (MULTIPLY, DIVIDE):
        dice = tuple(die for die in dice if die != 1)
    if len(dice) != 2:
        return None
    parts = (min(dice), card.goal) if card.operation in (SUBTRACT, DIVIDE) else dice
    return FACTS.get((product if card.operation in (MULTIPLY, DIVIDE) else bond)(*parts).key)
