"""Keeping a batch varied: its goals spread, and no trick solves much of it."""

from collections import Counter, deque
from collections.abc import Hashable

from tendice_edu.puzzles.generator.search import TURN, Search
from tendice_edu.puzzles.needs import needed_facts
from tendice_edu.puzzles.puzzle import Puzzle

_WINDOW = 12
_TRICKS_ALLOWED = 3
_FREE_EFFORT = 10 * TURN
_EFFORT_A_SHARE = 400


class Picker:
    """Picks from one search the puzzles that are least like its last few. A batch's pickers take turns."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self.passed_over: deque[Puzzle] = deque()
        self._recent_traits: deque[list[Hashable]] = deque()
        self._counts: Counter[Hashable] = Counter()
        self._recent_staleness: deque[int] = deque([0], maxlen=8)

    def place_in_queue(self, shares: Counter[Hashable]) -> int:
        """The picker that has had the least goes first. One whose puzzles are scarce waits longer."""
        kind, level, operations = self.search.topic
        misses = self.search.idle // TURN
        cost = (self.search.effort - _FREE_EFFORT) // _EFFORT_A_SHARE
        return 4 * shares[kind] + 2 * shares[level] + max(shares[operations], cost) + misses * misses // 2

    def next(self, choosiness: int) -> Puzzle | None:
        """Return a fresh enough puzzle. Up to `choosiness` new ones are passed over, and kept for later."""
        usual = sum(self._recent_staleness) // len(self._recent_staleness)
        scarce = self.search.idle > 0
        again = min(len(self.passed_over), choosiness or scarce)
        offers = [self._offer(self.passed_over.popleft()) for _ in range(again)]
        for _ in range(0 if scarce and offers else choosiness + 1):
            if any(staleness < max(usual, 1) for staleness, _puzzle in offers):
                break
            if (puzzle := self.search.next()) is None:
                break
            offers.append(self._offer(puzzle))
        if not offers:
            return None
        (staleness, puzzle), *others = sorted(offers, key=lambda offer: offer[0])
        self.passed_over.extend(other for _staleness, other in others)
        self._recent_staleness.append(staleness)
        self._remember(puzzle)
        return puzzle

    def _offer(self, puzzle: Puzzle) -> tuple[int, Puzzle]:
        """Return how stale the puzzle would feel, and the puzzle."""
        repeats = sum(self._counts.get(feature, 0) for feature in self._features(puzzle)) // len(puzzle.cards)
        overused = sum(
            max(0, self._counts[trick] + 1 - _TRICKS_ALLOWED) for trick in self.search.kind.tricks(puzzle)
        )
        return repeats + 2 * overused, puzzle

    def _remember(self, puzzle: Puzzle) -> None:
        self._recent_traits.append([*self._features(puzzle), *self.search.kind.tricks(puzzle)])
        self._counts.update(self._recent_traits[-1])
        if len(self._recent_traits) > _WINDOW:
            self._counts.subtract(self._recent_traits.popleft())

    def _features(self, puzzle: Puzzle) -> list[Hashable]:
        """Return its cards and the calculations that it asks for. In a times table, its facts count too."""
        calculations = [(puzzle.cards[place], dice) for place, dice in puzzle.answer[-2:]]
        return [*puzzle.cards, *calculations, *(needed_facts(puzzle) if self.search.tables else ())]
