"""The teacher's pages for their classes, and for the settings of one."""

import asyncio
from typing import Any

from tornado.web import HTTPError

from tendice_edu import markup as h
from tendice_edu.errors import TenDiceError
from tendice_edu.hosts import page_parts
from tendice_edu.hosts.server.code_auth import CodePage, teachers_key
from tendice_edu.hosts.server.register_pages import PUPILS, FormPage
from tendice_edu.hosts.server.teacher_pages import sign_choices
from tendice_edu.inputs import MAX_NAME_LENGTH
from tendice_edu.learners.store import access_codes
from tendice_edu.learners.store.classes import FIRST, move
from tendice_edu.learners.store.learner import changed_elsewhere
from tendice_edu.locales import LANGUAGES, _, ngettext, pgettext, speaking
from tendice_edu.ui import parts as screen_parts

CLASSES = "teacher/classes"


class ClassesPage(FormPage, CodePage):
    """Lists all the classes. Every form but the one that adds a class is about the class in view."""

    def draw(self, *parts: Any, problem: str | None) -> None:
        adding = self._name_form(_("Name of a new class"), "add", "", _("Add the class"))
        listing = h.section(".td-panel.td-stack")[h.h2[_("Your classes")], self._table(), adding]
        title = self.register.file.title
        in_view = h.section(".td-panel.td-stack")[
            h.h2(".td-name")[title],
            self._name_form(_("Name"), "rename", title, _("Rename")),
            self._moving() if self.register.pupils() else self._removal(),
        ]
        self.send_tab(CLASSES, _("All classes"), h.div(".td-two.td-even")[listing, in_view], problem=problem)

    def _table(self) -> h.Element:
        rows = (
            h.tr[
                h.th(scope="row")[
                    h.div(".td-row")[
                        h.a(href=self.url_in(one.id, CLASSES))[one.file.title],
                        h.span(".td-chip")[_("In view")] if one is self.register else None,
                    ]
                ],
                h.td[len(one.pupils())],
                h.td[page_parts.code(one.file.join_code)],
            ]
            for one in self.auth.classes.by_name()
        )
        return page_parts.table((_("Name"), _("Pupils"), _("Class code")), rows)

    def _name_form(self, label: str, action: str, name: str, button: str) -> h.Element:
        typed = self.typed("name") if self.typed("do") == action else name
        return self.form(
            self.url(CLASSES),
            screen_parts.text_field(label, "name", typed, required=True, maxlength=MAX_NAME_LENGTH),
            page_parts.submit(button, name="do", value=action),
            kind="td-row td-bottom",
        )

    def _moving(self) -> h.Node:
        others = {one.id: one.file.title for one in self.auth.classes.by_name() if one is not self.register}
        if not others:
            return h.p(".td-soft")[_("With a second class, you can move pupils here.")]
        ticked = self.get_arguments("pupil")
        boxes = (
            screen_parts.checkbox(pupil.name, "pupil", pupil.id in ticked, value=pupil.id)
            for pupil in self.register.pupils()
        )
        return self.form(
            self.url(CLASSES),
            h.h2[_("Move pupils")],
            h.p(".td-soft")[
                _(
                    "They keep their progress, their personal code and their slip. They leave this class’s "
                    "groups and assignments, so mark their printed sheets first."
                )
            ],
            h.div(".td-ticks", role="group", aria_label=_("Pupils"))[boxes],
            h.div(".td-row.td-bottom")[
                screen_parts.select(_("To the class"), "to", others, self.typed("to")),
                page_parts.submit(_("Move them"), "td-primary", name="do", value="move"),
            ],
            kind="td-stack td-divided",
        )

    def _removal(self) -> h.Node:
        adding = h.div[h.a(".td-button", href=self.url(PUPILS))[_("Add pupils")]]
        if self.register.id == FIRST:
            return adding
        return adding, self.form(
            self.url(CLASSES),
            h.p(".td-soft")[_("Removing this empty class also removes its groups and assignments.")],
            screen_parts.checkbox(_("Yes, delete for good"), "sure", False, required=True),
            h.div[page_parts.submit(_("Remove this class"), "td-danger", name="do", value="remove")],
            kind="td-stack td-divided",
        )

    async def change(self, *parts: Any) -> None:
        classes, register, action = self.auth.classes, self.register, self.typed("do")
        async with self.auth.rearranging:
            if action == "add":
                added = await asyncio.to_thread(classes.add, self.typed("name"), register)
                message = _("The class “{name}” is ready. Now add its pupils.")
                self.done(PUPILS, message.format(name=added.file.title), added.id)
            elif action == "rename":
                await asyncio.to_thread(classes.rename, register, self.typed("name"))
                self.done(CLASSES, _("The name is changed."))
            elif action == "remove":
                self.check_sure()
                await self.clear_away(teachers_key(register))
                classes.remove(register)
                self.done(
                    CLASSES, _("The class “{name}” is removed.").format(name=register.file.title), FIRST
                )
            elif action == "move":
                await self._move()
            else:
                raise HTTPError(400)

    async def _move(self) -> None:
        source, target = self.register, self.auth.classes.by_id.get(self.typed("to"))
        if not (chosen := set(self.get_body_arguments("pupil"))):
            raise TenDiceError(_("Tick the pupils to move."))
        pupils = [pupil for pupil in source.pupils() if pupil.id in chosen]
        if target is None or target is source or len(pupils) < len(chosen):
            raise changed_elsewhere()
        await self.clear_away(*chosen)
        move(pupils, source, target)
        message = ngettext(
            "{count} pupil has moved to “{name}”.", "{count} pupils have moved to “{name}”.", len(pupils)
        )
        self.done(CLASSES, message.format(count=len(pupils), name=target.file.title))


