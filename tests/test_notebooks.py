"""What nbval cannot see: the parts of each lesson, its links, and the sums in its prose."""

import ast
import re
from fractions import Fraction
from functools import reduce
from operator import add, mul, sub, truediv
from pathlib import Path

import nbformat
import pytest

import tendice_edu as td
from tests.hosts.pictures import press, svg_of, text_of

ROOT = Path(__file__).parent.parent
NOTEBOOKS = sorted(path for path in (ROOT / "notebooks").rglob("*.ipynb") if path.parent.name[0] != ".")
LESSONS = [path for path in NOTEBOOKS if path.parent.name == "lessons"]
PAGES = [*NOTEBOOKS, ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SCREEN = re.compile(rf"\btd\.(home|choose|{'|'.join(td._SCREENS)})\(")
# Their screens play with what a pupil has written in that cell, and so wait to be run.
CODING_LESSONS = ("fair-deck", "own-bot", "removal-finder")
SIGNS = {"+": add, "−": sub, "×": mul, "÷": truediv}


def cells(path, kind):
    return [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def prose(path):
    return "\n".join(cells(path, "markdown")) if path.suffix == ".ipynb" else path.read_text(encoding="utf-8")


def links(path):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", prose(path))
    return {(path.parent / target).resolve() for target in targets}


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_has_all_its_parts_and_the_notes_stand_apart(lesson):
    notes = lesson.parent.parent / "teacher-notes" / f"{lesson.stem}-notes.ipynb"
    assert re.findall(r"^## (.*)", prose(lesson), re.M) == [
        "Warm-up",
        "Activity",
        "Talk about it",
        "Exit ticket",
    ]
    assert "**Aim:**" in prose(lesson)
    assert notes.resolve() not in links(lesson)
    for part in ("**Ages:**", "**Curriculum:**", "## Plan", "## Answers", "## Worksheet"):
        assert part in prose(notes)
    assert re.search(r"td\.worksheet_maker\(", cells(notes, "code")[-1])
    total = int(re.search(r"Time:\*\* (\d+)", prose(notes))[1])
    assert sum(map(int, re.findall(r", (\d+) minutes\.\*\*", prose(notes)))) == total


def test_no_two_tabs_have_one_name():
    assert len({path.name for path in NOTEBOOKS}) == len(NOTEBOOKS)


def test_the_notes_ask_for_no_editing_of_code():
    notes = [path for path in NOTEBOOKS if path.parent.name == "teacher-notes"]
    assert [path.name for path in notes if re.search(r"sheets=|level=|`td\.play", prose(path))] == []
    assert sum('"Easier"' in "".join(cells(path, "code")) for path in notes) >= 11


def run_alone(source):
    """Return what a cell shows in a new kernel."""
    *before, last = ast.parse(source).body
    names = {}
    exec(compile(ast.Module(before, []), "cell", "exec"), names)
    return eval(compile(ast.Expression(last.value), "cell", "eval"), names)  # noqa: S307


def press_all_levels(shown):
    for chooser in [shown, *getattr(shown, "children", ())[1:]]:
        for name in {"Easier", "Harder"} & set(getattr(chooser, "_options", ())):
            assert "data-action" in press(chooser, name).page["html"]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_cell_that_opens_a_screen_can_run_first_and_leaves_a_picture(path):
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code" and SCREEN.search(cell.source):
            assert "ready" in cell.metadata.get("tags", ()) or path.stem in CODING_LESSONS
            shown = run_alone(cell.source)
            assert svg_of(shown).find(".//{*}button") is not None
            # The notes' buttons open the same screens as the lesson's.
            if path in LESSONS:
                press_all_levels(shown)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_warm_up_keeps_its_working_behind_a_button(lesson):
    section = ""
    for cell in nbformat.read(lesson, 4).cells:
        section = [section, *re.findall(r"^## (.*)", cell.source, re.M)][-1]
        if section == "Warm-up" and re.search(r"td\.(explain|referee|best_removal)", cell.source):
            assert cell.metadata.jupyter.source_hidden
            assert not re.search(r"=|\bking|groups", text_of(run_alone(cell.source)))


def test_the_start_page_leads_to_every_notebook():
    start = ROOT / "notebooks/start.ipynb"
    assert len(LESSONS) >= 10
    assert links(start) == {path.resolve() for path in NOTEBOOKS if path != start}


def test_notebooks_are_stored_without_output():
    stored = [path.name for path in NOTEBOOKS for cell in nbformat.read(path, 4).cells if cell.get("outputs")]
    assert stored == []


def test_every_sum_in_the_prose_is_true():
    sums = [
        (page.name, found)
        for page in PAGES
        for found in re.finditer(
            r"(?<![\d.,/])(?<![+−×÷] )(\d+ ([+−×÷]) \d+(?: \2 \d+)*) = (\d+)\b(?![,.]\d)", prose(page)
        )
    ]
    wrong = [
        (name, found[0])
        for name, found in sums
        if reduce(SIGNS[found[2]], map(Fraction, found[1].split(f" {found[2]} "))) != int(found[3])
    ]
    assert len(sums) > 40
    assert wrong == []


def test_the_table_lesson_follows_one_choice_and_its_warm_up_has_no_dice():
    warm_up, *_others, ticket = map(run_alone, cells(ROOT / "notebooks/lessons/times-table.ipynb", "code"))
    picture = press(press(warm_up, "8"), "Show the picture").data
    assert "5 × 8" in picture
    assert not re.search(r"\b(die|dice)\b", picture)
    assert "Multiply to make 72" in ticket.children[1].page["html"]
