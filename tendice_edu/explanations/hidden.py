"""Finding a hidden die from the dice that can be seen. Only the last step names it."""

from math import prod

from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT, Card, Dice, value
from tendice_edu.art.models import Arrows, Bar
from tendice_edu.explanations import groups, jumps
from tendice_edu.explanations.adding import add_up
from tendice_edu.explanations.multiplying import (
    divide_in_turn,
    easiest_divisors_first,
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
    operation, goal = card
    found = _("So the hidden die shows {face}.").format(face=face)
    if comes_first(pool, card, face):
        route, end = _backwards(pool, card, known), step(found, operation, face, *pool)
    else:
        so_far = value(operation, pool) or 0
        route, end = _last_move(so_far, card, known), step(found, operation, so_far, face)
        if len(pool) > 1:
            seen = opened(_("Start with the dice that you can see."), in_turn(pool, card, known).steps)
            route = route._replace(steps=[*seen, *route.steps])
            if operation is DIVIDE:
                arrows = Arrows(DIVIDE, (pool[0], *easiest_divisors_first(pool[1:]), face), goal)
                route = Route(_("One die at a time"), route.steps, arrows)
            elif operation is SUBTRACT and goal:
                route = route._replace(picture=Bar(pool[0], (*pool[1:], face, goal), left=True))
    return route._replace(steps=opened("", concluded(route.steps, end), "find"))


def in_turn(dice: Dice, card: Card, known: Known) -> Route:
    """Work out what two or more dice make."""
    top, *others = dice
    if card.operation is ADD:
        return add_up(dice)
    if card.operation is MULTIPLY:
        return multiply_all(dice, known)
    if card.operation is DIVIDE:
        order = (top, *easiest_divisors_first(others))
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
    if operation is MULTIPLY:
        route = groups.how_many(so_far, goal, known)
        steps = opened(groups.how_many_make(so_far, goal), route.steps)
        end = step(groups.so_many(goal // so_far, so_far), MULTIPLY, goal // so_far, so_far)
        return route._replace(steps=concluded(steps, end))
    route = jumps.gap(so_far, goal) if goal else jumps.difference(so_far, so_far)
    if operation is ADD:
        question = _("What do you add to {start} to make {goal}?")
    else:
        question = _("How much must you take from {start} to leave {goal}?")
    return route._replace(steps=opened(question.format(start=so_far, goal=goal), route.steps))


def _backwards(pool: Dice, card: Card, known: Known) -> Route:
    operation, goal = card
    top, *others = pool
    # The smallest start that could work takes away 1 more, or divides by 1.
    least = goal + sum(others) + 1 if operation is SUBTRACT else goal * prod(others)
    if top < goal + (operation is SUBTRACT):
        why = _("No die that you can see is bigger than {goal}, so the hidden die comes first.")
    elif top < least:
        why = _("Starting from the {top} leaves too little, so the hidden die comes first.")
    elif operation is DIVIDE and top % goal:
        why = _("{top} is not in the {goal} times table, so the hidden die comes first.")
    else:
        why = _("No face works if you start from the {top}, so the hidden die comes first.")
    if operation is DIVIDE:
        plan = _("Work backwards from {goal}: multiply by {dice}.")
        route = multiply_in_turn((goal, *pool), known) if pool[1:] else groups.times(goal, top, known)
    else:
        plan, taken = _("Work backwards from {goal}: add {dice} back on."), sum(pool)
        steps = add_up(pool).steps if pool[1:] else []
        if goal:
            lead = _("Put {first} and {second} together.").format(first=goal, second=taken) if steps else ""
            steps += opened(lead, jumps.total(goal, taken, known).steps)
        route = Route("", steps, Bar(goal + taken, (*pool, goal) if goal else pool, left=bool(goal)))
    lead = f"{why} {plan}".format(goal=goal, top=top, dice=listing(pool))
    return Route(_("Working backwards"), opened(lead, route.steps), route.picture)
