"""Finding the dice of a multiplication or a division, in the order that is easiest in the head."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from math import prod

from tendice_edu.arithmetic.facts import TABLES, product
from tendice_edu.arithmetic.notation import chain
from tendice_edu.arithmetic.operations import DIVIDE, MULTIPLY, Card, Dice
from tendice_edu.art.models import Arrows, Family
from tendice_edu.explanations import groups
from tendice_edu.explanations.steps import (
    Ending,
    Known,
    Route,
    Setting,
    Step,
    apart_from,
    concluded,
    first_do,
    look_for,
    opened,
    step,
)
from tendice_edu.locales import _, listing

_SEEN_AT_A_GLANCE = 25
_LARGEST_SMALL_PAIR = 12
_FEW_GROUPS = 4


def multiplication(dice: Dice, goal: int, known: Known, setting: Setting) -> Route:
    factors = tuple(die for die in dice if die > 1)
    if len(factors) < 2:
        return _just_a_one(groups.times(goal, 1), dice)
    route = (_factor_pair if len(factors) == 2 else _factor_tree)(factors, known, setting)
    if setting.search == "most" and len(factors) > 2 and goal > _SEEN_AT_A_GLANCE:
        plan = _("To use many dice, keep splitting {goal} into factors.").format(goal=goal)
        route = route._replace(steps=opened(plan, route.steps, "find"))
    text = _("Multiplying by 1 changes nothing, so the 1 can come too.")
    return _and_the_one(route, step(text, MULTIPLY, goal, 1)) if 1 in dice else route


def _and_the_one(route: Route, last: Step) -> Route:
    order, picture = (*route.order, 1), route.picture
    if isinstance(picture, Arrows):
        picture = replace(picture, terms=order)
    elif isinstance(picture, Family) and len(picture.factors) > 2:
        picture = replace(picture, factors=order)
    return route._replace(steps=[*route.steps, last], picture=picture, order=order)


def _just_a_one(route: Route, dice: Dice) -> Route:
    plan = _("The {top} is the goal already, but you need two dice. Look for a die that shows 1.")
    return route._replace(steps=opened(plan.format(top=dice[0]), route.steps, "find"), order=dice)


def _factor_pair(factors: Dice, known: Known, setting: Setting) -> Route:
    goal = prod(factors)
    size = factors[0] if setting.search == "biggest first" else _first_factor(factors, known, setting)
    plan = _where_to_look(goal, size)
    route = _last_factor(size, goal, known)
    steps = opened(f"{plan} " + _("Try the {die}.").format(die=size), route.steps, "find")
    return route._replace(steps=steps, order=(size, goal // size), nudge=plan)


def _first_factor(pair: Dice, known: Known, setting: Setting) -> int:
    """In a pool, a die that the goal's last digit points to is found first."""
    if tens := [die for die in pair if die == 10 or (setting.pool and not die % 10)]:
        return tens[-1]
    if setting.pool and 5 in pair and prod(pair) % 2:
        return 5
    if setting.pool and pair[0] == 11 and 2 < pair[1] < 10:
        return 11
    if setting.pool and pair[0] not in TABLES:
        return pair[0] if pair[1] <= _FEW_GROUPS else pair[1]
    return groups.friendliest(pair[0], pair[1], known)[1]


def _where_to_look(goal: int, die: int) -> str:
    if die == 5 and goal % 2:
        return _("{goal} ends in 5, so it is in the 5 times table.").format(goal=goal)
    if die in TABLES and goal // die in TABLES:
        return _("Look for a die with {goal} in its times table.").format(goal=goal)
    if not die % 10:
        return _("{goal} ends in 0, so look for a tens number.").format(goal=goal)
    return _("Look for a die that goes into {goal} exactly.").format(goal=goal)


