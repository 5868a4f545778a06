"""The grid as a match plays it: who may make each move, the moves to try, and the partner."""

from collections.abc import Iterator, Sequence
from functools import partial

from tendice_edu.chance import Chance
from tendice_edu.games.match import Bot, Rulebook
from tendice_edu.games.ten_dice import teammate
from tendice_edu.games.ten_dice.grid import partner
from tendice_edu.games.ten_dice.grid.moves import Claim, Excuse, Idea, Move, Pass, Roll, Withdraw
from tendice_edu.games.ten_dice.grid.rules import apply
from tendice_edu.games.ten_dice.grid.save import SAVE_FORMAT
from tendice_edu.games.ten_dice.grid.state import COMPUTER, Game
from tendice_edu.games.ten_dice.grid.view import View, view
from tendice_edu.games.ten_dice.rounds import StandIn, talk_to_try


def _movers(seen: View, move: Move) -> Sequence[int]:
    match move:
        case Idea() | Pass():
            return (move.player,)
        case Claim(by):
            return by
        case Withdraw():
            return seen.claimed_by
        case Roll():
            return seen.claimed_by or seen.seats
        case Excuse():
            return [played.ideafier for played in seen.rounds[-1:] if played.ideafier in seen.bots]
        case StandIn():
            # Only the match hands a seat over.
            return ()
    return seen.talkers(move)


def _candidates(seen: View, seat: int, text: str) -> Iterator[Move]:
    yield from (Roll(), Pass(seat), *talk_to_try(seen, text))
    for space in seen.legal_spaces:
        yield from (Idea(seat, die.number, space, text, len(text.split())) for die in seen.tray)


def _bot(game: Game, seat: int) -> Bot[View, Move]:
    return partial(partner.move, seat=seat, luck=partial(Chance, game.seed, "partner"))


def _stand_in(game: Game, seat: int) -> Bot[View, Move] | None:
    return _bot(game, seat) if not game.solo and teammate.can_stand_in(game, game.moves) else None


RULEBOOK = Rulebook(
    SAVE_FORMAT,
    apply,
    view,
    lambda seen: seen.to_move,
    _movers,
    _candidates,
    "won",
    bots=lambda game: {COMPUTER: _bot(game, COMPUTER)} if game.solo else {},
    stand_in=_stand_in,
    moves=Move,
    hand_over=StandIn,
    stood_in=lambda game: game.stand_ins,
)
