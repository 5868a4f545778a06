"""All the tables of one served class."""

import threading
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from tendice_edu import storage
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.inputs import one_of, person_name
from tendice_edu.learners.classroom import Member
from tendice_edu.learners.game_tables.games import TABLE_GAMES
from tendice_edu.learners.game_tables.table import GameTable
from tendice_edu.learners.live import LiveClass
from tendice_edu.learners.store import access_codes, watchers
from tendice_edu.learners.store.class_file import class_beside
from tendice_edu.learners.store.mentions import TABLE_FILE, TABLES
from tendice_edu.learners.store.names import file_stem, name_key
from tendice_edu.locales import _
from tendice_edu.workspace import Workspace

LONGEST_NAME = 40
MOST_TABLES = 500
MOST_FOR_A_PLAYER = 6
KEPT_DAYS = 60
WRONG_CODES, WRONG_CODE_SECONDS = 5, 300
_FILES_SECONDS = 2

_rooms: dict[Path, "GameTables"] = {}
_opening = threading.Lock()


def table_name(typed: object) -> str:
    name = person_name(typed)
    if len(name) > LONGEST_NAME:
        message = _("That table’s name is too long. Use at most {most} letters.")
        raise TenDiceError(message.format(most=LONGEST_NAME))
    return name


def table_id(game: str, name: str) -> str:
    """Each game has its own tables. Letter case does not tell two names apart."""
    return f"{game}-{file_stem(name)}"


