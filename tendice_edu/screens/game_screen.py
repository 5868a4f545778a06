"""What every game's screen goes through: the set-up, carrying on, the rules, play and playing again."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import islice
from typing import Any, Generic, NamedTuple

from tendice_edu import markup as h
from tendice_edu.chance import seed_or_drawn
from tendice_edu.errors import TenDiceError
from tendice_edu.games.match import Game, Match, Move, Rulebook, View, reopen, start
from tendice_edu.inputs import short_list, shown, whole_number
from tendice_edu.learners.seating import Scoresheet, Seating
from tendice_edu.locales import _, in_voice, listing
from tendice_edu.locales.dates import day_text
from tendice_edu.saves import Save, Saves
from tendice_edu.ui import parts
from tendice_edu.ui.session import Attributes, Handler, Ui

Seats = Collection[int] | None
"""The seats at one device: None for all of them, and none for a projector.

A table gives a mapping, from each seat to the learner in it or to None.
"""

_OFFERED = 3
_ON_A_PAGE = 5
_MOST_SEATS = 40
# A served screen may stay open all day, and nobody asks it for its results.
_MATCHES_IN_RESULTS = 50


class _Saved(NamedTuple):
    name: str
    saved_at: float
    seen: Any


class GameScreen(ABC, Generic[Game, Move, View]):
    """A match and the `seats` at this device, or the set-up before one.

    `seen` is the shared view that is on show. `page` is "play", "rules", or one of the game's own.
    `sheet` records the learners in those seats, under the activity's name, which is `source`.
    A match that `is_given` came as `game=`, so there is no set-up to go back to. At a table, `table_button`
    draws the way to it, for the header, and `table_again` the way to its next game.
    """

    source: str
    seen: View
    sheet: Scoresheet

    def __init__(
        self, ui: Ui, rulebook: Rulebook[Game, Move, View], seed: object, seats: Seats, seating: Seating
    ) -> None:
        self.ui, self._rulebook, self._wanted = ui, rulebook, _checked(seats)
        self._seed = None if seed is None else seed_or_drawn(seed)
        self._saves = Saves(rulebook.save_format, ui.workspace)
        self._match: Match[Game, Move, View] | None = None
        self._offered: list[_Saved] = []
        self._has_more = self.is_given = False
        self._list_page: int | None = None
        self._listed: list[list[_Saved]] = []
        self.seats: tuple[int, ...] = ()
        self.page = "play"
        self.table_button: Callable[[], h.Node] = lambda: None
        self.table_again: Callable[[], h.Node] = lambda: None
        self._seating = seating
        self._asked_to_record: Collection[str] = ()
        self._records_found = True
        self._played: dict[str, tuple[Scoresheet, View]] = {}
        ui.recorder.results = self._results

    @abstractmethod
    def _new_game(self, seed: int) -> tuple[Game, int]:
        """Return a game as the set-up has it, and the seed for the one after."""

    @abstractmethod
    def _fits(self, seen: View | None) -> bool:
        """Tell whether a game, or else the set-up, is what this screen was opened for."""

    @abstractmethod
    def _describe(self, seen: View) -> str: ...

    @abstractmethod
    def _players(self, seen: View) -> Sequence[str]: ...

    @abstractmethod
    def _rows(self, sheet: Scoresheet, seen: View) -> Iterable[dict[str, object]]: ...

    @abstractmethod
    def _opened(self) -> None: ...

    @abstractmethod
    def _moved(self, before: View) -> None:
        """Follow a change in `seen`, whoever made it."""

    @abstractmethod
    def _draw_page(self) -> h.Node: ...

    def _moment(self, seen: View) -> object:
        """When another device's move changes this, taps on their way are dropped, and so is typed text."""
        return seen

    def _preferences(self) -> dict[str, object]:
        """Return the choices, as JSON values, that a game of this screen comes back with."""
        return {}

    def _prefer(self, saved: Mapping[str, object]) -> None:
        """Take up the `_preferences` of a game that is opened again. Any of them may be missing."""

    @property
    def match(self) -> Match[Game, Move, View]:
        assert self._match, "this is asked only during a game"
        return self._match

    def enter(self, resume: bool, game: object = None) -> None:
        """Go to the game that is given, or the bookmark's, or with `resume` the newest that fits.

        Failing those, go to the set-up.
        """
        if game is not None:
            self._join_given(game)
            return
        if self._reopen(self.ui.bookmark):
            return
        saved = self._saves.unfinished() if resume else ()
        if not any(self._resumes(self._shared(save.state)) and self._reopen(save.name) for save in saved):
            self.look_again()

    def _join_given(self, game: object) -> None:
        if not isinstance(game, Match) or game.rulebook.save_format is not self._rulebook.save_format:
            message = _("“{value}” is not a game for this screen. Make one with {call}.")
            raise TenDiceError(message.format(value=shown(game), call=f'td.new_game("{self.source}")'))
        self._seating.require_among(self._players(game.view()))
        self.is_given = True
        self._prefer(game.preferences)
        self.join(game)

    def _resumes(self, seen: View) -> bool:
        """A game in which the learners have no seat is not theirs. A pupil's saves are all their own."""
        is_theirs = self.ui.workspace.pupil or not self._seating.missing_from(self._players(seen))
        return bool(is_theirs) and self._fits(seen)

    def fits_link(self) -> bool:
        return self._fits(self.seen if self._match else None)

    def look_again(self) -> None:
        if self._match is None:
            newest = list(islice(self._worth_listing(self._saves.unfinished()), _OFFERED + 1))
            for problem in self._saves.problems[:3]:
                self.ui.notify(problem)
            self._offered = newest[:_OFFERED]
            self._has_more = len(newest) > _OFFERED or any(self._saves.finished())
            self._list_games(self._list_page)

    def _worth_listing(self, saves: Iterable[Save[Game]]) -> Iterator[_Saved]:
        saved = (_Saved(save.name, save.saved_at, self._shared(save.state)) for save in saves)
        return (each for each in saved if self._worth_offering(each.seen))

    def _list_games(self, page: int | None) -> None:
        """Read a page of all the games, and one more, which shows whether there is another page."""
        self._list_page, self._listed = page, []
        if page is not None:
            self._listed = [
                list(islice(self._worth_listing(saves), page * _ON_A_PAGE, (page + 1) * _ON_A_PAGE + 1))
                for saves in (self._saves.unfinished(), self._saves.finished())
            ]
            for problem in self._saves.problems[:3]:
                self.ui.notify(problem)

    def _worth_offering(self, seen: View) -> bool:
        return True

    def _shared(self, game: Game) -> View:
        return self._rulebook.view(game, None)

    def _begin(self) -> None:
        game, next_seed = self._new_game(seed_or_drawn(self._seed))
        self._deal_out(game, self._asked_to_record if "record" in self.ui.fields else ())
        self._seed = None if self._seed is None else next_seed

    def _deal_out(self, game: Game, recorded: Collection[str]) -> None:
        self._saves.preferences = self._preferences()
        match = start(self._rulebook, game, self._saves, self.ui.now)
        self._seating.agree(match.id, recorded)
        self.join(match)

    def _same_deal(self) -> None:
        if (save := self._saves.named(self.match.name)) is None:
            raise TenDiceError(_("That game’s file has gone. Start a new game."))
        recorded = [self._players(self.seen)[seat] for seat in self.sheet.learners]
        self._deal_out(self._rulebook.save_format.as_dealt(save.state), recorded)

    def _reopen(self, name: str) -> bool:
        if match := reopen(self._rulebook, name, self._saves, self.ui.now):
            self._prefer(match.preferences)
            self.join(match)
        return match is not None

    def _carry_on(self, place: int) -> None:
        self._open_game(self._offered[place].name)

    def _open_game(self, name: str) -> None:
        if not self._reopen(name):
            self.look_again()

    def join(self, match: Match[Game, Move, View]) -> None:
        if self.is_given and self._wanted is not None:
            for seat in self._wanted:
                whole_number(seat, _("A seat"), 0, len(match.seats) - 1)
        self.leave()
        self._match, self._offered, self._list_page, self.page = match, [], None, "play"
        # Where only bots play, the team's choices are made from their seats.
        free = match.people or match.seats
        self.seats = tuple(seat for seat in free if self._wanted is None or seat in self._wanted)
        match.watch(self._hear)
        self.hold(False)
        self.seen = match.view()
        self._take_seats(match)
        self._opened()

    def _take_seats(self, match: Match[Game, Move, View]) -> None:
        names = self._players(self.seen)
        here = {seat: names[seat] for seat in self.seats if seat in match.people}
        if isinstance(self._wanted, Mapping):
            learners = {seat: learner for seat in here if (learner := self._wanted[seat])}
        else:
            learners = self._seating.learners(match.id, here)
        self.sheet = Scoresheet(self.ui.recorder, self.source, match.id, learners)
        self.ui.saves_in |= {learner.path.parent for learner in self.sheet.learners.values()}
        self._played[match.id] = self.sheet, self.seen
        if len(self._played) > _MATCHES_IN_RESULTS:
            del self._played[next(iter(self._played))]

    def _results(self) -> list[dict[str, object]]:
        with in_voice(self.ui.voice):
            return [row for sheet, seen in list(self._played.values()) for row in self._rows(sheet, seen)]

    def leave(self) -> None:
        if self._match:
            self._match.unwatch(self._hear)
        self._match, self.page = None, "play"

    def _to_setup(self) -> None:
        self.leave()
        self.look_again()

    def may(self, move: Move) -> bool:
        """Tell whether a move of this kind is for this device to make."""
        return any(seat in self.seats for seat in self._rulebook.movers(self.seen, move))

    def send(self, *moves: Move) -> None:
        """A tap that races another device's move is never applied to what this one has not shown."""
        on_show = self._moment(self.seen)
        self.match.play(*moves, seats=self.seats, if_still=lambda now: self._moment(now) == on_show)
        self._catch_up()

    def hold(self, held: bool) -> None:
        if self._match and self.seats:
            self._match.hold(held)

    def _hear(self) -> None:
        self.ui.later(self._follow_another_device)

    def _follow_another_device(self) -> None:
        before = self.seen
        self._catch_up()
        self.ui.step += self.seen is not before and self._moment(self.seen) != self._moment(before)

    def _catch_up(self) -> None:
        if self._match and (seen := self._match.view()) != self.seen:
            before, self.seen = self.seen, seen
            self._played[self._match.id] = self.sheet, seen
            self._moved(before)
            if self._match.outcome:
                self.sheet.close()

    def draw(self) -> h.Node:
        self.ui.bookmark = self._match.name if self._match else ""
        return self._draw_page() if self._list_page is None else self._draw_list(self._list_page)

    @property
    def title(self) -> str:
        return self.ui.recorder.task.title if self.ui.recorder.task else self.ui.title

    def _read_recording(self) -> None:
        if self._asked_to_record:
            self._records_found = "record" in self.ui.fields

    def _draw_recording(self, players: Sequence[str], change: Attributes) -> h.Element:
        """Say whose turns will count. Its place is kept when it is empty, so that Start never moves."""
        seating, said = self._seating, None
        self._asked_to_record = list(seating.found(players))
        if self._asked_to_record:
            label = _("Save the progress of {names}").format(names=listing(self._asked_to_record))
            said = parts.checkbox(label, "record", self._records_found, **change)
        elif missing := seating.missing_from(players):
            warning = _("To save the progress of {names}, type that name as a player.")
            said = h.b[warning.format(names=listing(missing))]
        elif self.ui.workspace.pupil:
            said = h.span[
                _("You play as {name}. Only your turns are saved as your progress.").format(
                    name=seating.names[0]
                )
            ]
        elif seating.names:
            said = h.span[_("This game saves the progress of {names}.").format(names=listing(seating.names))]
        return h.div(".td-recording")[said]

    def _saved_button(self, saved: _Saved, handler: Handler, argument: str | int) -> h.Element:
        when = datetime.fromtimestamp(saved.saved_at)
        face = [
            h.strong[_("See the recap") if saved.seen.outcome else _("Carry on")],
            h.span[self._describe(saved.seen)],
            h.small[f"{day_text(when.date())}, {when:%H:%M}"],
        ]
        return self.ui.button(face, handler, argument, kind="td-saved")

    def _draw_unfinished(self, otherwise: h.Node = None) -> h.Node:
        """Draw the newest games to carry on with, or else `otherwise`, and the way to all the rest."""
        more = self._has_more and self.ui.button(_("All my games"), self._list_games, 0, kind="td-quiet")
        if not self._offered:
            return h.div(".td-stack")[otherwise, more] if more else otherwise
        return h.div(".td-panel.td-stack")[
            h.div(".td-header")[h.h3[_("Unfinished games")], more],
            (self._saved_button(saved, self._carry_on, place) for place, saved in enumerate(self._offered)),
        ]

    def _draw_list(self, page: int) -> h.Node:
        button = self.ui.button
        columns = [
            h.section(".td-panel.td-stack", aria_label=title)[
                h.h3[title],
                [self._saved_button(saved, self._open_game, saved.name) for saved in games[:_ON_A_PAGE]]
                or h.p(".td-soft")[_("No more games.") if page else _("None yet.")],
            ]
            for title, games in zip((_("Unfinished games"), _("Finished games")), self._listed, strict=True)
        ]
        has_older = any(games[_ON_A_PAGE:] for games in self._listed)
        return [
            parts.header(
                _("All my games"),
                page > 0 and button(_("Newer"), self._list_games, page - 1),
                has_older and button(_("Older"), self._list_games, page + 1),
                button(_("Back"), self._list_games, None, kind="td-primary", data_focus=True),
            ),
            h.div(".td-columns")[columns],
        ]

    def _draw_again(self, label: str, kind: str = "td-primary") -> h.Node:
        """Draw the ways on from a finished game. Cards that are known would make an assignment too easy."""
        if self.is_given or not self.seats:
            return self.table_again()
        return [
            self.ui.button(label, self._to_setup, kind=kind),
            not self.ui.recorder.task and self.ui.button(_("Same deal again"), self._same_deal),
        ]


def _checked(seats: Seats) -> Seats:
    if seats is None or isinstance(seats, Mapping):
        return seats
    listed = short_list(seats, _("The seats"), _MOST_SEATS)
    return [whole_number(seat, _("A seat"), 0, _MOST_SEATS - 1) for seat in listed]
