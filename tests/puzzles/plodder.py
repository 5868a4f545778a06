"""A measure of difficulty that the grader does not use: the sums that a plodding solver works out.

It has no strategy, and every sum costs it the same. It tries the dice in the order in which they lie,
shortest handfuls first, and drops a handful only once it has overshot. For a hidden die it tries each face.
"""

from collections import Counter, deque

from tests.oracle import reaches
from tests.puzzles.brute_force import cards_of


def sums_worked(puzzle):
    kind, dice, cards = puzzle["kind"], puzzle["dice"], cards_of(puzzle)
    if kind == "missing":
        (operation, goal), seen = cards[0], [die for die in dice if die]
        works = [reaches([*seen, face], operation) == goal for face in puzzle["faces"]]
        return (works.index(True) + 1) * len(seen)
    if kind == "clear":
        return _clearing(dice, cards)[0]
    if kind == "find":
        return next(count for count, (_, right) in enumerate(_tries(dice, *cards[0]), 1) if right)
    return sum(1 for card in cards for _ in _tries(dice, *card))


def _tries(dice, operation, goal):
    """Yield each handful that it works out, and whether that is a removal."""
    waiting, tried = deque((place,) for place in range(len(dice))), set()
    while waiting:
        places = waiting.popleft()
        chain = operation in ("subtract", "divide")
        for place in range(len(dice)):
            if place in places or (chain and dice[place] > dice[places[0]]):
                continue
            handful = tuple(sorted(dice[n] for n in (*places, place)))
            if handful not in tried:
                tried.add(handful)
                made = reaches(handful, operation)
                yield handful, made == goal
                if made is not None and (made >= goal if chain else made <= goal):
                    waiting.append((*places, place))


def _clearing(dice, cards):
    """Return the sums worked, and whether the pool was emptied."""
    if len(cards) == 1:
        return max(len(dice) - 1, 0), reaches(dice, cards[0][0]) == cards[0][1]
    count = 0
    for handful, right in _tries(dice, *cards[0]):
        count += 1
        if right:
            more, emptied = _clearing(list((Counter(dice) - Counter(handful)).elements()), cards[1:])
            count += more
            if emptied:
                return count, True
    return count, False
