import os
import re
import time

import pytest

import tendice_edu as td
from tendice_edu.games.ten_dice.starters import starters
from tendice_edu.words.builtin import builtin_pack
from tendice_edu.words.wordlist import Entry, WordList
from tests.games.devices import restart
from tests.games.dice_pool.tapping import Tapper, offered
from tests.words.tables import WORDS, shelved, word_list


def start(widget, **fields):
    screen = Tapper(widget)
    screen.tap("start", **fields)
    return screen


def grid(**options):
    return start(td.word_grid(**{"players": ["Ada", "Bo"], "pack": word_list(), "seed": 1} | options))


def teams(**options):
    return start(td.word_teams(**{"pack": word_list(), "seed": 1} | options))


def tray_words(screen):
    """Return the action of each rolled die, by its word."""
    dice = re.findall(r'data-action="((?:pick_die|take):\d+)".*?class="td-w-word"[^>]*>(.*?)<', screen.html)
    return {word: action for action, word in dice}


def place(screen, word=None):
    while word and word not in tray_words(screen):
        screen.tap("roll")
    screen.tap(tray_words(screen)[word] if word else offered(screen.html, "pick_die")[0])
    screen.tap(offered(screen.html, "pick_space")[0])
    return screen


def claim(screen):
    screen.tap("claim:0")
    for action in offered(screen.html, "take")[:2]:
        screen.tap(action)
    return screen


def seconds(screen):
    screen.widget._handle_custom_msg({}, [])
    return float(re.search(r'data-seconds="([\d.]+)"', screen.html)[1])


@pytest.fixture
def wait(monkeypatch):
    """Stop the screen's clock, and return a function that moves it on."""
    now = [0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    return lambda passed: now.__setitem__(0, now[0] + passed)


@pytest.mark.parametrize("screen", [td.word_grid, td.word_teams])
@pytest.mark.parametrize("language", ["en", "fr", "es", "de"])
def test_a_screen_needs_no_arguments_and_any_ending_gives_a_recap(screen, language):
    screen = start(screen(language=language))
    assert screen.html.count("td-w-word") >= 10
    screen.tap("show:rules")
    screen.tap("show:play")
    screen.tap("show:finish")
    screen.tap("finish")
    assert offered(screen.html, "save_flashcards")


@pytest.mark.parametrize(
    ("screen", "options", "message"),
    [
        (td.word_grid, {"players": []}, "Nobody"),
        (td.word_grid, {"players": [1, 2]}, "must be text"),
        (td.word_grid, {"pack": "xx-a1"}, "no pack"),
        (td.word_grid, {"topics": ["cars"]}, "no topic"),
        (td.word_grid, {"topics": 3}, "square brackets"),
        (td.word_grid, {"translations": "klingon"}, "translations must be"),
        (td.word_grid, {"seed": "x"}, "The seed"),
        (td.word_teams, {"teams": [["Ada"], ["Bo"]]}, "at least two"),
        (td.word_teams, {"clock": -5}, "from 10 to 600"),
    ],
)
def test_a_bad_argument_is_refused_at_once(screen, options, message):
    with pytest.raises(td.TenDiceError, match=message):
        screen(**options)


def test_a_short_list_is_told_how_many_more_words_it_needs():
    screen = Tapper(td.word_grid(pack=word_list(WORDS[:17])))
    assert "Add 3 more words" in screen.text
    screen.tap("start")
    assert "Add 3 more words" in screen.widget.page["notices"]


def test_the_set_up_offers_saved_packs_and_topics():
    shelved(WordList("Unit <4>", "en", tuple(map(Entry, WORDS))))
    screen = Tapper(td.word_grid(seed=1))
    assert "Unit &lt;4&gt;" in screen.html
    screen.tap("change_words", pack="own-0")
    assert "20 words" in screen.text
    screen.tap("change_words", pack="en-a1")
    screen.tap("change_words", pack="en-a1", **{"topic-1": "on"})
    screen.tap("start")
    assert set(tray_words(screen)) < {entry.word for entry in builtin_pack("en-a1") if entry.topic == "food"}


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ({}, "l’œufmasculine= egg"),
        ({"translations": "de"}, "l’œufmasculine= das Ei"),
        ({"language": "es"}, "= el huevo"),
        ({"translations": False}, "l’œufmasculine"),
    ],
)
def test_a_tapped_word_shows_its_gender_and_meaning(options, shown):
    screen = place(grid(pack="fr-a1", **options), "œuf")
    assert shown in screen.text
    assert ("=" in screen.text) == ("=" in shown)


def test_a_refused_idea_is_not_shown_and_may_be_allowed():
    screen = place(grid(), "king")
    screen.tap("enter_idea", idea="King Kong")
    assert "breaks a rule" in screen.text
    assert "Kong" not in str(screen.widget.page)
    screen.tap("overrule")
    assert "2 words" in screen.text
    assert "Kong" not in str(screen.widget.page)


