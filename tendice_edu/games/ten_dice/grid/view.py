"""What a player may know of a cooperative game."""

from dataclasses import dataclass

from tendice_edu.games.ten_dice.dealing import Die
from tendice_edu.games.ten_dice.grid.moves import Idea, Pass, Space
from tendice_edu.games.ten_dice.grid.state import Game, Grid
from tendice_edu.games.ten_dice.rounds import known_to


@dataclass(frozen=True, slots=True, kw_only=True)
class View(Grid):
    """`on_trial` is the die whose idea is being guessed, and its space. `passed` has just done so.

    `secret` is the ideafier's own move, and `seed` is there only once the game is over.
    """

    on_trial: tuple[Space, Die] | None
    passed: int | None
    moves_made: int
    secret: Idea | None
    seed: int | None


def view(game: Game, seat: int | None = None) -> View:
    """None is the shared screen."""
    placed, over = game.placed if game.stage != "choosing" else None, game.stage == "ended"
    return View(
        **known_to(seat, game, Grid),
        on_trial=(placed.space, Die(placed.die, game.rounds[-1].words[0])) if placed and not over else None,
        passed=next((move.player for move in game.moves[-1:] if isinstance(move, Pass)), None),
        moves_made=len(game.moves),
        secret=placed if placed and (placed.player == seat or over) else None,
        seed=game.seed if game.outcome else None,
    )
