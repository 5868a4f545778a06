from collections import Counter

import pytest

from tendice_edu import IllegalMove
from tendice_edu.games.dice_pool.components import standard
from tendice_edu.games.dice_pool.moves import Bid, Choose, Place, Remove, Reroll, Sacrifice
from tendice_edu.games.dice_pool.planner import BOTS
from tendice_edu.games.dice_pool.playout import play_out
from tendice_edu.games.dice_pool.review import review
from tendice_edu.games.dice_pool.rules import apply, must_sacrifice, new_game
from tendice_edu.games.dice_pool.state import values
from tendice_edu.games.dice_pool.treats import Effect, Tweak
from tendice_edu.games.dice_pool.view import view
from tests import oracle
from tests.games.dice_pool.positions import position, setup

FLIP, NUDGE, NEW_GOAL = Effect.FLIP, Effect.NUDGE, Effect.NEW_GOAL


def remove(*dice, tweaks=(), player=0):
    return Remove(player, frozenset(dice), tuple(tweaks))


def seated(game):
    return {group.colour: [die.id for die in group.seated] for group in game.chairs.groups}


@pytest.mark.parametrize(
    ("long", "hard", "rounds", "cards", "first_hour"),
    [(False, False, 4, 20, 12), (False, True, 4, 18, 12), (True, False, 5, 25, 10), (True, True, 5, 22, 10)],
)
@pytest.mark.parametrize("players", [1, 4])
def test_the_deal(players, long, hard, rounds, cards, first_hour):
    game = new_game(setup(players, long=long, hard=hard), 5)
    assert (game.setup.rounds, game.setup.hour(1), game.setup.hour(rounds)) == (rounds, first_hour, 18)
    assert (len(game.hands), len(game.pile)) == (players, cards - players)
    assert Counter(game.hands + game.pile) <= Counter(standard().cards)
    assert Counter(die.colour for die in game.pool) == {"red": 3, "yellow": 2, "blue": 2, "neutral": 3}
    assert len(game.treat_pile) == 8


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (remove(0), "one_die"),
        (remove(0, 1), "too_high"),
        (remove(0, 9), "no_such_die"),
        (remove(1, 2, player=1), "not_chosen"),
        (remove(0, 2, player=5), "no_such_player"),
        (remove(0, 1, tweaks=[Tweak(FLIP, 1)]), "no_such_treat"),
        (remove(0, 2, tweaks=[Tweak(NUDGE, 2, 1), Tweak(NUDGE, 2, -1)]), "no_such_treat"),
        (remove(0, 2, tweaks=[Tweak(NUDGE, 0, 1)]), "past_the_end"),
        (remove(0, 2, tweaks=[Tweak(NUDGE, 2, -1)]), "past_the_end"),
        (remove(0, 2, tweaks=[Tweak(NUDGE, 1, 2)]), "past_the_end"),
        (Reroll(0, 0), "no_such_treat"),
        (Sacrifice(1, 0), "removal_exists"),
        (Place(0, "red"), "nothing_to_seat"),
        (Bid(0, 1), "bad_bid"),
        (Bid(0, 4), "bad_bid"),
        (Bid(0, 2, ("red", "blue")), "bad_colours"),
        (Choose(2), "no_such_player"),
    ],
)
def test_an_illegal_move_names_its_rule(move, reason):
    with pytest.raises(IllegalMove) as refusal:
        apply(position({0: 6, 1: 3, 2: 1}, "+ 7", "- 4", treats=["nudge"]), move)
    assert refusal.value.reason == reason


def test_a_removal_seats_the_dice_shows_the_card_draws_and_rerolls():
    before = position({0: 6, 3: 1, 5: 2, 6: 2}, "+ 7", "- 4")
    game = apply(before, remove(0, 3))
    assert seated(game) == {"red": [0], "yellow": [3], "blue": []}
    assert view(game, None).turns[-1].card == ("add", 7)
    assert (game.hands, game.pile) == ((before.pile[0], ("subtract", 4)), before.pile[1:])
    assert ([die.id for die in game.pool], game.chosen, game.round) == ([5, 6], None, 1)


def test_a_bid_binds_nobody():
    game = position({0: 6, 3: 1, 5: 2}, "+ 7", "- 4", chosen=None)
    for move in [Bid(0, 0), Bid(1, 3), Choose(1), Choose(None), Choose(0), remove(0, 3)]:
        game = apply(game, move)
    assert game.turns[-1].player == 0
    assert game.bids == (None, None)


def test_neutral_dice_are_seated_after_coloured_ones_and_a_full_group_earns_a_treat():
    game = apply(position({0: 1, 1: 1, 2: 1, 7: 1, 8: 1, 3: 6}, "+ 5", "- 4"), remove(7, 8, 0, 1, 2))
    assert (seated(game)["red"], len(game.unseated)) == ([0, 1, 2], 2)
    with pytest.raises(IllegalMove, match="Seat the white dice"):
        apply(game, Choose(1))
    top_treat = game.treat_pile[0]
    game = apply(game, Place(0, "red"))
    assert game.treats == ((top_treat,), ())
    with pytest.raises(IllegalMove, match="no free chair"):
        apply(game, Place(0, "red"))
    assert seated(apply(game, Place(0, "blue"))) == {"red": [0, 1, 2, 7], "yellow": [], "blue": [8]}


