"""The cards and dice of a puzzle, as they lie on the screen."""

import re
from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from tendice_edu import markup as h
from tendice_edu.arithmetic.notation import card_text, sign
from tendice_edu.arithmetic.operations import Card, Operation
from tendice_edu.art.cards import card_face
from tendice_edu.art.dice import die, sign_shape
from tendice_edu.art.svg import drawing
from tendice_edu.explanations.hints import Hint
from tendice_edu.locales import _
from tendice_edu.puzzles.kinds.data import Answer
from tendice_edu.puzzles.puzzle import Puzzle
from tendice_edu.ui.parts import read_aloud
from tendice_edu.ui.session import Attributes

_SUM = re.compile(r"(\(*(?:\d+|\?)(?: [+−×·*÷:/=] \(*[\d?]+\)*)+)")
_LONGEST_UNBROKEN = 32
# Until it is checked, a sum is a question and not a statement.
_UNCHECKED = h.span(".td-pz-query", aria_hidden="true")["?"]
# Two gaps alone would suggest that the answer has just two dice.
_AND_MORE = h.span(".td-soft", aria_hidden="true")["…"]


def unbroken(sentence: str) -> h.Node:
    """Keep each sum of a sentence on one line."""
    return [
        h.span(".td-pz-whole")[part] if place % 2 and len(part) <= _LONGEST_UNBROKEN else part
        for place, part in enumerate(_SUM.split(sentence))
    ]


def hints(taken: Sequence[Hint]) -> h.Element:
    """Draw the hints so far. A picture stays while later hints are added."""
    return h.div(".td-pz-hints.td-hint")[
        h.ol(".td-grow", aria_label=_("Hints"))[
            (h.li(value=at)[unbroken(hint)] for at, hint in enumerate(taken, 1))
        ],
        (hint.picture.svg() for hint in taken if hint.picture),
        read_aloud(taken[-1], _("Read the hint aloud")),
    ]


def table(puzzle: Puzzle, cards: h.Node, dice: h.Node, *, small: bool = False) -> h.Element:
    sizes = {"td-pz-small": small, "td-pz-many": len(puzzle.dice) > 6, "td-pz-hand": len(puzzle.cards) > 1}
    return h.div(class_=["td-pz-table", sizes])[
        h.div(".td-pz-cards", role="group", aria_label=_("Cards"))[cards],
        h.div(".td-pool", role="group", aria_label=_("The pool"))[dice],
    ]


def sign_of(operation: Operation) -> Markup:
    return _drawn_sign(sign(operation))


@lru_cache(maxsize=16)
def _drawn_sign(symbol: str) -> Markup:
    shape = drawing(100, 100, sign_shape(symbol, 50, 50, 100, "currentColor"))
    return Markup(h.span(".td-pz-sign")[shape, h.span(".td-hidden")[symbol]])


def still_card(card: Card, *, faded: bool = False) -> h.Element:
    return h.div(class_=["td-card", {"td-pz-faded": faded}])[card_face(card)]


def card_button(card: Card, action: Attributes, *, picked: bool) -> h.Element:
    return h.button(
        ".td-card", action, type="button", aria_pressed=str(picked).lower(), aria_label=card_text(card)
    )[card_face(card)]


def used_card(card: Card) -> h.Element:
    label = _("{card}: done").format(card=card_text(card))
    return h.div(".td-card.td-pz-used", role="img", aria_label=label)[card_face(card)]


def still_die(value: int | None, *, numerals: bool, look: str = "") -> h.Element:
    label = _("Hidden die") if value is None else _("Die showing {value}").format(value=value)
    return h.span(class_=["td-die", look])[die(value, numerals=numerals, label=label)]


def solved_table(puzzle: Puzzle, answer: Answer, face: int | None) -> h.Element:
    """Draw the puzzle small, with the card and dice of one answer standing out."""
    wanted = list(answer.dice)
    dice = []
    for value in puzzle.dice:
        showing = value or face
        if lit := showing in wanted:
            wanted.remove(showing)
        stands_out = lit if face is None else value is None
        look = "td-pz-lit" if stands_out else "td-pz-faded" if face is None else ""
        dice.append(still_die(showing, numerals=puzzle.numerals, look=look))
    cards = (still_card(card, faded=place != answer.card) for place, card in enumerate(puzzle.cards))
    return table(puzzle, cards, dice, small=True)


def sum_so_far(card: Card, terms: Sequence[object], gaps: int = 0) -> h.Element:
    """Draw the sum that is being built. It shows no running total: the child does the arithmetic."""
    between = sign_of(card.operation)
    parts = [*(h.span(".td-pz-term")[str(term)] for term in terms), *[h.span(".td-pz-gap")] * gaps]
    joined = [part for term in parts for part in (between, " ", term, " ")][1:]
    return h.p(".td-pz-sum.td-maths")[
        joined,
        bool(gaps) and _AND_MORE,
        h.span[f"= {card.goal}"],
        not gaps and "?" not in terms and _UNCHECKED,
    ]
