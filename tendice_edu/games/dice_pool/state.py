"""What a game is at one moment. Nothing here ever changes: a move makes a new game."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tendice_edu.arithmetic.operations import Card, Dice
from tendice_edu.errors import TenDiceError
from tendice_edu.games.dice_pool.components import Components
from tendice_edu.games.dice_pool.moves import Bid, Move
from tendice_edu.games.dice_pool.treats import Treat
from tendice_edu.locales import _

MOST_PLAYERS = 4

Outcome = Literal["pool_empty", "out_of_cards"]


class Die(NamedTuple):
    id: int
    colour: str
    value: int


Pool = tuple[Die, ...]


def values(dice: Iterable[Die]) -> Dice:
    return tuple(sorted([die.value for die in dice], reverse=True))


class Player(NamedTuple):
    """`bot` is the kind of bot in this seat, or None for a person."""

    name: str
    bot: str | None = None


class Group(NamedTuple):
    colour: str
    size: int
    seated: Pool = ()

    @property
    def room(self) -> int:
        return self.size - len(self.seated)


class Chairs(NamedTuple):
    groups: tuple[Group, ...]
    grey: Pool = ()

    @property
    def open_groups(self) -> list[Group]:
        return [group for group in self.groups if group.room]

    def with_die(self, die: Die, colour: str | None) -> "Chairs":
        """Put the die in the group of this colour, or on a grey chair if there is no room there."""
        for place, group in enumerate(self.groups):
            if group.colour == colour and group.room:
                fuller = Group(colour, group.size, (*group.seated, die))
                return Chairs((*self.groups[:place], fuller, *self.groups[place + 1 :]), self.grey)
        return Chairs(self.groups, (*self.grey, die))


@dataclass(frozen=True, slots=True)
class Setup:
    """All that is agreed before the deal. None of it is secret."""

    players: tuple[Player, ...]
    components: Components
    long: bool = False
    hard: bool = False
    open_cards: bool = False
    treats: bool = True

    def __post_init__(self) -> None:
        if not 1 <= len(self.players) <= MOST_PLAYERS:
            message = _(
                "Dice Pool is for 1 to 4 players, counting bots. You have {count}. Change the players."
            )
            raise TenDiceError(message.format(count=len(self.players)))
        if len(self.components.cards) < self.cards:
            message = _(
                "This game needs {needed} cards, and the components file has {count}. Add more cards."
            )
            raise TenDiceError(message.format(needed=self.cards, count=len(self.components.cards)))

    @property
    def rounds(self) -> int:
        return 5 if self.long else 4

    @property
    def cards(self) -> int:
        return self.components.pile_for(len(self.players), long=self.long, hard=self.hard)

    @property
    def lone_player(self) -> int | None:
        """The seat of a person with no teammates, whose card needs no choosing."""
        return 0 if len(self.players) == 1 and not self.players[0].bot else None

    def hour(self, round_number: int) -> int:
        """Return the hour of a round's break. Rounds count from 1, and the last break is at 18:00."""
        return 18 - 2 * (self.rounds - round_number)


class Turn(NamedTuple):
    """A card that has been played, for all to see.

    `card` is as it was drawn and `goal` as treats left it. `taken` shows the dice after any treats, and
    `left` those that stayed in the pool. `chairs` is how the turn left them. `by_bot` says that a computer
    player or a stand-in held the card.
    """

    round: int
    player: int
    card: Card
    goal: int
    taken: Pool
    left: Pool
    chairs: Chairs
    spent: tuple[Treat, ...] = ()
    earned: tuple[Treat, ...] = ()
    by_bot: bool = False

    @property
    def is_sacrifice(self) -> bool:
        return len(self.taken) == 1


class Game(NamedTuple):
    """`unseated` holds neutral dice that wait for the last turn's player to seat them."""

    setup: Setup
    seed: int
    hands: tuple[Card | None, ...]
    pile: tuple[Card, ...]
    treat_pile: tuple[Treat, ...]
    treats: tuple[tuple[Treat, ...], ...]
    pool: Pool
    chairs: Chairs
    bids: tuple[Bid | None, ...]
    round: int = 1
    chosen: int | None = None
    rerolls: int = 0
    unseated: Pool = ()
    turns: tuple[Turn, ...] = ()
    moves: tuple[Move, ...] = ()
    outcome: Outcome | None = None
    stand_ins: frozenset[int] = frozenset()

    @property
    def seats(self) -> range:
        return range(len(self.hands))

    def is_bot(self, seat: int) -> bool:
        return bool(self.setup.players[seat].bot) or seat in self.stand_ins

    def __repr__(self) -> str:
        # The default would print every secret.
        return f"<Game of Dice Pool, round {self.round}>"
