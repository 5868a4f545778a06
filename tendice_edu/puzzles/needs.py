"""What a puzzle asks a child to know."""

from functools import lru_cache

from tendice_edu.arithmetic.facts import Fact, fact_in
from tendice_edu.arithmetic.operations import Card, Dice
from tendice_edu.arithmetic.solver import Removal, find_removals
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.data import PuzzleData

MOST_REMOVALS = 4


def removals_of(puzzle: PuzzleData) -> tuple[Removal, ...]:
    """Return the removals that a puzzle practises. Where any one will do, that is the shortest."""
    kind = KINDS[puzzle.kind]
    answers = sorted(() if kind.operation else puzzle.answer, key=lambda answer: len(answer.dice))
    return tuple(
        Removal(answer.dice, *puzzle.cards[answer.card])
        for answer in answers[: 1 if kind.any_answer_will_do else MOST_REMOVALS]
    )


def needed_facts(puzzle: PuzzleData) -> tuple[Fact, ...]:
    """Return the facts that no right answer can avoid."""
    facts = dict.fromkeys(fact_in(puzzle.cards[card], dice) for card, dice in puzzle.answer)
    if len(facts) > 1 and not KINDS[puzzle.kind].needs_every_answer:
        return ()
    return tuple(filter(None, facts))


@lru_cache(maxsize=2**14)
def fact_to_find(pool: Dice, card: Card) -> Fact | None:
    """Return the fact that a `find` puzzle needs, from its dice and card alone."""
    # A fact is at most two removals: with a 1, and without.
    facts = {fact_in(card, dice) for dice in find_removals(pool, *card, most=3)}
    return facts.pop() if len(facts) == 1 else None
