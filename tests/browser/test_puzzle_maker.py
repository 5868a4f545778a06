"""A child makes a puzzle that uses every die, and tries it."""

import tendice_edu as td


def test_a_puzzle_is_made_and_its_answer_is_both_typed_and_built(stage):
    screen = stage.show(td.puzzle_maker())
    for name in ("Use every die", "Put in a 6", "Put in a 2", "Put in a 3"):
        screen.tap(name)
    screen.fill("goal-0", "24")
    screen.expect("It has an answer!")
    screen.check_look()
    screen.tap("Try it")
    screen.fill("calculation", "6 + 2")
    for name in ("Die showing 6", "Add", "Die showing 2", "Hint", "6 plus 2 equals 8", "Multiply"):
        screen.tap(name)
    assert screen.field("calculation").input_value() == "6 + 2"
    screen.check_look()
    screen.tap("Die showing 3")
    assert screen.field("calculation").input_value() == "(6 + 2) × 3"
    screen.tap("Check")
    screen.expect("Yes!")
