"""One table: who sits where, and their match.

`players` say what should be, and `_settle` brings the match into line. So a restart between the writing of
the table's file and that of the match's loses nothing.
"""

import shutil
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

from tendice_edu import backlog, storage
from tendice_edu.chance import seed_or_drawn
from tendice_edu.errors import DAMAGE, FileError, TenDiceError
from tendice_edu.games import match as matches
from tendice_edu.games.dice_pool.choices import BOT_NAMES as BOT_NAMES
from tendice_edu.games.opening import RULEBOOKS, deal
from tendice_edu.inputs import one_of, person_name, told_apart, whole_number
from tendice_edu.learners.game_tables.games import TABLE_GAMES, Names
from tendice_edu.learners.game_tables.presence import Presence, Window
from tendice_edu.learners.store import watchers
from tendice_edu.learners.store.mentions import TABLE_FILE
from tendice_edu.locales import _, ngettext
from tendice_edu.saves import Saves
from tendice_edu.workspace import Workspace

FORMAT, VERSION = "tendice-table", 1
NO_PUPIL = "@"
"""This opens the key of a player who has no record: a guest, or a teacher."""


class Player(NamedTuple):
    """`device` is the key of whoever is signed in where they play. A latecomer has no `seat` yet."""

    key: str
    name: str
    device: str
    seat: int | None = None
    stood_in: bool = False

    @property
    def is_pupil(self) -> bool:
        return not self.key.startswith(NO_PUPIL)


class TableFull(TenDiceError):
    pass


class Room(Hashable, Protocol):
    """One lock serves all the tables of a class, since a child may go from one to another."""

    workspace: Workspace
    lock: Any

    def now(self) -> float: ...


