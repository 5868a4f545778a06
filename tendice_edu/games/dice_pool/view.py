"""What a player may know. Screens and bots get these, and never the game."""

from typing import NamedTuple

from tendice_edu.arithmetic.operations import Card
from tendice_edu.games.dice_pool.moves import Bid, Move
from tendice_edu.games.dice_pool.state import Chairs, Game, Outcome, Pool, Setup, Turn
from tendice_edu.games.dice_pool.treats import Treat


class View(NamedTuple):
    """A card that this player may not see is None in `hands`, and the seed and moves wait for the end."""

    setup: Setup
    player: int | None
    hands: tuple[Card | None, ...]
    cards_left: int
    treats: tuple[tuple[Treat, ...], ...]
    treats_left: int
    round: int
    pool: Pool
    chairs: Chairs
    unseated: Pool
    bids: tuple[Bid | None, ...]
    chosen: int | None
    turns: tuple[Turn, ...]
    outcome: Outcome | None
    seed: int | None
    moves: tuple[Move, ...]

    @property
    def card(self) -> Card:
        """The viewer's own card."""
        card = None if self.player is None else self.hands[self.player]
        assert card is not None, "this viewer holds no card"
        return card

    @property
    def own_treats(self) -> tuple[Treat, ...]:
        return () if self.player is None else self.treats[self.player]


def view(game: Game, player: int | None) -> View:
    """Return what this player may know. None is the shared screen."""
    hands = game.hands
    if not (game.setup.open_cards or game.outcome):
        hands = tuple([card if seat == player else None for seat, card in enumerate(hands)])
    return View(
        game.setup,
        player,
        hands,
        len(game.pile),
        game.treats,
        len(game.treat_pile),
        game.round,
        game.pool,
        game.chairs,
        game.unseated,
        game.bids,
        game.chosen,
        game.turns,
        game.outcome,
        game.seed if game.outcome else None,
        game.moves if game.outcome else (),
    )
