"""How often the report says “may be guessing” of simulated children who are, and who are not.

python -m benchmarks.random_tapping [CHILDREN_OF_EACH_SORT] [SEED]

The children are models, and have not been fitted to real ones. They tap real puzzles.
"""

import random
import sys
from itertools import combinations
from typing import NamedTuple

import tendice_edu as td
from tendice_edu.arithmetic.operations import is_removal
from tendice_edu.learners.recording import attempt_at, attempt_of
from tendice_edu.learners.report.guessing import is_guessing, sign_of
from tendice_edu.learners.store.records import Occasion, new_id
from tendice_edu.puzzles.solutions.working import Working


class Child(NamedTuple):
    """`seconds` is the range of their usual time for a try, and `knows` of their share of right answers."""

    seconds: tuple[float, float]
    knows: tuple[float, float]
    idea: str = ""
    only: str = ""
    careful_at_first: bool = False


GUESSERS = {
    "taps at random": Child((1, 3), (0, 0)),
    "taps at random, unhurried": Child((3, 4), (0, 0)),
    "tries one in five": Child((1, 3), (0.2, 0.2)),
    "was careful, then 12 at random": Child((1, 3), (0, 0), careful_at_first=True),
}
OTHERS = {
    "slow and struggling": Child((12, 60), (0, 0.4)),
    "struggling, at a middling pace": Child((7, 12), (0.1, 0.5)),
    "quick and right": Child((1, 4), (0.8, 1)),
    "quick, three in four right": Child((1.5, 4), (0.7, 0.8)),
    "typical": Child((8, 30), (0.6, 0.9)),
    "quick, adds for multiply": Child((1.5, 4), (0.8, 0.95), "adds"),
    "the same, on multiplying only": Child((2, 5), (0.8, 0.95), "adds", "multiply"),
    "quick, counts one short, on adding only": Child((2, 5), (0.8, 0.95), "short", "add"),
}


def puzzles_to_tap(seed, count=6):
    return [
        puzzle
        for kind in ("find", "missing")
        for operation in ("add", "subtract", "multiply", "divide")
        for level in (1, 2, 3)
        for puzzle in td.generate(kind, operation, level, count=count, seed=seed, faces=12)
    ]


def moves(puzzle):
    """Return each possible try, as the dice that it uses and as a step."""
    if None in puzzle.dice:
        return [([face if die is None else die for die in puzzle.dice], face) for face in puzzle.faces]
    picks = (pick for size in (1, 2, 2, 2, 3) for pick in combinations(range(len(puzzle.dice)), size))
    return [([puzzle.dice[place] for place in pick], (0, *pick)) for pick in picks]


def next_step(child, knows, working, luck):
    (operation, goal), possible = working.puzzle.cards[0], moves(working.puzzle)
    if (child.idea, operation) in (("adds", "multiply"), ("short", "add")) and not working.tries:
        aim = goal + (child.idea == "short")
        several = [move for move in luck.sample(possible, len(possible)) if len(move[0]) > 1]
        return min(several, key=lambda move: abs(sum(move[0]) - aim))[1]
    right = [step for dice, step in possible if is_removal(dice, working.puzzle.cards[0])]
    return luck.choice(right if right and luck.random() < knows else [step for _dice, step in possible])


def records_of(child, puzzles, luck, *, with_tries=True):
    """Without their tries, the records are those that `Coach.record` makes."""
    puzzles = [puzzle for puzzle in puzzles if child.only in ("", puzzle.cards[0].operation)]
    usual, knows, patience = luck.uniform(*child.seconds), luck.uniform(*child.knows), luck.randint(1, 6)
    records = []
    for left in range(luck.randint(16, 40), 0, -1):
        pace, skill = (15, 0.75) if child.careful_at_first and left > 12 else (usual, knows)
        working, seconds = Working(luck.choice(puzzles)), 0
        while not working.over and len(working.tries) < (patience if with_tries else 1):
            seconds += pace * luck.lognormvariate(0, 0.35) * (0.6 if working.tries else 1)
            step = next_step(child, skill, working, luck)
            working = working.with_face(step) if type(step) is int else working.with_dice(step[1:])
        occasion = Occasion(new_id(), "practice", seconds)
        plain = not with_tries and attempt_at(working.puzzle, occasion, correct=working.solved)
        records.append(plain or attempt_of(working, occasion))
    return records


def is_called_a_guesser(records):
    return is_guessing([sign for record in records if (sign := sign_of(record))])


def main(count=100, seed=1):
    puzzles, luck = puzzles_to_tap(seed), random.Random(seed)
    print(f"Share said to be guessing, of {count} children each: with their tries, and from time alone")
    for title, children in (("Guessing", GUESSERS), ("Not guessing", OTHERS)):
        print(title)
        for name, child in children.items():
            shares = (
                sum(
                    is_called_a_guesser(records_of(child, puzzles, luck, with_tries=seen))
                    for _ in range(count)
                )
                / count
                for seen in (True, False)
            )
            print(f"  {name:42}", *(f"{share:6.1%}" for share in shares), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
