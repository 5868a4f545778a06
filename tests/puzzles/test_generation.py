import hashlib
import json
import os
import re
import subprocess
import sys
from collections import Counter
from itertools import count, pairwise
from pathlib import Path
from statistics import fmean, geometric_mean

import pytest

import tendice_edu as td
from tendice_edu.arithmetic.limits import parse_card
from tendice_edu.chance import Chance
from tendice_edu.puzzles.generator import batch as generation
from tendice_edu.puzzles.generator.batch import TooFewPuzzles, one_puzzle, up_to
from tendice_edu.puzzles.generator.recipe import parse_recipe
from tendice_edu.puzzles.kinds.data import pool_of
from tendice_edu.puzzles.kinds.find import Find
from tendice_edu.puzzles.levels import difficulty
from tendice_edu.puzzles.puzzle import graded
from tests.oracle import reaches, subsets
from tests.puzzles.batches import PROMISED, batch
from tests.puzzles.brute_force import KINDS, LEVELS, OPERATIONS, places_of, prove
from tests.puzzles.plodder import sums_worked

ONE_OPERATION = [case for case in PROMISED if case[1]]


@pytest.mark.parametrize(
    ("kind", "operation", "level", "sides"),
    [
        *(("missing", "divide", level, 12) for level in LEVELS),
        ("missing", "subtract", 5, 12),
        ("missing", "multiply", 1, 6),
        ("every", "add", 1, 6),
        ("every", "multiply", 1, 6),
        ("every", "divide", 1, 12),
        ("choose", "multiply", 1, 6),
    ],
)
def test_the_scarcest_puzzles_still_come_by_the_dozen(kind, operation, level, sides):
    for seed in range(6):
        assert len(td.generate(kind, operation, level, count=12, seed=seed, faces=sides)) == 12


# Variety


@pytest.mark.parametrize(("kind", "operation", "sides"), ONE_OPERATION)
def test_goals_spread(kind, operation, sides):
    # A long division with faces up to 12 can end only at 1, 2 or 3.
    fewest = {"add": 8, "multiply": 8, "subtract": 4, "divide": 3}[operation]
    for level in LEVELS:
        goals = {card.goal for puzzle in batch(kind, operation, level, sides) for card in puzzle.cards}
        assert len(goals) >= fewest, level


def upper_levels(kind, operation, sides):
    return [puzzle for level in LEVELS[1:] for puzzle in batch(kind, operation, level, sides)]


@pytest.mark.parametrize(("kind", "operation", "sides"), PROMISED)
def test_no_trick_works_for_most_of_a_batch(kind, operation, sides):
    puzzles, works = upper_levels(kind, operation, sides), Counter()
    for puzzle in puzzles:
        (card, dice), pool = puzzle.answer[0], sorted(filter(None, puzzle.dice), reverse=True)
        if kind == "missing":
            works[f"say {sum(dice) - sum(pool)}"] += 1
            continue
        works["take all the ones"] += dice.count(1) == pool.count(1) > 0
        works["take the smallest dice"] += list(dice) == pool[-len(dice) :]
        works["take the largest dice"] += list(dice) == pool[: len(dice)]
        if kind == "choose":
            goals = [goal for _, goal in puzzle.cards]
            works["pick the highest goal"] += goals[card] == max(goals)
            works["pick the lowest goal"] += goals[card] == min(goals)
            works["pick the card that adds"] += not operation and puzzle.cards[card].operation == "add"
    assert max(works.values()) <= len(puzzles) / 2, works


@pytest.mark.parametrize("kind", KINDS)
def test_the_answer_is_as_likely_to_lie_in_one_place_as_another(kind):
    puzzles = [puzzle for case in PROMISED if case[0] == kind for puzzle in upper_levels(*case)]
    places = []
    for puzzle in puzzles:
        if kind == "missing":
            handfuls = [[puzzle.dice.index(None)]]
        else:
            handfuls = places_of(puzzle.dice, puzzle.answer[0].dice)
        places.append(fmean(map(fmean, handfuls)) / (len(puzzle.dice) - 1))
    assert fmean(places) == pytest.approx(0.5, abs=0.05)
    if kind == "choose":
        winners = [puzzle.answer[0].card / (len(puzzle.cards) - 1) for puzzle in puzzles]
        assert fmean(winners) == pytest.approx(0.5, abs=0.06)


def test_a_mix_shares_out_its_kinds_levels_and_operations_and_rises():
    puzzles = td.generate("mixed", level=[2, 3, 4], count=36, seed=1, faces=12)
    levels = [puzzle.level for puzzle in puzzles]
    assert levels == sorted(levels)
    assert all(9 <= levels.count(level) <= 15 for level in (2, 3, 4))
    assert all(4 <= [puzzle.kind for puzzle in puzzles].count(kind) <= 8 for kind in KINDS)
    operations = Counter(puzzle.cards[0].operation for puzzle in td.generate(count=20, seed=1))
    assert all(4 <= operations[operation] <= 6 for operation in OPERATIONS)


