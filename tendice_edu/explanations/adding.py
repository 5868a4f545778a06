"""The steps of an addition or a subtraction, in the order that is easiest in the head."""

from collections import Counter
from itertools import combinations

from tendice_edu.arithmetic.operations import ADD, SUBTRACT, Dice
from tendice_edu.explanations.steps import Step, step
from tendice_edu.locales import _


def addition(dice: Dice, goal: int) -> list[Step]:
    top, *others = dice
    if len(others) == 1:
        find = _(
            "Start with the {top}. You need {gap} more to make {goal}, so look for a die that shows {gap}."
        )
    else:
        find = _(
            "Start with the {top}. You need {gap} more to make {goal}, so the other dice must make {gap}."
        )
    find = find.format(top=top, gap=goal - top, goal=goal)
    check = _("Check by taking away. You get back to {top}.").format(top=top)
    return [
        step(find, SUBTRACT, (goal, top), goal - top, "find"),
        *_add_up(dice),
        step(check, SUBTRACT, (goal, *others), top, "check"),
    ]


def _add_up(dice: Dice) -> list[Step]:
    if len(dice) == 2:
        return [_add_two(*dice)]
    steps, left = _easy_groups(dice)
    ones = left.count(1)
    numbers = sorted([made.sum.result for made in steps] + [die for die in left if die > 1], reverse=True)
    if not numbers:
        return [step(_("Count the ones."), ADD, dice, ones, strategy=_("Counting on"))]
    total = numbers.pop(0)
    while numbers:
        number = max(numbers, key=lambda number: (not (total + number) % 10, number == total, number))
        numbers.remove(number)
        steps.append(_add_two(total, number))
        total += number
    if ones == 1:
        steps.append(_add_two(total, 1))
    elif ones:
        text = _("Start at {start}, and count on once for each 1.").format(start=total)
        steps.append(step(text, ADD, (total, *[1] * ones), total + ones, strategy=_("Counting on")))
    return steps


def _easy_groups(dice: Dice) -> tuple[list[Step], list[int]]:
    """Put together the pairs that make tens, then equal dice. Return those steps and the dice left over."""
    steps, left = [], list(dice)
    while len(set(dice)) > 1 and (pair := next(filter(_makes_tens, combinations(left, 2)), None)):
        steps.append(_add_two(*pair))
        left.remove(pair[0])
        left.remove(pair[1])
    for die, count in Counter(left).items():
        if die == 1 or count == 1:
            continue
        if count == 2:
            steps.append(_add_two(die, die))
        else:
            text = _("{count} dice show {die}. That is {count} groups of {die}.").format(count=count, die=die)
            steps.append(step(text, ADD, [die] * count, die * count, strategy=_("Equal groups")))
        left = [other for other in left if other != die]
    return steps, left


def _makes_tens(pair: tuple[int, int]) -> bool:
    return not sum(pair) % 10 and bool(pair[0] % 10)


def _add_two(big: int, small: int) -> Step:
    strategy, text = _way_to_add(big, small)
    to_ten = -big % 10
    text = text.format(
        big=big,
        small=small,
        total=big + small,
        double=2 * small,
        to_ten=to_ten,
        ten=big + to_ten,
        rest=small - to_ten,
        tens=small - small % 10,
        ones=small % 10,
    )
    return step(text, ADD, (big, small), big + small, strategy=strategy)


def _way_to_add(big: int, small: int) -> tuple[str, str]:
    if big + small == 10:
        return _("Make ten"), _("{big} and {small} are a pair that makes 10.")
    if big == small and small > 1:
        return _("Doubles"), _("Double {small} is {total}.")
    if small == 1:
        return _("Counting on"), _("One more than {big} is {total}.")
    if big == small + 1 and 2 < small < 9:
        return _("Near doubles"), _(
            "{big} and {small} are nearly a double. Double {small} is {double}, and one more is {total}."
        )
    if _makes_tens((big, small)):
        return _("Make ten"), _("The ones of {big} and {small} make a ten, so you land on {total}.")
    if small > 10 and small % 10:
        return _("Tens and ones"), _("Start at {big}. Add {tens}, then add {ones}.")
    if not big % 10 or not small % 10:
        return _("Tens and ones"), _("{big} and {small} more make {total}.")
    if small > 3 and big % 10 + small > 10:
        return _("Make ten"), _(
            "Split the {small}. Add {to_ten} to get from {big} to {ten}, then {rest} more."
        )
    if small > 3 and big > 10:
        return _("Tens and ones"), _("Keep the tens of {big}, and add {small} to the ones.")
    return _("Counting on"), _("Start at {big}, and count on {small}.")


def subtraction(dice: Dice, goal: int) -> list[Step]:
    top, *others = dice
    gap = top - goal
    if goal == 0:
        find = _("To make 0, take away as much as you start with. Start with the {top}.")
    elif len(others) == 1:
        find = _("Start with the {top}. It is {gap} more than {goal}, so look for a die that shows {gap}.")
    else:
        find = _(
            "Start with the {top}. It is {gap} more than {goal}, so the other dice must add up to {gap}."
        )
    find = find.format(top=top, gap=gap, goal=goal)
    steps = [step(find, SUBTRACT, (top, goal or top), gap if goal else 0, "find")]
    if len(others) > 1:
        text = _("Add up the dice that you take away.")
        steps.append(step(text, ADD, others, gap, strategy=_("Taking away the total")))
    strategy, text = _way_to_subtract(top, gap)
    to_ten = top % 10
    text = text.format(
        big=top,
        small=gap,
        left=goal,
        to_ten=to_ten,
        ten=top - to_ten,
        rest=gap - to_ten,
        tens=gap - gap % 10,
        ones=gap % 10,
    )
    check = _("Check by adding. You get back to {top}.").format(top=top)
    return [
        *steps,
        step(text, SUBTRACT, (top, gap), goal, strategy=strategy),
        step(check, ADD, (goal, *others), top, "check"),
    ]


def _way_to_subtract(big: int, small: int) -> tuple[str, str]:
    left = big - small
    if left == 0:
        return _("Taking away all"), _("Take all {big} away, and nothing is left.")
    if small == 1:
        return _("Counting back"), _("One less than {big} is {left}.")
    if left == small:
        return _("Doubles"), _("{big} is double {small}. Take one half away, and the other half is left.")
    if left < small and left <= 3:
        return _("Counting on"), _(
            "{small} is close to {big}. Count on from {small} to {big} to find the gap."
        )
    if big == 10:
        return _("Make ten"), _("{small} and {left} are a pair that makes 10.")
    if small > 10 and small % 10:
        return _("Tens and ones"), _("Start at {big}. Take away {tens}, then take away {ones}.")
    if not small % 10:
        return _("Tens and ones"), _("Start at {big}, and take away {small} in one jump.")
    if small > 3 and 0 < big % 10 < small:
        return _("Make ten"), _(
            "Split the {small}. Take {to_ten} to get from {big} to {ten}, then {rest} more."
        )
    if small > 3 and big > 10 and big % 10:
        return _("Tens and ones"), _("Keep the tens of {big}, and take {small} from the ones.")
    return _("Counting back"), _("Start at {big}, and count back {small}.")
