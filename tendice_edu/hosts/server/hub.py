"""A server under JupyterHub, for one class or for one user. Accounts take the place of the codes."""

import asyncio
import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

from tornado.web import HTTPError

from tendice_edu import markup as h
from tendice_edu.errors import TenDiceError
from tendice_edu.hosts import page_parts
from tendice_edu.hosts.server import addresses, register_pages
from tendice_edu.hosts.server.application import ROUTES, run_server
from tendice_edu.hosts.server.attendance import TEACHER_KEY, Attendance, Visitor
from tendice_edu.hosts.server.class_server import pupils_allowed
from tendice_edu.hosts.server.page import Need, Room, WebPage
from tendice_edu.learners.store.classes import FIRST, Classes, carry, class_ids
from tendice_edu.learners.store.learner import records_in
from tendice_edu.learners.store.names import file_stem
from tendice_edu.learners.store.register import Register
from tendice_edu.locales import _
from tendice_edu.workspace import Workspace

# The class 5a has the account and the pupils' group "class-5a", and the group "class-5a-teachers".
_CLASS, _TEACHERS = "class-", "-teachers"


@dataclass
class HubAuth:
    """`owner` is the account of this server: a class if `is_shared`, or else its one user."""

    register: Register
    owner: str
    is_shared: bool
    owner_teaches: bool
    hub_url: str
    language: str
    signs: str | None
    only_this_computer: bool = False
    _enrolling: asyncio.Lock = field(default_factory=asyncio.Lock)

    def refresh(self) -> object:
        self.register.refresh()
        return self.register.file

    def class_of(self, page: WebPage) -> Register:
        return self.register

    def voice(self, page: WebPage) -> tuple[str, str | None]:
        return self.language, self.signs

    def browser(self, page: WebPage) -> str:
        return ""

    def _teaches(self, page: WebPage) -> bool:
        if self.is_shared:
            return self.owner + _TEACHERS in _groups(page)
        return self.owner_teaches and bool(page.current_user)

    def _pupils_account(self, page: WebPage) -> str | None:
        if not page.current_user or self._teaches(page):
            return None
        if self.is_shared:
            return page.current_user["name"] if self.owner in _groups(page) else None
        return self.owner

    def visitors(self, page: WebPage) -> list[Visitor]:
        workspace = self.register.workspace
        if self._teaches(page):
            if not self.is_shared:
                return [Visitor(TEACHER_KEY, workspace)]
            stem = file_stem(page.current_user["name"])
            own = workspace.class_folder / "teachers" / stem
            return [Visitor(f"{TEACHER_KEY}-{stem}", replace(workspace, own=own))]
        account = self._pupils_account(page)
        pupil = self.register.find(file_stem(account)) if account else None
        return (
            [Visitor(pupil.id, workspace.of_pupil(pupil.id, pupil.name))]
            if pupil and not pupil.deleted
            else []
        )

    async def welcome(self, page: WebPage) -> None:
        """Put a pupil on the class list at their first visit."""
        if (account := self._pupils_account(page)) and not self.register.find(file_stem(account)):
            async with self._enrolling:
                with suppress(TenDiceError):
                    await asyncio.to_thread(enrol, self.register, account, _groups(page))

    def admit(self, page: WebPage, need: Need) -> bool:
        if not page.current_user:
            page.redirect(page.get_login_url())
            return False
        if page.class_id:
            raise HTTPError(404)
        self.refresh()
        if self._teaches(page) or (need is not Need.TEACHER and self.visitors(page)):
            return True
        page.set_status(403)
        if need is Need.TEACHER:
            page.apologise(_("Teacher’s pages"), _("These pages need a teacher’s account."))
        else:
            page.apologise(_("That did not work"), _("You are not on this class’s list. Ask your teacher."))
        return False

    def class_switch(self, page: WebPage) -> h.Node:
        if not self.is_shared:
            return None
        taught = (
            group.removesuffix(_TEACHERS) for group in sorted(_groups(page)) if group.endswith(_TEACHERS)
        )
        others = [
            (account.removeprefix(_CLASS), f"{self.hub_url}user/{quote(account)}/teacher")
            for account in taught
            if account.startswith(_CLASS) and account != self.owner
        ]
        return page_parts.class_switch(self.register.file.title, others)

    def account(self, page: WebPage) -> h.Node:
        if not page.current_user:
            return None
        return [
            h.a(".td-button.td-quiet.td-to-teacher", href=page.url("teacher"))[_("Teacher’s pages")]
            if self._teaches(page)
            else h.strong(".td-who")[h.span[page.workspace.pupil or page.current_user["name"]]],
            h.a(".td-button.td-quiet", href=f"{self.hub_url}logout", data_sign_out=True)[_("Sign out")],
        ]

    def teacher_tabs(self) -> Mapping[str, str]:
        return {register_pages.PUPILS: _("Pupils")}

    def class_link(self, page: WebPage, path: str, query: Mapping[str, str]) -> str:
        # From "user-redirect", the hub sends each pupil on to the same path of their own server.
        start = page.room.base_url if self.is_shared else f"{self.hub_url}user-redirect/"
        return f"{page.origin()}{start}{path}{'?' if query else ''}{urlencode(query)}"

    def invitation(self, page: WebPage) -> h.Node:
        address = page.origin() + self.hub_url.removesuffix("hub/")
        return h.dl(".td-invitation")[h.dt[_("Address")], h.dd(translate="no")[address]]

    def warnings(self) -> list[str]:
        return [note() for note in self.register.notes]


