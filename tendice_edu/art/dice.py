"""Dice, with pips or numerals. Each colour has a mark, so that colour never stands alone."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from tendice_edu.art.svg import INK, box, dot, drawing, line, rounded, shape, text


class Paint(NamedTuple):
    face: str
    edge: str
    pips: str
    mark: str


# A mark is a path about the origin, some 16 units wide: a heart, a star and a diamond.
PAINTS = {
    "neutral": Paint("#fffdf6", "#cfc8b4", INK, ""),
    "red": Paint("#d6332f", "#9c1f1c", "#fff", "M0 8C-14-2-5-12 0-4 5-12 14-2 0 8Z"),
    "yellow": Paint(
        "#ffd23f",
        "#d19e00",
        INK,
        "M0-9 2.6-3.2 8.8-2.8 4.1 1.4 5.5 7.6 0 4.3-5.5 7.6-4.1 1.4-8.8-2.8-2.6-3.2Z",
    ),
    "blue": Paint("#1f56c9", "#143a8a", "#fff", "M0-9 7.5 0 0 9-7.5 0Z"),
    "grey": Paint("#c3cad0", "#8b959d", INK, ""),
}

_CORNERS = [(-1, -1), (1, 1), (1, -1), (-1, 1)]
_PIPS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


def mark(colour: str, x: float, y: float, scale: float = 1, fill: str = INK) -> Markup:
    """Return the shape that stands for a colour, or nothing for a colour that has none."""
    path = PAINTS[colour].mark
    return (
        shape("path", d=path, fill=fill, transform=f"translate({x} {y}) scale({scale})") if path else Markup()
    )


@lru_cache(maxsize=2048)
def die(
    value: int | None,
    colour: str = "neutral",
    *,
    numerals: bool = False,
    paper: bool = False,
    label: str | None = None,
) -> Markup:
    """Draw a die, 100 units square. None is a hidden die. `paper` draws in black and white.

    Pass `numerals` when any face is above 6, so that all the dice of a pool look alike.
    """
    paint, outline = PAINTS[colour], "#000" if paper else INK
    if paper:
        parts = [paper_dice([(value, 0, 0)], numerals=numerals)]
    else:
        parts = [box(4, 5, 92, 92, 19, paint.edge, outline), box(5.5, 6.5, 89, 82, 17.5, paint.face)]
        if value is None or numerals or value not in _PIPS:
            parts.append(text("?" if value is None else value, 50, 48, 54, fill=paint.pips, room=76))
        else:
            # One path of round dots, since every page of a game carries ten dice.
            pips = _pips(value)
            parts.append(
                line("".join(f"M{x} {y - 2}h.1" for x, y, _radius in pips), 2 * pips[0][2], paint.pips)
            )
    if paint.mark:
        parts += [dot(89, 11, 11, outline), dot(89, 11, 9.4, "#fff"), mark(colour, 89, 11, 0.82, outline)]
    return drawing(100, 100, *parts, label=label, kind="td-die-art")


def _pips(value: int) -> list[tuple[int, int, float]]:
    return [(50 + 21 * across, 50 + 22 * down, 11 if value == 1 else 8.5) for across, down in _PIPS[value]]


def paper_dice(dice: Iterable[tuple[int | None, float, float]], *, numerals: bool = False) -> Markup:
    """Draw dice in black and white, each given as its value and its top left corner.

    They share a few long paths, since a class set has thousands of dice and each shape costs memory.
    A hidden die is left nearly empty, so that a child can write its number in.
    """
    edges, dashed, pips, figures = list[str](), list[str](), dict[float, str](), list[Markup]()
    for value, x, y in dice:
        (dashed if value is None else edges).append(rounded(x + 4, y + 4, 92, 92, 18))
        if value is None:
            figures.append(text("?", x + 21, y + 25, 32, fill="#000"))
        elif numerals or value not in _PIPS:
            figures.append(text(value, x + 50, y + 50, 56, fill="#000", room=80))
        else:
            for across, down, radius in _pips(value):
                pips[radius] = pips.get(radius, "") + f"M{x + across:.0f} {y + down:.0f}h.1"
    outlines = (
        shape("path", d="".join(paths), fill="#fff", stroke="#000", stroke_width=4, stroke_dasharray=dashes)
        for paths, dashes in ((edges, None), (dashed, "12 9.06"))
        if paths
    )
    return Markup().join(
        [*outlines, *(line(path, 2 * radius, "#000") for radius, path in pips.items()), *figures]
    )


def sign_shape(sign: str, x: float, y: float, size: float, colour: str = INK) -> Markup:
    """Draw an operation's sign. The dots of ÷ stand well clear of its bar, so it is never read as +."""
    bar, dots = line("M-40 0H40", 13, colour), dot(0, -34, 12, colour) + dot(0, 34, 12, colour)
    shapes = {
        "+": line("M-38 0H38M0-38V38", 16, colour),
        "−": line("M-38 0H38", 16, colour),
        "×": line("M-29-29 29 29M29-29-29 29", 16, colour),
        "*": line("M0-34V34M-30-17 30 17M30-17-30 17", 13, colour),
        "·": dot(0, 0, 17, colour),
        "÷": bar + dots,
        ":": dot(0, -24, 14, colour) + dot(0, 24, 14, colour),
        "/": line("M20-38-20 38", 15, colour),
    }
    return shape("g", shapes[sign], transform=f"translate({x} {y}) scale({size / 100:g})")
