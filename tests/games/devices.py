"""Screens as a server holds them, and a clock that moves only when told."""

from functools import partial
from importlib import import_module

from tendice_edu.games import match
from tendice_edu.hosts.notebook import ScreenWidget
from tendice_edu.ui.session import Session
from tendice_edu.workspace import Workspace
from tests.games.dice_pool.tapping import Tapper


def device(name, link=None, bookmark="", **arguments):
    opener = partial(getattr(import_module(f"tendice_edu.screens.{name}"), name), **link or {}, **arguments)
    return Tapper(ScreenWidget(Session(opener, Workspace.of_user(), link, bookmark)))


def restart():
    """Forget every match, as a new process has."""
    match._in_play.clear()


def match_of(widget):
    return widget._session.screen.match


def pass_time(widget, seconds):
    earlier = match_of(widget).now
    match_of(widget).now = lambda: earlier() + seconds
