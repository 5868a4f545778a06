"""Dice Pool as a match plays it: who may make each move, the moves to try, and the bots."""

from collections.abc import Collection, Iterable
from itertools import combinations, product

from tendice_edu.arithmetic.solver import find_removals
from tendice_edu.chance import Chance
from tendice_edu.games.dice_pool.bots import Greedy
from tendice_edu.games.dice_pool.moves import Bid, Choose, Move, Place, Remove, Reroll, Sacrifice, StandIn
from tendice_edu.games.dice_pool.planner import BOTS
from tendice_edu.games.dice_pool.plans import Position, after_one_treat
from tendice_edu.games.dice_pool.rules import apply
from tendice_edu.games.dice_pool.save import SAVE_FORMAT
from tendice_edu.games.dice_pool.state import Game, values
from tendice_edu.games.dice_pool.treats import Effect
from tendice_edu.games.dice_pool.view import View, view
from tendice_edu.games.match import Bot, Rulebook


def _to_move(seen: View) -> Collection[int]:
    return (seen.turns[-1].player,) if seen.unseated else range(len(seen.hands))


def _movers(seen: View, move: Move) -> Collection[int]:
    """The team picks whose card is used or given up, so any of its players may say so."""
    if isinstance(move, StandIn):
        return ()
    return range(len(seen.hands)) if isinstance(move, Choose | Sacrifice) else (move.player,)


def _candidates(seen: View, seat: int, _text: str) -> list[Move]:
    """The moves that take dice come first. A bid is listed without the colours that it may add."""
    if seen.unseated:
        return [*places(seen, seat)]
    return [
        *([*removals(seen, seat), *rerolls(seen, seat)] if seen.chosen == seat else ()),
        *sacrifices(seen, seat),
        *map(Choose, [*range(len(seen.hands)), None]),
        *(Bid(seat, count) for count in range(len(seen.pool) + 1)),
    ]


def places(seen: View, seat: int) -> list[Place]:
    return [Place(seat, group.colour) for group in seen.chairs.open_groups]


def sacrifices(seen: View, seat: int) -> list[Sacrifice]:
    return [Sacrifice(seat, die.id, (die.value,)) for die in seen.pool]


def rerolls(seen: View, seat: int) -> list[Reroll]:
    has_treat = any(treat.effect is Effect.REROLL for treat in seen.own_treats)
    return [Reroll(seat, die.id) for die in seen.pool if has_treat]


def removals(seen: View, seat: int, most_treats: int | None = None) -> list[Remove]:
    """Return every removal, but for those that waste a treat on a die that stays. Plain ones come first."""
    found = []
    for pool, card, tweaks in _positions(seen, most_treats):
        turned = {tweak.die for tweak in tweaks if tweak.die is not None}
        for removal in find_removals(values(pool), *card):
            ways = (
                combinations([die.id for die in pool if die.value == value], removal.count(value))
                for value in dict.fromkeys(removal)
            )
            handfuls = (frozenset[int]().union(*way) for way in product(*ways))
            found += [Remove(seat, dice, tweaks, removal) for dice in handfuls if turned <= dice]
    return found


def _positions(seen: View, most_treats: int | None) -> Iterable[Position]:
    """The same treats, used in another order to the same end, count once."""
    faces = seen.setup.components.faces
    positions: dict[object, Position] = {None: Position(seen.pool, seen.card)}
    for treat in seen.own_treats:
        for old in [each for each in positions.values() if len(each.tweaks) != most_treats]:
            for new in after_one_treat(old, treat.effect, faces, twins=True):
                spent = tuple(sorted(tweak.effect for tweak in new.tweaks))
                positions.setdefault((new.pool, new.card, spent), new)
    return positions.values()


def _bots(game: Game) -> dict[int, Bot[View, Move]]:
    luck, players = Chance(game.seed, "bots").below(2**32), enumerate(game.setup.players)
    return {seat: BOTS[player.bot](seat, luck).move for seat, player in players if player.bot}


def _stand_in(game: Game, seat: int) -> Bot[View, Move] | None:
    """Nobody waits for a lone player, and a bot would play their whole game."""
    return Greedy(seat, 0).move if game.setup.lone_player is None else None


RULEBOOK = Rulebook(
    SAVE_FORMAT,
    apply,
    view,
    _to_move,
    _movers,
    _candidates,
    "pool_empty",
    _bots,
    moves=Move,
    stand_in=_stand_in,
    hand_over=StandIn,
    stood_in=lambda game: game.stand_ins,
)
