"""Why nothing else works, in sentences that a child can check against the dice."""

from collections.abc import Sequence
from math import prod

from tendice_edu.arithmetic.counting import partner
from tendice_edu.arithmetic.notation import chain, written
from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT, Card, Dice, Operation
from tendice_edu.arithmetic.solver import find_removals
from tendice_edu.explanations.steps import Setting
from tendice_edu.locales import N_, _, listing, ngettext

_MOST_LISTED = 4
_MOST_DEAD_ENDS = 3
_DEAD_ENDS = {
    ADD: N_("The {die} needs {rest} more, and the smaller dice cannot make that."),
    SUBTRACT: N_("From {die} you must take away {rest}, and the other dice cannot make that."),
    MULTIPLY: N_("The {die} must be multiplied by {rest}, and the smaller dice cannot make that."),
    DIVIDE: N_("The {die} must be divided by {rest}, and the other dice cannot make that."),
}


def no_larger(pool: Dice, card: Card, dice: Dice) -> list[str]:
    """Say why no removal has more dice than this one."""
    size = len(dice)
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
        return [*lines, *other_starts(pool, card, dice, bigger=False)]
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


def other_starts(pool: Dice, card: Card, dice: Dice, *, bigger: bool) -> list[str]:
    """Say how far the dice that are bigger, or smaller, than this removal's first would get."""
    tops = [die for die in dict.fromkeys(pool) if die != dice[0] and (die > dice[0]) == bigger]
    removals = find_removals(pool, *card)
    longest = {top: next((way for way in removals if way[0] == top), ()) for top in tops}
    line = _("From {top} you can use only {count} dice: {way}.")
    lines = [
        line.format(top=top, count=len(way), way=written(card, way)) for top, way in longest.items() if way
    ]
    return lines + dead_ends([top for top in tops if not longest[top]], card)


def largest_setting(pool: Dice, card: Card, dice: Dice) -> Setting:
    """Open the search for a card's largest removal, by ruling out the bigger dice to start from."""
    has_start = card.operation in (SUBTRACT, DIVIDE)
    return Setting(
        pool, "most", lead=" ".join(other_starts(pool, card, dice, bigger=True)) if has_start else ""
    )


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
        if goal == 2:
            line = _("The first die must be even. Here that means {dice}.")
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
