"""The pictures on the home page's tiles."""

from markupsafe import Markup

from tendice_edu.arithmetic.operations import ADD, Card
from tendice_edu.art.cards import card_face, lifebuoy
from tendice_edu.art.dice import die, sign_shape
from tendice_edu.art.svg import INK, box, dot, drawing, line, shape, text

WIDTH, HEIGHT = 240, 100
_CREAM, _SUN, _CORAL, _SEA, _LEAF = "#fffdf6", "#ffd23f", "#e5483f", "#1f56c9", "#13795b"


def _placed(art: Markup, x: float, y: float, size: float, turn: float = 0) -> Markup:
    """Centre a whole drawing on a point."""
    frame = shape("svg", art, x=-size / 2, y=-size / 2, width=size, height=size, overflow="visible")
    return shape("g", frame, transform=f"translate({x} {y}) rotate({turn})")


def _turned(x: float, y: float, turn: float, *parts: str) -> Markup:
    return shape("g", *parts, transform=f"translate({x} {y}) rotate({turn})")


def _word_die(x: float, y: float, turn: float, face: Markup, size: float = 52) -> Markup:
    half = size / 2
    return _turned(
        x,
        y,
        turn,
        box(-half, -half + 2, size, size, 10, "#cfc8b4", INK, 2),
        box(-half + 1, -half + 3, size - 2, size - 6, 9, _CREAM),
        face,
    )


def _sun() -> Markup:
    rays = "M0-17v4M0 13v4M-17 0h4M13 0h4M-12-12l3 3M9 9l3 3M12-12l-3 3M-9 9l-3 3"
    return line(rays, 3, "#e08a00") + dot(0, 0, 9, _SUN)


def _drop() -> Markup:
    return shape("path", d="M0-17C6-8 12-2 12 5a12 12 0 0 1-24 0C-12-2-6-8 0-17Z", fill="#2aa9dc")


def _bulb(x: float, y: float) -> Markup:
    glass = "M-8 12C-8 5-17 2-17-9a17 17 0 0 1 34 0C17 2 8 5 8 12Z"
    return _turned(
        x,
        y,
        0,
        shape("path", d=glass, fill=_SUN, stroke=INK, stroke_width=2.5),
        line("M-7 18H7M-4 24H4M-26-12h-6M26-12h6M-20-28l-4-4M20-28l4-4", 3),
    )


def _bubble(x: float, y: float, colour: str, words: str, tail: int) -> Markup:
    point = shape("path", d=f"M{tail * 8} 18l{tail * 16} 16 {tail * -2}-18Z", fill=colour)
    return _turned(
        x, y, tail * 6, point, box(-34, -24, 68, 46, 16, colour), text(words, 0, -1, 32, fill="#fff")
    )


def _page(*marks: str) -> Markup:
    return drawing(80, 80, box(10, 3, 60, 74, 7, _CREAM, INK), *marks)


def dice_pool() -> Markup:
    return drawing(
        WIDTH,
        HEIGHT,
        line("M4 88q12-9 24 0t24 0M186 16q12-9 24 0t24 0", 3, "#ffffff99"),
        lifebuoy(52, 46, 33),
        _placed(die(4, "red"), 116, 36, 48, -12),
        _placed(die(6, "yellow"), 156, 68, 46, 10),
        _placed(die(3, "blue"), 204, 54, 42, -6),
    )


def puzzles() -> Markup:
    return drawing(
        WIDTH,
        HEIGHT,
        _placed(die(4), 44, 52, 50, -8),
        sign_shape("+", 85, 52, 22),
        _placed(die(None), 126, 50, 50, 7),
        _placed(card_face(Card(ADD, 10)), 194, 40, 62, 6),
    )


def practice() -> Markup:
    steps = [box(36 + 56 * step, 80 - 14 * step, 56, 30 + 14 * step, 6, _LEAF) for step in range(3)]
    dice = [_placed(die(2 * step + 1), 64 + 56 * step, 59 - 14 * step, 42) for step in range(3)]
    star = "M0-9 2.6-3.2 8.8-2.8 4.1 1.4 5.5 7.6 0 4.3-5.5 7.6-4.1 1.4-8.8-2.8-2.6-3.2Z"
    prize = shape("path", d=star, fill=_SUN, stroke=INK, transform="translate(218 24) scale(1.8)")
    return drawing(WIDTH, HEIGHT, *steps, *dice, prize)