# Levels


@pytest.mark.parametrize(("kind", "operation", "sides"), ONE_OPERATION)
def test_each_level_takes_a_plodding_solver_more_sums(kind, operation, sides):
    sums = [
        geometric_mean(sums_worked(puzzle.to_dict()) for puzzle in batch(kind, operation, level, sides))
        for level in LEVELS
    ]
    if (kind, operation) == ("missing", "divide"):
        # A known limit: under 200 of these exist, and the solver finds level 4 no harder than level 3.
        assert sums[1] < sums.pop(3) < sums[-1]
    assert all(harder > 1.1 * easier for easier, harder in pairwise(sums)), sums


@pytest.mark.parametrize("kind", KINDS)
def test_the_level_is_the_graders_and_not_just_the_one_asked_for(kind):
    for level in LEVELS:
        for puzzle in batch(kind, None, level, 12):
            assert graded(kind, puzzle.dice, puzzle.cards, puzzle.faces).level == level
            assert level - 0.5 <= difficulty(puzzle) < level + 0.5


def test_level_1_is_a_first_sum():
    for puzzle in [*batch("find", "add", 1, 6), *batch("missing", "add", 1, 6)]:
        assert len(puzzle.dice) <= 5
        assert len(puzzle.answer[-1].dice) <= 3
        assert puzzle.cards[0].goal <= 12


# Any dice


@pytest.mark.parametrize("kind", KINDS)
def test_tables_keep_to_their_facts(kind):
    for puzzle in td.generate(kind, level="1-3", count=24, seed=1, tables=[6, 7]):
        for card, dice in puzzle.answer:
            operation, goal = puzzle.cards[card]
            assert operation in ("multiply", "divide")
            product, factors = (goal, dice) if operation == "multiply" else (dice[0], (*dice[1:], goal))
            assert any(table in factors and product <= 12 * table for table in (6, 7)), puzzle


@pytest.mark.parametrize("operation", ["multiply", "divide"])
def test_a_table_is_practised_from_end_to_end(operation):
    puzzles = td.generate("find", operation, 1, count=30, seed=1, tables=7)
    products = {max(puzzle.cards[0].goal, *puzzle.answer[-1].dice) for puzzle in puzzles}
    assert products >= set(range(14, 85, 7))


def test_dice_above_six_have_numerals():
    pips, numerals = (td.generate(count=1, seed=1, faces=sides)[0] for sides in (6, 7))
    assert numerals._repr_html_().count("<text") - len(numerals.dice) == pips._repr_html_().count("<text")


@pytest.mark.parametrize("faces", [[1], [7], [200], [1, 2], [1, 200], [199, 200], [2, 3, 5], [1, 50, 100]])
def test_odd_faces_give_a_right_puzzle_or_none(faces, monkeypatch):
    monkeypatch.setattr(generation, "_QUICK_LOOK", generation.TURN)
    asked = [parse_recipe(kind, operation, "all", faces) for kind in KINDS for operation in OPERATIONS]
    found = [puzzle for seed, recipe in enumerate(asked) if (puzzle := one_puzzle(recipe, Chance(seed)))]
    for puzzle in found:
        prove(puzzle.to_dict())
    assert found or len(faces) < 3


# Bounds


def test_too_few_says_how_many_and_what_to_change_and_that_many_can_be_had():
    with pytest.raises(TooFewPuzzles, match=r"other faces, such as 1-12.*another level") as raised:
        td.generate("missing", "divide", 1, count=80, seed=1)
    found = raised.value.found
    assert f"Only {len(found)} such puzzles were found, and you asked for 80." in str(raised.value)
    assert {puzzle.level for puzzle in found} == {1}
    assert len(td.generate("missing", "divide", 1, count=len(found), seed=1)) == len(found) > 10


def test_the_search_finds_nearly_all_of_a_small_supply():
    pools = [pool for pool in subsets([1, 2, 3, 4] * 4) if len(pool) in (3, 4)]
    cards = {(pool, reaches(some, "add")) for pool in pools for some in subsets(pool)}
    levels = [graded("find", pool, (parse_card("add", goal),), (1, 2, 3, 4)).level for pool, goal in cards]
    found = up_to(parse_recipe("find", "add", 1, 4), 5000, seed=1)
    assert 0.97 * levels.count(1) <= sum(len(puzzle.dice) < 5 for puzzle in found) <= levels.count(1)


