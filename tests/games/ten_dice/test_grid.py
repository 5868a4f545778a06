import json
from dataclasses import replace
from pathlib import Path

import pytest

from tendice_edu.chance import Chance
from tendice_edu.errors import FileError, IllegalMove, TenDiceError
from tendice_edu.games.ten_dice.grid.moves import Idea, Pass, Roll
from tendice_edu.games.ten_dice.grid.rules import apply, new_game
from tendice_edu.games.ten_dice.grid.save import SAVE_FORMAT
from tendice_edu.games.ten_dice.grid.state import (
    COMPUTER,
    LEARNER,
    OUTER,
    SQUARE,
    joined_spaces,
    legal_spaces,
)
from tendice_edu.games.ten_dice.grid.view import view
from tendice_edu.games.ten_dice.rounds import Finish, Guess, Hint, Judge, Record, Refused, Rules
from tendice_edu.words.builtin import builtin_pack
from tendice_edu.words.lists.packs import MOST_WORDS
from tests.words.tables import HINTS, IDEAS, die_showing, rules, word_list

SAMPLES = Path(__file__).parents[2] / "samples"
MISS = Guess()


def start(players=("Ada", "Bo"), super_hard=False, **options):
    return new_game(rules(**options), players, 1, super_hard=super_hard)


def play(game, *moves):
    for move in moves:
        game = apply(game, move)
    return game


def idea(game, text=None, **fields):
    """A legal move for the first player, die and space."""
    move = Idea(game.may_have_idea[0], game.tray[0].number, legal_spaces(game.board)[0])
    return replace(move, text=text or IDEAS[len(game.rounds)], **fields)


def with_idea(game, text=None, **fields):
    game = apply(game, Roll()) if game.stage == "ended" else game
    return apply(game, idea(game, text, **fields))


def won_round(game):
    game = with_idea(game)
    return apply(game, Guess((game.rounds[-1].idea,)))


def failed_round(game):
    return play(with_idea(game), MISS, Hint(HINTS[0]), MISS)


def repeat(step, times, game):
    for _ in range(times):
        game = step(game)
    return game


def reason(game, move):
    with pytest.raises(IllegalMove) as refusal:
        apply(game, move)
    return refusal.value.reason


def showing(game, word):
    while not (die := die_showing(game.tray, word)):
        game = apply(game, Roll())
    return game, die.number


def test_a_game_opens_with_a_die_in_the_centre_and_ten_others():
    game = start()
    assert list(game.board) == [(1, 1)]
    assert len({die.entry for die in (*game.tray, game.board[1, 1])}) == 11
    assert view(game).legal_spaces == ((0, 1), (1, 0), (1, 2), (2, 1))


def test_every_board_lights_the_spaces_that_share_a_side():
    beside = {0: "13", 1: "024", 2: "15", 3: "046", 5: "248", 6: "37", 7: "468", 8: "57"}
    for filled in range(2**9):
        board = {SQUARE[place]: None for place in range(9) if filled >> place & 1 or place == 4}
        expected = {
            SQUARE[place]: touching
            for place, others in beside.items()
            if SQUARE[place] not in board
            and (touching := tuple(SQUARE[int(other)] for other in others if SQUARE[int(other)] in board))
        }
        if len(board) < 9:
            assert {space: joined_spaces(board, space) for space in legal_spaces(board)} == expected


def test_the_last_die_joins_its_row_or_column_and_wins():
    game = apply(repeat(won_round, 8, start()), Roll())
    assert game.outcome is None
    assert view(game).legal_spaces == OUTER
    assert joined_spaces(game.board, (2, 3)) == ((2, 0), (2, 1), (2, 2))
    assert joined_spaces(game.board, (3, 1)) == ((0, 1), (1, 1), (2, 1))
    game = won_round(failed_round(game))
    assert (game.outcome, len(game.rounds[-1].words), game.mistakes) == ("won", 4, 1)
    assert reason(game, Roll()) == "game_over"


def test_a_miss_is_a_mistake_and_earns_a_hint():
    game = play(with_idea(start()), Guess(("pony",)), Judge(None))
    assert (game.stage, game.mistakes) == ("hinting", 1)
    assert reason(game, Guess(("zebra",))) == "wrong_moment"
    game = apply(game, Hint("stripes"))
    assert reason(game, Guess(("Pony",))) == "repeated"
    game = apply(game, Guess(("zebra",)))
    assert (len(game.board), game.mistakes, game.rounds[-1].result) == (2, 1, "guessed")


def test_a_second_miss_removes_the_die_and_adds_no_mistake():
    game = failed_round(start())
    assert (len(game.board), game.mistakes, game.rounds[-1].result) == (1, 1, "missed")


def test_the_fifth_mistake_loses_at_once():
    game = repeat(failed_round, 4, start())
    assert game.outcome is None
    game = apply(with_idea(game), MISS)
    assert game.outcome == "lost"
    assert view(game).rounds[-1].idea == IDEAS[4]


