"""A teacher sets work in a folder, and pupils do it, each in a bare session."""

import contextvars
import json
import re
import shutil
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

import tendice_edu as td
from tendice_edu.learners.assignments import Assignment, Assignments, Solutions, parse_assignment
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.groups import Groups
from tendice_edu.learners.paper import Printed, remember
from tendice_edu.learners.store.roster import Roster
from tendice_edu.screens.assignments import assignments
from tendice_edu.screens.assignments.printing import printed
from tendice_edu.screens.catalogue import ASSIGNABLE
from tendice_edu.screens.class_parts.carried import carried, unpacked
from tendice_edu.screens.class_parts.setting import set_work
from tendice_edu.screens.work import work as work_screen
from tendice_edu.ui.session import Host, host
from tendice_edu.words.puzzles.puzzle import WordPuzzle
from tendice_edu.workspace import Workspace
from tests.learners.screens import Visit
from tests.printing.reading import Pdf

SAMPLES = Path(__file__).parent.parent / "samples"
CODES = ["53XH-V9HP", "5P8P-JKHD", "69MX-7VH4"]


class Class:
    def __init__(self, folder):
        self.folder, self.room = folder, Classroom(folder)
        self.store = Assignments(self.room)
        Visit(assignments, folder=folder).tap("edit_groups").tap("add_learners", names="Ann\nBo\n\nCy\nAnn ")
        self.keys = {member.name: member.key for member in self.room.members()}

    def set(self, activity="puzzles", options=None, **named):
        named = {"codes": CODES} | named if activity == "puzzles" and options is None else named
        return set_work(Workspace.of_user(), self.room, activity, options, **named)

    def teacher(self, work=None):
        visit = Visit(assignments, folder=self.folder)
        return visit.tap(f"open:{work.id}", "go:more") if work else visit

    def pupil(self, name, work):
        return Visit(work_screen, work.id, learner=name, folder=self.folder)

    def records(self, name):
        return Roster(self.folder).open(name).journal.records

    def home(self, name):
        return tiles_of(td.home(learner=name, folder=self.folder))


def tiles_of(home, place=0):
    visit = Visit.__new__(Visit)
    visit.session = home.children[place]._session
    return visit


def downloaded(visit, action):
    (file,) = visit.session.receive({"action": action, "step": visit.session.page["step"]})
    assert not visit.session.failures
    return file.content


@pytest.fixture
def pupils(tmp_path):
    return Class(tmp_path / "class")


def test_work_for_a_group_is_on_its_home_pages_alone_and_comes_without_a_reload(pupils):
    ann, cy, teacher = pupils.home("Ann"), pupils.home("Cy"), pupils.teacher()
    ticks = {f"pupil-{pupils.keys[name]}": "on" for name in ("Ann", "Bo")}
    teacher.tap("edit_groups").tap("save_group", name="Otters <b>", **ticks).tap("back", "new:puzzles")
    (group,) = Groups(pupils.room).all()
    tomorrow = str(date.today() + timedelta(days=1))
    teacher.tap(f"choose_audience:{group.id}").tap("change", pack="first-sums")
    teacher.tap("set_work", count="5", due=tomorrow)
    assert re.search(r"Your work.*Not started · Due tomorrow.*Dice Pool", ann.tap("look_again").text)
    assert "Your work" not in cy.tap("look_again").text
    (work,) = pupils.store.all()
    pupils.pupil("Ann", work).solve()
    assert f"{work.title} 1 of 5 done" in ann.tap("look_again").text
    assert re.search("Otters <b> · Due tomorrow0 of 2 finished · 1 in progress", teacher.tap("back").text)
    assert "for other pupils" in pupils.pupil("Cy", work).text


@pytest.mark.parametrize("name", ASSIGNABLE)
def test_every_activity_is_set_previewed_and_opened(pupils, home, name):
    teacher = pupils.teacher().tap(f"new:{name}").tap("set_work", count="5", title="Friday")
    before = {path: path.read_bytes() for path in home.parent.rglob("*") if path.is_file()}
    teacher.tap("go:more", "start_preview")
    assert len(teacher.session.ui.offers) > 1
    for action in ("hint", "start"):
        teacher.offers(action) and teacher.tap(action)
    assert "Friday" in teacher.tap("end_preview").text
    assert before == {path: path.read_bytes() for path in home.parent.rglob("*") if path.is_file()}
    (work,) = pupils.store.all()
    page = td.home(learner="Ann", folder=pupils.folder)
    tiles_of(page).tap(f"open_work:{work.id}")
    opened = tiles_of(page, 1).session
    assert (opened.page["notices"], opened.ui.recorder.task) == ("", work.task)


