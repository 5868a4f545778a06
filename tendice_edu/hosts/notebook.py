"""Sessions in a notebook: the one widget behind every screen, and the home page that holds several."""

import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial, wraps
from typing import Any

import anywidget
import ipywidgets
import traitlets

from tendice_edu.chance import seed_or_drawn
from tendice_edu.hosts.open_screens import OpenScreens
from tendice_edu.learners.classroom import Classroom, learner_for
from tendice_edu.learners.last_learner import LastLearner
from tendice_edu.locales import speaking, voice
from tendice_edu.screens.catalogue import Link, find_activity, link_from_call
from tendice_edu.screens.home.screen import HomeScreen
from tendice_edu.ui import assets
from tendice_edu.ui.session import Page, Screen, Session
from tendice_edu.workspace import Workspace


class ScreenWidget(anywidget.AnyWidget):
    _esm = assets.SCRIPT.read_text(encoding="utf-8")
    _css = assets.stylesheet_with_fonts()
    page = traitlets.Dict(read_only=True).tag(sync=True)

    def __init__(self, session: Session) -> None:
        self._session = session
        super().__init__()
        session.listeners.append(self._show)
        self._show(session.page)
        self.on_msg(self._receive)

    def __repr__(self) -> str:
        return f"<{self._session.ui.title}>"

    @property
    def results(self) -> list[dict[str, object]]:
        """A plain dict for each question or turn so far, ready for `pandas.DataFrame`."""
        return self._session.ui.recorder.results()

    def _show(self, page: Page) -> None:
        self.set_trait("page", page)

    def _receive(self, _widget: object, message: Any, buffers: Sequence[bytes]) -> None:
        for file in self._session.receive(message, buffers):
            self.send(file.label(message), [file.content])

    def close(self) -> None:
        if self._show in self._session.listeners:
            self._session.listeners.remove(self._show)
        super().close()


def as_widget(open_screen: Callable[..., Screen]) -> Callable[..., ScreenWidget]:
    """Turn a function of `(ui, …)` into the public call, which also takes `language` and `signs`."""

    @wraps(open_screen)
    def show(*given: Any, language: str | None = None, signs: str | None = None, **named: Any) -> Any:
        with speaking(language, signs):
            return ScreenWidget(Session(lambda ui: open_screen(ui, *given, **named), Workspace.of_user()))

    listed = inspect.signature(open_screen).parameters
    own = [listed[name] for name in listed if name != "ui" and not name.startswith("_")]
    spoken = inspect.signature(show, follow_wrapped=False).parameters
    show.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [*own, spoken["language"], spoken["signs"]], return_annotation=ScreenWidget
    )
    return show


class Home(ipywidgets.VBox):  # type: ignore[misc]
    """Holds the tiles and the open activity. An activity that is left stays as it was."""

    def __init__(
        self,
        first: Link | None,
        seed: int | None,
        signs: str | None,
        resume: bool,
        learner: object,
        folder: object,
    ) -> None:
        workspace = Workspace.of_user()
        classroom = Classroom.of(workspace, folder)
        self._fixed, self._last = learner_for(workspace, learner, folder), LastLearner(workspace, classroom)
        where = None if folder is None else classroom.folder
        self._new_screens = partial(OpenScreens, workspace, seed=seed, folder=where)
        self._screens = self._new_screens()
        self._links = {first.activity: first} if first else {}
        self._resume, self._visited = resume, set[str]()
        self._opened: dict[Session, bool] = {}
        opened = [self._widget(first.activity, {})] if first else []
        tiles = Session(
            lambda ui: HomeScreen(ui, self._show, signs, bool(first), classroom, self._fixed), workspace
        )
        super().__init__([ScreenWidget(tiles), *opened])

    def __repr__(self) -> str:
        return repr(self.children[0])

    def _widget(self, name: str, options: Mapping[str, str]) -> ScreenWidget:
        learner = self._fixed or self._last.find()
        if (playing := learner.name if learner else None) != self._screens.learner:
            self._screens = self._new_screens(learner=playing)
        resume = self._resume and name not in self._visited
        link = replace(self._links.get(name, Link(name, options)), voice=voice(), resume=resume)
        session = self._screens.open(link)
        self._visited.add(name)
        self._opened[session] = find_activity(name).is_game
        return ScreenWidget(session)

    @property
    def results(self) -> list[dict[str, object]]:
        """A plain dict for each question or turn so far, of all the activities that were opened here."""
        # A game that is opened again, as in another language, tells of its earlier turns too.
        latest = {(is_game and one.ui.bookmark) or one.id: one for one, is_game in self._opened.items()}
        return [row for session in latest.values() for row in session.ui.recorder.results()]

    def _show(self, name: str | None, options: Mapping[str, str]) -> None:
        tiles, *left = self.children
        self.children: Sequence[ScreenWidget] = [tiles, self._widget(name, options)] if name else [tiles]
        for widget in left:
            widget.close()

    def close(self) -> None:
        for widget in self.children:
            widget.close()
        super().close()


def home(
    activity: str | None = None,
    *,
    language: str | None = None,
    signs: str | None = None,
    seed: int | None = None,
    resume: bool = False,
    learner: str | None = None,
    folder: str | os.PathLike[str] | None = None,
    **options: object,
) -> Home:
    """Show every activity as a tile, with a switch for the language.

    `activity` opens one at once, such as "puzzles", and `options` are those of a link to it: `level=2`.
    With `resume`, a game opens where it was left. Every activity records for `learner`, in `folder`, and
    the work that is set for them stands first. Without `learner`, a child can say who they are.
    """
    with speaking(language, signs):
        first = link_from_call(activity, options)
        return Home(
            first, None if seed is None else seed_or_drawn(seed), signs, bool(resume), learner, folder
        )
