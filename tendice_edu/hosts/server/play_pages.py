"""The home page, and the page that shows an activity."""

import asyncio
from typing import Any

from tornado.web import HTTPError

from tendice_edu import markup as h
from tendice_edu.hosts import page_parts
from tendice_edu.hosts.server.attendance import ClassFull, Visitor
from tendice_edu.hosts.server.page import Need, Room, WebPage
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.game_tables import GameTable, GameTables
from tendice_edu.locales import _, speaking
from tendice_edu.screens.catalogue import ACTIVITIES, ANSWER, TOGETHER, WORK, Activity, Link
from tendice_edu.screens.home.own_work import open_work
from tendice_edu.screens.home.round_card import round_card
from tendice_edu.screens.home.tiles import activity_tiles
from tendice_edu.screens.together.cards import own_tables
from tendice_edu.ui.session import log_fault
from tendice_edu.workspace import Workspace

_TICK_SECONDS = 0.25


async def watch_tables(room: Room) -> None:
    """Run the clocks of the game tables, and notice who is away."""
    while True:
        await asyncio.sleep(_TICK_SECONDS)
        for tables in GameTables.in_use():
            try:
                await asyncio.to_thread(tables.tick)
            except Exception as error:
                log_fault(error, room.workspace)


class HomePage(WebPage):
    need = Need.CLASS

    async def work_cards(self, workspace: Workspace) -> h.Node:
        def card(work_id: str) -> h.Element:
            return h.a(".td-home-tile", href=self.url(f"play/{WORK}", id=work_id))

        def table_card(table: GameTable) -> h.Element:
            return h.a(".td-home-tile", href=self.url(f"play/{table.game}", table=table.name))

        def draw() -> h.Node:
            classroom, answer = Classroom.of(workspace), h.a(".td-home-tile", href=self.url(f"play/{ANSWER}"))
            first = [round_card(classroom, answer), *own_tables(workspace, table_card)]
            return open_work(classroom, workspace.own.name, card, first)

        return await asyncio.to_thread(draw)

    async def show(self, *parts: Any) -> None:
        cards = await self.work_cards(workspace) if (workspace := self.workspace).pupil else None
        tiles = activity_tiles(
            lambda name: h.a(".td-home-tile", href=self.url(f"play/{name}"), data_tile=name), served=True
        )
        self.send(
            _("Dice Pool and 10 Dice"),
            h.div(".td-header")[h.h1[_("What shall we play?")], self.languages()],
            workspace.pupil and h.div(data_open_work=True, aria_live="polite")[cards],
            h.nav(".td-home-tiles", aria_label=_("Activities"))[tiles],
            None
            if self.room.auth.visitors(self)
            else h.a(".td-aside", href=self.url("teacher"))[_("I am the teacher")],
        )


class PlayPage(WebPage):
    """An empty stage. Its script opens the socket, and the screen comes over that."""

    need = Need.PLAYER

    def player(self, activity: Activity) -> Visitor | None:
        visitors = self.room.auth.visitors(self)
        return next((one for one in visitors if one.is_teacher or not activity.for_teacher), None)

    def link(self, activity: Activity) -> Link:
        query = self.query()
        options = {option.name: query[option.name] for option in activity.options if option.name in query}
        with speaking(None, query.get("signs") or None):
            if activity.is_game and query.get("table"):
                return Link(TOGETHER, options | {"game": activity.name, "table": query["table"]})
            return Link(activity.name, options, resume="resume" in query)

    async def show(self, *parts: Any) -> None:
        activity = ACTIVITIES.get(parts[0])
        if activity is None or activity.for_teacher != (self.need is Need.TEACHER):
            raise HTTPError(404)
        visitor, link = self.player(activity), self.link(activity)
        assert visitor is not None
        try:
            visit = self.room.attendance.admit(visitor)
        except ClassFull as error:
            self.set_status(503)
            self.set_header("Retry-After", 15)
            return self.apologise(_("The class is full"), str(error), again=self.request.uri)
        await visit.run(lambda: activity.arguments(link.options, visitor.workspace))
        socket = self.url(f"socket/{activity.name}", **self.query() | {"language": link.voice.language})
        back = ("teacher", _("Teacher’s pages")) if activity.for_teacher else ("", _("All activities"))
        return self.send_body(
            _(activity.title),
            self.bar(back=back),
            h.main(".td-stage", data_socket=socket)[
                h.h1(".td-hidden")[_(activity.title)],
                page_parts.loading(h.noscript[_("Turn on JavaScript in your browser to play.")]),
                h.div(".td.td-refusal", role="alert", hidden=True)[h.p(".td-notice.td-problem")],
                h.div("#screen"),
            ],
            _pause_dialog(),
        )


def _pause_dialog() -> h.Element:
    return h.dialog(".td.td-pause", aria_labelledby="pause-title")[
        h.div(".td-stack")[
            h.h2("#pause-title")[
                h.span(data_when="lost")[_("The connection is lost")],
                h.span(data_when="resting")[_("This page has stopped")],
            ],
            h.p(data_when="lost")[_("This page keeps trying by itself. If it takes long, ask your teacher.")],
            h.button(".td-button.td-primary.td-big", type="button")[
                h.span(data_when="lost")[_("Try again")], h.span(data_when="resting")[_("Carry on")]
            ],
        ]
    ]


class TeachersScreen(PlayPage):
    need = Need.TEACHER
