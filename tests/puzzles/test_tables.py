"""One times table at every level, and puzzles around one fact. Brute force says what a puzzle needs."""

from itertools import pairwise
from statistics import geometric_mean

import pytest

import tendice_edu as td
from tendice_edu.arithmetic.facts import FACTS
from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT
from tendice_edu.arithmetic.solver import Removal
from tendice_edu.chance import Chance
from tendice_edu.puzzles.generator.batch import one_puzzle
from tendice_edu.puzzles.generator.recipe import parse_recipe, parse_tables
from tendice_edu.puzzles.needs import needed_facts
from tendice_edu.screens.play import play
from tests.learners.screens import Visit
from tests.oracle import all_removals
from tests.puzzles.brute_force import LEVELS, prove
from tests.puzzles.plodder import sums_worked


@pytest.mark.parametrize("operation", ["multiply", "divide"])
def test_a_table_is_needed_at_every_level_and_each_level_takes_more_work(operation):
    work = []
    for level in LEVELS:
        batches = {
            table: td.generate("find", operation, level, 22, table, tables=table) for table in (2, 7, 12)
        }
        for table, puzzles in batches.items():
            assert all(table in fact[1:] for (fact,) in map(needed_facts, puzzles))
            assert len(set(map(needed_facts, puzzles))) >= 10
            [way] = all_removals(puzzles[0].dice, *puzzles[0].cards[0])
            assert len(way) == 2
            assert td.from_code(puzzles[0].code) == puzzles[0]
        work.append(geometric_mean(sums_worked(it.to_dict()) for some in batches.values() for it in some))
    assert all(harder > 1.1 * easier for easier, harder in pairwise(work)), work


@pytest.mark.parametrize(
    "options",
    [{"tables": 1}, {"tables": 19}, {"tables": 3, "faces": 6}, {"tables": 5, "operation": "add,multiply"}],
)
def test_odd_tables_and_faces_still_give_right_puzzles(options):
    for puzzle in td.generate(level="1-3", count=9, seed=1, **options):
        prove(puzzle.to_dict())


@pytest.mark.parametrize("kind", ["find", "missing"])
def test_any_fact_can_be_planted_either_way_round_at_any_level(kind):
    for seed, fact in enumerate(list(FACTS.values())[:: 1 if kind == "find" else 4]):
        level = LEVELS[seed % len(LEVELS)]
        inverse = {ADD: SUBTRACT, MULTIPLY: DIVIDE}[fact.operation]
        for removal in (
            Removal((fact.large, fact.small), fact.operation, fact.result),
            Removal((fact.result, fact.small), inverse, fact.large),
            Removal((fact.result, fact.large), inverse, fact.small),
        ):
            puzzle = one_puzzle(parse_recipe(kind, level=level), Chance(seed), fact=removal)
            assert (needed_facts(puzzle), puzzle.answer) == ((fact,), ((0, removal.dice),))
            # Few dice can lie beside a small subtraction without making it too.
            assert abs(puzzle.level - level) <= (kind == "missing") or removal.operation is SUBTRACT


@pytest.mark.parametrize(
    "typed",
    [
        "6 and 7",
        "6 et 7",
        "6 y 7",
        "6 und 7",
        "6 & 7",
        "6s, 7’s",
        "6-7",
        "6 to 7",
        "x6 ×7",
        "the 6 AND 7 tables",
    ],
)
def test_tables_are_read_as_teachers_type_them(typed):
    assert parse_tables(typed) == parse_recipe(tables=typed).tables == (6, 7)


@pytest.mark.parametrize("typed", ["and", "x", "six", "6 or so", "9-6", "6.5", "-7", "7 " * 1000])
def test_what_names_no_table_is_refused(typed):
    with pytest.raises(td.TenDiceError, match="table"):
        parse_tables(typed)


def test_the_chooser_opens_a_table_from_its_row_of_buttons():
    text = Visit(play).tap("open_pack:table-7").text
    assert "The 7 times table" in text
    assert "Puzzle 1 of 22" in text
