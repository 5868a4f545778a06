"""The words that a teacher has added to the filter, and those that they allow."""

import threading
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from tendice_edu import storage
from tendice_edu.errors import FileError
from tendice_edu.locales import _
from tendice_edu.workspace import Workspace

FORMAT, VERSION = "tendice-word-filter", 1
MOST_WORDS = 1000
LONGEST = 60

changing = threading.Lock()
"""Held from reading the words until they are written back."""


@dataclass(frozen=True, slots=True)
class OwnWords:
    blocked: tuple[str, ...] = ()
    allowed: tuple[str, ...] = ()


def _path(workspace: Workspace) -> Path:
    # Among the packs, so that a backup has it.
    return workspace.word_packs / "filter" / "words.json"


def own_words(workspace: Workspace) -> OwnWords:
    """Return the words as their file has them now, or raise FileError."""
    stamp = storage.stamp(path := _path(workspace))
    return _read(path, stamp) if stamp else OwnWords()


@lru_cache(maxsize=8)
def _read(path: Path, _stamp: object) -> OwnWords:
    document = storage.load_document(storage.read_bytes(path), str(path), FORMAT, VERSION)
    blocked, allowed = (document.get(name, []) for name in ("blocked", "allowed"))
    for words in (blocked, allowed):
        is_short_list = isinstance(words, list) and len(words) <= MOST_WORDS
        if not is_short_list or not all(isinstance(word, str) and len(word) <= LONGEST for word in words):
            raise FileError(
                _("“{name}” is damaged. Delete it to start a new list of words.").format(name=path)
            )
    return OwnWords(tuple(blocked), tuple(allowed))


def save_own_words(workspace: Workspace, words: OwnWords) -> None:
    content = storage.dump_document(FORMAT, VERSION, {"blocked": words.blocked, "allowed": words.allowed})
    storage.write_atomically(_path(workspace), content, make_folder=True)
