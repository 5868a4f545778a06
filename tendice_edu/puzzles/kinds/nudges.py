"""Hints that several kinds share."""

from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT, Card, Dice
from tendice_edu.explanations.hints import hints
from tendice_edu.locales import N_, _, ngettext

_FOR_MOST = {
    ADD: N_("Small dice let you use more of them. Can you swap one big die for two small ones?"),
    SUBTRACT: N_("Start with a big die, and take small dice away, so that you can use more of them."),
    MULTIPLY: N_("Only dice that go into {goal} exactly can help. Small ones let you use more of them."),
    DIVIDE: N_("Start with a die in the {goal} times table. Can you divide it in more than one step?"),
}


def towards(pool: Dice, card: Card, dice: Dice) -> list[str]:
    """Lead to any removal: a strategy, then its size if that is news, then one die."""
    nudge, die = hints(pool, card, dice)
    if len(dice) == 2:
        return [nudge, die]
    if card.operation is ADD and len(dice) > 3:
        nudge = _("Use big dice to get close to {goal}. Then swap a die to fill the gap.").format(
            goal=card.goal
        )
    size = ngettext("There is a way with {count} die.", "There is a way with {count} dice.", len(dice))
    return [nudge, size.format(count=len(dice)), die]


def towards_most(pool: Dice, card: Card, dice: Dice) -> list[str]:
    """Lead to the largest removal: a strategy, its size, then one die."""
    if len(dice) == 2 or (card.operation is DIVIDE and card.goal == 1):
        nudge = hints(pool, card, dice)[0]
    elif card.operation in (MULTIPLY, DIVIDE) and dice[-1] == 1 and len(dice) == 3:
        nudge = _("One of these dice changes nothing when you multiply or divide, but it still counts.")
    else:
        nudge = _(_FOR_MOST[card.operation]).format(goal=card.goal)
    size = ngettext("The best way uses {count} die.", "The best way uses {count} dice.", len(dice))
    return [nudge, size.format(count=len(dice)), first_die(card, dice)]


def first_die(card: Card, dice: Dice) -> str:
    return hints(dice, card, dice)[-1]
