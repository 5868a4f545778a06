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


def next_tap(html):
    """Return the action to tap next, or None when the game is over."""
    for name in ("carry_on", "seat", "look"):
        if actions := offered(html, name):
            return actions[0]
    if givers := offered(html, "give_up"):
        return givers[0]
    if dice := offered(html, "take"):
        return dice[0]
    if dice := shown_dice(html):
        return _with_own_card(html, dice)
    offers = re.findall(r'<button[^>]*data-action="(choose:\d)"[^>]*>(.*?)</button>', html)
    values = [int(value) for value in re.findall(r'class="td-die" data-value="(\d+)"', html)]

    def size(offer):
        if cards := shown_cards(offer[1]):
            return len(_best(values, cards[0]))
        return int(bid[1]) if (bid := re.search(r">(\d+) dice", offer[1])) else 0

    if not offers:
        return None
    return max(offers, key=size)[0] if any(map(size, offers)) else "stuck"


def _best(values, card):
    return next(iter(oracle.all_removals(values, *card)), ())


def _with_own_card(html, dice):
    wanted = list(_best([value for _, value, _ in dice], shown_cards(html)[-1]))
    if offered(html, "bid"):
        return f"bid:{len(wanted)}"
    if not wanted:
        return (offered(html, "choose") or offered(html, "stuck") or ["choose_again"])[0]
    for action, value, picked in sorted(dice, key=lambda die: not die[2]):
        if picked != (value in wanted):
            return action
        if picked:
            wanted.remove(value)
    return "check"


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

    def play_to_the_end(self):
        for _ in range(600):
            if (action := next_tap(self.html)) is None:
                return
            self.tap(action)
        raise AssertionError(f"The game never ends: {self.text}")
