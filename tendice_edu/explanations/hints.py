"""Hints that give away as little as they can, in steps."""

from collections.abc import Sequence

from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT, Card
from tendice_edu.locales import N_, _

_NEXT_QUESTION = {
    ADD: N_("Start with a die that shows {die}. How many more do you need to make {goal}?"),
    SUBTRACT: N_("Start with a die that shows {die}. How much must you take away to leave {goal}?"),
    MULTIPLY: N_("Start with a die that shows {die}. What times {die} makes {goal}?"),
    DIVIDE: N_("Start with a die that shows {die}. What must you divide it by to get {goal}?"),
}


def hints(pool: Sequence[int], card: Card, answer: Sequence[int]) -> list[str]:
    """Return a nudge about the strategy, then one die of the answer. The worked solution comes next."""
    first_die = _(_NEXT_QUESTION[card.operation]).format(die=max(answer), goal=card.goal)
    return [_nudge(pool, card, answer).format(goal=card.goal), first_die]


def _nudge(pool: Sequence[int], card: Card, answer: Sequence[int]) -> str:
    if card.operation is ADD:
        if len(answer) > 3:
            return _("Small dice are your friends: lots of them fit into {goal}.")
        if max(pool) >= card.goal:
            return _("Only dice smaller than {goal} can help. Pick one, and count on to {goal}.")
        return _("Pick one die, and count on to {goal}. Which other dice fill the gap?")
    if card.operation is SUBTRACT:
        if card.goal == 0:
            return _("To make 0, take away as much as you start with.")
        return _("Start with a die bigger than {goal}. Then count back to {goal}.")
    if max(answer) == card.goal:
        return _("Is there a die that shows {goal}? Think about which die would not change it.")
    if card.operation is MULTIPLY:
        return _("Only dice that go into {goal} exactly can help. Which times tables is {goal} in?")
    if card.goal == 1:
        return _("Any number divided by itself makes 1.")
    return _("Count in steps of {goal}. Can you see one of those numbers on a die?")
