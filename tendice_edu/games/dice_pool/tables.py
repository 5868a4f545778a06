"""Dice and a deck for chosen times tables or operations, with a pile whose size is found by playing."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from tendice_edu.arithmetic.facts import TABLES, fact_in
from tendice_edu.arithmetic.limits import MAX_FACE
from tendice_edu.arithmetic.notation import operation_name, tables_text
from tendice_edu.arithmetic.operations import DIVIDE, MULTIPLY, OPERATIONS, Card, Dice, Operation, is_removal
from tendice_edu.arithmetic.solver import find_removals
from tendice_edu.errors import TenDiceError
from tendice_edu.games.dice_pool.bots import Novice
from tendice_edu.games.dice_pool.components import Components, read_components, standard
from tendice_edu.games.dice_pool.playout import play_out
from tendice_edu.games.dice_pool.rules import new_game
from tendice_edu.games.dice_pool.state import Player, Setup
from tendice_edu.games.dice_pool.treats import Effect
from tendice_edu.locales import _, ngettext
from tendice_edu.puzzles.generator.recipe import parse_recipe

AIM = 0.7
"""The share of games that two `learner` bots should win."""
USUAL_TABLES = (*((table,) for table in TABLES), (2, 5, 10), (3, 4, 8), (6, 7, 8, 9), TABLES)
TUNING_FILE = Path(__file__).with_name("tuning.json")

_SIDES = 6
_LEAST_CARDS = 44
_HARDEST_FIRST = (8, 7, 6, 12, 9, 4, 3, 11, 5, 2, 10)
# Each dividend needs faces of its own, and ten cubes have only sixty.
_DIVISIONS_ALONE, _DIVISIONS_MIXED = 12, 5
# A number on every card, such as the 7 of the 7s, gets somewhat less than half of the faces.
_FLATTENING = 0.85
# The rolls are set so that a given pair of dice fits a given card in one of them about this often.
_PAIR_CHANCE = 0.13
_MOST_ROLLS = 5
_TRIAL_GAMES = 60


class Topic(NamedTuple):
    """What a game practises. Empty is the ordinary game."""

    tables: tuple[int, ...] = ()
    operations: tuple[Operation, ...] = ()

    @property
    def named_operations(self) -> tuple[Operation, ...]:
        """Multiplying and dividing together go without saying for tables."""
        return () if self.tables and self.operations[1:] else self.operations

    @property
    def key(self) -> str:
        return " ".join(map(str, (*self.operations, *self.tables)))


def parse_topic(tables: object, operation: object) -> Topic:
    recipe = parse_recipe(operation=operation, tables=tables)
    if recipe.tables:
        return Topic(recipe.tables, tuple(one for one in (MULTIPLY, DIVIDE) if one in recipe.operations))
    return Topic((), () if recipe.operations == OPERATIONS else recipe.operations)


def topic_of(components: Components) -> Topic:
    return Topic(components.tables, components.operations)


def chosen_components(path: object, topic: Topic) -> Components:
    """Return the components that a call's `components`, `tables` and `operation` ask for."""
    if not topic.operations:
        return read_components(path)
    if path is not None:
        raise TenDiceError(
            _("A components file has its own cards. Leave out the file, or the tables and the operation.")
        )
    return components_for(topic)


@lru_cache(maxsize=64)
def components_for(topic: Topic) -> Components:
    """The usual topics have been tuned with many games. Any other is tuned now, with a few."""
    if stored := json.loads(TUNING_FILE.read_bytes()).get(topic.key):
        return replace(untuned(topic), **stored)
    return tuned(untuned(topic), _TRIAL_GAMES)[0]


def untuned(topic: Topic) -> Components:
    return _on_tables(topic) if topic.tables else _on_usual_dice(topic)


def _on_usual_dice(topic: Topic) -> Components:
    cards = [card for card in standard().cards if card.operation in topic.operations]
    return replace(standard(), cards=_deck(cards), operations=topic.operations)


def _on_tables(topic: Topic) -> Components:
    usual, facts = standard(), list(table_facts(topic))
    faces = _shared_out(Counter(die for _card, dice in facts for die in dice), _SIDES * len(usual.dice))
    cards = _deck(list(dict.fromkeys(card for card, _dice in facts)))
    chance = fmean(_pair_chance(card, Counter(faces)) for card in cards)
    # A flipped die or a moved goal would lead out of the table.
    treats = {treat.effect: treat for treat in usual.treats}
    return replace(
        usual,
        faces=tuple(dict.fromkeys(faces)),
        cards=cards,
        treats=(treats[Effect.REROLL],) * 2 + (treats[Effect.NUDGE],) * 6,
        tables=topic.tables,
        operations=topic.operations,
        sides=tuple(faces[die :: len(usual.dice)] for die in range(len(usual.dice))),
        rolls=min(round(_PAIR_CHANCE / chance), _MOST_ROLLS) or 1,
    )


