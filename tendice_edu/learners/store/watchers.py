"""Telling those who watch a topic, such as a task or a folder, that this process has changed it."""

from collections.abc import Callable, Hashable
from weakref import WeakMethod

# No lock guards this, since the collector may end a watch in the midst of any other use.
_watches: dict[tuple[Hashable, WeakMethod[Callable[[], object]]], bool] = {}


def watch(topic: Hashable, method: Callable[[], object], *, once: bool = False) -> None:
    """Call this bound method after each change, or only after the next. Its object is not kept alive."""
    _watches[topic, WeakMethod(method, lambda gone: _watches.pop((topic, gone), None))] = once


def tell(topic: Hashable) -> None:
    for (watched, watcher), once in _watches.copy().items():
        if watched == topic and (method := watcher()) and (not once or _watches.pop((topic, watcher), False)):
            method()
