"""School notation, in the signs of the language being spoken."""

import re
from collections.abc import Iterable

from tendice_edu.arithmetic.operations import ADD, ANY, DIVIDE, MULTIPLY, SUBTRACT, Card, Operation
from tendice_edu.locales import N_, _, listing, ngettext, pgettext, voice

_NAMES = {
    ADD: N_("Add"),
    SUBTRACT: N_("Subtract"),
    MULTIPLY: N_("Multiply"),
    DIVIDE: N_("Divide"),
    ANY: N_("Any signs"),
}
_TASKS = {
    ADD: N_("Add to make {goal}"),
    SUBTRACT: N_("Subtract to make {goal}"),
    MULTIPLY: N_("Multiply to make {goal}"),
    DIVIDE: N_("Divide to make {goal}"),
    ANY: N_("Any signs to make {goal}"),
}
_SIGN = re.compile(r"(?<=[\d?□)] )[+−×·*÷:/=≟](?= [\d?□(])")
_BRACKET = re.compile(r"\((?=\(*\d+ [+−×·*÷:/] )|(?<=[\d)])\)")
# A question mark that ends a sentence follows a letter, a digit or, in French, a no-break space.
_BLANK = re.compile(r"(?<![^ ])[?□]")


def sign(operation: Operation) -> str:
    multiply, divide = tuple(voice().signs)
    return {ADD: "+", SUBTRACT: "−", MULTIPLY: multiply, DIVIDE: divide}[operation]


def tables_text(tables: tuple[int, ...]) -> str:
    return ngettext("{tables} times table", "{tables} times tables", len(tables)).format(
        tables=listing(tables)
    )


def operation_name(operation: Operation) -> str:
    return _(_NAMES[operation])


def card_text(card: Card) -> str:
    """Say what a card asks: "Add to make 7"."""
    return _(_TASKS[card.operation]).format(goal=card.goal)


def chain(operation: Operation, terms: Iterable[object]) -> str:
    """Join terms in the order given: "6 − 2 − 1"."""
    return f" {sign(operation)} ".join(map(str, terms))


def written(card: Card, dice: Iterable[int]) -> str:
    """Write a removal, largest die first: "6 − 2 − 1 = 3"."""
    return f"{chain(card.operation, sorted(dice, reverse=True))} = {card.goal}"


def spoken(text: str) -> str:
    """Put signs into words, since a voice skips some and reads 6 : 3 as a time."""
    words = {
        "+": pgettext("read aloud", "plus"),
        "−": pgettext("read aloud", "minus"),
        **dict.fromkeys("×·*", pgettext("read aloud", "times")),
        **dict.fromkeys("÷:/", pgettext("read aloud", "divided by")),
        **dict.fromkeys("=≟", pgettext("read aloud", "equals")),
    }
    if "(" in _BRACKET.findall(text):
        words["("] = pgettext("read aloud", "open bracket") + ", "
        words[")"] = ", " + pgettext("read aloud", "close bracket") + ","
        text = re.sub(f"{_SIGN.pattern}|{_BRACKET.pattern}", lambda found: words[found[0]], text)
    return _BLANK.sub(pgettext("read aloud", "what"), _SIGN.sub(lambda found: words[found[0]], text))
