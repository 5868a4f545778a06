"""All that a player can do. Players are seat numbers, and dice are their `Die.id`.

`taken` tells a reader of `legal_moves` the values of the dice that a move takes. The rules ignore it.
"""

from dataclasses import dataclass, field
from typing import ClassVar

from tendice_edu.games.dice_pool.treats import Tweak
from tendice_edu.games.move import AnyMove


class _TakesNothing(AnyMove):
    __slots__ = ()
    taken: ClassVar[tuple[int, ...]] = ()


@dataclass(frozen=True, slots=True)
class Bid(_TakesNothing):
    """`colours` is empty, or has one for each die. `spare` says that the card will not be missed."""

    player: int
    count: int
    colours: tuple[str, ...] = ()
    with_treats: bool = False
    spare: bool = False


@dataclass(frozen=True, slots=True)
class Choose(_TakesNothing):
    """The team picks whose card to use. None takes the choice back."""

    player: int | None


@dataclass(frozen=True, slots=True)
class Reroll(_TakesNothing):
    player: int
    die: int


@dataclass(frozen=True, slots=True)
class Remove(AnyMove):
    player: int
    dice: frozenset[int]
    tweaks: tuple[Tweak, ...] = ()
    taken: tuple[int, ...] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class Sacrifice(AnyMove):
    player: int
    die: int
    taken: tuple[int, ...] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class Place(_TakesNothing):
    """Put the next waiting neutral die in the group of this colour."""

    player: int
    colour: str


@dataclass(frozen=True, slots=True)
class StandIn(_TakesNothing):
    """A bot begins or ends playing a person's seat. As a move, it is kept in the save."""

    player: int
    playing: bool


Move = Bid | Choose | Reroll | Remove | Sacrifice | Place | StandIn
