import tendice_edu as td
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
