"""Regenerate the ready-made packs in puzzles/. With --check, only say whether they are up to date."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations_with_replacement
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

from tendice_edu.arithmetic.facts import TABLES, product
from tendice_edu.arithmetic.operations import ADD, ANY, DIVIDE, MULTIPLY, Card, Dice, descending
from tendice_edu.arithmetic.solver import Removal
from tendice_edu.chance import Chance
from tendice_edu.puzzles.display import faces_text
from tendice_edu.puzzles.generator.batch import one_puzzle, up_to
from tendice_edu.puzzles.generator.recipe import distinct_faces, parse_recipe
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.kind import Unfit
from tendice_edu.puzzles.levels import difficulty
from tendice_edu.puzzles.packs.pack import FORMAT, VERSION
from tendice_edu.puzzles.packs.titles import TITLES
from tendice_edu.puzzles.puzzle import Identity, Puzzle, graded

FOLDER = Path(__file__).parent.parent / "puzzles"

Source = Callable[[Chance, set[Identity]], list[Puzzle]]


class Plan(NamedTuple):
    ages: tuple[int, int]
    curriculum: str
    sources: list[Source]


def generated(
    count: int, kind: str, operation: Any, level: int, highest: int = 10**6, **options: Any
) -> Source:
    """Puzzles from the generator, with no goal above `highest`."""

    def source(chance: Chance, taken: set[Identity]) -> list[Puzzle]:
        recipe = parse_recipe(kind, operation, level, **options)
        found = up_to(recipe, count if highest == 10**6 else 8 * count, chance.below(10**9), avoid=taken)
        return [puzzle for puzzle in found if all(card.goal <= highest for card in puzzle.cards)][:count]

    return source


def pairs(count: int, kind: str, cards: list[Card], faces: Any, ways: int = 1, others: int = 0) -> Source:
    """Puzzles for given cards, with `ways` pairs among `others` more dice. Three may hide a longer way."""
    sides = distinct_faces(faces)

    def drafts(chance: Chance) -> Iterator[tuple[Card, list[int | None]]]:
        for _round in range(300):
            for card in chance.shuffled(cards):
                for pair in (known := chance.shuffled(_pairs_for(card, sides)))[: 9 if ways == 1 else 1]:
                    planted = [die for two in known[:ways] for die in two] if ways > 1 else pair
                    dice = chance.shuffled([*planted, *chance.sample(sides[:30], others)])
                    yield card, [None, *dice[1:]] if kind == "missing" else [*dice]

    def source(chance: Chance, taken: set[Identity]) -> list[Puzzle]:
        found: dict[Identity, Puzzle] = {}
        for card, dice in drafts(chance):
            try:
                puzzle = graded(kind, tuple(chance.shuffled(dice)), (card,), sides)
            except Unfit:
                continue
            fresh = len(cards) < count or all(other.cards != puzzle.cards for other in found.values())
            sizes = [len(dice) for _, dice in puzzle.answer]
            as_planned = sizes.count(2) == ways and len(sizes) <= ways + (ways > 2)
            if fresh and as_planned and puzzle.identity not in taken:
                found[puzzle.identity] = puzzle
            if len(found) == count:
                return list(found.values())
        raise SystemExit(f"Only {len(found)} of {count} “{kind}” puzzles were found for {cards}.")

    return source


def _pairs_for(card: Card, faces: Dice) -> list[tuple[int, int]]:
    # A number times 1 would give a factor pair away.
    both = combinations_with_replacement([face for face in faces if face > 1 or card.operation is ADD], 2)
    return [(a, b) for a, b in both if (a + b if card.operation is ADD else a * b) == card.goal]


def bonds(goal: int, faces: Any) -> list[Source]:
    card = [Card(ADD, goal)]
    return [
        pairs(8, "missing", card, faces),
        pairs(5, "find", card, faces, others=2),
        pairs(5, "find", card, faces, others=3),
        pairs(4, "every", card, faces, ways=2, others=1),
        pairs(2, "every", card, faces, ways=3),
    ]


def needing(removal: Removal, kind: str, level: int) -> Source:
    """One puzzle that needs this fact, graded as a pack's reader would."""

    def source(chance: Chance, taken: set[Identity]) -> list[Puzzle]:
        puzzle = one_puzzle(parse_recipe(kind, level=level), chance, avoid=taken, fact=removal)
        if puzzle is None:
            raise SystemExit(f"No puzzle was found for {removal}.")
        return [graded(puzzle.kind, puzzle.dice, puzzle.cards, puzzle.faces)]

    return source


