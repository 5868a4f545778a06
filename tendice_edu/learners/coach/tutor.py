"""The coach's work on one journal. Both `Coach` and the practice screen drive it."""

from collections import deque
from collections.abc import Sequence

from tendice_edu.arithmetic.operations import descending
from tendice_edu.arithmetic.solver import Removal
from tendice_edu.chance import Chance
from tendice_edu.learners.coach.mastery import RECENT, Mastery
from tendice_edu.learners.coach.scheduler import MOST_FACTS, Scheduler, facts_of
from tendice_edu.learners.runner import Result
from tendice_edu.learners.store.journal import Journal
from tendice_edu.learners.store.records import MAX_HINTS, MAX_SECONDS, Attempt, Focus, Mistake, new_id, now
from tendice_edu.puzzles.levels import difficulty
from tendice_edu.puzzles.puzzle import Identity, Puzzle
from tendice_edu.puzzles.solutions.working import Try, Working


class Tutor:
    """Takes values that are already checked. `fixed` overrides what the learner has chosen to practise."""

    def __init__(self, journal: Journal, seed: int, fixed: Focus) -> None:
        self.journal = journal
        self.reviewing: Removal | None = None
        """The missed fact that the latest puzzle brings back."""
        self._seed = seed
        self._fixed = fixed
        self._mastery = Mastery()
        self._offered: deque[Identity] = deque(maxlen=RECENT)
        self._draws = 0

    @property
    def focus(self) -> Focus:
        return self._fixed or self.journal.profile.focus

    @property
    def mastery(self) -> Mastery:
        self._mastery = self._mastery.brought_up_to(self.journal.attempts)
        return self._mastery

    def _scheduler(self) -> Scheduler:
        mastery = self.mastery
        self._draws += 1
        chance = Chance(self._seed, "practice", mastery.ratings.total, self._draws)
        return Scheduler(mastery, self.focus, chance, {*self._offered, *mastery.recent_identities()})

    def next_puzzle(self) -> Puzzle:
        self.journal.synchronise()
        puzzle, self.reviewing = self._scheduler().next_puzzle(now())
        self._offered.append(puzzle.identity)
        return puzzle

    def example_for(self, puzzle: Puzzle) -> Puzzle | None:
        """After a few misses in a row, return another puzzle of the same sort, to show worked."""
        if not self.mastery.needs_help:
            return None
        example = self._scheduler().example_for(puzzle)
        self._offered.append(example.identity)
        return example


def record(
    journal: Journal,
    puzzle: Puzzle,
    correct: bool,
    seconds: float | None,
    hints: int,
    tries: Sequence[Try] = (),
    attempt_id: str | None = None,
) -> Attempt:
    with journal.lock:
        journal.synchronise()
        attempt = Attempt(
            id=attempt_id or new_id(),
            time=journal.progress.next_time(),
            code=puzzle.code,
            kind=str(puzzle.kind),
            level=puzzle.level,
            difficulty=round(difficulty(puzzle), 2),
            dice=puzzle.dice,
            cards=puzzle.cards,
            facts=_facts_shown(puzzle, correct, tries),
            correct=correct,
            seconds=None if seconds is None else round(min(seconds, MAX_SECONDS), 3),
            hints=min(hints, MAX_HINTS),
            mistakes=tuple(_mistake(one) for one in tries if not one.ok and one.reason != "repeat")[:20],
        )
        journal.add([attempt])
    return attempt


def record_result(journal: Journal, result: Result[Working]) -> None:
    working = result.working
    record(journal, working.puzzle, result.first_try, result.seconds, working.hints, working.tries, result.id)


def _mistake(wrong: Try) -> Mistake:
    return Mistake(wrong.reason, wrong.card.operation, wrong.other_operation)


def _facts_shown(puzzle: Puzzle, correct: bool, tries: Sequence[Try]) -> tuple[Removal, ...]:
    """Return the facts that the attempt says something about: those found, or else those missed."""
    found = [Removal(descending(one.dice), *one.card) for one in tries if one.ok]
    if correct:
        return tuple(dict.fromkeys([*facts_of(puzzle), *found]))[: MOST_FACTS + 1]
    first_slip = next((place for place, one in enumerate(tries) if not one.ok), len(tries))
    return tuple(fact for fact in facts_of(puzzle) if fact not in found[:first_slip]) or facts_of(puzzle)