def table_facts(topic: Topic) -> Iterator[tuple[Card, Dice]]:
    """Yield each card, with the two dice that make it a fact of a table. The tables take turns."""
    count = len(_HARDEST_FIRST)
    pairs = [
        (table, _HARDEST_FIRST[(step + place) % count])
        for step in range(count)
        for place, table in enumerate(topic.tables)
    ]
    if MULTIPLY in topic.operations:
        yield from ((Card(MULTIPLY, table * times), (table, times)) for table, times in pairs)
    if DIVIDE in topic.operations:
        most = _DIVISIONS_MIXED if MULTIPLY in topic.operations else _DIVISIONS_ALONE
        fitting = [(table, times) for table, times in pairs if table * times <= MAX_FACE]
        for table, times in fitting[: max(most, len(topic.tables))]:
            yield Card(DIVIDE, times), (table * times, table)


def table_removal(pool: Dice, card: Card, tables: Sequence[int]) -> Dice:
    """Return two dice that make the card as a fact of these tables, or none."""
    for dice in find_removals(pool, *card) if tables else ():
        if len(dice) == 2 and (fact := fact_in(card, dice)) and {fact.small, fact.large}.intersection(tables):
            return dice
    return ()


def _shared_out(uses: Counter[int], count: int) -> Dice:
    """Return this many faces in rising order: one of each number, and more of those that are used most."""
    faces = Counter(uses.keys())
    while faces.total() < count:
        faces[max(uses, key=lambda number: uses[number] ** _FLATTENING / (faces[number] + 0.5))] += 1
    return tuple(sorted(faces.elements()))


def _pair_chance(card: Card, faces: Counter[int]) -> float:
    ways = sum(
        faces[one] * faces[other] for one in faces for other in faces if is_removal((one, other), card)
    )
    return ways / faces.total() ** 2


def _deck(cards: Sequence[Card]) -> tuple[Card, ...]:
    """Repeat the cards until there are enough for a long game. A save lists them by operation."""
    copies = islice(cycle(cards), max(_LEAST_CARDS, len(cards)))
    return tuple(sorted(copies, key=lambda card: (OPERATIONS.index(card.operation), card.goal)))


def tuned(components: Components, games: int) -> tuple[Components, float]:
    """Set the pile with which two `learner` bots come nearest to the aim, and give their win rate."""
    setup = Setup((Player("", "learner"),) * 2, replace(components, pile=len(components.cards)))
    played = (
        play_out(new_game(setup, seed), [Novice(seat, seed) for seat in (0, 1)]) for seed in range(games)
    )
    # The other player still holds a card at the end.
    needed = [len(game.turns) + 1 for game in played]
    rates = {pile: fmean(cards <= pile for cards in needed) for pile in sorted(set(needed))}
    pile = min(rates, key=lambda pile: abs(rates[pile] - AIM))
    return replace(components, pile=pile), rates[pile]


def topic_text(topic: Topic) -> str:
    """Return "" for the ordinary game."""
    tables = topic.tables and [_("All the tables") if topic.tables == TABLES else tables_text(topic.tables)]
    return " · ".join([*tables, *map(operation_name, topic.named_operations)])


def differences(components: Components, players: int | None = None) -> list[str]:
    """Return what a rules page must add for these components. On a screen, the `players` are known."""
    if not components.tables:
        return []
    if players is None:
        again = _(
            "If no card works, roll again before you give one up. The most rolls in a turn: {0} for one "
            "player, {1} for two, {2} for three and {3} for four."
        ).format(*map(components.rolls_for, (1, 2, 3, 4)))
    else:
        again = ngettext(
            "The dice get {count} roll in a turn.",
            "If no card works, the dice roll again by themselves, up to {count} rolls in a turn.",
            rolls := components.rolls_for(players),
        ).format(count=rolls)
    numbers = _("The dice show these numbers, and a nudge moves to the next one: {numbers}.")
    return [numbers.format(numbers=", ".join(map(str, components.faces))), again]
