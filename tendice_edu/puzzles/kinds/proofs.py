"""Why nothing else works, in sentences that a child can check against the dice."""

from collections.abc import Sequence
from math import prod

from tendice_edu.arithmetic.counting import partner
from tendice_edu.arithmetic.notation import chain, written
from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT, Card, Dice
from tendice_edu.arithmetic.solver import best_dice, find_removals
from tendice_edu.explanations.limits import no_split, no_sum
from tendice_edu.explanations.steps import Setting, apart_from
from tendice_edu.locales import N_, _, listing, ngettext

_MOST_LISTED = 4
_MOST_DEAD_ENDS = 3
_DEAD_ENDS = {
    ADD: N_("The {die} would need {rest} more, and the smaller dice cannot make that."),
    SUBTRACT: N_("From {die} you would have to take away {rest}, and the other dice cannot make that."),
    MULTIPLY: N_("The {die} would have to be multiplied by {rest}, and the smaller dice cannot make that."),
    DIVIDE: N_(
        "The {die} would have to be divided by {rest}. No other die shows that, and no dice multiply to it."
    ),
}


def no_larger(pool: Dice, card: Card) -> list[str]:
    """Say why the card can remove no more dice than it does, or why it can remove none."""
    (operation, goal), best = card, best_dice(pool, *card)
    if len(best) == len(pool):
        return [_("That uses all the dice.")]
    if operation in (MULTIPLY, DIVIDE):
        factors = tuple(die for die in best[operation is DIVIDE :] if die > 1)
        if not best:
            return _no_way(pool, card)
        if not factors:
            return [
                _("No bigger die can be divided down to {goal}.").format(goal=goal),
                *_one_one(pool, card),
            ]
        return [no_split(factors, apart_from(pool, best)), *_one_one(pool, card)]
    said, least = [_("Could you use one more die?")] * bool(best), max(2, len(best) + 1)
    said += [no_sum(pool, goal, least)] if operation is ADD else _no_difference(pool, card, least - 1)
    return [" ".join(said)]


def _no_difference(pool: Dice, card: Card, taken: int) -> list[str]:
    (top, *others), goal = pool, card.goal
    if top <= goal:
        return [_("No die is bigger than {goal}.").format(goal=goal)]
    start = _("From the biggest die, {top}, you must take away {room}.").format(top=top, room=top - goal)
    said = [start, no_sum(tuple(others), top - goal, taken)]
    if smaller := [die for die in _tops(pool, card)[1:] if die - goal >= sum(pool[-taken:])]:
        said.append(_("Starting from {dice} misses too.").format(dice=listing(smaller)))
    return said


def _no_way(pool: Dice, card: Card) -> list[str]:
    if card == (DIVIDE, 1):
        return [_("You would need two equal dice, or dice that multiply to make another die.")]
    if card.operation is DIVIDE:
        return [*_first_dice(pool, card), *dead_ends(pool, card)]
    usable = [die for die in dict.fromkeys(pool) if not card.goal % die]
    if not usable:
        return [_("No die goes into {goal} exactly.").format(goal=card.goal)]
    text = ngettext(
        "Only the {dice} goes into {goal} exactly, and that is not enough.",
        "Only {dice} go into {goal} exactly, and no choice of them makes it.",
        len(usable),
    )
    return [text.format(dice=listing(usable), goal=card.goal)]


def _one_one(pool: Dice, card: Card) -> list[str]:
    return [_("Only one 1 may be used.")] * (card.operation in (MULTIPLY, DIVIDE) and pool.count(1) > 1)


def _tops(pool: Dice, card: Card) -> list[int]:
    """Return the dice that a subtraction or a division might start from."""
    return [die for die in dict.fromkeys(pool) if partner(card, die) > (card.operation is DIVIDE)]


def _first_dice(pool: Dice, card: Card) -> list[str]:
    """Say which dice a division might start from."""
    operation, goal = card
    if operation is not DIVIDE or goal < 2:
        return []
    rule = (
        _("The first die must be in the {goal} times table.")
        if goal > 2
        else _("The first die must be even.")
    )
    tops = [die for die in dict.fromkeys(pool) if not die % goal]
    here = (
        ngettext("Only the {dice} will do.", "You could try {dice}.", len(tops))
        if tops
        else _("There is no such die here.")
    )
    return [f"{rule} {here}".format(goal=goal, dice=listing(tops or [0]))]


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


def other_ways(pool: Dice, card: Card) -> str:
    """Name the removals besides the largest, where one may be as large."""
    others = [written(card, dice) for dice in find_removals(pool, *card, most=4)][1:]
    if not others:
        return _("There is no other way.")
    if others[2:]:
        return _("Other ways, such as {way}, use no more dice.").format(way=others[0])
    text = ngettext("The only other way is {ways}.", "The only other ways are {ways}.", len(others))
    return text.format(ways=listing(others))


def dead_ends(dice: Sequence[int], card: Card) -> list[str]:
    """Say why no removal has one of these as its largest die."""
    operation, goal = card
    # A die that is the goal already, or cannot lead to it at all, needs no trying.
    tried = [die for die in dict.fromkeys(dice) if die != goal and partner(card, die)]
    lines = []
    if operation is MULTIPLY:
        lines = _no_factors(dice, goal)
    if len(tried) > _MOST_DEAD_ENDS:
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
        lines = (_no_factors(pool, goal) if is_passed_over else []) + dead_ends(tried, card)
        if small[1:]:
            line = _("The smaller dice make too little, even together: {sum} = {total}.")
            lines.append(line.format(sum=chain(operation, small), total=join(small)))
    elif not (lines := dead_ends(rest, card)) and rest:
        if operation is SUBTRACT:
            lines = [_("The smaller dice are too small to start from.")]
        else:
            lines = [_("No smaller die divides down to {goal}.").format(goal=goal)]
    lines += _one_one(pool, card)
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
    plan = [] if setting.earlier else [*_first_dice(setting.pool, card), _("Work from big dice to small.")]
    return setting._replace(lead=" ".join([*plan, *tried, _("So go on to the next die.")]), is_planned=True)


def _no_factors(dice: Sequence[int], goal: int) -> list[str]:
    useless = [die for die in dict.fromkeys(dice) if goal % die]
    line = ngettext(
        "{dice} does not go into {goal} exactly, so it cannot help.",
        "{dice} do not go into {goal} exactly, so they cannot help.",
        len(useless),
    )
    return [line.format(dice=listing(useless), goal=goal)] if useless else []
