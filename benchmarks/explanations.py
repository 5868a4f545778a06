"""Print fresh puzzles with their hints and worked solutions, to be read by explanations_rubric.md.

    python -m benchmarks.explanations [--count 100] [--seed 1] [--language en]

The six kinds of one operation, the levels and the operations take turns.
The dice have 6, 12 or 20 faces, or keep to one times table.
"""

import argparse
from collections.abc import Iterator
from itertools import islice, product

import tendice_edu as td
from tendice_edu.arithmetic.facts import TABLES
from tendice_edu.arithmetic.operations import DIVIDE, MULTIPLY, OPERATIONS
from tendice_edu.chance import Chance
from tendice_edu.locales import speaking
from tendice_edu.puzzles.display import description, small_print
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.puzzle import LEVELS
from tendice_edu.puzzles.solutions.solution import solution
from tendice_edu.puzzles.solutions.working import Working


def puzzles(seed: int) -> Iterator[td.Puzzle]:
    chance = Chance(seed, "explanations")
    while True:
        for kind, level, operation in chance.shuffled(list(product(KINDS, LEVELS, OPERATIONS))):
            if operation in (MULTIPLY, DIVIDE) and chance.below(2):
                dice = {"tables": [TABLES[chance.below(len(TABLES))]]}
            else:
                dice = {"faces": (6, 12, 20)[chance.below(3)]}
            try:
                yield td.generate(kind, operation, level, count=1, seed=chance.below(10**9), **dice)[0]
            except td.TenDiceError:
                continue  # These dice have no such puzzle.


def lines(puzzle: td.Puzzle) -> Iterator[str]:
    yield description(puzzle)
    for number, hint in enumerate(Working(puzzle).next_hints(), 1):
        yield f"Hint {number}: {hint}" + (f" [Picture: {hint.picture.description}]" if hint.picture else "")
    solved = solution(puzzle)
    if solved.summary:
        yield f"Solution: {solved.summary}"
    told = [f"Explanation: {one}\n[Picture: {one.picture_description}]" for one in solved.explanations]
    if solved.reasons:
        told.insert(0 if solved.reasons.come_first else len(told), str(solved.reasons))
    yield from (part.replace("\n", "\n    ") for part in told)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--language", default="en")
    arguments = parser.parse_args()
    with speaking(arguments.language):
        for number, puzzle in enumerate(islice(puzzles(arguments.seed), arguments.count), 1):
            print(f"{number}. {small_print(puzzle)}", *lines(puzzle), "", sep="\n")


if __name__ == "__main__":
    main()
