"""Paper comes back: printed in the maker, marked on the grid, and counted everywhere."""

import json
import re
import shutil
from contextvars import copy_context
from pathlib import Path

import tendice_edu as td
from tendice_edu.cli import main
from tendice_edu.learners.assignments import Assignments
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.coach.words import WordSchedule
from tendice_edu.learners.groups import Groups
from tendice_edu.learners.paper import Printed, remember
from tendice_edu.learners.task_records import by_place
from tendice_edu.screens.worksheet_maker import worksheet_maker
from tendice_edu.ui.session import Host, host
from tendice_edu.words.builtin import builtin_pack
from tests.learners.made_up import enrol
from tests.printing.reading import CODE, Pdf
from tests.screens.set_class import Grid, SetClass


def marks(pupils, name):
    places = by_place(pupils.work.task, pupils.journal(name).records)
    return {place: record.correct for place, record in places.items()}


def download(maker, **fields):
    message = {"action": "download", "step": maker.session.page["step"], "fields": fields}
    [file] = maker.session.receive(message)
    return Pdf(file.content)


def open_latest(maker):
    maker.tap("mark_sheets")
    return maker.tap(next(action for action in maker.session.ui.offers if action.startswith("mark_set")))


def test_nothing_counts_until_confirmed_and_a_mark_can_be_corrected_or_withdrawn():
    pupils = SetClass(on_paper=True)
    grid = pupils.teacher().press("Ada, question 2", "Bo, question 1", "Bo, question 1", "Absent, Cy")
    grid = grid.tap("stopping").press("Bo, question 3").reloaded()
    assert grid.states("Ada") == ["right", "wrong", "right", "right"]
    assert grid.states("Bo") == ["right", "right", "left out", "left out"]
    assert [pupils.journal(name).records for name in pupils.members] == [[], [], []]
    grid.press("Confirm, Ada", "Confirmed, Ada")
    first = pupils.journal("Ada").records
    assert [(one.code, one.correct, one.source) for one in first] == [
        (puzzle.code, place != 1, "paper") for place, puzzle in enumerate(pupils.puzzles)
    ]
    assert "Rows to confirm: 1. Of those, with every answer right: 1." in grid.tap("ask:1").text
    assert "2 of 2 are confirmed" in grid.tap("confirm_all").text
    assert (marks(pupils, "Bo"), marks(pupils, "Cy")) == ({0: True, 1: True}, {})

    grid.press("Ada, question 2", "Ada, question 1").tap("stopping").press("Ada, question 4")
    assert pupils.journal("Ada").records == first
    grid.press("Confirm, Ada", "Absent, Bo", "Confirm, Bo")
    later = pupils.journal("Ada").records
    assert [(one.id, one.revision) for one in later] == [(one.id, at != 2) for at, one in enumerate(first)]
    assert [one.correct for one in pupils.journal("Ada").attempts] == [False, True, True]
    assert pupils.journal("Bo").attempts == []
    assert grid.tap("mark_paper").states("Ada") == ["wrong", "right unaided", "right unaided", "not started"]


def test_paper_never_overwrites_the_screen_nor_credits_the_rest_of_a_set_begun_there():
    pupils = SetClass(["Ada"])
    on_screen = pupils.does("Ada", 0, (0,))
    grid = pupils.teacher().tap("mark_paper")
    assert "Done on screen: wrong" in grid.html
    assert grid.states("Ada") == ["left out"] * 3
    grid.press("Ada, question 2", "Confirm, Ada")
    assert pupils.journal("Ada").records[0] == on_screen
    assert marks(pupils, "Ada") == {0: False, 1: True}
    pupils.does("Ada", 1, "solution")
    assert marks(pupils, "Ada") == {0: False, 1: False}
    assert "1 of 1 is confirmed" in grid.tap("answers").text


def test_a_stored_draft_opens_and_a_damaged_one_is_told_of():
    pupils = SetClass(["Ada"], on_paper=True)
    path = pupils.room.learner(pupils.members["Ada"]).own / "marking" / f"{pupils.work.id}.json"
    path.parent.mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "samples" / "marking-1.json", path)
    grid = pupils.teacher()
    assert grid.states("Ada") == ["right", "wrong", "right", "left out"]
    dice, goal = pupils.puzzles[0].answer[0].dice, pupils.puzzles[0].cards[0].goal
    assert f"{' + '.join(map(str, dice))} = {goal}" in " ".join(grid.tap("answers").text.split())
    grid.press("Confirm, Ada")
    path.write_text(path.read_text().replace("[1]", "7"))
    grid = grid.reloaded()
    assert "marks of Ada cannot be read" in grid.text
    assert grid.states("Ada") == ["right", "wrong", "right", "left out"]


