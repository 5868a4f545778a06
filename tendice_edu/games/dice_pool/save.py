"""The saved game: its set-up, its seed and its moves. Opening one plays the moves again."""

from dataclasses import replace
from itertools import chain
from typing import Any

from tendice_edu.arithmetic.limits import MAX_FACE, parse_faces
from tendice_edu.arithmetic.operations import Operation
from tendice_edu.chance import seed_or_drawn
from tendice_edu.games.dice_pool.components import Components, from_dict
from tendice_edu.games.dice_pool.moves import Bid, Choose, Move, Place, Remove, Reroll, Sacrifice, StandIn
from tendice_edu.games.dice_pool.planner import BOTS
from tendice_edu.games.dice_pool.rules import apply, new_game
from tendice_edu.games.dice_pool.state import MOST_PLAYERS, Game, Player, Setup
from tendice_edu.games.dice_pool.treats import Effect, Tweak
from tendice_edu.inputs import one_of, person_name, whole_number
from tendice_edu.saves import SaveFormat

_OPTIONS = ("long", "hard", "open_cards", "treats")
_TOPIC = ("tables", "operations", "sides", "pile", "rolls")
_MOST_ROLLS = 100


def _dump(game: Game) -> dict[str, Any]:
    return {
        "version": _oldest_version(game),
        "players": [player._asdict() for player in game.setup.players],
        **{option: getattr(game.setup, option) for option in _OPTIONS},
        "components": game.setup.components.to_dict(),
        **_dump_topic(game.setup.components),
        "seed": game.seed,
        "moves": [_dump_move(move) for move in game.moves],
    }


def _oldest_version(game: Game) -> int:
    """An earlier release can still open a game that needs nothing new."""
    if any(type(move) is StandIn for move in game.moves):
        return 3
    return 2 if game.setup.components.operations else 1


def _dump_topic(parts: Components) -> dict[str, Any]:
    """The dice and the pile are kept whole, so that new tuning never changes a saved game."""
    return {"topic": {name: getattr(parts, name) for name in _TOPIC}} if parts.operations else {}


def _with_topic(parts: Components, topic: dict[str, Any] | None) -> Components:
    if topic is None:
        return parts
    sides = tuple(map(parse_faces, topic["sides"]))
    if len(sides) not in (0, len(parts.dice)) or not set(parts.faces).issuperset(chain(*sides)):
        raise ValueError(sides)
    return replace(
        parts,
        tables=tuple(whole_number(table, "table", 1, MAX_FACE) for table in topic["tables"]),
        operations=tuple(map(Operation, topic["operations"])),
        sides=sides,
        pile=whole_number(topic["pile"], "pile", 2 * MOST_PLAYERS, len(parts.cards)),
        rolls=whole_number(topic["rolls"], "rolls", 1, _MOST_ROLLS),
    )


def _dump_move(move: Move) -> list[Any]:
    match move:
        case Bid():
            return ["bid", move.player, move.count, move.colours, move.with_treats, move.spare]
        case Choose():
            return ["choose", move.player]
        case Reroll():
            return ["reroll", move.player, move.die]
        case Remove():
            return ["remove", move.player, sorted(move.dice), move.tweaks]
        case Sacrifice():
            return ["sacrifice", move.player, move.die]
        case Place():
            return ["seat", move.player, move.colour]
        case StandIn():
            return ["stand_in", move.player, move.playing]


def _load(document: dict[str, Any]) -> Game:
    players = tuple(
        Player(person_name(seat["name"]), seat["bot"] and one_of(seat["bot"], "bot", BOTS))
        for seat in document["players"]
    )
    options = {option: bool(document[option]) for option in _OPTIONS}
    parts = _with_topic(from_dict(document["components"]), document.get("topic"))
    setup = Setup(players, parts, **options)
    game = new_game(setup, seed_or_drawn(str(document["seed"])))
    for move in document["moves"]:
        game = apply(game, _load_move(move))
    return game


def _load_move(entry: object) -> Move:
    match entry:
        case ["bid", int(player), int(count), list(colours), bool(with_treats), bool(spare)]:
            return Bid(player, count, tuple(colours), with_treats, spare)
        case ["choose", int() | None as chosen]:
            return Choose(chosen)
        case ["reroll", int(player), int(die)]:
            return Reroll(player, die)
        case ["remove", int(player), list(dice), list(tweaks)]:
            used = tuple(Tweak(Effect(effect), die, step) for effect, die, step in tweaks)
            return Remove(player, frozenset(dice), used)
        case ["sacrifice", int(player), int(die)]:
            return Sacrifice(player, die)
        case ["seat", int(player), str(colour)]:
            return Place(player, colour)
        case ["stand_in", int(player), bool(playing)]:
            return StandIn(player, playing)
    raise ValueError(entry)


SAVE_FORMAT = SaveFormat("tendice-dice-pool", 3, _dump, _load)
