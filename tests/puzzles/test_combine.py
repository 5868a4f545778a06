"""The kind `combine`, against a brute force that knows only its definition."""

import copy
import json
import random
import re
from pathlib import Path

import pytest
import sympy

import tendice_edu as td
from tendice_edu.arithmetic.notation import spoken
from tendice_edu.arithmetic.operations import ADD, ANY, Card
from tendice_edu.arithmetic.parser import MAX_LENGTH
from tendice_edu.cli import main
from tendice_edu.puzzles.codes import layout, spelling
from tendice_edu.puzzles.solutions.solution import explanation_of, solution
from tendice_edu.puzzles.solutions.working import Working
from tests.printing.reading import CODE, Pdf
from tests.puzzles.brute_force import KINDS, prove
from tests.puzzles.combining import every_way, leaves, lists_every_way, read, same_as, trees_of, typed, worth

CLASSIC = td.puzzle([6, 2, 3, 3], ["any 24"], kind="combine")
BATCH = td.generate("combine", level="1-5", count=40, seed=1)
CALCULATION = r"[(\d][\d ()+−×÷]*[\d)]"


def small_puzzles(count):
    """Small dice and goals bring the awkward steps: zeros, ones and equal parts."""
    luck = random.Random(1)
    for _ in range(count):
        yield [luck.randint(1, 4) for _die in range(luck.randint(3, 4))], luck.randint(0, 8)


def test_each_different_way_is_listed_once():
    for dice, goal in [*small_puzzles(50), ([6, 5, 3, 3, 2], 47), ([2, 2, 1, 1, 1], 0), ([9, 1, 1], 24)]:
        if every_way(dice, goal):
            assert lists_every_way(td.puzzle(dice, [f"any {goal}"]).to_dict())
        else:
            with pytest.raises(td.TenDiceError, match=f"cannot make {goal}"):
                td.puzzle(dice, [f"any {goal}"])


def test_any_calculation_is_judged_by_its_steps_and_written_with_only_the_brackets_it_needs():
    luck, puzzle = random.Random(2), td.puzzle([6, 4, 2, 2, 1], ["any 8"])
    allowed = [tree for tree, _made in trees_of(puzzle.dice)]
    for tree in luck.sample(allowed, 150) + [tree for tree in allowed if worth(tree) == 8]:
        verdict = puzzle.check(typed(tree))
        assert (verdict.ok, verdict.value) == (worth(tree) == 8, worth(tree))
        text = str(verdict.equations[0].lhs)
        assert worth(read(text)) == worth(tree)
        assert read(text) in same_as(tree)
        for start in (found.start() for found in re.finditer(r"\(", text)):
            end = next(
                at for at in range(start + 1, 99) if text[start:at].count("(") == text[start:at].count(")")
            )
            assert read(text[:start] + text[start + 1 : end - 1] + text[end:]) not in same_as(tree)


@pytest.mark.parametrize(
    "text",
    [
        "(6 - 2) * (3 + 3)",
        "[6 − 2] x {3+3} = 24",
        "24 = (6–2)(3+3)",
        "6·3+3⋅2=",
        "6X3 + 3×2",
        "（６－２）＊（３＋３）",
        "\u200b6\u00a0✖\ufe0f(3-2+3)\n",
        "2(6+3+3)",
    ],
)
def test_what_children_and_tablets_type_is_read(text):
    assert CLASSIC.check(text).ok


@pytest.mark.parametrize("sign", "/÷:")
def test_every_sign_for_dividing_is_read(sign):
    assert td.puzzle([6, 3, 4], ["any 8"]).check(f"6{sign}3*4").ok


