"""A set of word puzzles, from its set-up to its summary."""

import htpy as h

from tendice_edu.art.words import bulb, cup
from tendice_edu.chance import MAX_SEED, seed_or_drawn
from tendice_edu.locales import _, ngettext, pgettext
from tendice_edu.tables.export import MEDIA_TYPE
from tendice_edu.ui.session import Ui
from tendice_edu.widgets import parts
from tendice_edu.widgets.word_parts.recap import recap_file
from tendice_edu.widgets.word_parts.tiles import Dictionary, word_sum, word_tile
from tendice_edu.widgets.word_puzzles.setup import Setup
from tendice_edu.widgets.word_puzzles.table import Table
from tendice_edu.words.packs import pack_file_name
from tendice_edu.words.puzzles.attempt import Attempt
from tendice_edu.words.puzzles.making import puzzle_set, too_few
from tendice_edu.words.puzzles.puzzle import WordPuzzle, level_name
from tendice_edu.words.wordlist import Entry


class PuzzlesScreen:
    """With no puzzles it shows the set-up, and with puzzles but no table the summary."""

    _dictionary: Dictionary

    def __init__(self, ui: Ui, setup: Setup, seed: object) -> None:
        self._ui, self._setup = ui, setup
        self._next_seed = None if seed is None else seed_or_drawn(seed)
        self._seed = 0
        self._puzzles: list[WordPuzzle] = []
        self._done: list[Attempt] = []
        self._table: Table | None = None
        self._warned = False

    def _start(self) -> None:
        self._setup.read_options()
        self._deal()

    def _deal(self) -> None:
        setup, words = self._setup, self._setup.pack.words
        seed = seed_or_drawn(self._next_seed)
        self._puzzles = puzzle_set(
            words, setup.count, setup.level, seed, setup.missed.waiting(words.language)
        )
        self._seed, self._done = seed, []
        if self._next_seed is not None:
            self._next_seed = seed % MAX_SEED + 1
        if note := too_few(len(self._puzzles), setup.count):
            self._ui.notify(note, "info")
        self._dictionary = Dictionary(self._ui, words.language, setup.pack.translations)
        self._next()

    def _next(self) -> None:
        self._table = Table(
            self._ui,
            Attempt(self._puzzles[len(self._done)]),
            self._dictionary,
            self._record,
            choices=self._setup.choices,
            strict_accents=self._setup.strict_accents,
        )
        self._ui.announce(f"{self._place()}. {self._table.question()}")

    def _record(self) -> None:
        assert self._table is not None
        attempt, missed = self._table.attempt, self._setup.missed
        self._done.append(attempt)
        missed.record(attempt.puzzle.language, attempt.words())
        if missed.problem and not self._warned:
            self._warned = True
            warning = _("You can play on, but your missed words are not saved. {problem}")
            self._ui.notify(warning.format(problem=missed.problem))

    def _finish(self) -> None:
        self._table = None
        if self._done:
            self._ui.announce(self._score())
        else:
            self._to_setup()

    def _to_setup(self) -> None:
        self._puzzles = []
        self._setup.pack.look_again()

    def _print(self) -> None:
        # Imported here, so that the screen opens without the printing code.
        from tendice_edu.printing.word_puzzles import word_puzzle_sheet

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
        missed = {word: None for attempt in self._done for word, lost in attempt.words().items() if lost}
        return [word.entry(self._puzzles[0].language) for word in missed]

    def _save_flashcards(self) -> None:
        name = pack_file_name(_("{list} flashcards").format(list=self._setup.pack.words.title), ".csv")
        self._ui.download(name, recap_file(self._missed_words(), self._dictionary), MEDIA_TYPE)

    def _place(self) -> str:
        assert self._table is not None
        number = len(self._done) + (self._table.attempt.result is None)
        return _("Puzzle {number} of {total}").format(number=number, total=len(self._puzzles))

    def _score(self) -> str:
        solved = sum(attempt.result == "solved" for attempt in self._done)
        return ngettext(
            "You solved {solved} of {count} puzzle.",
            "You solved {solved} of {count} puzzles.",
            len(self._done),
        ).format(solved=solved, count=len(self._done))

    def draw(self) -> h.Node:
        if not self._puzzles:
            page, body = "setup", self._draw_setup()
        elif self._table is None:
            page, body = "summary", self._draw_summary()
        else:
            page, body = (
                f"puzzle-{len(self._done)}-{self._table.attempt.result}",
                self._draw_play(self._table),
            )
        return h.div(".td-stack.td-w.td-wp", data_id=page)[body]

    def _draw_setup(self) -> h.Node:
        button = self._ui.button
        words = [pgettext("example", "yellow"), pgettext("example", "sky"), pgettext("example", "hot")]
        tiles = (word_tile(Entry(word), self._ui.voice.language) for word in words)
        idea = h.span(".td-w-idea")[bulb(), h.strong[pgettext("example", "sun")]]
        return [
            parts.header(
                _("Word puzzles"),
                button(_("Print a worksheet"), self._print, kind="td-quiet", repeatable=True),
            ),
            h.div(".td-w-welcome")[
                h.div(".td-w-clue.td-w-example")[word_sum(tiles, idea)],
                button(_("Start"), self._start, kind="td-primary td-big", data_focus=True),
            ],
            self._setup.draw(),
        ]

    def _draw_play(self, table: Table) -> h.Node:
        button, is_last = self._ui.button, len(self._done) == len(self._puzzles)
        label, action = (_("See the recap"), self._finish) if is_last else (_("Next puzzle"), self._next)
        onward = table.attempt.result and button(label, action, kind="td-primary td-big", data_focus=True)
        return [
            parts.header(
                self._place(),
                h.span(".td-chip")[level_name(table.attempt.puzzle.level)],
                not is_last and button(_("Finish now"), self._finish, kind="td-quiet"),
            ),
            parts.progress(len(self._done), len(self._puzzles), self._place()),
            table.draw(h.div(".td-row.td-centre")[onward]),
        ]

    def _draw_summary(self) -> h.Node:
        button, language, missed = self._ui.button, self._puzzles[0].language, self._missed_words()
        rows = [
            h.tr[h.th(scope="row", lang=language)[word.word], h.td[self._dictionary.meaning(word)]]
            for word in missed
        ]
        solved, to_practise = _("Your puzzles"), _("Words that will come back")
        return [
            h.div(".td-w-banner")[
                cup() if all(attempt.result == "solved" for attempt in self._done) else bulb(),
                h.h2(".td-prompt", tabindex="-1")[self._score()],
            ],
            h.div(".td-w-recap")[
                h.div(".td-panel.td-stack")[
                    h.h3[solved], parts.scroller(solved, h.ol(".td-w-rounds")[map(_summary_line, self._done)])
                ],
                h.div(".td-panel.td-stack")[
                    h.h3[to_practise],
                    parts.scroller(to_practise, h.table(".td-table")[rows])
                    if rows
                    else h.p[_("You missed no word in this set.")],
                ],
            ],
            h.div(".td-row")[
                button(_("Another set"), self._deal, kind="td-primary"),
                button(_("Change the options"), self._to_setup),
                button(_("Save for flashcards"), self._save_flashcards, repeatable=True, disabled=not missed),
                h.small[_("Seed: {seed}").format(seed=self._seed)],
            ],
        ]


def _summary_line(attempt: Attempt) -> h.Element:
    puzzle, solved = attempt.puzzle, attempt.result == "solved"
    return h.li(class_="td-w-got" if solved else None)[
        h.span(lang=puzzle.language)[
            " + ".join(word.word for word in puzzle.words), " ➜ ", h.strong[puzzle.answer.word]
        ],
        h.span(".td-hidden")[pgettext("idea", "guessed") if solved else pgettext("idea", "not guessed")],
    ]
