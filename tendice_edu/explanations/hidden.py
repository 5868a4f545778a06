"""Finding a hidden die from the dice that can be seen. Only the last step names it."""

from math import prod

from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT, Card, Dice, value
from tendice_edu.art.models import Arrows, Bar, Family
from tendice_edu.explanations import groups, jumps
from tendice_edu.explanations.adding import add_up
from tendice_edu.explanations.multiplying import (
    counted,
    divide_in_turn,
    in_easy_order,
    last_divisor,
    multiply_all,
    multiply_in_turn,
)
from tendice_edu.explanations.steps import Known, Route, concluded, first_do, opened, step
from tendice_edu.locales import _, listing


def comes_first(pool: Dice, card: Card, face: int) -> bool:
    """Tell whether a subtraction or a division starts from the hidden die."""
    return card.operation in (SUBTRACT, DIVIDE) and face > pool[0]


def finding_face(pool: Dice, card: Card, face: int, known: Known) -> Route:
    operation = card.operation
    found = _("So the hidden die shows {face}.").format(face=face)
    if comes_first(pool, card, face):
        route, end = _backwards(pool, card, known), step(found, operation, face, *pool)
    else:
        so_far = value(operation, pool) or 0
        route, end = _last_move(so_far, card, known), step(found, operation, so_far, face)
        if operation in (SUBTRACT, DIVIDE):
            route = _forwards(pool, card, face, route, known)
        elif len(pool) > 1:
            seen = opened(_("Start with the dice that you can see."), in_turn(pool, card, known).steps)
            name = _("Filling the gap") if operation is ADD else _("One die at a time")
            route = route._replace(strategy=name, steps=[*seen, *route.steps])
    return route._replace(steps=opened("", concluded(route.steps, end), "find"))


