"""The pictures that teachers draw for a sum: ten frames, a number line and an array."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from markupsafe import Markup

from tendice_edu.art.svg import INK, box, dot, drawing, line, shape, text
from tendice_edu.locales import _, listing, ngettext

MOST_IN_FRAMES = 20
_MOST_TICKS = 20
_MOST_ROWS, _MOST_COLUMNS = 12, 20
_COUNTERS = (("#0a6ca8", "#fff"), ("#ffd23f", INK))
_COUNTERS_ON_PAPER = (("#000", "#fff"), ("#fff", "#000"))


def _model(width: float, height: float, parts: Sequence[Markup], label: str) -> Markup:
    return drawing(width, height, box(0, 0, width, height, 8, "#fff"), *parts, label=label, kind="td-model")


def ten_frames(dice: Sequence[int], paper: bool = False) -> Markup:
    """Fill frames with a run of counters for each die, dark and light in turn, numbered within the run."""
    ink, counters = ("#000", _COUNTERS_ON_PAPER) if paper else (INK, _COUNTERS)
    runs = [(turn % 2, number) for turn, die in enumerate(dice) for number in range(1, die + 1)]
    frames = -(-len(runs) // 10)
    parts = []
    for cell in range(10 * frames):
        x, y = 6 + cell // 10 * 160 + cell % 5 * 30, 6 + cell % 10 // 5 * 30
        parts.append(box(x, y, 30, 30, 0, "none", ink, 1.5))
        if cell < len(runs):
            turn, number = runs[cell]
            fill, lettering = counters[turn]
            parts += [dot(x + 15, y + 15, 12.5, ink), dot(x + 15, y + 15, 11.3, fill)]
            parts.append(text(number, x + 15, y + 15, 13, fill=lettering))
    label = _("Ten frames with {dice} counters: {total} in all.").format(dice=listing(dice), total=len(runs))
    return _model(160 * frames + 2, 72, parts, label)


def number_line(start: int, jumps: Sequence[int], forwards: bool, paper: bool = False) -> Markup:
    """Jump along a line. A long one is an open number line: it shows only the stops, and is not to scale."""
    ink, accent = ("#000", "#000") if paper else (INK, "#0a6ca8")
    stops = list(accumulate((jump if forwards else -jump for jump in jumps), initial=start))
    if max(stops) <= _MOST_TICKS:
        gap = min(40, 400 / max(stops))
        places = {number: 22 + gap * number for number in range(max(stops) + 1)}
    else:
        widths = (36 + 44 * (high - low) / max(jumps) for low, high in pairwise(sorted(stops)))
        places = dict(zip(sorted(stops), accumulate(widths, initial=22), strict=True))
    width = max(places.values()) + 22
    parts = [line(f"M8 46H{width - 8:.1f}", 2, ink)]
    for number, x in places.items():
        parts.append(dot(x, 46, 4.5, accent) if number in stops else line(f"M{x:.1f} 42v8", 1.5, ink))
        parts.append(text(number, x, 63, 15 if number in stops else 11, fill=ink))
    for jump, (before, after) in zip(jumps, pairwise(stops), strict=True):
        x1, x2, way = places[before], places[after], 1 if forwards else -1
        parts.append(line(f"M{x1:.1f} 41C{x1:.1f} 18 {x2 - 3 * way:.1f} 18 {x2 - way:.1f} 39", 2, accent))
        parts.append(shape("path", d=f"M{x2:.1f} 42l{-6 * way} -7 {8 * way} -2z", fill=accent))
        parts.append(text(f"{'+' if forwards else '−'}{jump}", (x1 + x2) / 2, 13, 14, fill=accent))
    label = _("A number line with jumps from {start} to {end}.").format(start=start, end=stops[-1])
    return _model(width, 76, parts, label)


def array(rows: int, columns: int, ringed: bool, paper: bool = False) -> Markup | None:
    """Lay counters out in rows. `ringed` marks each row as one share. Too many to count give None."""
    if rows > _MOST_ROWS or columns > _MOST_COLUMNS:
        return None
    ink, fill = ("#000", "#000") if paper else (INK, "#0a6ca8")
    parts = [text(columns, 33 + 10 * columns, 13, 15, fill=ink), text(rows, 15, 26 + 12 * rows, 15, fill=ink)]
    for row in range(rows):
        y = 38 + 24 * row
        if ringed:
            parts.append(box(31, y - 10, 20 * columns + 4, 20, 10, "none", ink, 1.5))
        parts += [dot(43 + 20 * column, y, 6.5, fill) for column in range(columns)]
    label = ngettext(
        "{rows} row of {columns}: {total} in all.", "{rows} rows of {columns}: {total} in all.", rows
    ).format(rows=rows, columns=columns, total=rows * columns)
    return _model(20 * columns + 44, 24 * rows + 34, parts, label)
