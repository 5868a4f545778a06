"""Games as a program holds them, through the public names."""

import copy
import html
import json
import random
from itertools import combinations

import pytest
from IPython.core.formatters import DisplayFormatter

import tendice_edu as td
from tendice_edu.games.dice_pool.moves import Remove
from tendice_edu.games.dice_pool.rulebook import RULEBOOK
from tendice_edu.games.match import Match
from tests import oracle
from tests.games.dice_pool.positions import position
from tests.games.dice_pool.tapping import Tapper, whereabouts
from tests.games.test_conformance import other_idea, redealt_cards

GAMES = {"dice-pool": redealt_cards, "word-grid": other_idea, "word-teams": other_idea}


def wander(game, seed, most):
    """Make random legal moves, and yield before each."""
    luck = random.Random(seed)
    for number in range(most):
        if game.outcome:
            return
        yield
        text = "zorb" + "".join("bcdfghjklm"[int(digit)] * 2 for digit in str(number))
        moves = game.legal_moves(luck.choice(game.to_move), text)
        game.play(luck.choice([move for move in moves if move.kind != "withdraw"] or moves))


def played(name, most=40, **options):
    game = td.new_game(name, seed=1, **options)
    list(wander(game, 1, most))
    return game


def everything(game):
    return [game.view(seat).to_dict() for seat in (None, *game.seats)]


@pytest.mark.parametrize(
    "options",
    [{"players": 1}, {"players": 2}, {"players": 1, "bots": 2}, {"players": 0, "bots": 2, "tables": [7]}],
    ids=str,
)
def test_random_legal_moves_end_dice_pool(options):
    game = played("dice-pool", 5000, **options)
    assert game.outcome.reason == ("pool_empty" if game.outcome.won else "out_of_cards")
    assert (game.to_move, game.legal_moves(0)) == ((), [])
    last = game.view(None).to_dict()
    assert last["hands"][last["turns"][-1]["player"]] == []
    assert last["seed"] == 1


def test_the_listed_removals_are_those_that_brute_force_finds():
    game = td.new_game(players=1, seed=3, components={"treats": []})
    for _ in wander(game, 3, 500):
        seen = game.view(0).to_dict()
        pool, [card] = {die["id"]: die["value"] for die in seen["pool"]}, seen["hands"][0]
        handfuls = (dice for size in range(2, len(pool) + 1) for dice in combinations(pool, size))
        ways = oracle.all_removals(list(pool.values()), card["operation"], card["goal"])
        shows = {frozenset(dice): tuple(sorted(map(pool.get, dice), reverse=True)) for dice in handfuls}
        listed = [(move.dice, move.taken) for move in game.legal_moves(0) if move.kind == "remove"]
        assert len(listed) == len(set(listed))
        assert set(listed) == {pair for pair in shows.items() if pair[1] in ways}
        assert any(move.kind == "sacrifice" for move in game.legal_moves(0)) == (not ways)


def test_treats_in_another_order_are_listed_once():
    game = Match(RULEBOOK, position({0: 3, 1: 2}, "+ 7", treats=["nudge", "nudge"]))
    turned = [
        sorted(tweak.die for tweak in move.tweaks) for move in game.legal_moves(0) if move.kind == "remove"
    ]
    assert sorted(turned) == [[0, 0], [0, 1], [1, 1]]


@pytest.mark.parametrize("name", GAMES)
def test_redealing_the_secrets_changes_no_view_and_no_picture(name):
    game, differed = td.new_game(name, seed=2), False
    for _ in wander(game, 2, 30):
        for seat in (None, 0):
            other = Match(game.rulebook, GAMES[name](game._game, seat))
            seen = game.view(seat).to_dict()
            assert json.loads(json.dumps(seen)) == seen == other.view(seat).to_dict()
            differed |= everything(other) != everything(game)
        other = Match(game.rulebook, GAMES[name](game._game, None))
        assert (repr(other), str(other), other._repr_html_()) == (repr(game), str(game), game._repr_html_())
    assert differed


def test_a_hand_is_a_list_with_none_for_a_hidden_card():
    hands = td.new_game(players=3, seed=1, open_cards=True).view(None).to_dict()["hands"]
    assert [list(card) for [card] in hands] == [["operation", "goal"]] * 3
    assert td.new_game(players=3, seed=1).view(1).to_dict()["hands"] == [[None], hands[1], [None]]


@pytest.mark.parametrize("name", GAMES)
def test_a_saved_game_carries_on_as_the_first_does(name, tmp_path):
    game, path = played(name), tmp_path / "game.json"
    game.save(path)
    saved, loaded = path.read_bytes(), td.load_game(str(path))
    for each in (game, loaded):
        list(wander(each, 5, 10))
    assert everything(loaded) == everything(game)
    assert path.read_bytes() == saved


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_plays_on_by_itself(duplicate):
    game = td.new_game(players=1, seed=1)
    twin, before = duplicate(game), everything(game)
    assert everything(twin) == before
    twin.play(twin.legal_moves(0)[0])
    assert everything(game) == before != everything(twin)


def test_a_screens_save_opens_in_code_with_the_deal_of_its_seed(home):
    td.dice_pool(["Ada", "Bo"], hard=True, seed=4)
    [path] = home.rglob("*.json")
    assert everything(td.load_game(path)) == everything(td.new_game(players=["Ada", "Bo"], hard=True, seed=4))


