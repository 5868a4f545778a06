"""The state of each fact: what is evidence of it, and how the coach teaches it."""

import json
import os
import random
import shutil
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import fsrs
import pytest

import tendice_edu as td
from benchmarks.facts import ALL_TABLES, coach_of, moments, most_of_one_goal, practise, states_of
from benchmarks.simulated_learners import HARD_PAIRS, TABLE_PAIRS, FactLearner, Simulated, pair_in
from tendice_edu.arithmetic.operations import MULTIPLY, Card
from tendice_edu.chance import Chance
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.coach.evidence import evidence_in
from tendice_edu.learners.coach.mastery import Mastery, known_facts, mastery_of
from tendice_edu.learners.coach.memory import Evidence, Memory
from tendice_edu.learners.coach.table_order import ENGLAND, TableOrder
from tendice_edu.learners.recording import attempt_at, attempt_of, recall_of
from tendice_edu.learners.report.findings import class_facts
from tendice_edu.learners.report.summary import Focus, summarise
from tendice_edu.learners.store.progress import read_progress
from tendice_edu.learners.store.records import Ending, Occasion, Task, lines_of
from tendice_edu.learners.store.register import Register
from tendice_edu.puzzles.puzzle import graded
from tendice_edu.puzzles.solutions.working import Working
from tendice_edu.workspace import Workspace
from tests.learners.made_up import attempt, enrol, steady
from tests.oracle import all_removals

SAMPLES = Path(__file__).parent.parent / "samples"
MONDAY = datetime(2025, 9, 1, 9, tzinfo=UTC)
SURE, RIGHT, HELPED, DOUBT, WRONG = Evidence


@pytest.fixture(autouse=True)
def _quick_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _descriptor: None)


def remembered(*evidence):
    memory = Memory()
    for day, one in enumerate(evidence):
        memory.learn("chat", one, MONDAY + timedelta(days=day))
    return memory


def shown_by(record):
    return {fact.key: evidence for fact, evidence in evidence_in(record).items()}


@pytest.mark.parametrize(
    ("evidence", "state"),
    [
        ([RIGHT], "learning"),
        ([RIGHT, RIGHT], "known"),
        ([SURE], "known"),
        ([HELPED] * 20, "learning"),
        ([WRONG, SURE], "learning"),
        ([WRONG, RIGHT, RIGHT], "learning"),
        ([WRONG, RIGHT, RIGHT, RIGHT], "known"),
        ([RIGHT] * 20 + [WRONG], "learning"),
        ([RIGHT] * 20 + [WRONG, RIGHT], "known"),
        ([RIGHT] * 3 + [DOUBT], "known"),
    ],
)
def test_what_makes_a_key_known(evidence, state):
    assert remembered(*evidence).states() == {"chat": state}


def test_a_miss_never_raises_anything_and_no_luck_is_drawn():
    chance, history, luck = Chance(1), [RIGHT], random.getstate()
    for _ in range(60):
        before = remembered(*history).traces["chat"]
        for miss in (DOUBT, WRONG):
            after = remembered(*history, miss).traces["chat"]
            assert after.score <= before.score
            assert after.stability <= before.stability
        history.append(chance.choice([*Evidence]))
    assert random.getstate() == luck


def test_stability_is_what_fsrs_itself_gives():
    scheduler, card = fsrs.Scheduler(enable_fuzzing=False), fsrs.Card(1)
    for day, grade in enumerate(["Good", "Again", "Hard", "Good", "Good"]):
        card, _log = scheduler.review_card(card, fsrs.Rating[grade], MONDAY + timedelta(days=day))
    stability = remembered(RIGHT, WRONG, HELPED, RIGHT, RIGHT).traces["chat"].stability
    assert stability == pytest.approx(card.stability, rel=0.05)


def test_a_fact_that_could_be_avoided_counts_only_when_it_was_used():
    puzzle, occasion = td.from_code("4HKN-PKD8-WKPD-N6X"), Occasion("a", "code")
    assert {(28, 7), (4, 1)} <= {answer.dice for answer in puzzle.answer}
    for correct in (True, False):
        assert shown_by(attempt_at(puzzle, occasion, correct=correct)) == {}
    for dice, shown in (((4, 1), {}), ((28, 7), {"4 × 7": RIGHT})):
        working = Working(puzzle).with_dice(map(puzzle.dice.index, dice))
        assert shown_by(attempt_of(working, occasion)) == shown


