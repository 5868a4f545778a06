"""The language in which a learner likes to see meanings, kept in their own folder."""

from contextlib import suppress
from pathlib import Path

from tendice_edu import storage
from tendice_edu.errors import FileError

FORMAT = "tendice-meanings"
VERSION = 1
_FILE = "meanings.json"


def remembered(folder: Path) -> object:
    """A file that is missing or damaged only means that the learner chooses again."""
    with suppress(FileError):
        content = storage.read_bytes(folder / _FILE)
        return storage.load_document(content, _FILE, FORMAT, VERSION).get("language")
    return None


def remember(folder: Path, language: str) -> None:
    content = storage.dump_document(FORMAT, VERSION, {"language": language})
    storage.write_atomically(folder / _FILE, content, make_folder=True)
