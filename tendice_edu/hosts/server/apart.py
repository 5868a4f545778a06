"""Reading a pupil's upload in a process of its own.

A long list takes many seconds and much memory. On a thread, it would take half the interpreter.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import TypeVar

from tendice_edu.errors import TenDiceError
from tendice_edu.locales import in_voice, voice

T = TypeVar("T")

_at_once = threading.Semaphore(2)


def apart(work: Callable[[], T]) -> T:
    """The work and its result must be fit for pickle. Only our own two processes ever see the pickles."""
    settings = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with _at_once:
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((work, voice())),
            capture_output=True,
            env=settings,
        )
    if done.returncode:
        raise RuntimeError(done.stderr.decode(errors="replace"))
    result: T | TenDiceError = pickle.loads(done.stdout)
    if isinstance(result, TenDiceError):
        raise result
    return result


def _main() -> None:
    if sys.platform != "win32":
        os.nice(10)
    work, spoken = pickle.load(sys.stdin.buffer)
    with in_voice(spoken):
        try:
            result = work()
        except TenDiceError as error:
            result = TenDiceError(str(error))
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _main()
