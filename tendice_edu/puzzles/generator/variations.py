"""Drafts that differ a little from a known puzzle. They reach the puzzles that planting never makes."""

from tendice_edu.arithmetic.limits import MAX_GOAL
from tendice_edu.arithmetic.operations import Card, Dice, descending, value
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.data import pool_of, without
from tendice_edu.puzzles.kinds.drafter import DeadEnd, Draft, Drafter
from tendice_edu.puzzles.puzzle import Puzzle


def variation(drafter: Drafter, puzzle: Puzzle) -> Draft:
    """Change a die of one answer and give its card the new goal, or change the dice around it, or both."""
    kind, chance = KINDS[puzzle.kind], drafter.chance
    place, dice = chance.choice(puzzle.answer)
    card, faces = puzzle.cards[place], drafter.likely_faces(puzzle.cards[place], dice)
    others = () if kind.hides_a_die else without(pool_of(puzzle.dice), dice)
    has_spare_dice = not (kind.hides_a_die or kind.uses_up_dice)
    change = chance.below(3) if has_spare_dice else 0
    drafter.effort += 12
    if change < 2:
        dice = _changed(drafter, dice, chance.choice(faces))
        card = Card(card.operation, (len(dice) > 1 and value(card.operation, dice)) or 0)
    if change > 0:
        others = _changed(drafter, others, chance.choice(faces))
    pool = descending(dice + others)
    # A pool may grow to the usual size of the next level, and no further.
    most = max(len(puzzle.dice), kind.shapes[puzzle.level].dice[1])
    if not 0 < card.goal <= MAX_GOAL or not kind.shapes[0].dice[0] <= len(pool) <= most:
        raise DeadEnd
    if kind.hides_a_die:
        pool = without(pool, (chance.choice(pool),))
    return Draft(pool, (*puzzle.cards[:place], card, *puzzle.cards[place + 1 :]))


def _changed(drafter: Drafter, dice: Dice, faces: Dice) -> Dice:
    """Mostly swap one die for another. Sometimes add one, or drop one."""
    move = drafter.chance.below(5)
    kept = without(dice, (drafter.chance.choice(dice),)) if move and dice else dice
    changed = descending(kept if move == 1 else (*kept, drafter.chance.choice(faces)))
    if changed == dice:
        # Finding the same puzzle again would look like a sign that they are running out.
        raise DeadEnd
    return changed
