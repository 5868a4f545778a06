"""The learners whom a teacher's screen is about: a served class, or a folder of progress files."""

from pathlib import Path
from typing import NamedTuple

from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import person_name, shown
from tendice_edu.learners.store.class_file import class_beside
from tendice_edu.learners.store.learner import Learner
from tendice_edu.learners.store.names import SUFFIX, name_key, parse_path
from tendice_edu.learners.store.roster import Roster
from tendice_edu.locales import _
from tendice_edu.workspace import Workspace


class Member(NamedTuple):
    """`key` stands for a learner in groups and assignments. No new name changes it."""

    key: str
    name: str


class Classroom:
    """`folder` holds the learners, and `files` the teacher's groups and assignments for them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder / "pupils" if class_beside(folder / "pupils") else folder
        self.is_served = class_beside(self.folder) is not None
        self.files = self.folder.parent if self.is_served else self.folder / ".class"

    @classmethod
    def of(cls, workspace: Workspace, folder: object = None) -> "Classroom":
        """Return the classroom that a screen's `folder=` names, or else the visitor's own."""
        return cls(workspace.learners if folder is None else parse_path(folder))

    def members(self) -> list[Member]:
        """Return everyone who is not deleted, by name, whether or not they have done any work."""
        if listed := class_beside(self.folder):
            found = [Member(pupil.id, pupil.name) for pupil in listed.pupils if not pupil.deleted]
        else:
            found = [Member(one.path.stem, one.profile.name) for one in Roster(self.folder).learners()]
        return sorted(found, key=lambda member: name_key(member.name))

    def learner(self, member: Member) -> Learner:
        """`learner.own.name` is the member's key."""
        if self.is_served:
            return Learner.of_pupil(self.folder / member.key / "progress", member.name)
        return Learner(self.folder / f"{member.key}{SUFFIX}", member.name)


def learner_for(workspace: Workspace, name: object, folder: object) -> Learner | None:
    """Return who a screen records for: the pupil who is signed in, or whoever `learner=` names."""
    if workspace.pupil or name is None:
        return Learner.signed_in(workspace)
    classroom = Classroom.of(workspace, folder)
    if not classroom.is_served:
        return Roster(classroom.folder).open(name)
    for member in classroom.members():
        if name_key(member.name) == name_key(person_name(name)):
            return classroom.learner(member)
    raise TenDiceError(
        _("“{name}” is not on this class’s list. Check the spelling, or add them to the list.").format(
            name=shown(name)
        )
    )
