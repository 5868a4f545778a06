"""Batches of puzzles: distinct, varied, at the level asked for, and found within a bounded effort."""

from collections import Counter
from collections.abc import Container, Hashable, Iterable
from dataclasses import replace
from itertools import product
from typing import Any

from tendice_edu.arithmetic.limits import MAX_FACE
from tendice_edu.arithmetic.operations import Operation
from tendice_edu.arithmetic.solver import Removal
from tendice_edu.chance import Chance, seed_or_drawn
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import whole_number
from tendice_edu.locales import _, listing, ngettext, speaking
from tendice_edu.puzzles.display import figures
from tendice_edu.puzzles.generator.picker import Picker
from tendice_edu.puzzles.generator.recipe import Recipe, faces_around, parse_recipe
from tendice_edu.puzzles.generator.search import TURN, Search
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.kind import Kind
from tendice_edu.puzzles.puzzle import LEVELS, MAX_PUZZLES, Identity, Puzzle

USUAL_COUNT = 10

# In units of a search's effort, each of which takes a microsecond or two.
_QUICK_LOOK = 12_000
_DRY = 200_000
_BUDGET = 600_000
_STRETCHED_BUDGET = 1_800_000
_MOST_FOR_EACH = 3_000

_MOST_PASSED_OVER = 5
_CHOOSIEST_FOR = 100


class TooFewPuzzles(TenDiceError):
    """The search found fewer puzzles than were asked for. `found` holds them."""

    def __init__(self, message: str, found: Iterable[Puzzle] = ()) -> None:
        super().__init__(message)
        self.found = list(found)


class Batch(list[Puzzle]):
    """A list of puzzles that knows its seed, and shows it in a notebook."""

    seed: int

    def _repr_html_(self) -> str:
        return figures(self, self.seed)


def generate(
    kind: str | Iterable[str] = "find",
    operation: str | Iterable[str] | None = None,
    level: int | Iterable[int] | None = None,
    count: int = USUAL_COUNT,
    seed: int | None = None,
    faces: Any = None,
    tables: int | Iterable[int] | None = None,
    *,
    goal: int | None = None,
    language: str | None = None,
) -> list[Puzzle]:
    """Return `count` different puzzles, or say how many were found and what to change.

    The kind is find, most, every, missing, choose, clear, mixed (those six) or combine. The level is 1 to 5,
    and 2 unless given. The kind, the operation and the level may each be a list. `goal` is for combine.

    >>> generate("combine", level=3, count=1, seed=1, goal=24)[0].cards
    (Card(operation='any', goal=24),)
    """
    with speaking(language):
        return exactly(parse_recipe(kind, operation, level, faces, tables, goal), count, seed)


def exactly(recipe: Recipe, count: object, seed: object) -> Batch:
    wanted = whole_number(count, _("The number of puzzles"), 1, MAX_PUZZLES)
    chosen_seed = seed_or_drawn(seed)
    found = up_to(recipe, wanted, chosen_seed)
    if len(found) < wanted:
        raise too_few(recipe, found, wanted)
    batch = Batch(sorted(found, key=lambda puzzle: puzzle.level))
    batch.seed = chosen_seed
    return batch


def up_to(recipe: Recipe, count: int, seed: int, *, avoid: Container[Identity] = ()) -> list[Puzzle]:
    """Return `count` different puzzles, or as many as a bounded search finds."""
    pickers = [Picker(search) for search in _searches(recipe, Chance(seed, "puzzles"), avoid)]
    working, batch = list(pickers), list[Puzzle]()
    shares = Counter[Hashable]()
    while len(batch) < count and working and _is_worth_going_on(pickers, count):
        picker = min(working, key=lambda picker: picker.place_in_queue(shares))
        choosiness = _MOST_PASSED_OVER if len(batch) < _CHOOSIEST_FOR else _MOST_PASSED_OVER // 2
        if puzzle := picker.next(0 if _effort(pickers) > _BUDGET else choosiness):
            batch.append(puzzle)
            shares.update(picker.search.topic)
        elif picker.search.idle > _DRY and not picker.passed_over:
            working.remove(picker)
    spares = [(place, puzzle) for picker in pickers for place, puzzle in enumerate(picker.passed_over)]
    spares.sort(key=lambda spare: spare[0])
    return [*batch, *(puzzle for _place, puzzle in spares)][:count]


