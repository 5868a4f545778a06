"""Dice Pool's screen on any seats: the taps that it takes, races, the wall, and what its review says."""

import json
import re

import pytest

import tendice_edu as td
from tendice_edu.games.dice_pool.moves import Choose, Remove
from tendice_edu.games.dice_pool.rulebook import RULEBOOK
from tendice_edu.games.match import Match
from tendice_edu.screens.short_names import short_names
from tests import oracle
from tests.games.devices import device, restart
from tests.games.dice_pool.positions import position
from tests.games.dice_pool.tapping import Tapper, next_tap, offered, shown_cards, shown_dice
from tests.screens.test_dice_pool import game_of, taps
from tests.screens.test_game_records import told


def screens(game, *seats, **options):
    match = game if isinstance(game, Match) else Match(RULEBOOK, game)
    return [Tapper(td.dice_pool(game=match, seats=own, **options)) for own in seats]


def picked(screen):
    return [action for action, _value, is_picked in shown_dice(screen.html) if is_picked]


def row_count(screen, words):
    return sum(words in row for row in re.findall(r'data-action="look_at.*?</button>', screen.html))


@pytest.mark.parametrize(
    ("options", "handing_over"),
    [
        ({"players": 1}, 0),
        ({"players": 1, "bots": 2}, 0),
        ({"players": 4, "open_cards": True}, 0),
        ({"players": 2, "bots": 1, "open_cards": True}, 0),
        ({"players": 3}, 1),
    ],
    ids=str,
)
def test_a_removal_takes_its_dice_and_one_tap_and_one_for_each_seat_that_matters(options, handing_over):
    """The players agree aloud who goes. Every tap from one roll to the next is counted."""
    screen, removals, whites, asked = Tapper(td.dice_pool(**options, seed=4)), 0, 0, 0
    while not (game := game_of(screen)).outcome:
        dice, count = [die.value for die in game.pool], 0
        able = [seat for seat in range(options["players"]) if oracle.all_removals(dice, *game.hands[seat])]
        if handing_over and able:
            screen.tap(f"look:{able[0]}")
            count += 1
        seats = 0
        while (now := game_of(screen)).turns == game.turns or now.unseated:
            if now.unseated:
                assert now.pool, "no seat matters once the pool is empty"
                seats += 1
            screen.tap(next_tap(screen.html))
            count += 1
        if able:
            taken = now.turns[-1].taken
            assert count == len(taken) + 1 + seats + handing_over
            white = sum(die.colour == "neutral" for die in taken)
            assert seats <= white
            removals, whites, asked = removals + 1, whites + white, asked + seats
    assert removals > 5
    assert 0 < asked < whites
    assert offered(screen.html, "look_at")


def test_open_cards_share_the_picked_dice_and_a_wrong_check_is_that_players_own():
    game = position({0: 6, 1: 1, 2: 3}, "+ 7", "- 5", chosen=None)
    game = game._replace(setup=type(game.setup)(game.setup.players, game.setup.components, open_cards=True))
    [screen] = screens(game, None, learner=["Ada", "Bo"])
    taps(screen, "pick:0 pick:2")
    assert ("6 + 3 = 7" in screen.text, "6 − 3 = 5" in screen.text) == (True, True)
    taps(screen, "check_card:0 choose_again pick:2 pick:1 check_card:1")
    assert "Bo took 2 dice! 6 − 1 = 5" in screen.text
    assert (told("Ada"), told("Bo")) == ([("wrong", "shown", 1, 0)], [("unaided", "solved", 0, 0)])


