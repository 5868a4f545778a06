"""What nbval cannot see: the parts of each lesson, its links, and the sums in its prose."""

import ast
import re
from fractions import Fraction
from functools import reduce
from operator import add, mul, sub, truediv
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest

import tendice_edu as td

ROOT = Path(__file__).parent.parent
NOTEBOOKS = sorted(path for path in (ROOT / "notebooks").rglob("*.ipynb") if path.parent.name[0] != ".")
LESSONS = [path for path in NOTEBOOKS if path.parent.name == "lessons"]
PAGES = [*NOTEBOOKS, ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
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
    notes = lesson.parent.parent / "teacher-notes" / lesson.name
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
    assert re.search(r"td\.(worksheet|kit)\(", cells(notes, "code")[-1])
    total = int(re.search(r"Time:\*\* (\d+)", prose(notes))[1])
    assert sum(map(int, re.findall(r", (\d+) minutes\.\*\*", prose(notes)))) == total


def test_the_easier_and_harder_sets_of_the_notes_open():
    notes = " ".join(prose(path) for path in NOTEBOOKS if path.parent.name == "teacher-notes")
    calls = [ast.parse(text, mode="eval").body for text in re.findall(r"`(td\.play\(.*?\))`", notes)]
    assert len(calls) >= 10
    for call in calls:
        options = {option.arg: ast.literal_eval(option.value) for option in call.keywords}
        screen = td.play(*map(ast.literal_eval, call.args), **options, seed=1)
        assert "Puzzle 1 of" in screen.page["html"]


def test_the_start_page_leads_to_every_notebook():
    start = ROOT / "notebooks/start.ipynb"
    assert len(LESSONS) >= 10
    assert links(start) == {path.resolve() for path in NOTEBOOKS if path != start}


def test_no_link_is_broken():
    assert [(page.name, link.name) for page in PAGES for link in links(page) if not link.exists()] == []


def test_notebooks_are_stored_without_output():
    stored = [path.name for path in NOTEBOOKS for cell in nbformat.read(path, 4).cells if cell.get("outputs")]
    assert stored == []


def test_every_sum_in_the_prose_is_true():
    sums = [
        (page.name, found)
        for page in PAGES
        for found in re.finditer(
            r"(?<![\d.,/])(\d+ ([+−×÷]) \d+(?: \2 \d+)*) = (\d+)\b(?![,.]\d)", prose(page)
        )
    ]
    wrong = [
        (name, found[0])
        for name, found in sums
        if reduce(SIGNS[found[2]], map(Fraction, found[1].split(f" {found[2]} "))) != int(found[3])
    ]
    assert len(sums) > 40
    assert wrong == []


def test_the_table_lesson_opens_without_dice_and_its_sheets_have_their_own_names():
    def value_of(cell):
        *before, last = cell.splitlines()
        names = {"td": td, "table": SimpleNamespace(value=7)}
        exec("\n".join([*before, f"shown = {last}"]), names)
        return names["shown"]

    warm_up = value_of(cells(ROOT / "notebooks/lessons/times-table.ipynb", "code")[1]).data
    assert "5 × 7" in warm_up
    assert not re.search(r"\b(die|dice)\b", warm_up)
    facts, puzzles = map(value_of, cells(ROOT / "notebooks/teacher-notes/times-table.ipynb", "code")[1:])
    assert facts.file_name != puzzles.file_name
