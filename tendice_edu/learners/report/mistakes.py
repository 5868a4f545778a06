"""Patterns in learners' mistakes, in a teacher's words."""

from collections import Counter
from collections.abc import Iterable

from tendice_edu.arithmetic.notation import operation_name
from tendice_edu.arithmetic.operations import ADD, ANY, DIVIDE, MULTIPLY, SUBTRACT
from tendice_edu.learners.store.records import Attempt, Mistake
from tendice_edu.locales import N_, _

_MIX_UPS = {
    ADD: N_("Adds when the card says “{operation}”"),
    SUBTRACT: N_("Subtracts when the card says “{operation}”"),
    MULTIPLY: N_("Multiplies when the card says “{operation}”"),
    DIVIDE: N_("Divides when the card says “{operation}”"),
}
_WAYS_TO_CALCULATE = {
    ADD: N_("Have them start from the largest die, and look for pairs that make ten."),
    SUBTRACT: N_("Have them take away one die at a time, and check by adding back."),
    MULTIPLY: N_("Build the product as an array, and go over the tables that it uses."),
    DIVIDE: N_("Have them check each division by multiplying back."),
    ANY: N_("Have them write the result of each step before they take the next."),
}
# For each reason: what the learner does, and what a teacher can do about it.
_PATTERNS = {
    "other_operation": ("", N_("Have them say the card’s sign aloud before they touch a die.")),
    "miscounted": (N_("Miscalculates when the card says “{operation}”"), ""),
    "negative": (
        N_("Takes away more than the largest die"),
        N_("Use a number line: start at the largest die and jump back."),
    ),
    "remainder": (
        N_("Divides with a remainder"),
        N_("Have them ask first: is the large number in the small number’s times table?"),
    ),
    "one_die": (N_("Uses only one die"), N_("Go over the rule: a removal needs at least two dice.")),
    "second_one": (
        N_("Uses a second 1 to multiply or divide"),
        N_("The maths is right. Go over the game’s rule: only one 1."),
    ),
    "not_most": (
        N_("Stops before the largest removal"),
        N_("Show how one large die can be swapped for two smaller ones."),
    ),
    "wrong_card": (
        N_("Picks a card that removes fewer dice"),
        N_("Have them try every card before they choose one."),
    ),
    "dice_left": (
        N_("Uses dice that another card needs"),
        N_("Have them start with the card that has the fewest ways."),
    ),
    "order_of_operations": (
        N_("Leaves out brackets that the order of operations needs"),
        N_("Have them underline the step that comes first, and put brackets round any that must go sooner."),
    ),
    "dice_unused": (
        N_("Leaves dice out when every die must be used"),
        N_("Show how spare dice can make 1 to multiply by, or 0 to add."),
    ),
    "below_zero": (
        N_("Takes a larger number from a smaller one"),
        N_("Have them work out each bracket first, and put the larger number before the minus sign."),
    ),
    "die_twice": (N_("Uses a die twice"), N_("Have them cross off each die as they use it.")),
}


def pattern_of(mistake: Mistake) -> Mistake | None:
    """Return the pattern that a mistake belongs to. A slip of the finger belongs to none."""
    if mistake.reason == "other_operation":
        return mistake if mistake.operation and mistake.used else None
    if mistake.reason in ("too_high", "too_low", "miscounted"):
        return Mistake("miscounted", mistake.operation) if mistake.operation else None
    return Mistake(mistake.reason) if mistake.reason in _PATTERNS else None


def patterns_in(attempts: Iterable[Attempt]) -> Counter[Mistake]:
    """Count the puzzles in which each pattern shows, so that one bad minute is not a habit."""
    return Counter(
        pattern
        for attempt in attempts
        for pattern in dict.fromkeys(map(pattern_of, attempt.mistakes))
        if pattern
    )


def commonest(counts: Counter[Mistake], most: int) -> list[tuple[Mistake, int]]:
    """Every class miscalculates, so at most two such lines are kept, to leave room for the telling ones."""
    crowding = [pattern for pattern, _count in counts.most_common() if pattern.reason == "miscounted"][2:]
    return [(pattern, count) for pattern, count in counts.most_common() if pattern not in crowding][:most]


def pattern_text(pattern: Mistake) -> str:
    sentence = _MIX_UPS[pattern.used] if pattern.used else _PATTERNS[pattern.reason][0]
    return _(sentence).format(operation=operation_name(pattern.operation) if pattern.operation else "")


def remedy(pattern: Mistake) -> str:
    if pattern.reason == "miscounted" and pattern.operation:
        return _(_WAYS_TO_CALCULATE[pattern.operation])
    return _(_PATTERNS[pattern.reason][1])
