"""Which devices are at a table. Only the server's memory knows this."""

from collections.abc import Callable
from typing import Protocol
from weakref import WeakKeyDictionary

# A reload takes less than this, and is nobody else's business.
AWAY_SECONDS = 5
# A child may leave a tablet that stays connected.
IDLE_SECONDS = 120


class Window(Protocol):
    def is_seen(self) -> bool: ...


class Presence:
    """`here` are the devices with the table on screen, and `idle` those of them where nothing happens."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._windows: WeakKeyDictionary[Window, str] = WeakKeyDictionary()
        self._seen_at: dict[str, float] = {}
        self._acted_at: dict[str, float] = {}
        self.moved_at = now()
        self.here = self.idle = frozenset[str]()

    def arrive(self, device: str, window: Window | None = None) -> None:
        if window:
            self._windows[window] = device
        self._seen_at[device] = self._acted_at[device] = self._now()
        self.look()

    def note_action(self, device: str) -> None:
        self._acted_at[device] = self._now()

    def look(self) -> bool:
        """Return whether anything has changed."""
        now, before = self._now(), (self.here, self.idle)
        self._seen_at |= {device: now for window, device in self._windows.items() if window.is_seen()}
        self._seen_at = {device: at for device, at in self._seen_at.items() if now - at < AWAY_SECONDS}
        self.here = frozenset(self._seen_at)
        self.idle = frozenset(
            device for device in self.here if now - max(self.moved_at, self._acted_at[device]) > IDLE_SECONDS
        )
        return (self.here, self.idle) != before
