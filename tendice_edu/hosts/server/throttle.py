"""The limit on wrong codes and on new names."""

import math
import time
from collections.abc import Callable

from tendice_edu.errors import TenDiceError
from tendice_edu.locales import ngettext


class TooManyTries(TenDiceError):
    def __init__(self, seconds: int) -> None:
        super().__init__(
            ngettext(
                "That was too many tries. Wait {seconds} second, then try again.",
                "That was too many tries. Wait {seconds} seconds, then try again.",
                seconds,
            ).format(seconds=seconds)
        )
        self.seconds = seconds


class Throttle:
    """Allows each address `burst` tries at once, and then one every `pause` seconds.

    All addresses together get `crowd` times as much, so changing address gains little.
    """

    _EVERYONE = ""

    def __init__(
        self, burst: int, pause: float, clock: Callable[[], float] = time.monotonic, crowd: int = 10
    ) -> None:
        self._burst, self._pause, self._clock, self._crowd = burst, pause, clock, crowd
        # When each address will have its whole allowance back.
        self._rested_at: dict[str, float] = {}

    def _costs(self, address: str) -> dict[str, float]:
        return {address: self._pause, self._EVERYONE: self._pause / self._crowd}

    def check(self, address: str) -> None:
        """Refuse an address that has to wait. Call this before looking at what was typed."""
        now = self._clock()
        wait = max(
            self._rested_at.get(key, now) + cost - now - self._burst * self._pause
            for key, cost in self._costs(address).items()
        )
        if wait > 1e-6:
            raise TooManyTries(math.ceil(wait))

    def count(self, address: str) -> None:
        now = self._clock()
        self._rested_at = {key: moment for key, moment in self._rested_at.items() if moment > now}
        for key, cost in self._costs(address).items():
            self._rested_at[key] = self._rested_at.get(key, now) + cost
