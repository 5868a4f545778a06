"""Adding whole lines to a file that other tabs and processes may be writing too."""

import errno
import io
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

PATIENCE_SECONDS = 10.0
# A lock on Windows bars readers from its bytes, so it lies far past the end of any progress file.
_LOCKED_BYTE = 2**31 - 2


class Appender:
    """An open file, and the one right way to add to it."""

    def __init__(self, file: io.FileIO, alone: bool) -> None:
        self.file = file
        self._alone = alone

    def append(self, lines: bytes) -> None:
        """Add the lines after any torn one. On a full disk, leave no half of a line behind."""
        size = self.file.seek(0, os.SEEK_END)
        if size:
            self.file.seek(size - 1)
            if self.file.read(1) != b"\n":
                lines = b"\n" + lines
        try:
            while lines:
                lines = lines[self.file.write(lines) :]
        except OSError:
            if self._alone:
                with suppress(OSError):
                    self.file.truncate(size)
            raise


@contextmanager
def appending(path: Path) -> Iterator[Appender]:
    """Open the file, with other writers shut out. The system frees the lock of a killed process."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b", buffering=0) as file:
        alone = _wait_for_lock(file)
        try:
            yield Appender(file, alone)
        finally:
            if alone:
                _set_lock(file, False)
        try:
            os.fsync(file.fileno())
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOSYS, errno.ENOTSUP):
                raise


@contextmanager
def locked(path: Path, patience: float | None = None) -> Iterator[None]:
    """Hold the lock of an empty file. A disk that cannot make one takes no other change either."""
    with ExitStack() as held:
        try:
            file = held.enter_context(path.open("a+b", buffering=0))
        except OSError:
            file = None
        if file and _wait_for_lock(file, patience):
            held.callback(_set_lock, file, False)
        yield


def try_lock(file: IO[Any]) -> bool | None:
    """Take the lock until the file is closed. Return False if another has it.

    Return None where there are no locks: in a browser, and on some network drives.
    """
    try:
        _set_lock(file, True)
    except (BlockingIOError, PermissionError):
        return False
    except (ImportError, OSError):
        return None
    return True


def _wait_for_lock(file: io.FileIO, patience: float | None = None) -> bool:
    deadline = time.monotonic() + (PATIENCE_SECONDS if patience is None else patience)
    while (taken := try_lock(file)) is False:
        if time.monotonic() >= deadline:
            raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
        time.sleep(0.002)
    return bool(taken)


def _set_lock(file: IO[Any], locked: bool) -> None:
    if sys.platform == "win32":
        import msvcrt

        file.seek(_LOCKED_BYTE)
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK if locked else msvcrt.LK_UNLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB if locked else fcntl.LOCK_UN)
