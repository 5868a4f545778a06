"""The maker's screen: its tabs, the preview beside them, and the download."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple

from tendice_edu import markup as h
from tendice_edu.chance import seed_or_drawn
from tendice_edu.errors import TenDiceError
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.paper import DICE, TABLE, WORDS, Printed
from tendice_edu.locales import N_, Voice, _, ngettext, speaking
from tendice_edu.printing.kits import kit as kits
from tendice_edu.printing.pdf.printout import Preview, Printout
from tendice_edu.printing.pdf.renderer import MEDIA_TYPE
from tendice_edu.printing.worksheets import worksheet
from tendice_edu.printing.worksheets.orders import Order, TableFacts, parse_order
from tendice_edu.printing.worksheets.style import Style
from tendice_edu.printing.worksheets.table_facts import facts_in_order
from tendice_edu.puzzles.generator.recipe import Recipe
from tendice_edu.screens.worksheet_maker.forms import ClassForm, Form, PageForm, PuzzlesForm
from tendice_edu.screens.worksheet_maker.kit_form import KitForm
from tendice_edu.screens.worksheet_maker.printed_sets import PrintedSets
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui
from tendice_edu.words.puzzles.maker import puzzle_set
from tendice_edu.words.puzzles.puzzle import parse_count

_TABS = {"puzzles": N_("1 Puzzles"), "class": N_("2 Class"), "page": N_("3 Page"), "kits": N_("Table kits")}


class _Shown(NamedTuple):
    """A preview, and the choices that it is of."""

    choices: object
    preview: Preview | TenDiceError


class _Progress(NamedTuple):
    """`share` is of the whole job."""

    label: str
    share: float


class WorksheetMaker:
    """A screen that opens this one inside itself gives `on_back`."""

    def __init__(
        self,
        ui: Ui,
        seed: int,
        classroom: Classroom,
        *,
        names_class: bool,
        on_back: Callable[[], None] | None = None,
    ) -> None:
        self._ui, self._classroom, self._on_back = ui, classroom, on_back
        self.puzzles, self.page = PuzzlesForm(ui, seed), PageForm(ui)
        self._class = ClassForm(ui, classroom, names_class)
        self._printed = PrintedSets(ui, classroom)
        self.kit = KitForm(ui, self.puzzles.next_seed)
        self._forms: dict[str, Form] = dict(
            zip(_TABS, (self.puzzles, self._class, self.page, self.kit), strict=True)
        )
        self.tab = "puzzles"
        self._seed = seed
        self._shown: _Shown | None = None
        self._made: Printout | None = None
        self._progress: _Progress | None = None

    def choose_pack(self, name: str, count: int) -> None:
        """Start on the whole of one of the teacher's packs."""
        self.puzzles.typed |= {"source": name, "count": str(count)}
        self._class.ticked["same"] = True

    def look_again(self) -> None:
        self._class.audience.look_again()

    def _on_paper(self) -> AbstractContextManager[Voice]:
        return speaking(self.page.typed["language"])

    def _order(self) -> tuple[Order, Style]:
        self.puzzles.proposed = None
        names, seed = [name for name, _key in self._class.pupils()], self._seed_typed()
        count, sheets = self.puzzles.typed["count"].strip(), self._class.typed["sheets"].strip()
        with self._on_paper():
            source = self.puzzles.source()
            style = self.page.style(None if isinstance(source, Recipe) else source.title)
        if not count:
            self.puzzles.proposed = worksheet.one_page_count(source, style)
        return parse_order(
            source,
            count or self.puzzles.proposed,
            sheets or None,
            names or None,
            self._class.ticked["same"],
            seed,
        ), style

    def _seed_typed(self) -> int:
        return seed_or_drawn(self.puzzles.typed["seed"].strip() or self._seed)

    def _preview(self) -> Preview:
        if self.tab == "kits":
            with self._on_paper():
                kit, paper = self.kit.order(self._seed_typed()), self.page.typed["paper"]
                return self._kept((kit, paper), lambda: kits.preview(kit, paper, self.kit.title))
        order, style = self._order()
        with self._on_paper():
            return self._kept((order, style), lambda: worksheet.preview(order, style))

    def _kept(self, choices: object, draw: Callable[[], Preview]) -> Preview:
        """Draw again only when a choice has changed. A refusal is kept too, since it took a long search."""
        choices = (choices, self.page.typed["language"])
        if self._shown is None or self._shown.choices != choices:
            self._made = None
            try:
                self._shown = _Shown(choices, draw())
            except TenDiceError as error:
                self._shown = _Shown(choices, error)
        if isinstance(self._shown.preview, TenDiceError):
            raise self._shown.preview.with_traceback(None)
        return self._shown.preview

    def _read(self) -> None:
        self._forms[self.tab].read()
        self._class.read_sheets()

    def _back(self) -> None:
        assert self._on_back
        self._on_back()

    def _open(self, tab: str) -> None:
        self._read()
        self.tab = tab

    def _advance(self, label: Callable[[], str], share: float) -> None:
        # This is called from the midst of the pages, which may be in another language.
        with speaking(self._ui.voice.language):
            if self._progress is None:
                self._ui.announce(_("Making the PDF…"))
            self._progress = _Progress(label(), share)
        self._ui.repaint()

    def _dealing(self, done: int, total: int) -> None:
        self._advance(
            lambda: _("Choosing puzzles: sheet {number} of {total}…").format(number=done, total=total),
            done / total / 2,
        )

    def _setting(self, share: float) -> None:
        self._advance(lambda: _("Setting the pages…"), (1 + share) / 2)

    def _download(self) -> None:
        self._read()
        self.look_again()
        try:
            if self.tab == "kits":
                self._setting(0)
                with self._on_paper():
                    kit = self.kit.order(self._seed_typed())
                    printout = kits.make(kit, self.page.typed["paper"], self.kit.title)
                activity, sheets = WORDS, _word_sheets(kit)
            else:
                order, style = self._order()
                with self._on_paper():
                    printout = worksheet.make(order, style, self._dealing, self._setting)
                keys = (key for _name, key in self._class.pupils())
                activity, sheets = DICE, [Printed(next(keys, None), sheet.codes) for sheet in printout.sheets]
                if isinstance(order.source, TableFacts):
                    facts = facts_in_order(order.source.tables)
                    activity, sheets = TABLE, [sheet._replace(codes=facts) for sheet in sheets]
        finally:
            self._progress = None
        self._ui.download(printout.file_name, printout.pdf, MEDIA_TYPE)
        self._preview()
        self._made = printout
        self._ui.announce(" ".join([self._summary(0), *printout.notes]))
        if any(sheet.codes for sheet in sheets):
            self._printed.remember(printout.title, sheets, activity)

    def _mark_sheets(self) -> None:
        self._read()
        self._printed.is_open = True

    def _summary(self, pages: int) -> str:
        if self._made:
            return _("“{name}” is in your downloads.").format(name=self._made.file_name)
        if self.tab == "kits":
            return _("Paper and language are under “3 Page”.")
        sheets = len(self._order()[0].names)
        return " · ".join(
            [
                ngettext("{count} sheet", "{count} sheets", sheets).format(count=sheets),
                ngettext("{count} page a sheet", "{count} pages a sheet", pages).format(count=pages),
            ]
        )

    def _working(self) -> h.Node:
        if self._progress is None:
            return None
        label, share = self._progress
        return [h.span[label], parts.progress(share, 1, label)]

    def draw(self) -> h.Node:
        ui = self._ui
        if self._printed.is_open:
            return self._printed.draw()
        try:
            preview = self._preview()
        except TenDiceError as error:
            page: h.Node = h.div(".td-wm-refusal")[parts.feedback(str(error), "problem")]
            ready, summary, notes = False, "", []
            ui.announce(str(error))
        else:
            page = parts.picture(preview.picture, "image/png", _("A preview of the first page"))
            class_list = self._class.class_list() if self.tab == "class" else None
            ready, summary = True, self._summary(preview.pages)
            notes = [*(class_list.notes if class_list else ()), *(self._made or preview).notes]
        tabs = (
            ui.button(_(label), self._open, tab, aria_pressed=str(tab == self.tab).lower())
            for tab, label in _TABS.items()
        )
        return h.div(".td-wm")[
            h.div(".td-stack")[
                parts.header(
                    _("Worksheet maker"),
                    ui.button(_("Mark a printed set"), self._mark_sheets),
                    self._on_back and ui.button(_("Back"), self._back),
                ),
                h.div(".td-wm-tabs", role="group", aria_label=_("Settings"))[tabs],
                h.div(".td-panel.td-stack.td-wm-form", data_id=self.tab)[self._forms[self.tab].draw()],
                h.div(".td-wm-foot")[
                    self.tab == "puzzles" and self._class.sheets_field(),
                    ui.button(
                        _("Download the PDF"),
                        self._download,
                        kind="td-primary",
                        disabled=not ready or self._progress is not None,
                    ),
                    h.div(".td-grow")[self._working() or summary],
                ],
            ],
            h.div(".td-wm-preview")[
                page,
                h.div(".td-wm-notes")[
                    parts.scroller(_("Notes"), map(parts.feedback, notes)) if notes else None
                ],
            ],
        ]


def _word_sheets(kit: kits.KitOrder | kits.PuzzlesOrder) -> list[Printed]:
    """Of the kits, only word puzzles have answers to mark."""
    if not isinstance(kit, kits.PuzzlesOrder):
        return []
    chosen, level, count, *_layout = kit
    puzzles = puzzle_set(chosen.words, parse_count(count), level, chosen.seed)
    return [Printed(None, [puzzle.code for puzzle in puzzles])]
