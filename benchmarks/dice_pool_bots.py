"""Win rates of the bots, beside the reference table. Usage: python -m benchmarks.dice_pool_bots [GAMES]"""

import sys
from concurrent.futures import ProcessPoolExecutor

import tendice_edu as td

GAMES = {
    "standard": (False, False),
    "hard": (False, True),
    "long": (True, False),
    "long and hard": (True, True),
}
# Percent won by 1 to 4 players in an independent simulation of this deck, 600 games a cell.
REFERENCE = {
    ("greedy", False): [(47, 74, 79, 70), (14, 27, 27, 20), (45, 75, 85, 84), (3, 17, 20, 19)],
    ("greedy", True): [(73, 89, 89, 89), (38, 59, 53, 48), (77, 93, 96, 97), (30, 52, 56, 47)],
    ("learner", True): [(38, 67, 74, 69), (12, 25, 28, 21), (39, 71, 81, 82), (6, 20, 26, 22)],
}


def percent_won(bot, treats, game, games):
    long, hard = GAMES[game]
    options = {"games": games, "long": long, "hard": hard, "treats": treats, "seed": 2026}
    return [100 * td.simulate(bot, players=players, **options).win_rate for players in (1, 2, 3, 4)]


def row(numbers, form):
    return " ".join(format(number, form) for number in numbers)


def main(games=2000):
    cells = [(bot, treats, game) for bot, treats in REFERENCE for game in GAMES] + [("planner", True, "hard")]
    with ProcessPoolExecutor() as workers:
        jobs = {cell: workers.submit(percent_won, *cell, games) for cell in cells}
    rates = {cell: job.result() for cell, job in jobs.items()}
    against = {
        (*key, game): line for key in REFERENCE for game, line in zip(GAMES, REFERENCE[key], strict=True)
    }
    against["planner", True, "hard"] = rates["greedy", True, "hard"]
    print(
        f"Percent won by 1 to 4 players in {games} games, and the gap to the reference (planner: to greedy)"
    )
    for (bot, treats, game), won in rates.items():
        gaps = [ours - theirs for ours, theirs in zip(won, against[bot, treats, game], strict=True)]
        print(f"{bot:8}{'' if treats else 'no treats':10}{game:14}{row(won, '5.1f')}   {row(gaps, '+5.1f')}")
    print("Targets: greedy within 5 points; planner at least 5 above greedy for 2, 3 and 4 players.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
