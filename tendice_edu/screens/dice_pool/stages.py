"""Each moment of a turn, drawn so that it is always plain what to do next."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tendice_edu import markup as h
from tendice_edu.arithmetic.notation import card_text, chain
from tendice_edu.art.cards import card_back, card_face
from tendice_edu.art.pool import chair
from tendice_edu.games.dice_pool.state import Turn
from tendice_edu.locales import _, listing
from tendice_edu.screens.dice_pool import outcome, scenery
from tendice_edu.screens.dice_pool.turns import Turns
from tendice_edu.screens.dice_pool.workings import Workings
from tendice_edu.ui import parts


class Stage(NamedTuple):
    """With no `dice`, those of the pool cannot be tapped. The last turn's news gives way to feedback."""

    bench: h.Element
    dice: Sequence[h.Node] = ()
    active: int | None = None
    has_news: bool = True


def draw_turn(screen: Turns) -> h.Node:
    view, stage = screen.seen, _stage(screen)
    return [
        h.div(".td-dp-board")[
            scenery.pool(stage.dice or scenery.still_dice(view.pool, view.setup), view.cards_left),
            scenery.deck(view.chairs, view),
            scenery.team(view, view.chosen if stage.active is None else stage.active, screen.here),
        ],
        stage.has_news and bool(view.turns) and _news(screen, view.turns[-1]),
        stage.bench,
    ]


def _stage(screen: Turns) -> Stage:
    view = screen.seen
    if not screen.seats:
        return _wall(screen)
    if screen.explaining:
        return _explanation(screen, screen.explaining)
    if view.unseated:
        return _seating(screen, view.turns[-1])
    if screen.is_sacrificing:
        return _sacrifice(screen)
    if workings := screen.looking:
        return _own_card(screen, workings)
    if len(screen.here) > 1:
        return _covers(screen) if screen.secret else _open_cards(screen)
    return Stage(scenery.bench(None, parts.prompt(_team_task(screen)), h.div(".td-row")[_offers(screen)]))


def _team_task(screen: Turns) -> str:
    """Say what the whole table is waiting for."""
    view = screen.seen
    if view.unseated:
        return _("{name} is seating the white dice.").format(name=screen.name(view.turns[-1].player))
    if screen.is_sacrificing:
        return f"{_why_sacrifice(screen)} {_('Who will give up a card?')}"
    if len(screen.people) == 1:
        return _("{name} is looking for dice to take.").format(name=screen.name(screen.people[0]))
    if view.chosen in screen.people:
        return screen.choice_text(view.chosen)
    if screen.secret and (waiting := screen.yet_to_bid):
        if set(screen.people) == set(screen.here):
            return _("Look at your cards, one at a time. Then talk: whose card will you use?")
        return _("Still to bid: {names}").format(names=listing([screen.name(seat) for seat in waiting]))
    if screen.secret and not any(bid and bid.count for bid in view.bids):
        return _("Nobody bid, but one of your cards can take some dice. Who will look again?")
    return _("Talk it over. Whose card will you use?")


def _news(screen: Turns, turn: Turn) -> h.Element:
    view = screen.seen
    is_new_round = view.round > turn.round
    return h.div(".td-dp-news")[
        h.p[
            outcome.headline(turn, view.setup),
            is_new_round and h.span[_("The pool was emptied, so a new round begins.")],
            screen.lost_picks and not is_new_round and h.span[_("The dice were rolled again. Pick afresh!")],
            outcome.prize_chips(turn, view.setup, screen.here),
        ],
        not turn.is_sacrifice and screen.ui.button(_("How it works"), screen.explain, kind="td-quiet"),
    ]


def _wall(screen: Turns) -> Stage:
    view = screen.seen
    turn = view.turns[-1] if view.turns else None
    open_hands = (
        h.div(".td-dp-hand")[h.small[screen.name(seat)], card_face(card)]
        for seat, card in enumerate(view.hands)
        if card
    )
    last = turn and [outcome.headline(turn, view.setup), outcome.prize_chips(turn, view.setup, ())]
    bench = scenery.bench(
        [h.small[_("Last turn")], card_face(outcome.played_card(turn))] if turn else None,
        h.p(".td-dp-last")[last] if last else None,
        parts.prompt(_team_task(screen)),
        beside=open_hands,
    )
    return Stage(bench, active=turn.player if turn and view.unseated else None, has_news=False)


