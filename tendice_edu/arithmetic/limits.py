"""The limits on dice, faces and goals, and the reading of each from a user's input."""

import re
from collections.abc import Iterable
from operator import countOf
from typing import Any

from tendice_edu.arithmetic.operations import Card, Dice, descending, parse_operation
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import short_list, shown, whole_number
from tendice_edu.locales import _

MAX_DICE = 16
MAX_FACE = 200
MAX_GOAL = 1_000_000
SIX_SIDED: Dice = (1, 2, 3, 4, 5, 6)

_SPAN = re.compile(r"(\d+)(?:-|–|−|\.\.)(\d+)")


def parse_dice(dice: Any) -> Dice:
    """Return the dice, largest first."""
    # Plain lists of good dice skip the slower checks that word a refusal.
    if (
        type(dice) in (list, tuple)
        and 0 < len(dice) <= MAX_DICE
        and countOf(map(type, dice), int) == len(dice)
    ):
        ordered = sorted(dice, reverse=True)
        if ordered[0] <= MAX_FACE and ordered[-1] >= 1:
            return tuple(ordered)
    faces = (whole_number(die, _("A die"), 1, MAX_FACE) for die in short_list(dice, _("The dice"), MAX_DICE))
    return descending(faces)


def parse_goal(goal: Any) -> int:
    if type(goal) is int and 0 <= goal <= MAX_GOAL:
        return goal
    return whole_number(goal, _("The goal"), 0, MAX_GOAL)


def parse_card(operation: object, goal: object) -> Card:
    return Card(parse_operation(operation), parse_goal(goal))


def split_numbers(text: str) -> list[str]:
    """Split "6,3,2", "6 3 2" or "[6; 3; 2]"."""
    return re.findall(r"[^\s,;\[\]()]+", text)


def parse_faces(faces: Any) -> Dice:
    """Return a die's faces in rising order, repeats kept.

    None is 1 to 6, and one number n is 1 to n. Text may hold spans: "1-12", "2,4,10-12".
    """
    if faces is None:
        return SIX_SIDED
    if isinstance(faces, str):
        faces = faces if faces.strip().isdecimal() else _expand_spans(faces)
    if isinstance(faces, str) or not isinstance(faces, Iterable):
        faces = range(1, whole_number(faces, _("The number of faces"), 1, MAX_FACE) + 1)
    listed = short_list(faces, _("The faces"), MAX_FACE)
    if not listed:
        raise TenDiceError(_("A die needs faces. Give some, such as 1-6."))
    return tuple(sorted(whole_number(face, _("A face"), 1, MAX_FACE) for face in listed))


def _expand_spans(text: str) -> Iterable[object]:
    for part in split_numbers(re.sub(r"\s*(-|–|−|\.\.)\s*", r"\1", text)):
        if span := _SPAN.fullmatch(part):
            low, high = (whole_number(end, _("A face"), 1, MAX_FACE) for end in span.groups())
            if low > high:
                raise TenDiceError(
                    _("The faces “{span}” run backwards. Put the smaller number first.").format(
                        span=shown(part)
                    )
                )
            yield from range(low, high + 1)
        else:
            yield part
