"""Game tables: children who play one match, each on their own device."""

from tendice_edu.learners.game_tables.games import TABLE_GAMES
from tendice_edu.learners.game_tables.room import GameTables
from tendice_edu.learners.game_tables.table import GameTable, Player

__all__ = ["TABLE_GAMES", "GameTable", "GameTables", "Player"]