def test_a_die_whose_group_is_full_takes_a_grey_chair_and_an_empty_deck_gives_no_treat():
    game = position({0: 3, 1: 4, 3: 2}, "+ 7", treat_pile=())
    game = game._replace(chairs=game.chairs._replace(groups=(game.chairs.groups[0]._replace(size=1),)))
    game = apply(game, remove(0, 1))
    assert (seated(game), len(game.chairs.grey), game.treats) == ({"red": [1]}, 1, ((),))


@pytest.mark.parametrize(
    ("card", "tweaks", "shown"),
    [
        ("+ 6", [Tweak(FLIP, 0)], (5, 1)),
        ("+ 10", [Tweak(NUDGE, 1, -1)], (6, 4)),
        ("+ 7", [Tweak(FLIP, 0), Tweak(NUDGE, 0, 1)], (5, 2)),
        ("+ 12", [Tweak(NEW_GOAL, None, -1)], (6, 5)),
    ],
)
def test_treats_take_effect_with_the_removal_and_are_discarded(card, tweaks, shown):
    game = position({0: 6, 1: 5, 3: 2}, card, treats=["flip", "nudge", "new_goal"])
    game = apply(game, remove(0, 1, tweaks=tweaks))
    assert values(game.turns[-1].taken) == shown
    assert len(game.treats[0]) == 3 - len(tweaks)


def test_ones_are_counted_after_treats_and_a_goal_stays_above_zero():
    game = position({0: 6, 1: 4, 2: 1, 3: 4}, "x 4", treats=["flip"])
    with pytest.raises(IllegalMove, match="only one 1"):
        apply(game, remove(0, 1, 2, tweaks=[Tweak(FLIP, 0)]))
    with pytest.raises(IllegalMove, match="below 1"):
        apply(
            position({0: 4, 1: 4}, "- 1", treats=["new_goal"]),
            remove(0, 1, tweaks=[Tweak(NEW_GOAL, None, -1)]),
        )


def test_a_reroll_stays_spent_when_the_team_chooses_again():
    before = position({0: 6, 1: 5}, "+ 4", "- 4", treats=["reroll"])
    game = apply(apply(before, Reroll(0, 1)), Choose(1))
    assert (game.treats, game.pool[0]) == (((), ()), before.pool[0])
    assert {apply(before._replace(seed=seed), Reroll(0, 1)).pool[1].value for seed in range(60)} == {
        *range(1, 7)
    }


def test_a_sacrifice_goes_to_a_grey_chair_and_no_treat_need_be_spent():
    game = position({0: 6, 1: 5}, "+ 10", "- 4", treats=["nudge"])
    assert must_sacrifice(game)
    game = apply(game, Sacrifice(1, 0))
    assert ([die.id for die in game.chairs.grey], seated(game)["red"], len(game.treats[0])) == ([0], [], 1)


def test_an_empty_pool_starts_a_round_with_empty_chairs_and_kept_treats():
    game = apply(position({0: 6}, "+ 6", treats=["flip"]), Sacrifice(0, 0))
    assert (game.round, len(game.pool), game.chairs.grey, len(game.treats[0])) == (2, 10, (), 1)


@pytest.mark.parametrize(
    ("dice", "round_number", "outcome"),
    [
        ({0: 6, 1: 1}, 4, "pool_empty"),
        ({0: 6, 1: 1, 2: 3}, 4, "out_of_cards"),
        ({0: 6, 1: 1}, 2, "out_of_cards"),
    ],
)
def test_the_last_card(dice, round_number, outcome):
    game = apply(position(dice, "+ 7", "- 4", round=round_number, pile=()), remove(0, 1))
    assert game.outcome == outcome
    with pytest.raises(IllegalMove, match="over"):
        apply(game, Choose(1))


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_whole_games_keep_the_rules(bot, players):
    for seed in range(6):
        game = play_out(
            new_game(setup(players, bot), seed), [BOTS[bot](seat, seed) for seat in range(players)]
        )
        taken = sum(len(turn.taken) for turn in game.turns)
        assert (taken == 40) == (game.outcome == "pool_empty")
        assert len(game.turns) == 21 - players or (taken == 40 and len(game.turns) < 21 - players)
        assert sum(len(turn.earned) for turn in game.turns) == 8 - len(game.treat_pile)
        for turn in game.turns:
            if turn.is_sacrifice:
                assert oracle.all_removals(values(turn.taken + turn.left), *turn.card) == []
            else:
                assert oracle.reaches(values(turn.taken), turn.card.operation) == turn.goal


@pytest.mark.parametrize("player", [None, 0, 1, 2])
def test_redealing_the_secrets_changes_no_view(player):
    played = play_out(new_game(setup(3), 8), [BOTS["greedy"](seat, 0) for seat in range(3)])
    game, other = new_game(setup(3), 8), new_game(setup(3), 9)
    for move in played.moves:
        hands = tuple(card if seat == player else other.hands[seat] for seat, card in enumerate(game.hands))
        redealt = game._replace(
            hands=hands, pile=other.pile[: len(game.pile)], treat_pile=game.treat_pile[::-1], seed=9
        )
        assert view(redealt, player) == view(game, player)
        assert review(view(game, None)) == []
        game = apply(game, move)
    assert view(game, player).seed == 8


def test_open_cards_are_seen_by_all():
    game = new_game(setup(open_cards=True), 1)
    assert view(game, None).hands == game.hands
