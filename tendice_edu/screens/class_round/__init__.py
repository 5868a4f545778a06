"""`td.class_round`: one question on the wall, for the whole class at once."""

import os
from typing import Any

from tendice_edu.chance import Chance, seed_or_drawn
from tendice_edu.errors import TenDiceError
from tendice_edu.learners.class_round import ClassRound, Round
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.store.roster import Roster
from tendice_edu.locales import _
from tendice_edu.screens.class_round.screen import RoundScreen
from tendice_edu.screens.class_round.setup import round_of
from tendice_edu.screens.play.sets import set_from
from tendice_edu.screens.word_parts.pack_choice import Pack, PackChoice, Topics
from tendice_edu.ui.session import Screen, Ui


def class_round(
    ui: Ui,
    puzzles: Any = None,
    *,
    pack: Pack = None,
    topics: Topics = None,
    translations: object = None,
    seed: int | None = None,
    folder: str | os.PathLike[str] | None = None,
    approve: bool = False,
) -> Screen:
    """Put one pool, or one roll of words, on the wall, and gather the answers of the whole class.

    Give `puzzles` as to `play`, or a `pack` of words. A running round carries on, unless you give other
    ones. Enter what is called out, or let learners answer from `home(learner=…, folder=…)`.
    `approve=True` opens your private list of their ideas, for a screen that the class cannot see.
    """
    if puzzles is not None and pack is not None:
        raise TenDiceError(_("Give puzzles, or a pack of words, but not both."))
    ui.title = _("The whole class")
    rounds = ClassRound.of(Classroom.of(ui.workspace, None if folder is None else Roster(folder).folder))
    words, chance = PackChoice(ui, pack, topics, translations), Chance(seed_or_drawn(seed), "class round")
    screen = RoundScreen(ui, rounds, words, chance, bool(approve))
    # A cell that is run again, as after a restart, must not wipe the answers to its own round.
    running = rounds.current or Round()
    if puzzles is not None and (wanted := round_of(set_from(puzzles).puzzles)).codes != running.codes:
        rounds.start(wanted)
    if pack is not None and not (running.words and set(running.words) <= set(words.words)):
        screen.setup.start_words()
    return screen
