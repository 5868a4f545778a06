"""The kind `combine`: its order of difficulty against players, its ways, its speed and its place in practice.

python -m benchmarks.combine [PLAYERS.csv] [ways] [speed] [practice]

The file has the columns `numbers` and `percent_solved`, as in the 4nums.com statistics. With no part
named, all are run.
"""

import csv
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import combinations_with_replacement
from math import exp, log
from operator import mul
from pathlib import Path
from statistics import NormalDist, correlation, fmean, quantiles

from mpmath import fp

import tendice_edu as td
from benchmarks.simulated_learners import UNEVEN, Simulated
from tendice_edu.arithmetic import ways as solver
from tendice_edu.chance import Chance
from tendice_edu.puzzles.kinds import combine
from tendice_edu.puzzles.levels import difficulty
from tendice_edu.puzzles.packs.entries import read_entry
from tendice_edu.puzzles.solutions.solution import solution
from tests.puzzles.combining import every_way, lists_every_way

FOLDS, ROUNDS, SHRINKING = 5, 8, 0.1
PUZZLES, RUNS = 336, 3


def puzzle_of(dice, goal=24):
    with suppress(td.TenDiceError):
        return read_entry({"dice": list(dice), "card": f"any {goal}"}, {})


def ranks(values):
    places = defaultdict(list)
    for place, value in enumerate(sorted(values), 1):
        places[value].append(place)
    return [fmean(places[value]) for value in values]


def spearman(one, other):
    return correlation(ranks(one), ranks(other))


def routes(dice, made):
    """Return each route to the number, as the totals of its steps' traits."""
    if len(dice) == 1:
        return [(0, 0, 0, 0)]
    return [
        tuple(map(sum, zip(one, other, combine.step_traits(left, operation, right, made, 24), strict=True)))
        for first, left, operation, second, right in solver.last_steps(dice, made)
        for one in routes(first, left)
        for other in routes(second, right)
    ]


def effort(case, weights):
    """Return `combine.effort` under other weights, and how it changes with each."""
    paths, of_dice = case
    eases = [exp(-sum(map(mul, path, weights))) for path in paths]
    slopes = [sum(map(mul, trait, eases)) / sum(eases) for trait in zip(*paths, strict=True)]
    return sum(map(mul, of_dice, weights[4:])) - log(sum(eases)), [*slopes, *of_dice]


def fitted(cases, targets):
    """Return the weights, by Gauss-Newton from zero. An offset and a scale are fitted beside them."""
    weights, offset, scale = [0.0] * len(combine.WEIGHTS), 0.0, 0.5
    for _round in range(ROUNDS):
        efforts = [effort(case, weights) for case in cases]
        columns = [
            *zip(*([*(scale * slope for slope in slopes), 1, made] for made, slopes in efforts), strict=True)
        ]
        misses = [
            target - offset - scale * made for (made, _slopes), target in zip(efforts, targets, strict=True)
        ]
        normal = fp.matrix([[sum(map(mul, one, other)) for other in columns] for one in columns])
        pulls = fp.matrix([sum(map(mul, column, misses)) for column in columns])
        for place, weight in enumerate(weights):
            normal[place, place] += SHRINKING
            pulls[place] -= SHRINKING * weight
        *weights, offset, scale = map(
            sum, zip([*weights, offset, scale], fp.lu_solve(normal, pulls), strict=True)
        )
    return weights, offset, scale


def against_players(path):
    with Path(path).open(encoding="utf-8") as file:
        rows = [
            (puzzle_of(map(int, row["numbers"].split())), -float(row["percent_solved"]))
            for row in csv.DictReader(file)
        ]
    puzzles, hardness = zip(*(row for row in rows if row[0]), strict=True)
    pools = [puzzle.answer[0].dice for puzzle in puzzles]
    cases = [(routes(pool, 24), combine.dice_traits(pool, 24)) for pool in pools]
    for pool, case in zip(pools, cases, strict=True):
        assert abs(effort(case, combine.WEIGHTS)[0] - combine.effort(pool, 24)) < 1e-9
    targets = [NormalDist().inv_cdf(rank / (len(cases) + 1)) for rank in ranks(hardness)]
    order, unseen = Chance(1).shuffled(range(len(cases))), [0.0] * len(cases)
    for fold in range(FOLDS):
        others = [at for place, at in enumerate(order) if place % FOLDS != fold]
        weights, offset, scale = fitted([cases[at] for at in others], [targets[at] for at in others])
        for at in order[fold::FOLDS]:
            unseen[at] = offset + scale * effort(cases[at], weights)[0]
    print(f"{len(puzzles)} of {len(rows)} sets make 24 in whole numbers. Spearman against the players:")
    print(f"  refitted, on {FOLDS} folds left out in turn: {spearman(unseen, hardness):.3f} (target 0.82)")
    print(f"  puzzle.difficulty as shipped: {spearman([*map(difficulty, puzzles)], hardness):.3f}")
    print(f"  the number of ways alone: {spearman([-len(one.answer) for one in puzzles], hardness):.3f}")
    print("Fitted to all:", combine.Weights(*(round(weight, 2) for weight in fitted(cases, targets)[0])))


