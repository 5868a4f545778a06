import random
import re

import pytest

import tendice_edu as td
from tendice_edu.arithmetic.facts import BONDS, TABLE_FACTS, product
from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT
from tendice_edu.explanations.explanation import derive
from tendice_edu.puzzles.solutions.solution import solution


def equations(worked):
    return "; ".join(step.written for step in worked.steps)


def products_used(steps):
    return [product(*step.sum.terms) for step in steps if step.sum.operation is MULTIPLY]


@pytest.mark.parametrize(
    ("first", "operation", "second", "expected"),
    [
        (7, MULTIPLY, 8, "5 × 8 = 40; 2 × 8 = 16; 40 + 16 = 56"),
        (9, MULTIPLY, 7, "10 × 7 = 70; 70 − 7 = 63"),
        (12, MULTIPLY, 8, "10 × 8 = 80; 2 × 8 = 16; 80 + 16 = 96"),
        (4, MULTIPLY, 7, "2 × 7 = 14; 2 × 14 = 28"),
        (8, MULTIPLY, 6, "2 × 6 = 12; 2 × 12 = 24; 2 × 24 = 48"),
        (5, MULTIPLY, 8, "10 × 8 = 80; 80 ÷ 2 = 40"),
        (96, DIVIDE, 4, "96 ÷ 2 = 48; 48 ÷ 2 = 24"),
        (70, DIVIDE, 10, "70 ÷ 10 = 7"),
        (93, SUBTRACT, 89, "89 + 1 = 90; 90 + 3 = 93; 3 + 1 = 4"),
        (99, ADD, 46, "46 + 100 = 146; 146 − 1 = 145"),
    ],
)
def test_a_fact_is_derived_as_teachers_do_alone_and_in_a_puzzle(first, operation, second, expected):
    derived = derive(operation, first, second)
    assert equations(derived).startswith(expected)
    goal = derived.steps[-1].sum.result
    assert equations(td.explain([first, second], operation, goal)).startswith(expected)


def test_a_division_asks_for_the_missing_factor():
    assert derive(DIVIDE, 63, 7).steps[0].text.startswith("7 times what makes 63?")
    assert "7 × 9 = 63" in equations(td.explain([63, 7], "divide", 9))
    assert "70 is 7 tens" in str(td.explain([70, 10], "divide", 7))


def test_a_hidden_die_is_reached_by_jumps_and_named_last():
    [explanation] = solution(td.from_code("5WWY-7H9M-W4R")).explanations
    assert equations(explanation).startswith("19 + 1 = 20; 20 + 60 = 80; 80 + 5 = 85; 60 + 5 + 1 = 66")
    assert "66" not in str(explanation).partition("60 + 5 + 1")[0]


def test_every_fact_and_its_inverses_come_out_as_sympy_has_them():
    seen = {}
    for fact in (*TABLE_FACTS, *BONDS):
        inverse = DIVIDE if fact.operation is MULTIPLY else SUBTRACT
        cases = [(inverse, fact.result, *pair) for pair in (fact[1:], fact[:0:-1])]
        for operation, first, second, result in [(*fact, fact.result), *cases]:
            for worked in (derive(operation, first, second), td.explain([first, second], operation, result)):
                assert [step for step in worked.steps if step.role != "check"][-1].sum.result == result
                seen |= {step.written: step for step in worked.steps}
    for written, step in seen.items():
        equation = step.equation
        assert str(equation) == written
        assert equation.lhs.doit() == equation.rhs


@pytest.mark.parametrize("seed", range(0, 12, 2))
def test_a_product_rests_only_on_doubles_tens_and_what_the_child_knows(seed):
    known = frozenset(random.Random(seed).sample(TABLE_FACTS, 1 + 5 * seed))
    for fact in TABLE_FACTS:
        steps = derive(*fact, known).steps
        assert steps[-1].sum.result == fact.result
        for used in products_used(steps):
            assert {2, 10} & {used.small, used.large} or (used in known and used != fact), (fact, used)
        assert all(step.sum.terms[1] == 2 for step in steps if step.sum.operation is DIVIDE)


def test_a_known_neighbour_is_used():
    assert equations(derive(MULTIPLY, 7, 8, [product(7, 7)])) == "7 × 7 = 49; 49 + 7 = 56"
    assert equations(derive(MULTIPLY, 7, 8, [product(8, 8)])) == "8 × 8 = 64; 64 − 8 = 56"


def test_a_table_fact_can_be_printed_with_gaps():
    for fact in TABLE_FACTS:
        derived = derive(*fact)
        assert len(derived.steps) <= 3
        words = " ".join([*(step.text for step in derived.steps), derived.picture.description])
        assert str(fact.result) not in re.findall(r"\d+", words)
