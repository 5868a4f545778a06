"""A teacher's copies of the lessons, and which of their cells may run by themselves."""

import json
import shutil
from pathlib import Path

import nbformat
import pytest

from tendice_edu.cli import main
from tendice_edu.hosts import lessons

SAMPLES = Path(__file__).parents[1] / "samples"
LESSON, OLD_NOTES = "lessons/adding.ipynb", "teacher-notes/adding.ipynb"
EARLIER = {LESSON: "lesson-1.json", OLD_NOTES: "lesson-unstamped.json"}


def earlier_copy(folder, name):
    (folder / name).parent.mkdir(exist_ok=True)
    return shutil.copy(SAMPLES / EARLIER[name], folder / name)


def run_and_save(path, *typed):
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.execution_count, cell.outputs = 1, [nbformat.v4.new_output("stream", text="7")]
            cell.metadata.trusted = True
    notebook.cells += [nbformat.v4.new_code_cell(text) for text in (*typed, "")]
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, path)


def opening(path, name):
    return json.loads(lessons.opening(json.dumps(json.loads(path.read_bytes()) | {"path": name})))


@pytest.mark.parametrize("name", EARLIER)
@pytest.mark.parametrize("was_run", [False, True])
def test_an_untouched_copy_is_updated_once(tmp_path, name, was_run):
    path = earlier_copy(tmp_path, name)
    if was_run:
        run_and_save(path)
    newer = opening(path, name)["newer"]
    assert lessons.copy_lessons(tmp_path).updated == [path]
    assert json.loads(path.read_bytes()) == newer
    assert ("Adding in a clever order" if name == LESSON else "(adding-notes.ipynb)") in path.read_text(
        "utf-8"
    )
    nbformat.validate(nbformat.read(path, 4))
    run_and_save(path)
    saved = path.read_bytes()
    assert lessons.copy_lessons(tmp_path) == ([], [], [])
    assert path.read_bytes() == saved


@pytest.mark.parametrize("name", EARLIER)
def test_an_edited_copy_is_kept(tmp_path, name):
    run_and_save(path := earlier_copy(tmp_path, name), "mine = 1")
    edited = path.read_bytes()
    assert opening(path, name)["newer"] is None
    assert lessons.copy_lessons(tmp_path).updated == []
    assert path.read_bytes() == edited


@pytest.mark.parametrize(
    "content", ["mine", "", "[]", '{"cells": 3}', '{"cells": [], "metadata": 1}', "[" * 9999]
)
def test_a_file_that_is_no_notebook_is_kept_and_a_deleted_one_comes_back(tmp_path, content):
    (path := tmp_path / "start.ipynb").write_text(content)
    copies = lessons.copy_lessons(tmp_path)
    assert (copies.kept, path.read_text()) == ([path], content)
    assert tmp_path / LESSON in copies.added
    assert not (tmp_path / OLD_NOTES).exists()


def test_the_command_says_what_it_updated_and_kept(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("tendice_edu.cli.lab.open_lab", lambda *_given, **_named: None)
    earlier_copy(tmp_path, OLD_NOTES)
    run_and_save(earlier_copy(tmp_path, LESSON), "mine = 1")
    main(["lab", str(tmp_path)])
    said = capsys.readouterr().out
    assert "1 notebook was updated" in said
    assert f"“{Path(LESSON)}” is kept" in said


def test_every_released_name_leads_to_a_notebook():
    shipped = lessons.shipped_files()
    assert [
        name for name in lessons._unstamped() if lessons.moved_notes().get(name, name) not in shipped
    ] == []


def test_only_the_code_that_we_ship_in_that_lesson_may_run(tmp_path):
    lessons.write_copy(tmp_path, LESSON)
    notebook = nbformat.read(path := tmp_path / LESSON, 4)
    ours = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    notebook.cells.append(nbformat.v4.new_code_cell("harm()", metadata={"tags": ["ready"]}))
    notebook.metadata.tendice.fingerprint = lessons.fingerprint(notebook)
    nbformat.write(notebook, path)
    assert opening(path, "renamed.ipynb") == {"ready": ours, "newer": None}
    for claim in ("../pyproject.toml", str(path), ["x"]):
        notebook.metadata.tendice.name = claim
        nbformat.write(notebook, path)
        assert opening(path, "renamed.ipynb") is None
    del notebook.metadata["tendice"]
    nbformat.write(notebook, path)
    assert opening(path, "downloads/adding.ipynb") is None
