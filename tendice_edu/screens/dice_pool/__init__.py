"""The Dice Pool screen."""

import os
from collections.abc import Iterable

from tendice_edu.games.dice_pool.components import standard
from tendice_edu.games.dice_pool.planner import BOTS
from tendice_edu.games.dice_pool.state import MOST_PLAYERS
from tendice_edu.games.dice_pool.tables import chosen_components, parse_topic
from tendice_edu.inputs import one_of, person_name, short_list, whole_number
from tendice_edu.learners.seating import Learners, Seating
from tendice_edu.locales import _
from tendice_edu.screens.dice_pool.screen import Choices, DicePoolScreen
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
    bot: str = "learner",
    type_steps: bool = False,
    components: str | os.PathLike[str] | None = None,
    tables: Iterable[int] | int | str | None = None,
    operation: Iterable[str] | str | None = None,
    learner: Learners = None,
    folder: str | os.PathLike[str] | None = None,
    resume: bool = False,
    seed: int | None = None,
    _seats: Seats = None,
) -> Screen:
    """Play Dice Pool. With no players, a set-up panel asks for them.

    `bots` more seats go to computer players of the kind `bot`. `type_steps` makes players type the result
    of each step. `components` is a file of your own cards. `tables` makes dice and cards for those times
    tables, and `operation` keeps to cards of that operation. `resume` opens the newest unfinished game, on
    those tables if any are given. `learner` names the players whose turns are recorded, in `folder`.
    """
    bots = whole_number(bots, _("The number of bots"), 0, MOST_PLAYERS)
    seating, names = Seating(ui.workspace, learner, folder), _names(players, bots)
    if ui.workspace.pupil or not any(names):
        names = tuple(seating.first_among(names))
    seating.require_among(names)
    topic = parse_topic(tables, operation)
    chosen = chosen_components(components, topic)
    choices = Choices(
        names=names,
        bots=bots,
        bot=one_of(bot, _("The bot"), BOTS),
        long=bool(long),
        hard=bool(hard),
        open_cards=bool(open_cards),
        components=standard() if topic.operations else chosen,
        topic=topic,
    )
    ui.title = _("Dice Pool")
    screen, setup = DicePoolScreen(ui, choices, bool(type_steps), seed, _seats, seating), choices.setup()
    screen.enter(resume)
    if players is not None:
        screen.start_at_once(setup)
    return screen


def _names(players: Iterable[str] | str | int | None, bots: int) -> tuple[str, ...]:
    """An empty name stands for "Player 1" and so on."""
    if players is None:
        return ("",) * (2 if not bots else min(1, MOST_PLAYERS - bots))
    if isinstance(players, int):
        return ("",) * whole_number(players, _("The number of players"), 0, MOST_PLAYERS)
    listed = [players] if isinstance(players, str) else short_list(players, _("The players"), MOST_PLAYERS)
    return tuple(map(person_name, listed))
