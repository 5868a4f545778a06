"""The words that a learner has missed. Each comes back until it has gone well twice."""

import hashlib
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from tendice_edu import backlog, storage
from tendice_edu.errors import FileError
from tendice_edu.locales import _
from tendice_edu.words.concepts import Concept, concept
from tendice_edu.words.languages.text import normal
from tendice_edu.words.lists.packs import pack_file_name

FORMAT = "tendice-missed-words"
VERSION = 1
FOLDER = "missed-words"
RETURNS = 2

Owed = dict[str, dict[str, int]]
"""For each language, the keys of the missed concepts, with how many more times each is to come back."""


def path_by_name(data_folder: Path, name: str | None) -> Path:
    """Return the file of a player with no name, or the one in which the first release kept a name's words."""
    digest = hashlib.sha256(normal(name or "").encode()).hexdigest()[:8]
    return data_folder / FOLDER / pack_file_name(name or "learner", f"-{digest}.json")


def _load(path: Path) -> Owed:
    owed = storage.load_document(storage.read_bytes(path), path.name, FORMAT, VERSION).get("words")
    if not isinstance(owed, dict) or not all(
        isinstance(words, dict) and all(type(returns) is int for returns in words.values())
        for words in owed.values()
    ):
        raise FileError(
            _("“{name}” is damaged. Delete it to start a new list of words.").format(name=path.name)
        )
    return owed


class MissedWords(backlog.Stored):
    """The file is read before each use, so that two windows keep each other's words.

    `older` finds other files of the same learner. They count, and the next write takes them in.
    """

    def __init__(self, path: Path, older: Callable[[], list[Path]] = list) -> None:
        super().__init__(path)
        self._older = older
        self._unsaved: list[tuple[str, Mapping[Concept, bool]]] = []

    @classmethod
    def at(cls, path: Path, older: Callable[[], list[Path]] = list) -> "MissedWords":
        return next((work for work in backlog.waiting(path) if isinstance(work, cls)), cls(path, older))

    def _read(self) -> tuple[Owed, dict[Path, FileError | None]]:
        """Return the words on disk, and each file with its fault."""
        owed: Owed = {}
        files: dict[Path, FileError | None] = {}
        for path in filter(os.path.isfile, dict.fromkeys([*self._older(), self.path])):
            try:
                for language, words in _load(path).items():
                    owed.setdefault(language, {}).update(words)
                files[path] = None
            except FileError as error:
                files[path] = error
        return owed, files

    def _with_unsaved(self, on_disk: Owed) -> Owed:
        owed = {language: dict(words) for language, words in on_disk.items()}
        for language, missed in self._unsaved:
            words = owed.setdefault(language, {})
            for word, was_missed in missed.items():
                returns = min(words.pop(word.key, 0), RETURNS) - 1
                if was_missed or returns > 0:
                    words[word.key] = RETURNS if was_missed else returns
        return {language: words for language, words in owed.items() if words}

    def waiting(self, language: str) -> list[Concept]:
        """Return the words that are to come back, the one that has waited longest first."""
        found = []
        with self.lock:
            for key in self._with_unsaved(self._read()[0]).get(language, ()):
                with suppress(KeyError):
                    found.append(concept(key))
        return found

    def record(self, language: str, missed: Mapping[Concept, bool]) -> None:
        with self.lock:
            self._unsaved.append((language, missed))
            self.save()

    def _write(self) -> None:
        on_disk, files = self._read()
        # A file that cannot be read is left alone.
        if fault := files.pop(self.path, None):
            raise fault
        if (owed := self._with_unsaved(on_disk)) != on_disk:
            content = storage.dump_document(FORMAT, VERSION, {"words": owed})
            storage.write_atomically(self.path, content, make_folder=True)
            for path in (path for path, fault in files.items() if fault is None):
                with suppress(OSError):
                    path.unlink()
        self._unsaved = []
