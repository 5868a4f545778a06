"""The things around the pool: deck chairs, the clock and the snacks on the Treat cards."""

from functools import cache
from math import cos, pi, sin

from markupsafe import Markup

from tendice_edu.art.dice import PAINTS, mark
from tendice_edu.art.svg import INK, box, dot, drawing, line, shape


@cache
def chair(colour: str, *, paper: bool = False) -> Markup:
    """Draw a deck chair from above, 60 by 76 units, with its colour's mark."""
    ink, paint = "#000" if paper else INK, PAINTS[colour]
    cloth, wood = ("#fff", "#fff") if paper else (paint.face, "#d9a866")
    return drawing(
        60,
        76,
        box(9, 7, 42, 62, 3, cloth, ink, 2),
        Markup() if paper else line("M17 10V66M43 10V66", 4, "#ffffff80"),
        *(box(x, 2, 7, 72, 3.5, wood, ink, 2) for x in (3, 50)),
        line("M10 24H50", 1.5, ink),
        mark(colour, 30, 46, 1.25, ink if paper else paint.pips),
        kind="td-chair-art",
    )


@cache
def clock(hour: int, *, paper: bool = False) -> Markup:
    ink = "#000" if paper else INK

    def point(hours: float, reach: float) -> tuple[float, float]:
        return round(50 + reach * sin(hours * pi / 6), 1), round(50 - reach * cos(hours * pi / 6), 1)

    return drawing(
        100,
        100,
        dot(50, 50, 49, ink),
        dot(50, 50, 45, "#fff" if paper else "#ffd23f"),
        dot(50, 50, 39, "#fff"),
        *(dot(*point(hours, 33), 1.8 if hours % 3 else 3, ink) for hours in range(12)),
        line("M50 50V21", 4, ink),
        line("M50 50L{} {}".format(*point(hour, 20)), 7, ink if paper else "#d6332f"),
        dot(50, 50, 5, ink),
        kind="td-clock-art",
    )


@cache
def snack(effect: str, *, paper: bool = False) -> Markup:
    """Draw the snack that stands for a treat's effect: reroll, nudge, flip or new_goal."""
    ink = "#000" if paper else INK

    def piece(path: str, fill: str) -> Markup:
        fill = "#fff" if paper else fill
        return shape("path", d=path, fill=fill, stroke=ink, stroke_width=4, stroke_linejoin="round")

    pictures = {
        "reroll": [
            piece("M24 46a12 12 0 0 1 4-22a13 13 0 0 1 22-10a13 13 0 0 1 22 10a12 12 0 0 1 4 22z", "#fff3c4"),
            piece("M20 44H80L71 95H29z", "#e5483f"),
            piece("M40 44H60L57 95H43z", "#fff"),
        ],
        "nudge": [
            piece("M4 32a46 50 0 0 0 92 0z", "#3fa34d"),
            piece("M15 32a35 38 0 0 0 70 0z", "#ff6b6b"),
            *(dot(x, y, 3.5, ink) for x, y in ((33, 44), (50, 44), (67, 44), (42, 57), (58, 57))),
        ],
        "flip": [
            piece("M3 76H97q-8 14-24 14H27q-16 0-24-14z", "#cfe9f7"),
            *(
                piece(f"M20 {y}H80a7.5 7.5 0 0 1 0 15H20a7.5 7.5 0 0 1 0-15z", "#eeb05c")
                for y in (61, 46, 31)
            ),
            piece("M39 17H61V31H39z", "#ffe66d"),
        ],
        "new_goal": [
            piece("M29 52H71L50 96z", "#eeb05c"),
            piece("M33 30a17 19 0 1 1 34 0z", "#a8e6cf"),
            piece("M25 54c-6-34 56-34 50 0z", "#ff9ecb"),
        ],
    }
    return drawing(100, 100, *pictures[effect], kind="td-snack-art")
