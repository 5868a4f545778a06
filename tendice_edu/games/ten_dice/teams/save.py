"""The saved game: its set-up, its seed and its moves. Opening one plays the moves again."""

from dataclasses import replace
from functools import reduce
from typing import Any

from tendice_edu.chance import seed_or_drawn
from tendice_edu.games.ten_dice import rounds, save_parts
from tendice_edu.games.ten_dice.teams import moves
from tendice_edu.games.ten_dice.teams.rules import advance, new_game
from tendice_edu.games.ten_dice.teams.state import Game
from tendice_edu.saves import SaveFormat

_MOVES = {
    "roll": moves.Roll,
    "claim": moves.Claim,
    "take": moves.Take,
    "withdraw": moves.Withdraw,
    "pass": moves.Pass,
    "idea": moves.Idea,
    "wait": moves.Wait,
    "pause": moves.Pause,
    "lengthen": moves.Lengthen,
    "setclock": moves.SetClock,
    "endbonus": moves.EndBonus,
    **save_parts.SHARED,
}


def _dump(game: Game) -> dict[str, Any]:
    setup = {"teams": game.teams, "clock": game.first_clock, "seed": game.seed}
    return setup | save_parts.dump(game.rules, game.moves, _MOVES)


def _load(saved: dict[str, Any]) -> Game:
    seed = seed_or_drawn(int(saved["seed"]))
    start = new_game(save_parts.load_rules(saved), saved["teams"], seed, clock=saved["clock"])
    game = reduce(advance, (save_parts.load_move(move, _MOVES) for move in saved["moves"]), start)
    return replace(game, hidden=rounds.unsuitable_texts(game.rules, game.moves))


SAVE_FORMAT = SaveFormat("tendice-word-teams", save_parts.VERSION, _dump, _load)
