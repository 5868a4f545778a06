"""Putting removed dice on deck chairs."""

from tendice_edu.pool.components import NEUTRAL
from tendice_edu.pool.state import Chairs, Die, Group, Pool


def seat(chairs: Chairs, die: Die, colour: str | None) -> Chairs:
    """Seat the die in the group of this colour, or on a grey chair if there is no room there."""
    for place, group in enumerate(chairs.groups):
        if group.colour == colour and group.room:
            fuller = Group(colour, group.size, (*group.seated, die))
            return Chairs((*chairs.groups[:place], fuller, *chairs.groups[place + 1 :]), chairs.grey)
    return Chairs(chairs.groups, (*chairs.grey, die))


def seat_coloured(chairs: Chairs, dice: Pool) -> tuple[Chairs, Pool]:
    """Seat the coloured dice. Return the chairs, and the neutral dice that are still to be seated."""
    for die in dice:
        if die.colour != NEUTRAL:
            chairs = seat(chairs, die, die.colour)
    return chairs, tuple(die for die in dice if die.colour == NEUTRAL)


def open_groups(chairs: Chairs) -> list[Group]:
    return [group for group in chairs.groups if group.room]


def newly_full(before: Chairs, after: Chairs) -> int:
    return len(open_groups(before)) - len(open_groups(after))
