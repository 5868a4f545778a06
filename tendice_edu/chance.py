"""Luck that repeats: a seed gives the same results on every platform and Python version."""

import hashlib
import random
import secrets
from collections.abc import Iterable, Sequence
from typing import TypeVar

from tendice_edu.inputs import whole_number
from tendice_edu.locales import _

T = TypeVar("T")

MAX_SEED = 2**64 - 1


def seed_or_drawn(seed: object) -> int:
    """Check a user's seed, or draw one that is short enough to copy."""
    if seed is None:
        return secrets.randbelow(10**9)
    return whole_number(seed, _("The seed"), -MAX_SEED, MAX_SEED)


class Chance:
    """A stream of luck. Labels split one seed into streams that do not disturb each other.

    Everything rests on `random()`, the only method whose sequence Python promises to keep.
    """

    def __init__(self, seed: int, *labels: int | str) -> None:
        digest = hashlib.sha256("/".join(map(str, (seed, *labels))).encode()).digest()
        self.random = random.Random(int.from_bytes(digest[:8], "big")).random

    def below(self, count: int) -> int:
        return int(self.random() * count)

    def between(self, low: int, high: int) -> int:
        """Return a whole number, both ends included."""
        return low + int(self.random() * (high - low + 1))

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self.random() * len(items))]

    def weighted(self, items: Sequence[T], weights: Sequence[float]) -> T:
        mark = self.random() * sum(weights)
        for item, weight in zip(items, weights, strict=True):
            mark -= weight
            if mark < 0:
                return item
        return items[-1]

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        """Return up to `count` of the items, in a random order."""
        deck = list(items)
        for place in range(min(count, len(deck))):
            other = place + int(self.random() * (len(deck) - place))
            deck[place], deck[other] = deck[other], deck[place]
        return deck[:count]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        deck = list(items)
        return self.sample(deck, len(deck))
