"""What every page of the server has in common: who may see it, its language, its frame and its errors."""

import asyncio
import logging
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Protocol
from urllib.parse import urlencode

from tornado.web import HTTPError, RequestHandler

from tendice_edu import markup as h
from tendice_edu.errors import TenDiceError
from tendice_edu.hosts import page_parts
from tendice_edu.hosts.server import assets
from tendice_edu.hosts.server.addresses import is_loopback
from tendice_edu.hosts.server.attendance import Attendance, Closing, Visitor
from tendice_edu.learners.store.class_file import ID
from tendice_edu.learners.store.register import Register
from tendice_edu.locales import LANGUAGES, _, speaking
from tendice_edu.screens.home.tiles import language_switch
from tendice_edu.workspace import Workspace

# The browser itself then refuses any other host.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; connect-src 'self' ws://{host} wss://{host}; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
)
# The teacher's class is in the address, so that each of their tabs keeps to its own.
IN_A_CLASS = f"(?:class/{ID}/)?"
_LANGUAGE_COOKIE = "tendice-language"


class Need(Enum):
    NOTHING = auto()
    CLASS = auto()
    PLAYER = auto()
    TEACHER = auto()


class Auth(Protocol):
    """How visitors are known: by their codes, or by a JupyterHub."""

    only_this_computer: bool

    @property
    def language(self) -> str:
        """The language of the server's own window."""

    def class_of(self, page: "WebPage") -> Register:
        """Return the class that the teacher is looking at, or that a pupil is in or has joined."""

    def voice(self, page: "WebPage") -> tuple[str, str | None]:
        """Return that class's starting language, and its signs."""

    def class_switch(self, page: "WebPage") -> h.Node:
        """Draw, for the teacher, which class this is, and the way to their others."""

    def refresh(self) -> object:
        """Take in changes to who may come in. Return another value whenever there has been one."""

    def browser(self, page: "WebPage") -> str:
        """Return what all the tabs of this browser have in common."""

    def visitors(self, page: "WebPage") -> list[Visitor]:
        """Return whom this browser has proved to be: a pupil, the teacher, or both in that order."""

    def admit(self, page: "WebPage", need: Need) -> bool:
        """Return True, or else answer the request with the way in."""

    def account(self, page: "WebPage") -> h.Node:
        """Draw the top bar's links for signing in and out."""

    def teacher_tabs(self) -> Mapping[str, str]:
        """Return the paths and titles of the teacher's pages that only this auth has."""

    def class_link(self, page: "WebPage", path: str, query: Mapping[str, str]) -> str:
        """Return the whole address that takes a pupil to this path."""

    def invitation(self, page: "WebPage") -> h.Node:
        """Draw what a pupil without a camera types to get in."""

    def warnings(self) -> list[str]:
        """Return what the teacher should know about the class."""


@dataclass
class Room:
    """Everything that the pages share."""

    auth: Auth
    attendance: Attendance
    workspace: Workspace
    """The data folder, with no class in view. A page has a `workspace` of its own."""
    base_url: str = "/"
    # What the teacher's last change has to say, for the page that follows it.
    news: list[tuple[str, str]] = field(default_factory=list)
    _seen: object = None
    _checked_at: float = 0

    def check_sign_ins(self, unless_within: float = 0) -> None:
        """Close the pages whose code, name or pupil has changed since they were opened."""
        if (now := time.monotonic()) - self._checked_at < unless_within:
            return
        self._checked_at = now
        if (latest := self.auth.refresh()) != self._seen:
            self._seen = latest
            for tab in self.attendance.tabs():
                if not tab.is_still_allowed():
                    tab.end(Closing.OUT_OF_DATE)


