"""Lets in those whom an assignment is for, for as long as it is open."""

from contextlib import suppress
from functools import partial
from typing import Any

from tendice_edu import markup as h
from tendice_edu.errors import FileError
from tendice_edu.learners.assignments import Assignment, Assignments
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.last_learner import LastLearner
from tendice_edu.learners.standing import standing
from tendice_edu.learners.store.learner import Learner
from tendice_edu.learners.store.roster import Roster
from tendice_edu.locales import _
from tendice_edu.screens.catalogue import PUZZLES, WORDS, find_assignable
from tendice_edu.screens.class_parts.carried import damaged_link
from tendice_edu.screens.class_parts.dates import due_text
from tendice_edu.screens.class_parts.setting import Dealer
from tendice_edu.screens.practice.who import Who
from tendice_edu.screens.progress_file import download_progress
from tendice_edu.screens.work.opening import open_activity
from tendice_edu.ui import parts
from tendice_edu.ui.session import Handler, Screen, Ui

_LOOK_SECONDS = 4


class WorkScreen:
    """`carried` is an assignment that came in a link. Any other is followed as its teacher changes it."""

    def __init__(
        self, ui: Ui, classroom: Classroom, work_id: str, carried: Assignment | None, learner: Learner | None
    ) -> None:
        self._ui, self._classroom, self._id, self._learner = ui, classroom, work_id, learner
        self._store, self._work, self._is_carried = Assignments(classroom), carried, bool(carried)
        self._stamp: object = None
        self._activity: Screen | None = None
        self._who: Who | None = None
        # A link may be opened on a shared device, by another child than the last.
        self._is_sure = not carried or bool(ui.bookmark)
        self._store.watch(self._hear)
        if learner is None and not classroom.is_served:
            self._not_me()
        self._follow()

    def _hear(self) -> None:
        self._ui.later(self._follow)

    def _follow(self) -> None:
        if not self._is_carried and (stamp := self._store.stamp(self._id)) != self._stamp:
            self._stamp, self._work = stamp, self._store.find(self._id)
            self._tell_activity()
        if not (self._activity or self._who or self._refusal()) and self._is_sure:
            self._open()

    def look_again(self) -> None:
        self._follow()
        self._tell_activity()

    def _tell_activity(self) -> None:
        getattr(self._activity, "look_again", bool)()

    def _refusal(self) -> str | None:
        if self._work is None or self._work.on_paper:
            return _("This work is not here any more. You can choose something else to play.")
        if self._work.closed:
            return _("Your teacher has closed this work. Everything that you did is kept.")
        if self._learner is None:
            return None if self._who else _("This work is for pupils. Sign in as a pupil to do it.")
        if not self._work.is_for(self._learner.own.name):
            return _("This work is for other pupils. You can choose something else to play.")
        return None

    def _open(self) -> None:
        work, learner = self._work, self._learner
        assert work
        assert learner
        try:
            codes, folder = self._codes(work, learner), self._classroom.folder
            self._activity = open_activity(self._ui, work, codes, learner.name, folder, self._shows_solutions)
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            if self._is_carried:
                raise damaged_link() from error
            raise

    def _codes(self, work: Assignment, learner: Learner) -> tuple[Any, ...]:
        """Somebody who has joined since the work was set gets their own questions now."""
        codes = work.codes_for(learner.own.name)
        if not codes and work.activity in (PUZZLES, WORDS):
            codes = Dealer(work, self._ui.workspace).deal(learner)
            if not self._is_carried:
                with suppress(FileError):
                    self._store.add_codes(work.id, {learner.own.name: codes})
        return codes

    def _shows_solutions(self, all_done: bool) -> bool:
        return self._work is not None and self._work.shows_solutions(all_done)

    def _not_me(self) -> None:
        title = self._work.title if self._work else self._ui.title
        self._who = Who(self._ui, Roster(self._classroom.folder), self._it_is, title)

    def _it_is(self, learner: Learner) -> None:
        with suppress(FileError):
            LastLearner(self._ui.workspace, self._classroom).keep(learner)
        self._learner, self._who = learner, None
        self._begin_work()

    def _begin_work(self) -> None:
        self._is_sure = True
        self._follow()

    def _hand_in(self) -> None:
        assert self._learner
        download_progress(self._ui, self._learner.journal)

    def _if_open(self, handler: Handler, *arguments: object) -> None:
        """Another program may have closed the work since this page was drawn."""
        self._follow()
        if not self._refusal():
            handler(*arguments)

    def draw(self) -> h.Node:
        ui = self._ui
        if refusal := self._refusal():
            ui.recorder.open_place = None
            page: h.Node = self._card(ui.title, parts.prompt(refusal))
        elif self._who:
            page = self._who.draw()
        elif self._activity is None:
            page = self._draw_greeting()
        else:
            page = [self._draw_hand_in(), h.div(".td-stack")[self._activity.draw()]]
            for name, offer in ui.offers.items():
                ui.offers[name] = offer._replace(handler=partial(self._if_open, offer.handler))
        is_told = self._is_carried or ui.workspace.served_class
        return [page, not is_told and ui.poll(_LOOK_SECONDS, self._follow)]

    def _card(self, title: str, *content: h.Node) -> h.Element:
        name = self._work.activity if self._work else PUZZLES
        return h.div(".td-panel.td-stack.td-centre.td-work-gate")[
            h.div(".td-home-art", data_tile=name, aria_hidden="true")[find_assignable(name).art()],
            h.h2[title],
            content,
        ]

    def _draw_greeting(self) -> h.Node:
        work, learner, button = self._work, self._learner, self._ui.button
        assert work
        assert learner
        mine = _("I am {name}").format(name=learner.name)
        return self._card(
            work.title,
            h.p[due_text(work.due)] if work.due else None,
            button(mine, self._begin_work, kind="td-primary td-big", data_focus=True),
            self._is_carried and button(_("Someone else"), self._not_me, kind="td-quiet"),
        )

    def _draw_hand_in(self) -> h.Node:
        """The place stays when it is empty, so that the activity below it is not drawn afresh."""
        work, learner = self._work, self._learner
        if self._is_carried and work and learner:
            so_far = standing(self._classroom, work, learner.own.name)
            if so_far.is_finished or (so_far.done and not so_far.total):
                return h.div(".td-notice.td-good.td-work-hand-in")[
                    h.b(".td-grow")[_("When you have finished, give this file to your teacher.")],
                    self._ui.button(_("Download my work"), self._hand_in, kind="td-primary", repeatable=True),
                ]
        return h.div(hidden=True)
