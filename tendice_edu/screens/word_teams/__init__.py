"""The screen for 10 Dice between two teams."""

import os
from collections.abc import Iterable
from typing import Any

from tendice_edu.games.match import Match
from tendice_edu.games.ten_dice.teams.clocks import USUAL_SECONDS
from tendice_edu.learners.seating import Learners, Seating
from tendice_edu.locales import _
from tendice_edu.screens.game_screen import Seats
from tendice_edu.screens.word_parts.pack_choice import Pack, PackChoice, Topics
from tendice_edu.screens.word_puzzles.detour import Detour
from tendice_edu.screens.word_teams.screen import TeamsScreen
from tendice_edu.ui.session import Screen, Ui


def word_teams(
    ui: Ui,
    teams: Iterable[Iterable[str]] | None = None,
    pack: Pack = None,
    *,
    clock: int | bool | None = USUAL_SECONDS,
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
    """Play 10 Dice as a race between two teams of two or more.

    `clock` is the seconds for a guess, or False for no clocks. The other options are those of `word_grid`.
    """
    ui.title, choice = _("10 Dice: two teams"), PackChoice(ui, pack, topics, translations)
    screen = TeamsScreen(ui, teams, clock, seed, seats, Seating(ui.workspace, learner, folder))
    screen.practice = Detour(ui)
    return screen.on_words(
        choice,
        resume,
        game,
        paper=paper,
        strict_accents=strict_accents,
        pictures=pictures,
        word_bank=word_bank,
    )
