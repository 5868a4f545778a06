import json
from collections import Counter
from pathlib import Path

import pytest

from tendice_edu import FileError, TenDiceError, saves, simulate
from tendice_edu.games.dice_pool.components import STANDARD_FILE, read_components, standard
from tendice_edu.games.dice_pool.planner import BOTS
from tendice_edu.games.dice_pool.playout import play_out
from tendice_edu.games.dice_pool.rules import apply, new_game
from tendice_edu.games.dice_pool.save import SAVE_FORMAT
from tendice_edu.workspace import Workspace
from tests.games.dice_pool.positions import setup

SAMPLES = Path(__file__).parents[2] / "samples"
STANDARD = STANDARD_FILE.read_text()


@pytest.fixture
def box(tmp_path):
    def write(text, encoding="utf-8"):
        (path := tmp_path / "box.toml").write_bytes(text.encode(encoding))
        return path

    return write


def test_the_standard_box():
    assert Counter(card.operation for card in standard().cards) == {
        "add": 8,
        "subtract": 8,
        "multiply": 8,
        "divide": 5,
    }
    assert Counter(treat.effect for treat in standard().treats) == dict.fromkeys(
        ["reroll", "nudge", "flip", "new_goal"], 2
    )


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (STANDARD.replace("\n", "\r\n"), "utf-8-sig"),
        (STANDARD.replace("\n", "\r"), "utf-16"),
        (STANDARD.replace('"Popcorn"', "“Popcorn”"), "cp1252"),
        (
            STANDARD.replace("[cards]", "[Cards]").replace("red =", "RED =").replace("new_goal", "New goal"),
            "utf-8",
        ),
    ],
    ids=range(4),
)
def test_a_components_file_reads_however_it_was_saved(box, text, encoding):
    assert read_components(box(text, encoding)) == standard()


@pytest.mark.parametrize(
    ("good", "bad", "named"),
    [
        ("divide = [2,", "divide = [2.5,", "“cards.divide” is faulty. The goal must be a whole number"),
        ("divide =", "power =", "“cards.power” is faulty. “power” is not an operation"),
        ('"flip"', '"swap"', "“treats 3” is faulty. The effect must be one of reroll"),
        ('name = "Pancake"', 'nme = "Pancake"', "“treats 3” is faulty. A field must be one of"),
        ("blue = 4", "green = 4", "“chairs.green” is faulty"),
        ("neutral = 3", "neutral = 12", "“dice” is faulty. The number of dice must be"),
        ("[chairs]", "[chair]", "“chair” is faulty"),
        ("faces = [1, 2,", "faces = [2, 2,", "“faces” is faulty"),
        ("[cards]", "[cards", "line 23"),
        ("version = 1", "version = 2", "newer version"),
    ],
)
def test_a_faulty_components_file_names_the_entry(box, good, bad, named):
    with pytest.raises(FileError, match=r"box\.toml") as refusal:
        read_components(box(STANDARD.replace(good, bad)))
    assert named in str(refusal.value)


def test_too_few_cards_are_counted(box):
    path = box(STANDARD.replace("multiply =", "# multiply ="))
    with pytest.raises(TenDiceError, match="needs 25 cards, and the components file has 21"):
        simulate(components=path, long=True)


@pytest.mark.parametrize("bot", BOTS)
def test_components_of_version_1_can_be_played_and_saved(bot):
    parts = read_components(SAMPLES / "dice-pool-components-v1.toml")
    assert (parts.faces[-1], len(parts.dice), parts.treats[0].name) == (12, 8, "Crêpe")
    game = play_out(
        new_game(type(setup())(setup().players, parts), 1), [BOTS[bot](seat, 1) for seat in (0, 1)]
    )
    assert SAVE_FORMAT.load(json.loads(json.dumps(SAVE_FORMAT.dump(game)))) == game


def own_saves():
    return saves.Saves(SAVE_FORMAT, Workspace.of_user())


def test_a_game_opens_as_it_was_after_every_move():
    game, slot = new_game(setup(hard=True), 3), own_saves().new()
    for move in play_out(game, [BOTS["greedy"](seat, 0) for seat in (0, 1)]).moves:
        game = apply(game, move)
        slot.keep(game)
        assert own_saves().named(slot.name).state == game


def test_a_save_of_version_3_knows_which_turns_a_stand_in_played():
    content = (SAMPLES / "dice-pool-save-v3.json").read_bytes()
    game = SAVE_FORMAT.parse(content, "sample")
    assert [(turn.player, turn.by_bot) for turn in game.turns] == [(1, True), (1, False)]
    assert game.stand_ins == {0}
    assert SAVE_FORMAT.encode(game) == content


def test_a_save_of_version_1_still_opens_whole():
    path = SAMPLES / "dice-pool-save-v1.json"
    game = SAVE_FORMAT.parse(path.read_bytes(), path.name)
    assert {type(move).__name__ for move in game.moves} == {
        "Bid",
        "Choose",
        "Reroll",
        "Remove",
        "Sacrifice",
        "Place",
    }
    assert [player.name for player in game.setup.players] == ["Zoë", "Splash"]
    assert (game.round, len(game.turns), game.hands) == (3, 9, (("divide", 2), ("multiply", 12)))
    assert [die.value for die in game.pool] == [4, 5, 4, 6, 6, 6]


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:200],
        lambda text: text.replace('"seed": ', '"seed": 9'),
        lambda text: text.replace('["choose", 0]', '["choose"]'),
        lambda text: text.replace('"components": {', '"components": 1, "x": {'),
        lambda text: text.replace('"version": 1', '"version": 4'),
        lambda text: "",
    ],
)
def test_a_damaged_save_is_named_and_kept(damage, home):
    text = damage((SAMPLES / "dice-pool-save-v1.json").read_text(encoding="utf-8"))
    (folder := home / "games" / SAVE_FORMAT.name).mkdir(parents=True)
    (path := folder / "monday.json").write_text(text, encoding="utf-8")
    games, [problem] = list((kept := own_saves()).unfinished()), kept.problems
    assert (games, path.read_text(encoding="utf-8")) == ([], text)
    assert "monday.json" in problem


def test_two_screens_on_one_save_each_keep_their_own():
    game, first = new_game(setup(), 3), own_saves().new()
    first.keep(game)
    second = own_saves().named(first.name)
    first.keep(game._replace(seed=4))
    second.keep(game._replace(seed=5))
    assert sorted(saved.state.seed for saved in own_saves().unfinished()) == [4, 5]
