"""Why some dice cannot make a number, or cannot make it with more dice. The dice come largest first."""

from collections import Counter
from itertools import accumulate
from math import isqrt

from tendice_edu.arithmetic.notation import chain
from tendice_edu.arithmetic.operations import ADD, MULTIPLY, Dice
from tendice_edu.arithmetic.solver import best_dice
from tendice_edu.locales import _, listing, ngettext

_FEW_TO_PUT_BACK = 15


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
            "You cannot swap the {dice} for two smaller dice that multiply to make it.",
            "You cannot swap any of {dice} for two smaller dice that multiply to make it.",
            len(splits),
        )
        return text.format(dice=listing(list(splits)))
    said = [_("To use more dice, you would have to swap one die for two.")]
    for die, pairs in splits.items():
        if pairs[1:]:
            text = _("No two of the dice that are left over multiply to make {die}.")
        elif pairs and pairs[0][0] == pairs[0][1]:
            text = _("Swapping the {die} for {pair} needs two more {lacking}s, and the pool has too few.")
        elif pairs:
            text = _("Swapping the {die} for {pair} needs one more {lacking}, and none is left over.")
        else:
            continue
        lacking = next(iter(Counter(pairs[-1]) - Counter(spare)))
        said.append(text.format(die=die, pair=chain(MULTIPLY, pairs[-1]), lacking=lacking))
    return " ".join(said)
