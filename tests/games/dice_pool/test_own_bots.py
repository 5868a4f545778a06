"""A learner's bot, as an object or a function, in a simulation and in a seat."""

import random

import pytest

import tendice_edu as td
from tests.games.dice_pool.tapping import Tapper, next_tap


class Bot:
    def __init__(self, pick):
        self.pick, self.asked = pick, []

    def move(self, view, legal_moves):
        self.asked.append((view.to_dict(), list(legal_moves)))
        return self.pick(legal_moves)


def biggest(moves):
    return max(moves, key=lambda move: len(move.taken))


def broken(moves):
    return moves[len(moves)]


def choose(game, seat):
    game.play(next(move for move in game.legal_moves(0) if (move.kind, move.player) == ("choose", seat)))


def test_a_bot_that_takes_the_most_wins_as_greedy_does():
    options = {"games": 12, "treats": False, "seed": 1}
    assert td.simulate(Bot(biggest), **options) == td.simulate("greedy", **options)
    assert td.simulate(Bot(lambda moves: moves[-1]), **options).wins < td.simulate("greedy", **options).wins


def test_a_random_bot_makes_every_kind_of_choice_and_sees_only_its_own_card():
    bot = Bot(random.Random(1).choice)
    assert td.simulate(bot, players=3, games=8, seed=1).games == 8
    kinds = {move.kind for _view, moves in bot.asked for move in moves}
    assert kinds == {"remove", "reroll", "place", "sacrifice"}
    for view, moves in bot.asked:
        assert all(hand == [None] for seat, hand in enumerate(view["hands"]) if seat != moves[0].player)


@pytest.mark.parametrize("bot", [Bot(random.Random(2).choice), td.best_removal])
def test_a_bot_in_a_seat_takes_what_it_bid(bot):
    game = td.new_game(players=1, bots=1, bot=bot, seed=2)
    assert (game.to_move, game.legal_moves(1)) == ((0,), [])
    bid = game.view(None).to_dict()["bids"][1]
    choose(game, 1)
    [turn] = game.view(None).to_dict()["turns"]
    assert (turn["player"], len(turn["taken"])) == (1, bid)


def test_a_loaded_game_takes_its_bot_again(tmp_path):
    td.new_game(players=1, bots=1, bot=Bot(biggest), seed=2).save(tmp_path / "game.json")
    td.load_game(tmp_path / "game.json", bot=(again := Bot(biggest)))
    assert again.asked


class Forgetful:
    def move(view, legal_moves):
        return legal_moves[0]


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (Forgetful, r"Add brackets .*: Forgetful\(\)"),
        (Forgetful(), r"def move\(self, view, legal_moves\)"),
        (biggest, "“biggest” is none of those"),
        (None, "“None” is none of those"),
        (Bot(lambda moves: None), "gave back nothing"),
        (Bot(lambda moves: moves[0].taken), "must return one item of legal_moves"),
        (Bot(broken), r"line \d+ of broken, “return moves\[len\(moves\)\]”, with IndexError"),
        (lambda dice, operation, goal: 1 / 0, "1 / 0.*ZeroDivisionError"),
    ],
)
def test_a_faulty_bot_is_told_its_fault(bot, message):
    with pytest.raises(td.TenDiceError, match=message):
        td.simulate(bot, games=1, seed=1)


def test_a_bot_that_plays_its_own_move_is_told_so_and_nothing_hangs():
    bot = Bot(biggest)
    game = td.new_game(players=1, bots=1, bot=bot, seed=2)
    bot.pick = lambda moves: game.play(moves[0])
    with pytest.raises(td.TenDiceError, match=r"must not call game\.play"):
        choose(game, 1)
    assert game.view(None).to_dict()["turns"] == []


def test_on_a_screen_a_fault_is_shown_and_the_mended_bot_carries_on():
    bot = Bot(biggest)
    screen = Tapper(td.dice_pool(["Ada"], bots=1, bot=bot, seed=2))
    bot.pick = broken
    for _ in range(30):
        if "IndexError" not in screen.text:
            screen.tap("stuck" if "could not take" in screen.text else next_tap(screen.html))
    assert "Your bot stopped at line" in screen.text
    mended = Tapper(td.dice_pool(["Ada"], bots=1, bot=(bot := Bot(biggest)), resume=True))
    assert mended.widget.page["bookmark"] == screen.widget.page["bookmark"]
    for _ in range(30):
        if not bot.asked:
            mended.tap("stuck" if "could not take" in mended.text else next_tap(mended.html))
    assert bot.asked
    assert "IndexError" not in mended.text
