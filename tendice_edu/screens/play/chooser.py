"""The first page of `td.play`: ready-made packs, new puzzles, and a box for a code."""

from collections.abc import Callable
from functools import partial

from tendice_edu import markup as h
from tendice_edu.arithmetic.notation import sign
from tendice_edu.arithmetic.operations import ANY, OPERATIONS
from tendice_edu.art.dice import sign_shape
from tendice_edu.art.svg import drawing
from tendice_edu.locales import _
from tendice_edu.puzzles.generator.recipe import Recipe
from tendice_edu.puzzles.packs.pack import Pack, load_pack, read_pack
from tendice_edu.puzzles.packs.titles import SINGLE_TABLES, TOPICS
from tendice_edu.puzzles.puzzle import from_code
from tendice_edu.screens.play.sets import PuzzleSet, set_from
from tendice_edu.screens.puzzle_parts.options import PuzzleOptions
from tendice_edu.screens.puzzle_parts.own_packs import own_pack, own_packs
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

_GROWN_UP = 18


class Chooser:
    def __init__(self, ui: Ui, start: Callable[[PuzzleSet], None], make: Callable[[Recipe], None]) -> None:
        self._ui, self._start, self._make = ui, start, make
        self._options = PuzzleOptions(ui)

    def open_pack(self, name: str) -> None:
        self._start(set_from(load_pack(name)))

    def open_own_pack(self) -> None:
        if found := own_packs(self._ui.workspace).get(self._ui.fields.get("own", "")):
            self._start(set_from(own_pack(found[1])))

    def _own_packs(self) -> h.Node:
        """A pupil meets the teacher's packs only when they are set or linked, as they may be a test."""
        if self._ui.workspace.pupil or not (packs := own_packs(self._ui.workspace)):
            return None
        titles = {"": "…"} | {name: title for name, (title, _path) in packs.items()}
        return h.div(".td-pz-own")[
            parts.select(_("My packs"), "own", titles, "", **self._ui.on(self.open_own_pack))
        ]

    def open_code(self) -> None:
        self._start(set_from(from_code(self._ui.fields.get("code", ""))))

    def open_file(self) -> None:
        if upload := self._ui.upload:
            self._start(set_from(self._ui.apart(partial(read_pack, upload.content, upload.name))))

    def make_puzzles(self) -> None:
        self._make(self._options.recipe())

    def draw(self, *extras: h.Node) -> h.Node:
        ui = self._ui
        upload = parts.file_button(ui, _("Open a pack file"), self.open_file, ".toml,.json,.txt")
        code = parts.text_field(_("Type it here"), "code", autocapitalize="characters")
        return [
            parts.header(_("Dice puzzles"), *extras, self._own_packs(), upload),
            h.div(".td-pz-chooser")[
                h.div(".td-pz-shelf")[
                    parts.prompt(_("Pick a pack. The easiest come first.")),
                    h.div(".td-pz-packs")[(self._pack_button(load_pack(name)) for name in TOPICS)],
                ],
                h.div(".td-stack")[
                    h.form(".td-panel.td-stack", ui.on(self.open_code))[
                        h.h3[_("Got a code?")],
                        h.div(".td-pz-code")[code, h.button(".td-button", type="submit")[_("Open")]],
                    ],
                    h.div(".td-panel.td-stack")[
                        h.h3[_("Make new puzzles")],
                        self._options.draw(),
                        ui.button(_("Start"), self.make_puzzles, kind="td-primary"),
                    ],
                    self._table_buttons(),
                ],
            ],
        ]

    def _table_buttons(self) -> h.Element:
        label = _("Times tables")
        buttons = (
            self._ui.button(name.removeprefix("table-"), self.open_pack, name, aria_label=_(title))
            for name, title in SINGLE_TABLES.items()
        )
        return h.div(".td-pz-shelf.td-pz-times", role="group", aria_label=label)[h.strong[label], buttons]

    def _pack_button(self, pack: Pack) -> h.Element:
        used = {card.operation for puzzle in pack.puzzles for card in puzzle.cards}
        used = set(OPERATIONS) if ANY in used else used
        operations = [operation for operation in OPERATIONS if operation in used]
        places = {1: [(50, 50)], 2: [(31, 33), (69, 67)]}.get(
            len(used), [(30, 30), (70, 30), (30, 70), (70, 70)]
        )
        size = {1: 62, 2: 42}.get(len(used), 34)
        signs = (
            sign_shape(sign(o), x, y, size, "#fff") for o, (x, y) in zip(operations, places, strict=False)
        )
        colour = operations[-1] if len(used) == 1 else "tables" if len(used) == 2 else "mix"
        youngest, oldest = pack.ages or (0, 0)
        ages = _("Ages {youngest} to {oldest}") if oldest < _GROWN_UP else _("Ages {youngest} and up")
        label = [
            h.span(class_=f"td-pz-badge td-pz-{colour}")[drawing(100, 100, *signs)],
            h.span[h.strong[pack.shown_title()], " ", h.small[ages.format(youngest=youngest, oldest=oldest)]],
        ]
        return self._ui.button(label, self.open_pack, pack.name, kind="td-pz-pack")
