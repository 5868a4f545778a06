"""Another way to a goal, built on a way that has been found already."""

from tendice_edu.arithmetic.notation import chain
from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT, Card, Dice, value
from tendice_edu.art.models import Arrows, Bar, Family, Model
from tendice_edu.explanations.hidden import in_turn
from tendice_edu.explanations.multiplying import in_easy_order
from tendice_edu.explanations.steps import Known, Route, Setting, apart_from, opened, step
from tendice_edu.locales import _, listing


def variation(dice: Dice, card: Card, known: Known, earlier: tuple[Dice, ...]) -> Route | None:
    """Return None if no earlier way is like this one."""
    operation, order = card.operation, in_easy_order(card, dice)
    joining = ADD if operation in (ADD, SUBTRACT) else MULTIPLY
    if joining is MULTIPLY and dice[-1] == 1 and dice[:-1] in earlier:
        text = _("You have {way}. A 1 changes nothing, so it works again with the 1.")
        steps = [step(text.format(way=chain(operation, order[:-1])), operation, *order, role="find")]
        return Route(_("Using a 1"), steps, _picture(order, card), dice)
    alike = (
        way
        for way in reversed(earlier)
        if apart_from(dice, way)[1:]
        and len(apart_from(way, dice)) < len(way)
        and (operation is joining or way[0] == dice[0])
        and (len(apart_from(way, dice)) == 1 or (way[0] == dice[0] and len(apart_from(dice, way)) == 2))
    )
    if not (way := min(alike, key=lambda way: len(apart_from(way, dice)), default=None)):
        return None
    old, new = apart_from(way, dice), apart_from(dice, way)
    part, kept = value(joining, old) or 0, apart_from(dice, new)
    if old[1:]:
        plan = _("You have {way}. Look at {old} = {part}. Can two other dice make {part} too? Try {new}.")
    else:
        plan = _("You have {way}. Can smaller dice make the {part}? Try {new}.")
    if all(other[0] != dice[0] for other in earlier):
        plan = _("Now look for a way whose biggest die is {top}.").format(top=dice[0]) + " " + plan
    plan = plan.format(
        way=chain(operation, in_easy_order(card, way)), old=chain(joining, old), part=part, new=listing(new)
    )
    steps = opened(plan, in_turn(new, Card(joining, part), known).steps, "find")
    swap = (
        _("So swap one {old} for {new}.") if old[0] in kept and not old[1:] else _("So swap {old} for {new}.")
    )
    if operation is DIVIDE:
        swap = _("Dividing by {new} in turn is the same as dividing by {part}.") + " " + swap
    swap = swap.format(old=listing(old), new=listing(new), part=part)
    steps.append(step(swap, operation, *order))
    return Route(_("Swapping dice"), steps, _picture(order, card), dice)


def recalled(dice: Dice, card: Card, setting: Setting) -> Route | None:
    """Use a division that this solution has worked out already, the other way round."""
    (operation, goal), top = card, dice[0]
    if operation is not DIVIDE or dice[2:] or (top, goal) not in setting.divided or goal == dice[1]:
        return None
    text = _("You found that {fact}. The same three numbers make another division.")
    steps = [step(text.format(fact=step("", DIVIDE, top, goal).written), DIVIDE, *dice, role="find")]
    return Route(_("Fact family"), steps, Family(top, (dice[1], goal)), dice)


def _picture(dice: Dice, card: Card) -> Model:
    operation, goal = card
    if operation is SUBTRACT:
        return Bar(dice[0], (*dice[1:], goal), left=True) if goal else Bar(dice[0], dice[1:])
    if operation is DIVIDE:
        return Arrows(DIVIDE, dice, goal)
    return Bar(goal, dice) if operation is ADD else Family(goal, dice)
