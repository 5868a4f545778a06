"""The coach's work on one journal. Both `Coach` and the practice screen drive it."""

from collections import deque
from collections.abc import Iterable

from tendice_edu.arithmetic.facts import Fact
from tendice_edu.chance import Chance
from tendice_edu.learners.coach.examples import example_for
from tendice_edu.learners.coach.mastery import RECENT, Mastery, mastery_of
from tendice_edu.learners.coach.scheduler import Scheduler, lesson_on
from tendice_edu.learners.coach.syllabus import FIRST_GAP
from tendice_edu.learners.coach.table_order import TableOrder
from tendice_edu.learners.store.journal import Journal
from tendice_edu.learners.store.records import Focus, now
from tendice_edu.puzzles.needs import needed_facts, removals_of
from tendice_edu.puzzles.puzzle import Identity, Puzzle


class Tutor:
    """Takes values that are already checked. `fixed` overrides what the learner has chosen to practise."""

    def __init__(self, journal: Journal, seed: int, fixed: Focus) -> None:
        self.journal = journal
        self.reviewing = False
        """Whether the latest puzzle brings back a fact that was missed."""
        self.order = TableOrder.for_record(journal.path)
        self._seed = seed
        self._fixed = fixed
        self._offered: deque[Identity] = deque(maxlen=RECENT)
        self._given: deque[Puzzle] = deque(maxlen=FIRST_GAP - 1)
        self._draws = 0
        self._waiting: dict[Fact, int] = {}
        """The facts that were given out, each with the number of attempts at that time."""

    @property
    def focus(self) -> Focus:
        return self._fixed or self.journal.profile.focus

    @property
    def mastery(self) -> Mastery:
        return mastery_of(self.journal)

    def _scheduler(self) -> Scheduler:
        mastery = self.mastery
        self._draws += 1
        chance = Chance(self._seed, "practice", mastery.ratings.total, self._draws)
        avoid = {*self._offered, *mastery.recent_identities()}
        waiting = {fact for fact, total in self._waiting.items() if total == mastery.ratings.total}
        return Scheduler(mastery, self.focus, chance, avoid, self.order.read(), waiting, self._given)

    def next_puzzle(self, also: Iterable[str] = ()) -> Puzzle:
        self.journal.synchronise()
        puzzle, self.reviewing = self._scheduler().next_puzzle(now(), also)
        self._offered.append(puzzle.identity)
        self._given.append(puzzle)
        self._waiting |= dict.fromkeys(needed_facts(puzzle), self.mastery.ratings.total)
        return puzzle

    def puzzles_on(self, fact: Fact) -> list[Puzzle]:
        return lesson_on(fact, self._scheduler().chance)

    def example_for(self, puzzle: Puzzle) -> Puzzle | None:
        """After a few misses in a row, return a puzzle like those missed, to show worked."""
        if not (self.mastery.needs_help and removals_of(puzzle)):
            return None
        example = example_for(puzzle, self._scheduler())
        self._offered.append(example.identity)
        return example
