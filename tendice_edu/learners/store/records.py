"""The two kinds of line in a progress file: a profile, which says whose file it is, and an attempt."""

import json
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from tendice_edu.arithmetic.limits import MAX_DICE, MAX_FACE, MAX_GOAL
from tendice_edu.arithmetic.operations import OPERATIONS, Card, Dice, Operation
from tendice_edu.arithmetic.solver import Removal
from tendice_edu.inputs import person_name

FORMAT = "tendice-progress"
VERSION = 1
MAX_HINTS = 1000
MAX_SECONDS = 10**7
# An earlier time than this came from a clock that had been reset.
EARLIEST = datetime(2024, 1, 1, tzinfo=UTC)

T = TypeVar("T")

_OPERATIONS = {operation.value: operation for operation in OPERATIONS}


def now() -> datetime:
    return datetime.now(UTC)


def latest_believable() -> datetime:
    """A later time than this came from a clock that ran ahead, unless it is our own clock that is wrong."""
    moment = now()
    return moment + timedelta(days=1) if moment > EARLIEST else datetime(2999, 1, 1, tzinfo=UTC)


def new_id() -> str:
    return secrets.token_hex(8)


@dataclass(frozen=True, slots=True)
class Focus:
    """What practice is narrowed to. Empty means everything."""

    operations: tuple[Operation, ...] = ()
    tables: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.operations or self.tables)


@dataclass(frozen=True, slots=True)
class Profile:
    """The last profile in a file is the one that counts, so a change is one more line."""

    id: str
    name: str
    focus: Focus
    deleted: bool = False


class Mistake(NamedTuple):
    """One wrong try. `used` is the operation that would have made the dice right, if there is one."""

    reason: str
    operation: Operation | None = None
    used: Operation | None = None


@dataclass(frozen=True, slots=True)
class Attempt:
    """One puzzle, as one learner did it. `facts` are the removals that it practised."""

    id: str
    time: datetime
    code: str
    kind: str
    level: int
    difficulty: float
    dice: tuple[int | None, ...]
    cards: tuple[Card, ...]
    facts: tuple[Removal, ...]
    correct: bool
    seconds: float | None
    hints: int
    mistakes: tuple[Mistake, ...]

    @property
    def operations(self) -> tuple[Operation, ...]:
        return tuple(dict.fromkeys([card.operation for card in self.cards]))


def lines_of(profile: Profile | None, attempts: Iterable[Attempt]) -> bytes:
    """Return a line for each, in ASCII, which survives any editor's choice of encoding."""
    lines = [*([_profile_fields(profile)] if profile else []), *map(_attempt_fields, attempts)]
    return "".join(json.dumps(fields, separators=(",", ":")) + "\n" for fields in lines).encode()


def _profile_fields(profile: Profile) -> dict[str, object]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "learner": profile.id,
        "name": profile.name,
        "operations": profile.focus.operations,
        "tables": profile.focus.tables,
        "deleted": profile.deleted,
    }


def _attempt_fields(attempt: Attempt) -> dict[str, object]:
    return {
        "id": attempt.id,
        "time": attempt.time.isoformat(timespec="microseconds"),
        "code": attempt.code,
        "kind": attempt.kind,
        "level": attempt.level,
        "difficulty": attempt.difficulty,
        "dice": attempt.dice,
        "cards": attempt.cards,
        "facts": [(fact.operation, fact.goal, fact.dice) for fact in attempt.facts],
        "correct": attempt.correct,
        "seconds": attempt.seconds,
        "hints": attempt.hints,
        "mistakes": attempt.mistakes,
    }


# The readers below raise ValueError, TypeError or LookupError for a line that is damaged.


def profile_from(fields: dict[str, Any]) -> Profile:
    focus = Focus(
        tuple(_OPERATIONS[name] for name in fields.get("operations", ())),
        tuple(_number(table, 1, MAX_FACE) for table in fields.get("tables", ())),
    )
    deleted = _typed(fields.get("deleted", False), bool)
    return Profile(_typed(fields["learner"], str), person_name(fields["name"]), focus, deleted)


def attempt_from(fields: dict[str, Any]) -> Attempt:
    time = datetime.fromisoformat(fields["time"])
    cards = tuple(
        [_shared(Card(_OPERATIONS[name], _number(goal, 0, MAX_GOAL))) for name, goal in fields["cards"]]
    )
    difficulty, seconds = fields["difficulty"], fields["seconds"]
    if not (cards and 0 <= difficulty <= 10 and 1 < time.year < 9999):
        raise ValueError(fields)
    if seconds is not None and not 0 <= seconds <= MAX_SECONDS:
        raise ValueError(seconds)
    return Attempt(
        _typed(fields["id"], str),
        time if time.tzinfo else time.replace(tzinfo=UTC),
        _typed(fields["code"], str),
        _typed(fields["kind"], str),
        _number(fields["level"], 1, 5),
        difficulty,
        tuple([die if die is None else _number(die, 1, MAX_FACE) for die in fields["dice"]]),
        cards,
        tuple([_fact(*fact) for fact in fields["facts"]]),
        _typed(fields["correct"], bool),
        seconds,
        _number(fields["hints"], 0, MAX_HINTS),
        tuple([_mistake(*mistake) for mistake in fields["mistakes"]]),
    )


def _fact(operation: str, goal: int, dice: list[int]) -> Removal:
    values: Dice = tuple([_number(die, 1, MAX_FACE) for die in dice])
    _number(len(values), 2, MAX_DICE)
    return _shared(Removal(values, _OPERATIONS[operation], _number(goal, 0, MAX_GOAL)))


# A class meets the same few cards and facts thousands of times, and keeps each once.
_shared: Callable[[T], T] = lru_cache(maxsize=4096, typed=True)(lambda value: value)


def _mistake(reason: str, operation: str | None, used: str | None) -> Mistake:
    asked, instead = (None if name is None else _OPERATIONS[name] for name in (operation, used))
    return Mistake(_typed(reason, str), asked, instead)


def _typed(value: object, wanted: type[T]) -> T:
    if not isinstance(value, wanted):
        raise TypeError(value)
    return value


def _number(value: object, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise ValueError(value)
    return value
