"""Word puzzles as an activity of their own: the set-up, and one set after another."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product

from tendice_edu import markup as h
from tendice_edu.chance import MAX_SEED, seed_or_drawn
from tendice_edu.errors import TenDiceError
from tendice_edu.learners.runner import Run, Runner
from tendice_edu.learners.store.learner import Learner
from tendice_edu.learners.store.roster import Roster, key_of
from tendice_edu.locales import _
from tendice_edu.screens.word_parts.pack_choice import Pack, PackChoice
from tendice_edu.screens.word_parts.tiles import example, parse_translations
from tendice_edu.screens.word_puzzles.pages import SetPages
from tendice_edu.screens.word_puzzles.sets import notes_on, word_runner
from tendice_edu.screens.word_puzzles.setup import SetOptions
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui
from tendice_edu.words.builtin import PACK_NAMES
from tendice_edu.words.lists.packs import pack_file_name
from tendice_edu.words.puzzles.maker import too_few
from tendice_edu.words.puzzles.puzzle import parse_count, parse_level
from tendice_edu.words.puzzles.working import WordWorking

_SETUP = "setup"
# A set from before or after a game is offered in the set-up, and never resumed unasked.
_ON_ITS_OWN = {"in_game": None}


class PuzzlesScreen:
    """`wanted` is what the arguments name, in the terms of a set's source.

    A bookmark is a set, after the learner's key and a dot if they typed their name.
    `codes` are the puzzles of an assignment, which has no set-up and no other set.
    """

    def __init__(
        self,
        ui: Ui,
        setup: SetOptions,
        wanted: dict[str, object],
        seed: object,
        resume: bool,
        codes: Sequence[object],
    ) -> None:
        self._ui, self._setup, self._wanted = ui, setup, wanted
        self._next_seed = None if seed is None else seed_or_drawn(seed)
        self._seeded = {} if seed is None else {"seed": self._next_seed}
        self._pages: SetPages | None = None
        self._has_words = True
        self._task, self._begun = ui.recorder.task, None
        key, _dot, name = ("" if self._task else ui.bookmark).rpartition(".")
        known = Roster(setup.folder).with_key(key) if key and setup.asks_name else None
        runner = self._runner(known or setup.learner)
        if name != _SETUP and (
            run := runner.carry_on(name, wanted | self._seeded | _ON_ITS_OWN if resume else None)
        ):
            if known:
                setup.choose_learner(known.name or run.notes["learner"], known)
            self._take_options(run)
            self._show(run)
        elif codes:
            self._begin(codes, 0)
        else:
            self._begun = runner.newest_begun()
        for problem in runner.problems:
            ui.notify(problem)

    def _runner(self, learner: Learner | None) -> Runner[WordWorking]:
        return word_runner(self._ui.workspace, learner, self._ui.recorder)

    def _take_options(self, run: Run[WordWorking]) -> None:
        """Make the next set like this one, which was started on another screen."""
        setup, source, first = self._setup, run.state.source, self._setup.pack
        setup.level, setup.count = parse_level(source["level"]), parse_count(source["count"])
        setup.choices, setup.strict_accents = source["choices"], source["strict_accents"]
        setup.pictures = source.get("pictures") is not False
        first.translations = parse_translations(source["translations"])
        saved = self._ui.workspace.word_packs / pack_file_name(run.notes["title"])
        packs: list[Pack] = [saved, *{run.notes["pack"]} & {*PACK_NAMES}]
        for pack, topics in product(packs, [None, run.notes["topics"]]):
            if setup.source()["pack"] != source["pack"]:
                with suppress(TenDiceError):
                    setup.pack = PackChoice(self._ui, pack, topics, first.translations)
        if setup.source()["pack"] != source["pack"]:
            setup.pack, self._has_words = first, False

    def fits_link(self) -> bool:
        now = self._pages.run.state.source if self._pages else self._setup.source() | self._seeded
        wanted = self._wanted | self._seeded
        return all(now.get(name) == wanted[name] for name in wanted.keys() & self._ui.link.keys())

    def look_again(self) -> None:
        self._setup.pack.look_again()

    def _start(self) -> None:
        self._setup.read_options()
        self._setup.check_typed_name()
        self._deal()

    def _deal(self) -> None:
        if not self._has_words:
            return self._to_setup()
        setup, seed = self._setup, seed_or_drawn(self._next_seed)
        puzzles = setup.schedule(afresh=True).deal(setup.pack.words, setup.count, setup.level, seed)
        if note := too_few(len(puzzles), setup.count):
            self._ui.notify(note, "info")
        if self._pages:
            self._pages.run.close()
        return self._begin([puzzle.code for puzzle in puzzles], seed)

    def _after_warm_up(self) -> None:
        self._setup.level = None
        self._deal()

    def _begin(self, codes: Sequence[object], seed: int) -> None:
        setup = self._setup
        notes = notes_on(setup.pack.words, setup.name if setup.asks_name else None)
        self._show(self._runner(setup.learner).start(codes, setup.source() | {"seed": seed}, notes))

    def _take_up(self) -> None:
        if self._begun and (run := self._runner(self._setup.learner).carry_on(self._begun)):
            if run.at_summary:
                run.open(run.first_left() or 0)
            self._take_options(run)
            self._show(run)
        self._begun = None

    def _show(self, run: Run[WordWorking]) -> None:
        if self._next_seed is not None:
            self._next_seed = run.state.source["seed"] % MAX_SEED + 1
        title = self._task.title if self._task else None
        self._pages = SetPages(
            self._ui, run, self._ways_on, title=title, is_asked_for=self._setup.pack.is_asked_for
        )

    def _to_setup(self) -> None:
        self._pages, self._has_words = None, True
        self._begun = self._runner(self._setup.learner).newest_begun()
        self._setup.schedule(afresh=True)
        self.look_again()

    def _print(self) -> None:
        # Imported here, so that the screen opens without the printing code.
        from tendice_edu.printing.kits.word_puzzles import word_puzzle_sheet

        setup = self._setup
        setup.read_options()
        sheet = word_puzzle_sheet(
            setup.pack.words,
            level=setup.level,
            count=setup.count,
            choices=setup.choices,
            pictures=setup.pictures,
            cues=setup.pack.translations or None,
            # A screen that was opened for one learner, as the class server does, gives no key.
            key=setup.asks_name,
            seed=seed_or_drawn(self._next_seed),
        )
        for note in sheet.notes:
            self._ui.notify(note, "info")
        self._ui.download(sheet.file_name, sheet.pdf, "application/pdf")

    def draw(self) -> h.Node:
        learner = self._setup.learner if self._setup.asks_name else None
        key = f"{key_of(learner.path)}." if learner else ""
        self._ui.bookmark = key + self._pages.run.name if self._pages else _SETUP
        if self._pages:
            return self._pages.draw()
        return h.div(".td-stack.td-w.td-wp", data_id=_SETUP)[self._draw_setup()]

    def _draw_setup(self) -> h.Node:
        button = self._ui.button
        return [
            parts.header(
                _("Word puzzles"),
                self._begun and button(_("Carry on"), self._take_up),
                button(_("Print a worksheet"), self._print, kind="td-quiet", repeatable=True),
            ),
            h.div(".td-w-welcome")[
                example(self._ui),
                button(_("Start"), self._start, kind="td-primary td-big", data_focus=True),
            ],
            self._setup.draw(),
        ]

    def _ways_on(self, is_over: bool) -> h.Node:
        if self._task or not self._pages:
            return None
        button, main, is_warm_up = self._ui.button, "td-primary" if is_over else "", self._pages.is_warm_up
        return [
            is_warm_up and button(_("On to the puzzles"), self._after_warm_up, kind=main),
            button(_("More words"), self._deal)
            if is_warm_up
            else button(_("Another set"), self._deal, kind=main),
            button(_("Change the options"), self._to_setup),
            h.small(".td-wp-small-print")[
                _("Seed: {seed}").format(seed=self._pages.run.state.source["seed"])
            ],
        ]
