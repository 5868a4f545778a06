"""Opening an assignment's activity, for a pupil or for the teacher's preview."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from tendice_edu.learners.assignments import Assignment
from tendice_edu.learners.store.records import Task
from tendice_edu.screens.catalogue import PRACTICE, PUZZLES, WORDS, find_assignable
from tendice_edu.screens.class_parts.setting import arguments_of
from tendice_edu.ui.session import Screen, Ui


def open_activity(
    ui: Ui,
    work: Assignment,
    codes: Sequence[Any],
    name: str,
    folder: Path,
    shows_solutions: Callable[[bool], bool],
) -> Screen:
    """With the `codes` of dice or word puzzles, it no longer matters whether their pack is still there."""
    activity = find_assignable(work.activity)
    arguments: dict[str, Any]
    if activity.name == PUZZLES:
        arguments = {"puzzles": list(codes)}
    elif activity.name == WORDS:
        arguments = arguments_of(work, ui.workspace, only=("translations", "choices", "pictures")) | {
            "_codes": codes
        }
    elif activity.name == PRACTICE:
        arguments = arguments_of(work, ui.workspace) | {"count": work.total}
    else:
        arguments = arguments_of(work, ui.workspace) | ({"resume": True} if activity.is_game else {})
    total = len(codes) if activity.name in (PUZZLES, WORDS) else work.total
    ui.recorder.task, ui.recorder.shows_solutions = Task(work.id, work.title, total), shows_solutions
    # A set is found by its task, and its bookmark may be another child's.
    ui.bookmark = ui.bookmark if activity.is_game else ""
    whose = {} if ui.workspace.pupil else {"learner": name, "folder": folder}
    # A game carries on only with a save that fits its link.
    link, ui.link = ui.link, arguments
    try:
        screen = activity.opener()(ui, **arguments, **whose)
    finally:
        ui.link, ui.title = link, work.title
    return screen
