"""The screen for 10 Dice between two teams."""

from collections.abc import Iterable

from tendice_edu.locales import _
from tendice_edu.ui.session import Screen, Ui
from tendice_edu.widgets.word_parts.pack_choice import Pack, PackChoice, Topics
from tendice_edu.widgets.word_teams.screen import TeamsScreen
from tendice_edu.words.teams.clocks import USUAL_SECONDS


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
    resume: bool = False,
    seed: int | None = None,
) -> Screen:
    """Play 10 Dice as a race between two teams of two or more, on one shared screen.

    `clock` is the seconds for a guess, or False for no clocks. The other options are those of `word_grid`.
    """
    options = {"paper": bool(paper), "strict_accents": bool(strict_accents)}

    ui.title = _("10 Dice: two teams")
    screen = TeamsScreen(ui, teams, clock, PackChoice(ui, pack, topics, translations), options, seed)
    if resume:
        screen.resume_newest()
    return screen
