"""Why some dice cannot make a number, or cannot make it with more dice. The dice come largest first."""

from collections import Counter
from itertools import accumulate
from math import isqrt
from operator import add, mul

from tendice_edu.arithmetic.notation import chain
from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT, Card, Dice
from tendice_edu.arithmetic.solver import best_dice
from tendice_edu.locales import _, listing, ngettext

_FEW_TO_PUT_BACK = 15


def room(pool: Dice, card: Card) -> tuple[int, str]:
    """Return how many dice the card has room for, going by the smallest, and why it has none for more."""
    operation, goal = card
    dice, limit, top, start = list(pool[::-1]), goal, 0, ""
    if operation is SUBTRACT:
        limit = (top := dice.pop()) - goal
        start = _(
            "To use {all} dice, you must take {count} other dice away from the first. "
            "Even the biggest die has only {limit} to spare, since {first}."
        )
    elif operation is DIVIDE and (tops := [die for die in pool if goal and not die % goal]):
        dice.remove(top := tops[0])
        limit = top // goal
        start = _(
            "To use {all} dice, you must divide the first by {count} others. "
            "At best {first}, so those must multiply to {limit} or less."
        )
    elif operation is MULTIPLY:
        dice = [die for die in dice if not goal % die]
    is_sum, ones = operation in (ADD, SUBTRACT), ""
    if not is_sum and dice.count(1) > 1:
        dice, ones = dice[dice.count(1) - 1 :], _("Only one 1 may be used.")
    totals = list(accumulate(dice, add if is_sum else mul))
    fitting = sum(total <= limit for total in totals)
    if fitting == len(dice):
        start, why = "", _("Only {dice} can help to make {goal}.") if operation is MULTIPLY else ""
    elif not fitting:
        why = _("Even the smallest of them is too big.")
    elif operation is MULTIPLY:
        why = _("Of the dice that go into {goal}, the {count} smallest already make too much: {tried}.")
    else:
        why = _("The {count} smallest dice already make too much: {tried}.")
    tried = dice[: fitting + 1]
    made = f"{chain(ADD if is_sum else MULTIPLY, tried)} = {totals[len(tried) - 1]}" if tried else ""
    said = " ".join(filter(None, [start, ones, why]))
    return fitting + bool(top), said.format(
        all=len(tried) + 1,
        first=f"{chain(operation, (top, limit))} = {goal}",
        limit=limit,
        goal=goal,
        count=len(tried),
        tried=made,
        dice=listing(dice),
    )


def no_sum(dice: Dice, total: int, least: int) -> str:
    """Say why no `least` or more of the dice add up to the total, by the plainest reason that holds."""
    rising, spare = dice[::-1], sum(dice) - total
    fitting = sum(so_far <= total for so_far in accumulate(rising))
    if spare < 0:
        return _("Even all together they make only {total}.").format(total=sum(dice))
    if not fitting:
        return _("Even the smallest of them is too big.")
    if fitting < least:
        return _("Even the smallest dice make too much, since {sum}.").format(sum=added(rising[:least]))
    if (small := sum(die for die in dice if die <= total)) < total:
        return _("The dice that are small enough make only {total}.").format(total=small)
    if total % 2 and not any(die % 2 for die in dice):
        return _("The dice are all even, and {total} is odd.").format(total=total)
    if (
        0 < spare <= min(_FEW_TO_PUT_BACK, total // 2)
        and spare not in dice
        and not best_dice(dice, ADD, spare)
    ):
        text = _(
            "All the dice add up to {total}. You would have to leave out {spare}, and no dice make {spare}."
        )
        return text.format(total=sum(dice), spare=spare)
    return _nearest(dice, total, least)


def added(dice: Dice) -> str:
    return f"{chain(ADD, dice)} = {sum(dice)}" if dice[1:] else str(dice[0])


def _nearest(dice: Dice, total: int, least: int) -> str:
    longest: dict[int, Dice] = {0: ()}
    for die in reversed(dice):
        for made, way in list(longest.items()):
            longest[made + die] = max(longest.get(made + die, ()), (*way, die), key=len)
    totals = [made for made, way in longest.items() if len(way) >= least]
    below, above = max(one for one in totals if one < total), min(one for one in totals if one > total)
    text = _("The nearest tries are {less}, which is too little, and {more}, which is too much.")
    return text.format(less=added(longest[below]), more=added(longest[above]))


def no_split(factors: Dice, spare: Dice) -> str:
    """Say why none of these factors can be swapped for two of the spare dice."""
    splits = {
        die: [(die // small, small) for small in range(2, isqrt(die) + 1) if not die % small]
        for die in dict.fromkeys(factors)
    }
    if not any(splits.values()):
        text = ngettext(
            "The {dice} does not split into smaller factors.",
            "{dice} do not split into smaller factors.",
            len(splits),
        )
        return text.format(dice=listing(list(splits)))
    said = [_("To use more dice, you would have to split a die’s number into two factors.")]
    for die, pairs in splits.items():
        if pairs[1:]:
            text = _("No two smaller spare dice multiply to make {die}.")
        elif pairs and pairs[0][0] == pairs[0][1]:
            text = _("{die} is {pair}, but there are not two spare {lacking}s.")
        elif pairs:
            text = _("{die} is {pair}, but no spare die shows {lacking}.")
        else:
            continue
        lacking = next(iter(Counter(pairs[-1]) - Counter(spare)))
        said.append(text.format(die=die, pair=chain(MULTIPLY, pairs[-1]), lacking=lacking))
    return " ".join(said)