@pytest.mark.parametrize(
    ("text", "reason", "said"),
    [
        (
            "6+3+3*2",
            "order_of_operations",
            "= 9 + 6 = 15. Brackets change the order. Did you mean (6 + 3 + 3) × 2?",
        ),
        ("3+3*6-2", "order_of_operations", "Did you mean (3 + 3) × (6 − 2)?"),
        ("6+3+(3*2)", "too_low", "= 15. That is too low by 9."),
        ("6*3*3*2", "too_high", "too high by 84"),
        ("6*3+3*2=25", "wrong_total", "= 24."),
        ("(6+2)*3", "dice_unused", "That makes 24, but you must use every die. Still to use: 3."),
        ("6*2*2", "die_twice", "used 2 too often"),
        ("6*4", "not_in_pool", "No die shows 4"),
        ("-6+30", "not_in_pool", "No die shows −6"),
        ("1.5*16", "not_in_pool", "No die shows 1.5"),
        ("9" * MAX_LENGTH, "not_in_pool", "No die shows"),
        ("6*(3+(2-3))", "below_zero", "2 − 3 goes below 0"),
        ("3/2*6+3", "remainder", "2 does not go into 3"),
        ("6/(3-3)+2", "divide_by_zero", "6 ÷ 0 has no answer"),
    ],
)
def test_a_wrong_answer_is_diagnosed(text, reason, said):
    verdict = CLASSIC.check(text)
    assert (verdict.ok, verdict.reason) == (False, reason)
    assert said in verdict.message


def test_signs_of_one_rank_go_from_the_left_and_a_fraction_on_the_way_is_refused():
    assert (
        "left to right. So 10 − 3 + 2 = 7 + 2 = 9" in td.puzzle([10, 3, 2], ["any 5"]).check("10-3+2").message
    )
    puzzle = td.puzzle([5, 2, 4], ["any 10"])
    assert (puzzle.check("5/2*4").reason, puzzle.check("5*4/2").reason) == ("remainder", "ok")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "Type a calculation"),
        ("__import__('os')", "cannot read “_”"),
        ("6+\ud800", "cannot read"),
        ("6**2", "Powers"),
        ("6²", "Powers"),
        ("6 2", "sign is missing before “2”"),
        ("6/2(3+3)", "sign is missing"),
        ("6+", "missing at the end"),
        ("(6-2]", "do not match"),
        ("6-2)", "do not match"),
        ("6-2=4, 3+3=6", "one calculation"),
        ("(" * MAX_LENGTH, "missing at the end"),
        ("1+" * 10**6, "too long"),
        (None, "text in quotes"),
    ],
    ids=range(14),
)
def test_unreadable_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(td.TenDiceError, match=cause):
        CLASSIC.check(text)


def test_no_text_gives_any_other_error():
    luck, read_count = random.Random(3), 0
    for _ in range(3000):
        text = "".join(luck.choices("6233623300+-*/+-*/()[] =.x", k=luck.randint(1, 9)))
        try:
            working = Working(CLASSIC).with_calculation(text)
        except td.TenDiceError:
            continue
        read_count += 1
        assert Working.replayed(CLASSIC, json.loads(json.dumps(working.steps))).tries == working.tries
    assert read_count > 200


def test_sympy_shows_it_step_by_step_in_school_order():
    verdict = td.puzzle([6, 5, 4, 3, 2], ["any 24"]).check("(6+5)+((4*(3-2)))", signs="·:")
    assert [str(one.rhs) for one in verdict.equations] == ["6 + 5 + 4 · 1", "6 + 5 + 4", "11 + 4", "15"]
    assert all(one.doit() is sympy.true for one in verdict.equations)
    assert sympy.latex(verdict.equations[0].lhs) == r"6 + 5 + 4 \cdot (3 - 2)"
    assert verdict._repr_html_().count("<math>") == 4
    assert spoken("(6 − 2) × 3") == "open bracket, 6 minus 2, close bracket, times 3"