def _effort(pickers: list[Picker]) -> int:
    return sum(picker.search.effort for picker in pickers)


def _is_worth_going_on(pickers: list[Picker], count: int) -> bool:
    """Past its budget, a search goes on only if it will soon be done or there seem to be enough puzzles."""
    effort = _effort(pickers)
    if effort <= _BUDGET:
        return True
    found = sum(len(picker.search.finds) for picker in pickers)
    if found >= count or effort > _BUDGET + found * _MOST_FOR_EACH:
        return False
    on_course = effort * count <= _STRETCHED_BUDGET * found
    return on_course or sum(picker.search.estimated_supply() for picker in pickers) >= count


def one_puzzle(
    recipe: Recipe, chance: Chance, *, avoid: Container[Identity] = (), fact: Removal | None = None
) -> Puzzle | None:
    """Return a puzzle if one turns up at once.

    With a `fact`, the puzzle needs it, and has faces that suit it. Where the kind cannot ask it within one
    level of the one wanted, a `find` puzzle does, at the nearest level.
    """
    if fact is None:
        return _quick_look(_searches(recipe, chance, avoid), _QUICK_LOOK)
    nearest = sorted(LEVELS, key=lambda level: abs(level - recipe.levels[0]))
    near = [level for level in nearest if abs(level - recipe.levels[0]) <= 1]
    wishes = [*product(chance.shuffled(recipe.kinds), near), *product(["find"], nearest)]
    for kind, level in dict.fromkeys(wishes):
        around = Recipe((kind,), (fact.operation,), (level,), faces_around(fact, level))
        if puzzle := _quick_look(_searches(around, chance, avoid, fact), TURN):
            return puzzle
    return None


def _quick_look(searches: list[Search], effort: int) -> Puzzle | None:
    for turn in range(effort // TURN):
        if puzzle := searches[turn % len(searches)].next():
            return puzzle
    return None


def _searches(
    recipe: Recipe, chance: Chance, avoid: Container[Identity], fact: Removal | None = None
) -> list[Search]:
    """Return a search for each kind, level and operation. Several cards mix their operations."""
    searches = [
        Search(kind, operations, level, recipe, chance, avoid, fact)
        for kind in recipe.kinds
        for level in recipe.levels
        for operations in _operations_for(KINDS[kind], recipe)
    ]
    return chance.shuffled(searches)


def _operations_for(kind: Kind, recipe: Recipe) -> list[tuple[Operation, ...]]:
    if kind.operation:
        return [(kind.operation,)]
    return [recipe.operations] if kind.several_cards else [(operation,) for operation in recipe.operations]


def too_few(recipe: Recipe, found: list[Puzzle], count: int) -> TooFewPuzzles:
    """Say how many puzzles were found, and what to change."""
    if found:
        opening = ngettext(
            "Only {found} such puzzle was found, and you asked for {count}. Ask for fewer.",
            "Only {found} such puzzles were found, and you asked for {count}. Ask for fewer.",
            len(found),
        )
    else:
        opening = _("0 such puzzles were found, and you asked for {count}.")
    sentences = [opening.format(found=len(found), count=count)]
    if recipe.goal is not None:
        sentences.append(_("For more puzzles, try another goal or other faces."))
    elif recipe.tables:
        sentences.append(_("For more puzzles, try more tables or other faces."))
    elif len(recipe.faces) < 12:
        sentences.append(_("For more puzzles, try other faces, such as 1-12."))
    elif len(recipe.faces) < MAX_FACE:
        sentences.append(
            _("For more puzzles, try other faces, such as 1-{highest}.").format(
                highest=50 if recipe.faces[-1] < 50 else MAX_FACE
            )
        )
    others = [level for level in LEVELS if level not in recipe.levels]
    if levels := [level for level in others if one_puzzle(replace(recipe, levels=(level,)), Chance(0))]:
        line = ngettext(
            "Or try another level: level {levels} has some.",
            "Or try another level: levels {levels} have some.",
            len(levels),
        )
        sentences.append(line.format(levels=listing(levels)))
    else:
        sentences.append(_("Or try another kind, operation or level."))
    return TooFewPuzzles(" ".join(sentences), found)
