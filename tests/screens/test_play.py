import re
from pathlib import Path

import pytest

import tendice_edu as td
from tendice_edu.puzzles.packs.pack import load_pack
from tests.games.dice_pool.tapping import Tapper, offered

SAMPLE = Path(__file__).parent.parent / "samples" / "puzzle-pack-1.toml"
FIND, MOST, EVERY, MISSING, CHOOSE, CLEAR, _ = load_pack(SAMPLE).puzzles


def tried(screen, *places, card=None):
    if offered(screen.html, "put_back"):
        screen.tap("put_back")
    if card is not None:
        screen.tap(f"pick_card:{card}")
    for place in places:
        screen.tap(f"pick:{place}")
    screen.tap("check")
    return screen.widget.page["say"]


@pytest.mark.parametrize(
    "source",
    [
        FIND,
        [FIND, MOST],
        iter([FIND]),
        FIND.code.lower(),
        [FIND.code, MOST],
        FIND.to_dict(),
        SAMPLE,
        str(SAMPLE),
    ],
)
def test_it_plays_whatever_describes_puzzles(source):
    assert FIND.code in Tapper(td.play(source)).text


def test_it_plays_a_pack_by_name_or_new_puzzles():
    assert "Puzzle 1 of 24" in Tapper(td.play("number-bonds-10")).text
    made = td.generate("every", "add", 3, count=2, seed=4)
    assert made[0].code in Tapper(td.play(kind="every", operation="add", level=3, count=2, seed=4)).text


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ([], {}, "no puzzles"),
        (7, {}, "not a puzzle"),
        ("2345-678", {}, "has a mistake"),
        ("numberbond-10", {}, "Did you mean “number-bonds-10”"),
        (FIND, {"level": 2}, "not both"),
        ([FIND] * 5001, {}, "at most 5000"),
    ],
)
def test_a_bad_argument_gets_a_message(source, options, cause):
    with pytest.raises(td.TenDiceError, match=cause):
        td.play(source, **options)


def test_a_smaller_removal_is_praised_but_not_taken():
    screen = Tapper(td.play(MOST))
    assert "5 + 6" not in tried(screen, 0, 2)
    assert "6 + 5 = 11. That is too high by 4." in screen.text
    assert "5 + 2 = 7 works, but there is a bigger one" in tried(screen, 0, 1)
    assert tried(screen, 1, 3, 4).startswith("Yes! 3 + 2 + 2 = 7.")
    assert "Even the 4 smallest dice make more than 7, since 2 + 2 + 3 + 4 = 11" in screen.text


def test_a_way_counts_once():
    screen = Tapper(td.play(EVERY))
    assert "1 more to go" in tried(screen, 0, 3)
    assert "found 8 × 3 = 24 already" in tried(screen, 3, 0)
    tried(screen, 1, 2)
    assert "Only dice that go into 24 exactly can help" in screen.text
    screen.tap("next_puzzle")
    assert "Right at the first go" in screen.text


def test_a_solution_opens_at_the_way_that_was_not_found():
    screen = Tapper(td.play(EVERY))
    tried(screen, 0, 3)
    for _ in range(4):
        screen.tap("hint")
    assert "Try the 6." in screen.text
    assert "Try the 8." not in screen.text


def test_the_other_card_is_pointed_to():
    screen = Tapper(td.play(CHOOSE))
    assert tried(screen, 0, 1) == "Pick a card first."
    assert "bigger one with another card" in tried(screen, 0, 1, card=0)
    tried(screen, 0, 2, 3, card=1)
    assert "Only “Add to make 7” can take 3 dice" in screen.text


def test_a_dead_end_takes_no_dice_and_a_right_removal_does():
    screen = Tapper(td.play({"kind": "clear", "dice": [1, 4, 2, 3], "cards": ["add 5", "multiply 6"]}))
    assert "then no dice are left that fit “Multiply to make 6”" in tried(screen, 2, 3, card=0)
    assert len(offered(screen.html, "pick")) == 4
    tried(screen, 0, 1, card=0)
    assert offered(screen.html, "pick") + offered(screen.html, "pick_card") == [
        "pick:2",
        "pick:3",
        "pick_card:1",
    ]
    assert tried(screen, 2, 3).startswith("Yes!")


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("", "whole number"),
        ("7.5", "whole number"),
        ("²", "whole number"),
        ("21", "no face"),
        (" 8 ", "Yes!"),
    ],
)
def test_a_typed_face_is_checked(typed, said):
    screen = Tapper(td.play({"dice": [7, "?"], "card": "multiply 56", "faces": 20}))
    screen.tap("check", face=typed)
    assert said in screen.text


@pytest.mark.parametrize(
    "puzzle", [FIND, MOST, EVERY, MISSING, CHOOSE, CLEAR], ids=lambda puzzle: puzzle.kind
)
def test_the_answer_is_not_in_the_page_until_the_last_hint(puzzle):
    screen = Tapper(td.play(puzzle))
    answer = str(td.Removal(puzzle.answer[0].dice, *puzzle.cards[puzzle.answer[0].card]))
    hints = 0
    while offered(screen.html, "hint"):
        assert answer not in screen.text + screen.widget.page["say"]
        assert 'role="timer"' not in screen.html
        screen.tap("hint")
        hints += 1
    assert hints >= 3
    # A hidden die is explained in the order of its question, where it comes last.
    assert ("7 × 8 = 56" if puzzle.kind == "missing" else answer) in screen.text


def test_the_summary_counts_each_result_and_leads_back_to_those_left():
    screen = Tapper(td.play([FIND, MOST, EVERY, MISSING]))
    tried(screen, 0, 1)
    screen.tap("next_puzzle")
    screen.tap("hint")
    tried(screen, 1, 3, 4)
    screen.tap("next_puzzle")
    screen.tap("skip")
    while offered(screen.html, "hint"):
        screen.tap("hint")
    screen.tap("next_puzzle")
    assert "You solved 2 of 4 puzzles." in screen.text
    assert re.findall(r'aria-label="Puzzle \d: (\w+ \w+)', screen.html) == [
        "Right at",
        "Right with",
        "Not done",
        "Not solved",
    ]
    screen.tap("open_puzzle:3")
    screen.tap("pick_face:8")
    screen.tap("check")
    screen.tap("next_puzzle")
    assert "1 Right with help" in screen.text
    assert "1 Wrong at first, then put right" in screen.text


def test_more_like_these_are_new_and_the_seed_is_shown():
    screen = Tapper(td.play(kind="most", count=2, seed=9))
    first = screen.text
    screen.tap("finish")
    assert "Seed: 9" in screen.text
    screen.tap("more_like_these")
    assert "Puzzle 1 of 2" in screen.text != first


@pytest.mark.parametrize(("kind", "said"), [("find", "No puzzles were found"), ("missing", "set is short")])
def test_the_chooser_says_when_there_are_too_few(kind, said):
    screen = Tapper(td.play(seed=1))
    screen.tap("make_puzzles", kind=kind, operation="divide", level="5", numbers="1-6")
    assert said in screen.text


def test_a_packs_title_stays_text(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('title = "<img src=x> {0}"\npuzzles = [{dice = [1, 2], card = "add 3"}]')
    assert "&lt;img src=x&gt; {0}" in Tapper(td.play(path)).html
