"""Saved games and sets of puzzles: a file for each, rewritten after every move."""

import json
import secrets
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from tendice_edu import backlog, storage
from tendice_edu.errors import DAMAGE, FileError
from tendice_edu.locales import _
from tendice_edu.workspace import Workspace

State = TypeVar("State")

# A save holds a whole word list, which may itself be as large as a user's file.
MAX_SAVE_BYTES = 4 * storage.MAX_FILE_BYTES
_FINISHED = "finished"
_PREFERENCES = "preferences"


@dataclass(frozen=True)
class SaveFormat(Generic[State]):
    """How one kind of game is written and read. `load` may raise anything on a damaged body.

    A value of `dump` that is bytes is JSON already, so what never changes need not be encoded at each move.
    """

    name: str
    version: int
    dump: Callable[[State], Mapping[str, Any]]
    load: Callable[[dict[str, Any]], State]

    def encode(self, state: State, preferences: Mapping[str, object] | None = None) -> bytes:
        body = {**self.dump(state), **({_PREFERENCES: preferences} if preferences else {})}
        plain = {key: value for key, value in body.items() if not isinstance(value, bytes)}
        ready = [b', "%b": %b' % (key.encode(), value) for key, value in body.items() if key not in plain]
        opening = storage.dump_document(self.name, self.version, plain).removesuffix(b"}\n")
        return b"".join([opening, *ready, b"}\n"])

    def parse(self, content: bytes, name: str) -> State:
        return self._loaded(storage.load_document(content, name, self.name, self.version), name)

    def as_dealt(self, state: State) -> State:
        """Return a game as it was before its first move."""
        return self.load(json.loads(self.encode(state)) | {"moves": []})

    def _loaded(self, document: dict[str, Any], name: str) -> State:
        try:
            return self.load(document)
        except DAMAGE as error:
            raise FileError(
                _("“{name}” is damaged: its moves do not make a game. Start a new game.").format(name=name)
            ) from error


class Save(backlog.Stored, Generic[State]):
    """The file of one game. `state` is the latest, whether or not the disk has taken it.

    `preferences` are a screen's own choices, which are no part of the game.
    """

    state: State
    saved_at: float

    def __init__(self, save_format: SaveFormat[State], folder: Path, path: Path | None = None) -> None:
        self._format, self.folder = save_format, folder
        self._on_disk: bytes | None = None
        self._stamp: object = None
        self._finished = path is not None and path.parent != folder
        self.preferences: Mapping[str, object] = {}
        super().__init__(path or self._new_path())
        if path:
            self._on_disk = storage.read_bytes(path, MAX_SAVE_BYTES)
            document = storage.load_document(self._on_disk, path.name, save_format.name, save_format.version)
            self.state, self.saved_at = save_format._loaded(document, path.name), _changed_at(path)
            if isinstance(preferences := document.get(_PREFERENCES), dict):
                self.preferences = preferences

    def _new_path(self) -> Path:
        return self.folder / f"{time.strftime('%Y-%m-%d-%H%M')}-{secrets.token_hex(3)}.json"

    @property
    def name(self) -> str:
        return self.path.stem

    def keep(self, state: State, *, finished: bool = False) -> None:
        """Save the state. A finished game moves to a subfolder, and is no longer offered."""
        with self.lock:
            self.state, self.saved_at, self._finished = state, time.time(), finished
            self.save()

    def is_finished_with(self, state: State) -> bool:
        """Tell whether this very state is already among the finished games."""
        return self._finished and state is self.state

    def is_latest(self, name: str) -> bool:
        """Tell whether this is still the save of that name, which no other process has written to."""
        with self.lock, suppress(OSError):
            return self.name == name and (self.failure is not None or self.path.read_bytes() == self._on_disk)
        return False

    def _write(self) -> None:
        with suppress(OSError):
            if storage.stamp(self.path) != self._stamp and self.path.read_bytes() != self._on_disk:
                # Another screen has carried on with this game. Both keep their own.
                self.path = self._new_path()
        content = self._format.encode(self.state, self.preferences)
        target = (self.folder / _FINISHED if self._finished else self.folder) / self.path.name
        storage.write_atomically(target, content, make_folder=True)
        if target != self.path:
            with suppress(OSError):
                self.path.unlink()
        self.path, self._on_disk, self._stamp = target, content, storage.stamp(target)


class Saves(Generic[State]):
    """One visitor's saves of one format. `problems` names the damaged files that were passed over.

    New saves get the `preferences`.
    """

    def __init__(self, save_format: SaveFormat[State], workspace: Workspace) -> None:
        self._format, self.folder = save_format, workspace.games / save_format.name
        self.problems: list[str] = []
        self.preferences: Mapping[str, object] = {}

    def new(self, name: str | None = None) -> Save[State]:
        save = Save(self._format, self.folder)
        save.path, save.preferences = save.path.with_stem(name or save.name), self.preferences
        return save

    def unfinished(self) -> Iterator[Save[State]]:
        """Yield the games to carry on with, newest first. Each is read only when it is asked for."""
        return (save for save in self._newest_first(self.folder) if not save._finished)

    def finished(self) -> Iterator[Save[State]]:
        return (save for save in self._newest_first(self.folder / _FINISHED) if save._finished)

    def _newest_first(self, folder: Path) -> Iterator[Save[State]]:
        self.problems = []
        waiting = self._waiting()
        dated = {path: _changed_at(path) for path in folder.glob("*.json")}
        dated |= {path: save.saved_at for path, save in waiting.items()}
        # One that was dated by a clock that ran ahead must not stay the newest for years.
        soon = time.time() + 60
        for path in sorted(dated, key=lambda path: (dated[path] < soon, dated[path], path), reverse=True):
            if save := waiting.get(path) or self._read(path):
                yield save

    def named(self, name: str) -> Save[State] | None:
        """Return a save, finished or not. The name may come from a stranger."""
        if not (name.isascii() and name.replace("-", "").isalnum() and len(name) < 100):
            return None
        waiting = self._waiting()
        for path in (self.folder / f"{name}.json", self.folder / _FINISHED / f"{name}.json"):
            if path in waiting or _changed_at(path):
                return waiting.get(path) or self._read(path)
        return None

    def _waiting(self) -> dict[Path, Save[State]]:
        return {save.path: save for save in backlog.waiting(self.folder) if isinstance(save, Save)}

    def _read(self, path: Path) -> Save[State] | None:
        try:
            return Save(self._format, self.folder, path)
        except FileError as error:
            kept = "{problem}" if storage.IN_A_BROWSER else _("{problem} The file is kept in {folder}.")
            self.problems.append(kept.format(problem=error, folder=path.parent))
            return None


def _changed_at(path: Path) -> float:
    """Return 0 only for a file that is not there."""
    try:
        return path.stat().st_mtime or 1
    except OSError:
        return 0
