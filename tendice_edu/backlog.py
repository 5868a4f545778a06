"""Work that the disk would not take. It waits in memory, outlives its screen, and is written later."""

import atexit
import threading
from abc import ABC, abstractmethod
from pathlib import Path

from tendice_edu.errors import FileError
from tendice_edu.locales import _

_waiting: set["Stored"] = set()


class Stored(ABC):
    """Something with a file at `path`. Any thread may call `save`, so change it only under `lock`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = threading.RLock()
        self.failure: FileError | None = None

    @abstractmethod
    def _write(self) -> None:
        """Write whatever is not on disk yet, or raise FileError."""

    def save(self) -> bool:
        """Tell whether all is now on disk. If not, `failure` says why, and the work waits."""
        with self.lock:
            try:
                self._write()
            except FileError as error:
                self.failure = error
                _waiting.add(self)
            else:
                self.abandon()
            return self.failure is None

    def abandon(self) -> None:
        self.failure = None
        _waiting.discard(self)


def waiting(folder: Path) -> list[Stored]:
    return [work for work in list(_waiting) if work.path.is_relative_to(folder)]


def retry(folder: Path) -> FileError | None:
    """Write what waits below the folder. If some still cannot be written, return why."""
    failures = [work.failure for work in waiting(folder) if not work.save()]
    return next(filter(None, failures), None)


def warning(problem: object) -> str:
    return _(
        "Some work is not saved yet. It is kept in memory, and will be saved when it can be. {problem}"
    ).format(problem=problem)


@atexit.register
def _try_a_last_time() -> None:
    for work in list(_waiting):
        work.save()
