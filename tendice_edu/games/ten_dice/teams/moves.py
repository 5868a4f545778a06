"""The moves of a game between two teams, beside those of a round's talk."""

from dataclasses import dataclass

from tendice_edu.games.ten_dice.rounds import Talk


@dataclass(frozen=True, slots=True)
class Roll:
    """Start the next round. During a round it is the free roll."""


@dataclass(frozen=True, slots=True)
class Claim:
    team: int


@dataclass(frozen=True, slots=True)
class Take:
    """Take a die for the claim, or put it back."""

    die: int


@dataclass(frozen=True, slots=True)
class Withdraw:
    pass


@dataclass(frozen=True, slots=True)
class Idea:
    """An idea for the dice taken. In paper mode give `word_count` in place of `text`."""

    player: int
    text: str | None = None
    word_count: int = 0
    overruled: bool = False


@dataclass(frozen=True, slots=True)
class Wait:
    """Time passes. A clock that reaches zero has run out."""

    seconds: float


@dataclass(frozen=True, slots=True)
class Pause:
    paused: bool = True


@dataclass(frozen=True, slots=True)
class Lengthen:
    """Add to the clock that is running."""

    seconds: int


@dataclass(frozen=True, slots=True)
class SetClock:
    """Change the seconds for a guess. 0 turns the clocks off."""

    seconds: int


@dataclass(frozen=True, slots=True)
class EndBonus:
    """The team with the time bonus gives it up. With the clocks off, nothing else ends it."""


Timing = Wait | Pause | Lengthen | SetClock | EndBonus
Move = Roll | Claim | Take | Withdraw | Idea | Talk | Timing
