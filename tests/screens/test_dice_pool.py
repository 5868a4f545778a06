import json
import random
import re

import pytest

import tendice_edu as td
from tendice_edu.games.dice_pool.rulebook import RULEBOOK
from tendice_edu.games.dice_pool.save import SAVE_FORMAT
from tendice_edu.games.match import Match
from tests.games.devices import restart
from tests.games.dice_pool.positions import position
from tests.games.dice_pool.tapping import Tapper, next_tap, offered, shown_cards


def game_of(tapper):
    return tapper.widget._session.screen.match._game


def at(game, **options):
    tapper = Tapper(td.dice_pool(**options))
    tapper.widget._session.screen.join(Match(RULEBOOK, game))
    tapper.widget._session.later()
    return tapper


def taps(tapper, actions):
    for action in actions.split():
        tapper.tap(action)


@pytest.mark.parametrize(
    "options",
    [
        {"players": "Ada"},
        {"players": ["Ada"], "bots": 2, "bot": "planner"},
        {"players": ["Ada", "Bo"], "bots": 1, "hard": True},
        {"players": 4, "open_cards": True},
        {"players": [], "bots": 2},
    ],
    ids=str,
)
def test_a_game_is_played_to_its_review_and_then_no_longer_offered(options):
    tapper = Tapper(td.dice_pool(**options, seed=11))
    tapper.play_to_the_end()
    assert "use seed 11" in tapper.text
    assert len(offered(tapper.html, "look_at")) == len(game_of(tapper).turns)
    tapper.tap("to_setup")
    assert "Carry on" not in tapper.text


@pytest.mark.parametrize(
    ("people", "bots", "open_cards"), [(1, 0, False), (1, 2, False), (2, 1, False), (2, 0, True)]
)
def test_tapping_at_random_breaks_nothing_and_never_leaves_a_dead_end(people, bots, open_cards):
    luck = random.Random(people + bots)
    tapper = Tapper(td.dice_pool(people, bots, open_cards=open_cards, bot="planner", seed=6))
    while not offered(tapper.html, "look_at"):
        actions = [action for action in offered(tapper.html, r"\w+") if action not in ("new_game", "rules")]
        assert actions
        tapper.tap(
            (luck.random() < 0.6 and (good := next_tap(tapper.html)) in actions and good)
            or luck.choice(actions)
        )


def test_no_state_holds_a_secret_card_or_the_seed_unless_its_owner_looks():
    tapper = Tapper(td.dice_pool(["Ada", "Bo"], bots=1, seed=987654321))
    covered = 0
    while not game_of(tapper).outcome:
        game, table = game_of(tapper), tapper.widget._session.screen
        assert "987654321" not in json.dumps(tapper.widget.get_state())
        if table.looking:
            assert shown_cards(tapper.html) == [game.hands[table.looking.seat]]
        elif not (game.pool and table.must_sacrifice):
            # Redeal the secrets. One card stays playable, since the need for a sacrifice is public.
            html = tapper.html
            playable = max(
                game.hands, key=lambda card: bool(card and td.removals([d.value for d in game.pool], *card))
            )
            table.match._game = game._replace(hands=(playable,) * 3, pile=game.pile[::-1], seed=1)
            said = tapper.widget.page["say"] + tapper.widget.page["notices"]
            tapper.widget._session.later(table._catch_up)
            assert tapper.html == html
            assert not re.search("to make|too high|too low", said)
            table.match._game, covered = game, covered + 1
        tapper.tap(next_tap(tapper.html))
    assert covered > 20


def test_a_lone_person_gets_no_cover_and_no_total_before_check():
    tapper = at(position({0: 6, 1: 5, 2: 1, 3: 2}, "+ 7"))
    taps(tapper, "pick:0 pick:1")
    assert "6 + 5 = 7" in tapper.text
    assert "11" not in tapper.text + tapper.widget.page["say"]
    before = game_of(tapper)
    tapper.tap("check")
    assert "6 + 5 = 11. That is too high by 4." in tapper.text
    assert game_of(tapper) == before


def test_hints_come_in_steps_and_end_with_the_dice_picked():
    tapper = at(position({0: 6, 1: 4, 2: 1, 3: 2}, "+ 7"))
    for words in ("Small dice", "Use 3 dice", "just one more die", "4 + 2 + 1 = 7"):
        assert words not in tapper.text
        tapper.tap("hint")
        assert words in tapper.text
    tapper.tap("check")
    assert "Ada took 3 dice!" in tapper.text


def test_each_step_can_be_typed():
    tapper = at(position({0: 1, 1: 6, 2: 2, 3: 5}, "- 3"), type_steps=True)
    taps(tapper, "pick:0 pick:1 pick:2 check")
    for typed, words in [("5", "Not quite"), ("²", "Not quite"), ("", "6 − 2 = 4."), (" 4 ", "4 − 1 =")]:
        tapper.tap("type_step", step=typed)
        assert words in tapper.text
    tapper.tap("type_step", step="3")
    assert "Ada took 3 dice!" in tapper.text


