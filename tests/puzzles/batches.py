"""Batches that several tests look at, each generated once."""

from functools import cache
from itertools import product

import tendice_edu as td
from tendice_edu.puzzles.generator.batch import TooFewPuzzles
from tests.puzzles.brute_force import KINDS

PROMISED = [
    *product(KINDS, ["add", "subtract", "multiply", "divide", None], [12]),
    *product(KINDS, ["add", "multiply", None], [6]),
]
"""The kinds, operations and numbers of faces that give at least 12 puzzles at every level."""


@cache
def batch(kind, operation, level, sides):
    return td.generate(kind, operation, level, count=20, seed=level, faces=range(1, sides + 1))


def as_many_as_found(*arguments, **options):
    try:
        return td.generate(*arguments, **options)
    except TooFewPuzzles as error:
        return error.found
