"""The words that a learner has missed. Each comes back until it has gone well twice."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from tendice_edu import storage
from tendice_edu.errors import FileError
from tendice_edu.locales import _
from tendice_edu.words.knowledge import Concept, concepts
from tendice_edu.words.packs import pack_file_name
from tendice_edu.words.text import normal
from tendice_edu.workspace import Workspace

FORMAT = "tendice-missed-words"
VERSION = 1
RETURNS = 2

Owed = dict[str, dict[str, int]]
"""For each language, the keys of the missed concepts, with how many more times each is to come back."""


def missed_words_path(learner: str | None) -> Path:
    # The digest tells apart names that give the same file name, such as Zoe and Zoé.
    digest = hashlib.sha256(normal(learner or "").encode()).hexdigest()[:8]
    return Workspace.of_user().own / "missed-words" / pack_file_name(learner or "learner", f"-{digest}.json")


def load_missed(content: bytes, name: str) -> Owed:
    owed = storage.load_document(content, name, FORMAT, VERSION).get("words")
    if not isinstance(owed, dict) or not all(
        isinstance(words, dict) and all(type(returns) is int for returns in words.values())
        for words in owed.values()
    ):
        raise FileError(_("“{name}” is damaged. Delete it to start a new list of words.").format(name=name))
    return owed


class MissedWords:
    """The file is read before each use, so that two windows keep each other's words.

    If it cannot be read or written, `problem` says why. It is then left alone, and the words stay in memory.
    """

    def __init__(self, learner: str | None) -> None:
        self._learner = learner
        self._path = missed_words_path(learner)
        self._owed: Owed = {}
        self.problem: FileError | None = None

    def _read(self) -> None:
        try:
            if self.problem is None and self._path.is_file():
                self._owed = load_missed(storage.read_bytes(self._path), self._path.name)
        except OSError as error:
            self.problem = storage.file_problem(error, self._path)
        except FileError as error:
            self.problem = error

    def waiting(self, language: str) -> list[Concept]:
        """Return the words that are to come back, the one that has waited longest first."""
        self._read()
        known = {concept.key: concept for concept in concepts()}
        return [known[key] for key in self._owed.get(language, ()) if key in known]

    def record(self, language: str, missed: Mapping[Concept, bool]) -> None:
        self._read()
        owed = self._owed.setdefault(language, {})
        before = list(owed.items())
        for concept, was_missed in missed.items():
            returns = min(owed.pop(concept.key, 0), RETURNS) - 1
            if was_missed or returns > 0:
                owed[concept.key] = RETURNS if was_missed else returns
        if self.problem is None and before != list(owed.items()):
            content = storage.dump_document(FORMAT, VERSION, {"learner": self._learner, "words": self._owed})
            try:
                storage.write_atomically(self._path, content, make_folder=True)
            except FileError as error:
                self.problem = error
