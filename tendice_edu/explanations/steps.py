"""A step of a worked solution: a sentence, and the true equation that it is about."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from tendice_edu.arithmetic.notation import chain
from tendice_edu.arithmetic.operations import DIVIDE, SUBTRACT, Operation, value
from tendice_edu.locales import Voice, speaking, voice

if TYPE_CHECKING:
    import sympy

Role = Literal["find", "work", "check"]


class Sum(NamedTuple):
    """Terms joined by one operation, left to right, and what they make."""

    operation: Operation
    terms: tuple[int, ...]
    result: int


@dataclass(frozen=True, slots=True)
class Step:
    """`role` says what the step is for: finding the dice, working the sum out, or checking it."""

    text: str
    sum: Sum
    role: Role = "work"
    strategy: str = ""
    _voice: Voice = field(default_factory=voice, repr=False)

    @property
    def written(self) -> str:
        """The equation as plain text: "6 − 2 = 4"."""
        with speaking(None, self._voice.signs):
            return f"{chain(self.sum.operation, self.sum.terms)} = {self.sum.result}"

    @property
    def equation(self) -> "sympy.Eq":
        """The equation in sympy, unevaluated. sympy is loaded only now, since it is slow to load."""
        from tendice_edu.explanations.school_sympy import equation

        return equation(*self.sum, self._voice.signs)

    def __str__(self) -> str:
        return f"{self.text}  {self.written}"


def step(
    text: str,
    operation: Operation,
    terms: Iterable[int],
    result: int,
    role: Role = "work",
    strategy: str = "",
) -> Step:
    return Step(text, Sum(operation, tuple(terms), result), role, strategy)


def one_at_a_time(operation: Operation, terms: Sequence[int]) -> Iterator[Sum]:
    """Work a chain from the left, stopping before a step that would go below 0 or leave a remainder."""
    so_far = terms[0]
    for term in terms[1:]:
        result = value(operation, (so_far, term))
        if result is None or (operation in (SUBTRACT, DIVIDE) and term > so_far):
            return
        yield Sum(operation, (so_far, term), result)
        so_far = result
