"""What a user asks the generator for, checked."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from tendice_edu.arithmetic.facts import LARGEST_BOND
from tendice_edu.arithmetic.limits import MAX_FACE, MAX_GOAL, parse_faces, parse_goal
from tendice_edu.arithmetic.operations import DIVIDE, MULTIPLY, OPERATIONS, Dice, Operation, parse_operation
from tendice_edu.arithmetic.solver import Removal
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import one_of, short_list, whole_number
from tendice_edu.locales import _
from tendice_edu.puzzles.kinds import KINDS, MIXED
from tendice_edu.puzzles.kinds.drafter import TABLE_LENGTH
from tendice_edu.puzzles.puzzle import LEVELS

T = TypeVar("T")

USUAL_LEVEL = 2
HIGHEST_TABLE = 20
_SIDES_FOR_GOALS = ((30, 6), (72, 12), (150, 20), (MAX_GOAL, 50))
_EVERYTHING = ("mixed", "all")
_SPAN = re.compile(r"(\d{1,2})[-–](\d{1,2})")
_LONGEST_TYPED = 500
_THROUGH = re.compile(r"(?<=\d)s?\s*(?:[-–—−]|\.\.|to|à|a|al|bis)\s*[x×]?(?=\d)", re.IGNORECASE)
_AROUND_TABLES = re.compile(
    r"(?<![^\W\d])(?:and|et|y|und|the|times|tables?|tablas?|del?|x|reihen?)(?![^\W\d])"
    r"|(?<=\d)(?:['’]?s|er-?(?:reihen?)?)\b|[&+/×*·]",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Recipe:
    kinds: tuple[str, ...]
    operations: tuple[Operation, ...]
    levels: tuple[int, ...]
    faces: Dice
    tables: tuple[int, ...] = ()
    goal: int | None = None


def parse_recipe(
    kind: Any = None,
    operation: Any = None,
    level: Any = None,
    faces: Any = None,
    tables: Any = None,
    goal: Any = None,
) -> Recipe:
    """Check a request. A kind, an operation or a level may be one, a list, or text with commas."""
    kinds = _chosen("find" if kind is None else kind, _("The kinds"), tuple(KINDS), parse_kind, MIXED)
    levels = _chosen(USUAL_LEVEL if level is None else level, _("The levels"), LEVELS, parse_level)
    own = {name: KINDS[name].operation for name in kinds if KINDS[name].operation}
    if operation is None or (isinstance(operation, str) and operation.strip().casefold() in own.values()):
        operation = "all"
    operations = _chosen(operation, _("The operations"), OPERATIONS, parse_operation)
    if own and (tables is not None or (len(own) == len(kinds) and operations != OPERATIONS)):
        message = _("The kind “{kind}” uses every operation. Leave out the operation and the tables.")
        raise TenDiceError(message.format(kind=next(iter(own))))
    if goal is not None and len(own) < len(kinds):
        message = _(
            "A goal can be chosen only for the kind “{kind}”. Choose that kind, or leave out the goal."
        )
        raise TenDiceError(message.format(kind=", ".join(name for name in KINDS if KINDS[name].operation)))
    if goal is not None:
        goal = parse_goal(goal)
        sides = next(sides for highest, sides in _SIDES_FOR_GOALS if goal <= highest)
        return Recipe(kinds, operations, levels, distinct_faces(sides if faces is None else faces), goal=goal)
    if tables is None:
        return Recipe(kinds, operations, levels, distinct_faces(faces))
    chosen = parse_tables(tables)
    if operations == OPERATIONS:
        operations = (MULTIPLY, DIVIDE)
    if MULTIPLY not in operations and DIVIDE not in operations:
        raise TenDiceError(
            _("Times tables are for multiplying and dividing. Choose one of those, or leave out the tables.")
        )
    suited = _faces_for(chosen, operations) if faces is None else distinct_faces(faces)
    return Recipe(kinds, operations, levels, suited, chosen)


def parse_kind(kind: object) -> str:
    return one_of(kind, _("The kind"), KINDS)


def parse_level(level: object) -> int:
    return whole_number(level, _("The level"), LEVELS[0], LEVELS[-1])


def parse_tables(tables: Any) -> tuple[int, ...]:
    """Return times tables in rising order. Text may be as teachers type it: "6 and 7", "6s", "x7", "6-9"."""
    if isinstance(tables, str) and len(tables) <= _LONGEST_TYPED:
        numbers = _AROUND_TABLES.sub(" ", _THROUGH.sub("-", unicodedata.normalize("NFKC", tables)))
        tables = numbers if numbers.strip() else tables
    return _chosen(tables, _("The tables"), tuple(range(1, HIGHEST_TABLE + 1)), _parse_table)


def faces_around(fact: Removal, level: int) -> Dice:
    """Return faces among which the fact's dice do not stand out."""
    if fact.operation in (MULTIPLY, DIVIDE):
        factors = fact.dice if fact.operation is MULTIPLY else fact.dice[-1:]
        return tuple(sorted({*_faces_for(factors, (fact.operation,)), *fact.dice}))
    return tuple(range(1, max(10 if level < 3 else LARGEST_BOND, *fact.dice) + 1))


def distinct_faces(faces: Any) -> Dice:
    return tuple(sorted(set(parse_faces(faces))))


def _parse_table(table: object) -> int:
    return whole_number(table, _("A times table"), 1, HIGHEST_TABLE)


def _faces_for(tables: tuple[int, ...], operations: tuple[Operation, ...]) -> Dice:
    """Multiplying needs the factors. Dividing needs the products too."""
    times = range(1, TABLE_LENGTH + 1)
    if DIVIDE not in operations:
        return tuple(range(1, max(TABLE_LENGTH, *tables) + 1))
    products = {table * factor for table in (1, *tables) for factor in times}
    return tuple(sorted(product for product in products if product <= MAX_FACE))


def _chosen(
    value: Any, what: str, choices: tuple[T, ...], parse: Callable[[object], T], mixed: tuple[T, ...] = ()
) -> tuple[T, ...]:
    """Return the choices that the value names, each once and in their usual order."""
    if isinstance(value, str):
        if value.strip().casefold() in _EVERYTHING:
            return mixed or choices
        value = _words(value)
    named = [
        parse(item) for item in (short_list(value, what, 100) if isinstance(value, Iterable) else [value])
    ]
    if not named:
        raise TenDiceError(_("{what}: the list is empty. Give at least one.").format(what=what))
    return tuple(choice for choice in choices if choice in named)


def _words(text: str) -> Iterable[object]:
    for word in re.findall(r"[^\s,;\[\]]+", text):
        span = _SPAN.fullmatch(word)
        yield from range(int(span[1]), int(span[2]) + 1) or [word] if span else [word]