def test_a_device_of_ones_own_shows_that_hand_alone_and_the_wall_has_no_secret_and_no_button():
    game = td.new_game("dice-pool", ["Ada", "Bo", "Cy"], bots=1, seed=2)
    ada, pair, wall = screens(game, [0], [1, 2], [])
    while not game.outcome:
        hands, turns = game._game.hands, game.view().turns
        last = [(turn.card.operation, turn.goal) for turn in turns[-1:]]
        assert shown_cards(ada.html) == ([hands[0]] if hands[0] else last)
        looking = pair.widget._session.screen.looking
        assert set(shown_cards(pair.html)) <= {*last, *([hands[looking.seat]] if looking else [])}
        assert shown_cards(wall.html) == last
        assert "Look at my card" not in ada.text
        assert not re.search("<button|data-action", wall.html)
        screen = next(screen for screen in (pair, ada) if next_tap(screen.html))
        screen.tap(next_tap(screen.html))
    assert not re.search("<button|data-action", wall.html)
    assert f"pool: {sum(len(turn.taken) for turn in game.view().turns)} of 40" in wall.text


def test_everyone_is_told_what_the_table_waits_for_and_bids_disturb_nobody():
    ada, bo, wall = screens(position({0: 6, 1: 1, 2: 3, 3: 2}, "+ 7", "- 4", chosen=None), [0], [1], [])
    taps(bo, "pick:0")
    on_its_way = bo.message("pick:3")
    taps(ada, "pick:0 pick:1 bid:2")
    bo.widget._handle_custom_msg(on_its_way, [])
    assert picked(bo) == ["pick:0", "pick:3"]
    assert all("Still to bid: Bo" in screen.text for screen in (ada, wall))
    bo.tap("bid:2")
    assert "Bo bids 2 dice" in ada.widget.page["say"]
    assert all("Whose card will you use?" in screen.text for screen in (ada, bo, wall))
    ada.tap("choose:1")
    assert "Bo, the team chose your card" in bo.text
    assert all("The team chose Bo’s card" in screen.text for screen in (ada, wall))
    bo.tap("check")
    assert all("Bo took 2 dice! 6 − 2 = 4" in screen.text for screen in (ada, bo, wall))
    assert ["rolled again" in screen.text for screen in (ada, bo)] == [True, False]


def test_anothers_reroll_puts_back_only_that_die():
    ada, bo = screens(position({0: 6, 1: 1, 2: 3}, "+ 7", "- 4", treats=["reroll"], chosen=None), [0], [1])
    taps(bo, "pick:0 pick:1 pick:2")
    taps(ada, "arm:reroll:0 reroll:0")
    assert shown_dice(bo.html)[0][1] != 6
    assert picked(bo) == ["pick:1", "pick:2"]


def test_a_check_that_loses_a_race_takes_no_dice_from_the_next_roll():
    match = Match(RULEBOOK, position({0: 6, 1: 1, 2: 3, 3: 2}, "+ 7", "+ 5", chosen=None))
    [bo] = screens(match, [1], learner="Bo")
    taps(bo, "pick:2 pick:3")
    # Ada's move is made, and Bo's screen has not heard of it yet.
    with bo.widget._session._lock:
        match.play(Choose(0), Remove(0, frozenset([0, 1])))
    bo.tap("check")
    assert [turn.player for turn in match.view().turns] == [0]
    assert "A teammate moved just before you" in bo.text
    assert "Ada took 2 dice!" in bo.text
    assert told("Bo") == [("unaided", "solved", 0, 0)]


def test_nobody_gives_up_the_card_of_a_child_elsewhere():
    ada, bo = screens(position({0: 6}, "+ 7", "- 4", chosen=None), [0], [1])
    assert [offered(screen.html, "give_up") for screen in (ada, bo)] == [["give_up:0"], ["give_up:1"]]


def test_only_its_winner_is_told_you_win_a_treat():
    game = position({0: 1, 1: 2, 2: 3, 7: 1, 3: 6}, "+ 7", "- 4", chosen=None)
    ada, bo, both, wall = screens(game, [0], [1], None, [])
    taps(ada, "pick:0 pick:1 pick:2 pick:7 check")
    assert "You win a treat!" in ada.text
    for screen in (bo, both, wall):
        assert "Ada wins a treat!" in screen.text
        assert "You win" not in json.dumps(screen.widget.page)


