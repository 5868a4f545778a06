"""`tendice simulate`"""

import argparse

from tendice_edu.cli.options import add_json, add_language, add_seed, print_json
from tendice_edu.games.dice_pool.simulation import simulate
from tendice_edu.locales import _


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--players", default=2, metavar="N", help=_("1 to 4 (2 unless given)"))
    parser.add_argument("--bot", default="greedy", help=_("learner, greedy or planner (greedy unless given)"))
    parser.add_argument("--long", action="store_true", help=_("play five rounds"))
    parser.add_argument("--hard", action="store_true", help=_("play with fewer cards"))
    parser.add_argument("--no-treats", action="store_true", help=_("play without treats"))
    parser.add_argument("--games", default=1000, metavar="N", help=_("how many games (1000 unless given)"))
    parser.add_argument("--components", metavar="FILE", help=_("your own cards, treats and chairs"))
    parser.add_argument("--tables", metavar="6,7", help=_("keep to these times tables"))
    parser.add_argument("--operation", metavar="OP", help=_("keep to cards of this operation"))
    add_seed(parser)
    add_language(parser)
    add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    result = simulate(
        arguments.bot,
        players=arguments.players,
        games=arguments.games,
        long=arguments.long,
        hard=arguments.hard,
        treats=not arguments.no_treats,
        seed=arguments.seed,
        components=arguments.components,
        tables=arguments.tables,
        operation=arguments.operation,
    )
    if arguments.json:
        print_json({"games": result.games, "wins": result.wins, "seed": result.seed})
    else:
        print(result)
