"""The multiplication square to 12 × 12, in which each square fills with water as its fact is learnt."""

from collections.abc import Container, Mapping

from markupsafe import Markup

from tendice_edu.arithmetic.facts import TABLES, product
from tendice_edu.art.svg import INK, box, drawing, shape, text

_SIDE, _GAP = 40, 2
_WATER, _EDGE, _FLAG = "#7fd4f0", "#8aa3b5", "#b4480b"


def fact_grid(
    filled: Mapping[str, float],
    label: str,
    *,
    texts: Mapping[str, str] | None = None,
    flagged: Container[str] = (),
) -> Markup:
    """All go by a fact's key. `filled` is from 0 to 1. A square shows its product, unless it has a text.

    A `flagged` square has a corner turned down. The 1s are always full, and head the rows and columns.
    """
    squares = []
    for row in (1, *TABLES):
        for column in (1, *TABLES):
            x, y, key = _corner(column), _corner(row), product(row, column).key
            if 1 in (row, column):
                squares += [box(x, y, _SIDE, _SIDE, 4, INK), _words(row * column, x, y, "#fff")]
                continue
            squares.append(box(x, y, _SIDE, _SIDE, 4, "#fff"))
            if depth := _SIDE * filled.get(key, 0.0):
                squares.append(box(x, y + _SIDE - depth, _SIDE, depth, 3, _WATER))
            squares.append(box(x, y, _SIDE, _SIDE, 4, "none", _EDGE, 1))
            if key in flagged:
                squares.append(shape("path", d=f"M{x + _SIDE - 13} {y}h13v13z", fill=_FLAG))
            squares.append(_words(row * column if texts is None else texts.get(key, ""), x, y, INK))
    side = _corner(len(TABLES) + 2)
    return drawing(side, side, *squares, label=label, kind="td-fact-grid")


def _corner(number: int) -> int:
    return _GAP + (number - 1) * (_SIDE + _GAP)


def _words(words: object, x: int, y: int, colour: str) -> Markup:
    return text(words, x + _SIDE / 2, y + _SIDE / 2, 17, fill=colour, room=_SIDE - 4)
