"""Tables that are loaded on first use, and shared by every thread."""

import threading
from collections.abc import Callable
from functools import cache, wraps
from typing import Any, TypeVar, cast

Loader = TypeVar("Loader", bound=Callable[..., Any])

# One table may need another. With a single re-entrant lock, no two threads can wait for each other.
_loading = threading.RLock()


def once(load: Loader) -> Loader:
    """Like `functools.cache`, but threads that ask at the same moment share one call and its result."""
    loaded = cache(load)

    @wraps(load)
    def in_turn(*args: Any, **kwargs: Any) -> Any:
        with _loading:
            return loaded(*args, **kwargs)

    # A table that is ready is found here, without waiting for one that is being loaded.
    return cast(Loader, cache(in_turn))