def test_work_resumes_keeps_its_first_marks_and_leads_to_no_other_set(pupils):
    work = pupils.set()
    pupils.pupil("Ann", work).solve().tap("next_puzzle").slip()
    stale, visit = pupils.pupil("Ann", work), pupils.pupil("Ann", work)
    assert "Puzzle 2 of 3" in visit.text
    visit.solve().tap("next_puzzle").slip().tap("finish")
    assert {action.split(":")[0] for action in visit.session.ui.offers} == {
        "open_puzzle",
        "look_at",
        "follow",
    }
    stale.solve().tap("next_puzzle").solve()
    outcomes = [(one.task, one.place, one.outcome) for one in pupils.records("Ann")]
    assert outcomes == [(work.task, 0, "unaided"), (work.task, 1, "wrong"), (work.task, 2, "wrong")]


def test_closing_reaches_open_screens_and_reopening_finds_the_place(pupils):
    work = pupils.set()
    ann, teacher = pupils.pupil("Ann", work).solve().tap("next_puzzle"), pupils.teacher(work)
    teacher.tap("close_work")
    assert ("has closed this work" in ann.text, ann.offers("hint")) == (True, False)
    assert "Your work" not in pupils.home("Ann").text
    teacher.tap("reopen_work")
    assert "Puzzle 2 of 3" in ann.text
    # As another program would do it, which tells nobody here.
    next(pupils.room.files.rglob(f"{work.id}.json")).write_bytes(replace(work, closed=True).encode())
    assert "has closed this work" in ann.tap("hint").text
    assert len(pupils.records("Ann")) == 1
    teacher.tap("go:deleting", "delete_work")
    assert ("not here any more" in ann.text, len(pupils.records("Ann"))) == (True, 1)


def test_held_answers_to_word_puzzles_show_only_when_the_teacher_says(pupils):
    work = pupils.set("word-puzzles", {"seed": "5"}, count=2, solutions=Solutions.HELD)
    ideas = [WordPuzzle.from_code(code).answer.word for code in work.codes]
    ann, seen = pupils.pupil("Ann", work), ""
    for action in ("give_up", "next", "answer", "insist", "finish"):
        seen += json.dumps(ann.tap(action, answer="algèbre").session.page, ensure_ascii=False)
    assert not any(idea in seen for idea in ideas)
    assert set(ann.session.ui.offers) == {"follow"}
    pupils.teacher(work).tap("show_answers")
    assert all(idea in ann.text for idea in ideas)


def test_solutions_at_the_end_can_then_be_read(pupils):
    ann = pupils.pupil("Ann", pupils.set(codes=CODES[:2], solutions=Solutions.AT_THE_END)).solve()
    assert "keeping the solutions" in ann.text
    ann.tap("next_puzzle").solve().tap("next_puzzle", "look_at:0")
    assert ("keeping the solutions" in ann.text, "td-pz-solution" in ann.session.page["html"]) == (
        False,
        True,
    )


def test_each_pupil_gets_the_ones_that_they_missed(pupils):
    work = pupils.set()
    teacher = pupils.teacher(work)
    assert "Nobody has missed" in teacher.tap("set_missed").text
    pupils.pupil("Ann", work).slip().solve().tap("next_puzzle").solve().tap("next_puzzle").slip()
    pupils.pupil("Bo", work).tap("hint").solve().tap("next_puzzle").slip()
    pupils.pupil("Cy", work).solve()
    teacher.tap("set_missed")
    again = pupils.store.all()[0]
    assert again.own_codes == {pupils.keys["Ann"]: (CODES[0], CODES[2]), pupils.keys["Bo"]: (CODES[1],)}
    assert pupils.pupil("Bo", again).puzzle.code == CODES[1]
    assert "Another go" not in pupils.home("Cy").text
    pupils.pupil("Bo", again).solve()
    assert f"{again.title} Finished" in pupils.home("Bo").text


def test_missed_words_and_typed_facts_come_back_too(pupils):
    words = pupils.set("word-puzzles", count=3)
    pupils.pupil("Ann", words).tap("give_up")
    pupils.teacher(words).tap("set_missed")
    assert list(pupils.store.all()[0].own_codes.values()) == [words.codes[:1]]
    check = pupils.set("tables-check")
    bo, clock = pupils.pupil("Bo", check), iter(range(0, 10**4, 10))
    bo.session.ui.now = clock.__next__
    while not pupils.records("Bo"):
        bo.tap("start" if bo.offers("start") else "tick")
    pupils.teacher(check).tap("set_missed")
    ((code,),) = pupils.store.all()[0].own_codes.values()
    assert td.from_code(code).cards[0].goal == int(pupils.records("Bo")[0].solution)


