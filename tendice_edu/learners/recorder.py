"""What one screen records: into each learner's record, and for its own `results`."""

from collections.abc import Callable

from tendice_edu.learners.store.learner import Learner
from tendice_edu.learners.store.records import Outcome, Record, Task, result_of

# A served screen may stay open all day, and nobody asks it for its results.
_RESULTS_KEPT = 5000


class Recorder:
    """An assignment sets `task` and `shows_solutions`, which is told whether the whole set is done."""

    def __init__(self) -> None:
        self.task: Task | None = None
        self.shows_solutions: Callable[[bool], bool] = lambda _all_done: True
        self.open_place: int | None = None
        """The place of the question that the learner is working on."""
        self.results: Callable[[], list[dict[str, object]]] = self._recorded
        """A game gives its own rows, since it has turns that no learner's record holds."""
        self._seen: dict[str, tuple[str | None, Record]] = {}

    def record(self, learner: Learner | None, record: Record, player: str | None = None) -> None:
        """Keep a question, or a later state of it. `player` names somebody who has no record."""
        self._seen[record.id] = (learner.name if learner else player, record)
        if len(self._seen) > _RESULTS_KEPT:
            del self._seen[next(iter(self._seen))]
        if learner:
            learner.journal.record(record)

    def latest(self, learner: Learner | None, record_id: str) -> Record | None:
        if learner:
            learner.journal.synchronise()
            return learner.journal.progress.known.get(record_id)
        return self._seen[record_id][1] if record_id in self._seen else None

    def _recorded(self) -> list[dict[str, object]]:
        seen = list(self._seen.values())
        return [{"learner": name, **result_of(one)} for name, one in seen if one.outcome is not Outcome.OPEN]
