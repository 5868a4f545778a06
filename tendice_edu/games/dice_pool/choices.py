"""The options of a game of Dice Pool, as a screen, a table and `new_game` all take them."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from tendice_edu.games.dice_pool.components import Components, standard
from tendice_edu.games.dice_pool.moves import Move
from tendice_edu.games.dice_pool.own_bots import OwnBot, parse_bot, rulebook_with
from tendice_edu.games.dice_pool.state import MOST_PLAYERS, Game, Player, Setup
from tendice_edu.games.dice_pool.tables import Topic, chosen_components, components_for, parse_topic
from tendice_edu.games.dice_pool.view import View
from tendice_edu.games.match import Rulebook
from tendice_edu.inputs import person_name, short_list, told_apart, whole_number
from tendice_edu.locales import _

BOT_NAMES = ("Splash", "Ripple", "Bubbles", "Flipper")


@dataclass(frozen=True, slots=True)
class Choices:
    """An empty name stands for "Player 1" and so on."""

    names: tuple[str, ...]
    bots: int
    bot: str
    long: bool
    hard: bool
    open_cards: bool
    components: Components
    topic: Topic
    own_bot: OwnBot | None = None

    @property
    def rulebook(self) -> Rulebook[Game, Move, View]:
        return rulebook_with(self.own_bot)

    def setup(self) -> Setup:
        typed = (person_name(name.strip() or unnamed(seat)) for seat, name in enumerate(self.names))
        names = told_apart([*typed, *BOT_NAMES[: self.bots]])
        players = (
            Player(name, None if seat < len(self.names) else self.bot) for seat, name in enumerate(names)
        )
        components = components_for(self.topic) if self.topic.operations else self.components
        return Setup(tuple(players), components, self.long, self.hard, self.open_cards)


def unnamed(seat: int) -> str:
    return _("Player {number}").format(number=seat + 1)


def parse_choices(
    players: Iterable[str] | str | int | None = None,
    bots: int = 0,
    long: bool = False,
    hard: bool = False,
    open_cards: bool = False,
    *,
    bot: object = "learner",
    components: str | os.PathLike[str] | Mapping[str, object] | None = None,
    tables: Iterable[int] | int | str | None = None,
    operation: Iterable[str] | str | None = None,
) -> Choices:
    bots, topic = whole_number(bots, _("The number of bots"), 0, MOST_PLAYERS), parse_topic(tables, operation)
    chosen, (kind, own_bot) = chosen_components(components, topic), parse_bot(bot)
    return Choices(
        names=_names(players, bots),
        bots=bots,
        bot=kind,
        long=bool(long),
        hard=bool(hard),
        open_cards=bool(open_cards),
        components=standard() if topic.operations else chosen,
        topic=topic,
        own_bot=own_bot,
    )


def _names(players: Iterable[str] | str | int | None, bots: int) -> tuple[str, ...]:
    if players is None:
        return ("",) * (2 if not bots else min(1, MOST_PLAYERS - bots))
    if hasattr(players, "__index__"):
        return ("",) * whole_number(players, _("The number of players"), 0, MOST_PLAYERS)
    listed = [players] if isinstance(players, str) else short_list(players, _("The players"), MOST_PLAYERS)
    return tuple(map(person_name, listed))
