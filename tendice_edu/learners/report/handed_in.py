"""Finding whose a handed-in progress file is, and adding it to their record."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tendice_edu import storage
from tendice_edu.errors import FileError
from tendice_edu.learners.classroom import Classroom, Member
from tendice_edu.learners.report.notes import Notes
from tendice_edu.learners.store.learner import Learner, changed_elsewhere, records_in
from tendice_edu.learners.store.names import name_key
from tendice_edu.learners.store.progress import MAX_PROGRESS_BYTES, Progress
from tendice_edu.learners.store.register import Register
from tendice_edu.learners.store.roster import Roster
from tendice_edu.workspace import Workspace

_ID = re.compile(rb'"id":\s*"([^"]*)"')


class Match(NamedTuple):
    """`owner` is known only when there is no doubt. `likely` are those to offer first."""

    owner: Member | None
    likely: list[Member]


class HandedIn:
    def __init__(self, progress: Progress, classroom: Classroom) -> None:
        self.progress, self.profile, self._classroom = progress, progress.owner(), classroom

    def match(self) -> Match:
        """Go by the learner's id and by records in common, and only then by the name."""
        learners = {member: self._classroom.learner(member) for member in self._classroom.members()}
        devices = {member: Notes.read_or_new(learner.own).devices for member, learner in learners.items()}
        ids = {
            listed.path: listed.profile.id
            for folder in {one.path.parent for one in learners.values()}
            for listed in records_in(folder)[0]
        }
        sure = [
            member
            for member, learner in learners.items()
            if self.profile.id in (ids.get(learner.path), *devices[member]) or self._shares_a_record(learner)
        ]
        if sure:
            return Match(sure[0] if len(sure) == 1 else None, sure)
        # "Sam" may be Sam 2 or Sam B. And if Sam has handed in another file, this may be another Sam's.
        alike = [member for member in learners if _first_name(member.name) == _first_name(self.profile.name)]
        named = [
            one for one in alike if f"{name_key(one.name)} ".startswith(f"{name_key(self.profile.name)} ")
        ]
        is_plain = len(named) == 1 and name_key(named[0].name) == name_key(self.profile.name)
        return Match(named[0] if is_plain and not devices[named[0]] else None, alike)

    def _shares_a_record(self, learner: Learner) -> bool:
        with suppress(FileError):
            ids = _ID.findall(storage.read_bytes(learner.path, MAX_PROGRESS_BYTES).replace(b"\0", b""))
            return not {one.encode(errors="replace") for one in self.progress.known}.isdisjoint(ids)
        return False

    def is_plainly_new(self, match: Match) -> bool:
        """A class list is the teacher's to change, and a deleted learner must not come back unasked."""
        if match.likely or self._classroom.is_served:
            return False
        gone = (listed.profile for listed in Roster(self._classroom.folder).learners(deleted=True))
        return not any(
            one.id == self.profile.id or name_key(one.name) == name_key(self.profile.name) for one in gone
        )

    @property
    def can_be_new(self) -> bool:
        """A hub's pupils are its accounts."""
        return not (self._classroom.is_served and "JUPYTERHUB_SERVICE_URL" in os.environ)

    def admit(self, workspace: Workspace) -> Learner:
        """Make a place for a newcomer. A second Sam becomes "Sam 2"."""
        classroom = self._classroom
        if not classroom.is_served:
            roster = Roster(classroom.folder)
            return roster.admit(self.progress, roster.free_name(self.profile.name))
        (pupil,) = Register(replace(workspace, served_class=classroom.files)).add([self.profile.name])
        return classroom.learner(Member(pupil.id, pupil.name))

    def learner(self, key: str) -> Learner:
        for member in self._classroom.members():
            if member.key == key:
                return self._classroom.learner(member)
        raise changed_elsewhere()

    def keep_for(self, learner: Learner) -> int:
        """Add what the learner's record lacks, and return how many records that was."""
        added = learner.journal.add(self.progress.known.values())
        if learner.journal.failure is None and self.progress.profile:
            notes = Notes.read_or_new(learner.own)
            if self.profile.id not in notes.devices:
                notes._replace(devices=(*notes.devices, self.profile.id)).keep(learner.own)
        return added


def _first_name(name: str) -> str:
    return re.split(r"[\s.-]", name_key(name))[0]