def test_own_level_follows_each_record_and_a_latecomer_gets_theirs(pupils):
    coach = td.Coach("Ann", folder=pupils.folder)
    for puzzle in td.generate(level=4, count=12, seed=1):
        coach.record(puzzle, correct=True)
    work = pupils.set(options={"level": "own"}, count=2)
    levels = {name: td.from_code(work.codes_for(key)[0]).level for name, key in pupils.keys.items()}
    assert levels["Ann"] > levels["Bo"] == levels["Cy"]
    puzzle = pupils.pupil("Di", work).puzzle
    assert pupils.store.find(work.id).codes_for(Roster(pupils.folder).open("Di").own.name)[0] == puzzle.code


def test_a_copy_has_the_same_questions_and_a_fresh_start(pupils):
    work = pupils.set(pupils=[pupils.keys["Ann"]], title="Monday")
    pupils.pupil("Ann", work).solve()
    pupils.teacher(work).tap("copy", "set_work")
    copy = pupils.store.all()[0]
    assert replace(copy, id=work.id, made=work.made) == replace(work, title="Monday (2)") != copy
    assert "Puzzle 1 of 3" in pupils.pupil("Ann", copy).text


@pytest.mark.parametrize("activity", ["practice", "word-puzzles", "dice-pool"])
def test_printing_names_each_pupil_and_remembers_their_questions(pupils, activity):
    work = pupils.set(activity, count=2, pupils=[pupils.keys["Ann"], pupils.keys["Bo"]], title="Week #1 *")
    teacher = pupils.teacher(work)
    text = Pdf(downloaded(teacher, "print")).text
    assert ("Ann" in text, "Bo" in text, "Cy" in text, "Week #1 *" in text) == (True, True, False, True)
    kept = pupils.store.find(work.id)
    assert len(kept.codes_for(pupils.keys["Bo"])) == work.total
    assert teacher.tap("go:grid").offers("mark_paper") == bool(work.total)


def test_a_mixed_sheet_is_numbered_as_the_grid_is(pupils):
    work = pupils.set(options={"kind": "mixed"}, count=8, pupils=[pupils.keys["Bo"]])
    (sheet,) = printed(pupils.teacher().session.ui, pupils.room, work, None).sheets
    assert (sheet.name, tuple(puzzle.code for puzzle in sheet.puzzles)) == ("Bo", work.codes)


def test_a_paper_set_is_listed_for_the_teacher_alone(pupils):
    sheet = remember(pupils.room, "Homework", [Printed(pupils.keys["Ann"], CODES)])
    assert re.search("Homework.*On paper0 of 1 marked", pupils.teacher().text)
    assert "Homework" not in pupils.home("Ann").text
    assert not pupils.pupil("Ann", sheet).offers("check")


@pytest.mark.parametrize(
    ("activity", "fields", "told"),
    [
        ("puzzles", {"due": "soon"}, "not a date"),
        ("puzzles", {"count": "9999"}, "from 1 to 60"),
        ("puzzles", {"pack": "../x"}, "must be one of"),
        ("practice", {"tables": "7", "operation": "add"}, "tables"),
        ("dice-pool", {"tables": "seven"}, "table"),
        ("puzzles", {"title": "x" * 999}, "too long"),
    ],
)
def test_work_that_cannot_be_done_is_not_set(pupils, activity, fields, told):
    teacher = pupils.teacher().tap(f"new:{activity}").tap("set_work", **fields)
    assert (told in teacher.session.page["notices"], pupils.store.all()) == (True, [])


def test_an_erased_learner_is_in_no_group_and_no_assignment(pupils):
    ann, bo = pupils.keys["Ann"], pupils.keys["Bo"]
    Groups(pupils.room).keep("Otters", [ann, bo])
    pupils.set(pupils=[ann], title="For Ann")
    shared = pupils.set(options={}, own_codes={ann: CODES[:1], bo: CODES[1:]})
    Roster(pupils.folder).open("Ann").erase()
    files = [path for path in pupils.folder.rglob("*") if path.is_file()]
    assert not [path for path in files if re.search(f"{ann}|Ann", path.name + path.read_text())]
    assert [(one.id, one.pupils) for one in pupils.store.all()] == [(shared.id, (bo,))]
    assert Groups(pupils.room).all()[0].pupils == (bo,)


def site_link(pupils, work):
    def on_the_site():
        host.set(Host(class_link=lambda _path, options: f"https://site.test/?{urlencode(options)}"))
        return Visit(assignments, folder=pupils.folder).tap(f"open:{work.id}")

    link = re.search(
        r'td-as-link"[^>]*>([^<]+)', contextvars.copy_context().run(on_the_site).session.page["html"]
    )
    return dict(parse_qsl(urlsplit(link[1].replace("&amp;", "&")).query))


