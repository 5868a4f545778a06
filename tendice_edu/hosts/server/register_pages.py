"""The teacher's pages for the class list, the slips and the settings."""

import asyncio
from typing import Any

from tornado.web import HTTPError

from tendice_edu import markup as h
from tendice_edu.errors import TenDiceError
from tendice_edu.hosts import page_parts
from tendice_edu.hosts.server.code_auth import KEY, ME, CodePage
from tendice_edu.hosts.server.teacher_pages import TeacherPage, sign_choices
from tendice_edu.learners.store import access_codes
from tendice_edu.learners.store.names import name_key
from tendice_edu.learners.store.register import Pupil
from tendice_edu.locales import LANGUAGES, _, ngettext, pgettext, speaking
from tendice_edu.printing.pdf import renderer
from tendice_edu.printing.pdf.paper import PAPERS, parse_paper
from tendice_edu.printing.slips import Slip, slips
from tendice_edu.spreadsheets import files
from tendice_edu.spreadsheets.class_list import ClassList, parse_class_list, read_class_list
from tendice_edu.ui import parts as screen_parts

PUPILS = "teacher/pupils"


class FormPage(TeacherPage, CodePage):
    """A page whose forms change the class. After a refusal it is drawn again, with what was typed."""

    async def show(self, *parts: Any) -> None:
        self.draw(*parts, problem=None)

    async def act(self, *parts: Any) -> None:
        try:
            await self.change(*parts)
            self.room.check_sign_ins()
        except TenDiceError as error:
            self.set_status(400)
            self.draw(*parts, problem=str(error))

    def draw(self, *parts: Any, problem: str | None) -> None:
        raise NotImplementedError

    async def change(self, *parts: Any) -> None:
        raise NotImplementedError

    def done(self, path: str, message: str) -> None:
        self.room.news.insert(0, (message, "good"))
        self.go(self.url(path))

    def button_form(self, path: str, action: str, label: str, kind: str = "") -> h.Element:
        return self.form(
            self.url(path), page_parts.submit(label, kind, name="do", value=action), kind="td-row"
        )


class Pupils(FormPage):
    def draw(self, *parts: Any, problem: str | None) -> None:
        adding = self.form(
            self.url(PUPILS),
            h.h2[_("Add pupils")],
            page_parts.field(
                _("Names, one on each line"), h.textarea(name="names", rows=5)[self.typed("names")]
            ),
            page_parts.file_field(_("Or a class list from a file"), "list", files.ACCEPT),
            h.div[page_parts.submit(_("Add to the class"), "td-primary")],
            kind="td-panel td-stack",
            enctype="multipart/form-data",
        )
        columns = h.div(".td-two")[self._class_list(), h.div(".td-stack")[adding, self._deleted()]]
        self.send_tab(PUPILS, _("Pupils"), columns, problem=problem)

    def _class_list(self) -> h.Element:
        pupils, playing = self.auth.register.pupils(), self.room.attendance.playing()
        if not pupils:
            message = _("Nobody is in the class yet. Add your pupils, and print a slip with a code for each.")
            return h.div(".td-panel")[screen_parts.feedback(message)]
        rows = (
            h.tr[
                h.th(scope="row")[
                    h.div(".td-row")[
                        h.a(href=self.url(f"{PUPILS}/{pupil.id}"))[pupil.name],
                        h.span(".td-chip")[_("Playing")] if pupil.id in playing else None,
                    ]
                ],
                h.td[page_parts.code(pupil.code)],
            ]
            for pupil in pupils
        )
        count = ngettext("{count} pupil", "{count} pupils", len(pupils)).format(count=len(pupils))
        headings = (_("Name"), _("Personal code"))
        return h.section(".td-panel.td-stack")[
            h.div(".td-header")[h.h2[count], _slips_form(self, _("Print the slips"))],
            h.p(".td-soft")[_("Choose a name to change it, to give a new code, or to delete the pupil.")],
            h.table(".td-table.td-pupils")[
                h.thead[h.tr[(h.th(scope="col")[x] for x in headings)]], h.tbody[rows]
            ],
        ]

    def _deleted(self) -> h.Node:
        rows = [
            h.div(".td-header")[
                h.a(".td-name", href=self.url(f"{PUPILS}/{pupil.id}"))[pupil.name],
                self.button_form(f"{PUPILS}/{pupil.id}", "restore", _("Bring back")),
            ]
            for pupil in self.auth.register.pupils(deleted=True)
        ]
        advice = h.p(".td-soft")[_("Their progress is kept until you choose the name and erase it.")]
        return h.section(".td-panel.td-stack")[h.h2[_("Deleted pupils")], advice, rows] if rows else None

    def _lists(self) -> list[ClassList]:
        uploads = (upload for upload in self.request.files.get("list", [])[:1] if upload.filename)
        found = [read_class_list(upload.body, name=upload.filename) for upload in uploads]
        if (text := self.typed("names")) or not found:
            found.append(parse_class_list(text))
        return found

    async def change(self, *parts: Any) -> None:
        register, lists = self.auth.register, await asyncio.to_thread(self._lists)
        names = [name for class_list in lists for name in class_list.names]
        taken = register.taken_names()
        added = await asyncio.to_thread(register.add, [name for name in names if name_key(name) not in taken])
        self.room.news += [(note, "info") for class_list in lists for note in class_list.notes]
        if known := [name for name in names if name_key(name) in taken]:
            note = _(
                "Already in the class, so not added: {names}. For a namesake, add a letter to the name."
            ).format(names=", ".join(dict.fromkeys(known)))
            self.room.news.append((note, "info"))
        message = ngettext("{count} pupil was added.", "{count} pupils were added.", len(added))
        self.done(PUPILS, message.format(count=len(added)))


