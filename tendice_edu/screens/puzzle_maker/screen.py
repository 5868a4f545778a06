"""The screen: the bench, the packs, and the other screens that they open inside it."""

import json
from contextlib import suppress
from dataclasses import dataclass

from tendice_edu import markup as h
from tendice_edu.chance import seed_or_drawn
from tendice_edu.errors import TenDiceError
from tendice_edu.learners.assignments import Assignment
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.store.learner import Learner
from tendice_edu.locales import _, ngettext
from tendice_edu.puzzles.puzzle import Puzzle, from_code
from tendice_edu.puzzles.solutions.working import Working
from tendice_edu.screens.catalogue import ASSIGNABLE, PUZZLES
from tendice_edu.screens.play.screen import PlayScreen
from tendice_edu.screens.play.sets import set_from
from tendice_edu.screens.puzzle_maker.bench import Bench
from tendice_edu.screens.puzzle_maker.packs_page import PacksPage, Ways
from tendice_edu.screens.puzzle_parts.board import PuzzleBoard
from tendice_edu.ui import parts
from tendice_edu.ui.session import Screen, Ui


@dataclass
class _Trial:
    """Whoever made a puzzle knows its answer, so their try goes into no record."""

    working: Working
    learner = None
    shows_solutions = True

    def advance(self, working: Working) -> None:
        self.working = working


class MakerScreen:
    """The bookmark holds the bench, the pack in hand, and the set that is being played."""

    def __init__(self, ui: Ui, learner: Learner | None, classroom: Classroom) -> None:
        self._ui, self._learner, self._classroom = ui, learner, classroom
        self._bench = Bench(ui)
        ways = Ways(self._to_bench, self._play_pack, self._set_pack, self._print_pack)
        self._packs = None if ui.workspace.pupil else PacksPage(ui, ways)
        self._at_packs = False
        self._inside: Screen | None = None
        with suppress(ValueError, TypeError, LookupError, RecursionError, TenDiceError):
            self._carry_on(*json.loads(ui.bookmark))

    def _carry_on(self, bench: list[object], at_packs: object, pack: str, playing: str) -> None:
        self._bench.restore(bench)
        if self._packs:
            self._packs.open(pack)
            self._at_packs = bool(at_packs)
        self._ui.bookmark = str(playing)
        if playing and (play := self._player()).carry_on(resume=False) and not play.is_choosing:
            self._inside = play

    def look_again(self) -> None:
        getattr(self._inside, "look_again", lambda: None)()

    def _back(self) -> None:
        self._inside = None

    def _to_bench(self, like: Puzzle | None) -> None:
        self._at_packs = False
        if like:
            self._bench.copy(like)

    def open_packs(self) -> None:
        self._bench.read()
        self._at_packs = True

    def try_it(self) -> None:
        self._bench.read()
        if puzzle := self._bench.puzzle:
            self._inside = PuzzleBoard(self._ui, _Trial(Working(puzzle)), self._back_button)

    def _back_button(self) -> h.Node:
        return self._ui.button(_("Back to my puzzle"), self._back, kind="td-primary", data_focus=True)

    def _player(self) -> PlayScreen:
        return PlayScreen(self._ui, self._learner, {}, 0, clock=False, on_leave=self._back)

    def _play(self, puzzles: object) -> None:
        play = self._player()
        play.start(set_from(puzzles))
        self._inside = play

    def open_code(self) -> None:
        self._bench.read()
        self._play(from_code(self._ui.fields.get("code", "")))

    def add_to_pack(self) -> None:
        self._bench.read()
        if self._packs and (puzzle := self._bench.puzzle):
            self._packs.collection.add([puzzle])
            self._ui.announce(_("It is in your pack."))

    def _play_pack(self) -> None:
        assert self._packs
        self._play(self._packs.collection.pack())

    # The teacher's screens are imported when asked for, so that a child's page opens without them.

    def _set_pack(self, like: Assignment | None = None) -> None:
        from tendice_edu.screens.assignments.form import WorkForm

        assert self._packs
        seed = seed_or_drawn(None)
        form = WorkForm(self._ui, self._classroom, ASSIGNABLE[PUZZLES], seed, self._show_work, self._back)
        if like:
            form.fill_from(like)
        else:
            form.choose_pack(self._packs.collection.name)
        self._inside = form

    def _show_work(self, work: Assignment) -> None:
        from tendice_edu.screens.assignments.work_page import WorkPage

        self._inside = WorkPage(self._ui, self._classroom, work, self._back, self._show_work, self._set_pack)

    def _print_pack(self) -> None:
        from tendice_edu.printing.worksheets.orders import MAX_ON_A_SHEET
        from tendice_edu.screens.worksheet_maker.maker import WorksheetMaker

        assert self._packs
        collection, classroom = self._packs.collection, self._classroom
        maker = WorksheetMaker(
            self._ui, seed_or_drawn(None), classroom, names_class=classroom.is_served, on_back=self._back
        )
        maker.choose_pack(collection.name, min(len(collection.pack().puzzles), MAX_ON_A_SHEET))
        self._inside = maker

    def draw(self) -> h.Node:
        ui, inside, packs = self._ui, self._inside, self._packs
        if isinstance(inside, PuzzleBoard):
            back = not inside.working.over and ui.button(_("Back to my puzzle"), self._back)
            page: h.Node = [parts.header(_("Try your puzzle"), _code_chip(inside.code), back), inside.draw()]
        else:
            page = (
                inside.draw() if inside else packs.draw() if packs and self._at_packs else self._draw_bench()
            )
        playing = ui.bookmark if isinstance(inside, PlayScreen) else ""
        place = [self._bench.state(), self._at_packs, packs.collection.name if packs else "", playing]
        ui.bookmark = json.dumps(place, separators=(",", ":"))
        return page

    def _draw_bench(self) -> h.Node:
        ui, puzzle = self._ui, self._bench.puzzle
        friend = h.form(".td-mk-friend", ui.on(self.open_code))[
            parts.text_field(_("Got a code?"), "code", autocapitalize="characters"),
            h.button(".td-button", type="submit")[_("Open")],
        ]
        return [
            parts.header(
                _("Make your own"), friend, ui.button(_("My packs"), self.open_packs) if self._packs else None
            ),
            self._bench.draw(),
            h.div(".td-mk-result")[
                self._bench.verdict(),
                _code_for_a_friend(puzzle) if puzzle else None,
                h.div(".td-row")[
                    ui.button(_("Try it"), self.try_it, kind="td-primary td-big", disabled=not puzzle),
                    self._keep_button(self._packs, puzzle) if self._packs else None,
                ],
            ],
        ]

    def _keep_button(self, packs: PacksPage, puzzle: Puzzle | None) -> h.Node:
        try:
            pack = packs.collection.pack()
        except TenDiceError:
            return None  # The page of packs says what is wrong with its file.
        is_in = bool(puzzle and puzzle.identity in {one.identity for one in pack.puzzles})
        size = ngettext("{count} puzzle", "{count} puzzles", len(pack.puzzles)).format(
            count=len(pack.puzzles)
        )
        label = [
            h.span[_("It is in your pack.") if is_in else _("Add to the pack")],
            h.small[f"{size} · {pack.title}"],
        ]
        return self._ui.button(label, self.add_to_pack, kind="td-mk-keep", disabled=is_in or not puzzle)


def _code_chip(code: str) -> h.Element:
    return h.span(".td-chip.td-pz-id", translate="no")[code]


def _code_for_a_friend(puzzle: Puzzle) -> h.Element:
    return h.div(".td-mk-share")[h.small[_("The code for a friend")], _code_chip(puzzle.code)]
