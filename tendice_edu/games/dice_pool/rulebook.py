"""Dice Pool as a match plays it: who may make each move, the moves to try, and the bots."""

from collections.abc import Collection, Iterator
from itertools import combinations, product

from tendice_edu.arithmetic.solver import find_removals
from tendice_edu.chance import Chance
from tendice_edu.games.dice_pool.bots import Greedy
from tendice_edu.games.dice_pool.moves import Bid, Choose, Move, Place, Remove, Reroll, Sacrifice
from tendice_edu.games.dice_pool.planner import BOTS
from tendice_edu.games.dice_pool.plans import Position, after_one_treat
from tendice_edu.games.dice_pool.rules import apply
from tendice_edu.games.dice_pool.save import SAVE_FORMAT
from tendice_edu.games.dice_pool.state import Game, values
from tendice_edu.games.dice_pool.view import View, view
from tendice_edu.games.match import Bot, Rulebook


def _to_move(seen: View) -> Collection[int]:
    return (seen.turns[-1].player,) if seen.unseated else range(len(seen.hands))


def _movers(seen: View, move: Move) -> Collection[int]:
    """The team picks whose card is used or given up, so any of its players may say so."""
    return range(len(seen.hands)) if isinstance(move, Choose | Sacrifice) else (move.player,)


def _candidates(seen: View, seat: int, _text: str) -> Iterator[Move]:
    """A bid is listed without the colours that it may add."""
    if seen.unseated:
        yield from (Place(seat, group.colour) for group in seen.chairs.groups)
        return
    yield from (Bid(seat, count) for count in range(len(seen.pool) + 1))
    yield from map(Choose, [*range(len(seen.hands)), None])
    yield from (move(seat, die.id) for move in (Sacrifice, Reroll) for die in seen.pool)
    if seen.chosen == seat:
        yield from dict.fromkeys(_removals(seen, seat))


def _removals(seen: View, seat: int) -> Iterator[Remove]:
    """Yield every removal, but for those that waste a treat on a die that stays."""
    positions, faces = [Position(seen.pool, seen.card)], seen.setup.components.faces
    for treat in seen.own_treats:
        positions += [
            new for old in positions for new in after_one_treat(old, treat.effect, faces, twins=True)
        ]
    for pool, card, tweaks in positions:
        for removal in find_removals(values(pool), *card):
            ways = (
                combinations([die.id for die in pool if die.value == value], removal.count(value))
                for value in dict.fromkeys(removal)
            )
            for dice in (frozenset().union(*way) for way in product(*ways)):
                if all(tweak.die is None or tweak.die in dice for tweak in tweaks):
                    yield Remove(seat, dice, tweaks)


def _bots(game: Game) -> dict[int, Bot[View, Move]]:
    luck, players = Chance(game.seed, "bots").below(2**32), enumerate(game.setup.players)
    return {seat: BOTS[player.bot](seat, luck).move for seat, player in players if player.bot}


def _stand_in(game: Game, seat: int) -> Bot[View, Move] | None:
    """Nobody waits for a lone player, and a bot would play their whole game."""
    return Greedy(seat, 0).move if game.setup.lone_player is None else None


RULEBOOK = Rulebook(
    SAVE_FORMAT, apply, view, _to_move, _movers, _candidates, "pool_empty", _bots, stand_in=_stand_in
)
