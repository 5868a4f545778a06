"""A seeded lesson of joins, leaves, reloads, races and restarts at a table of each game.

Usage: python -m benchmarks.table_machine [--steps 10000] [--seed 1] [--game dice-pool]

A stalled table, a lost move or a leaked secret stops it with an error. The tests run it briefly.
"""

import argparse
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tendice_edu.learners.game_tables import TABLE_GAMES
from tendice_edu.workspace import Workspace
from tests.screens.table_machine import Machine


def run(game, steps, seed):
    with tempfile.TemporaryDirectory() as scratch:
        counts = Machine(game, seed, Workspace(Path(scratch), Path(scratch))).run(steps)
    told = ", ".join(f"{name} {count}" for name, count in counts.most_common())
    return f"{game}: nothing stalled, lost or leaked in {steps} steps ({time.process_time():.0f} s)\n  {told}"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--steps", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--game", choices=TABLE_GAMES)
    asked = parser.parse_args()
    games = [asked.game] if asked.game else TABLE_GAMES
    with ProcessPoolExecutor(len(games)) as processes:
        print(*processes.map(partial(run, steps=asked.steps, seed=asked.seed), games), sep="\n")


if __name__ == "__main__":
    main()
