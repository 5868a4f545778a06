"""The pages that ask for a code, or for pictures."""

import re
from typing import Any

from tornado.web import HTTPError

from tendice_edu import markup as h
from tendice_edu.errors import TenDiceError
from tendice_edu.hosts import page_parts
from tendice_edu.hosts.server.code_auth import JOIN, KEY, ME, CodePage, pictures_locked
from tendice_edu.hosts.server.page import Need
from tendice_edu.hosts.server.throttle import TooManyTries
from tendice_edu.inputs import MAX_NAME_LENGTH
from tendice_edu.learners.store.access_codes import PICTURES, PICTURES_IN_A_SECRET
from tendice_edu.learners.store.register import Pupil, Register
from tendice_edu.locales import _


class EntryPage(CodePage):
    """Asks for one code, and then goes on to the page that needed it."""

    need = Need.NOTHING
    kind: str
    usual_next = ""

    def onward(self) -> str:
        wanted = self.get_argument("next", "") or ""
        # Only a path on this server: browsers take "//name" and "/\name" for another host.
        return wanted if re.fullmatch(r"/(?![/\\])[!-~]{0,1000}", wanted) else self.url(self.usual_next)

    async def show(self, *parts: Any) -> None:
        stale = _("The code in that link does not work now. Type the code instead.")
        self.ask(stale if self.get_query_argument("stale", "") else None)

    async def act(self, *parts: Any) -> None:
        try:
            self.go(await self.enter())
        except TenDiceError as error:
            self.set_status(403)
            if isinstance(error, TooManyTries):
                self.set_status(429)
                self.set_header("Retry-After", error.seconds)
            self.ask(str(error))

    async def enter(self) -> str:
        self.auth.try_code(self, self.kind, self.typed("code"))
        return self.onward()

    def ask(self, problem: str | None) -> None:
        raise NotImplementedError

    def code_form(self, label: str, button: str, **attributes: Any) -> h.Element:
        plain = {"type": "text", "autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        box = h.input(name="code", required=True, maxlength=60, autofocus=True, **plain | attributes)
        return self.entry_form(
            page_parts.field(label, box, "td-code-field"), page_parts.submit(button, "td-primary td-big")
        )

    def entry_form(self, *content: h.Node) -> h.Element:
        onward = h.input(type="hidden", name="next", value=self.onward())
        return self.form(self.url(self.kind), onward, *content, kind="td-row td-bottom")

    def send_card(self, title: str, problem: str | None, *content: h.Node) -> None:
        self.send(
            title,
            page_parts.welcome(title, page_parts.problem(problem), content),
            self.languages(),
            kind="td-narrow",
        )


class Join(EntryPage):
    kind = JOIN

    def ask(self, problem: str | None) -> None:
        self.send_card(
            _("Join your class"),
            problem,
            h.p[_("Type the class code from the board or from your slip.")],
            self.code_form(_("Class code"), _("Join"), value=self.typed("code")),
            h.a(".td-aside", href=self.url("teacher"))[_("I am the teacher")],
        )


class TeachersKey(EntryPage):
    kind = KEY
    usual_next = "teacher"

    def ask(self, problem: str | None) -> None:
        self.send_card(
            _("Teacher’s pages"),
            problem,
            h.p[_("Your key is in the window where the server runs.")],
            self.code_form(_("Teacher’s key"), _("Sign in"), type="password"),
        )


class SignIn(EntryPage):
    need = Need.CLASS
    kind = ME

    async def enter(self) -> str:
        if "name" not in self.request.body_arguments:
            return await super().enter()
        await self.auth.enrol(self, self.typed("name"))
        return self.url("my-code", next=self.onward())

    def ask(self, problem: str | None) -> None:
        joined = self.auth.joined(self)
        is_typing = self.request.method == "POST" or self.get_query_argument("type", "")
        if joined and joined.file.pictures and joined.pupils() and not is_typing:
            return self._offer_names(joined, problem)
        box = h.input(
            name="name",
            value=self.typed("name"),
            required=True,
            maxlength=MAX_NAME_LENGTH,
            autocomplete="off",
        )
        newcomer = h.div(".td-stack.td-divided")[
            h.h2[_("No code yet?")],
            self.entry_form(
                page_parts.field(_("Your first name"), box, "td-grow"), page_parts.submit(_("Get my code"))
            ),
        ]
        return self.send_card(
            _("Who is playing?"),
            problem,
            self.code_form(_("Your personal code"), _("Play"), value=self.typed("code")),
            newcomer if joined and joined.file.open_to_new_names else None,
        )

    def _offer_names(self, register: Register, problem: str | None) -> None:
        names = (
            h.a(".td-button", href=self.url(f"{ME}/{pupil.id}", next=self.onward()))[pupil.name]
            for pupil in register.pupils()
        )
        title = _("Tap your name")
        self.send(
            title,
            h.div(".td-header")[h.h1[title], self.languages()],
            page_parts.problem(problem),
            h.nav(".td-names", aria_label=_("Pupils"))[names],
            h.div(".td-header")[
                h.a(".td-aside", href=self.url(ME, next=self.onward(), type="yes"))[_("Type a code instead")],
                h.a(".td-aside", href=self.url(JOIN, next=self.onward()))[_("Another class")]
                if len(self.auth.classes.by_id) > 1
                else None,
            ],
        )


class Pictures(EntryPage):
    need = Need.CLASS

    def _pupil(self) -> tuple[Register, Pupil]:
        register = self.auth.joined(self)
        pupil = register.find(self.path_args[0]) if register and register.file.pictures else None
        if register is None or pupil is None or pupil.deleted:
            raise HTTPError(404)
        return register, pupil

    async def enter(self) -> str:
        await self.auth.try_pictures(self, *self._pupil(), self.typed("pictures"))
        return self.onward()

    def ask(self, problem: str | None) -> None:
        pupil = self._pupil()[1]
        title = _("Hello, {name}!").format(name=pupil.name)
        back = h.a(".td-button", href=self.url(ME, next=self.onward()))[_("That is not me")]
        if pupil.is_locked:
            typing = h.a(".td-aside", href=self.url(ME, next=self.onward(), type="yes"))
            return self.send_card(title, str(pictures_locked()), back, typing[_("Type a code instead")])
        return self.send(title, h.div(".td-header")[h.h1[title], back], self._form(problem))

    def _form(self, problem: str | None) -> h.Element:
        said = _("Picture {number} of {total} is chosen.")
        slots = (
            h.li(data_said=said.format(number=number, total=PICTURES_IN_A_SECRET))[number]
            for number in range(1, PICTURES_IN_A_SECRET + 1)
        )
        return self.form(
            self.request.path,
            h.input(type="hidden", name="next", value=self.onward()),
            h.input(type="hidden", name="pictures", autocomplete="off"),
            page_parts.problem(problem),
            h.div(".td-header")[
                h.h2[_("Tap your three pictures, in order.")],
                h.ol(".td-slots", aria_hidden="true")[slots],
                h.button(".td-button", type="button", data_picture="")[_("Start again")],
            ],
            h.p(".td-hidden", role="status"),
            h.div(".td-pictures")[
                (
                    h.button(".td-picture", type="button", data_picture=one)[page_parts.named_picture(one)]
                    for one in PICTURES
                )
            ],
            kind="td-stack td-picture-form",
        )


class MyCode(EntryPage):
    need = Need.PLAYER

    async def show(self, *parts: Any) -> None:
        if (pupil := self.auth.pupil(self)) is None:
            return self.go(self.onward())
        return self.send_card(
            _("Hello, {name}!").format(name=pupil.name),
            None,
            h.p[_("This is your personal code. Write it down: it opens your games on any device.")],
            h.p(".td-big-code")[page_parts.code(pupil.code)],
            page_parts.pictures(pupil.code) if self.auth.class_of(self).file.pictures else None,
            h.a(".td-button.td-primary.td-big", href=self.onward())[_("Play")],
        )

    async def act(self, *parts: Any) -> None:
        self.go(self.onward())


class Leave(CodePage):
    need = Need.NOTHING

    async def act(self, *parts: Any) -> None:
        self.auth.sign_out(self)
        self.go(self.url())
