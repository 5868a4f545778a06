"""A set of word puzzles, from its set-up to its summary."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product

from tendice_edu import markup as h
from tendice_edu.art.words import bulb, cup
from tendice_edu.chance import MAX_SEED, seed_or_drawn
from tendice_edu.errors import TenDiceError
from tendice_edu.learners.recording import recall_of
from tendice_edu.learners.runner import Mark, Run, Runner, Subject
from tendice_edu.learners.store.learner import Learner
from tendice_edu.learners.store.records import Ending, Occasion, Recall
from tendice_edu.learners.store.roster import Roster, key_of
from tendice_edu.locales import _, ngettext
from tendice_edu.screens.play import results
from tendice_edu.screens.word_parts.pack_choice import Pack, PackChoice
from tendice_edu.screens.word_parts.recap import recap_file
from tendice_edu.screens.word_parts.tiles import Dictionary, example, parse_translations
from tendice_edu.screens.word_puzzles.board import WordBoard, held_back
from tendice_edu.screens.word_puzzles.setup import SetOptions
from tendice_edu.spreadsheets.export import MEDIA_TYPE
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui
from tendice_edu.words.builtin import PACK_NAMES
from tendice_edu.words.lists.packs import pack_file_name
from tendice_edu.words.puzzles.maker import puzzle_set, too_few
from tendice_edu.words.puzzles.puzzle import WordPuzzle, level_name, parse_count, parse_level
from tendice_edu.words.puzzles.working import MEANINGS, WordWorking
from tendice_edu.words.wordlist import Entry


def _recall(working: WordWorking, occasion: Occasion) -> Recall:
    """Looking a word up is help. A dice word went well only if the idea was found without its meaning."""
    puzzle, language = working.puzzle, working.puzzle.language
    missed = working.words()
    if not working.over:
        missed[puzzle.idea] = bool(working.wrong_tries)
    shows_knowledge = working.solved and working.hints < MEANINGS
    return recall_of(
        occasion,
        language,
        puzzle.question,
        puzzle.answer.word,
        ((word.word(language), not lost) for word, lost in missed.items() if lost or shows_knowledge),
        Ending.of(working.over, working.solved),
        working.wrong_tries,
        working.hints + len(working.looked_up),
    )


_WORDS = Subject(
    "word-puzzles",
    lambda code, steps: WordWorking.replayed(WordPuzzle.from_code(code), steps),
    _recall,
    {"learner": str | None, "pack": str, "title": str, "topics": list},
)
_SETUP = "setup"


class PuzzlesScreen:
    """`wanted` is what the arguments name, in the terms of a set's source.

    A bookmark is a set, after the learner's key and a dot if they typed their name.
    `codes` are the puzzles of an assignment, which has no set-up and no other set.
    """

    _run: Run[WordWorking]
    _board: WordBoard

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
        self._setting_up, self._has_words = True, True
        self._task, self._begun = ui.recorder.task, None
        key, _dot, name = ("" if self._task else ui.bookmark).rpartition(".")
        known = Roster(setup.folder).with_key(key) if key and setup.asks_name else None
        runner = self._runner(known or setup.learner)
        if name != _SETUP and (run := runner.carry_on(name, wanted | self._seeded if resume else None)):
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
        return Runner(_WORDS, self._ui.workspace, learner, self._ui.recorder, self._note_missed)

    def _note_missed(self, working: WordWorking) -> None:
        self._setup.missed.record(working.puzzle.language, working.words())

    def _take_options(self, run: Run[WordWorking]) -> None:
        """Make the next set like this one, which was started on another screen."""
        setup, source, first = self._setup, run.state.source, self._setup.pack
        setup.level, setup.count = parse_level(source["level"]), parse_count(source["count"])
        setup.choices, setup.strict_accents = source["choices"], source["strict_accents"]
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
        now = self._setup.source() | self._seeded if self._setting_up else self._run.state.source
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
        self._leave_set()
        setup, words, seed = self._setup, self._setup.pack.words, seed_or_drawn(self._next_seed)
        puzzles = puzzle_set(words, setup.count, setup.level, seed, setup.missed.waiting(words.language))
        if note := too_few(len(puzzles), setup.count):
            self._ui.notify(note, "info")
        return self._begin([puzzle.code for puzzle in puzzles], seed)

    def _begin(self, codes: Sequence[object], seed: int) -> None:
        setup, words = self._setup, self._setup.pack.words
        notes = {
            "learner": setup.name if setup.asks_name else None,
            "pack": f"{words.language}-{words.level}".lower(),
            "title": words.title,
            "topics": list(words.topics),
        }
        self._show(self._runner(setup.learner).start(codes, setup.source() | {"seed": seed}, notes))

    def _leave_set(self) -> None:
        if not self._setting_up:
            self._run.close()

    def _take_up(self) -> None:
        if self._begun and (run := self._runner(self._setup.learner).carry_on(self._begun)):
            self._take_options(run)
            self._show(run)
            if run.at_summary:
                self._next()
        self._begun = None

    def _show(self, run: Run[WordWorking]) -> None:
        self._run, self._setting_up, self._language = run, False, run.state.codes[0][0]
        if self._next_seed is not None:
            self._next_seed = run.state.source["seed"] % MAX_SEED + 1
        self._dictionary = Dictionary(self._ui, self._language, self._setup.pack.translations)
        if run.at_summary:
            self._done = {place: run.working_at(place) for place in sorted(run.marks)}
            self._ui.announce(self._score())
        else:
            self._board = WordBoard(self._ui, run, self._dictionary)
            self._ui.announce(f"{self._place()}. {self._board.question()}")

    def _next(self) -> None:
        self._run.open(self._run.first_left() or 0)
        self._show(self._run)

    def _finish(self) -> None:
        self._run.stop()
        if self._run.marks or self._task:
            self._show(self._run)
        else:
            self._to_setup()

    def _to_setup(self) -> None:
        self._setting_up = self._has_words = True
        self._begun = self._runner(self._setup.learner).newest_begun()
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
            # A screen that was opened for one learner, as the class server does, gives no key.
            key=setup.asks_name,
            seed=seed_or_drawn(self._next_seed),
        )
        for note in sheet.notes:
            self._ui.notify(note, "info")
        self._ui.download(sheet.file_name, sheet.pdf, "application/pdf")

    def _missed_words(self) -> list[Entry]:
        missed = {
            word: None for working in self._done.values() for word, lost in working.words().items() if lost
        }
        return [word.entry(self._language) for word in missed]

    def _save_flashcards(self) -> None:
        name = pack_file_name(_("{list} flashcards").format(list=self._run.notes["title"]), ".csv")
        self._ui.download(name, recap_file(self._missed_words(), self._dictionary), MEDIA_TYPE)

    def _place(self) -> str:
        return _("Puzzle {number} of {total}").format(number=self._run.place + 1, total=self._run.total)

    def _score(self) -> str:
        if not self._done:
            return _("The puzzles are here whenever you are ready.")
        return ngettext(
            "You solved {solved} of {count} puzzle.",
            "You solved {solved} of {count} puzzles.",
            len(self._done),
        ).format(solved=self._run.solved, count=len(self._done))

    def draw(self) -> h.Node:
        learner = self._setup.learner if self._setup.asks_name else None
        key = f"{key_of(learner.path)}." if learner else ""
        self._ui.bookmark = _SETUP if self._setting_up else key + self._run.name
        if self._setting_up:
            page, body = "setup", self._draw_setup()
        elif self._run.at_summary:
            page, body = "summary", self._draw_summary()
        else:
            page, body = f"puzzle-{len(self._run.marks)}-{self._run.working.result}", self._draw_play()
        return h.div(".td-stack.td-w.td-wp", data_id=page)[body]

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

    def _draw_play(self) -> h.Node:
        button, run, done = self._ui.button, self._run, len(self._run.marks)
        is_last = done == run.total
        label, action = (_("See the recap"), self._finish) if is_last else (_("Next puzzle"), self._next)
        onward = run.working.over and button(label, action, kind="td-primary td-big", data_focus=True)
        return [
            parts.header(
                self._task.title if self._task else self._place(),
                h.span(".td-chip")[self._place() if self._task else level_name(run.working.puzzle.level)],
                not is_last and button(_("Stop"), self._finish, kind="td-quiet"),
            ),
            parts.progress(done, run.total, self._place()),
            self._board.draw(h.div(".td-row.td-centre")[onward]),
        ]

    def _draw_summary(self) -> h.Node:
        run, marks, solved = self._run, self._run.marks, _("Your puzzles")
        lines = (
            _summary_line(working, marks[place], run.shows_solutions) for place, working in self._done.items()
        )
        return [
            h.div(".td-w-banner")[
                cup() if run.solved == run.total else bulb(),
                h.h2(".td-prompt", tabindex="-1")[self._score()],
            ],
            h.div(".td-wp-tally")[results.tally(marks, run.total)],
            bool(marks)
            and h.div(".td-w-recap")[
                h.div(".td-panel.td-stack")[h.h3[solved], parts.scroller(solved, h.ol(".td-wp-done")[lines])],
                h.div(".td-panel.td-stack")[self._draw_missed() if run.shows_solutions else held_back()],
            ],
            h.div(".td-row")[self._ways_on()],
        ]

    def _draw_missed(self) -> h.Node:
        rows = [
            h.tr[h.th(scope="row", lang=self._language)[word.word], h.td[self._dictionary.meaning(word)]]
            for word in self._missed_words()
        ]
        to_practise = _("Words that will come back")
        return [
            h.h3[to_practise],
            parts.scroller(to_practise, h.table(".td-table")[rows])
            if rows
            else h.p[_("You missed no word in this set.")],
        ]

    def _ways_on(self) -> h.Node:
        button, run, is_free = self._ui.button, self._run, not self._task
        can_go_on = run.first_left() is not None and not run.state.closed
        can_save = run.shows_solutions and bool(self._missed_words())
        return [
            can_go_on and button(_("Carry on"), self._next, kind="td-primary"),
            is_free and button(_("Another set"), self._deal, kind="" if can_go_on else "td-primary"),
            is_free and button(_("Change the options"), self._to_setup),
            button(_("Save for flashcards"), self._save_flashcards, repeatable=True, disabled=not can_save),
            is_free and h.small[_("Seed: {seed}").format(seed=run.state.source["seed"])],
        ]


def _summary_line(working: WordWorking, mark: Mark, with_idea: bool) -> h.Element:
    puzzle, is_own = working.puzzle, working.result == "insisted" and bool(working.wrong_tries)
    return h.li[
        results.badge(mark),
        h.span[
            h.span(lang=puzzle.language)[
                puzzle.question,
                with_idea and [" ➜ ", h.strong[puzzle.answer.word]],
            ],
            is_own and [" ", h.small[_("Your own answer: {answer}").format(answer=working.wrong_tries[-1])]],
        ],
        h.span(".td-hidden")[_(results.MEANINGS[mark])],
    ]
