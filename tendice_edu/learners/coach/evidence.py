"""What one record says about single facts: those that it needed, and those that the child plainly used."""

from collections.abc import Iterator
from functools import lru_cache

from tendice_edu.arithmetic.facts import FACTS, TOPIC, Fact, fact_in
from tendice_edu.arithmetic.operations import Card, Dice, Operation, value
from tendice_edu.learners.coach.memory import Evidence
from tendice_edu.learners.store.records import Attempt, Outcome, Recall, Record
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.data import pool_of
from tendice_edu.puzzles.needs import fact_to_find

PLAIN_KINDS = tuple(name for name, kind in KINDS.items() if kind.asks_facts and not kind.needs_every_answer)
"""Those whose whole answer can be one fact."""
AFTER_TEACHING = "fact-lesson"
"""The source of a puzzle on a fact that has just been shown."""
_WITH_A_CHOICE = {name for name in PLAIN_KINDS if KINDS[name].any_answer_will_do}
RIGHT_MATHS = {"second_one", "not_most", "wrong_card", "dice_left", "order_of_operations"}
"""The dice make the goal, and only a rule of the puzzle or of the game refuses them."""
_MISCALCULATED = ("too_high", "too_low", "remainder", "negative")
# Looking a member up in its enum is slow, and most records need these.
_HELPED, _WITH_HELP, _RIGHT = Outcome.HELPED, Evidence.HELPED, Evidence.RIGHT


def evidence_in(record: Record) -> dict[Fact, Evidence]:
    """A miss is judged by its first slip alone, so a later revision of the record says the same."""
    helped = record.source == AFTER_TEACHING or record.outcome is _HELPED
    if isinstance(record, Recall):
        right = Evidence.HELPED if helped or record.hints else Evidence.SURE
        wrong = Evidence.WRONG if record.mistakes else Evidence.DOUBT
        items = record.items if record.topic == TOPIC else ()
        return {FACTS[key]: right if well else wrong for key, well in items if key in FACTS}
    assert isinstance(record, Attempt)
    needed = needed_by(record)
    if record.correct:
        if record.steps:
            needed += filter(None, [fact_in(card, dice) for card, dice in _tries(record)])
        return dict.fromkeys(needed, _WITH_HELP if helped else _RIGHT)
    if had_right_maths(record):
        return {}
    miscalculated = not record.mistakes or record.mistakes[0].reason in _MISCALCULATED
    if needed or record.kind not in _WITH_A_CHOICE:
        is_certain = miscalculated and record.kind in PLAIN_KINDS
        return dict.fromkeys(needed, Evidence.WRONG if is_certain else Evidence.DOUBT)
    # Whoever offers 7 and 8 to make 54 has either mistaken 7 × 8, or is tapping at random.
    card, dice = next(_tries(record), (record.cards[0], ()))
    made = value(card.operation, dice) if dice and record.mistakes and miscalculated else None
    mistaken = None if made is None else fact_in(Card(card.operation, made), dice)
    return {mistaken: Evidence.DOUBT} if mistaken else {}


def had_right_maths(attempt: Attempt) -> bool:
    """Tell whether the first slip made the goal, so that no fact is to blame for it."""
    return bool(attempt.mistakes) and attempt.mistakes[0].reason in RIGHT_MATHS


def needed_by(attempt: Attempt) -> list[Fact]:
    """Return the facts that no right answer could avoid, less any that were found before a slip."""
    facts = [fact for one in attempt.facts if (fact := _fact_of(one.operation, one.goal, one.dice))]
    if not facts or attempt.kind not in _WITH_A_CHOICE:
        return facts
    only = fact_to_find(pool_of(attempt.dice), attempt.cards[0])
    return [only] if only else []


@lru_cache(maxsize=2**14)
def _fact_of(operation: Operation, goal: int, dice: Dice) -> Fact | None:
    return fact_in(Card(operation, goal), dice)


def _tries(attempt: Attempt) -> Iterator[tuple[Card, tuple[int, ...]]]:
    """Yield the card and the dice of each try. The steps come from a file, so they may point nowhere."""
    for step in attempt.steps:
        if type(step) is tuple and len(step) > 2:
            try:
                yield attempt.cards[step[0]], pool_of([attempt.dice[place] for place in step[1:]])
            except (IndexError, TypeError):
                return
