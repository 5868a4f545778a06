"""Computer players. Each decides from its own view alone."""

from tendice_edu.arithmetic.solver import find_removals
from tendice_edu.chance import Chance
from tendice_edu.games.dice_pool.moves import Bid, Choose, Move, Place, Remove, Reroll, Sacrifice
from tendice_edu.games.dice_pool.plans import Plan, Position, spend_while_gaining
from tendice_edu.games.dice_pool.state import Die, values
from tendice_edu.games.dice_pool.treats import Effect
from tendice_edu.games.dice_pool.view import View


class Greedy:
    """Plays the team's largest removal, and spends a treat whenever it gains a die."""

    def __init__(self, seat: int, luck: int) -> None:
        self.seat = seat
        self._luck = luck
        self._bid_on: object = None

    def move(self, view: View) -> Move | None:
        """Play when chosen, and otherwise keep the bid true to the pool. Choosing is left to the team."""
        if view.unseated:
            return self.place(view) if view.turns[-1].player == self.seat else None
        if view.chosen == self.seat:
            return self.play(view) or Choose(None)
        if (situation := (view.cards_left, view.pool, view.own_treats)) == self._bid_on and view.bids[
            self.seat
        ]:
            return None
        self._bid_on, bid = situation, self.bid(view)
        return None if bid == view.bids[self.seat] else bid

    def plan(self, view: View) -> Plan:
        position = Position(view.pool, view.card)
        position = spend_while_gaining(position, self._treats(view), view.setup.components.faces)
        return position.plan(position.best())

    def _treats(self, view: View) -> list[Effect]:
        return [treat.effect for treat in view.own_treats]

    def bid(self, view: View) -> Bid:
        plan = self.plan(view)
        colours = tuple([die.colour for die in sorted(plan.dice)])
        return Bid(self.seat, len(colours), colours, bool(plan.tweaks), self._can_spare_card(view))

    def _can_spare_card(self, view: View) -> bool:
        return False

    def choose(self, view: View) -> int | None:
        """Say whose card the team should use. None means that nobody has bid any dice."""
        highest = max(filter(None, view.bids), key=lambda bid: (bid.count, not bid.with_treats))
        return highest.player if highest.count else None

    def play(self, view: View) -> Reroll | Remove | None:
        """Move, as the chosen player. None means that this card has no removal."""
        plan = self.plan(view)
        if Effect.REROLL in self._treats(view) and (die := self._worth_rerolling(view, plan)):
            return Reroll(self.seat, die.id)
        if not plan.dice:
            # An overlooked removal must still be played, since it forbids a sacrifice.
            smallest = min(find_removals(values(view.pool), *view.card), key=len, default=())
            plan = Position(view.pool, view.card).plan(smallest)
        return Remove(self.seat, frozenset([die.id for die in plan.dice]), plan.tweaks) if plan.dice else None

    def _worth_rerolling(self, view: View, plan: Plan) -> Die | None:
        """A reroll is never sure to gain a die, so only the planner takes that gamble."""
        return None

    def choose_to_sacrifice(self, view: View) -> int:
        return 0

    def sacrifice(self, view: View) -> Sacrifice:
        return Sacrifice(self.seat, view.pool[0].id)

    def place(self, view: View) -> Place:
        return Place(self.seat, view.chairs.open_groups[0].colour)


class Novice(Greedy):
    """Overlooks its largest removal, and each treat, half of the time."""

    def plan(self, view: View) -> Plan:
        plan = super().plan(view)
        if Chance(self._luck, "removal", self.seat, len(view.turns)).below(2):
            return plan
        smaller = (
            found for found in find_removals(values(view.pool), *view.card) if len(found) < len(plan.dice)
        )
        return Position(view.pool, view.card).plan(found) if (found := next(smaller, ())) else plan

    def _treats(self, view: View) -> list[Effect]:
        if not view.own_treats:
            return []
        luck = Chance(self._luck, "treats", self.seat, len(view.turns))
        return [treat.effect for treat in view.own_treats if luck.below(2)]
