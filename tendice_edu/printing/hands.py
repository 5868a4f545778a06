"""Dealing from a deck that may be too small to go round."""

from collections.abc import Hashable, Sequence
from typing import TypeVar

from tendice_edu.chance import Chance

T = TypeVar("T", bound=Hashable)


def hands(items: Sequence[T], size: int, count: int, chance: Chance) -> list[list[T]]:
    """Deal `count` hands from the top. No item comes again until all are used, and never twice in a hand."""
    deck = list(items)
    dealt = []
    for _hand in range(count):
        if len(deck) < size:
            left = set(deck)
            deck += [item for item in chance.shuffled(items) if item not in left]
        dealt.append(deck[:size])
        del deck[:size]
    return dealt
