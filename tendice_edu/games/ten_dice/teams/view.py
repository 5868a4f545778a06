"""What a player may know of a game between two teams."""

from dataclasses import dataclass

from tendice_edu.games.ten_dice.rounds import known_to
from tendice_edu.games.ten_dice.teams.state import Game, Race


@dataclass(frozen=True, slots=True, kw_only=True)
class View(Race):
    seed: int | None


def view(game: Game, seat: int | None = None) -> View:
    """None is the shared screen. The seed is there only once the game is over."""
    return View(**known_to(seat, game, Race), seed=game.seed if game.outcome else None)
