"""Why nothing else works: a table of tries, which a child can check against the dice."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from tendice_edu.arithmetic.counting import partner
from tendice_edu.arithmetic.notation import chain
from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT, Card, Dice
from tendice_edu.arithmetic.solver import find_removals
from tendice_edu.explanations.multiplying import in_easy_order
from tendice_edu.explanations.steps import Setting
from tendice_edu.locales import N_, _, listing, ngettext

_MOST_WAYS_SHOWN = 6
_MOST_DEAD_ENDS = 2
_TO_DO = {
    ADD: N_("Add to it"),
    SUBTRACT: N_("Take from it"),
    MULTIPLY: N_("Multiply it by"),
    DIVIDE: N_("Divide it by"),
}
_DEAD_ENDS = {
    ADD: N_("The {die} would need {rest} more, and the smaller dice cannot make that."),
    SUBTRACT: N_("From {die} you would have to take away {rest}, and the other dice cannot make that."),
    MULTIPLY: N_("The {die} would have to be multiplied by {rest}, and the smaller dice cannot make that."),
    DIVIDE: N_("The {die} would have to be divided by {rest}, and the other dice cannot make that."),
}


class Reasons(NamedTuple):
    """Sentences, a table whose first row is its head, and what follows from it. A cell may have lines."""

    heading: str
    before: str
    table: Sequence[Sequence[str]] = ()
    after: str = ""
    come_first: bool = False
    """Whether they lead up to the explanations, rather than follow them."""

    def __str__(self) -> str:
        rows = [[cell.replace("\n", ", ") for cell in row] for row in self.table]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        drawn = ("  " + " | ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
        return "\n".join(filter(None, [self.heading, self.before, *drawn, self.after]))


def ways_cell(card: Card, ways: Sequence[Dice], most: int = _MOST_WAYS_SHOWN) -> str:
    shown = ways[: most - 1] if len(ways) > most else ways
    more = len(ways) - len(shown)
    rest = [ngettext("{count} more way", "{count} more ways", more).format(count=more)] * bool(more)
    return "\n".join([*(chain(card.operation, in_easy_order(card, way)) for way in shown), *rest]) or _(
        "no way"
    )


def by_biggest_die(heading: str, pool: Dice, card: Card, *, counting: bool = False) -> Reasons:
    """List the ways that start from each die. If `counting`, give only the longest of each, and its dice."""
    operation, goal = card
    ways, usable = find_removals(pool, *card), _usable(pool, card)
    starts = [die for die in dict.fromkeys(usable[:-1]) if partner(card, die)]
    if operation in (MULTIPLY, DIVIDE):
        starts = [die for die in starts if die > 1]
    short: Dice = ()
    if operation in (ADD, MULTIPLY):
        join = sum if operation is ADD else prod
        starts = [die for die in starts if join(usable[usable.index(die) :]) >= goal]
        short = tuple(die for die in usable if die < starts[-1])
    last_columns = [_("Longest way"), _("Dice used")] if counting else [_("Ways")]
    table = [[_("Start from"), _(_TO_DO[operation]), *last_columns]]
    for die in starts:
        own = [way for way in ways if way[0] == die]
        if not own:
            is_used = any(die in way for way in ways if way[0] > die) and operation in (ADD, MULTIPLY)
            cells = [_("no new way") if is_used else _("no way"), *["–"] * counting]
        elif counting:
            cells = [ways_cell(card, own[:1]), str(len(own[0]))]
        else:
            cells = [ways_cell(card, sorted(own, reverse=True))]
        table.append([str(die), str(partner(card, die)), *cells])
    after = ""
    if short[1:]:
        after = _("The smaller dice make too little, even together: {sum} = {total}.")
        after = after.format(sum=chain(operation, short), total=join(short))
    elif operation is DIVIDE and (steps := [die for die in in_easy_order(card, ways[0])[1:] if die > 1])[1:]:
        after = _("Dividing by {new} in turn is the same as dividing by {part}.")
        after = after.format(new=listing(steps), part=prod(steps))
    before = " ".join(
        [*_who_can_start(pool, card), *[_("Try starting from each in turn.")] * bool(starts[1:])]
    )
    return Reasons(heading, before, table, " ".join(filter(None, [after, *one_one(pool, card)])))


def _usable(pool: Dice, card: Card) -> Dice:
    """Return the dice that a removal could hold, with no more 1s than it may."""
    operation, goal = card
    if operation in (ADD, SUBTRACT):
        return pool
    fitting = tuple(die for die in pool if die > 1 and (operation is DIVIDE or not goal % die))
    return fitting + (1,) * (1 in pool)


def _who_can_start(pool: Dice, card: Card) -> list[str]:
    operation, goal = card
    if all(partner(card, die) for die in pool):
        return [_("Go through the dice from big to small.")]
    rules = {
        ADD: _("Only dice smaller than {goal} can help."),
        SUBTRACT: _("Only a die bigger than {goal} can come first."),
        MULTIPLY: _("Only dice that go into {goal} exactly can help."),
        DIVIDE: _("Only a die in the {goal} times table can come first."),
    }
    return [rules[operation].format(goal=goal)]


def one_one(pool: Dice, card: Card) -> list[str]:
    return [_("A way may use only one 1.")] * (card.operation in (MULTIPLY, DIVIDE) and pool.count(1) > 1)


def too_many(pool: Dice, card: Card, count: int) -> str:
    """Say why so many dice cannot be added or multiplied, if even the smallest make too much."""
    operation, goal = card
    rising = _usable(pool, card)[::-1]
    if operation not in (ADD, MULTIPLY) or count > len(rising):
        return ""
    total = (sum if operation is ADD else prod)(rising[:count])
    if total <= goal:
        return ""
    if count == len(pool):
        text = _("All {count} dice make more than {goal}, since {tried}.")
    elif rising[:count] == pool[::-1][:count]:
        text = _("Even the {count} smallest dice make more than {goal}, since {tried}.")
    else:
        text = _(
            "Some dice are no use for {goal}. "
            "Of the others, even the {count} smallest make too much, since {tried}."
        )
    return text.format(count=count, goal=goal, tried=f"{chain(operation, rising[:count])} = {total}")


def after_trying(setting: Setting, card: Card, passed: Sequence[int]) -> Setting:
    """Lead in with the bigger dice that were tried before this removal's, and that start no way."""
    operation, goal = card
    passed = [die for die in dict.fromkeys(passed) if die != goal]
    tried, lines = [die for die in passed if partner(card, die)], []
    if operation is MULTIPLY and (useless := [die for die in passed if goal % die]):
        line = ngettext(
            "{dice} does not go into {goal} exactly, so it cannot help.",
            "{dice} do not go into {goal} exactly, so they cannot help.",
            len(useless),
        )
        lines.append(line.format(dice=listing(useless), goal=goal))
    if tried and setting.earlier:
        lines.append(_("No new way starts from {dice}, so move on.").format(dice=listing(tried)))
    elif len(tried) > _MOST_DEAD_ENDS:
        line = _("Starting from {dice} gives no way to make {goal}.")
        lines.append(line.format(dice=listing(tried), goal=goal))
    else:
        lines += [_(_DEAD_ENDS[operation]).format(die=die, rest=partner(card, die)) for die in tried]
    if not lines:
        return setting
    if not setting.earlier:
        rule = _who_can_start(setting.pool, card) if operation is DIVIDE else []
        lines[:0] = rule or [_("Go through the dice from big to small.")]
    return setting._replace(lead=" ".join(lines), is_planned=True)
