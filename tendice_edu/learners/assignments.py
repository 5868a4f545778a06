"""Work that a teacher has set, on screen or on paper. What pupils did with it is in their own records."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import Any

from tendice_edu import storage
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.inputs import MAX_NAME_LENGTH
from tendice_edu.learners.classroom import Classroom, Member
from tendice_edu.learners.store import mentions, watchers
from tendice_edu.learners.store.records import Task, new_id, now
from tendice_edu.locales import _
from tendice_edu.puzzles.puzzle import MAX_PUZZLES

FORMAT = "tendice-assignment"
VERSION = 1
OWN_LEVEL = "own"
"""The option "level" of work that suits each pupil."""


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
    `released_from` is how the solutions were held back until the teacher showed them.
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
    released_from: Solutions | None = None

    @property
    def task(self) -> Task:
        return Task(self.id, self.title, self.total)

    def is_for(self, key: str) -> bool:
        return self.pupils is None or key in self.pupils

    def codes_for(self, key: str) -> tuple[Any, ...]:
        return self.own_codes.get(key, self.codes)

    def task_for(self, key: str) -> Task:
        """A pupil who has their own questions may have fewer than `total`."""
        return Task(self.id, self.title, len(self.codes_for(key)) or self.total)

    def shows_solutions(self, all_done: bool) -> bool:
        return self.solutions is Solutions.AT_ONCE or (all_done and self.solutions is Solutions.AT_THE_END)

    def encode(self) -> bytes:
        body = vars(self) | {"due": self.due and str(self.due), "made": str(self.made)}
        return storage.dump_document(FORMAT, VERSION, body)


def parse_assignment(content: bytes, name: str) -> Assignment:
    body = storage.load_document(content, name, FORMAT, VERSION)
    try:
        assignment = Assignment(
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
            Solutions(body["released_from"]) if body.get("released_from") else None,
        )
        # No record could hold more questions, or half of an emoji.
        if not (0 <= assignment.total <= MAX_PUZZLES and len(assignment.title) <= MAX_NAME_LENGTH):
            raise ValueError(body)
        assignment.encode()
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise FileError(_("“{name}” is damaged. Set that work again.").format(name=name)) from error
    return assignment


@lru_cache(maxsize=512)
def _stored(path: Path, _stamp: object) -> Assignment:
    """Every pupil's home page reads them all."""
    return parse_assignment(storage.read_bytes(path), path.name)


class Assignments:
    """A classroom's assignments, a file each. `problems` names the damaged ones that were passed over."""

    def __init__(self, classroom: Classroom) -> None:
        self.classroom, self._folder = classroom, classroom.files / mentions.ASSIGNMENTS
        self.problems: list[str] = []

    def all(self) -> list[Assignment]:
        """Return the newest first."""
        self.problems = []
        found = filter(None, map(self._read, self._folder.glob("[!.]*.json")))
        return sorted(found, key=lambda assignment: assignment.made, reverse=True)

    def find(self, assignment_id: str) -> Assignment | None:
        path = self._path(assignment_id)
        return self._read(path) if path and storage.stamp(path) else None

    def _path(self, assignment_id: str) -> Path | None:
        """The id may come from a stranger."""
        is_plain = assignment_id.isascii() and assignment_id.isalnum() and len(assignment_id) < 100
        return self._folder / f"{assignment_id}.json" if is_plain else None

    def free_title(self, title: str, longest: int) -> str:
        """Return the title, with a number if other work has it already."""
        taken, free, number = {one.title for one in self.all()}, title[:longest], 1
        stem = re.sub(r" \(\d\d?\)$", "", title)
        while free in taken:
            number += 1
            free = f"{stem[: longest - len(f' ({number})')]} ({number})"
        return free

    def members(self, assignment: Assignment) -> list[Member]:
        return [member for member in self.classroom.members() if assignment.is_for(member.key)]

    def open_for(self, key: str) -> list[Assignment]:
        """Return what a pupil can do on a screen, the most urgent first."""
        mine = (one for one in self.all() if one.is_for(key) and not (one.closed or one.on_paper))
        return sorted(mine, key=lambda assignment: assignment.due or date.max)

    def stamp(self, assignment_id: str | None = None) -> object:
        """Return what changes whenever this assignment does, or else any of them, in any process."""
        if assignment_id is not None:
            return (path := self._path(assignment_id)) and storage.stamp(path)
        return sorted((path.name, storage.stamp(path)) for path in self._folder.glob("[!.]*.json"))

    def keep(self, assignment: Assignment) -> None:
        content = assignment.encode()
        if len(content) > storage.MAX_FILE_BYTES:
            raise TenDiceError(_("That is too much work to set at once. Choose fewer pupils or questions."))
        storage.write_atomically(self._folder / f"{assignment.id}.json", content, make_folder=True)
        watchers.tell(self._folder)

    def change(self, assignment_id: str, **changes: Any) -> Assignment:
        """Change it as it now is, which another of the teacher's pages may have altered."""
        with mentions.EDITING:
            if (current := self.find(assignment_id)) is None:
                raise TenDiceError(_("That work has been deleted."))
            self.keep(changed := replace(current, **changes))
        return changed

    def add_codes(self, assignment_id: str, codes: Mapping[str, tuple[Any, ...]]) -> Assignment:
        """Remember the questions of pupils who had none."""
        with mentions.EDITING:
            current = self.find(assignment_id)
            return self.change(assignment_id, own_codes={**codes, **(current.own_codes if current else {})})

    def delete(self, assignment: Assignment) -> None:
        """What pupils did stays in their records."""
        with mentions.EDITING:
            storage.remove(self._folder / f"{assignment.id}.json")
        watchers.tell(self._folder)

    def watch(self, method: Callable[[], None]) -> None:
        """Call a method after each change that this process makes, for as long as its object lives."""
        watchers.watch(self._folder, method)

    def _read(self, path: Path) -> Assignment | None:
        try:
            return _stored(path, storage.stamp(path))
        except FileError as error:
            self.problems.append(str(error))
            return None
