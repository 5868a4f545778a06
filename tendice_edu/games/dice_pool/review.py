"""Looking back over a finished game: each turn, beside the largest removal that was there."""

from typing import NamedTuple

from tendice_edu.arithmetic.operations import Card, Dice
from tendice_edu.games.dice_pool.plans import largest
from tendice_edu.games.dice_pool.rules import apply, new_game
from tendice_edu.games.dice_pool.state import Game, Pool, Turn, values
from tendice_edu.games.dice_pool.view import View


class Opening(NamedTuple):
    """A removal that a player could have made without treats."""

    player: int
    card: Card
    dice: Dice


class Lookback(NamedTuple):
    """`best` is None where no card had a removal."""

    turn: Turn
    pool: Pool
    best: Opening | None

    @property
    def missed(self) -> int:
        return max(0, len(self.best.dice) - len(self.turn.taken)) if self.best else 0


def review(view: View) -> list[Lookback]:
    """Return nothing until the game is over, since a review shows the cards in hand."""
    if view.seed is None:
        return []
    lookbacks: list[Lookback] = []
    replay = new_game(view.setup, view.seed)
    for move in view.moves:
        before, replay = replay, apply(replay, move)
        if len(replay.turns) > len(before.turns):
            turn = view.turns[len(lookbacks)]
            lookbacks.append(Lookback(turn, before.pool, _best(before, turn.player)))
    return lookbacks


def _best(game: Game, player: int) -> Opening | None:
    pool = values(game.pool)
    openings = (Opening(seat, card, largest(pool, card)) for seat, card in enumerate(game.hands) if card)
    best = max(openings, key=lambda opening: (len(opening.dice), opening.player == player))
    return best if best.dice else None
