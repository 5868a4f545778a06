"""Each moment of a turn, drawn so that it is always plain what to do next."""

from collections.abc import Sequence
from typing import NamedTuple

from tendice_edu import markup as h
from tendice_edu.arithmetic.notation import card_text, chain
from tendice_edu.art.cards import card_back, card_face
from tendice_edu.art.pool import chair
from tendice_edu.locales import _
from tendice_edu.screens.dice_pool import outcome, scenery
from tendice_edu.screens.dice_pool.turns import Turns
from tendice_edu.screens.dice_pool.workings import Workings
from tendice_edu.ui import parts


class Stage(NamedTuple):
    dice: Sequence[h.Node]
    bench: h.Element
    active: int | None = None


def draw_turn(screen: Turns) -> h.Node:
    view = screen.seen
    past = view.turns[-1] if screen.showing_turn else None
    stage = _stage(screen)
    roll = len(view.turns) - screen.showing_turn
    return [
        h.div(".td-dp-board")[
            scenery.pool(stage.dice, roll),
            scenery.deck(past.chairs if past else view.chairs, view),
            scenery.team(view, stage.active, with_hands=past is None),
        ],
        stage.bench,
    ]


def _stage(screen: Turns) -> Stage:
    view = screen.seen
    if screen.showing_turn:
        return _result(screen)
    if screen.giving_up or len(view.pool) == 1:
        return _sacrifice(screen)
    if workings := screen.looking:
        return _own_card(screen, workings)
    if screen.bidder is not None:
        return _cover(screen, screen.bidder)
    if view.chosen is not None and view.chosen in screen.people:
        return _cover(screen, view.chosen)
    if screen.must_sacrifice and (screen.secret or not screen.people):
        return _sacrifice(screen)
    return _choice(screen)


def _cover(screen: Turns, seat: int) -> Stage:
    ui, view = screen.ui, screen.seen
    playing = view.chosen == seat
    task = _("{name}, the team chose your card.") if playing else _("{name}, it is your turn to bid.")
    bench = scenery.bench(
        card_back(),
        parts.prompt(task.format(name=screen.name(seat))),
        None if playing else h.p[_("A bid tells your team how many dice you think your card can take.")],
        seat in screen.seats
        and [
            h.p[_("Everyone else, look away: the card is secret.")],
            h.div(".td-row")[
                ui.button(_("Look at my card"), screen.look, seat, kind="td-primary td-big", data_focus=True),
                ui.button(_("Choose someone else"), screen.unchoose, kind="td-quiet") if playing else None,
            ],
        ],
    )
    return Stage(scenery.still_dice(view.pool, view.setup), bench, seat)


def _own_card(screen: Turns, workings: Workings) -> Stage:
    if workings.armed:
        content = workings.draw_armed(workings.armed)
    elif workings.to_type:
        content = _typing(screen, workings)
    elif screen.bidder == workings.seat:
        content = _bidding(screen, workings)
    else:
        content = _removing(screen, workings)
    bench = scenery.bench(card_face(workings.position.card), content)
    return Stage(workings.draw_dice(screen.reroll), bench, workings.seat)


def _bidding(screen: Turns, workings: Workings) -> h.Node:
    picked = len(workings.dice)
    question = _("{card}. How many dice can you take?").format(card=card_text(workings.position.card))
    bids = (
        screen.ui.button(
            str(count),
            screen.bid,
            count,
            kind="td-primary" if count == picked > 0 else "",
            aria_label=_("Bid {count}").format(count=count),
        )
        for count in (0, *range(2, len(screen.seen.pool) + 1))
    )
    return [
        parts.prompt(question),
        h.div(".td-row")[
            workings.draw_expression()
            if picked
            else h.p(".td-grow")[_("Tap dice to try them out. Then bid.")],
            screen.ui.button(_("Hint"), workings.hint, repeatable=True),
            workings.draw_treats(may_reroll=False),
        ],
        workings.feedback,
        h.div(".td-row")[h.b[_("My bid:")], bids],
    ]


def _removing(screen: Turns, workings: Workings) -> h.Node:
    ui = screen.ui
    alone = len(screen.people) == 1
    way_out = _("No card works") if alone else _("Choose someone else")
    task = _("{card}. Tap two or more dice, then Check.").format(card=card_text(workings.position.card))
    task += " " + _("There may be no way: then tap “{button}”.").format(button=way_out)
    return [
        parts.prompt(task),
        h.div(".td-row")[
            workings.draw_expression(),
            workings.draw_treats(may_reroll=True),
            # A secret card is not for the whole table to hear.
            not screen.secret and parts.read_aloud(task, _("Read the question aloud")),
        ],
        workings.feedback,
        h.div(".td-row")[
            ui.button(_("Check"), screen.check, kind="td-primary td-dp-go"),
            ui.button(_("Hint"), workings.hint, repeatable=True),
            _bot_offers(screen) if alone else None,
            ui.button(way_out, screen.stuck if alone else screen.choose_again),
        ],
    ]


