"""The way into a served class: the join code, a pupil's personal code, and the teacher's key."""

import asyncio
import secrets
from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import urlencode

from tornado.web import HTTPError

from tendice_edu import markup as h
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.hosts import page_parts
from tendice_edu.hosts.server.addresses import Addresses, is_loopback
from tendice_edu.hosts.server.attendance import TEACHER_KEY, Visitor
from tendice_edu.hosts.server.page import Need, WebPage
from tendice_edu.hosts.server.throttle import Throttle, TooManyTries
from tendice_edu.inputs import person_name, shown
from tendice_edu.learners.store import access_codes
from tendice_edu.learners.store.names import name_key
from tendice_edu.learners.store.register import Pupil, Register
from tendice_edu.locales import _, pgettext
from tendice_edu.workspace import Workspace

WRONG_TRIES = 10
SECONDS_PER_TRY = 6
# A few children may share a tablet, and a whole class may share an address.
NAMES_A_BROWSER = 5
NAMES_AN_ADDRESS = 60
SECONDS_PER_NAME = 600
_BROWSER_COOKIE = "tendice-browser"

# A link may carry each code, under this name. The page of that name asks for it.
JOIN, ME, KEY = "join", "me", "key"


class CodeAuth:
    def __init__(
        self, register: Register, workspace: Workspace, addresses: Addresses, *, only_this_computer: bool
    ) -> None:
        self.register = register
        self._workspace = replace(workspace, served_class=workspace.class_folder)
        self.addresses = addresses
        self.only_this_computer = only_this_computer
        self._throttles = {kind: Throttle(WRONG_TRIES, SECONDS_PER_TRY) for kind in (JOIN, ME, KEY)}
        self._names_by_browser = Throttle(NAMES_A_BROWSER, SECONDS_PER_NAME, crowd=1000)
        self._names_by_address = Throttle(NAMES_AN_ADDRESS, SECONDS_PER_NAME)
        self._enrolling = asyncio.Lock()

    @property
    def language(self) -> str:
        return self.register.file.language

    @property
    def signs(self) -> str | None:
        return self.register.file.signs

    def refresh(self) -> object:
        self.register.refresh()
        return self.register.file

    def browser(self, page: WebPage) -> str:
        return (page.get_cookie(_BROWSER_COOKIE) or "")[:32]

    def _cookie(self, kind: str) -> str:
        # Browsers share cookies between ports, so two classes on one computer need names of their own.
        return f"tendice-{kind}-{self.register.proof('cookie')[:8]}"

    def _value(self, kind: str, pupil: Pupil | None = None) -> str:
        file = self.register.file
        if pupil is not None:
            return f"{pupil.id}.{self.register.proof(f'{kind} {pupil.id} {pupil.code}')}"
        return self.register.proof(f"{kind} {file.teacher_key if kind == KEY else file.join_code}")

    def _holds(self, page: WebPage, kind: str, pupil: Pupil | None = None) -> bool:
        held = page.get_cookie(self._cookie(kind)) or ""
        return secrets.compare_digest(held.encode(), self._value(kind, pupil).encode())

    def give(self, page: WebPage, kind: str, pupil: Pupil | None = None) -> None:
        before = [visitor.key for visitor in self.visitors(page)]
        if (pupil and before != [pupil.id]) or (kind == KEY and TEACHER_KEY not in before):
            self._empty_other_tabs(page)
        page.keep(self._cookie(kind), self._value(kind, pupil))
        if kind == ME:
            # A browser that passes from the teacher to a pupil must not keep the teacher's pages open.
            page.clear_cookie(self._cookie(KEY))
            self.give(page, JOIN)

    def _empty_other_tabs(self, page: WebPage) -> None:
        for visitor in self.visitors(page):
            page.room.attendance.leave_browser(visitor.key, self.browser(page))

    def sign_out(self, page: WebPage) -> None:
        self._empty_other_tabs(page)
        for kind in (ME, KEY):
            page.clear_cookie(self._cookie(kind))
            # This very answer must not name them either.
            page.request.cookies.pop(self._cookie(kind), None)

    def has_joined(self, page: WebPage) -> bool:
        return self.only_this_computer or self._holds(page, JOIN) or self._holds(page, KEY)

    def pupil(self, page: WebPage) -> Pupil | None:
        pupil = self.register.find((page.get_cookie(self._cookie(ME)) or "").partition(".")[0])
        known = pupil and not pupil.deleted and self._holds(page, ME, pupil) and self.has_joined(page)
        return pupil if known else None

    def visitors(self, page: WebPage) -> list[Visitor]:
        pupil = self.pupil(page)
        found = [Visitor(pupil.id, self._workspace.of_pupil(pupil.id, pupil.name))] if pupil else []
        return found + [Visitor(TEACHER_KEY, self._workspace)] * self._holds(page, KEY)

    def try_code(self, page: WebPage, kind: str, typed: str) -> None:
        """Give the browser its cookie if the code is right. Otherwise say why not."""
        throttle, address = self._throttles[kind], _address(page)
        throttle.check(address)
        file = self.register.file
        if kind == ME and (pupil := self.register.with_code(typed)):
            return self.give(page, ME, pupil)
        if kind != ME and access_codes.matches(typed, file.teacher_key if kind == KEY else file.join_code):
            return self.give(page, kind)
        throttle.count(address)
        if kind == JOIN:
            raise TenDiceError(_("That is not the class code. Look at each letter, and try again."))
        if kind == KEY:
            raise TenDiceError(
                _("That is not the teacher’s key. Find it in the window where the server runs.")
            )
        if self.register.with_code(typed, deleted=True):
            raise _off_the_list()
        raise TenDiceError(_("Nobody in this class has that personal code. Check your slip, and try again."))

    async def enrol(self, page: WebPage, typed: str) -> None:
        """Add a newcomer to the class under the name that they typed, and sign them in."""
        limits = {self._names_by_browser: f"#{self.browser(page)}", self._names_by_address: _address(page)}
        # A form that is sent twice must not make two pupils.
        async with self._enrolling:
            if not self.register.file.open_to_new_names:
                raise TenDiceError(_("Ask your teacher for your personal code."))
            name = person_name(typed)
            if name_key(name) in self.register.taken_names():
                raise TenDiceError(
                    _(
                        "“{name}” is already in this class. If that is you, type your personal code or ask "
                        "your teacher for it. If not, add a letter of your last name."
                    ).format(name=shown(name))
                )
            # A deleted child who started again would have two records.
            if name_key(name) in self.register.taken_names(deleted=True):
                raise _off_the_list()
            try:
                for throttle, device in limits.items():
                    throttle.check(device)
            except TooManyTries as error:
                message = _("This device has added too many names. Ask your teacher for your personal code.")
                raise TenDiceError(message) from error
            try:
                [pupil] = await asyncio.to_thread(self.register.add, [name])
            except FileError as error:
                # The teacher's pages give the cause, with its path.
                raise TenDiceError(_("It is not your fault. Tell your teacher.")) from error
            for throttle, device in limits.items():
                throttle.count(device)
        self.give(page, ME, pupil)

    def admit(self, page: WebPage, need: Need) -> bool:
        self.refresh()
        if not self.browser(page):
            page.keep(_BROWSER_COOKIE, secrets.token_hex(16))
        is_visit = page.request.method == "GET"
        if is_visit and self._take_code_from_link(page):
            return False
        if need is Need.TEACHER:
            lacking = None if self._holds(page, KEY) else KEY
        elif need is not Need.NOTHING and not self.has_joined(page):
            lacking = JOIN
        else:
            lacking = ME if need is Need.PLAYER and not self.visitors(page) else None
        if lacking is None:
            return True
        if not is_visit:
            raise HTTPError(403)
        page.go(page.url(lacking, next=page.request.uri or "/"))
        return False

    def _take_code_from_link(self, page: WebPage) -> bool:
        """Try the link's first code, and go on to the address without it, so that it stays out of sight."""
        query = page.query()
        kind = next((kind for kind in (KEY, JOIN, ME) if kind in query), None)
        if kind is None or (kind == ME and not self.has_joined(page)):
            return False
        typed = query.pop(kind)
        onward = page.request.path + (f"?{urlencode(query)}" if query else "")
        try:
            if not (kind == JOIN and self.has_joined(page)):
                self.try_code(page, kind, typed)
        except TenDiceError as error:
            if kind == ME:
                # The slip's owner must not carry on as whoever had the tablet before.
                self.sign_out(page)
            if isinstance(error, TooManyTries):
                # The code was not looked at, so the same link may well work in a moment.
                page.set_status(429)
                page.set_header("Retry-After", error.seconds)
                page.set_header("Refresh", error.seconds)
                page.apologise(_("Wait a moment"), str(error), again=page.request.uri)
                return True
            onward = page.url(kind, next=onward, stale="yes")
        page.go(onward)
        return True

    def account(self, page: WebPage) -> h.Node:
        visitors = self.visitors(page)
        links: list[h.Node] = [
            h.a(".td-button.td-quiet", href=page.url("teacher"))[_("Teacher’s pages")]
            if visitor.is_teacher
            else h.a(".td-button.td-quiet.td-who", href=page.url("my-code"))[h.span[visitor.workspace.pupil]]
            for visitor in visitors
        ]
        if visitors:
            return links, page.form(page.url("leave"), page_parts.submit(_("Sign out"), "td-quiet"))
        if self.has_joined(page) and page.request.path != page.url(ME):
            return h.a(".td-button.td-quiet", href=page.url(ME))[_("Sign in")]
        return None

    def teacher_tabs(self) -> Mapping[str, str]:
        return {"teacher/pupils": _("Pupils"), "teacher/settings": pgettext("teacher’s page", "Settings")}

    def origin(self, page: WebPage) -> str:
        """Return the address that the teacher came by, unless that works on this computer only."""
        return self.addresses.for_class if is_loopback(page.request.host_name) else page.origin()

    def class_link(self, page: WebPage, path: str, query: Mapping[str, str]) -> str:
        join = {} if self.only_this_computer else {JOIN: self.register.file.join_code}
        return self.origin(page) + page.url(path, **join, **query)

    def invitation(self, page: WebPage) -> h.Node:
        steps = [h.dt[_("Address")], h.dd(translate="no")[self.origin(page)]]
        if not self.only_this_computer:
            steps += [h.dt[_("Class code")], h.dd[page_parts.code(self.register.file.join_code)]]
        return h.dl(".td-invitation")[steps]

    def warnings(self) -> list[str]:
        return [*(note() for note in self.register.notes), *self._hindrances()]

    def _hindrances(self) -> list[str]:
        if self.only_this_computer:
            return [
                _(
                    "Only this computer can open the class. "
                    "To let other devices in, start it with: tendice serve --host 0.0.0.0"
                )
            ]
        if self.addresses.others:
            message = _("If pupils cannot connect, try this computer’s other addresses: {addresses}")
            return [message.format(addresses=", ".join(self.addresses.others))]
        return []


def _off_the_list() -> TenDiceError:
    return TenDiceError(_("That name has been taken off the class list. Ask your teacher."))


def _address(page: WebPage) -> str:
    return page.request.remote_ip or "unknown"


class CodePage(WebPage):
    """A page that exists only where visitors come in by codes."""

    @property
    def auth(self) -> CodeAuth:
        assert isinstance(self.room.auth, CodeAuth)
        return self.room.auth
