"""Playing through a set of puzzles, from the chooser to the summary."""

import time
from collections.abc import Iterator
from itertools import chain, repeat

import htpy as h

from tendice_edu.chance import Chance
from tendice_edu.locales import _, pgettext
from tendice_edu.puzzles.attempt import Attempt
from tendice_edu.puzzles.generation import USUAL_COUNT, TooFewPuzzles, exactly
from tendice_edu.puzzles.recipe import Recipe
from tendice_edu.ui.session import Ui
from tendice_edu.widgets import parts
from tendice_edu.widgets.play import results
from tendice_edu.widgets.play.chooser import Chooser
from tendice_edu.widgets.play.results import Mark
from tendice_edu.widgets.play.sets import PuzzleSet, set_of_batch
from tendice_edu.widgets.puzzle_board import PuzzleBoard

_MOST_TILES = 100


class PlayScreen:
    def __init__(self, ui: Ui, chosen: PuzzleSet | None, seed: int, clock: bool) -> None:
        self._ui, self._seed, self._clock = ui, seed, clock
        self._chooser = Chooser(ui, self._start, self._make)
        self._set: PuzzleSet | None = None
        self._board: PuzzleBoard | None = None
        self._marks: dict[int, Mark] = {}
        self._place = 0
        self._seconds = self._opened = 0.0
        if chosen is not None:
            self._start(chosen)

    def _start(self, chosen: PuzzleSet) -> None:
        self._set, self._marks, self._seconds = chosen, {}, 0.0
        if chosen.seed is not None:
            self._seed = Chance(chosen.seed, "next set").below(10**9)
        self.open_puzzle(0)

    def _make(self, recipe: Recipe, count: int = USUAL_COUNT) -> None:
        try:
            self._start(set_of_batch(recipe, exactly(recipe, count, self._seed)))
        except TooFewPuzzles as error:
            if not error.found:
                self._ui.notify(
                    _("No puzzles were found with those choices. Try other numbers or another level.")
                )
                return
            self._start(PuzzleSet(_("Dice puzzles"), tuple(error.found)))
            self._ui.notify(_("There are not many puzzles with those choices, so this set is short."), "info")

    def open_puzzle(self, place: int) -> None:
        assert self._set is not None
        self._place, self._opened = place, time.monotonic()
        self._board = PuzzleBoard(self._ui, self._set.puzzles[place], self._ended, after=self._way_on)

    def _ended(self, attempt: Attempt, seconds: float) -> None:
        # A puzzle that has been seen through cannot earn a star later, and a mark is never taken away.
        mark, before = results.mark_for(attempt), self._marks.get(self._place)
        if before is None:
            self._marks[self._place] = mark
        elif before is Mark.SHOWN and attempt.solved:
            self._marks[self._place] = Mark.SOLVED
        self._seconds += seconds

    def _waiting(self, start: int) -> int | None:
        """Return the first puzzle from this place onwards that has not been solved."""
        places = range(start, len(self._set.puzzles) if self._set else 0)
        return next((place for place in places if self._marks.get(place, Mark.SHOWN) is Mark.SHOWN), None)

    def next_puzzle(self) -> None:
        place = self._waiting(self._place + 1)
        if place is None:
            self.finish()
        else:
            self._stop_clock()
            self.open_puzzle(place)

    def finish(self) -> None:
        assert self._set is not None
        self._stop_clock()
        self._board = None
        self._ui.announce(results.headline(self._marks, len(self._set.puzzles)))

    def _stop_clock(self) -> None:
        if self._board is not None and not self._board.attempt.over:
            self._seconds += time.monotonic() - self._opened

    def more_like_these(self) -> None:
        if self._set is not None and self._set.recipe is not None:
            self._make(self._set.recipe, len(self._set.puzzles))

    def choose_again(self) -> None:
        self._set = self._board = None

    def switch_clock(self) -> None:
        self._clock = "clock" in self._ui.fields

    def draw(self) -> h.Node:
        if self._set is None:
            switch = self._ui.on(self.switch_clock, repeatable=True)
            return self._chooser.draw(parts.checkbox(_("Show a clock"), "clock", self._clock, **switch))
        if self._board is None:
            return self._summary(self._set)
        return [self._header(self._set, self._board), self._board.draw()]

    def _header(self, chosen: PuzzleSet, board: PuzzleBoard) -> h.Node:
        ui, total, running = self._ui, len(chosen.puzzles), not board.attempt.over
        seconds = self._seconds + (time.monotonic() - self._opened if running else 0)
        where = _("Puzzle {number} of {total}").format(number=self._place + 1, total=total)
        return h.div(".td-pz-header")[
            parts.header(
                chosen.title,
                total > 1 and h.span(".td-chip")[where],
                h.span(".td-chip.td-pz-id", translate="no")[board.attempt.puzzle.code],
                self._clock and h.span(".td-chip")[parts.stopwatch(seconds, running)],
                total > 1 and running and ui.button(_("Skip"), self.next_puzzle, kind="td-quiet"),
                ui.button(_("Stop"), self.finish, kind="td-quiet")
                if total > 1
                else ui.button(_("Other puzzles"), self.choose_again, kind="td-quiet"),
            ),
            results.dots(self._marks, self._place, total),
        ]

    def _way_on(self) -> h.Node:
        last = self._waiting(self._place + 1) is None
        label = pgettext("end of a set", "Finish") if last else _("Next puzzle")
        return self._ui.button(label, self.next_puzzle, kind="td-primary td-big", data_focus=True)

    def _summary(self, chosen: PuzzleSet) -> h.Node:
        total = len(chosen.puzzles)
        minutes, seconds = divmod(round(self._seconds), 60)
        first = min(max(0, self._place - _MOST_TILES // 2), max(0, total - _MOST_TILES))
        return [
            parts.header(
                chosen.title,
                self._clock and h.span(".td-chip")[_("Time: {time}").format(time=f"{minutes}:{seconds:02}")],
                chosen.seed is not None and h.small[_("Seed: {seed}").format(seed=chosen.seed)],
            ),
            h.div(".td-pz-summary")[
                h.div(".td-pz-buoy")[results.trophy(self._marks, total)],
                h.div(".td-stack")[
                    parts.prompt(results.headline(self._marks, total)), results.tally(self._marks, total)
                ],
            ],
            h.div(".td-panel.td-stack")[
                h.p(".td-soft")[_("Tap a number to open that puzzle.")],
                parts.scroller(
                    _("The puzzles"),
                    h.div(".td-pz-tiles")[map(self._tile, range(total)[first:][:_MOST_TILES])],
                ),
            ],
            h.div(".td-row.td-centre")[self._ways_on(chosen)],
        ]

    def _ways_on(self, chosen: PuzzleSet) -> Iterator[h.Node]:
        """Yield the summary's buttons. The first stands out."""
        looks = chain(["td-big td-primary"], repeat("td-big"))
        if (waiting := self._waiting(0)) is not None:
            yield self._ui.button(
                _("Try the ones that are left"), self.open_puzzle, waiting, kind=next(looks)
            )
        if chosen.recipe is not None:
            yield self._ui.button(_("More like these"), self.more_like_these, kind=next(looks))
        yield self._ui.button(_("Other puzzles"), self.choose_again, kind=next(looks))

    def _tile(self, place: int) -> h.Element:
        mark = self._marks.get(place, Mark.OPEN)
        label = _("Puzzle {number}: {result}").format(number=place + 1, result=_(results.MEANINGS[mark]))
        symbol = mark is not Mark.OPEN and h.span(
            class_=f"td-pz-mark td-pz-{mark}", data_symbol=results.SYMBOLS[mark]
        )
        return self._ui.button([str(place + 1), symbol], self.open_puzzle, place, aria_label=label)
