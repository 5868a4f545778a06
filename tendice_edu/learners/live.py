"""What only the server's memory knows of a class: whether it is paused, and who is on which question."""

import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Protocol
from weakref import WeakKeyDictionary

from tendice_edu.learners.store import watchers
from tendice_edu.workspace import Workspace

# A pause that the teacher has forgotten ends by itself.
LONGEST_PAUSE_MINUTES = 30


class Presence(NamedTuple):
    """A pupil has an assignment on screen. `place` is that of the open question, and `since` its start."""

    key: str
    task_id: str
    place: int | None
    since: float


class OpenScreen(Protocol):
    def is_seen(self) -> bool: ...

    def later(self) -> None: ...


class LiveClass:
    """Any thread may call it. Joining does not keep a screen alive."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._screens: WeakKeyDictionary[OpenScreen, Presence | None] = WeakKeyDictionary()
        self._paused_at: float | None = None
        self._paused_for = 0.0
        self._ending: threading.Timer | None = None

    @staticmethod
    def of(workspace: Workspace) -> "LiveClass":
        """Away from a server, nobody else has the one that is returned."""
        folder = workspace.served_class
        return _classes.setdefault(folder, LiveClass()) if folder else LiveClass()

    @property
    def is_paused(self) -> bool:
        return self._paused_at is not None

    def now(self) -> float:
        """Return the seconds of a clock that stands still during a pause."""
        with self._lock:
            return (time.monotonic() if self._paused_at is None else self._paused_at) - self._paused_for

    def pause(self) -> None:
        with self._lock:
            if self._paused_at is not None:
                return
            self._paused_at = time.monotonic()
            self._ending = threading.Timer(LONGEST_PAUSE_MINUTES * 60, self.resume)
            self._ending.daemon = True
            self._ending.start()
        self._draw_all()

    def resume(self) -> None:
        with self._lock:
            if self._paused_at is None or self._ending is None:
                return
            self._paused_for += time.monotonic() - self._paused_at
            self._paused_at = None
            self._ending.cancel()
        self._draw_all()

    def _draw_all(self) -> None:
        with self._lock:
            screens = list(self._screens)
        for screen in screens:
            if screen.is_seen():
                screen.later()

    def attend(self, screen: OpenScreen, key: str = "", task_id: str = "", place: int | None = None) -> None:
        """Note what a screen is showing. With no task, it only hears of pauses."""
        presence = Presence(key, task_id, place, self.now()) if task_id else None
        with self._lock:
            before = self._screens.get(screen)
            if before and presence and before[:3] == presence[:3]:
                return
            self._screens[screen] = presence
        if changed := presence or before:
            watchers.tell(changed.task_id)

    def present(self, task_id: str) -> dict[str, Presence]:
        """Return, by their keys, the pupils who have this assignment in front of them."""
        with self._lock:
            seen = [one for screen, one in self._screens.items() if one and screen.is_seen()]
        return {one.key: one for one in seen if one.task_id == task_id}


_classes: dict[Path, LiveClass] = {}


def class_clock(workspace: Workspace) -> Callable[[], float]:
    """Return what a screen uses for `time.monotonic`. A pupil's stands still while the class is paused."""
    return (LiveClass.of(workspace) if workspace.pupil else LiveClass()).now
