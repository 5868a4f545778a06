"""The speed and memory of the arithmetic and of Dice Pool. Usage: python -m benchmarks.dice_pool"""

import gc
import os
import random
import tempfile
import time
from itertools import combinations
from math import prod
from pathlib import Path
from statistics import quantiles

import psutil

import tendice_edu as td
from tendice_edu.games.dice_pool.components import standard
from tests import oracle
from tests.browser.lab import Lab
from tests.browser.stage import Stage, chromium
from tests.games.dice_pool.tapping import Tapper, next_tap

OPERATIONS = ("add", "subtract", "multiply", "divide")


def seconds(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def try_every_subset(dice, operation, goal):
    """A fair rival: it sorts once, uses the built-in sum and product, and keeps only the best."""
    pool, best = sorted(dice, reverse=True), None
    for size in range(len(pool), 1, -1):
        for subset in combinations(pool, size):
            if operation == "add":
                reached = sum(subset) == goal
            elif operation == "subtract":
                reached = subset[0] - sum(subset[1:]) == goal
            elif operation == "multiply":
                reached = prod(subset) == goal and subset.count(1) < 2
            else:
                reached = subset[0] == goal * prod(subset[1:]) and subset.count(1) < 2
            if reached and best is None:
                best = subset
    return best


def solver():
    luck = random.Random(1)
    cases = [([luck.randint(1, 6) for _ in range(10)], *luck.choice(standard().cards)) for _ in range(5000)]
    cases = [(dice, str(operation), goal) for dice, operation, goal in cases]
    rivals = {
        "a tuned loop over every subset": try_every_subset,
        "the tests' brute force": oracle.all_removals,
    }

    def run(function):
        for case in cases:
            function(*case)

    # The solver keeps no results, so a pool is as fresh in each round as in the first.
    rounds = [[seconds(run, function) for function in (td.best_removal, *rivals.values())] for _ in range(7)]
    ours, *theirs = map(min, zip(*rounds, strict=True))
    print(f"best_removal: {1e6 * ours / len(cases):.1f} µs")
    for name, taken in zip(rivals, theirs, strict=True):
        print(f"  {taken / ours:.0f} times as fast as {name} (target: 40)")


def slowest_calls():
    luck = random.Random(2)
    smooth = [2, 3, 4, 5, 6, 8, 9, 10, 12, 15, 16, 18, 20, 24, 30, 1]
    pools = [
        list(range(1, 17)),
        list(range(185, 201)),
        list(range(170, 201, 2)),
        [*range(1, 16), 200],
        smooth,
    ]
    pools += [luck.sample(range(1, 201), 16) for _ in range(10)]
    calls = [
        (pool, operation, goal)
        for pool in pools
        for operation in OPERATIONS
        for goal in (1, 140, sum(pool) // 2, sum(pool) // 2 + 1, 86_400, 777_600)
    ]
    worst = max((seconds(td.removals, *call), call) for call in calls)
    print(f"Slowest removals: {worst[0]:.3f} s (target: 1), for {worst[1]}")
    td.odds("add", 2)
    # Each has about as many distinct rolls as the limit allows.
    shapes = [(2, 200), (3, 132), (4, 54), (5, 32), (6, 23), (8, 15), (10, 12), (12, 10), (16, 8)]
    calls = [
        (operation, goal, dice, faces)
        for dice, count in shapes
        for faces in (range(1, count + 1), sorted(luck.sample(range(1, 201), count)))
        for operation, goal in [
            ("add", dice * max(faces) // 2),
            ("subtract", 1),
            ("multiply", 720_720),
            ("multiply", 907_200),
            ("divide", 1),
        ]
    ]
    worst = max(((seconds(td.odds, *call), call) for call in calls), key=lambda timed: timed[0])
    print(f"Slowest odds: {worst[0]:.2f} s (target: 10), for {worst[1]}")


def games():
    print(f"5,000 greedy games: {seconds(td.simulate, games=5000, seed=1):.1f} s (target: 30)")


def memory():
    tapper, marks = Tapper(td.dice_pool(["Ada", "Bo"], seed=1)), []
    for number in range(1, 101):
        tapper.play_to_the_end()
        tapper.tap("to_setup")
        tapper.tap("start")
        if number in (1, 10, 50, 100):
            gc.collect()
            marks.append(f"{psutil.Process().memory_info().rss / 2**20:.1f}")
    print(f"MB resident after 1, 10, 50 and 100 games in one widget: {', '.join(marks)} (target: flat)")


TIMED_TAP = """button => new Promise(done => {
    const root = button.closest('.td'), start = performance.now();
    const watcher = new MutationObserver(() => {
        if ('busy' in root.dataset) return;
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    });
    watcher.observe(root, {attributeFilter: ['data-busy']});
    button.click();
})"""


ONE_BUTTON = """
from tendice_edu.hosts.notebook import as_widget

class Counter:
    def __init__(self, ui): self.ui, self.count = ui, 0
    def carry_on(self): self.count += 1
    def draw(self): return self.count < 200 and self.ui.button(self.count, self.carry_on)

as_widget(Counter)()
"""
GAME = "import tendice_edu as td\ntd.dice_pool(['Ada', 'Bo'], long=True, seed=1)"


def repaints(folder, what, cell):
    folder.mkdir()
    with chromium() as browser, Lab(Stage(browser), folder / "lessons") as lab:
        lab.write("game.ipynb", cell)
        lab.open("game.ipynb")
        screen, times = lab.run_all(), []
        while action := next_tap(screen.root.inner_html()):
            time.sleep(0.4)
            times.append(screen.action(action).evaluate(TIMED_TAP))
    cuts = quantiles(times, n=20)
    print(
        f"{what}, {len(times)} taps to repaint: median {cuts[9]:.0f} ms, p95 {cuts[18]:.0f} ms (target: 35)"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TENDICE_HOME"] = scratch
        # First, since it could otherwise grow unseen into memory that the others have freed.
        memory()
        solver()
        slowest_calls()
        games()
        repaints(Path(scratch, "game"), "Dice Pool", GAME)
        repaints(Path(scratch, "button"), "One bare button", ONE_BUTTON)
