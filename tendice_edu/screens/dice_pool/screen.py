"""The pages around the turns: the set-up, the rules in four pictures, and the review."""

from collections.abc import Mapping
from dataclasses import replace

from tendice_edu import markup as h
from tendice_edu.arithmetic.notation import written
from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT, Card, Dice, Operation
from tendice_edu.art.cards import card_face
from tendice_edu.art.dice import die
from tendice_edu.art.pool import chair, clock, snack
from tendice_edu.chance import Chance
from tendice_edu.games.dice_pool.choices import Choices, unnamed
from tendice_edu.games.dice_pool.components import standard
from tendice_edu.games.dice_pool.planner import BOTS
from tendice_edu.games.dice_pool.rules import new_game
from tendice_edu.games.dice_pool.state import MOST_PLAYERS, Game, Setup
from tendice_edu.games.dice_pool.tables import (
    Topic,
    differences,
    table_facts,
    topic_of,
    topic_text,
)
from tendice_edu.games.dice_pool.view import View
from tendice_edu.inputs import one_of, whole_number
from tendice_edu.learners.seating import Seating
from tendice_edu.locales import _, listing
from tendice_edu.screens.dice_pool import scenery, topic_choice
from tendice_edu.screens.dice_pool.outcome import Review, draw_for_wall
from tendice_edu.screens.dice_pool.stages import draw_turn
from tendice_edu.screens.dice_pool.turns import Turns
from tendice_edu.screens.game_screen import Seats
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui
from tendice_edu.words.referee.unsuitable import check_name

_EXAMPLES = {ADD: (7, (4, 2, 1)), SUBTRACT: (3, (6, 2, 1)), MULTIPLY: (12, (4, 3)), DIVIDE: (3, (6, 2))}


