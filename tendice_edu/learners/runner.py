"""Takes a learner through a set of questions: its marks, its clock, its save and one call that records."""

import hashlib
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from tendice_edu.errors import DAMAGE
from tendice_edu.learners.live import class_clock
from tendice_edu.learners.recorder import Recorder
from tendice_edu.learners.store.learner import Learner
from tendice_edu.learners.store.records import MAX_SECONDS, Ending, Occasion, Outcome, Record, new_id
from tendice_edu.locales import _
from tendice_edu.saves import Save, SaveFormat, Saves
from tendice_edu.workspace import Workspace

UNFINISHED_KEPT, FINISHED_KEPT = 20, 5
# A longer set opens its later questions only when they are reached.
_CHECKED_AT_ONCE = 60
_ASSIGNED = "work-"


class Work(Protocol):
    """What has been done on one question. `steps` are plain values from which it can be replayed."""

    @property
    def over(self) -> bool: ...
    @property
    def solved(self) -> bool: ...
    @property
    def hints(self) -> int: ...
    @property
    def wrong_tries(self) -> Sequence[object]: ...
    @property
    def steps(self) -> Sequence[Any]: ...


W = TypeVar("W", bound=Work)


class Mark(StrEnum):
    """A record's outcome, with the wrong ones that were solved in the end apart from the rest."""

    UNAIDED = "star"
    HELPED = "tick"
    PUT_RIGHT = "put-right"
    SHOWN = "shown"
    OPEN = "open"

    @property
    def is_solved(self) -> bool:
        return self in (Mark.UNAIDED, Mark.HELPED, Mark.PUT_RIGHT)


@dataclass(frozen=True)
class Subject(Generic[W]):
    """One activity's questions. `replay` takes a code and steps. `notes` has the types of a set's notes."""

    name: str
    replay: Callable[[Any, Sequence[Any]], W]
    describe: Callable[[W, Occasion], Record]
    notes: Mapping[str, Any]


class Question(NamedTuple):
    """What is saved of one question that has been opened."""

    mark: Mark = Mark.OPEN
    seconds: float = 0.0
    steps: Sequence[Any] = ()
    skipped: bool = False


@dataclass
class SetState:
    """`source` says where the questions came from, to tell what the set fits. `notes` are the screen's own.

    `place` is that of the open question, and None at the summary.
    """

    id: str
    subject: str
    source: dict[str, Any]
    notes: dict[str, Any]
    total: int
    codes: list[Any]
    done: dict[int, Question] = field(default_factory=dict)
    place: int | None = None
    closed: bool = False

    def fits(self, wanted: Mapping[str, object]) -> bool:
        return all(self.source.get(name) == value for name, value in wanted.items())


def _load(body: dict[str, Any]) -> SetState:
    codes, total, place = list(body["codes"]), body["total"], body["place"]
    places = range(len(codes))
    done = {
        places.index(int(key)): Question(
            Mark(mark), min(max(0.0, seconds), MAX_SECONDS), list(steps), any(skipped)
        )
        for key, (mark, seconds, steps, *skipped) in body["done"].items()
    }
    if type(total) is not int or not 0 < len(codes) <= total or not (place is None or place in done):
        raise ValueError(body)
    source, notes = dict(body["source"]), dict(body["notes"])
    return SetState(
        str(body["id"]), body["subject"], source, notes, total, codes, done, place, body["closed"]
    )


FORMAT = SaveFormat("tendice-set", 2, vars, _load)


def digest(texts: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(texts).encode(errors="replace")).hexdigest()[:16]


