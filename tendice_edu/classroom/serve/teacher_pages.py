"""The teacher's front page, and the page that makes links."""

from typing import Any

import htpy as h

from tendice_edu.classroom.serve import views
from tendice_edu.classroom.serve.page import Page
from tendice_edu.errors import TenDiceError
from tendice_edu.locales import LANGUAGES, _, pgettext, speaking
from tendice_edu.widgets import parts as screen_parts
from tendice_edu.widgets.home_catalogue import ACTIVITIES, Activity, Option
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
                    h.button(".td-button", type="button", data_enlarge=True)[_("Show it large")],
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


class Links(TeacherPage):
    """Builds the address of one fixed activity. A link holds all its settings, so nothing is stored."""

    async def show(self, *parts: Any) -> None:
        query = self.query()
        activity = ACTIVITIES.get(query.get("activity", ""))
        if activity is None or activity.for_teacher:
            return self._offer_activities()
        names = [option.name for option in activity.options]
        fixed = {name: query[name] for name in names if query.get(name)}
        voice = {"language": query.get("spoken", ""), "signs": query.get("signs", "")}
        result, problem = None, None
        if "make" in query:
            try:
                with speaking(voice["language"] or None, voice["signs"] or None):
                    pass
                activity.arguments(fixed)
                result = self._result(
                    activity, fixed, {name: value for name, value in voice.items() if value}
                )
            except TenDiceError as error:
                self.set_status(400)
                problem = str(error)
        title = _("A link to one activity")
        return self.send_tab("teacher/links", title, result, self._form(activity, query), problem=problem)

    def _offer_activities(self) -> None:
        tiles = activity_tiles(
            lambda name: h.a(".td-home-tile", href=self.url("teacher/links", activity=name), data_tile=name)
        )
        self.send_tab(
            "teacher/links",
            _("A link to one activity"),
            h.p[_("Choose the activity that the link and its QR code will open.")],
            h.nav(".td-home-tiles", aria_label=_("Activities"))[tiles],
        )

    def _form(self, activity: Activity, query: dict[str, str]) -> h.Element:
        languages = {"": _("The pupil’s choice")} | LANGUAGES
        return h.form(".td-panel.td-stack", action=self.url("teacher/links"))[
            h.h2[_(activity.title)],
            h.input(type="hidden", name="activity", value=activity.name),
            h.div(".td-fields")[
                (_option_field(option, query.get(option.name, "")) for option in activity.options),
                screen_parts.select(_("Language"), "spoken", languages, query.get("spoken")),
                None
                if activity.screen.startswith("word")
                else screen_parts.select(_("Signs"), "signs", sign_choices(), query.get("signs")),
            ],
            h.p(".td-soft")[
                _("Give a pack, or a code, or any of the rest. A seed gives everyone the same set.")
            ]
            if activity.screen == "play"
            else None,
            h.div[views.submit(_("Make the link"), "td-primary", name="make", value="yes")],
        ]

    def _result(self, activity: Activity, fixed: dict[str, str], voice: dict[str, str]) -> h.Element:
        path = f"play/{activity.name}"
        link = self.room.door.class_link(self, path, fixed | voice)
        chips = (
            h.span(".td-chip")[
                _("{label}: {value}").format(
                    label=_(option.label),
                    value=option.choices().get(value, value) if option.choices else value,
                )
            ]
            for option in activity.options
            if (value := fixed.get(option.name))
        )
        return self.poster(
            _(activity.title),
            link,
            h.div(".td-row")[chips],
            h.p(".td-link", translate="no")[h.a(href=link)[link]],
            h.div(".td-row.td-poster-tools")[
                h.button(".td-button.td-primary", type="button", data_copy=_("The link is copied."))[
                    _("Copy the link")
                ],
                h.span(role="status"),
            ],
        )


def _option_field(option: Option, value: str) -> h.Element:
    if option.choices is None:
        return screen_parts.text_field(
            _(option.label), option.name, value, placeholder=option.example or None
        )
    return screen_parts.select(_(option.label), option.name, {"": _("Not fixed"), **option.choices()}, value)
