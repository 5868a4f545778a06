"""Why some dice cannot make a number, or cannot make it with more dice. The dice come largest first."""

from itertools import accumulate

from tendice_edu.arithmetic.notation import chain
from tendice_edu.arithmetic.operations import ADD, MULTIPLY, Dice, Operation
from tendice_edu.arithmetic.solver import find_removals
from tendice_edu.locales import _, listing, ngettext

_MOST_WAYS = 3
_SMALL_TOTAL = 20


def ways_to_make(dice: Dice, operation: Operation, total: int) -> list[Dice]:
    """Return the ways with the most dice first. One die alone counts, unlike in a removal."""
    return [*find_removals(dice, operation, total), *[(total,)] * (total in dice)]


def no_sum(dice: Dice, total: int, least: int) -> str:
    """Say why no `least` or more of the dice add up to the total, by the plainest reason that holds."""
    rising = dice[::-1]
    fitting = sum(so_far <= total for so_far in accumulate(rising))
    if sum(dice) < total:
        return _("Even all together they make only {total}.").format(total=sum(dice))
    if not fitting:
        return _("Even the smallest of them is too big.")
    if (small := sum(die for die in dice if die <= total)) < total and fitting >= least:
        return _("Those that are small enough make only {total}.").format(total=small)
    if fitting < least:
        text = _("Even the {count} smallest make too much, since {sum} = {total}.")
        return text.format(count=least, sum=chain(ADD, rising[:least]), total=sum(rising[:least]))
    if total % 2 and not any(die % 2 for die in dice):
        return _("They are all even, and {total} is odd.").format(total=total)
    if fitting > 1 and sum(dice[:fitting]) < total:
        text = _("The {count} biggest make only {less}, and even the {more_count} smallest make {more}.")
        less, more = sum(dice[:fitting]), sum(rising[: fitting + 1])
        return text.format(count=fitting, less=less, more_count=fitting + 1, more=more)
    spare, gap = sum(dice) - total, total - sum(rising[:fitting])
    if len(dice) <= least + 2 or spare <= min(total, _SMALL_TOTAL):
        return _none_to_leave_out(dice, spare, len(dice) - least)
    if fitting == least > 1:
        text = _(
            "The {count} smallest make {total}, which is {gap} short. "
            "Swapping in bigger dice never adds exactly {gap}, and an extra die is too much."
        )
        return text.format(count=least, total=total - gap, gap=gap)
    return _nearest(dice, total, least)


def _none_to_leave_out(dice: Dice, spare: int, most: int) -> str:
    if not most:
        return _("All together they make {total}, which is too much.").format(total=sum(dice))
    if not ways_to_make(dice, ADD, spare):
        why = _("No dice make {spare}.")
    elif most == 1:
        why = _("You can spare only one die, and none shows {spare}.")
    else:
        why = _("You can spare only {most} dice, and so few never make {spare}.")
    start = _("All together they make {total}, so you would have to leave out {spare}.")
    return f"{start} {why}".format(total=sum(dice), spare=spare, most=most)


def _nearest(dice: Dice, total: int, least: int) -> str:
    longest: dict[int, Dice] = {0: ()}
    for die in dice:
        for made, way in list(longest.items()):
            longest[made + die] = max(longest.get(made + die, ()), (*way, die), key=len)
    totals = [made for made, way in longest.items() if len(way) >= least]
    below, above = (max(one for one in totals if one < total), min(one for one in totals if one > total))
    first, second = (
        f"{chain(ADD, longest[made])} = {made}" if longest[made][1:] else made for made in (below, above)
    )
    return _("The nearest tries just miss, with {first} and {second}.").format(first=first, second=second)


def prime_factors(number: int) -> list[int]:
    factors, trial = list[int](), 2
    while trial * trial <= number:
        if number % trial:
            trial += 1
        else:
            factors.append(trial)
            number //= trial
    return [*factors, *[number] * (number > 1)]


def splitting(dice: Dice, total: int) -> str:
    """Say how far a product splits into these dice, leaving aside any 1."""
    ways = ways_to_make(tuple(die for die in dice if die > 1), MULTIPLY, total)
    primes = prime_factors(total)
    if not ways:
        text = _("They cannot make {total}.") if primes[1:] else _("No other die shows {total}.")
    elif not primes[1:]:
        text = _("{total} does not split.")
    elif len(ways[0]) == len(primes):
        text = _("{total} splits into {longest}, and no further.")
    elif not ways[0][1:]:
        text = _("Only the {total} itself will do, since the smaller dice cannot make it.")
    elif len(ways) <= _MOST_WAYS:
        text = ngettext("Their only way is {ways}.", "Their only ways are {ways}.", len(ways))
    else:
        text = _("Their longest way is {longest}.")
    written = [chain(MULTIPLY, way) for way in ways[:_MOST_WAYS]] or [""]
    return text.format(total=total, longest=written[0], ways=listing(written))