def _slips_form(page: FormPage, label: str, pupil: Pupil | None = None) -> h.Element:
    return h.form(".td-row.td-bottom", action=page.url("teacher/slips.pdf"))[
        h.input(type="hidden", name="pupil", value=pupil.id) if pupil else None,
        screen_parts.select(_("Paper"), "paper", PAPERS, parse_paper(None)),
        page_parts.submit(label, "td-primary"),
    ]


class OnePupil(FormPage):
    def _pupil(self, pupil_id: str) -> Pupil:
        if pupil := self.auth.register.find(pupil_id):
            return pupil
        raise HTTPError(404)

    def draw(self, *parts: Any, problem: str | None) -> None:
        pupil = self._pupil(parts[0])
        path = f"{PUPILS}/{pupil.id}"
        panels: list[h.Node]
        if pupil.deleted:
            panels = [
                [
                    h.p[_("This pupil is deleted, and their code does not work.")],
                    self.button_form(path, "restore", _("Bring back"), "td-primary"),
                ],
                [
                    h.p[_("Erasing removes their name, progress and games. It cannot be undone.")],
                    self.form(
                        self.url(path),
                        screen_parts.checkbox(_("Yes, delete for good"), "sure", False, required=True),
                        h.div[page_parts.submit(_("Erase for good"), "td-danger", name="do", value="erase")],
                    ),
                ],
            ]
        else:
            name = screen_parts.text_field(_("Name"), "name", self.typed("name") or pupil.name, required=True)
            rename = page_parts.submit(_("Rename"), name="do", value="rename")
            panels = [
                [
                    h.h2[_("Personal code")],
                    h.p(".td-big-code")[page_parts.code(pupil.code)],
                    _slips_form(self, _("Print this slip"), pupil),
                    h.p(".td-soft")[_("A new code keeps the pupil’s progress. The old one stops working.")],
                    self.button_form(path, "renew", _("Give a new code")),
                ],
                [
                    self.form(self.url(path), name, rename, kind="td-row td-bottom"),
                    h.p(".td-soft.td-divided")[_("You can bring a deleted pupil back, with their progress.")],
                    self.button_form(path, "delete", _("Delete this pupil"), "td-danger"),
                ],
            ]
        columns = h.div(".td-columns")[(h.div(".td-panel.td-stack")[panel] for panel in panels)]
        self.send_tab(PUPILS, pupil.name, columns, problem=problem)

    async def change(self, *parts: Any) -> None:
        register, pupil = self.auth.register, self._pupil(parts[0])
        actions = {
            "rename": (lambda: register.rename(pupil, self.typed("name")), _("The name is changed.")),
            "renew": (lambda: register.renew_code(pupil), _("{name} has a new code. Print a new slip.")),
            "delete": (lambda: register.delete(pupil), _("{name} is deleted. You can still undo that.")),
            "restore": (lambda: register.restore(pupil), _("{name} is back in the class.")),
            "erase": (lambda: register.erase(pupil), _("Everything about {name} is erased.")),
        }
        if (action := self.typed("do")) not in actions:
            raise HTTPError(400)
        perform, message = actions[action]
        # The pupil's screens must have finished with their files. Their pages come back by themselves.
        await self.room.attendance.dismiss(pupil.id, reason=None)
        await asyncio.to_thread(perform)
        # One who comes back to find their name taken gets a number.
        pupil = register.find(pupil.id) or pupil
        self.done(f"{PUPILS}/{pupil.id}" if action == "renew" else PUPILS, message.format(name=pupil.name))