def puzzle_maker() -> Markup:
    gap = shape(
        "rect", x=108, y=27, width=48, height=48, rx=11, fill="#ffffff80", stroke=INK, stroke_dasharray=5
    )
    pencil = _turned(
        194,
        50,
        35,
        box(-8, -42, 16, 64, 3, _SUN, INK, 2),
        box(-8, -42, 16, 12, 3, _CORAL, INK, 2),
        shape("path", d="M-8 22h16L0 42Z", fill=_CREAM, stroke=INK, stroke_width=2),
    )
    return drawing(WIDTH, HEIGHT, _placed(die(5), 66, 52, 50, -8), gap, sign_shape("+", 132, 51, 26), pencil)


def together() -> Markup:
    def tablet(x: float, turn: float, face: int, colour: str) -> Markup:
        glass = box(-27, -37, 54, 74, 9, INK) + box(-22, -31, 44, 60, 4, _CREAM)
        return _turned(x, 52, turn, glass, _placed(die(face, colour), 0, -1, 36))

    tablets = tablet(52, -12, 4, "red"), tablet(120, 0, 6, "yellow"), tablet(188, 12, 3, "blue")
    return drawing(WIDTH, HEIGHT, *tablets)


def word_grid() -> Markup:
    letters = [("A", -1, -1, _CORAL), ("é", 1, -1, _SEA), ("ñ", -1, 1, _LEAF), ("ü", 1, 1, "#6b3fb8")]
    dice = [
        _word_die(88 + 23 * across, 49 + 22 * down, 3 * across * down, text(letter, 0, 0, 26, fill=ink), 40)
        for letter, across, down, ink in letters
    ]
    return drawing(WIDTH, HEIGHT, *dice, _bulb(182, 56))


def word_teams() -> Markup:
    glass = line("M107 30h26M107 74h26M110 30c0 22 20 22 20 44M130 30c0 22-20 22-20 44", 3.5)
    sand = shape("path", d="M112 72l8-12 8 12ZM113 38h14l-7 11Z", fill="#e08a00")
    return drawing(
        WIDTH, HEIGHT, _bubble(56, 46, _CORAL, "?", -1), sand, glass, _bubble(184, 46, _SEA, "!", 1)
    )


def word_puzzles() -> Markup:
    colours = (_CORAL, _SUN, _LEAF, _SEA)
    bow = [
        line(f"M{168 + 6 * ring} 68a{32 - 6 * ring} {32 - 6 * ring} 0 0 1 {64 - 12 * ring} 0", 6, colour)
        for ring, colour in enumerate(colours)
    ]
    return drawing(
        WIDTH,
        HEIGHT,
        _word_die(38, 50, -8, _sun()),
        _word_die(100, 50, 6, _drop()),
        line("M136 52h18m-7-7 7 7-7 7", 4),
        *bow,
    )


def worksheets() -> Markup:
    dice = [_placed(die(value, paper=True), 29, y, 22) for value, y in ((3, 26), (5, 54))]
    return _page(*dice, line("M46 32h15M46 60h15", 3))


def assignments() -> Markup:
    ticks = (line(f"M19 {y}l4 4 8-9", 4, _LEAF) + line(f"M38 {y}h21", 4) for y in (22, 40))
    return _page(*ticks, box(19, 52, 12, 12, 3, _CREAM, INK, 2), line("M38 58h21", 4))


def tables_check() -> Markup:
    clock = dot(190, 52, 30, INK) + dot(190, 52, 26, _CREAM) + line("M190 34v18l12 8M182 16h16", 4)
    return drawing(WIDTH, HEIGHT, box(20, 24, 122, 54, 12, _CREAM, INK, 2), text("7 × 8", 81, 51, 34), clock)


def word_lists() -> Markup:
    return _page(*(dot(23, y, 4, _CORAL) + line(f"M34 {y}h25", 4) for y in (22, 40, 58)))


def report() -> Markup:
    bars = ((19, 20, _SEA), (34, 32, _SUN), (49, 48, _LEAF))
    return _page(*(box(x, 66 - height, 12, height, 3, colour) for x, height, colour in bars))


def class_round() -> Markup:
    heads = (dot(x, 66, 9, colour) for x, colour in ((18, _CORAL), (40, _SEA), (62, _LEAF)))
    return drawing(80, 80, box(4, 6, 72, 46, 7, _CREAM, INK), text("?", 40, 29, 36), *heads)


def class_tables() -> Markup:
    seats = ((40, 10, _CORAL), (70, 40, _SEA), (40, 70, _LEAF), (10, 40, _SUN))
    heads = (dot(x, y, 9, colour) for x, y, colour in seats)
    return drawing(80, 80, *heads, _placed(die(4), 40, 40, 38))


def wall() -> Markup:
    stand = line("M40 56v8M26 76l14-12 14 12", 4, "#6f8396")
    return drawing(80, 80, stand, box(4, 6, 72, 50, 7, _CREAM, INK), _placed(die(5), 40, 31, 36))
