"""The moves of a cooperative game, beside those of a round's talk."""

from dataclasses import dataclass

from tendice_edu.games.move import AnyMove
from tendice_edu.games.ten_dice.rounds import StandIn, Talk

Space = tuple[int, int]
"""A row and a column, from 0. Row 3 and column 3 are the outer spaces."""


@dataclass(frozen=True, slots=True)
class Roll(AnyMove):
    """Start the next round, keeping these dice as they lie. During a round it is the free roll."""

    keep: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Pass(AnyMove):
    player: int


@dataclass(frozen=True, slots=True)
class Claim(AnyMove):
    """The seats at one of several devices begin to write an idea. The others wait, and the dice lie still."""

    by: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Withdraw(AnyMove):
    pass


@dataclass(frozen=True, slots=True)
class Idea(AnyMove):
    """Put a die on a space. In paper mode give `word_count` in place of `text`.

    The last three fields are for play with the computer: whether it could guess a learner's idea at all,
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


@dataclass(frozen=True, slots=True)
class Excuse(AnyMove):
    """The computer does not know the word that was guessed, so the try is given back. Once a round."""


Move = Roll | Pass | Claim | Withdraw | Idea | Excuse | Talk | StandIn
