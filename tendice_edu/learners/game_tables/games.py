"""What a table must know of each game: its seats, and the moments at which one may change hands."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tendice_edu.games.dice_pool.state import MOST_PLAYERS
from tendice_edu.games.ten_dice.grid.state import SQUARE
from tendice_edu.games.ten_dice.rounds import StandIn
from tendice_edu.games.ten_dice.teams.state import TRACK

Names = tuple[str, ...]


class TableGame(ABC):
    """A table takes up to `most` people. Bots fill it up to `usual` seats, or if unwanted to `fewest`."""

    fewest: int
    usual: int
    most: int

    def seats_for(self, people: int, size: int) -> Sequence[int]:
        return range(people)

    def teams(self, size: int) -> list[range]:
        return [range(size)]

    def has_room(self, seen: Any) -> bool:
        """Tell whether a game that has begun can take one more seat, after the others."""
        return False

    @abstractmethod
    def names(self, seen: Any) -> Names: ...

    @abstractmethod
    def renamed(self, game: Any, names: Names) -> Any: ...

    @abstractmethod
    def is_between_turns(self, seen: Any) -> bool: ...

    @abstractmethod
    def progress(self, seen: Any) -> tuple[int, int]:
        """Return how much is done, and of how much."""


class _DicePool(TableGame):
    fewest, usual, most = 1, MOST_PLAYERS, MOST_PLAYERS

    def names(self, seen: Any) -> Names:
        return tuple(player.name for player in seen.setup.players)

    def renamed(self, game: Any, names: Names) -> Any:
        players = (player._replace(name=name) for player, name in zip(game.setup.players, names, strict=True))
        return game._replace(setup=replace(game.setup, players=tuple(players)))

    def is_between_turns(self, seen: Any) -> bool:
        return seen.chosen is None and not seen.unseated

    def progress(self, seen: Any) -> tuple[int, int]:
        return seen.round - (seen.outcome != "pool_empty"), seen.setup.rounds


class _WordGrid(TableGame):
    fewest, usual, most = 2, 2, 8

    def has_room(self, seen: Any) -> bool:
        return len(seen.players) < self.most

    def names(self, seen: Any) -> Names:
        return tuple(seen.players)

    def renamed(self, game: Any, names: Names) -> Any:
        # A save is played again with all its seats, so a new one must not count as a person until now.
        for seat in range(len(game.players), len(names)):
            game = replace(game, moves=(StandIn(seat, True), *game.moves, StandIn(seat, False)))
        return replace(game, players=names)

    def is_between_turns(self, seen: Any) -> bool:
        return seen.stage in ("choosing", "ended")

    def progress(self, seen: Any) -> tuple[int, int]:
        return len(seen.board) - 1, len(SQUARE)


class _WordTeams(_WordGrid):
    fewest, usual, most = 4, 4, 8

    def seats_for(self, people: int, size: int) -> Sequence[int]:
        first, second = self.teams(size)
        return [*first[: people - people // 2], *second[: people // 2]]

    def teams(self, size: int) -> list[range]:
        return [range(size - size // 2), range(size - size // 2, size)]

    def has_room(self, seen: Any) -> bool:
        # Moves name seats by number, so only the second team can grow.
        return super().has_room(seen) and len(seen.teams[1]) <= len(seen.teams[0])

    def renamed(self, game: Any, names: Names) -> Any:
        first = len(game.teams[0])
        return replace(super().renamed(game, names), teams=(names[:first], names[first:]))

    def progress(self, seen: Any) -> tuple[int, int]:
        return max(seen.steps), len(TRACK)


TABLE_GAMES: dict[str, TableGame] = {
    "dice-pool": _DicePool(),
    "word-grid": _WordGrid(),
    "word-teams": _WordTeams(),
}
