"""A puzzle as one whole number, in the code format.

Printed codes must open for ever. So a layout never changes, and this file keeps its own copy of every list
and limit that they depend on. Version 1 holds the first six kinds. Version 2 holds any dice and cards,
and has room for more kinds and operations at the end of its lists.
"""

from collections import Counter
from functools import lru_cache
from math import comb
from typing import NamedTuple

from tendice_edu.arithmetic.operations import Card, Dice, Operation

_VERSIONS = 4
_KINDS = ("find", "most", "every", "missing", "choose", "clear")
_WITH_HIDDEN_DIE = ("missing",)
_WITH_SEVERAL_CARDS = ("choose", "clear")
_OPERATIONS = ("add", "subtract", "multiply", "divide")
_LATER_KINDS = ("combine",)
_LATER_OPERATIONS = (*_OPERATIONS, "any")
_ROOM = 8
_SMALL_GOALS = 128
_LEVELS, _MOST_DICE, _MOST_CARDS, _HIGHEST_FACE, _HIGHEST_GOAL, _HIGHEST_TABLE = 5, 16, 4, 200, 1_000_000, 20
_SIX, _TWELVE = tuple(range(1, 7)), tuple(range(1, 13))
_ONE_TO_TWELVE, _FROM_ONE, _EVEN_STEPS, _TABLES, _ANY_SET = _FACE_FORMS = range(5)


class Fields(NamedTuple):
    kind: str
    level: int
    faces: Dice
    dice: tuple[int | None, ...]
    cards: tuple[Card, ...]


class LaterVersion(Exception):
    """The number is in a layout from after this one."""


class _Writer:
    """Builds a mixed-radix number. The first field is the least significant."""

    def __init__(self) -> None:
        self.number, self._scale = 0, 1

    def put(self, value: int, choices: int) -> None:
        if not 0 <= value < choices:
            raise ValueError(f"{value} does not fit a field of {choices}")
        self.number += value * self._scale
        self._scale *= choices


class _Reader:
    def __init__(self, number: int) -> None:
        self._number = number

    def take(self, choices: int) -> int:
        self._number, value = divmod(self._number, choices)
        return value


def pack(fields: Fields) -> int:
    kind, level, faces, dice, cards = fields
    out = _Writer()
    is_first = kind in _KINDS
    out.put(not is_first, _VERSIONS)
    out.put(*((_KINDS.index(kind), len(_KINDS)) if is_first else (_LATER_KINDS.index(kind), _ROOM)))
    out.put(level - 1, _LEVELS)
    out.put(faces != _SIX, 2)
    if faces != _SIX:
        for value, choices in _face_fields(faces):
            out.put(value, choices)
    out.put(len(dice) - 2, _MOST_DICE - 1)
    if not is_first:
        out.put(None in dice, 2)
    if None in dice:
        out.put(dice.index(None), len(dice))
    for die in dice:
        if die is not None:
            out.put(faces.index(die), len(faces))
    if kind in _WITH_SEVERAL_CARDS:
        out.put(len(cards) - 2, _MOST_CARDS - 1)
    elif not is_first:
        out.put(len(cards) - 1, _MOST_CARDS)
    for card in cards:
        if is_first:
            _put_card(out, card, dice, faces)
        else:
            _put_later_card(out, card)
    return out.number


def unpack(number: int) -> Fields:
    """Return the fields, or raise ValueError for a number that `pack` never gives."""
    source = _Reader(number)
    version = source.take(_VERSIONS) + 1
    if version > 2:
        raise LaterVersion
    kind = _KINDS[source.take(len(_KINDS))] if version == 1 else _listed(_LATER_KINDS, source)
    level = source.take(_LEVELS) + 1
    faces = _take_faces(source) if source.take(2) else _SIX
    count = source.take(_MOST_DICE - 1) + 2
    has_hidden_die = kind in _WITH_HIDDEN_DIE if version == 1 else source.take(2)
    hidden = source.take(count) if has_hidden_die else None
    dice = tuple(None if place == hidden else faces[source.take(len(faces))] for place in range(count))
    if version == 1:
        card_count = source.take(_MOST_CARDS - 1) + 2 if kind in _WITH_SEVERAL_CARDS else 1
        cards = tuple(_take_card(source, dice, faces) for _ in range(card_count))
    else:
        cards = tuple(_take_later_card(source) for _ in range(source.take(_MOST_CARDS) + 1))
    fields = Fields(kind, level, faces, dice, cards)
    if (
        faces[-1] > _HIGHEST_FACE
        or max(card.goal for card in cards) > _HIGHEST_GOAL
        or pack(fields) != number
    ):
        raise ValueError("not a puzzle")
    return fields


def _listed(names: tuple[str, ...], source: _Reader) -> str:
    place = source.take(_ROOM)
    if place >= len(names):
        raise LaterVersion
    return names[place]


def _put_later_card(out: _Writer, card: Card) -> None:
    out.put(_LATER_OPERATIONS.index(card.operation), _ROOM)
    out.put(card.goal >= _SMALL_GOALS, 2)
    out.put(card.goal, _HIGHEST_GOAL + 1 if card.goal >= _SMALL_GOALS else _SMALL_GOALS)


def _take_later_card(source: _Reader) -> Card:
    operation = Operation(_listed(_LATER_OPERATIONS, source))
    return Card(operation, source.take(_HIGHEST_GOAL + 1 if source.take(2) else _SMALL_GOALS))