def in_turn(dice: Dice, card: Card, known: Known) -> Route:
    """Work out what two or more dice make."""
    top, *others = dice
    if card.operation is ADD:
        return add_up(dice)
    if card.operation is MULTIPLY:
        return multiply_all(dice, known)
    if card.operation is DIVIDE:
        order = in_easy_order(card, dice)
        arrows = Arrows(DIVIDE, order, top // prod(others))
        return Route(_("One die at a time"), divide_in_turn(order, known), arrows)
    if len(others) == 1:
        route = jumps.difference(top, others[0])
        return (
            route if route.steps[1:] else route._replace(steps=opened(first_do(SUBTRACT, *dice), route.steps))
        )
    adding = opened(_("Add up the dice that you take away."), add_up(others).steps)
    lead = _("Take {amount} from {start}.").format(amount=sum(others), start=top)
    steps = [*adding, *opened(lead, [jumps.in_one_step(top, -sum(others))])]
    left = top - sum(others)
    return Route(
        _("Taking away the total"), steps, Bar(top, (*others, left) if left else dice[1:], left=bool(left))
    )


def _last_move(so_far: int, card: Card, known: Known) -> Route:
    operation, goal = card
    if operation is DIVIDE:
        return last_divisor(so_far, goal, known)
    if operation is MULTIPLY and so_far == goal:
        route, plan = groups.times(goal, 1), _("{goal} is the goal already.").format(goal=goal)
        return Route(route.strategy, opened(plan, route.steps), Family(goal, (goal, 1)))
    if operation is MULTIPLY:
        route = groups.how_many(so_far, goal, known)
        return route._replace(steps=counted(route.steps, so_far, goal, ""))
    route = jumps.gap(so_far, goal) if goal else jumps.difference(so_far, so_far)
    return route._replace(steps=opened(jumps.how_far(so_far, goal), route.steps))


def _forwards(pool: Dice, card: Card, face: int, last: Route, known: Known) -> Route:
    """Show that a die which can be seen will do as the start of a subtraction or a division."""
    (operation, goal), so_far = card, value(card.operation, pool) or 0
    if operation is SUBTRACT:
        why = _("The hidden die must bring {left} down to {goal}.")
    elif so_far == goal:
        why = _("{left} is the goal already, so try a hidden die that does not change it.")
    else:
        why = _("The hidden die must divide {left} to make {goal}.")
    steps = opened(why.format(left=so_far, goal=goal), last.steps)
    if len(pool) == 1:
        return last._replace(steps=opened(_("Try starting from the {top}.").format(top=so_far), steps))
    plan = _("Try starting from the {top}, the biggest die that you can see.").format(top=pool[0])
    seen = in_turn(pool, card, known)
    steps = [*opened(plan, seen.steps), *steps]
    if operation is DIVIDE:
        return Route(_("One die at a time"), steps, Arrows(DIVIDE, (*in_easy_order(card, pool), face), goal))
    bar = Bar(pool[0], (*pool[1:], face, goal), left=True) if goal else Bar(pool[0], (*pool[1:], face))
    return Route(seen.strategy if pool[2:] else _("One die at a time"), steps, bar)


def undoing(pool: Dice, card: Card) -> Dice:
    """Return the numbers that make a hidden first die, without those that change nothing."""
    numbers = (card.goal, *pool)
    needed = tuple(number for number in numbers if number > (card.operation is DIVIDE))
    return needed if needed[1:] or card.operation is SUBTRACT else (*needed, 1)


def _backwards(pool: Dice, card: Card, known: Known) -> Route:
    operation, goal = card
    if operation is DIVIDE:
        numbers = undoing(pool, card)
        plan = _("Work backwards from {goal}: multiply by {dice}.")
        if len(numbers) <= len(pool):
            plan += " " + _("Multiplying by 1 changes nothing.")
        route = (
            multiply_in_turn(numbers, known) if numbers[2:] else groups.times(numbers[0], numbers[1], known)
        )
    else:
        taken, steps = sum(pool), add_up(pool).steps if pool[1:] else []
        if steps:
            plan = _("Work backwards. Add up what was taken away.")
        else:
            plan = _("Work backwards from {goal}: add {dice} back on.")
        if goal:
            lead = _("Put that back on the {goal} that was left.").format(goal=goal) if steps else ""
            steps += opened(lead, jumps.total(goal, taken, known).steps)
        route = Route("", steps, Bar(goal + taken, (*pool, goal) if goal else pool, left=bool(goal)))
    lead = f"{why_not_first(pool, card)} {_('So the hidden die comes first.')} {plan}"
    return Route(
        _("Working backwards"), opened(lead.format(goal=goal, dice=listing(pool)), route.steps), route.picture
    )


def why_not_first(pool: Dice, card: Card) -> str:
    """Say why the biggest die that can be seen is not the start."""
    (operation, goal), (top, *others) = card, pool
    rest = goal + sum(others) if operation is SUBTRACT else goal * prod(others)
    needed = top - rest if operation is SUBTRACT else top // rest
    if top < goal + (operation is SUBTRACT):
        why = _("No die that you can see is bigger than {goal}.")
    elif needed < 1 and operation is SUBTRACT:
        why = _("Try starting from the {top}. The other dice already take it down to {remains}.")
        why += " " + _("Taking away the hidden die too would leave less than {goal}.")
        if not goal:
            why = _("Try starting from the {top}. The other dice leave nothing for the hidden die to take.")
        if top < sum(others):
            why = _(
                "Try starting from the {top}. The other dice add up to {taken}, which is too much to take."
            )
    elif needed < 1:
        why = _("Dividing the {top} by the other dice would take it below {goal}.")
    elif operation is DIVIDE and top % goal and goal == 2:
        why = _("{top} is odd, so it does not divide down to 2.")
    elif operation is DIVIDE and top % goal:
        why = _("{top} is not in the {goal} times table.")
    elif operation is DIVIDE and top % rest and not top % prod(others):
        why = _("Try the {top} first. The other dice take it to {left}, which no die divides down to {goal}.")
    elif operation is DIVIDE and top % rest:
        why = _("Try the {top} first. Dividing it by the other dice leaves a remainder.")
    elif operation is DIVIDE and needed == 1 and 1 in pool:
        why = _("If the {top} came first, the hidden die would be a second 1. A way may use only one 1.")
    else:
        why = _("Starting from the {top} would need a die that shows {needed}, and no face does.")
    return why.format(
        top=top,
        goal=goal,
        needed=needed,
        left=top // prod(others),
        taken=sum(others),
        remains=top - sum(others),
    )
