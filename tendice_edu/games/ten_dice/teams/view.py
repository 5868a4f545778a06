"""What a player may know of a game between two teams."""

from dataclasses import dataclass
from typing import Any

from tendice_edu.games.display import Shown
from tendice_edu.games.ten_dice.rounds import known_to
from tendice_edu.games.ten_dice.teams.state import TRACK, Game, Race
from tendice_edu.games.ten_dice.views import plain_dice, plain_standing


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class View(Shown, Race):
    """What one seat may know of a race. `to_dict()` gives it as plain values."""

    seed: int | None

    def to_dict(self) -> dict[str, Any]:
        """Return the view as JSON values. An idea that this seat has yet to guess is None.

        >>> import tendice_edu as td
        >>> td.new_game("word-teams", players=4, seed=1).view(None).to_dict()["teams"]
        [[0, 1], [2, 3]]
        """
        return {
            "game": "word-teams",
            **plain_standing(self),
            "teams": [list(self.members(team)) for team in (0, 1)],
            "track": list(TRACK),
            "steps": list(self.steps),
            "claimant": None if self.stage == "choosing" else self.claimant,
            "taken": plain_dice(self.taken),
            "barred": self.barred,
            "seconds_left": self.clocks.shown,
            "seed": self.seed,
        }


def view(game: Game, seat: int | None = None) -> View:
    """None is the shared screen. The seed is there only once the game is over."""
    return View(**known_to(seat, game, Race), seed=game.seed if game.outcome else None)
