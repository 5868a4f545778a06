"""Why nothing else works, in sentences that a child can check against the dice."""

from collections.abc import Sequence
from math import prod

from tendice_edu.arithmetic.counting import partner
from tendice_edu.arithmetic.notation import chain, written
from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT, Card, Dice
from tendice_edu.arithmetic.solver import best_dice, find_removals
from tendice_edu.explanations.limits import no_sum, prime_factors, splitting
from tendice_edu.explanations.steps import Setting, apart_from
from tendice_edu.locales import N_, _, listing, ngettext

_MOST_LISTED = 4
_MOST_DEAD_ENDS = 3
_DEAD_ENDS = {
    ADD: N_("The {die} would need {rest} more, and the smaller dice cannot make that."),
    SUBTRACT: N_("From {die} you would have to take away {rest}, and the other dice cannot make that."),
    MULTIPLY: N_("The {die} would have to be multiplied by {rest}, and the smaller dice cannot make that."),
    DIVIDE: N_("The {die} would have to be divided by {rest}, and the other dice cannot make that."),
}


def no_larger(pool: Dice, card: Card) -> list[str]:
    """Say why the card can remove no more dice than it does, or why it can remove none."""
    (operation, goal), size = card, len(best_dice(pool, *card))
    least = max(2, size + 1)
    if size == len(pool):
        return [_("That uses all the dice.")]
    if operation is ADD:
        question = _("Could {count} or more dice make {goal}?").format(count=least, goal=goal)
        return [f"{question if size else ''} {no_sum(pool, goal, least)}".strip()]
    if operation is SUBTRACT:
        return [_no_difference(pool, card, least)]
    if operation is MULTIPLY:
        return _no_product(pool, card, least)
    if goal == 1 and not size:
        return [_("You would need two equal dice, or dice that multiply to make another die.")]
    return [*first_dice(pool, card), *(_from(pool, card, top) for top in _tops(pool, card))]


def _no_difference(pool: Dice, card: Card, least: int) -> str:
    goal, taken, smallest = card.goal, least - 1, pool[:-least:-1]
    if not (tops := _tops(pool, card)):
        return _("No die is bigger than {goal}.").format(goal=goal)
    said = [_("To use {count} dice you must take away {taken} of them.")] * (least > 2)
    roomy = [top for top in tops if top - goal >= sum(smallest)]
    if not roomy and least > 2:
        said.append(
            _("The {taken} smallest make {total}, but even from {top} you may take away only {room}.")
        )
    elif len(roomy) <= 2:
        for top in roomy or tops[:1]:
            start = _("From {top}, the other dice must make {room}.").format(top=top, room=top - goal)
            said += [start, no_sum(apart_from(pool, [top]), top - goal, taken)]
    else:
        rooms = listing([top - goal for top in roomy])
        start = _("From {dice} you would take away {rooms}.").format(dice=listing(roomy), rooms=rooms)
        few = _("No {taken} or more of the other dice add up to any of those.")
        said += [start, few if least > 2 else _("The other dice make none of those.")]
    if tops[max(len(roomy), 1) :] and (roomy or least == 2):
        said.append(_("A smaller first die leaves too little to take away."))
    numbers = {"count": least, "taken": taken, "total": sum(smallest), "top": tops[0], "room": tops[0] - goal}
    return " ".join(said).format(**numbers)


def _no_product(pool: Dice, card: Card, least: int) -> list[str]:
    goal, (usable, lines) = card.goal, _usable(pool, card)
    smallest = usable[-least:]
    if len(usable) < least:
        return [*lines, _("No other die can join in.") if least > 2 else _("That is too few dice.")]
    if prod(smallest) > goal:
        line = _(
            "Could you use {count} dice? Even the smallest that can help make too much, {sum} = {total}."
        )
        return [*lines, line.format(count=least, sum=chain(MULTIPLY, smallest), total=prod(smallest))]
    if prod(usable) < goal:
        return [*lines, _("Even all together they make only {total}.").format(total=prod(usable))]
    # Every way has one of the dice that hold this prime, so they are all that need trying.
    holders = {one: [die for die in dict.fromkeys(usable) if not die % one] for one in prime_factors(goal)}
    prime = min(holders, key=lambda one: (len(holders[one]), -one))
    need = _(
        "{goal} is in the {prime} times table, so you need a die from that table which goes into {goal}."
    )
    line = f"{need.format(goal=goal, prime=prime)} {_only(holders[prime])}"
    return [line, *(_from(usable, card, die) for die in holders[prime])]


def _only(dice: Sequence[int]) -> str:
    if not dice:
        return _("There is none.")
    text = ngettext("Only the {dice} will do.", "You could try {dice}.", len(dice))
    return text.format(dice=listing(dice))


def _tops(pool: Dice, card: Card) -> list[int]:
    """Return the dice that a subtraction or a division might start from."""
    is_idle = card.operation is DIVIDE and pool[-1] > 1
    return [
        die for die in dict.fromkeys(pool) if partner(card, die) > is_idle and (die > 1 or card.goal != 1)
    ]


