"""The way to a table: those to join, and the form that starts one."""

from collections.abc import Mapping
from itertools import count

from tendice_edu import markup as h
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import one_of
from tendice_edu.learners.game_tables import TABLE_GAMES, GameTable, GameTables
from tendice_edu.learners.game_tables.room import LONGEST_NAME, table_id, table_name
from tendice_edu.learners.store.names import name_key
from tendice_edu.locales import _
from tendice_edu.screens.catalogue import TILES
from tendice_edu.screens.class_parts.options_form import option_fields
from tendice_edu.screens.together.cards import table_card
from tendice_edu.screens.together.table import TableScreen, visitor
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui
from tendice_edu.words.referee.unsuitable import check_name

# The bookmark of somebody who has left their table, so that a reload does not seat them again.
_LIST = "list"
_MOST_LISTED = 30
_LOOK_SECONDS = 2


class TogetherScreen:
    def __init__(self, ui: Ui, game: str, name: str, options: Mapping[str, str]) -> None:
        self._ui, self._me = ui, visitor(ui.workspace)
        self._tables = GameTables.of(ui.workspace)
        self._game = one_of(game or "dice-pool", _("The game"), TABLE_GAMES)
        self._linked = table_id(self._game, table_name(name)) if name else None
        self._options, self._name = dict(options), ""
        self._at: TableScreen | None = None
        if table := self._tables.find(ui.bookmark):
            self._go_to(table)
        elif name and not ui.bookmark:
            self._open(name)
        else:
            self._show_list()

    def fits_link(self) -> bool:
        return (self._at.table.id if self._at else None) == self._linked

    def look_again(self) -> None:
        if self._at:
            self._at.look_again()

    def _show_list(self) -> None:
        if self._at:
            self._at.close()
        self._at, self._ui.title = None, _("Play together")
        self._ui.step += 1

    def _go_to(self, table: GameTable) -> None:
        self._at = TableScreen(self._ui, table, self._show_list)

    def _open(self, typed: str) -> None:
        name, workspace = table_name(typed), self._ui.workspace
        if (table := self._tables.find(table_id(self._game, name))) is None:
            if workspace.pupil:
                check_name(name, workspace)
            options = self._chosen_options()
            TILES[self._game].arguments(options, workspace)
            table = self._tables.join(self._game, name, options, self._me)
        self._go_to(table)

    def _chosen_options(self) -> dict[str, str]:
        names = (option.name for option in TILES[self._game].options)
        return {name: value for name in names if (value := self._options.get(name, "").strip())}

    def _join(self, chosen: str) -> None:
        if (table := self._tables.find(chosen)) is None:
            raise TenDiceError(_("This table has been closed."))
        self._go_to(table)

    def _read_form(self) -> None:
        self._options |= self._ui.fields
        self._name = self._ui.fields.get("name", "")

    def _choose_game(self, game: str) -> None:
        self._read_form()
        self._game = game

    def _usual_name(self) -> str:
        taken = {name_key(table.name) for table in self._tables.all()}
        names = (_("Table {number}").format(number=number) for number in count(1))
        return next(name for name in names if name_key(name) not in taken)

    def _start_table(self) -> None:
        self._read_form()
        with self._tables.lock:
            name = table_name(self._name.strip() or self._usual_name())
            if self._tables.find(table_id(self._game, name)):
                raise TenDiceError(_("That name is taken. Choose another."))
            self._open(name)
        self._name = ""

    def draw(self) -> h.Node:
        if self._at:
            page = self._at.draw()
            self._ui.bookmark = self._at.table.id
            return page
        self._ui.bookmark = _LIST
        return [
            parts.header(_("Play together")),
            h.div(".td-columns.td-gt-choose")[self._draw_tables(), self._draw_form()],
            # A whole class may be choosing at once, and each would otherwise be drawn at every change.
            self._ui.poll(_LOOK_SECONDS, self.look_again),
        ]

    def _draw_tables(self) -> h.Element:
        tables, key = self._tables.all(), self._me.key
        mine = [table for table in tables if table.player(key)]
        # Whoever the teacher has dealt to one table is not invited to the teacher's others.
        is_dealt = any(table.is_set for table in mine)
        others = [
            one for one in tables if one not in mine and _is_inviting(one) and not (is_dealt and one.is_set)
        ]

        def cards(listed: list[GameTable]) -> h.Element:
            def card(table: GameTable) -> h.Element:
                action = self._ui.on(self._join, table.id)
                return table_card(h.button(".td-home-tile", action, type="button"), table)

            return h.ul(".td-gt-cards")[(h.li(data_id=table.id)[card(table)] for table in listed)]

        others.sort(key=lambda table: table.status == "playing")
        return h.div(".td-panel.td-stack")[
            parts.scroller(
                _("Tables"),
                h.div(".td-stack")[
                    bool(mine) and [h.h3[_("Your tables")], cards(mine)],
                    h.h3[_("Join a table")],
                    cards(others[:_MOST_LISTED])
                    if others
                    else h.p(".td-soft")[_("No table has a free seat. Start one, and friends can join you.")],
                ],
            )
        ]

    def _draw_form(self) -> h.Element:
        ui = self._ui
        games = (
            ui.button(
                _(TILES[game].title),
                self._choose_game,
                game,
                repeatable=True,
                aria_pressed=str(game == self._game).lower(),
            )
            for game in TABLE_GAMES
        )
        values = {"pack": "fr-a1" if ui.voice.language == "en" else "en-a1"} | self._options
        return h.form(".td-panel.td-stack", ui.on(self._start_table))[
            h.h3[_("Start a table")],
            h.div(".td-row", role="group", aria_label=_("The game"))[games],
            h.div(".td-gt-fields", data_id=self._game)[
                parts.text_field(
                    _("The table’s name"),
                    "name",
                    self._name,
                    placeholder=self._usual_name(),
                    maxlength=LONGEST_NAME,
                ),
                option_fields(ui.workspace, TILES[self._game].options, values),
            ],
            h.button(".td-button.td-primary.td-big", type="submit", data_focus=True)[_("Start a table")],
        ]


def _is_inviting(table: GameTable) -> bool:
    return not table.is_full and any(map(table.is_here, table.players))
