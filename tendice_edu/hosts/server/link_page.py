"""The teacher's page that makes a link and a QR code for one fixed activity."""

import asyncio
from typing import Any

from tendice_edu import markup as h
from tendice_edu import storage
from tendice_edu.errors import TenDiceError
from tendice_edu.hosts import page_parts
from tendice_edu.hosts.server.teacher_pages import TeacherPage, sign_choices
from tendice_edu.locales import LANGUAGES, _, speaking
from tendice_edu.puzzles.packs.pack import read_pack
from tendice_edu.screens.catalogue import TILES, Activity
from tendice_edu.screens.class_parts.options_form import option_fields
from tendice_edu.screens.class_parts.setting import try_out
from tendice_edu.screens.home.tiles import activity_tiles
from tendice_edu.ui import parts as screen_parts
from tendice_edu.words.lists.packs import pack_file_name
from tendice_edu.workspace import Workspace


class Links(TeacherPage):
    """Builds the address of one fixed activity. A link holds all its settings, so nothing is stored."""

    async def show(self, *parts: Any) -> None:
        query = self.query()
        activity = TILES.get(query.get("activity", ""))
        if activity is None or activity.for_teacher:
            return self._offer_activities()
        names = [option.name for option in activity.options]
        fixed = {name: query[name] for name in names if query.get(name)}
        voice = {"language": query.get("spoken", ""), "signs": query.get("signs", "")}
        result, problem = None, None
        if "make" in query:
            try:
                voice = {name: value for name, value in voice.items() if value}
                with speaking(voice.get("language"), voice.get("signs")):
                    pass
                workspace = self.workspace
                await asyncio.to_thread(
                    lambda: try_out(workspace, activity, activity.arguments(fixed, workspace))
                )
                result = self._result(activity, fixed, voice)
            except TenDiceError as error:
                self.set_status(400)
                problem = str(error)
        title = _("A link to one activity")
        upload = self._upload_form() if activity.screen == "play" else None
        forms = self._form(activity, query), upload
        return self.send_tab("teacher/links", title, result, forms, problem=problem)

    def _upload_form(self) -> h.Element:
        return self.form(
            self.url("teacher/links"),
            page_parts.file_field(_("A puzzle pack of your own"), "pack", ".toml,.json,.txt", required=True),
            page_parts.submit(_("Add the pack")),
            kind="td-panel td-row td-bottom",
            enctype="multipart/form-data",
        )

    async def act(self, *parts: Any) -> None:
        chosen = ""
        try:
            for upload in self.request.files.get("pack", [])[:1]:
                chosen = await asyncio.to_thread(_keep_pack, self.workspace, upload.filename, upload.body)
                self.room.news.append((_("The pack is added. Now make its link."), "good"))
        except TenDiceError as error:
            self.room.news.append((str(error), "problem"))
        self.go(self.url("teacher/links", activity="puzzles", pack=chosen))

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
                option_fields(self.workspace, activity.options, query, _("Not fixed")),
                screen_parts.select(_("Language"), "spoken", languages, query.get("spoken")),
                None
                if activity.screen.startswith("word")
                else screen_parts.select(_("Signs"), "signs", sign_choices(), query.get("signs")),
            ],
            h.p(".td-soft")[
                _("Choose a pack, a code, or options for new puzzles. A seed gives everyone the same ones.")
            ]
            if activity.screen == "play"
            else None,
            h.div[page_parts.submit(_("Make the link"), "td-primary", name="make", value="yes")],
        ]

    def _result(self, activity: Activity, fixed: dict[str, str], voice: dict[str, str]) -> h.Element:
        path = f"play/{activity.name}"
        link = self.room.auth.class_link(self, path, fixed | voice)
        chips = (
            h.span(".td-chip")[
                _("{label}: {value}").format(
                    label=_(option.label),
                    value=option.labels(self.workspace).get(value, value),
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


def _keep_pack(workspace: Workspace, file_name: str, content: bytes) -> str:
    """Save a pack that proves right, in place of one of the same name, and return its name in links."""
    if len(content) > storage.MAX_FILE_BYTES:
        raise storage.too_large(file_name, storage.MAX_FILE_BYTES)
    path = workspace.puzzle_packs / pack_file_name(read_pack(content, file_name).name, ".txt")
    storage.write_atomically(path, content, make_folder=True)
    return f"own-{path.stem}"
