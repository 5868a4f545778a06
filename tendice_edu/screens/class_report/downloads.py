"""The row of buttons that print personal sheets and save the report."""

from collections.abc import Sequence
from datetime import date

from tendice_edu import markup as h
from tendice_edu.chance import Chance
from tendice_edu.inputs import whole_number
from tendice_edu.learners.report.sheets import MAX_COUNT, USUAL_COUNT
from tendice_edu.learners.report.summary import Summary
from tendice_edu.learners.store.names import download_name
from tendice_edu.locales import _, ngettext
from tendice_edu.printing.pdf.paper import PAPERS, parse_paper
from tendice_edu.printing.report import sheets_pdf, sheets_style
from tendice_edu.screens.class_report.exports import MEDIA_TYPES, report_file
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

_BOTH_SIDES, _ONE_SIDE = "2", "1"


class Downloads:
    def __init__(self, ui: Ui, seed: int) -> None:
        self._ui = ui
        self._seed = seed
        self._count, self._paper = USUAL_COUNT, parse_paper(None)
        self._sides = _BOTH_SIDES
        self._learners: Sequence[Summary] = ()
        self._problems: Sequence[str] = ()
        self._sheets_done: int | None = None

    def _options(self) -> None:
        self._count = whole_number(self._ui.fields.get("count"), _("The number of puzzles"), 1, MAX_COUNT)
        paper, _space, self._sides = self._ui.fields.get("paper", "").partition(" ")
        self._paper = parse_paper(paper)

    def _sheets(self) -> None:
        seed, style = self._seed, sheets_style(self._paper, one_sided=self._sides == _ONE_SIDE)
        try:
            printout = sheets_pdf(self._learners, self._count, seed, style, self._show_progress)
        finally:
            self._sheets_done = None
        # Next time, the children get new puzzles.
        self._seed = Chance(seed, "next set").below(10**9)
        self._send("sheets", "pdf", printout.pdf, printout.notes)
        count = len(self._learners)
        done = ngettext(
            "{count} sheet is in your downloads, with the answers at the end (seed {seed}).",
            "{count} sheets are in your downloads, with the answers at the end (seed {seed}).",
            count,
        )
        self._ui.notify(done.format(count=count, seed=seed), "good")

    def _show_progress(self, done: int) -> None:
        if done % 5 == 0:
            self._sheets_done = done
            self._ui.repaint()

    def _report(self, form: str) -> None:
        made = report_file(form, self._learners, self._problems, self._paper)
        self._send("report", form, made.content, made.notes)
        self._ui.announce(_("The report is in your downloads."))

    def _send(self, what: str, form: str, content: bytes, notes: Sequence[str]) -> None:
        whose = download_name(self._learners[0].name) if len(self._learners) == 1 else "class"
        self._ui.download(f"{what}-{whose}-{date.today()}.{form}", content, MEDIA_TYPES[form])
        for note in notes:
            self._ui.notify(note, "info")

    def draw(self, learners: Sequence[Summary], problems: Sequence[str]) -> h.Node:
        ui, self._learners, self._problems = self._ui, learners, problems
        if self._sheets_done is not None:
            return h.div(".td-r-downloads")[
                parts.progress(self._sheets_done, len(learners), _("Making the sheets"))
            ]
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
                parts.select(_("Puzzles on a sheet"), "count", counts, self._count, **changed),
                parts.select(_("Paper"), "paper", papers, f"{self._paper} {self._sides}", **changed),
            ],
            h.div(".td-row", role="group", aria_label=_("Save the report"))[
                h.span(".td-soft", aria_hidden="true")[_("Save the report")],
                (ui.button(label, self._report, form) for form, label in forms.items()),
            ],
        ]
