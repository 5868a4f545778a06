"""Players' names, short enough for a board and still different from each other."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

_LONGEST = 18
_OPENING = 7


@lru_cache(maxsize=512)
def short_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """A long name keeps its opening, and the part where it first differs from those that open alike."""
    short = [_shortened(name, names) for name in names]
    return tuple(f"{name} {place + 1}" if short.count(name) > 1 else name for place, name in enumerate(short))


def _shared_letters(one: str, other: str) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def _shortened(name: str, names: Sequence[str]) -> str:
    if len(name) <= _LONGEST:
        return name
    shared = max((_shared_letters(name, other) for other in names if other != name), default=0)
    if shared < _LONGEST - 3:
        return f"{name[: _LONGEST - 1].rstrip()}…"
    room = _LONGEST - _OPENING - 2
    # From the start of the word, if the difference then still shows.
    word = max(name.rfind(gap, 0, shared) for gap in " -") + 1
    start = min(max(word, shared - room + 3), len(name) - 1)
    return f"{name[:_OPENING].rstrip()}…{name[start : start + room]}{'…' * (start + room < len(name))}"