def _offers(screen: Turns, *, only_with_treats: bool = False) -> list[h.Element]:
    """A computer plays when it is asked to. A person elsewhere is told that the team chose them."""
    view, offers = screen.seen, []
    for seat, bid in enumerate(view.bids):
        if (
            not bid
            or seat in screen.here
            or seat == view.chosen
            or (only_with_treats and not bid.with_treats)
        ):
            continue
        # A pupil's own bot may overlook the only removal, which would leave the team with no move.
        if bid.count or (screen.match.rulebook.own_bot and seat not in screen.people):
            label = _("Let {name} take {count}") if bid.count else _("Ask {name} to look again")
            offers.append(
                screen.ui.button(label.format(name=screen.name(seat), count=bid.count), screen.choose, seat)
            )
    return offers


def _shared_bench(screen: Turns, task: str, hands: Iterable[h.Element]) -> h.Element:
    return scenery.bench(
        None,
        parts.prompt(task),
        h.div(".td-dp-hands")[hands],
        screen.remark and parts.feedback(screen.remark),
        h.div(".td-row")[
            _offers(screen),
            screen.ui.button(_("No card works"), screen.stuck),
            screen.secret and h.span(".td-soft")[_("Everyone else, look away: the card is secret.")],
        ],
    )


def _hand(screen: Turns, seat: int, card: h.Node, *content: h.Node) -> h.Element:
    name = screen.name(seat)
    return h.div(".td-dp-held", role="group", aria_label=name)[card, h.div[h.b[name], content]]


def _covers(screen: Turns) -> Stage:
    hands = (
        _hand(
            screen,
            seat,
            h.span(".td-card")[card_back()],
            screen.ui.button(
                _("Look at my card"), screen.look, seat, kind="td-primary", aria_description=screen.name(seat)
            ),
        )
        for seat in screen.here
    )
    return Stage(_shared_bench(screen, _team_task(screen), hands), has_news=not screen.remark)


def _open_cards(screen: Turns) -> Stage:
    ui, everyone = screen.ui, list(filter(None, map(screen.workings, screen.here)))
    hands = (
        _hand(
            screen,
            one.seat,
            ui.button(card_face(one.view.card), screen.look, one.seat, kind="td-card"),
            one.draw_expression(),
            ui.button(
                _("Check"),
                screen.check_card,
                one.seat,
                kind="td-primary",
                aria_description=screen.name(one.seat),
            ),
        )
        for one in everyone
    )
    task = _("Tap dice, then Check beside their card. For hints and treats, tap a card.")
    dice = everyone[0].draw_dice(screen.reroll) if everyone else ()
    return Stage(_shared_bench(screen, task, hands), dice, has_news=not screen.remark)


def _own_card(screen: Turns, workings: Workings) -> Stage:
    if workings.armed:
        content = workings.draw_armed(workings.armed)
    elif workings.to_type:
        content = _typing(screen, workings)
    else:
        content = _removing(screen, workings)
    bench = scenery.bench(card_face(workings.position.card), content)
    active = workings.seat if screen.here[1:] or not screen.people[1:] else None
    return Stage(bench, workings.draw_dice(screen.reroll), active, not workings.feedback)


def _own_task(screen: Turns, workings: Workings) -> str:
    view, seat, card = screen.seen, workings.seat, card_text(workings.position.card)
    task = _("{card}. Tap two or more dice, then Check.").format(card=card)
    if screen.here[1:]:
        return _("{label}: {value}").format(label=screen.name(seat), value=task)
    if view.chosen == seat and screen.people[1:]:
        return f"{screen.choice_text(seat)} {task}"
    if not screen.secret:
        return f"{task} {_('There may be no way: then tap “{button}”.').format(button=_('No card works'))}"
    if not (bid := view.bids[seat]) and view.chosen is None:
        return _("{card}. How many dice can you take?").format(card=card)
    if bid and bid.count and view.chosen is None and not screen.yet_to_bid:
        return f"{_team_task(screen)} {_('To use yours, tap its dice and Check.')}"
    return _team_task(screen)


