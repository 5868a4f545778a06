"""One learner's progress file. Lines are only ever added, and what cannot be written yet waits in memory."""

import atexit
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

from tendice_edu import storage
from tendice_edu.errors import FileError
from tendice_edu.locales import _
from tendice_edu.study.appending import appending
from tendice_edu.study.progress import Progress, is_blank, parse_line
from tendice_edu.study.records import Attempt, Focus, Profile, lines_of, new_id

_LANDMARK_BYTES = 256
# Journals with lines still to write. They outlive their screens, and get a last try when Python ends.
_waiting: set["Journal"] = set()


class Journal:
    """The file at `path`. It is made on the first write, for a learner called `name`."""

    def __init__(self, path: Path, name: str, learner_id: str | None = None) -> None:
        self.path = path
        self.failure: FileError | None = None
        """Why the last write failed, until one succeeds."""
        self._newcomer = Profile(learner_id or new_id(), name, Focus())
        self._unsaved: list[Attempt] = []
        self._changes: dict[str, Any] = {}
        self._wants_file = False
        self._start_again()
        self.refresh()

    def _start_again(self) -> None:
        self._progress = Progress(self.path.name)
        self._progress.add(self._unsaved)
        self._offset, self._head, self._foot, self._torn = 0, b"", b"", False

    @property
    def profile(self) -> Profile:
        return replace(self._progress.profile or self._newcomer, **self._changes)

    @property
    def attempts(self) -> list[Attempt]:
        """Every attempt, saved or not, oldest first. The list is the journal's own."""
        return self._progress.attempts

    def damage(self) -> list[str]:
        return self._progress.damage(torn=self._torn)

    def refresh(self) -> None:
        """Read what other tabs and processes have added."""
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
        if size < self._offset or (head, file.read(len(self._foot))) != (self._head, self._foot):
            # The file was edited or replaced since it was last read.
            self._start_again()
            file.seek(0)
        content = file.read(size - self._offset)
        end = max(content.rfind(b"\n"), content.rfind(b"\r", 0, -1)) + 1
        whole, rest = content[:end], content[end:]
        self._progress.read(whole)
        self._offset += end
        self._head = (self._head + whole[:_LANDMARK_BYTES])[:_LANDMARK_BYTES]
        self._foot = (self._foot + whole[-_LANDMARK_BYTES:])[-_LANDMARK_BYTES:]
        # A last line with no end is torn, or still being written. It is read again next time.
        last = parse_line(rest, self.path.name) if rest else None
        self._torn = last is None and not is_blank(rest)
        self._progress.add([last] if last else [])

    def add(self, attempts: Iterable[Attempt]) -> int:
        """Add the attempts that are not here yet, and return how many those were."""
        new = [attempt for attempt in attempts if attempt.id not in self._progress.known]
        self._progress.add(new)
        self._unsaved += new
        self.save()
        return len(new)

    def create(self) -> None:
        """Make the file now, so that a learner who has done nothing yet is listed."""
        self._wants_file = True
        self.save()

    def set_focus(self, focus: Focus) -> None:
        self._changes["focus"] = focus
        self.save()

    def save(self) -> bool:
        """Write whatever is waiting, and tell whether all is now on disk. See `failure` if not."""
        try:
            if self._unsaved or self._changes or self._wants_file:
                self._write()
        except FileError as error:
            self.failure = error
            _waiting.add(self)
            return False
        self.failure = None
        _waiting.discard(self)
        return True

    def _write(self, **changes: Any) -> None:
        try:
            with appending(self.path) as appender:
                self._catch_up(appender.file)
                profile = replace(self.profile, **changes)
                news = None if profile == self._progress.profile else profile
                appender.append(lines_of(news, self._unsaved))
                self._catch_up(appender.file)
        except OSError as error:
            raise storage.file_problem(error, self.path) from error
        self._unsaved, self._changes, self._wants_file = [], {}, False
        # Should the file be lost, the next one is still this learner's.
        self._newcomer = replace(profile, deleted=False)

    def insist_on(self, focus: Focus) -> None:
        """Set the focus from outside the learner's own screen, where waiting in memory would do nothing."""
        self._write(focus=focus)

    def rename(self, name: str) -> None:
        """Use Roster.rename, which checks that the name is free."""
        self._write(name=name)

    def delete(self) -> None:
        """Hide the learner from lists and reports. Nothing is lost until `erase`."""
        self._write(deleted=True)

    def restore(self, name: str | None = None) -> None:
        """Use Roster.restored, which checks that the name is still free."""
        self._write(deleted=False, name=name or self.profile.name)

    def erase(self) -> None:
        """Remove the file for good."""
        try:
            self.path.unlink(missing_ok=True)
        except OSError as error:
            raise storage.file_problem(error, self.path) from error
        self._unsaved, self._changes, self._wants_file = [], {}, False
        self._start_again()
        self.save()

    def export(self) -> bytes:
        """Return a clean copy to hand in or to load elsewhere, with the unsaved attempts too."""
        with suppress(FileError):
            self.refresh()
        return lines_of(replace(self.profile, deleted=False), self.attempts)

    def warning(self, hide_path: bool = False) -> str | None:
        """Say that something is not on disk yet, if that is so."""
        if self.failure is None:
            return None
        return _(
            "Your progress is not saved yet. It is kept in memory, and will be saved when it can be. "
            "{problem}"
        ).format(problem=_("Tell your teacher.") if hide_path else self.failure)


def unsaved_journals(folder: Path) -> list[Journal]:
    """Return this process's journals in the folder that are still waiting to be written."""
    return [journal for journal in list(_waiting) if journal.path.parent == folder]


@atexit.register
def _save_what_is_waiting() -> None:
    for journal in list(_waiting):
        journal.save()