@pytest.mark.parametrize(
    "content", [b"", b"[]", b'{"format": "other"}', b'{"format": "tendice-word-grid", "version": 1}']
)
def test_a_file_that_is_no_game_is_refused(content, tmp_path):
    (tmp_path / "odd.json").write_bytes(content)
    with pytest.raises(td.FileError, match=r"odd\.json"):
        td.load_game(tmp_path / "odd.json")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (lambda: "remove 5 2", "not_a_move"),
        (lambda: None, "not_a_move"),
        (lambda: td.new_game("word-grid").legal_moves(0)[0], "not_a_move"),
        (lambda: Remove(0, frozenset({0, 1})), "not_chosen"),
        (lambda: td.new_game(players=4).legal_moves(3)[-1], "wrong_seat"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(move, reason):
    game = td.new_game(seed=1)
    before = everything(game)
    with pytest.raises(td.IllegalMove) as refusal:
        game.play(move())
    assert (refusal.value.reason, everything(game)) == (reason, before)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: td.new_game("chess"), "dice-pool, word-grid, word-teams"),
        (lambda: td.new_game(players=5), "from 0 to 4"),
        (lambda: td.new_game(pack="fr-a1"), "no option “pack”. Its options are: .*open_cards"),
        (lambda: td.new_game(learner="Ada"), r"td\.dice_pool\(game=game, learner="),
        (lambda: td.new_game("word-teams", 3), "two teams"),
        (lambda: td.new_game(components={"cards": {"add": [7]}}), "needs 20 cards"),
        (lambda: td.new_game(components={"card": {}}), "“card” is faulty"),
        (lambda: td.new_game().view(2), "from 0 to 1"),
        (lambda: td.new_game().legal_moves(None), "from 0 to 1"),
        (lambda: td.new_game().save(None), "not the name of a file"),
        (lambda: td.new_game(language="fr").play(td.new_game(players=1, seed=1).legal_moves(0)[0]), "équipe"),
    ],
)
def test_bad_input_is_refused_in_words(call, message):
    with pytest.raises(td.TenDiceError, match=message):
        call()


def test_a_round_of_words_is_made_with_its_texts():
    game = td.new_game("word-grid", ["Ada", "Bo"], pack="en-a1", topics="food", seed=1)

    def make(seat, kind, text):
        game.play([move for move in game.legal_moves(seat, text) if move.kind == kind][-1])

    make(0, "idea", "holiday")
    assert [game.view(seat).to_dict()["rounds"][0]["idea"] for seat in (0, 1, None)] == [
        "holiday",
        None,
        None,
    ]
    assert (game.to_move, game.legal_moves(0)) == ((1,), [])
    make(1, "guess", "holiday")
    assert len(game.view(None).to_dict()["board"]) == 2


def test_a_screens_own_choice_comes_with_the_game(tmp_path):
    td.new_game(players=1, type_steps=True, seed=1).save(tmp_path / "game.json")
    screen = Tapper(td.dice_pool(game=td.load_game(tmp_path / "game.json")))
    screen.play_until("type_step")
    assert whereabouts(screen.html) == whereabouts(td.dice_pool(1, seed=1).page["html"])


def test_teams_are_given_as_to_the_screen_or_as_one_list():
    teams = [["Ada", "Bo"], ["Cy", "Di"]]
    ways = [{"teams": teams}, {"players": teams}, {"players": ["Ada", "Bo", "Cy", "Di"]}]
    first, *others = (everything(td.new_game("word-teams", seed=1, **way)) for way in ways)
    assert others == [first, first]


@pytest.mark.parametrize("name", GAMES)
def test_a_game_shows_itself_and_names_stay_text(name):
    game = played(name, players=["<b>$x$", "Bo", "Cy", "Di"])
    for thing in (game, game.view(0)):
        shown, _metadata = DisplayFormatter().format(thing)
        assert len(shown["text/plain"]) < 70
        assert "<b>" not in shown["text/html"]
        assert str(thing).splitlines()[1] in html.unescape(shown["text/html"])


def test_a_screen_follows_moves_in_code_and_code_follows_the_screen():
    game = td.new_game(players=1, seed=1)
    screen = Tapper(td.dice_pool(game=game, seats=[0]))
    before = whereabouts(screen.html)
    game.play(game.legal_moves(0)[0])
    assert whereabouts(screen.html) != before
    screen.play_turn()
    assert len(game.view(None).to_dict()["turns"]) == 2


def test_a_stand_in_plays_until_the_seat_is_handed_back_and_outlives_a_save(tmp_path):
    game = td.new_game(players=2, seed=1)
    assert game.stand_in(1, True)
    assert game.view(None).to_dict()["bids"][1] is not None
    game.save(tmp_path / "game.json")
    assert td.load_game(tmp_path / "game.json").stand_ins == {1}
    assert not game.stand_in(1, False)
    assert game.view(None).to_dict()["bids"] == [None, None]
    assert not td.new_game(players=1).stand_in(0, True)


def test_the_results_of_a_screen_make_a_data_frame():
    import pandas

    screen = Tapper(td.dice_pool(1, seed=1))
    assert pandas.DataFrame(screen.widget.results).empty
    screen.play_turn()
    screen.play_turn()
    results = screen.widget.results
    assert json.loads(json.dumps(results)) == results
    assert list(pandas.DataFrame(results)["turn"]) == [1, 2]