class GameTable(backlog.Stored):
    """Any thread may call it, and reading takes no lock. `options` are those of a link to the game.

    A table that `is_set` was made by the teacher. Bots take the empty seats if it `fills`.
    """

    def __init__(
        self, room: Room, folder: Path, game: str, name: str, options: Mapping[str, str], is_set: bool
    ) -> None:
        super().__init__(folder / TABLE_FILE)
        self.id, self.game, self.name, self.options, self.is_set = folder.name, game, name, options, is_set
        self.rules, self._room = TABLE_GAMES[game], room
        self.players: tuple[Player, ...] = ()
        self.fills = True
        self.match: matches.Match[Any, Any, Any] | None = None
        self.is_closed = self.has_lost_its_game = False
        self.stamp: object = None
        self._left: tuple[Player, ...] = ()
        """Those who have left this match. Their seats keep their names until somebody takes them."""
        self._saves = Saves(RULEBOOKS[game].save_format, replace(room.workspace, own=folder))
        self._presence = Presence(room.now)
        self._is_settling = False
        self._told_progress: object = None
        self._written = b""

    @classmethod
    def read(cls, room: Room, path: Path) -> "GameTable":
        stamp, content = storage.stamp(path), storage.read_bytes(path)
        body = storage.load_document(content, str(path), FORMAT, VERSION)
        try:
            options = {name: str(value) for name, value in body["options"].items()}
            game, name = one_of(body["game"], "game", TABLE_GAMES), person_name(body["name"])
            table = cls(room, path.parent, game, name, options, body["set"] is True)
            table.fills, table.stamp, table._written = body["fills"] is True, stamp, content
            table._carry_on(
                body["match"], *(map(_parse_player, body[group]) for group in ("players", "left"))
            )
        except DAMAGE as error:
            raise FileError(_("“{name}” is damaged. Start a new table.").format(name=path)) from error
        return table

    def _carry_on(self, name: str | None, players: Iterable[Player], left: Iterable[Player]) -> None:
        with self._changing():
            self.players, self._left = tuple(players)[: self.rules.most], tuple(left)
            if name and (match := matches.reopen(RULEBOOKS[self.game], name, self._saves, self._room.now)):
                self._follow(match)
                # They get a moment to find the server again, before anyone is told that they are away.
                for player in self.players if self.status == "playing" else ():
                    self._presence.arrive(player.device)
            else:
                self.has_lost_its_game, self._left = bool(name), ()
                self.players = tuple(Player(*player[:3]) for player in self.players)

    def _content(self) -> bytes:
        body = {
            "name": self.name,
            "game": self.game,
            "options": dict(self.options),
            "set": self.is_set,
            "fills": self.fills,
            "match": self.match.name if self.match else None,
            "players": [player._asdict() for player in self.players],
            "left": [player._asdict() for player in self._left],
        }
        return storage.dump_document(FORMAT, VERSION, body)

    def _write(self) -> None:
        if not self.is_closed and (content := self._content()) != self._written:
            storage.write_atomically(self.path, content, make_folder=True)
            self._written, self.stamp = content, storage.stamp(self.path)

    @property
    def status(self) -> Literal["waiting", "playing", "finished"]:
        match = self.match
        return "waiting" if match is None else "finished" if match.outcome else "playing"

    @property
    def progress(self) -> tuple[int, int]:
        """How much of the game is done, and of how much."""
        return self.rules.progress(match.view()) if (match := self.match) else (0, 1)

    @property
    def is_full(self) -> bool:
        return len(self.players) >= self.rules.most

    def player(self, key: str) -> Player | None:
        return next((player for player in self.players if player.key == key), None)

    def is_here(self, player: Player) -> bool:
        return player.device in self._presence.here

    def is_idle(self, player: Player) -> bool:
        return player.device in self._presence.idle

    def is_stood_in(self, player: Player) -> bool:
        """Somebody who is back may still have to wait for the end of the turn."""
        return player.stood_in or (self.match is not None and player.seat in self.match.stand_ins)

    def holds_seat(self, player: Player) -> bool:
        return player.seat is not None and not self.is_stood_in(player)

    def seats_at(self, device: str) -> tuple[matches.Match[Any, Any, Any] | None, dict[int, Player]]:
        """Return the match, and the seats of it that this device may see. The two always belong together."""
        with self._room.lock:
            mine = (one for one in self.players if one.device == device and self.holds_seat(one))
            return self.match, {one.seat: one for one in mine if one.seat is not None}

    def has_seat_to_come(self) -> bool:
        """Tell whether this match has a seat for one more latecomer."""
        return self.match is not None and self._free_seat(self.match) is not None

    def next_seats(self) -> list[Player | None]:
        """Return who will sit in each seat of the next game. None is a bot."""
        players, rules = self.players, self.rules
        size = max(len(players), rules.usual if self.fills else rules.fewest)
        seated = dict(zip(rules.seats_for(len(players), size), players, strict=True))
        return [seated.get(seat) for seat in range(size)]

    def watch(self, method: Callable[[], object]) -> None:
        """Call this bound method after each change other than a move. Its object is not kept alive."""
        watchers.watch(self, method)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._room.lock:
            if self.is_closed:
                raise TenDiceError(_("This table has been closed."))
            before, shown = self.players, self._shown()
            yield
            self._settle()
            self.save()
            if self._shown() != shown:
                self.tell(before)

    def _shown(self) -> object:
        match, presence = self.match, self._presence
        return self.players, self.fills, presence.here, presence.idle, match, match and match.stand_ins

    def tell(self, before: Iterable[Player] = ()) -> None:
        keys = {player.key for player in (*before, *self.players)}
        for topic in (self, self._room, *((self._room, key) for key in keys)):
            watchers.tell(topic)

    def _change(self, key: str, **changes: Any) -> None:
        self.players = tuple(one._replace(**changes) if one.key == key else one for one in self.players)

    def sit(self, key: str, name: str, device: str) -> None:
        """Seat somebody, or move them to this device. They take their seat back from a bot."""
        with self._changing():
            if self.player(key):
                self._change(key, name=name, device=device, stood_in=False)
                return
            # The same name may be used by other children tomorrow.
            if not self.is_set and self.status != "playing" and (self.is_full or self.match):
                self._let_go([one for one in self.players if not self.is_here(one)])
            if self.is_full:
                raise TableFull(_("This table is full."))
            earlier = next((one.seat for one in self._left if one.key == key), None)
            self._left = tuple(one for one in self._left if one.key != key)
            self.players = (*self.players, Player(key, name, device, earlier))

    def attend(self, device: str, window: Window) -> None:
        """A device has the table on screen, for as long as its window is seen."""
        with self._changing():
            self._presence.arrive(device, window)
            for player in self.players:
                if player.device == device:
                    self._change(player.key, stood_in=False)

    def note_action(self, device: str) -> None:
        self._presence.note_action(device)

    def share(self, key: str, device_key: str) -> None:
        """Put one player on the device of another."""
        with self._changing():
            if host := self.player(device_key):
                self._change(key, device=host.device)

    def remove(self, key: str) -> None:
        """Let a player go, and any guest on their device. A bot takes over their seat."""
        with self._changing():
            self._let_go([one for one in self.players if one.key == key])

    def _let_go(self, leaving: list[Player]) -> None:
        keys = {one.key for one in leaving}
        gone = [one for one in self.players if one.key in keys or (one.device in keys and not one.is_pupil)]
        self._left = (*self._left, *(one._replace(device=one.key) for one in gone if one.seat is not None))
        self.players = tuple(
            one._replace(device=one.key) if one.device in keys else one
            for one in self.players
            if one not in gone
        )

    def keep_to(self, names: Mapping[str, str]) -> None:
        """Follow the class list, given as names by key. Nothing here still names a pupil who is off it."""
        if all(names.get(one.key) == one.name for one in (*self.players, *self._left) if one.is_pupil):
            return
        with self._changing():
            self._let_go([one for one in self.players if one.is_pupil and one.key not in names])
            self.players, self._left = _as_listed(self.players, names), _as_listed(self._left, names)

    def fill(self, fills: bool) -> None:
        with self._changing():
            self.fills = fills

    def mix(self) -> None:
        """Move everyone but the first player along, which changes the teams of the next game."""
        with self._changing():
            self.players = (*self.players[:1], *self.players[2:], *self.players[1:2])

    def stand_in(self, key: str, playing: bool = True) -> None:
        """Let a bot play for somebody until they return, or wait for them after all."""
        with self._changing():
            player, match = self.player(key), self.match
            if player is None or player.seat is None or match is None or match.outcome:
                return
            others = (one for one in self.players if one.key != key and not one.stood_in)
            if playing and not any(one.seat is not None or self.has_seat_to_come() for one in others):
                raise TenDiceError(_("Somebody has to play, so the table waits."))
            self._change(key, stood_in=playing)
            self._settle()
            if playing and not match.outcome and player.seat not in match.stand_ins:
                self._change(key, stood_in=False)
                self.tell()
                raise TenDiceError(_("The computer cannot play with these words, so the table waits."))

    def start(self, arguments: Mapping[str, object], seed: int | None = None) -> None:
        """Deal a game, unless somebody else has just done so. `arguments` are what the options stand for."""
        with self._changing():
            if self.status == "playing" or not self.players:
                return
            seats, rulebook = self.next_seats(), RULEBOOKS[self.game]
            names = _named(len(seats), {seat: one.name for seat, one in enumerate(seats) if one})
            teams = [names[team.start : team.stop] for team in self.rules.teams(len(seats))]
            players = teams if teams[1:] else names
            game = deal(self.game, players, seed_or_drawn(seed), self._room.workspace, **arguments)
            if None in seats and not rulebook.stand_in(game, seats.index(None)):
                raise _too_few(seats.count(None))
            earlier = [save.path for save in self._saves.finished()]
            self.players = tuple(Player(*one[:3], seat) for seat, one in enumerate(seats) if one)
            self._left, self.has_lost_its_game = (), False
            match = matches.start(rulebook, game, self._saves, self._room.now)
            for seat in (seat for seat, one in enumerate(seats) if one is None):
                match.stand_in(seat, True)
            self._follow(match)
            if self.save():
                for path in earlier:
                    storage.remove(path)

    def _follow(self, match: matches.Match[Any, Any, Any]) -> None:
        self.match, self._presence.moved_at = match, self._room.now()
        match.watch(self._hear_move)

    def _hear_move(self) -> None:
        self._presence.moved_at = self._room.now()
        self._seat_those_waiting()
        if (progress := (self.status, self.progress)) != self._told_progress:
            has_ended, self._told_progress = progress[0] == "finished", progress
            if has_ended:
                self.tell()
            else:
                watchers.tell(self._room)

    def _seat_those_waiting(self) -> None:
        match = self.match
        if match is None or not any(map(self._may_come_in, self.players)):
            return
        with self._room.lock:
            if not (self._is_settling or self.is_closed) and self._is_fair_moment(match):
                with self._changing():
                    self._settle()

    def _may_come_in(self, player: Player) -> bool:
        if player.seat is None:
            return self.is_here(player) and self.has_seat_to_come()
        return not player.stood_in and self.is_stood_in(player)

    def _is_fair_moment(self, match: matches.Match[Any, Any, Any]) -> bool:
        """With nobody in a seat, the turn would never end."""
        is_deserted = not any(map(self.holds_seat, self.players))
        return not match.outcome and (is_deserted or self.rules.is_between_turns(match.view()))

    def _free_seat(self, match: matches.Match[Any, Any, Any]) -> int | None:
        """A bot's own seat comes first, since one that a child has left comes with their turns."""
        taken, left = ({one.seat for one in group} for group in (self.players, self._left))
        new = [len(match.seats)] if self.rules.has_room(match.view()) else []
        free = [seat for seat in match.seats if seat not in taken]
        return next(iter(sorted(free, key=left.__contains__) + new), None)

    def _settle(self) -> None:
        match = self.match
        if match is None or self._is_settling:
            return
        self._is_settling = True
        try:
            self._rename(match)
            if is_fair := self._is_fair_moment(match):
                self._seat_latecomers(match)
            if not match.outcome and self.players:
                self._hand_over(match, is_fair)
        finally:
            self._is_settling = False

    def _seat_latecomers(self, match: matches.Match[Any, Any, Any]) -> None:
        for player in sorted(self.players, key=lambda one: not self.is_here(one)):
            is_needed = all(one.seat is None or one.stood_in for one in self.players)
            seat = self._free_seat(match)
            if player.seat is None and seat is not None and (self.is_here(player) or is_needed):
                self._left = tuple(one for one in self._left if one.seat != seat)
                self._rename(match, {seat: player.name})
                self._change(player.key, seat=seat)

    def _rename(self, match: matches.Match[Any, Any, Any], newcomer: Mapping[int, str] = {}) -> None:
        known = {one.seat: one.name for one in (*self._left, *self.players) if one.seat is not None}
        names = _named(max(len(match.seats), *(seat + 1 for seat in newcomer), 0), {**known, **newcomer})
        if names != self.rules.names(match.view()):
            match.amend(partial(self.rules.renamed, names=names))

    def _hand_over(self, match: matches.Match[Any, Any, Any], is_fair: bool) -> None:
        if all(one.seat is None or one.stood_in for one in self.players):
            # Bots alone would finish the game in an instant.
            self.players = tuple(one._replace(stood_in=False) for one in self.players)
        wanted = {one.seat for one in self.players if one.seat is not None and not one.stood_in}
        for seat in sorted(wanted & match.stand_ins) if is_fair else ():
            match.stand_in(seat, False)
        if wanted and (for_bots := set(match.seats) - wanted - match.stand_ins):
            # Their screens give these seats up first, so that no bot's move is recorded as theirs.
            watchers.tell(self)
            for seat in sorted(for_bots):
                match.stand_in(seat, True)

    def tick(self) -> None:
        """Run the clock, and notice who has gone."""
        with self._room.lock:
            if self._presence.look():
                self.tell()
        if (match := self.match) and not self.is_closed:
            # Whoever stopped the clock, to read something, may be the one who has gone.
            if match.held and any(self.holds_seat(one) and not self.is_here(one) for one in self.players):
                match.hold(False)
            match.look_at_clock()

    def close(self, *, erase: bool) -> None:
        with self._room.lock, self.lock:
            self.is_closed = True
            if self.match:
                self.match.unwatch(self._hear_move)
        self.tell()
        if erase:
            for work in backlog.waiting(self.path.parent):
                work.abandon()
            storage.remove(self.path)
            shutil.rmtree(self.path.parent, ignore_errors=True)


def _named(size: int, people: Mapping[int, str]) -> Names:
    return told_apart(people.get(seat, BOT_NAMES[(seat - 1) % len(BOT_NAMES)]) for seat in range(size))


def _as_listed(players: Iterable[Player], names: Mapping[str, str]) -> tuple[Player, ...]:
    kept = (one for one in players if one.key in names or not one.is_pupil)
    return tuple(one._replace(name=names.get(one.key, one.name)) for one in kept)


def _too_few(missing: int) -> TenDiceError:
    message = ngettext(
        "The computer cannot play with these words. Wait for {count} more player.",
        "The computer cannot play with these words. Wait for {count} more players.",
        missing,
    )
    return TenDiceError(message.format(count=missing))


def _parse_player(entry: dict[str, Any]) -> Player:
    seat = None if entry["seat"] is None else whole_number(entry["seat"], "seat", 0, 7)
    key, device = (person_name(entry[name]) for name in ("key", "device"))
    return Player(key, person_name(entry["name"]), device, seat, entry["stood_in"] is True)
