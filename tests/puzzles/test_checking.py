"""Puzzles as a program holds them: making one, checking answers, and its hints and difficulty."""

from itertools import combinations, count

import pytest

import tendice_edu as td
from tendice_edu.screens.play import play
from tests.learners.screens import Visit
from tests.puzzles.brute_force import KINDS, right_answer


def some(kind):
    return [puzzle for level in (1, 3) for puzzle in td.generate(kind, level=level, count=3, seed=1)]


@pytest.mark.parametrize("kind", ["find", "most", "choose"])
def test_of_all_handfuls_only_those_of_brute_force_are_right(kind):
    for puzzle in some(kind):
        pool = sorted(puzzle.dice, reverse=True)
        handfuls = {dice for size in range(len(pool) + 1) for dice in combinations(pool, size)}
        right = {dice for _card, dice in right_answer(puzzle.to_dict())}
        assert {dice for dice in handfuls if puzzle.check(dice[::-1]).ok} == right


@pytest.mark.parametrize("kind", ["every", "clear"])
def test_several_removals_come_in_any_order_and_all_are_needed(kind):
    for puzzle in some(kind):
        ways = [list(dice) for _card, dice in right_answer(puzzle.to_dict())]
        assert [puzzle.check(each).reason for each in (ways, ways[::-1], ways[1:])] == [
            "ok",
            "ok",
            "incomplete",
        ]
        assert puzzle.check([*ways, ways[0]]).reason == ("repeat" if kind == "every" else "die_twice")


def test_a_hidden_die_is_given_alone_or_with_the_others():
    for puzzle in some("missing"):
        [(_card, dice)], seen = right_answer(puzzle.to_dict()), list(filter(None, puzzle.dice))
        for face in range(puzzle.faces[-1] + 2):
            is_right = face == sum(dice) - sum(seen)
            assert [puzzle.check(each).ok for each in (face, [face], [face, *seen])] == [is_right] * 3


@pytest.mark.parametrize("kind", [*KINDS, "combine"])
def test_a_puzzle_accepts_its_own_answer_and_is_made_again_from_its_dict(kind):
    puzzles = some(kind)
    for puzzle in puzzles:
        plain = puzzle.to_dict()
        assert puzzle.check(puzzle.answer).ok
        assert puzzle.check(plain["answer"]).ok
        assert td.puzzle(plain["dice"], plain["cards"], kind, plain["faces"]).answer == puzzle.answer
        assert puzzle.level - 0.5 <= puzzle.difficulty < puzzle.level + 0.5
    assert len({puzzle.difficulty for puzzle in puzzles}) > 2


@pytest.mark.parametrize("kind", [*KINDS, "combine"])
def test_the_hints_are_those_of_the_screen(kind):
    puzzle = some(kind)[-1]
    visit = Visit(play, puzzle)
    assert len(puzzle.hints) >= 2
    for hint in puzzle.hints:
        assert type(hint) is str
        assert hint in visit.tap("hint").text


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ([2, 5], "ok"),
        ("5, 2", "ok"),
        ([[5.0, 2]], "ok"),
        (td.best_removal([5, 2, 4], "add", 7), "ok"),
        ([], "no_dice"),
        (None, "no_dice"),
        (5, "one_die"),
        ([5, 4], "too_high"),
        ([[5, 2], [4, 2]], "too_low"),
        ([6, 1], "not_in_pool"),
        ([7, 0], "not_in_pool"),
        ([-1, 10**100], "not_in_pool"),
        ([4.5, 2.5], "not_in_pool"),
        ([2, 2, 2], "die_twice"),
        ([5] * 100, "die_twice"),
    ],
)
def test_a_wrong_answer_gets_a_verdict(answer, reason):
    verdict = td.puzzle([5, 2, 4], ["add 7"]).check(answer)
    assert (type(verdict), verdict.reason, verdict.ok) == (td.Verdict, reason, reason == "ok")


@pytest.mark.parametrize("answer", ["five and two", "5 - 2", [True, 5], object(), {"a": 1}, count()])
def test_what_cannot_be_read_is_refused(answer):
    with pytest.raises(td.TenDiceError):
        td.puzzle([5, 2, 4], ["add 7"]).check(answer)


def test_a_card_is_found_for_the_dice_unless_the_answer_names_one():
    puzzle = td.puzzle([6, 3, 2, 1], ["add 6", "subtract 5"], "choose")
    assert puzzle.check([3, 2, 1]).reason == "ok"
    assert puzzle.check([6, 1]).reason == "wrong_card"
    assert puzzle.check({"card": 1, "dice": [3, 2, 1]}).reason == "too_low"


def test_a_calculation_is_checked_as_text():
    puzzle = td.puzzle([6, 2, 3, 3], ["any 24"], kind="combine")
    texts = ["(6 - 2) * (3 + 3)", "6 - 2 * 3 + 3", "12 * 2"]
    assert [puzzle.check(text).reason for text in texts] == ["ok", "order_of_operations", "not_in_pool"]
    assert "Oui" in puzzle.check(texts[0], language="fr").message
    with pytest.raises(td.TenDiceError):
        puzzle.check("__import__('os')")


def test_dice_that_make_no_puzzle_are_refused_as_in_a_pack():
    with pytest.raises(td.TenDiceError, match="No dice fit the card"):
        td.puzzle([5, 2, 4], ["add 8"])