def tables(*numbers: int, divisions: int) -> list[Source]:
    """Every fact of these tables as a multiplication, then some as divisions, evenly spread."""
    facts = list({product(table, times): (table, times) for times in TABLES for table in numbers}.values())
    sources = [
        needing(Removal(descending(fact), MULTIPLY, prod(fact)), "find", 1 + 2 * place // len(facts))
        for place, fact in enumerate(facts)
    ]
    for turn in range(divisions):
        table, times = facts[(2 * turn + 1) * len(facts) // (2 * divisions)]
        # In a pack of the 7s, a hidden 7 would be no question.
        kind, divisor, goal = ("missing", times, table) if turn % 3 == 1 else ("find", table, times)
        sources.append(needing(Removal((table * times, divisor), DIVIDE, goal), kind, 2 + turn % 2))
    return sources


def one_table(table: int) -> Plan:
    year, ages = (2, (6, 8)) if table in (2, 5, 10) else (3, (7, 9)) if table in (3, 4, 8) else (4, (8, 10))
    sources = tables(table, divisions=len(TABLES))
    # The Common Core's fluency standard stops at 10 × 10.
    return Plan(ages, f"CCSS 3.OA.B.6, {'CCSS 3.OA.C.7, ' * (table <= 10)}England Y{year}", sources)


def products(*goals: int) -> list[Card]:
    return [Card(MULTIPLY, goal) for goal in goals]


def rising(kinds: str, operation: Any, levels: list[int], count: int, **options: Any) -> list[Source]:
    return [generated(count, kind, operation, level, **options) for level in levels for kind in kinds.split()]


def bracketed(count: int, level: int, wanted: bool = True) -> Source:
    """Puzzles whose easiest way has brackets, or has none."""

    def source(chance: Chance, taken: set[Identity]) -> list[Puzzle]:
        found = generated(6 * count, "combine", None, level)(chance, taken)
        return [it for it in found if ("(" in KINDS[it.kind].written(it, it.answer[0])) == wanted][:count]

    return source


def four_for_24(chance: Chance, taken: set[Identity]) -> list[Puzzle]:
    """The classic game, evenly spread from its easiest sets of four to its hardest."""
    faces, found = distinct_faces(12), []
    for dice in chance.sample(combinations_with_replacement(faces, 4), 160):
        with suppress(Unfit):
            found.append(graded("combine", tuple(chance.shuffled(dice)), (Card(ANY, 24),), faces))
    found.sort(key=difficulty)
    return [found[place * (len(found) - 1) // 23] for place in range(24)]


ORDER_OF_OPERATIONS = "CCSS 5.OA.A.1, England Y6"
PLANS = {
    "first-sums": Plan(
        (5, 7),
        "CCSS 1.OA.B.3, CCSS 1.OA.C.6, England Y2",
        rising("find missing", "add", [1], 8) + rising("find clear", "add", [2, 1], 2, highest=12),
    ),
    "number-bonds-10": Plan((5, 7), "CCSS 1.OA.C.6, England Y2", bonds(10, 9)),
    "taking-away": Plan(
        (6, 8),
        "CCSS 1.OA.C.6, CCSS 2.OA.B.2, England Y2",
        rising("find missing", "subtract", [1, 2], 6, faces=10),
    ),
    "number-bonds-20": Plan((6, 8), "CCSS 1.OA.C.6, CCSS 2.OA.B.2, England Y2", bonds(20, 19)),
    "adding": Plan(
        (6, 9),
        "CCSS 1.OA.B.3, CCSS 2.OA.B.2, England Y2",
        rising("missing most", "add", [2, 3], 5, highest=20) + rising("find", "add", [3], 4, highest=20),
    ),
    "tables-2-5-10": Plan((7, 8), "CCSS 3.OA.A.1, CCSS 3.OA.C.7, England Y3", tables(2, 5, 10, divisions=6)),
    "subtracting": Plan(
        (7, 9), "CCSS 2.OA.B.2, England Y2", rising("find missing most", "subtract", [2, 3], 4, faces=20)
    ),
    "number-bonds-100": Plan((7, 9), "CCSS 2.NBT.B.5, England Y2", bonds(100, range(5, 100, 5))),
    "tables-3-4-8": Plan((7, 9), "CCSS 3.OA.B.6, CCSS 3.OA.C.7, England Y3", tables(3, 4, 8, divisions=6)),
    "dice-pool-warm-up": Plan(
        (8, 11),
        "CCSS 2.OA.B.2, CCSS 3.OA.C.7, England Y3",
        rising("find most", None, [2], 4, highest=24)
        + rising("most choose", None, [3], 4, highest=24)
        + rising("choose clear", None, [2], 4, highest=24),
    ),
    "multiplying": Plan(
        (8, 10),
        "CCSS 3.OA.B.5, CCSS 3.OA.C.7, England Y4",
        rising("missing most", "multiply", [2, 3], 5, highest=100)
        + rising("find", "multiply", [3], 4, highest=100),
    ),
    "tables-6-7-9": Plan((8, 10), "CCSS 3.OA.B.6, CCSS 3.OA.C.7, England Y4", tables(6, 7, 9, divisions=6)),
    "dividing": Plan(
        (8, 10),
        "CCSS 3.OA.B.6, CCSS 3.OA.C.7, England Y4",
        rising("find missing", "divide", [1], 4, tables=range(2, 11))
        + rising("find every", "divide", [2, 3], 4, tables=range(2, 11)),
    ),
    "tables-11-12": Plan((8, 10), "CCSS 3.OA.B.6, England Y4", tables(11, 12, divisions=9)),
    "factor-pairs": Plan(
        (8, 11),
        "CCSS 4.OA.B.4, England Y4",
        [
            pairs(6, "find", products(14, 15, 21, 22, 27, 35, 33, 26), 50, others=3),
            pairs(8, "every", products(12, 16, 18, 20, 28, 32, 44, 45, 50), 50, ways=2, others=1),
            pairs(7, "every", products(24, 30, 36, 40, 42, 54, 56, 64), 50, ways=3, others=1),
            pairs(3, "every", products(48, 60, 72, 84, 90, 96, 100), 50, ways=3, others=2),
        ],
    ),
    "every-way": Plan((9, 12), "CCSS 4.OA.B.4, England Y6", rising("every", None, [2, 3, 4], 8, faces=12)),
    "clear-the-pool": Plan((9, 14), "CCSS 3.OA.C.7, England Y6", rising("clear", None, [2, 3, 4, 5], 6)),
    "lifeguard-challenge": Plan(
        (11, 99), "CCSS 4.OA.B.4, England Y6", rising("most every choose clear", None, [4, 5], 3, faces=12)
    ),
    "combine-first": Plan(
        (8, 11), ORDER_OF_OPERATIONS, [bracketed(4, 1, False), bracketed(10, 1), bracketed(10, 2)]
    ),
    "make-24": Plan((9, 99), ORDER_OF_OPERATIONS, [four_for_24]),
    "combine-challenge": Plan((11, 99), ORDER_OF_OPERATIONS, rising("combine", None, [4, 5], 12, faces=12)),
    **{f"table-{table}": one_table(table) for table in TABLES},
}


def pack_text(name: str) -> str:
    ages, curriculum, sources = PLANS[name]
    puzzles: list[Puzzle] = []
    for place, source in enumerate(sources):
        puzzles += source(Chance(1, name, place), {puzzle.identity for puzzle in puzzles})
    all_faces = [puzzle.faces for puzzle in puzzles]
    usual_faces = max(all_faces, key=lambda faces: all_faces.count(faces) * len(_faces(faces)))
    lines = [
        "# Written by scripts/make_puzzle_packs.py. Copy it to start a pack of your own.",
        f'format = "{FORMAT}"',
        f"version = {VERSION}",
        f"title = {json.dumps(TITLES[name])}",
        f"ages = {list(ages)}",
        f"curriculum = {json.dumps(curriculum.split(', '))}",
        f"faces = {_faces(usual_faces)}",
        "",
        "puzzles = [",
        *(_entry(puzzle, usual_faces) for puzzle in sorted(puzzles, key=difficulty)),
        "]",
    ]
    return "\n".join(lines) + "\n"


def _faces(faces: Dice) -> str:
    return json.dumps(faces_text(faces).replace("–", "-"))


def _entry(puzzle: Puzzle, usual_faces: Dice) -> str:
    fields = [
        f'kind = "{puzzle.kind}"',
        f"level = {puzzle.level}",
        f"dice = {json.dumps([die or '?' for die in puzzle.dice])}",
        f"cards = {json.dumps([f'{operation} {goal}' for operation, goal in puzzle.cards])}",
    ]
    if puzzle.faces != usual_faces:
        fields.append(f"faces = {_faces(puzzle.faces)}")
    answers = KINDS[puzzle.kind].in_teaching_order(puzzle)
    key = "; ".join(KINDS[puzzle.kind].written(puzzle, answer) for answer in answers)
    return f"  {{ {', '.join(fields)} }},  # {key}"


def main(arguments: list[str]) -> int:
    stale = []
    for name in TITLES:
        path, content = FOLDER / f"{name}.toml", pack_text(name).encode()
        if not path.exists() or path.read_bytes().replace(b"\r\n", b"\n") != content:
            stale.append(path.name)
            if "--check" not in arguments:
                path.write_bytes(content)
    print(f"{len(stale)} of {len(TITLES)} packs differed.", *stale)
    return 1 if stale and "--check" in arguments else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
