"""The row of buttons that print personal sheets and save the report."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date

from tendice_edu import markup as h
from tendice_edu.chance import Chance
from tendice_edu.inputs import whole_number
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.paper import WORDS, Printed, remember
from tendice_edu.learners.report.sheets import MAX_COUNT, USUAL_COUNT
from tendice_edu.learners.report.sources import Gathered
from tendice_edu.learners.report.summary import Summary
from tendice_edu.learners.store.names import download_name
from tendice_edu.locales import _, listing, ngettext
from tendice_edu.printing.kits.word_puzzles import word_puzzle_sheet
from tendice_edu.printing.pdf.paper import PAPERS, parse_paper
from tendice_edu.printing.report import home_pdf, remember_sheets, sheets_pdf, sheets_style
from tendice_edu.screens.class_parts.address import class_address
from tendice_edu.screens.class_report.exports import MEDIA_TYPES, report_file
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui
from tendice_edu.words.puzzles.maker import puzzle_set
from tendice_edu.words.wordlist import WordList

_BOTH_SIDES, _ONE_SIDE = "2", "1"


class Downloads:
    """Printed sheets are remembered in `classroom`, if there is one, and `on_change` then hears of it."""

    def __init__(self, ui: Ui, seed: int, classroom: Classroom | None, on_change: Callable[[], None]) -> None:
        self._ui, self._classroom, self._on_change = ui, classroom, on_change
        self._seed = seed
        self.count, self._paper = USUAL_COUNT, parse_paper(None)
        self._sides = _BOTH_SIDES
        self._shown = Gathered([])
        self._sheets_done: tuple[int, int] | None = None

    def _options(self) -> None:
        self.count = whole_number(self._ui.fields.get("count"), _("The number of puzzles"), 1, MAX_COUNT)
        paper, _space, self._sides = self._ui.fields.get("paper", "").partition(" ")
        self._paper = parse_paper(paper)

    def _next_seed(self) -> int:
        """Next time, the children get new puzzles."""
        seed, self._seed = self._seed, Chance(self._seed, "next set").below(10**9)
        return seed

    def _sheets(self) -> None:
        self.print_sheets(self._shown.learners)

    def print_sheets(self, learners: Sequence[Summary]) -> None:
        def show_progress(done: int) -> None:
            if done % 5 == 0:
                self._sheets_done = done, len(learners)
                self._ui.repaint()

        seed, address = self._next_seed(), class_address(self._ui)
        style = sheets_style(self._paper, one_sided=self._sides == _ONE_SIDE, address=address)
        try:
            printout = sheets_pdf(learners, self.count, seed, style, show_progress)
        finally:
            self._sheets_done = None
        self._send("sheets", learners, "pdf", printout.pdf, printout.notes)
        done = ngettext(
            "{count} sheet is in your downloads, with the answers at the end (seed {seed}).",
            "{count} sheets are in your downloads, with the answers at the end (seed {seed}).",
            len(learners),
        ).format(count=len(learners), seed=seed)
        self._printed(done, bool(self._classroom and remember_sheets(self._classroom, learners, printout)))

    def print_words(self, learners: Sequence[Summary], words: WordList, level: int) -> None:
        """Print one sheet of word puzzles, to be copied for them all."""
        seed = self._next_seed()
        printout = word_puzzle_sheet(words, level=level, count=self.count, seed=seed, paper=self._paper)
        self._send(f"words-{words.language}", learners, "pdf", printout.pdf, printout.notes)
        codes = [puzzle.code for puzzle in puzzle_set(words, self.count, level, seed)]
        sheets = [Printed(learner.key, codes) for learner in learners if learner.key]
        if self._classroom and sheets:
            remember(self._classroom, f"{printout.title} · {date.today()}", sheets, WORDS)
        done = _("A sheet of word puzzles is in your downloads. Print a copy for: {names}.")
        self._printed(
            done.format(names=listing([one.name for one in learners])), bool(self._classroom and sheets)
        )

    def _printed(self, done: str, is_remembered: bool) -> None:
        if is_remembered:
            self._on_change()
            done += " " + _("Mark the work under “Assignments”.")
        self._ui.notify(done, "good")

    def print_home(self, report: Gathered, languages: Mapping[str, str]) -> None:
        made = home_pdf(report, self._paper, languages)
        self._send("home", report.learners, "pdf", made.content, made.notes)
        self._ui.announce(_("The pages for home are in your downloads."))

    def _report(self, form: str) -> None:
        made = report_file(form, self._shown, self._paper)
        self._send("report", self._shown.learners, form, made.content, made.notes)
        self._ui.announce(_("The report is in your downloads."))

    def _send(
        self, what: str, learners: Sequence[Summary], form: str, content: bytes, notes: Sequence[str]
    ) -> None:
        whose = download_name(learners[0].name) if len(learners) == 1 else "class"
        self._ui.download(f"{what}-{whose}-{date.today()}.{form}", content, MEDIA_TYPES[form])
        for note in notes:
            self._ui.notify(note, "info")

    def draw(self, report: Gathered) -> h.Node:
        ui, self._shown, learners = self._ui, report, report.learners
        if self._sheets_done is not None:
            return h.div(".td-r-downloads")[parts.progress(*self._sheets_done, _("Making the sheets"))]
        changed = ui.on(self._options, repeatable=True)
        counts = {
            count: ngettext("{count} puzzle", "{count} puzzles", count).format(count=count)
            for count in (USUAL_COUNT, 12, 16, 20)
        }
        papers = {
            f"{paper} {sides}": label.format(paper=name)
            for paper, name in PAPERS.items()
            for sides, label in ((_BOTH_SIDES, _("{paper}, 2-sided")), (_ONE_SIDE, _("{paper}, 1-sided")))
        }
        print_label = _("Print a personal sheet") if len(learners) == 1 else _("Print personal sheets")
        forms = {"pdf": "PDF", "html": _("Web page"), "csv": _("Spreadsheet")}
        return h.div(".td-r-downloads")[
            h.div(".td-row")[
                ui.button(print_label, self._sheets, kind="td-primary"),
                parts.select(_("Puzzles on a sheet"), "count", counts, self.count, **changed),
                parts.select(_("Paper"), "paper", papers, f"{self._paper} {self._sides}", **changed),
            ],
            h.div(".td-row", role="group", aria_label=_("Save the report"))[
                h.span(".td-soft", aria_hidden="true")[_("Save the report")],
                (ui.button(label, self._report, form) for form, label in forms.items()),
            ],
        ]
