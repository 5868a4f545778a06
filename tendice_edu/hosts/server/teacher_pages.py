"""The teacher's front page, and the frame of all the teacher's pages."""

import asyncio
from typing import Any

from tendice_edu import backlog, storage
from tendice_edu import markup as h
from tendice_edu.errors import FileError
from tendice_edu.hosts import page_parts
from tendice_edu.hosts.server.page import WebPage
from tendice_edu.locales import _, pgettext, speaking
from tendice_edu.screens.catalogue import ACTIVITIES
from tendice_edu.screens.home.tiles import activity_tiles, tile
from tendice_edu.workspace import Workspace


def sign_choices() -> dict[str, str]:
    pairs = ("×÷", "·:", "×:", "·÷", "×/", "*/")
    return {"": _("Those of the language")} | {pair: f"6 {pair[0]} 2   6 {pair[1]} 2" for pair in pairs}


def _disk_trouble(workspace: Workspace) -> str | None:
    """Try the disk too: it may fill before any work waits, and a hub's pupils have processes of their own."""
    if problem := backlog.retry(workspace.shared):
        return backlog.warning(problem)
    try:
        storage.check_room(workspace.pupils)
    except FileError as error:
        return _("Pupils’ work cannot be saved now. {problem}").format(problem=error)
    return None


class TeacherPage(WebPage):
    _trouble: str | None = None

    async def get(self, *parts: str) -> None:
        if any(visitor.is_teacher for visitor in self.room.auth.visitors(self)):
            with speaking(self.chosen_language()):
                self._trouble = await asyncio.to_thread(_disk_trouble, self.workspace)
        await super().get(*parts)

    def send_tab(self, tab: str, title: str, *content: h.Node, problem: str | None = None) -> None:
        tabs = {
            "teacher": pgettext("teacher’s page", "Class"),
            "teacher/links": pgettext("teacher’s page", "Links"),
            **self.room.auth.teacher_tabs(),
        }
        links = (
            h.a(".td-button", href=self.url(path), aria_current="page" if path == tab else None)[name]
            for path, name in tabs.items()
        )
        news, self.room.news = self.room.news, []
        self.send(
            title,
            h.div(".td-header")[
                h.h1[title], h.nav(".td-row.td-tabs", aria_label=_("Teacher’s pages"))[links]
            ],
            page_parts.problem(self._trouble),
            page_parts.notices(news),
            page_parts.problem(problem),
            content,
        )

    def poster(self, title: str, link: str, *content: h.Node) -> h.Element:
        """A link and its QR code, with nothing secret: it can fill a projector's screen, or a page."""
        return h.section(".td-panel.td-poster")[
            page_parts.qr_code(link),
            h.div(".td-stack")[
                h.h2[title],
                content,
                h.div(".td-row.td-poster-tools")[
                    h.button(".td-button", type="button", data_enlarge=True)[
                        h.span(".td-when-small")[_("Show it large")], h.span(".td-when-large")[_("Back")]
                    ],
                    h.button(".td-button", type="button", data_print=True)[_("Print")],
                ],
            ],
        ]


class Overview(TeacherPage):
    async def show(self, *parts: Any) -> None:
        auth, maker = self.room.auth, ACTIVITIES["make-your-own"]
        self.send_tab(
            "teacher",
            _("Your class"),
            page_parts.notices((warning, "info") for warning in auth.warnings()),
            self.poster(_("Join your class"), auth.class_link(self, "", {}), auth.invitation(self)),
            h.nav(".td-home-extras", aria_label=_("For teachers and parents"))[
                activity_tiles(
                    lambda name: h.a(".td-home-tile", href=self.url(f"teacher/{name}")),
                    for_teacher=True,
                    served=True,
                ),
                tile(
                    h.a(".td-home-tile", href=self.url(f"play/{maker.name}")),
                    maker.art(),
                    _(maker.title),
                    _(maker.blurb),
                ),
            ],
            h.div(".td-header")[
                h.a(".td-button", href=self.url())[_("All activities")],
                self.languages(),
            ],
        )
