"""Hints in three steps: a strategy, a picture, and all but the last step. They follow the explanation."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import prod
from typing import Self

from tendice_edu.arithmetic.facts import TABLES
from tendice_edu.arithmetic.notation import chain
from tendice_edu.arithmetic.operations import (
    ADD,
    DIVIDE,
    MULTIPLY,
    SUBTRACT,
    Card,
    Dice,
    Operation,
    descending,
    value,
)
from tendice_edu.art.models import (
    MOST_IN_FRAMES,
    Arrows,
    Bar,
    Family,
    Model,
    NumberLine,
    OpenArray,
    TenFrames,
)
from tendice_edu.explanations import groups, jumps
from tendice_edu.explanations.explanation import route_to
from tendice_edu.explanations.hidden import comes_first, undoing, why_not_first
from tendice_edu.explanations.multiplying import in_easy_order, shortcut_to
from tendice_edu.explanations.steps import ALONE, Known, Setting, one_at_a_time, step
from tendice_edu.locales import N_, _, listing

_QUESTIONS = {
    MULTIPLY: N_("How many groups of {start} make {goal}?"),
    DIVIDE: N_("What must you divide {start} by to get {goal}?"),
}
_FOR_MOST = {
    ADD: N_("Small dice let you use more of them. Can you swap one big die for two small ones?"),
    SUBTRACT: N_("Start with a big die, and take small dice away, so that you can use more of them."),
    MULTIPLY: N_("Only dice that go into {goal} exactly can help. Small ones let you use more of them."),
    DIVIDE: N_("Start with a die in the {goal} times table. Can you divide it in more than one step?"),
}

_WITH_SEVERAL_SEEN = {
    ADD: N_("Add the dice that you can see. Then count on to {goal}."),
    SUBTRACT: N_(
        "Start from the biggest die that you can see, and take away the others. Then aim for {goal}."
    ),
    MULTIPLY: N_("Multiply the dice that you can see. What times that makes {goal}?"),
    DIVIDE: N_("Start from the biggest die that you can see, and divide by the others. Then aim for {goal}."),
}


class Hint(str):
    """A sentence that stands by itself, and perhaps a picture to show beside it."""

    picture: Model | None

    def __new__(cls, text: str, picture: Model | None = None) -> Self:
        hint = super().__new__(cls, text)
        hint.picture = picture
        return hint

    def after(self, lead: str) -> "Hint":
        return Hint(f"{lead} {self}", self.picture)


def hints(card: Card, answer: Sequence[int], known: Known = (), pool: Dice = ()) -> list[Hint]:
    """Lead to the largest removal."""
    dice, setting = descending(answer), Setting(pool, "most")
    return [nudge(card, dice, known, setting), *towards(card, dice, known, setting)]


def nudge(card: Card, dice: Dice, known: Known = (), setting: Setting = ALONE) -> Hint:
    """Suggest a strategy, and name no die."""
    (operation, goal), most = card, setting.search == "most"
    if operation in (MULTIPLY, DIVIDE) and dice[1:] == (1,):
        text = _("Is there a die that shows {goal}? Think about which die would not change it.")
    elif operation is SUBTRACT and not goal:
        text = _("To make 0, take away as much as you start with.")
    elif operation is DIVIDE and goal == 1 and dice[0] == dice[1]:
        text = _("Any number divided by itself makes 1.")
    elif operation is DIVIDE and goal == 1:
        text = _("To make 1, keep dividing a big die until only 1 is left.")
    elif most and operation in (MULTIPLY, DIVIDE) and dice[2:] == (1,):
        text = _("One of these dice changes nothing when you multiply or divide, but it still counts.")
    elif most and len(dice) > 2 and card == (DIVIDE, 2):
        text = _("Start with an even die. Can you divide it in more than one step?")
    elif most and len(dice) > 2 and not (operation is ADD and setting.pool):
        text = _(_FOR_MOST[operation])
    elif operation is DIVIDE and goal == 2:
        text = _("To make 2, start with an even die. What would you have to divide it by?")
    elif operation is DIVIDE:
        text = _("Count in steps of {goal}. Can you see one of those numbers on a die?")
    else:
        return Hint(route_to(dice, card, known, setting).nudge)
    return Hint(text.format(goal=goal))


def towards(
    card: Card, dice: Dice, known: Known, setting: Setting = ALONE, refused: Iterable[Dice] = ()
) -> list[Hint]:
    """Return the picture and the last hint. They name enough dice to rule out all that would be `refused`."""
    operation, goal = card
    route, refused = route_to(dice, card, known, setting), list(refused)
    if (clues := route.clues) and not refused:
        return [Hint(clues.text, clues.picture), Hint(clues.last)]
    # A 1 that changes nothing is given at once, so that no hint is spent on it.
    one = (1,) if operation in (MULTIPLY, DIVIDE) and len(dice) > 2 and dice[-1] == 1 else ()
    order = route.order[: len(dice) - len(one)]
    rivals = [Counter(other) for other in refused if len(other) == len(dice)]
    opening = route.ending.opening if route.ending else 1
    counts = range(max(opening, len(order) // 2 if len(order) > 4 else 1), len(order))
    fair = (n for n in counts if not any(Counter(order[:n] + one) <= rival for rival in rivals))
    named = order[: next(fair, counts[-1])]
    blanks = (None,) * (len(order) - len(named))
    text = _("Use {count} dice. Start with {dice}, like this: {question}.")
    text = text.format(count=len(dice), dice=listing(named), question=_written(card, (*named, *blanks, *one)))
    if one:
        text += " " + _("The 1 changes nothing, but it counts as a die.")
    so_far = value(operation, order[:-1]) or 0
    last = _last_step(so_far, card, known)
    if ending := route.ending:
        joining = ADD if operation is SUBTRACT else operation
        last = ending.done
        if ending.fact:
            last += " " + _last_step(ending.fact[0], Card(joining, ending.fact[1]), known)
        if operation is SUBTRACT and goal:
            text += " " + _("How much must you take away in all?")
        elif operation is MULTIPLY and named == (2,):
            text += " " + _("Halve {goal} to see what the other dice must make.").format(goal=goal)
        elif operation is MULTIPLY and len(named) == opening:
            text += (" " + _("Together, those dice make {total}.").format(total=prod(named))) * (opening > 1)
            text += " " + _last_step(prod(named), card, known)
    elif len(order) > 2:
        more = _("Besides the 1, you need just one more die.") if one else _("You need just one more die.")
        last = f"{_begun(operation, order[:-1])} {more} {last}"
    elif operation is SUBTRACT and jumps.are_near(*dice):
        last = jumps.near_question(so_far, goal)
    elif operation is ADD and not setting.pool and (short := jumps.adding_shortcut(dice[0], dice[1], known)):
        tip = _use(short.steps[0].written) if short.steps[1:] else _("Think of doubles.")
        last = f"{_question(so_far, card)} {tip}"
    return [Hint(text, _picture(card, named, len(blanks), one)), Hint(last)]


def towards_face(pool: Dice, card: Card, face: int, known: Known) -> list[Hint]:
    """Lead to a hidden die."""
    operation, goal = card
    picture: Model
    if comes_first(pool, card, face):
        first = f"{why_not_first(pool, card)} {_('So which die must come first?')}"
        inverse, numbers = ADD if operation is SUBTRACT else MULTIPLY, undoing(pool, card)
        terms: tuple[int | None, ...] = (None, *pool)
        picture = (
            Bar(None, (*pool, goal) if goal else pool, left=bool(goal))
            if inverse is ADD
            else Family(None, numbers)
        )
        last = _("Work backwards from the goal. What is {calculation}?")
        last = last.format(calculation=chain(inverse, numbers))
        if (
            inverse is MULTIPLY
            and len(numbers) == 2
            and (steps := groups.times(numbers[0], numbers[1], known).steps)[1:]
        ):
            last += " " + _use(steps[0].written)
    else:
        first, pool = _plan_for_face(pool, operation, face).format(goal=goal), in_easy_order(card, pool)
        terms, picture = (*pool, None), _picture(card, pool, 1)
        last = f"{_seen(pool, operation)} {_last_step(value(operation, pool) or 0, card, known)}".strip()
    written = _("Write it down: {question}.").format(question=_written(card, terms))
    return [Hint(first), Hint(written, picture), Hint(last)]


def _plan_for_face(pool: Dice, operation: Operation, face: int) -> str:
    if pool[1:]:
        return _(_WITH_SEVERAL_SEEN[operation])
    if operation is SUBTRACT:
        return _("Start from the die that you can see. What could you take away, to leave {goal}?")
    if operation is DIVIDE:
        return _("Start from the die that you can see. What could you divide it by, to make {goal}?")
    if operation is ADD:
        return _("The die that you can see is one part of {goal}. The hidden die is the other part.")
    if max(pool[0], face) > TABLES[-1]:
        return _("Make groups the size of the die that you can see. How many groups make {goal}?")
    return _("Think of the times table of the die that you can see. Where is {goal} in it?")


def _seen(pool: Dice, operation: Operation) -> str:
    """Say what several dice that can be seen make."""
    top, *others = pool
    if not others:
        return ""
    if operation in (ADD, MULTIPLY):
        return _("The dice that you can see make {total}.").format(total=value(operation, pool))
    if operation is SUBTRACT and others[1:]:
        text = _("{dice} make {total}, and {calculation}.")
        taking = step("", SUBTRACT, top, sum(others)).written
        return text.format(dice=listing(others), total=sum(others), calculation=taking)
    return _begun(operation, pool)


def _begun(operation: Operation, dice: Dice) -> str:
    """Divisions are written out one at a time, since a chain of them is hard to hold."""
    chains = [made.terms for made in one_at_a_time(DIVIDE, dice)] if operation is DIVIDE else [dice]
    done = listing([step("", operation, *terms).written for terms in chains])
    return _("Start with {calculation}.").format(calculation=done)


def _written(card: Card, terms: Iterable[int | None]) -> str:
    return f"{chain(card.operation, (term or '?' for term in terms))} = {card.goal}"


def _picture(card: Card, named: Dice, wanted: int, one: Dice = ()) -> Model:
    (operation, goal), (first, *others), blanks = card, named, (None,) * wanted
    if operation is DIVIDE:
        return (
            Arrows(DIVIDE, (*named, *blanks, *one), goal)
            if others or wanted > 1
            else Family(first, (None, goal))
        )
    if operation is MULTIPLY:
        is_table = len(named) == wanted == 1 and 1 < first < min(goal, groups.LONGEST_ROW + 1)
        return OpenArray(first, goal) if is_table else Family(goal, (*named, *blanks, *one))
    if len(named) == wanted == 1 and goal and not _is_part_and_whole(first, goal):
        if operation is ADD and goal <= MOST_IN_FRAMES:
            return TenFrames(named, spaces=goal - first)
        return NumberLine(jumps.stops_between(first, goal), asking=True)
    if operation is ADD:
        return Bar(goal, (*named, *blanks))
    return Bar(first, (*others, *blanks, goal), left=True) if goal else Bar(first, (*others, *blanks))


def _is_part_and_whole(start: int, goal: int) -> bool:
    return jumps.is_small_part(start, goal) or start == 2 * goal or jumps.are_near(start, start - goal)


def _question(start: int, card: Card) -> str:
    if start == card.goal and card.operation is DIVIDE:
        return _("What can you divide {goal} by, so that it stays {goal}?").format(goal=card.goal)
    if start == card.goal:
        return _("Which number leaves {goal} as it is?").format(goal=card.goal)
    if start == 1 and card.operation is MULTIPLY:
        return groups.what_times(start, card.goal)
    if card.operation in (ADD, SUBTRACT):
        return jumps.how_far(start, card.goal)
    return _(_QUESTIONS[card.operation]).format(start=start, goal=card.goal)


def _last_step(start: int, card: Card, known: Known) -> str:
    """Ask for the one fact that is left, with a way to work it out."""
    return f"{_question(start, card)} {_tip(start, card, known)}".strip()


def _tip(start: int, card: Card, known: Known) -> str:
    operation, goal = card
    size, whole = sorted((start, goal))
    if size == whole or size == (0 if operation in (ADD, SUBTRACT) else 1):
        return ""
    if operation in (ADD, SUBTRACT):
        return jumps.gap_tip(start, goal)
    if operation is DIVIDE and whole != 10 * size and shortcut_to(whole, size):
        return _("Try halving.") if whole == 2 * size else _("Keep halving. What have you divided by in all?")
    if not size % 10 and size > 10 and whole > 2 * size:
        return f"{_('Think in tens.')} {groups.how_many_make(size // 10, whole // 10)}"
    if (whole == 10 * size and (size > 2 or operation is DIVIDE)) or size == 10:
        return _("Think in tens.")
    if size == 11 and 22 < whole < 110:
        return _("Think of the pattern of the 11s.")
    if size == 2 and whole > 24:
        return _("Try halving.")
    steps = groups.how_many(size, whole, known, dividing=operation is DIVIDE).steps
    on_the_way = [worked.sum.result for worked in steps[:-1]]
    if whole == 5 * size and 10 * size in on_the_way:
        return _("10 groups of {size} make {ten}, and {whole} is half of that.").format(
            size=size, ten=10 * size, whole=whole
        )
    if near := min(on_the_way, key=lambda result: abs(whole - result), default=0):
        return _use(f"{chain(MULTIPLY, (near // size, size))} = {near}")
    if whole == 2 * size or (size == 2 and whole > 10):
        return _("Think of doubles.")
    return _("Count in steps of {size}.").format(size=size)


def _use(fact: str) -> str:
    return _("Use {fact} to help.").format(fact=fact)
