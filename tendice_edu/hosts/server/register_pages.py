"""The teacher's pages for the class list and the slips."""

import asyncio
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from tornado.web import HTTPError

from tendice_edu import markup as h
from tendice_edu.errors import TenDiceError
from tendice_edu.hosts import page_parts
from tendice_edu.hosts.server.class_list_page import Sent, review
from tendice_edu.hosts.server.code_auth import ME, CodeAuth, CodePage
from tendice_edu.hosts.server.teacher_pages import TeacherPage
from tendice_edu.inputs import short_list
from tendice_edu.learners.store.access_codes import pictures_of
from tendice_edu.learners.store.names import name_key
from tendice_edu.learners.store.register import MOST_PUPILS, Pupil, Register
from tendice_edu.locales import _, ngettext
from tendice_edu.printing.pdf import renderer
from tendice_edu.printing.pdf.paper import PAPERS, parse_paper
from tendice_edu.printing.slips import Slip, slips
from tendice_edu.screens.list_parts.preview import chosen_roles
from tendice_edu.spreadsheets import files
from tendice_edu.spreadsheets.class_list import ClassList, parse_class_list, understand_class
from tendice_edu.text import tidy
from tendice_edu.ui import parts as screen_parts

PUPILS = "teacher/pupils"


def _pupil_count(count: int) -> str:
    return ngettext("{count} pupil", "{count} pupils", count).format(count=count)


