"""Work that a teacher has set, on screen or on paper. What pupils did with it is in their own records."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum
from pathlib import Path
from typing import Any

from tendice_edu import storage
from tendice_edu.errors import FileError
from tendice_edu.learners.classroom import Classroom, Member
from tendice_edu.learners.store.records import Task, new_id, now
from tendice_edu.locales import _

FORMAT = "tendice-assignment"
VERSION = 1


class Solutions(StrEnum):
    """When a pupil may see a worked solution."""

    AT_ONCE = "at-once"
    AT_THE_END = "at-the-end"
    HELD = "held"


@dataclass(frozen=True)
class Assignment:
    """`options` are those of a link to the activity. `pupils` are keys, or None for the whole class.

    `codes` are the questions, in the runner's terms, and `own_codes` those of pupils who have their own.
    With neither, each pupil's `total` questions are chosen as they go. A game has a `total` of 0.
    """

    title: str
    activity: str
    total: int
    options: Mapping[str, str] = field(default_factory=dict)
    pupils: tuple[str, ...] | None = None
    codes: tuple[Any, ...] = ()
    own_codes: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    due: date | None = None
    solutions: Solutions = Solutions.AT_ONCE
    on_paper: bool = False
    closed: bool = False
    id: str = field(default_factory=new_id)
    made: datetime = field(default_factory=now)

    @property
    def task(self) -> Task:
        return Task(self.id, self.title, self.total)

    def is_for(self, key: str) -> bool:
        return self.pupils is None or key in self.pupils

    def codes_for(self, key: str) -> tuple[Any, ...]:
        return self.own_codes.get(key, self.codes)


def parse_assignment(content: bytes, name: str) -> Assignment:
    body = storage.load_document(content, name, FORMAT, VERSION)
    try:
        return Assignment(
            str(body["title"]),
            str(body["activity"]),
            int(body["total"]),
            {option: str(value) for option, value in body["options"].items()},
            None if body["pupils"] is None else tuple(map(str, body["pupils"])),
            tuple(body["codes"]),
            {key: tuple(codes) for key, codes in body["own_codes"].items()},
            None if body["due"] is None else date.fromisoformat(body["due"]),
            Solutions(body["solutions"]),
            body["on_paper"] is True,
            body["closed"] is True,
            Path(name).stem,
            datetime.fromisoformat(body["made"]).astimezone(),
        )
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise FileError(_("“{name}” is damaged. Set that work again.").format(name=name)) from error


class Assignments:
    """A classroom's assignments, a file each. `problems` names the damaged ones that were passed over."""

    def __init__(self, classroom: Classroom) -> None:
        self.classroom, self._folder = classroom, classroom.files / "assignments"
        self.problems: list[str] = []

    def all(self) -> list[Assignment]:
        """Return the newest first."""
        self.problems = []
        found = filter(None, map(self._read, self._folder.glob("[!.]*.json")))
        return sorted(found, key=lambda assignment: assignment.made, reverse=True)

    def find(self, assignment_id: str) -> Assignment | None:
        """The id may come from a stranger."""
        path = self._folder / f"{assignment_id}.json"
        is_plain = assignment_id.isascii() and assignment_id.isalnum() and len(assignment_id) < 100
        return self._read(path) if is_plain and storage.stamp(path) else None

    def members(self, assignment: Assignment) -> list[Member]:
        return [member for member in self.classroom.members() if assignment.is_for(member.key)]

    def keep(self, assignment: Assignment) -> None:
        body = vars(assignment) | {
            "due": assignment.due and str(assignment.due),
            "made": str(assignment.made),
        }
        content = storage.dump_document(FORMAT, VERSION, body)
        storage.write_atomically(self._folder / f"{assignment.id}.json", content, make_folder=True)

    def _read(self, path: Path) -> Assignment | None:
        try:
            return parse_assignment(storage.read_bytes(path), path.name)
        except FileError as error:
            self.problems.append(str(error))
            return None
