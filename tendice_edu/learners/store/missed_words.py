"""The files in which earlier releases kept a learner's missed words. They are read, and never written."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tendice_edu import storage
from tendice_edu.errors import FileError
from tendice_edu.locales import _
from tendice_edu.words.concepts import concept
from tendice_edu.words.languages.text import normal
from tendice_edu.words.lists.packs import pack_file_name

FORMAT = "tendice-missed-words"
VERSION = 1
FOLDER = "missed-words"


def path_by_name(data_folder: Path, name: str | None) -> Path:
    """Return the file of a player with no name, or the one in which the first release kept a name's words."""
    digest = hashlib.sha256(normal(name or "").encode()).hexdigest()[:8]
    return data_folder / FOLDER / pack_file_name(name or "learner", f"-{digest}.json")


def owed_in(path: Path, language: str) -> Iterator[tuple[str, int]]:
    """Yield each missed word, with how many more times it had to go well."""
    owed = storage.load_document(storage.read_bytes(path), path.name, FORMAT, VERSION).get("words")
    if not isinstance(owed, dict) or not all(
        isinstance(words, dict) and all(type(returns) is int for returns in words.values())
        for words in owed.values()
    ):
        raise FileError(
            _("“{name}” is damaged. Delete it to start a new list of words.").format(name=path.name)
        )
    for key, returns in owed.get(language, {}).items():
        with suppress(KeyError):
            yield concept(key).word(language), returns
