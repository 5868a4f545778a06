"""What the board asks of a pad. The board has the question, the hints, the verdicts and the way on."""

from tendice_edu import markup as h
from tendice_edu.puzzles.puzzle import Puzzle
from tendice_edu.puzzles.solutions.working import Working
from tendice_edu.ui.session import Ui


class NotReady(Exception):
    """There is no answer to judge yet. The message says what to do, and no try is counted."""


class Pad:
    """Holds one answer while it is being made. The board starts a new pad after each find."""

    def __init__(self, ui: Ui, working: Working) -> None:
        self._ui, self._start = ui, working
        self._puzzle: Puzzle = working.puzzle

    def read(self) -> None:
        """Take in what has been typed, before any action that would draw the fields afresh."""

    def tried(self, working: Working) -> Working:
        """Return the working with this answer tried, or raise NotReady."""
        raise NotImplementedError

    def how_to(self) -> str:
        raise NotImplementedError

    def table(self) -> h.Node:
        """Draw the cards and the dice, and anything else to tap."""
        raise NotImplementedError

    def answer(self) -> h.Node:
        """Draw the answer so far, which stands beside Check."""
        raise NotImplementedError

    def undo_button(self) -> h.Node:
        return None
