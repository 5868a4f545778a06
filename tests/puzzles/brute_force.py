"""Each kind's guarantee by brute force, from what `--json` prints. It shares no code with the package."""

from collections import Counter
from itertools import combinations

from tests.oracle import all_removals, reaches
from tests.puzzles.combining import lists_every_way, read, worth

KINDS = ("find", "most", "every", "missing", "choose", "clear")
OPERATIONS = ("add", "subtract", "multiply", "divide")
LEVELS = (1, 2, 3, 4, 5)


def cards_of(puzzle):
    return [(card["operation"], card["goal"]) for card in puzzle["cards"]]


def answer_of(puzzle):
    return [(part["card"], tuple(part["dice"])) for part in puzzle["answer"]]


def sameness(puzzle):
    return puzzle["kind"], tuple(sorted(die or 0 for die in puzzle["dice"])), frozenset(cards_of(puzzle))


def right_answer(puzzle):
    """Return the answer as (card, dice) pairs, or None if the puzzle breaks its kind's guarantee."""
    kind, dice, cards = puzzle["kind"], puzzle["dice"], cards_of(puzzle)
    if kind == "missing":
        seen = [die for die in dice if die is not None]
        filled = [tuple(sorted([*seen, face], reverse=True)) for face in puzzle["faces"]]
        working = [full for full in filled if reaches(full, cards[0][0]) == cards[0][1]]
        return [(0, working[0])] if len(working) == 1 else None
    if len(set(cards)) < len(cards):
        return None
    if kind == "clear":
        ways = sharings(dice, cards)
        return list(enumerate(ways[0])) if len(ways) == 1 else None
    found = [(place, removal) for place, card in enumerate(cards) for removal in all_removals(dice, *card)]
    if kind == "find":
        return found or None
    if kind == "every":
        return found if 2 <= len(found) <= 6 else None
    most = max((len(removal) for _, removal in found), default=0)
    largest = [(place, removal) for place, removal in found if len(removal) == most]
    lacks_a_smaller = kind == "most" and puzzle["level"] > 1 and len(found) == 1
    return largest if len(largest) == 1 and not lacks_a_smaller else None


def sharings(dice, cards):
    """Return every way to give each card a removal and leave no die."""
    if not cards:
        return [] if dice else [()]
    return [
        (removal, *rest)
        for removal in all_removals(dice, *cards[0])
        for rest in sharings(list((Counter(dice) - Counter(removal)).elements()), cards[1:])
    ]


def prove(puzzle):
    kind, dice, cards = puzzle["kind"], puzzle["dice"], cards_of(puzzle)
    assert list(puzzle) == ["code", "kind", "level", "faces", "dice", "cards", "answer"]
    assert 2 <= len(dice) <= 16, puzzle
    assert dice.count(None) == (kind == "missing"), puzzle
    assert set(dice) - {None} <= set(puzzle["faces"]), puzzle
    assert len(cards) in ((2, 3, 4) if kind in ("choose", "clear") else (1,)), puzzle
    assert all(0 <= goal <= 1_000_000 for _, goal in cards), puzzle
    if kind == "combine":
        assert 3 <= len(dice) <= 5, puzzle
        assert puzzle["answer"], puzzle
        # Five dice take brute force a second, so test_combine.py lists the ways of only a few.
        assert all(worth(read(way["expression"])) == cards[0][1] for way in puzzle["answer"]), puzzle
        assert len(dice) == 5 or lists_every_way(puzzle), puzzle
    else:
        assert answer_of(puzzle) == right_answer(puzzle), puzzle


def places_of(dice, values, gone=()):
    """Return every choice of dice that shows these values."""
    free = [place for place in range(len(dice)) if place not in gone and dice[place] in values]
    wanted = sorted(values)
    return [picked for picked in combinations(free, len(values)) if sorted(dice[n] for n in picked) == wanted]
