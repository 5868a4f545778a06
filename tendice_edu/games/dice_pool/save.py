"""The saved game: its set-up, its seed and its moves. Opening one plays the moves again."""

from typing import Any

from tendice_edu.chance import seed_or_drawn
from tendice_edu.games.dice_pool import components
from tendice_edu.games.dice_pool.moves import Bid, Choose, Move, Place, Remove, Reroll, Sacrifice
from tendice_edu.games.dice_pool.planner import BOTS
from tendice_edu.games.dice_pool.rules import apply, new_game
from tendice_edu.games.dice_pool.state import Game, Player, Setup
from tendice_edu.games.dice_pool.treats import Effect, Tweak
from tendice_edu.inputs import one_of, person_name
from tendice_edu.saves import SaveFormat

_OPTIONS = ("long", "hard", "open_cards", "treats")


def _dump(game: Game) -> dict[str, Any]:
    return {
        "players": [player._asdict() for player in game.setup.players],
        **{option: getattr(game.setup, option) for option in _OPTIONS},
        "components": game.setup.components.to_dict(),
        "seed": game.seed,
        "moves": [_dump_move(move) for move in game.moves],
    }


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


def _load(document: dict[str, Any]) -> Game:
    players = tuple(
        Player(person_name(seat["name"]), seat["bot"] and one_of(seat["bot"], "bot", BOTS))
        for seat in document["players"]
    )
    options = {option: bool(document[option]) for option in _OPTIONS}
    setup = Setup(players, components.from_dict(document["components"]), **options)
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
    raise ValueError(entry)


SAVE_FORMAT = SaveFormat("tendice-dice-pool", 1, _dump, _load)