class Run(Generic[W]):
    """One set in play. Every change is saved. `working` is on the open question, unless at the summary."""

    working: W

    def __init__(self, runner: "Runner[W]", save: Save[SetState], state: SetState) -> None:
        self._runner, self._save, self.state = runner, save, state
        self.notes, self.total = state.notes, state.total
        self._since: float | None = None
        if state.place is not None:
            self._take_up(state.place)

    @property
    def name(self) -> str:
        return self._save.name

    @property
    def learner(self) -> Learner | None:
        return self._runner.learner

    @property
    def place(self) -> int:
        assert self.state.place is not None
        return self.state.place

    @property
    def at_summary(self) -> bool:
        return self.state.place is None

    @property
    def marks(self) -> dict[int, Mark]:
        """The marks of the questions that have ended."""
        return {
            place: question.mark
            for place, question in self.state.done.items()
            if question.mark is not Mark.OPEN
        }

    @property
    def solved(self) -> int:
        return sum(mark.is_solved for mark in self.marks.values())

    @property
    def seconds(self) -> float:
        """The clock runs only while a question is open."""
        return sum(question.seconds for question in self.state.done.values()) + self._running()

    def _running(self) -> float:
        return 0 if self._since is None else self._runner.now() - self._since

    def working_at(self, place: int) -> W:
        return self._runner.subject.replay(self.state.codes[place], self.state.done[place].steps)

    @property
    def shows_solutions(self) -> bool:
        """A teacher may hold the worked solutions back."""
        return self._runner.recorder.shows_solutions(len(self.marks) == self.total)

    def result_id(self, place: int) -> str:
        return digest([self.state.id, str(place), str(self.state.codes[place])])

    def first_left(self) -> int | None:
        """Return the first question that has not ended."""
        marks = self.marks
        return next((place for place in range(len(self.state.codes)) if place not in marks), None)

    def unsolved(self, start: int = 0) -> int | None:
        """Return the first question from this place onwards that has not been solved."""
        marks = self.marks
        places = range(start, len(self.state.codes))
        return next((place for place in places if not marks.get(place, Mark.OPEN).is_solved), None)

    def _take_up(self, place: int) -> None:
        self.working = self.working_at(place)
        self.state.place, self._since = place, None if self.working.over else self._runner.now()
        self._runner.recorder.open_place = None if self.working.over else place

    def open(self, place: int, *, as_it_ended: bool = False) -> None:
        """A question that was left keeps its wrong tries and hints. One that has ended starts again."""
        with self._save.lock:
            self._stop_clock()
            question = self.state.done.get(place, Question())
            is_kept = as_it_ended or question.mark is Mark.OPEN
            self.state.done[place] = question if is_kept else question._replace(steps=())
            self._take_up(place)
            self._keep()

    def skip(self) -> None:
        """Leave the open question for later. It can still be solved, but earns no star."""
        with self._save.lock:
            if self._question.mark is Mark.OPEN:
                self._note(skipped=True)
                self._record()
                self._keep()

    def add(self, code: object, **notes: object) -> None:
        """Open one more question, in a set that is chosen as it goes."""
        with self._save.lock:
            self.state.codes.append(code)
            self.notes.update(notes)
            self.open(len(self.state.codes) - 1)

    def begin(self, **notes: object) -> None:
        """Start the open question's clock only now, after something that was shown first."""
        with self._save.lock:
            self.notes.update(notes)
            self._since = self._runner.now()
            self._keep()

    def advance(self, working: W) -> None:
        """Take the open question's working after a move."""
        with self._save.lock:
            self.working = working
            if list(self._question.steps) != list(working.steps):
                self._stop_clock()
                self._note(steps=working.steps)
                self._record()
                if not working.over:
                    self._since = self._runner.now()
                self._keep()

    @property
    def _question(self) -> Question:
        return self.state.done[self.place]

    def _note(self, **changes: Any) -> None:
        self.state.done[self.place] = self._question._replace(**changes)

    def _record(self) -> None:
        """Only the first go at a question is judged. A later one can at most put it right."""
        question, runner, record_id = self._question, self._runner, self.result_id(self.place)
        if question.mark is Mark.OPEN:
            task, source = runner.recorder.task, runner.subject.name
            occasion = Occasion(record_id, source, question.seconds, task, self.place, question.skipped)
            record = runner.subject.describe(self.working, occasion)
            if task and (earlier := runner.recorder.latest(runner.learner, record_id)):
                record = _no_better(record, earlier)
            runner.recorder.record(runner.learner, record)
            runner.on_record(record)
            if self.working.over:
                self._note(mark=_mark_of(record))
        elif question.mark is Mark.SHOWN and self.working.solved:
            self._note(mark=Mark.PUT_RIGHT)
            if first := runner.recorder.latest(runner.learner, record_id):
                runner.recorder.record(runner.learner, replace(first, ending=Ending.SOLVED))

    def _stop_clock(self) -> None:
        if self._since is not None:
            self._note(seconds=round(self._question.seconds + self._running(), 3))
            self._since = None

    def stop(self, *, for_good: bool = False) -> None:
        """Go to the summary."""
        with self._save.lock:
            self._stop_clock()
            if for_good and self._question.mark is Mark.OPEN and self.working.wrong_tries:
                self._note(mark=Mark.SHOWN)
            self.state.place, self.state.closed = None, for_good
            self._keep()

    def close(self) -> None:
        """From the summary, leave the set for good."""
        with self._save.lock:
            self.state.closed = True
            self._keep()

    def _keep(self) -> None:
        self._runner.recorder.open_place = None if self.at_summary or self.working.over else self.place
        if self._runner.may_write():
            self._save.keep(self.state, finished=self.state.closed or len(self.marks) == self.total)


def _mark_of(record: Record) -> Mark:
    if record.ending is not Ending.SOLVED:
        return Mark.SHOWN
    return {Outcome.UNAIDED: Mark.UNAIDED, Outcome.HELPED: Mark.HELPED}.get(record.outcome, Mark.PUT_RIGHT)


