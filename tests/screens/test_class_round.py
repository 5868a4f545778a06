"""The whole class at once: the wall, the pupils' devices, and what is kept."""

import json
import re
import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path

import pytest

import tendice_edu as td
from tendice_edu.learners import class_round as model
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.store.classes import Classes
from tendice_edu.learners.store.register import make_class_folder
from tendice_edu.screens.class_answer import class_answer
from tendice_edu.screens.class_round import class_round
from tendice_edu.workspace import Workspace
from tests.learners.screens import Visit

NAMES = ["Adaline", "Bodhi", "Cyrus", "Dimitra"]
DICE = [4, 1, 2, 3, 6, 5]
POOL = {"kind": "every", "dice": DICE, "cards": ["add 7"]}
WAYS = {
    " + ".join(map(str, dice)) + " = 7"
    for size in range(2, 7)
    for dice in combinations(sorted(DICE, reverse=True), size)
    if sum(dice) == 7
}
SAMPLES = Path(__file__).parents[1] / "samples"


class Lesson:
    """A served class, without its server."""

    def __init__(self, names=NAMES):
        make_class_folder(Workspace.of_user())
        register = Classes(Workspace.of_user()).first
        for name in names:
            register.enrol(name.lower(), name)
        self.workspace = register.workspace
        self.room = Classroom.of(self.workspace)

    def wall(self, *given, **named):
        return Visit(class_round, *given, workspace=self.workspace, seed=1, **named)

    def pupil(self, name):
        visit = Visit(class_answer, workspace=self.workspace.of_pupil(name.lower(), name))
        visit.session.listeners.append(bool)
        return visit

    def learner(self, name):
        return self.room.learner(next(one for one in self.room.members() if one.name == name))

    def records(self, name):
        return self.learner(name).journal.records


@pytest.fixture
def lesson():
    return Lesson()


def restart():
    model._rounds.clear()


def looked(visit):
    visit.session.receive({})
    return visit


def give(visit, *values):
    return visit.tap(*(f"pick:{DICE.index(value)}" for value in values), "check")


def send(visit, idea, *places):
    return visit.tap(*(f"pick:{place}" for place in places)).tap("send_idea", idea=idea)


def listed(wall, group):
    """Return the texts in one part of the wall, with their counts."""
    part = re.search(f'td-round-{group}">(.*?)</ul>', looked(wall).session.page["html"])
    items = re.findall("<li>(.*?)</li>", part[1]) if part else []
    counts = (re.search(r'aria-label="(\d+) answer', item) for item in items)
    return {
        re.search(">([^<]+)<", item)[1]: int(count[1]) if count else 0
        for item, count in zip(items, counts, strict=True)
    }


def action_for(visit, text):
    return re.search(f'data-action="([^"]+)"[^>]*(?:><span>|"){re.escape(text)}', visit.session.page["html"])[
        1
    ]


def test_the_wall_counts_first_and_shows_the_answers_when_told(lesson):
    wall = lesson.wall([POOL, POOL])
    ada, bo, cy, di = map(lesson.pupil, NAMES)
    give(ada, 6, 1).tap("another_way")
    give(ada, 4, 2, 1)
    give(bo, 1, 6)
    give(cy, 6, 2)
    di.tap("hint")
    assert "3 of 4 have answered" in looked(wall).text
    assert not any(way in wall.text for way in [*WAYS, "6 + 2"])

    wall.tap("show_answers")
    found = {"6 + 1 = 7": 2, "4 + 2 + 1 = 7": 1}
    assert listed(wall, "found") == found
    assert set(listed(wall, "unfound")) == WAYS - set(found) == {"5 + 2 = 7", "4 + 3 = 7"}
    assert listed(wall, "misses") == {"6 + 2": 1}
    assert "Score: class 2, pool 2" in wall.text
    assert not any(name.lower() in json.dumps(wall.session.page).lower() for name in NAMES)
    assert "Look at the wall" in di.text
    assert not di.offers("check")

    assert "too high by 1" in wall.tap("explain_miss:0").text
    wall.tap(action_for(wall, "5 + 2 = 7"))
    assert "5 + 2 = 7Strategy" in wall.text
    wall.tap("all_answers", "next_question")
    give(di, 4, 3)
    assert "1 of 4 has answered" in looked(wall).text
    assert "Score: class 3, pool 5" in wall.tap("show_answers").text
    assert not wall.offers("next_question")
    assert "Score: class 3, pool 5" in wall.tap("end_round").text
    assert "No question is on the wall" in ada.text


def test_each_way_goes_to_its_finders_record_once(lesson):
    lesson.wall(POOL)
    ada, bo = map(lesson.pupil, NAMES[:2])
    give(ada, 6, 1).tap("another_way")
    assert "found that way already" in give(ada, 1, 6).text
    give(ada.tap("put_back", "hint"), 5, 2)
    give(give(bo, 6, 2).tap("put_back"), 4, 3)
    assert [(one.outcome, one.source) for one in lesson.records("Adaline")] == [
        ("unaided", "class-round"),
        ("helped", "class-round"),
    ]
    assert [(one.outcome, one.ending) for one in lesson.records("Bodhi")] == [("wrong", "solved")]
    assert lesson.records("Cyrus") == []


