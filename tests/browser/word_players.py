"""The steps of 10 Dice, as a person takes them on the screen."""

import json
import re
from itertools import count, islice

from playwright.sync_api import expect

# Nobody could take these for a form or a translation of a pack's word.
IDEAS = [f"Zorb{vowel}{ending}" for ending in ("lix", "quat") for vowel in "aeiouy"]
_ideas = (f"Zorb{'bcdfg'[number // 5 % 5]}{'aeiou'[number % 5]}lix" for number in count())
_NEXT, _RECAP = '.td-big[data-action="roll"]', '[data-action="show:recap"]'


def tray(screen):
    return screen.root.locator(".td-w-tray button")


def lit_spaces(screen):
    return screen.root.locator(".td-w-lit")


def enter(screen, field, text, button):
    screen.fill(field, text)
    screen.tap(button)


def submit(screen, field, text):
    screen.fill(field, text)
    screen.field(field).press("Enter")
    screen.settle()


def place_die(screen, die=0, space=0):
    screen.tap(tray(screen).nth(die))
    if not screen.root.locator(".td-w-trial").count():
        screen.tap(lit_spaces(screen).nth(space))


def grid_idea(screen, text):
    if screen.button("Next round").count():
        screen.tap("Next round")
    place_die(screen)
    enter(screen, "idea", text, "Ready")


def team_idea(screen, team, text):
    if screen.button("Next round").count():
        screen.tap("Next round")
    screen.tap(screen.action(f"claim:{team}"))
    for place in range(int(re.search(r"take (\d) dice", screen.text)[1])):
        screen.tap(tray(screen).nth(place))
    enter(screen, "idea", text, "Ready")


def guess(screen, text):
    enter(screen, "guess", text, "Guess")


def guess_wrong(screen, text):
    guess(screen, text)
    screen.tap("No, it is not")


def _first_with(screens, selector):
    """Wait until one of the devices shows this, since another's move takes a moment to reach it."""
    for _ in range(400):
        for screen in screens:
            if screen.root.locator(selector).count():
                return screen
        screens[0].page.wait_for_timeout(50)
    raise AssertionError((selector, [screen.text for screen in screens]))


def _play(screens, rounds, opening, choose):
    """Play rounds in which the first guess is right. Return whether the game has ended."""
    for idea in islice(_ideas, rounds):
        screen = _first_with(screens, f"{opening}, {_NEXT}, {_RECAP}")
        if screen.root.locator(_RECAP).count():
            return True
        if screen.root.locator(_NEXT).count():
            screen.tap("Next round")
        screen = _first_with(screens, opening)
        choose(screen)
        enter(screen, "idea", idea, "Ready")
        guess(_first_with(screens, 'form[data-action^="guess"]'), idea)
        for screen in screens:
            expect(screen.root.locator(f"{_NEXT}, {_RECAP}")).to_be_visible(timeout=20_000)
    return bool(screens[0].root.locator(_RECAP).count())


def play_grid(screens, rounds=None):
    """`screens` are those of all the people who play, with no bots. Nine rounds win."""
    return _play(screens, rounds, ".td-w-lit", place_die)


def play_teams(screens, rounds=None):
    """The first of the `screens` that may claim does so. If its whole team comes first, seven rounds win."""

    def take_dice(screen):
        screen.tap(screen.root.locator(claim).first)
        for place in range(int(re.search(r"take (\d) dice", screen.text)[1])):
            screen.tap(tray(screen).nth(place))

    return _play(screens, rounds, claim := '[data-action^="claim"]', take_dice)


def everything_held(screen, widget):
    """Return all that the browser has: the widget's state, the page, and what is in its inputs."""
    typed = screen.root.evaluate("root => [...root.querySelectorAll('input')].map(input => input.value)")
    return (json.dumps([widget.get_state(), typed], default=str) + screen.page.content()).lower()
