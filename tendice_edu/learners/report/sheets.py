"""The puzzles of a personal worksheet: at the learner's own level, with the facts being learnt among them."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from tendice_edu.arithmetic.facts import FACTS, Fact
from tendice_edu.arithmetic.operations import Operation
from tendice_edu.chance import Chance
from tendice_edu.learners.coach.focus import operations_in
from tendice_edu.learners.coach.ratings import HIGHEST, PLACEMENT, START
from tendice_edu.learners.coach.scheduler import Scheduler
from tendice_edu.learners.report.summary import Summary
from tendice_edu.puzzles.levels import difficulty
from tendice_edu.puzzles.needs import needed_facts
from tendice_edu.puzzles.puzzle import Puzzle

USUAL_COUNT = 8
MAX_COUNT = 40
# Paper gives no hints and no second try.
_EASIER_ON_PAPER = 0.25


def class_set(learners: Sequence[Summary], count: int, seed: int) -> Iterator[tuple[str, list[Puzzle]]]:
    for learner in learners:
        yield learner.name, sheet_for(learner, count, Chance(seed, "sheet", learner.name))


def sheet_for(learner: Summary, count: int, chance: Chance) -> list[Puzzle]:
    """Every sheet has the same two kinds, so that none looks easier than its neighbour.

    The facts go in the `find` half, where a larger pool can bring a small fact up to the level.
    """
    mastery = learner.whole_mastery()
    used = mastery.recent_identities()
    scheduler = Scheduler(mastery, learner.focus, chance, used)
    facts = iter(_being_learnt(learner))
    turns = cycle(sorted(operations_in(learner.focus), key=learner.mastery.ratings.of.__getitem__))
    puzzles: list[Puzzle] = []
    for place in range(count):
        kind = "find" if place < count / 2 else "missing"
        planted = (scheduler.on_fact(fact, kind) for fact in facts) if kind == "find" else ()
        puzzle = next(filter(None, planted), None) or _unlike(puzzles, scheduler, next(turns), kind)
        puzzles.append(puzzle)
        used.add(puzzle.identity)
    return sorted(puzzles, key=lambda puzzle: (puzzle.kind != "find", difficulty(puzzle)))


def _being_learnt(learner: Summary) -> list[Fact]:
    """Those that were missed come first. A newcomer has only those, as their level is not yet known."""
    traces = learner.mastery.memory.traces if learner.judged else {}
    met = [FACTS[key] for key, trace in traces.items() if not trace.is_known]
    return list(dict.fromkeys([*learner.tricky, *met]))[:MAX_COUNT]


def _unlike(puzzles: list[Puzzle], scheduler: Scheduler, operation: Operation, kind: str) -> Puzzle:
    """Return a puzzle whose card and facts are not on the sheet yet, where a few tries find one."""
    ratings = scheduler.mastery.ratings
    # A few lucky answers must not earn a newcomer a hard sheet.
    ceiling = START + (HIGHEST - START) * (ratings.total / PLACEMENT) ** 2
    aim = min(ratings.of[operation], ceiling) - _EASIER_ON_PAPER
    asked = {fact for puzzle in puzzles for fact in needed_facts(puzzle)}
    for _try in range(6):
        puzzle = scheduler.fresh(operation, aim, kind)
        if asked.isdisjoint(needed_facts(puzzle)) and all(puzzle.cards != other.cards for other in puzzles):
            break
    return puzzle
