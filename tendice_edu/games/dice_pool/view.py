"""What a player may know. Screens and bots get these, and never the game."""

from typing import Any, NamedTuple

from tendice_edu.arithmetic.operations import Card
from tendice_edu.games.dice_pool.moves import Bid, Move
from tendice_edu.games.dice_pool.state import Chairs, Game, Outcome, Pool, Setup, Turn
from tendice_edu.games.dice_pool.treats import Treat
from tendice_edu.games.display import Shown


class _Fields(NamedTuple):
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
    stand_ins: frozenset[int]


class View(Shown, _Fields):
    """What one seat may know of a game of Dice Pool. `to_dict()` gives it as plain values."""

    __slots__ = ()

    @property
    def card(self) -> Card:
        """The viewer's own card."""
        card = None if self.player is None else self.hands[self.player]
        assert card is not None, "this viewer holds no card"
        return card

    @property
    def own_treats(self) -> tuple[Treat, ...]:
        return () if self.player is None else self.treats[self.player]

    def to_dict(self) -> dict[str, Any]:
        """Return the view as JSON values. In `"hands"`, a card that this seat may not see is None.

        >>> import tendice_edu as td
        >>> td.new_game("dice-pool", players=2, seed=1).view(0).to_dict()["hands"]
        [[{'operation': 'divide', 'goal': 3}], [None]]
        """
        # The next card is drawn once the dice are seated, and never after the last turn.
        empty = self.turns[-1].player if self.unseated or self.outcome else None
        return {
            "game": "dice-pool",
            "players": [player.name for player in self.setup.players],
            "faces": list(self.setup.components.faces),
            "round": self.round,
            "rounds": self.setup.rounds,
            "cards_left": self.cards_left,
            "pool": _plain_dice(self.pool),
            "hands": [
                [] if seat == empty else [card and _plain_card(card)] for seat, card in enumerate(self.hands)
            ],
            "treats": [[treat.effect.value for treat in held] for held in self.treats],
            "bids": [bid and bid.count for bid in self.bids],
            "chosen": self.chosen,
            "chairs": [
                {"colour": group.colour, "size": group.size, "dice": _plain_dice(group.seated)}
                for group in self.chairs.groups
            ],
            "unseated": _plain_dice(self.unseated),
            "turns": [
                {
                    "round": turn.round,
                    "player": turn.player,
                    **_plain_card(turn.card._replace(goal=turn.goal)),
                    "taken": [die.value for die in turn.taken],
                    "sacrifice": turn.is_sacrifice,
                }
                for turn in self.turns
            ],
            "outcome": self.outcome,
            "seed": self.seed,
        }


def _plain_dice(dice: Pool) -> list[dict[str, Any]]:
    return [die._asdict() for die in dice]


def _plain_card(card: Card) -> dict[str, Any]:
    return {"operation": card.operation.value, "goal": card.goal}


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
        game.stand_ins,
    )
