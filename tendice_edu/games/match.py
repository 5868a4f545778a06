"""One game in play: its state, its save, its bots and its clock."""

import os
import secrets
import threading
import time
import weakref
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from tendice_edu import storage
from tendice_edu.errors import IllegalMove, TenDiceError
from tendice_edu.games.display import Shown
from tendice_edu.inputs import shown, whole_number
from tendice_edu.locales import Voice, _, in_voice, voice
from tendice_edu.saves import Save, SaveFormat, Saves

# A move that was sent just before zero is still on its way, and must not be too late.
GRACE_SECONDS = 2
_LAST_MOMENT = 0.05


class State(Protocol):
    @property
    def seats(self) -> range: ...

    @property
    def outcome(self) -> str | None: ...


Game = TypeVar("Game", bound=State)
Move = TypeVar("Move")
View = TypeVar("View")

Now = Callable[[], float] | None
Bot = Callable[[View], Move | None]
"""Asked after every move, with the view of its own seat. None means that it has nothing to do."""


class Outcome(NamedTuple):
    """How a game ended. In a race, `won` says that one of the teams has won."""

    won: bool
    reason: str


@dataclass(frozen=True)
class Clock(Generic[Game, Move]):
    """`left` is None unless a clock runs. A move refused as `excused` gets its time back."""

    left: Callable[[Game], float | None]
    wait: Callable[[float], Move]
    pause: Move
    excused: type[IllegalMove]


@dataclass(frozen=True)
class Rulebook(Generic[Game, Move, View]):
    """All that a match needs to know of one kind of game.

    `movers` gives the seats that may make a move. `candidates` gives the moves that a seat could try, made
    with the given text if they need one, and `apply` decides which are legal. `victory` is an outcome.

    `stand_in` makes the bot that plays a person's seat while they are away, if the game has one. A game that
    remembers this does so by the move that `hand_over` makes, and `stood_in` reads those seats from it.
    `own_bot` is a learner's bot, where `bots` seats one.
    """

    save_format: SaveFormat[Game]
    apply: Callable[[Game, Move], Game]
    view: Callable[[Game, int | None], View]
    to_move: Callable[[View], Iterable[int]]
    movers: Callable[[View, Move], Collection[int]]
    candidates: Callable[[View, int, str], Iterable[Move]]
    victory: str
    bots: Callable[[Game], Mapping[int, Bot[View, Move]]] = lambda _game: {}
    clock: Clock[Game, Move] | None = None
    moves: Any = object
    own_bot: object = None
    stand_in: Callable[[Game, int], Bot[View, Move] | None] = lambda _game, _seat: None
    hand_over: Callable[[int, bool], Move] | None = None
    stood_in: Callable[[Game], Iterable[int]] = lambda _game: ()

    def made_by(self, seats: Collection[int], game: Game, move: Move, seen: View | None = None) -> Game:
        if not isinstance(move, self.moves):
            message = _("“{value}” is not a move of this game. Take one from game.legal_moves(seat).")
            raise IllegalMove(message.format(value=shown(move)), "not_a_move")
        # The seat is checked first, since the reason why a move fails can give its owner's secret away.
        if set(seats).isdisjoint(self.movers(seen or self.view(game, None), move)):
            raise IllegalMove(_("That move is for another player to make."), "wrong_seat")
        return self.apply(game, move)

    def paused(self, game: Game, away: float = 0) -> Game:
        """After a quick restart a clock has run on. After a break it is as the last move left it."""
        if not (self.clock and (left := self.clock.left(game))):
            return game
        return self.apply(
            self.apply(game, self.clock.wait(away if 0 < away < left - 1 else 0)), self.clock.pause
        )

    def after_bots(self, game: Game, bots: Mapping[int, Bot[View, Move]]) -> Game:
        """Let the bots move until none has anything to do."""
        before = None
        while game is not before:
            before = game
            for seat, bot in bots.items():
                while not game.outcome and (move := bot(seen := self.view(game, seat))) is not None:
                    game = self.made_by((seat,), game, move, seen)
        return game


