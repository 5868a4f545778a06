import json
import re
from collections import Counter
from dataclasses import replace

import pytest

import tendice_edu as td
from tendice_edu.games.dice_pool.bots import Novice
from tendice_edu.games.dice_pool.playout import play_out
from tendice_edu.games.dice_pool.rules import must_sacrifice, new_game
from tendice_edu.games.dice_pool.save import SAVE_FORMAT
from tendice_edu.games.dice_pool.state import Player, Setup, values
from tendice_edu.games.dice_pool.tables import USUAL_TABLES, components_for, parse_topic, untuned
from tests.games.devices import device, match_of, restart
from tests.games.dice_pool.tapping import Tapper, offered
from tests.printing.reading import Pdf
from tests.release.released import SAMPLES, tendice

PAIR = (Player("A", "learner"), Player("B", "learner"))


def on(tables, operation=None):
    return components_for(parse_topic(tables, operation))


def played(components, seed):
    return play_out(new_game(Setup(PAIR, components), seed), [Novice(seat, seed) for seat in (0, 1)])


def components_on(screen):
    return match_of(screen.widget).view().setup.components


@pytest.mark.parametrize("operation", [None, "multiply", "divide"])
def test_two_different_dice_can_make_every_card_as_a_fact_of_the_tables(operation):
    for tables in (*USUAL_TABLES, (1,), (7, 13), (20,), tuple(range(1, 21))):
        parts = untuned(parse_topic(tables, operation))
        assert [len(sides) for sides in parts.sides] == [6] * 10
        for card in set(parts.cards):
            pairs = [
                (table, card.goal / table if card.operation == "multiply" else card.goal * table)
                for table in tables
            ]
            assert operation in (None, card.operation)
            assert any(
                one in parts.sides[first] and other in parts.sides[second]
                for one, other in pairs
                for first in range(10)
                for second in range(10)
                if first != second
            ), (tables, card)


@pytest.mark.parametrize("table", range(2, 13))
def test_a_deck_has_all_eleven_facts_and_enough_cards_for_a_long_game(table):
    for operation in (None, "multiply", "divide"):
        parts = on(table, operation)
        asked = {card.goal for card in parts.cards if card.operation == (operation or "multiply")}
        assert asked == {times if operation == "divide" else times * table for times in range(2, 13)}
        assert parts.pile_for(4, long=True) <= len(parts.cards)


def test_bots_mostly_win_with_facts_of_the_table():
    games = [played(on(table), 5000 + 20 * table + seed) for table in range(2, 13) for seed in range(5)]
    assert 0.55 <= sum(game.outcome == "pool_empty" for game in games) / len(games) <= 0.85
    kinds = Counter()
    for game in games:
        for turn in game.turns:
            dice, [table] = values(turn.taken), game.setup.components.tables
            factors = dice if turn.card.operation == "multiply" else (dice[-1], turn.goal)
            is_fact = len(dice) == 2 and table in factors and max(factors) <= 12
            kinds["sacrifice" if len(dice) == 1 else "fact" if is_fact else "other"] += 1
    assert kinds["fact"] > 2 * kinds["other"]
    assert kinds["fact"] > kinds["sacrifice"]


def test_a_roll_is_made_again_only_when_no_card_works_and_each_die_keeps_to_its_own_faces():
    parts, rescued = on(7), 0
    for seed in range(40):
        once, again = (new_game(Setup(PAIR, replace(parts, rolls=rolls)), seed) for rolls in (1, 3))
        assert (once.pool == again.pool) == (not must_sacrifice(once))
        assert all(die.value in parts.sides[die.id] for die in again.pool)
        rescued += must_sacrifice(once) and not must_sacrifice(again)
    assert rescued > 5


def test_tables_that_were_not_tuned_beforehand_are_tuned_when_asked_for():
    assert 22 <= on("6 and 7").pile <= 28


def test_a_save_keeps_its_own_dice_and_pile():
    content = (SAMPLES / "dice-pool-save-v2.json").read_bytes()
    game = SAVE_FORMAT.parse(content, "sample")
    assert (game.setup.components.tables, game.setup.cards, len(game.turns)) == ((7,), 26, 5)
    assert SAVE_FORMAT.encode(game) == content
    document = json.loads(content)
    for damage in (
        {"sides": [[7]]},
        {"sides": [[199] * 6] * 10},
        {"rolls": 0},
        {"rolls": 10**9},
        {"pile": 1},
    ):
        with pytest.raises(td.FileError, match="damaged"):
            SAVE_FORMAT.parse(json.dumps(document | {"topic": document["topic"] | damage}).encode(), "sample")


def test_resume_keeps_to_the_tables_and_the_operation():
    for options in ({"tables": 7}, {"tables": 7, "operation": "divide"}, {"tables": 8}, {}):
        Tapper(td.dice_pool(["Ada"], seed=1, **options))
    restart()
    assert components_on(Tapper(td.dice_pool(tables=[7], resume=True))) == on(7)
    assert components_on(device("dice_pool", {"tables": [7], "operation": "divide"}, resume=True)) == on(
        7, "÷"
    )
    assert offered(Tapper(td.dice_pool(tables=[9], resume=True)).html, "start")


def test_the_set_up_chooses_tables_and_the_rules_say_what_differs():
    screen = Tapper(td.dice_pool(seed=1))
    screen.tap("read_form", operation="add")
    screen.tap("start", tables="8", operation="add")
    assert components_on(screen) == on(8)
    assert "8 times table" in screen.text
    screen.tap("rules")
    assert f"up to {on(8).rolls} rolls" in screen.text
    assert "11, 12, 48" in screen.text


def test_an_operation_alone_keeps_the_ordinary_dice():
    parts = on(None, "subtract")
    assert (parts.faces, {card.operation for card in parts.cards}) == ((1, 2, 3, 4, 5, 6), {"subtract"})


@pytest.mark.parametrize("call", [td.dice_pool, td.simulate, lambda **options: td.kit("pool", **options)])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tables": [0]}, "times table"),
        ({"tables": 7, "operation": "add"}, "multiplying and dividing"),
        ({"tables": 7, "components": "mine.toml"}, "its own cards"),
    ],
)
def test_bad_tables_are_refused(call, options, message):
    with pytest.raises(td.TenDiceError, match=message):
        call(**options)


def test_the_command_simulates_on_tables():
    told = tendice(
        "simulate", "--tables", "7", "--operation", "divide", "--games", "8", "--seed", "4", "--hard"
    )
    wins = td.simulate(tables=[7], operation="divide", games=8, seed=4, hard=True).wins
    assert re.match(f"Won {wins} of 8", told)


def test_the_maker_prints_the_kit_for_a_table():
    maker = Tapper(td.worksheet_maker())
    maker.tap("open:kits")
    maker.tap("read", tables="9", operation="multiply")
    [file] = maker.widget._session.receive(maker.message("download"))
    assert "Dice Pool · 9 times table · Multiply" in Pdf(file.content).texts[0]