def test_a_batch_has_every_level_and_its_codes_open_it():
    assert [puzzle.level for puzzle in BATCH] == sorted(8 * [1, 2, 3, 4, 5])
    assert {len(puzzle.dice) for puzzle in BATCH} == {3, 4, 5}
    for puzzle in BATCH:
        prove(puzzle.to_dict())
        assert td.from_code(puzzle.code).to_dict() == copy.deepcopy(puzzle).to_dict() == puzzle.to_dict()
        assert puzzle.level - 0.5 <= puzzle.difficulty < puzzle.level + 0.5
        assert td.puzzle(puzzle.dice, [f"any {puzzle.cards[0].goal}"]).level == puzzle.level


def test_kept_codes_open_the_same_puzzles():
    def apart_from_order(puzzle):
        return puzzle | {"answer": {same_as(read(way["expression"])) for way in puzzle["answer"]}}

    for kept in json.loads((Path(__file__).parent.parent / "samples" / "puzzle-codes-2.json").read_bytes()):
        assert apart_from_order(td.from_code(kept["code"]).to_dict()) == apart_from_order(kept)


@pytest.mark.parametrize(
    ("dice", "cards"),
    [
        ((6, 2, 3), (Card(ADD, 24),)),
        ((6, 2, 3, None), (Card(ANY, 24),)),
        ((6, 2, 3), (Card(ANY, 24), Card(ANY, 11))),
    ],
)
def test_a_code_with_the_wrong_parts_is_a_mistake(dice, cards):
    with pytest.raises(td.TenDiceError, match="has a mistake"):
        td.from_code(
            spelling.spell(layout.pack(layout.Fields("combine", 1, (1, 2, 3, 4, 5, 6), dice, cards)))
        )


