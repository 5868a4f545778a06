"""The teacher's front page, and the frame of all the teacher's pages."""

from typing import Any

import htpy as h

from tendice_edu.classroom import views
from tendice_edu.classroom.serve.page import Page
from tendice_edu.locales import _, pgettext
from tendice_edu.widgets.home_tiles import activity_tiles


def sign_choices() -> dict[str, str]:
    pairs = ("×÷", "·:", "×:", "·÷", "×/", "*/")
    return {"": _("Those of the language")} | {pair: f"6 {pair[0]} 2   6 {pair[1]} 2" for pair in pairs}


class TeacherPage(Page):
    def send_tab(self, tab: str, title: str, *content: h.Node, problem: str | None = None) -> None:
        tabs = {
            "teacher": pgettext("teacher’s page", "Class"),
            "teacher/links": pgettext("teacher’s page", "Links"),
            **self.room.door.teacher_tabs(),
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
            views.notices(news),
            views.problem(problem),
            content,
        )

    def poster(self, title: str, link: str, *content: h.Node) -> h.Element:
        """A link and its QR code, with nothing secret: it can fill a projector's screen, or a page."""
        return h.section(".td-panel.td-poster")[
            views.qr_code(link),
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
        door = self.room.door
        self.send_tab(
            "teacher",
            _("Your class"),
            views.notices((warning, "info") for warning in door.warnings()),
            self.poster(_("Join your class"), door.class_link(self, "", {}), door.invitation(self)),
            h.nav(".td-home-extras", aria_label=_("For teachers and parents"))[
                activity_tiles(
                    lambda name: h.a(".td-home-tile", href=self.url(f"teacher/{name}")), for_teacher=True
                )
            ],
            h.div(".td-header")[
                h.a(".td-button", href=self.url())[_("All activities")],
                self.languages(),
            ],
        )