def test_hints_lead_to_a_way_that_the_pupil_has_not_found(lesson):
    lesson.wall({"kind": "every", "dice": [6, 1, 4, 3], "cards": ["add 7"]})
    ada, bo = map(lesson.pupil, NAMES[:2])
    hints = [
        one.tap(*picks, "check", "another_way", "hint", "hint", "hint").text.partition("Check")[2]
        for one, picks in ((ada, ["pick:0", "pick:1"]), (bo, ["pick:2", "pick:3"]))
    ]
    last = [text.partition("You have sent")[0] for text in hints]
    assert ("4" in last[0], "6" in last[0], "6" in last[1], "4" in last[1]) == (True, False, True, False)


def test_a_restart_and_a_second_device_lose_no_answer(lesson):
    give(lesson.wall(POOL), 5, 2)
    first, second = lesson.pupil("Adaline"), lesson.pupil("Adaline")
    give(first, 6, 1)
    give(second.tap("another_way"), 4, 3)
    restart()
    assert "6 + 1 = 74 + 3 = 7" in lesson.pupil("Adaline").text
    restart()
    assert listed(lesson.wall().tap("show_answers"), "found") == dict.fromkeys(WAYS - {"4 + 2 + 1 = 7"}, 1)
    restart()
    assert "Score: class 3, pool 1" in lesson.wall().text


def test_a_late_answer_is_refused_with_a_word(lesson):
    wall, ada = lesson.wall(POOL), lesson.pupil("Adaline")
    ada.session.listeners.clear()
    wall.tap("show_answers")
    assert "came too late" in give(ada, 6, 1).text
    assert (listed(wall, "found"), lesson.records("Adaline")) == ({}, [])


def test_answers_from_many_threads_are_all_kept():
    lesson = Lesson(names := [f"Child{number}" for number in range(24)])
    lesson.wall(POOL)
    ways = [(6, 1), (5, 2), (4, 3)] * 8
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda name, way: give(lesson.pupil(name), *way), names, ways))
    restart()
    assert Counter(listed(lesson.wall().tap("show_answers"), "found").values()) == {8: 3}


def test_with_no_devices_the_teacher_enters_what_is_called_out():
    wall = Visit(class_round, POOL)
    for way in ((6, 1), (1, 6), (5, 1)):
        give(wall, *way)
    give(wall.tap("put_back"), 4, 3)
    restart()
    wall = wall.reloaded()
    assert "3 called out" in wall.text
    wall.tap("show_answers")
    assert (listed(wall, "found"), listed(wall, "misses")) == ({"6 + 1 = 7": 2, "4 + 3 = 7": 1}, {"5 + 1": 1})

    wall = Visit(class_round, pack="en-a1", seed=1)
    send(send(wall, "Paris", 0, 1), "paris", 1, 2).tap("show_answers")
    restart()
    assert listed(wall.reloaded(), "ideas") == {"paris": 2}
    assert Visit(class_round, pack="fr-a1").offers("show_answers")


@pytest.mark.parametrize("kind", ["find", "most", "missing", "choose", "clear"])
def test_any_kind_of_puzzle_can_be_asked(lesson, kind):
    wall = lesson.wall(
        td.generate(kind, level=2, count=1, seed=1, faces="1-20" if kind == "missing" else None)
    )
    lesson.pupil("Adaline").solve()
    found = listed(wall.tap("show_answers"), "found")
    assert set(found.values()) == {1}
    assert "Strategy" in wall.tap(action_for(wall, next(iter(found)))).text


def test_calculations_are_counted_by_their_form_and_stray_numbers_stay_off_the_wall(lesson):
    wall = lesson.wall(td.puzzle([6, 2, 3, 3], ["any 24"], kind="combine"))
    for name, typed in zip(NAMES, ["(6-2)*(3+3)", "(3+3)x(6-2)", "6+2+3+3", "58008+1"], strict=True):
        lesson.pupil(name).tap("check", calculation=typed)
    assert list(listed(wall.tap("show_answers"), "found").values()) == [2]
    assert listed(wall, "misses") == {"6 + 2 + 3 + 3": 1}


@pytest.mark.parametrize(("pack", "has_meanings"), [("fr-a1", True), ("en-a1", False)])
def test_pupils_are_told_to_tap_for_a_meaning_only_where_there_is_one(lesson, pack, has_meanings):
    lesson.wall(pack=pack)
    assert ("Tap a word for its meaning" in lesson.pupil(NAMES[0]).text) is has_meanings


