"""What a turn did, how the game ended, and the review."""

from collections.abc import Sequence

from tendice_edu import markup as h
from tendice_edu.arithmetic.notation import card_text, written
from tendice_edu.arithmetic.operations import Card
from tendice_edu.art.cards import card_face, lifebuoy
from tendice_edu.art.svg import drawing
from tendice_edu.explanations.explanation import explained
from tendice_edu.explanations.steps import Known
from tendice_edu.games.dice_pool.review import Change, Lookback, Way, review
from tendice_edu.games.dice_pool.state import Pool, Setup, Turn, values
from tendice_edu.games.dice_pool.treats import Effect
from tendice_edu.games.dice_pool.view import View
from tendice_edu.learners.seating import Scoresheet
from tendice_edu.locales import _, listing, ngettext
from tendice_edu.screens.dice_pool import scenery
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui


def played_card(turn: Turn) -> Card:
    return Card(turn.card.operation, turn.goal)


def _who(turn: Turn, setup: Setup) -> str:
    """A stand-in's turn is never told as the child's own, who may have come after it."""
    is_stand_in = turn.by_bot and not setup.players[turn.player].bot
    return _("The computer") if is_stand_in else scenery.names(setup)[turn.player]


def turn_summary(turn: Turn, setup: Setup) -> str:
    name = _who(turn, setup)
    if turn.is_sacrifice:
        return _("{name} gave up a card and took one die.").format(name=name)
    count = len(turn.taken)
    if turn.spent:
        snacks = listing([treat.snack for treat in turn.spent])
        return _("{name} took {count} dice, using {treats}!").format(name=name, count=count, treats=snacks)
    return _("{name} took {count} dice!").format(name=name, count=count)


def headline(turn: Turn, setup: Setup) -> h.Node:
    removal = not turn.is_sacrifice and h.b(".td-dp-done")[written(played_card(turn), values(turn.taken))]
    return [h.b[turn_summary(turn, setup)], " ", removal, " "]


def prizes(turn: Turn, setup: Setup, here: Sequence[int]) -> list[str]:
    """Only the one person at this device is ever called “you”."""
    is_yours = list(here) == [turn.player] and not turn.by_bot
    told = _("You win a treat! {snack}: {rule}") if is_yours else _("{name} wins a treat! {snack}: {rule}")
    return [told.format(name=_who(turn, setup), snack=won.snack, rule=won.rule) for won in turn.earned]


def prize_chips(turn: Turn, setup: Setup, here: Sequence[int]) -> h.Node:
    return [
        h.span(".td-dp-prize")[scenery.treat_icon(treat), h.span[text]]
        for treat, text in zip(turn.earned, prizes(turn, setup, here), strict=True)
    ]


def working(dice: Pool, card: Card, known: Known) -> h.Element:
    explanation = explained(values(dice), card, known)
    return h.div(".td-dp-aloud")[
        explanation.html(), parts.read_aloud(explanation.spoken, _("Read the explanation aloud"))
    ]


def ending(view: View) -> str:
    if view.outcome == "pool_empty":
        return _("You win! Everyone is out of the pool.")
    return _("The cards ran out this time. Good try, lifeguards!")


def _banner(view: View, tally: str, again: h.Node = None) -> h.Element:
    seed = _("To play this deal again, use seed {seed}.").format(seed=view.seed)
    return h.div(class_=f"td-dp-ending td-dp-{view.outcome}")[
        drawing(100, 100, lifebuoy(50, 50, 46)),
        h.div[parts.prompt(ending(view)), h.p[tally], h.small[seed]],
        again,
    ]


def draw_for_wall(view: View) -> h.Node:
    """The whole room reads this, so it has the team's best and nobody's misses."""
    taken = sum(len(turn.taken) for turn in view.turns)
    tally = _("Dice out of the pool: {taken} of {dice}.").format(
        taken=taken, dice=len(view.setup.components.dice) * view.setup.rounds
    )
    best = max(view.turns, key=lambda turn: (len(turn.taken), not turn.by_bot))
    return [
        _banner(view, tally),
        not best.is_sacrifice
        and scenery.bench(
            card_face(played_card(best)),
            h.h3[_("The largest removal")],
            h.p(".td-dp-last")[headline(best, view.setup)],
            h.div(".td-row")[scenery.still_dice(best.taken, view.setup)],
        ),
    ]


def _sum(way: Way) -> str:
    return written(way.card, values(way.dice))


def _change_text(change: Change) -> str:
    if change.effect is Effect.REROLL:
        told = _("A reroll turned {before} into {after}.")
    elif change.die is None:
        told = _("A treat moved the goal from {before} to {after}.")
    else:
        told = _("A treat turned {before} into {after}.")
    return told.format(before=change.before, after=change.after)


