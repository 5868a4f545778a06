"""The learners of one folder. A learner is found by the name inside a file, which never has to move."""

import os
from itertools import chain, count
from pathlib import Path

from tendice_edu.errors import FileError
from tendice_edu.inputs import person_name
from tendice_edu.learners.store.class_file import pupil_folder
from tendice_edu.learners.store.learner import OWN_FOLDERS, Learner, Listed, records_in
from tendice_edu.learners.store.names import SUFFIX, file_stem, name_key, numbered, parse_path
from tendice_edu.learners.store.progress import Progress
from tendice_edu.locales import _


class Roster:
    def __init__(self, folder: object) -> None:
        self.folder = parse_path(folder)
        self.problems: list[str] = []
        """A message for each file that the last look at the folder had to pass over."""
        if os.path.isfile(self.folder):  # noqa: PTH113  (pathlib's raises for a locked folder)
            raise FileError(_("“{path}” is a file. Give the name of a folder.").format(path=self.folder))

    def learners(self, *, deleted: bool = False) -> list[Listed]:
        """Return the learners, or else the deleted ones, by name."""
        records, self.problems = records_in(self.folder)
        chosen = (record for record in records if record.profile.deleted == deleted)
        return sorted(chosen, key=lambda learner: (name_key(learner.profile.name), learner.path.stem))

    def find(self, name: str, *, deleted: bool = False) -> Listed | None:
        """Of several deleted learners with the name, return the last."""
        key, stem = name_key(name), file_stem(name)
        namesakes = [one for one in self.learners(deleted=deleted) if name_key(one.profile.name) == key]
        if deleted:
            return namesakes[-1] if namesakes else None
        return min(namesakes, key=lambda learner: learner.path.stem != stem, default=None)

    def open(self, name: object, learner_id: str | None = None) -> Learner:
        """Return the learner with this name, who may be new."""
        name = person_name(name)
        if pupil_folder(self.folder):
            return Learner.of_pupil(self.folder, name)
        if listed := self.find(name):
            return listed.open()
        # Two processes that meet a new learner at the same moment agree on the path.
        # A child who has done only word puzzles has a folder, and no record yet.
        stem = file_stem(name)
        stems = chain(self._own_folders(f"{stem}*"), [stem], (f"{stem}-{number}" for number in count(2)))
        learners = (Learner(self.folder / f"{one}{SUFFIX}", name, learner_id) for one in stems)
        return next(one for one in learners if name_key(one.name) == name_key(name) and not one.is_deleted())

    def _own_folders(self, pattern: str) -> list[str]:
        return sorted(folder.name for folder in (self.folder / OWN_FOLDERS).glob(pattern))

    def with_key(self, key: str) -> Learner | None:
        """Return the learner whom a bookmark names. One who has no record yet has no name."""
        if not key:
            return None
        stems = {record.path.stem: record for record in records_in(self.folder)[0]}
        for stem in [*stems, *self._own_folders("*")]:
            if key == key_of(Path(f"{stem}{SUFFIX}")):
                learner = (
                    stems[stem].open() if stem in stems else Learner(self.folder / f"{stem}{SUFFIX}", "")
                )
                return None if learner.is_deleted() else learner
        return None

    def free_name(self, name: str) -> str:
        """Return the name, or "Sam 2" when there is a Sam already."""
        return numbered(name, {name_key(learner.profile.name) for learner in self.learners()})

    def home_of(self, progress: Progress) -> Learner | None:
        """Return the learner here whom a file from another device is known to belong to."""
        owner = progress.owner()
        for listed in self.learners():
            if listed.profile.id == owner.id:
                return listed.open()
        namesake = self.find(owner.name)
        learner = namesake.open() if namesake else None
        return (
            learner
            if learner and not learner.journal.progress.known.keys().isdisjoint(progress.known)
            else None
        )

    def admit(self, progress: Progress, name: str) -> Learner:
        """Make a place for the owner of a file from another device. Their attempts are not added here."""
        owner = progress.owner()
        learner = self.open(name, owner.id)
        learner.journal.change(focus=owner.focus)
        return learner


def key_of(record: Path) -> str:
    """Return what stands for a learner in a bookmark, where no name should show."""
    return file_stem(record.name)[-8:]
