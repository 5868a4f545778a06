"""Drafts that need one two-dice fact. Longer answers would avoid it, so harder levels hide it better."""

from tendice_edu.arithmetic.operations import DIVIDE, MULTIPLY, Card, Dice, descending
from tendice_edu.arithmetic.solver import find_removals
from tendice_edu.puzzles.kinds.drafter import TABLE_LENGTH, DeadEnd, Draft, Drafter
from tendice_edu.puzzles.kinds.work import near_misses

_LOOKS_FOR_A_LURE = 4


def among_decoys(drafter: Drafter, card: Card, pair: Dice, level: int) -> Draft:
    """Hide the pair among dice that make no other way. Each level adds two dice, and one more that tempts."""
    chance, pool = drafter.chance, pair
    size = 2 * level + 1 + chance.below(2)
    alike = max(2, -(-2 * size // len(drafter.faces)))
    fitting = _fitting_faces(drafter.faces, card, pair)
    # A double draws the eye, so each copy of a face tends to come later than the one before.
    turns = [
        (copy + 2 * chance.random(), face) for face in fitting for copy in range(pair.count(face), alike)
    ]
    waiting = [face for _turn, face in sorted(turns)]
    lures = level - 1
    while len(pool) < size:
        if not waiting:
            raise DeadEnd
        if lures > 0:
            waiting[:_LOOKS_FOR_A_LURE] = sorted(
                waiting[:_LOOKS_FOR_A_LURE], key=lambda die: -_temptation(pool, die, card)
            )
            drafter.effort += len(pool)
        die = waiting.pop(0)
        drafter.effort += len(pool)
        larger = descending((*pool, die))
        if len(find_removals(larger, *card, most=2)) == 1:
            lures -= _temptation(pool, die, card) > near_misses(pool, card)
            pool = larger
    return Draft(pool, (card,))


def _fitting_faces(faces: Dice, card: Card, pair: Dice) -> Dice:
    """Leave out the faces that a glance would rule out."""
    if card.operation is MULTIPLY:
        return tuple(face for face in faces if face <= max(TABLE_LENGTH, *pair) or card.goal % face == 0)
    return tuple(face for face in faces if card.operation is not DIVIDE or face <= 2 * pair[0] + TABLE_LENGTH)


def _temptation(pool: Dice, die: int, card: Card) -> int:
    """Count the near misses with this die in the pool, and one more if it only lacks its partner."""
    false_start = die not in pool and (
        (card.operation is MULTIPLY and card.goal % die == 0)
        or (card.operation is DIVIDE and die % card.goal == 0)
    )
    return near_misses(descending((*pool, die)), card) + false_start
