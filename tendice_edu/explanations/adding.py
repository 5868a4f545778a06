"""Finding the dice of an addition or a subtraction, in the order that is easiest in the head."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, combinations, pairwise

from tendice_edu.arithmetic.operations import ADD, SUBTRACT, Dice
from tendice_edu.art.models import MOST_IN_FRAMES, Bar, Model, TenFrames
from tendice_edu.explanations import jumps
from tendice_edu.explanations.steps import Known, Route, Step, concluded, first_do, opened, step
from tendice_edu.locales import _, listing


def addition(dice: Dice, goal: int, known: Known) -> Route:
    if len(dice) == 2:
        return _pair(dice, goal, known)
    return min((_build_up(dice, last, goal) for last in dict.fromkeys(dice)), key=_effort)


def _pair(dice: Dice, goal: int, known: Known) -> Route:
    route = jumps.adding_shortcut(dice[0], dice[1], known) or jumps.gap(dice[0], goal)._replace(order=dice)
    start, other = route.order
    plan = _("Try the {start}. How many more make {goal}?").format(start=start, goal=goal)
    steps = opened(plan, route.steps, "find")
    text = _("You added {die}, so look for a die that shows {die}.").format(die=other)
    return route._replace(steps=concluded(steps, step(text, ADD, start, other)))


def _build_up(dice: Dice, last: int, goal: int) -> Route:
    """Add all the dice but one, and then see what the goal still needs."""
    others = list(dice)
    others.remove(last)
    route, so_far = add_up(others), goal - last
    if _easy_groups(others)[0]:
        plan = _("Build up to {goal}. Look for dice that are easy to add.")
    else:
        plan = _("Build up to {goal}. Get close to it, then fill the gap.")
    stops = jumps.stops_between(so_far, goal)
    closing = (so_far, *(after - before for before, after in pairwise(stops)))
    if len(closing) > 2:
        text = _("To reach {goal}, jump {parts} more. That is {die}, so look for a die that shows {die}.")
    else:
        text = _("You need {die} more to make {goal}, so look for a die that shows {die}.")
    text = text.format(goal=goal, parts=listing(closing[1:]), die=last)
    steps = [*opened(plan.format(goal=goal), route.steps, "find"), step(text, ADD, *closing)]
    order = (*route.order, last)
    return Route(route.strategy, steps, _parts_picture(order), order)


def _effort(route: Route) -> tuple[int, int]:
    """Fewer splits are easier. So is ending on a small die, or from a ten."""
    splits = sum(len(worked.sum.terms) > 2 and len(set(worked.sum.terms)) > 1 for worked in route.steps)
    last = route.order[-1]
    from_ten = not sum(route.order[:-1]) % 10
    is_friendly = bool(_easy_groups(route.order[:-1])[0])
    return 2 * splits + len(route.steps) - is_friendly + 2 * (last > 10 and not from_ten), last


def _parts_picture(order: Dice) -> Model:
    return TenFrames(order) if sum(order) <= MOST_IN_FRAMES else Bar(sum(order), order)


def add_up(dice: Sequence[int]) -> Route:
    """Take pairs that make tens, then equal dice, then the rest, and last any 1s."""
    groups, left = _easy_groups(dice)
    ones = left.count(1)
    if ones > 1:
        left = left[:-ones]
    so_far, steps, order, names = 0, list[Step](), list[int](), list[str]()
    while len(order) < len(dice):
        if not groups and not left:
            text = _("There are {count} dice that show 1.").format(count=ones)
            groups.append((_("Counting on"), step(text, ADD, *[1] * ones)))
        if groups:
            name, made = groups.pop(0)
            steps.append(made)
            names.append(name)
            taken = made.sum.terms
        else:
            die = max(left, key=lambda die: (bool(so_far) and not (so_far + die) % 10, die))
            left.remove(die)
            taken = (die,)
        if so_far:
            small, big = sorted((so_far, sum(taken)))
            move = jumps.in_one_step(big, small)
            if len(taken) > 1:
                lead = _("Put {first} and {second} together.").format(first=so_far, second=sum(taken))
            elif steps:
                lead = _("Add the {die}.").format(die=taken[0])
            else:
                lead = first_do(ADD, so_far, taken[0])
            is_plain = len(move.sum.terms) == 2 or len(taken) > 1 or small != taken[0] or not steps
            steps += opened(lead if is_plain else "", [move])
            names.append(jumps.name_of_move(big, small))
        so_far += sum(taken)
        order += taken
    return Route(names[0], steps, _parts_picture(tuple(order)), tuple(order))


def _easy_groups(dice: Sequence[int]) -> tuple[list[tuple[str, Step]], list[int]]:
    """Return each group's strategy and step, and the dice that are left over."""
    groups, left = [], sorted(dice, reverse=True)
    while pair := next(filter(_makes_tens, combinations(left, 2)), None):
        if sum(pair) == 10:
            text = _("{ones} and {size} are a pair that makes 10.")
        else:
            text = _("The ones of {ones} and {size} make a ten.")
        groups.append((_("Make ten"), step(text.format(ones=pair[0], size=pair[1]), ADD, *pair)))
        left.remove(pair[0])
        left.remove(pair[1])
    for die, count in Counter(die for die in left if die > 1).items():
        if count == 2:
            text = _("Two dice show {number}, so double it.").format(number=die)
            if die > 12 and die % 10:
                split = _("Double {tens} is {double_tens}, and double {ones} is {double_ones}.")
                tens, ones = die - die % 10, die % 10
                text += " " + split.format(tens=tens, double_tens=2 * tens, ones=ones, double_ones=2 * ones)
            groups.append((_("Doubles"), step(text, ADD, die, die)))
        elif count > 2:
            text = _("There are {count} dice that show {die}. Count in steps of {die}: {counted}.")
            text = text.format(count=count, die=die, counted=", ".join(map(str, accumulate([die] * count))))
            groups.append((_("Equal groups"), step(text, ADD, *[die] * count)))
        left = [other for other in left if other != die or count == 1]
    return groups, left


