"""Use every die once, with any operations and brackets. Every step is a whole number, 0 or more."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from math import exp, fsum, isqrt, log
from operator import mul
from typing import TYPE_CHECKING, NamedTuple

from tendice_edu.arithmetic.expressions import (
    RANK,
    Expression,
    Joined,
    Stage,
    joins_in,
    numbers_in,
    stages,
    text_of,
    value_of,
)
from tendice_edu.arithmetic.notation import chain
from tendice_edu.arithmetic.operations import (
    ADD,
    ANY,
    DIVIDE,
    MULTIPLY,
    OPERATIONS,
    SUBTRACT,
    Card,
    Dice,
    Operation,
    descending,
)
from tendice_edu.arithmetic.parser import parse
from tendice_edu.arithmetic.ways import last_steps, values_of, ways_to
from tendice_edu.art.models import Tree
from tendice_edu.explanations.explanation import Explanation
from tendice_edu.explanations.hints import Hint
from tendice_edu.explanations.steps import Known, Role, Step, Sum, opened, step
from tendice_edu.explanations.verdict import Verdict, check_calculation
from tendice_edu.locales import N_, _, listing, speaking
from tendice_edu.puzzles.kinds.data import Answer, Answers, Cards, PuzzleData, Way, pool_of, without
from tendice_edu.puzzles.kinds.drafter import DeadEnd, Draft, Drafter, Shape
from tendice_edu.puzzles.kinds.kind import Kind, Unfit

if TYPE_CHECKING:
    import sympy

_MOST_PAIRS_NAMED = 5


class Combine(Kind):
    name = "combine"
    heading = N_("Use every die")
    instruction = N_(
        "Use every die once, with any signs and brackets. Each step must make a whole number, 0 or more."
    )
    operation = ANY
    dice_count = (3, 5)
    in_the_mix = False
    any_answer_will_do = True
    in_practice = (4.5, 24)
    example_level = 2
    working_lines = 1
    thresholds = ((750, 900, 1040, 1175),)
    shapes = (
        Shape(dice=(3, 3), length=(3, 3), highest=20),
        Shape(dice=(3, 4), length=(3, 4), highest=30),
        Shape(dice=(4, 4), length=(4, 4), highest=48),
        Shape(dice=(4, 5), length=(4, 5), highest=80),
        Shape(dice=(5, 5), length=(5, 5), highest=120),
        Shape(dice=(5, 5), length=(5, 5), highest=200),
    )

    def question(self, puzzle: PuzzleData) -> str:
        return _("Use every die once, with any signs and brackets, to make the goal.")

    def solve(self, pool: Dice, cards: Cards, faces: Dice, level: int) -> Answers:
        if not self.dice_count[0] <= len(pool) <= self.dice_count[1]:
            raise Unfit(lambda: _("This kind needs 3 to 5 dice. Add dice or take some away."))
        if ways := _easiest_first(pool, cards[0].goal):
            return ways
        raise Unfit(
            lambda: _(
                "These dice cannot make {goal}, if each is used once and every step is a whole number. "
                "Change a die or the goal."
            ).format(goal=cards[0].goal)
        )

    def draft(self, drafter: Drafter, shape: Shape) -> Draft:
        chance = drafter.chance
        pool = descending(chance.choice(drafter.faces) for _die in range(chance.between(*shape.dice)))
        drafter.effort += 3 ** len(pool)
        if drafter.goal is None:
            highest = shape.highest * max(1, pool[0] // 10)
            goals = sorted(made for made in values_of(pool) if highest // 4 <= made <= highest)
        else:
            goals = [drafter.goal] * any(last_steps(pool, drafter.goal))
        # Beyond three dice, it is no puzzle if adding them up will do.
        goals = [goal for goal in goals if len(pool) == 3 or goal != sum(pool)]
        if not goals:
            raise DeadEnd
        return Draft(pool, (Card(ANY, chance.choice(goals)),))

    def work(self, pool: Dice, cards: Cards, answers: Answers) -> int:
        return round(_POINTS * (effort(pool, cards[0].goal) + _A_DIE * (len(pool) - 4)) + _BASE)

    def check_text(self, puzzle: PuzzleData, text: str) -> Verdict:
        return check_calculation(parse(text), pool_of(puzzle.dice), puzzle.cards[0].goal)

    def tricks(self, puzzle: PuzzleData) -> list[Hashable]:
        tree = _tree(puzzle.answer[0])
        return [tuple(part.operation for part in joins_in(tree))] * 2

    def hints(self, puzzle: PuzzleData, found: Answers, known: Known = ()) -> list[Hint]:
        plan = _Plan.of(_tree(puzzle.answer[0]))
        *before, last = (stage.step for stage in stages(plan.rest))
        need = _("The other dice must make {goal}.").format(goal=last.value)
        question = _("Which sign makes {goal} from {numbers}?").format(
            goal=last.value, numbers=listing([last.left, last.right])
        )
        start = _("Start with {steps}.").format(
            steps=listing([f"{text_of(one)} = {one.value}" for one in before])
        )
        return [
            Hint(plan.idea()[1]),
            Hint(f"{plan.keeping()} " + _("What must the other dice make?"), Tree(plan.whole, plan.side)),
            Hint(" ".join([need, *[start] * bool(before), question])),
        ]

    def in_teaching_order(self, puzzle: PuzzleData) -> Answers:
        return puzzle.answer[:1]

    def written(self, puzzle: PuzzleData, answer: Answer) -> str:
        return f"{text_of(_tree(answer))} = {puzzle.cards[0].goal}"

    def explanation(self, puzzle: PuzzleData, answer: Answer, known: Known = ()) -> Explanation:
        tree = _tree(answer)
        plan = _Plan.of(tree)
        strategy, idea = plan.idea()
        first, *others = *plan.first_tries(), *opened(idea, [*plan.steps()], "find")
        checking = opened(_("Write it as one calculation."), [*map(_checked, stages(tree))], "check")
        steps = [replace(first, strategy=strategy), *others, *checking]
        return _WorkedWay(answer.dice, puzzle.cards[0], steps, Tree(tree), _tree=tree)


def _tree(answer: Answer) -> Joined:
    assert isinstance(answer, Way)
    return answer.tree


# How hard a puzzle is. A player stumbles on a way sooner when there are many, and their steps are plain.


class Weights(NamedTuple):
    """The first four are what a step costs, and the last two what the dice cost."""

    size: float
    """For each unit in the logarithm of its largest number."""
    astray: float
    """If its result does not go into the goal."""
    dividing: float
    """If it divides by more than 1."""
    cancelling: float
    """If it takes a number from itself, or divides one by itself."""
    choice: float
    """For each unit in the logarithm of how many numbers the dice can make."""
    stretch: float
    """For each unit in the logarithm of the goal over the dice's total."""


