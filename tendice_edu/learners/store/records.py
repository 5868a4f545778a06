"""The lines of a progress file: a profile, which says whose file it is, and a record of each question."""

import json
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from functools import lru_cache
from itertools import starmap
from typing import Any, NamedTuple, TypeVar

from tendice_edu.arithmetic.limits import MAX_DICE, MAX_FACE, MAX_GOAL
from tendice_edu.arithmetic.operations import ANY, OPERATIONS, Card, Operation
from tendice_edu.arithmetic.solver import Removal
from tendice_edu.inputs import person_name

FORMAT = "tendice-progress"
VERSION = 2
MAX_HINTS = 1000
MAX_SECONDS = 10**7
# An earlier time than this came from a clock that had been reset.
EARLIEST = datetime(2024, 1, 1, tzinfo=UTC)

T = TypeVar("T")

_OPERATIONS = {operation.value: operation for operation in OPERATIONS}
_ON_CARDS = _OPERATIONS | {ANY.value: ANY}
_MOST_PLACES = 5000
_OMITTED_IF_EMPTY = {"source", "task", "place", "skipped", "revision", "steps", "help"}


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
    version: int = VERSION


class Mistake(NamedTuple):
    """One wrong try. `used` is the operation that would have made the dice right, if there is one."""

    reason: str
    operation: Operation | None = None
    used: Operation | None = None


class Task(NamedTuple):
    """The assignment that a question belongs to. With its title here, a handed-in file needs nothing else.

    `total` is how many questions it has, or 0 for a game.
    """

    id: str
    title: str
    total: int


class Occasion(NamedTuple):
    """Where a question was met. `source` is an activity's name, "paper" or "code". `place` counts from 0."""

    id: str
    source: str
    seconds: float | None = None
    task: Task | None = None
    place: int = 0
    skipped: bool = False


class Ending(StrEnum):
    OPEN = "open"
    SOLVED = "solved"
    SHOWN = "shown"

    @classmethod
    def of(cls, over: bool, solved: bool) -> "Ending":
        return cls.SOLVED if solved else cls.SHOWN if over else cls.OPEN


_ENDINGS = {ending.value: ending for ending in Ending}


class Outcome(StrEnum):
    """Unaided is right at the first try, with no hint and no skip. Helped is right at the first try."""

    UNAIDED = "unaided"
    HELPED = "helped"
    WRONG = "wrong"
    OPEN = "open"


# Looking a member up in its enum takes longer than all the rest of `outcome`.
_UNAIDED, _HELPED, _WRONG, _OPEN = Outcome


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """One question, as one learner did it. `correct` means right at the first try.

    It is written again after each hint and wrong try, and the highest `revision` of an `id` counts.
    """

    id: str
    time: datetime
    correct: bool
    seconds: float | None
    hints: int
    mistakes: tuple[object, ...]
    ending: Ending = Ending.SOLVED
    source: str = "practice"
    task: Task | None = None
    place: int = 0
    skipped: bool = False
    revision: int = 0

    @property
    def outcome(self) -> Outcome:
        if self.correct:
            return _HELPED if self.hints or self.skipped else _UNAIDED
        return _OPEN if not self.mistakes and self.ending is Ending.OPEN else _WRONG


@dataclass(frozen=True, slots=True, kw_only=True)
class Attempt(Record):
    """A dice puzzle. `facts` are the removals that it practised, and `steps` replay it from its code."""

    code: str
    kind: str
    level: int
    difficulty: float
    dice: tuple[int | None, ...]
    cards: tuple[Card, ...]
    facts: tuple[Removal, ...]
    mistakes: tuple[Mistake, ...]
    steps: tuple[Any, ...] = ()

    @property
    def operations(self) -> tuple[Operation, ...]:
        if len(self.cards) == 1:
            return self.cards[0][:1]
        return tuple(dict.fromkeys([card.operation for card in self.cards]))


@dataclass(frozen=True, slots=True, kw_only=True)
class Recall(Record):
    """A question without dice. `topic` is a language's code, or "facts". `mistakes` are the wrong answers.

    `items` are the words, or the facts' keys, that it gave evidence of, each with whether it went well.
    `help` names the steps of "I'm stuck" that were taken in a game. They never change the outcome.
    """

    topic: str
    question: str
    solution: str
    items: tuple[tuple[str, bool], ...]
    mistakes: tuple[str, ...]
    help: tuple[str, ...] = ()


def result_of(record: Record) -> dict[str, object]:
    """Return a row of a screen's `results`."""
    if isinstance(record, Attempt):
        operation, goal = record.cards[0]
        asked = {"code": record.code, "kind": record.kind, "level": record.level}
        asked |= {"dice": list(record.dice), "operation": operation.value, "goal": goal}
    else:
        assert isinstance(record, Recall)
        asked = {"topic": record.topic, "question": record.question, "solution": record.solution}
    return asked | {
        "outcome": record.outcome.value,
        "correct": record.correct,
        "solved": record.ending is Ending.SOLVED,
        "wrong_tries": len(record.mistakes),
        "hints": record.hints,
        "seconds": record.seconds,
    }


def lines_of(profile: Profile | None, records: Iterable[Record]) -> bytes:
    """Return a line for each, in ASCII, which survives any editor's choice of encoding."""
    lines = [*([_profile_fields(profile)] if profile else []), *map(_record_fields, records)]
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


def _record_fields(record: Record) -> dict[str, object]:
    fields = {name: getattr(record, name) for name in record.__dataclass_fields__}
    fields["time"] = record.time.isoformat(timespec="microseconds")
    if isinstance(record, Attempt):
        fields["facts"] = [(fact.operation, fact.goal, fact.dice) for fact in record.facts]
    return {name: value for name, value in fields.items() if value or name not in _OMITTED_IF_EMPTY}


