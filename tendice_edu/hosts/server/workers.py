"""The threads on which visitors' actions run, so that the event loop never waits for one."""

import asyncio
import math
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")

# Threads that compete for the interpreter only slow each other, so few work at once, slow ones aside.
AT_ONCE = 4
SLOW_SECONDS = 0.02


class Workers:
    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]]] = SimpleQueue()
        self._busy_since: dict[threading.Thread, float] = {}
        self._watching = False

    def run(self, work: Callable[[], T]) -> "asyncio.Future[tuple[T, float]]":
        """Return the work's result, and the seconds that it took."""
        future = asyncio.get_running_loop().create_future()
        self._jobs.put((partial(copy_context().run, work), future))
        if not self._watching:
            self._watch()
        return future

    def _not_slow(self) -> int:
        limit = time.monotonic() - SLOW_SECONDS
        return sum(since > limit for since in list(self._busy_since.values()))

    def _watch(self) -> None:
        """While work is waiting, put a new thread in the place of each that has become slow."""
        self._watching = not self._jobs.empty()
        if self._watching:
            for _missing in range(AT_ONCE - self._not_slow()):
                self._busy_since[thread := threading.Thread(target=self._work, daemon=True)] = math.inf
                thread.start()
            asyncio.get_running_loop().call_later(SLOW_SECONDS, self._watch)

    def _work(self) -> None:
        me = threading.current_thread()
        while self._not_slow() <= AT_ONCE:
            self._do(*self._jobs.get())
            self._busy_since[me] = math.inf
        del self._busy_since[me]

    def _do(self, work: Callable[[], Any], future: "asyncio.Future[Any]") -> None:
        start = self._busy_since[threading.current_thread()] = time.monotonic()
        try:
            deliver = partial(future.set_result, (work(), time.monotonic() - start))
        except Exception as error:
            deliver = partial(future.set_exception, error)
        # The server may have stopped meanwhile.
        with suppress(RuntimeError):
            future.get_loop().call_soon_threadsafe(lambda: future.done() or deliver())
