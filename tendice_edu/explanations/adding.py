"""Finding the dice of an addition or a subtraction, in the order that is easiest in the head."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, combinations

from tendice_edu.arithmetic.notation import chain
from tendice_edu.arithmetic.operations import ADD, SUBTRACT, Dice
from tendice_edu.art.models import MOST_IN_FRAMES, Bar, Model, TenFrames
from tendice_edu.explanations import jumps
from tendice_edu.explanations.steps import (
    Clues,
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
from tendice_edu.locales import _, listing, ngettext

_MOST_LEFT_OUT = 2
_LARGEST_KNOWN_DOUBLE = 12
_SEEN_AT_A_GLANCE = 10


def addition(dice: Dice, goal: int, known: Known, setting: Setting) -> Route:
    route = _pair(dice, goal, known, setting) if len(dice) == 2 else _several(dice, goal, setting)
    return route._replace(steps=opened("", route.steps, "find"))


def _pair(dice: Dice, goal: int, known: Known, setting: Setting) -> Route:
    route = jumps.gap(dice[0], goal)._replace(order=dice)
    # A shortcut starts from both dice, so it is no way to find the second.
    if not setting.pool:
        route = jumps.adding_shortcut(dice[0], dice[1], known) or route
    start, other = route.order
    plan = _("Try the {start}. How many more make {goal}?").format(start=start, goal=goal)
    steps = concluded(opened(plan, route.steps), step(look_for(other), ADD, start, other))
    nudge = _("Pick a die smaller than {goal}, and count on to {goal}. Does another die fill the gap?")
    return route._replace(steps=steps, nudge=nudge.format(goal=goal))


def _several(dice: Dice, goal: int, setting: Setting, *, may_leave_out: bool = True) -> Route:
    pool = tuple(die for die in setting.pool if die < goal)
    if len(dice) == 2 and dice[0] == dice[1] <= _LARGEST_KNOWN_DOUBLE:
        text = _("Two dice show {number}, and double {number} is {goal}.").format(number=dice[0], goal=goal)
        return Route(_("Doubles"), [step(text, ADD, *dice)], _parts_picture(dice), dice)
    if len(dice) == 2 or setting.search == "biggest first":
        return _filling(dice, goal, pool, "")
    smallest = pool[::-1][: sum(total <= goal for total in accumulate(reversed(pool)))]
    swapped, spare = len(apart_from(smallest, dice)), apart_from(setting.pool, dice)
    leaves_few = may_leave_out and len(dice) > 4 and 0 < len(spare) <= _MOST_LEFT_OUT
    most_swaps = 2 if len(dice) > 4 and not leaves_few else 1
    if setting.search == "most" and smallest and swapped <= most_swaps:
        return _smallest_first(dice, goal, smallest)
    if leaves_few:
        return _leave_out(dice, setting.pool, spare)
    rests = (apart_from(dice, [last]) for last in reversed(dice))
    friendly = [rest for rest in rests if _easy_groups(rest)[0]]
    is_plain = len(dice) == 3 or max(Counter(dice).values()) > 2
    if friendly and (not pool or (is_plain and setting.search != "most")):
        route = min(map(add_up, friendly), key=lambda route: (len(route.steps), bool(sum(route.order) % 10)))
        if not pool or sum(route.order) >= goal / 2:
            plan = _("Look for dice that are easy to add: equal dice, or a pair that makes a ten.")
            return _closed(route, plan, goal)
    route = _filling(dice, goal, pool, _("Start with a big die, and keep track of how much is missing."))
    if setting.search == "most" and pool:
        return route._replace(nudge=_("Find one way first. Then look for a way with more dice."))
    return route


def _closed(route: Route, plan: str, goal: int) -> Route:
    """Open with the plan, and end by finding the last die."""
    so_far = sum(route.order)
    order = (*route.order, goal - so_far)
    question = _("How many more make {goal}?").format(goal=goal)
    end = step(f"{question} {jumps.gap_in_words(so_far, goal)} {look_for(order[-1])}", ADD, so_far, order[-1])
    return Route(route.strategy, opened(plan, [*route.steps, end]), _parts_picture(order), order, plan)


def _smallest_first(dice: Dice, goal: int, smallest: Dice) -> Route:
    """Take all the smallest dice that fit, and swap if they fall short."""
    plan = _("Small dice let you use more of them, so add from the smallest up. Stop before you pass {goal}.")
    steps = opened(plan.format(goal=goal), _from_the_smallest(smallest))
    nudge = _("Small dice let you use more of them. Take the smallest that fit into {goal}.")
    nudge, gap = nudge.format(goal=goal), goal - sum(smallest)
    if not gap:
        exact = step(_("That is exactly {goal}.").format(goal=goal), ADD, *smallest)
        return Route(_("Smallest first"), concluded(steps, exact), _parts_picture(smallest), smallest, nudge)
    old, new = apart_from(smallest, dice), apart_from(dice, smallest)
    kept, clues = apart_from(smallest, old), None
    short = _("The next die is too big to fit. How far is it to {goal}?").format(goal=goal)
    steps.append(step(f"{short} {jumps.gap_in_words(sum(smallest), goal)}", SUBTRACT, goal, sum(smallest)))
    if old[1:]:
        back = _("No swap of just one die adds {gap}, so swap two. Put back {dice}.")
        steps.append(step(back.format(gap=gap, dice=listing(old)), ADD, *old))
        steps.append(
            step(_("The new dice must make {gap} more than that.").format(gap=gap), ADD, sum(old), gap)
        )
        if new[1:]:
            steps.append(step(_("Look for two dice that make {total}.").format(total=sum(new)), ADD, *new))
        end = _("Put the dice together.") if new[1:] else look_for(new[0])
    else:
        end = _(
            "Swap a die for one that is {gap} more. {new} is {gap} more than {old}, so swap {old} for {new}."
        )
        end = end.format(new=new[0], gap=gap, old=old[0])
        clue = _(
            "Take the {count} smallest dice. They make only {total}. "
            "Swap one for a bigger die. Try putting back the {old}, like this: {question}."
        )
        question = f"{chain(ADD, (*kept, '?'))} = {goal}"
        clue = clue.format(count=len(dice), total=sum(smallest), old=old[0], question=question)
        last = _("You were {gap} short. So which die is {gap} more than the {old} that you put back?")
        clues = Clues(clue, Bar(goal, (*kept, None)), last.format(gap=gap, old=old[0]))
    order, nudge = (*kept, *new), f"{nudge} {_('If they fall short, try a swap.')}"
    steps.append(step(end, ADD, *order))
    return Route(_("Smallest first, then swap"), steps, _parts_picture(order), order, nudge, clues)


def _from_the_smallest(rising: Dice) -> list[Step]:
    """Keep a running total, as a child does who cannot know yet where it will stop."""
    die, run = rising[0], rising.count(rising[0])
    if run > 1 and die == 1:
        steps = [step(_("Start with all the 1s."), ADD, *rising[:run])]
    elif run > 1:
        steps = [_equal_dice(die, run)[1]]
    else:
        run, lead = 2, _("Start with the {first} and the {second}.").format(first=die, second=rising[1])
        steps = opened(lead, [jumps.in_one_step(rising[1], die)])
    so_far = sum(rising[:run])
    for die, count in Counter(rising[run:]).items():
        lead = _("The next smallest is {die}.").format(die=die)
        if count > 2 and die > 1:
            steps += opened(lead, [_equal_dice(die, count)[1]])
            lead = _("Put that with the {total} that you have.").format(total=so_far)
            steps += opened(lead, [jumps.in_one_step(max(so_far, die * count), min(so_far, die * count))])
        else:
            for done in range(count):
                steps += opened(lead, [_add_on(so_far + done * die, die)])
        so_far += die * count
    return steps


def _add_on(so_far: int, amount: int) -> Step:
    """Start from the bigger number."""
    if so_far >= amount:
        return jumps.in_one_step(so_far, amount)
    lead = _("Start from it, and add the {total} that you have so far.").format(total=so_far)
    return opened(lead, [jumps.in_one_step(amount, so_far)])[0]


def _leave_out(dice: Dice, pool: Dice, spare: Dice) -> Route:
    plan = _("You need most of the dice. Add them all up, then see what to leave out.")
    goal, extra = sum(dice), sum(spare)
    text = _("That is too much. How far is it past {goal}?").format(goal=goal)
    steps = [
        *opened(plan, add_up(pool).steps),
        step(f"{text} {jumps.gap_in_words(goal, goal + extra)}", ADD, goal, extra),
    ]
    if spare[1:]:
        steps.append(step(_("Look for dice that make {total}.").format(total=extra), ADD, *spare))
        last = _("The dice to leave out must make {part}. One of them is {die}.")
        last = f"{last.format(part=extra, die=spare[0])} {jumps.gap_question(spare[0], extra)}"
    else:
        last = f"{jumps.gap_question(goal, goal + extra)} " + _("That is the die to leave out.")
    steps.append(step(_("Leave out {dice}, and take the rest.").format(dice=listing(spare)), ADD, *dice))
    clue = ngettext(
        "All the dice make {total}, so leave out {count} die, like this: {question}.",
        "All the dice make {total}, so leave out {count} dice, like this: {question}.",
        len(spare),
    )
    question = f"{chain(SUBTRACT, (goal + extra, *'?' * len(spare)))} = {goal}"
    clue = clue.format(total=goal + extra, count=len(spare), question=question)
    clues = Clues(clue, Bar(goal + extra, (*[None] * len(spare), goal), left=True), last)
    return Route(_("Leaving out"), steps, Bar(goal + extra, (*spare, goal), left=True), dice, plan, clues)


def _filling(dice: Dice, goal: int, pool: Dice, plan: str) -> Route:
    """Take big dice first, and work out each time what is still missing."""
    steps, missing, choice = [], goal, f"{plan} {_try(dice[0])}".strip()
    for place, die in enumerate(dice[:-2], 1):
        lead = _("Work out {calculation} to see what is missing.") if place == 1 else ""
        lead = f"{choice} {lead.format(calculation=chain(SUBTRACT, (missing, die)))}".strip()
        steps += opened(lead, [jumps.in_one_step(missing, -die)])
        missing -= die
        fitting = [other for other in apart_from(pool, dice[:place]) if other <= min(missing, die)]
        choice = _("You still need {gap}.").format(gap=missing)
        if place < len(dice) - 2 or missing > _SEEN_AT_A_GLANCE:
            choice += " " + _choice(dice[place], die, missing, fitting)
    if steps and missing <= _SEEN_AT_A_GLANCE:
        last = _("Look for two dice that make {total}.").format(total=missing)
    else:
        question = _("How many more make {goal}?").format(goal=missing)
        last = f"{question} {jumps.gap_in_words(dice[-2], missing)} {look_for(dice[-1])}"
    steps.append(step(f"{choice} {last}", ADD, *dice[-2:]))
    if dice[2:]:
        steps.append(step(_("Put the dice together."), ADD, *dice))
    return Route(_("Filling the gap"), steps, _parts_picture(dice), dice, plan)


def _try(die: int) -> str:
    return _("Try the {die}.").format(die=die)


def _choice(die: int, before: int, gap: int, fitting: list[int]) -> str:
    """Say why this die comes next, where the dice that fit give a reason."""
    if fitting[:1] == [die]:
        return _("The next biggest die that fits is {die}.").format(die=die)
    bigger = [other for other in dict.fromkeys(fitting) if other > die]
    if not bigger or any(_can_fill(gap - one, fitting[fitting.index(one) + 1 :]) for one in bigger):
        return _try(die)
    if bigger[1:]:
        text = _("{dice} would leave gaps of {gap}, which the smaller dice cannot fill.")
    elif bigger[0] == before:
        text = _("Another {dice} would leave a gap of {gap}, which the smaller dice cannot fill.")
    else:
        text = _("The {dice} would leave a gap of {gap}, which the smaller dice cannot fill.")
    return f"{text.format(dice=listing(bigger), gap=listing([gap - one for one in bigger]))} {_try(die)}"


def _can_fill(gap: int, dice: Sequence[int]) -> bool:
    return any(sum(some) == gap for size in range(len(dice) + 1) for some in combinations(dice, size))


def _parts_picture(order: Dice) -> Model:
    return TenFrames(order) if sum(order) <= MOST_IN_FRAMES else Bar(sum(order), order)


def add_up(dice: Sequence[int]) -> Route:
    """Take pairs that make tens, then equal dice, then the rest. Any 1s are counted together."""
    groups, left = _easy_groups(dice)
    ones = left.count(1)
    if ones > 1:
        left = left[:-ones]
    so_far, steps, order, names = 0, list[Step](), list[int](), list[str]()
    while len(order) < len(dice):
        if ones > 1 and not groups and not (left and steps):
            text = _("Count the 1s.")
            groups.append((_("Counting on"), step(text, ADD, *[1] * ones)))
            ones = 0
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
                lead = _("Put that with the {total} that you have.").format(total=so_far)
            elif steps:
                lead, move = _("Next comes the {die}.").format(die=taken[0]), _add_on(so_far, taken[0])
            else:
                lead = first_do(ADD, so_far, taken[0])
            steps += opened(lead, [move])
        so_far += sum(taken)
        order += taken
    name = (
        names[0]
        if names
        else jumps.total(dice[0], dice[1]).strategy
        if len(dice) == 2
        else _("One die at a time")
    )
    return Route(name, steps, _parts_picture(tuple(order)), tuple(order))


def _easy_groups(dice: Sequence[int]) -> tuple[list[tuple[str, Step]], list[int]]:
    """Return each group's strategy and step, and the dice that are left over."""
    groups, left = _equal_groups(sorted(dice, reverse=True), 3)
    while pair := next(filter(_makes_tens, combinations(left, 2)), None):
        if groups and groups[-1][1].sum.terms == pair:
            text = _("There is another {ones} and another {size}.")
        elif sum(pair) == 10:
            text = _("{ones} and {size} are a pair that makes 10.")
        else:
            text = _("The ones of {ones} and {size} make a ten. Add that to their tens.")
        groups.append((_("Make ten"), step(text.format(ones=pair[0], size=pair[1]), ADD, *pair)))
        left.remove(pair[0])
        left.remove(pair[1])
    doubles, left = _equal_groups(left, 2)
    return groups + doubles, left