class FormPage(TeacherPage):
    """A page whose forms change the class. After a refusal it is drawn again, with what was typed."""

    @property
    def register(self) -> Register:
        return self.room.auth.class_of(self)

    @property
    def has_codes(self) -> bool:
        """On a hub, pupils come in by their accounts."""
        return isinstance(self.room.auth, CodeAuth)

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

    def is_locked(self, pupil: Pupil) -> bool:
        return self.register.file.pictures and pupil.is_locked

    def done(self, path: str, message: str, class_id: str | None = None) -> None:
        self.room.news.insert(0, (message, "good"))
        self.go(self.url_in(self.class_id if class_id is None else class_id, path))

    def check_sure(self) -> None:
        if not self.typed("sure"):
            raise TenDiceError(_("Nothing was changed. Tick the box to confirm."))

    async def clear_away(self, *keys: str) -> None:
        """Return once these visitors' screens have finished with their files.

        Their pages come back by themselves, so whatever moves those files must follow without waiting.
        """
        while not self.room.attendance.visits.keys().isdisjoint(keys):
            await self.room.attendance.dismiss(*keys, reason=None)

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
        accounts = screen_parts.feedback(
            _("The hub’s accounts are on this list from their first visit at the latest.")
        )
        side = h.div(".td-stack")[adding if self.has_codes else accounts, self._deleted()]
        columns = h.div(".td-two")[self._class_list(), side]
        self.send_tab(PUPILS, _("Pupils"), columns, problem=problem)

    def _class_list(self) -> h.Element:
        pupils, playing = self.register.pupils(), self.room.attendance.playing()
        if not pupils:
            message = _("Nobody is in the class yet. Add your pupils, and print a slip with a code for each.")
            return h.div(".td-panel")[screen_parts.feedback(message) if self.has_codes else _pupil_count(0)]
        rows = (
            h.tr[
                h.th(scope="row")[
                    h.div(".td-row")[
                        h.a(href=self.url(f"{PUPILS}/{pupil.id}"))[pupil.name],
                        h.span(".td-chip")[_("Playing")] if pupil.id in playing else None,
                        h.span(".td-chip.td-locked")[_("Pictures locked")] if self.is_locked(pupil) else None,
                    ]
                ],
                h.td[page_parts.code(pupil.code)] if self.has_codes else None,
            ]
            for pupil in pupils
        )
        count = h.h2[_pupil_count(len(pupils))]
        if not self.has_codes:
            return h.section(".td-panel.td-stack")[count, page_parts.table([_("Name")], rows)]
        return h.section(".td-panel.td-stack")[
            h.div(".td-header")[count, _slips_form(self, _("Print the slips"))],
            h.p(".td-soft")[_("Choose a name to change it, to give a new code, or to delete the pupil.")],
            page_parts.table((_("Name"), _("Personal code")), rows),
        ]

    def _deleted(self) -> h.Node:
        rows = [
            h.div(".td-header")[
                h.a(".td-name", href=self.url(f"{PUPILS}/{pupil.id}"))[pupil.name],
                self.button_form(f"{PUPILS}/{pupil.id}", "restore", _("Bring back")),
            ]
            for pupil in self.register.pupils(deleted=True)
        ]
        advice = h.p(".td-soft")[_("Their progress is kept until you choose the name and erase it.")]
        return h.section(".td-panel.td-stack")[h.h2[_("Deleted pupils")], advice, rows] if rows else None

    def _sent(self) -> Sent:
        typed = self.typed("names")
        if self.typed("sent"):
            return Sent.returned(self.typed("sent"), self.typed("sent-name"), typed)
        for upload in self.request.files.get("list", [])[:1]:
            if upload.filename:
                return Sent(*files.content_of(upload.body, upload.filename), typed)
        return Sent(*files.content_of(files.pasted(typed)))

    def _columns(self, start: str) -> dict[int, str]:
        places = (name.removeprefix(start) for name in self.request.body_arguments if name.startswith(start))
        return {
            int(place): self.typed(start + place) for place in places if re.fullmatch("[0-9]{1,3}", place)
        }

    def _read(self, sent: Sent) -> ClassList:
        pupils = understand_class(sent.content, sent.name)
        if pupils.preview and (shown := self._columns("shown-")):
            fields = {f"column-{place}": role for place, role in self._columns("column-").items()}
            roles = chosen_roles(replace(pupils.preview, roles=shown), fields)
            pupils = understand_class(sent.content, sent.name, roles)
        typed = parse_class_list(sent.typed) if sent.typed else ClassList(())
        return replace(pupils, names=pupils.names + typed.names, notes=pupils.notes + typed.notes)

    async def change(self, *parts: Any) -> None:
        if not self.has_codes:
            raise HTTPError(405)
        if self.typed("do") == "add" and self._columns("column-") == self._columns("shown-"):
            return await self._add(self.get_body_arguments("pupil"))
        sent = self._sent()
        pupils = await asyncio.to_thread(self._read, sent)
        short_list(pupils.names, _("The names"), MOST_PUPILS)
        # Names that were typed one on each line, and read just so, have been seen already.
        if [*pupils.names] == [
            *filter(None, map(tidy, self.typed("names").splitlines()))
        ] and not pupils.notes:
            return await self._add(pupils.names)
        form = self.form(self.url(PUPILS), review(sent, pupils, self.url(PUPILS)), kind="td-panel td-stack")
        return self.send_tab(PUPILS, _("Pupils"), form)

    async def _add(self, names: Sequence[str]) -> None:
        if not names:
            raise TenDiceError(_("Tick at least one pupil."))
        register = self.register
        taken = register.taken_names()
        added = await asyncio.to_thread(register.add, [name for name in names if name_key(name) not in taken])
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
        if pupil := self.register.find(pupil_id):
            return pupil
        raise HTTPError(404)

    def draw(self, *parts: Any, problem: str | None) -> None:
        pupil = self._pupil(parts[0])
        path = f"{PUPILS}/{pupil.id}"
        panels: list[h.Node]
        if pupil.deleted:
            panels = [
                [
                    h.p[_("This pupil is deleted, and cannot play.")],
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
            moving = self.url("teacher/classes", pupil=pupil.id)
            rename = page_parts.submit(_("Rename"), name="do", value="rename")
            panels = [
                self._codes(pupil, path) if self.has_codes else None,
                [
                    self._unlocking(path) if self.is_locked(pupil) else None,
                    self.form(self.url(path), name, rename, kind="td-row td-bottom"),
                    h.div[h.a(".td-button", href=moving)[_("Move to another class")]]
                    if self.has_codes
                    else None,
                    h.p(".td-soft.td-divided")[_("You can bring a deleted pupil back, with their progress.")],
                    self.button_form(path, "delete", _("Delete this pupil"), "td-danger"),
                ],
            ]
        columns = h.div(".td-columns")[(h.div(".td-panel.td-stack")[panel] for panel in panels if panel)]
        self.send_tab(PUPILS, pupil.name, columns, problem=problem)

    def _unlocking(self, path: str) -> h.Node:
        return [
            page_parts.problem(_("Their pictures are locked after too many wrong tries.")),
            self.button_form(path, "unlock", _("Unlock"), "td-primary"),
        ]

    def _codes(self, pupil: Pupil, path: str) -> h.Node:
        has_pictures = self.register.file.pictures
        renewing = _("Give a new code and new pictures") if has_pictures else _("Give a new code")
        return [
            h.h2[_("Personal code")],
            h.p(".td-big-code")[page_parts.code(pupil.code)],
            page_parts.pictures(pupil.code) if has_pictures else None,
            _slips_form(self, _("Print this slip"), pupil),
            h.p(".td-soft")[_("A new code keeps the pupil’s progress. The old one stops working.")],
            self.button_form(path, "renew", renewing),
        ]

    async def change(self, *parts: Any) -> None:
        register, pupil = self.register, self._pupil(parts[0])
        actions: dict[str, tuple[Callable[[], str | None], str]] = {
            "rename": (lambda: register.rename(pupil, self.typed("name")), _("The name is changed.")),
            "renew": (lambda: register.renew_code(pupil), _("{name} has a new code. Print a new slip.")),
            "unlock": (lambda: register.unlock(pupil), _("{name} can try their pictures again.")),
            "delete": (lambda: register.delete(pupil), _("{name} is deleted. You can still undo that.")),
            "restore": (lambda: register.restore(pupil), ""),
            "erase": (lambda: register.erase(pupil), _("Everything about {name} is erased.")),
        }
        if (action := self.typed("do")) not in actions:
            raise HTTPError(400)
        if action == "erase":
            self.check_sure()
        perform, message = actions[action]
        # The pupil's screens must have finished with their files. Their pages come back by themselves.
        await self.room.attendance.dismiss(pupil.id, reason=None)
        said = await asyncio.to_thread(perform)
        message = said or message.format(name=pupil.name)
        self.done(f"{PUPILS}/{pupil.id}" if action == "renew" else PUPILS, message)


class Slips(TeacherPage, CodePage):
    async def show(self, *parts: Any) -> None:
        auth, chosen = self.auth, self.get_query_argument("pupil", "")
        pupils = [pupil for pupil in auth.class_of(self).pupils() if chosen in ("", pupil.id)]
        has_pictures = auth.class_of(self).file.pictures
        printed = await asyncio.to_thread(
            slips,
            [
                Slip(
                    pupil.name,
                    page_parts.grouped(pupil.code),
                    auth.class_link(self, "", {ME: pupil.code}),
                    pictures_of(pupil.code) if has_pictures else (),
                )
                for pupil in pupils
            ],
            auth.origin(self),
            page_parts.grouped(code) if (code := auth.join_code(self)) else None,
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


ROUTES = [(PUPILS, Pupils), (rf"{PUPILS}/([\w-]+)", OnePupil)]