def _removing(screen: Turns, workings: Workings) -> h.Node:
    ui, task, is_shared = screen.ui, _own_task(screen, workings), len(screen.here) > 1
    # On their own device, a child bids before playing, unless the team has talked it over already.
    bids_first = screen.secret and not is_shared and screen.seen.chosen != workings.seat
    bids_first = bids_first and workings.seat in screen.yet_to_bid
    stuck = ui.button(_("No card works"), screen.stuck)
    back = _("Hide my card") if screen.secret else _("Choose someone else")
    return [
        parts.prompt(task),
        h.div(".td-row")[
            workings.draw_expression(),
            workings.draw_treats(),
            # A secret card is not for the whole table to hear.
            not screen.secret and parts.read_aloud(task, _("Read the question aloud")),
        ],
        workings.feedback,
        screen.secret and h.div(".td-row.td-dp-bids")[h.b[_("My bid:")], _bids(screen, workings)],
        h.div(".td-row")[
            ui.button(_("Check"), screen.check, kind="td-dp-go" if bids_first else "td-primary td-dp-go"),
            ui.button(_("Hint"), workings.hint, repeatable=True),
            ui.button(back, screen.choose_again) if is_shared else [_offers(screen), stuck],
        ],
    ]


def _bids(screen: Turns, workings: Workings) -> h.Node:
    made, picked = screen.seen.bids[workings.seat], len(workings.picked)
    return [
        scenery.bid_button(
            count,
            screen.ui.on(screen.bid, count),
            made is not None and made.count == count,
            count == picked > 0,
        )
        for count in (0, *range(2, len(screen.seen.pool) + 1))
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


def _own_picture(screen: Turns, otherwise: h.Node) -> h.Node:
    """A child with a device of their own always has their card in view."""
    workings = screen.looking if len(screen.here) == 1 else None
    return card_face(workings.view.card) if workings else otherwise


def _why_sacrifice(screen: Turns) -> str:
    return (
        _("One die alone is never a removal.")
        if len(screen.seen.pool) == 1
        else _("No card can take any dice.")
    )


def _sacrifice(screen: Turns) -> Stage:
    ui, view = screen.ui, screen.seen
    last_die = len(view.pool) == 1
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
        for seat in range(len(view.hands))
        # Nobody throws away the card of a child at another device.
        if seat in screen.here or seat not in screen.people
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
    # A treat may still spare the team its sacrifice.
    ways_out = [
        ui.button(_("Try {name}’s treats").format(name=screen.name(seat)), screen.look, seat)
        for seat in screen.here
        if view.treats[seat] and not last_die
    ]
    offers = not last_die and _offers(screen, only_with_treats=True)
    prompt = parts.prompt(f"{_why_sacrifice(screen)} {task}")
    picture = _own_picture(screen, chair("grey"))
    return Stage(scenery.bench(picture, prompt, h.div(".td-row")[givers, ways_out, offers]), dice)


def _seating(screen: Turns, turn: Turn) -> Stage:
    view, picture = screen.seen, _own_picture(screen, card_face(outcome.played_card(turn)))
    if turn.player not in screen.here:
        return Stage(scenery.bench(picture, parts.prompt(_team_task(screen))), active=turn.player)
    seats = (
        screen.ui.button(
            _("{row}: {count} free").format(row=scenery.row_name(group), count=group.room),
            screen.seat,
            group.colour,
            kind=f"td-dp-seat td-dp-{group.colour}",
        )
        for group in view.chairs.open_groups
    )
    bench = scenery.bench(
        picture,
        parts.prompt(_("Where will the white die sit?")),
        h.p[_("Fill a row of chairs to win a treat.")],
        h.div(".td-row.td-dp-actions")[scenery.still_dice(view.unseated[:1], view.setup), seats],
    )
    return Stage(bench, active=turn.player)


def _explanation(screen: Turns, turn: Turn) -> Stage:
    card, known = outcome.played_card(turn), screen.sheet.known_facts(turn.player)
    bench = scenery.bench(
        card_face(card),
        parts.prompt(outcome.turn_summary(turn, screen.seen.setup)),
        h.div(".td-dp-working")[parts.scroller(_("How it works"), outcome.working(turn.taken, card, known))],
        h.div(".td-row")[
            screen.ui.button(_("Back to the game"), screen.explain, kind="td-primary", data_focus=True)
        ],
    )
    return Stage(bench, has_news=False)