class GameTables:
    """Any thread may call it, and reading takes no lock."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = replace(workspace, own=workspace.shared, pupil=None)
        self.lock = threading.RLock()
        self.folder = workspace.class_folder / TABLES
        self._live = LiveClass.of(workspace)
        self._tables: dict[str, GameTable] = {}
        self._unread: dict[Path, tuple[object, FileError]] = {}
        self._wrong_codes: dict[str, list[float]] = {}
        self._read_files()

    @staticmethod
    def of(workspace: Workspace) -> "GameTables":
        folder = workspace.class_folder
        with _opening:
            if folder not in _rooms:
                _rooms[folder] = GameTables(workspace)
            return _rooms[folder]

    @staticmethod
    def in_use() -> list["GameTables"]:
        return list(_rooms.values())

    def now(self) -> float:
        """The tables' clocks stand still while the teacher has paused the class."""
        return self._live.now()

    def all(self) -> list[GameTable]:
        return sorted(self._tables.values(), key=lambda one: (_by_number(name_key(one.name)), one.game))

    def find(self, table_id: str) -> GameTable | None:
        return self._tables.get(table_id)

    def of_player(self, key: str) -> list[GameTable]:
        return [table for table in self._tables.values() if table.player(key)]

    def watch(self, method: Callable[[], object]) -> None:
        """Call this bound method when any table's players or progress change. It is not kept alive."""
        watchers.watch(self, method)

    def watch_player(self, key: str, method: Callable[[], object]) -> None:
        watchers.watch((self, key), method)

    def stamp(self, key: str) -> object:
        """Return what changes whenever this player's home page must."""
        return [(one.id, one.status, [other.name for other in one.players]) for one in self.of_player(key)]

    def make(
        self, game: str, name: str, options: Mapping[str, str] = {}, members: Iterable[Member] = ()
    ) -> GameTable:
        """Set a table, as the teacher. It takes the place of any other of that game and name."""
        game, name, members = one_of(game, _("The game"), TABLE_GAMES), table_name(name), list(members)
        if len(members) > (most := TABLE_GAMES[game].most):
            raise TenDiceError(_("A table of this game has at most {most} players.").format(most=most))
        with self.lock:
            self.close(table_id(game, name))
            table = self._new(game, name, options, is_set=True)
            table.save()
            for member in members:
                self._seat(table, member.key, member.name, member.key)
        watchers.tell(self)
        return table

    def join(self, game: str, name: str, options: Mapping[str, str], member: Member) -> GameTable:
        """Seat somebody at the table of this name, which is made with these options if it is not there."""
        with self.lock:
            table = self.find(table_id(game, name))
            if table is None:
                self._require_time_for(member.key)
                table = self._new(game, table_name(name), options, is_set=False)
            self.seat(table, member, member.key)
            return table

    def seat(self, table: GameTable, member: Member, device: str) -> None:
        with self.lock:
            if not table.player(member.key):
                self._require_time_for(member.key)
            self._seat(table, member.key, member.name, device)

    def _require_time_for(self, key: str) -> None:
        if (
            sum(one.status == "playing" and not one.is_set for one in self.of_player(key))
            >= MOST_FOR_A_PLAYER
        ):
            raise TenDiceError(_("You are at too many tables. Finish a game, or leave its table."))

    def _seat(self, table: GameTable, key: str, name: str, device: str) -> None:
        """Nobody waits at two tables. A game that has begun keeps its seat for them, as does the teacher."""
        is_new = not table.player(key)
        table.sit(key, name, device)
        for other in self.of_player(key) if is_new else ():
            if other is not table and other.status != "playing" and (table.is_set or not other.is_set):
                self.leave(other, key)

    def leave(self, table: GameTable, key: str) -> None:
        with self.lock:
            table.remove(key)
            self._close_if_empty(table)

    def _close_if_empty(self, table: GameTable) -> None:
        if not table.players:
            self.close(table.id)

    def _new(self, game: str, name: str, options: Mapping[str, str], *, is_set: bool) -> GameTable:
        folder = self.folder / table_id(game, name)
        if isinstance(problem := self._unread.get(folder / TABLE_FILE, (0, None))[1], storage.NewerFormat):
            raise TenDiceError(_("That name is taken. Choose another.")) from problem
        if len(self._tables) >= MOST_TABLES:
            raise TenDiceError(_("There are too many tables. Ask your teacher to close some."))
        table = GameTable(self, folder, game, name, dict(options), is_set)
        table.has_lost_its_game = self._unread.pop(table.path, None) is not None
        self._tables = self._tables | {table.id: table}
        return table

    def close(self, table_id: str, *, erase: bool = True) -> None:
        """Remove a table with its game. What the pupils did stays in their records."""
        with self.lock:
            if table := self.find(table_id):
                self._tables = {other: its for other, its in self._tables.items() if other != table_id}
                table.close(erase=erase)

    def with_code(self, typed: str, device: str) -> Member:
        """Return the pupil who has typed their personal code on this device."""
        with self.lock:
            now = time.monotonic()
            wrong = [at for at in self._wrong_codes.get(device, ()) if now - at < WRONG_CODE_SECONDS]
            if len(wrong) >= WRONG_CODES:
                raise TenDiceError(_("That was too many tries. Type just a name, or ask your teacher."))
            listed = class_beside(self.workspace.pupils)
            for pupil in listed.pupils if listed else ():
                if access_codes.matches(typed, pupil.code) and not pupil.deleted:
                    return Member(pupil.id, pupil.name)
            self._wrong_codes[device] = [*wrong, now]
        raise TenDiceError(_("Nobody in this class has that personal code. Check your slip, and try again."))

    def tick(self) -> None:
        """The server calls this several times a second, whether or not any page is open."""
        for table in self._tables.values():
            table.tick()
        if time.monotonic() - self._read_at > _FILES_SECONDS:
            self._read_files()

    def _read_files(self) -> None:
        """Follow the class list, and the files, which a backup may have replaced or an erasure removed."""
        with self.lock:
            self._read_at = time.monotonic()
            for table in self._tables.values():
                with table.lock:
                    is_stale = table.failure is None and storage.stamp(table.path) != table.stamp
                if is_stale:
                    self.close(table.id, erase=not table.path.exists())
            for path in self.folder.glob(f"*/{TABLE_FILE}"):
                if path.parent.name not in self._tables:
                    self._read(path)
            if listed := self._tables and class_beside(self.workspace.pupils):
                names = {pupil.id: pupil.name for pupil in listed.pupils if not pupil.deleted}
                for table in self._tables.values():
                    had_players = bool(table.players)
                    table.keep_to(names)
                    if had_players:
                        self._close_if_empty(table)

    def _read(self, path: Path) -> None:
        stamp = storage.stamp(path)
        if self._unread.get(path, (None,))[0] == stamp:
            return
        stamps = filter(None, map(storage.stamp, path.parent.rglob("*.json")))
        is_old = all(time.time() - changed / 1e9 > KEPT_DAYS * 86400 for _file, _size, changed in stamps)
        try:
            table = GameTable.read(self, path)
        except FileError as error:
            self._unread[path] = stamp, error
            return
        self._unread.pop(path, None)
        self._tables = self._tables | {table.id: table}
        if is_old:
            self.close(table.id)
        else:
            table.tell()


def _by_number(name: str) -> list[str]:
    """Table 2 comes before Table 10."""
    return [word.zfill(9) if word.isdecimal() else word for word in name.split()]
