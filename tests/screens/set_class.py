"""A class with work set, whose pupils and teacher have bare sessions, as on a server."""

import html
import re

import tendice_edu as td
from tendice_edu.learners.assignments import Assignment, Assignments
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.recording import attempt_of
from tendice_edu.learners.store.records import Occasion
from tendice_edu.learners.store.register import Register
from tendice_edu.puzzles.solutions.working import Working
from tendice_edu.screens.play import play
from tendice_edu.screens.work_grid.grid import WorkGrid
from tendice_edu.workspace import Workspace
from tests.learners.screens import Visit
from tests.puzzles.brute_force import places_of, right_answer


def right_step(puzzle):
    return (0, *places_of(puzzle.dice, right_answer(puzzle.to_dict())[0][1], [])[-1])


class SetClass:
    def __init__(self, names=("Ada", "Bo", "Cy"), count=4, **fields):
        self.workspace = Workspace.of_user().in_class("")
        Register(self.workspace).add(names)
        self.room = Classroom.of(self.workspace)
        self.members = {member.name: member for member in self.room.members()}
        self.puzzles = list(td.generate("find", operation="add", level=3, count=count, seed=1))
        usual = {"total": count, "codes": tuple(puzzle.code for puzzle in self.puzzles)}
        self.keep(Assignment("Sevens", "puzzles", **usual | fields))

    def keep(self, work):
        self.work = work
        Assignments(self.room).keep(work)

    def journal(self, name):
        return self.room.learner(self.members[name]).journal

    def does(self, name, place, *moves, puzzle=None, **occasion):
        """Record a question. A move is "right", "hint", "solution", or the places of the dice to try."""
        puzzle = puzzle or self.puzzles[place]
        named = {"right": right_step(puzzle), "hint": "hint", "solution": "solution"}
        working = Working.replayed(puzzle, [named.get(move) or (0, *move) for move in moves])
        where = Occasion(f"{name}-{place}", "puzzles", 20, self.work.task, place, **occasion)
        return self.journal(name).record(attempt_of(working, where))

    def pupil(self, name):
        def assigned(ui):
            ui.recorder.task = self.work.task
            return play(ui, self.puzzles)

        return seen(Visit(assigned, workspace=self.workspace.of_pupil(self.members[name].key, name)))

    def teacher(self):
        return Grid(WorkGrid, self.room, self.work, workspace=self.workspace)


def seen(visit):
    """Put a page in front of the session. `pages` are those that it gets."""
    visit.pages = []
    visit.session.listeners.append(visit.pages.append)
    visit.session.later()
    return visit


class Grid(Visit):
    def reloaded(self):
        return Grid(*self._again.args, **self._again.keywords)

    @property
    def html(self):
        return html.unescape(self.session.page["html"])

    @property
    def names(self):
        return re.findall(r'<th class="td-wg-name".*?<b>(.*?)</b>', self.html)

    def states(self, name):
        self.session.later()
        return re.findall(rf'aria-label="{name}, question \d+: ([^"]*)"', self.html)

    def action(self, label):
        """Return the action of the element whose spoken name starts so."""
        tag = re.search(rf'<[^<]* aria-label="{re.escape(label)}[^>]*>', self.html)[0]
        return re.search(r'data-action="([^"]*)"', tag)[1]

    def press(self, *labels):
        for label in labels:
            self.tap(self.action(label))
        return self