class Slips(TeacherPage, CodePage):
    async def show(self, *parts: Any) -> None:
        auth, chosen = self.auth, self.get_query_argument("pupil", "")
        pupils = [pupil for pupil in auth.register.pupils() if chosen in ("", pupil.id)]
        printed = await asyncio.to_thread(
            slips,
            [
                Slip(pupil.name, page_parts.grouped(pupil.code), auth.class_link(self, "", {ME: pupil.code}))
                for pupil in pupils
            ],
            auth.origin(self),
            None if auth.only_this_computer else page_parts.grouped(auth.register.file.join_code),
            self.get_query_argument("paper", None),
        )
        if printed.notes and "anyway" not in self.request.query_arguments:
            link = self.url("teacher/slips.pdf", **self.query() | {"anyway": "yes"})
            return self.send_tab(
                PUPILS,
                _("Print the slips"),
                page_parts.notices((note, "info") for note in printed.notes),
                h.div[h.a(".td-button.td-primary", href=link)[_("Print them anyway")]],
            )
        self.set_header("Content-Type", renderer.MEDIA_TYPE)
        self.set_header("Content-Disposition", 'attachment; filename="slips.pdf"')
        return self.write(printed.content)


class ClassSettings(FormPage):
    _PATH = "teacher/settings"

    def draw(self, *parts: Any, problem: str | None) -> None:
        file = self.auth.register.file
        signs = sign_choices()
        signs.setdefault(file.signs or "", file.signs or "")
        settings = self.form(
            self.url(self._PATH),
            h.h2[_("For the whole class")],
            screen_parts.select(_("Language at the start"), "spoken", LANGUAGES, file.language),
            screen_parts.select(_("Signs"), "signs", signs, file.signs or ""),
            screen_parts.checkbox(_("Pupils can join by typing their name"), "open", file.open_to_new_names),
            h.div[page_parts.submit(_("Save"), "td-primary", name="do", value="save")],
            kind="td-panel td-stack",
        )
        keys = h.div(".td-panel.td-stack")[
            h.h2[_("Class code")],
            h.p(".td-soft")[
                _("With a new class code, everyone joins again. Old slips and links ask for it.")
            ],
            self.button_form(self._PATH, "join", _("Make a new class code")),
            h.h2(".td-divided")[_("Teacher’s key")],
            h.details[h.summary[_("Show my key")], page_parts.code(file.teacher_key)],
            h.p(".td-soft")[_("Make a new key if a pupil has seen yours.")],
            self.button_form(self._PATH, "key", _("Make a new key")),
        ]
        title = pgettext("teacher’s page", "Settings")
        self.send_tab(self._PATH, title, h.div(".td-columns")[settings, keys], problem=problem)

    async def change(self, *parts: Any) -> None:
        register, action = self.auth.register, self.typed("do")
        if action == "join":
            await asyncio.to_thread(register.renew_join_code)
            message = _("The class code is now {code}.").format(
                code=page_parts.grouped(register.file.join_code)
            )
        elif action == "key":
            await asyncio.to_thread(
                register.change, teacher_key=access_codes.new_code(access_codes.KEY_LENGTH)
            )
            self.auth.give(self, KEY)
            message = _("You have a new key. The old one no longer works.")
        else:
            signs = self.typed("signs") or None
            with speaking(self.typed("spoken"), signs) as spoken:
                is_open = bool(self.typed("open"))
                await asyncio.to_thread(
                    register.change,
                    language=spoken.language,
                    signs=signs and spoken.signs,
                    open_to_new_names=is_open,
                )
            message = _("The settings are saved.")
        self.done(self._PATH, message)
