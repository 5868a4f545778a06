"""What a player may know of a cooperative game."""

from dataclasses import dataclass
from typing import Any

from tendice_edu.games.display import Shown
from tendice_edu.games.ten_dice.dealing import Die
from tendice_edu.games.ten_dice.grid.moves import Idea, Pass, Space
from tendice_edu.games.ten_dice.grid.state import MISTAKES, Game, Grid
from tendice_edu.games.ten_dice.rounds import HIDDEN, known_to
from tendice_edu.games.ten_dice.views import plain_standing


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class View(Shown, Grid):
    """What one seat may know of a grid. `to_dict()` gives it as plain values."""

    # `on_trial` is the die whose idea is being guessed, and its space. `passed` has just done so.
    # `secret` is the ideafier's own move, and `seed` is there only once the game is over.

    on_trial: tuple[Space, Die] | None
    passed: int | None
    moves_made: int
    secret: Idea | None
    seed: int | None

    def to_dict(self) -> dict[str, Any]:
        """Return the view as JSON values. An idea that this seat has yet to guess is None.

        `excused` is a guess that has just cost nothing, because the computer does not know the word.

        >>> import tendice_edu as td
        >>> td.new_game("word-grid", pack="en-a1", seed=1).view(None).to_dict()["board"]
        [{'space': [1, 1], 'word': 'street'}]
        """
        return {
            "game": "word-grid",
            **plain_standing(self),
            "board": [_plain_place(space, die) for space, die in self.board.items()],
            "legal_spaces": list(map(list, self.legal_spaces)),
            "on_trial": self.on_trial and _plain_place(*self.on_trial),
            "excused": self.just_excused,
            "mistakes": self.mistakes,
            "most_mistakes": MISTAKES,
            "seed": self.seed,
        }


def _plain_place(space: Space, die: Die) -> dict[str, Any]:
    return {"space": list(space), "word": die.entry.word}


def view(game: Game, seat: int | None = None) -> View:
    """None is the shared screen."""
    placed, over = game.placed if game.stage != "choosing" else None, game.stage == "ended"
    known = known_to(seat, game, Grid)
    if game.excused and game.excused[0] in game.hidden:
        known["excused"] = (HIDDEN, game.excused[1])
    return View(
        **known,
        on_trial=(placed.space, Die(placed.die, game.rounds[-1].words[0])) if placed and not over else None,
        passed=next((move.player for move in game.moves[-1:] if isinstance(move, Pass)), None),
        moves_made=len(game.moves),
        secret=placed if placed and (placed.player == seat or over) else None,
        seed=game.seed if game.outcome else None,
    )
