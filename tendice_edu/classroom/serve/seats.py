"""One kernel for each visitor, a few preheated ones, and a limit on how many play at once."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tendice_edu.classroom.serve.kernels import Kernel

# How long a seat is kept with no page open: when somebody else needs it, and at the most.
HELD_SECONDS = 30
EMPTY_SECONDS = 15 * 60
# How long a seat is kept for a page that nobody touches.
SILENT_SECONDS = 60 * 60


@dataclass(frozen=True, slots=True)
class Visitor:
    """A pupil, or the teacher, who has no name. `folder` is their data folder."""

    key: str
    name: str | None
    folder: Path

    @property
    def is_teacher(self) -> bool:
        return self.name is None


TEACHER_KEY = "teacher"


class ClassFull(Exception):
    pass


class Seats:
    def __init__(self, new_kernel: Callable[[], Kernel], most: int, spares: int) -> None:
        self.most = most
        self._new_kernel = new_kernel
        self._spare_count = spares
        self._spares: list[Kernel] = []
        self._taken: dict[str, Kernel] = {}
        self._stopping: set[asyncio.Task[None]] = set()

    async def preheat(self) -> None:
        self._refill()
        await asyncio.gather(*(kernel.ready() for kernel in self._spares))

    def _refill(self) -> None:
        while len(self._spares) < min(self._spare_count, self.most + 1 - len(self._taken)):
            self._spares.append(self._new_kernel())

    def kernel_of(self, key: str) -> Kernel | None:
        kernel = self._taken.get(key)
        return kernel if kernel and kernel.alive else None

    def playing(self) -> set[str]:
        """Return the keys of the pupils who have an activity open."""
        return {key for key, kernel in self._taken.items() if kernel.listeners} - {TEACHER_KEY}

    def take(self, visitor: Visitor) -> Kernel:
        """Return the visitor's kernel. The teacher always gets one."""
        if kernel := self.kernel_of(visitor.key):
            return kernel
        self.tidy()
        if not visitor.is_teacher and len(self._taken.keys() - {TEACHER_KEY}) >= self.most:
            self._make_room()
        kernel = self._taken[visitor.key] = self._spares.pop(0) if self._spares else self._new_kernel()
        kernel.last_used = time.monotonic()
        self._refill()
        return kernel

    def _make_room(self) -> None:
        empty = self._taken.keys() - self.playing() - {TEACHER_KEY}
        oldest = min(empty, key=lambda key: self._taken[key].last_used, default=None)
        if oldest is None or time.monotonic() - self._taken[oldest].last_used < HELD_SECONDS:
            raise ClassFull
        self._stop(self._taken.pop(oldest))

    def tidy(self) -> None:
        """Free the seats of visitors who have gone, and of kernels that have died."""
        for key, kernel in list(self._taken.items()):
            patience = SILENT_SECONDS if kernel.listeners else EMPTY_SECONDS
            if not kernel.alive or time.monotonic() - kernel.last_used > patience:
                self._stop(self._taken.pop(key))
        for kernel in [spare for spare in self._spares if not spare.alive]:
            self._spares.remove(kernel)
            self._stop(kernel)

    def _stop(self, kernel: Kernel) -> asyncio.Task[None]:
        task = asyncio.create_task(kernel.stop())
        self._stopping.add(task)
        task.add_done_callback(self._stopping.discard)
        return task

    async def release(self, *keys: str) -> None:
        await asyncio.gather(*(self._stop(self._taken.pop(key)) for key in keys if key in self._taken))

    async def close(self) -> None:
        for kernel in [*self._spares, *self._taken.values()]:
            self._stop(kernel)
        self._spares, self._taken = [], {}
        await asyncio.gather(*self._stopping)
