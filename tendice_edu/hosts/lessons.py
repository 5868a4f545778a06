"""The shipped notebooks and a user's copies: which are untouched, and which cells may run by themselves."""

import hashlib
import json
import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from tendice_edu import storage
from tendice_edu.errors import DAMAGE
from tendice_edu.hosts import lesson_languages
from tendice_edu.locales import LANGUAGES, catalogue

FORMAT = "tendice-lesson"
VERSION = 1
READY = "ready"

Notebook = dict[str, Any]

_UNSTAMPED = Path(__file__).parent / "unstamped_lessons.txt"
_MOST_BYTES = 50 * 2**20


class Copies(NamedTuple):
    """`kept` are the edited copies of which there is a newer version."""

    added: list[Path]
    updated: list[Path]
    kept: list[Path]


@cache
def shipped_files() -> dict[str, Path]:
    folder = storage.shipped("notebooks")
    files = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {name: path for name, path in files.items() if path.is_file() and "/." not in f"/{name}"}


def translations() -> dict[str, tuple[str, str]]:
    """Map the name of each page that is made by translating to its original's name, and its language."""
    return {
        lesson_languages.name_in(name, language): (name, language)
        for name in filter(lesson_languages.is_for_pupils, shipped_files())
        for language in LANGUAGES
        if language != "en"
    }


def _text_cell(name: str, source: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "id": name, "metadata": {}, "source": source}


def _shipped(name: str, language: str) -> Notebook:
    notebook: Notebook = json.loads(shipped_files()[name].read_bytes())
    cells = notebook["cells"]
    if language != "en":
        cells.append(_text_cell("caveat", lesson_languages.CAVEAT))
        for cell in cells:
            lesson_languages.reword(cell, language, catalogue(language, lesson_languages.FOLDER).gettext)
    if name == lesson_languages.START_PAGE:
        cells.insert(2, _text_cell("languages", lesson_languages.language_links()))
    if name.startswith("lessons/"):
        # A stray X beside a screen would cut the cell.
        for cell in cells:
            cell["metadata"]["deletable"] = False
    return notebook


def fingerprint(notebook: Mapping[str, Any]) -> str:
    """Running and saving leave this as it is, though they add outputs, and an empty cell at the end."""
    cells = [(cell["cell_type"], "".join(cell["source"]).strip()) for cell in notebook["cells"]]
    return hashlib.sha256(json.dumps([cell for cell in cells if cell[1]]).encode()).hexdigest()[:16]


def _unstamped() -> dict[str, list[str]]:
    """Return the fingerprints of every version of each notebook from before copies had a stamp."""
    rows = (line.split() for line in _UNSTAMPED.read_text(encoding="utf-8").splitlines()[1:])
    return {name: fingerprints for name, *fingerprints in rows}


def moved_notes() -> dict[str, str]:
    """Map each released name that had to change, since its tab looked like its lesson's, to its new one."""
    old = (name for name in _unstamped() if name.startswith("teacher-notes/"))
    return {name: name.removesuffix(".ipynb") + "-notes.ipynb" for name in old}


def fresh_copy(name: str) -> Notebook | None:
    """Return the notebook that we ship under this name, with a stamp that says what it held."""
    original, language = translations().get(name, (name, "en"))
    if name.endswith(".ipynb") and original in shipped_files():
        notebook = _shipped(original, language)
    elif new_name := moved_notes().get(name):
        link = PurePosixPath(new_name).name
        cell = _text_cell("moved", f"# These notes have a new name\n\n[Open {link}]({link})")
        kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
        notebook = {"cells": [cell], "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    else:
        return None
    stamp = {"format": FORMAT, "version": VERSION, "name": name, "fingerprint": fingerprint(notebook)}
    notebook["metadata"]["tendice"] = stamp
    return notebook


def _stamp(notebook: Mapping[str, Any]) -> Mapping[str, Any]:
    stamp = notebook.get("metadata", {}).get("tendice")
    is_ours = isinstance(stamp, dict) and (stamp.get("format"), stamp.get("version")) == (FORMAT, VERSION)
    return stamp if is_ours else {}


def _is_outdated(copy: Mapping[str, Any], fresh: Notebook) -> bool:
    return _stamp(fresh)["fingerprint"] not in (fingerprint(copy), _stamp(copy).get("fingerprint"))


def _is_untouched(copy: Mapping[str, Any], name: str) -> bool:
    """A lesson that a teacher has put in the place of another is their own doing."""
    if stamp := _stamp(copy):
        return (stamp.get("name"), stamp.get("fingerprint")) == (name, fingerprint(copy))
    return fingerprint(copy) in _unstamped().get(name, ())


def write_copy(folder: Path, name: str) -> None:
    if notebook := fresh_copy(name):
        content = (json.dumps(notebook, ensure_ascii=False, indent=1) + "\n").encode()
    else:
        content = shipped_files()[name].read_bytes()
    storage.write_atomically(folder / name, content, make_folder=True)


def copy_lessons(folder: Path) -> Copies:
    """Add what the folder lacks, and bring its untouched notebooks up to date. Leave all else alone."""
    copies, shipped = Copies([], [], []), [*shipped_files(), *translations()]
    for name in [*shipped, *moved_notes()]:
        target = folder / name
        if not os.path.lexists(target):
            if name in shipped:
                write_copy(folder, name)
                copies.added.append(target)
        elif (fresh := fresh_copy(name)) and not target.is_symlink():
            try:
                copy = json.loads(storage.read_bytes(target, _MOST_BYTES))
                if not _is_outdated(copy, fresh):
                    continue
                if _is_untouched(copy, name):
                    write_copy(folder, name)
                    copies.updated.append(target)
                    continue
            except DAMAGE:
                pass  # What is no notebook any more, or is locked, is not ours to replace.
            copies.kept.extend([target] if name in shipped else [])
    return copies


def opening(summary: str) -> str:
    """Tell the front end which code may run in the notebook that it has opened, and any newer version.

    The notebook only says which of ours it claims to be. The code is always that of the installed package.
    """
    copy = json.loads(summary)
    names, path = [*shipped_files(), *translations(), *moved_notes()], f"/{copy['path']}"
    placed = max((name for name in names if path.endswith(f"/{name}")), key=len, default="")
    fresh = fresh_copy(str(_stamp(copy).get("name", placed)))
    if fresh is None:
        return json.dumps(None)
    ready = ["".join(cell["source"]) for cell in fresh["cells"] if READY in cell["metadata"].get("tags", ())]
    is_due = _is_outdated(copy, fresh) and _is_untouched(copy, placed)
    return json.dumps({"ready": ready, "newer": fresh if is_due else None})