def _bot_offers(screen: Turns) -> h.Node:
    return [
        screen.ui.button(
            _("Let {name} take {count}").format(name=screen.name(seat), count=bid.count), screen.choose, seat
        )
        for seat, bid in enumerate(screen.seen.bids)
        if seat not in screen.people and bid and bid.count
    ]


def _typing(screen: Turns, workings: Workings) -> h.Node:
    asked = workings.to_type[0]
    return [
        parts.prompt(_("Work it out, one step at a time.")),
        h.form(".td-row", screen.ui.on(screen.type_step))[
            h.label(".td-row.td-maths")[
                f"{chain(asked.operation, asked.terms)} =",
                h.input(name="step", inputmode="numeric", autocomplete="off", size=4, data_focus=True),
            ],
            h.button(".td-button.td-primary", type="submit")[_("Check")],
        ],
        workings.feedback or h.p(".td-soft")[_("To change your dice, tap them.")],
    ]


def _choice(screen: Turns) -> Stage:
    ui, view = screen.ui, screen.seen
    highest = max((bid.count for bid in view.bids if bid), default=0)

    def offer(seat: int) -> h.Element:
        bid, card = view.bids[seat], view.hands[seat]
        return ui.button(
            [
                h.span(".td-card")[card_face(card)] if card else None,
                h.span[h.b[screen.name(seat)], h.span[scenery.bid_text(bid)] if bid else None],
            ],
            screen.choose,
            seat,
            kind="td-dp-offer td-primary"
            if screen.secret and bid and bid.count == highest > 0
            else "td-dp-offer",
            disabled=not screen.seats or (seat not in screen.people and not (bid and bid.count)),
        )

    if screen.secret and not highest:
        question = _("Nobody bid, but one of your cards can take some dice. Who will look again?")
    else:
        question = _("Talk it over. Whose card will you use?")
    may_be_stuck = bool(screen.seats and screen.people) and not screen.secret
    stuck = may_be_stuck and ui.button(_("No card works"), screen.stuck)
    bench = scenery.bench(
        None, parts.prompt(question), h.div(".td-row")[map(offer, range(len(view.hands))), stuck]
    )
    return Stage(scenery.still_dice(view.pool, view.setup), bench)


def _sacrifice(screen: Turns) -> Stage:
    ui, view = screen.ui, screen.seen
    seats, last_die = range(len(view.hands)), len(view.pool) == 1
    why = _("One die alone is never a removal.") if last_die else _("No card can take any dice.")
    if not screen.seats:
        bench = scenery.bench(chair("grey"), parts.prompt(why))
        return Stage(scenery.still_dice(view.pool, view.setup), bench)
    if last_die:
        task = _("Give up a card to take this die.")
    elif screen.die_to_take is None:
        task = _("Tap one die to take. It costs a card.")
    else:
        task = _("Now give up a card to take that die.")
    givers = (
        ui.button(
            _("Give up {name}’s card").format(name=screen.name(seat)),
            screen.give_up,
            seat,
            kind="td-primary",
            disabled=not last_die and screen.die_to_take is None,
        )
        for seat in seats
    )
    dice = [
        scenery.die_button(
            die,
            view.setup,
            ui.on(screen.take, die.id, repeatable=True),
            last_die or die.id == screen.die_to_take,
        )
        for die in view.pool
    ]
    content = h.div(".td-row")[givers, None if last_die else _ways_out(screen)]
    return Stage(dice, scenery.bench(chair("grey"), parts.prompt(f"{why} {task}"), content))


def _ways_out(screen: Turns) -> h.Node:
    """A treat may still spare the team its sacrifice."""
    ui, view = screen.ui, screen.seen

    def may_help(seat: int) -> bool:
        bid = view.bids[seat]
        return bool(view.treats[seat] if seat in screen.people else bid and bid.count)

    return [
        ui.button(_("Try {name}’s treats").format(name=screen.name(seat)), screen.choose, seat)
        for seat in filter(may_help, range(len(view.hands)))
    ]


def _result(screen: Turns) -> Stage:
    ui, view = screen.ui, screen.seen
    turn = view.turns[-1]
    summary = outcome.turn_summary(turn, view.setup)
    if view.unseated:
        summary += " " + _("Where will the white die sit?")
        actions: h.Node = [
            scenery.still_dice(view.unseated[:1], view.setup),
            [
                ui.button(
                    _("{row}: {count} free").format(row=scenery.row_name(group), count=group.room),
                    screen.seat,
                    group.colour,
                    kind=f"td-dp-seat td-dp-{group.colour}",
                    disabled=turn.player not in screen.seats,
                )
                for group in view.chairs.open_groups
            ],
        ]
    else:
        onwards = (
            _("See how it went") if view.outcome else _("Roll the dice") if turn.left else _("Next round")
        )
        actions = bool(screen.seats) and ui.button(
            onwards, screen.carry_on, kind="td-primary td-dp-go", data_focus=True
        )
    bench = scenery.bench(
        card_face(outcome.played_card(turn)),
        parts.prompt(summary),
        outcome.turn_details(turn, screen.sheet.known_facts(turn.player)),
        h.div(".td-row.td-dp-actions")[actions, outcome.prize_chips(turn)],
    )
    return Stage(scenery.still_dice(turn.left, view.setup), bench, turn.player)
