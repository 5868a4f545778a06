"""One person's working on one puzzle. A move returns a new working."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tendice_edu.arithmetic.expressions import Joined, as_written, numbers_in, text_of
from tendice_edu.arithmetic.notation import written
from tendice_edu.arithmetic.operations import ANY, Card, Dice, Operation, descending
from tendice_edu.arithmetic.parser import parse
from tendice_edu.errors import IllegalMove
from tendice_edu.explanations.hints import Hint
from tendice_edu.explanations.steps import Known
from tendice_edu.explanations.verdict import check
from tendice_edu.inputs import shown
from tendice_edu.locales import _
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.data import Answer, Answers, Way, pool_of
from tendice_edu.puzzles.puzzle import Puzzle

# Wrong tries after this many change no mark, so a save need not grow with them.
_WRONG_TRIES_KEPT = 20


class Try(NamedTuple):
    """A try and its diagnosis. `reason` is one of `check`'s, or not_most, wrong_card, repeat or dice_left."""

    ok: bool
    reason: str
    message: str
    card: Card
    dice: Dice
    other_operation: Operation | None = None
    calculation: str = ""

    @property
    def written(self) -> str:
        """What the player claimed: "6 − 2 = 3"."""
        return f"{self.calculation} = {self.card.goal}" if self.calculation else written(self.card, self.dice)


@dataclass(frozen=True, slots=True)
class Working:
    puzzle: Puzzle
    tries: tuple[Try, ...] = ()
    found: Answers = ()
    gone: frozenset[int] = frozenset()
    """The places of the dice that have left the pool."""
    hints: int = 0
    hints_showing: int = 0
    """The hints taken since the last find."""
    revealed: bool = False
    steps: tuple[Any, ...] = ()
    """The moves, as they are saved: "hint", "solution", a face, a card followed by its dice's places,
    or "=" followed by a calculation.
    """

    @classmethod
    def replayed(cls, puzzle: Puzzle, steps: Iterable[Any] = ()) -> "Working":
        working = cls(puzzle)
        for step in steps:
            if isinstance(step, str):
                working = {"hint": working._with_one_more_hint, "solution": working.with_solution}[step]()
            elif type(step) is int:
                working = working.with_face(step)
            elif step[0] == "=":
                working = working.with_calculation(step[1])
            else:
                working = working.with_dice(step[1:], step[0])
        return working

    @property
    def solved(self) -> bool:
        needed = len(self.puzzle.answer) if KINDS[self.puzzle.kind].needs_every_answer else 1
        return len(self.found) >= needed

    @property
    def over(self) -> bool:
        return self.solved or self.revealed

    @property
    def wrong_tries(self) -> tuple[Try, ...]:
        return tuple(tried for tried in self.tries if not tried.ok and tried.reason != "repeat")

    def next_hints(self, known: Known = ()) -> list[Hint]:
        """Return all the hints for the next thing to find, gentlest first."""
        return [] if self.over else KINDS[self.puzzle.kind].hints(self.puzzle, self.found, known)

    def with_hint(self) -> "Working":
        """Take the next hint. After the last comes the worked solution."""
        return (
            self._with_one_more_hint()
            if self.hints_showing < len(self.next_hints())
            else self.with_solution()
        )

    def _with_one_more_hint(self) -> "Working":
        """A save may hold more hints than there are now, and must still open."""
        self._require_open()
        return replace(
            self, hints=self.hints + 1, hints_showing=self.hints_showing + 1, steps=(*self.steps, "hint")
        )

    def with_solution(self) -> "Working":
        self._require_open()
        return replace(self, revealed=True, steps=(*self.steps, "solution"))

    def with_dice(self, places: Iterable[int], card: int = 0) -> "Working":
        """Try the dice at these places with a card."""
        self._require_open()
        picked, dice = list(places), self.puzzle.dice
        if None in dice:
            raise IllegalMove(_("Choose what the hidden die shows."), "hidden_die")
        if self.puzzle.cards[0].operation is ANY:
            raise IllegalMove(_("Join the dice with signs, as in (5 + 3) × 2."), "no_signs")
        if card not in range(len(self.puzzle.cards)):
            raise IllegalMove(_("Pick a card first."), "no_card")
        if self.is_used(card):
            raise IllegalMove(_("That card has been used. Pick another."), "card_used")
        if any(place not in range(len(dice)) or place in self.gone for place in picked):
            raise IllegalMove(_("That die is not in the pool."), "no_such_die")
        if len(set(picked)) < len(picked):
            raise IllegalMove(_("Each die can be used only once."), "die_twice")
        after = self._with(Answer(card, pool_of(dice[place] for place in picked)), (card, *picked))
        if after.tries[-1].ok and KINDS[self.puzzle.kind].uses_up_dice:
            return replace(after, gone=self.gone | set(picked))
        return after

    def with_face(self, face: int) -> "Working":
        """Try a face for the hidden die."""
        self._require_open()
        if None not in self.puzzle.dice:
            raise IllegalMove(_("No die is hidden in this puzzle."), "no_hidden_die")
        if face not in self.puzzle.faces:
            raise IllegalMove(
                _("These dice have no face that shows {face}.").format(face=shown(face)), "no_such_face"
            )
        return self._with(Answer(0, descending((*pool_of(self.puzzle.dice), face))), face)

    def with_calculation(self, answer: str | Joined) -> "Working":
        """Try what was typed, or built two parts at a time. Unreadable text raises, and is no try."""
        self._require_open()
        text = text_of(answer, every_bracket=True) if isinstance(answer, Joined) else answer
        verdict, typed = KINDS[self.puzzle.kind].check_text(self.puzzle, text), parse(text)
        tree, card = as_written(typed.expression), self.puzzle.cards[0]
        calculation = typed.text if typed.odd else text_of(tree)
        tried = Try(
            verdict.ok, verdict.reason, verdict.message, card, descending(numbers_in(tree)), None, calculation
        )
        return self._after(tried, Way.of(tree) if isinstance(tree, Joined) else None, ("=", text))

    def is_used(self, card: int) -> bool:
        return KINDS[self.puzzle.kind].uses_up_dice and any(answer.card == card for answer in self.found)

    def _with(self, removal: Answer, step: object) -> "Working":
        card = self.puzzle.cards[removal.card]
        verdict = check(removal.dice, *card)
        tried = Try(verdict.ok, verdict.reason, verdict.message, card, removal.dice, verdict.other_operation)
        if verdict.ok and (objection := KINDS[self.puzzle.kind].objection(self.puzzle, self.found, removal)):
            tried = Try(False, *objection, card, removal.dice)
        return self._after(tried, removal, step)

    def _after(self, tried: Try, answer: Answer | None, step: object) -> "Working":
        is_kept = tried.ok or (tried.reason != "repeat" and len(self.wrong_tries) < _WRONG_TRIES_KEPT)
        after = replace(self, tries=(*self.tries, tried), steps=self.steps + (step,) * is_kept)
        return replace(after, found=(*self.found, answer), hints_showing=0) if tried.ok and answer else after

    def _require_open(self) -> None:
        if self.over:
            raise IllegalMove(_("This puzzle is finished."), "over")
