"""Saved games: a file for each game, rewritten after every move."""

import secrets
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from tendice_edu import storage
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.locales import _

Game = TypeVar("Game")


@dataclass(frozen=True)
class SaveFormat(Generic[Game]):
    """How one kind of game is written and read. `load` may raise anything on a damaged body."""

    name: str
    version: int
    dump: Callable[[Game], Mapping[str, Any]]
    load: Callable[[dict[str, Any]], Game]

    def folder(self) -> Path:
        return storage.data_folder() / "games" / self.name

    def parse(self, content: bytes, name: str) -> Game:
        document = storage.load_document(content, name, self.name, self.version)
        try:
            return self.load(document)
        except (TenDiceError, LookupError, TypeError, ValueError, AttributeError) as error:
            raise FileError(
                _("“{name}” is damaged: its moves do not make a game. Start a new game.").format(name=name)
            ) from error


class Slot(Generic[Game]):
    """The file of one game."""

    def __init__(self, save_format: SaveFormat[Game], path: Path | None = None) -> None:
        self._format = save_format
        self.path = path or self._new_path()
        self._last_seen: bytes | None = None

    def _new_path(self) -> Path:
        return self._format.folder() / f"{time.strftime('%Y-%m-%d-%H%M')}-{secrets.token_hex(3)}.json"

    def read(self) -> Game:
        self._last_seen = storage.read_bytes(self.path)
        return self._format.parse(self._last_seen, self.path.name)

    def write(self, game: Game, *, finished: bool = False) -> None:
        """Save the game. A finished one moves to a subfolder, and is no longer offered."""
        with suppress(OSError):
            if self.path.read_bytes() != self._last_seen:
                # Another screen has carried on with this game. Both keep their own.
                self.path = self._new_path()
        content = storage.dump_document(self._format.name, self._format.version, self._format.dump(game))
        target = self._format.folder() / "finished" / self.path.name if finished else self.path
        storage.write_atomically(target, content, make_folder=True)
        if target != self.path and self.path.parent == self._format.folder():
            with suppress(OSError):
                self.path.unlink()
        self.path, self._last_seen = target, content


@dataclass(frozen=True)
class Unfinished(Generic[Game]):
    slot: Slot[Game]
    game: Game
    saved_at: float


def unfinished(save_format: SaveFormat[Game], most: int = 4) -> tuple[list[Unfinished[Game]], list[str]]:
    """Return the newest games to carry on with, and a message for each damaged save among them."""
    dated = []
    for path in save_format.folder().glob("*.json"):
        with suppress(OSError):
            dated.append((path.stat().st_mtime, path))
    games: list[Unfinished[Game]] = []
    problems = []
    for saved_at, path in sorted(dated, reverse=True):
        if len(games) == most:
            break
        slot = Slot(save_format, path)
        try:
            games.append(Unfinished(slot, slot.read(), saved_at))
        except FileError as error:
            problems.append(
                _("{problem} The file is kept in {folder}.").format(problem=error, folder=path.parent)
            )
    return games, problems
