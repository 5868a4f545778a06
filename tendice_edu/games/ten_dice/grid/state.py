"""A cooperative game at one moment. Its board is a 3×3 square, with a space after each row and column."""

from collections.abc import Mapping
from dataclasses import dataclass

from tendice_edu.games.ten_dice.dealing import Die
from tendice_edu.games.ten_dice.grid.moves import Idea, Move, Space
from tendice_edu.games.ten_dice.rounds import Standing
from tendice_edu.words.wordlist import Entry

Board = Mapping[Space, Die]

LEARNER, COMPUTER = 0, 1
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
    beside = ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
    return tuple([other for other in beside if other in board and other in SQUARE])


def legal_spaces(board: Board) -> tuple[Space, ...]:
    if any(space in board for space in OUTER):
        return ()
    if all(space in board for space in SQUARE):
        return OUTER
    return tuple(space for space in SQUARE if space not in board and joined_spaces(board, space))


def words_to_join(board: Board, die: Die, space: Space) -> tuple[Entry, ...]:
    return (die.entry, *(board[other].entry for other in joined_spaces(board, space)))


@dataclass(frozen=True, slots=True, kw_only=True)
class Grid(Standing):
    """`excused` is the guess that cost nothing in the latest round, with the number of its try from 0."""

    super_hard: bool
    board: Board
    mistakes: int = 0
    last_ideafier: int | None = None
    excused: tuple[str, int] | None = None

    @property
    def solo(self) -> bool:
        return len(self.players) == 1

    @property
    def seats(self) -> range:
        return range(len(self.players) + self.solo)

    @property
    def bots(self) -> tuple[int, ...]:
        return (COMPUTER,) if self.solo else self.stand_ins

    @property
    def bots_are_guessing(self) -> bool:
        """Whether the latest idea has no person to guess it, as in solo play."""
        return self.are_bots(self.guessers)

    @property
    def just_excused(self) -> str | None:
        """The guess whose try has been given back, until that try is made again."""
        if self.excused and self.stage == "guessing" and self.excused[1] == len(self.rounds[-1].tries):
            return self.excused[0]
        return None

    @property
    def may_have_idea(self) -> tuple[int, ...]:
        if self.solo:
            return (COMPUTER if self.last_ideafier == LEARNER else LEARNER,)
        return self.claimed_by or tuple(seat for seat in self.seats if seat != self.last_ideafier)

    @property
    def legal_spaces(self) -> tuple[Space, ...]:
        return legal_spaces(self.board) if self.stage == "choosing" else ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Game(Grid):
    """`placed` is the idea of the latest round. `hidden` has the texts that no view shows."""

    seed: int
    rolls: int = 1
    placed: Idea | None = None
    moves: tuple[Move, ...] = ()
    hidden: frozenset[str] = frozenset()
