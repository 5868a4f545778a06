"""Take the manual's pictures, of a made-up class: python -m scripts.manual_pictures SITE

SITE is a folder from `tendice site`. It needs Chromium and pdftoppm, as the tests do.
"""

import os
import random
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import tendice_edu as td
from tests.browser.lab import Lab
from tests.browser.stage import Stage, chromium
from tests.browser.test_serve import follow, new_page, screen_on
from tests.browser.test_whole_loop import slip, solve
from tests.browser.word_players import grid_idea, guess
from tests.games.dice_pool.tapping import next_tap
from tests.hosts.server.served import Served
from tests.hosts.site import hosted
from tests.words.class_lists import TEXTBOOK

IMAGES = Path(__file__).parent.parent / "docs" / "images"
NAMES = ("Ada", "Bo", "Cy", "Di", "Eli", "Flo")


def take(page, name):
    page.mouse.move(0, 0)
    page.evaluate("document.fonts.ready.then(() => scrollTo(0, 0))")
    page.screenshot(path=IMAGES / f"{name}.png", animations="disabled")


def games(stage):
    pool = stage.show(td.dice_pool(["Ada"], seed=3))
    while not pool.action("explain").count():
        pool.tap(pool.action(next_tap(pool.root.inner_html())))
    pool.tap(pool.action("explain"))
    pool.screenshot(IMAGES / "dice-pool.png")

    grid = stage.show(td.word_grid(["Ada", "Bo"], "fr-a1", seed=1))
    grid.tap("Start")
    grid_idea(grid, "le marché")
    guess(grid, "le marché")
    for target in (
        "Next round",
        grid.root.locator(".td-w-tray button").first,
        grid.root.locator(".td-w-lit").first,
    ):
        grid.tap(target)
    grid.tap("I’m stuck")
    grid.tap("2. Word bank")
    grid.screenshot(IMAGES / "word-grid.png")

    editor = stage.show(td.word_list_editor(seed=1))
    editor.upload(TEXTBOOK)
    editor.screenshot(IMAGES / "word-list.png")

    sheet = td.worksheet(kind=["find", "missing"], count=8, seed=1).pdf
    subprocess.run(
        ["pdftoppm", "-png", "-r", "70", "-singlefile", "-", IMAGES / "worksheet"], input=sheet, check=True
    )


def practise(folder):
    luck = random.Random(1)
    for place, name in enumerate(NAMES):
        coach = td.Coach(name, folder, seed=place)
        for _puzzle in range(60):
            coach.record(coach.next_puzzle(), luck.random() < 0.95 - place / 9, seconds=20)


def served(stage, server):
    server.add(*NAMES)
    practise(server.home / "class")
    page = new_page(stage)

    def teacher(path):
        page.goto(f"{server.address}/teacher{path}?key={server.key}")
        return screen_on(page) if page.locator("#screen").count() else None

    def pupil(name, path="/"):
        (own := new_page(stage)).goto(server.address + server.slip_link(name, path))
        return own

    for path, name in {"": "class", "/pupils": "pupils", "/classes": "classes", "/backup": "backup"}.items():
        teacher(path)
        take(page, name)
    for path in ("report", "worksheets", "tables"):
        teacher(f"/{path}")
        take(page, path)

    work = teacher("/assignments")
    work.tap("Dice puzzles")
    work.fill("title", "Monday")
    work.tap("Set the work")
    take(pupil("Flo"), "home")
    for place, name in enumerate(NAMES[:5]):
        follow(own := pupil(name), own.get_by_role("link", name="Monday"))
        for question in range(6 - place):
            if (question + place) % 4 == 3:
                slip(screen_on(own))
            solve(screen_on(own))
    take(page, "grid")
    work.tap("Mark paper")
    take(page, "marking")

    maker = screen_on(pupil("Ada", "/play/make-your-own"))
    for face in "6423":
        maker.tap(maker.root.locator(f'[data-action^="add"][data-action$=":{face}"]').first)
    take(maker.page, "make-your-own")
    facts = screen_on(pupil("Ada", "/play/practice"))
    facts.tap("My facts")
    take(facts.page, "facts")

    wall = teacher("/class-round")
    wall.tap(re.compile("^Start"))
    wall.tap("Show the answers")
    take(page, "whole-class")


def main(site):
    with TemporaryDirectory() as scratch, chromium() as browser:
        os.environ["TENDICE_HOME"] = scratch
        stage = Stage(browser)
        games(stage)
        with Served(Path(scratch, "served"), "--host", "127.0.0.1") as server:
            served(stage, server)
        with Lab(stage, Path(scratch, "lessons")) as lab:
            lab.open("lessons/adding.ipynb", height=900)
            lab.page.locator(".td-pz").first.wait_for(timeout=hosted.SLOW)
            take(lab.page, "lesson")
        with hosted.Visit(browser, site, trusted=True) as visit:
            (page := visit.tab()).get_by_text("Works offline").wait_for()
            take(page, "site")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