def _equal_groups(dice: list[int], least: int) -> tuple[list[tuple[str, Step]], list[int]]:
    counts = {die: count for die, count in Counter(dice).items() if die > 1 and count >= least}
    groups = [_equal_dice(die, count) for die, count in counts.items()]
    return groups, [die for die in dice if die not in counts]


def _equal_dice(die: int, count: int) -> tuple[str, Step]:
    if count > 2:
        text = _("The {die} comes {count} times. Count in steps of {die}, like this: {counted}.")
        text = text.format(count=count, die=die, counted=", ".join(map(str, accumulate([die] * count))))
        return _("Equal groups"), step(text, ADD, *[die] * count)
    text = _("Two dice show {number}, so double it.").format(number=die) + jumps.double_in_parts(die)
    return _("Doubles"), step(text, ADD, die, die)


def _makes_tens(pair: tuple[int, int]) -> bool:
    return not sum(pair) % 10 and bool(pair[0] % 10)


def subtraction(dice: Dice, goal: int, known: Known, setting: Setting) -> Route:
    top, *others = dice
    nudge = _("Pick a die bigger than {goal}. How much must you take away to leave {goal}?").format(goal=goal)
    if len(others) > 1:
        return _take_the_total(dice, goal, setting)._replace(nudge=nudge)
    if not goal:
        plan, route = _("To make 0, look for two dice that are the same."), jumps.difference(top, top)
    elif not setting.pool and top > 10 and jumps.is_close(top, others[0]):
        plan = _("Look for two dice that are {goal} apart. Try {top} and {other}.")
        route = jumps.difference(top, others[0])
    else:
        plan, route = _how_much(top, goal, setting), jumps.gap(top, goal)
        if jumps.are_near(top, others[0]):
            nudge = _("Look for two dice that are {goal} apart.").format(goal=goal)
            if goal == 1:
                nudge = _("Look for two dice that are next-door numbers.")
            plan, route = f"{nudge} {_try(top)}", jumps.less_than(top, goal)
        check = step(_("Check by adding it back."), ADD, goal, others[0], role="check")
        steps = concluded(route.steps, step(look_for(others[0]), SUBTRACT, *dice))
        route = route._replace(steps=[*steps, check])
    steps = opened(plan.format(goal=goal, top=top, other=others[0]), route.steps, "find")
    return route._replace(steps=steps, order=dice, nudge=nudge)


