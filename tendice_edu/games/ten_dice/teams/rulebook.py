"""The teams' game as a match plays it: who may make each move, the moves to try, and the clock."""

from collections.abc import Iterator, Sequence
from functools import partial

from tendice_edu.games.match import Bot, Clock, Rulebook
from tendice_edu.games.ten_dice import teammate
from tendice_edu.games.ten_dice.rounds import Refused, StandIn, Talk, talk_to_try
from tendice_edu.games.ten_dice.teams import partner
from tendice_edu.games.ten_dice.teams.moves import (
    Claim,
    EndBonus,
    Idea,
    Move,
    Pass,
    Pause,
    Roll,
    Take,
    Wait,
    Withdraw,
)
from tendice_edu.games.ten_dice.teams.rules import apply
from tendice_edu.games.ten_dice.teams.save import SAVE_FORMAT
from tendice_edu.games.ten_dice.teams.state import Game
from tendice_edu.games.ten_dice.teams.view import View, view


def _to_move(seen: View) -> Sequence[int]:
    return seen.claimed_by or (seen.members(seen.claimant) if seen.stage == "claimed" else seen.to_move)


def _movers(seen: View, move: Move) -> Sequence[int]:
    match move:
        case Claim(team, by):
            return by or seen.members(team)
        case Take() | Withdraw():
            return seen.claimed_by or seen.members(seen.claimant)
        case Pass(player):
            return [seat for seat in seen.bots if seat == player]
        case Idea(player):
            return (player,)
        case EndBonus():
            return () if seen.barred is None else seen.members(1 - seen.barred)
        case Wait() | StandIn():
            # Only the match lets time pass, or hands a seat over.
            return ()
    return seen.talkers(move) if isinstance(move, Talk) else seen.seats


def _candidates(seen: View, seat: int, text: str) -> Iterator[Move]:
    yield from (Roll(), Claim(0), Claim(1), Withdraw(), Idea(seat, text, len(text.split())))
    yield from (*(Take(die.number) for die in seen.tray), *talk_to_try(seen, text))
    if seen.stage == "choosing":
        yield EndBonus()


def _stand_in(game: Game, seat: int) -> Bot[View, Move] | None:
    return (
        partial(partner.move, seat=seat, seed=game.seed) if teammate.can_stand_in(game, game.moves) else None
    )


_CLOCK = Clock[Game, Move](
    lambda game: None if game.clocks.paused else game.clocks.shown, Wait, Pause(), Refused
)
RULEBOOK = Rulebook(
    SAVE_FORMAT,
    apply,
    view,
    _to_move,
    _movers,
    _candidates,
    "won",
    clock=_CLOCK,
    stand_in=_stand_in,
    moves=Move,
    hand_over=StandIn,
    stood_in=lambda game: game.stand_ins,
)
