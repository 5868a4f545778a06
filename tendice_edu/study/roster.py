"""The learners of one folder. A learner is found by the name inside a file, which never has to move."""

import hashlib
import os
import re
import stat
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from pathlib import Path

from tendice_edu import storage
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.inputs import MAX_NAME_LENGTH, person_name, shown
from tendice_edu.locales import _
from tendice_edu.study.journal import Journal, unsaved_journals
from tendice_edu.study.progress import MAX_PROGRESS_BYTES, Progress, parse_line, read_progress
from tendice_edu.study.records import Profile
from tendice_edu.workspace import Workspace

SUFFIX = ".jsonl"


def progress_folder() -> Path:
    return Workspace.of_user().progress


def parse_path(path: object) -> Path:
    text = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    if not isinstance(text, str) or not text.strip() or "\0" in text:
        raise TenDiceError(_("“{value}” is not the name of a file or a folder.").format(value=shown(path)))
    # Absolute, because a notebook may change its folder later on.
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111  (pathlib's raises for an unknown user)


def name_key(name: str) -> str:
    """Return what two spellings of one name have in common."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold())


def file_stem(name: str) -> str:
    """Return a stem that is short, safe on every system, and different for each name."""
    key = name_key(name)
    letters = unicodedata.normalize("NFKD", key).encode("ascii", "ignore").decode().lower()
    words = "-".join(re.findall(r"[a-z0-9]+", letters))[:24].strip("-")
    return f"{words or 'learner'}-{hashlib.sha256(key.encode()).hexdigest()[:8]}"


def is_progress_name(name: str) -> bool:
    # macOS leaves a hidden "._" twin beside each file on a USB stick.
    return name.lower().endswith(SUFFIX) and not name.startswith(".")


@dataclass(frozen=True, slots=True)
class Listed:
    path: Path
    profile: Profile

    def open(self) -> Journal:
        waiting = (journal for journal in unsaved_journals(self.path.parent) if journal.path == self.path)
        return next(waiting, None) or Journal(self.path, self.profile.name, self.profile.id)


class Roster:
    def __init__(self, folder: object = None) -> None:
        self.folder = progress_folder() if folder is None else parse_path(folder)
        self.problems: list[str] = []
        """A message for each file that the last look at the folder had to pass over."""
        if os.path.isfile(self.folder):  # noqa: PTH113  (pathlib's raises for a locked folder)
            raise FileError(_("“{path}” is a file. Give the name of a folder.").format(path=self.folder))

    def learners(self, *, deleted: bool = False) -> list[Listed]:
        """Return the learners, or else the deleted ones, by name."""
        self.problems = []
        found = {journal.path: journal.profile for journal in unsaved_journals(self.folder)}
        for path in self._files():
            try:
                status = path.stat()
                if path not in found and status.st_size and stat.S_ISREG(status.st_mode):
                    found[path] = _profile_in(path, status.st_size, status.st_mtime_ns)
            except OSError as error:
                self.problems.append(str(storage.file_problem(error, path)))
            except FileError as error:
                self.problems.append(str(error))
        listed = (Listed(path, profile) for path, profile in found.items() if profile.deleted == deleted)
        return sorted(listed, key=lambda learner: (name_key(learner.profile.name), learner.path.stem))

    def _files(self) -> list[Path]:
        try:
            return [path for path in self.folder.iterdir() if is_progress_name(path.name)]
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            self.problems.append(str(storage.file_problem(error, self.folder)))
            return []

    def find(self, name: str) -> Listed | None:
        key, stem = name_key(name), file_stem(name)
        namesakes = [learner for learner in self.learners() if name_key(learner.profile.name) == key]
        return min(namesakes, key=lambda learner: learner.path.stem != stem, default=None)

    def open(self, name: object, learner_id: str | None = None) -> Journal:
        """Return the journal of the learner with this name, who may be new."""
        name = person_name(name)
        if listed := self.find(name):
            return listed.open()
        # Two processes that meet a new learner at the same moment agree on this path.
        journals = (Journal(path, name, learner_id) for path in self._paths_for(name))
        return next(
            journal
            for journal in journals
            if name_key(journal.profile.name) == name_key(name) and not journal.profile.deleted
        )

    def _paths_for(self, name: str) -> Iterator[Path]:
        stem = file_stem(name)
        yield self.folder / f"{stem}{SUFFIX}"
        yield from (self.folder / f"{stem}-{number}{SUFFIX}" for number in count(2))

    def free_name(self, name: str) -> str:
        """Return the name, or "Sam 2" when there is a Sam already."""
        taken = {name_key(learner.profile.name) for learner in self.learners()}
        return numbered(name, taken)

    def rename(self, journal: Journal, name: object) -> None:
        name = person_name(name)
        if (namesake := self.find(name)) and namesake.path != journal.path:
            raise TenDiceError(
                _("Someone here is already called “{name}”. Add a letter or a number to the name.").format(
                    name=shown(name)
                )
            )
        journal.rename(name)

    def restored(self, journal: Journal) -> Journal:
        """Undo the deletion of this learner, or else of the last one with their name.

        If the name has been taken since, the learner gets a number.
        """
        journal.refresh()
        if not journal.profile.deleted:
            name = journal.profile.name
            gone = [
                one for one in self.learners(deleted=True) if name_key(one.profile.name) == name_key(name)
            ]
            if not gone:
                raise TenDiceError(_("No deleted learner is called “{name}”.").format(name=shown(name)))
            journal = gone[-1].open()
        journal.restore(self.free_name(journal.profile.name))
        return journal

    def home_of(self, progress: Progress) -> Journal | None:
        """Return the learner here whom a file from another device is known to belong to."""
        owner = progress.owner()
        for learner in self.learners():
            if learner.profile.id == owner.id:
                return learner.open()
        namesake = self.find(owner.name)
        journal = namesake.open() if namesake else None
        return journal if journal and any(one.id in progress.known for one in journal.attempts) else None

    def admit(self, progress: Progress, name: str) -> Journal:
        """Make a place for the owner of a file from another device. Their attempts are not added here."""
        owner = progress.owner()
        journal = self.open(name, owner.id)
        journal.set_focus(owner.focus)
        return journal


def numbered(name: str, taken: set[str]) -> str:
    """Return the name, with a number after it if its key is taken."""
    spellings = (f"{name[: MAX_NAME_LENGTH - 6]} {number}" if number > 1 else name for number in count(1))
    return next(spelling for spelling in spellings if name_key(spelling) not in taken)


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


def download_name(name: str) -> str:
    """Return the name as part of a file's name, still readable in any script."""
    kept = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in name)
    return "-".join(kept.split())[:40].strip("-") or "learner"
