"""The screen for word puzzles."""

import os
from collections.abc import Sequence

from tendice_edu.locales import _
from tendice_edu.screens.word_parts.pack_choice import Pack, PackChoice, Topics
from tendice_edu.screens.word_puzzles.screen import PuzzlesScreen
from tendice_edu.screens.word_puzzles.setup import SetOptions
from tendice_edu.ui.session import Screen, Ui


def word_puzzles(
    ui: Ui,
    pack: Pack = None,
    *,
    level: int | None = None,
    count: int | None = None,
    choices: bool = False,
    learner: str | None = None,
    translations: str | bool | None = None,
    topics: Topics = None,
    strict_accents: bool = False,
    pictures: bool = True,
    seed: int | None = None,
    resume: bool = False,
    folder: str | os.PathLike[str] | None = None,
    _codes: Sequence[object] = (),
) -> Screen:
    """Solve a set of word puzzles: look at two to four dice words, and find the idea that joins them.

    `pack` is a built-in pack such as "fr-a1", a file's path or a WordList, and `topics` keeps to some of it.
    On a teacher's list the answers are its own words, asked by their meanings where no dice lead to them.
    `level` is 1 to 3, None for a set that goes from easy to hard, or 0 for a warm-up that shows the words
    first. `count` is 10 unless given. `pictures=False` leaves the pictures out.
    With `choices`, the answer is one of four. With `learner`, every puzzle goes into their progress, which
    is kept in `folder`, and each word comes back when it is due.
    `translations` is the language in which meanings are shown, or False for none.
    `resume=True` carries on with the newest unfinished set that fits the other arguments.
    """

    ui.title = _("Word puzzles")
    words = PackChoice(ui, pack, topics, translations)
    switches = map(bool, (choices, strict_accents, pictures))
    setup = SetOptions(ui, words, level, count, ui.workspace.pupil or learner, folder, *switches)
    given: dict[str, object] = {
        "pack": topics if pack is None else pack,
        "translations": translations,
        "level": level,
        "count": count,
    }
    given |= {"choices": choices or None, "strict_accents": strict_accents or None}
    given |= {"pictures": None if pictures else False}
    wanted = {name: value for name, value in setup.source().items() if given[name] is not None}
    return PuzzlesScreen(ui, setup, wanted, seed, bool(resume or ui.workspace.pupil), _codes)