def _last_factor(size: int, goal: int, known: Known) -> Route:
    route = groups.how_many(size, goal, known)
    return route._replace(steps=counted(route.steps, size, goal, look_for(goal // size)))


def counted(steps: list[Step], size: int, goal: int, upshot: str) -> list[Step]:
    """Put the question before the steps that count the groups, and what follows from it after them."""
    count = goal // size
    said = upshot if count == 10 or size == 2 < count - 3 else f"{groups.so_many(count, size)} {upshot}"
    return concluded(
        opened(groups.how_many_make(size, goal), steps), step(said.strip(), MULTIPLY, count, size)
    )


def _factor_tree(factors: Dice, known: Known, setting: Setting) -> Route:
    """Split a friendly factor off the goal, again and again, until one table fact is left."""
    goal, left, steps, order, nudges = prod(factors), factors, list[Step](), list[int](), []
    taken: Dice = ()
    groups_taken = list[Dice]()
    while len(left) > 2:
        from_the_top = setting.search == "biggest first" and not order
        taken = (
            left[:1] if from_the_top else _friendliest_factor(left, taken == (2,) or setting.search == "most")
        )
        size, whole, left = prod(taken), prod(left), apart_from(left, taken)
        nudge, finding = _split_off(taken, whole, known, len(left) == 1)
        steps += finding
        order += taken
        groups_taken.append(taken)
        nudges.append(nudge)
    if len(left) == 2:
        whole, size = prod(left), _first_factor(left, known, setting)
        if whole <= _LARGEST_SMALL_PAIR:
            size, text = left[0], _("Look for two dice that multiply to {goal}.")
            steps.append(step(text.format(goal=whole), MULTIPLY, *left))
        else:
            plan = f"{_where_to_look(whole, size)} " + _("Try the {die}.").format(die=size)
            steps += opened(plan, _last_factor(size, whole, known).steps)
        order.append(size)
    order.append(whole // size)
    steps.append(step(_("Put the dice together."), MULTIPLY, *order))
    route = Route(_("Factor pairs"), opened("", steps, "find"), Family(goal, tuple(order)), tuple(order))
    if groups_taken[1:]:
        last = _("Divide {goal} by each of them in turn. Which number is left for the last die?")
        ending = Ending(f"{_take(route.order[:-1])} {last.format(goal=goal)}", None, len(groups_taken[0]))
    elif len(left) == 2:
        start = _("Start with {dice}, since {goal} is {product}.")
        start = start.format(dice=listing(taken), goal=goal, product=chain(MULTIPLY, (prod(taken), whole)))
        last = _("So two more dice must multiply to {rest}. One is the {die}.").format(rest=whole, die=size)
        ending = Ending(f"{start} {last}", (size, whole), len(taken))
    else:
        ending = None
    return route._replace(nudge=nudges[0], ending=ending)


def _friendliest_factor(factors: Dice, halving: bool) -> Dice:
    whole = prod(factors)
    in_tables = [die for die in factors if 2 < die <= 12 and whole // die in TABLES]
    tens = [pair for pair in combinations(factors, 2) if not prod(pair) % 10 and prod(pair) < 100]
    if round_dice := [die for die in factors if not die % 10]:
        return (round_dice[-1],)
    if (5, 2) in tens and whole > 20:
        return 5, 2
    if len(factors) > 3 and (5, 5, 4) in combinations(factors, 3):
        return 5, 5, 4
    if halving and 2 in factors:
        return (2,)
    if 5 in factors and whole % 2:
        return (5,)
    if in_tables:
        return (min(in_tables, key=lambda die: (die not in (5, 11), -die)),)
    return min(tens, key=prod, default=(next((die for die in (2, 4) if die in factors), factors[-1]),))


def _split_off(taken: Dice, whole: int, known: Known, is_last: bool) -> tuple[str, list[Step]]:
    """Return the idea behind taking these dice, and the steps that find what the others must make."""
    size, rest = prod(taken), whole // prod(taken)
    upshot = look_for(rest) if is_last else _("The other dice must multiply to {rest}.").format(rest=rest)
    if size == 100:
        idea = _("{goal} ends in 00, so look for dice that make 100.").format(goal=whole)
        hundreds = _("{goal} is {count} hundreds.").format(goal=whole, count=rest)
        steps = [step(f"{idea} {_take(taken)}", MULTIPLY, *taken)]
        return idea, [*steps, step(f"{hundreds} {upshot}", MULTIPLY, 100, rest)]
    if not size % 10:
        idea = _("{goal} ends in 0, so look for dice that make a tens number.").format(goal=whole)
        if taken == (10,):
            idea = _("{goal} ends in 0, so look for a tens number.").format(goal=whole)
        steps = counted(groups.how_many(size, whole, known).steps, size, whole, upshot)
        take = _take(taken)
        if taken[1:]:
            return idea, [step(f"{idea} {take}", MULTIPLY, *taken), *steps]
        return idea, opened(f"{idea} {take}", steps)
    halves = groups.dividing_shortcut(whole, size)
    if halves and (size == 2 or rest not in TABLES):
        idea = _("{goal} is even, so try halving it.").format(goal=whole)
        if size == 2:
            plan = _("{goal} is even, so use a 2, and halve {goal}.").format(goal=whole)
            return idea, [step(" ".join([plan, *groups.in_halves(whole), upshot]), DIVIDE, whole, 2)]
        idea = _("Look for a die that goes into {goal} exactly. Halving can help.").format(goal=whole)
        plan = _("Try the {die}. To see how many {die}s make {goal}, keep halving.").format(
            die=size, goal=whole
        )
        return idea, opened(plan, concluded(halves.steps, step(upshot, DIVIDE, whole, size)))
    idea = _where_to_look(whole, size)
    if whole <= _SEEN_AT_A_GLANCE:
        text = _("{goal} is in the {die} times table, so take the {die}.").format(goal=whole, die=size)
        return idea, [step(f"{text} {upshot}", MULTIPLY, size, rest)]
    steps = counted(groups.how_many(size, whole, known).steps, size, whole, upshot)
    return idea, opened(f"{idea} " + _("Try the {die}.").format(die=size), steps)


def _take(dice: Dice) -> str:
    text = _("Take {dice}.") if dice[1:] else _("Take the {dice}.")
    return text.format(dice=listing(dice))


def multiply_all(factors: Sequence[int], known: Known) -> Route:
    return multiply_in_turn(_friendliest_order(factors), known)


def _friendliest_order(factors: Sequence[int]) -> Dice:
    """A tens number is easy to go on from. The easiest multipliers wait for the largest totals."""
    pairs = [pair for pair in combinations(sorted(factors, reverse=True), 2) if not prod(pair) % 10]
    first = min((pair for pair in pairs if 10 not in pair), key=prod, default=())
    if first == (5, 2) and len(factors) > 3 and (rest := apart_from(factors, first)).count(2) and 5 in rest:
        return (*first, *_friendliest_order(rest))
    if len(factors) == 3 and not first and max(factors) in TABLES:
        # Two small dice may leave just one table fact.
        low, middle, _high = sorted(factors)
        first = (middle, low) if middle * low in TABLES and low > 1 else ()
    others = sorted(
        apart_from(factors, first), key=lambda die: (die in (1, 10, 11), die == 2, die == 4, -die)
    )
    return (*first, *others)


def multiply_in_turn(order: Dice, known: Known) -> Route:
    so_far, steps = order[0], list[Step]()
    for die in order[1:]:
        lead = _("Now multiply by the {die}.").format(die=die) if steps else first_do(MULTIPLY, so_far, die)
        first, *others = groups.times(so_far, die, known).steps
        if (so_far, die) == (10, 2):
            steps.append(step(f"{lead} " + _("Double {number}.").format(number=10), MULTIPLY, 10, 2))
        elif 2 in (so_far, die):
            steps.append(step(f"{lead} {first.text}", MULTIPLY, so_far, die))
        elif others and product(so_far, die) in known:
            steps.append(step(f"{lead} {_('You know this one.')}", MULTIPLY, so_far, die))
        else:
            steps += opened(lead, [first, *others])
        so_far *= die
    return Route(_("One die at a time"), steps, Arrows(MULTIPLY, order, so_far), order)


def division(dice: Dice, goal: int, known: Known, setting: Setting) -> Route:
    top, divisors = dice[0], [die for die in dice[1:] if die > 1]
    if not divisors:
        return _just_a_one(groups.quotient(top, 1), dice)
    order = in_easy_order(Card(DIVIDE, goal), (top, *divisors))
    if setting.is_planned and (goal > 1 or setting.search == "most"):
        plan = _("Try the {die}.").format(die=top)
    elif goal == 2:
        plan = _("To make 2, the first die must be even. Try the {top}.")
    elif goal > 1 and top // goal > TABLES[-1]:
        plan = _("{goal} must go into the first die exactly. Try the {top}, and see.")
    elif goal > 1:
        plan = _("The first die must be in the {goal} times table. Try the {top}.")
    elif len(divisors) == 1:
        plan = _("To make 1, look for two dice that are the same. Try the {top}.")
    else:
        plan = _("To make 1, keep dividing a big die until only 1 is left. Try the {top}.")
    route = last_divisor(goal * order[-1], goal, known)
    steps = concluded(route.steps, step(look_for(order[-1]), DIVIDE, goal * order[-1], order[-1]))
    if len(divisors) > 1:
        steps = [*divide_in_turn(order[:-1], known, choosing=True), *steps]
        if setting.search == "most" and goal > 1:
            plan += " " + _("Divide in more than one step, to use more dice.")
        elif goal > 1 and setting.pool and top // goal not in apart_from(setting.pool, [top]):
            plan += " " + _("No single die takes it to {goal}, so go in steps.")
        route = Route(_("One die at a time"), steps, Arrows(DIVIDE, order, goal))
    route = route._replace(steps=opened(plan.format(goal=goal, top=top), steps, "find"), order=order)
    text = _("Dividing by 1 changes nothing, so the 1 can come too.")
    return _and_the_one(route, step(text, DIVIDE, goal, 1)) if 1 in dice else route


def in_easy_order(card: Card, dice: Dice) -> Dice:
    """Return a division's dice with the easiest divisors first, and any other removal's as they are."""
    if card.operation is not DIVIDE:
        return dice
    easiest = (0 if dice[0] % 10 else dice[0] // 10, 11 if dice[0] < 110 else 0, 10, 2, 4)
    return dice[0], *sorted(dice[1:], key=lambda die: (die == 1, *(die != easy for easy in easiest), -die))


def divide_in_turn(order: Dice, known: Known, *, choosing: bool = False) -> list[Step]:
    so_far, steps = order[0], []
    for die in order[1:]:
        lead = (
            _("The {die} goes into {number} exactly, so divide by it.")
            if choosing
            else _("Divide by the {die}.")
        )
        lead = lead.format(die=die, number=so_far)
        if die == 1:
            lead = ""
        elif die == 2 and choosing:
            lead = _("{goal} is even, so divide by a 2.").format(goal=so_far)
        steps += opened(lead, groups.quotient(so_far, die, known).steps)
        so_far //= die
    return steps


def shortcut_to(whole: int, goal: int) -> Route | None:
    """Halving twice would send a child looking for a 2, so a 4 is found in the goal's table if it has one."""
    return None if whole == 4 * goal and goal in TABLES else groups.dividing_shortcut(whole, whole // goal)


def last_divisor(whole: int, goal: int, known: Known) -> Route:
    """Find what divides a number down to the goal."""
    divisor = whole // goal
    if shortcut := shortcut_to(whole, goal):
        if divisor == 2 and goal > 1:
            text = _("{goal} is half of {whole}, and halving is dividing by 2.").format(
                goal=goal, whole=whole
            )
            return shortcut._replace(steps=[step(text, DIVIDE, whole, 2)])
        question = _("How do you get from {whole} to {goal}?").format(whole=whole, goal=goal)
        return shortcut._replace(steps=opened(question if 1 < goal < whole else "", shortcut.steps))
    steps = opened(groups.what_times(goal, whole), groups.how_many(goal, whole, known, dividing=True).steps)
    if not goal == 2 < divisor - 3:  # Doubles have said so already.
        steps = concluded(steps, step(groups.so_many(divisor, goal), MULTIPLY, divisor, goal))
    return Route(_("Fact family"), steps, Family(whole, (goal, divisor)))
