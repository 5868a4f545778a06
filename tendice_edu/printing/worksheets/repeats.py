"""Keeping a sheet from asking one fact twice, by swapping a puzzle for a spare one."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import lru_cache
from math import inf

from tendice_edu.arithmetic.facts import fact_in
from tendice_edu.arithmetic.operations import Card
from tendice_edu.chance import Chance
from tendice_edu.puzzles.generator.batch import one_puzzle
from tendice_edu.puzzles.generator.recipe import Recipe
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.needs import removals_of
from tendice_edu.puzzles.puzzle import Identity, Puzzle

MOST_SPARES = 100
_DRAWS_A_REPEAT = 4
# An easy puzzle with over six dice needs a second row of them. A page of twelve has room for two.
_SECOND_ROW, _MOST_SECOND_ROWS = "a second row of dice", 2

Repeats = Callable[[Puzzle], float]
"""Counts what a puzzle would ask again on the sheet."""
Swap = Callable[[Puzzle, Repeats], Puzzle]


def unrepeated(puzzles: Sequence[Puzzle], swap: Swap) -> list[Puzzle]:
    """Offer each puzzle that repeats another to `swap`, which returns it or a better one."""
    sheet, present = list(puzzles), {puzzle.identity for puzzle in puzzles}
    counts = Counter(asked for puzzle in sheet for asked in _asked(puzzle)[1])
    counts[_SECOND_ROW] -= _MOST_SECOND_ROWS - 1

    def repeats(puzzle: Puzzle) -> float:
        identity, asks = _asked(puzzle)
        return inf if identity in present else sum(counts[asked] for asked in asks & asked_already)

    for place, puzzle in reversed(list(enumerate(sheet))):
        present.discard(puzzle.identity)
        counts.subtract(_asked(puzzle)[1])
        asked_already = set(+counts)
        if repeats(puzzle):
            sheet[place] = swap(puzzle, repeats)
        present.add(sheet[place].identity)
        counts.update(_asked(sheet[place])[1])
    return sheet


@lru_cache(maxsize=4096)
def _asked(puzzle: Puzzle) -> tuple[Identity, frozenset[Hashable]]:
    """Return what it is, and its calculations and facts. So 7 × 8 again is a worse repeat than 56 ÷ 7."""
    removals = [(Card(one.operation, one.goal), one.dice) for one in removals_of(puzzle)]
    facts = (fact_in(*removal) for removal in removals)
    tall = (
        KINDS[puzzle.kind].picks_dice
        and len(puzzle.cards) == 1
        and puzzle.level <= 2
        and len(puzzle.dice) > 6
    )
    return puzzle.identity, frozenset([*removals, *filter(None, facts), *[_SECOND_ROW] * tall])


def from_among(spares: list[Puzzle]) -> Swap:
    """Swap with these spares, in place. Another level is taken only if that ends the repeat."""

    def swap(puzzle: Puzzle, repeats: Repeats) -> Puzzle:
        fitting = (
            spare for spare in spares[:MOST_SPARES] if spare.level == puzzle.level or not repeats(spare)
        )
        best = min([puzzle, *fitting], key=lambda one: (repeats(one), abs(one.level - puzzle.level)))
        if best is not puzzle:
            spares[spares.index(best)] = puzzle
        return best

    return swap


def from_new(recipe: Recipe, chance: Chance, taken: set[Identity]) -> Swap:
    """Swap with new puzzles of the same kind, level and operation. They are added to `taken`."""
    shelves = defaultdict[Recipe, list[Puzzle]](list)
    draws_left = defaultdict[Recipe, int](lambda: MOST_SPARES)
    spent = set[Recipe]()

    def swap(puzzle: Puzzle, repeats: Repeats) -> Puzzle:
        operations = recipe.operations if KINDS[puzzle.kind].several_cards else (puzzle.cards[0].operation,)
        alike = replace(recipe, kinds=(puzzle.kind,), operations=operations, levels=(puzzle.level,))
        shelf = shelves[alike]
        draws_left[alike] += _DRAWS_A_REPEAT
        wanting = all(map(repeats, shelf))
        while wanting and draws_left[alike] and alike not in spent:
            draws_left[alike] -= 1
            if spare := one_puzzle(alike, chance, avoid=taken):
                taken.add(spare.identity)
                shelf[:] = [spare, *shelf[: MOST_SPARES - 1]]
                wanting = repeats(spare) > 0
            else:
                spent.add(alike)
        return from_among(shelf)(puzzle, repeats)

    return swap
