"""The maker's three forms. Each keeps what was typed, and checks it only when it is asked for."""

from dataclasses import replace

from tendice_edu import markup as h
from tendice_edu.arithmetic.facts import TABLES
from tendice_edu.arithmetic.notation import tables_text
from tendice_edu.chance import Chance
from tendice_edu.errors import TenDiceError
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.store.names import name_key
from tendice_edu.learners.store.roster import Roster
from tendice_edu.locales import LANGUAGES, _, ngettext, voice
from tendice_edu.printing.pdf.paper import PAPERS, parse_paper
from tendice_edu.printing.worksheets.orders import FACTS, Chosen, Source, TableFacts, chosen_pack
from tendice_edu.printing.worksheets.style import Style, parse_style, usual_title
from tendice_edu.puzzles.display import faces_text
from tendice_edu.puzzles.generator.recipe import Recipe
from tendice_edu.puzzles.packs.pack import load_pack, read_pack
from tendice_edu.puzzles.packs.titles import SINGLE_TABLES, TITLES
from tendice_edu.puzzles.puzzle import LEVELS
from tendice_edu.screens.class_parts.address import class_address
from tendice_edu.screens.class_parts.audience import Audience
from tendice_edu.screens.list_parts.preview import chosen_roles, class_preview
from tendice_edu.screens.puzzle_parts.options import PuzzleOptions
from tendice_edu.screens.puzzle_parts.own_packs import own_pack, own_packs
from tendice_edu.spreadsheets.class_list import ClassList, parse_class_list, understand_class
from tendice_edu.spreadsheets.files import ACCEPT
from tendice_edu.spreadsheets.roles import Roles
from tendice_edu.ui import parts
from tendice_edu.ui.session import Attributes, Ui

_NEW, _UPLOADED = "", "uploaded"


class Form:
    """`typed` holds the text fields and selects, and `ticked` the checkboxes."""

    def __init__(self, ui: Ui, typed: dict[str, str], ticked: dict[str, bool]) -> None:
        self._ui, self.typed, self.ticked = ui, typed, ticked

    def read(self) -> None:
        """Take in the fields. This form must be the one on show."""
        fields = self._ui.fields
        self.typed |= {name: fields[name] for name in self.typed if name in fields}
        self.ticked = {name: name in fields for name in self.ticked}

    def draw(self) -> h.Node:
        raise NotImplementedError

    def _live(self) -> Attributes:
        return self._ui.on(self.read, repeatable=True)

    def _number(self, label: str, name: str, **attributes: str) -> h.Element:
        return parts.text_field(
            label, name, self.typed[name], inputmode="numeric", **attributes, **self._live()
        )

    def _select(self, label: str, name: str, options: dict[str, str]) -> h.Element:
        return parts.select(label, name, options, self.typed[name], **self._live())

    def _checkbox(self, label: str, name: str) -> h.Element:
        return parts.checkbox(label, name, self.ticked[name], **self._live())


