"""The worked example that opens each kind on a sheet."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, Dice, Operation
from tendice_edu.printing.pdf.printout import Sheet
from tendice_edu.puzzles.generator.batch import up_to
from tendice_edu.puzzles.generator.recipe import Recipe
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.puzzle import Puzzle

_CANDIDATES = 6
_TWELVE_SIDED = tuple(range(1, 13))


def examples_for(sheets: Sequence[Sheet]) -> dict[str, Puzzle]:
    """Return an easy puzzle of each kind that is on no sheet. All sheets share it, to go through together."""
    taken = {puzzle.identity for sheet in sheets for puzzle in sheet.puzzles}
    examples: dict[str, Puzzle] = {}
    for sheet in sheets:
        for kind in {puzzle.kind for puzzle in sheet.puzzles} - examples.keys():
            alike = [puzzle for puzzle in sheet.puzzles if puzzle.kind == kind]
            examples[kind] = next(found for found in _candidates(alike) if found.identity not in taken)
    return examples


def _candidates(alike: Sequence[Puzzle]) -> Iterator[Puzzle]:
    """Yield examples without end, the most fitting first."""
    kind, faces = alike[0].kind, alike[0].faces if alike[0].faces[-1] <= 12 else _TWELVE_SIDED
    used = {card.operation for puzzle in alike for card in puzzle.cards}
    operations = tuple(operation for operation in Operation if operation in used)
    if len(alike[0].cards) == 1:
        operations = operations[:1]
    easy = KINDS[kind].example_level
    for level in (easy, 3 - easy):
        yield from _some(kind, operations, level, faces)
    yield from _some(kind, operations, easy, _TWELVE_SIDED)
    for seed in range(10**6):
        yield from _some(kind, (ADD,), 2, tuple(range(1, 7 + seed % 20)), seed)


@lru_cache(maxsize=256)
def _some(
    kind: str, operations: tuple[Operation, ...], level: int, faces: Dice, seed: int = 0
) -> list[Puzzle]:
    found = up_to(Recipe((kind,), operations, (level,), faces), _CANDIDATES, seed)
    return sorted(found, key=lambda it: (_shows_little(it), len(it.answer), len(it.dice)))


def _shows_little(puzzle: Puzzle) -> bool:
    """A goal of 0 or 1 shows little of how an operation works, and nor does 2 × 1. Brackets need showing."""
    if (kind := KINDS[puzzle.kind]).operation:
        return "(" not in kind.written(puzzle, puzzle.answer[0])
    return any(
        card.goal < 2 or (card.operation in (MULTIPLY, DIVIDE) and len(dice) == 2 and 1 in dice)
        for card, dice in ((puzzle.cards[place], dice) for place, dice in puzzle.answer)
    )
