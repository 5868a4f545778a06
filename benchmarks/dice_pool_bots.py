"""Win rates of the bots, beside the reference table. Usage: python -m benchmarks.dice_pool_bots [GAMES]

For games on times tables: python -m benchmarks.dice_pool_bots tables [GAMES]
"""

import sys
from concurrent.futures import ProcessPoolExecutor

import tendice_edu as td
from tendice_edu.arithmetic.facts import TABLES, fact_in
from tendice_edu.games.dice_pool.bots import Novice
from tendice_edu.games.dice_pool.playout import play_out
from tendice_edu.games.dice_pool.rules import new_game
from tendice_edu.games.dice_pool.state import Player, Setup, values
from tendice_edu.games.dice_pool.tables import components_for, parse_topic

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


# Tuning plays the seeds from 0 up.
FRESH_SEED = 10**6
TOGETHER = ("2,5,10", "3,4,8", "6,7,8,9", "2-12", "6,7", "7,11,12")
VARIANTS = {
    "1 player": {"players": 1},
    "3 players": {"players": 3},
    "4 players": {"players": 4},
    "hard": {"hard": True},
    "long": {"long": True},
    "long and hard": {"long": True, "hard": True},
}


def on_tables(tables, operation, games):
    """Return the percent of games won, of turns that were removals, and of removals that were table facts."""
    components = components_for(parse_topic(tables, operation))
    setup = Setup((Player("", "learner"),) * 2, components)
    seeds = range(FRESH_SEED, FRESH_SEED + games)
    played = [play_out(new_game(setup, seed), [Novice(seat, seed) for seat in (0, 1)]) for seed in seeds]
    turns = [turn for game in played for turn in game.turns]
    facts = [fact_in(turn.card, values(turn.taken)) for turn in turns if not turn.is_sacrifice]
    kept = sum(bool(fact and {fact.small, fact.large} & {*components.tables}) for fact in facts)
    won = sum(game.outcome == "pool_empty" for game in played)
    return 100 * won / games, 100 * len(facts) / len(turns), 100 * kept / len(facts)


def across_tables(options, games):
    each = (td.simulate("learner", tables=table, games=games, seed=table, **options) for table in TABLES)
    return 100 * sum(result.win_rate for result in each) / len(TABLES)


def main_on_tables(games=200):
    operations = (None, "multiply", "divide")
    with ProcessPoolExecutor() as workers:
        lines = {
            tables: [workers.submit(on_tables, tables, operation, count) for operation in operations]
            for group, count in ((TABLES, games), (TOGETHER, games // 2))
            for tables in group
        }
        variants = {name: workers.submit(across_tables, VARIANTS[name], games // 10) for name in VARIANTS}
    print(f"Two learner bots, {games} games for a table and {games // 2} for several. Percent of games won,")
    print("of turns that were removals, and of removals that were facts of the tables.")
    print(f"{'tables':10}{'both':16}{'multiply':16}divide")
    for tables, jobs in lines.items():
        print(f"{tables:<10}" + "".join(f"{row(job.result(), '.0f'):16}" for job in jobs))
    print(f"Percent won over all the single tables, {games // 10} games each:")
    for name, job in variants.items():
        print(f"{name:16}{job.result():.0f}")
    print("Targets: 55 to 85% won on each table, and most removals are its facts.")


if __name__ == "__main__":
    if sys.argv[1:2] == ["tables"]:
        main_on_tables(*map(int, sys.argv[2:]))
    else:
        main(*map(int, sys.argv[1:]))
