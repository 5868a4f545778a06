"""A visitor's open screens, so that a reload, or coming back to an activity, finds it as it was left."""

import inspect
from functools import partial
from pathlib import Path

from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _, in_voice
from tendice_edu.screens.catalogue import Link, find_activity
from tendice_edu.ui.session import Session, log_fault
from tendice_edu.workspace import Workspace

KEPT_UNSEEN = 3


class OpenScreens:
    """Away from a server, `learner` and `folder` go to every screen that takes them."""

    def __init__(
        self,
        workspace: Workspace,
        *,
        seed: int | None = None,
        learner: str | None = None,
        folder: Path | None = None,
    ) -> None:
        self.workspace, self.learner = workspace, learner
        self._seed, self._folder = seed, folder
        self._activities: dict[Session, str] = {}

    @property
    def sessions(self) -> list[Session]:
        """The one that was opened last comes first."""
        return list(self._activities)[::-1]

    def open(self, link: Link, session_id: str = "", bookmark: str = "") -> Session:
        """Return the session for a link. Any failure is a TenDiceError, fit for a child.

        A page that was open before says which session it had, and where it was in case that has gone.
        """
        with in_voice(link.voice):
            activity = find_activity(link.activity)
            try:
                session = self._session_for(link, session_id, bookmark)
            except TenDiceError:
                raise
            except Exception as error:
                log_fault(error, self.workspace)
                problem = _("Sorry, “{title}” did not start, and it is not your fault. Tell your teacher.")
                raise TenDiceError(problem.format(title=_(activity.title))) from error
        self._activities.pop(session, None)
        unseen = [other for other in self.sessions if not other.listeners]
        others = [other for other in unseen if self._activities[other] != link.activity]
        for dropped in {*unseen} - {*others[:KEPT_UNSEEN]}:
            del self._activities[dropped]
        self._activities[session] = link.activity
        return session

    def _session_for(self, link: Link, session_id: str, bookmark: str) -> Session:
        activity = find_activity(link.activity)
        fixed = activity.arguments(link.options, self.workspace)
        alike = [kept for kept in self.sessions if self._activities[kept] == link.activity]
        # After a restart, a pupil's second device finds the session that the first has brought back.
        there = (kept for kept in alike if kept.ui.link == fixed and kept.ui.bookmark == bookmark != "")
        kept = next((kept for kept in alike if kept.id == session_id), None) or next(there, None)
        if kept is None and not (link.resume or bookmark):
            kept = next((kept for kept in alike if kept.ui.link == fixed and kept.fits_link()), None)
        if kept and kept.ui.voice == link.voice:
            kept.look_again()
            return kept
        taken = inspect.signature(activity.opener()).parameters
        usual = {"seed": self._seed, "learner": self.learner, "folder": self._folder}
        arguments = {name: value for name, value in usual.items() if name in taken} | fixed
        if "resume" in taken:
            # A link to a set of puzzles carries on with it. One to a game offers that, or a new game.
            arguments["resume"] = link.resume or (bool(fixed) and not activity.is_game and not session_id)
        bookmark = kept.ui.bookmark if kept else bookmark
        return Session(partial(activity.opener(), **arguments), self.workspace, fixed, bookmark)
