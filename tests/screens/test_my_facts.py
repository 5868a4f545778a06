"""The child's grid, "My progress", and practice that a teacher has set."""

import os
import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest

import tendice_edu as td
from benchmarks.facts import ALL_TABLES, coach_of, moments, practise
from benchmarks.simulated_learners import HARD_PAIRS, FactLearner, HalfLife, Simulated
from tendice_edu import storage
from tendice_edu.chance import Chance
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.coach.table_order import ENGLAND, TableOrder
from tendice_edu.learners.report.sources import gather
from tendice_edu.learners.store.learner import Learner
from tendice_edu.learners.store.records import Focus, Profile, Task, lines_of
from tendice_edu.learners.store.register import Register
from tendice_edu.screens.practice import practice
from tendice_edu.screens.practice.order_form import TableOrderForm
from tendice_edu.workspace import Workspace
from tests.learners.made_up import attempt, enrol
from tests.learners.screens import Visit
from tests.printing.reading import Pdf


@pytest.fixture(autouse=True)
def _quick_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _descriptor: None)


def squares(visit):
    found = re.findall(r'aria-label="(\d+ . \d+) = \d+\. ([^"]+)"', visit.session.page["html"])
    return dict(found)


def knowing(table, others=range(2, 13)):
    return [attempt("multiply", dice=(max(table, other), min(table, other))) for other in [*others] * 2]


def upload(visit, content):
    visit.session.receive(
        {"action": "load", "step": visit.session.page["step"], "file": "a.jsonl"}, [content]
    )
    assert not visit.session.failures
    return visit


def test_both_orders_of_a_fact_fill_together_and_bonds_are_there_too():
    enrol(None, "Ada", [*knowing(7, [8]), attempt("divide", False, dice=(54, 6)), attempt("subtract")])
    visit = Visit(practice, "Ada").tap("my_facts").reloaded()
    shown = squares(visit)
    assert len(shown) == 121
    assert {fact: state for fact, state in shown.items() if state != "Not met yet"} == {
        "7 × 8": "I know it",
        "8 × 7": "I know it",
        "6 × 9": "I am learning it",
        "9 × 6": "I am learning it",
    }
    assert "that you know: 1 of 66" in visit.text
    bonds = squares(visit.tap("show:add"))
    assert bonds["4 + 2"] == bonds["2 + 4"] == "I am learning it"
    assert ("1 + 19" in bonds, "2 + 19" in bonds) == (True, False)


@pytest.mark.parametrize(("tab", "square", "key"), [("multiply", "8:7", "7 × 8"), ("add", "1:1", "1 + 1")])
def test_a_tapped_square_is_taught_and_tried_but_not_yet_called_known(tab, square, key):
    visit = Visit(practice, "Ada", seed=1, tables=[2]).tap("my_facts", f"show:{tab}", f"learn:{square}")
    assert "td-explanation" in visit.session.page["html"]
    visit.tap("try_it").solve().tap("next").solve().tap("back")
    assert [one.correct for one in td.Coach("Ada").attempts] == [True, True]
    assert td.Coach("Ada").facts == {key: "learning"}
    assert squares(visit)[key] == "I am learning it"


def water_in(visit, square):
    (button,) = re.findall(rf'<button[^>]*"learn:{square}"[^>]*>', visit.session.page["html"])
    return int(re.search(r"--td-depth: (\d+)%", button)[1])


def test_the_water_follows_the_evidence_and_a_lesson_says_what_it_did():
    def lesson():
        return visit.tap("learn:8:7", "try_it").solve().tap("next").solve().tap("back").text

    enrol(None, "Ada", [attempt("multiply", False, dice=(8, 7))])
    visit = Visit(practice, "Ada", seed=1).tap("my_facts")
    for _ in range(2):
        before = water_in(visit, "8:7")
        assert "The water in 7\xa0×\xa08 has risen" in lesson()
        assert before < water_in(visit, "8:7") == water_in(visit, "7:8") < 100
    before = water_in(visit, "8:7")
    assert "You got 7\xa0×\xa08 right" in lesson()
    assert water_in(visit, "8:7") == before
    assert "Good try" in visit.tap("learn:8:7", "try_it").slip().solve().tap("back").text
    assert "Good try" not in visit.tap("learn:8:7", "back").text


def test_the_summary_names_a_filled_square_and_leads_to_it():
    enrol(None, "Ada", knowing(7)[:11])
    visit = Visit(practice, "Ada", seed=1, tables=[7], count=1).tap("start").solve().tap("next")
    named = re.search(r"You filled the square for (.+?)\.", visit.text)[1].replace("\xa0", " ")
    assert squares(visit.tap("my_facts"))[named] == "I know it"


