"""A served class without its sockets: pupils' devices, a clock that moves when told, and restarts."""

import html
import re

from tendice_edu.games import match
from tendice_edu.hosts.open_screens import OpenScreens
from tendice_edu.learners import live
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.game_tables import GameTables, room
from tendice_edu.learners.store.register import Register
from tendice_edu.screens.catalogue import TOGETHER, Link
from tendice_edu.workspace import Workspace


class Lesson:
    def __init__(self, *names, workspace=None):
        self.workspace = (workspace or Workspace.of_user()).in_class("")
        self.register, self.time = Register(self.workspace), 0.0
        self.devices = {pupil.name: Device(self, pupil) for pupil in self.register.add(names)}
        self.restart()

    def __getitem__(self, name):
        return self.devices[name]

    @property
    def tables(self):
        return GameTables.of(self.workspace)

    @property
    def table(self):
        (table,) = self.tables.all()
        return table

    def seat(self, game, *names, table="Red", **options):
        return [self[name].open(game=game, table=table, **options) for name in names]

    def start(self, game, *names, **options):
        devices = self.seat(game, *names, **options)
        devices[-1].tap("start_game")
        return devices

    def wait(self, seconds):
        self.tables.tick()
        self.time += seconds
        self.tables.tick()

    def restart(self):
        """Forget all that is not on disk, or in a browser's history."""
        for device in self.devices.values():
            device.sleep()
            device.screens = None
        match._in_play.clear()
        room._rooms.pop(self.workspace.class_folder, None)
        live._classes.pop(self.workspace.class_folder, None)
        live.LiveClass.of(self.workspace).now = lambda: self.time

    def records(self, name):
        classroom = Classroom.of(self.workspace)
        member = next(member for member in classroom.members() if member.name == name)
        return list(classroom.learner(member).journal.records)


class Device:
    """`pages` are all that it has been sent."""

    def __init__(self, lesson, pupil):
        self.lesson, self.name, self.key, self.code = lesson, pupil.name, pupil.id, pupil.code
        self.workspace = lesson.workspace.of_pupil(pupil.id, pupil.name)
        self.screens = self.session = self.link = self.page = None
        self.pages = []

    def open(self, **options):
        self.link, self.page = Link(TOGETHER, options), None
        return self.reload()

    def reload(self):
        self.sleep()
        self.screens = self.screens or OpenScreens(self.workspace)
        place = [self.page[name] for name in ("session", "bookmark")] if self.page else []
        self.session = self.screens.open(self.link, *place)
        self.session.listeners.append(self._show)
        self.session.later()
        return self

    def _show(self, page):
        self.page = page
        self.pages.append(page)
        assert not self.session.failures, self.session.failures

    def sleep(self):
        if self.session:
            self.session.listeners.remove(self._show)
        self.session = None

    @property
    def html(self):
        return self.page["html"]

    @property
    def text(self):
        bare = re.sub(r"<svg.*?</svg>|<[^>]*>", " ", self.page["notices"] + self.html)
        return " ".join(html.unescape(bare).split())

    @property
    def actions(self):
        return [html.unescape(name) for name in re.findall(r'data-action="([^"]*)"', self.html)]

    def message(self, action, **fields):
        assert action in self.actions, (action, self.actions, self.text)
        return {"action": action, "step": self.page["step"], "fields": fields}

    def tap(self, *actions, **fields):
        for action in actions:
            self.session.receive(self.message(action, **fields))
        return self
