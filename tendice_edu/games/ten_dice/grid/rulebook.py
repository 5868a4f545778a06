"""The grid as a match plays it: who may make each move, the moves to try, and the partner."""

from collections.abc import Iterator, Sequence
from functools import partial

from tendice_edu.chance import Chance
from tendice_edu.games.match import Bot, Rulebook
from tendice_edu.games.ten_dice.grid import partner
from tendice_edu.games.ten_dice.grid.moves import Idea, Move, Pass, Roll
from tendice_edu.games.ten_dice.grid.rules import apply
from tendice_edu.games.ten_dice.grid.save import SAVE_FORMAT
from tendice_edu.games.ten_dice.grid.state import COMPUTER, Game
from tendice_edu.games.ten_dice.grid.view import View, view
from tendice_edu.games.ten_dice.rounds import talk_to_try


def _movers(seen: View, move: Move) -> Sequence[int]:
    if isinstance(move, Idea | Pass):
        return (move.player,)
    return seen.seats if isinstance(move, Roll) else seen.talkers(move)


def _candidates(seen: View, seat: int, text: str) -> Iterator[Move]:
    yield from (Roll(), Pass(seat), *talk_to_try(seen, text))
    for space in seen.legal_spaces:
        yield from (Idea(seat, die.number, space, text, len(text.split())) for die in seen.tray)


def _bots(game: Game) -> dict[int, Bot[View, Move]]:
    return {COMPUTER: partial(partner.move, luck=partial(Chance, game.seed, "partner"))} if game.solo else {}


RULEBOOK = Rulebook(SAVE_FORMAT, apply, view, lambda seen: seen.to_move, _movers, _candidates, "won", _bots)
