"""From points of work to one of five levels. The model has not been calibrated on children."""

from bisect import bisect_right
from functools import lru_cache

from tendice_edu.arithmetic.operations import DIVIDE, SUBTRACT, Dice, Operation
from tendice_edu.locales import pgettext
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.data import Answers, Cards, pool_of
from tendice_edu.puzzles.kinds.kind import Unfit
from tendice_edu.puzzles.puzzle import Puzzle

# The points at which levels 2 to 5 begin: for adding and multiplying, for subtracting, and for dividing.
# Chains that start from one die cannot grow as long, so their upper levels begin sooner.
THRESHOLDS = {
    "find": ((33, 58, 95, 140), (33, 58, 82, 101), (33, 55, 78, 94)),
    "most": ((52, 100, 165, 260), (52, 95, 145, 205), (52, 85, 118, 150)),
    "every": ((58, 100, 200, 400), (58, 100, 180, 290), (58, 100, 165, 245)),
    "missing": ((32, 54, 82, 135), (34, 54, 76, 100), (32, 45, 58, 65)),
    "choose": ((85, 145, 255, 420), (85, 145, 250, 380), (85, 140, 210, 290)),
    "clear": ((52, 95, 175, 280), (52, 95, 160, 220), (50, 90, 140, 190)),
}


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


def difficulty(puzzle: Puzzle) -> float:
    """Place a puzzle within its level: level 3 runs from 2.5 to just under 3.5."""
    starts = _thresholds(puzzle.kind, puzzle.cards)
    low, high = (starts[0] // 2, *starts, 2 * starts[-1])[puzzle.level - 1 : puzzle.level + 1]
    work = KINDS[puzzle.kind].work(pool_of(puzzle.dice), puzzle.cards, puzzle.answer)
    return puzzle.level - 0.5 + min(max((work - low) / (high - low), 0), 0.99)


def graded(
    kind: str, dice: tuple[int | None, ...], cards: Cards, faces: Dice, level: int | None = None
) -> Puzzle:
    """Solve dice and cards, and grade them unless a level is given. Raise Unfit if they are no puzzle."""
    pool = pool_of(dice)
    answers = KINDS[kind].solve(pool, cards, faces, level or 1)
    if level is None:
        level = grade(kind, pool, cards, answers)
        try:
            KINDS[kind].solve(pool, cards, faces, level)
        except Unfit:
            # Only level 1 has the weaker guarantee that these dice keep.
            level = 1
    return Puzzle(kind, level, faces, dice, cards, answers)


def _thresholds(kind: str, cards: Cards) -> tuple[int, ...]:
    return _averaged(kind, tuple(card.operation for card in cards))


@lru_cache(maxsize=1024)
def _averaged(kind: str, operations: tuple[Operation, ...]) -> tuple[int, ...]:
    rows = [THRESHOLDS[kind][{SUBTRACT: 1, DIVIDE: 2}.get(operation, 0)] for operation in operations]
    return tuple(sum(column) // len(rows) for column in zip(*rows, strict=True))
