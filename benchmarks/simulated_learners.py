"""Simulated learners, for measuring the coach. They are models, and have not been fitted to children.

Neither model uses the coach's curve or its measure of difficulty.
"""

from dataclasses import dataclass, field
from math import exp, log2
from statistics import NormalDist

from tendice_edu.arithmetic.operations import value

SLIP = 0.03
LUCKY_GUESS = 0.05
# How many levels harder than adding each operation is for these learners.
UNEVEN = {"add": 0.0, "subtract": 0.3, "multiply": 0.4, "divide": 0.8}


@dataclass
class Simulated:
    """`ability` is in levels, and grows by `growth` with each puzzle."""

    model: str
    ability: float
    growth: float = 0.0
    handicaps: dict[str, float] = field(default_factory=lambda: dict(UNEVEN))

    def answer(self, puzzle, chance):
        ability = self.ability - max(self.handicaps[card.operation] for card in puzzle.cards)
        self.ability += self.growth
        knows = MODELS[self.model](ability, puzzle)
        return chance.random() < knows * (1 - SLIP) + (1 - knows) * LUCKY_GUESS


def by_level(ability, puzzle):
    """A normal curve over the puzzle's whole level, steeper than the coach's logistic one."""
    return NormalDist(0, 0.9).cdf(ability + 0.6 - puzzle.level)


def by_load(ability, puzzle):
    """Never looks at the level. Each sum and each die to scan loads a memory that gives way at its limit."""
    answers = [min(puzzle.answer, key=lambda one: len(one.dice))] if puzzle.kind == "find" else puzzle.answer
    load = 0.3 * len(puzzle.dice) * len(puzzle.cards) ** 0.5
    for card, dice in answers:
        for end in range(2, len(dice) + 1):
            so_far = value(puzzle.cards[card].operation, dice[:end])
            load += log2(2 + max(so_far, dice[0])) / 3
    return exp(-((load / (3.2 * 1.45**ability)) ** 2.5))


MODELS = {"level": by_level, "load": by_load}


def cast(model, puzzles):
    """Return the four learners. The improving one goes from weak to strong over so many puzzles."""
    return {
        "weak": Simulated(model, 1.9),
        "middling": Simulated(model, 3.2),
        "strong": Simulated(model, 4.6),
        "improving": Simulated(model, 1.9, 2.7 / puzzles),
    }
