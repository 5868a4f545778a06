"""Keeping a batch varied: its goals spread, and no trick solves much of it."""

from collections import Counter, deque
from collections.abc import Hashable

from tendice_edu.puzzles.data import pool_of
from tendice_edu.puzzles.puzzle import Puzzle

_WINDOW = 12
_TRICKS_ALLOWED = 3


class Variety:
    """Remembers the last few puzzles of a batch, to tell how stale another would feel."""

    def __init__(self) -> None:
        self._recent: deque[list[Hashable]] = deque()
        self._counts: Counter[Hashable] = Counter()

    def staleness(self, puzzle: Puzzle) -> int:
        repeats = sum(self._counts[feature] for feature in _features(puzzle)) // len(puzzle.cards)
        return repeats + 2 * sum(
            max(0, self._counts[trick] + 1 - _TRICKS_ALLOWED) for trick in tricks(puzzle)
        )

    def add(self, puzzle: Puzzle) -> None:
        self._recent.append([*_features(puzzle), *tricks(puzzle)])
        self._counts.update(self._recent[-1])
        if len(self._recent) > _WINDOW:
            self._counts -= Counter(self._recent.popleft())


def _features(puzzle: Puzzle) -> list[Hashable]:
    """Return its cards, and the sums that it asks for."""
    return [*puzzle.cards, *((puzzle.cards[place], dice) for place, dice in puzzle.answer[-2:])]


def tricks(puzzle: Puzzle) -> list[Hashable]:
    """Return the rules of thumb that give this puzzle's answer. One that gives it all away counts twice."""
    pool, (place, dice) = pool_of(puzzle.dice), puzzle.answer[0]
    if None in puzzle.dice:
        return [f"guess {sum(dice) - sum(pool)}"] * 2
    holds = {
        "all the ones": 1 in pool and dice.count(1) == pool.count(1),
        "the smallest dice": dice == pool[-len(dice) :],
    }
    if len(puzzle.answer) < len(puzzle.cards):
        goals = [card.goal for card in puzzle.cards]
        mixed = len({card.operation for card in puzzle.cards}) > 1
        by_card = {
            "the highest goal": goals[place] == max(goals),
            "the lowest goal": goals[place] == min(goals),
            f"the card that says {puzzle.cards[place].operation}": mixed,
        }
        return [trick for trick, works in [*holds.items(), *by_card.items(), *by_card.items()] if works]
    holds["the largest dice"] = dice == pool[: len(dice)]
    holds["the largest and the smallest"] = dice == (pool[0], *pool[1 - len(dice) :])
    return [trick for trick, works in holds.items() if works]
