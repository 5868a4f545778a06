"""Which players of a game are learners, and the record of each of their turns."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tendice_edu import storage
from tendice_edu.arithmetic.facts import Fact
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import person_name, short_list, shown
from tendice_edu.learners.classroom import Classroom, learner_for
from tendice_edu.learners.coach.mastery import known_facts
from tendice_edu.learners.recorder import Recorder
from tendice_edu.learners.runner import digest
from tendice_edu.learners.store.learner import Learner
from tendice_edu.learners.store.names import name_key
from tendice_edu.learners.store.records import Ending, Occasion, Record
from tendice_edu.locales import _
from tendice_edu.workspace import Workspace

Learners = Iterable[str] | str | None

_MOST_LEARNERS = 40
# A progress file takes no higher place.
_LAST_PLACE = 5000


def _key(name: str) -> str:
    return name_key(" ".join(name.split()))


class Seating:
    """Whom a game's screen records for. `names` are the pupil who is signed in, or else those of `learner=`.

    With neither, a player whose name is in the folder is recorded only in a match for which they `agree`.
    """

    def __init__(self, workspace: Workspace, learner: Learners, folder: object) -> None:
        given = [] if learner is None else [learner] if isinstance(learner, str) else learner
        listed = (
            [workspace.pupil] if workspace.pupil else short_list(given, _("The learners"), _MOST_LEARNERS)
        )
        names = {_key(name): name for name in map(person_name, listed)}
        self.names = tuple(names.values())
        self._given = {key: learner_for(workspace, name, folder) for key, name in names.items()}
        self._classroom = None if names or workspace.served_class else Classroom.of(workspace, folder)
        self._is_pupil = bool(workspace.pupil)

    def first_among(self, stand_ins: Sequence[str]) -> list[str]:
        """Return the players when none are named: the learners, and then stand-ins for the other seats."""
        return [*self.names, *stand_ins[len(self.names) :]]

    def missing_from(self, players: Iterable[str]) -> list[str]:
        playing = set(map(_key, players))
        return [name for name in self.names if _key(name) not in playing]

    def require_among(self, players: Iterable[str]) -> None:
        if not self._is_pupil and (missing := self.missing_from(players)):
            message = _("The learner “{name}” is not one of the players. Use the same name for both.")
            raise TenDiceError(message.format(name=shown(missing[0])))

    def found(self, players: Collection[str]) -> dict[str, Learner]:
        """Return the players who were not given as learners, but have a record in the folder."""
        if not (room := self._classroom) or not any(players):
            return {}
        members = {_key(member.name): member for member in room.members()}
        return {name: room.learner(members[_key(name)]) for name in players if _key(name) in members}

    def agree(self, match: str, players: Collection[str]) -> None:
        """Record these players in this match, after a restart too."""
        for learner in self.found(players).values():
            storage.write_atomically(_agreement(learner, match), b"", make_folder=True)

    def learners(self, match: str, players: Mapping[int, str]) -> dict[int, Learner]:
        """Return the learner in each of these seats that has one."""
        agreed = {
            _key(name): learner
            for name, learner in self.found(players.values()).items()
            if _agreement(learner, match).exists()
        }
        known = self._given or agreed
        return {seat: learner for seat, name in players.items() if (learner := known.get(_key(name)))}


def _agreement(learner: Learner, match: str) -> Path:
    return learner.own / "matches" / match


class Scoresheet:
    """The records of one match, for the `learners` in the seats at one device.

    A record's id comes from the match, the turn and the seat, so any screen on that match finds it again.
    """

    def __init__(self, recorder: Recorder, source: str, match: str, learners: Mapping[int, Learner]) -> None:
        self._recorder, self._source, self._match, self.learners = recorder, source, match, learners

    def _id(self, seat: int, turn: int) -> str:
        return digest([self._source, self._match, str(turn), str(seat)])

    def catch_up(self) -> None:
        """Read what other screens have recorded."""
        for learner in self.learners.values():
            learner.journal.synchronise()

    def latest(self, seat: int, turn: int) -> Record | None:
        return self._recorder.latest(self.learners.get(seat), self._id(seat, turn))

    def occasion(self, seat: int, turn: int, seconds: float | None) -> Occasion:
        """Its `place` counts the learner's turns in the assignment, through all its matches."""
        if earlier := self.latest(seat, turn):
            longest = max(filter(None, (seconds, earlier.seconds)), default=seconds)
            return Occasion(earlier.id, self._source, longest, earlier.task, earlier.place)
        learner = self.learners.get(seat)
        task, place = self._recorder.task, 0
        if learner and task:
            place = sum(one.task is not None and one.task.id == task.id for one in learner.journal.records)
        return Occasion(self._id(seat, turn), self._source, seconds, task, min(place, _LAST_PLACE))

    def keep(self, seat: int, turn: int, record: Record) -> None:
        """Write nothing if only the time has changed, as when two screens follow one match."""
        earlier = self.latest(seat, turn)
        timeless = earlier and replace(
            earlier, time=record.time, seconds=record.seconds, revision=record.revision
        )
        if record != timeless:
            self._recorder.record(self.learners.get(seat), record)
        if seat in self.learners:
            self._recorder.open_place = record.place if record.ending is Ending.OPEN else None

    def known_facts(self, seat: int) -> frozenset[Fact]:
        """Another seat's move is explained for the learner at this device, if there is just one."""
        alone = next(iter(self.learners.values())) if len(self.learners) == 1 else None
        learner = self.learners.get(seat, alone)
        return known_facts(learner.journal) if learner else frozenset()

    def close(self) -> None:
        """The match has ended, and its agreements with it."""
        for learner in self.learners.values():
            with suppress(OSError):
                _agreement(learner, self._match).unlink()
