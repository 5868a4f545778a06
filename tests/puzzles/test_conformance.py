"""Every kind passes these same tests, against a separate brute-force solver."""

import random
import re
from functools import reduce
from itertools import combinations

import pytest

import tendice_edu as td
from tendice_edu.arithmetic.limits import parse_card
from tendice_edu.locales import speaking
from tendice_edu.puzzles import kinds
from tendice_edu.puzzles.kinds.kind import Unfit
from tendice_edu.puzzles.puzzle import graded
from tendice_edu.puzzles.solutions.solution import solution
from tendice_edu.puzzles.solutions.working import Working
from tests.oracle import reaches, subsets
from tests.puzzles.batches import PROMISED, as_many_as_found, batch
from tests.puzzles.brute_force import (
    KINDS,
    LEVELS,
    OPERATIONS,
    answer_of,
    cards_of,
    places_of,
    prove,
    right_answer,
    sameness,
)


def test_the_brute_force_solver_knows_every_kind():
    # combine has a brute force of its own, in test_combine.py.
    assert (kinds.MIXED, tuple(kinds.KINDS)) == (KINDS, (*KINDS, "combine"))


@pytest.mark.parametrize(("kind", "operation", "sides"), PROMISED)
def test_each_level_gives_different_puzzles_that_keep_the_guarantee(kind, operation, sides):
    for level in LEVELS:
        puzzles = [puzzle.to_dict() for puzzle in batch(kind, operation, level, sides)]
        assert len(set(map(sameness, puzzles))) == 20
        for puzzle in puzzles:
            assert (puzzle["kind"], puzzle["level"], puzzle["faces"][-1]) == (kind, level, sides)
            assert operation is None or {name for name, _ in cards_of(puzzle)} == {operation}
        for puzzle in puzzles[:: 4 if level < 4 else 7]:
            prove(puzzle)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("options", "operations"),
    [
        ({}, ["subtract", "divide"]),
        ({"faces": "1-200"}, OPERATIONS),
        ({"faces": [2, 3, 4, 6, 9, 10, 15, 24, 36, 60, 90]}, OPERATIONS),
        ({"tables": [6, 7]}, ["multiply", "divide"]),
    ],
    ids=["six", "to-200", "a-list", "tables"],
)
def test_other_dice_keep_the_guarantee(kind, options, operations):
    for operation in operations:
        puzzles = td.generate(kind, operation, "all", count=8, seed=1, **options)
        assert len({puzzle.level for puzzle in puzzles}) >= 3
        for puzzle in puzzles:
            prove(puzzle.to_dict())


@pytest.mark.parametrize("kind", KINDS)
def test_the_end_of_a_batch_that_drains_the_supply_keeps_the_guarantee(kind):
    puzzles = [puzzle.to_dict() for puzzle in as_many_as_found(kind, None, 2, 200, seed=1, faces=4)]
    assert len(set(map(sameness, puzzles))) == len(puzzles) > 50
    for puzzle in puzzles[-50:]:
        prove(puzzle)


def rolled(kind, luck):
    """Return dice and cards as a teacher might write them. Many are no puzzle."""
    faces = luck.choice([range(1, 4), range(1, 7), range(1, 13), (2, 4, 6, 8, 12, 24)])
    dice = luck.choices(faces, k=luck.randint(2, 4) if kind == "missing" else luck.randint(4, 7))
    count = luck.randint(2, 3) if kind in ("choose", "clear") else 1
    cards = []
    for place in range(count):
        share = dice[place::count] if kind in ("missing", "clear") else dice[place:][: luck.randint(2, 4)]
        operation = luck.choice(OPERATIONS)
        goal = reaches(share, operation)
        cards.append({"operation": operation, "goal": luck.randint(0, 6) if goal is None else goal})
    if kind == "missing":
        dice[luck.randrange(len(dice))] = None
    return {"kind": kind, "level": luck.randint(1, 2), "faces": tuple(faces), "dice": dice, "cards": cards}


@pytest.mark.parametrize("kind", KINDS)
def test_a_kind_accepts_just_the_dice_and_cards_that_keep_its_guarantee(kind):
    luck, refused = random.Random(kind), 0
    for _ in range(400):
        written = rolled(kind, luck)
        cards = tuple(parse_card(*card) for card in cards_of(written))
        try:
            puzzle = graded(kind, tuple(written["dice"]), cards, written["faces"], written["level"])
        except Unfit as unfit:
            puzzle, cause = None, str(unfit)
        if puzzle is None:
            refused += 1
            assert right_answer(written) is None, written
            assert re.search("[Cc]hange|Add|Take", cause)
        else:
            prove(puzzle.to_dict())
            assert td.from_code(puzzle.code) == puzzle
            check_sentences(puzzle)
    assert 20 < refused < 380


