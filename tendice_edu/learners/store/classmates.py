"""Telling a pupil's own progress file from a classmate's."""

import re
from collections.abc import Iterator

from tendice_edu import storage
from tendice_edu.learners.store.class_file import class_beside
from tendice_edu.learners.store.learner import Learner, Listed, records_in
from tendice_edu.learners.store.names import name_key
from tendice_edu.learners.store.progress import MAX_PROGRESS_BYTES, Progress

_RECORD_ID = re.compile(rb'"id": ?"([^"]*)"')


def is_a_classmates(brought: Progress, pupil: Learner) -> bool:
    """A file is a classmate's if it has their name or id, or, whatever its header says, any of their work."""
    owner, mine = brought.owner(), pupil.journal
    others, listed = list(_records_of_others(pupil)), class_beside(pupil.own.parent)
    names = {name_key(one.profile.name) for one in others}
    names |= {name_key(one.name) for one in listed.pupils} if listed else set()
    if owner.id != mine.profile.id and (
        name_key(owner.name) in names - {name_key(pupil.name)}
        or owner.id in {one.profile.id for one in others}
    ):
        return True
    new = {
        record_id.encode(errors="replace") for record_id in brought.known.keys() - mine.progress.known.keys()
    }
    # Parsing a whole class's records would take seconds.
    contents = (
        storage.read_bytes(one.path, MAX_PROGRESS_BYTES) for one in others if new and one.path.exists()
    )
    return any(not new.isdisjoint(_RECORD_ID.findall(content)) for content in contents)


def _records_of_others(pupil: Learner) -> Iterator[Listed]:
    for folder in pupil.own.parent.glob("*/progress"):
        if folder.parent != pupil.own:
            yield from records_in(folder)[0]
