"""Simulated learners, for measuring the coach. They are models, and have not been fitted to children.

None uses the coach's curve, its measure of difficulty or its model of memory.
"""

from dataclasses import dataclass, field
from math import exp, log, log2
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


# Learners who know, learn and forget single facts. None of their memories is fsrs.

TABLE_PAIRS = [(small, large) for small in range(2, 13) for large in range(small, 13)]
HARD_PAIRS = [(small, large) for small, large in TABLE_PAIRS if small >= 6 and large <= 9]
GUESS_AT_A_FACT = 0.2


class Fixed:
    """Never learns."""

    def recall(self, day):
        return 0.0

    def study(self, day, chance):
        pass


class HalfLife:
    """Each sight closes part of the gap. Memory then halves at a rate that slows with each day of study."""

    def __init__(self):
        self.strength, self.half_life, self.day = 0.0, 1.0, None

    def recall(self, day):
        return self.strength and self.strength * 0.5 ** ((day - self.day) / self.half_life)

    def study(self, day, chance):
        now, is_new_day = self.recall(day), self.day is None or day - self.day > 0.5
        self.strength, self.day = now + (1 - now) * (0.4 if is_new_day else 0.2), day
        self.half_life *= 1.6 if is_new_day else 1.1


class AllOrNone:
    """A fact is unknown, held for a day or two, or learnt for good. Each sight may move it up."""

    def __init__(self):
        self.for_good, self.until = False, -1.0

    def recall(self, day):
        return float(self.for_good or day < self.until)

    def study(self, day, chance):
        self.for_good |= chance.random() < (0.2 if self.recall(day) else 0.08)
        if chance.random() < 0.6:
            self.until = day - 2 * log(1 - chance.random())


class PowerLaw:
    """Each sight leaves a trace that fades as a power of its age, and the traces add up."""

    def __init__(self):
        self.days = []

    def recall(self, day):
        activation = sum((day - then + 0.5) ** -0.5 for then in self.days)
        return activation**4 / (activation**4 + 1.8**4)

    def study(self, day, chance):
        self.days.append(day)


MEMORIES = {"half-life": HalfLife, "all-or-none": AllOrNone, "power law": PowerLaw}


def pair_in(card, dice):
    """Return the table fact that a removal is, or None."""
    dice = sorted(die for die in dice if die > 1)
    if len(dice) != 2 or card.operation not in ("multiply", "divide"):
        return None
    pair = tuple(dice if card.operation == "multiply" else sorted((dice[0], card.goal)))
    return pair if pair[0] > 1 and pair[1] <= 12 else None


class FactLearner:
    """Must manage the puzzle as `solver` would, and recall each of the `unknown` facts that it needs."""

    def __init__(self, solver, unknown, memory=Fixed):
        self.solver, self.memories, self.met = solver, {pair: memory() for pair in unknown}, set()

    def answer(self, puzzle, chance, day=0.0):
        pairs = {pair_in(puzzle.cards[card], dice) for card, dice in puzzle.answer}
        needed = set() if puzzle.kind == "find" and len(pairs) > 1 else pairs - {None}
        self.met |= needed
        is_right = self.solver.answer(puzzle, chance)
        for pair in sorted(needed & self.memories.keys()):
            recall = self.memories[pair].recall(day)
            is_right &= chance.random() < recall + (1 - recall) * GUESS_AT_A_FACT
            # Right or wrong, the screen then shows the fact.
            self.memories[pair].study(day, chance)
        return is_right

    def retained(self, day):
        return sum(memory.recall(day) for memory in self.memories.values())
