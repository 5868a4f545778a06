"""The way into a served class: the join code, a pupil's personal code, and the teacher's key."""

import asyncio
import secrets
from collections.abc import Mapping
from contextlib import suppress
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
from tendice_edu.learners.store.classes import FIRST, Classes
from tendice_edu.learners.store.names import name_key
from tendice_edu.learners.store.register import Pupil, Register
from tendice_edu.locales import _, pgettext
from tendice_edu.words.referee.unsuitable import check_name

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
    def __init__(self, classes: Classes, addresses: Addresses, *, only_this_computer: bool) -> None:
        self.classes = classes
        self.rearranging = asyncio.Lock()
        """Held while folders move or are backed up, so that a backup misses nobody."""
        self.addresses = addresses
        self.only_this_computer = only_this_computer
        self._throttles = {kind: Throttle(WRONG_TRIES, SECONDS_PER_TRY) for kind in (JOIN, ME, KEY)}
        self._names_by_browser = Throttle(NAMES_A_BROWSER, SECONDS_PER_NAME, crowd=1000)
        self._names_by_address = Throttle(NAMES_AN_ADDRESS, SECONDS_PER_NAME)
        self._entering = asyncio.Lock()

    @property
    def language(self) -> str:
        return self.classes.first.file.language

    def refresh(self) -> object:
        for register in self.classes:
            register.refresh()
        return [register.file for register in self.classes]

    def class_of(self, page: WebPage) -> Register:
        pupil = self.pupil(page)
        if self._holds_key(page) and (page.need is Need.TEACHER or not pupil):
            return self.classes.by_id.get(page.class_id, self.classes.first)
        return (pupil and self.classes.home_of(pupil.id)) or self.joined(page) or self.classes.first

    def voice(self, page: WebPage) -> tuple[str, str | None]:
        file = self.class_of(page).file
        return file.language, file.signs

    def browser(self, page: WebPage) -> str:
        return (page.get_cookie(_BROWSER_COOKIE) or "")[:32]

    def _cookie(self, kind: str) -> str:
        # Browsers share cookies between ports, so two servers on one computer need names of their own.
        return f"tendice-{kind}-{self.classes.first.proof('cookie')[:8]}"

    def _value(self, kind: str, code: str, pupil_id: str = "") -> str:
        proof = self.classes.first.proof
        return f"{pupil_id}.{proof(f'{kind} {pupil_id} {code}')}" if pupil_id else proof(f"{kind} {code}")

    def _holds(self, page: WebPage, kind: str, code: str, pupil_id: str = "") -> bool:
        held = page.get_cookie(self._cookie(kind))
        return bool(
            held and secrets.compare_digest(held.encode(), self._value(kind, code, pupil_id).encode())
        )

    def _holds_key(self, page: WebPage) -> bool:
        return self._holds(page, KEY, self.classes.first.file.teacher_key)

    def give_key(self, page: WebPage) -> None:
        if not self._holds_key(page):
            self._empty_other_tabs(page)
        page.keep(self._cookie(KEY), self._value(KEY, self.classes.first.file.teacher_key))

    def _join(self, page: WebPage, code: str) -> None:
        page.keep(self._cookie(JOIN), self._value(JOIN, code))

    def sign_in(self, page: WebPage, pupil: Pupil) -> None:
        if page.who() != pupil.id:
            self._empty_other_tabs(page)
        page.keep(self._cookie(ME), self._value(ME, pupil.code, pupil.id))
        # A browser that passes from the teacher to a pupil must not keep the teacher's pages open.
        page.clear_cookie(self._cookie(KEY))
        if home := self.classes.home_of(pupil.id):
            self._join(page, home.file.join_code)
            if pupil.wrong_pictures:
                with suppress(FileError):
                    home.unlock(pupil)

    def _empty_other_tabs(self, page: WebPage) -> None:
        attendance, here = page.room.attendance, page.who().split()
        for key in [key for key in attendance.visits if key.partition("/")[0] in here]:
            attendance.leave_browser(key, self.browser(page))

    def sign_out(self, page: WebPage) -> None:
        self._empty_other_tabs(page)
        for kind in (ME, KEY):
            page.clear_cookie(self._cookie(kind))
            # This very answer must not name them either.
            page.request.cookies.pop(self._cookie(kind), None)

    def joined(self, page: WebPage) -> Register | None:
        """Return the class whose names this browser may see. A removed class's code opens none."""
        if self._holds_key(page):
            return self.classes.by_id.get(page.class_id)
        by_code = (one for one in self.classes if self._holds(page, JOIN, one.file.join_code))
        return next(by_code, self.classes.first if self.only_this_computer else None)

    def has_joined(self, page: WebPage) -> bool:
        former = self.classes.first.file.former_codes
        return bool(self.joined(page)) or any(self._holds(page, JOIN, code) for code in former)

    def pupil(self, page: WebPage) -> Pupil | None:
        pupil_id = (page.get_cookie(self._cookie(ME)) or "").partition(".")[0]
        home = self.classes.home_of(pupil_id)
        pupil = home.find(pupil_id) if home else None
        known = pupil and not pupil.deleted and self._holds(page, ME, pupil.code, pupil.id)
        return pupil if known and self.has_joined(page) else None

    def visitors(self, page: WebPage) -> list[Visitor]:
        found = []
        if (pupil := self.pupil(page)) and (home := self.classes.home_of(pupil.id)):
            found.append(Visitor(pupil.id, home.workspace.of_pupil(pupil.id, pupil.name)))
        if self._holds_key(page) and (in_view := self.classes.by_id.get(page.class_id)):
            found.append(Visitor(teachers_key(in_view), in_view.workspace))
        return found

    def _try_join_code(self, page: WebPage, typed: str) -> bool:
        codes = [
            *(register.file.join_code for register in self.classes),
            *self.classes.first.file.former_codes,
        ]
        if not (right := [code for code in codes if access_codes.matches(typed, code)]):
            return False
        pupil = self.pupil(page)
        if pupil and (home := self.classes.home_of(pupil.id)) and home.file.join_code not in right:
            # The tablet has gone to another class.
            self.sign_out(page)
        self._join(page, right[0])
        return True

    def try_code(self, page: WebPage, kind: str, typed: str) -> None:
        """Give the browser its cookie if the code is right. Otherwise say why not."""
        throttle, address = self._throttles[kind], _address(page)
        throttle.check(address)
        if kind == ME and (pupil := self.classes.with_code(typed)):
            return self.sign_in(page, pupil)
        if kind == KEY and access_codes.matches(typed, self.classes.first.file.teacher_key):
            return self.give_key(page)
        if kind == JOIN and self._try_join_code(page, typed):
            return None
        throttle.count(address)
        if kind == JOIN:
            raise TenDiceError(_("That is not the class code. Look at each letter, and try again."))
        if kind == KEY:
            raise TenDiceError(
                _("That is not the teacher’s key. Find it in the window where the server runs.")
            )
        if self.classes.with_code(typed, deleted=True):
            raise _off_the_list()
        raise TenDiceError(_("Nobody in this class has that personal code. Check your slip, and try again."))

    async def try_pictures(self, page: WebPage, register: Register, pupil: Pupil, tapped: str) -> None:
        """Sign the pupil in, or say why not. A device has one allowance for codes and pictures together."""
        throttle, address = self._throttles[ME], _address(page)
        # One at a time, so that tries sent together cannot pass the limit together.
        async with self._entering:
            throttle.check(address)
            try:
                is_right = await asyncio.to_thread(register.try_pictures, pupil, tapped)
            except FileError as error:
                raise TenDiceError(_("It is not your fault. Tell your teacher.")) from error
            pupil = register.find(pupil.id) or pupil
            if is_right:
                return self.sign_in(page, pupil)
            throttle.count(address)
        if pupil.is_locked:
            raise pictures_locked()
        raise TenDiceError(_("Those are not your pictures. Try again."))

    async def enrol(self, page: WebPage, typed: str) -> None:
        """Add a newcomer to the class under the name that they typed, and sign them in."""
        limits = {self._names_by_browser: f"#{self.browser(page)}", self._names_by_address: _address(page)}
        # A form that is sent twice must not make two pupils.
        async with self._entering:
            if (register := self.joined(page)) is None or not register.file.open_to_new_names:
                raise TenDiceError(_("Ask your teacher for your personal code."))
            name = person_name(typed)
            if name_key(name) in register.taken_names():
                raise TenDiceError(
                    _(
                        "“{name}” is already in this class. If that is you, type your personal code or ask "
                        "your teacher for it. If not, add a letter of your last name."
                    ).format(name=shown(name))
                )
            check_name(name, page.workspace)
            # A deleted child who started again would have two records.
            if name_key(name) in register.taken_names(deleted=True):
                raise _off_the_list()
            try:
                for throttle, device in limits.items():
                    throttle.check(device)
            except TooManyTries as error:
                message = _("This device has added too many names. Ask your teacher for your personal code.")
                raise TenDiceError(message) from error
            try:
                [pupil] = await asyncio.to_thread(register.add, [name])
            except FileError as error:
                # The teacher's pages give the cause, with its path.
                raise TenDiceError(_("It is not your fault. Tell your teacher.")) from error
            for throttle, device in limits.items():
                throttle.count(device)
        self.sign_in(page, pupil)

    def admit(self, page: WebPage, need: Need) -> bool:
        self.refresh()
        if not self.browser(page):
            page.keep(_BROWSER_COOKIE, secrets.token_hex(16))
        is_visit = page.request.method == "GET"
        if is_visit and self._take_code_from_link(page):
            return False
        if page.class_id not in self.classes.by_id and self._holds_key(page):
            page.set_status(404)
            gone = _("This class has been removed, or the address is wrong.")
            page.apologise(_("There is no such page"), gone, again=page.url_in(FIRST, "teacher/classes"))
            return False
        if need is Need.TEACHER:
            lacking = None if self._holds_key(page) else KEY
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
            if kind != JOIN or not self.has_joined(page):
                self.try_code(page, kind, typed)
            elif ME not in query and page.who() == TEACHER_KEY:
                # The teacher follows a class's link into that class.
                named = (one.id for one in self.classes if access_codes.matches(typed, one.file.join_code))
                onward = page.url_in(next(named, page.class_id)) + onward.removeprefix(page.url())
            elif ME not in query:
                # On a slip it is the personal code that decides the class, since its owner may have moved.
                self._change_class(page, typed)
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

    def _change_class(self, page: WebPage, typed: str) -> None:
        """A browser that is in already follows a link with an outdated code too, and stays in its class."""
        joined = self.joined(page)
        if len(self.classes.by_id) == 1 or self._holds_key(page):
            return
        if not (joined and access_codes.matches(typed, joined.file.join_code)):
            self._throttles[JOIN].check(_address(page))
            if not self._try_join_code(page, typed):
                self._throttles[JOIN].count(_address(page))

    def class_switch(self, page: WebPage) -> h.Node:
        current = self.class_of(page)
        if len(self.classes.by_id) == 1 and not current.file.name:
            return None
        # The same page of the other class, but not the same pupil or assignment.
        path = "/".join(page.request.path.removeprefix(page.url()).split("/")[:2])
        path = path if path in (*self.teacher_tabs(), "teacher/report") else "teacher"
        others = (one for one in self.classes.by_name() if one is not current)
        return page_parts.class_switch(
            current.file.title, [(one.file.title, page.url_in(one.id, path)) for one in others]
        )

    def account(self, page: WebPage) -> h.Node:
        visitors = self.visitors(page)
        links: list[h.Node] = [
            h.a(".td-button.td-quiet.td-to-teacher", href=page.url("teacher"))[_("Teacher’s pages")]
            if visitor.is_teacher
            else h.a(".td-button.td-quiet.td-who", href=page.url("my-code"))[h.span[visitor.workspace.pupil]]
            for visitor in visitors
        ]
        if visitors:
            return links, page.form(page.url("leave"), page_parts.submit(_("Sign out"), "td-quiet"))
        if self.has_joined(page) and page.request.path.removeprefix(page.url()).split("/")[0] != ME:
            return h.a(".td-button.td-quiet", href=page.url(ME))[_("Sign in")]
        return None

    def teacher_tabs(self) -> Mapping[str, str]:
        return {
            "teacher/pupils": _("Pupils"),
            "teacher/classes": _("All classes"),
            "teacher/settings": pgettext("teacher’s page", "Settings"),
            "teacher/backup": _("Backup"),
        }

    def origin(self, page: WebPage) -> str:
        """Return the address that the teacher came by, unless that works on this computer only."""
        return self.addresses.for_class if is_loopback(page.request.host_name) else page.origin()

    def join_code(self, page: WebPage) -> str | None:
        """On this computer alone, a code is needed only to tell classes apart."""
        is_needless = self.only_this_computer and len(self.classes.by_id) == 1
        return None if is_needless else self.class_of(page).file.join_code

    def class_link(self, page: WebPage, path: str, query: Mapping[str, str]) -> str:
        join = {JOIN: code} if (code := self.join_code(page)) else {}
        return self.origin(page) + page.url_in(FIRST, path, **join, **query)

    def invitation(self, page: WebPage) -> h.Node:
        steps = [h.dt[_("Address")], h.dd(translate="no")[self.origin(page)]]
        if len(self.classes.by_id) > 1:
            steps += [
                h.dt[pgettext("teacher’s page", "Class")],
                h.dd(".td-plain")[self.class_of(page).file.title],
            ]
        if code := self.join_code(page):
            steps += [h.dt[_("Class code")], h.dd[page_parts.code(code)]]
        return h.dl(".td-invitation")[steps]

    def warnings(self) -> list[str]:
        notes = [*self.classes.notes, *(note for register in self.classes for note in register.notes)]
        return [*(note() for note in notes), *self._hindrances()]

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


def teachers_key(register: Register) -> str:
    """The teacher has screens of their own in each class."""
    return f"{TEACHER_KEY}/{register.id}" if register.id else TEACHER_KEY


def pictures_locked() -> TenDiceError:
    return TenDiceError(_("Your pictures are locked after too many tries. Ask your teacher."))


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
