"""The class report, in a real browser."""

import pytest

import tendice_edu as td
from tests.learners.made_up import attempt, enrol, small_class, steady
from tests.printing.reading import Pdf

LONG_NAME = "<b>Zoë</b> " + "W" * 180


@pytest.mark.parametrize(("hands", "width"), [("keyboard", 1024), ("touch", 390)])
def test_a_teacher_reads_the_report_sets_practice_and_undoes_a_deletion(stage, tmp_path, hands, width):
    folder = small_class(tmp_path / "class")
    enrol(folder, LONG_NAME, steady(1))
    screen = stage.show(td.class_report(folder), width, hands, dark=width == 1024)
    screen.expect("Work with you")
    screen.check_look()
    screen.tap("The class")
    assert screen.root.locator("tbody tr").first.inner_text().split()[0] == "Bo"
    screen.check_look()
    screen.choose("dates", "other")
    screen.check_look()
    screen.tap("Show these dates")
    screen.tap("Mistakes")
    screen.expect("Adds when the card says “Multiply”")
    screen.tap("Times tables")
    screen.check_look()
    screen.tap("Bo")
    screen.expect("8 × 7 = 56")
    screen.check_look()
    screen.tap("Set their practice")
    screen.tap("8 times table")
    screen.tap("Done")
    assert td.Coach("Bo", folder).next_puzzle().cards[0].operation in ("multiply", "divide")
    screen.tap("Delete")
    screen.expect("4 learners")
    screen.check_look()
    screen.tap("Undo")
    screen.expect("5 learners")


def test_files_handed_in_make_a_report_that_can_be_saved(stage, tmp_path):
    folder = small_class(tmp_path / "handed in")
    (folder / "a-photo.jsonl").write_bytes(b"\x89PNG")
    screen = stage.show(td.class_report())
    screen.expect("Nobody has practised here yet")
    screen.check_look()
    screen.upload(*sorted(folder.iterdir()))
    screen.expect("4 learners")
    screen.tap("Files")
    screen.expect("“a-photo.jsonl” is not a progress file")
    screen.tap("Tomorrow")
    assert b"Ada,32,32" in screen.download("Spreadsheet")[1]
    _name, content = screen.download("Web page")
    screen.page.set_content(content.decode().replace("default-src 'none';", ""))
    saved = type(screen)(screen.page, screen.page.locator(".td"))
    assert "Bo – Multiply, the last 12: 3 unaided, 0 with help, 9 wrong." in saved.root.inner_text()
    saved.check_look(tallest=10_000)


def test_a_learner_opens_at_the_top_and_one_sided_sheets_have_no_blank_backs(stage, tmp_path):
    for number in range(9):
        enrol(tmp_path, f"Pupil {number}", [attempt(correct=False, dice=(9, die)) for die in range(1, 9)])
    screen = stage.show(td.class_report(tmp_path, seed=1))
    screen.choose("paper", "letter 1")
    pages = Pdf(screen.download("Print personal sheets")[1]).texts
    assert [f"Pupil {number}" in text for number, text in enumerate(pages[:9])] == [True] * 9
    screen.tap("Times tables")
    screen.tap("Pupil 8")
    assert screen.root.locator(".td-scroll").evaluate("box => box.scrollTop") == 0