def test_a_stand_ins_turn_is_not_the_childs_anywhere():
    game = td.new_game("dice-pool", ["Ada", "Bo"], seed=11)
    [ada], [bo] = screens(game, [0]), screens(game, [1], learner="Bo")
    taps(bo, "pick:0 check")
    game.stand_in(1, True)
    assert not offered(ada.html, "bid")
    ada.tap("choose:1")
    assert all("The computer took" in screen.text and "You win" not in screen.text for screen in (ada, bo))
    game.stand_in(1, False)
    assert told("Bo") == [("wrong", "shown", 1, 0)]
    assert [(row["bot"], row["outcome"]) for row in bo.widget.results] == [(True, None), (False, "wrong")]
    while not game.outcome:
        screen = next(screen for screen in (bo, ada) if next_tap(screen.html))
        screen.tap(next_tap(screen.html))
    own = sum(turn.player == 1 and not turn.is_sacrifice for turn in game.view().turns) - 1
    assert f"on {own} turns out of {own}." in bo.text
    assert row_count(bo, "The computer") == 1


def test_a_child_who_always_took_their_most_is_never_blamed_for_a_computers_card():
    screen = Tapper(td.dice_pool("Ada", bots=1, seed=11))
    screen.play_to_the_end()
    own = sum(turn.player == 0 and not turn.is_sacrifice for turn in game_of(screen).turns)
    assert f"on {own} turns out of {own}." in screen.text
    assert row_count(screen, "td-dp-star") == own < len(game_of(screen).turns)
    for place in (1, 4):
        screen.tap(f"look_at:{place}")
        assert "Well spotted!" in screen.text


def test_a_sacrifice_that_a_treat_could_have_saved_gets_no_star_and_shows_the_changed_dice():
    screen = Tapper(td.dice_pool(2, open_cards=True, seed=19))
    screen.play_to_the_end()
    screen.tap("look_at:7")
    assert game_of(screen).turns[7].is_sacrifice
    assert "could have used a treat" in screen.text
    assert "td-good" not in screen.html
    before, after = map(int, re.search(r"turned (\d) into (\d)", screen.text).groups())
    taken = [int(value) for value in re.findall(r'td-dp-taken" data-value="(\d)', screen.html)]
    assert (before in (6, 3), after in taken) == (True, True)
    assert oracle.all_removals(taken, *shown_cards(screen.html)[-1])


def test_a_pupils_own_bot_that_overlooks_the_only_removal_can_be_asked_again():
    screen = Tapper(td.dice_pool("Ada", bots=1, bot=lambda dice, operation, goal: None, seed=11))
    screen.tap("choose:1")
    assert "Splash took" in screen.text


def test_type_each_step_comes_back_with_its_game_and_no_other():
    plain, typed = Tapper(td.dice_pool("Ada", seed=1)), Tapper(td.dice_pool("Bo", type_steps=True, seed=1))
    restart()
    for screen, is_typed in ((plain, False), (typed, True)):
        again = device("dice_pool", bookmark=screen.widget.page["bookmark"])
        while (action := next_tap(again.html)) != "check":
            again.tap(action)
        again.tap(action)
        assert bool(offered(again.html, "type_step")) is is_typed


def test_an_unsuitable_name_starts_no_game():
    screen = Tapper(td.dice_pool())
    screen.tap("start", name0="Fuck")
    assert "That name cannot be used" in screen.text
    assert offered(screen.html, "start")


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (("Ada", "Maximiliane Schmidt-Berger"), ("Ada", "Maximiliane Schmi…")),
        (("Maximiliane Schmidt-Berger", "Maximiliane Schmidt-Huber"), ("Maximil…Berger", "Maximil…Huber")),
        (("a" * 199 + "b", "a" * 199 + "c"), ("aaaaaaa…aaaaaab", "aaaaaaa…aaaaaac")),
        (("a" * 30, "a" * 30 + " 2"), ("aaaaaaa…aaaaaa", "aaaaaaa…aaaaaa 2")),
    ],
)
def test_long_names_keep_what_tells_them_apart(names, short):
    assert short_names(names) == short
    assert all(f"<b>{name}</b>" in Tapper(td.dice_pool(list(names))).html for name in short)
