"""The board: a 3×3 square, with an outer space at the end of each row and of each column."""

from collections.abc import Mapping

from tendice_edu.words.dealing import Die
from tendice_edu.words.wordlist import Entry

Space = tuple[int, int]
"""A row and a column, from 0. Row 3 and column 3 are the outer spaces."""

Board = Mapping[Space, Die]

MISTAKES = 5
SIDE = 3
CENTRE = (1, 1)
SQUARE = tuple((row, column) for row in range(SIDE) for column in range(SIDE))
OUTER = (*((row, SIDE) for row in range(SIDE)), *((SIDE, column) for column in range(SIDE)))


def joined_spaces(board: Board, space: Space) -> tuple[Space, ...]:
    """Return the filled spaces whose words an idea on this space must join."""
    row, column = space
    if space in OUTER:
        return tuple(other for other in SQUARE if other[0] == row or other[1] == column)
    return tuple(
        other for other in SQUARE if other in board and abs(other[0] - row) + abs(other[1] - column) == 1
    )


def legal_spaces(board: Board) -> tuple[Space, ...]:
    if any(space in board for space in OUTER):
        return ()
    if all(space in board for space in SQUARE):
        return OUTER
    return tuple(space for space in SQUARE if space not in board and joined_spaces(board, space))


def words_to_join(board: Board, die: Die, space: Space) -> tuple[Entry, ...]:
    return (die.entry, *(board[other].entry for other in joined_spaces(board, space)))
