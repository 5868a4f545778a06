"""What a kind of puzzle provides. A `pool` is the dice that can be seen, largest first."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from tendice_edu.arithmetic.notation import card_text
from tendice_edu.arithmetic.operations import Card, Dice
from tendice_edu.explanations.hints import Hint
from tendice_edu.explanations.steps import Known, Setting
from tendice_edu.locales import _
from tendice_edu.puzzles.kinds.data import Answer, Answers, Cards, PuzzleData, pool_of
from tendice_edu.puzzles.kinds.drafter import Draft, Drafter, Shape


class Unfit(Exception):
    """Dice and cards that break a kind's guarantee. The generator meets many, so the cause is worded late."""

    def __init__(self, cause: Callable[[], str]) -> None:
        self.cause = cause

    def __str__(self) -> str:
        return self.cause()


class Objection(NamedTuple):
    """Why a true removal is not what the puzzle asks for."""

    reason: str
    message: str


class Kind(Protocol):
    name: str
    heading: str
    shapes: tuple[Shape, ...]
    """What to draft for each of the five levels, and one step beyond."""
    several_cards: bool = False
    hides_a_die: bool = False
    needs_every_answer: bool = False
    uses_up_dice: bool = False
    reasons_first: bool = False
    """Whether the reasons lead up to the explanation, rather than follow it."""

    def title(self) -> str:
        return _(self.heading)

    def question(self, puzzle: PuzzleData) -> str: ...

    def solve(self, pool: Dice, cards: Cards, faces: Dice, level: int) -> Answers:
        """Return the answer, or raise Unfit. Printed codes rest on this: what it accepts never changes."""

    def draft(self, drafter: Drafter, shape: Shape) -> Draft: ...

    def work(self, pool: Dice, cards: Cards, answers: Answers) -> int:
        """Return the points of work that a person needs."""

    def objection(self, puzzle: PuzzleData, found: Answers, removal: Answer) -> Objection | None:
        """Judge a true removal, given what the player has found so far."""
        return None

    def hints(self, puzzle: PuzzleData, found: Answers, known: Known = ()) -> list[Hint]:
        """Return the hints for the next thing to find, gentlest first. The second has a picture."""

    def worth_explaining(self, puzzle: PuzzleData) -> Answers:
        return puzzle.answer

    def in_teaching_order(self, puzzle: PuzzleData) -> Answers:
        """Return the answers to explain, in the order that the hints take them."""
        return self.worth_explaining(puzzle)

    def setting(self, puzzle: PuzzleData, answer: Answer) -> Setting:
        return Setting(pool_of(puzzle.dice))

    def summary(self, puzzle: PuzzleData) -> str:
        """Return the sentence that opens the solution, if it needs one."""

    def reasons(self, puzzle: PuzzleData) -> list[str]:
        """Return sentences that say why nothing else works."""
        return []


def no_removal(card: Card) -> Unfit:
    return Unfit(
        lambda: _("No dice fit the card “{card}”. Change a die or the goal.").format(card=card_text(card))
    )


def require_different(cards: Cards) -> None:
    if len(set(cards)) < len(cards):
        raise Unfit(lambda: _("Two of the cards are the same. Change one of them."))
