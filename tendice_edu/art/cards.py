"""Lifeguard cards: an operation, the words “to make”, and the goal inside a lifebuoy."""

from functools import cache, lru_cache

from markupsafe import Markup

from tendice_edu.arithmetic.notation import card_text, operation_name, sign
from tendice_edu.arithmetic.operations import (
    ADD,
    ANY,
    DIVIDE,
    MULTIPLY,
    OPERATIONS,
    SUBTRACT,
    Card,
    Operation,
)
from tendice_edu.art.dice import sign_shape
from tendice_edu.art.svg import INK, box, dot, drawing, line, shape, text
from tendice_edu.locales import Voice, pgettext, voice

WIDTH, HEIGHT = 120, 160
_BANDS = {ADD: "#13795b", SUBTRACT: "#b4480b", MULTIPLY: "#6b3fb8", DIVIDE: "#0b6aa2", ANY: "#a3235f"}


def lifebuoy(
    x: float, y: float, radius: float, stripe: str = "#e5483f", outline: str = INK, thickness: float = 0.24
) -> Markup:
    width = radius * thickness
    middle = radius - width / 2 - 1
    eighth = middle * 0.7854
    ring: dict[str, str | float] = {"cx": x, "cy": y, "r": middle, "fill": "none"}
    return (
        dot(x, y, radius, "#fff")
        + shape("circle", **ring, stroke=outline, stroke_width=width + 3)
        + shape("circle", **ring, stroke="#fff", stroke_width=width)
        + shape(
            "circle",
            **ring,
            stroke=stripe,
            stroke_width=width,
            stroke_dasharray=eighth,
            stroke_dashoffset=eighth * 1.5,
        )
    )


def card_face(card: Card, *, paper: bool = False) -> Markup:
    """Draw a card, with its text alternative. `paper` draws in black and white."""
    return _card_face(card, paper, voice())


@lru_cache(maxsize=512)
def _card_face(card: Card, paper: bool, _spoken: Voice) -> Markup:
    name = operation_name(card.operation)
    # Without these words, “Divide 8” is read as “divide by 8”.
    link = pgettext("on a card, between the operation and the goal", "to make")
    if paper:
        # Printed small and in one ink, the words must be larger and the goal must stand clear of the ring.
        parts = [
            box(2, 2, 116, 156, 13, "#fff", "#000"),
            _signs(card.operation, 21, 30, "#000"),
            text(name, 60, 46, 19, fill="#000", room=122),
            text(link, 60, 66, 19, fill="#000", room=122),
            lifebuoy(60, 116, 38, "#000", "#000", thickness=0.13),
            text(card.goal, 60, 116, 40, fill="#000", room=56),
        ]
    else:
        parts = [
            box(2, 2, 116, 156, 13, "#fffdf6", INK),
            box(7, 7, 106, 50, 9, _BANDS[card.operation]),
            _signs(card.operation, 23, 29, "#fff"),
            text(name, 60, 46, 16, fill="#fff", room=104),
            text(link, 60, 68, 18, room=112),
            lifebuoy(60, 117, 37, thickness=0.2),
            text(card.goal, 60, 117, 38, room=51),
        ]
    return drawing(WIDTH, HEIGHT, *parts, label=card_text(card), kind="td-card-art")


def _signs(operation: Operation, y: float, size: float, colour: str) -> Markup:
    if operation is not ANY:
        return sign_shape(sign(operation), 60, y, size, colour)
    return Markup().join(
        sign_shape(sign(one), 24 + 24 * at, y, 21, colour) for at, one in enumerate(OPERATIONS)
    )


@cache
def card_back() -> Markup:
    waves = "".join(f"M14 {y}q11.5-9 23 0t23 0 23 0 23 0" for y in (26, 44, 118, 136))
    return drawing(
        WIDTH,
        HEIGHT,
        box(2, 2, 116, 156, 13, "#0b7fb5", INK),
        line(waves, 3, "#8fdcf5"),
        lifebuoy(60, 80, 27),
        text("?", 60, 80, 26),
        kind="td-card-art",
    )
