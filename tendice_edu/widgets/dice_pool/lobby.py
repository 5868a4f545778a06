"""The set-up panel, and the rules in four pictures."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import htpy as h

from tendice_edu.arithmetic.operations import ADD, Card
from tendice_edu.art.cards import card_face
from tendice_edu.art.dice import die
from tendice_edu.art.pool import chair, clock, snack
from tendice_edu.inputs import one_of, person_name, told_apart, whole_number
from tendice_edu.locales import _
from tendice_edu.pool.components import Components
from tendice_edu.pool.simulation import BOTS
from tendice_edu.pool.state import MOST_PLAYERS, Player, Setup
from tendice_edu.ui.session import Ui
from tendice_edu.widgets import parts

_BOT_NAMES = ("Splash", "Ripple", "Bubbles", "Flipper")


@dataclass(frozen=True, slots=True)
class Choices:
    names: tuple[str, ...]
    bots: int
    bot: str
    long: bool
    hard: bool
    open_cards: bool
    type_steps: bool
    components: Components

    def setup(self) -> Setup:
        typed = (person_name(name.strip() or _stand_in(seat)) for seat, name in enumerate(self.names))
        names = told_apart([*typed, *_BOT_NAMES[: self.bots]])
        players = (
            Player(name, None if seat < len(self.names) else self.bot) for seat, name in enumerate(names)
        )
        return Setup(tuple(players), self.components, self.long, self.hard, self.open_cards)


def _stand_in(seat: int) -> str:
    return _("Player {number}").format(number=seat + 1)


class Lobby:
    def __init__(self, ui: Ui, choices: Choices, start: Callable[[Setup], None]) -> None:
        self._ui = ui
        self.choices = choices
        self._start = start

    def read_form(self) -> None:
        fields = self._ui.fields
        self.choices = replace(
            self.choices,
            names=tuple(fields.get(f"name{seat}", name) for seat, name in enumerate(self.choices.names)),
            bots=whole_number(fields.get("bots", 0), _("The number of bots"), 0, MOST_PLAYERS),
            bot=one_of(fields.get("bot", self.choices.bot), _("The bot"), BOTS),
            long="long" in fields,
            hard="hard" in fields,
            open_cards="open_cards" in fields,
            type_steps="type_steps" in fields,
        )

    def people(self, count: int) -> None:
        self.read_form()
        names = (*self.choices.names, *[""] * count)[:count]
        self.choices = replace(self.choices, names=names, bots=min(self.choices.bots, MOST_PLAYERS - count))

    def start(self) -> None:
        self.read_form()
        self._start(self.choices.setup())

    def draw(self) -> h.Element:
        ui, choices = self._ui, self.choices
        people = len(choices.names)
        changed = ui.on(self.read_form, repeatable=True)
        counts = (
            ui.button(
                str(count), self.people, count, repeatable=True, aria_pressed=str(count == people).lower()
            )
            for count in range(1, MOST_PLAYERS + 1)
        )
        names = (
            parts.text_field(_stand_in(seat), f"name{seat}", name, placeholder=_("Your name"), maxlength=200)
            for seat, name in enumerate(choices.names)
        )
        bot_counts = {count: str(count) for count in range(MOST_PLAYERS - people + 1)}
        skills = {"learner": _("Still learning"), "greedy": _("Sharp-eyed"), "planner": _("Thinks ahead")}
        return h.form(".td-panel.td-stack", ui.on(self.start))[
            h.div(".td-row.td-dp-people", role="group", aria_label=_("How many people?"))[
                h.h3[_("How many people?")], counts
            ],
            h.div(".td-dp-pairs")[
                names,
                parts.select(_("Computer players"), "bots", bot_counts, choices.bots, **changed),
                parts.select(_("Their skill"), "bot", skills, choices.bot, disabled=not choices.bots),
            ],
            h.div(".td-dp-pairs.td-dp-ticks")[
                parts.checkbox(_("Show all the cards"), "open_cards", choices.open_cards, **changed),
                parts.checkbox(_("Type each step"), "type_steps", choices.type_steps, **changed),
                parts.checkbox(_("Long game"), "long", choices.long, **changed),
                parts.checkbox(_("Hard game"), "hard", choices.hard, **changed),
            ],
            h.button(".td-button.td-primary.td-big", type="submit", data_focus=True)[_("Start")],
        ]


def how_to_play() -> h.Element:
    rules = [
        (
            clock(12),
            _("You are lifeguards, on one team. Empty the pool at every break, before the cards run out."),
        ),
        (
            card_face(Card(ADD, 7)),
            _("Pick two or more dice that make your card’s goal. Use only the card’s sign: 4 + 2 + 1 = 7."),
        ),
        (
            snack("new_goal"),
            _("Dice leave the pool and sit on chairs of their colour. Fill a row of chairs to win a treat."),
        ),
        (chair("grey"), _("If no card works, someone gives up their card to take just one die.")),
    ]
    swimmers = [(4, "red"), (2, "yellow"), (1, "blue"), (5, "neutral")]
    return h.div(".td-stack")[
        h.div(".td-pool.td-dp-teaser")[(h.span(".td-die")[die(*swimmer)] for swimmer in swimmers)],
        h.ul(".td-dp-rules")[(h.li[h.span[picture], h.span[text]] for picture, text in rules)],
    ]


def finer_points() -> h.Element:
    points = [
        _("To subtract or divide, start with your biggest die: 6 − 2 − 1 = 3."),
        _("When you multiply or divide, only one of your dice may show 1."),
        _("Keep your card secret. A bid says how many dice you think it can take."),
        _("The team chooses whose card to use. A wrong try costs nothing."),
        _("A white die may sit in any row. Treats change a die or your goal."),
        _("Your game is saved after every move."),
    ]
    return h.ul(".td-panel.td-dp-points")[(h.li[point] for point in points)]
