"""Each pupil's records for one assignment, found without reading all the rest of their history."""

import re
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import IO

from tendice_edu import backlog, storage
from tendice_edu.errors import FileError
from tendice_edu.learners.classroom import Classroom, Member
from tendice_edu.learners.store.journal import Journal
from tendice_edu.learners.store.names import SUFFIX, is_progress_name
from tendice_edu.learners.store.progress import MAX_PROGRESS_BYTES, parse_line
from tendice_edu.learners.store.records import Ending, Outcome, Record, Task

PAPER = "paper"

_TASK = re.compile(rb'"task":\s*\[\s*("[^"]*")')
_LANDMARK_BYTES = 256
_TASKS_KEPT = 40


@dataclass(slots=True)
class _Span:
    """The part of a file that holds one task's lines and has not been parsed yet."""

    first: int
    start: int
    end: int = 0
    records: dict[str, Record] = field(default_factory=dict)


class _Index:
    """Where in one progress file each task's lines are. Only what was appended is searched again."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        self._stamp: object = None
        self._offset, self._foot = 0, b""
        self._spans: dict[bytes, _Span] = {}
        self._parsed: list[_Span] = []

    def records(self, task_id: str) -> list[Record]:
        name = f'"{task_id}"'.encode()
        with self._lock:
            if (stamp := storage.stamp(self._path)) is None:
                return []
            if stamp[1] > MAX_PROGRESS_BYTES:
                raise storage.too_large(self._path.name, MAX_PROGRESS_BYTES)
            span = self._spans.get(name)
            if stamp != self._stamp or (span and span.start < span.end):
                try:
                    with self._path.open("rb") as file:
                        self._search(file)
                        if span := self._spans.get(name):
                            self._parse(file, span, name, task_id)
                except OSError as error:
                    raise storage.file_problem(error, self._path) from error
                self._stamp = stamp
            return list(span.records.values()) if span else []

    def _search(self, file: IO[bytes]) -> None:
        file.seek(self._offset - len(self._foot))
        if file.read(len(self._foot)) != self._foot:
            # The file was edited or replaced.
            self._offset, self._foot, self._spans, self._parsed = file.seek(0), b"", {}, []
        content, offset = file.read(), self._offset
        # An editor may have saved our ASCII as UTF-16, and then no place in the text is one in the file.
        is_wide = b"\0" in content
        for name in set(_TASK.findall(content.replace(b"\0", b"") if is_wide else content)):
            start = 0 if is_wide else content.rfind(b"\n", 0, content.find(name)) + 1
            end = 0 if is_wide else content.find(b"\n", content.rfind(name)) + 1
            span = self._spans.setdefault(name, _Span(offset + start, offset + start))
            span.end = offset + (end or len(content))
        # A last line with no end may still be being written, and is searched again next time.
        whole = content.rfind(b"\n") + 1
        self._foot = (self._foot + content[max(0, whole - _LANDMARK_BYTES) : whole])[-_LANDMARK_BYTES:]
        self._offset += whole

    def _parse(self, file: IO[bytes], span: _Span, name: bytes, task_id: str) -> None:
        for line in file.read(span.end - file.seek(span.start)).splitlines():
            record = parse_line(line, self._path.name) if name in line or b"\0" in line else None
            if isinstance(record, Record):
                _keep(span.records, [record], task_id)
        span.start = min(span.end, self._offset)
        self._parsed = [*(other for other in self._parsed if other is not span), span]
        if len(self._parsed) > _TASKS_KEPT:
            oldest = self._parsed.pop(0)
            oldest.start, oldest.records = oldest.first, {}


_index = lru_cache(maxsize=2048)(_Index)


def _keep(latest: dict[str, Record], records: Iterable[Record], task_id: str) -> None:
    for record in records:
        earlier = latest.get(record.id)
        if record.task and record.task.id == task_id and (not earlier or record.revision > earlier.revision):
            latest[record.id] = record


def _files(classroom: Classroom, key: str, waiting: Iterable[Path]) -> set[Path]:
    if not classroom.is_served:
        return {classroom.folder / f"{key}{SUFFIX}"}
    folder = classroom.folder / key / "progress"
    files = {path for path in waiting if path.parent == folder}
    with suppress(OSError):
        files.update(path for path in folder.iterdir() if is_progress_name(path.name))
    return files


def task_records(
    classroom: Classroom, task_id: str, members: Iterable[Member], problems: list[str] | None = None
) -> dict[str, list[Record]]:
    """Return the latest revisions by member's key, oldest first, with those that wait for the disk.

    A file that cannot be read is passed over, and `problems` gets a sentence about it.
    """
    waiting = {work.path: work for work in backlog.waiting(classroom.folder) if isinstance(work, Journal)}
    found = {}
    for member in members:
        latest: dict[str, Record] = {}
        for path in _files(classroom, member.key, waiting):
            try:
                records = waiting[path].records if path in waiting else _index(path).records(task_id)
                _keep(latest, records, task_id)
            except FileError as error:
                if problems is not None:
                    problems.append(str(error))
        found[member.key] = sorted(latest.values(), key=lambda record: record.time)
    return found


def count_done(total: int, records: Iterable[Record]) -> int:
    """A question that can still be tried is not done. A game has no `total`, and never goes back to one."""
    return sum(one.ending is not Ending.OPEN if total else one.outcome is not Outcome.OPEN for one in records)


def by_place(task: Task, records: Iterable[Record]) -> dict[int, Record]:
    """Return the record that counts for each question. A game's turns are numbered as they came.

    What was done on screen comes before a mark from paper, and a mark that was withdrawn is none.
    """
    kept = [one for one in records if one.source != PAPER or one.outcome is not Outcome.OPEN]
    if not task.total:
        return dict(enumerate(kept))
    places: dict[int, Record] = {}
    for record in sorted(kept, key=lambda one: (one.outcome is Outcome.OPEN, one.source == PAPER)):
        if record.place < task.total:
            places.setdefault(record.place, record)
    return places
