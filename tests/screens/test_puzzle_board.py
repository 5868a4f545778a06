import pytest

import tendice_edu as td
from tendice_edu.arithmetic.notation import spoken
from tendice_edu.puzzles.packs.entries import read_entry
from tendice_edu.screens.play import play
from tests.learners.screens import Visit

HIDDEN_66, FOUR_THREE_WAYS = "5WWY-7H9M-W4R", "4HKN-PKD8-WKPD-N6X"


def held_back(*codes, until_done=False):
    visit = Visit(play, list(codes))
    visit.session.ui.recorder.shows_solutions = lambda all_done: until_done and all_done
    return visit


def test_a_hint_keeps_the_number_being_typed():
    assert 'value="6"' in Visit(play, HIDDEN_66).tap("hint", face="6").session.page["html"]


def test_a_child_who_may_not_see_the_solution_is_told_why_and_moves_on():
    visit = held_back(HIDDEN_66, FOUR_THREE_WAYS)
    while "Leave this one" not in visit.text:
        assert "Show the solution" not in visit.tap("hint").text
    visit.tap("hint")
    assert "Your teacher is keeping the solutions" in visit.text
    assert "66" not in visit.text + visit.session.page["say"]
    assert visit.tap("next_puzzle").puzzle == td.from_code(FOUR_THREE_WAYS)
    visit.tap("pick:1", "pick:3", "check")
    assert "Yes! 4 ÷ 1 = 4" in visit.text
    assert "28" not in visit.text
    assert "Strategy" not in visit.text


def test_solutions_that_wait_for_the_end_show_after_the_last_puzzle():
    assert "28 ÷ 7" in held_back(FOUR_THREE_WAYS, until_done=True).tap("pick:1", "pick:3", "check").text


def test_the_second_hint_is_a_picture():
    visit = Visit(play, HIDDEN_66)
    assert "td-model" not in visit.tap("hint").session.page["html"]
    assert 'aria-label="A number line from 19 to 85' in visit.tap("hint").session.page["html"]


def test_hints_and_explanations_start_from_what_the_child_knows():
    seven_sevens, seven_eights = (
        read_entry({"kind": "missing", "dice": [7, "?"], "card": f"multiply {goal}", "faces": 12}, {})
        for goal in (49, 56)
    )
    assert "Use 4 × 7 = 28" in Visit(play, seven_eights, learner="Ada").tap(*["hint"] * 3).text
    coach = td.Coach("Ada")
    for _ in range(3):
        coach.record(seven_sevens, correct=True, seconds=3)
    visit = Visit(play, seven_eights, learner="Ada")
    assert "Use 7 × 7 = 49" in visit.tap(*["hint"] * 3).text
    assert "You know 7 groups of 7" in visit.tap("hint").text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Start with 9: 9 − ? = 2.", "Start with 9: 9 minus what equals 2."),
        ("? : 3 · 2 + 1 = 5. Why?", "what divided by 3 times 2 plus 1 equals 5. Why?"),
    ],
)
def test_signs_are_spoken_as_words(text, words):
    assert spoken(text) == words
