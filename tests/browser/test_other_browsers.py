"""One whole journey in Firefox and in WebKit, through a served class and through the static site."""

import re

import pytest

from tests.browser import others
from tests.games.dice_pool.tapping import next_tap, whereabouts
from tests.hosts.server.served import Served, right_taps
from tests.hosts.site.hosted import Host


@pytest.fixture(params=["firefox", "webkit"])
def other(request, site, tmp_path_factory):
    start = getattr(others, request.param)
    with Host(site) as host, start(tmp_path_factory.mktemp("b"), host.server_port) as browser:
        browser.site = host.trusted
        yield browser
        browser.goto("about:blank")


def act(browser, action):
    browser.tap(f'[data-action="{action}"]:not(form)')


def open_tile(browser, name):
    if "All activities" in browser.text:
        browser.tap("header a.td-button")
    browser.tap(f"a[data-tile={name}]")
    assert browser.html


def play_dice_pool(browser):
    open_tile(browser, "dice-pool")
    browser.press("1")
    browser.press("Start")
    rolls = set()
    while len(rolls) < 3:
        rolls.add(whereabouts(html := browser.html))
        act(browser, next_tap(html))


def have_and_guess(browser, idea):
    browser.type("idea", idea)
    browser.press("Ready")
    browser.type("guess", idea)
    browser.press("Guess")


def play_ten_dice(browser):
    open_tile(browser, "word-grid")
    browser.tap("[name=players]")
    browser.run("() => document.querySelector('[name=players]').select()")
    browser.type("players", "\ue010\ue007Zed")
    browser.press("Start")
    browser.tap(".td-w-tray button")
    browser.tap(".td-w-lit")
    have_and_guess(browser, "Zorbalix")
    browser.expect("The die stays.")
    open_tile(browser, "word-teams")
    browser.press("Start")
    act(browser, "claim:0")
    for place in (1, 2):
        browser.tap(f".td-w-tray > :nth-child({place})")
    have_and_guess(browser, "Zorbelix")
    browser.expect("moves on")


def solve_a_puzzle(browser):
    for action in right_taps(browser.html):
        browser.press("Check") if action == "check" else act(browser, action)
    browser.expect("Next puzzle")
    mark = "() => getComputedStyle(document.querySelector('.td-feedback'), '::before').content"
    assert "✓" in browser.run(mark)


def set_work(browser):
    browser.tap('[data-action*="puzzles"]')
    browser.press("Set the work")
    browser.expect("Dice puzzles · ")


def test_a_served_class_and_the_site(other, home):
    with Served(home, "--host", "127.0.0.1") as server:
        other.goto(f"{server.address}/teacher/pupils?key={server.key}")
        other.type("names", "Ada")
        other.press("Add to the class")
        other.expect("Print")
        other.goto(f"{server.address}/teacher/assignments")
        set_work(other)
        other.goto(server.address + server.slip_link("Ada"))
        other.tap("[data-open-work] a")
        solve_a_puzzle(other)
        play_dice_pool(other)
        play_ten_dice(other)
        other.goto(f"{server.address}/teacher/report?key={server.key}")
        other.tap("#screen button", "Ada")
        assert re.search(r"[1-9]\d* puzzles?", other.html)
        other.goto(f"{other.site}?activity=practice")
    assert "Traceback" not in server.output
    other.type("name", "Bo\ue007")
    act(other, "start")
    solve_a_puzzle(other)
    play_dice_pool(other)
    play_ten_dice(other)
    open_tile(other, "assignments")
    set_work(other)
    open_tile(other, "report")
    other.tap("#screen button", "Bo")
    assert re.search(r"[1-9]\d* puzzles?", other.html)
