"""The teacher's page of a served class's tables: deal them, watch them, and clear them away."""

from tendice_edu import markup as h
from tendice_edu.chance import Chance, seed_or_drawn
from tendice_edu.errors import TenDiceError
from tendice_edu.learners.classroom import Classroom, Member
from tendice_edu.learners.game_tables import GameTable, GameTables, Player
from tendice_edu.locales import N_, _, ngettext
from tendice_edu.screens.catalogue import TILES
from tendice_edu.screens.class_parts.news import News
from tendice_edu.screens.class_tables.form import DealForm, free_name
from tendice_edu.screens.together.cards import status_text
from tendice_edu.screens.together.table import start
from tendice_edu.screens.wall.frame import frame
from tendice_edu.ui import parts
from tendice_edu.ui.session import Screen, Ui

_LIST, _FORM, _WALL = "", "deal", "wall"
# More than these would be too small to read from the back.
_ON_THE_WALL = 12
_PROGRESS = {
    "dice-pool": N_("Rounds done: {done} of {total}"),
    "word-grid": N_("Dice placed: {done} of {total}"),
    "word-teams": N_("Leading team: step {done} of {total}"),
}


def class_tables(ui: Ui, *, seed: int | None = None) -> Screen:
    ui.title = _("Game tables")
    return TablesScreen(ui, GameTables.of(ui.workspace), Chance(seed_or_drawn(seed), "tables"))


class TablesScreen:
    """The bookmark is its page. `_clearing` are the tables that wait for the teacher's second word."""

    def __init__(self, ui: Ui, tables: GameTables, chance: Chance) -> None:
        self._ui, self._tables, self._news = ui, tables, News(ui)
        self._form = DealForm(ui, tables, chance, self._to_list)
        self._clearing: list[GameTable] = []
        self._first = 0
        ui.saves_in.add(tables.folder)
        tables.watch(self._news.hear)

    def fits_link(self) -> bool:
        """A second tab must not share its page with the one on the projector."""
        return False

    def look_again(self) -> None:
        self._form.look_again()

    def _go(self, page: str) -> None:
        self._ui.bookmark, self._clearing, self._first = page, [], 0
        self._form.look_again()

    def _to_list(self) -> None:
        self._go(_LIST)

    def _start_all(self) -> None:
        for table in self._tables.all():
            try:
                if table.status == "waiting":
                    start(table, self._ui.workspace)
            except TenDiceError as error:
                self._ui.notify(_("{label}: {value}").format(label=table.name, value=error))

    def _unseated(self) -> list[Member]:
        seated = {player.key for table in self._tables.all() for player in table.players}
        return [member for member in Classroom.of(self._ui.workspace).members() if member.key not in seated]

    def _give_seat(self) -> None:
        """Seat a latecomer at the smallest of the dealt tables, or at a new one if those are full."""
        tables, key = self._tables, self._ui.fields.get("latecomer")
        dealt = [table for table in tables.all() if table.is_set]
        if not dealt or (member := next((one for one in self._unseated() if one.key == key), None)) is None:
            return
        table = min(dealt, key=lambda one: (one.is_full, len(one.players)))
        if table.is_full:
            table = tables.make(table.game, free_name(tables), table.options)
        tables.seat(table, member, member.key)
        self._ui.notify(_("{name} sits at {table}.").format(name=member.name, table=table.name), "good")

    def _clear(self, table_id: str) -> None:
        """With no table named, clear them all. Only a game in play is worth a question."""
        self._clearing = [table for table in self._tables.all() if table_id in ("", table.id)]
        if all(table.status != "playing" for table in self._clearing):
            self._clear_for_good()

    def _clear_for_good(self) -> None:
        for table in self._clearing:
            self._tables.close(table.id)
        self._clearing = []

    def _more_tables(self) -> None:
        self._first += _ON_THE_WALL

    def draw(self) -> h.Node:
        ui, tables = self._ui, self._tables.all()
        if not tables or ui.bookmark == _FORM:
            back = bool(tables) and ui.button(_("Back"), self._to_list)
            return [parts.header(ui.title, back), self._form.draw()]
        if self._clearing:
            return self._draw_question()
        if ui.bookmark == _WALL:
            self._first *= self._first < len(tables)
            return frame(
                h.ul(".td-ct-tables")[map(_card, tables[self._first :][:_ON_THE_WALL])],
                len(tables) > _ON_THE_WALL and ui.button(_("More tables"), self._more_tables),
                ui.button(_("Back"), self._to_list),
            )
        is_waiting = any(table.status == "waiting" for table in tables)
        return [
            parts.header(
                ui.title,
                is_waiting and ui.button(_("Start all"), self._start_all, kind="td-primary"),
                ui.button(_("All on the wall"), self._go, _WALL),
                ui.button(_("Deal again"), self._go, _FORM),
                ui.button(_("Clear all"), self._clear, "", kind="td-quiet"),
            ),
            h.ul(".td-ct-tables")[(_card(table, self._buttons(table)) for table in tables)],
            any(table.is_set for table in tables) and self._draw_latecomers(),
        ]

    def _draw_latecomers(self) -> h.Node:
        names = {member.key: member.name for member in self._unseated()}
        return (
            bool(names)
            and h.form(".td-row.td-bottom", self._ui.on(self._give_seat))[
                parts.select(_("Has somebody come late?"), "latecomer", names, None),
                h.button(".td-button", type="submit")[_("Give a seat")],
            ]
        )

    def _buttons(self, table: GameTable) -> h.Element:
        def named(label: str) -> str:
            return f"{label}: {table.name}"

        show, clear = _("On the wall"), _("Clear away")
        return h.div(".td-row")[
            h.a(".td-button", href=f"wall?table={table.id}", aria_label=named(show))[show],
            self._ui.button(clear, self._clear, table.id, kind="td-quiet", aria_label=named(clear)),
        ]

    def _draw_question(self) -> h.Node:
        playing = sum(table.status == "playing" for table in self._clearing) or 1
        question = ngettext(
            "End {count} game that is in play?", "End {count} games that are in play?", playing
        )
        return h.div(".td-panel.td-stack.td-centre.td-round-card")[
            parts.prompt(question.format(count=playing)),
            h.p[_("What the pupils have done stays in their records.")],
            h.div(".td-row")[
                self._ui.button(_("Clear away"), self._clear_for_good),
                self._ui.button(_("Let them play on"), self._to_list, kind="td-primary", data_focus=True),
            ],
        ]


def _card(table: GameTable, buttons: h.Node = None) -> h.Element:
    done, total = table.progress
    is_playing = table.status == "playing"
    state = _(_PROGRESS[table.game]).format(done=done, total=total) if is_playing else status_text(table)
    return h.li(".td-panel.td-stack", data_id=table.id)[
        h.div(".td-header")[h.h3[table.name], buttons and h.small[_(TILES[table.game].title)]],
        h.ul(".td-ct-players")[(_player(table, player) for player in table.players)],
        h.div(".td-ct-state")[h.span(aria_hidden="true")[parts.progress(done, total, state)], h.b[state]],
        buttons,
    ]


def _player(table: GameTable, player: Player) -> h.Element:
    if table.status == "playing" and table.is_stood_in(player):
        note = _("computer plays")
    else:
        note = "" if table.is_here(player) or table.status == "finished" else _("not here")
    return h.li(class_={"td-ct-away": note})[player.name, note and h.small[f" ({note})"]]
