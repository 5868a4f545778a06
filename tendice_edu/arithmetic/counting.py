"""The exact share of rolls that hold a removal.

Dice are laid down from the smallest face up, so each new die is the largest so far. It completes a
removal if the earlier dice can make its `partner`. Rolls whose earlier dice can make the same values
are counted together.
"""

from collections import Counter
from fractions import Fraction
from math import comb

from tendice_edu.arithmetic.operations import ADD, MULTIPLY, SUBTRACT, Card, Dice
from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _

MAX_ROLLS = 400_000


def partner(card: Card, largest: int) -> int:
    """Return the sum or product that the other dice must make beside the largest one. 0 if none will do."""
    operation, goal = card
    if operation in (ADD, SUBTRACT):
        return max(0, goal - largest if operation == ADD else largest - goal)
    whole, part = (goal, largest) if operation == MULTIPLY else (largest, goal)
    return whole // part if part and not whole % part else 0


class _Sums:
    """The sums that earlier dice can make, as the bits of a number."""

    def __init__(self, wanted: set[int], ceiling: int) -> None:
        self._mask = (2 << min(max(wanted), ceiling)) - 1

    def extended(self, made: int, die: int) -> int:
        return (made | (made | 1) << die) & self._mask

    def bit(self, total: int) -> int:
        return 1 << total if 0 < total < self._mask.bit_length() else 0


class _Products:
    """The products that earlier dice can make, with a bit for each one that divides a wanted product."""

    def __init__(self, wanted: set[int]) -> None:
        self._wanted = wanted - {0}
        self._bits: dict[int, int] = {}
        self._known: dict[tuple[int, int], int] = {}

    def extended(self, made: int, die: int) -> int:
        if (made, die) not in self._known:
            earlier = [product for product, bit in self._bits.items() if made & bit]
            more = made
            for product in (1, *earlier):
                more |= self.bit(product * die)
            self._known[made, die] = more
        return self._known[made, die]

    def bit(self, product: int) -> int:
        if product not in self._bits:
            if not product or all(wanted % product for wanted in self._wanted):
                return 0
            self._bits[product] = 1 << len(self._bits)
        return self._bits[product]


def chance_of_removal(card: Card, dice: int, faces: Dice) -> Fraction:
    """Return the chance that a roll has a removal. A face that is listed twice is twice as likely."""
    weights = Counter(sorted(faces))
    rolls = comb(len(weights) + dice - 1, dice)
    if rolls > MAX_ROLLS:
        raise TenDiceError(
            _(
                "These dice have {rolls} different rolls, and at most {most} can be counted. "
                "Use fewer dice or fewer faces."
            ).format(rolls=rolls, most=MAX_ROLLS)
        )
    wanted = {partner(card, face) for face in weights}
    adding = card.operation in (ADD, SUBTRACT)
    reach = _Sums(wanted, dice * max(faces)) if adding else _Products(wanted)
    # How many rolls have this many dice still to lay down, and can make these values with the rest.
    waiting: dict[tuple[int, int], int] = Counter({(dice, 0): 1})
    larger_faces, lucky = len(faces), 0
    for face, weight in weights.items():
        larger_faces -= weight
        # A 1 as the largest die would need a second 1 beside it.
        needed = reach.bit(partner(card, face)) if adding or face > 1 else 0
        for (left, made), ways in list(waiting.items()):
            complete = False
            for count in range(1, left + 1):
                complete = complete or bool(made & needed)
                placings = ways * comb(left, count) * weight**count
                if complete:
                    lucky += placings * larger_faces ** (left - count)
                elif count < left:
                    made = reach.extended(made, face)
                    waiting[left - count, made] += placings
    return Fraction(lucky, len(faces) ** dice)
