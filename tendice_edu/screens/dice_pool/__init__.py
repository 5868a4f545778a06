"""The Dice Pool screen."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace

from tendice_edu.games.dice_pool.choices import parse_choices
from tendice_edu.games.dice_pool.moves import Move
from tendice_edu.games.dice_pool.own_bots import OwnBot
from tendice_edu.games.dice_pool.state import Game
from tendice_edu.games.dice_pool.view import View
from tendice_edu.games.match import Match
from tendice_edu.learners.seating import Learners, Seating
from tendice_edu.locales import _
from tendice_edu.screens.dice_pool.screen import DicePoolScreen
from tendice_edu.screens.game_screen import Seats
from tendice_edu.ui.session import Screen, Ui


def dice_pool(
    ui: Ui,
    players: Iterable[str] | str | int | None = None,
    bots: int = 0,
    long: bool = False,
    hard: bool = False,
    open_cards: bool = False,
    *,
    bot: str | OwnBot = "learner",
    type_steps: bool = False,
    components: str | os.PathLike[str] | Mapping[str, object] | None = None,
    tables: Iterable[int] | int | str | None = None,
    operation: Iterable[str] | str | None = None,
    learner: Learners = None,
    folder: str | os.PathLike[str] | None = None,
    resume: bool = False,
    seed: int | None = None,
    game: Match[Game, Move, View] | None = None,
    seats: Seats = None,
) -> Screen:
    """Play Dice Pool. With no players, a set-up panel asks for them.

    `bots` more seats go to computer players of the kind `bot`, which may be your own. `type_steps` makes
    players type the result of each step. `components` is a file of your own cards. `tables` makes dice and
    cards for those times tables, and `operation` keeps to cards of that operation. `resume` opens the newest
    unfinished game, on those tables if any are given. `learner` names the players whose turns are recorded,
    in `folder`.

    `game` shows a game from `new_game`, and `seats` lists those that this screen plays: all unless given,
    or none for a projector. Screens on one game stay in step.
    """
    choices = parse_choices(
        players,
        bots,
        long,
        hard,
        open_cards,
        bot=bot,
        components=components,
        tables=tables,
        operation=operation,
    )
    seating = Seating(ui.workspace, learner, folder)
    if game is None:
        if ui.workspace.pupil or not any(choices.names):
            choices = replace(choices, names=tuple(seating.first_among(choices.names)))
        seating.require_among(choices.names)
    ui.title = _("Dice Pool")
    screen, setup = DicePoolScreen(ui, choices, bool(type_steps), seed, seats, seating), choices.setup()
    screen.enter(resume, game)
    if players is not None:
        screen.start_at_once(setup)
    return screen
