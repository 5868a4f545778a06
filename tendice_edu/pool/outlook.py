"""The planner's sense of what lies ahead, worked out from the components by rolling sample pools."""

from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from tendice_edu.arithmetic.operations import Card, descending
from tendice_edu.arithmetic.solver import best_dice
from tendice_edu.chance import Chance
from tendice_edu.pool.components import Components

_ROLLS = 60


class Outlook(NamedTuple):
    """`turns[n]` is how many turns a team should need for n dice.

    `worth[card][n]` is how many turns that card saves on n dice, against an average card in its place.
    """

    turns: list[float]
    worth: dict[Card, list[float]]


@lru_cache(maxsize=8)
def outlook(components: Components, players: int) -> Outlook:
    luck, cards = Chance(0, "outlook"), list(dict.fromkeys(components.cards))
    turns, worth = [0.0], {card: [0.0] for card in cards}
    for dice in range(1, len(components.dice) + 1):
        costs: dict[Card, list[float]] = {card: [] for card in cards}
        for _roll in range(_ROLLS):
            pool = descending(luck.choice(components.faces) for _die in range(dice))
            # A card with no removal can still be given up for one die.
            after = {card: turns[dice - max(1, len(best_dice(pool, *card)))] for card in cards}
            teams = [
                [after[luck.choice(components.cards)] for _mate in range(players - 1)] for _team in range(4)
            ]
            best_of_mates = [min(team, default=turns[dice - 1]) for team in teams]
            for card in cards:
                costs[card] += [1 + min(after[card], mates) for mates in best_of_mates]
        mean = {card: fmean(costs[card]) for card in cards}
        turns.append(fmean(mean[card] for card in components.cards))
        for card in cards:
            worth[card].append(turns[dice] - mean[card])
    return Outlook(turns, worth)
