"""Checks on the plain values that users pass in."""

import operator
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _

MAX_NAME_LENGTH = 200


def shown(value: object) -> str:
    """Return a bad value, short enough to quote in a message."""
    if isinstance(value, int) and value.bit_length() > 256:
        return "…"
    text = str(value)
    return text if len(text) <= 40 else text[:39] + "…"


def whole_number(value: Any, what: str, low: int, high: int) -> int:
    """Return the value as an int, or refuse it. `what` opens the message: "A die", "The level"."""
    try:
        number = int(value) if isinstance(value, str) else operator.index(value)
    except (TypeError, ValueError):
        number = None
    if number is None or isinstance(value, bool) or not low <= number <= high:
        raise TenDiceError(
            _("{what} must be a whole number from {low} to {high}, not “{value}”.").format(
                what=what, low=low, high=high, value=shown(value)
            )
        )
    return number


def one_of(value: object, what: str, choices: Iterable[str]) -> str:
    """Return the choice that the value names, in any letter case."""
    choices = list(choices)
    text = str(value).strip().casefold()
    if text not in choices:
        raise TenDiceError(
            _("{what} must be one of {choices}, not “{value}”.").format(
                what=what, choices=", ".join(choices), value=shown(value)
            )
        )
    return text


def short_list(values: Any, what: str, most: int) -> list[Any]:
    """Return the values as a list. Too many are refused without reading them all."""
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise TenDiceError(
            _("{what} must be a list in square brackets, not “{value}”.").format(
                what=what, value=shown(values)
            )
        )
    items = list(islice(values, most + 1))
    if len(items) > most:
        raise TenDiceError(_("{what}: that is too many. Give at most {most}.").format(what=what, most=most))
    return items


def person_name(value: object) -> str:
    """Return a name as typed, without outer spaces or control characters."""
    if not isinstance(value, str):
        raise TenDiceError(_("A name must be text in quotes, not {value}.").format(value=shown(value)))
    visible = "".join(" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in value)
    name = unicodedata.normalize("NFC", " ".join(visible.split()))
    if not name:
        raise TenDiceError(_("A name is empty. Type at least one letter."))
    if len(name) > MAX_NAME_LENGTH:
        raise TenDiceError(
            _("The name “{name}” is too long. Use at most {most} letters.").format(
                name=shown(name), most=MAX_NAME_LENGTH
            )
        )
    return name


def told_apart(names: Iterable[str]) -> tuple[str, ...]:
    """Number repeated names, so that two players called Sam become "Sam" and "Sam 2"."""
    result: list[str] = []
    for name in names:
        unique, number = name, 1
        while unique.casefold() in (taken.casefold() for taken in result):
            number += 1
            unique = f"{name[: MAX_NAME_LENGTH - 4]} {number}"
        result.append(unique)
    return tuple(result)
