"""How a set is going: a mark for each puzzle, and the summary at the end."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from markupsafe import Markup

from tendice_edu import markup as h
from tendice_edu.art import dice
from tendice_edu.art.cards import lifebuoy
from tendice_edu.art.svg import drawing, text
from tendice_edu.learners.runner import Mark
from tendice_edu.locales import N_, _, ngettext

_MOST_DOTS = 30


SYMBOLS = {Mark.UNAIDED: "★", Mark.HELPED: "✓", Mark.PUT_RIGHT: "↻", Mark.SHOWN: "×", Mark.OPEN: ""}
MEANINGS = {
    Mark.UNAIDED: N_("Right at the first go, unaided"),
    Mark.HELPED: N_("Right with help, or after a skip"),
    Mark.PUT_RIGHT: N_("Wrong at first, then put right"),
    Mark.SHOWN: N_("Not solved"),
    Mark.OPEN: N_("Not done yet"),
}


def badge(mark: Mark) -> h.Element:
    return h.span(class_=f"td-pz-mark td-pz-{mark}", data_symbol=SYMBOLS[mark])


def dots(marks: Mapping[int, Mark], place: int, total: int) -> h.Node:
    """Draw a dot for each puzzle of a short set. The words beside them say the same."""
    if not 1 < total <= _MOST_DOTS:
        return None
    return _dots(tuple(marks.get(other, Mark.OPEN) for other in range(total)), place)


@lru_cache(maxsize=512)
def _dots(marks: tuple[Mark, ...], place: int) -> Markup:
    """They change once a puzzle, and are drawn at every tap."""
    each = (
        h.span(class_=[f"td-pz-{mark}", {"td-pz-here": other == place}], data_symbol=SYMBOLS[mark])
        for other, mark in enumerate(marks)
    )
    return Markup(h.div(".td-pz-dots", aria_hidden="true")[each])


def headline(marks: Mapping[int, Mark], total: int, shows_solutions: bool) -> str:
    solved = _solved(marks)
    if solved == total:
        line = ngettext(
            "You solved the puzzle. Well done!", "You solved all {total} puzzles. Well done!", total
        )
    elif solved:
        line = ngettext(
            "You solved {solved} of {total} puzzle.", "You solved {solved} of {total} puzzles.", total
        )
    elif marks and shows_solutions:
        line = _("Reading a solution is a good way to learn. Have another go when you are ready.")
    else:
        line = _("The puzzles are here whenever you are ready.")
    return line.format(solved=solved, total=total)


def trophy(marks: Mapping[int, Mark], total: int) -> Markup:
    """Draw a lifebuoy with the number solved inside, and stars round it for a whole set."""
    solved = _solved(marks)
    corners = [(14, 16, 1.4), (126, 22, 1.1), (18, 122, 1.0), (124, 124, 1.5)] if solved == total else []
    stars = (dice.mark("yellow", x, y, scale, "#f0b400") for x, y, scale in corners)
    return drawing(140, 140, lifebuoy(70, 70, 60), text(solved or "?", 70, 70, 52, room=78), *stars)


def _solved(marks: Mapping[int, Mark]) -> int:
    return sum(mark.is_solved for mark in marks.values())


def tally(marks: Mapping[int, Mark], total: int) -> h.Element:
    counts = Counter(marks.values())
    counts[Mark.OPEN] = total - len(marks)
    return h.ul(".td-pz-tally")[
        (
            h.li[
                badge(mark),
                h.strong[counts[mark]],
                " ",
                _(MEANINGS[mark]),
            ]
            for mark in Mark
            if counts[mark]
        )
    ]