def test_a_child_who_lacks_the_hard_facts_is_taught_them_and_shown_as_knowing_them():
    child = FactLearner(Simulated("load", 4.6), HARD_PAIRS, HalfLife)
    with coach_of(1, tables=ALL_TABLES) as coach:
        practise(coach, child, Chance(1), moments())
        shown = squares(Visit(practice, "Ada", folder=coach.path.parent).tap("my_facts"))
        (reported,) = gather([coach.path.parent]).learners
    hard = [f"{small} × {large}" for small, large in HARD_PAIRS]
    known = {fact for fact in hard if shown[fact] == "I know it"}
    assert child.retained(31) > 8
    assert len(known) >= 9
    assert {fact for fact in hard if reported.mastery.facts[fact] == "known"} == known


def test_my_progress_says_what_has_grown_and_gives_a_certificate_for_a_finished_table_only():
    name = "Zoë #[$x$] <b>"
    lately = [replace(one, time=datetime.now(UTC)) for one in knowing(7, [12])]
    enrol(None, name, [*knowing(7, range(2, 12)), *knowing(3, range(2, 12)), *lately])
    visit = Visit(practice, name).tap("my_progress")
    assert "New in the last week: 7\xa0×\xa012." in visit.text
    assert [action for action in visit.session.ui.offers if "certificate" in action] == ["certificate:7"]
    (file,) = visit.session.receive({"action": "certificate:7", "step": visit.session.page["step"]})
    (page,) = Pdf(file.content).texts
    assert all(words in page for words in (name, "knows the whole 7 times table", "12 × 7 = 84"))
    today = datetime.now()
    assert f"{today.day} {today:%B %Y}" in page


def test_the_site_names_no_path(monkeypatch, home):
    visit = Visit(practice, "Ada")
    assert str(home) in visit.tap("my_progress").text
    visit.tap("back")
    with monkeypatch.context() as patch:
        patch.setattr(storage, "IN_A_BROWSER", True)
        assert "only in this browser" in visit.tap("my_progress").text
    assert str(home) not in visit.text


def test_assigned_practice_is_one_set_whose_summary_keeps_help_apart():
    def assigned(ui):
        ui.recorder.task = Task("abc", "Monday’s work", 3)
        return practice(ui, "Bo", folder=teacher.class_folder, count=3, seed=1)

    teacher = Workspace.of_user()
    (bo,) = Register(teacher).add(["Bo"])
    visit = Visit(assigned).solve().tap("next", "hint").reloaded().solve().tap("next")
    visit = visit.slip().solve().tap("next")
    for page in (visit, Visit(assigned)):
        assert re.search("1 Right at the first go, unaided1 Right with help.*1 Wrong at first", page.text)
        assert not page.session.ui.offers
    kept = Learner.signed_in(teacher.of_pupil(bo.id, "Bo")).journal.attempts
    assert [(one.task.id, one.place) for one in kept] == [("abc", 0), ("abc", 1), ("abc", 2)]


def test_a_pupil_cannot_load_a_classmates_file_but_can_load_their_own_from_the_site():
    teacher = Workspace.of_user()
    ada, bo, _cy = (teacher.of_pupil(one.id, one.name) for one in Register(teacher).add(["Ada", "Bo", "Cy"]))
    hers, his = Learner.signed_in(ada).journal, Learner.signed_in(bo).journal
    hers.add([attempt(), attempt()])
    his.add([attempt()])
    visit = Visit(practice, workspace=bo).tap("my_progress")
    for header, records in (
        (hers.profile, hers.records),
        (his.profile, hers.records),
        (Profile("edited", "Bo", Focus()), [*hers.records, attempt()]),
        (None, hers.records),
        (Profile("site", "cy", Focus()), [attempt()]),
    ):
        assert "someone else’s" in upload(visit, lines_of(header, records)).text
        assert not visit.offers("answer:True")
    upload(visit, lines_of(Profile("site", "Bobby", Focus()), [attempt()])).tap("answer:True")
    assert "here already" in upload(visit, Learner.signed_in(bo).journal.export()).text
    assert len(Learner.signed_in(bo).journal.attempts) == 2


def test_a_teacher_taps_the_tables_into_a_new_order(tmp_path):
    visit, order = Visit(TableOrderForm, Classroom(tmp_path)), TableOrder(Classroom(tmp_path))
    visit.tap("change_order", "teach_next:9", "teach_next:3", "teach_next:7", "teach_next:3", "save_order")
    assert order.read() == (9, 7, 2, 5, 10, 3, 4, 8, 6, 11, 12)
    assert "9, 7, 2, 5" in visit.text
    visit.tap("change_order", "usual_order")
    assert order.read() == ENGLAND