def _groups(page: WebPage) -> Collection[str]:
    groups: Collection[str] = (page.current_user or {}).get("groups", ())
    return groups


def enrol(register: Register, account: str, groups: Collection[str] | None) -> None:
    """List an account, with its work from a server of its own or from a class that it has left.

    Where its `groups` are not known, an account with work in another class waits for its first visit.
    """
    key, workspace = file_stem(account), register.workspace
    for class_id in class_ids(workspace) if register.id != FIRST and not register.find(key) else ():
        elsewhere = workspace.in_class(class_id)
        if class_id == register.id or not (elsewhere.pupils / key).exists():
            continue
        if groups is None and class_id != FIRST:
            return
        if class_id not in map(file_stem, groups or ()):
            source = Register(elsewhere)
            carry(source.enrol(key, account), source, register)
            return
    register.enrol(key, account)


def list_the_folders(register: Register) -> None:
    """Servers for one user each once kept no class list. Their pupils are known by their records."""
    for folder in register.workspace.pupils.glob("*-*"):
        if not register.find(folder.name):
            for record in records_in(folder / "progress")[0][:1]:
                register.enrol(folder.name, record.profile.name)


def serve_hub(*, seats: int, language: str, signs: str | None) -> None:
    try:
        account, service_url = os.environ["JUPYTERHUB_USER"], urlsplit(os.environ["JUPYTERHUB_SERVICE_URL"])
        from jupyterhub.services.auth import HubOAuthCallbackHandler, HubOAuthenticated
    except (KeyError, ImportError) as error:
        raise TenDiceError(
            _("Only JupyterHub can start a server with --hub. Leave that option out to serve a class.")
        ) from error
    workspace, class_name = Workspace.of_user(), os.environ.get("TENDICE_CLASS")
    teaches = os.environ.get("TENDICE_TEACHER") == "yes"
    register = Classes(workspace).first
    if class_name:
        register = Register(workspace.in_class(file_stem(account)))
        register.change(name=class_name)
        for pupil in filter(None, os.environ.get("TENDICE_PUPILS", "").splitlines()):
            enrol(register, pupil, None)
    elif teaches:
        list_the_folders(register)
    hub_url = os.environ.get("JUPYTERHUB_BASE_URL", "/") + "hub/"
    auth = HubAuth(register, account, bool(class_name), teaches, hub_url, language, signs)

    def with_accounts(page: Any) -> type:
        async def prepare(self: Any) -> None:
            # Left to itself, the hub's client would make the whole class wait while it asks who this is.
            await self.hub_auth.get_user(self, sync=False)
            await auth.welcome(self)
            page.prepare(self)

        return type(page.__name__, (HubOAuthenticated, page), {"prepare": prepare})

    routes = [(path, with_accounts(page)) for path, page in [*ROUTES, *register_pages.ROUTES]]
    run_server(
        Room(auth, Attendance(pupils_allowed(seats)), workspace, os.environ["JUPYTERHUB_SERVICE_PREFIX"]),
        [*routes, ("oauth_callback", HubOAuthCallbackHandler)],
        addresses.listen(service_url.hostname or "0.0.0.0", service_url.port),
    )