def test_on_the_site_a_link_carries_the_work_and_a_file_comes_back(pupils, tmp_path):
    work = pupils.set(codes=CODES[:2], title="Frühstück", solutions=Solutions.HELD)
    options, tablet = site_link(pupils, work), Workspace(tmp_path / "tablet", tmp_path / "tablet")
    child = Visit(work_screen, workspace=tablet, **options).tap("join", name="Eve").solve()
    assert ("keeping the solutions" in child.text, child.offers("hand_in")) == (True, False)
    again = Visit(work_screen, workspace=tablet, learner="Eve", **options)
    assert "I am Eve" in again.text
    again.tap("begin_work", "next_puzzle").solve()
    lines = [json.loads(line) for line in downloaded(again, "hand_in").splitlines()]
    assert (lines[0]["name"], [line["task"] for line in lines[1:]]) == (
        "Eve",
        [[work.id, "Frühstück", 2]] * 2,
    )


def test_a_link_deals_word_puzzles_again_from_their_seed(pupils, tmp_path):
    work = pupils.set("word-puzzles", count=3)
    options, tablet = site_link(pupils, work), Workspace(tmp_path / "tablet", tmp_path / "tablet")
    Visit(work_screen, workspace=tablet, **options).tap("join", name="Eve").tap("give_up")
    (record,) = Roster(tablet.progress).open("Eve").journal.records
    assert (record.question, len(options["work"]) < 400) == (
        WordPuzzle.from_code(work.codes[0]).question,
        True,
    )


@pytest.mark.parametrize(
    "changes",
    [{"activity": "report"}, {"codes": ("X",)}, {"activity": "word-puzzles"}, {"total": 10**9, "codes": ()}],
)
def test_a_damaged_link_is_refused_in_words(changes):
    options = carried(replace(Assignment("Work", "puzzles", 3, codes=tuple(CODES)), **changes))
    with pytest.raises(td.TenDiceError):
        Visit(work_screen, learner="Eve", bookmark="there", **options)
    with pytest.raises(td.TenDiceError, match="link is missing"):
        unpacked(options["id"], options["work"][:-20])


def test_a_child_says_once_who_they_are_on_the_home_page(pupils):
    page = td.home(folder=pupils.folder)
    tiles_of(page).tap("say_who", "pick:1")
    page = td.home(folder=pupils.folder)
    assert "Hello, Bo!" in tiles_of(page).text
    tiles_of(page).tap("open:puzzles")
    tiles_of(page, 1).tap("open_code", code=CODES[0]).solve()
    tiles_of(page).tap("back", "open:word-puzzles")
    tiles_of(page, 1).tap("start", "give_up")
    tiles_of(page).tap("back", "say_who", "nobody", "open:puzzles")
    tiles_of(page, 1).tap("open_code", code=CODES[1]).solve()
    assert [record.source for record in pupils.records("Bo")] == ["puzzles", "word-puzzles"]
    assert [(row["learner"], row["outcome"]) for row in page.results] == [
        ("Bo", "unaided"),
        ("Bo", "wrong"),
        (None, "unaided"),
    ]


def test_a_seed_fixes_the_questions_of_each_new_assignment(pupils):
    for _screen in range(2):
        teacher = Visit(assignments, folder=pupils.folder, seed=3)
        for _work in range(2):
            teacher.tap("new:puzzles").tap("set_work", "back", count="2")
    fourth, third, second, first = (work.codes for work in pupils.store.all())
    assert first == third != second == fourth


def test_the_samples_open(pupils, home):
    work = parse_assignment((SAMPLES / "assignment-1.json").read_bytes(), "sample.json")
    assert (work.title, work.due, work.solutions) == (
        "Monday’s sums",
        date(2027, 1, 11),
        Solutions.AT_THE_END,
    )
    pupils.store.keep(work)
    assert (pupils.pupil("Ann", work).puzzle.code, pupils.pupil("Bo", work).puzzle.code) == (
        CODES[0],
        CODES[2],
    )
    (pupils.room.files / "groups").mkdir()
    shutil.copy(SAMPLES / "group-1.json", pupils.room.files / "groups")
    assert "OttersAnn and Bo" in pupils.teacher().tap("edit_groups").text
    home.mkdir(exist_ok=True)
    shutil.copy(SAMPLES / "last-learner-1.json", home / "last-learner.json")
    assert "Hello, Bo!" in tiles_of(td.home(folder=pupils.folder)).text
