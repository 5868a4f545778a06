"""One kind, level and operation of a batch. The lanes take turns, so that each has its share."""

from collections import Counter, deque
from collections.abc import Hashable

from tendice_edu.puzzles.prospecting import Prospector
from tendice_edu.puzzles.puzzle import Puzzle
from tendice_edu.puzzles.variety import Variety

TURN = 2_000
"""The effort that a lane may spend on one puzzle before another has a go."""
_FREE_EFFORT = 10 * TURN
_EFFORT_A_SHARE = 400


class Lane:
    def __init__(self, prospector: Prospector) -> None:
        self.prospector = prospector
        self.passed_over: deque[Puzzle] = deque()
        self._variety = Variety()
        self._recent_staleness: deque[int] = deque([0], maxlen=8)

    def place_in_queue(self, shares: Counter[Hashable]) -> int:
        """The lane that has had the least goes first. One whose puzzles are scarce waits longer."""
        kind, level, operations = self.prospector.topic
        misses = self.prospector.idle // TURN
        cost = (self.prospector.effort - _FREE_EFFORT) // _EFFORT_A_SHARE
        return 4 * shares[kind] + 2 * shares[level] + max(shares[operations], cost) + misses * misses // 2

    def next(self, choosiness: int) -> Puzzle | None:
        """Return a fresh enough puzzle. Up to `choosiness` new ones are passed over, and kept for later."""
        usual = sum(self._recent_staleness) // len(self._recent_staleness)
        scarce = self.prospector.idle > 0
        again = min(len(self.passed_over), choosiness or scarce)
        offers = [self._offer(self.passed_over.popleft()) for _ in range(again)]
        for _ in range(0 if scarce and offers else choosiness + 1):
            if any(staleness < max(usual, 1) for staleness, _puzzle in offers):
                break
            if (puzzle := self.prospector.next(TURN)) is None:
                break
            offers.append(self._offer(puzzle))
        if not offers:
            return None
        (staleness, puzzle), *others = sorted(offers, key=lambda offer: offer[0])
        self.passed_over.extend(other for _staleness, other in others)
        self._recent_staleness.append(staleness)
        self._variety.add(puzzle)
        return puzzle

    def _offer(self, puzzle: Puzzle) -> tuple[int, Puzzle]:
        return self._variety.staleness(puzzle), puzzle
