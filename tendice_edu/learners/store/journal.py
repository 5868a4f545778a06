"""One learner's progress file. Lines are only ever added, and what cannot be written yet waits in memory."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import IO, Any, TypeVar

from tendice_edu import backlog, storage
from tendice_edu.errors import FileError
from tendice_edu.learners.store import watchers
from tendice_edu.learners.store.appender import appending
from tendice_edu.learners.store.progress import Progress, is_blank, parse_line
from tendice_edu.learners.store.records import VERSION, Attempt, Focus, Profile, Record, lines_of, new_id

_LANDMARK_BYTES = 256
R = TypeVar("R", bound=Record)


class Journal(backlog.Stored):
    """The file at `path`. It is made on the first write, for a learner called `name`, unless `is_erased`."""

    def __init__(
        self, path: Path, name: str, learner_id: str | None = None, is_erased: Callable[[], bool] = bool
    ) -> None:
        super().__init__(path)
        self._is_erased, self.has_had_file = is_erased, False
        self._newcomer = Profile(learner_id or new_id(), name, Focus())
        self.forget()
        self.refresh()

    def forget(self) -> None:
        """Drop all that is in memory, saved or not."""
        with self.lock:
            self._unsaved: list[Record] = []
            self._changes: dict[str, Any] | None = None
            self._start_again()
            self.abandon()

    def _start_again(self, content: bytes = b"") -> None:
        progress = Progress(self.path.name)
        progress.read(content)
        progress.add(self._unsaved)
        self.progress = progress
        self._offset, self._head, self._foot, self._torn = 0, b"", b"", False

    @property
    def profile(self) -> Profile:
        return replace(self.progress.profile or self._newcomer, **self._changes or {})

    @property
    def attempts(self) -> list[Attempt]:
        """Every attempt, saved or not, oldest first. The list is the journal's own."""
        return self.progress.attempts

    @property
    def records(self) -> list[Record]:
        """The latest revision of every question of any kind, oldest first."""
        with self.lock:
            return list(self.progress.known.values())

    def damage(self) -> list[str]:
        return self.progress.damage(torn=self._torn)

    def refresh(self) -> None:
        """Read what other tabs and processes have added."""
        with self.lock:
            try:
                with self.path.open("rb") as file:
                    self._catch_up(file)
            except (FileNotFoundError, NotADirectoryError):
                if self._offset:
                    self._start_again()
            except OSError as error:
                raise storage.file_problem(error, self.path) from error

    def synchronise(self) -> None:
        """Read and write what can be. A disk that has gone away must not stop a learner."""
        try:
            self.refresh()
        except storage.NewerFormat:
            raise
        except FileError:
            pass
        self.save()

    def _catch_up(self, file: IO[bytes]) -> None:
        size = file.seek(0, os.SEEK_END)
        file.seek(0)
        head = file.read(len(self._head))
        file.seek(self._offset - len(self._foot))
        # The file may have been edited or replaced since it was last read.
        same = 0 < self._offset <= size and (head, file.read(len(self._foot))) == (self._head, self._foot)
        content = file.read(size - file.seek(self._offset if same else 0))
        end = max(content.rfind(b"\n"), content.rfind(b"\r", 0, -1)) + 1
        whole, rest = content[:end], content[end:]
        if same:
            self.progress.read(whole)
        else:
            self._start_again(whole)
        self._offset, self.has_had_file = self._offset + end, True
        self._head = (self._head + whole[:_LANDMARK_BYTES])[:_LANDMARK_BYTES]
        self._foot = (self._foot + whole[-_LANDMARK_BYTES:])[-_LANDMARK_BYTES:]
        # A last line with no end is torn, or still being written. It is read again next time.
        last = parse_line(rest, self.path.name) if rest else None
        self._torn = last is None and not is_blank(rest)
        self.progress.add([last] if last else [])

    def add(self, records: Iterable[Record]) -> int:
        """Add the records and revisions that are not here yet, and return how many those were."""
        with self.lock:
            new = list(filter(self.progress.is_news, records))
            self.progress.add(new)
            self._unsaved += new
            self.save()
        for task in {record.task for record in new if record.task}:
            watchers.tell(task.id)
        return len(new)

    def record(self, record: R) -> R:
        """Keep what has just been done. A record with a known id takes the place of the earlier one."""
        return self.record_all([record])[0]

    def record_all(self, records: Iterable[R]) -> list[R]:
        """Keep several different questions, in one write."""
        with self.lock:
            self.synchronise()
            moment, stamped = self.progress.next_time(), list[R]()
            for record in records:
                if earlier := self.progress.known.get(record.id):
                    stamped.append(replace(record, time=earlier.time, revision=earlier.revision + 1))
                else:
                    stamped.append(replace(record, time=moment + timedelta(microseconds=len(stamped))))
            self.add(stamped)
        return stamped

    def change(self, **changes: Any) -> None:
        """Change the profile. With no changes this makes the file, so that a new learner is listed."""
        with self.lock:
            self._changes = (self._changes or {}) | changes
            self.save()

    def insist_on(self, **changes: Any) -> None:
        """Change the profile on disk, or raise FileError: others must see this change at once."""
        with self.lock:
            self._append(changes)
            self.abandon()

    def _write(self) -> None:
        if self._unsaved or self._changes is not None:
            self._append({})

    def _append(self, changes: dict[str, Any]) -> None:
        if self._is_erased():
            return self.forget()
        try:
            with appending(self.path) as appender:
                self._catch_up(appender.file)
                profile = replace(self.profile, **changes, version=VERSION)
                news = None if profile == self.progress.profile else profile
                appender.append(lines_of(news, self._unsaved))
                self._catch_up(appender.file)
        except OSError as error:
            raise storage.file_problem(error, self.path) from error
        self._unsaved, self._changes = [], None
        # Should the file be lost, the next one is still this learner's.
        self._newcomer = replace(profile, deleted=False)
        return None

    def export(self) -> bytes:
        """Return a clean copy to hand in or to load elsewhere, with the unsaved attempts too."""
        with suppress(FileError):
            self.refresh()
        return lines_of(replace(self.profile, deleted=False), self.records)


def waiting_journals(folder: Path) -> dict[Path, Journal]:
    waiting = (work for work in backlog.waiting(folder) if isinstance(work, Journal))
    return {journal.path: journal for journal in waiting if journal.path.parent == folder}