class Review:
    """The end of a game: every turn, and what else its player could have done. It counts those `here`."""

    def __init__(self, ui: Ui, view: View, sheet: Scoresheet, here: Sequence[int]) -> None:
        self._ui, self._sheet, self._view = ui, sheet, view
        self._lookbacks = lookbacks = review(view)
        self._own = [
            place for place, one in enumerate(lookbacks) if one.is_judged and one.turn.player in here
        ]
        self._open = min(self._own, key=lambda place: lookbacks[place].has_star, default=0)

    def look_at(self, place: int) -> None:
        self._open = place
        self._ui.announce(self._comment(self._lookbacks[place]))

    def draw(self, again: h.Node) -> h.Node:
        lookbacks, turns = self._lookbacks, len(self._own)
        best = sum(lookbacks[place].has_star for place in self._own)
        tally = ngettext(
            "You found your card’s largest removal on {best} turn out of {turns}.",
            "You found your card’s largest removal on {best} turns out of {turns}.",
            best,
        ).format(best=best, turns=turns)
        return [
            _banner(self._view, tally if turns else "", again),
            h.div(".td-dp-review")[
                h.div(".td-dp-turns")[
                    h.div(".td-dp-turn.td-soft", aria_hidden="true")[
                        h.span, h.span[_("What was played")], h.span[_("Another way")]
                    ],
                    parts.scroller(_("The turns"), [self._row(place) for place in range(len(lookbacks))]),
                ],
                h.div(".td-panel")[parts.scroller(_("How it works"), self._details(lookbacks[self._open]))],
            ],
        ]

    def _row(self, place: int) -> h.Element:
        turn, verdict, played, other, _rival = lookback = self._lookbacks[place]
        if lookback.has_star:
            beside: h.Node = h.span(".td-dp-star")[h.small[_("this card’s largest")]]
        elif other:
            beside = [_sum(other), verdict == "avoidable" and h.small[_("with a treat")]]
        else:
            beside = h.small[_("no removal") if turn.is_sacrifice else _("computer")]
        made = _("one die") if turn.is_sacrifice else _sum(played)
        return self._ui.button(
            [h.b[str(place + 1)], h.span[h.small[_who(turn, self._view.setup)], made], h.span[beside]],
            self.look_at,
            place,
            kind="td-dp-turn",
            repeatable=True,
            aria_pressed=str(place == self._open).lower(),
        )

    def _comment(self, lookback: Lookback) -> str:
        _turn, verdict, played, other, rival = lookback
        names, way = scenery.names(self._view.setup), other or played
        comment = {
            "most": _("Well spotted! Without a treat, this card could take no more dice."),
            "more_with_treats": _("Clever! A treat took more dice than this card could alone."),
            "treats_not_needed": _("Well done! This card could also take as many dice with no treat: {sum}."),
            "fewer": _(
                "That worked. Here is another idea: {name} had “{card}”, which could take {count} dice."
            ),
            "by_bot": _("The computer played this turn."),
            "forced": _("No card could take any dice as they were.")
            if played.pool[1:]
            else _("One die alone is never a removal."),
            "avoidable": _("Here is another idea: {name} could have used a treat, and taken {count} dice."),
        }[verdict].format(
            name=names[way.player], card=card_text(way.card), count=len(way.dice), sum=_sum(way)
        )
        if rival:
            more = _("The team could also have let {name} take {count}.")
            return f"{comment} {more.format(name=names[rival[0]], count=rival[1])}"
        return comment

    def _details(self, lookback: Lookback) -> h.Element:
        """The card, the dice and the working are all of one way: the missed one, if there is one."""
        turn, setup = lookback.turn, self._view.setup
        way = lookback.played if lookback.has_star else lookback.other or lookback.played
        changed = {change.die: change.effect for change in way.changes}
        dice = (
            h.span(class_={"td-die": True, "td-dp-taken": die in way.dice}, data_value=die.value)[
                scenery.die_picture(die, setup),
                scenery.badge(changed.get(die.id)),
            ]
            for die in way.pool
        )
        comment = " ".join([self._comment(lookback), *map(_change_text, way.changes)])
        return h.div(".td-stack")[
            h.h3[scenery.round_text(setup, turn.round), " · ", turn_summary(turn, setup)],
            h.div(".td-dp-then")[h.div(".td-card")[card_face(way.card)], h.div(".td-pool")[dice]],
            parts.feedback(comment, "good" if lookback.has_star else "info"),
            len(way.dice) > 1 and working(way.dice, way.card, self._sheet.known_facts(turn.player)),
        ]
