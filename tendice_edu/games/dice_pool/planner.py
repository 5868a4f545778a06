"""The bot that looks ahead. It weighs every choice in one unit: the turns that the team will still need."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from tendice_edu.arithmetic.operations import Card, descending
from tendice_edu.arithmetic.solver import best_dice, find_removals
from tendice_edu.chance import Chance
from tendice_edu.games.dice_pool.bots import Greedy, Novice
from tendice_edu.games.dice_pool.components import NEUTRAL, Components
from tendice_edu.games.dice_pool.moves import Place, Sacrifice
from tendice_edu.games.dice_pool.plans import Plan, Position, after_one_treat, reroll_results
from tendice_edu.games.dice_pool.state import Die, values
from tendice_edu.games.dice_pool.view import View

_ROLLS = 60
# In turns.
_TREAT_WORTH = 0.35
_REROLL_WORTH = 0.15
_POOR_CARD = -0.02
_GAIN_FROM_LOSING_POOR_CARD = 0.25


class Planner(Greedy):
    """Saves treats for when they spare a turn, above all to leave no last die, and sheds poor cards."""

    def plan(self, view: View) -> Plan:
        short = _shortfalls(view, [die.colour for die in view.pool])
        plans = [
            position.plan(removal, lambda die: -short.get(die.colour, 0))
            for position in _positions(view)
            if (removal := position.best())
        ]
        plain = Position(view.pool, view.card)
        plans += [plain.plan(removal) for removal in find_removals(values(view.pool), *view.card)]
        if not plain.best():
            # Bidding nothing keeps the treats.
            plans.append(Plan())
        return min(plans, key=lambda plan: _cost(view, [die.colour for die in plan.dice], len(plan.tweaks)))

    def _can_spare_card(self, view: View) -> bool:
        return fmean(_outlook(view).worth[view.card][2:]) < _POOR_CARD

    def choose(self, view: View) -> int | None:
        offers = {
            bid.player: _cost(view, bid.colours or [NEUTRAL] * bid.count, bid.with_treats)
            - _GAIN_FROM_LOSING_POOR_CARD * bid.spare
            for bid in view.bids
            if bid and bid.count
        }
        return min(offers, key=offers.__getitem__, default=None)

    def _worth_rerolling(self, view: View, plan: Plan) -> Die | None:
        turns, dice = _outlook(view).turns, len(view.pool)
        results = reroll_results(Position(view.pool, view.card), view.setup.components)
        costs = {die: fmean(turns[dice - max(1, size)] for size in sizes) for die, sizes in results}
        die = min(costs, key=costs.__getitem__)
        price = _REROLL_WORTH * _share_to_come(view)
        return die if costs[die] + price < turns[dice - max(1, len(plan.dice))] - 1e-9 else None

    def choose_to_sacrifice(self, view: View) -> int:
        return next((bid.player for bid in view.bids if bid and bid.spare), 0)

    def sacrifice(self, view: View) -> Sacrifice:
        def treats_within_reach(lost: Die) -> int:
            return _groups_filled(view, [die.colour for die in view.pool if die != lost])

        return Sacrifice(self.seat, max(view.pool, key=treats_within_reach).id)

    def place(self, view: View) -> Place:
        short = _shortfalls(view, [die.colour for die in view.pool])
        groups = view.chairs.open_groups
        group = min(groups, key=lambda group: (not short[group.colour], short[group.colour], group.room))
        return Place(self.seat, group.colour)


BOTS: dict[str, type[Greedy]] = {"learner": Novice, "greedy": Greedy, "planner": Planner}


class Outlook(NamedTuple):
    """`turns[n]` is how many turns a team should need for n dice.

    `worth[card][n]` is how many turns that card saves on n dice, against an average card in its place.
    """

    turns: list[float]
    worth: dict[Card, list[float]]


@lru_cache(maxsize=8)
def outlook(components: Components, players: int) -> Outlook:
    """Work out what lies ahead from the components, by rolling sample pools."""
    luck, cards = Chance(0, "outlook"), list(dict.fromkeys(components.cards))
    turns, worth = [0.0], {card: [0.0] for card in cards}
    for dice in range(1, len(components.dice) + 1):
        costs: dict[Card, list[float]] = {card: [] for card in cards}
        for _roll in range(_ROLLS):
            pool = descending(luck.choice(components.faces_of(die)) for die in range(dice))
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


def _outlook(view: View) -> Outlook:
    return outlook(view.setup.components, len(view.hands))


def _positions(view: View) -> Iterator[Position]:
    """Yield the position as it is, then after any one or two of the player's treats."""
    start, faces = Position(view.pool, view.card), view.setup.components.faces
    effects = [treat.effect for treat in view.own_treats]
    yield start
    for place, effect in enumerate(effects):
        for position in after_one_treat(start, effect, faces):
            yield position
            for second in dict.fromkeys(effects[place + 1 :]):
                yield from after_one_treat(position, second, faces)


def _cost(view: View, colours: Sequence[str], treats_spent: int) -> float:
    """Return the turns still needed after taking these dice. Taking none stands for a sacrifice."""
    left = len(view.pool) - max(1, len(colours))
    earned = min(view.treats_left, _groups_filled(view, colours))
    treat_worth = _TREAT_WORTH * _share_to_come(view)
    return _outlook(view).turns[left] + treat_worth * (treats_spent - earned / 4)


def _share_to_come(view: View) -> float:
    """A kept treat is worth less as the chances to use it run out."""
    if not view.cards_left:
        return 0.01
    return 1 if view.round < view.setup.rounds else 0.5


def _shortfalls(view: View, colours: Sequence[str]) -> dict[str, int]:
    """Return how many neutral dice each open group would need, once dice of these colours are seated."""
    return {
        group.colour: max(0, group.room - colours.count(group.colour)) for group in view.chairs.open_groups
    }


def _groups_filled(view: View, colours: Sequence[str]) -> int:
    neutrals, filled = colours.count(NEUTRAL), 0
    for shortfall in sorted(_shortfalls(view, colours).values()):
        neutrals -= shortfall
        filled += neutrals >= 0
    return filled
