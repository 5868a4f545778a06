"""What everyone sees at a glance: the clock, the cards left, the pool, the chairs and the players."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from tendice_edu import markup as h
from tendice_edu.arithmetic.notation import card_text, sign
from tendice_edu.arithmetic.operations import Card
from tendice_edu.art.cards import card_back
from tendice_edu.art.dice import die as die_art
from tendice_edu.art.pool import chair, clock, snack
from tendice_edu.games.dice_pool.components import colour_name
from tendice_edu.games.dice_pool.moves import Bid
from tendice_edu.games.dice_pool.state import Chairs, Die, Group, Setup
from tendice_edu.games.dice_pool.treats import Effect, Treat
from tendice_edu.games.dice_pool.view import View
from tendice_edu.locales import N_, Voice, _, ngettext, voice
from tendice_edu.screens.short_names import short_names
from tendice_edu.ui.session import Attributes

_TIMES = {10: N_("10 a.m."), 12: N_("12 noon"), 14: N_("2 p.m."), 16: N_("4 p.m."), 18: N_("6 p.m.")}
_ROWS = {"red": N_("Red chairs"), "yellow": N_("Yellow chairs"), "blue": N_("Blue chairs")}
_MOST_GREY_SHOWN = 6


def names(setup: Setup) -> tuple[str, ...]:
    return short_names(tuple([player.name for player in setup.players]))


def round_text(setup: Setup, number: int) -> str:
    return _("Round {number} of {rounds}").format(number=number, rounds=setup.rounds)


def gauges(view: View) -> h.Node:
    setup = view.setup
    return _gauges(round_text(setup, view.round), setup.hour(view.round), view.cards_left, voice())


@lru_cache(maxsize=256)
def _gauges(which_round: str, hour: int, cards: int, _spoken: Voice) -> Markup:
    left = ngettext("{count} card left", "{count} cards left", cards).format(count=cards)
    return h.render(
        [
            h.span(".td-dp-gauge")[clock(hour), h.span[h.b[which_round], _(_TIMES[hour])]],
            h.span(".td-dp-gauge.td-dp-pile")[card_back(), h.b[left]],
        ]
    )


def _has_numerals(setup: Setup) -> bool:
    return setup.components.faces[-1] > 6


def die_picture(die: Die, setup: Setup) -> Markup:
    return die_art(die.value, die.colour, numerals=_has_numerals(setup), label=_die_label(die))


def _die_label(die: Die) -> str:
    return _("{value}, {colour}").format(value=die.value, colour=colour_name(die.colour))


def die_button(
    die: Die, setup: Setup, action: Attributes, picked: bool, treat: Effect | None = None
) -> h.Element:
    """With no action it is disabled."""
    return _die_button(die, _has_numerals(setup), tuple(action.items()), picked, treat, voice())


@lru_cache(maxsize=1024)
def _die_button(
    die: Die,
    numerals: bool,
    action: tuple[tuple[str, object], ...],
    picked: bool,
    treat: Effect | None,
    _spoken: Voice,
) -> h.Element:
    return h.button(
        ".td-die",
        dict(action),
        type="button",
        disabled=not action,
        aria_pressed=str(picked).lower(),
        aria_label=_die_label(die),
        data_value=die.value,
    )[die_art(die.value, die.colour, numerals=numerals), badge(treat)]


def badge(treat: Effect | None) -> h.Node:
    """Marks a die that a treat has changed."""
    return treat and h.span(".td-dp-badge")[snack(treat)]


def still_dice(dice: Iterable[Die], setup: Setup) -> list[h.Element]:
    return [h.span(".td-die", data_value=die.value)[die_picture(die, setup)] for die in dice]


def bid_button(count: int, action: Attributes, is_made: bool, is_likely: bool) -> h.Element:
    return _bid_button(count, action["data-action"], is_made, is_likely, voice())


@lru_cache(maxsize=256)
def _bid_button(count: int, action: str, is_made: bool, is_likely: bool, _spoken: Voice) -> h.Element:
    return h.button(
        data_action=action,
        type="button",
        class_=["td-button", {"td-dp-likely": is_likely}],
        aria_label=_("Bid {count}").format(count=count),
        aria_pressed=str(is_made).lower(),
    )[count]


def pool(dice: Sequence[h.Node], roll: int) -> h.Element:
    """A new `roll` makes the dice tumble in."""
    return h.div(".td-pool.td-dp-pool", role="group", aria_label=_("The pool"), data_id=f"roll-{roll}")[
        dice or h.p(".td-chip")[_("The pool is empty!")]
    ]


def row_name(group: Group) -> str:
    return _(_ROWS[group.colour])


def deck(chairs: Chairs, view: View) -> h.Element:
    return _deck(chairs, _has_numerals(view.setup), voice())


@lru_cache(maxsize=512)
def _deck(chairs: Chairs, numerals: bool, _spoken: Voice) -> h.Element:
    def place(colour: str, sitter: Die | None) -> h.Element:
        picture = sitter and die_art(sitter.value, sitter.colour, numerals=numerals)
        return h.span(".td-dp-chair")[chair(colour), picture]

    def row(group: Group) -> h.Element:
        label = _("{row}: {taken} of {size} taken").format(
            row=row_name(group), taken=len(group.seated), size=group.size
        )
        return h.div(".td-dp-row", role="img", aria_label=label)[
            (place(group.colour, sitter) for sitter in (*group.seated, *[None] * group.room))
        ]

    grey_label = _("Dice on grey chairs: {count}").format(count=len(chairs.grey))
    extra = len(chairs.grey) - _MOST_GREY_SHOWN
    return h.div(".td-dp-deck")[
        h.div(".td-dp-rows")[map(row, chairs.groups)],
        h.div(".td-dp-grey", role="img", aria_label=grey_label)[
            (place("grey", sitter) for sitter in chairs.grey[-_MOST_GREY_SHOWN:] or [None]),
            h.b[f"+{extra}"] if extra > 0 else None,
        ],
    ]


def treat_icon(treat: Treat) -> h.Element:
    name = _("{label}: {value}").format(label=treat.snack, value=treat.rule)
    return h.span(".td-dp-snack", role="img", aria_label=name, title=name)[snack(treat.effect)]


def bid_text(bid: Bid) -> str:
    if not bid.count:
        return _("no dice")
    if bid.with_treats:
        return _("{count} dice, with a treat").format(count=bid.count)
    return _("{count} dice").format(count=bid.count)


def bid_colours(bid: Bid) -> h.Node:
    if not bid.colours:
        return None
    label = ", ".join(map(colour_name, bid.colours))
    return h.span(".td-dp-colours", role="img", aria_label=label)[
        (h.i(class_=f"td-dp-{colour}") for colour in bid.colours)
    ]


class _Lifeguard(NamedTuple):
    name: str
    note: str
    treats: tuple[Treat, ...]
    card: Card | None
    bid: Bid | None
    is_active: bool


def team(view: View, active: int | None, here: list[int]) -> h.Element:
    def lifeguard(seat: int, name: str) -> _Lifeguard:
        is_bot, is_you = (
            view.setup.players[seat].bot or seat in view.stand_ins,
            here == [seat] and view.hands[1:],
        )
        note = _("computer") if is_bot else _("you") if is_you else ""
        card = view.hands[seat] if view.setup.open_cards else None
        return _Lifeguard(name, note, view.treats[seat], card, view.bids[seat], seat == active)

    lines = [_line(lifeguard(*seated), voice()) for seated in enumerate(names(view.setup))]
    return h.ul(".td-dp-team", aria_label=_("Lifeguards"))[lines]


@lru_cache(maxsize=1024)
def _line(lifeguard: _Lifeguard, _spoken: Voice) -> h.Element:
    name, note, treats, card, bid, is_active = lifeguard
    return h.li(aria_current="true" if is_active else None)[
        h.span(".td-dp-who")[h.b[name], note and h.small[note], map(treat_icon, treats)],
        h.span(".td-dp-says")[
            card
            and h.b(".td-dp-mini", role="img", aria_label=card_text(card))[
                f"{sign(card.operation)} {card.goal}"
            ],
            [h.span[bid_text(bid)], bid_colours(bid)] if bid else None,
        ],
    ]


def bench(picture: h.Node, *content: h.Node, beside: h.Node = None) -> h.Element:
    """The panel under the pool: a card, and beside it what to do next."""
    return h.div(".td-panel.td-dp-bench")[
        h.div(".td-dp-hand")[picture], h.div(".td-dp-work")[content], beside
    ]
