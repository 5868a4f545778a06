"""Bullets and numbering in front of the items of a list."""

import re
from collections.abc import Sequence
from itertools import pairwise

_BULLET = re.compile(
    r"[•◦▪▫‣⁃·∙●○■□◆◇❖➢➤►▶→✓✔☐☑★①-⑳\uf000-\uf0ff]\ufe0f?\s*|[-–—*+>](?:\s+(?:\[[ xX]\]\s+)?|$)|\[[ xX]?\]\s+"
)
_NUMBER = re.compile(r"[(\[#]?(\d{1,6})(?:\.-|\.?\)|[.\]°º、．](?!\d))\s*")
# These could open a word or a name, so they count only when most of the list has them, in order.
_TIGHT_BULLET = re.compile(r"[-–*](?=[^\W\d]|[¿¡(])|o(?:\s+|$)")
_BARE_NUMBER = re.compile(r"#?(?:\d{1,2}\.)?(\d{1,6})(?:\s*[-–—:/]\s*|\s+)(?=\D)")
_LETTER = re.compile(r"\(?([A-Za-z])\1?[.)](?:\s+|$)|\(?([A-Za-z])\)")
_ROMAN = re.compile(r"\(?([ivxl]{1,7}|[IVXL]{1,7})[.)](?:\s+|$)")


def without_markers(items: Sequence[str]) -> list[str]:
    """Return the items without their bullets and numbers. "1. Mai" among plain words stays whole."""
    items = _stripped(items, [_BULLET.match(item) for item in items])
    most = max(2, len(items) * 0.6)
    numbers = [_NUMBER.match(item) for item in items]
    if _count(numbers) >= min(most, len(items)) or (_count(numbers) > 2 and _counts_up(numbers)):
        return _stripped(items, numbers)
    for pattern in (_BARE_NUMBER, _LETTER, _ROMAN, _TIGHT_BULLET):
        if sum(1 for item in items[:50] if pattern.match(item)) < 2:
            continue
        matches = [pattern.match(item) for item in items]
        if _count(matches) >= most and _in_order(pattern, matches):
            return _stripped(items, matches)
    return list(items)


def _count(matches: Sequence[re.Match[str] | None]) -> int:
    return sum(match is not None for match in matches)


def _stripped(items: Sequence[str], matches: Sequence[re.Match[str] | None]) -> list[str]:
    return [item[match.end() :] if match else item for item, match in zip(items, matches, strict=True)]


def _in_order(pattern: re.Pattern[str], matches: Sequence[re.Match[str] | None]) -> bool:
    if pattern is _ROMAN:
        return [match[1].lower() for match in matches if match][:2] == ["i", "ii"]
    return pattern is _TIGHT_BULLET or _counts_up(matches)


def _counts_up(matches: Sequence[re.Match[str] | None]) -> bool:
    marks = [match[match.lastindex or 0] for match in matches if match]
    places = [int(mark) if mark.isdecimal() else ord(mark.lower()) - ord("a") + 1 for mark in marks]
    return counts_up(places) and (marks[0].isdecimal() or places[0] == 1)


def counts_up(numbers: Sequence[int]) -> bool:
    """Tell whether these number a list, allowing for a few slips and fresh starts."""
    steps = [later == earlier + 1 for earlier, later in pairwise(numbers)]
    return sum(steps) >= 0.7 * len(steps)