# The readers below raise ValueError, TypeError or LookupError for a line that is damaged.


def profile_from(fields: dict[str, Any]) -> Profile:
    focus = Focus(
        tuple(_OPERATIONS[name] for name in fields.get("operations", ())),
        tuple(_number(table, 1, MAX_FACE) for table in fields.get("tables", ())),
    )
    deleted, name = _typed(fields.get("deleted", False), bool), person_name(fields["name"])
    return Profile(_typed(fields["learner"], str), name, focus, deleted, fields["version"])


def _unfrozen(kind: type[Record]) -> Callable[[], Any]:
    """Return a twin to fill in, which then takes the kind as its class. A frozen __init__ is far slower."""
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type(f"Unfrozen{kind.__name__}", (kind,), plain | {"__slots__": ()})


_new_attempt, _new_recall = _unfrozen(Attempt), _unfrozen(Recall)


def record_from(fields: dict[str, Any]) -> Record:
    """A report runs this for every line of a class, so the checks of single values are written in place."""
    record = _recall(fields) if "topic" in fields else _attempt(fields)
    time = datetime.fromisoformat(fields["time"])
    record.time = time if time.tzinfo else time.replace(tzinfo=UTC)
    record.id = fields["id"]
    record.correct = correct = fields["correct"]
    record.seconds = seconds = fields["seconds"]
    record.hints = hints = fields["hints"]
    record.place = place = fields.get("place", 0)
    record.revision = revision = fields.get("revision", 0)
    record.skipped = fields.get("skipped", False)
    if not (
        type(record.id) is str
        and type(correct) is type(record.skipped) is bool
        and type(hints) is type(place) is type(revision) is int
        and 1 < time.year < 9999
        and (seconds is None or 0 <= seconds <= MAX_SECONDS)
        and 0 <= hints <= MAX_HINTS
        and 0 <= place <= _MOST_PLACES
        and 0 <= revision <= 10**6
    ):
        raise ValueError(fields)
    # Version 1 did not say whether a miss was put right.
    record.ending = _ENDINGS[fields.get("ending", "solved" if correct else "shown")]
    record.source = _name(fields.get("source", "practice"))
    record.task = _task(*fields["task"]) if "task" in fields else None
    record.__class__ = Recall if "topic" in fields else Attempt
    frozen: Record = record
    return frozen


def _attempt(fields: dict[str, Any]) -> Any:
    attempt = _new_attempt()
    attempt.code = fields["code"]
    attempt.kind = _kind(fields["kind"])
    attempt.level = level = fields["level"]
    attempt.difficulty = fields["difficulty"]
    attempt.dice = tuple(fields["dice"])
    attempt.cards = tuple(starmap(_card, fields["cards"]))
    attempt.facts = tuple([_fact(operation, goal, *dice) for operation, goal, dice in fields["facts"]])
    attempt.mistakes = tuple(starmap(_mistake, fields["mistakes"]))
    attempt.steps = ()
    if "steps" in fields:
        attempt.steps = tuple([tuple(step) if type(step) is list else step for step in fields["steps"]])
    for die in attempt.dice:
        if not ((type(die) is int and 1 <= die <= MAX_FACE) or die is None):
            raise ValueError(die)
    is_graded = type(level) is int and 1 <= level <= 5 and 0 <= attempt.difficulty <= 10
    if not (is_graded and attempt.cards and type(attempt.code) is str):
        raise ValueError(fields)
    return attempt


def _recall(fields: dict[str, Any]) -> Any:
    recall = _new_recall()
    recall.topic = _name(fields["topic"])
    recall.question = _text(fields["question"])
    recall.solution = _text(fields["solution"])
    recall.items = tuple(starmap(_item, fields["items"]))
    recall.mistakes = tuple(map(_text, _typed(fields["mistakes"], list)))
    recall.help = tuple(map(_name, _typed(fields["help"], list))) if "help" in fields else ()
    return recall


def _text(value: object) -> str:
    """JSON can spell half of an emoji, which no page or file could hold."""
    return _typed(value, str).encode(errors="replace").decode()


# A class meets the same few cards and facts thousands of times. Each is checked once, and kept once.
_once = lru_cache(maxsize=2**14, typed=True)
_name = _once(_text)


@_once
def _kind(kind: str) -> str:
    return _typed(kind, str)


@_once
def _task(task_id: str, title: str, total: int) -> Task:
    return Task(_text(task_id), _text(title), _number(total, 0, _MOST_PLACES))


@_once
def _item(item: str, went_well: bool) -> tuple[str, bool]:
    return _text(item), _typed(went_well, bool)


@_once
def _card(operation: str, goal: int) -> Card:
    return Card(_ON_CARDS[operation], _number(goal, 0, MAX_GOAL))


@_once
def _fact(operation: str, goal: int, *dice: int) -> Removal:
    _number(len(dice), 2, MAX_DICE)
    return Removal(
        tuple([_number(die, 1, MAX_FACE) for die in dice]), _OPERATIONS[operation], _number(goal, 0, MAX_GOAL)
    )


@_once
def _mistake(reason: str, operation: str | None, used: str | None) -> Mistake:
    asked, instead = (None if name is None else _ON_CARDS[name] for name in (operation, used))
    return Mistake(_typed(reason, str), asked, instead)


def _typed(value: object, wanted: type[T]) -> T:
    if not isinstance(value, wanted):
        raise TypeError(value)
    return value


def _number(value: object, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise ValueError(value)
    return value