def _from(pool: Dice, card: Card, die: int) -> str:
    """Say how many dice a product or a division can have with this one, and why no more."""
    operation, rest, others = card.operation, partner(card, die), apart_from(pool, [die])
    ways = find_removals(pool, *card)
    size = next((len(way) for way in ways if die in (way if operation is MULTIPLY else way[:1])), 0)
    if rest == 1:
        return _("The {die} is the goal already, so only a 1 can join it.").format(die=die)
    if operation is MULTIPLY:
        start = _("With the {die}, the other dice must multiply to {rest}.")
    else:
        start = _("From {die}, the other dice must divide it by {rest}.")
    end = _("With the 1, that is {count} dice in all.") if 1 in others else _("That is {count} dice in all.")
    said = [start.format(die=die, rest=rest), splitting(others, rest), *[end.format(count=size)] * bool(size)]
    return " ".join(said)


def first_dice(pool: Dice, card: Card) -> list[str]:
    """Say which dice a division might start from."""
    operation, goal = card
    if operation is not DIVIDE or goal < 2:
        return []
    rule = (
        _("The first die must be in the {goal} times table.")
        if goal > 2
        else _("The first die must be even.")
    )
    tops = [die for die in dict.fromkeys(pool) if not die % goal and (die > goal or 1 in pool)]
    return [f"{rule.format(goal=goal)} {_only(tops)}"]


def smaller_ones(pool: Dice, card: Card) -> str:
    """Name the removals that the largest one beats."""
    others = [written(card, dice) for dice in find_removals(pool, *card)][1:]
    if not others:
        return _("There is no other way to make {goal} with these dice.").format(goal=card.goal)
    if len(others) > _MOST_LISTED:
        return _("All the other ways use fewer dice, such as {ways}.").format(ways=listing(others[:2]))
    return ngettext(
        "The only other way uses fewer dice: {ways}.", "The other ways use fewer dice: {ways}.", len(others)
    ).format(ways=listing(others))


def dead_ends(dice: Sequence[int], card: Card) -> list[str]:
    """Say why no removal has one of these as its largest die."""
    operation, goal = card
    # A die that is the goal already, or cannot lead to it at all, needs no trying.
    tried = [die for die in dict.fromkeys(dice) if die != goal and partner(card, die)]
    lines = []
    if operation is MULTIPLY:
        lines = _usable(tuple(dice), card)[1][:1]
    if len(tried) > _MOST_DEAD_ENDS or (tried and card == (DIVIDE, 1)):
        return [
            *lines,
            _("Starting from {dice} gives no way to make {goal}.").format(dice=listing(tried), goal=goal),
        ]
    return lines + [_(_DEAD_ENDS[operation]).format(die=die, rest=partner(card, die)) for die in tried]


def no_more_ways(pool: Dice, card: Card, last: int) -> list[str]:
    """End a search from big dice to small, whose `last` way started from this die."""
    operation, goal = card
    rest = tuple(die for die in pool if die < last)
    if operation in (ADD, MULTIPLY):
        rest = tuple(die for die in rest if operation is ADD or (die > 1 and not goal % die))
        join = sum if operation is ADD else prod
        tried = [die for place, die in enumerate(rest) if join(rest[place:]) >= goal]
        small = tuple(die for die in rest if die not in tried)
        is_passed_over = operation is MULTIPLY and any(goal % die for die in pool if die < last)
        lines = (_usable(pool, card)[1][:1] if is_passed_over else []) + dead_ends(tried, card)
        if small[1:]:
            line = _("The smaller dice make too little, even together: {sum} = {total}.")
            lines.append(line.format(sum=chain(operation, small), total=join(small)))
    elif not (lines := dead_ends(rest, card)) and rest:
        if operation is SUBTRACT:
            lines = [_("The smaller dice are too small to start from.")]
        else:
            lines = [_("No smaller die divides down to {goal}.").format(goal=goal)]
    return [*lines, _("You have tried each die, from big to small, so no way is missing.")]


def largest_setting(pool: Dice, card: Card, dice: Dice) -> Setting:
    """Open the search for a card's largest removal, by ruling out the bigger dice to start from."""
    bigger = [top for top in _tops(pool, card) if top > dice[0]]
    if card.operation in (ADD, MULTIPLY) or not bigger:
        return Setting(pool, "most")
    removals = find_removals(pool, *card)
    longest = {top: next((way for way in removals if way[0] == top), ()) for top in bigger}
    line = _("From {top} you can use only {count} dice: {way}.")
    lines = [
        line.format(top=top, count=len(way), way=written(card, way)) for top, way in longest.items() if way
    ]
    lines += dead_ends([top for top in bigger if not longest[top]], card)
    return after_trying(Setting(pool, "most"), card, lines)


def after_trying(setting: Setting, card: Card, tried: list[str]) -> Setting:
    """Lead in with the plan, and then with the bigger dice that were tried before this removal's."""
    if not tried:
        return setting
    plan = [] if setting.earlier else [*first_dice(setting.pool, card), _("Work from big dice to small.")]
    return setting._replace(lead=" ".join([*plan, *tried, _("So go on to the next die.")]), is_planned=True)


def _usable(pool: Dice, card: Card) -> tuple[Dice, list[str]]:
    """Return the dice that could be in a product, and sentences that rule out the others."""
    usable = tuple(die for die in pool if card.goal % die == 0)
    useless = [die for die in dict.fromkeys(pool) if die not in usable]
    line = ngettext(
        "{dice} does not go into {goal} exactly, so it cannot help.",
        "{dice} do not go into {goal} exactly, so they cannot help.",
        len(useless),
    )
    lines = [line.format(dice=listing(useless), goal=card.goal)] if useless else []
    if usable.count(1) > 1:
        usable = usable[: usable.index(1) + 1]
        lines.append(_("Only one 1 may be used."))
    return usable, lines