def _no_better(record: Record, earlier: Record) -> Record:
    """The same work may be open on a second screen, which knows nothing of the tries made on the first."""
    if earlier.ending is not Ending.OPEN:
        return replace(earlier, ending=Ending.SOLVED) if record.ending is Ending.SOLVED else earlier
    return replace(
        record,
        correct=record.correct and not earlier.mistakes,
        mistakes=max(record.mistakes, earlier.mistakes, key=len),
        hints=max(record.hints, earlier.hints),
        skipped=record.skipped or earlier.skipped,
    )


class Runner(Generic[W]):
    """Starts and finds one learner's sets of one subject. With no learner, they are the workspace's.

    `on_record` hears of each state of a question's first go. `problems` names damaged saves.
    """

    def __init__(
        self,
        subject: Subject[W],
        workspace: Workspace,
        learner: Learner | None,
        recorder: Recorder,
        on_record: Callable[[Record], object] = bool,
    ) -> None:
        self.subject, self.learner, self.recorder, self.on_record = subject, learner, recorder, on_record
        self.now = class_clock(workspace)
        self._home = Workspace(workspace.shared, learner.own) if learner else workspace
        self._saves, self._folder = Saves(FORMAT, self._home), self._home.games / FORMAT.name
        # An assignment has one set, which is found by its name and never makes room for another.
        self._assigned = recorder.task and _ASSIGNED + recorder.task.id

    @property
    def problems(self) -> list[str]:
        return self._saves.problems

    def may_write(self) -> bool:
        return not (self.learner and self.learner.is_erased())

    def start(
        self, codes: Sequence[object], source: dict[str, Any], notes: dict[str, Any], total: int = 0
    ) -> Run[W]:
        """Open the first question. `total` is for a set to which more will be added."""
        self._prune(Saves(FORMAT, self._home))
        state = SetState(new_id(), self.subject.name, source, notes, total or len(codes), list(codes))
        run = Run(self, self._saves.new(self._assigned), state)
        run.open(0)
        return run

    def carry_on(self, bookmark: str, wanted: Mapping[str, object] | None = None) -> Run[W] | None:
        """Return the set that the bookmark names, exactly where it was.

        Failing that, open a question of the newest unfinished set whose source has all that is `wanted`.
        """
        if self._assigned or not bookmark.startswith(_ASSIGNED):
            run = self._reopened(self._saves.named(self._assigned or bookmark), {})
            if run or self._assigned:
                return run
        if wanted is None:
            return None
        unassigned = (save for save in self._saves.unfinished() if not save.name.startswith(_ASSIGNED))
        run = next(filter(None, (self._reopened(save, wanted) for save in unassigned)), None)
        if run and run.at_summary:
            run.open(run.first_left() or 0)
        return run

    def newest_begun(self) -> str | None:
        """Return the bookmark of the newest unfinished set in which something was done."""
        begun = (
            save.name
            for save in Saves(FORMAT, self._home).unfinished()
            if save.state.subject == self.subject.name
            and not save.name.startswith(_ASSIGNED)
            and any(question.steps for question in save.state.done.values())
        )
        return next(begun, None)

    def _reopened(self, save: Save[SetState] | None, wanted: Mapping[str, object]) -> Run[W] | None:
        if save is None or save.state.subject != self.subject.name or not save.state.fits(wanted):
            return None
        try:
            if not all(isinstance(save.state.notes[name], kind) for name, kind in self.subject.notes.items()):
                raise TypeError(save.state.notes)
            for place, code in enumerate(save.state.codes[:_CHECKED_AT_ONCE]):
                question = save.state.done.get(place, Question())
                working = self.subject.replay(code, question.steps)
                # Version 1 had one mark for a hint and for a wrong try.
                if question.mark is Mark.HELPED and working.wrong_tries:
                    save.state.done[place] = question._replace(mark=Mark.PUT_RIGHT)
            return Run(self, save, save.state)
        except DAMAGE:
            damaged = _("“{name}” is damaged: its moves do not make a game. Start a new game.")
            self._saves.problems.append(damaged.format(name=save.path.name))
            return None

    def _prune(self, on_disk: Saves[SetState]) -> None:
        """Make room for one more. Sets in which nothing was done go first, and damaged files stay."""
        soon = time.time() + 60

        def worth(save: Save[SetState]) -> tuple[bool, bool, float]:
            return (
                any(question.steps for question in save.state.done.values()),
                save.saved_at < soon,
                save.saved_at,
            )

        for folder, most in ((self._folder, UNFINISHED_KEPT), (self._folder / "finished", FINISHED_KEPT)):
            paths = [path for path in folder.glob("*.json") if not path.name.startswith(_ASSIGNED)]
            if len(paths) >= most:
                saves = filter(None, (on_disk.named(path.stem) for path in paths))
                for save in sorted(saves, key=worth, reverse=True)[most - 1 :]:
                    with suppress(OSError):
                        save.path.unlink()
