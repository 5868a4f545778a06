"""`td.play`: solve puzzles on the screen."""

from typing import Any

from tendice_edu.chance import seed_or_drawn
from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _
from tendice_edu.puzzles.generation import USUAL_COUNT, exactly
from tendice_edu.puzzles.recipe import parse_recipe
from tendice_edu.ui.session import Screen, Ui
from tendice_edu.widgets.play.screen import PlayScreen
from tendice_edu.widgets.play.sets import PuzzleSet, set_from, set_of_batch


def play(
    ui: Ui,
    puzzles: Any = None,
    *,
    kind: Any = None,
    operation: Any = None,
    level: Any = None,
    faces: Any = None,
    tables: Any = None,
    count: int | None = None,
    clock: bool = False,
    seed: int | None = None,
) -> Screen:
    """Play a puzzle, a list of them, a code, or a pack given by its name or path.

    Or give the options of `generate`, to play new puzzles. With no argument it opens a chooser.
    `clock=True` shows the time taken.
    """
    first_seed = seed_or_drawn(seed)
    wishes = (kind, operation, level, faces, tables)
    chosen: PuzzleSet | None = None
    if any(wish is not None for wish in (*wishes, count)):
        if puzzles is not None:
            raise TenDiceError(_("Give puzzles to play, or options for making new ones, but not both."))
        recipe = parse_recipe(*wishes)
        chosen = set_of_batch(recipe, exactly(recipe, USUAL_COUNT if count is None else count, first_seed))
    elif puzzles is not None:
        chosen = set_from(puzzles)
    ui.title = _("Dice puzzles")
    return PlayScreen(ui, chosen, first_seed, bool(clock))
