"""One child: an ID, a name and one record. Renaming, deleting, restoring and erasing are here alone."""

import os
import shutil
import stat
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from tendice_edu import backlog, storage
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.inputs import person_name, shown
from tendice_edu.learners.store import missed_words
from tendice_edu.learners.store.class_file import ClassStore, Pupil, class_beside, pupil_folder
from tendice_edu.learners.store.journal import Journal, waiting_journals
from tendice_edu.learners.store.mentions import forget_member
from tendice_edu.learners.store.names import SUFFIX, file_stem, is_progress_name, name_key, numbered
from tendice_edu.learners.store.progress import MAX_PROGRESS_BYTES, parse_line, read_progress
from tendice_edu.learners.store.records import Profile
from tendice_edu.locales import _
from tendice_edu.workspace import Workspace

OWN_FOLDERS = ".learners"


class Learner:
    """The child whose record is at `path`, or will be. `name` is theirs until the record has one.

    `own` is the folder of all else that is theirs, and no new name moves it. A pupil's holds the record too.
    Where a class list has the pupil, it decides their name and whether they are deleted.
    """

    def __init__(self, path: Path, name: str, learner_id: str | None = None) -> None:
        self.path, self._first_name, self._first_id = path, name, learner_id
        self._journal: Journal | None = None
        self._reading = threading.Lock()
        self._pupil_folder = pupil_folder(path.parent)
        self.own = self._pupil_folder or path.parent / OWN_FOLDERS / path.stem
        self._was_listed, self._had_folder = self._entry() is not None, os.path.lexists(self.own)

    @classmethod
    def of_pupil(cls, folder: Path, name: str) -> "Learner":
        """Return the one learner of a pupil's progress folder, whatever its records are called."""
        records = sorted(
            records_in(folder)[0],
            key=lambda one: (one.profile.deleted, name_key(one.profile.name) != name_key(name), one.path),
        )
        return cls(records[0].path if records else folder / f"{file_stem(name)}{SUFFIX}", name)

    @classmethod
    def signed_in(cls, workspace: Workspace) -> "Learner | None":
        return cls.of_pupil(workspace.progress, workspace.pupil) if workspace.pupil else None

    @property
    def journal(self) -> Journal:
        """The record. It is read when first needed."""
        # Not a cached_property: in Python 3.11, one pupil's reading would then hold up all the others.
        with self._reading:
            if self._journal is None:
                journal = waiting_journals(self.path.parent).get(self.path)
                journal = journal or Journal(self.path, self._first_name, self._first_id, self.is_erased)
                if self._pupil_folder:
                    self._unite(journal)
                    self._follow_class_list(journal)
                self._journal = journal
            return self._journal

    def _unite(self, journal: Journal) -> None:
        """The first release gave a pupil a second record when the report had deleted the first."""
        for record in records_in(self.path.parent)[0]:
            if record.path != self.path:
                other = Journal(record.path, record.profile.name)
                journal.add(other.records)
                if journal.failure is None:
                    with suppress(OSError):
                        if other.damage():
                            storage.rename(record.path, record.path.with_suffix(".damaged"))
                        else:
                            record.path.unlink()

    def _follow_class_list(self, journal: Journal) -> None:
        entry, profile = self._entry(), journal.profile
        if entry and (entry.name, entry.deleted) != (profile.name, profile.deleted):
            journal.change(name=entry.name, deleted=entry.deleted)

    def _entry(self) -> Pupil | None:
        listed = class_beside(self._pupil_folder.parent) if self._pupil_folder else None
        return listed.by_id.get(self.own.name) if listed else None

    @property
    def name(self) -> str:
        return (self._entry() or self.journal.profile).name

    @property
    def is_pupil(self) -> bool:
        return self._pupil_folder is not None

    def is_deleted(self) -> bool:
        if entry := self._entry():
            return entry.deleted
        self.journal.refresh()
        return self.journal.profile.deleted

    def is_erased(self) -> bool:
        """Tell whether this pupil was erased since being opened. Nothing of theirs may be written then."""
        if not self._pupil_folder:
            return False
        if self._was_listed:
            listed = class_beside(self.own.parent)
            return listed is not None and self.own.name not in listed.by_id
        there = os.path.lexists(self.own)
        self._had_folder |= there or bool(self._journal and self._journal.has_had_file)
        return self._had_folder and not there and os.path.lexists(self.own.parent)

    def missed_word_files(self) -> list[Path]:
        return [*sorted((self.own / missed_words.FOLDER).glob("*.json")), *self._words_by_name()]

    def _words_by_name(self) -> list[Path]:
        """Return the file that the first release kept under this learner's name, in a data folder."""
        if self._pupil_folder or self.path.parent.name != "progress":
            return []
        path = missed_words.path_by_name(self.path.parent.parent, self.name)
        return [path] if os.path.lexists(path) and name_key(self.name) not in self._names_of_others() else []

    def _names_of_others(self) -> set[str]:
        if not self._pupil_folder:
            records = (one for one in records_in(self.path.parent)[0] if one.path != self.path)
            return {name_key(one.profile.name) for one in records if not one.profile.deleted}
        listed = class_beside(self.own.parent)
        pupils = (one for one in listed.pupils if one.id != self.own.name) if listed else ()
        return {name_key(one.name) for one in pupils if not one.deleted}

    @contextmanager
    def _changing(self, store: ClassStore | None) -> Iterator[ClassStore | None]:
        """Hold the class list, if this is a pupil on one, and fetch what the first release kept elsewhere."""
        if not self._was_listed:
            self.journal.refresh()
            for path in self._words_by_name():
                _move(path, self.own / missed_words.FOLDER / path.name)
            yield None
            return
        store = store or ClassStore(self.own.parent.parent)
        with store.editing():
            if self.own.name not in store.file.by_id:
                raise changed_elsewhere()
            aside = store.path.with_name("deleted") / self.own.name
            for path in [path for path in aside.rglob("*") if path.is_file()]:
                _move(path, self.own / path.relative_to(aside))
            shutil.rmtree(aside, ignore_errors=True)
            yield store

    def _set(self, store: ClassStore | None, **changes: Any) -> None:
        if store is None:
            return self.journal.insist_on(**changes)
        store.swap(self.own.name, **changes)
        # The record follows, so that it tells the truth when it is copied out of the class.
        with suppress(FileError):
            if records := records_in(self.path.parent)[0]:
                is_mine = any(record.path == self.path for record in records)
                self._follow_class_list((self if is_mine else records[0].open()).journal)
        return None

    def rename(self, name: object, store: ClassStore | None = None) -> None:
        name = person_name(name)
        with self._changing(store) as held:
            if name_key(name) in self._names_of_others():
                taken = _("Someone here is already called “{name}”. Add a letter or a number to the name.")
                raise TenDiceError(taken.format(name=shown(name)))
            self._set(held, name=name)

    def delete(self, store: ClassStore | None = None) -> None:
        """Take the learner off lists and reports. Nothing is lost until `erase`."""
        with self._changing(store) as held:
            self._set(held, deleted=True)

    def restore(self, store: ClassStore | None = None) -> str:
        """Undo a deletion, and return what to tell the user: a name that was taken since gets a number."""
        with self._changing(store) as held:
            before, name = self.name, numbered(self.name, self._names_of_others())
            self._set(held, name=name, deleted=False)
        if name == before:
            return _("{name} is back, with all their progress.").format(name=name)
        return _(
            "Someone else is now called “{before}”, so {before} is back as “{name}”, with all their progress."
        ).format(before=before, name=name)

    def erase(self, store: ClassStore | None = None) -> None:
        """Remove the record and all else that is theirs, on disk or waiting, for good."""
        with self._changing(store) as held:
            if held:
                held.swap(self.own.name, deleted=True)
            for work in [*backlog.waiting(self.own), *backlog.waiting(self.path)]:
                with work.lock:
                    work.forget() if isinstance(work, Journal) else work.abandon()
            try:
                with suppress(FileNotFoundError):
                    shutil.rmtree(self.own)
                self.path.unlink(missing_ok=True)
            except OSError as error:
                raise storage.file_problem(error, self.path) from error
            forget_member(self.own)
            if held:
                held.remove(held.file.by_id[self.own.name])
        if self._journal:
            self._journal.forget()
        if not self._pupil_folder:
            with suppress(OSError):
                self.own.parent.rmdir()


