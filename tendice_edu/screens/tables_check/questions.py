"""The questions of England's multiplication tables check, and what an answer to one leaves in the record."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tendice_edu.arithmetic.facts import TABLES, TOPIC, Fact, product
from tendice_edu.arithmetic.notation import chain
from tendice_edu.arithmetic.operations import MULTIPLY
from tendice_edu.chance import Chance
from tendice_edu.learners.recording import recall_of
from tendice_edu.learners.runner import Subject
from tendice_edu.learners.store.records import Ending, Occasion, Recall

PRACTICE_COUNT, COUNT = 3, 25
SECONDS, PAUSE = 6, 3
# The fewest questions from each table. It may have two more.
_FEWEST = dict.fromkeys((6, 7, 8, 9, 12), 2) | dict.fromkeys((3, 4, 5, 11), 1) | dict.fromkeys((2, 10), 0)


def draw_questions(chance: Chance) -> list[list[int]]:
    """Return pairs of a table and its multiplier. No fact comes twice, in either order."""
    chosen: dict[Fact, list[int]] = {}
    for table, fewest in _FEWEST.items():
        unused = [other for other in TABLES if product(table, other) not in chosen]
        chosen |= {product(table, other): [table, other] for other in chance.sample(unused, fewest)}
    extra = Counter[int]()
    for table, other in chance.shuffled((table, other) for table in TABLES for other in TABLES):
        if len(chosen) < COUNT and extra[table] < 2 and product(table, other) not in chosen:
            chosen[product(table, other)] = [table, other]
            extra[table] += 1
    return chance.shuffled(chosen.values())


@dataclass(frozen=True)
class Answering:
    """One question. Its only step is what was typed, which is empty if the time ran out first."""

    table: int
    other: int
    steps: tuple[str, ...] = ()
    hints = 0

    @property
    def question(self) -> str:
        return chain(MULTIPLY, (self.table, self.other))

    @property
    def answer(self) -> str:
        return str(self.table * self.other)

    @property
    def over(self) -> bool:
        return bool(self.steps)

    @property
    def solved(self) -> bool:
        return self.steps == (self.answer,)

    @property
    def wrong_tries(self) -> list[str]:
        return [typed for typed in self.steps if typed and not self.solved]


def _replayed(code: Any, steps: Sequence[Any]) -> Answering:
    table, other = (TABLES[TABLES.index(number)] for number in code)
    return Answering(table, other, tuple(map(str, steps)))


def _recall(work: Answering, occasion: Occasion) -> Recall:
    occasion = occasion._replace(seconds=min(occasion.seconds or 0, SECONDS))
    items = [(product(work.table, work.other).key, work.solved)]
    ending = Ending.of(work.over, work.solved)
    return recall_of(occasion, TOPIC, work.question, work.answer, items, ending, work.wrong_tries)


# `seen` is the place of the latest question that was shown.
CHECK = Subject("tables-check", _replayed, _recall, {"seen": int})