def test_in_super_hard_mode_a_round_goes_on_and_every_miss_counts():
    game = with_idea(start(super_hard=True))
    for count, hint in enumerate(HINTS[:4], 1):
        game = play(game, MISS, Hint(hint))
        assert (game.stage, game.mistakes) == ("guessing", count)
    assert len(apply(game, Guess(("zebra",))).board) == 2
    assert apply(game, MISS).outcome == "lost"


def test_the_ideafier_may_accept_another_name():
    game = play(with_idea(start(), "retribution"), Guess(("punishment",)), Judge(0))
    assert (game.rounds[-1].result, game.mistakes) == ("guessed", 0)


@pytest.mark.parametrize(("strict", "stage"), [(False, "ended"), (True, "judging")])
def test_strict_accents(strict, stage):
    assert apply(with_idea(start(strict_accents=strict), "café"), Guess(("cafe",))).stage == stage


@pytest.mark.parametrize(("text", "count"), [("the Eiffel Tower", 2), ("merry-go-round", 1), ("a zebra", 1)])
def test_the_word_count(text, count):
    assert view(with_idea(start(), text)).rounds[-1].word_count == count


@pytest.mark.parametrize(
    ("word", "text", "why"),
    [
        ("dance", "dancer", "variation"),
        ("king", "King Kong", "variation"),
        ("feather", "nom de plume", "translation"),
    ],
)
def test_a_golden_rule_refuses_an_idea_and_the_table_may_overrule(word, text, why):
    game, die = showing(start(), word)
    with pytest.raises(Refused, match=word) as refusal:
        apply(game, idea(game, text, die=die))
    assert refusal.value.reason == why
    assert text not in str(refusal.value)
    assert apply(game, idea(game, text, die=die, overruled=True)).stage == "guessing"


@pytest.mark.parametrize("paper", [False, True])
def test_the_rules_for_hints(paper):
    game, die = showing(start(super_hard=True, paper=paper), "king")
    game = apply(game, idea(game, "polar bear", die=die, word_count=2))
    game = play(game, MISS, Hint("white"), MISS)
    refused = {"kings": "variation", "very cold": "one_word", "White": "earlier_hint"}
    refused |= {} if paper else {"bears": "idea_word", " ": "empty"}
    assert {hint: reason(game, Hint(hint)) for hint in refused} == refused
    assert apply(game, Hint("monarch")).stage == "guessing"


@pytest.mark.parametrize("again", ["The Zebra", "zebras"])
def test_an_idea_is_used_once_even_if_it_failed(again):
    game = apply(failed_round(start()), Roll())
    assert reason(game, idea(game, again)) == "reused"


def test_nobody_is_ideafier_twice_in_a_row_and_a_pass_is_a_turn():
    game = apply(failed_round(start()), Roll())
    assert reason(game, idea(game, player=0)) == "not_your_turn"
    assert reason(game, Pass(0)) == "not_your_turn"
    assert apply(game, Pass(1)).may_have_idea == (0,)


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"space": (0, 0)}, "illegal_space"),
        ({"space": (1, 1)}, "illegal_space"),
        ({"space": (1, 3)}, "illegal_space"),
        ({"die": 99}, "no_such_die"),
        ({"player": 2}, "not_your_turn"),
        ({"text": " … "}, "empty"),
        ({"text": "z" * 61}, "too_long"),
    ],
)
def test_an_illegal_idea_names_its_rule(fields, why):
    assert reason(start(), replace(idea(start()), **fields)) == why


def test_dice_may_be_kept_between_rounds_and_only_then():
    assert reason(start(), Roll((start().tray[0].number,))) == "hands_off"
    game = won_round(start())
    after = apply(game, Roll(tuple(die.number for die in game.tray[:3])))
    assert after.tray[:3] == game.tray[:3]
    assert len(set(after.tray)) == 10


def test_paper_mode_needs_no_typing_and_people_judge():
    game = start(paper=True)
    game = apply(game, replace(idea(game), text=None, word_count=2))
    assert (game.rounds[-1].idea, game.rounds[-1].word_count) == (None, 2)
    game = play(game, Judge(None), Hint(None), Judge(0), Record("polar bear"))
    assert (game.mistakes, len(game.board), game.rounds[-1].idea) == (1, 2, "polar bear")
    assert reason(with_idea(start()), Judge(0)) == "wrong_moment"


def test_finishing_now_shows_the_idea_and_the_seed():
    game = with_idea(start())
    assert view(game).seed is None
    seen = view(apply(game, Finish()))
    assert (seen.outcome, seen.rounds[-1].idea, seen.seed) == ("finished", "zebra", 1)


def test_the_guessers_view_is_the_same_whatever_the_idea():
    """The guess is a near miss of one idea and far from the other."""
    games = [with_idea(start(), text) for text in ("zebra", "igloo")]
    for move in (Guess(("zebras",)), Judge(None), Hint("purple"), Guess(("zebbra",))):
        games = [apply(game, move) for game in games]
        assert view(games[0]) == view(games[1]) == view(games[0], 1)
    assert view(games[0], 0).secret.text == "zebra"


