from pathlib import Path

import pytest

import tendice_edu as td
from tendice_edu.puzzles.packs.entries import read_entry
from tendice_edu.puzzles.solutions.solution import solution
from tendice_edu.puzzles.solutions.working import Working
from tests.puzzles.brute_force import KINDS, places_of, right_answer

SAMPLE = Path(__file__).parent.parent / "samples" / "puzzle-pack-1.toml"


def check(screen):
    screen.tap(screen.root.locator("button[type=submit]"))


def try_dice(screen, puzzle, card, places):
    if len(puzzle.cards) > 1:
        screen.tap(screen.action(f"pick_card:{card}"))
    for place in places:
        screen.tap(screen.action(f"pick:{place}"))
    check(screen)


def try_face(screen, face):
    if screen.field("face").count():
        screen.fill("face", str(face))
    else:
        screen.tap(screen.action(f"pick_face:{face}"))
    check(screen)


def hidden_face(puzzle):
    return sum(right_answer(puzzle.to_dict())[0][1]) - sum(filter(None, puzzle.dice))


def go_wrong(screen, puzzle):
    if puzzle.kind == "missing":
        try_face(screen, 1 if hidden_face(puzzle) > 1 else 2)
    else:
        pairs = ((0, other) for other in range(1, len(puzzle.dice)))
        wrong = next(p for p in pairs if not td.check([puzzle.dice[n] for n in p], *puzzle.cards[0]))
        try_dice(screen, puzzle, 0, wrong)


def solve(screen, puzzle):
    if puzzle.kind == "missing":
        return try_face(screen, hidden_face(puzzle))
    gone = []
    for card, dice in right_answer(puzzle.to_dict())[: 1 if puzzle.kind == "find" else None]:
        places = places_of(puzzle.dice, dice, gone)[-1]
        try_dice(screen, puzzle, card, places)
        gone += places if puzzle.kind == "clear" else []
    return None


@pytest.mark.parametrize(("hands", "width", "sides"), [("touch", 390, 6), ("keyboard", 1024, 20)])
def test_each_kind_is_solved_after_a_wrong_try_and_a_hint(stage, hands, width, sides):
    puzzles = [td.generate(kind, level=1, count=1, seed=n, faces=sides)[0] for n, kind in enumerate(KINDS)]
    screen = stage.show(td.play(puzzles), width=width, hands=hands)
    for number, puzzle in enumerate(puzzles, 1):
        assert f"Puzzle {number} of 6" in screen.text
        go_wrong(screen, puzzle)
        diagnosis = screen.root.locator(".td-feedback.td-problem").text_content()
        assert screen.announced == diagnosis
        screen.tap("Hint")
        assert screen.announced == screen.root.locator(".td-pz-hints li").text_content()
        if puzzle.kind != "missing":
            screen.tap("Put back")
        solve(screen, puzzle)
        assert screen.announced.startswith("Yes!")
        assert puzzle.kind in ("find", "missing") or solution(puzzle).reasons.heading in screen.text
        if hands == "keyboard":
            # The way on has the focus already.
            screen.page.keyboard.press("Enter")
            screen.settle()
        else:
            screen.tap("Next puzzle" if number < 6 else "Finish")
    assert "You solved all 6 puzzles" in screen.text
    assert "Time" not in screen.text
    screen.check_look()


@pytest.mark.parametrize(("width", "dark"), [(1024, True), (390, False)])
def test_the_fullest_pages_fit_in_german(stage, width, dark):
    sixteen = read_entry({"kind": "every", "dice": [*range(185, 199), 6, 6], "card": "subtract 185"}, {})
    hard = [
        td.generate(kind, level=5, count=1, seed=3, faces=12)[0] for kind in ("choose", "clear", "missing")
    ]
    screen = stage.show(td.play([*hard, sixteen], clock=True, language="de"), width=width, dark=dark)
    for puzzle in [*hard, sixteen]:
        go_wrong(screen, puzzle)
        for _ in Working(puzzle).next_hints():
            screen.tap(screen.action("hint"))
        screen.check_look()
        screen.tap(screen.action("hint"))
        if puzzle.kind == "clear":
            screen.check_look()
        screen.tap(screen.action("next_puzzle"))
    screen.tap(screen.action("choose_again"))
    screen.check_look()


def test_the_chooser_opens_a_code_a_pack_a_file_and_new_puzzles(stage, tmp_path):
    [puzzle] = td.generate("most", count=1, seed=1)
    screen = stage.show(td.play(seed=1), hands="keyboard")
    screen.fill("code", puzzle.code[:-1])
    screen.page.keyboard.press("Enter")
    screen.expect("has a mistake")
    screen.check_look()
    screen.page.keyboard.type(puzzle.code[-1].lower())
    screen.page.keyboard.press("Enter")
    screen.expect("as many dice as you can")
    screen.tap("Other puzzles")

    (tmp_path / "bad.toml").write_text('puzzles = [{dice = ["<b>", 4], card = "add 7"}]')
    screen.upload(tmp_path / "bad.toml")
    screen.expect("Puzzle 1, with the dice <b>, 4")
    screen.upload(SAMPLE)
    screen.expect("Friday’s puzzles")
    screen.tap("Stop")
    screen.tap("Other puzzles")

    screen.tap(screen.root.locator('[name="clock"]'))
    screen.choose("kind", "missing")
    screen.choose("numbers", "x7")
    screen.tap("Start")
    screen.expect(td.generate("missing", seed=1, tables=7)[0].code)
    assert screen.root.get_by_role("timer").is_visible()
