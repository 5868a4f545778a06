"""The clocks, as plain numbers. Nothing here reads the time: its passing is a move."""

from dataclasses import dataclass, replace

from tendice_edu.inputs import whole_number
from tendice_edu.locales import _

USUAL_SECONDS = 30
SHORTEST, LONGEST = 10, 600
# A claimant has 20 seconds where a guess has 30.
CLAIM_SHARE = 2 / 3


def clock_length(seconds: object) -> int:
    """Return the seconds for a guess. False, None and 0 turn the clocks off, and give 0."""
    if seconds is True:
        return USUAL_SECONDS
    if seconds is None or seconds in (0, "0"):
        return 0
    return whole_number(seconds, _("The clock, in seconds,"), SHORTEST, LONGEST)


@dataclass(frozen=True, slots=True)
class Clocks:
    """`turn` is the seconds left for a claim or a guess, and `bonus` those left of a time bonus.

    A clock that is not running is None. With `length` 0, none ever runs.
    """

    length: int
    turn: float | None = None
    bonus: float | None = None
    paused: bool = False
    typing: bool = False

    @property
    def shown(self) -> float | None:
        """Return the clock that matters now. A time bonus runs on unseen behind a claim."""
        return self.bonus if self.turn is None else self.turn

    def for_claim(self) -> "Clocks":
        return replace(self, turn=round(self.length * CLAIM_SHARE) or None, paused=False, typing=False)

    def for_typing(self) -> "Clocks":
        """Start the claim's clock again. Time that a teacher has added is not taken away."""
        fresh = self.for_claim().turn
        return replace(self, turn=fresh and max(fresh, self.turn or 0), typing=True)

    def for_guess(self) -> "Clocks":
        return Clocks(self.length, turn=self.length or None)

    def for_bonus(self) -> "Clocks":
        return Clocks(self.length, bonus=self.length or None)

    def after(self, seconds: float) -> "Clocks":
        if self.paused:
            return self
        turn, bonus = (
            None if left is None else max(0, round(left - seconds, 2)) for left in (self.turn, self.bonus)
        )
        return replace(self, turn=turn, bonus=bonus)

    def lengthened(self, seconds: int) -> "Clocks":
        if self.turn is not None:
            return replace(self, turn=self.turn + seconds)
        return self if self.bonus is None else replace(self, bonus=self.bonus + seconds)
