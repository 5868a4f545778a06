"""The coach: it gives one learner puzzles that they can just do, and keeps their progress."""

import numbers
import os
import warnings
from collections.abc import Iterable
from pathlib import Path

from tendice_edu import backlog, storage
from tendice_edu.chance import seed_or_drawn
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import shown, whole_number
from tendice_edu.learners.classroom import Classroom, learner_for
from tendice_edu.learners.coach.focus import parse_focus
from tendice_edu.learners.coach.tutor import Tutor
from tendice_edu.learners.recording import attempt_at
from tendice_edu.learners.store.names import parse_path
from tendice_edu.learners.store.progress import MAX_PROGRESS_BYTES, read_progress
from tendice_edu.learners.store.records import MAX_HINTS, Attempt, Occasion, new_id
from tendice_edu.learners.store.roster import Roster
from tendice_edu.locales import _, speaking
from tendice_edu.puzzles.generator.recipe import parse_recipe
from tendice_edu.puzzles.puzzle import Puzzle
from tendice_edu.workspace import Workspace


class Coach:
    """Gives one learner puzzles that they will get right about three times in four.

    Progress is kept in `folder`, or else in the user's data folder. `operation` and `tables` narrow the
    practice. Trouble with the file, such as a full disk, is a warning and is listed in `problems`.
    """

    def __init__(
        self,
        learner: str,
        folder: str | os.PathLike[str] | None = None,
        seed: int | None = None,
        *,
        operation: str | Iterable[str] | None = None,
        tables: Iterable[int] | None = None,
        language: str | None = None,
    ) -> None:
        with speaking(language) as voice:
            self._language = voice.language
            self.seed = seed_or_drawn(seed)
            focus = parse_focus(operation, tables)
            self._roster = Roster(Workspace.of_user().progress if folder is None else folder)
            is_served = Classroom(self._roster.folder).is_served
            listed = learner_for(Workspace.of_user(), learner, folder) if is_served else None
            self._learner = listed or self._roster.open(learner)
            self._journal = self._learner.journal
            self._tutor = Tutor(self._journal, self.seed, focus)
            # A file that cannot be read may be this learner's, if they seem to be new.
            for problem in self._journal.damage() + ([] if self._journal.attempts else self._roster.problems):
                warnings.warn(problem, stacklevel=2)

    def __repr__(self) -> str:
        return f"<Coach of {self.learner!r}: {len(self._journal.attempts)} attempts, seed {self.seed}>"

    @property
    def learner(self) -> str:
        return self._learner.name

    @property
    def path(self) -> Path:
        """The progress file. It exists once something has been recorded."""
        return self._journal.path

    @property
    def attempts(self) -> list[Attempt]:
        """Every attempt so far, oldest first, with those of other tabs and processes."""
        self._synchronise()
        return list(self._journal.attempts)

    @property
    def ratings(self) -> dict[str, float]:
        """For each operation, the level at which the learner gets three puzzles in four right."""
        self._synchronise()
        return {operation.value: rating for operation, rating in self._tutor.mastery.ratings.of.items()}

    @property
    def facts(self) -> dict[str, str]:
        """For each fact that has been met, such as "6 × 7" or "3 + 4": "learning" or "known"."""
        self._synchronise()
        return {**self._tutor.mastery.facts}

    @property
    def problems(self) -> list[str]:
        """What is wrong now: attempts not yet saved, damaged lines, and a damaged order of the tables."""
        self._synchronise()
        with speaking(self._language):
            self._tutor.order.read()
            return [*self._unsaved(), *self._journal.damage(), *filter(None, [self._tutor.order.problem])]

    def _synchronise(self) -> None:
        with speaking(self._language):
            self._journal.synchronise()

    def next_puzzle(self, *, also: str | Iterable[str] | None = None) -> Puzzle:
        """Return a puzzle of the six usual kinds. With `also="combine"`, one who is ready gets that too."""
        with speaking(self._language):
            return self._tutor.next_puzzle(parse_recipe(also).kinds if also else ())

    def worked_example(self, puzzle: Puzzle) -> Puzzle | None:
        """After three misses in a row, return a puzzle like those missed, to show solved first. Else None."""
        with speaking(self._language):
            return self._tutor.example_for(_checked(puzzle))

    def record(self, puzzle: Puzzle, correct: bool, seconds: float | None = None, hints: int = 0) -> Attempt:
        """Keep an attempt. `correct` means right at the first try. The time never affects a rating."""
        with speaking(self._language):
            if correct not in (True, False):
                raise TenDiceError(
                    _("“correct” must be True or False, not “{value}”.").format(value=shown(correct))
                )
            hints = whole_number(hints, _("The number of hints"), 0, MAX_HINTS)
            puzzle, occasion = _checked(puzzle), Occasion(new_id(), "code", _parse_seconds(seconds))
            attempt = self._journal.record(attempt_at(puzzle, occasion, correct=bool(correct), hints=hints))
            self._warn_if_unsaved()
        return attempt

    def _unsaved(self) -> list[str]:
        return [backlog.warning(self._journal.failure)] if self._journal.failure else []

    def _warn_if_unsaved(self) -> None:
        for warning in self._unsaved():
            warnings.warn(warning, stacklevel=3)

    def merge(self, path: str | os.PathLike[str]) -> int:
        """Add the attempts of a progress file from another device, and return how many were new."""
        with speaking(self._language):
            source = parse_path(path)
            progress = read_progress(storage.read_bytes(source, MAX_PROGRESS_BYTES), source.name)
            self._journal.synchronise()
            added = self._journal.add(progress.known.values())
            for problem in progress.damage():
                warnings.warn(problem, stacklevel=2)
            self._warn_if_unsaved()
        return added

    def rename(self, name: str) -> None:
        with speaking(self._language):
            self._learner.rename(name)

    def delete(self, *, final: bool = False) -> None:
        """Take the learner off lists and reports. `restore` undoes that, unless it is final."""
        with speaking(self._language):
            if final:
                self._learner.erase()
            else:
                self._learner.delete()

    def restore(self) -> None:
        """Undo a deletion: this coach's own, or an earlier one of a learner with this name."""
        with speaking(self._language):
            if not self._learner.is_deleted():
                if not (gone := self._roster.find(self.learner, deleted=True)):
                    raise TenDiceError(
                        _("No deleted learner is called “{name}”.").format(name=shown(self.learner))
                    )
                self._learner = gone.open()
            name, sentence = self.learner, self._learner.restore()
            if self.learner != name:
                warnings.warn(sentence, stacklevel=2)
            self._journal = self._tutor.journal = self._learner.journal


def _checked(puzzle: object) -> Puzzle:
    if not isinstance(puzzle, Puzzle):
        raise TenDiceError(
            _("“{value}” is not a puzzle. Take one from next_puzzle().").format(value=shown(puzzle))
        )
    return puzzle


def _parse_seconds(seconds: object) -> float | None:
    if seconds is None:
        return None
    if (
        isinstance(seconds, numbers.Real)
        and not isinstance(seconds, bool)
        and not seconds < 0
        and seconds < 1e300
    ):
        return float(seconds)
    raise TenDiceError(
        _("The seconds must be a number, 0 or more, not “{value}”.").format(value=shown(seconds))
    )