class DicePoolScreen(Turns):
    def __init__(
        self, ui: Ui, choices: Choices, type_steps: bool, seed: object, seats: Seats, seating: Seating
    ) -> None:
        super().__init__(ui, choices.rulebook, seed, seats, seating)
        self._choices, self._asked, self._given_names = choices, choices.topic, choices.names
        self.type_steps = self._steps_ticked = type_steps

    def _preferences(self) -> dict[str, object]:
        return {"type_steps": True} if self.type_steps else {}

    def _prefer(self, saved: Mapping[str, object]) -> None:
        self.type_steps = self._steps_ticked or saved.get("type_steps") is True

    def start_at_once(self, setup: Setup) -> None:
        # After a restart the same cell runs again, and these players will want their game back.
        if self._match is None and all(seen.setup != setup for _name, _saved_at, seen in self._offered):
            self._begin()

    def _new_game(self, seed: int) -> tuple[Game, int]:
        return new_game(self._choices.setup(), seed), Chance(seed, "next game").below(10**9)

    def _fits(self, seen: View | None) -> bool:
        chosen = seen.setup if seen else self._choices
        if self._asked.operations and self._asked != self._topic(seen):
            return False
        return self.ui.fits(hard=chosen.hard, long=chosen.long, open_cards=chosen.open_cards)

    def _topic(self, seen: View | None) -> Topic:
        return topic_of(seen.setup.components) if seen else self._choices.topic

    def _worth_offering(self, seen: View) -> bool:
        """A deal is saved at once, for its bookmark. Until someone plays, it must not hide a real game."""
        bids = (bid for bid in seen.bids if bid and not seen.setup.players[bid.player].bot)
        return bool(seen.turns) or any(bids) or seen.chosen != seen.setup.lone_player

    def _describe(self, seen: View) -> str:
        names = listing(self._players(seen))
        told = (names, topic_text(self._topic(seen)), scenery.round_text(seen.setup, seen.round))
        return " · ".join(filter(None, told))

    def new_game(self) -> None:
        self._to_setup()

    def rules(self) -> None:
        self.page = "play" if self.page == "rules" else "rules"

    def _draw_page(self) -> h.Node:
        button, title = self.ui.button, self.title
        if self._match is None:
            beside = self._draw_unfinished(_how_to_play(self._choices.topic))
            return [parts.header(title), h.div(".td-columns")[self._draw_form(), beside]]
        if self.page == "rules":
            back = button(_("Back to the game"), self.rules, kind="td-primary", data_focus=True)
            return [
                parts.header(_("How to play"), back),
                h.div(".td-columns")[
                    _how_to_play(self._topic(self.seen)), _finer_points(self.seen.setup, self.secret)
                ],
            ]
        seen = self.seen
        if seen.outcome and self.seats:
            self.review = self.review or Review(self.ui, seen, self.sheet, self.seats)
            return self.review.draw(self._draw_again(_("Play again"), "td-primary td-big"))
        title = title if self.ui.recorder.task else topic_text(self._topic(seen)) or title
        if not self.seats:
            header = parts.header(title, scenery.gauges(seen), self.table_button())
            return h.div(".td-stack.td-dp-wall")[
                [draw_for_wall(seen), self.table_again()] if seen.outcome else [header, draw_turn(self)]
            ]
        header = parts.header(
            title,
            scenery.gauges(seen),
            button(_("How to play"), self.rules, kind="td-quiet"),
            not self.is_given and button(_("New game"), self.new_game, kind="td-quiet"),
            self.table_button(),
        )
        return [header, draw_turn(self)]

    def read_form(self) -> None:
        fields, pupil = dict(self.ui.fields), self.ui.workspace.pupil
        if pupil:
            fields["name0"] = pupil
        self._read_recording()
        self._choices = replace(
            self._choices,
            names=tuple(fields.get(f"name{seat}", name) for seat, name in enumerate(self._choices.names)),
            bots=whole_number(fields.get("bots", 0), _("The number of bots"), 0, MOST_PLAYERS),
            bot=one_of(fields.get("bot", self._choices.bot), _("The bot"), BOTS),
            topic=topic_choice.read(fields, self._choices.topic) if self._may_choose else self._choices.topic,
        )
        if not self.ui.recorder.task:
            self._choices = replace(
                self._choices, long="long" in fields, hard="hard" in fields, open_cards="open_cards" in fields
            )
        self.type_steps = self._steps_ticked = "type_steps" in fields

    @property
    def _may_choose(self) -> bool:
        """A file has its own cards, and a teacher's assignment its own tables."""
        return self._choices.components is standard() and not self.ui.recorder.task

    def _people(self, count: int) -> None:
        self.read_form()
        names = (*self._choices.names, *[""] * count)[:count]
        self._choices = replace(
            self._choices, names=names, bots=min(self._choices.bots, MOST_PLAYERS - count)
        )

    def start(self) -> None:
        self.read_form()
        workspace = self.ui.workspace
        if workspace.pupil or not workspace.served_class:
            for name in set(self._choices.names) - set(self._given_names):
                check_name(name, workspace)
        self._begin()

    def _draw_form(self) -> h.Element:
        ui, choices = self.ui, self._choices
        people = len(choices.names)
        changed = ui.on(self.read_form, repeatable=True)
        rule = changed | {"disabled": bool(ui.recorder.task)}
        counts = (
            ui.button(
                str(count), self._people, count, repeatable=True, aria_pressed=str(count == people).lower()
            )
            for count in range(1, MOST_PLAYERS + 1)
        )
        names = (
            parts.text_field(_("Player 1 is you"), "name0", name, readonly=True)
            if seat == 0 and ui.workspace.pupil
            else parts.text_field(
                unnamed(seat), f"name{seat}", name, placeholder=_("Your name"), maxlength=200, **changed
            )
            for seat, name in enumerate(choices.names)
        )
        bot_counts = {count: str(count) for count in range(MOST_PLAYERS - people + 1)}
        skills = {"learner": _("Still learning"), "greedy": _("Sharp-eyed"), "planner": _("Thinks ahead")}
        has_skill = choices.bots and not choices.own_bot
        return h.form(".td-panel.td-stack", ui.on(self.start))[
            h.div(".td-row.td-dp-people", role="group", aria_label=_("How many people?"))[
                h.h3[_("How many people?")], counts
            ],
            h.div(".td-dp-pairs")[
                names,
                parts.select(_("Computer players"), "bots", bot_counts, choices.bots, **changed),
                parts.select(_("Their skill"), "bot", skills, choices.bot, disabled=not has_skill),
                topic_choice.draw(choices.topic, changed | {"disabled": not self._may_choose}),
            ],
            h.div(".td-dp-pairs.td-dp-ticks")[
                parts.checkbox(_("Show all the cards"), "open_cards", choices.open_cards, **rule),
                parts.checkbox(_("Type each step"), "type_steps", self._steps_ticked, **changed),
                parts.checkbox(_("Long game"), "long", choices.long, **rule),
                parts.checkbox(_("Hard game"), "hard", choices.hard, **rule),
            ],
            h.div(".td-dp-start")[
                self._draw_recording(choices.names, changed),
                h.button(".td-button.td-primary.td-big", type="submit", data_focus=True)[_("Start")],
            ],
        ]