# Version 1 stores a goal within what its dice could make, which keeps codes short, and any other in full.


def _put_card(out: _Writer, card: Card, dice: tuple[int | None, ...], faces: Dice) -> None:
    operation, in_full = _OPERATIONS.index(card.operation), len(_OPERATIONS)
    parts, rest = [], card.goal
    if card.operation == "multiply":
        for prime, most in _prime_powers(dice, faces):
            power = 0
            while power < most and rest % prime == 0:
                rest, power = rest // prime, power + 1
            parts.append((power, most + 1))
        fits = rest == 1
    else:
        parts.append((card.goal, _highest_goal(card.operation, dice, faces) + 1))
        fits = card.goal < parts[0][1]
    out.put(operation if fits else in_full, in_full + 1)
    for value, choices in parts if fits else [(operation, in_full), (card.goal, _HIGHEST_GOAL + 1)]:
        out.put(value, choices)


def _take_card(source: _Reader, dice: tuple[int | None, ...], faces: Dice) -> Card:
    in_full = len(_OPERATIONS)
    place = source.take(in_full + 1)
    if place == in_full:
        return Card(Operation(_OPERATIONS[source.take(in_full)]), source.take(_HIGHEST_GOAL + 1))
    operation, goal = _OPERATIONS[place], 1
    if operation == "multiply":
        for prime, most in _prime_powers(dice, faces):
            goal *= prime ** source.take(most + 1)
    else:
        goal = source.take(_highest_goal(operation, dice, faces) + 1)
    return Card(Operation(operation), goal)


def _highest_goal(operation: str, dice: tuple[int | None, ...], faces: Dice) -> int:
    values = [die or faces[-1] for die in dice]
    return sum(values) if operation == "add" else max(values)


def _prime_powers(dice: tuple[int | None, ...], faces: Dice) -> list[tuple[int, int]]:
    """Return each prime in the dice's product, with its power. A hidden die counts as any face up to 12."""
    powers: Counter[int] = Counter()
    for die in dice:
        powers.update(_primes(die or (60 if faces[-1] <= 6 else 27720)))
    return sorted(powers.items())


@lru_cache(maxsize=256)
def _primes(number: int) -> tuple[int, ...]:
    for prime in range(2, number + 1):
        if number % prime == 0:
            return (prime, *_primes(number // prime))
    return ()


# Faces are stored in the first of these forms that fits them.


@lru_cache(maxsize=64)
def _face_fields(faces: Dice) -> list[tuple[int, int]]:
    forms, first, last = len(_FACE_FORMS), faces[0], faces[-1]
    if faces == _TWELVE:
        return [(_ONE_TO_TWELVE, forms)]
    if last == len(faces):
        return [(_FROM_ONE, forms), (last - 1, _HIGHEST_FACE)]
    step = faces[1] - first if len(faces) > 1 else 1
    if faces == tuple(range(first, last + 1, step)):
        steps = (len(faces) - 1, (_HIGHEST_FACE - first) // step + 1)
        return [(_EVEN_STEPS, forms), (first - 1, _HIGHEST_FACE), (step - 1, _HIGHEST_FACE), steps]
    tables = tuple(t for t in range(2, _HIGHEST_TABLE + 1) if set(_table_faces((t,))) <= set(faces))
    if tables and _table_faces(tables) == faces:
        return [(_TABLES, forms), *_set_fields(tables, _HIGHEST_TABLE)]
    return [(_ANY_SET, forms), *_set_fields(faces, _HIGHEST_FACE)]


def _take_faces(source: _Reader) -> Dice:
    form = source.take(len(_FACE_FORMS))
    if form == _ONE_TO_TWELVE:
        return _TWELVE
    if form == _FROM_ONE:
        return tuple(range(1, source.take(_HIGHEST_FACE) + 2))
    if form == _EVEN_STEPS:
        first, step = source.take(_HIGHEST_FACE) + 1, source.take(_HIGHEST_FACE) + 1
        steps = source.take((_HIGHEST_FACE - first) // step + 1)
        return tuple(range(first, first + steps * step + 1, step))
    if form == _TABLES:
        return _table_faces(_take_set(source, _HIGHEST_TABLE))
    return _take_set(source, _HIGHEST_FACE)


def _table_faces(tables: Dice) -> Dice:
    multiples = {table * times for table in (1, *tables) for times in _TWELVE}
    return tuple(sorted(multiple for multiple in multiples if multiple <= _HIGHEST_FACE))


def _set_fields(members: Dice, highest: int) -> list[tuple[int, int]]:
    """Store a set as its largest member, its size, and its rank in the combinatorial number system."""
    *others, last = members
    rank = sum(comb(member - 1, place) for place, member in enumerate(others, 1))
    return [(last - 1, highest), (len(others), last), (rank, comb(last - 1, len(others)))]


def _take_set(source: _Reader, highest: int) -> Dice:
    members = [source.take(highest) + 1]
    others = source.take(members[0])
    rank = source.take(comb(members[0] - 1, others))
    for place in range(others, 0, -1):
        member = next(m for m in range(members[-1] - 1, 0, -1) if comb(m - 1, place) <= rank)
        rank -= comb(member - 1, place)
        members.append(member)
    return tuple(reversed(members))
