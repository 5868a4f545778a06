"""What a turn did, how the game ended, and the review."""

from tendice_edu import markup as h
from tendice_edu.arithmetic.notation import card_text, written
from tendice_edu.arithmetic.operations import Card, Dice
from tendice_edu.art.cards import card_face, lifebuoy
from tendice_edu.art.svg import drawing
from tendice_edu.explanations.explanation import explained
from tendice_edu.explanations.steps import Known
from tendice_edu.games.dice_pool.review import Lookback, review
from tendice_edu.games.dice_pool.state import Setup, Turn, values
from tendice_edu.games.dice_pool.view import View
from tendice_edu.learners.seating import Scoresheet
from tendice_edu.locales import _, listing, ngettext
from tendice_edu.screens.dice_pool.scenery import round_text, still_dice, treat_icon
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui


def played_card(turn: Turn) -> Card:
    return Card(turn.card.operation, turn.goal)


def turn_summary(turn: Turn, setup: Setup) -> str:
    name = setup.players[turn.player].name
    if turn.is_sacrifice:
        return _("{name} gave up a card and took one die.").format(name=name)
    count = len(turn.taken)
    if turn.spent:
        snacks = listing([treat.snack for treat in turn.spent])
        return _("{name} took {count} dice, using {treats}!").format(name=name, count=count, treats=snacks)
    return _("{name} took {count} dice!").format(name=name, count=count)


def prizes(turn: Turn) -> list[str]:
    return [
        _("You win a treat! {snack}: {rule}").format(snack=won.snack, rule=won.rule) for won in turn.earned
    ]


def turn_details(turn: Turn, known: Known) -> h.Node:
    if turn.is_sacrifice:
        return h.p[_("That die sits on a grey chair. A new card may bring better luck.")]
    working = _working(values(turn.taken), played_card(turn), known)
    return h.div(".td-dp-working")[parts.scroller(_("How it works"), working)]


def _working(dice: Dice, card: Card, known: Known) -> h.Element:
    explanation = explained(dice, card, known)
    return h.div(".td-dp-aloud")[
        explanation.html(), parts.read_aloud(explanation.spoken, _("Read the explanation aloud"))
    ]


def prize_chips(turn: Turn) -> h.Node:
    return [
        h.span(".td-dp-prize")[treat_icon(treat), h.span[text]]
        for treat, text in zip(turn.earned, prizes(turn), strict=True)
    ]


def ending(view: View) -> str:
    if view.outcome == "pool_empty":
        return _("You win! Everyone is out of the pool.")
    return _("The cards ran out this time. Good try, lifeguards!")


class Review:
    """The end of a game: every turn, beside the largest removal that was there."""

    def __init__(self, ui: Ui, view: View, sheet: Scoresheet) -> None:
        self._ui = ui
        self._sheet = sheet
        self._view = view
        self._lookbacks = lookbacks = review(view)
        self._open = next((place for place, lookback in enumerate(lookbacks) if lookback.missed), 0)

    def look_at(self, place: int) -> None:
        self._open = place
        self._ui.announce(self._comment(self._lookbacks[place]))

    def draw(self, again: h.Node) -> h.Node:
        view, lookbacks = self._view, self._lookbacks
        best, turns = sum(not lookback.missed for lookback in lookbacks), len(lookbacks)
        tally = ngettext(
            "You took as many dice as you could on {best} turn out of {turns}.",
            "You took as many dice as you could on {best} turns out of {turns}.",
            best,
        ).format(best=best, turns=turns)
        seed = _("To play this deal again, use seed {seed}.").format(seed=view.seed)
        return [
            h.div(class_=f"td-dp-ending td-dp-{view.outcome}")[
                drawing(100, 100, lifebuoy(50, 50, 46)),
                h.div[parts.prompt(ending(view)), h.p[tally], h.small[seed]],
                again,
            ],
            h.div(".td-dp-review")[
                h.div(".td-dp-turns")[
                    h.div(".td-dp-turn.td-soft", aria_hidden="true")[
                        h.span, h.span[_("You played")], h.span[_("Largest there")]
                    ],
                    parts.scroller(_("The turns"), [self._row(place) for place in range(turns)]),
                ],
                h.div(".td-panel")[parts.scroller(_("How it works"), self._details(lookbacks[self._open]))],
            ],
        ]

    def _row(self, place: int) -> h.Element:
        turn, _pool, best = lookback = self._lookbacks[place]
        played = _("one die") if turn.is_sacrifice else written(played_card(turn), values(turn.taken))
        largest = written(best.card, best.dice) if best else _("no removal")
        return self._ui.button(
            [h.b[str(place + 1)], h.span[played], h.span[largest, " ", None if lookback.missed else "★"]],
            self.look_at,
            place,
            kind="td-dp-turn",
            repeatable=True,
            aria_pressed=str(place == self._open).lower(),
        )

    def _comment(self, lookback: Lookback) -> str:
        turn, _pool, best = lookback
        if best is None and turn.is_sacrifice:
            return _("No card could take any dice, so giving one up was right.")
        if best is None or len(turn.taken) > len(best.dice):
            return _("Clever! A treat took more dice than any card could alone.")
        if not lookback.missed:
            return _("Well spotted! No card could take more dice.")
        return _(
            "That worked. Here is another idea: {name} had “{card}”, which could take {count} dice."
        ).format(
            name=self._view.setup.players[best.player].name, card=card_text(best.card), count=len(best.dice)
        )

    def _details(self, lookback: Lookback) -> h.Element:
        turn, pool, best = lookback
        setup = self._view.setup
        card, dice = (
            (best.card, best.dice) if best and lookback.missed else (played_card(turn), values(turn.taken))
        )
        return h.div(".td-stack")[
            h.h3[round_text(setup, turn.round), " · ", turn_summary(turn, setup)],
            h.div(".td-dp-then")[
                h.div(".td-card")[card_face(card)], h.div(".td-pool")[still_dice(pool, setup)]
            ],
            parts.feedback(self._comment(lookback), "info" if lookback.missed else "good"),
            None if turn.is_sacrifice else _working(dice, card, self._sheet.known_facts(turn.player)),
        ]