def test_no_idea_reaches_the_wall_until_it_is_approved(lesson):
    wall, pages = lesson.wall(pack="en-a1"), []
    wall.session.listeners.append(lambda page: pages.append(json.dumps(page).lower()))
    ada, bo, cy, _di = map(lesson.pupil, NAMES)
    send(send(ada, "Zanzibar", 0, 1), "Timbuktu", 2, 3)
    send(bo, "ZANZI-BAR!!", 0, 1)
    send(cy, "Samarkand", 4, 5)
    assert not ada.offers("send_idea")
    wall.tap("show_answers")
    desk = lesson.wall(approve=True)
    assert "Zanzibar" not in desk.text
    desk.tap("uncover")
    assert not any(re.search("zanzi|timbuktu|samarkand", page) for page in pages)

    desk.tap(action_for(desk, "Approve: Zanzibar"), action_for(desk, "Leave out: Timbuktu"))
    assert listed(wall, "ideas") == {"Zanzibar": 2}
    assert ("Adaline" in desk.text, "Bodhi" in desk.text) == (True, False)
    assert "Score: class 2, pool 8" in wall.text
    assert "Approve ideas (1 new)" in wall.text
    assert not any(re.search("zanzi-|timbuktu|samarkand|adaline|bodhi", page) for page in pages)
    assert [(one.solution, one.outcome) for one in lesson.records("Adaline")] == [
        ("Zanzibar", "unaided"),
        ("Timbuktu", "open"),
    ]

    # A teacher with one screen asks aloud, and types what they hear.
    send(wall, "samarkand")
    desk.tap(action_for(desk, "Leave out: Zanzibar"))
    restart()
    assert listed(lesson.wall(), "ideas") == {"samarkand": 1}
    assert [one.outcome for one in lesson.records("Bodhi") + lesson.records("Cyrus")] == ["open", "unaided"]
    desk.session.look_again()
    assert "Timbuktu" not in desk.text


@pytest.mark.parametrize(
    ("idea", "places", "refusal"),
    [
        ("Paris", [0], "Tap 2, 3 or 4"),
        ("Paris", range(5), "Tap 2, 3 or 4"),
        (" ", [0, 1], "Type a word"),
        ("x" * 41, [0, 1], "too long"),
        ("shit", [0, 1], "cannot be used in class"),
        (None, [0, 1], "is on a die"),
    ],
)
def test_a_refused_idea_is_kept_nowhere(lesson, idea, places, refusal):
    wall, ada = lesson.wall(pack="en-a1"), lesson.pupil("Adaline")
    idea = idea or model.ClassRound.of(lesson.room).current.tray[0].word
    assert refusal in send(ada, idea, *places).text
    assert "0 of 4" in looked(wall).text
    assert lesson.records("Adaline") == []


def test_an_idea_that_is_approved_already_counts_for_whoever_sends_it_later(lesson):
    wall, ada = lesson.wall(pack="en-a1"), lesson.pupil("Adaline")
    send(wall, "Zanzibar", 0, 1)
    send(ada, "zanzibar", 1, 2)
    [record] = lesson.records("Adaline")
    assert (record.outcome, [word for word, _known in record.items]) == ("unaided", ["eat"])


def test_erasing_a_pupil_erases_their_ideas(lesson, home):
    wall = lesson.wall(pack="en-a1")
    send(lesson.pupil("Adaline"), "Zanzibar", 0, 1)
    lesson.learner("Adaline").erase()
    assert "0 of 3" in wall.tap("look").text
    assert not [path for path in home.rglob("*.json*") if b"Zanzibar" in path.read_bytes()]


def test_learners_in_other_notebooks_follow_the_round(tmp_path):
    wall = Visit(class_round, [POOL, POOL], folder=tmp_path)
    restart()
    ada = Visit(class_answer, learner="Ada", folder=tmp_path)
    give(ada, 6, 1)
    assert "1 of 1 has answered" in wall.tap("look").text
    wall.tap("show_answers", "next_question")
    assert "Question 2 of 2" in ada.tap("look_again").text


def test_a_forgotten_or_damaged_round_gives_the_set_up(lesson, monkeypatch):
    lesson.wall(POOL)
    with monkeypatch.context() as later:
        later.setattr(model, "FORGOTTEN_AFTER_SECONDS", 0)
        assert lesson.wall().offers("start_numbers")
    (lesson.room.files / "round.json").write_text('{"format": "tendice-class-round", "version": 1}')
    wall = lesson.wall()
    assert "damaged" in wall.text
    assert "Find two or more dice" in wall.tap("start_numbers").text


def test_version_1_opens(lesson, monkeypatch):
    monkeypatch.setattr(model, "FORGOTTEN_AFTER_SECONDS", float("inf"))
    (own := lesson.workspace.pupils / "adaline").mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLES / "class-round-1.json", lesson.room.files / "round.json")
    shutil.copy(SAMPLES / "round-answers-1.json", own / "round-answers.json")
    wall = lesson.wall()
    assert listed(wall, "ideas") == {"Zanzibar": 1, "Paris": 1}
    assert "Score: class 6, pool 14" in wall.text


def test_a_pool_of_many_ways_lists_them_in_pages_and_does_not_win_by_that():
    wall = Visit(class_round, td.puzzle([*DICE, 1, 2, 3], ["add 12"]))
    give(wall, 6, 5, 1).tap("show_answers")
    assert "Score: class 1, pool 5" in wall.text
    ways, seen = td.removals([*DICE, 1, 2, 3], "add", 12), set()
    for _page in ways:
        seen |= set(listed(wall.tap("turn:unfound"), "unfound"))
    assert seen == set(map(str, ways)) - {"6 + 5 + 1 = 12"}
