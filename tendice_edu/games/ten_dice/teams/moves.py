"""The moves of a game between two teams, beside those of a round's talk."""

from dataclasses import dataclass

from tendice_edu.games.move import AnyMove
from tendice_edu.games.ten_dice.rounds import StandIn, Talk


@dataclass(frozen=True, slots=True)
class Roll(AnyMove):
    """Start the next round. During a round it is the free roll."""


@dataclass(frozen=True, slots=True)
class Claim(AnyMove):
    """`by` has the seats that will write the idea, where the team is at several devices."""

    team: int
    by: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Take(AnyMove):
    """Take a die for the claim, or put it back."""

    die: int


@dataclass(frozen=True, slots=True)
class Withdraw(AnyMove):
    pass


@dataclass(frozen=True, slots=True)
class Pass(AnyMove):
    """A bot has no idea. That counts as a turn, so the last ideafier may go again."""

    player: int


@dataclass(frozen=True, slots=True)
class Idea(AnyMove):
    """An idea for the dice taken. In paper mode give `word_count` in place of `text`."""

    player: int
    text: str | None = None
    word_count: int = 0
    overruled: bool = False


@dataclass(frozen=True, slots=True)
class Wait(AnyMove):
    """Time passes. A clock that reaches zero has run out."""

    seconds: float


@dataclass(frozen=True, slots=True)
class Pause(AnyMove):
    paused: bool = True


@dataclass(frozen=True, slots=True)
class Lengthen(AnyMove):
    """Add to the clock that is running."""

    seconds: int


@dataclass(frozen=True, slots=True)
class SetClock(AnyMove):
    """Change the seconds for a guess. 0 turns the clocks off."""

    seconds: int


@dataclass(frozen=True, slots=True)
class EndBonus(AnyMove):
    """The team with the time bonus gives it up. With the clocks off, nothing else ends it."""


Timing = Wait | Pause | Lengthen | SetClock | EndBonus
Move = Roll | Claim | Take | Withdraw | Pass | Idea | Talk | Timing | StandIn
