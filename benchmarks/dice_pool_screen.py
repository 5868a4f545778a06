"""What Dice Pool's screen costs, in CPU time. Usage: python -m benchmarks.dice_pool_screen"""

import os
import tempfile
import time
from statistics import fmean, quantiles

import tendice_edu as td
from tendice_edu.screens.dice_pool import dice_pool
from tendice_edu.ui.session import Session
from tests.games.dice_pool.tapping import next_tap
from tests.learners.screens import Visit

GAMES = 30


def drawings():
    """Time each page that four devices and a wall are sent, from the change to the finished HTML."""
    times, settle = [], Session._settle

    def timed(session):
        start = time.process_time()
        settle(session)
        times.append((time.process_time() - start) * 1000)

    Session._settle = timed
    for seed in range(GAMES):
        game = td.new_game("dice-pool", players=4, seed=seed)
        devices = [Visit(dice_pool, game=game, seats=seats) for seats in ([0], [1], [2], [3], [])]
        while not game.outcome:
            for device in devices:
                if action := next_tap(device.session.page["html"]):
                    device.tap(action)
    Session._settle = settle
    p95 = quantiles(times, n=20)[18]
    print(f"{len(times)} drawings: mean {fmean(times):.2f} ms of CPU, p95 {p95:.2f} ms (target: about 1)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TENDICE_HOME"] = scratch
        drawings()
