"""The home page, and the page on which Voilà shows an activity."""

from typing import Any

import htpy as h
from tornado.web import HTTPError

from tendice_edu.classroom import views
from tendice_edu.classroom.serve.page import Need, Page
from tendice_edu.classroom.serve.seats import ClassFull, Visitor
from tendice_edu.locales import _, ngettext
from tendice_edu.widgets.home_catalogue import ACTIVITIES, Activity
from tendice_edu.widgets.home_tiles import activity_tiles
from tendice_edu.workspace import Workspace


class HomePage(Page):
    need = Need.CLASS

    async def show(self, *parts: Any) -> None:
        tiles = activity_tiles(
            lambda name: h.a(".td-home-tile", href=self.url(f"play/{name}"), data_tile=name)
        )
        self.send(
            _("Dice Pool and 10 Dice"),
            h.div(".td-header")[h.h1[_("What shall we play?")], self.languages()],
            h.nav(".td-home-tiles", aria_label=_("Activities"))[tiles],
            None
            if self.room.door.visitors(self)
            else h.a(".td-aside", href=self.url("teacher"))[_("I am the teacher")],
        )


class PlayPage(Page):
    need = Need.PLAYER

    def visitor(self) -> Visitor:
        return self.room.door.visitors(self)[0]

    def way_back(self) -> tuple[str, str]:
        return self.url(), _("All activities")

    async def show(self, *parts: Any) -> None:
        activity = ACTIVITIES.get(parts[0])
        if activity is None or activity.for_teacher != (self.need is Need.TEACHER):
            raise HTTPError(404)
        visitor, query = self.visitor(), self.query()
        try:
            kernel = self.room.seats.take(visitor)
        except ClassFull:
            return self._turn_away()
        model_id = await kernel.open(
            folder=str(visitor.folder.absolute()),
            name=activity.name,
            options={option.name: query[option.name] for option in activity.options if option.name in query},
            language=self.chosen_language(),
            signs=query.get("signs") or self.room.door.signs,
            resume="resume" in query,
            learner=visitor.name,
            progress=str(Workspace.of_user().pupils.absolute()) if visitor.is_teacher else None,
        )
        return self._send_screen(activity, kernel.id, model_id)

    def _send_screen(self, activity: Activity, kernel_id: str, model_id: str) -> None:
        assets = self.room.assets
        view = {"version_major": 2, "version_minor": 0, "model_id": model_id}
        output = {"data": {"application/vnd.jupyter.widget-view+json": view}, "metadata": {}}
        stage = h.main(
            ".td-stage",
            data_kernel=self.url(f"api/kernels/{kernel_id}"),
            data_token=self.xsrf_token.decode(),
            data_resumable=activity.is_game,
        )
        self.send_body(
            _(activity.title),
            self.bar(back=self.way_back()),
            stage[
                h.h1(".td-hidden")[_(activity.title)],
                views.loading(h.noscript[_("Turn on JavaScript in your browser to play.")]),
                h.div("#screen")[views.json_script("application/vnd.voila.cell-output+json", output)],
            ],
            _pause_dialog(),
            views.json_script(
                "application/json", assets.page_config | {"kernelId": kernel_id}, id="jupyter-config-data"
            ),
            h.script(src=f"{assets.prefix}voila/voila.js"),
        )

    def _turn_away(self) -> None:
        most = self.room.seats.most
        self.set_status(503)
        self.set_header("Retry-After", 15)
        message = ngettext(
            "Sorry! Only {most} pupil can play at once. Wait a little, or share with a friend.",
            "Sorry! Only {most} pupils can play at once. Wait a little, or share with a friend.",
            most,
        )
        again = h.a(".td-button.td-primary.td-big", href=self.request.uri)[_("Try again")]
        title = _("The class is full")
        self.send(title, views.welcome(title, h.p[message.format(most=most)], again), kind="td-narrow")


def _pause_dialog() -> h.Element:
    return h.dialog(".td.td-pause", aria_labelledby="pause-title")[
        h.form(".td-stack", method="dialog")[
            h.h2("#pause-title")[_("This page has stopped")],
            h.p(data_when="unreachable")[
                _("The class cannot be reached. Check the network, or ask your teacher.")
            ],
            h.p[_("Your games and your practice are saved.")],
            views.submit(_("Carry on"), "td-primary td-big"),
        ]
    ]


class TeachersScreen(PlayPage):
    need = Need.TEACHER

    def visitor(self) -> Visitor:
        return self.room.door.visitors(self)[-1]

    def way_back(self) -> tuple[str, str]:
        return self.url("teacher"), _("Teacher’s pages")