def ways():
    sets = list(combinations_with_replacement(range(1, 14), 4))
    puzzles = {dice: puzzle_of(dice) for dice in sets}
    wrong = sum(
        not lists_every_way(puzzle.to_dict()) if puzzle else bool(every_way(dice, 24))
        for dice, puzzle in puzzles.items()
    )
    found = [len(puzzle.answer) for puzzle in puzzles.values() if puzzle]
    print(f"Of {len(sets)} sets of four, {len(found)} make 24, in {sum(found)} ways. Wrong: {wrong}")


def cold(work, *arguments, **options):
    """Return the milliseconds of CPU that it takes with nothing remembered, and its result."""
    for remembered in (solver.values_of, solver.splits, combine.effort, combine._easiest_first):
        remembered.cache_clear()
    start = time.process_time()
    result = work(*arguments, **options)
    return 1000 * (time.process_time() - start), result


def explained(dice, goal):
    puzzle = puzzle_of(dice, goal)
    return puzzle and (puzzle.to_dict(), solution(puzzle)) and puzzle


def speed():
    print("p95 in ms (target 100): generating one; solving, grading and explaining five given dice")
    chance, given = Chance(1), defaultdict(list)
    for _ in range(1500):
        sides = chance.choice((3, 6, 12))
        dice = [chance.between(1, sides) for _die in range(5)]
        spent, puzzle = cold(explained, dice, chance.below(chance.choice((12, 100))))
        if puzzle:
            given[puzzle.level].append(spent)
    for level in range(1, 6):
        line = f"  level {level}:"
        for faces in (6, 12):
            runs = [
                cold(td.generate, "combine", level=level, count=1, seed=seed, faces=faces)
                for seed in range(100)
            ]
            fives = sum(len(batch[0].dice) == 5 for _spent, batch in runs)
            slow = quantiles([spent for spent, _batch in runs], n=20)[-1]
            line += f" faces to {faces}, {slow:4.1f} ({fives:3}% five dice);"
        print(f"{line} given, {quantiles(given[level], n=20)[-1]:4.1f} of {len(given[level])}")


def practice():
    print(f"Of {PUZZLES} puzzles, the mean of {RUNS} simulated children who find combine 1.5 levels harder")
    print("ability  also      older kinds at level 5  combine, by level     right")
    for ability, also in ((7.5, None), (7.5, "combine"), (6, None), (6, "combine"), (3.2, "combine")):
        met, right = Counter(), []
        for seed in range(RUNS):
            child, chance = (
                Simulated("level", ability, handicaps=UNEVEN | {"any": 1.5}),
                Chance(seed, "answers"),
            )
            with tempfile.TemporaryDirectory() as folder:
                coach = td.Coach("Ada", folder, seed)
                for _ in range(PUZZLES):
                    puzzle = coach.next_puzzle(also=also)
                    met[puzzle.kind == "combine", puzzle.level] += 1
                    right.append(coach.record(puzzle, child.answer(puzzle, chance), seconds=20).correct)
        levels = " ".join(f"{met[True, level] / RUNS:3.0f}" for level in range(1, 6))
        print(f"{ability:7}  {also or '':8}  {met[False, 5] / RUNS:22.0f}  {levels}  {fmean(right):6.0%}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (ways, speed, practice)}
    for path in set(sys.argv[1:]) - set(parts):
        against_players(path)
    for name in [name for name in parts if name in sys.argv[1:]] or parts:
        parts[name]()
