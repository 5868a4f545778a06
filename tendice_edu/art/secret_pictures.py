"""The pictures that a young child signs in with. Each has an outline of its own, so none needs its colour."""

import math

from markupsafe import Markup

from tendice_edu.art.svg import INK, dot, drawing, line, shape
from tendice_edu.locales import pgettext

_YELLOW, _ORANGE, _RED, _GREEN, _BLUE = "#ffd23f", "#ff9f43", "#ef5350", "#4fb860", "#45b3e7"
_PURPLE, _PINK, _BROWN, _GREY, _WHITE = "#a77be0", "#ff8fb8", "#a9743f", "#b9c4cf", "#fff"


def picture_name(picture: str) -> str:
    return {
        "sun": pgettext("picture", "Sun"),
        "fish": pgettext("picture", "Fish"),
        "house": pgettext("picture", "House"),
        "tree": pgettext("picture", "Tree"),
        "star": pgettext("picture", "Star"),
        "boat": pgettext("picture", "Boat"),
        "apple": pgettext("picture", "Apple"),
        "cat": pgettext("picture", "Cat"),
        "car": pgettext("picture", "Car"),
        "moon": pgettext("picture", "Moon"),
        "heart": pgettext("picture", "Heart"),
        "umbrella": pgettext("picture", "Umbrella"),
    }[picture]


def _area(path: str, fill: str) -> Markup:
    return shape("path", d=path, fill=fill, stroke=INK, stroke_width=2.5, stroke_linejoin="round")


def _disc(x: int, y: int, radius: int, fill: str) -> Markup:
    return shape("circle", cx=x, cy=y, r=radius, fill=fill, stroke=INK, stroke_width=2.5)


def _around(turn: float, radius: float, middle: float = 32) -> str:
    return f"{32 + radius * math.sin(turn * math.tau):.1f} {middle - radius * math.cos(turn * math.tau):.1f}"


_SHAPES = {
    "sun": [
        line("".join(f"M{_around(ray / 8, 21)}L{_around(ray / 8, 29)}" for ray in range(8)), 3.5),
        _disc(32, 32, 15, _YELLOW),
    ],
    "fish": [
        _area("M44 32L61 18V46Z", _ORANGE),
        _area("M3 32Q24 2 49 32Q24 62 3 32Z", _ORANGE),
        dot(15, 29, 2.5),
        line("M24 23Q29 32 24 41", 2),
    ],
    "house": [
        _area("M12 30H52V59H12Z", _WHITE),
        _area("M4 31L32 5L60 31Z", _RED),
        _area("M19 40H30V59H19Z", _BROWN),
        _area("M37 38H46V47H37Z", _BLUE),
    ],
    "tree": [
        _area("M27 48H37V61H27Z", _BROWN),
        _area("M32 3L45 20H39L51 35H44L57 50H7L20 35H13L25 20H19Z", _GREEN),
    ],
    "star": [_area(f"M{'L'.join(_around(n / 10, 13 if n % 2 else 30, 35) for n in range(10))}Z", _BLUE)],
    "boat": [
        _area("M34 4L56 38H34Z", _WHITE),
        _area("M28 13V38H11Z", _YELLOW),
        line("M34 38V45", 2.5),
        _area("M4 45H60L50 59H14Z", _BROWN),
    ],
    "apple": [
        line("M32 21Q32 11 27 6", 3),
        _area("M32 20C14 9 3 26 10 44C16 60 25 62 32 58C39 62 48 60 54 44C61 26 50 9 32 20Z", _RED),
        _area("M33 14Q36 2 49 4Q46 16 33 14Z", _GREEN),
    ],
    "cat": [
        _area("M11 7L25 18Q32 16 39 18L53 7L54 34C56 64 8 64 10 34Z", _GREY),
        dot(23, 33, 3),
        dot(41, 33, 3),
        _area("M29 40H35L32 44Z", _PINK),
        line("M26 48Q32 50 32 44Q32 50 38 48M2 39L18 42M3 50L18 46M62 39L46 42M61 50L46 46", 2),
    ],
    "car": [
        _area("M3 46V34Q3 30 12 29L20 15H41L50 29Q61 30 61 36V46Z", _GREEN),
        _area("M18 29L23 20H30V29ZM34 29V20H39L44 29Z", _WHITE),
        _disc(17, 46, 7, _GREY),
        _disc(47, 46, 7, _GREY),
    ],
    "moon": [_area("M36 4A28 28 0 1 0 58 46A24 24 0 0 1 36 4Z", _YELLOW)],
    "heart": [_area("M32 58C-18 24 17 -7 32 19C47 -7 82 24 32 58Z", _PINK)],
    "umbrella": [
        line("M32 28V54Q32 61 26 61Q20 61 20 54", 3),
        _area("M3 34C5 -3 59 -3 61 34Q54 27 46.5 34Q39 27 32 34Q25 27 17.5 34Q10 27 3 34Z", _PURPLE),
    ],
}


def secret_picture(picture: str) -> Markup:
    """It has no label: its name is written beside it."""
    return drawing(64, 64, *_SHAPES[picture])
