"""Whole games played by bots."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from tendice_edu.chance import Chance, seed_or_drawn
from tendice_edu.games.dice_pool.own_bots import OwnBot, parse_bot, seated
from tendice_edu.games.dice_pool.planner import BOTS
from tendice_edu.games.dice_pool.playout import play_out
from tendice_edu.games.dice_pool.rules import new_game
from tendice_edu.games.dice_pool.state import MOST_PLAYERS, Player, Setup
from tendice_edu.games.dice_pool.tables import chosen_components, parse_topic
from tendice_edu.inputs import whole_number
from tendice_edu.locales import _, ngettext

MOST_GAMES = 100_000


@dataclass(frozen=True, slots=True)
class Simulation:
    games: int
    wins: int
    seed: int

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    def __str__(self) -> str:
        return ngettext(
            "Won {wins} of {games} game ({percent}%). Seed: {seed}.",
            "Won {wins} of {games} games ({percent}%). Seed: {seed}.",
            self.games,
        ).format(wins=self.wins, games=self.games, percent=round(100 * self.win_rate), seed=self.seed)


def simulate(
    bot: str | OwnBot = "greedy",
    *,
    players: int = 2,
    games: int = 1000,
    long: bool = False,
    hard: bool = False,
    treats: bool = True,
    seed: int | None = None,
    components: str | os.PathLike[str] | Mapping[str, object] | None = None,
    tables: Iterable[int] | int | str | None = None,
    operation: Iterable[str] | str | None = None,
) -> Simulation:
    """Play games with the same kind of bot in every seat, and count the wins.

    `bot` is "learner", "greedy", "planner" or your own. That is an object whose `move(view, legal_moves)`
    returns one of the moves, or a function of (dice, operation, goal) that returns the dice to remove, or
    None. `components`, `tables` and `operation` are those of `dice_pool`.

    >>> import tendice_edu as td
    >>> class Biggest:
    ...     def move(self, view, legal_moves):
    ...         return max(legal_moves, key=lambda move: len(move.taken))
    >>> td.simulate(Biggest(), games=10, seed=1)
    Simulation(games=10, wins=8, seed=1)
    """
    kind, own = parse_bot(bot)
    seats = range(whole_number(players, _("The number of players"), 1, MOST_PLAYERS))
    games = whole_number(games, _("The number of games"), 1, MOST_GAMES)
    team = tuple(Player(str(seat), kind) for seat in seats)
    setup = Setup(
        team, chosen_components(components, parse_topic(tables, operation)), long, hard, treats=treats
    )
    seed = seed_or_drawn(seed)
    deals, wins = Chance(seed, "games"), 0
    for number in range(games):
        bots = [BOTS[kind](seat, seed + number) if own is None else seated(own, seat) for seat in seats]
        wins += play_out(new_game(setup, deals.below(2**48)), bots).outcome == "pool_empty"
    return Simulation(games, wins, seed)