def test_a_goal_is_kept_and_the_mix_keeps_to_six_kinds():
    batch = td.generate("combine", level="1-5", count=15, seed=1, goal=24)
    assert {(puzzle.cards, puzzle.level) for puzzle in batch} == {((("any", 24),), n) for n in range(1, 6)}
    assert len(td.generate("combine", goal=100, seed=1)) == 10
    assert {puzzle.kind for puzzle in td.generate("mixed", count=30, seed=1)} == set(KINDS)
    cards = {puzzle.cards[0].operation for puzzle in td.generate("find,combine", "add", count=6, seed=1)}
    assert cards == {"add", "any"}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: td.generate("combine", "add"), "uses every operation"),
        (lambda: td.generate("combine", tables=7), "uses every operation"),
        (lambda: td.generate("find", goal=7), "only for the kind “combine”"),
        (lambda: td.generate("combine", goal=-1), "The goal must be"),
        (lambda: td.generate("combine", goal=99, faces=2), "try another goal"),
        (lambda: td.puzzle([6, 4], ["any 24"]), "3 to 5 dice"),
        (lambda: td.puzzle([6] * 6, ["any 24"]), "3 to 5 dice"),
        (lambda: td.puzzle([6, 4, 1], ["add 11"], kind="combine"), "such as “any 24”"),
        (lambda: td.puzzle([6, 4, 1], ["any 24"], kind="find"), "one operation on each card"),
        (lambda: td.removals([6, 4], "any", 24), "not an operation"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(call, cause):
    with pytest.raises(td.TenDiceError, match=cause):
        call()


def test_hints_lead_to_an_accepted_answer_and_stop_short_of_it():
    small = [td.puzzle(dice, [f"any {goal}"]) for dice, goal in small_puzzles(40) if every_way(dice, goal)]
    for puzzle in [*BATCH, *small]:
        _idea, keeping, last = puzzle.hints
        assert not any(way.expression in hint for way in puzzle.answer for hint in puzzle.hints)
        # A child does the sums that are spelt out, tries each sign on the two numbers left, and ends.
        parts = list(puzzle.dice)

        def take(number, parts=parts):
            return parts.pop(max(at for at, part in enumerate(parts) if worth(part) == number))

        def made(left, sign, right, parts=parts):
            parts.append((take(left), sign, take(right)))

        given = re.findall(r"(\d+ [+−×÷] \d+) = \d", keeping.partition(":")[0] + last)
        for one in given:
            made(*read(one))
        needed, left, right = map(int, re.search(r"makes (\d+) from (\d+) and (\d+)", last).groups())
        made(left, next(sign for sign in "+-*/" if worth((left, sign, right)) == needed), right)
        made(*read(re.search(r": (.*) =", keeping)[1].replace("?", str(needed))))
        [answer] = parts
        assert puzzle.check(typed(answer)).ok


def test_a_solution_of_any_way_works_back_from_the_goal_and_is_true():
    luck = random.Random(4)
    cases = [(puzzle, puzzle.answer[0]) for puzzle in BATCH]
    for dice, goal in small_puzzles(40):
        for way in sorted(
            sorted(map(typed, (one for one in way if worth(one) is not None)))
            for way in every_way(dice, goal)
        )[:3]:
            puzzle = td.puzzle(dice, [f"any {goal}"])
            cases.append((puzzle, Working(puzzle).with_calculation(luck.choice(way)).found[0]))
    for puzzle, way in cases:
        worked, goal = explanation_of(puzzle, way), puzzle.cards[0].goal
        assert way in puzzle.answer
        assert worked.headline == str(worked.equation) == f"{way.expression} = {goal}"
        assert "for the last step" in str(worked)
        assert worked.steps[-1].sum.result == goal
        for left, right in re.findall(
            rf"(?<![?\d] . )({CALCULATION}) = (\d+)", str(worked).replace("  ", ";")
        ):
            assert worth(read(left)) == int(right), worked
        for dice, needed in re.findall(r"So ([\d, and]+) must make (\d+)", str(worked)):
            assert every_way([*map(int, re.findall(r"\d+", dice))], int(needed))
        assert "<svg" in worked.html()


def test_a_dead_end_is_named_only_where_it_is_one():
    [worked] = solution(td.puzzle([5, 6, 2, 4], ["any 16"])).explanations
    assert "The 2 goes into 16, but the other dice cannot make 8." in str(worked)
    assert not every_way([5, 6, 4], 8)
    assert "cannot" not in str(solution(td.puzzle([5, 3, 3], ["any 24"])).explanations[0])


def test_the_key_is_that_of_the_puzzles_on_the_page():
    pdf = Pdf(td.worksheet(kind="combine", level="1-4", count=8, seed=2).pdf)
    pools = [[*map(int, re.findall(r"\d+", one)[1:])] for one in pdf.alternatives if one.startswith("Puzzle")]
    goals = [int(one.split()[-1]) for one in pdf.alternatives if one.startswith("Any signs")][1:]
    opened = [td.from_code(code) for code in CODE.findall(pdf.text)]
    assert [(list(one.dice), one.cards[0].goal) for one in opened] == list(zip(pools, goals, strict=True))
    assert len(pools) == 8
    for dice, goal, entry in zip(pools, goals, pdf.answers()[0], strict=True):
        trees = [read(left) for left in re.findall(rf"({CALCULATION}) ?= ?{goal}\b", entry)]
        assert all(worth(tree) == goal and sorted(leaves(tree)) == sorted(dice) for tree in trees)
        more = sum(map(int, re.findall(r"(\d+) more ways", entry)))
        assert len(set(map(same_as, trees))) + more == len(every_way(dice, goal))


def test_the_command_lists_and_shows_it(capsys):
    main(
        [
            "puzzles",
            "--kind",
            "combine",
            "--goal",
            "24",
            "--count",
            "2",
            "--seed",
            "1",
            "--json",
            "--language",
            "de",
        ]
    )
    first, _second = json.loads(capsys.readouterr().out)
    assert first["cards"] == [{"operation": "any", "goal": 24}]
    assert lists_every_way(first)
    main(["show", first["code"]])
    assert f"{first['answer'][0]['expression']} = 24" in capsys.readouterr().out