def test_sheets_without_names_are_marked_by_their_numbers():
    pupils = SetClass(["Ada", "Bo"])
    codes = pupils.work.codes
    sheets = [Printed(None, codes[:2]), Printed(None, codes[2:])]
    pupils.work = remember(pupils.room, "Two versions", sheets)
    grid = pupils.teacher().press("Ada, question 1", "Confirm, Ada")
    assert "Type the number of the sheet that Ada had" in grid.text
    action = grid.action("Number of the sheet that Ada had")
    assert "“3”" in grid.tap(action, **{action.replace(":", "-"): "3"}).text
    for number, had in (("1", codes[:2]), (" 2", codes[2:])):
        grid.tap(action, **{action.replace(":", "-"): number}).tap("ask:1", "confirm_all")
        kept = [(one.code, one.correct) for one in pupils.journal("Ada").attempts]
        assert kept == [(had[0], False), (had[1], True)]
    assert pupils.journal("Bo").records == []


def test_a_groups_printed_sheets_come_back_to_the_coach_and_the_report(tmp_path, capsys):
    for name in ("Ada", "Bo", "Cy"):
        enrol(tmp_path, name, [])
    room = Classroom(tmp_path)
    ada, _bo, cy = room.members()
    Groups(room).keep("Otters", [ada.key, cy.key])
    maker = Grid(worksheet_maker, seed=1, folder=tmp_path).tap("open:class", count="4", kind="mixed")
    maker.tap(f"choose_audience:{Groups(room).all()[0].id}")
    assert Assignments(room).all() == []
    pdf = download(maker)
    [printed] = Assignments(room).all()
    assert (printed.on_paper, printed.pupils) == (True, (ada.key, cy.key))
    assert CODE.findall(pdf.text)[:8] == [*printed.codes_for(ada.key), *printed.codes_for(cy.key)]
    assert "Ada" in pdf.texts[0]
    again = [Printed(key, codes) for key, codes in printed.own_codes.items()]
    assert remember(room, printed.title, again).id == printed.id

    assert open_latest(maker).names == ["Ada", "Cy"]
    maker.press(*(f"Cy, question {number}" for number in (1, 2, 4))).tap("ask:1", "confirm_all")
    assert not re.search(f"{ada.key}|{cy.key}", maker.html)
    main(["report", str(tmp_path), "--json"])
    report = json.loads(capsys.readouterr().out)["learners"]
    assert {one["name"]: (one["attempts"], one["correct"]) for one in report if one["attempts"]} == {
        "Ada": (4, 4),
        "Cy": (4, 1),
    }
    ratings = [sum(td.Coach(name, tmp_path).ratings.values()) for name in ("Cy", "Bo", "Ada")]
    assert ratings == sorted(set(ratings))


def test_typed_names_can_become_the_class_and_word_puzzles_mark_the_same_way(tmp_path):
    maker = Grid(worksheet_maker, seed=1, folder=tmp_path).tap("open:class", count="1")
    maker.tap("read", names="Ada\nBo").tap("add_names", names="Ada\nBo").tap("open:kits", names="Ada\nBo")
    page = download(maker.tap("read", kit="word-puzzles"), kit="word-puzzles").texts[0]
    open_latest(maker).press("Bo, question 2", "Confirm, Bo")
    room = Classroom(tmp_path)
    bo = room.learner(room.members()[1])
    records = bo.journal.records
    assert [record.correct for record in records] == [place != 1 for place in range(10)]
    for record in records:
        assert f"{record.place + 1}{record.question}".replace(" ", "") in "".join(page.split())
    assert records[1].items == ((records[1].solution, False),)
    due = WordSchedule("fr", records).due(builtin_pack("fr-a1"))
    assert [entry.word for entry in due] == [records[1].solution]
    assert "Wrong on paper1 pupil" in maker.press("Question 2").text
    assert "different questions" not in maker.text


def test_a_set_that_cannot_be_kept_is_still_downloaded(tmp_path):
    (tmp_path / ".class").write_text("in the way")
    maker = Grid(worksheet_maker, seed=1, folder=tmp_path)
    assert len(download(maker, count="1").sheets()) == 1
    assert "cannot be kept for marking" in maker.text


def test_the_maker_proposes_one_page_gives_the_address_and_offers_a_tables_facts(tmp_path):
    def served_at(address):
        host.set(Host(class_link=lambda path, _options: address + path))
        return Grid(worksheet_maker, seed=1, folder=tmp_path)

    maker = copy_context().run(served_at, "http://192.168.1.5:8866/").tap("read", level="4")
    count = int(re.search(r'placeholder="(\d+) \(suggested', maker.html)[1])
    assert count < 12
    assert "192.168.1.5:8866" in download(maker).texts[0]
    assert "1 page a sheet" in maker.tap("read", seed="2").text
    assert "2 pages a sheet" in maker.tap("read", count="12").text
    facts = download(maker.tap("read", source="facts").tap("read", table="7")).texts[0]
    assert all(f"{factor} × 7" in facts or f"7 × {factor}" in facts for factor in range(2, 13))
    assert [printed.total for printed in Assignments(Classroom(tmp_path)).all()] == [12, count]
    assert "127.0.0.1" not in copy_context().run(served_at, "http://127.0.0.1:8866/").tap("open:page").html
