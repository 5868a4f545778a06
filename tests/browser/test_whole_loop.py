"""Work is set for a group, done in three ways and marked on paper. Exactly that is found afterwards."""

import csv
import io
import json
import re
from contextlib import ExitStack

import pytest

import tendice_edu as td
from tendice_edu.cli import main
from tests.browser.test_serve import follow, new_page, screen_on
from tests.hosts.server.served import Served, right_taps

NAMES = ("Ada", "Bo", "Cy", "Di")


class ServedSchool:
    def __init__(self, stage, folder, running):
        self.stage, self.running = stage, running
        self.server = running.enter_context(Served(folder / "home"))
        self.server.add(*NAMES)
        self.folder, self.page = folder / "home" / "class", new_page(stage)

    def teacher(self, activity):
        self.page.goto(f"{self.server.address}/teacher/{activity}?key={self.server.key}")
        return screen_on(self.page)

    def pupil(self, name):
        """Return the pupil's work, opened from their home page, or None if they have none."""
        page = new_page(self.stage)
        page.goto(self.server.address + self.server.slip_link(name))
        if not (card := page.get_by_role("link", name="Monday")).count():
            return None
        follow(page, card)
        return screen_on(page)

    def restart(self):
        self.running.close()
        self.server = self.running.enter_context(Served(self.server.home, port=self.server.port))


class NotebookSchool:
    def __init__(self, stage, folder, _running):
        self.stage, self.folder = stage, folder / "class 4"
        adding = self.teacher("assignments")
        adding.tap("Learners and groups")
        adding.fill("names", "\n".join(NAMES))
        adding.tap("Add the learners")

    def teacher(self, activity):
        screens = {"assignments": td.assignments, "worksheets": td.worksheet_maker, "report": td.class_report}
        return self.stage.show(screens[activity](folder=self.folder))

    def pupil(self, name):
        home = td.home(learner=name, folder=self.folder)
        tiles = self.stage.show(home.children[0])
        if not tiles.button(re.compile("Monday")).count():
            return None
        tiles.tap(re.compile("Monday"))
        return self.stage.show(home.children[1])

    def restart(self):
        """Each screen is made anew from the folder anyway."""


def solve(screen):
    for action in [*right_taps(screen.root.inner_html()), "next_puzzle"]:
        screen.tap("Check" if action == "check" else screen.action(action))


def slip(screen):
    for target in (screen.action("pick:0"), "Check", "Put back"):
        screen.tap(target)


def grid_of(screen):
    rows = {}
    for name, state in re.findall(r'aria-label="(\w+), question \d+: ([^"]*)"', screen.root.inner_html()):
        rows.setdefault(name, []).append(state)
    return rows


@pytest.mark.parametrize("kind", [ServedSchool, NotebookSchool])
def test_what_was_set_done_and_marked_is_in_the_grid_the_report_and_the_csv(kind, stage, tmp_path, capsys):
    with ExitStack() as running:
        school = kind(stage, tmp_path, running)
        teacher = school.teacher("assignments")
        teacher.tap(re.compile("[Gg]roups$"))
        teacher.fill("name", "Otters")
        for name in NAMES[:3]:
            teacher.root.get_by_label(name, exact=True).check()
        for button in ("Save the group", "Back", "Dice puzzles", "Otters"):
            teacher.tap(button)
        teacher.choose("count", 5)
        teacher.fill("title", "Monday")
        teacher.tap("Set the work")

        assert school.pupil("Di") is None
        ada, bo, cy = map(school.pupil, NAMES[:3])
        solve(ada)
        solve(ada)
        bo.tap("Hint")
        solve(bo)
        slip(cy)
        solve(cy)
        # Cy walks away from this one.
        slip(cy)
        if kind is ServedSchool:
            teacher.button("Cy, question 2: wrong").wait_for()
            for pupil in (ada, bo, cy):
                pupil.page.close()

        maker = school.teacher("worksheets")
        maker.fill("count", "3")
        maker.download("Download the PDF")
        maker.tap("Mark a printed set")
        maker.tap(maker.root.locator(".td-saved"))
        for button in ("Di, question 2: right", "Confirm, Di", "Confirm, Ada"):
            maker.tap(button)

        school.restart()
        teacher = school.teacher("assignments")
        teacher.tap(re.compile("Monday"))
        rest = ["not started"] * 3
        assert grid_of(teacher) == {
            "Ada": ["right unaided", "right unaided", *rest],
            "Bo": ["right with help", "not started", *rest],
            "Cy": ["wrong, then put right", "wrong", *rest],
        }
        teacher.tap("All assignments")
        teacher.tap(re.compile("On paper"))
        teacher.tap("Mark paper")
        assert grid_of(teacher)["Di"] == ["right unaided", "wrong", "right unaided"]
        assert grid_of(teacher)["Bo"] == rest

        report = school.teacher("report")
        report.tap("The class")
        report.expect("11 puzzles, 7 right unaided, 1 with help, 3 wrong. 1 hint taken.")
        content = report.download(report.action("report:csv"))[1].decode("utf-8-sig")
    columns = ("Unaided", "With help", "Wrong", "Hints taken", "Monday: done", "Monday: right")
    assert {
        row["Learner"]: [row[one] for one in columns] for row in csv.DictReader(io.StringIO(content))
    } == {
        "Ada": ["5", "0", "0", "0", "2", "2"],
        "Bo": ["0", "1", "0", "1", "1", "1"],
        "Cy": ["0", "0", "2", "0", "1", "0"],
        "Di": ["2", "0", "1", "0", "", ""],
    }
    assert main(["report", "--folder", str(school.folder), "--json"]) == 0
    learners = json.loads(capsys.readouterr().out)["learners"]
    counts = [(one["attempts"], one["correct"], one["unaided"]) for one in learners]
    assert counts == [(5, 5, 5), (1, 1, 0), (2, 0, 0), (3, 2, 2)]
