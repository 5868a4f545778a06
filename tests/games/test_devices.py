"""Several screens on one match, links, bookmarks, and lists that change under an open screen."""

import json
import re

import pytest

from tendice_edu.chance import Chance
from tendice_edu.words.wordlist import Entry, WordList
from tests.games.devices import device, match_of, restart
from tests.games.dice_pool.tapping import next_tap, offered, shown_cards, shown_dice
from tests.screens.test_word_games import claim, place, tray_words
from tests.words.tables import IDEAS, WORDS, shelved

GAMES = ("dice_pool", "word_grid", "word_teams")
ONLY_LOOKING = {"rules", "show", "look_up", "look_at", "time_up", "save_flashcards"}


def started(name, link=None, **arguments):
    screen = device(name, link, seed=1, **arguments)
    screen.tap("start", **{option: "on" for option, ticked in (link or {}).items() if ticked is True})
    return screen


def bookmark(screen):
    return screen.widget.page["bookmark"]


def beside(name, first, *seats):
    return [device(name, bookmark=bookmark(first), seats=own) for own in seats]


def kinds(screen):
    return {action.partition(":")[0] for action in offered(screen.html, r"\w+")}


def own_list(title, words=WORDS):
    return shelved(WordList(title, "en", tuple(map(Entry, words))))


def test_two_screens_on_one_save_stay_in_step_and_do_not_fork_it(home):
    first = started("dice_pool", {"open_cards": True})
    second = device("dice_pool", resume=True)
    assert match_of(first.widget) is match_of(second.widget)
    for screen in (first, second) * 2:
        screen.play_turn()
        assert shown_dice(first.html) == shown_dice(second.html) != []
        assert shown_cards(first.html) == shown_cards(second.html)
    assert len(list(home.glob("games/*/*.json"))) == 1


def test_dice_pool_is_played_from_two_devices_with_a_projector():
    *players, wall = beside("dice_pool", started("dice_pool"), [0], [1], [])
    match = match_of(wall.widget)
    for _ in range(600):
        for seat, screen in enumerate(players):
            assert "Look at my card" not in screen.text
            assert (
                match.outcome
                or match.view().unseated
                or set(shown_cards(screen.html)) <= {match._game.hands[seat]}
            )
        if match.outcome:
            break
        assert kinds(wall) <= ONLY_LOOKING
        assert set(shown_cards(wall.html)) <= {
            (turn.card.operation, turn.goal) for turn in match.view().turns[-1:]
        }
        screen = next(screen for screen in players if next_tap(screen.html))
        screen.tap(next_tap(screen.html))
    assert all("use seed 1" in screen.text for screen in (*players, wall))


def test_in_the_grid_each_device_gets_only_its_own_forms():
    ada, bo, wall = beside("word_grid", started("word_grid"), [0], [1], [])
    place(ada).tap("enter_idea", idea="Zorbalix")
    assert ["guess" in kinds(screen) for screen in (ada, bo, wall)] == [False, True, False]
    bo.tap("guess:0", guess="lion")
    assert ["judge" in kinds(screen) for screen in (ada, bo, wall)] == [True, False, False]
    assert all("Zorbalix" not in json.dumps(screen.widget.page) for screen in (bo, wall))
    ada.tap("judge:0")
    assert "Zorbalix" in wall.text


def test_in_teams_a_device_claims_and_guesses_only_for_its_own():
    sun, mate, moon = beside("word_teams", started("word_teams"), [0], [1], [2, 3])
    assert (offered(sun.html, "claim"), offered(moon.html, "claim")) == (["claim:0"], ["claim:1"])
    claim(sun)
    assert (moon.html.count("td-w-joined"), moon.html.count("td-w-aside")) == (2, 8)
    sun.tap("enter_idea", idea="Zorbalix")
    assert ["guess" in kinds(screen) for screen in (sun, mate, moon)] == [False, True, False]
    mate.tap("no_guess:0")
    assert ["guess" in kinds(screen) for screen in (sun, mate, moon)] == [False, False, True]


@pytest.mark.parametrize(
    ("name", "arguments", "seats"),
    [
        ("word_grid", {}, [[0], [1]]),
        ("word_grid", {"players": "Ada"}, [[0]]),
        ("word_teams", {"clock": 600}, [[0], [1], [2, 3]]),
        ("dice_pool", {"bots": 1}, [[0], [0]]),
    ],
)
def test_tapping_at_random_on_several_devices_offers_no_move_of_anothers(name, arguments, seats):
    first = device(name, seed=1, **arguments)
    first.tap("start", bots="1")
    (*players, wall), chance = beside(name, first, *seats, []), Chance(1)
    for number in range(150):
        taps = [(screen, action) for screen in players for action in offered(screen.html, r"\w+")]
        taps = [
            tap for tap in taps if not re.match("show|look_|rules|new_game|to_setup|set_clock|save_", tap[1])
        ]
        if not taps:
            break
        screen, action = chance.choice(taps)
        screen.tap(action, **dict.fromkeys(["idea", "guess", "hint"], IDEAS[number % len(IDEAS)]))
        assert "another player" not in screen.widget.page["notices"]
        assert kinds(wall) <= ONLY_LOOKING
    assert taps or match_of(wall.widget).outcome