class PuzzlesForm(Form):
    """`proposed` is the count that fits one page. It is used while none is typed."""

    def __init__(self, ui: Ui, seed: int) -> None:
        super().__init__(ui, {"source": _NEW, "rise": "", "count": "", "seed": str(seed), "table": "2"}, {})
        self.proposed: int | None = None
        self._options = PuzzleOptions(ui)
        self._uploaded: Chosen | None = None
        self._seeds = Chance(seed, "maker")

    def start_from(self, source: Source, count: int | None) -> None:
        self.typed["count"] = str(count or "")
        if isinstance(source, TableFacts):
            self.typed |= {"source": FACTS, "table": ",".join(map(str, source.tables))}
        elif isinstance(source, Recipe):
            self._options.start_from(source)
            self._set_levels(source.levels)
        elif source.pack in TITLES:
            self.typed["source"] = source.pack
        else:
            self._uploaded, self.typed["source"] = source, _UPLOADED

    def _set_levels(self, levels: tuple[int, ...]) -> None:
        rises = len(levels) == levels[-1] - levels[0] + 1 > 1
        self._options.set_levels(levels[:1] if rises else levels)
        self.typed["rise"] = str(levels[-1]) if rises else ""

    def _shift(self, by: int) -> None:
        self.read()
        if isinstance(source := self.source(), Recipe):
            levels = sorted({min(max(level + by, LEVELS[0]), LEVELS[-1]) for level in source.levels})
            self._set_levels(tuple(levels))
            self._ui.announce(f"{_('Level')} {faces_text(levels)}")

    def read(self) -> None:
        before = self.typed["source"]
        super().read()
        self._options.change_options()
        if self.typed["source"] != before:
            self.typed["count"] = ""
            if before == _NEW and (tables := self._options.recipe().tables):
                self.typed["table"] = str(tables[0])
            elif before in SINGLE_TABLES:
                self.typed["table"] = before.removeprefix("table-")

    def source(self) -> Source:
        name = self.typed["source"]
        if name == FACTS:
            chosen = self.typed["table"].split(",")
            return TableFacts(tuple(one for one in TABLES if str(one) in chosen) or (TABLES[0],))
        # Only a name from the list is looked up, so that no field can name a file.
        if name in TITLES:
            return chosen_pack(load_pack(name), name)
        if name == _UPLOADED and self._uploaded:
            return self._uploaded
        if own := own_packs(self._ui.workspace).get(name):
            return chosen_pack(own_pack(own[1]), own[1].name)
        recipe = self._options.recipe()
        top = next((level for level in LEVELS if str(level) == self.typed["rise"]), 0)
        return replace(recipe, levels=tuple(range(recipe.levels[0], top + 1)) or recipe.levels)

    def _upload_pack(self) -> None:
        if upload := self._ui.upload:
            pack = read_pack(upload.content, upload.name)
            self._uploaded = chosen_pack(pack, pack.name)
            self.typed |= {"source": _UPLOADED, "count": ""}

    def next_seed(self) -> None:
        self.typed["seed"] = str(self._seeds.below(10**6))

    def _shuffle(self) -> None:
        self.read()
        self.next_seed()
        self._ui.announce(_("The sheet has new puzzles."))

    def draw(self) -> h.Node:
        ui = self._ui
        sources = {_NEW: _("New puzzles"), FACTS: _("All the facts of a table")}
        sources |= {name: title for name, (title, _path) in own_packs(ui.workspace).items()}
        sources |= {name: _(title) for name, title in TITLES.items()}
        if self._uploaded:
            sources[_UPLOADED] = self._uploaded.title or _("The puzzles")
        origin = h.div(".td-wm-pair")[
            self._select(_("Take them from"), "source", sources),
            parts.file_button(ui, _("Upload a pack"), self._upload_pack, ".toml,.json,.txt"),
        ]
        try:
            source = self.source()
        except TenDiceError:
            return origin  # The cause stands where the preview would be.
        if isinstance(source, TableFacts):
            tables = {str(table): TableFacts((table,)).title for table in TABLES}
            if source.tables[1:]:
                tables[self.typed["table"]] = tables_text(source.tables)
            return [origin, h.div(".td-wm-pair")[self._select(_("Times table"), "table", tables)]]
        rise: h.Node = None
        steps = []
        if isinstance(source, Recipe):
            higher = {
                str(level): _("Up to level {level}").format(level=level)
                for level in LEVELS[source.levels[0] :]
            }
            rise = self._select(_("Get harder down the sheet"), "rise", {"": _("No"), **higher})
            details = self._options.draw()
            steps = [
                ui.button(label, self._shift, by, repeatable=True, disabled=source.levels == (end,))
                for label, by, end in ((_("Easier"), -1, LEVELS[0]), (_("Harder"), 1, LEVELS[-1]))
            ]
        else:
            size = len(source.puzzles)
            details = h.p[
                ngettext("This pack has {count} puzzle.", "This pack has {count} puzzles.", size).format(
                    count=size
                )
            ]
        fitting = _("{count} (suggested)").format(count=self.proposed) if self.proposed else ""
        return [
            origin,
            h.div[details],
            h.div(".td-wm-pair")[self._number(_("Puzzles on a sheet"), "count", placeholder=fitting), rise],
            h.div(".td-wm-again")[
                self._number(_("Seed, to make a sheet again"), "seed"),
                steps,
                ui.button(_("Other puzzles"), self._shuffle, repeatable=True),
            ],
        ]


