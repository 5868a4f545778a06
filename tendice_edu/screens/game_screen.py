"""What every game's screen goes through: the set-up, carrying on, the rules, play and playing again."""

import time
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import Generic

from tendice_edu import markup as h
from tendice_edu.chance import seed_or_drawn
from tendice_edu.games.match import Game, Match, Move, Rulebook, View, reopen, start
from tendice_edu.learners.seating import Scoresheet, Seating
from tendice_edu.locales import _, in_voice, listing
from tendice_edu.saves import Saves
from tendice_edu.ui import parts
from tendice_edu.ui.session import Attributes, Ui

Seats = Collection[int] | None
"""The seats at one device: None for all of them, and none for a projector."""

_OFFERED = 3
# A served screen may stay open all day, and nobody asks it for its results.
_MATCHES_IN_RESULTS = 50


class GameScreen(ABC, Generic[Game, Move, View]):
    """A match and the `seats` at this device, or the set-up before one.

    `seen` is the shared view that is on show. `page` is "play", "rules", or one of the game's own.
    `sheet` records the learners in those seats, under the activity's name, which is `source`.
    """

    source: str
    seen: View
    sheet: Scoresheet

    def __init__(
        self, ui: Ui, rulebook: Rulebook[Game, Move, View], seed: object, seats: Seats, seating: Seating
    ) -> None:
        self.ui, self._rulebook, self._wanted = ui, rulebook, seats
        self._seed = None if seed is None else seed_or_drawn(seed)
        self._saves = Saves(rulebook.save_format, ui.workspace)
        self._match: Match[Game, Move, View] | None = None
        self._offered: list[tuple[str, float, View]] = []
        self.seats: tuple[int, ...] = ()
        self.page = "play"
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

    @property
    def match(self) -> Match[Game, Move, View]:
        assert self._match, "this is asked only during a game"
        return self._match

    def enter(self, resume: bool) -> None:
        """Go to the bookmark's game, or with `resume` to the newest one that fits, or else to the set-up."""
        if self._reopen(self.ui.bookmark):
            return
        saved = self._saves.unfinished() if resume else ()
        if not any(self._resumes(self._shared(save.state)) and self._reopen(save.name) for save in saved):
            self.look_again()

    def _resumes(self, seen: View) -> bool:
        """A game in which the learners have no seat is not theirs. A pupil's saves are all their own."""
        is_theirs = self.ui.workspace.pupil or not self._seating.missing_from(self._players(seen))
        return bool(is_theirs) and self._fits(seen)

    def fits_link(self) -> bool:
        return self._fits(self.seen if self._match else None)

    def look_again(self) -> None:
        if self._match is None:
            saved = (
                (save.name, save.saved_at, self._shared(save.state)) for save in self._saves.unfinished()
            )
            self._offered = list(islice((each for each in saved if self._worth_offering(each[2])), _OFFERED))
            for problem in self._saves.problems[:3]:
                self.ui.notify(problem)

    def _worth_offering(self, seen: View) -> bool:
        return True

    def _shared(self, game: Game) -> View:
        return self._rulebook.view(game, None)

    def _begin(self) -> None:
        game, next_seed = self._new_game(seed_or_drawn(self._seed))
        match = start(self._rulebook, game, self._saves, self.ui.now)
        if "record" in self.ui.fields:
            self._seating.agree(match.id, self._asked_to_record)
        self.join(match)
        self._seed = None if self._seed is None else next_seed

    def _reopen(self, name: str) -> bool:
        if match := reopen(self._rulebook, name, self._saves, self.ui.now):
            self.join(match)
        return match is not None

    def _carry_on(self, place: int) -> None:
        if not self._reopen(self._offered[place][0]):
            self.look_again()

    def join(self, match: Match[Game, Move, View]) -> None:
        self._match, self._offered, self.page = match, [], "play"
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
        self.sheet = Scoresheet(
            self.ui.recorder, self.source, match.id, self._seating.learners(match.id, here)
        )
        self.ui.saves_in |= {learner.path.parent for learner in self.sheet.learners.values()}
        self._played[match.id] = self.sheet, self.seen
        if len(self._played) > _MATCHES_IN_RESULTS:
            del self._played[next(iter(self._played))]

    def _results(self) -> list[dict[str, object]]:
        with in_voice(self.ui.voice):
            return [row for sheet, seen in list(self._played.values()) for row in self._rows(sheet, seen)]

    def _to_setup(self) -> None:
        self.match.unwatch(self._hear)
        self._match, self.page = None, "play"
        self.look_again()

    def may(self, move: Move) -> bool:
        """Tell whether a move of this kind is for this device to make."""
        return any(seat in self.seats for seat in self._rulebook.movers(self.seen, move))

    def send(self, *moves: Move) -> None:
        self.match.play(*moves, seats=self.seats)
        self._catch_up()

    def hold(self, held: bool) -> None:
        if self._match and self.seats:
            self._match.hold(held)

    def _hear(self) -> None:
        self.ui.later(self._follow_another_device)

    def _follow_another_device(self) -> None:
        before = self.seen
        self._catch_up()
        self.ui.step += self.seen is not before

    def _catch_up(self) -> None:
        if self._match and (seen := self._match.view()) != self.seen:
            before, self.seen = self.seen, seen
            self._played[self._match.id] = self.sheet, seen
            self._moved(before)
            if self._match.outcome:
                self.sheet.close()

    def draw(self) -> h.Node:
        self.ui.bookmark = self._match.name if self._match else ""
        return self._draw_page()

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

    def _draw_unfinished(self) -> h.Node:
        def offer(place: int, saved_at: float, seen: View) -> h.Element:
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(saved_at))
            face = [h.strong[_("Carry on")], h.span[self._describe(seen)], h.small[when]]
            return self.ui.button(face, self._carry_on, place, kind="td-saved")

        buttons = [
            offer(place, saved_at, seen) for place, (_name, saved_at, seen) in enumerate(self._offered)
        ]
        return buttons and h.div(".td-panel.td-stack")[h.h3[_("Unfinished games")], buttons]
