"""Reading a pupil's upload, or a class's long records, in a process of its own.

Either takes many seconds and much memory. On a thread, it would take half the interpreter.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from tendice_edu.errors import TenDiceError
from tendice_edu.locales import in_voice, voice

T = TypeVar("T")

_at_once = threading.Semaphore(2)
_teachers_at_once = threading.Semaphore(4)
_waiting: dict[object, threading.Timer] = {}


def apart(work: Callable[[], T], turns: threading.Semaphore = _at_once, niceness: int = 10) -> T:
    """The work and its result must be fit for pickle. Only our own two processes ever see the pickles."""
    settings = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with turns:
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((work, voice(), niceness)),
            capture_output=True,
            env=settings,
        )
    if done.returncode:
        raise RuntimeError(done.stderr.decode(errors="replace"))
    result: T | TenDiceError = pickle.loads(done.stdout)
    if isinstance(result, TenDiceError):
        raise result
    return result


def apart_for_teacher(work: Callable[[], T]) -> T:
    """A teacher's long reading never takes the turn of a pupil's upload."""
    return apart(work, _teachers_at_once)


def apart_for_command(work: Callable[[], T]) -> T:
    """A command has no pupils to give way to."""
    return apart(work, _teachers_at_once, niceness=0)


def apart_later(key: object, seconds: float, work: Callable[[], object]) -> None:
    """Do a chore that may be left undone, unless one with this key is already waiting."""

    def start() -> None:
        del _waiting[key]
        with suppress(RuntimeError, OSError, TenDiceError):
            apart_for_teacher(work)

    timer = threading.Timer(seconds, start)
    if _waiting.setdefault(key, timer) is timer:
        timer.daemon = True
        timer.start()


def _main() -> None:
    work, spoken, niceness = pickle.load(sys.stdin.buffer)
    if sys.platform != "win32":
        os.nice(niceness)
    with in_voice(spoken):
        try:
            result = work()
        except TenDiceError as error:
            result = TenDiceError(str(error))
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _main()
