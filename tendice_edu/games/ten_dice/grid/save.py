"""The saved game: its set-up, its seed and its moves. Opening one plays the moves again."""

from dataclasses import replace
from functools import reduce
from typing import Any

from tendice_edu.chance import seed_or_drawn
from tendice_edu.games.ten_dice import rounds, save_parts
from tendice_edu.games.ten_dice.grid.moves import Claim, Excuse, Idea, Pass, Roll, Withdraw
from tendice_edu.games.ten_dice.grid.rules import advance, new_game
from tendice_edu.games.ten_dice.grid.state import Game
from tendice_edu.saves import SaveFormat

_MOVES: dict[str, type] = {"roll": Roll, "pass": Pass, "idea": Idea, "claim": Claim, "withdraw": Withdraw}
_MOVES |= {"excuse": Excuse, **save_parts.SHARED}


def _dump(game: Game) -> dict[str, Any]:
    setup = {"players": game.players, "super_hard": game.super_hard, "seed": game.seed}
    return setup | save_parts.dump(game.rules, game.moves, _MOVES)


def _load(saved: dict[str, Any]) -> Game:
    seed = seed_or_drawn(int(saved["seed"]))
    start = new_game(
        save_parts.load_rules(saved), saved["players"], seed, super_hard=bool(saved["super_hard"])
    )
    game = reduce(advance, (save_parts.load_move(move, _MOVES) for move in saved["moves"]), start)
    return replace(game, hidden=rounds.unsuitable_texts(game.rules, game.moves))


SAVE_FORMAT = SaveFormat("tendice-word-grid", save_parts.VERSION, _dump, _load)
