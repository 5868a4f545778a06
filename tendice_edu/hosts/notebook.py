"""Sessions in a notebook: the one widget behind every screen, and the widgets that hold several."""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial, wraps
from itertools import islice
from typing import Any, ClassVar
from weakref import WeakSet

import anywidget
import ipywidgets
import traitlets

from tendice_edu.chance import seed_or_drawn
from tendice_edu.errors import TenDiceError
from tendice_edu.hosts import screen_picture
from tendice_edu.hosts.open_screens import OpenScreens
from tendice_edu.inputs import one_of
from tendice_edu.learners.classroom import Classroom, learner_for
from tendice_edu.learners.last_learner import LastLearner
from tendice_edu.locales import _, speaking, voice
from tendice_edu.screens.catalogue import Link, find_activity, link_from_call
from tendice_edu.screens.choice_bar import ChoiceBar
from tendice_edu.screens.home.screen import HomeScreen
from tendice_edu.ui import assets
from tendice_edu.ui.session import Page, Screen, Session
from tendice_edu.workspace import Workspace

_ABOUT_THE_CLASS = ("assignments", "class_report", "class_tables")
_MOST_BUTTONS = 30
_VIEW = "application/vnd.jupyter.widget-view+json"


class ScreenWidget(anywidget.AnyWidget):
    _esm = assets.SCRIPT.read_text(encoding="utf-8")
    _css = assets.stylesheet_with_fonts()
    page = traitlets.Dict(read_only=True).tag(sync=True)

    def __init__(self, session: Session, folder: object = None, *, is_private: bool = False) -> None:
        """Its picture has no name of a learner in `folder`, and no text at all if it `is_private`."""
        self._session, self._folder, self._is_private = session, folder, is_private
        super().__init__()
        session.listeners.append(self._show)
        self._show(session.page)
        self.on_msg(self._receive)

    def __repr__(self) -> str:
        return f"<{self._session.ui.title}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return data | {"text/html": screen_picture.picture(self._drawings())}, metadata

    def _drawings(self) -> list[screen_picture.Drawing]:
        return [screen_picture.drawing(self._session, self._folder, self._is_private)]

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
            session = Session(lambda ui: open_screen(ui, *given, **named), Workspace.of_user())
        folder = inspect.signature(open_screen).bind(None, *given, **named).arguments.get("folder")
        return ScreenWidget(session, folder, is_private=open_screen.__name__ in _ABOUT_THE_CLASS)

    listed = inspect.signature(open_screen).parameters
    own = [listed[name] for name in listed if name != "ui" and not name.startswith("_")]
    spoken = inspect.signature(show, follow_wrapped=False).parameters
    show.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [*own, spoken["language"], spoken["signs"]], return_annotation=ScreenWidget
    )
    return show


class _Stack(ipywidgets.VBox):  # type: ignore[misc]
    """A screen that opens others below itself."""

    children: Sequence[Any]

    def __repr__(self) -> str:
        return repr(self.children[0])

    # Colab has ipywidgets 7, which would show itself by this and so leave no picture.
    _ipython_display_ = None

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return {
            "text/plain": repr(self),
            "text/html": screen_picture.picture(self._drawings()),
            _VIEW: {"version_major": 2, "version_minor": 0, "model_id": self.model_id},
        }

    def _drawings(self) -> list[screen_picture.Drawing]:
        ours = (child for child in self.children if isinstance(child, ScreenWidget | _Stack))
        return [drawing for child in ours for drawing in child._drawings()]

    def close(self) -> None:
        for widget in self.children:
            widget.close()
        super().close()


