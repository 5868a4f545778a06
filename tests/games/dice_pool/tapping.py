"""A player of Dice Pool who knows only what the screen shows, and does the sums by brute force."""

import re

from tests import oracle


def offered(html, name):
    return re.findall(rf'data-action="({name}(?::[^"]*)?)"', html)


def shown_cards(html):
    cards = re.findall(r'aria-label="(Add|Subtract|Multiply|Divide) to make (\d+)"', html)
    return [(operation.lower(), int(goal)) for operation, goal in cards]


def shown_dice(html):
    """Return (action, value, picked) for each die that can be tapped."""
    found = re.findall(
        r'data-action="((?:pick|reroll|take):\d+)"[^>]*aria-pressed="(\w+)"[^>]*data-value="(\d+)"', html
    )
    return [(action, int(value), pressed == "true") for action, pressed, value in found]


def whereabouts(html):
    """Return what changes at the end of each turn: the roll of the dice, or None once the game is over."""
    return next(iter(re.findall(r'data-id="roll-(\d+)"', html)), None)


def next_tap(html):
    """Return the action to tap next, or None when this device has nothing to do, as when the game is over."""
    for name in ("seat", "give_up", "take"):
        if actions := offered(html, name):
            return actions[0]
    dice, otherwise = shown_dice(html), offered(html, "choose")
    if "card can." not in html and "One of the cards can" not in html:
        otherwise += offered(html, "stuck")
    if checks := offered(html, "check(?:_card)?"):
        values = [value for _, value, _ in dice]
        removals = [_best(values, card) for card in shown_cards(html)[-len(checks) :]]
        wanted, check = max(zip(removals, checks, strict=True), key=lambda pair: len(pair[0]))
        if wanted:
            return _towards(list(wanted), dice) or check
        if 'aria-label="Bid 0" aria-pressed="false"' in html:
            return "bid:0"
        return next(iter(otherwise + offered(html, "choose_again")), None)
    team = re.findall(r"<li.*?</li>", html)
    unheard = [look for look in offered(html, "look") if "no dice" not in team[int(look[-1])]]
    return next(iter(unheard + otherwise), None)


def _best(values, card):
    return next(iter(oracle.all_removals(values, *card)), ())


def _towards(wanted, dice):
    for action, value, picked in sorted(dice, key=lambda die: not die[2]):
        if picked != (value in wanted):
            return action
        if picked:
            wanted.remove(value)
    return None


class Tapper:
    """Sends a widget the messages that a browser would."""

    def __init__(self, widget):
        self.widget = widget

    @property
    def html(self):
        return self.widget.page["html"]

    @property
    def text(self):
        return re.sub(r"<svg.*?</svg>|<[^>]*>", "", self.widget.page["notices"] + self.html)

    def message(self, action, **fields):
        return {"action": action, "step": self.widget.page["step"], "fields": fields}

    def tap(self, action, **fields):
        assert f'data-action="{action}"' in self.html, (action, self.text)
        self.widget._handle_custom_msg(self.message(action, **fields), [])
        assert not self.widget._session.failures, self.widget._session.failures

    def play_until(self, name):
        while not offered(self.html, name):
            self.tap(next_tap(self.html))

    def play_turn(self):
        before = whereabouts(self.html)
        while whereabouts(self.html) == before:
            self.tap(next_tap(self.html))

    def play_to_the_end(self):
        for _ in range(600):
            if (action := next_tap(self.html)) is None:
                return
            self.tap(action)
        raise AssertionError(f"The game never ends: {self.text}")