WEIGHTS = Weights(0.25, 0.34, 0.48, -0.69, 1.65, 1.32)
"""Fitted by benchmarks/combine.py to how many players made 24 from four numbers."""
# The players' data says nothing of other numbers of dice, so what one more adds is a judgement.
_A_DIE = 1.5
_POINTS, _BASE = 100, 200
_STRETCHES_SEEN = (0.4, 2.5)


def step_traits(left: int, operation: Operation, right: int, made: int, goal: int) -> tuple[float, ...]:
    cancels = left == right and operation in (SUBTRACT, DIVIDE)
    return (
        log(1 + max(left, right, made)),
        made > 0 and goal % made > 0,
        operation is DIVIDE and right > 1,
        cancels,
    )


def dice_traits(pool: Dice, goal: int) -> tuple[float, ...]:
    return log(len(values_of(pool))), log(min(max(goal / sum(pool), _STRETCHES_SEEN[0]), _STRETCHES_SEEN[1]))


def _cost(traits: tuple[float, ...], weights: tuple[float, ...] = WEIGHTS) -> float:
    return fsum(map(mul, traits, weights))


@lru_cache(maxsize=256)
def effort(pool: Dice, goal: int) -> float:
    """Return the cost of the dice, less the logarithm of how easy all the routes to the goal are together."""

    @cache
    def ease(dice: Dice, made: int) -> float:
        if len(dice) == 1:
            return 1
        return fsum(
            ease(first, left)
            * ease(second, right)
            * exp(-_cost(step_traits(left, operation, right, made, goal)))
            for first, left, operation, second, right in last_steps(dice, made)
        )

    return _cost(dice_traits(pool, goal), WEIGHTS[4:]) - log(ease(pool, goal))