class ClassForm(Form):
    """With `names_class`, the sheets start with the classroom's names on them, if it has any."""

    def __init__(self, ui: Ui, classroom: Classroom, names_class: bool) -> None:
        super().__init__(ui, {"names": "", "sheets": ""}, {"same": False})
        self._known: tuple[str, ClassList | None] = ("", None)
        self._checking: tuple[bytes, str] | None = None
        self._classroom, self.audience = classroom, Audience(ui, classroom)
        self._from_class = names_class and bool(self.audience.everyone)

    def pupils(self) -> list[tuple[str, str | None]]:
        """Return the name for each named sheet, and the key of the pupil whom it is known to mean."""
        if self._from_class:
            if not (members := self.audience.members()):
                raise TenDiceError(_("Tick at least one pupil."))
            return [(member.name, member.key) for member in members]
        keys = {name_key(member.name): member.key for member in self.audience.everyone}
        found = self.class_list()
        return [(name, keys.pop(name_key(name), None)) for name in found.names] if found else []

    def read_sheets(self) -> None:
        self.typed["sheets"] = self._ui.fields.get("sheets", self.typed["sheets"])

    def sheets_field(self) -> h.Element:
        """It also stands beside the download, on the first tab."""
        return parts.text_field(
            _("Number of sheets"),
            "sheets",
            self.typed["sheets"],
            inputmode="numeric",
            placeholder=str(len(self._known_pupils()) or 1),
            **self._ui.on(self.read_sheets, repeatable=True),
        )

    def _known_pupils(self) -> list[tuple[str, str | None]]:
        try:
            return self.pupils()
        except TenDiceError:
            return []  # The cause stands where the preview would be.

    def _name_from(self, the_class: int) -> None:
        self.read()
        self._from_class = bool(the_class)

    def _add_names(self) -> None:
        self.read()
        roster = Roster(self._classroom.folder)
        for name in [name for name, key in self.pupils() if key is None]:
            roster.open(name).journal.change()
        self.audience.look_again()
        self._ui.notify(_("These names are now in your class, and their sheets can be marked."), "good")

    def class_list(self) -> ClassList | None:
        text = "" if self._from_class else self.typed["names"].strip()
        if text != self._known[0]:
            self._known = (text, parse_class_list(text) if text else None)
        return self._known[1]

    def _upload_names(self) -> None:
        self.read()
        if upload := self._ui.upload:
            self._read_upload(upload.content, upload.name, None)

    def _read_upload(self, content: bytes, name: str, roles: Roles | None) -> None:
        found = understand_class(content, name, roles)
        self.typed["names"] = "\n".join(found.names)
        self._known = (self.typed["names"], found)
        has_choice = found.preview and (
            found.preview.doubts or roles or len(found.preview.headings) > len(found.preview.roles)
        )
        self._checking = (content, name) if has_choice else None
        self._ui.announce(_names_text(len(found.names)))

    def _change_columns(self) -> None:
        if self._checking and (found := self._known[1]) and found.preview:
            self._read_upload(*self._checking, chosen_roles(found.preview, self._ui.fields))

    def _accept(self) -> None:
        self._checking = None

    def draw(self) -> h.Node:
        if self._checking and (found := self._known[1]) and found.preview:
            return [
                h.input(type="checkbox", name="same", checked=self.ticked["same"], hidden=True),
                class_preview(found.preview, **self._ui.on(self._change_columns)),
                h.div(".td-row")[
                    self._ui.button(_("That is right"), self._accept),
                    h.span(".td-soft")[_names_text(len(found.names))],
                ],
            ]
        sources = (
            self._ui.button(
                label,
                self._name_from,
                int(the_class),
                repeatable=True,
                aria_pressed=str(the_class == self._from_class).lower(),
            )
            for label, the_class in ((_("Names from the class"), True), (_("Other names, or none"), False))
        )
        return [
            h.div(".td-wm-pair")[sources] if self.audience.everyone else None,
            parts.scroller(_("Names"), self.audience.draw())
            if self._from_class
            else self._typed_names(self._known_pupils()),
            h.div(".td-wm-pair")[
                self.sheets_field(),
                self._checkbox(_("The same puzzles for everyone"), "same"),
            ],
        ]

    def _typed_names(self, pupils: list[tuple[str, str | None]]) -> h.Node:
        plain = {"autocomplete": "off", "spellcheck": "false"}
        rows = 4 if self.audience.everyone else 6
        can_add = not self._classroom.is_served and any(key is None for _name, key in pupils)
        return [
            h.label(".td-field")[
                h.span[_("Type or paste the names, one on each line")],
                h.textarea(self._live(), plain, name="names", rows=rows)[self.typed["names"]],
            ],
            h.div(".td-row")[
                parts.file_button(self._ui, _("Upload a class list"), self._upload_names, ACCEPT),
                h.span(".td-soft")[_names_text(len(pupils)) if pupils else _("Text, CSV or Excel")],
                self._ui.button(_("Add to my class"), self._add_names) if can_add else None,
            ],
        ]


def _names_text(count: int) -> str:
    return ngettext("{count} name", "{count} names", count).format(count=count)


class PageForm(Form):
    def __init__(self, ui: Ui) -> None:
        typed = {"title": "", "key": "answers", "paper": parse_paper(None), "language": voice().language}
        typed["address"] = class_address(ui) or ""
        super().__init__(ui, typed, {"codes": True, "large_print": False, "two_sided": True})

    def style(self, pack_title: str | None) -> Style:
        typed, ticked = self.typed, self.ticked
        title = typed["title"].strip() or pack_title
        return parse_style(
            title,
            typed["paper"],
            typed["key"],
            ticked["codes"],
            ticked["large_print"],
            not ticked["two_sided"],
            typed["address"],
        )

    def draw(self) -> h.Node:
        keys = {"answers": _("Answers"), "worked": _("Worked answers"), "none": _("No key")}
        return [
            h.div(".td-wm-pair")[
                parts.text_field(
                    _("Title"), "title", self.typed["title"], placeholder=usual_title(), **self._live()
                ),
                self._select(_("Answer key"), "key", keys),
            ],
            h.div(".td-wm-pair")[
                self._select(_("Paper"), "paper", PAPERS),
                self._select(_("Language of the pages"), "language", LANGUAGES),
            ],
            parts.text_field(
                _("The class’s address, for a QR code on each page"),
                "address",
                self.typed["address"],
                inputmode="url",
                **self._live(),
            ),
            h.div[
                self._checkbox(_("Large print"), "large_print"),
                self._checkbox(_("Print the codes that open hints on a screen"), "codes"),
                self._checkbox(_("Add blank backs, for printing on both sides"), "two_sided"),
            ],
        ]
