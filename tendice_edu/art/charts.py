"""Drawings of a learner's progress."""

from collections.abc import Sequence

from markupsafe import Markup

from tendice_edu.art.cards import lifebuoy
from tendice_edu.art.svg import INK, box, dot, drawing, line, text

_LEFT, _RIGHT, _TOP, _BOTTOM = 26, 208, 12, 88


def trend(points: Sequence[tuple[float, float]], label: str, *, paper: bool = False) -> Markup:
    """Draw levels 1 to 5 over time. Each point is how far along it is, from 0 to 1, and a level."""
    ink, colour, rule = ("#000", "#000", "#000") if paper else (INK, "#0a6ca8", "#c9dbe6")

    def height(level: float) -> float:
        return _BOTTOM - (min(5.0, max(1.0, level)) - 1) * (_BOTTOM - _TOP) / 4

    parts = [box(0, 0, 220, 100, 8, "#fff")]
    for level in range(1, 6):
        parts.append(line(f"M{_LEFT} {height(level):g}H{_RIGHT}", 0.25 if paper else 1, rule))
        parts.append(text(level, 13, height(level), 12, fill=ink))
    places = [(_LEFT + along * (_RIGHT - _LEFT), height(level)) for along, level in points]
    if places:
        parts.append(line("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in places), 2.5, colour))
        parts.append(dot(*places[-1], 4.5, colour))
    return drawing(220, 100, *parts, label=label)


def swimmer(level: int | str) -> Markup:
    """Draw the lifebuoy that marks a learner's place in a lane."""
    return drawing(64, 64, lifebuoy(32, 32, 30), text(level, 32, 32, 30))
