"""The review, held against a brute force that shares nothing with it but the dealt games."""

import random
from collections import Counter
from itertools import permutations

import pytest

from tendice_edu.games.dice_pool.bots import Novice
from tendice_edu.games.dice_pool.components import standard
from tendice_edu.games.dice_pool.moves import Choose, Place, Reroll, Sacrifice, StandIn
from tendice_edu.games.dice_pool.plans import obvious_seat
from tendice_edu.games.dice_pool.review import review
from tendice_edu.games.dice_pool.rulebook import RULEBOOK, removals
from tendice_edu.games.dice_pool.rules import apply, must_sacrifice, new_game
from tendice_edu.games.dice_pool.state import Player, Setup, values
from tendice_edu.games.dice_pool.view import view
from tests import oracle


def most(dice, operation, goal):
    return max(map(len, oracle.all_removals(list(dice), operation, goal)), default=0)


def fewest_treats(dice, operation, goal, effects):
    """Try every order of the treats, on every die and in each direction."""
    sure = [effect for effect in effects if effect != "reroll"]
    for count in range(1, len(sure) + 1):
        for order in set(permutations(sure, count)):
            reached = {(tuple(dice), goal)}
            for effect in order:
                reached = {after for before in reached for after in uses(effect, *before)}
            if any(most(pool, operation, target) for pool, target in reached):
                return count
    return None


def uses(effect, dice, goal):
    if effect == "new_goal":
        return [(dice, target) for target in (goal - 1, goal + 1) if target]
    return [
        (tuple(sorted([*dice[:place], face, *dice[place + 1 :]])), goal)
        for place, die in enumerate(dice)
        for face in ([7 - die] if effect == "flip" else [die - 1, die + 1])
        if 1 <= face <= 6
    ]


def played_carelessly(seed):
    """Return a finished game, and for each turn the state before it, the bots' seats and the treats used."""
    luck, people, bots = random.Random(seed), 1 + seed % 3, seed // 3 % 2
    players = [Player(name) for name in "ABC"[:people]] + [Player("Splash", "learner")] * bots
    game = new_game(Setup(tuple(players), standard(), open_cards=seed % 4 == 0), seed)
    computers, moments, rerolls = set(range(people, people + bots)), [], 0
    while not game.outcome:
        if people > 1 and luck.random() < 0.1:
            computers ^= {1}
            game = apply(game, StandIn(1, 1 in computers))
        game = RULEBOOK.after_bots(game, {seat: Novice(seat, seed).move for seat in computers})
        seat = luck.choice(game.seats)
        before = apply(game, Choose(seat))
        if must_sacrifice(game) and luck.random() < 0.7:
            move = Sacrifice(seat, luck.choice(game.pool).id)
        elif seat in computers:
            move = Novice(seat, seed).play(view(before, seat))
        else:
            ways = removals(view(before, seat), seat, most_treats=luck.choice([0, 0, 1]))
            has_popcorn = any(treat.effect == "reroll" for treat in game.treats[seat])
            move = luck.choice(ways + [Reroll(seat, game.pool[0].id)] * has_popcorn or [None])
        if move is None:
            continue
        game = apply(before, move)
        if isinstance(move, Reroll):
            rerolls += 1
            game = apply(game, Choose(None))
            continue
        moments.append((before, set(computers), rerolls + len(getattr(move, "tweaks", ()))))
        rerolls = 0
        while game.unseated:
            game = apply(game, Place(seat, game.chairs.open_groups[0].colour))
    return game, moments


def expected(before, computers, turn):
    """Return the verdict, and the dice of the other way or else its treats."""
    dice = values(before.pool)
    if turn.is_sacrifice:
        known = [seat for seat in before.seats if seat not in computers or before.bids[seat].count]
        needs = [
            fewest_treats(dice, *before.hands[seat], [treat.effect for treat in before.treats[seat]])
            for seat in known
        ]
        return ("avoidable", min(filter(None, needs))) if any(needs) else ("forced", None)
    if turn.player in computers:
        return "by_bot", None
    own = most(dice, *before.hands[turn.player])
    if len(turn.taken) != own:
        return ("fewer", own) if len(turn.taken) < own else ("more_with_treats", None)
    return ("treats_not_needed", own) if turn.spent else ("most", None)


def assert_true_to(way, pool, card):
    """The dice make the card's goal, and undoing the changes gives back the pool and the card."""
    assert set(way.dice) <= set(way.pool)
    assert len(way.dice) == 1 or oracle.reaches(values(way.dice), way.card.operation) == way.card.goal
    faces = {die.id: die.value for die in way.pool} | {None: way.card.goal}
    for effect, die, before, after in reversed(way.changes):
        if effect != "reroll":
            assert faces[die] == after
            faces[die] = before
    assert faces == {die.id: die.value for die in pool} | {None: card.goal}


def test_every_verdict_is_the_brute_forces():
    verdicts = Counter()
    for seed in range(120):
        game, moments = played_carelessly(seed)
        for lookback, (before, computers, treats) in zip(review(view(game, None)), moments, strict=True):
            turn, verdict, played, other, rival = lookback
            size = other and len(other.changes if turn.is_sacrifice else other.dice)
            assert (verdict, size) == expected(before, computers, turn), seed
            assert lookback.has_star == (verdict in ("most", "more_with_treats", "treats_not_needed"))
            assert (set(played.pool), len(played.changes)) == ({*turn.taken, *turn.left}, treats)
            for way in filter(None, (played, other)):
                assert_true_to(way, before.pool, before.hands[way.player])
            seen = [before.bids[seat].count for seat in computers] + [
                most(values(before.pool), *before.hands[seat])
                for seat in set(before.seats) - computers
                if game.setup.open_cards
            ]
            larger = max((count for count in seen if count > len(turn.taken)), default=None)
            assert (rival and rival[1]) == (larger if lookback.has_star else None)
            verdicts[verdict] += 1
    assert len(verdicts) == 7
    assert min(verdicts.values()) > 20


def treats_won(chairs, dice):
    """Return the most groups that these dice can fill, trying each white die in each group."""
    if not dice:
        return sum(not group.room for group in chairs.groups)
    colours = [group.colour for group in chairs.groups] if dice[0].colour == "neutral" else [dice[0].colour]
    return max(treats_won(chairs.with_die(dice[0], colour), dice[1:]) for colour in colours)


@pytest.mark.parametrize("seed", range(12))
def test_a_white_die_that_is_seated_unasked_never_costs_a_treat(seed):
    game, _moments = played_carelessly(seed)
    replay, unasked = new_game(game.setup, seed), 0
    for move in game.moves:
        chairs, waiting, pool = replay.chairs, replay.unseated, replay.pool
        if waiting and (colour := obvious_seat(chairs, waiting, pool)):
            unasked += 1
            seated = chairs.with_die(waiting[0], colour)
            assert treats_won(seated, waiting[1:]) == treats_won(chairs, waiting)
            assert treats_won(seated, waiting[1:] + pool) == treats_won(chairs, waiting + pool)
        replay = apply(replay, move)
    assert unasked