class WebPage(RequestHandler):
    need = Need.TEACHER

    @property
    def room(self) -> Room:
        room: Room = self.settings["room"]
        return room

    @property
    def class_id(self) -> str:
        """The class that the address names. It is empty for the teacher's first."""
        named = re.match(f"class/({ID})/", self.request.path.removeprefix(self.room.base_url))
        return named[1] if named else ""

    @property
    def workspace(self) -> Workspace:
        """The visitor's files. On the teacher's pages, they are those of the class in view."""
        visitors = self.room.auth.visitors(self)
        fitting = (one.workspace for one in visitors if one.is_teacher or self.need is not Need.TEACHER)
        return next(fitting, None) or self.room.auth.class_of(self).workspace

    @property
    def signs(self) -> str | None:
        return self.room.auth.voice(self)[1]

    def set_default_headers(self) -> None:
        host = re.sub(r"[^\w.:\[\]-]", "", self.request.host)
        self.clear_header("Server")
        self.set_header("Content-Security-Policy", _POLICY.format(host=host))
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("Cache-Control", "no-store")
        # A browser would otherwise hold up to six connections, and systems limit open files.
        self.set_header("Connection", "close")

    def prepare(self) -> None:
        # Without a join code, another site's name that resolves to this computer must not get in.
        if self.room.auth.only_this_computer and not is_loopback(self.request.host_name):
            raise HTTPError(403)

    def chosen_language(self) -> str:
        asked = self.request.query_arguments.get("language", [b""])[-1].decode(errors="replace").lower()
        spoken = (code for code in (asked, self._kept_language()) if code in LANGUAGES)
        return next(spoken, None) or self.room.auth.voice(self)[0]

    def _kept_language(self) -> str:
        """A language is its chooser's alone. One chosen before signing in goes to whoever then does."""
        language, _dot, chooser = (self.get_cookie(_LANGUAGE_COOKIE) or "").partition(".")
        return language if chooser in ("", self.who().partition(" ")[0]) else ""

    async def get(self, *parts: str) -> None:
        with speaking(self.chosen_language(), self.signs) as spoken:
            if "language" in self.request.query_arguments or self._kept_language():
                self.keep(_LANGUAGE_COOKIE, f"{spoken.language}.{self.who().partition(' ')[0]}")
            await self._answer(self.show, parts)

    async def post(self, *parts: str) -> None:
        with speaking(self.chosen_language(), self.signs):
            await self._answer(self.act, parts)

    async def _answer(self, method: Any, parts: tuple[str, ...]) -> None:
        try:
            if self.room.auth.admit(self, self.need):
                await method(*parts)
        except TenDiceError as error:
            self.set_status(400)
            self.apologise(_("That did not work"), str(error))

    async def show(self, *parts: Any) -> None:
        raise HTTPError(405)

    async def act(self, *parts: Any) -> None:
        raise HTTPError(405)

    def who(self) -> str:
        """A teacher has a key for each class, and is one person in all of them."""
        return " ".join(visitor.key.partition("/")[0] for visitor in self.room.auth.visitors(self))

    def keep(self, name: str, value: str) -> None:
        """Set a cookie that ends with the browser's session, since tablets are shared."""
        self.set_cookie(name, value, path=self.room.base_url, httponly=True, samesite="Lax")

    def url(self, path: str = "", **query: str) -> str:
        """Return an address that stays in this page's class."""
        return self.url_in(self.class_id, path, **query)

    def url_in(self, class_id: str, path: str = "", **query: str) -> str:
        within = f"class/{class_id}/" if class_id else ""
        return f"{self.room.base_url}{within}{path}{'?' if query else ''}{urlencode(query)}"

    def origin(self) -> str:
        secure = self.request.headers.get("X-Forwarded-Proto", "").startswith("https")
        return f"{'https' if secure else 'http'}://{self.request.host}"

    def query(self) -> dict[str, str]:
        return {name: self.get_query_argument(name) for name in self.request.query_arguments}

    def typed(self, name: str) -> str:
        return self.get_body_argument(name, "") or ""

    def go(self, url: str) -> None:
        self.redirect(url, status=303)

    def form(self, path: str, *content: h.Node, kind: str = "td-stack", **attributes: Any) -> h.Element:
        token = h.input(type="hidden", name="_xsrf", value=self.xsrf_token.decode())
        return h.form(method="post", action=path, class_=kind, **attributes)[token, content]

    def languages(self) -> h.Element:
        kept = self.query() if self.request.method == "GET" else {"next": self.get_argument("next", "")}

        def link(code: str) -> h.Element:
            here = "true" if code == self.chosen_language() else None
            return h.a(".td-button", href=f"?{urlencode(kept | {'language': code})}", aria_current=here)

        return language_switch(link)

    def bar(self, *, back: tuple[str, str] | None = None) -> h.Element:
        if back is None:
            start = page_parts.brand(self.url())
        else:
            start = h.a(".td-button", href=self.url(back[0]))[h.span(aria_hidden="true")["←"], back[1]]
        is_teachers = self.need is Need.TEACHER and any(
            one.is_teacher for one in self.room.auth.visitors(self)
        )
        switch = self.room.auth.class_switch(self) if is_teachers else None
        pause = self.url("teacher/pause" if is_teachers else "pause") if self.who() else None
        return h.header(".td.td-bar", data_who=self.who(), data_pause=pause)[
            h.div(".td-header")[start, switch, h.div(".td-row")[self.room.auth.account(self)]]
        ]

    def send(self, title: str, *content: h.Node, kind: str = "") -> None:
        self.send_body(title, self.bar(), h.main(class_=f"td td-page {kind}")[h.div(".td-stack")[content]])

    def send_body(self, title: str, *body: h.Node) -> None:
        gone = _("This page is closed")
        why = _("Someone has signed in or out in another tab.")
        emptied = (
            self.who()
            and h.template("#emptied", data_title=gone)[
                h.main(".td.td-page.td-narrow")[self._card(gone, why)]
            ]
        )
        self.finish(page_parts.document(title, self.room.base_url + assets.FOLDER, [body, emptied]))

    def _card(self, title: str, message: str, again: str | None = None) -> h.Element:
        way_on = h.a(".td-button.td-primary.td-big", href=again or self.room.base_url)
        return page_parts.welcome(
            title, h.p[message], way_on[_("Try again") if again else _("All activities")]
        )

    def apologise(self, title: str, message: str, again: str | None = None) -> None:
        self.send(title, self._card(title, message, again), kind="td-narrow")

    def write_error(self, status_code: int, **details: Any) -> None:
        with speaking(self.chosen_language()):
            if status_code in (404, 405):
                title, message = _("There is no such page"), _("Check the address, or ask your teacher.")
            elif status_code < 500:
                title, message = _("That did not work"), _("Go back, reload the page and try again.")
            else:
                title, message = _("That did not work"), _("It is not your fault. Tell your teacher.")
            self.apologise(title, message)

    def log_exception(self, kind: Any, error: BaseException | None, trace: Any) -> None:
        # Tornado's own message would quote the address, which may hold a code.
        # A message that arrives as the server stops is cancelled, which is no fault.
        if not isinstance(error, HTTPError | asyncio.CancelledError):
            logging.getLogger("tendice_edu").error("%s failed", self.request.path, exc_info=error)


class NotFound(WebPage):
    def prepare(self) -> None:
        raise HTTPError(404)

    def check_xsrf_cookie(self) -> None:
        pass