def test_what_an_old_attempt_needed_agrees_with_brute_force():
    puzzles = td.generate("find", ["multiply", "divide"], [1, 2], count=80, seed=1, faces=12)
    needs = Counter()
    for puzzle in puzzles:
        pairs = {pair_in(puzzle.cards[0], dice) for dice in all_removals(puzzle.dice, *puzzle.cards[0])}
        expected = {"{} × {}".format(*pair): WRONG for pair in pairs if pair and len(pairs) == 1}
        assert shown_by(attempt_at(puzzle, Occasion("a", "paper"), correct=False)) == expected
        needs[bool(expected)] += 1
    assert min(needs[True], needs[False]) > 10


def test_hints_slips_of_rule_and_running_out_of_time_weaken_the_evidence():
    def after(goal, *steps):
        puzzle = graded("find", (8, 7, 6, 4, 12), (Card(MULTIPLY, goal),), tuple(range(1, 13)))
        return shown_by(attempt_of(Working.replayed(puzzle, steps), Occasion("a", "puzzles")))

    def typed(ending, *wrong, topic="facts"):
        items = [("7 × 8", ending is Ending.SOLVED)]
        return shown_by(recall_of(Occasion("a", "check"), topic, "7 × 8", "56", items, ending, wrong))

    assert after(56, "hint", (0, 0, 1)) == {"7 × 8": HELPED}
    assert after(56, (0, 0, 2), (0, 0, 1)) == {"7 × 8": WRONG}
    assert after(56, (0, 0), (0, 0, 1)) == {"7 × 8": DOUBT}
    assert after(48, (0, 1, 2)) == {"6 × 7": DOUBT}
    assert typed(Ending.SOLVED) == {"7 × 8": SURE}
    assert (typed(Ending.SHOWN), typed(Ending.SHOWN, "54")) == ({"7 × 8": DOUBT}, {"7 × 8": WRONG})
    assert typed(Ending.SOLVED, topic="fr") == {}


def test_a_true_removal_that_was_not_the_largest_counts_against_no_fact():
    puzzle = td.puzzle([10, 7, 1, 3], ["multiply 70"], "most")
    short, wrong = (
        attempt_of(Working.replayed(puzzle, [(0, *first), (0, 0, 1, 2)]), Occasion("a", "puzzles"))
        for first in ((0, 1), (0, 3))
    )
    assert (shown_by(short), shown_by(wrong)) == ({}, {"7 × 10": DOUBT})
    for record, misses in ((short, 0), (wrong, 1)):
        summary = summarise("Cleo", [record], Focus())
        assert (summary.tables[7].wrong, len(summary.missed_facts)) == (misses, misses)
    assert [str(one).split() for one in class_facts([summary]).findings] == [["7", "×", "10", "(Cleo)"]]


@pytest.mark.parametrize("steps", [((9, 0, 1),), ((0, 0, 99),), ((0, "a", None),), ((0, [], {}), 5, "x")])
def test_steps_that_point_nowhere_are_passed_over(steps):
    assert shown_by(replace(attempt("multiply"), steps=steps)) == {"7 × 8": RIGHT}


def test_both_versions_of_the_progress_file_count():
    coach = td.Coach("Zoë")
    coach.merge(SAMPLES / "progress-1.jsonl")
    assert coach.facts == {"7 × 8": "learning", "3 + 4": "learning"}
    content = (SAMPLES / "progress-2.jsonl").read_bytes()
    progress = read_progress(content, "sample")
    assert [(one.source, one.outcome, one.revision) for one in progress.known.values()] == [
        ("puzzles", "wrong", 1),
        ("paper", "unaided", 0),
        ("tables-check", "unaided", 0),
        ("word-puzzles", "helped", 0),
    ]
    assert progress.attempts[0].task == Task("9c1d2e3f", "The 7s", 12)
    assert Mastery(progress.counted).facts == {"6 × 7": "known", "7 × 8": "learning", "3 + 4": "learning"}
    assert set(lines_of(progress.profile, progress.known.values()).splitlines()) < set(content.splitlines())


def test_a_corrected_or_withdrawn_mark_is_followed():
    marks = [attempt("multiply"), attempt("multiply"), attempt("add")]
    journal = enrol(None, "Ada", marks)
    assert {fact.key for fact in known_facts(journal)} == {"7 × 8"}
    journal.record(replace(marks[1], correct=False, ending=Ending.SHOWN))
    assert [fact.key for fact in mastery_of(journal).tricky()] == ["7 × 8"]
    journal.record(replace(marks[2], correct=False, ending=Ending.OPEN))
    assert mastery_of(journal).facts == {"7 × 8": "learning"}
    assert mastery_of(journal).dump() == Mastery(journal.records).dump()


