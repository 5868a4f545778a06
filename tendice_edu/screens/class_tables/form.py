"""The form that deals a class into tables in one step."""

from collections.abc import Callable
from itertools import count

from tendice_edu import markup as h
from tendice_edu.chance import Chance
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import one_of, whole_number
from tendice_edu.learners.classroom import Classroom, Member
from tendice_edu.learners.game_tables import TABLE_GAMES, GameTables
from tendice_edu.learners.groups import Groups
from tendice_edu.locales import _
from tendice_edu.screens.catalogue import TILES
from tendice_edu.screens.class_parts.audience import tick_boxes, ticked
from tendice_edu.screens.class_parts.options_form import option_fields
from tendice_edu.screens.class_parts.setting import try_out
from tendice_edu.screens.class_tables.dealing import Deal, Seated, number_level, word_level
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

_TABLE_SIZE = 4


def _ways() -> dict[str, str]:
    return {
        "random": _("At random"),
        "groups": _("By groups"),
        "mixed": _("Mixed levels"),
        "like": _("Like levels"),
    }


def free_name(tables: GameTables) -> str:
    """A group's name might tell the class who is thought weak, so tables have numbers."""
    taken = {table.name.casefold() for table in tables.all()}
    names = (_("Table {number}").format(number=number) for number in count(1))
    return next(name for name in names if name.casefold() not in taken)


class DealForm:
    """It keeps its choices, and who is absent, for the next deal."""

    def __init__(self, ui: Ui, tables: GameTables, chance: Chance, done: Callable[[], None]) -> None:
        self._ui, self._tables, self._chance, self._done = ui, tables, chance, done
        self._classroom = Classroom.of(ui.workspace)
        self._game, self._way, self._size = next(iter(TABLE_GAMES)), "random", _TABLE_SIZE
        self._options: dict[str, str] = {}
        self._absent, self._unused_groups = set[str](), set[str]()
        self.look_again()

    def look_again(self) -> None:
        self._everyone, self._groups = self._classroom.members(), Groups(self._classroom).all()

    def _sizes(self) -> range:
        rules = TABLE_GAMES[self._game]
        return range(max(2, rules.fewest), rules.most + 1)

    def _read_choices(self) -> None:
        fields = self._ui.fields
        if self._way == "groups":
            self._unused_groups = {group.id for group in self._groups if f"group-{group.id}" not in fields}
        self._absent = {member.key for member in self._everyone} - ticked(fields, self._everyone)
        self._game = one_of(fields.get("game"), _("The game"), TABLE_GAMES)
        self._way = one_of(fields.get("way"), _("Who sits together"), _ways())
        size = whole_number(fields.get("size"), _("Pupils at a table"), 1, 100)
        self._size = size if size in self._sizes() else _TABLE_SIZE
        given = ((option.name, fields.get(option.name, "").strip()) for option in TILES[self._game].options)
        self._options = {name: value for name, value in given if value}

    def _deal(self) -> None:
        self._read_choices()
        workspace, activity, tables = self._ui.workspace, TILES[self._game], self._tables
        try_out(workspace, activity, activity.arguments(self._options, workspace))
        if not (pupils := [one for one in self._classroom.members() if one.key not in self._absent]):
            raise TenDiceError(_("Tick at least one pupil."))
        seated = self._share_out(pupils)
        for table in {table for pupil in pupils for table in tables.of_player(pupil.key) if table.is_set}:
            tables.close(table.id)
        for members in seated:
            table = tables.make(self._game, free_name(tables), self._options, members)
            # A teacher who asks for pairs does not want two computers with each.
            table.fill(self._size >= table.rules.usual)
        self._done()

    def _share_out(self, pupils: list[Member]) -> Seated:
        deal = Deal(TABLE_GAMES[self._game], self._size, self._chance)
        if self._way == "random":
            return deal.at_random(pupils)
        if self._way == "groups":
            return deal.by_groups(pupils, (one for one in self._groups if one.id not in self._unused_groups))
        level = number_level if self._game == "dice-pool" else word_level
        return deal.by_level(
            pupils, lambda pupil: level(self._classroom.learner(pupil)), mixed=self._way == "mixed"
        )

    def draw(self) -> h.Node:
        ui = self._ui
        if not self._everyone:
            return h.p(".td-panel")[_("This class has no pupils yet. Add them on the Pupils page.")]
        change = ui.on(self._read_choices, repeatable=True)
        games = {name: _(TILES[name].title) for name in TABLE_GAMES}
        sizes = {size: str(size) for size in self._sizes()}
        here = {member.key for member in self._everyone} - self._absent
        is_at_play = any(table.is_set and table.status == "playing" for table in self._tables.all())
        warning = _("A new deal ends the games that these pupils are playing at your tables.")
        return h.form(".td-stack", ui.on(self._deal))[
            h.div(".td-ct-form")[
                h.div(".td-panel.td-stack")[
                    h.div(".td-ct-fields")[
                        parts.select(_("Game"), "game", games, self._game, **change),
                        parts.select(_("Pupils at a table"), "size", sizes, self._size, **change),
                        parts.select(_("Who sits together"), "way", _ways(), self._way, **change),
                        option_fields(ui.workspace, TILES[self._game].options, self._options),
                    ],
                    self._draw_way(),
                ],
                h.div(".td-panel.td-stack")[
                    h.h3[_("Who is here? Untick anyone who is absent.")], tick_boxes(self._everyone, here)
                ],
            ],
            h.div(".td-row.td-centre")[
                h.button(".td-button.td-primary.td-big", type="submit")[_("Deal the class")],
                is_at_play and parts.feedback(warning),
            ],
        ]

    def _draw_way(self) -> h.Node:
        if self._way == "random":
            return None
        if self._way != "groups":
            return h.small[_("Levels come from the pupils’ records, and are shown to nobody.")]
        boxes = [
            parts.checkbox(group.name, f"group-{group.id}", group.id not in self._unused_groups)
            for group in self._groups
        ]
        return [
            h.div(".td-row")[boxes],
            h.small[_("Pupils in no group are dealt at random. You make groups under Assignments.")],
        ]