def test_none_at_all_names_the_levels_that_have_some():
    with pytest.raises(TooFewPuzzles, match=r"^0 such puzzles.*levels 1, 2, 3 and 4 have some"):
        td.generate("find", "divide", 5, count=1, seed=1)


def test_a_hopeless_search_stops_within_its_budget(monkeypatch):
    made, searches = [], generation._searches
    monkeypatch.setattr(generation, "_searches", lambda *given: made.extend(searches(*given)) or made)
    assert len(up_to(parse_recipe("mixed", "all", "all", [7]), 5000, seed=1)) < 5000
    assert sum(search.effort for search in made) < 700_000


def test_the_largest_batch_has_no_repeat():
    puzzles = td.generate("find", "add", 2, count=5000, seed=1)
    assert len({(tuple(sorted(puzzle.dice)), puzzle.cards) for puzzle in puzzles}) == 5000


def test_puzzles_to_avoid_are_avoided():
    recipe = parse_recipe("missing", "add", 1)
    first = {puzzle.identity for puzzle in up_to(recipe, 12, seed=1)}
    second = {puzzle.identity for puzzle in up_to(recipe, 12, seed=1, avoid=first)}
    assert len(first | second) == 24


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"count": 5001}, "from 1 to 5000"),
        ({"count": 0}, "from 1 to 5000"),
        ({"count": 2.5}, "whole number"),
        ({"count": True}, "whole number"),
        ({"kind": "sudoku"}, "one of find, most"),
        ({"kind": []}, "list is empty"),
        ({"level": 6}, "from 1 to 5"),
        ({"level": "4-2"}, "from 1 to 5"),
        ({"level": count(1)}, "too many"),
        ({"operation": "power"}, "not an operation"),
        ({"faces": [0, 1]}, "from 1 to 200"),
        ({"faces": 201}, "from 1 to 200"),
        ({"faces": range(1, 10**12)}, "too many"),
        ({"faces": []}, "needs faces"),
        ({"tables": [21]}, "from 1 to 20"),
        ({"tables": []}, "list is empty"),
        ({"tables": 7, "operation": "add"}, "multiplying and dividing"),
        ({"seed": "tuesday"}, "The seed"),
        ({"language": "xx"}, "en"),
    ],
)
def test_a_bad_request_is_refused_before_any_search(options, cause, monkeypatch):
    monkeypatch.setattr(generation, "up_to", None)
    with pytest.raises(td.TenDiceError, match=cause):
        td.generate(**options)


# Seeds

SEEDED = """
import json, tendice_edu as td
asked = [{}, {"faces": 200}, {"tables": [6, 7]}]
batches = [td.generate("mixed", level="all", count=40, seed=7, **options) for options in asked]
batches.append(td.generate("every", "+", 1, count=80, seed=7))
print(json.dumps([puzzle.to_dict() for batch in batches for puzzle in batch]))
"""
# A change to the generator changes this. A change of platform, Python or hash seed must not.
DIGEST = "ef2d6c2d355f3c96"


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_a_seed_gives_the_same_puzzles_everywhere(hash_seed):
    environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
    printed = subprocess.check_output([sys.executable, "-c", SEEDED], env=environment, text=True).strip()
    assert len(json.loads(printed)) == 200
    assert hashlib.sha256(printed.encode()).hexdigest()[:16] == DIGEST


def test_a_drawn_seed_is_shown_and_repeats_the_batch():
    drawn = td.generate(count=13)
    assert f"13 puzzles, from seed {drawn.seed}. Here are the first 12." in drawn._repr_html_()
    assert td.generate(count=13, seed=drawn.seed) == drawn != td.generate(count=13, seed=drawn.seed + 1)


def test_a_request_may_be_spelt_in_several_ways():
    plain = td.generate("most", ["add", "multiply"], 3, 5, 1, range(1, 13))
    assert td.generate(" MOST ", "×, +", "3", "5", "1", "1-12") == plain
    assert td.generate(["most"], {"Multiply", "+"}, [3], 5, 1, [*range(12, 0, -1), 3]) == plain


def test_the_manuals_examples_of_each_level_are_graded_as_it_says():
    manual = (Path(__file__).parents[2] / "docs/reference/puzzles.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (\d) \| \w+ \| ([\d, ]+) \|.* \| (\d+) \| `(.+)` \|$", manual, re.MULTILINE)
    assert len(rows) == 5
    for level, dice, points, code in rows:
        puzzle = td.from_code(code)
        assert ", ".join(map(str, puzzle.dice)) == dice
        assert Find().work(pool_of(puzzle.dice), puzzle.cards, puzzle.answer) == int(points)
        assert graded("find", puzzle.dice, puzzle.cards, puzzle.faces).level == int(level)
