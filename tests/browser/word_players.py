"""The steps of 10 Dice, as a person takes them on the screen."""

import json
import re

# Nobody could take these for a form or a translation of a pack's word.
IDEAS = [f"Zorb{vowel}{ending}" for ending in ("lix", "quat") for vowel in "aeiouy"]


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


def everything_held(screen, widget):
    """Return all that the browser has: the widget's state, the page, and what is in its inputs."""
    typed = screen.root.evaluate("root => [...root.querySelectorAll('input')].map(input => input.value)")
    return (json.dumps([widget.get_state(), typed], default=str) + screen.page.content()).lower()
