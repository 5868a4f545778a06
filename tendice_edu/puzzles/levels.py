"""From points of work to one of five levels. No model has been calibrated on children."""

from bisect import bisect_right
from functools import lru_cache

from tendice_edu.arithmetic.operations import DIVIDE, SUBTRACT, Dice, Operation
from tendice_edu.locales import pgettext
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.data import Answers, Cards, PuzzleData, pool_of


def level_name(level: int) -> str:
    return (
        pgettext("level", "Paddling"),
        pgettext("level", "Floating"),
        pgettext("level", "Swimming"),
        pgettext("level", "Diving"),
        pgettext("level", "Lifeguard"),
    )[level - 1]


def grade(kind: str, pool: Dice, cards: Cards, answers: Answers) -> int:
    return 1 + bisect_right(_thresholds(kind, cards), KINDS[kind].work(pool, cards, answers))


def hiding_level(pool: Dice) -> int:
    """Return the least level of a fact that is planted among decoys: 1 for 3 or 4 dice, up to 5 for 11 or 12.

    Points cannot tell these apart, since they stop counting the spare dice around a pair at four.
    """
    return (len(pool) - 1) // 2


def difficulty(puzzle: PuzzleData) -> float:
    """Place a puzzle within its level: level 3 runs from 2.5 to just under 3.5."""
    starts = _thresholds(puzzle.kind, puzzle.cards)
    low, high = (starts[0] // 2, *starts, 2 * starts[-1])[puzzle.level - 1 : puzzle.level + 1]
    work = KINDS[puzzle.kind].work(pool_of(puzzle.dice), puzzle.cards, puzzle.answer)
    return puzzle.level - 0.5 + min(max((work - low) / (high - low), 0), 0.99)


def _thresholds(kind: str, cards: Cards) -> tuple[int, ...]:
    return _averaged(kind, tuple(card.operation for card in cards))


@lru_cache(maxsize=1024)
def _averaged(kind: str, operations: tuple[Operation, ...]) -> tuple[int, ...]:
    own = dict(zip((None, SUBTRACT, DIVIDE), KINDS[kind].thresholds, strict=False))
    rows = [own.get(operation, own[None]) for operation in operations]
    return tuple(sum(column) // len(rows) for column in zip(*rows, strict=True))