@lru_cache(maxsize=256)
def _easiest_first(pool: Dice, goal: int) -> Answers:
    @cache
    def points(part: Expression) -> int:
        if isinstance(part, int):
            return 0
        left, operation, right, made = _sum_of(part)
        # Of two steps that cost the same, such as × 1 and ÷ 1, the one with the earlier sign is the plainer.
        own = round(_POINTS * _cost(step_traits(left, operation, right, made, goal)))
        own += OPERATIONS.index(operation)
        return points(part.left) + points(part.right) + own

    return tuple(Way.of(tree) for tree in sorted(ways_to(pool, goal), key=points) if isinstance(tree, Joined))


# How to find a way: choose the last step, and that leaves a smaller puzzle of the same kind.


class _Plan(NamedTuple):
    """A last step. One part is `kept` for it, and the `rest` of the dice stand on this `side` of its sign."""

    whole: Joined
    kept: Expression
    rest: Joined
    side: int

    @classmethod
    def of(cls, whole: Joined) -> "_Plan":
        parts = (whole.left, whole.right)
        side = int(len(numbers_in(whole.right)) >= len(numbers_in(whole.left)))
        rest = parts[side]
        assert isinstance(rest, Joined)
        return cls(whole, parts[1 - side], rest, side)

    def idea(self) -> tuple[str, str]:
        """Return the strategy's name, and a sentence on it that names no die."""
        left, operation, right, goal = _sum_of(self.whole)
        harmless = 1 if RANK[operation] == RANK[MULTIPLY] else 0
        pairs = [chain(MULTIPLY, (low, goal // low)) for low in range(2, isqrt(goal) + 1) if not goal % low]
        name = _("Work backwards")
        if all(part.operation is ADD for part in joins_in(self.whole)):
            name = _("Start with the total")
            idea = _("Always try adding first. How near {goal} is the dice’s total?")
        elif (left, right) == (goal, harmless) or (left == harmless and operation in (ADD, MULTIPLY)):
            name = _("Use up the spare dice")
            if harmless:
                idea = _(
                    "Multiplying or dividing by 1 changes nothing. Can some dice make {goal}, and the rest 1?"
                )
            else:
                idea = _(
                    "Adding or taking away 0 changes nothing. Can some dice make {goal}, and the rest 0?"
                )
        elif not goal and harmless:
            idea = _("0 multiplied or divided by a number is still 0. Can some dice make 0?")
        elif operation is MULTIPLY:
            name = _("Factor pairs")
            idea = _(
                "Think of factor pairs of {goal}, such as {pairs}. "
                "Is one of those numbers on a die, or easy to make?"
            )
            own = chain(MULTIPLY, sorted((left, right)))
            pairs = [pair for at, pair in enumerate(pairs) if at < _MOST_PAIRS_NAMED or pair == own]
        elif operation is DIVIDE and goal == 1:
            idea = _("Any number divided by itself makes 1.")
        elif operation is DIVIDE:
            idea = _("Can you make a number in the {goal} times table, and divide it last?")
        else:
            idea = _(
                "Work back from {goal}. Add or take away a die or two, "
                "and look for a number that the others can make."
            )
        return name, idea.format(goal=goal, pairs=listing(pairs))

    def first_tries(self) -> Iterator[Step]:
        """Yield what a player would rightly try first, where that fails."""
        pool, goal = descending(numbers_in(self.whole)), _sum_of(self.whole)[-1]
        if sum(pool) < goal:
            yield step(_("Adding all the dice is not enough, so you must multiply."), ADD, *pool, role="find")
        for die in dict.fromkeys(pool):
            if 1 < die < goal and not goal % die and goal // die not in values_of(without(pool, (die,))):
                text = _("The {die} goes into {goal}, but the other dice cannot make {other}.")
                text = text.format(die=die, goal=goal, other=goal // die)
                yield step(text, MULTIPLY, die, goal // die, role="find")
                return

    def keeping(self, is_last: bool = True) -> str:
        terms: list[object] = [kept := value_of(self.kept)]
        terms.insert(self.side, "?")
        question = f"{chain(self.whole.operation, terms)} = {self.whole.value}"
        if is_last:
            said = _("Keep the {number} for the last step: {question}.")
        elif self.whole.operation is MULTIPLY and kept:
            said = _("Keep the {number}, which goes into {goal}. That gives {question}.")
        else:
            said = _("Work back again, and keep the {number}. That gives {question}.")
        said = said.format(number=kept, goal=self.whole.value, question=question)
        if isinstance(self.kept, int):
            return said
        return _("Two of the dice give {sum}.").format(sum=f"{text_of(self.kept)} = {kept}") + f" {said}"

    def steps(self, is_last: bool = True) -> Iterator[Step]:
        """Undo the last step, and then the one before, until two dice are left."""
        left, operation, right, goal = _sum_of(self.whole)
        kept, rest = (left, right) if self.side else (right, left)
        if operation is ADD:
            undoing = Sum(SUBTRACT, (goal, kept), rest)
        elif operation is SUBTRACT:
            undoing = Sum(SUBTRACT, (kept, goal), rest) if self.side else Sum(ADD, (goal, kept), rest)
        elif operation is DIVIDE and not self.side:
            undoing = Sum(MULTIPLY, (goal, kept), rest)
        else:
            undoing = Sum(operation, (left, right), goal)
        need = _("So {dice} must make {goal}.").format(
            dice=listing(descending(numbers_in(self.rest))), goal=rest
        )
        yield Step(f"{self.keeping(is_last)} {need}", undoing, "find")
        if len(numbers_in(self.rest)) > 2:
            yield from _Plan.of(self.rest).steps(is_last=False)
        else:
            yield _step(_("Try each sign on those two dice."), self.rest, "find")


def _sum_of(part: Joined) -> tuple[int, Operation, int, int]:
    return value_of(part.left) or 0, part.operation, value_of(part.right) or 0, part.value or 0


def _step(text: str, part: Joined, role: Role) -> Step:
    left, operation, right, made = _sum_of(part)
    return Step(text, Sum(operation, (left, right), made), role)


def _checked(stage: Stage) -> Step:
    if stage.in_brackets:
        text = _("In {sum}, brackets come first.")
    elif stage.step is stage.whole:
        text = _("That leaves the last step.")
    elif RANK[stage.step.operation] > RANK[stage.whole.operation]:
        text = _("In {sum}, multiply or divide before you add or subtract.")
    else:
        text = _("In {sum}, work from left to right.")
    return _step(text.format(sum=text_of(stage.whole)), stage.step, "check")


@dataclass(frozen=True, slots=True, repr=False)
class _WorkedWay(Explanation):
    _tree: Joined = field(kw_only=True)

    @property
    def headline(self) -> str:
        with speaking(None, self._voice.signs):
            return f"{text_of(self._tree)} = {self.card.goal}"

    @property
    def equation(self) -> "sympy.Eq":
        from tendice_edu.explanations.school_sympy import equality

        return equality(self._tree, self.card.goal, self._voice.signs)