def _example(topic: Topic, operation: Operation) -> tuple[Card, Dice]:
    goal, dice = _EXAMPLES[operation]
    facts = table_facts(Topic(topic.tables, (operation,)))
    return next(facts, (Card(operation, goal), dice))


def _how_to_play(topic: Topic) -> h.Element:
    card, dice = _example(topic, next(iter(topic.operations), ADD))
    rules = [
        (
            clock(12),
            _("You are lifeguards, on one team. Empty the pool at every break, before the cards run out."),
        ),
        (
            card_face(card),
            _(
                "Pick two or more dice that make your card’s goal. Use only the card’s sign: {example}."
            ).format(example=written(card, dice)),
        ),
        (
            snack("new_goal"),
            _("Dice leave the pool and sit on chairs of their colour. Fill a row of chairs to win a treat."),
        ),
        (chair("grey"), _("When no goal can be made, give up a card to take just one die.")),
    ]
    faces = [face for _card, pair in table_facts(topic) for face in pair] or [4, 2, 1, 5]
    swimmers = (
        h.span(".td-die")[die(face, colour, numerals=bool(topic.tables))]
        for face, colour in zip(faces, ("red", "yellow", "blue", "neutral"), strict=False)
    )
    return h.div(".td-stack")[
        h.div(".td-pool.td-dp-teaser")[swimmers],
        h.ul(".td-dp-rules")[(h.li[h.span[picture], h.span[text]] for picture, text in rules)],
    ]


def _finer_points(setup: Setup, is_secret: bool) -> h.Element:
    topic, operations = topic_of(setup.components), {card.operation for card in setup.components.cards}
    orders = {
        SUBTRACT: _("To subtract, start with your biggest die: {example}."),
        DIVIDE: _("To divide, start with your biggest die: {example}."),
    }
    points = [
        *differences(setup.components, len(setup.players)),
        *(orders[one].format(example=written(*_example(topic, one))) for one in orders if one in operations),
        1 in setup.components.faces
        and not operations.isdisjoint((MULTIPLY, DIVIDE))
        and _("When you multiply or divide, only one of your dice may show 1."),
        is_secret and _("Keep your card secret. A bid says how many dice you think it can take."),
        _("The team chooses whose card to use. A wrong try costs nothing.")
        if setup.players[1:]
        else _("A wrong try costs nothing."),
        _("A white die may sit in any row. Treats change a die.")
        if topic.tables
        else _("A white die may sit in any row. Treats change a die or your goal."),
        _("Your game is saved after every move."),
    ]
    return h.ul(".td-panel.td-dp-points")[(h.li[point] for point in points if point)]
