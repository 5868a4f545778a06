import json

import pytest

import tendice_edu as td
from tendice_edu.cli import main
from tendice_edu.games.dice_pool.bots import Greedy, Novice
from tendice_edu.games.dice_pool.moves import Bid
from tendice_edu.games.dice_pool.planner import Planner
from tendice_edu.games.dice_pool.view import view
from tests.games.dice_pool.positions import position

TEN_DICE = dict(enumerate([3, 4, 6, 6, 6, 6, 6, 6, 5, 2]))


def test_greedy_spends_a_treat_to_gain_a_die_where_the_planner_saves_it():
    seen = view(position(TEN_DICE, "+ 7", "- 4", treats=["flip"]), 0)
    assert (Greedy(0, 0).bid(seen).count, Greedy(0, 0).bid(seen).with_treats) == (3, True)
    assert (Planner(0, 0).bid(seen).count, Planner(0, 0).bid(seen).with_treats) == (2, False)


def test_the_planner_spends_a_treat_rather_than_leave_one_die():
    seen = view(position({0: 3, 1: 4, 3: 1}, "+ 7", "- 4", treats=["nudge"]), 0)
    assert len(Planner(0, 0).play(seen).dice) == 3


def test_the_planner_gives_up_the_poorer_card():
    game = position({0: 6, 1: 5}, "+ 7", "/ 4")
    bids = tuple(Planner(seat, 0).bid(view(game, seat)) for seat in (0, 1))
    assert Planner(0, 0).choose_to_sacrifice(view(game._replace(bids=bids), 0)) == 1


def test_greedy_gives_ties_to_the_lowest_seat_that_spends_no_treat():
    game = position(TEN_DICE, "+ 7", "+ 7", "+ 7", bids=(Bid(0, 3, with_treats=True), Bid(1, 3), Bid(2, 3)))
    assert Greedy(0, 0).choose(view(game, 0)) == 1


def test_the_learner_overlooks_the_largest_removal_about_half_the_time():
    seen = view(position({0: 3, 1: 4, 2: 2, 3: 2}, "+ 7"), 0)
    counts = [Novice(0, luck).bid(seen).count for luck in range(400)]
    assert set(counts) == {2, 3}
    assert 160 < counts.count(3) < 240


def test_the_bots_rank_by_skill():
    bots = ("learner", "greedy", "planner")
    wins = [td.simulate(bot, players=3, hard=True, games=120, seed=1).wins for bot in bots]
    assert wins == sorted(set(wins))


def test_a_learner_can_write_a_bot():
    def smallest(dice, operation, goal):
        return (td.removals(dice, operation, goal) or [None])[-1]

    wins = [td.simulate(bot, games=60, seed=2).wins for bot in (smallest, td.best_removal)]
    assert wins[0] < wins[1] == td.simulate(games=60, seed=2, treats=False).wins


@pytest.mark.parametrize(("answer", "cause"), [([7, 7], "not in the pool"), ("yes", "square brackets")])
def test_a_faulty_bot_is_told_what_it_did(answer, cause):
    with pytest.raises(td.TenDiceError, match=cause):
        td.simulate(lambda dice, operation, goal: answer, games=1)


def test_the_command_repeats_with_its_seed(capsys):
    assert main(["simulate", "--games", "20", "--seed", "4", "--hard", "--players", "3", "--json"]) == 0
    wins = td.simulate(games=20, seed=4, hard=True, players=3).wins
    assert json.loads(capsys.readouterr().out) == {"games": 20, "wins": wins, "seed": 4}
