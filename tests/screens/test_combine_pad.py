"""Answering a puzzle that uses every die, by tapping and by typing."""

import html
import re

import pytest

from tendice_edu.learners.classroom import Classroom, learner_for
from tendice_edu.learners.standing import standing
from tendice_edu.screens.class_parts.setting import set_work
from tendice_edu.screens.play import play
from tendice_edu.screens.work import work
from tendice_edu.workspace import Workspace
from tests.learners.screens import Visit

PUZZLE = {"dice": [6, 2, 3, 3], "cards": ["any 24"]}
TO_24 = "pick_sign:subtract pick:0 pick:1  pick:2 pick:3 pick_sign:add  pick:1 pick_sign:multiply pick:3"


def typed(visit):
    field = re.search(r'<input name="calculation" value="([^"]*)"', visit.session.page["html"])
    return html.unescape(field[1])


def test_two_numbers_and_a_sign_are_joined_in_any_order_of_taps():
    visit = Visit(play, PUZZLE, learner="Ada").tap(*TO_24.split())
    assert typed(visit) == "(6 − 2) × (3 + 3)"
    assert "Yes! (6 − 2) × (3 + 3) = 24" in visit.tap("check").text
    assert "brackets come first" in visit.text
    assert "Right at the first go, unaided" in visit.tap("next_puzzle").text


def test_a_sign_carries_on_from_the_last_result_and_old_advice_goes():
    visit = Visit(play, PUZZLE).tap("check")
    assert "Join all the dice first" in visit.text
    visit.tap(
        *["pick:0", "pick_sign:divide", "pick:1", "pick_sign:subtract", "pick:2", "pick_sign:add", "pick:3"]
    )
    assert typed(visit) == "6 ÷ 2 − 3 + 3"
    assert "Join all the dice first" not in visit.text


def test_the_last_join_leaves_its_result_to_the_child():
    visit = Visit(play, PUZZLE).tap(*TO_24.replace("multiply", "add").split())
    assert typed(visit) == "6 − 2 + 3 + 3"
    assert "10" not in visit.text.replace(visit.puzzle.code, "") + visit.session.page["say"]
    assert "10" in visit.tap("check").text.replace(visit.puzzle.code, "")


def test_undo_takes_back_a_tap_then_a_join_and_gives_back_what_was_typed():
    visit = Visit(play, PUZZLE)
    start = visit.session.page["html"]
    visit.tap("pick:0", "pick_sign:add", "pick:1", "pick:2", "undo")
    assert "6 + 2" in visit.text
    assert visit.tap("undo").session.page["html"] == start
    for way_back in ("undo", "start_again"):
        visit = Visit(play, PUZZLE).tap(*TO_24.split(), calculation="6 *").tap(way_back)
        assert (typed(visit), visit.offers("pick:0")) == ("6 *", way_back == "start_again")


@pytest.mark.parametrize(
    ("taps", "fields", "advice"),
    [
        ("pick:1 pick_sign:subtract pick:0", {}, "2 − 6 goes below 0."),
        ("pick:2 pick_sign:divide pick:1", {}, "3 ÷ 2 leaves a remainder"),
        ("pick:2 pick:3 pick_sign:subtract pick:0 pick_sign:divide pick:3", {}, "cannot divide by 0"),
        ("pick:0 pick_sign:add pick:1 check", {}, "Join all the dice first"),
        ("check", {"calculation": "6 + (2"}, "bracket"),
    ],
)
def test_what_is_not_yet_an_answer_gets_advice_and_costs_no_star(taps, fields, advice):
    visit = Visit(play, PUZZLE).tap(*taps.split(), **fields)
    assert advice in visit.text
    assert typed(visit) == fields.get("calculation", "")
    visit.tap("check", calculation="(6-2)x(3+3)").tap("next_puzzle")
    assert "Right at the first go, unaided" in visit.text


def test_a_wrong_answer_is_diagnosed_and_is_still_there_after_a_restart():
    visit = Visit(play, PUZZLE).tap("check", calculation="6 - 2 * 3 + 3").tap("hint").reloaded()
    assert "Did you mean (6 − 2) × (3 + 3)?" in visit.text
    assert (typed(visit), "Another hint" in visit.text) == ("6 − 2 × 3 + 3", True)
    visit.tap("check", calculation="(6 - 2) * (3 + 3)").tap("next_puzzle")
    assert "Wrong at first, then put right" in visit.text


def test_no_hint_wipes_what_is_typed_or_built():
    visit = Visit(play, PUZZLE).tap(*TO_24.split()[:4])
    while "Show the solution" not in visit.text:
        visit.tap("hint", calculation="<b>(6 -")
        assert typed(visit) == "<b>(6 -"
    assert typed(visit.tap(*TO_24.split()[4:])) == "(6 − 2) × (3 + 3)"


def test_a_goal_is_chosen_in_place_of_an_operation_and_holds_for_the_next_set():
    visit = Visit(play).tap("change_options", operation="divide", numbers="x7")
    visit.tap("change_options", kind="combine").tap("make_puzzles", goal="24", numbers="1-12")
    for _set in range(2):
        assert visit.puzzle.to_dict()["cards"] == [{"operation": "any", "goal": 24}]
        visit = visit.reloaded().tap("finish", "more_like_these")


def test_it_is_set_as_work_and_the_teacher_sees_it_done():
    workspace = Workspace.of_user()
    classroom, ada = Classroom.of(workspace), learner_for(workspace, "Ada", None)
    task = set_work(workspace, classroom, "puzzles", {"kind": "combine", "seed": "1"}, count=1)
    visit = Visit(work, id=task.id, learner="Ada").tap("check", calculation="1 + 1").reloaded()
    assert typed(visit) == "1 + 1"
    visit.tap("check", calculation=visit.puzzle.to_dict()["answer"][0]["expression"])
    assert standing(classroom, task, ada.own.name).is_finished