class Match(Generic[Game, Move, View]):
    """A game in play, from `new_game` or `load_game`. It shows the shared table in a notebook.

    >>> import tendice_edu as td
    >>> game = td.new_game("dice-pool", players=1, seed=1)
    >>> while game.outcome is None:
    ...     game.play(game.legal_moves(0)[0])
    >>> game.outcome
    Outcome(won=False, reason='out_of_cards')
    """

    # It lets only views out, and any thread may call it. Where `seats` is None, the caller has them all.

    def __dir__(self) -> list[str]:
        """These are public. The rest is for our screens."""
        return ["legal_moves", "outcome", "play", "save", "to_move", "view"]

    def __init__(
        self,
        rulebook: Rulebook[Game, Move, View],
        game: Game,
        save: Save[Game] | None = None,
        now: Now = None,
    ) -> None:
        self.rulebook, self.seats, self.now = rulebook, game.seats, now or time.monotonic
        self._game, self._save, self._bots = game, save, rulebook.bots(game)
        self.id = self.name or secrets.token_hex(8)
        """The same for every screen on this match, and after a restart."""
        self.people = tuple(seat for seat in self.seats if seat not in self._bots)
        self._stand_ins = {
            seat: bot for seat in rulebook.stood_in(game) if (bot := rulebook.stand_in(game, seat))
        }
        self.preferences = save.preferences if save else {}
        """The choices that a screen on this match starts with."""
        self.voice: Voice | None = None
        """The language in which a game in code shows itself and refuses moves."""
        self._since: float | None = self.now()
        """When the game's clock was last brought up to date, or None while it is held."""
        self._lock = threading.Lock()
        self._changer: int | None = None
        self._watchers: list[weakref.WeakMethod[Callable[[], object]]] = []

    def __deepcopy__(self, _memo: object = None) -> "Match[Game, Move, View]":
        """A copy is for trying moves out, so it has no save and no screens."""
        twin = Match(self.rulebook, self._game, now=self.now)
        twin.voice, twin.preferences = self.voice, self.preferences
        return twin

    __copy__ = __deepcopy__

    def _shown(self, show: Callable[[Any], str]) -> str:
        with in_voice(self.voice or voice()):
            return show(self.view())

    def __repr__(self) -> str:
        return self._shown(repr)

    def __str__(self) -> str:
        return self._shown(str)

    def _repr_html_(self) -> str:
        return self._shown(Shown._repr_html_)

    @property
    def name(self) -> str:
        return self._save.name if self._save else ""

    @property
    def outcome(self) -> Outcome | None:
        """None until the game ends. Then it has `.won` and `.reason`."""
        reason = self._game.outcome
        return Outcome(reason == self.rulebook.victory, reason) if reason else None

    def view(self, seat: int | None = None) -> View:
        """Return what this seat may know. None is the shared table.

        >>> import tendice_edu as td
        >>> td.new_game("dice-pool", seed=1).view(None).to_dict()["hands"]
        [[None], [None]]
        """
        return self.rulebook.view(self._game, None if seat is None else self._seat(seat))

    def _seat(self, seat: object) -> int:
        return whole_number(seat, _("A seat"), 0, len(self.seats) - 1)

    def allows(self, move: Move, seats: Collection[int] | None = None) -> bool:
        try:
            self.rulebook.made_by(self.seats if seats is None else seats, self._game, move)
        except IllegalMove:
            return False
        return True

    def legal_moves(self, seat: int, text: str = "") -> list[Move]:
        """Return the moves that a seat may make now. An idea, a hint or a guess is made with `text`.

        >>> import tendice_edu as td
        >>> game = td.new_game("word-grid", pack="en-a1", seed=1)
        >>> [move.kind for move in game.legal_moves(0)]
        ['roll', 'pass']
        >>> game.legal_moves(0, "holiday")[-1].text
        'holiday'
        """
        seat = self._seat(seat)
        if seat not in self.to_move:
            return []
        moves = self.rulebook.candidates(self.view(seat), seat, "" if text is None else str(text))
        return [move for move in moves if self.allows(move, (seat,))]

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that may act now. A computer player moves by itself, and at the end there are none."""
        # Where only bots play, the team's choices are made from their seats.
        free = self.people or self.seats
        return (
            () if self.outcome else tuple(seat for seat in self.rulebook.to_move(self.view()) if seat in free)
        )

    def play(
        self,
        *moves: Move,
        seats: Collection[int] | None = None,
        if_still: Callable[[View], bool] | None = None,
    ) -> None:
        """Make a move, and let any bots answer it. Or raise IllegalMove, and change nothing.

        >>> import tendice_edu as td
        >>> game = td.new_game("dice-pool", players=1, seed=1)
        >>> game.play(game.legal_moves(0)[0])
        >>> game.view(None).to_dict()["cards_left"]
        18

        A screen also gives the `seats` at its device, and a test of the shared view that must still hold.
        """
        with self._changing(), in_voice(self.voice if seats is None and self.voice else voice()):
            if self._run_out(GRACE_SECONDS):
                raise IllegalMove(_("Time is up!"), "too_late")
            if if_still and not if_still(self.view()):
                raise IllegalMove(_("Somebody else has just moved. Look again."), "overtaken")
            game, clock = self._caught_up(), self.rulebook.clock
            try:
                for move in moves:
                    game = self.rulebook.made_by(self.seats if seats is None else seats, game, move)
            except IllegalMove as error:
                if clock and isinstance(error, clock.excused):
                    self._since = None
                raise
            self._keep(game)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game as it stands to a file, which `load_game` opens. The file holds every secret.

        >>> import tendice_edu as td
        >>> td.new_game("word-teams", seed=1).save("race.json")
        """
        content = self.rulebook.save_format.encode(self._game, self.preferences)
        storage.write_atomically(storage.parse_path(path), content)

    @property
    def stand_ins(self) -> frozenset[int]:
        """The seats of `people` that a bot is playing."""
        return frozenset(self._stand_ins)

    def stand_in(self, seat: int, playing: bool) -> bool:
        """Let a bot play a person's seat, or hand it back. Return whether a bot now plays it."""
        with self._changing():
            if seat in self.people and not self.outcome and playing != (seat in self._stand_ins):
                self._hand_over(seat, self.rulebook.stand_in(self._game, seat) if playing else None)
            return seat in self._stand_ins

    def _hand_over(self, seat: int, bot: Bot[View, Move] | None) -> None:
        if bot is None and seat not in self._stand_ins:
            return
        game, hand_over = self._caught_up(), self.rulebook.hand_over
        if hand_over:
            game = self.rulebook.apply(game, hand_over(seat, bot is not None))
        others = {other: its for other, its in self._stand_ins.items() if other != seat}
        self._stand_ins = others | ({seat: bot} if bot else {})
        self._keep(game)

    def amend(self, change: Callable[[Game], Game]) -> None:
        """Change the game by something other than a move, as when a latecomer gets a seat."""
        with self._changing():
            game = change(self._caught_up())
            self.seats = game.seats
            self.people = tuple(seat for seat in self.seats if seat not in self._bots)
            self._keep(game)

    @property
    def held(self) -> bool:
        return self._since is None

    def elapsed(self) -> float:
        """Return the seconds by which a running clock is ahead of what the views show."""
        since, clock = self._since, self.rulebook.clock
        return self.now() - since if since is not None and clock and clock.left(self._game) else 0

    def look_at_clock(self) -> None:
        """Anyone may ask. Only the match's own time decides whether the clock has run out."""
        with self._changing():
            self._run_out(-_LAST_MOMENT)

    def hold(self, held: bool) -> None:
        """Stop the clock while the players read something, until the next move at most."""
        with self._changing():
            if held and (game := self._caught_up()) is not self._game:
                self._keep(game)
            if held != self.held:
                self._since = None if held else self.now()

    def _run_out(self, grace: float) -> bool:
        clock = self.rulebook.clock
        if clock and (left := clock.left(self._game)) and self.elapsed() >= left + grace:
            self._keep(self.rulebook.apply(self._game, clock.wait(left)))
            return True
        return False

    def _caught_up(self) -> Game:
        game, clock = self._game, self.rulebook.clock
        seconds = clock and round(min(self.elapsed(), (clock.left(game) or 0) - _LAST_MOMENT), 2)
        return self.rulebook.apply(game, clock.wait(seconds)) if clock and seconds and seconds > 0 else game

    def _keep(self, game: Game) -> None:
        self._game = self.rulebook.after_bots(game, {**self._bots, **self._stand_ins})
        self._since = self.now()
        if self._save:
            is_over = self._game.outcome is not None
            # A finished game that is only opened keeps the date of its last move.
            if not (is_over and self._save.is_finished_with(self._game)):
                self._save.keep(self._game, finished=is_over)
            # A save takes a new name if another process has written to its file.
            with _opening:
                _in_play[self._save.folder / self.name] = self

    def watch(self, method: Callable[[], object]) -> None:
        """Call this bound method after each change. Watching does not keep its object alive."""
        with self._lock:
            self._watchers = [*(each for each in self._watchers if each()), weakref.WeakMethod(method)]

    def unwatch(self, method: Callable[[], object]) -> None:
        with self._lock:
            self._watchers = [each for each in self._watchers if each() not in (None, method)]

    @contextmanager
    def _changing(self) -> Iterator[None]:
        if self._changer == threading.get_ident():
            raise TenDiceError(_("A bot returns its move. It must not call game.play itself."))
        self._lock.acquire()
        self._changer = threading.get_ident()
        game, held, stand_ins = self._game, self.held, self._stand_ins
        try:
            yield
        finally:
            changed = self._game is not game or self.held != held or self._stand_ins is not stand_ins
            self._changer = None
            self._lock.release()
            for watcher in self._watchers if changed else ():
                if method := watcher():
                    method()


# Whoever opens a save that is in play joins its match.
_in_play: weakref.WeakValueDictionary[Path, Match[Any, Any, Any]] = weakref.WeakValueDictionary()
_opening = threading.Lock()


def start(
    rulebook: Rulebook[Game, Move, View], game: Game, saves: Saves[Game], now: Now = None
) -> Match[Game, Move, View]:
    match = Match(rulebook, game, saves.new(), now)
    match.play()
    return match


def reopen(
    rulebook: Rulebook[Game, Move, View], name: str, saves: Saves[Game], now: Now = None
) -> Match[Game, Move, View] | None:
    """Return the match of a save, finished or not. A clock that was running comes back paused."""
    key = saves.folder / name
    known = _in_play.get(key)
    if known and known._save and known._save.is_latest(name):
        if rulebook.own_bot is not None:
            # A learner has mended their bot, and has run their cell again.
            known.rulebook, known._bots = rulebook, rulebook.bots(known._game)
        return known
    if (save := saves.named(name)) is None:
        return None
    match = Match(rulebook, rulebook.paused(save.state, round(time.time() - save.saved_at, 2)), save, now)
    with _opening:
        if (first := _in_play.get(key)) not in (None, known):
            return first
        _in_play[key] = match
    match.play()
    return match
