"""The way into a served class: the join code, a pupil's personal code, and the teacher's key."""

import secrets
from collections.abc import Mapping
from urllib.parse import urlencode

import htpy as h
from tornado.web import HTTPError

from tendice_edu.classroom import views
from tendice_edu.classroom.serve import codes
from tendice_edu.classroom.serve.addresses import Addresses, is_loopback
from tendice_edu.classroom.serve.page import Need, Page
from tendice_edu.classroom.serve.seats import TEACHER_KEY, Visitor
from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _, pgettext
from tendice_edu.study.access_codes import matches
from tendice_edu.study.register import Pupil, Register
from tendice_edu.workspace import Workspace

WRONG_TRIES = 10
SECONDS_PER_TRY = 6

# A link may carry each code, under this name. The page of that name asks for it.
JOIN, ME, KEY = "join", "me", "key"


class CodeDoor:
    def __init__(self, register: Register, addresses: Addresses, *, only_this_computer: bool) -> None:
        self.register = register
        self.addresses = addresses
        self.only_this_computer = only_this_computer
        self._throttles = {kind: codes.Throttle(WRONG_TRIES, SECONDS_PER_TRY) for kind in (JOIN, ME, KEY)}
        # A whole class may share one address.
        self.new_names = codes.Throttle(60, 10)

    @property
    def language(self) -> str:
        return self.register.file.language

    @property
    def signs(self) -> str | None:
        return self.register.file.signs

    def _cookie(self, kind: str) -> str:
        # Browsers share cookies between ports, so two classes on one computer need names of their own.
        return f"tendice-{kind}-{self.register.proof('cookie')[:8]}"

    def _value(self, kind: str, pupil: Pupil | None = None) -> str:
        file = self.register.file
        if pupil is not None:
            return f"{pupil.id}.{self.register.proof(f'{kind} {pupil.id} {pupil.code}')}"
        return self.register.proof(f"{kind} {file.teacher_key if kind == KEY else file.join_code}")

    def _holds(self, page: Page, kind: str, pupil: Pupil | None = None) -> bool:
        held = page.get_cookie(self._cookie(kind)) or ""
        return secrets.compare_digest(held.encode(), self._value(kind, pupil).encode())

    def give(self, page: Page, kind: str, pupil: Pupil | None = None) -> None:
        page.keep(self._cookie(kind), self._value(kind, pupil))
        if kind == ME:
            # A browser that passes from the teacher to a pupil must not keep the teacher's pages open.
            page.clear_cookie(self._cookie(KEY))
            self.give(page, JOIN)

    def sign_out(self, page: Page) -> None:
        for kind in (ME, KEY):
            page.clear_cookie(self._cookie(kind))

    def has_joined(self, page: Page) -> bool:
        return self.only_this_computer or self._holds(page, JOIN) or self._holds(page, KEY)

    def pupil(self, page: Page) -> Pupil | None:
        pupil = self.register.find((page.get_cookie(self._cookie(ME)) or "").partition(".")[0])
        known = pupil and not pupil.deleted and self._holds(page, ME, pupil) and self.has_joined(page)
        return pupil if known else None

    def visitors(self, page: Page) -> list[Visitor]:
        pupil = self.pupil(page)
        found = [Visitor(pupil.id, pupil.name, Workspace.of_user().pupils / pupil.id)] if pupil else []
        return found + [Visitor(TEACHER_KEY, None, Workspace.of_user().own)] * self._holds(page, KEY)

    def try_code(self, page: Page, kind: str, typed: str) -> None:
        """Give the browser its cookie if the code is right. Otherwise say why not."""
        throttle, address = self._throttles[kind], page.request.remote_ip or "unknown"
        throttle.check(address)
        file = self.register.file
        if kind == ME and (pupil := self.register.with_code(typed)):
            return self.give(page, ME, pupil)
        if kind != ME and matches(typed, file.teacher_key if kind == KEY else file.join_code):
            return self.give(page, kind)
        throttle.count(address)
        if kind == JOIN:
            raise TenDiceError(_("That is not the class code. Look at each letter, and try again."))
        if kind == KEY:
            raise TenDiceError(
                _("That is not the teacher’s key. Find it in the window where the server runs.")
            )
        raise TenDiceError(_("Nobody in this class has that personal code. Check your slip, and try again."))

    def admit(self, page: Page, need: Need) -> bool:
        self.register.refresh()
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

    def _take_code_from_link(self, page: Page) -> bool:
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
        except TenDiceError:
            if kind == ME:
                # The slip's owner must not carry on as whoever had the tablet before.
                self.sign_out(page)
            onward = page.url(kind, next=onward, stale="yes")
        page.go(onward)
        return True

    def account(self, page: Page) -> h.Node:
        visitors = self.visitors(page)
        links: list[h.Node] = [
            h.a(".td-button.td-quiet", href=page.url("teacher"))[_("Teacher’s pages")]
            if visitor.is_teacher
            else h.a(".td-button.td-quiet.td-who", href=page.url("my-code"))[h.span[visitor.name]]
            for visitor in visitors
        ]
        if visitors:
            return links, page.form(page.url("leave"), views.submit(_("Sign out"), "td-quiet"))
        if self.has_joined(page) and page.request.path != page.url(ME):
            return h.a(".td-button.td-quiet", href=page.url(ME))[_("Sign in")]
        return None

    def teacher_tabs(self) -> Mapping[str, str]:
        return {"teacher/pupils": _("Pupils"), "teacher/settings": pgettext("teacher’s page", "Settings")}

    def origin(self, page: Page) -> str:
        """Return the address that the teacher came by, unless that works on this computer only."""
        return self.addresses.for_class if is_loopback(page.request.host_name) else page.origin()

    def class_link(self, page: Page, path: str, query: Mapping[str, str]) -> str:
        join = {} if self.only_this_computer else {JOIN: self.register.file.join_code}
        return self.origin(page) + page.url(path, **join, **query)

    def invitation(self, page: Page) -> h.Node:
        steps = [h.dt[_("Address")], h.dd(translate="no")[self.origin(page)]]
        if not self.only_this_computer:
            steps += [h.dt[_("Class code")], h.dd[codes.displayed(self.register.file.join_code)]]
        return h.dl(".td-invitation")[steps]

    def warnings(self) -> list[str]:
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


class DoorPage(Page):
    """A page that exists only where visitors come in by codes."""

    @property
    def door(self) -> CodeDoor:
        assert isinstance(self.room.door, CodeDoor)
        return self.room.door
