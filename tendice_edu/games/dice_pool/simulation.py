"""Whole games played by bots."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from tendice_edu.arithmetic.limits import parse_dice
from tendice_edu.arithmetic.notation import card_text
from tendice_edu.arithmetic.solver import Removal
from tendice_edu.chance import Chance, seed_or_drawn
from tendice_edu.errors import TenDiceError
from tendice_edu.explanations.verdict import check
from tendice_edu.games.dice_pool.bots import Greedy
from tendice_edu.games.dice_pool.planner import BOTS
from tendice_edu.games.dice_pool.plans import Plan, Position
from tendice_edu.games.dice_pool.playout import play_out
from tendice_edu.games.dice_pool.rules import new_game
from tendice_edu.games.dice_pool.state import MOST_PLAYERS, Player, Setup, values
from tendice_edu.games.dice_pool.tables import chosen_components, parse_topic
from tendice_edu.games.dice_pool.treats import Effect
from tendice_edu.games.dice_pool.view import View
from tendice_edu.inputs import one_of, whole_number
from tendice_edu.locales import _, ngettext

MOST_GAMES = 100_000

Strategy = Callable[[list[int], str, int], Iterable[int] | Removal | None]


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
    bot: str | Strategy = "greedy",
    *,
    players: int = 2,
    games: int = 1000,
    long: bool = False,
    hard: bool = False,
    treats: bool = True,
    seed: int | None = None,
    components: str | os.PathLike[str] | None = None,
    tables: Iterable[int] | int | str | None = None,
    operation: Iterable[str] | str | None = None,
) -> Simulation:
    """Play games with the same kind of bot in every seat, and count the wins.

    `bot` is "learner", "greedy", "planner", or your own function of (dice, operation, goal) that returns
    the dice to remove, or None. `tables` and `operation` are those of `dice_pool`.
    """
    kind = "own" if callable(bot) else one_of(bot, _("The bot"), BOTS)
    seats = range(whole_number(players, _("The number of players"), 1, MOST_PLAYERS))
    games = whole_number(games, _("The number of games"), 1, MOST_GAMES)
    team = tuple(Player(str(seat), kind) for seat in seats)
    setup = Setup(
        team, chosen_components(components, parse_topic(tables, operation)), long, hard, treats=treats
    )
    seed = seed_or_drawn(seed)
    deals, wins = Chance(seed, "games"), 0
    for number in range(games):
        bots = [_OwnBot(seat, bot) if callable(bot) else BOTS[kind](seat, seed + number) for seat in seats]
        wins += play_out(new_game(setup, deals.below(2**48)), bots).outcome == "pool_empty"
    return Simulation(games, wins, seed)


class _OwnBot(Greedy):
    """Lets a learner's function pick the dice. It uses no treats."""

    def __init__(self, seat: int, strategy: Strategy) -> None:
        super().__init__(seat, 0)
        self._strategy = strategy

    def _treats(self, view: View) -> list[Effect]:
        return []

    def plan(self, view: View) -> Plan:
        pool = values(view.pool)
        answer = self._strategy(list(pool), view.card.operation.value, view.card.goal)
        dice = parse_dice(answer.dice if isinstance(answer, Removal) else answer or [])
        plan = Position(view.pool, view.card).plan(dice)
        if len(plan.dice) < len(dice):
            problem = _("Some of those dice are not in the pool.")
        elif dice and not (verdict := check(dice, *view.card)).ok:
            problem = verdict.message
        else:
            return plan
        message = _("Your bot picked {dice} from {pool} for the card “{card}”. {problem} Mend your function.")
        raise TenDiceError(
            message.format(dice=list(dice), pool=list(pool), card=card_text(view.card), problem=problem)
        )
