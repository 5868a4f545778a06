"""The pieces of 10 Dice: pawns, the computer partner, a light bulb and a cup."""

from functools import cache

from markupsafe import Markup

from tendice_edu.art.svg import INK, box, dot, drawing, line, shape

GOLD = "#ffd23f"
_PAWN_COLOURS = ("#f59a23", "#7a55d1")


def _outlined(path: str, fill: str, outline: str = INK) -> Markup:
    return shape("path", d=path, fill=fill, stroke=outline, stroke_width=4, stroke_linejoin="round")


@cache
def pawn(team: int, *, paper: bool = False) -> Markup:
    """Draw a pawn, 100 units square: team 0 wears a sun, and team 1 a moon."""
    outline = "#000" if paper else INK
    fill = "#fff" if paper else _PAWN_COLOURS[team]
    if team == 0:
        rays = "M50 51v4M50 83v4M32 69h4M64 69h4M37 56l3 3M60 79l3 3M63 56l-3 3M40 79l-3 3"
        emblem = dot(50, 69, 9, outline) + line(rays, 3.5, outline)
    else:
        emblem = shape(
            "path", d="M54 53a16 16 0 1 0 12 23 14 14 0 0 1-12-23Z", fill=outline if paper else "#fff"
        )
    return drawing(
        100,
        100,
        _outlined("M38 36C26 50 18 70 16 88q0 8 8 8h52q8 0 8-8C82 70 74 50 62 36Z", fill, outline),
        shape("circle", cx=50, cy=23, r=19, fill=fill, stroke=outline, stroke_width=4),
        emblem,
    )


@cache
def robot() -> Markup:
    return drawing(
        100,
        100,
        line("M50 26V12", 4, "#6f8396"),
        shape("circle", cx=50, cy=11, r=7, fill="#e5483f", stroke=INK, stroke_width=3),
        box(4, 46, 92, 24, 8, GOLD, INK),
        box(13, 25, 74, 68, 20, "#8fdcf5", INK, 4),
        box(23, 37, 54, 44, 13, "#fff"),
        dot(38, 53, 6),
        dot(62, 53, 6),
        line("M39 67q11 10 22 0", 4),
    )


@cache
def bulb() -> Markup:
    return drawing(
        100,
        100,
        line("M8 40h7M85 40h7M18 11l6 5M82 11l-6 5", 5, "#e0a100"),
        _outlined("M38 72C38 60 24 56 24 39a26 26 0 0 1 52 0C76 56 62 60 62 72Z", GOLD),
        box(38, 72, 24, 20, 6, "#c3cad0", INK, 4),
        line("M36 38q1-12 13-14", 4, "#fff"),
    )


@cache
def cup() -> Markup:
    return drawing(
        100,
        100,
        line("M27 22H10c0 20 8 28 22 29M73 22h17c0 20-8 28-22 29", 5, "#e0a100"),
        box(44, 60, 12, 22, 2, GOLD, INK, 4),
        _outlined("M25 10h50v28a25 27 0 0 1-50 0Z", GOLD),
        box(28, 80, 44, 14, 5, "#0b7fb5", INK, 4),
        shape("path", d="M50 21l4 9 10 1-7 7 2 10-9-5-9 5 2-10-7-7 10-1Z", fill="#fff"),
    )
