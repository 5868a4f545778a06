"""The rules of Dice Pool: dealing a game, and the one function that makes a move."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from tendice_edu.arithmetic.operations import Card, is_removal
from tendice_edu.arithmetic.solver import best_dice
from tendice_edu.chance import Chance
from tendice_edu.errors import IllegalMove
from tendice_edu.explanations.verdict import check
from tendice_edu.games.dice_pool.components import NEUTRAL
from tendice_edu.games.dice_pool.moves import Bid, Choose, Move, Place, Remove, Reroll, Sacrifice, StandIn
from tendice_edu.games.dice_pool.state import Chairs, Die, Game, Group, Pool, Setup, Turn, values
from tendice_edu.games.dice_pool.treats import Effect, Treat, Tweak, moved_goal, turned
from tendice_edu.locales import _

T = TypeVar("T")

# A saved game is a seed and its moves, so the labels and the order of all draws of luck must never change.


def new_game(setup: Setup, seed: int) -> Game:
    seats, parts = len(setup.players), setup.components
    cards = Chance(seed, "cards").sample(parts.cards, setup.cards)
    return Game(
        setup,
        seed,
        hands=tuple(cards[:seats]),
        pile=tuple(cards[seats:]),
        treat_pile=tuple(Chance(seed, "treats").shuffled(parts.treats)) if setup.treats else (),
        treats=((),) * seats,
        pool=_roll(setup, seed, 0, range(len(parts.dice)), cards[:seats]),
        chairs=_empty_chairs(setup),
        bids=(None,) * seats,
        chosen=setup.lone_player,
    )


def apply(game: Game, move: Move) -> Game:
    """Return the game after the move, or raise IllegalMove with the rule that it breaks."""
    if game.outcome:
        raise IllegalMove(_("This game is over. Start a new one."), "game_over")
    if move.player not in game.seats and move != Choose(None):
        raise IllegalMove(_("That player is not in this game. Choose another."), "no_such_player")
    if game.unseated and not isinstance(move, Place | StandIn):
        raise IllegalMove(_("Seat the white dice first."), "seat_first")
    moves = (*game.moves, move)
    match move:
        case Bid():
            return game._replace(bids=_with(game.bids, move.player, _checked_bid(game, move)), moves=moves)
        case Choose():
            chosen = game.setup.lone_player if move.player is None else move.player
            return game._replace(chosen=chosen, moves=moves)
        case Reroll():
            game = _reroll(game, move)
        case Remove():
            game = _remove(game, move)
        case Sacrifice():
            game = _sacrifice(game, move)
        case Place():
            game = _place(game, move)
        case StandIn():
            game = _stand_in(game, move)
    return game._replace(moves=moves)


def must_sacrifice(game: Game) -> bool:
    """Tell whether no card in any hand has a removal, leaving treats aside."""
    if game.outcome or game.unseated:
        return False
    return not _any_card_works(game.hands, game.pool)


def _any_card_works(hands: Iterable[Card | None], pool: Pool) -> bool:
    dice = values(pool)
    return any(card and best_dice(dice, *card) for card in hands)


def tweaked(pool: Pool, card: Card, tweaks: Iterable[Tweak], faces: tuple[int, ...]) -> tuple[Pool, Card]:
    """Return the pool and the card as these treats would leave them."""
    for effect, die_id, step in tweaks:
        if effect is Effect.NEW_GOAL:
            if (goal := moved_goal(card.goal, step)) is None:
                raise IllegalMove(_("The goal moves by 1, and cannot go below 1."), "bad_goal")
            card = Card(card.operation, goal)
            continue
        if effect is Effect.REROLL:
            raise IllegalMove(_("Use a reroll before you pick your dice."), "late_reroll")
        die = _die(pool, die_id)
        if (value := turned(die.value, effect, step, faces)) is None:
            raise IllegalMove(_("That die cannot be nudged that way. Try the other way."), "past_the_end")
        pool = _with(pool, pool.index(die), die._replace(value=value))
    return pool, card


def _checked_bid(game: Game, bid: Bid) -> Bid:
    if bid.count == 1 or bid.count not in range(len(game.pool) + 1):
        raise IllegalMove(_("Bid 0, or from 2 up to the number of dice in the pool."), "bad_bid")
    there = [die.colour for die in game.pool]
    too_many = any(bid.colours.count(colour) > there.count(colour) for colour in bid.colours)
    if too_many or len(bid.colours) not in (0, bid.count):
        raise IllegalMove(_("Bid only colours that are in the pool, one for each die."), "bad_colours")
    return bid


def _reroll(game: Game, move: Reroll) -> Game:
    _require_chosen(game, move.player)
    die = _die(game.pool, move.die)
    _spent, kept = _spend(game.treats[move.player], [Effect.REROLL])
    value = Chance(game.seed, "reroll", game.rerolls).choice(game.setup.components.faces_of(die.id))
    return game._replace(
        pool=_with(game.pool, game.pool.index(die), die._replace(value=value)),
        treats=_with(game.treats, move.player, kept),
        rerolls=game.rerolls + 1,
    )


def _remove(game: Game, move: Remove) -> Game:
    _require_chosen(game, move.player)
    spent, kept = _spend(game.treats[move.player], [tweak.effect for tweak in move.tweaks])
    drawn = _card(game, move.player)
    pool, card = tweaked(game.pool, drawn, move.tweaks, game.setup.components.faces)
    taken = tuple(sorted((_die(pool, die) for die in move.dice), key=lambda die: (-die.value, die.id)))
    if not is_removal(values(taken), card):
        verdict = check(values(taken), *card)
        raise IllegalMove(verdict.message, verdict.reason)
    left = tuple(die for die in pool if die.id not in move.dice)
    turn = Turn(game.round, move.player, drawn, card.goal, taken, left, game.chairs, spent)
    game = _play(game, turn, _with(game.treats, move.player, kept))
    chairs = game.chairs
    for die in taken:
        chairs = chairs if die.colour == NEUTRAL else chairs.with_die(die, die.colour)
    return _settle(game, chairs, tuple(die for die in taken if die.colour == NEUTRAL))


def _sacrifice(game: Game, move: Sacrifice) -> Game:
    die, card = _die(game.pool, move.die), _card(game, move.player)
    if not must_sacrifice(game):
        raise IllegalMove(_("A card can still remove dice, so keep looking."), "removal_exists")
    left = tuple(other for other in game.pool if other != die)
    turn = Turn(game.round, move.player, card, card.goal, (die,), left, game.chairs)
    return _settle(_play(game, turn, game.treats), game.chairs.with_die(die, None), ())


def _place(game: Game, move: Place) -> Game:
    if not game.unseated or move.player != game.turns[-1].player:
        raise IllegalMove(_("You have no white die to seat."), "nothing_to_seat")
    if move.colour not in [group.colour for group in game.chairs.open_groups]:
        raise IllegalMove(_("There is no free chair there. Choose another group."), "group_full")
    return _settle(game, game.chairs.with_die(game.unseated[0], move.colour), game.unseated[1:])


def _stand_in(game: Game, move: StandIn) -> Game:
    """Whoever takes the seat over makes their own bid."""
    seats = game.stand_ins | {move.player} if move.playing else game.stand_ins - {move.player}
    return game._replace(stand_ins=seats, bids=_with(game.bids, move.player, None))


def _play(game: Game, turn: Turn, treats: tuple[tuple[Treat, ...], ...]) -> Game:
    hands, turn = _with(game.hands, turn.player, None), turn._replace(by_bot=game.is_bot(turn.player))
    return game._replace(pool=turn.left, hands=hands, treats=treats, turns=(*game.turns, turn))


def _settle(game: Game, chairs: Chairs, neutrals: Pool) -> Game:
    """Hand out the treats for these chairs, and end the turn unless a neutral die leaves a real choice."""
    turn = game.turns[-1]
    won = not game.pool and game.round == game.setup.rounds
    last_turn = won or not game.pile
    while neutrals and (len(groups := chairs.open_groups) < 2 or last_turn or not game.treat_pile):
        nearest_full = min(groups, key=lambda group: group.room).colour if groups else None
        chairs, neutrals = chairs.with_die(neutrals[0], nearest_full), neutrals[1:]
    earned = () if last_turn else game.treat_pile[: len(game.chairs.open_groups) - len(chairs.open_groups)]
    game = game._replace(
        chairs=chairs,
        unseated=neutrals,
        treat_pile=game.treat_pile[len(earned) :],
        treats=_with(game.treats, turn.player, game.treats[turn.player] + earned),
        turns=(*game.turns[:-1], turn._replace(chairs=chairs, earned=turn.earned + earned)),
        outcome=("pool_empty" if won else "out_of_cards") if last_turn else None,
    )
    return game if neutrals or last_turn else _next_turn(game, turn.player)


def _next_turn(game: Game, player: int) -> Game:
    setup, seats = game.setup, len(game.hands)
    dice = [die.id for die in game.pool] or range(len(setup.components.dice))
    hands = _with(game.hands, player, game.pile[0])
    return game._replace(
        hands=hands,
        pile=game.pile[1:],
        pool=_roll(setup, game.seed, len(game.turns), dice, hands),
        round=game.round + (not game.pool),
        chairs=game.chairs if game.pool else _empty_chairs(setup),
        bids=(None,) * seats,
        chosen=setup.lone_player,
    )


def _roll(setup: Setup, seed: int, turn: int, dice: Sequence[int], hands: Sequence[Card | None]) -> Pool:
    """On times tables, a roll that no card can use is rolled again, a few times."""
    luck, parts = Chance(seed, "roll", turn), setup.components
    for rolls_left in reversed(range(parts.rolls_for(len(hands)))):
        pool = tuple(Die(die, parts.dice[die], luck.choice(parts.faces_of(die))) for die in dice)
        if not rolls_left or _any_card_works(hands, pool):
            break
    return pool


def _empty_chairs(setup: Setup) -> Chairs:
    return Chairs(tuple(Group(colour, size) for colour, size in setup.components.chairs))


def _require_chosen(game: Game, player: int) -> None:
    if game.chosen != player:
        raise IllegalMove(_("The team must choose this player’s card first."), "not_chosen")


def _card(game: Game, player: int) -> Card:
    card = game.hands[player]
    assert card is not None, "a hand is empty only while seating and after the game"
    return card


def _die(pool: Pool, die_id: int | None) -> Die:
    for die in pool:
        if die.id == die_id:
            return die
    raise IllegalMove(_("That die is not in the pool. Pick another."), "no_such_die")


def _spend(held: Sequence[Treat], effects: Iterable[Effect]) -> tuple[tuple[Treat, ...], tuple[Treat, ...]]:
    """Return the treats that pay for these effects, and those that are kept."""
    spent, kept = [], list(held)
    for effect in effects:
        if (treat := next((treat for treat in kept if treat.effect is effect), None)) is None:
            raise IllegalMove(_("You do not have that treat."), "no_such_treat")
        kept.remove(treat)
        spent.append(treat)
    return tuple(spent), tuple(kept)


def _with(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    return (*items[:place], item, *items[place + 1 :])
