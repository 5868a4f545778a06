"""A handed-in file finds its pupil, is kept once, and is never given to the wrong Sam."""

from dataclasses import replace

import pytest

import tendice_edu as td
from tendice_edu import storage
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.report.sources import gather
from tendice_edu.learners.store.records import Focus, Profile, Task, lines_of, new_id
from tendice_edu.learners.store.register import Register
from tendice_edu.screens.class_report import class_report
from tendice_edu.workspace import Workspace
from tests.learners.made_up import attempt, enrol
from tests.learners.screens import Visit


def file_of(name, records, learner_id=None):
    return lines_of(Profile(learner_id or new_id(), name, Focus()), records)


def hand_in(visit, *files):
    for content in files:
        visit.session.receive(
            {"action": "hand_in", "step": visit.session.page["step"], "file": "work.jsonl"}, [content]
        )
        assert not visit.session.failures, visit.session.failures
    return visit


def counts(folder):
    return {one.name: one.total.tried for one in gather([folder]).learners}


@pytest.fixture(params=["folder", "served"])
def teacher(request):
    """A class of Ada, Sam and Sam B."""
    workspace, names = Workspace.of_user(), ["Ada", "Sam", "Sam B"]
    if request.param == "served":
        Register(workspace := workspace.in_class("")).add(names)
    else:
        for name in names:
            enrol(None, name, [])
    return workspace


def learner(teacher, place):
    classroom = Classroom.of(teacher)
    return classroom.learner(classroom.members()[place])


def test_a_file_is_matched_by_name_and_kept_once(teacher):
    work = [attempt(), attempt()]
    visit = hand_in(Visit(class_report, workspace=teacher), file_of("ADA", work[:1], "home"))
    assert "1 new answer is kept for Ada" in visit.text
    hand_in(visit, *[file_of("Addie", work, "home") + b'{"torn'] * 2)
    assert "1 damaged line" in visit.text
    assert "Ada has all of this work already" in visit.text
    assert counts(teacher.learners) == {"Ada": 2, "Sam": 0, "Sam B": 0}
    assert learner(teacher, 0).path.read_text().count('"code"') == 2


def test_the_id_and_records_in_common_come_before_the_name(teacher):
    journal = learner(teacher, 2).journal
    journal.add([attempt()])
    files = file_of("Ada", [attempt()], journal.profile.id), file_of("Sam", [*journal.attempts, attempt()])
    hand_in(Visit(class_report, workspace=teacher), *files)
    assert counts(teacher.learners) == {"Ada": 0, "Sam": 0, "Sam B": 3}


def test_the_teacher_chooses_between_two_sams_once(teacher):
    visit = hand_in(
        Visit(class_report, workspace=teacher), *(file_of("Sam", [attempt()], "s") for _ in range(2))
    )
    assert ("Whose work is this?" in visit.text, sum(counts(teacher.learners).values())) == (True, 0)
    assert "Choose whose work" in visit.tap("owner", owner="").text
    assert not visit.tap("owner", owner=learner(teacher, 2).own.name).offers("owner")
    assert counts(teacher.learners) == {"Ada": 0, "Sam": 0, "Sam B": 2}


def test_a_second_child_of_one_name_is_asked_about_and_can_be_added(teacher):
    visit = hand_in(Visit(class_report, workspace=teacher), *(file_of("Ada", [attempt()]) for _ in range(3)))
    visit.tap("owner", owner="/").tap("leave_out")
    assert counts(teacher.learners) == {"Ada": 1, "Ada 2": 1, "Sam": 0, "Sam B": 0}
    assert "“work.jsonl” was left out" in visit.tap("show:files").text


def test_a_newcomer_joins_a_folder_at_once_and_a_class_list_when_the_teacher_says(teacher, monkeypatch):
    visit = hand_in(Visit(class_report, workspace=teacher), file_of("Zoë", [attempt()]))
    if teacher.served_class:
        with monkeypatch.context() as on_a_hub:
            on_a_hub.setenv("JUPYTERHUB_SERVICE_URL", "set")
            assert "as a new pupil" not in visit.tap("refresh").text
        assert "Add Zoë as a new pupil" in visit.tap("refresh").text
        visit.tap("owner", owner="/")
    assert counts(teacher.learners)["Zoë"] == 1


def test_work_from_a_link_brings_its_assignment_and_the_site_shows_no_path(monkeypatch):
    work = [
        replace(attempt(correct=place < 2), task=Task("t1", "Sevens", 4), place=place) for place in range(3)
    ]
    hand_in(Visit(class_report), file_of("Zoë", work))
    (Workspace.of_user().progress / "gone.jsonl").symlink_to("nowhere")
    visit = Visit(class_report)
    assert "Sevens – 3 of 4 done, 2 right unaided, 0 with help, 1 wrong." in visit.tap("learner:0").text
    assert "3/4" in visit.tap("show:tomorrow", "show:work", "assignment:0").text
    monkeypatch.setattr(storage, "IN_A_BROWSER", True)
    text = visit.tap("show:work", "show:files").text
    assert ("gone.jsonl" in text, str(Workspace.of_user().shared) in text) == (True, False)


@pytest.mark.parametrize("manage", [True, False])
def test_sources_are_only_read(tmp_path, manage):
    journal = enrol(tmp_path / "read", "Ada", [attempt() for _ in range(200)])
    before = journal.path.read_bytes()
    visit = Visit(class_report, tmp_path / "read", manage=manage, seed=1)
    assert not visit.offers("set_work:0")
    hand_in(visit, file_of("Ada", [attempt()], journal.profile.id))
    assert "201 puzzles" in visit.tap("show:class").text
    visit.tap("show:home").tap("family_language:0", family0="fr")
    assert ([*(tmp_path / "read").rglob("*")], journal.path.read_bytes()) == ([journal.path], before)
    assert len(td.Coach("Ada").attempts) == manage