def small_puzzles(kind):
    return [puzzle for level in (1, 2, 3) for puzzle in batch(kind, None, level, 6)[:5]]


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "missing"])
def test_the_checker_takes_every_right_handful_and_no_other(kind):
    for puzzle in small_puzzles(kind):
        answer, places = right_answer(puzzle.to_dict()), range(len(puzzle.dice))
        for card in range(len(puzzle.cards)):
            for picked in (picked for size in (1, 2, 3, 4, 5) for picked in combinations(places, size)):
                values = tuple(sorted((puzzle.dice[place] for place in picked), reverse=True))
                [tried] = Working(puzzle).with_dice(picked[::-1], card).tries
                assert tried.ok == ((card, values) in answer), (puzzle, card, picked)
                assert tried.message


def test_the_checker_takes_just_the_right_face():
    for puzzle in small_puzzles("missing"):
        [(_, dice)] = right_answer(puzzle.to_dict())
        right = [face for face in puzzle.faces if Working(puzzle).with_face(face).solved]
        assert right == [sum(dice) - sum(filter(None, puzzle.dice))]


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "missing"])
def test_answers_solve_it_in_any_order_and_no_die_counts_twice(kind):
    for puzzle in small_puzzles(kind):
        attempt = Working(puzzle)
        for card, dice in reversed(answer_of(puzzle.to_dict())):
            picked = places_of(puzzle.dice, dice, attempt.gone)[-1]
            for extra in (picked[0], *attempt.gone, len(puzzle.dice), -1):
                with pytest.raises(td.IllegalMove):
                    attempt.with_dice((*picked[:-1], extra), card)
            attempt = attempt.with_dice(picked, card)
            if kind == "find":
                break
        assert attempt.solved
        assert len(attempt.gone) == (len(puzzle.dice) if kind == "clear" else 0)


@pytest.mark.parametrize("kind", KINDS)
def test_hints_come_in_steps_and_end_in_the_solution(kind):
    for puzzle in small_puzzles(kind):
        attempt, hints = Working(puzzle), Working(puzzle).next_hints()
        assert len(set(hints)) == len(hints) >= 2
        for _ in hints:
            attempt = attempt.with_hint()
            assert not attempt.over
        assert attempt.with_hint().revealed
        assert not attempt.with_hint().solved


def check_sentences(puzzle):
    """Work out every sum in the hints and the solution, and test each claim that a number is out of reach."""
    worked = solution(puzzle)
    lines = [worked.summary, *worked.answers, str(worked.reasons or ""), *Working(puzzle).next_hints()]
    assert worked.reasons or puzzle.kind in ("find", "missing")
    for line in lines:
        assert not re.search(r"None|[{}]| \.|−\d", line), line
        for terms, sign, result in re.findall(r"(?<![+−×÷] )\b(\d+(?: ([+−×÷]) \d+)+) = (\d+)", line):
            step = {"+": "__add__", "−": "__sub__", "×": "__mul__", "÷": "__truediv__"}[sign]
            made = reduce(lambda a, b, step=step: getattr(a, step)(b), map(float, terms.split(f" {sign} ")))
            assert made == int(result), line
        if puzzle.kind == "most" and (
            gap := re.search(r"With (\d+) or more dice you can make (\d+) or (\d+)", line)
        ):
            (operation, goal), (size, below, above) = puzzle.cards[0], map(int, gap.groups())
            dice = [die for die in puzzle.dice if "can help" not in line or goal % die == 0]
            made = {reaches(some, operation) for some in subsets(dice) if len(some) >= size}
            assert made & set(range(below, above + 1)) == {below, above}, (puzzle, line)


@pytest.mark.parametrize("kind", KINDS)
def test_what_a_hint_or_a_solution_says_is_true(kind):
    for operation in OPERATIONS:
        for level in LEVELS:
            for puzzle in batch(kind, operation, level, 12)[: 20 if kind == "most" and level < 5 else 4]:
                check_sentences(puzzle)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("language", ["en", "fr", "es", "de"])
def test_a_picture_describes_the_puzzle_and_hides_the_answer(kind, language):
    puzzle = batch(kind, None, 3, 6)[0]
    with speaking(language):
        html, answers = puzzle._repr_html_(), solution(puzzle).answers
    assert html.count("<svg") == len(puzzle.dice) + len(puzzle.cards)
    assert ", ".join(str(die or "?") for die in puzzle.dice) in html.partition("<figcaption")[2]
    assert puzzle.code in html
    assert not any(answer in html + repr(puzzle) for answer in answers)