def changed_elsewhere() -> TenDiceError:
    return TenDiceError(_("That has just been changed somewhere else. The list is now up to date."))


def _move(path: Path, target: Path) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        while target.exists():
            target = target.with_stem(f"{target.stem}-2")
        storage.rename(path, target)
    except OSError as error:
        raise storage.file_problem(error, path) from error


@dataclass(frozen=True, slots=True)
class Listed:
    """A record as a list shows it, without its attempts."""

    path: Path
    profile: Profile

    def open(self) -> Learner:
        if folder := pupil_folder(self.path.parent):
            return Learner.of_pupil(folder / "progress", self.profile.name)
        return Learner(self.path, self.profile.name, self.profile.id)


def records_in(folder: Path) -> tuple[list[Listed], list[str]]:
    """Return the folder's records, on disk or waiting, and a message for each file that was passed over."""
    found = {path: journal.profile for path, journal in waiting_journals(folder).items()}
    paths, problems = [], []
    try:
        paths = [path for path in folder.iterdir() if is_progress_name(path.name) and path not in found]
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:
        problems.append(str(storage.file_problem(error, folder)))
    for path in paths:
        try:
            status = path.stat()
            if status.st_size and stat.S_ISREG(status.st_mode):
                found[path] = _profile_in(path, status.st_size, status.st_mtime_ns)
        except OSError as error:
            problems.append(str(storage.file_problem(error, path)))
        except FileError as error:
            problems.append(str(error))
    return [Listed(path, profile) for path, profile in found.items()], problems


@lru_cache(maxsize=2048)
def _profile_in(path: Path, _size: int, _changed_at: int) -> Profile:
    """Find the last profile without parsing the attempts, so that a whole class is listed at once."""
    content = storage.read_bytes(path, MAX_PROGRESS_BYTES)
    end = len(content)
    while (place := content.rfind(b'"format"', 0, end)) >= 0:
        end = content.rfind(b"\n", 0, place) + 1
        line_end = content.find(b"\n", place)
        record = parse_line(content[end:] if line_end < 0 else content[end:line_end], path.name)
        if isinstance(record, Profile):
            return record
    return read_progress(content, path.name).owner()
