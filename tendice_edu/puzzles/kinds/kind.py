"""What a kind of puzzle provides. A `pool` is the dice that can be seen, largest first."""

from collections.abc import Callable, Hashable
from typing import NamedTuple, Protocol

from tendice_edu.arithmetic.limits import MAX_DICE
from tendice_edu.arithmetic.notation import card_text, written
from tendice_edu.arithmetic.operations import OPERATIONS, Card, Dice, Operation
from tendice_edu.errors import IllegalMove
from tendice_edu.explanations.explanation import Explanation, explained
from tendice_edu.explanations.hints import Hint
from tendice_edu.explanations.steps import Known, Setting
from tendice_edu.explanations.verdict import Verdict
from tendice_edu.locales import _, ngettext
from tendice_edu.puzzles.kinds.data import Answer, Answers, Cards, PuzzleData, pool_of
from tendice_edu.puzzles.kinds.drafter import Draft, Drafter, Shape, Span
from tendice_edu.puzzles.kinds.proofs import Reasons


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
    instruction: str
    """What a worksheet tells the child to do."""
    shapes: tuple[Shape, ...]
    """What to draft for each of the five levels, and one step beyond."""
    thresholds: tuple[tuple[int, ...], ...]
    """The points at which levels 2 to 5 begin: in general, then for subtracting and dividing if they differ.

    Chains that start from one die cannot grow as long, so their upper levels begin sooner.
    """
    in_practice: tuple[float, float]
    """The rating from which the coach offers it, and how often."""
    example_level: int = 1
    working_lines: int = 0
    """The lines that a worksheet leaves for working out, above the answer."""
    dice_count: Span = (2, MAX_DICE)
    operation: Operation | None = None
    """What its card always says, if it has a card of its own. Its answers are then not removals."""
    in_the_mix: bool = True
    """Whether "mixed" and the coach give it unasked. Callers rely on those keeping to the first six kinds."""
    asks_facts: bool = False
    """Whether an answer can be one fact in two dice."""
    any_answer_will_do: bool = False
    several_cards: bool = False
    hides_a_die: bool = False
    needs_every_answer: bool = False
    uses_up_dice: bool = False

    def title(self) -> str:
        return _(self.heading)

    @property
    def picks_dice(self) -> bool:
        """Whether the player takes one handful of dice and leaves the others."""
        return not (self.hides_a_die or self.needs_every_answer or self.operation)

    @property
    def picks_a_card(self) -> bool:
        return self.several_cards and self.picks_dice

    def takes(self, cards: Cards) -> bool:
        return all(card.operation in ((self.operation,) if self.operation else OPERATIONS) for card in cards)

    def misfit(self, dice: tuple[int | None, ...], cards: Cards) -> str:
        """Say why these are not the parts that the kind has, if they are not."""
        if self.several_cards and len(cards) < 2:
            message = _("The kind “{kind}” needs 2 to 4 cards. Add a card, or change the kind.")
        elif not self.several_cards and len(cards) != 1:
            message = _("The kind “{kind}” needs exactly one card. Change the cards or the kind.")
        elif self.hides_a_die and dice.count(None) != 1:
            message = _(
                "The kind “{kind}” needs exactly one hidden die. Write it as a question mark in quotes."
            )
        elif not self.hides_a_die and None in dice:
            message = _("The kind “{kind}” has no hidden die. Give that die a number, or change the kind.")
        elif not self.takes(cards) and self.operation:
            message = _(
                "The kind “{kind}” needs a card such as “{operation} 24”. Change the card or the kind."
            )
        elif not self.takes(cards):
            message = _("The kind “{kind}” needs one operation on each card. Change the card or the kind.")
        else:
            return ""
        return message.format(kind=self.name, operation=self.operation)

    def question(self, puzzle: PuzzleData) -> str: ...

    def solve(self, pool: Dice, cards: Cards, faces: Dice, level: int) -> Answers:
        """Return the answer, or raise Unfit. Printed codes rest on this: what it accepts never changes."""

    def draft(self, drafter: Drafter, shape: Shape) -> Draft: ...

    def work(self, pool: Dice, cards: Cards, answers: Answers) -> int:
        """Return the points of work that a person needs."""

    def check_text(self, puzzle: PuzzleData, text: str) -> Verdict:
        """Judge a typed calculation. Only a kind with a card of its own takes one."""
        raise IllegalMove(_("This card has its own sign. Give just the dice."), "own_sign")

    def tricks(self, puzzle: PuzzleData) -> list[Hashable]:
        """Return the rules of thumb that give its answer. One that gives it all away counts twice."""
        pool, dice = pool_of(puzzle.dice), puzzle.answer[0].dice
        holds = {
            "the largest dice": dice == pool[: len(dice)],
            "the largest and the smallest": dice == (pool[0], *pool[1 - len(dice) :]),
        }
        return [*small_dice_tricks(puzzle), *(trick for trick, works in holds.items() if works)]

    def note(self, puzzle: PuzzleData) -> str:
        """Return what a worksheet must add to this one puzzle, in a few words."""
        return ""

    def written(self, puzzle: PuzzleData, answer: Answer) -> str:
        return written(puzzle.cards[answer.card], answer.dice)

    def explanation(self, puzzle: PuzzleData, answer: Answer, known: Known = ()) -> Explanation:
        return explained(answer.dice, puzzle.cards[answer.card], known, self.setting(puzzle, answer))

    def objection(self, puzzle: PuzzleData, found: Answers, removal: Answer) -> Objection | None:
        """Judge a true removal, given what the player has found so far."""
        return None

    def hints(self, puzzle: PuzzleData, found: Answers, known: Known = ()) -> list[Hint]:
        """Return the hints for the next thing to find, gentlest first. The second has a picture."""

    def in_teaching_order(self, puzzle: PuzzleData) -> Answers:
        """Return the answers to explain, in the order that the hints take them."""
        return puzzle.answer

    def setting(self, puzzle: PuzzleData, answer: Answer) -> Setting:
        return Setting(pool_of(puzzle.dice))

    def summary(self, puzzle: PuzzleData) -> str:
        """Return the sentence that opens the solution, if it needs one. By default, any answer will do."""
        ways = len(puzzle.answer)
        if ways == 1:
            return ""
        return ngettext(
            "There is {count} way, and it is right.",
            "There are {count} ways. Any one of them is right.",
            ways,
        ).format(count=ways)

    def reasons(self, puzzle: PuzzleData) -> Reasons | None:
        """Say why nothing else works."""
        return None


def small_dice_tricks(puzzle: PuzzleData) -> list[Hashable]:
    pool, dice = pool_of(puzzle.dice), puzzle.answer[0].dice
    holds = {
        "all the ones": 1 in pool and dice.count(1) == pool.count(1),
        "the smallest dice": dice == pool[-len(dice) :],
    }
    return [trick for trick, works in holds.items() if works]


def no_removal(card: Card) -> Unfit:
    return Unfit(
        lambda: _("No dice fit the card “{card}”. Change a die or the goal.").format(card=card_text(card))
    )


def require_different(cards: Cards) -> None:
    if len(set(cards)) < len(cards):
        raise Unfit(lambda: _("Two of the cards are the same. Change one of them."))