def test_a_near_miss_looks_like_any_other_guess_until_the_round_ends():
    screens, own = [place(grid()), place(grid())], {"session": 0, "bookmark": 0}
    for screen, idea in zip(screens, ["zebra", "igloo"], strict=True):
        screen.tap("enter_idea", idea=idea)
    for action, fields in [("guess", {"guess": "zebras"}), ("judge:None", {}), ("hint", {"hint": "purple"})]:
        for screen in screens:
            screen.tap(action, **fields)
        assert screens[0].widget.page | own == screens[1].widget.page | own
    for screen in screens:
        screen.tap("no_guess")
    assert ["“zebras” was very close" in screen.text for screen in screens] == [True, False]


def test_dice_can_be_kept_for_the_next_round():
    screen = place(grid(pack="en-b1"))
    screen.tap("enter_idea", idea="Zorbalix")
    screen.tap("guess", guess="zorbalix")
    screen.tap("show_tray")
    kept = offered(screen.html, "keep_die")[-3:]
    for action in kept:
        screen.tap(action)
    assert "Keep 3 dice and roll" in screen.text
    screen.tap("roll")
    assert offered(screen.html, "pick_die")[:3] == sorted(
        (action.replace("keep", "pick") for action in kept), key=lambda action: int(action[9:])
    )


def test_any_player_but_the_last_may_have_the_idea():
    screen = place(grid(players=["Ada", "Bo", "Cy"]))
    screen.tap("name_ideafier", ideafier="1")
    screen.tap("enter_idea", idea="zebra")
    assert "Bo has an idea" in screen.text
    screen.tap("guess", guess="zebra")
    screen.tap("roll")
    assert re.findall(r"<option[^>]*>(\w+)", screen.html) == ["Ada", "Cy"]


def test_a_game_is_resumed_in_the_middle_of_a_round_without_its_list():
    screen = place(grid())
    screen.tap("enter_idea", idea="zebra")
    screen.tap("no_guess")
    restart()
    again = Tapper(td.word_grid(resume=True))
    assert again.html == screen.html
    again.tap("hint", hint="purple")
    again.tap("guess", guess="zebra")
    again.tap("show:finish")
    again.tap("finish")
    assert "Carry on" not in Tapper(td.word_grid(resume=True)).text


def test_flashcards_hold_words_ideas_and_hints_and_no_formula():
    screen, sent = place(grid(pack="fr-a1"), "œuf"), []
    screen.widget.send = lambda _message, buffers: sent.extend(buffers)
    screen.tap("enter_idea", idea="Poule")
    screen.tap("no_guess")
    screen.tap("hint", hint="=ferme")
    screen.tap("show:finish")
    screen.tap("finish")
    screen.tap("save_flashcards")
    rows = sent[0].decode("utf-8-sig").splitlines()
    assert rows[1] == "l’œuf,egg,Dice word"
    assert re.fullmatch(r"la poule,(hen|chicken),Idea", rows[3])
    assert re.fullmatch(r"'=ferme,.*Hint", rows[4])


def test_another_language_says_what_is_not_checked():
    screen = grid(pack=word_list(language="it"))
    assert "but not word families" in screen.widget.page["notices"]
    assert "do not check its articles or its rude words" in screen.widget.page["notices"]
    assert "td-w-starters" not in screen.html
    assert not grid().widget.page["notices"]


@pytest.mark.parametrize("language", ["en", "fr", "es", "de"])
def test_sentence_starters_follow_the_pack_and_not_the_instructions(language):
    screen = place(grid(pack=f"{language}-a1", language="fr"))
    screen.tap("enter_idea", idea="Zorbalix")
    assert all(phrase in screen.text for phrase in starters(language, "guessing"))
    assert len({starters(each, "guessing")[0] for each in ("en", "fr", "es", "de")}) == 4


def test_the_clock_stops_for_the_rules_and_a_refusal_costs_no_time(wait):
    screen = claim(teams())
    wait(5)
    screen.tap("show:rules")
    wait(100)
    screen.tap("show:play")
    assert seconds(screen) == 15
    wait(12)
    screen.tap("enter_idea", idea=next(iter(tray_words(screen))))
    wait(100)
    screen.tap("try_again")
    assert seconds(screen) == 15


def test_a_guess_sent_at_the_last_moment_is_not_given_to_the_other_team(wait):
    screen = claim(teams())
    screen.tap("enter_idea", idea="zebra")
    wait(30.2)
    screen.tap("guess", guess="zebra")
    assert "Right! Team Sun moves on." in screen.text


@pytest.mark.parametrize(("away", "left"), [(8, 22), (86400, 30)])
def test_a_clock_comes_back_paused_in_a_new_kernel(home, away, left):
    claim(teams()).tap("enter_idea", idea="zebra")
    (save,) = home.glob("games/*/*.json")
    os.utime(save, (time.time() - away,) * 2)
    restart()
    screen = Tapper(td.word_teams(resume=True))
    assert left - 5 < seconds(screen) <= left
    assert "Go on" in screen.text
