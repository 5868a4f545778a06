"""The moves of a cooperative game, beside those of a round's talk."""

from dataclasses import dataclass

from tendice_edu.games.ten_dice.rounds import Talk

Space = tuple[int, int]
"""A row and a column, from 0. Row 3 and column 3 are the outer spaces."""


@dataclass(frozen=True, slots=True)
class Roll:
    """Start the next round, keeping these dice as they lie. During a round it is the free roll."""

    keep: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Pass:
    player: int


@dataclass(frozen=True, slots=True)
class Idea:
    """Put a die on a space. In paper mode give `word_count` in place of `text`.

    The last three fields are for solo play: whether the computer could guess a learner's idea at all,
    and for an idea of its own, the concept that it means and the hints that it has ready.
    """

    player: int
    die: int
    space: Space
    text: str | None = None
    word_count: int = 0
    overruled: bool = False
    known: bool = True
    concept: str | None = None
    ready_hints: tuple[str, ...] = ()


Move = Roll | Pass | Idea | Talk