def _makes_tens(pair: tuple[int, int]) -> bool:
    return not sum(pair) % 10 and bool(pair[0] % 10)


def subtraction(dice: Dice, goal: int, known: Known) -> Route:
    top, *others = dice
    if len(others) > 1:
        return _take_the_total(top, others, goal)
    if not goal:
        plan, route = _("To make 0, look for two dice that are the same."), jumps.difference(top, top)
    elif top > 10 and jumps.is_close(top, others[0]):
        plan = _("Look for two dice that are {goal} apart. Try {top} and {other}.")
        route = jumps.difference(top, others[0])
    else:
        plan = _("Start with a die bigger than {goal}. Try the {top}. How far back is {goal}?")
        route = jumps.gap(top, goal)
        text = _("You took away {die}, so look for a die that shows {die}.").format(die=others[0])
        check = step(_("Check by adding it back."), ADD, goal, others[0], role="check")
        route = route._replace(steps=[*concluded(route.steps, step(text, SUBTRACT, *dice)), check])
    steps = opened(plan.format(goal=goal, top=top, other=others[0]), route.steps, "find")
    return route._replace(steps=steps, order=dice)


def _take_the_total(top: int, others: list[int], goal: int) -> Route:
    taken, adding = top - goal, add_up(others)
    if goal:
        plan = _("Start with a die bigger than {goal}. Try the {top}. How far back is {goal}?")
        finding = opened(plan.format(goal=goal, top=top), jumps.gap(top, goal).steps, "find")
    else:
        text = _("To make 0, take away as much as you start with. Try the {top}.").format(top=top)
        finding = [step(text, SUBTRACT, top, top, role="find")]
    steps = [
        *finding,
        *opened(_("So the other dice must add up to {total}.").format(total=taken), adding.steps),
        step(_("That is {total}, so take them all away.").format(total=taken), SUBTRACT, top, *adding.order),
    ]
    bar = Bar(top, (*adding.order, goal), left=True) if goal else Bar(top, adding.order)
    return Route(_("Taking away the total"), steps, bar, (top, *adding.order))
