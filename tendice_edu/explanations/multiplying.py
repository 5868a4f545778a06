"""Finding the dice of a multiplication or a division, in the order that is easiest in the head."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from math import prod

from tendice_edu.arithmetic.facts import TABLES, product
from tendice_edu.arithmetic.operations import DIVIDE, MULTIPLY, Dice
from tendice_edu.art.models import Arrows, Family
from tendice_edu.explanations import groups
from tendice_edu.explanations.steps import Known, Route, Step, concluded, first_do, opened, step
from tendice_edu.locales import _


def multiplication(dice: Dice, goal: int, known: Known) -> Route:
    factors = [die for die in dice if die > 1]
    if len(factors) < 2:
        return _just_a_one(groups.times(goal, 1), dice)
    if len(factors) == 2:
        route = _factor_pair(factors, goal, known)
    else:
        route = _friendly_factor(factors, goal, known) or _build_up(factors, goal, known)
    text = _("Multiplying by 1 changes nothing, so the 1 can come too.")
    return _and_the_one(route, step(text, MULTIPLY, goal, 1)) if 1 in dice else route


def _and_the_one(route: Route, last: Step) -> Route:
    order, picture = (*route.order, 1), route.picture
    if isinstance(picture, Arrows):
        picture = replace(picture, terms=order)
    elif isinstance(picture, Family) and len(picture.factors) > 2:
        picture = replace(picture, factors=order)
    return Route(route.strategy, [*route.steps, last], picture, order)


def _just_a_one(route: Route, dice: Dice) -> Route:
    plan = _("The {top} is the goal already, but you need two dice. Look for a die that shows 1.")
    return route._replace(steps=opened(plan.format(top=dice[0]), route.steps, "find"), order=dice)


def _factor_pair(factors: list[int], goal: int, known: Known) -> Route:
    count, size = groups.friendliest(factors[0], factors[1], known)
    if count in TABLES and size in TABLES:
        plan = _("Look for a die with {goal} in its times table. Try the {die}.")
    else:
        plan = _("Look for a die that goes into {goal} exactly. Try the {die}.")
    route = _last_factor(size, goal, known)
    steps = opened(plan.format(goal=goal, die=size), route.steps, "find")
    return route._replace(steps=steps, order=(size, count))


def _last_factor(size: int, goal: int, known: Known) -> Route:
    route, count = groups.how_many(size, goal, known), goal // size
    end = step(f"{groups.so_many(count, size)} {_look_for(count)}", MULTIPLY, count, size)
    return route._replace(steps=concluded(opened(groups.how_many_make(size, goal), route.steps), end))


def _look_for(die: int) -> str:
    return _("So look for a die that shows {die}.").format(die=die)


def _friendly_factor(factors: list[int], goal: int, known: Known) -> Route | None:
    """Split the goal at a factor that can be seen at a glance, and let the other dice make the rest."""
    in_tables = (die for die in factors if die in TABLES and goal // die in TABLES)
    easy = [die for die in in_tables if die > 2 and groups.is_easy(die, goal // die, known)]
    if 10 in factors:
        taken, plan = [10], _("{goal} is {rest} tens, so take the 10.")
    elif {5, 2} <= set(factors) and len(factors) > 3:
        taken, plan = [5, 2], _("{goal} is {rest} tens, so take 5 and 2, which multiply to 10.")
    elif easy:
        taken, plan = (
            [5 if 5 in easy else easy[0]],
            _("{goal} is in the {die} times table, so take the {die}."),
        )
    elif 2 in factors and 5 not in factors:
        taken, plan = [2], _("{goal} is even: it is double {rest}. So take the 2.")
    else:
        return None
    others, rest = _without(factors, taken), goal // prod(taken)
    plan = plan.format(goal=goal, rest=rest, die=taken[0])
    making = multiply_all(others, known)
    steps = [
        step(plan, MULTIPLY, prod(taken), rest, role="find"),
        *opened(_("The other dice must multiply to {rest}.").format(rest=rest), making.steps),
        step(_("That is the {rest} that you needed.").format(rest=rest), MULTIPLY, *taken, *making.order),
    ]
    order = (*taken, *making.order)
    return Route(_("Factor pairs"), steps, Family(goal, order), order)


def _build_up(factors: list[int], goal: int, known: Known) -> Route:
    """Multiply all the dice but one, and then see how many times that goes into the goal."""
    order = _friendliest_order(factors)
    if order[0] * order[1] % 10:
        plan = _("Build up to {goal} with dice that go into it exactly.")
    else:
        plan = _("{goal} ends in 0, so start with two dice that multiply to a tens number.")
    making, last = multiply_in_turn(order[:-1], known), _last_factor(goal // order[-1], goal, known)
    steps = [*opened(plan.format(goal=goal), making.steps, "find"), *last.steps]
    return Route(_("One die at a time"), steps, Arrows(MULTIPLY, order, goal), order)


def multiply_all(factors: Sequence[int], known: Known) -> Route:
    return multiply_in_turn(_friendliest_order(factors), known)


def _friendliest_order(factors: Sequence[int]) -> Dice:
    """A tens number is easy to go on from. The easiest multipliers wait for the largest totals."""
    pairs = [pair for pair in combinations(sorted(factors, reverse=True), 2) if not prod(pair) % 10]
    first = min((pair for pair in pairs if 10 not in pair), key=prod, default=())
    others = sorted(_without(factors, first), key=lambda die: (die in (1, 10), die == 2, die == 4, -die))
    return (*first, *others)


def multiply_in_turn(order: Dice, known: Known) -> Route:
    so_far, steps = order[0], list[Step]()
    for die in order[1:]:
        lead = _("Now multiply by the {die}.").format(die=die) if steps else first_do(MULTIPLY, so_far, die)
        first, *others = groups.times(so_far, die, known).steps
        if 2 in (so_far, die):
            steps.append(step(f"{lead} {first.text}", MULTIPLY, so_far, die))
        elif others and product(so_far, die) in known:
            steps.append(step(f"{lead} {_('You know this one.')}", MULTIPLY, so_far, die))
        else:
            steps += opened(lead, [first, *others])
        so_far *= die
    return Route(_("One die at a time"), steps, Arrows(MULTIPLY, order, so_far), order)


def _without(dice: Sequence[int], taken: Sequence[int]) -> list[int]:
    left = list(dice)
    for die in taken:
        left.remove(die)
    return left


def division(dice: Dice, goal: int, known: Known) -> Route:
    top, divisors = dice[0], [die for die in dice[1:] if die > 1]
    if not divisors:
        return _just_a_one(groups.quotient(top, 1), dice)
    order = (top, *easiest_divisors_first(divisors))
    if goal > 1:
        plan = _("The first die must be in the {goal} times table. Try the {top}.")
    elif len(divisors) == 1:
        plan = _("To make 1, look for two dice that are the same. Try the {top}.")
    else:
        plan = _("To make 1, keep dividing a big die until only 1 is left. Try the {top}.")
    route = last_divisor(goal * order[-1], goal, known)
    steps = concluded(route.steps, step(_look_for(order[-1]), DIVIDE, goal * order[-1], order[-1]))
    if len(divisors) > 1:
        steps = [*divide_in_turn(order[:-1], known), *steps]
        route = Route(_("One die at a time"), steps, Arrows(DIVIDE, order, goal))
    route = route._replace(steps=opened(plan.format(goal=goal, top=top), steps, "find"), order=order)
    text = _("Dividing by 1 changes nothing, so the 1 can come too.")
    return _and_the_one(route, step(text, DIVIDE, goal, 1)) if 1 in dice else route


def easiest_divisors_first(divisors: Sequence[int]) -> list[int]:
    return sorted(divisors, key=lambda die: (die != 10, die != 2, die != 4, -die))


def divide_in_turn(order: Dice, known: Known) -> list[Step]:
    so_far, steps = order[0], []
    for die in order[1:]:
        lead = _("Divide by the {die}.").format(die=die)
        steps += opened(lead, groups.quotient(so_far, die, known).steps)
        so_far //= die
    return steps


def last_divisor(whole: int, goal: int, known: Known) -> Route:
    """Find what divides a number down to the goal."""
    divisor = whole // goal
    if shortcut := groups.dividing_shortcut(whole, divisor):
        question = _("How do you get from {whole} to {goal}?").format(whole=whole, goal=goal)
        if divisor == 2 and goal > 1:
            shortcut = shortcut._replace(
                steps=concluded(shortcut.steps, step(_("Halving is dividing by 2."), DIVIDE, whole, 2))
            )
        return shortcut._replace(steps=opened(question if goal > 1 else "", shortcut.steps))
    steps = opened(groups.what_times(goal, whole), groups.how_many(goal, whole, known).steps)
    steps = concluded(steps, step(groups.so_many(divisor, goal), MULTIPLY, divisor, goal))
    return Route(_("Fact family"), steps, Family(whole, (goal, divisor)))
