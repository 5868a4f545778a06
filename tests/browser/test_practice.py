"""Practice and the class report, used as a child and a teacher would."""

import re

import pytest

import tendice_edu as td
from tendice_edu.learners.store.records import Focus
from tendice_edu.puzzles.needs import needed_facts
from tests.learners.made_up import attempt, enrol, roster, small_class, steady
from tests.printing.reading import CODE, Pdf

LONG_NAME = "<b>Zoë</b> " + "W" * 180


def puzzle_on(screen):
    return td.from_code(screen.root.locator(".td-pz").get_attribute("data-id"))


def solve(screen):
    puzzle = puzzle_on(screen)
    if puzzle.kind == "missing":
        face = sum(puzzle.answer[0].dice) - sum(filter(None, puzzle.dice))
        if screen.field("face").count():
            screen.fill("face", str(face))
        else:
            screen.tap(f"It shows {face}")
        screen.tap("Check")
        return
    for card, dice in puzzle.answer if puzzle.kind in ("every", "clear") else puzzle.answer[-1:]:
        if len(puzzle.cards) > 1:
            screen.tap(screen.action(f"pick_card:{card}"))
        for value in dice:
            screen.tap(screen.root.locator(f'.td-pool [data-value="{value}"][aria-pressed=false]').first)
        screen.tap("Check")


def slip_with_one_die(screen):
    screen.tap(screen.action("pick:0"))
    screen.tap("Check")
    screen.tap("Put back")


def give_up(screen):
    while screen.root.locator(".td-pz-hint").count():
        screen.tap(screen.root.locator(".td-pz-hint"))


def join(screen, name, button="Let’s go"):
    screen.fill("name", name)
    screen.tap(button)


@pytest.mark.parametrize(("hands", "width"), [("keyboard", 1024), ("touch", 390)])
def test_a_new_child_does_a_set_and_sees_what_improved(stage, hands, width):
    screen = stage.show(td.practice(count=2, seed=1), width, hands, dark=width == 390)
    screen.check_look()
    join(screen, LONG_NAME)
    assert LONG_NAME in screen.text
    screen.check_look()
    screen.tap("Start 2 puzzles")
    assert screen.root.get_by_role("timer").count() == 0
    solve(screen)
    screen.tap("Next puzzle")
    assert screen.announced.startswith("Puzzle 2 of 2.")
    slip_with_one_die(screen)
    screen.check_look()
    solve(screen)
    screen.tap("See how I did")
    assert "You did 2 puzzles. Right at the first go, unaided: 1. Wrong at first" in screen.announced
    screen.check_look()
    kept = [(one.correct, [slip.reason for slip in one.mistakes]) for one in td.Coach(LONG_NAME).attempts]
    assert kept == [(True, []), (False, ["one_die"])]


def test_three_misses_bring_a_worked_example_and_stopping_keeps_only_real_tries(stage):
    enrol(None, "Ada", [*steady(3), attempt(correct=False), attempt(correct=False)])
    screen = stage.show(td.practice("ada", seed=1, clock=True))
    screen.tap("Start 8 puzzles")
    assert screen.root.get_by_role("timer").count() == 1
    give_up(screen)
    screen.check_look()
    screen.tap("Next puzzle")
    screen.expect("look at one together")
    picked = screen.root.locator(".td-c-picked").count()
    assert picked == len(re.findall(r"\d+", screen.root.locator(".td-headline").inner_text())) - 1
    screen.check_look()
    screen.tap("Now I’ll try one")
    slip_with_one_die(screen)
    screen.tap("Stop")
    screen.expect("You did 2 puzzles")
    screen.tap("Do some more")
    screen.tap("Stop")
    assert [one.correct for one in td.Coach("Ada").attempts[50:]] == [False, False]


def test_the_arrow_keys_reach_a_square(stage):
    screen = stage.show(td.practice("Ada", seed=1), hands="keyboard")
    screen.tap("My facts")
    screen.check_look()
    screen.tab_to(screen.action("learn:2:2"))
    for key in ("ArrowDown", "ArrowRight", "ArrowRight", "Enter"):
        screen.page.keyboard.press(key)
    screen.expect("How to work it out")
    assert screen.root.locator(".td-headline").inner_text() == "3 × 4 = 12"


