"""Hints in three steps: a strategy, a picture, and all but the last step. They follow the explanation."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Self

from tendice_edu.arithmetic.notation import chain
from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT, Card, Dice, descending, value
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
from tendice_edu.explanations.hidden import comes_first
from tendice_edu.explanations.steps import Known
from tendice_edu.locales import N_, _, listing

_QUESTIONS = {
    ADD: N_("What do you add to {start} to make {goal}?"),
    SUBTRACT: N_("How much must you take from {start} to leave {goal}?"),
    MULTIPLY: N_("How many groups of {start} make {goal}?"),
    DIVIDE: N_("What must you divide {start} by to get {goal}?"),
}
_FOR_MOST = {
    ADD: N_("Small dice let you use more of them. Can you swap one big die for two small ones?"),
    SUBTRACT: N_("Start with a big die, and take small dice away, so that you can use more of them."),
    MULTIPLY: N_("Only dice that go into {goal} exactly can help. Small ones let you use more of them."),
    DIVIDE: N_("Start with a die in the {goal} times table. Can you divide it in more than one step?"),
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


def hints(card: Card, answer: Sequence[int], known: Known = ()) -> list[Hint]:
    """Lead to the largest removal."""
    dice = descending(answer)
    return [nudge(card, dice, most=True), *towards(card, dice, known)]


def nudge(card: Card, dice: Dice, *, most: bool = False) -> Hint:
    """Suggest a strategy, and name no die."""
    operation, goal = card
    if operation in (MULTIPLY, DIVIDE) and dice[1:] == (1,):
        text = _("Is there a die that shows {goal}? Think about which die would not change it.")
    elif operation is SUBTRACT and not goal:
        text = _("To make 0, take away as much as you start with.")
    elif operation is DIVIDE and goal == 1 and dice[0] == dice[1]:
        text = _("Any number divided by itself makes 1.")
    elif operation is DIVIDE and goal == 1:
        text = _("To make 1, look for a big die that you can make by multiplying other dice.")
    elif most and operation in (MULTIPLY, DIVIDE) and dice[2:] == (1,):
        text = _("One of these dice changes nothing when you multiply or divide, but it still counts.")
    elif most and len(dice) > 2:
        text = _(_FOR_MOST[operation])
    elif operation is ADD and len(dice) > 2:
        text = _("Add two dice. How far are you from {goal}? Look for dice that fill the gap.")
    elif operation is ADD:
        text = _("Pick a die smaller than {goal}, and count on to {goal}. Does another die fill the gap?")
    elif operation is SUBTRACT:
        text = _("Pick a die bigger than {goal}. How much must you take away to leave {goal}?")
    elif operation is DIVIDE:
        text = _("Count in steps of {goal}. Can you see one of those numbers on a die?")
    elif not goal % 5 and any(not die % 5 for die in dice):
        text = _("{goal} is in the 5 times table, so look for a die that is in it too.")
    else:
        text = _("Only dice that go into {goal} exactly can help. Which dice are those?")
    return Hint(text.format(goal=goal))


def towards(card: Card, dice: Dice, known: Known, refused: Iterable[Dice] = ()) -> list[Hint]:
    """Return the picture and the last hint. They name enough dice to rule out all that would be `refused`."""
    operation, goal = card
    order = route_to(dice, card, known).order
    if operation in (MULTIPLY, DIVIDE) and len(order) > 2 and order[-1] == 1:
        # All but the 1 would make the goal already, and leave nothing to work out.
        order = (*order[:-2], 1, order[-2])
    rivals = [Counter(other) for other in refused if len(other) == len(dice)]
    counts = range(1 + (len(dice) > 4), len(dice))
    count = next((n for n in counts if not any(Counter(order[:n]) <= rival for rival in rivals)), counts[-1])
    named, all_but_one = order[:count], order[:-1]
    blanks = (None,) * (len(dice) - count)
    text = _("Use {count} dice. Start with {dice}: {question}.")
    text = text.format(count=len(dice), dice=listing(named), question=_written(card, (*named, *blanks)))
    picture, so_far = _picture(card, named, len(blanks)), value(operation, all_but_one) or 0
    last = _last_step(so_far, card, known)
    shortcut = jumps.adding_shortcut(dice[0], dice[1], known) if operation is ADD else None
    if len(dice) > 2:
        start = _("Start with {calculation}. You need just one more die.")
        last = start.format(calculation=f"{chain(operation, all_but_one)} = {so_far}") + f" {last}"
    elif shortcut:
        tip = _use(shortcut.steps[0].written) if shortcut.steps[1:] else _("Think of doubles.")
        last = f"{_question(so_far, card)} {tip}"
        picture = picture if goal <= MOST_IN_FRAMES else NumberLine((so_far, goal), asking=True)
    return [Hint(text, picture), Hint(last)]


def towards_face(pool: Dice, card: Card, face: int, known: Known) -> list[Hint]:
    """Lead to a hidden die."""
    operation, goal = card
    picture: Model
    if comes_first(pool, card, face):
        undoing, numbers = ADD if operation is SUBTRACT else MULTIPLY, (goal, *pool) if goal else pool
        terms: tuple[int | None, ...] = (None, *pool)
        picture = (
            Bar(None, (*pool, goal) if goal else pool, left=bool(goal))
            if undoing is ADD
            else Family(None, numbers)
        )
        last = _("Work backwards from the goal. What is {calculation}?")
        last = last.format(calculation=chain(undoing, numbers))
    else:
        terms, picture, so_far = (*pool, None), _picture(card, pool, 1), value(operation, pool) or 0
        last = _last_step(so_far, card, known)
        if len(pool) > 1:
            seen = _("The dice that you can see make {total}.").format(total=so_far)
            last = f"{seen} {last}"
    if operation is SUBTRACT:
        first = _("A subtraction starts with the largest die. Can you see it, or is it the hidden one?")
    elif operation is DIVIDE:
        first = _("A division starts with the largest die. Can you see it, or is it the hidden one?")
    elif len(pool) == 1 and operation is ADD:
        first = _("The die that you can see is one part of {goal}. The hidden die is the other part.")
    elif len(pool) == 1:
        first = _("Think of the times table of the die that you can see. Where is {goal} in it?")
    elif operation is ADD:
        first = _("Add the dice that you can see. Then count on to {goal}.")
    else:
        first = _("Multiply the dice that you can see. What times that makes {goal}?")
    written = _("Write it down: {question}.").format(question=_written(card, terms))
    return [Hint(first.format(goal=goal)), Hint(written, picture), Hint(last)]


def _written(card: Card, terms: Iterable[int | None]) -> str:
    return f"{chain(card.operation, (term or '?' for term in terms))} = {card.goal}"


def _picture(card: Card, named: Dice, wanted: int) -> Model:
    (operation, goal), (first, *others), blanks = card, named, (None,) * wanted
    if operation is DIVIDE:
        return (
            Arrows(DIVIDE, (*named, *blanks), goal) if others or wanted > 1 else Family(first, (None, goal))
        )
    if operation is MULTIPLY:
        is_table = len(named) == wanted == 1 and 1 < first < goal
        return OpenArray(first, goal) if is_table else Family(goal, (*named, *blanks))
    if len(named) == wanted == 1 and goal:
        if operation is ADD and goal <= MOST_IN_FRAMES:
            return TenFrames(named, spaces=goal - first)
        return NumberLine(jumps.stops_between(first, goal), asking=True)
    if operation is ADD:
        return Bar(goal, (*named, *blanks))
    return Bar(first, (*others, *blanks, goal), left=True) if goal else Bar(first, (*others, *blanks))


def _question(start: int, card: Card) -> str:
    if start == card.goal:
        return _("Which number leaves {goal} as it is?").format(goal=card.goal)
    if start == 1 and card.operation is MULTIPLY:
        return groups.what_times(start, card.goal)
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
        stops = jumps.stops_between(start, goal)
        if len(stops) > 2:
            text = _("Stop at {stops} on the way, and add up your jumps.")
        elif whole - size >= 10:
            text = _("Think in tens.")
        else:
            text = _("Count on from {start}.") if operation is ADD else _("Count back from {start}.")
        return text.format(start=start, stops=listing(stops[1:-1]))
    if operation is DIVIDE and whole != 10 * size and groups.dividing_shortcut(whole, whole // size):
        return _("Try halving.")
    if 10 in (size, whole // size):
        return _("Think in tens.")
    on_the_way = [worked.sum.result for worked in groups.how_many(size, whole, known).steps[:-1]]
    if near := min(on_the_way, key=lambda result: abs(whole - result), default=0):
        return _use(f"{chain(MULTIPLY, (near // size, size))} = {near}")
    if whole == 2 * size or (size == 2 and whole > 10):
        return _("Think of doubles.")
    return _("Count in steps of {size}.").format(size=size)


def _use(fact: str) -> str:
    return _("Use {fact} to help.").format(fact=fact)
