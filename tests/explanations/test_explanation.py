import random
import re
import subprocess
import sys
from itertools import combinations_with_replacement
from xml.etree import ElementTree

import pytest
import sympy

import tendice_edu as td
from tests import oracle


def some_removals(operation):
    luck = random.Random(3)
    pools = [dice for size in (2, 3, 4) for dice in combinations_with_replacement(range(1, 7), size)]
    pools += [[luck.randint(1, top) for _ in range(luck.randint(2, 6))] for top in (12, 30, 200) * 25]
    pools += [
        [luck.randint(1, 20) * first * second, first, second] for first in (1, 2, 3) for second in (2, 3)
    ]
    goals = ((dice, oracle.reaches(dice, operation)) for dice in [*pools, [1] * 16, [6] * 16])
    return [(dice, goal) for dice, goal in goals if goal is not None and goal <= 1_000_000]


@pytest.mark.parametrize("operation", ["add", "subtract", "multiply", "divide"])
def test_every_equation_is_true_unevaluated_and_in_school_notation(operation):
    for dice, goal in some_removals(operation):
        explanation = td.explain(dice, operation, goal)
        lines = str(explanation).splitlines()
        assert lines[0] == str(explanation.equation)
        assert [int(number) for number in re.findall(r"\d+", lines[0])] == [*sorted(dice, reverse=True), goal]
        assert len(lines) == 1 + len(explanation.steps)
        assert re.fullmatch("fw*c?", "".join(step.role[0] for step in explanation.steps))
        assert [step for step in explanation.steps if step.role != "check"][-1].equation.rhs == goal
        assert ElementTree.fromstring(explanation.picture()).get("aria-label")
        for step in explanation.steps:
            equation = step.equation
            assert isinstance(equation, sympy.Eq)
            assert not equation.lhs.is_Number
            assert equation.lhs.doit() == equation.rhs >= 0
            assert re.fullmatch(r"\d+( [+−×÷] \d+)+ = \d+", str(equation))
            assert str(equation) == step.written
            assert not re.search(r"[{}]|-\d|\d\.\d", step.text)
            assert max(len(sentence.split()) for sentence in re.split("[.?:] ", step.text)) <= 18, step


@pytest.mark.parametrize(
    ("dice", "operation", "goal", "strategy", "first_sum"),
    [
        ([6, 5, 4], "add", 15, "Make ten", "6 + 4 = 10"),
        ([4, 3, 3], "add", 10, "Doubles", "3 + 3 = 6"),
        ([5, 6], "add", 11, "Near doubles", "5 + 5 = 10"),
        ([4, 4, 4, 4], "add", 16, "Equal groups", "4 + 4 + 4 = 12"),
        ([2, 6], "add", 8, "Counting on", "6 + 2 = 8"),
        ([10, 9], "add", 19, "Tens and ones", "10 + 9 = 19"),
        ([6, 2, 1], "subtract", 3, "Taking away the total", "6 − 3 = 3"),
        ([5, 2, 2], "multiply", 20, "Factor pairs", "5 × 4 = 20"),
        ([7, 6], "multiply", 42, "One group more", "5 × 7 = 35"),
        ([6, 2], "divide", 3, "Halving", "6 ÷ 2 = 3"),
    ],
)
def test_the_friendliest_order_is_chosen_and_named(dice, operation, goal, strategy, first_sum):
    explanation = td.explain(dice, operation, goal)
    assert (explanation.strategy, explanation.steps[0].written) == (strategy, first_sum)
    assert strategy in str(explanation)
    assert strategy in explanation._repr_html_()


def test_sympy_prints_no_fraction_and_no_negative_number():
    assert sympy.latex(td.explain([6, 3, 1], "/", 2).equation) == r"6 \div 3 \div 1 = 2"
    assert sympy.pretty(td.explain([1, 2, 6], "-", 3).equation) == "6 − 2 − 1 = 3"
    mathml = sympy.mathml(td.explain([3, 4], "x", 12).equation, printer="presentation")
    assert list(ElementTree.fromstring(mathml).itertext()) == ["4", "×", "3", "=", "12"]


def test_an_equation_keeps_the_signs_that_it_was_made_with():
    german, english = td.explain([6, 3], ":", 2, language="de"), td.explain([6, 3], ":", 2)
    equations = [german.equation, english.equation, td.explain([6, 3], ":", 2, signs="/").equation]
    assert list(map(str, equations)) == ["6 : 3 = 2", "6 ÷ 3 = 2", "6 / 3 = 2"]
    assert [step.written for step in german.steps[-2:]] == ["3 · 2 = 6", "6 : 3 = 2"]


@pytest.mark.parametrize(
    ("dice", "operation", "goal", "label", "circles"),
    [
        ([6, 5, 2], "add", 13, "Ten frames with 6, 5 and 2 counters: 13 in all.", 13),
        ([30, 12], "add", 42, "A number line from 30 to 42. Jumps: +10, +2.", 3),
        ([99, 46], "add", 145, "A number line from 46 to 145. Jumps: +100, −1.", 3),
        ([93, 89], "subtract", 4, "A number line from 89 to 93. Jumps: +1, +3.", 3),
        ([6, 2, 1], "subtract", 3, "A bar model: 6 is split into 2 + 1 + 3.", 0),
        ([8, 7], "multiply", 56, "An array of 7 rows of 8, split into 5 × 8 and 2 × 8.", 56),
        ([9, 7], "multiply", 63, "An array of 10 rows of 7, with 1 of the rows crossed out.", 70),
        ([63, 7], "divide", 9, "A fact family: 63 at the top, and 9 × 7 below.", 0),
        ([18, 3, 2], "divide", 3, "Arrows through 18, 9 and 3, marked ÷ 2 and ÷ 3.", 0),
    ],
)
def test_the_picture_shows_the_steps(dice, operation, goal, label, circles):
    for paper in (False, True):
        picture = ElementTree.fromstring(td.explain(dice, operation, goal).picture(paper))
        assert picture.get("aria-label") == label
        assert len(picture.findall("{*}circle")) == circles


def test_dice_that_are_no_removal_are_not_explained():
    with pytest.raises(td.TenDiceError, match="too high by 2"):
        td.explain([6, 3], "add", 7)


def test_sympy_is_loaded_only_for_an_equation():
    script = (
        "import sys, tendice_edu as td; td.explain([4, 3], '+', 7).html(); sys.exit('sympy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_removal_is_explained_by_itself_and_none_says_why_not():
    assert str(td.explain(td.best_removal([6, 3, 2], "add", 9))) == str(td.explain([6, 3], "add", 9))
    with pytest.raises(td.TenDiceError, match="no removal"):
        td.explain(td.best_removal([6, 3, 2], "add", 99))
    with pytest.raises(td.TenDiceError, match="operation and the goal"):
        td.explain([6, 3])