def test_a_treat_is_spent_only_on_a_die_that_leaves():
    tapper = at(position({0: 6, 1: 4, 2: 5, 3: 2}, "+ 7", treats=["flip", "nudge", "new_goal"]))
    taps(tapper, "arm:nudge:0 arm:nudge:1 pick:0")
    assert "cannot be nudged that way" in tapper.text
    taps(tapper, "pick:2 pick:2 arm:flip:0 pick:0 pick:1 arm:new_goal:0 arm:new_goal:1 undo_treats")
    taps(tapper, "arm:nudge:0 arm:nudge:1 pick:2 pick:2 arm:flip:0 pick:0 pick:3 check")
    assert "Ada took 3 dice, using Pancake!" in tapper.text
    assert [treat.effect for treat in game_of(tapper).treats[0]] == ["nudge", "new_goal"]


def test_saying_that_no_card_works_is_checked():
    tapper = at(position({0: 6, 1: 1}, "+ 7"))
    tapper.tap("stuck")
    assert "Your card can take some dice" in tapper.text
    tapper = at(position({0: 6, 1: 2}, "+ 7", treats=["nudge"]))
    taps(tapper, "stuck look:0 hint")
    assert "one of your treats would help" in tapper.text
    taps(tapper, "stuck take:1 give_up:0")
    assert "Ada gave up a card" in tapper.text


def test_a_message_sent_twice_or_late_plays_once():
    tapper = Tapper(td.dice_pool("Ada", seed=2))
    tapper.play_until("seat")
    message, moves = tapper.message(next_tap(tapper.html)), len(game_of(tapper).moves)
    for _ in range(3):
        tapper.widget._handle_custom_msg(message, [])
    tapper.widget._handle_custom_msg(tapper.message("give_up:0"), [])
    assert len(game_of(tapper).moves) == moves + 1


def test_two_games_keep_apart_and_each_is_offered_again():
    first, second = (Tapper(td.dice_pool(names, seed=1)) for names in (["Ada", "Bo"], ["Cy", "Di"]))
    untouched = second.html
    first.play_turn()
    assert second.html == untouched
    taps(second, "look:0 bid:2")
    restart()
    assert game_of(Tapper(td.dice_pool(resume=True))) == game_of(second)
    again = Tapper(td.dice_pool(["Ada", "Bo"], seed=1))
    again.tap("carry_on:1")
    assert game_of(again) == game_of(first)


def test_a_game_goes_on_when_it_cannot_be_saved(home):
    (home / "games").mkdir(parents=True)
    (home / "games" / SAVE_FORMAT.name).write_text("in the way")
    tapper = Tapper(td.dice_pool(2, seed=1))
    taps(tapper, "look:0 bid:2")
    assert "not saved yet" in tapper.text
    assert game_of(tapper).bids[0].count == 2


def test_a_fault_in_a_callback_is_shown_without_a_traceback(home, monkeypatch):
    tapper = Tapper(td.dice_pool("Ada", seed=1))
    monkeypatch.setattr(Match, "play", lambda *_, **__: 1 / 0)
    tapper.widget._handle_custom_msg(tapper.message("check"), [])
    assert "not your fault" in tapper.text
    assert "ZeroDivisionError" in (home / "errors.log").read_text()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": list("ABCDE")}, "at most 4"),
        ({"players": list("ABC"), "bots": 2}, "1 to 4 players, counting bots. You have 5"),
        ({"players": []}, "You have 0"),
        ({"players": ["Ada", " "]}, "A name is empty"),
        ({"players": ["Ada", 3]}, "must be text"),
        ({"bots": -1}, "number of bots"),
        ({"bot": "genius"}, "learner, greedy, planner"),
        ({"seed": "abc"}, "The seed"),
        ({"language": "xx"}, "no language"),
        ({"components": "nowhere.toml"}, "no file"),
    ],
    ids=str,
)
def test_bad_arguments_are_refused(options, cause):
    with pytest.raises(td.TenDiceError, match=cause):
        td.dice_pool(**options)


def test_a_lone_player_on_tables_is_told_only_what_fits_their_game():
    tapper = Tapper(td.dice_pool("Ada", tables=[7], seed=1))
    assert "There may be no way: then tap “No card works”." in tapper.text
    tapper.tap("rules")
    assert tapper.text.count("If no card works") == 1
    assert "56 ÷ 7 = 8" in tapper.text
    assert not re.search("secret|bid|subtract|team chooses|or your goal", tapper.text)


@pytest.mark.parametrize("open_cards", [False, True])
def test_the_rules_speak_of_bids_only_where_cards_are_secret(open_cards):
    tapper = Tapper(td.dice_pool(["Ada", "Bo"], open_cards=open_cards, seed=1))
    tapper.tap("rules")
    assert ("Keep your card secret" in tapper.text) is not open_cards
    assert "6 − 2 − 1 = 3" in tapper.text
