"""Playing through a set of puzzles, from the chooser to the summary."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain, repeat

from tendice_edu import markup as h
from tendice_edu.chance import Chance
from tendice_edu.learners.runner import Mark, Run, Runner
from tendice_edu.learners.store.learner import Learner
from tendice_edu.locales import _, pgettext
from tendice_edu.puzzles.generator.batch import USUAL_COUNT, TooFewPuzzles, exactly
from tendice_edu.puzzles.generator.recipe import Recipe, parse_recipe
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.packs.titles import TITLES
from tendice_edu.puzzles.solutions.working import Working
from tendice_edu.screens.play import results
from tendice_edu.screens.play.chooser import Chooser
from tendice_edu.screens.play.sets import PuzzleSet, source_of
from tendice_edu.screens.puzzle_parts.board import PuzzleBoard, dice_subject
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

_PUZZLES = dice_subject("puzzles", title=str, kind=str, clock=bool)
_CHOOSER = "chooser"
_MOST_TILES = 100


class PlayScreen:
    """`wanted` is what the arguments name, in the terms of a set's source. An assignment has one set.

    A screen that opens this one inside itself gives `on_leave`, which takes the place of the chooser.
    """

    _run: Run[Working]
    _board: PuzzleBoard

    def __init__(
        self,
        ui: Ui,
        learner: Learner | None,
        wanted: Mapping[str, object],
        seed: int,
        clock: bool,
        on_leave: Callable[[], None] | None = None,
    ) -> None:
        self._on_leave = on_leave
        self._ui, self._wanted, self._seed, self._clock = ui, wanted, seed, clock
        self._runner = Runner(_PUZZLES, ui.workspace, learner, ui.recorder)
        self._task, self._begun = ui.recorder.task, None if ui.recorder.task else self._runner.newest_begun()
        if learner:
            ui.saves_in |= {learner.path.parent, learner.own}
        self._chooser = Chooser(ui, self._open_pack, self._make)
        self._choosing, self._last_place = True, 0

    @property
    def is_choosing(self) -> bool:
        return self._choosing

    @property
    def is_asking(self) -> bool:
        return not (self._choosing or self._run.at_summary or self._run.working.over)

    def show_solution(self) -> None:
        self._run.advance(self._run.working.with_solution())
        self._show(self._run)

    def carry_on(self, resume: bool) -> bool:
        if self._ui.bookmark == _CHOOSER and not self._task:
            return True
        if run := self._runner.carry_on(self._ui.bookmark, self._wanted if resume else None):
            self._clock = self._clock or run.notes["clock"]
            self._show(run)
        for problem in self._runner.problems:
            self._ui.notify(problem)
        return run is not None

    def fits_link(self) -> bool:
        fixed = {
            name: value for name, value in self._wanted.items() if name != "seed" or name in self._ui.link
        }
        return not fixed if self._choosing else self._run.state.fits(fixed)

    def start(self, chosen: PuzzleSet | Recipe, count: int = USUAL_COUNT) -> None:
        source = source_of(chosen)
        if isinstance(chosen, Recipe):
            source |= {"count": count, "seed": self._seed}
            chosen = PuzzleSet(exactly(chosen, count, self._seed))
        kinds = {puzzle.kind for puzzle in chosen.puzzles}
        notes = {"title": chosen.title, "kind": kinds.pop() if len(kinds) == 1 else "", "clock": self._clock}
        self._show(self._runner.start([puzzle.code for puzzle in chosen.puzzles], source, notes))

    def _open_pack(self, chosen: PuzzleSet) -> None:
        """A learner's sets are their own, so they find a pack where they left it."""
        if self._runner.learner and (run := self._runner.carry_on("", source_of(chosen))):
            self._show(run)
        else:
            self.start(chosen)

    def _make(self, recipe: Recipe, count: int = USUAL_COUNT) -> None:
        try:
            self.start(recipe, count)
        except TooFewPuzzles as error:
            if not error.found:
                self._ui.notify(
                    _("No puzzles were found with those choices. Try other numbers or another level.")
                )
                return
            self.start(PuzzleSet(error.found))
            self._ui.notify(_("There are not many puzzles with those choices, so this set is short."), "info")

    def _show(self, run: Run[Working]) -> None:
        self._run, self._choosing = run, False
        if "seed" in run.state.source:
            self._seed = Chance(run.state.source["seed"], "next set").below(10**9)
        if not run.at_summary:
            self._board, self._last_place = PuzzleBoard(self._ui, run, self._way_on), run.place

    def open_puzzle(self, place: int) -> None:
        self._run.open(place)
        self._show(self._run)

    def look_at(self, place: int) -> None:
        """An assignment's solutions may have been held back when the puzzle was done."""
        self._run.open(place, as_it_ended=True)
        self._show(self._run)

    def look_again(self) -> None:
        if self._task and not self._run.at_summary and self._run.working.over:
            self._show(self._run)

    def next_puzzle(self) -> None:
        if (place := self._run.unsolved(self._run.place + 1)) is None:
            self.finish()
        else:
            self.open_puzzle(place)

    def skip(self) -> None:
        self._run.skip()
        self.next_puzzle()

    def finish(self) -> None:
        self._run.stop()
        self._ui.announce(self._headline())

    def _headline(self) -> str:
        return results.headline(self._run.marks, self._run.total, self._run.shows_solutions)

    def more_like_these(self) -> None:
        kinds, operations, levels, faces, tables, *goal = self._run.state.source["recipe"]
        self._make(parse_recipe(kinds, operations, levels, faces, tables or None, *goal), self._run.total)

    def choose_again(self) -> None:
        if self._on_leave:
            self._on_leave()
        else:
            self._choosing, self._begun = True, self._runner.newest_begun()

    def _leave_button(self, look: str) -> h.Element:
        label = _("Back") if self._on_leave else _("Other puzzles")
        return self._ui.button(label, self.choose_again, kind=look)

    def take_up(self) -> None:
        if self._begun and (run := self._runner.carry_on(self._begun)):
            if run.at_summary:
                run.open(run.first_left() or 0)
            self._show(run)
        self._begun = None

    def switch_clock(self) -> None:
        self._clock = "clock" in self._ui.fields

    def _title(self) -> str:
        if self._task:
            return self._task.title
        title, kind = self._run.notes["title"], KINDS.get(self._run.notes["kind"])
        if title:
            return _(title) if title in TITLES.values() else str(title)
        return kind.title() if kind else _("Dice puzzles")

    def draw(self) -> h.Node:
        self._ui.bookmark = _CHOOSER if self._choosing else self._run.name
        if self._choosing:
            switch = self._ui.on(self.switch_clock, repeatable=True)
            onward = self._begun and self._ui.button(_("Carry on"), self.take_up, kind="td-primary")
            return self._chooser.draw(
                onward, parts.checkbox(_("Show a clock"), "clock", self._clock, **switch)
            )
        return self._summary() if self._run.at_summary else [self._header(), self._board.draw()]

    def _header(self) -> h.Node:
        ui, run, total, running = self._ui, self._run, self._run.total, not self._run.working.over
        where = _("Puzzle {number} of {total}").format(number=run.place + 1, total=total)
        return h.div(".td-pz-header")[
            parts.header(
                self._title(),
                total > 1 and h.span(".td-chip")[where],
                # A code would open the puzzle elsewhere, with its solution.
                not self._task and h.span(".td-chip.td-pz-id", translate="no")[self._board.code],
                self._clock and h.span(".td-chip")[parts.stopwatch(run.seconds, running)],
                total > 1 and running and ui.button(_("Skip"), self.skip, kind="td-quiet"),
                ui.button(_("Stop"), self.finish, kind="td-quiet")
                if total > 1 or self._task
                else self._leave_button("td-quiet"),
            ),
            results.dots(run.marks, run.place, total),
        ]

    def _way_on(self) -> h.Node:
        last = self._run.unsolved(self._run.place + 1) is None
        label = pgettext("end of a set", "Finish") if last else _("Next puzzle")
        return self._ui.button(label, self.next_puzzle, kind="td-primary td-big", data_focus=True)

    def _summary(self) -> h.Node:
        marks, total, seed = self._run.marks, self._run.total, self._run.state.source.get("seed")
        minutes, seconds = divmod(round(self._run.seconds), 60)
        first = min(max(0, self._last_place - _MOST_TILES // 2), max(0, total - _MOST_TILES))
        tiles = (
            self._tile(place, marks.get(place, Mark.OPEN)) for place in range(total)[first:][:_MOST_TILES]
        )
        return [
            parts.header(
                self._title(),
                self._clock and h.span(".td-chip")[_("Time: {time}").format(time=f"{minutes}:{seconds:02}")],
                seed is not None and h.small[_("Seed: {seed}").format(seed=seed)],
            ),
            h.div(".td-pz-summary")[
                h.div(".td-pz-buoy")[results.trophy(marks, total)],
                h.div(".td-stack")[parts.prompt(self._headline()), results.tally(marks, total)],
            ],
            h.div(".td-panel.td-stack")[
                h.p(".td-soft")[_("Tap a number to open that puzzle.")],
                parts.scroller(_("The puzzles"), h.div(".td-pz-tiles")[tiles]),
            ],
            h.div(".td-row.td-centre")[self._ways_on()],
        ]

    def _ways_on(self) -> Iterator[h.Node]:
        """Yield the summary's buttons. The first stands out."""
        looks = chain(["td-big td-primary"], repeat("td-big"))
        if (waiting := self._run.unsolved()) is not None:
            yield self._ui.button(
                _("Try the ones that are left"), self.open_puzzle, waiting, kind=next(looks)
            )
        if self._task:
            return
        if "recipe" in self._run.state.source:
            yield self._ui.button(_("More like these"), self.more_like_these, kind=next(looks))
        yield self._leave_button(next(looks))

    def _tile(self, place: int, mark: Mark) -> h.Element:
        label = _("Puzzle {number}: {result}").format(number=place + 1, result=_(results.MEANINGS[mark]))
        symbol = mark is not Mark.OPEN and results.badge(mark)
        opener = self.look_at if self._task else self.open_puzzle
        return self._ui.button([str(place + 1), symbol], opener, place, aria_label=label)
