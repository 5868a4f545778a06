"""The speed, memory, bounds and levels of the puzzle generator. Usage: python -m benchmarks.puzzles

Times are CPU times.
"""

import subprocess
import sys
import time
from itertools import pairwise
from statistics import geometric_mean, quantiles

import tendice_edu as td
from tests.puzzles.batches import PROMISED, as_many_as_found
from tests.puzzles.brute_force import KINDS, LEVELS
from tests.puzzles.plodder import sums_worked

# The first two are the slowest refusals that sweeps over kinds, operations, levels and faces have shown.
TOO_MANY = [
    ("find", "divide", 2, {"faces": 5}),
    ("find", None, 5, {"faces": 3}),
    ("mixed", "add", 1, {}),
    ("clear", "add", 2, {}),
    ("choose", "subtract", 4, {}),
    ("find", "divide", 5, {}),
    ("every", "divide", 1, {"tables": [6, 7]}),
    ("missing", "divide", 1, {"faces": 200}),
    ("mixed", None, "all", {"faces": [7]}),
]
PEAK_MEMORY = """
import sys, psutil, tendice_edu as td
puzzles = td.generate(sys.argv[1], level=4, count=5000, seed=1, faces=12)
if sys.platform == "win32":
    print(psutil.Process().memory_info().peak_wset)
else:
    import resource
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


def timed(function, *arguments, **options):
    start = time.process_time()
    result = function(*arguments, **options)
    return time.process_time() - start, result


def one_puzzle():
    print("One puzzle: p95 in ms of 40 seeds, for the slowest operation and faces (target: under 50)")
    print(f"{'level':>9}", *(f"{level:6}" for level in LEVELS))
    for kind in KINDS:
        cases = [case for case in PROMISED if case[0] == kind]
        print(f"{kind:>9}", *(f"{max(p95(*case, level) for case in cases):6.1f}" for level in LEVELS))


def p95(kind, operation, sides, level):
    times = [timed(td.generate, kind, operation, level, 1, seed, sides)[0] for seed in range(40)]
    return 1000 * quantiles(times, n=20)[-1]


def large_batches():
    print("\nLevel 4, faces 1 to 12, all operations (targets: at most 15 times, under 200 MB)")
    for kind in KINDS:
        few, many = (timed(td.generate, kind, None, 4, count, 1, 12)[0] for count in (500, 5000))
        peak = int(subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, kind])) / 1e6
        print(
            f"{kind:>9}  500 in {few:.2f} s, 5,000 in {many:.2f} s: {many / few:4.1f} times, "
            f"{peak:.0f} MB at most, {5000 / many:,.0f} puzzles a second"
        )


def refusals():
    print("\nAsking for 5,000 where fewer are found (target: an answer within 5 s)")
    for kind, operation, level, options in TOO_MANY:
        seconds, found = timed(as_many_as_found, kind, operation, level, 5000, 1, **options)
        asked = f"{kind}, {operation or 'all'}, level {level} {options or ''}"
        print(f"{seconds:7.2f} s  {len(found):5,} found  {asked}")


def dozens():
    cells = [(*case, level) for case in PROMISED for level in LEVELS]
    short = [
        (kind, operation, sides, level, seed)
        for kind, operation, sides, level in cells
        for seed in range(3)
        if len(as_many_as_found(kind, operation, level, 12, seed, sides)) < 12
    ]
    print(
        f"\nPromised batches of 12 that fell short (target: none): {len(short)} of {3 * len(cells)}", *short
    )


def levels():
    print(
        "\nSums worked by a plodding solver: geometric mean of 100 puzzles, all operations (target: rising)"
    )
    for sides in (6, 12):
        for kind in KINDS:
            batches = (td.generate(kind, None, level, 100, 1, sides) for level in LEVELS)
            means = [geometric_mean(sums_worked(puzzle.to_dict()) for puzzle in batch) for batch in batches]
            verdict = "rising" if all(easier < harder for easier, harder in pairwise(means)) else "NOT RISING"
            print(f"{kind:>9}, 1 to {sides:<2}", *(f"{mean:6.1f}" for mean in means), verdict)


if __name__ == "__main__":
    for part in (one_puzzle, large_batches, refusals, dozens, levels):
        part()
