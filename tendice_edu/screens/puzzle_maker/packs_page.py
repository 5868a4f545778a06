"""The teacher's page of packs: name one, fill it, put it in order, and take it to the class."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tendice_edu import markup as h
from tendice_edu import storage
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import shown
from tendice_edu.locales import _, ngettext
from tendice_edu.printing.pdf.renderer import MAX_TITLE_LENGTH, parse_title
from tendice_edu.puzzles.display import layout_text, small_print
from tendice_edu.puzzles.packs.pack import Pack, read_pack
from tendice_edu.puzzles.puzzle import Puzzle, from_code
from tendice_edu.screens.puzzle_maker.collection import Collection
from tendice_edu.screens.puzzle_parts.own_packs import own_packs, pack_content
from tendice_edu.ui import parts
from tendice_edu.ui.session import Handler, Ui
from tendice_edu.words.lists.packs import pack_file_name

_ON_A_PAGE = 50
_MOST_CODES, _LONGEST_PASTE = 200, 20_000


class Ways(NamedTuple):
    """Where the page leads."""

    make: Callable[[Puzzle | None], None]
    play: Callable[[], None]
    set_work: Callable[[], None]
    print_sheets: Callable[[], None]


class PacksPage:
    """`collection` is the pack in hand. It starts as the one that was changed last."""

    def __init__(self, ui: Ui, ways: Ways) -> None:
        self._ui, self._ways = ui, ways
        stamps = {path: storage.stamp(path) for _title, path in own_packs(ui.workspace).values()}
        newest = max(stamps, key=lambda path: (stamps[path] or (0,))[-1], default=None)
        self._take(Collection(ui.workspace, newest))
        self._codes = self._drawn_title = ""
        self._listed: dict[str, Puzzle] = {}

    def _take(self, collection: Collection) -> None:
        self.collection, self._first = collection, 0
        self._removed: tuple[tuple[Puzzle, ...], int] | None = None

    def open(self, name: str) -> None:
        found = own_packs(self._ui.workspace).get(name)
        self._take(Collection(self._ui.workspace, found[1] if found else None))

    def read(self) -> None:
        """Take in the fields. A tap may come before the pause that sends what was typed."""
        self._codes = self._ui.fields.get("codes", self._codes)[:_LONGEST_PASTE]
        title = parse_title(self._ui.fields.get("title"), "")
        if title and title != self._drawn_title:
            self.collection.rename(title)

    def choose_pack(self) -> None:
        self.read()
        self.open(self._ui.fields.get("pack", ""))

    def new_pack(self) -> None:
        self.read()
        self.open("")

    def upload_pack(self) -> None:
        self.read()
        if upload := self._ui.upload:
            pack = self._ui.apart(partial(read_pack, upload.content, upload.name))
            self._take(Collection(self._ui.workspace, like=pack))
            self.collection.add(pack.puzzles)

    def add_codes(self) -> None:
        """Good codes go in. The others stay in the box, to be mended."""
        self.read()
        lines = [line for line in map(str.strip, re.split(r"[\n,;]", self._codes)) if line]
        if not 0 < len(lines) <= _MOST_CODES:
            raise TenDiceError(_("Type from 1 to {most} codes, one on each line.").format(most=_MOST_CODES))
        good, bad = [], {}
        for line in lines:
            try:
                good += _puzzles_in(line)
            except TenDiceError as error:
                bad[line] = str(error)
        added, self._codes = self.collection.add(good), "\n".join(bad)
        said = [
            ngettext("{count} puzzle was added.", "{count} puzzles were added.", added).format(count=added)
        ]
        if again := len(good) - added:
            line = ngettext("{count} was in the pack already.", "{count} were in the pack already.", again)
            said.append(line.format(count=again))
        if bad:
            line, problem = next(iter(bad.items()))
            said += [_("What is left in the box needs mending."), f"{shown(line)} – {problem}"]
        self._ui.notify(" ".join(said), "problem" if bad else "good")

    def move(self, code: str, by: int) -> None:
        self.read()
        self.collection.move(puzzle := self._listed[code], by)
        if puzzle in (puzzles := self.collection.pack().puzzles):
            place = puzzles.index(puzzle)
            self._first = place - place % _ON_A_PAGE
            self._ui.announce(_("Puzzle {number} of {total}").format(number=place + 1, total=len(puzzles)))

    def remove(self, code: str) -> None:
        self._remove((self._listed[code],), self._first + list(self._listed).index(code))
        self._ui.announce(_("The puzzle is out of the pack."))

    def delete_pack(self) -> None:
        self._remove(self.collection.pack().puzzles, 0)
        self._ui.notify(_("The pack is deleted. “Undo” brings it back, until you open another."), "info")

    def _remove(self, puzzles: tuple[Puzzle, ...], place: int) -> None:
        self.read()
        self.collection.remove(puzzles)
        self._removed = puzzles, place

    def undo(self) -> None:
        self.read()
        if self._removed:
            self.collection.add(*self._removed)
            self._removed = None

    def turn(self, first: int) -> None:
        self.read()
        self._first = first

    def download(self) -> None:
        self.read()
        pack = self.collection.pack()
        self._ui.download(pack_file_name(pack.title), pack_content(pack), "application/json")

    def make(self, code: str = "") -> None:
        self.read()
        self._ways.make(self._listed.get(code))

    def go(self, way: str) -> None:
        self.read()
        getattr(self._ways, way)()

    def draw(self) -> h.Node:
        ui, name = self._ui, self.collection.name
        titles = {other: title for other, (title, _path) in own_packs(ui.workspace).items()}
        try:
            pack: Pack | None = self.collection.pack()
        except TenDiceError as error:
            pack, content = None, parts.feedback(str(error), "problem")
        if pack:
            titles[name] = self._drawn_title = pack.title
            content = self._contents(pack)
        return [
            parts.header(
                _("My packs"),
                parts.file_button(ui, _("Open a pack file"), self.upload_pack, ".toml,.json,.txt"),
                ui.button(_("New pack"), self.new_pack),
                ui.button(_("Make a puzzle"), self.make, kind="td-primary"),
            ),
            h.div(".td-mk-packs")[
                h.div(".td-panel.td-stack")[
                    parts.select(_("Pack"), "pack", titles, name, **ui.on(self.choose_pack)),
                    self._fields(pack) if pack else None,
                ],
                h.div(".td-panel.td-stack")[content],
            ],
            self._uses(is_empty=not pack.puzzles) if pack else None,
        ]

    def _fields(self, pack: Pack) -> h.Node:
        live = self._ui.on(self.read, repeatable=True)
        plain = {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        return [
            parts.text_field(_("Name of the pack"), "title", pack.title, maxlength=MAX_TITLE_LENGTH, **live),
            h.label(".td-field")[
                h.span[_("Puzzle codes, one on each line")],
                h.textarea(plain, name="codes", rows=4, maxlength=_LONGEST_PASTE)[self._codes],
            ],
            self._ui.button(_("Add these codes"), self.add_codes),
        ]

    def _contents(self, pack: Pack) -> h.Element:
        ui, total = self._ui, len(pack.puzzles)
        if not total:
            return h.p(".td-soft")[
                _("This pack is empty. Make a puzzle, or add codes. It is saved as soon as it has one.")
            ]
        first = self._first = min(self._first, (total - 1) // _ON_A_PAGE * _ON_A_PAGE)
        self._listed = {puzzle.code: puzzle for puzzle in pack.puzzles[first : first + _ON_A_PAGE]}
        rows = (self._row(code, number, total) for number, code in enumerate(self._listed, first + 1))
        turns = [
            first > 0 and ui.button(_("Earlier puzzles"), self.turn, first - _ON_A_PAGE),
            first + _ON_A_PAGE < total and ui.button(_("Later puzzles"), self.turn, first + _ON_A_PAGE),
        ]
        return parts.scroller(_("The puzzles"), [h.ol[rows], h.div(".td-row.td-centre")[turns]])

    def _row(self, code: str, number: int, total: int) -> h.Element:
        def button(sign: str, label: str, handler: Handler, *by: int, disabled: bool = False) -> h.Element:
            label = label.format(number=number)
            return self._ui.button(sign, handler, code, *by, disabled=disabled, aria_label=label, title=label)

        puzzle = self._listed[code]
        return h.li[
            h.b[number],
            h.div(".td-grow")[layout_text(puzzle), h.br, h.small[small_print(puzzle)]],
            h.div[
                button("↑", _("Move puzzle {number} up"), self.move, -1, disabled=number == 1),
                button("↓", _("Move puzzle {number} down"), self.move, 1, disabled=number == total),
                button("✎", _("Make another like puzzle {number}"), self.make),
                button("✕", _("Take out puzzle {number}"), self.remove),
            ],
        ]

    def _uses(self, *, is_empty: bool) -> h.Element:
        button = partial(self._ui.button, disabled=is_empty)
        return h.div(".td-row")[
            button(_("Play"), self.go, "play", kind="td-primary"),
            button(_("Set as work"), self.go, "set_work", kind="td-primary"),
            button(_("Print"), self.go, "print_sheets", kind="td-primary"),
            button(_("Download"), self.download),
            h.span(".td-grow"),
            self._removed and self._ui.button(_("Undo"), self.undo),
            button(_("Delete the pack"), self.delete_pack, kind="td-quiet"),
        ]


def _puzzles_in(line: str) -> list[Puzzle]:
    """A space may stand inside one code, or between several. A pupil's name and a colon may come first."""
    line = line.rpartition(":")[2]
    try:
        return [from_code(line)]
    except TenDiceError:
        if not all("-" in word for word in line.split()):
            raise
        return [from_code(word) for word in line.split()]