def test_the_browser_cannot_call_time_early():
    screen = claim(started("word_teams", clock=600))
    screen.tap("time_up")
    assert "Type your idea" in screen.text


@pytest.mark.parametrize(
    ("name", "link", "other"),
    [
        ("dice_pool", {"hard": True}, {"long": True}),
        ("word_grid", {"super_hard": True}, {}),
        ("word_grid", {"pack": "de-a1"}, {"pack": "de-a2"}),
        ("word_teams", {"pack": "de-a1"}, {"pack": "es-a1"}),
    ],
)
def test_a_link_resumes_the_newest_game_that_fits_it(name, link, other):
    started(name, other)
    empty = device(name, link, resume=True)
    assert (bookmark(empty), offered(empty.html, "start")) == ("", ["start"])
    wanted = bookmark(started(name, link))
    started(name, other)
    assert bookmark(device(name, link, resume=True)) == wanted != ""


def test_a_pack_given_in_python_resumes_its_own_game_even_once_mended():
    own_list("Unit 1")
    wanted = bookmark(started("word_grid", pack="unit-1"))
    started("word_grid", pack=own_list("Unit 2"))
    own_list("Unit 1", [*WORDS[1:], "zebra"])
    assert bookmark(device("word_grid", pack="unit-1", resume=True)) == wanted != ""
    own_list("Unit 1", [f"word{number}" for number in range(20)])
    assert bookmark(device("word_grid", pack="unit-1", resume=True)) == ""


@pytest.mark.parametrize(
    ("name", "link", "action", "fields"),
    [
        ("dice_pool", {"hard": True}, "read_form", {}),
        ("word_grid", {"super_hard": True}, "read_setup", {}),
        ("word_grid", {"pack": "de-a1"}, "change_words", {"pack": "de-a2"}),
        ("word_teams", {"translations": "fr"}, "change_words", {"translations": "es"}),
    ],
)
def test_a_screen_stops_fitting_its_link_once_the_user_chooses_otherwise(name, link, action, fields):
    assert started(name, link).widget._session.fits_link()
    screen = device(name, link)
    assert screen.widget._session.fits_link()
    screen.tap(action, **fields)
    assert not screen.widget._session.fits_link()
    screen.tap("start")
    assert not screen.widget._session.fits_link()


@pytest.mark.parametrize("name", GAMES)
def test_a_bookmark_opens_its_game_after_a_restart_even_against_the_link(name):
    first = started(name)
    started(name)
    restart()
    link = {"hard": True} if name == "dice_pool" else {"pack": "de-a1"}
    again = device(name, link, bookmark(first))
    assert (again.html, bookmark(again)) == (first.html, bookmark(first))
    for gone in ("2020-01-01-0000-abcdef", "../../x", "\0"):
        assert offered(device(name, link, gone).html, "start")


def test_a_bookmark_uncovers_no_card_and_keeps_an_ending():
    first = started("dice_pool")
    first.tap("look:0")
    restart()
    assert shown_cards(device("dice_pool", bookmark=bookmark(first)).html) == []
    first.play_to_the_end()
    words = started("word_teams")
    words.tap("show:finish")
    words.tap("finish")
    restart()
    assert device("dice_pool", bookmark=bookmark(first)).html == first.html
    assert device("word_teams", bookmark=bookmark(words)).html == words.html
    first.tap("to_setup")
    assert bookmark(first) == ""


@pytest.mark.parametrize("name", GAMES)
def test_coming_back_to_the_set_up_shows_the_games_played_since(name):
    screen = device(name)
    other = started(name)
    if name == "dice_pool":
        other.play_turn()
    screen.widget._session.look_again()
    assert offered(screen.html, "carry_on") == ["carry_on:0"]


def test_a_deal_that_nobody_has_played_is_not_offered():
    screens = [device("dice_pool", players=["Ada", "Bo"], bots=1, seed=1) for _ in range(2)]
    assert screens[0].html == screens[1].html
    assert "Carry on" not in device("dice_pool").text


def test_an_open_set_up_gets_the_list_as_the_teacher_has_just_left_it():
    screen = device("word_grid", {"pack": own_list("Unit 2")})
    own_list("Unit 1")
    own_list("Unit 2", mended := [f"word{number}" for number in range(20)])
    screen.tap("read_setup")
    assert re.findall(r'value="own-\d"( selected)?>(Unit \d)', screen.html) == [
        ("", "Unit 1"),
        (" selected", "Unit 2"),
    ]
    own_list("Unit 2", mended := [word.upper() for word in mended])
    screen.tap("start")
    assert set(tray_words(screen)) < set(mended)
