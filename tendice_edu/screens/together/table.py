"""One table on one device: its players before a game, and then the game's own screen."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from tendice_edu import markup as h
from tendice_edu.errors import TenDiceError
from tendice_edu.games.match import Match
from tendice_edu.games.opening import FOR_SCREEN
from tendice_edu.inputs import person_name
from tendice_edu.learners.classroom import Classroom, Member
from tendice_edu.learners.game_tables import GameTable, GameTables, Player
from tendice_edu.learners.game_tables.table import NO_PUPIL, TableFull
from tendice_edu.learners.store.names import name_key
from tendice_edu.locales import _, listing
from tendice_edu.screens.catalogue import TILES
from tendice_edu.screens.game_screen import GameScreen
from tendice_edu.screens.together import seats
from tendice_edu.screens.together.waits import Remedy, Wait, is_missed, waits
from tendice_edu.screens.word_parts.pack_choice import PackChoice
from tendice_edu.screens.word_puzzles.detour import Detour
from tendice_edu.ui import parts
from tendice_edu.ui.session import Handler, Ui
from tendice_edu.words.referee.unsuitable import check_name
from tendice_edu.workspace import Workspace

_LONGEST_GUEST = 40


def visitor(workspace: Workspace) -> Member:
    if workspace.pupil:
        return Member(workspace.own.name, workspace.pupil)
    which = "" if workspace.own == workspace.shared else f"-{workspace.own.name}"
    return Member(f"{NO_PUPIL}teacher{which}", _("Teacher"))


def start(table: GameTable, workspace: Workspace, seed: int | None = None) -> None:
    options = {name: value for name, value in table.options.items() if name not in FOR_SCREEN[table.game]}
    table.start(TILES[table.game].arguments(options, workspace), seed)


class TableScreen:
    """The visitor sits down if there is a `way_out`. Without one this is the view with no seats.

    `_page` is "game", "players" or "friend". `_inner` is the game's screen, for the seats in `_held`.
    """

    def __init__(self, ui: Ui, table: GameTable, way_out: Callable[[], None] | None = None) -> None:
        self._ui, self.table, self._way_out = ui, table, way_out
        self._tables = GameTables.of(ui.workspace)
        self._me = visitor(ui.workspace) if way_out else Member("", "")
        self._inner: GameScreen[Any, Any, Any] | None = None
        self._held: dict[int, str] = {}
        self._page, self._news = "game", ""
        self._is_open, self._detour = True, Detour(ui)
        ui.saves_in.add(table.path.parent)
        ui.title = _(TILES[table.game].title)
        table.watch(self._hear)
        self.look_again()

    def is_seen(self) -> bool:
        return self._is_open and self._ui.is_seen()

    def look_again(self) -> None:
        """The page has been opened, or has found the server again."""
        if self._way_out:
            try:
                with suppress(TableFull):
                    self._sit_down()
            except TenDiceError as error:
                self._ui.notify(str(error))
        self._follow()

    def close(self) -> None:
        self._is_open = False
        self._ui.saves_in.discard(self.table.path.parent)
        if self._inner:
            self._inner.leave()

    def _hear(self) -> None:
        if self._is_open:
            self._ui.later(self._follow)

    @property
    def _mine(self) -> list[Player]:
        return [player for player in self.table.players if player.device == self._me.key]

    def _follow(self) -> None:
        table = self.table
        if not self._is_open:
            return
        if table.is_closed and self._way_out:
            self._ui.notify(_("This table has been closed."), "info")
            self._way_out()
            return
        match, held = table.seats_at(self._me.key)
        keys = {seat: player.key for seat, player in held.items()}
        if match and not (self._inner and self._inner.match is match and keys == self._held):
            self._open_game(match, held)
            self._held = keys
        self._tell_news()

    def _open_game(self, match: Match[Any, Any, Any], held: dict[int, Player]) -> None:
        ui, table = self._ui, self.table
        if self._inner is None or self._inner.match is not match:
            self._detour.close()
            # Somebody else's finished game is no welcome.
            self._page = "players" if match.outcome and self._way_out and not held else "game"
        if earlier := self._inner:
            self._inner = None
            earlier.leave()
        room, activity = Classroom.of(ui.workspace), TILES[table.game]
        learners = {
            seat: room.learner(Member(player.key, player.name)) if player.is_pupil else None
            for seat, player in held.items()
        }
        own = activity.arguments(
            {name: table.options.get(name, "") for name in FOR_SCREEN[table.game]}, ui.workspace
        )
        screen = activity.opener()(ui, game=match, seats=learners, **own)
        assert isinstance(screen, GameScreen)
        if self._way_out:
            screen.table_button, screen.table_again = self._draw_table_button, self._draw_again
        self._inner = screen
        ui.step += 1

    def _tell_news(self) -> None:
        table = self.table
        news = " ".join(wait.text for wait in self._waits())
        if table.match is None:
            names = listing([player.name for player in table.players if table.is_here(player)])
            news = names and _("At the table: {names}.").format(names=names)
        if news and news != self._news:
            self._ui.announce(news)
        self._news = news

    def _sit_down(self) -> None:
        self._come_back()
        self._tables.seat(self.table, self._me, self._me.key)

    def _leave_table(self) -> None:
        assert self._way_out
        self._is_open = False
        self._tables.leave(self.table, self._me.key)
        self._way_out()

    def _go_back(self) -> None:
        assert self._way_out
        self._way_out()

    def _show_page(self, page: str) -> None:
        self._page = page

    def _start_game(self) -> None:
        start(self.table, self._ui.workspace)

    def _start_same_deal(self) -> None:
        assert self._inner
        start(self.table, self._ui.workspace, self._inner.seen.seed)

    def _fill_seats(self) -> None:
        self.table.fill("fills" in self._ui.fields)

    def _mix_teams(self) -> None:
        self.table.mix()

    def _stand_in(self, key: str) -> None:
        if (player := self.table.player(key)) and is_missed(self.table, player):
            self.table.stand_in(key)

    def _wait_for(self, key: str) -> None:
        self.table.stand_in(key, False)

    def _come_back(self) -> None:
        self.table.attend(self._me.key, self)

    def _add_friend(self) -> None:
        fields, workspace = self._ui.fields, self._ui.workspace
        if code := fields.get("code", "").strip():
            friend = self._tables.with_code(code, self._me.key)
        else:
            name = person_name(fields.get("friend", "")[:_LONGEST_GUEST])
            if workspace.pupil:
                check_name(name, workspace)
            if any(name_key(player.name) == name_key(name) for player in self.table.players):
                message = _("“{name}” is at this table already. Type their personal code, or another name.")
                raise TenDiceError(message.format(name=name))
            friend = Member(NO_PUPIL + secrets.token_hex(4), name)
        self._tables.seat(self.table, friend, self._me.key)
        self._page = "players"

    def _remove_friend(self, key: str) -> None:
        if (friend := self.table.player(key)) is None or friend.device != self._me.key:
            return
        # A pupil keeps their seat, for a device of their own.
        if friend.is_pupil and (self.table.is_set or self.table.status == "playing"):
            self.table.sit(key, friend.name, key)
        else:
            self._tables.leave(self.table, key)

    def _warm_up(self) -> None:
        ui, room = self._ui, Classroom.of(self._ui.workspace)
        given = TILES[self.table.game].arguments(self.table.options, ui.workspace)
        choice = PackChoice(ui, given.get("pack"), given.get("topics"), given.get("translations"))
        learners = [room.learner(Member(one.key, one.name)) for one in self._mine if one.is_pupil]
        self._detour.warm_up(choice, learners, given.get("pictures") is not False)

    def _acted(self, handler: Handler, *arguments: object) -> None:
        self.table.note_action(self._me.key)
        handler(*arguments)

    def draw(self) -> h.Node:
        ui = self._ui
        if self.table.is_closed:
            return parts.prompt(_("This table has been closed."))
        if (warm_up := self._detour.draw()) is not None:
            page: h.Node = warm_up
        elif self._page == "friend":
            page = self._draw_friend()
        elif self._inner and self._page == "game":
            # Both places stay, so that the game is not drawn afresh when somebody comes or goes.
            page = [self._draw_waits(), h.div(".td-stack.td-gt-game")[self._inner.draw()]]
        else:
            page = self._draw_players()
        if self._way_out:
            for name, offer in ui.offers.items():
                ui.offers[name] = offer._replace(handler=partial(self._acted, offer.handler))
        return page

    def _waits(self) -> list[Wait]:
        return list(waits(self.table, self._me.key)) if self.table.status == "playing" else []

    def _draw_waits(self) -> h.Element:
        def button(remedy: Remedy) -> h.Element:
            return self._ui.button(remedy.label, getattr(self, f"_{remedy.action}"), *remedy.keys)

        said = [(h.b[wait.text], map(button, wait.remedies)) for wait in self._waits()]
        return h.div(".td-gt-waits", hidden=not said)[said]

    def _draw_table_button(self) -> h.Element:
        return self._ui.button(_("Players"), self._show_page, "players", kind="td-quiet")

    def _draw_again(self) -> h.Element:
        return self._ui.button(_("Play again"), self._show_page, "players", kind="td-primary")

    def _draw_players(self) -> h.Node:
        table, button, mine = self.table, self._ui.button, self._mine
        is_playing, is_in = table.status == "playing", table.player(self._me.key) is not None
        if is_playing:
            said = _("The game has begun.")
        elif mine:
            said = _("Anyone can press Start when you are all here.")
        else:
            said = (
                _("This table is full. You are watching.")
                if table.is_full and self._way_out
                else _("Waiting to start")
            )
        return h.div(".td-stack.td-gt-lobby")[
            parts.header(
                table.name,
                seats.draw_options(table, self._ui.workspace),
                self._way_out and button(_("Other tables"), self._go_back, kind="td-quiet"),
                is_in and button(_("Leave the table"), self._leave_table, kind="td-quiet"),
            ),
            h.div[
                table.has_lost_its_game
                and parts.feedback(_("The last game’s file was damaged. Start a new game."), "problem")
            ],
            seats.draw_seats(table, self._me.key, self._draw_seat_button),
            parts.prompt(said),
            h.div(".td-row.td-centre")[self._way_out and self._draw_choices()],
            h.div(".td-row.td-centre")[self._way_out and self._draw_ways_on()],
        ]

    def _draw_seat_button(self, player: Player) -> h.Node:
        button, mine = self._ui.button, self._mine
        if player in mine and player.key != self._me.key:
            label = _("Take {name} off this device").format(name=player.name)
            return button(_("Take off"), self._remove_friend, player.key, kind="td-quiet", aria_label=label)
        if mine and player not in mine and player.stood_in and self.table.status == "playing":
            label = _("Wait for {name}").format(name=player.name)
            return button(_("Wait"), self._wait_for, player.key, kind="td-quiet", aria_label=label)
        return None

    def _draw_choices(self) -> h.Node:
        ui, table = self._ui, self.table
        if not self._mine:
            may_sit = table.player(self._me.key) or not table.is_full
            return may_sit and ui.button(_("Sit down"), self._sit_down, kind="td-primary td-big")
        people, rules, is_free = len(table.players), table.rules, table.status != "playing"
        return [
            is_free
            and max(people, rules.fewest) < rules.usual
            and parts.checkbox(
                _("Computer players fill the empty seats"),
                "fills",
                table.fills,
                **ui.on(self._fill_seats, repeatable=True),
            ),
            is_free
            and people > 2
            and len(rules.teams(people)) > 1
            and ui.button(_("Mix the teams"), self._mix_teams, repeatable=True),
            is_free and table.game != "dice-pool" and ui.button(_("Warm up first"), self._warm_up),
            ui.button(_("Share this device with a friend"), self._show_page, "friend"),
        ]

    def _draw_ways_on(self) -> h.Node:
        button, table, inner = self._ui.button, self.table, self._inner
        if table.status == "playing":
            return button(
                _("Back to the game"), self._show_page, "game", kind="td-primary td-big", data_focus=True
            )
        is_alike = inner is not None and len(inner.match.seats) == len(table.next_seats())
        return [
            self._mine and button(_("Start"), self._start_game, kind="td-primary td-big", data_focus=True),
            self._mine and is_alike and button(_("Same deal again"), self._start_same_deal),
            inner is not None and button(_("See the recap"), self._show_page, "game"),
        ]

    def _draw_friend(self) -> h.Node:
        ui = self._ui
        return [
            parts.header(
                _("Share this device with a friend"), ui.button(_("Back"), self._show_page, "players")
            ),
            h.form(".td-panel.td-stack.td-gt-friend", ui.on(self._add_friend))[
                parts.text_field(
                    _("Your friend’s personal code"),
                    "code",
                    maxlength=40,
                    class_="td-masked",
                    data_focus=True,
                ),
                h.small[_("With their code, your friend’s turns are saved as their own progress.")],
                parts.text_field(_("Or just their name"), "friend", maxlength=_LONGEST_GUEST),
                h.small[_("With just a name, their turns are not saved as anyone’s progress.")],
                h.button(".td-button.td-primary.td-big", type="submit")[_("Add my friend")],
            ],
        ]