def test_a_dump_carries_on_where_it_was():
    history = steady(3)
    resumed = Mastery.load(json.loads(json.dumps(Mastery(history[:21]).dump())))
    for record in history[21:]:
        resumed.learn(record)
    assert resumed.dump() == Mastery(history).dump()


def tables_met(coach, count):
    puzzles = []
    for _ in range(count):
        coach.record(puzzle := coach.next_puzzle(), True)
        puzzles.append(puzzle)
    return [pair_in(puzzle.cards[0], puzzle.answer[0].dice) for puzzle in puzzles]


def test_a_class_meets_the_tables_in_its_teachers_order(tmp_path):
    teacher = Workspace.of_user()
    Register(teacher).add(["Bo"])
    for folder in (tmp_path, teacher.class_folder):
        order = TableOrder(Classroom(folder))
        assert order.read() == ENGLAND
        order.keep([9, 7])
        met = Counter(
            table for pair in tables_met(td.Coach("Bo", folder, 1, tables="2-12"), 5) for table in pair or ()
        )
        assert met.most_common(1)[0][0] == 9
        shutil.copy(SAMPLES / "table-order-1.json", order.path)
        assert order.read()[:3] == (10, 2, 7)


@pytest.mark.parametrize("tables", ["[13]", "7", '["7"]', "[[7]]", "["])
def test_a_damaged_order_is_reported_and_stops_nobody(tmp_path, tables):
    order = TableOrder(Classroom(tmp_path))
    order.keep([7])
    order.path.write_text(order.path.read_text().replace("[7]", tables))
    coach = td.Coach("Bo", tmp_path, 1)
    assert coach.next_puzzle().level <= 2
    assert ["table-order.json" in problem for problem in coach.problems] == [True]


def test_one_table_is_worked_through_and_known_tables_are_skipped():
    sevens = td.Coach("Ada", seed=1, tables=[7])
    tables_met(sevens, 14)
    assert len(sevens.facts) == 11
    tables_met(sevens, 24)
    assert sevens.facts == {f"{min(7, other)} × {max(7, other)}": "known" for other in range(2, 13)}
    assert {*tables_met(td.Coach("Bo", seed=1, tables=ALL_TABLES), 45)} & {
        (6, 6),
        (6, 7),
        (6, 9),
        (7, 7),
        (7, 9),
    }


def test_a_child_who_lacks_the_hard_facts_is_found_in_one_sitting():
    child = FactLearner(Simulated("load", 4.6), HARD_PAIRS)
    with coach_of(1, tables=ALL_TABLES) as coach:
        puzzles = practise(coach, child, Chance(1), moments(one_sitting=True))
        assert len(child.met) >= 62
        assert states_of(coach, HARD_PAIRS)["learning"] >= 9
        assert states_of(coach, {*TABLE_PAIRS} - {*HARD_PAIRS})["known"] >= 40
        assert most_of_one_goal(puzzles) <= 12
        assert min(coach.ratings["multiply"], coach.ratings["divide"]) > 3.5
        assert not Mastery(coach.attempts).is_fluent


@pytest.mark.parametrize("dice", [(8, 7), (12, 8, 3), (2, 1)])
def test_a_worked_example_is_like_what_was_missed_and_never_trivial(dice):
    enrol(None, "Ada", [*steady(2), *(attempt("multiply", False, 3, dice=dice) for _ in range(3))])
    coach = td.Coach("Ada", seed=1)
    example = coach.worked_example(puzzle := coach.next_puzzle())
    shown = min((answer.dice for answer in example.answer), key=len)
    assert example.cards != puzzle.cards
    assert example.cards[0].operation == "multiply"
    assert 1 not in shown if 1 in dice else shown == dice


def test_puzzles_taken_for_a_sheet_ask_different_facts():
    enrol(None, "Ada", [attempt("multiply", False, dice=(7, 6)), *steady(3, rounds=5)])
    coach = td.Coach("Ada", seed=1, tables=[6, 7])
    puzzles = [coach.next_puzzle() for _ in range(12)]
    asked = Counter(pair_in(puzzle.cards[0], puzzle.answer[0].dice) for puzzle in puzzles)
    assert asked[6, 7] == 1
    assert len(asked) >= 11