def test_solo_turns_alternate_and_only_the_computer_has_three_guesses():
    game = with_idea(start(["Ada"]))
    assert game.rounds[-1].ideafier == LEARNER
    assert reason(game, Guess(("a1", "b1", "c1", "d1"))) == "one_guess"
    game = with_idea(apply(game, Guess(("pony", "lion", "zebra"))))
    assert (game.rounds[-1].ideafier, len(game.board)) == (COMPUTER, 2)
    assert reason(game, Guess(("pony", "lion"))) == "one_guess"


@pytest.mark.parametrize("super_hard", [False, True])
def test_an_idea_that_the_computer_does_not_know_costs_nothing(super_hard):
    before = replace(start(["Ada"], super_hard), mistakes=4)
    game = apply(with_idea(before, known=False), MISS)
    assert (game.outcome, game.stage) == (None, "hinting")
    game = apply(game, Hint("purple"))
    missed = apply(game, MISS)
    assert (missed.outcome, missed.mistakes, missed.rounds[-1].result) == (None, 4, "cancelled")
    assert set(missed.tray) == set(before.tray)
    accepted = play(game, Guess(("pony", "lion")), Judge(1))
    assert (accepted.outcome, accepted.mistakes, len(accepted.board)) == (None, 4, 2)
    assert apply(with_idea(before), MISS).outcome == "lost"


@pytest.mark.parametrize(
    ("game_rules", "players", "message"),
    [
        (rules(), [], "Nobody"),
        (rules(), "Ada", "square brackets"),
        (rules(), ["Ada"] * 41, "at most 40"),
        (rules(paper=True), ["Ada"], "paper"),
        (Rules(word_list(language="it")), ["Ada"], "knows only"),
        (Rules(word_list(IDEAS)), ["Ada", "Bo"], "Add 5 more"),
    ],
)
def test_a_bad_set_up_is_refused(game_rules, players, message):
    with pytest.raises(TenDiceError, match=message):
        new_game(game_rules, players, 1)


def random_move(game, chance):
    if game.stage == "ended" or (game.stage == "choosing" and chance.random() < 0.2):
        return Roll() if game.stage == "ended" else chance.choice([Roll(), Pass(game.may_have_idea[0])])
    if game.stage == "choosing":
        place = chance.choice(game.tray).number, chance.choice(legal_spaces(game.board))
        return Idea(chance.choice(game.may_have_idea), *place, f"idea{len(game.moves)}", overruled=True)
    if game.stage == "guessing":
        return Guess((chance.choice([game.rounds[-1].idea] * 2 + [f"guess{len(game.moves)}"]),))
    return Judge(chance.choice([0, None, None])) if game.stage == "judging" else Hint("hint", overruled=True)


@pytest.mark.parametrize("words", [word_list(), builtin_pack("de-a2")], ids=["twenty words", "fixed dice"])
def test_random_games_end_by_the_rules_and_survive_saving(words):
    outcomes = set()
    for seed in range(30):
        chance = Chance(seed)
        game = new_game(Rules(words), ["Ada", "Bo", "Cy"][: 1 + seed % 3], seed, super_hard=seed % 2 == 1)
        pause = chance.between(1, 9)
        while game.outcome is None:
            game = apply(game, random_move(game, chance))
            dice = [die.number for die in (*game.tray, *game.board.values())]
            assert len(dice) == len(set(dice))
            assert game.stage != "choosing" or len(game.tray) == 10
            if len(game.moves) == pause:
                assert SAVE_FORMAT.parse(SAVE_FORMAT.encode(game), "game") == game
        assert (game.mistakes == 5) == (game.outcome == "lost") == (len(game.board) < 10)
        assert SAVE_FORMAT.parse(SAVE_FORMAT.encode(game), "game") == game
        outcomes.add(game.outcome)
    assert outcomes == {"won", "lost"}


def test_a_huge_list_makes_a_small_save():
    game = won_round(new_game(Rules(word_list([f"w{number}x" for number in range(9000)])), ["Ada", "Bo"], 1))
    assert len(game.rules.words) == MOST_WORDS
    assert SAVE_FORMAT.parse(SAVE_FORMAT.encode(game), "game") == game


@pytest.mark.parametrize(
    "damage",
    [
        {"seed": None},
        {"words": []},
        {"moves": [{"move": "fly"}]},
        {"moves": [{"move": "judge", "accepted": 0}]},
    ],
)
def test_a_damaged_save_gets_a_message(damage):
    with pytest.raises(FileError, match="damaged"):
        SAVE_FORMAT.parse(json.dumps(json.loads(SAVE_FORMAT.encode(start())) | damage).encode(), "game")


def test_the_sample_save_opens():
    game = SAVE_FORMAT.parse((SAMPLES / "word-grid-1.json").read_bytes(), "sample")
    assert (game.stage, game.mistakes, len(game.board)) == ("guessing", 1, 2)
    assert [played.idea for played in game.rounds] == IDEAS[:3]
    assert [die.entry.word for die in game.board.values()] == ["garden", "winter"]
