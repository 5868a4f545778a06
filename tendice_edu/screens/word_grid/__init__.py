"""The screen for the cooperative grid of 10 Dice."""

import os
from collections.abc import Iterable
from typing import Any

from tendice_edu.games.match import Match
from tendice_edu.learners.seating import Learners, Seating
from tendice_edu.locales import _
from tendice_edu.screens.game_screen import Seats
from tendice_edu.screens.word_grid.screen import GridScreen
from tendice_edu.screens.word_parts.pack_choice import Pack, PackChoice, Topics
from tendice_edu.screens.word_puzzles.detour import Detour
from tendice_edu.ui.session import Screen, Ui


def word_grid(
    ui: Ui,
    players: str | Iterable[str] | None = None,
    pack: Pack = None,
    super_hard: bool = False,
    *,
    translations: str | bool | None = None,
    topics: Topics = None,
    paper: bool = False,
    strict_accents: bool = False,
    pictures: bool = True,
    word_bank: bool = True,
    learner: Learners = None,
    folder: str | os.PathLike[str] | None = None,
    resume: bool = False,
    seed: int | None = None,
    game: Match[Any, Any, Any] | None = None,
    seats: Seats = None,
) -> Screen:
    """Play 10 Dice together: fill a grid with ideas that join its words. One name plays with the computer.

    `pack` is a built-in pack such as "fr-a1", a file's path or a WordList, and `topics` keeps to some of it.
    `translations` is the language in which a tapped word's meaning is shown, or False for none.
    With `paper`, ideas are written on paper, for a projector. `resume` opens the newest unfinished game.
    `pictures=False` takes the pictures off the dice, and `word_bank=False` the word bank out of “I’m stuck”.
    `learner` names the players whose rounds are recorded, in `folder`.
    `game` is one from `td.new_game`, and `seats` are this screen's: all by default, or none for a wall.
    """
    ui.title, choice = _("10 Dice: the grid"), PackChoice(ui, pack, topics, translations)
    screen = GridScreen(
        ui, ui.workspace.pupil or players, seed, seats, Seating(ui.workspace, learner, folder)
    )
    screen.practice = Detour(ui)
    return screen.on_words(
        choice,
        resume,
        game,
        super_hard=super_hard,
        paper=paper,
        strict_accents=strict_accents,
        pictures=pictures,
        word_bank=word_bank,
    )
