"""Why nothing else works, in sentences that a child can check against the dice."""

from math import prod

from tendice_edu.arithmetic.counting import partner
from tendice_edu.arithmetic.notation import chain, written
from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT, Card, Dice, Operation
from tendice_edu.arithmetic.solver import find_removals
from tendice_edu.locales import N_, _, listing, ngettext

_MOST_LISTED = 4
_STARTING_WITH = {
    ADD: N_("With {die} as the largest die, the others must add up to {rest}. That gives {ways}."),
    SUBTRACT: N_("Starting from {die}, you must take away {rest}. That gives {ways}."),
    MULTIPLY: N_("With {die} as the largest die, the others must multiply to {rest}. That gives {ways}."),
    DIVIDE: N_("Starting from {die}, you must divide by {rest}. That gives {ways}."),
}


def no_larger(pool: Dice, card: Card, size: int) -> list[str]:
    """Say why no removal has more than `size` dice."""
    if size == len(pool):
        return [_("That uses all the dice.")]
    if card.operation is ADD:
        return [_too_much_to_add(pool, card, size + 1)]
    if card.operation is SUBTRACT:
        return [_too_much_to_take(pool, card, size + 1)]
    usable, lines = _usable(pool, card)
    if len(usable) == size:
        return [*lines, _("That uses all the dice that can help.")]
    smallest = usable[-size - 1 :]
    if card.operation is MULTIPLY and prod(smallest) > card.goal:
        line = _("More dice make too much. Even the {count} smallest that can help give {sum} = {total}.")
        return [*lines, line.format(count=size + 1, sum=chain(MULTIPLY, smallest), total=prod(smallest))]
    if card.operation is DIVIDE:
        return [*lines, *_longest_divisions(usable, card)]
    nearest = _nearest(_totals(usable, size + 1, MULTIPLY), card.goal, size + 1)
    if any(card.goal % die for die in pool):
        nearest = _("Use only the dice that can help.") + " " + nearest
    return [*lines, nearest]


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


def in_order(pool: Dice, card: Card) -> list[str]:
    """Go through the removals by their largest die, so that none can have been missed."""
    operation, goal = card
    usable, lines = _usable(pool, card) if operation in (MULTIPLY, DIVIDE) else (pool, [])
    removals = find_removals(pool, *card)
    dead_ends = []
    for die in dict.fromkeys(usable):
        if ways := [written(card, dice) for dice in removals if dice[0] == die]:
            line = _(_STARTING_WITH[operation])
            lines.append(line.format(die=die, rest=partner(card, die), ways=listing(ways)))
        else:
            dead_ends.append(die)
    if dead_ends:
        lines.append(
            ngettext(
                "That leaves {dice}. Nothing makes {goal} with that as the largest die.",
                "That leaves {dice}. Nothing makes {goal} with one of those as the largest die.",
                len(dead_ends),
            ).format(dice=listing(dead_ends), goal=goal)
        )
    return lines


def _too_much_to_add(pool: Dice, card: Card, size: int) -> str:
    smallest = pool[-size:]
    if sum(smallest) > card.goal:
        line = _("More dice make too much. Even the {count} smallest give {sum} = {total}.")
        return line.format(count=size, sum=chain(ADD, smallest), total=sum(smallest))
    return _nearest(_totals(pool, size, ADD), card.goal, size)


def _too_much_to_take(pool: Dice, card: Card, size: int) -> str:
    smallest = pool[1 - size :]
    if pool[0] - sum(smallest) < card.goal:
        line = _(
            "Even from {top} you can take away only {room}, and the {count} smallest dice come to more: "
            "{sum} = {total}."
        )
        return line.format(
            top=pool[0],
            room=pool[0] - card.goal,
            count=size - 1,
            sum=chain(ADD, smallest),
            total=sum(smallest),
        )
    results = {
        top - taken for place, top in enumerate(pool) for taken in _totals(pool[place + 1 :], size - 1, ADD)
    }
    return _nearest({result for result in results if result >= 0}, card.goal, size)


def _longest_divisions(usable: Dice, card: Card) -> list[str]:
    lines = []
    removals = find_removals(usable, *card)
    for top in dict.fromkeys(die for die in usable if die % card.goal == 0 and die > 1):
        longest = next((dice[1:] for dice in removals if dice[0] == top), ())
        if not longest:
            line = _("From {top} you must divide by {rest}, and the other dice cannot make that.")
        elif len(longest) == 1:
            line = _("From {top} you must divide by {rest}, and no two or more of the other dice make that.")
        else:
            line = _("From {top} you must divide by {rest}, and the longest way to make that is {way}.")
        lines.append(line.format(top=top, rest=top // card.goal, way=chain(MULTIPLY, longest)))
    return lines


def _usable(pool: Dice, card: Card) -> tuple[Dice, list[str]]:
    """Return the dice that could be in a product or a division, and sentences that rule out the others."""
    operation, goal = card
    if operation is MULTIPLY:
        usable = tuple(die for die in pool if goal % die == 0)
        useless = [die for die in dict.fromkeys(pool) if die not in usable]
        line = ngettext(
            "{dice} does not go into {goal} exactly, so it cannot help.",
            "{dice} do not go into {goal} exactly, so they cannot help.",
            len(useless),
        )
        lines = [line.format(dice=listing(useless), goal=goal)] if useless else []
    else:
        usable, tops = pool, [die for die in dict.fromkeys(pool) if die % goal == 0]
        line = _("The first die must be in the {goal} times table. Here that means {dice}.")
        lines = [line.format(goal=goal, dice=listing(tops))] if goal > 1 else []
    if usable.count(1) > 1:
        usable = usable[: usable.index(1) + 1]
        lines.append(_("Only one 1 may be used."))
    return usable, lines


def _totals(pool: Dice, least: int, operation: Operation) -> set[int]:
    """Return every sum or product of `least` or more of the dice."""
    by_size: list[set[int]] = [{0 if operation is ADD else 1}]
    for die in pool:
        by_size.append(set())
        for size in range(len(by_size) - 1, 0, -1):
            by_size[size] |= {made + die if operation is ADD else made * die for made in by_size[size - 1]}
    return set().union(*by_size[least:])


def _nearest(results: set[int], goal: int, size: int) -> str:
    below = max((result for result in results if result < goal), default=None)
    above = min((result for result in results if result > goal), default=None)
    if below is None or above is None:
        line = _("With {count} or more dice, the nearest that you can get to {goal} is {nearest}.")
        return line.format(count=size, goal=goal, nearest=above if below is None else below)
    line = _("With {count} or more dice you can make {below} or {above}, but nothing in between.")
    return line.format(count=size, below=below, above=above)
