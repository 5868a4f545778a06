"""`td.play`: solve puzzles on the screen."""

import os
from typing import Any

from tendice_edu.chance import seed_or_drawn
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import whole_number
from tendice_edu.learners.classroom import learner_for
from tendice_edu.locales import _
from tendice_edu.puzzles.generator.batch import USUAL_COUNT
from tendice_edu.puzzles.generator.recipe import Recipe, parse_recipe
from tendice_edu.puzzles.puzzle import MAX_PUZZLES
from tendice_edu.screens.play.screen import PlayScreen
from tendice_edu.screens.play.sets import PuzzleSet, set_from, source_of
from tendice_edu.ui.session import Screen, Ui


def play(
    ui: Ui,
    puzzles: Any = None,
    *,
    kind: Any = None,
    operation: Any = None,
    level: Any = None,
    faces: Any = None,
    tables: Any = None,
    goal: int | None = None,
    count: int | None = None,
    clock: bool = False,
    seed: int | None = None,
    resume: bool = False,
    learner: str | None = None,
    folder: str | os.PathLike[str] | None = None,
) -> Screen:
    """Play a puzzle, a list of them, a code, or a pack given by its name or path.

    Or give the options of `generate`, to play new puzzles. With no argument it opens a chooser.
    `clock=True` shows the time taken. `resume=True` carries on with the newest unfinished set that fits.
    With `learner`, every puzzle goes into their progress, which is kept in `folder`.
    """
    first_seed, wishes = seed_or_drawn(seed), (kind, operation, level, faces, tables, goal)
    chosen: PuzzleSet | Recipe | None = None
    wanted: dict[str, Any] = {}
    if any(wish is not None for wish in (*wishes, count)):
        if puzzles is not None:
            raise TenDiceError(_("Give puzzles to play, or options for making new ones, but not both."))
        chosen = parse_recipe(*wishes)
        size = whole_number(
            USUAL_COUNT if count is None else count, _("The number of puzzles"), 1, MAX_PUZZLES
        )
        wanted = {"count": size} | ({} if seed is None else {"seed": first_seed})
    elif puzzles is not None:
        chosen = set_from(puzzles)
    ui.title = _("Dice puzzles")
    who = learner_for(ui.workspace, learner, folder)
    screen = PlayScreen(ui, who, wanted | (source_of(chosen) if chosen else {}), first_seed, bool(clock))
    if not screen.carry_on(resume) and chosen:
        screen.start(chosen, wanted.get("count", 0))
    return screen