def _how_much(top: int, goal: int, setting: Setting) -> str:
    start = ""
    if not setting.is_planned and setting.search != "biggest first":
        start = _("Start with a die bigger than {goal}.").format(goal=goal)
    return f"{start} {_try(top)} {jumps.how_far(top, goal)}".strip()


def _take_the_total(dice: Dice, goal: int, setting: Setting) -> Route:
    top, taken = dice[0], dice[0] - goal
    inner = setting._replace(pool=apart_from(setting.pool, [top]))
    adding = _several(dice[1:], taken, inner, may_leave_out=False)
    if goal:
        finding = opened(_how_much(top, goal, setting), jumps.gap(top, goal).steps, "find")
    else:
        text = _("To make 0, take away as much as you start with. Try the {top}.").format(top=top)
        finding = [step(text, SUBTRACT, top, top, role="find")]
    steps = [
        *finding,
        *opened(_("So the other dice must add up to {total}.").format(total=taken), adding.steps),
        step(_("Now take them away from the {top}.").format(top=top), SUBTRACT, top, *adding.order),
    ]
    bar = Bar(top, (*adding.order, goal), left=True) if goal else Bar(top, adding.order)
    *used, last = adding.order
    done = _("The dice that you take from {top} must add up to {total}.").format(top=top, total=taken)
    more = _("Start with {calculation} = {sum}.") if used[1:] else _("One of them is the {sum}.")
    done += f" {more.format(calculation=chain(ADD, used), sum=sum(used))} {_('You need just one more die.')}"
    ending = Ending(done, (taken - last, taken))
    return Route(_("Taking away the total"), steps, bar, (top, *adding.order), ending=ending)
