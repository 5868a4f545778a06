"""A step of a worked solution: a sentence, and the true equation that it is about."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, NamedTuple

from tendice_edu.arithmetic.facts import Fact
from tendice_edu.arithmetic.notation import chain
from tendice_edu.arithmetic.operations import DIVIDE, SUBTRACT, Dice, Operation, value
from tendice_edu.art.models import Model
from tendice_edu.locales import Voice, _, speaking, voice

if TYPE_CHECKING:
    import sympy

Role = Literal["find", "work", "check"]
Known = Collection[Fact]
"""The facts that this child knows. It is empty where there is no record."""


class Sum(NamedTuple):
    """Terms joined by one operation, left to right, and what they make."""

    operation: Operation
    terms: tuple[int, ...]
    result: int


@dataclass(frozen=True, slots=True)
class Step:
    """`role` says what the step is for: finding the dice, working it out, or checking it."""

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


class Clues(NamedTuple):
    """The second and third hints, for a route that does not just take one die after another."""

    text: str
    picture: Model
    last: str


class Ending(NamedTuple):
    """The last hint."""

    done: str
    fact: tuple[int, int] | None
    """The number that the last die is added to or multiplied by, and what that must make."""
    opening: int = 1
    """How many dice the first step takes together."""


class Route(NamedTuple):
    """A way to a result. `order` has a removal's dice as its steps take them."""

    strategy: str
    steps: list[Step]
    picture: Model
    order: tuple[int, ...] = ()
    nudge: str = ""
    """The plan as a first hint, which names no die."""
    clues: Clues | None = None
    ending: Ending | None = None
    """Where the last die is not found by working along the others."""


class Setting(NamedTuple):
    """What a puzzle adds to a removal, and so how its dice are looked for."""

    pool: Dice = ()
    search: Literal["any", "most", "biggest first", "given"] = "any"
    earlier: tuple[Dice, ...] = ()
    """The ways to the same goal that have been explained already."""
    lead: str = ""
    """Why this removal comes next."""
    divided: tuple[Dice, ...] = ()
    """The divisions for other cards that have been explained already."""
    is_planned: bool = False
    """Whether the lead, or an earlier way, has said where to start."""


ALONE = Setting()


def step(text: str, operation: Operation, *terms: int, role: Role = "work") -> Step:
    """The result is worked out here, so that no step can be false."""
    first, *others = terms
    result = first - sum(others) if operation is SUBTRACT else value(operation, terms)
    assert result is not None
    return Step(text, Sum(operation, terms, result), role)


def opened(lead: str, steps: Sequence[Step], role: Role = "work") -> list[Step]:
    """Put a sentence, such as the plan, before the first step's own."""
    first, *others = steps
    return [replace(first, text=f"{lead} {first.text}".strip(), role=role), *others]


def first_do(operation: Operation, *terms: int) -> str:
    return _("First do {calculation}.").format(calculation=chain(operation, terms))


def look_for(die: int) -> str:
    return _("So look for a die that shows {die}.").format(die=die)


def apart_from(dice: Sequence[int], taken: Sequence[int]) -> Dice:
    return tuple((Counter(dice) - Counter(taken)).elements())


def concluded(steps: Sequence[Step], end: Step) -> list[Step]:
    """End with this step. If the one before has the same equation, the two become one."""
    *before, last = steps
    is_same = last.sum.operation is end.sum.operation and sorted(last.sum.terms) == sorted(end.sum.terms)
    return [*before, *opened(last.text, [end], last.role)] if is_same else [*steps, end]


def one_at_a_time(operation: Operation, terms: Sequence[int]) -> Iterator[Sum]:
    """Work a chain from the left, stopping before a step that would go below 0 or leave a remainder."""
    so_far = terms[0]
    for term in terms[1:]:
        result = value(operation, (so_far, term))
        if result is None or (operation in (SUBTRACT, DIVIDE) and term > so_far):
            return
        yield Sum(operation, (so_far, term), result)
        so_far = result
