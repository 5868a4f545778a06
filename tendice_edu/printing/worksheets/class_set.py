"""Choosing each child's puzzles: the same mixture for all, and none twice while there are enough."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from tendice_edu.chance import Chance
from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _, listing
from tendice_edu.printing.hands import hands
from tendice_edu.printing.worksheets.repeats import MOST_SPARES, from_among, from_new, unrepeated
from tendice_edu.puzzles.generator.batch import too_few, up_to
from tendice_edu.puzzles.generator.recipe import Recipe
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.puzzle import Identity, Puzzle

Progress = Callable[[int, int], object]
"""Hears how many sheets have their puzzles, and how many there will be."""

_BATCH = 40


@dataclass(frozen=True, slots=True)
class Deal:
    hands: tuple[tuple[Puzzle, ...], ...]
    notes: tuple[str, ...]


class _Supply:
    """Draws puzzles that it has not drawn before, and remembers what has run out."""

    def __init__(self, recipe: Recipe, seed: int) -> None:
        self._recipe = recipe
        self._chance = Chance(seed, "supply")
        self.drawn: set[Identity] = set()
        self._spent: set[tuple[str, int]] = set()

    def take(self, level: int, wanted: Counter[str]) -> list[Puzzle]:
        """Return so many of each kind. The other kinds make up for one that runs out."""
        found = [puzzle for kind, count in wanted.items() for puzzle in self._take(kind, level, count)]
        while (short := wanted.total() - len(found)) and (kinds := self._kinds_left(level)):
            for kind, count in Counter(kinds[place % len(kinds)] for place in range(short)).items():
                found += self._take(kind, level, count)
        return found

    def _kinds_left(self, level: int) -> list[str]:
        return [kind for kind in self._recipe.kinds if (kind, level) not in self._spent]

    def _take(self, kind: str, level: int, count: int) -> list[Puzzle]:
        if (kind, level) in self._spent:
            return []
        recipe = replace(self._recipe, kinds=(kind,), levels=(level,))
        found = up_to(recipe, count, self._chance.below(2**48), avoid=self.drawn)
        self.drawn.update(puzzle.identity for puzzle in found)
        if len(found) < count:
            self._spent.add((kind, level))
        return found


def generated(recipe: Recipe, count: int, sheets: int, seed: int, progress: Progress | None = None) -> Deal:
    """Deal new puzzles. Down a sheet, the kinds follow each other and the levels rise.

    The first sheet is drawn alone, so that its preview is the same however many follow.
    """
    plan: dict[int, Counter[str]] = {}
    for place in range(count):
        kind = recipe.kinds[place * len(recipe.kinds) // count]
        level = recipe.levels[place * len(recipe.levels) // count]
        plan.setdefault(level, Counter())[kind] += 1

    supply = _Supply(recipe, seed)
    piles = {level: supply.take(level, wanted) for level, wanted in plan.items()}
    for level, pile in piles.items():
        if len(pile) < plan[level].total():
            raise too_few(replace(recipe, levels=(level,)), pile, plan[level].total())
    first = [puzzle for pile in piles.values() for puzzle in pile]
    first = unrepeated(first, from_new(recipe, Chance(seed, "first spares"), supply.drawn))
    piles = {level: [puzzle for puzzle in first if puzzle.level == level] for level in plan}
    supply.drawn = {puzzle.identity for puzzle in first}
    for done in range(1, sheets, _BATCH):
        if progress:
            progress(done, sheets)
        batch = min(_BATCH, sheets - done)
        for level, wanted in plan.items():
            piles[level] += supply.take(level, Counter({kind: each * batch for kind, each in wanted.items()}))

    chance, order = Chance(seed, "sheets"), list(KINDS)
    shares = [_shared_out(piles[level], wanted.total(), sheets, chance) for level, wanted in plan.items()]
    _first, *others = ([puzzle for part in parts for puzzle in part] for parts in zip(*shares, strict=True))
    # Where sheets must share puzzles anyway, any puzzle will do as a spare.
    enough = len(supply.drawn) == count * sheets
    swap = from_new(recipe, Chance(seed, "spares"), supply.drawn if enough else set())
    dealt = tuple(
        tuple(sorted(hand, key=lambda it: order.index(it.kind)))
        for hand in (first, *(unrepeated(hand, swap) for hand in others))
    )
    planned = {kind for wanted in plan.values() for kind in wanted}
    return Deal(dealt, _absence_note(planned, dealt) + _sharing_note(dealt))


def _shared_out(pile: list[Puzzle], size: int, sheets: int, chance: Chance) -> list[list[Puzzle]]:
    if len(pile) < size * sheets:
        return hands(pile, size, sheets, chance)
    # Dealt in turn from a sorted pile, so that every child gets the same mixture of kinds and operations,
    # and puzzles with one card go to different children. Sorting by goal would give the last the largest.
    met = {card: place for place, card in enumerate(dict.fromkeys(puzzle.cards[0] for puzzle in pile))}
    rest = sorted(pile[size:], key=lambda it: (it.kind, it.cards[0].operation, met[it.cards[0]], it.answer))
    return [pile[:size], *(chance.shuffled(rest[child :: sheets - 1]) for child in range(sheets - 1))]


def from_pack(puzzles: Sequence[Puzzle], count: int, sheets: int, seed: int) -> Deal:
    """Deal a pack's puzzles. Each sheet keeps the pack's order, and has its share of every level."""
    if count > len(puzzles):
        raise TenDiceError(
            _("This pack has too few puzzles for {count} on a sheet. Ask for at most {most}.").format(
                count=count, most=len(puzzles)
            )
        )
    chance = Chance(seed, "pack")
    # The pack is cut into as many runs as a sheet has puzzles, and each child gets one from every run.
    by_level = sorted(range(len(puzzles)), key=lambda place: puzzles[place].level)
    runs = (by_level[run * len(puzzles) // count : (run + 1) * len(puzzles) // count] for run in range(count))
    decks = [chance.shuffled(run) for run in runs]
    waiting = [puzzles[place] for turn in zip_longest(*decks) for place in turn if place is not None]
    chosen = []
    for _sheet in range(sheets if count * sheets <= len(puzzles) else 1):
        hand, waiting = waiting[:count], waiting[count:]
        chosen.append(unrepeated(hand, from_among(waiting)))
    if len(chosen) < sheets:
        # Sheets must share puzzles anyway, so any puzzle will do as a spare.
        _first, *others = zip(*(hands(deck, 1, sheets, chance) for deck in decks), strict=True)
        for parts in others:
            spares = chance.sample(puzzles, MOST_SPARES)
            chosen.append(unrepeated([puzzles[place] for (place,) in parts], from_among(spares)))
    places = {puzzle: place for place, puzzle in enumerate(puzzles)}
    dealt = tuple(tuple(sorted(hand, key=places.__getitem__)) for hand in chosen)
    return Deal(dealt, _sharing_note(dealt))


def _sharing_note(dealt: Sequence[Sequence[Puzzle]]) -> tuple[str, ...]:
    needed = sum(map(len, dealt))
    different = len({puzzle.identity for hand in dealt for puzzle in hand})
    if different == needed:
        return ()
    note = _(
        "Some sheets share puzzles: the set needs {needed}, and only {different} different ones were found. "
        "No sheet has a puzzle twice."
    )
    return (note.format(needed=needed, different=different),)


def _absence_note(planned: set[str], dealt: Sequence[Sequence[Puzzle]]) -> tuple[str, ...]:
    everywhere = set.intersection(*({puzzle.kind for puzzle in hand} for hand in dealt))
    absent = [kind.title() for name, kind in KINDS.items() if name in planned - everywhere]
    if not absent:
        return ()
    note = _("These options give too few puzzles of some kinds, so others take their place: {kinds}.")
    return (note.format(kinds=listing(absent)),)
