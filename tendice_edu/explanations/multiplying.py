"""The steps of a multiplication or a division, in the order that is easiest in the head."""

from itertools import combinations

from tendice_edu.arithmetic.operations import DIVIDE, MULTIPLY, Dice
from tendice_edu.explanations.steps import Step, one_at_a_time, step
from tendice_edu.locales import _

_TABLES_END = 12


def multiplication(dice: Dice, goal: int) -> list[Step]:
    top, *others = dice
    steps = [_find_factor(dice, goal)]
    factors = [die for die in dice if die > 1]
    # A round number is easy to go on from. Otherwise the small dice come last, as doubling is easiest.
    round_pairs = (pair for pair in combinations(factors, 2) if not pair[0] * pair[1] % 10)
    for die in reversed(min(round_pairs, key=lambda pair: pair[0] * pair[1], default=())):
        factors.remove(die)
        factors.insert(0, die)
    steps += [_multiply_two(*worked.terms) for worked in one_at_a_time(MULTIPLY, factors)]
    if 1 in dice:
        text = _("Multiplying by 1 changes nothing, so the 1 can come too.")
        steps.append(step(text, MULTIPLY, (goal, 1), goal, strategy=_("Using a 1")))
    check = _("Check by dividing. You get back to {top}.").format(top=top)
    return [*steps, step(check, DIVIDE, (goal, *others), top, "check")]


def _find_factor(dice: Dice, goal: int) -> Step:
    top, gap = dice[0], goal // dice[0]
    if gap == 1:
        return _find_a_one(top)
    if max(top, gap) <= _TABLES_END:
        start = _("{goal} is in the {top} times table, so start with the {top}.")
    else:
        start = _("{top} goes into {goal} exactly, so start with the {top}.")
    return step(f"{start.format(top=top, goal=goal)} {_others(dice, gap)}", DIVIDE, (goal, top), gap, "find")


def _find_a_one(top: int) -> Step:
    text = _("The {top} is the goal already, but you need two dice. Look for a die that shows 1.")
    return step(text.format(top=top), DIVIDE, (top, top), 1, "find")


def _others(dice: Dice, gap: int) -> str:
    if len(dice) == 2:
        return _("Now look for a die that shows {gap}.").format(gap=gap)
    return _("The other dice must multiply to make {gap}.").format(gap=gap)


def _multiply_two(total: int, die: int) -> Step:
    small, big = sorted((total, die))
    strategy, text = _way_to_multiply(big, small)
    ones = big % 10
    text = text.format(
        big=big,
        small=small,
        product=big * small,
        other=big * small // 10,
        double=2 * big,
        tens=big - ones,
        ones=ones,
        tens_part=(big - ones) * small,
        ones_part=ones * small,
        tenth=big // 10,
        tenth_part=big // 10 * small,
    )
    return step(text, MULTIPLY, (total, die), total * die, strategy=strategy)


def _way_to_multiply(big: int, small: int) -> tuple[str, str]:
    if small == 2:
        return _("Doubles"), _("Double {big} is {product}.")
    if 10 in (big, small):
        return _("Multiplying by 10"), _("{other} tens make {product}.")
    if big <= _TABLES_END:
        return _("Factor pairs"), _("{small} groups of {big} make {product}.")
    if not big % 10:
        return _("Multiplying by 10"), _("{small} times {tenth} is {tenth_part}. Make that ten times as big.")
    if small == 4:
        return _("Doubles"), _("Double {big} is {double}. Double it again to make {product}.")
    return _("Tens and ones"), _(
        "Split the {big}. {small} times {tens} is {tens_part}, and {small} times {ones} is {ones_part}. "
        "Add them."
    )


def division(dice: Dice, goal: int) -> list[Step]:
    top, *others = dice
    steps = [_find_multiple(dice, goal)]
    for _divide, (number, die), share in one_at_a_time(DIVIDE, dice):
        strategy, text = _way_to_divide(number, die)
        text = text.format(number=number, die=die, share=share)
        steps.append(step(text, DIVIDE, (number, die), share, strategy=strategy))
    check = _("Check by multiplying. You get back to {top}.").format(top=top)
    return [*steps, step(check, MULTIPLY, (goal, *others), top, "check")]


def _find_multiple(dice: Dice, goal: int) -> Step:
    top, gap = dice[0], dice[0] // goal
    if gap == 1:
        return _find_a_one(top)
    if goal == 1:
        start = _("A number divided by itself makes 1. Start with the {top}.").format(top=top)
        return step(f"{start} {_others(dice, gap)}", DIVIDE, (top, top), 1, "find")
    if max(goal, gap) <= _TABLES_END:
        start = _("Start with the {top}, because it is in the {goal} times table.")
    else:
        start = _("Start with the {top}, because {goal} goes into it exactly.")
    return step(f"{start.format(top=top, goal=goal)} {_others(dice, gap)}", DIVIDE, (top, goal), gap, "find")


def _way_to_divide(number: int, die: int) -> tuple[str, str]:
    if die == 1:
        return _("Using a 1"), _("Dividing by 1 changes nothing, so the 1 can come too.")
    if die == number:
        return _("Equal groups"), _("{die} goes into {number} just once.")
    if die == 2:
        return _("Halving"), _("Half of {number} is {share}.")
    return _("Equal groups"), _("Share {number} into {die} equal groups. Each group has {share}.")
