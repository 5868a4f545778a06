"""What every game's screen does with saves, and with a game that it is given."""

import os
from datetime import datetime

import pytest

import tendice_edu as td
from tendice_edu.workspace import Workspace
from tests.games.devices import device, match_of, restart
from tests.games.dice_pool.tapping import Tapper, offered

GAMES = {"dice_pool": {}, "word_grid": {"pack": "en-a1"}, "word_teams": {"pack": "en-a1"}}
MOVES = {"dice_pool": ["look:0", "bid:2"], "word_grid": ["roll"], "word_teams": ["roll"]}


def begun(name, seed):
    screen = device(name, seed=seed, **GAMES[name])
    for action in ("start", *MOVES[name]):
        screen.tap(action)
    return screen


def finished(name):
    screen = begun(name, 5)
    if name == "dice_pool":
        screen.play_to_the_end()
    else:
        screen.tap("show:finish")
        screen.tap("finish")
    return screen


def seed_of(screen):
    return match_of(screen.widget)._game.seed


def date(name, *when):
    (path,) = Workspace.of_user().games.rglob(f"{name}.json")
    os.utime(path, (0, datetime(*when).timestamp()))
    return path


@pytest.mark.parametrize("name", GAMES)
def test_the_oldest_of_many_games_can_be_carried_on(name):
    for seed in range(1, 7):
        date(begun(name, seed).widget.page["bookmark"], 2020, 3, seed, 9, 5)
    restart()
    screen = device(name, **GAMES[name])
    assert "6 March 2020, 09:05" in screen.text
    screen.tap("list_games:0")
    assert len(offered(screen.html, "open_game")) == 5
    screen.tap("list_games:1")
    (oldest,) = offered(screen.html, "open_game")
    screen.tap(oldest)
    assert seed_of(screen) == 1


@pytest.mark.parametrize("name", GAMES)
def test_a_recap_opens_again_and_its_deal_can_be_played_again(name):
    first = finished(name)
    path = date(first.widget.page["bookmark"], 2020, 3, 1)
    stored = path.read_bytes(), path.stat().st_mtime
    restart()
    screen = device(name, **GAMES[name])
    screen.tap("list_games:0")
    screen.tap(*offered(screen.html, "open_game"))
    assert match_of(screen.widget).view() == match_of(first.widget).view()
    screen.tap("same_deal")
    fresh = device(name, seed=5, **GAMES[name])
    fresh.tap("start")
    assert match_of(screen.widget)._game == match_of(fresh.widget)._game
    assert (path.read_bytes(), path.stat().st_mtime) == stored


def test_two_screens_on_one_game_follow_each_other_and_the_code():
    game = td.new_game("dice-pool", players=["Ada", "Bo", "Cy"], seed=1)
    ada, bo = (Tapper(td.dice_pool(game=game, seats=[seat])) for seat in (0, 1))
    on_its_way = bo.message("bid:4")
    ada.tap("bid:3")
    bo.widget._handle_custom_msg(on_its_way, [])
    game.play(next(move for move in game.legal_moves(2) if move.kind == "bid" and move.count == 5))
    assert [bid.count for bid in game.view().bids] == [3, 4, 5]
    assert all(f"{count} dice" in screen.text for count in (3, 4, 5) for screen in (ada, bo))


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"game": "dice-pool"}, "td.new_game"),
        ({"seats": [2]}, "from 0 to 1"),
        ({"seats": 0}, "square brackets"),
        ({"learner": "Cy"}, "not one of the players"),
    ],
)
def test_a_wrong_game_or_seat_is_refused(arguments, said):
    game = td.new_game("dice-pool", players=["Ada", "Bo"], seed=1)
    with pytest.raises(td.TenDiceError, match=said):
        td.dice_pool(**{"game": game} | arguments)
    with pytest.raises(td.TenDiceError, match="word-grid"):
        td.word_grid(game=game)
