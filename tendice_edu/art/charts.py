"""Line charts: a learner’s progress, and a share that settles."""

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


def settling(shares: Sequence[float], exact: float | None, labels: tuple[str, str], label: str) -> Markup:
    """Draw a share after each trial, and a dashed line at the exact chance. `labels` name the two axes."""
    left, right, top, bottom = 56, 570, 40, 270

    def place(trial: float, share: float) -> tuple[float, float]:
        return left + (right - left) * trial / len(shares), bottom - (bottom - top) * share

    parts = [box(0, 0, 600, 324, 8, "#fff"), text(labels[0], 313, 308, 15), text(labels[1], 313, 18, 15)]
    for quarter in range(5):
        trial = len(shares) * quarter // 4
        x, y = place(trial, quarter / 4)
        parts += [line(f"M{left} {y:g}H{right}", 1, "#c9dbe6"), text(f"{25 * quarter}%", 28, y, 13)]
        parts.append(text(trial, x, bottom + 14, 13))
    if exact is not None:
        y = place(0, exact)[1]
        parts.append(line("".join(f"M{x} {y:.1f}h6" for x in range(left, right - 5, 12)), 2, "#9a3a0c"))
    # More points than the drawing is wide would only make the notebook larger.
    trials = [*range(1, len(shares), 1 + len(shares) // 1000), len(shares)]
    places = [place(trial, shares[trial - 1]) for trial in trials]
    parts.append(line("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in places), 2, "#0a6ca8"))
    return drawing(600, 324, *parts, dot(*places[-1], 4, "#0a6ca8"), label=label)
