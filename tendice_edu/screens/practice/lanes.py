"""A learner's levels, drawn as lanes of the pool."""

from collections.abc import Mapping

from tendice_edu import markup as h
from tendice_edu.arithmetic.notation import operation_name, sign
from tendice_edu.arithmetic.operations import OPERATIONS, Operation
from tendice_edu.art.charts import swimmer
from tendice_edu.art.dice import sign_shape
from tendice_edu.art.svg import drawing
from tendice_edu.learners.coach.ratings import Ratings, level_of
from tendice_edu.locales import _

_BADGE_COLOURS = 6


def badge(name: str) -> h.Element:
    """A rubber ring with the name's first letter, so that a child finds their own at once."""
    colour = sum(map(ord, name.casefold())) % _BADGE_COLOURS
    return h.span(class_=f"td-c-badge td-c-colour{colour}", aria_hidden="true")[name[0].upper()]


def learner_title(name: str) -> h.Node:
    return h.span(".td-c-title")[badge(name), h.span(".td-c-name")[name]]


def lanes(ratings: Ratings, gains: Mapping[Operation, float] | None = None) -> h.Element:
    """Draw a lane for each operation. One with a gain shows a wake behind its swimmer."""
    return h.ul(".td-pool.td-c-lanes")[
        (_lane(operation, ratings, (gains or {}).get(operation, 0)) for operation in OPERATIONS)
    ]


def _along(rating: float) -> str:
    return f"{min(1, max(0, (rating - 0.5) / 5)):.3f}"


def _lane(operation: Operation, ratings: Ratings, gain: float) -> h.Element:
    tried, rating = ratings.tried[operation], ratings.of[operation]
    place = (
        f"--td-from: {_along(rating - gain)}; --td-to: {_along(rating)}"
        if tried
        else "--td-from: 0; --td-to: 0"
    )
    words = _("Level {level}").format(level=level_of(rating)) if tried else _("Not tried yet")
    return h.li(".td-c-lane", style=place)[
        h.span(class_=f"td-c-block td-c-{operation}")[
            drawing(40, 40, sign_shape(sign(operation), 20, 20, 36, "#fff")),
            h.span[operation_name(operation)],
        ],
        h.span(".td-c-water", role="img", aria_label=words)[
            h.span(".td-c-wake") if gain else None,
            h.span(".td-c-swimmer")[swimmer(level_of(rating) if tried else "?")],
        ],
    ]
