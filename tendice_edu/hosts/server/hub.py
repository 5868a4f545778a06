"""One user's server under JupyterHub. The hub's accounts take the place of the codes."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode, urlsplit

from tendice_edu import markup as h
from tendice_edu.errors import TenDiceError
from tendice_edu.hosts.server import addresses
from tendice_edu.hosts.server.application import ROUTES, run_server
from tendice_edu.hosts.server.attendance import TEACHER_KEY, Attendance, Visitor
from tendice_edu.hosts.server.page import Need, Room, WebPage
from tendice_edu.inputs import person_name
from tendice_edu.learners.store.names import file_stem
from tendice_edu.learners.store.register import make_class_folder
from tendice_edu.locales import _
from tendice_edu.workspace import Workspace


@dataclass
class HubAuth:
    owner: Visitor
    user_name: str
    hub_url: str
    language: str
    signs: str | None
    only_this_computer: bool = False

    def refresh(self) -> None:
        pass

    def browser(self, page: WebPage) -> str:
        return ""

    def visitors(self, page: WebPage) -> list[Visitor]:
        return [self.owner] if page.current_user else []

    def admit(self, page: WebPage, need: Need) -> bool:
        if not page.current_user:
            page.redirect(page.get_login_url())
            return False
        if need is Need.TEACHER and not self.owner.is_teacher:
            page.set_status(403)
            page.apologise(_("Teacher’s pages"), _("These pages need a teacher’s account."))
            return False
        return True

    def account(self, page: WebPage) -> h.Node:
        if not page.current_user:
            return None
        return [
            h.a(".td-button.td-quiet", href=page.url("teacher"))[_("Teacher’s pages")]
            if self.owner.is_teacher
            else h.strong(".td-who")[h.span[self.user_name]],
            h.a(".td-button.td-quiet", href=f"{self.hub_url}logout", data_sign_out=True)[_("Sign out")],
        ]

    def teacher_tabs(self) -> Mapping[str, str]:
        return {}

    def class_link(self, page: WebPage, path: str, query: Mapping[str, str]) -> str:
        # The hub sends each pupil on to the same path of their own server.
        return f"{page.origin()}{self.hub_url}user-redirect/{path}{'?' if query else ''}{urlencode(query)}"

    def invitation(self, page: WebPage) -> h.Node:
        address = page.origin() + self.hub_url.removesuffix("hub/")
        return h.dl(".td-invitation")[h.dt[_("Address")], h.dd(translate="no")[address]]

    def warnings(self) -> list[str]:
        return []


def serve_hub_user(*, language: str, signs: str | None) -> None:
    try:
        user_name, service_url = os.environ["JUPYTERHUB_USER"], urlsplit(os.environ["JUPYTERHUB_SERVICE_URL"])
        from jupyterhub.services.auth import HubOAuthCallbackHandler, HubOAuthenticated
    except (KeyError, ImportError) as error:
        raise TenDiceError(
            _("Only JupyterHub can start a server with --hub. Leave that option out to serve a class.")
        ) from error
    workspace = Workspace.of_user()
    make_class_folder(workspace)
    if os.environ.get("TENDICE_TEACHER") == "yes":
        owner = Visitor(TEACHER_KEY, replace(workspace, served_class=workspace.class_folder))
    else:
        stem = file_stem(user_name)
        owner = Visitor(stem, workspace.of_pupil(stem, person_name(user_name)))
    hub_url = os.environ.get("JUPYTERHUB_BASE_URL", "/") + "hub/"
    routes: list[tuple[str, Any]] = [
        (path, type(page.__name__, (HubOAuthenticated, page), {})) for path, page in ROUTES
    ]
    auth = HubAuth(owner, user_name, hub_url, language, signs)
    run_server(
        Room(auth, Attendance(1), workspace, os.environ["JUPYTERHUB_SERVICE_PREFIX"]),
        [*routes, ("oauth_callback", HubOAuthCallbackHandler)],
        addresses.listen(service_url.hostname or "0.0.0.0", service_url.port),
    )