class ClassSettings(FormPage, CodePage):
    _PATH = "teacher/settings"

    def draw(self, *parts: Any, problem: str | None) -> None:
        file = self.register.file
        signs = sign_choices()
        signs.setdefault(file.signs or "", file.signs or "")
        settings = self.form(
            self.url(self._PATH),
            h.h2[_("For the whole class")],
            screen_parts.select(_("Language at the start"), "spoken", LANGUAGES, file.language),
            screen_parts.select(_("Signs"), "signs", signs, file.signs or ""),
            screen_parts.checkbox(_("Pupils can join by typing their name"), "open", file.open_to_new_names),
            screen_parts.checkbox(_("Pupils can sign in with pictures"), "pictures", file.pictures),
            h.p(".td-soft")[_("With pictures, anyone who has the class code sees the pupils’ names.")],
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
            h.details[h.summary[_("Show my key")], page_parts.code(self.auth.classes.first.file.teacher_key)],
            h.p(".td-soft")[_("Make a new key if a pupil has seen yours.")],
            self.button_form(self._PATH, "key", _("Make a new key")),
        ]
        title = pgettext("teacher’s page", "Settings")
        self.send_tab(self._PATH, title, h.div(".td-columns")[settings, keys], problem=problem)

    async def change(self, *parts: Any) -> None:
        register, action = self.register, self.typed("do")
        if action == "join":
            await asyncio.to_thread(register.renew_join_code)
            message = _("The class code is now {code}.").format(
                code=page_parts.grouped(register.file.join_code)
            )
        elif action == "key":
            await asyncio.to_thread(
                self.auth.classes.first.change, teacher_key=access_codes.new_code(access_codes.KEY_LENGTH)
            )
            self.auth.give_key(self)
            message = _("You have a new key. The old one no longer works.")
        else:
            signs, had_pictures = self.typed("signs") or None, register.file.pictures
            with speaking(self.typed("spoken"), signs) as spoken:
                is_open = bool(self.typed("open"))
                await asyncio.to_thread(
                    register.change,
                    language=spoken.language,
                    signs=signs and spoken.signs,
                    open_to_new_names=is_open,
                    pictures=bool(self.typed("pictures")),
                )
            message = _("The settings are saved.")
            if register.file.pictures and not had_pictures:
                self.room.news.append(
                    (_("Under Pupils, print new slips with each child’s pictures."), "info")
                )
        self.done(self._PATH, message)