class Chooser(_Stack):
    """Holds a row of buttons, and what the pressed one opens. What is left stays as it was."""

    _all: ClassVar[WeakSet["Chooser"]] = WeakSet()

    def __init__(self, options: Mapping[str, Callable[[], object]], label: str, start: str | None) -> None:
        super().__init__()
        self._options, self._opened, self._below = options, dict[str, Any](), list[Any]()
        self._session = Session(
            lambda ui: ChoiceBar(ui, label, list(options), start, self._open, self._tell_others),
            Workspace.of_user(),
        )
        self.children = [ScreenWidget(self._session), *self._below]
        self._all.add(self)

    @property
    def results(self) -> list[dict[str, object]]:
        """A plain dict for each question or turn so far, of all the screens that were opened here."""
        screens = (one for one in self._opened.values() if isinstance(one, ScreenWidget | Chooser | Home))
        return [row for screen in screens for row in screen.results]

    def _open(self, name: str | None) -> object:
        """Put a widget below the buttons. Return anything else, for the bar to draw."""
        if name is not None and name not in self._opened:
            self._opened[name] = self._options[name]()
        opened = None if name is None else self._opened[name]
        self._below = [opened] if isinstance(opened, ipywidgets.Widget) else []
        if self.children:
            self.children = [self.children[0], *self._below]
        return None if self._below else opened

    def _tell_others(self) -> None:
        for other in list(self._all):
            if other is not self and other.comm:
                other._session.look_again()


class Home(_Stack):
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
        self._folder = where = None if folder is None else classroom.folder
        self._new_screens = partial(OpenScreens, workspace, seed=seed, folder=where)
        self._screens = self._new_screens()
        self._links = {first.activity: first} if first else {}
        self._resume, self._visited = resume, set[str]()
        self._opened: dict[Session, bool] = {}
        opened = [self._widget(first.activity, {})] if first else []
        tiles = Session(
            lambda ui: HomeScreen(ui, self._show, signs, bool(first), classroom, self._fixed), workspace
        )
        super().__init__([ScreenWidget(tiles, where), *opened])

    def _widget(self, name: str, options: Mapping[str, str]) -> ScreenWidget:
        learner = self._fixed or self._last.find()
        if (playing := learner.name if learner else None) != self._screens.learner:
            self._screens = self._new_screens(learner=playing)
        resume = self._resume and name not in self._visited
        link = replace(self._links.get(name, Link(name, options)), voice=voice(), resume=resume)
        session = self._screens.open(link)
        self._visited.add(name)
        self._opened[session] = find_activity(name).is_game
        return ScreenWidget(session, self._folder, is_private=find_activity(name).screen in _ABOUT_THE_CLASS)

    @property
    def results(self) -> list[dict[str, object]]:
        """A plain dict for each question or turn so far, of all the activities that were opened here."""
        # A game that is opened again, as in another language, tells of its earlier turns too.
        latest = {(is_game and one.ui.bookmark) or one.id: one for one, is_game in self._opened.items()}
        return [row for session in latest.values() for row in session.ui.recorder.results()]

    def _show(self, name: str | None, options: Mapping[str, str]) -> None:
        tiles, *left = self.children
        self.children = [tiles, self._widget(name, options)] if name else [tiles]
        for widget in left:
            widget.close()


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


def choose(
    options: Mapping[Any, Any] | Iterable[object],
    show: Callable[[Any], object] | None = None,
    *,
    label: str = "",
    start: object = None,
    language: str | None = None,
) -> Chooser:
    """Show a row of buttons, and below it what the pressed one opens: a screen, or anything that prints.

        td.choose({"Easier": lambda: td.play(level=1), "Harder": lambda: td.play(level=4)})
        td.choose(range(2, 13), lambda table: td.play(tables=[table]), label="Times table", start=7)

    `options` maps each button's name to a function, or else to the value that `show` is called with.
    `start` is pressed at first. Without it nothing shows, and a second press hides the thing again.
    Rows with the same `label` and buttons move together, and remember the choice for next time.
    """
    with speaking(language):
        listed = list(islice(options, _MOST_BUTTONS + 1)) if isinstance(options, Iterable) else []
        values = {str(key): options[key] if isinstance(options, Mapping) else key for key in listed}
        if isinstance(options, str) or not 0 < len(listed) <= _MOST_BUTTONS:
            raise TenDiceError(_("Give a list or a dict of 1 to {most} options.").format(most=_MOST_BUTTONS))
        if not all(map(callable, values.values() if show is None else [show])):
            raise TenDiceError(
                _("Each button needs a function to call. Write “lambda:” before what it should show.")
            )
        folded = {name.casefold(): name for name in values}
        first = None if start is None else folded[one_of(start, "start", folded)]
        openers: dict[str, Any] = {
            name: partial(show, value) if show else value for name, value in values.items()
        }
        return Chooser(openers, str(label), first)
