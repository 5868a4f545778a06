"""All that a player can do. Players are seat numbers, and dice are their `Die.id`."""

from dataclasses import dataclass

from tendice_edu.games.dice_pool.treats import Tweak


@dataclass(frozen=True, slots=True)
class Bid:
    """`colours` is empty, or has one for each die. `spare` says that the card will not be missed."""

    player: int
    count: int
    colours: tuple[str, ...] = ()
    with_treats: bool = False
    spare: bool = False


@dataclass(frozen=True, slots=True)
class Choose:
    """The team picks whose card to use. None takes the choice back."""

    player: int | None


@dataclass(frozen=True, slots=True)
class Reroll:
    player: int
    die: int


@dataclass(frozen=True, slots=True)
class Remove:
    player: int
    dice: frozenset[int]
    tweaks: tuple[Tweak, ...] = ()


@dataclass(frozen=True, slots=True)
class Sacrifice:
    player: int
    die: int


@dataclass(frozen=True, slots=True)
class Place:
    """Put the next waiting neutral die in the group of this colour."""

    player: int
    colour: str


@dataclass(frozen=True, slots=True)
class StandIn:
    """A bot begins or ends playing a person's seat. As a move, it is kept in the save."""

    player: int
    playing: bool


Move = Bid | Choose | Reroll | Remove | Sacrifice | Place | StandIn
