"""Which work has a copy outside the browser, which may erase what it stores."""

import zlib
from contextlib import suppress
from pathlib import Path

from tendice_edu import storage
from tendice_edu.errors import FileError
from tendice_edu.learners.store.names import SUFFIX
from tendice_edu.learners.store.progress import Progress, read_progress
from tendice_edu.workspace import Workspace

FORMAT = "tendice-copies"
VERSION = 1


def _marks_of(progress: Progress) -> set[int]:
    return {zlib.crc32(f"{record.id} {record.revision}".encode()) for record in progress.known.values()}


class Copies:
    """Keeps a mark of each record and each pack that has been downloaded or uploaded."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._path = workspace, workspace.own / "copies.json"
        self._stamp: object = None
        self._found: dict[Path, tuple[object, str | None]] = {}

    def _marks(self) -> set[int]:
        with suppress(FileError):
            body = storage.load_document(storage.read_bytes(self._path), self._path.name, FORMAT, VERSION)
            return set(body.get("marks", ()))
        return set()

    def add(self, name: str, content: bytes) -> None:
        with suppress(FileError):
            if name.lower().endswith(SUFFIX):
                marks = _marks_of(read_progress(content, name))
            elif name.lower().endswith(".json"):
                marks = {zlib.crc32(content)}
            else:
                return
            document = storage.dump_document(FORMAT, VERSION, {"marks": sorted(marks | self._marks())})
            storage.write_atomically(self._path, document, make_folder=True)

    def lacking(self, *, afresh: bool) -> list[str]:
        """Return the names of the learners and the packs whose newest work is only here.

        Unless `afresh`, work that lacked a copy still does, so that no tap waits for a long record.
        """
        folders = self._workspace.word_packs, self._workspace.puzzle_packs
        paths = [*self._workspace.progress.glob(f"[!.]*{SUFFIX}")]
        paths += [path for folder in folders for path in folder.glob("[!.]*.json")]
        if self._stamp != (copied := storage.stamp(self._path)):
            self._stamp, self._found = copied, {}
        for path in paths:
            stamp, name = self._found.get(path, (None, None))
            if stamp != (now := storage.stamp(path)) and (afresh or not name):
                self._found[path] = now, self._name_if_lacking(path)
        return sorted(filter(None, (self._found[path][1] for path in paths)))

    def _name_if_lacking(self, path: Path) -> str | None:
        with suppress(FileError, OSError):
            content = path.read_bytes()
            if path.suffix == SUFFIX:
                progress = read_progress(content, path.name)
                owner = progress.owner()
                return None if owner.deleted or _marks_of(progress) <= self._marks() else owner.name
            if zlib.crc32(content) not in self._marks():
                pack = storage.load_json(content, path.name)
                return str(pack.get("title", path.stem) if isinstance(pack, dict) else path.stem)
        return None