def test_two_sams_narrowing_renaming_and_deleting(stage):
    enrol(None, "Sam", [attempt()])
    screen = stage.show(td.practice(seed=1))
    join(screen, " ")
    screen.expect("A name is empty")
    join(screen, "SAM ")
    screen.expect("already called Sam. Is that you?")
    screen.check_look()
    screen.tap("No, I am new")
    screen.tap("Change")
    screen.tap("Add")
    screen.tap("7 times table")
    screen.check_look()
    screen.tap("Done")
    assert roster().open("Sam 2").journal.profile.focus == Focus(("add", "multiply"), (7,))
    screen.tap("My progress")
    join(screen, "sam", "Rename")
    screen.expect("already called")
    join(screen, "Sam K", "Rename")
    screen.check_look()
    screen.tap("Delete")
    screen.check_look()
    screen.tap("Undo")
    screen.tap("Sam K")
    screen.expect("Add · Multiply · 7 times table")
    screen.tap("My progress")
    screen.tap("Delete")
    screen.tap("Delete for good")
    screen.tap("Yes, delete for good")
    assert [path.name[:4] for path in roster().folder.iterdir()] == ["sam-"]
    assert len(td.Coach("Sam").attempts) == 1


def test_progress_moves_to_another_device_and_loading_twice_changes_nothing(stage, tmp_path):
    enrol(tmp_path / "home", "Zoë", steady(3))
    home = stage.show(td.practice("Zoë", folder=tmp_path / "home"))
    home.tap("My progress")
    name, content = home.download("Download")
    (tmp_path / "brought.jsonl").write_bytes(content)
    (tmp_path / "junk.jsonl").write_text("hello")
    assert name == "progress-Zoë.jsonl"

    enrol(None, "zoë", [attempt()])
    school = stage.show(td.practice())
    school.upload(tmp_path / "junk.jsonl")
    school.expect("“junk.jsonl” is not a progress file")
    school.upload(tmp_path / "brought.jsonl")
    school.tap("Yes, that is me")
    school.expect("48 puzzles were added")
    before = td.Coach("Zoë").path.read_bytes()
    school.tap("Someone else")
    school.upload(tmp_path / "brought.jsonl")
    school.expect("here already")
    assert td.Coach("Zoë").path.read_bytes() == before


def test_a_locked_pupil_sees_nobody_else_and_is_told_of_a_disk_that_fails(stage, tmp_path):
    folder = small_class(tmp_path / "class")
    widget = td.practice("Di", folder=folder, locked=True, tables=[7], seed=1)
    screen = stage.show(widget)
    screen.tap("My progress")
    assert set(widget._session.ui.offers) == {"back", "download", "load"}
    screen.upload(td.Coach("Ada", folder).path)
    screen.tap("No")
    assert not re.search(f"Ada|Bo|{re.escape(str(tmp_path))}", screen.text)
    screen.tap("Back")
    assert set(widget._session.ui.offers) == {"my_progress", "my_facts", "start", "clock"}
    screen.tap("Start 8 puzzles")
    assert puzzle_on(screen).cards[0].goal % 7 == 0

    folder.rename(tmp_path / "away")
    folder.touch()
    solve(screen)
    screen.expect("not saved yet")
    assert str(tmp_path) not in screen.text
    folder.unlink()
    (tmp_path / "away").rename(folder)
    screen.tap("Next puzzle")
    assert "not saved yet" not in screen.text
    assert len(td.Coach("Di", folder).attempts) == 3


@pytest.mark.parametrize("width", [1024, 390])
def test_german_fits(stage, width):
    small_class(None)
    walks = {
        td.practice: ["pick:1", "my_progress", "back", "choose", "come_home", "start", "my_turn"],
        td.class_report: ["show:mistakes", "show:tables", "learner:0"],
    }
    for show, actions in walks.items():
        screen = stage.show(show(language="de", seed=1), width)
        screen.check_look()
        for action in actions:
            screen.tap(screen.action(action))
            if action not in ("back", "come_home"):
                screen.check_look()


def test_practice_survives_a_kernel_restart_and_becomes_personal_sheets(lab):
    lab.write(
        "practise.ipynb", "import tendice_edu as td\ntd.practice(count=2, seed=1)", "td.class_report(seed=1)"
    )
    lab.open("practise.ipynb", height=1500)
    screen = lab.run_all()
    join(screen, "Ada")
    screen.tap("Start 2 puzzles")
    [missed] = needed_facts(puzzle_on(screen))
    slip_with_one_die(screen)
    solve(screen)
    screen.tap("Next puzzle")
    solve(screen)

    screen = lab.restart_and_run_all()
    screen.tap("Ada")
    screen.tap("My progress")
    screen.expect("2 puzzles, 1 right unaided, 0 with help, 1 wrong")
    report = lab.screen(1)
    report.expect("Too few attempts to judge")
    _name, content = report.download(re.compile("Print"))
    text = Pdf(content).texts[0]
    assert "Ada" in text
    assert "level" not in text.lower()
    printed = [td.from_code(code) for code in CODE.findall(text)]
    assert any(missed in needed_facts(one) for one in printed)
