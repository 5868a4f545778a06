"""How many puzzles on one times table need a two-dice fact of it, and whether their levels are in order.

Run from the project's root: python -m benchmarks.tables [KIND…]
"""

import sys
from statistics import fmean, geometric_mean

from tendice_edu.arithmetic.facts import TABLES
from tendice_edu.puzzles.generator.batch import up_to
from tendice_edu.puzzles.generator.recipe import parse_recipe
from tendice_edu.puzzles.kinds.data import pool_of
from tendice_edu.puzzles.kinds.work import near_misses
from tendice_edu.puzzles.needs import needed_facts
from tendice_edu.puzzles.puzzle import LEVELS
from tests.puzzles.plodder import sums_worked

COUNT = 44


def share(puzzles, table):
    needing = sum(any(table in fact[1:] for fact in needed_facts(puzzle)) for puzzle in puzzles)
    return f"{needing / len(puzzles):.0%}" if puzzles else "none"


def measure(kind, operation):
    print(f"\n{kind}, {operation}: the share that need a fact, of up to {COUNT} for each table")
    print("level", *(f"{table:>4}" for table in TABLES), " found  near misses  a plodder's sums")
    for level in LEVELS:
        batches = {
            table: up_to(parse_recipe(kind, operation, level, tables=table), COUNT, table) for table in TABLES
        }
        puzzles = [puzzle for batch in batches.values() for puzzle in batch]
        print(f"{level:>5}", *(f"{share(batch, table):>4}" for table, batch in batches.items()), end="")
        misses = [near_misses(pool_of(puzzle.dice), puzzle.cards[0]) for puzzle in puzzles]
        sums = [sums_worked(puzzle.to_dict()) for puzzle in puzzles]
        print(f"{len(puzzles):>7}{fmean(misses):>13.1f}{geometric_mean(sums):>18.1f}" if puzzles else "")


if __name__ == "__main__":
    for kind in sys.argv[1:] or ["find"]:
        for operation in ("multiply", "divide"):
            measure(kind, operation)
