"""Multiplying or dividing two numbers, and finding a missing factor, from easier facts.

A product is so many `groups` of a `size`. Where it is worked forwards, no sentence gives a result away.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from tendice_edu.arithmetic.facts import TABLES, product
from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT
from tendice_edu.art.models import Array, Bar, Family, Model
from tendice_edu.explanations import jumps
from tendice_edu.explanations.steps import Known, Route, Step, opened, step
from tendice_edu.locales import _, listing, ngettext

_HALVINGS = {2: 1, 4: 2, 8: 3}
# Below this, a child with no record is taken to know a product.
_SMALL = 25
# How far a child counts in steps of each size.
_MOST_STEPS = {2: 5, 3: 5, 4: 3, 5: 5}
LONGEST_ROW = 20


class _Way(NamedTuple):
    effort: int
    route: Callable[[], Route]


def times(one: int, other: int, known: Known = ()) -> Route:
    groups, size = friendliest(one, other, known)
    return _Product(groups, size, known).best().route()


def in_table(groups: int, table: int) -> Route:
    """Keep to groups of the table's number, unless turning the fact around takes fewer steps."""
    return min(
        _Product(groups, table, ()).best().route(), times(groups, table), key=lambda route: len(route.steps)
    )


def friendliest(one: int, other: int, known: Known) -> tuple[int, int]:
    """Return which number is best seen as the groups, and which as their size."""
    turns = sorted([(one, other), (other, one)])
    return min(turns, key=lambda turn: _Product(turn[0], turn[1], known).best().effort)


def how_many(size: int, whole: int, known: Known, *, dividing: bool = False) -> Route:
    """Find how many groups make a whole, by building up to it."""
    groups = whole // size
    picture = _rows((groups,), size)
    if size == 2 and groups > 12:
        text = _("To count the 2s in {whole}, halve it.").format(whole=whole)
        return Route(_("Halving"), [_halving(text, whole)], picture)
    if size == 5 and 5 < groups < 9:
        return _Product(groups, size, known, seeking=True).counted()
    if size == 2 and groups > 5:
        text = _("Think of doubles: {whole} is double {half}.").format(whole=whole, half=groups)
        if dividing:
            return Route(_("Doubles"), [step(text, MULTIPLY, 2, groups)], picture)
        return Route(_("Doubles"), [step(f"{text} {_turned(2, groups)}", MULTIPLY, groups, 2)], picture)
    if size == 11 and 2 < groups < 10:
        text = _("Use the pattern of the 11s, as in 11, 22 and 33. Both digits of {whole} are {groups}.")
        steps = [step(text.format(whole=whole, groups=groups), MULTIPLY, groups, 11)]
        return Route(_("The pattern of the 11s"), steps, picture)
    if size in (1, 10) and groups > 1:
        return _Product(size, groups, known, seeking=True).best().route()._replace(picture=picture)
    if not size % 10 and groups > 2:
        text = _("Think in tens. It is the same as asking how many groups of {few} make {many}.")
        few = int(str(size).rstrip("0"))
        route = how_many(few, few * groups, known, dividing=dividing)
        if size > 10 * few:
            text = _("Cross out the same zeros in both. How many groups of {few} make {many}?")
        steps = opened(text.format(few=few, many=few * groups), route.steps)
        return Route(_("Counting tens"), steps, picture)
    seeker = _Product(groups, size, known, seeking=True)
    if groups == 8 and dividing and size > 2:
        return seeker.two_short_of_ten()
    route = seeker.best().route()
    if groups == 10 and size > 1:
        route = route._replace(steps=[step(f"{route.steps[0].text} {_turned(size, 10)}", MULTIPLY, 10, size)])
    return route


def _turned(groups: int, size: int) -> str:
    text = _("{groups} groups of {size} is the same as {size} groups of {groups}.")
    return text.format(groups=groups, size=size)


def _rows(parts: tuple[int, ...], size: int, crossed: int = 0) -> Model:
    """Rows that are too long to count are drawn as a bar."""
    if size <= LONGEST_ROW:
        return Array(parts, size, crossed)
    groups = sum(parts)
    return Bar(groups * size, (size,) * groups) if groups < 10 else Family(groups * size, (groups, size))


def _doubling(text: str, number: int) -> str:
    """Split a number whose double cannot be seen at a glance."""
    digits = str(number).rstrip("0")
    is_plain = number <= _SMALL or max(digits[1:], default="0") < "5"
    return text if is_plain else text + jumps.double_in_parts(number)


def _adding(text: str, one: int, other: int) -> Step:
    """Split an addition of large numbers whose ones pass a ten."""
    if other > 12 and one % 10 + other % 10 > 10:
        text += " " + jumps.in_one_step(one, other).text
    return step(text, ADD, one, other)


def in_halves(number: int) -> list[str]:
    """Say how to split a number whose half cannot be seen at a glance."""
    rest = number % (20 if number < 1000 else 200)
    if number < 30 or not rest or (rest <= 10 and number < 70):
        return []
    text = _("Split {number} into {parts}. Their halves are {halves}.")
    parts, halves = (listing([(number - rest) // by, rest // by]) for by in (1, 2))
    return [text.format(number=number, parts=parts, halves=halves)]


def _halving(text: str, number: int) -> Step:
    return step(" ".join([text, *in_halves(number)]), DIVIDE, number, 2)


def quotient(whole: int, divisor: int, known: Known = ()) -> Route:
    if shortcut := dividing_shortcut(whole, divisor):
        plan = (
            _("To divide by {divisor}, keep halving.").format(divisor=divisor) if shortcut.steps[1:] else ""
        )
        return shortcut._replace(steps=opened(plan, shortcut.steps))
    share = whole // divisor
    steps = opened(what_times(divisor, whole), how_many(divisor, whole, known, dividing=True).steps)
    steps.append(step(so_many(share, divisor), DIVIDE, whole, divisor))
    return Route(_("Fact family"), steps, Family(whole, (divisor, share)))


def so_many(groups: int, size: int) -> str:
    text = ngettext("That is {groups} group of {size}.", "That is {groups} groups of {size}.", groups)
    return text.format(groups=groups, size=size)


def how_many_make(size: int, whole: int) -> str:
    return _("How many groups of {size} make {whole}?").format(size=size, whole=whole)


def what_times(size: int, whole: int) -> str:
    return _("{size} times what makes {whole}?").format(size=size, whole=whole)


def dividing_shortcut(whole: int, divisor: int) -> Route | None:
    """Return a way that needs no times table, if there is one."""
    share = whole // divisor
    family = Family(whole, (divisor, share))
    if divisor == 1:
        return Route(_("Using a 1"), [step(_("Dividing by 1 changes nothing."), DIVIDE, whole, 1)], family)
    if share == 1:
        text = _("A number divided by itself makes 1.")
        return Route(_("A number divided by itself"), [step(text, DIVIDE, whole, whole)], family)
    if divisor == 10:
        text = _("{whole} is {tens} tens.").format(whole=whole, tens=share)
        return Route(_("Counting tens"), [step(text, DIVIDE, whole, 10)], family)
    if divisor not in _HALVINGS or (divisor == 8 and share in TABLES):
        return None
    steps = [_halving(_("Halve {number}.").format(number=whole), whole)]
    for done in range(1, _HALVINGS[divisor]):
        text = _("Halve again. Now you have divided {whole} by {divisor}.").format(
            whole=whole, divisor=2 << done
        )
        steps.append(_halving(text, whole >> done))
    return Route(_("Halving"), steps, Bar(whole, (share,) * divisor))


def is_easy(one: int, other: int, known: Known) -> bool:
    """Tell whether a product can be used without being derived."""
    if min(one, other) <= 2 or 10 in (one, other):
        return True
    if any(fact.operation is MULTIPLY for fact in known):
        return product(one, other) in known
    small, big = sorted((one, other))
    return small * big <= _SMALL or (5 in (small, big) and big < 12) or (big == 11 and small < 10)


class _Product(NamedTuple):
    """One who is `seeking` knows the result, and does not yet know the number of groups."""

    groups: int
    size: int
    known: Known
    seeking: bool = False

    def best(self) -> _Way:
        return min(self._ways(), key=lambda way: way.effort)

    def _ways(self) -> Iterator[_Way]:
        groups, size, known = self.groups, self.size, self.known
        usual: dict[int, tuple[int, Callable[[], Route]]] = {
            1: (0, self._once),
            10: (1, self._tens),
            2: (2, self._doubled),
            11: (4, partial(self._split, 10)),
            5: (5, self._half_of_ten),
            4: (6, self._doubled),
            3: (7, partial(self._split, 2)),
            9: (8, partial(self._less_one, 10)),
            12: (9, partial(self._split, 10)),
            8: (15 if size <= 6 else 18, self._doubled),
            6: (16 + 4 * (not is_easy(5, size, known)), partial(self._split, 5)),
            7: (17 + 4 * (not is_easy(5, size, known)), partial(self._split, 5)),
        }
        if groups in usual:
            yield _Way(*usual[groups])
        elif groups % 10 == 9 and size in TABLES:
            yield _Way(13, partial(self._less_one, groups + 1))
        elif not groups % 10:
            yield _Way(3 + 4 * (size == 4) + 16 * (not is_easy(groups // 10, size, known)), self._in_tens)
        else:
            ones = groups % 10
            hard = sum(not is_easy(part, size, known) for part in (ones, groups // 10))
            yield _Way(14 + 9 * hard + 20 * (size not in TABLES), partial(self._split, groups - ones))
        if 2 < groups <= _MOST_STEPS.get(size, 0) or (self.seeking and (groups, size) == (5, 4)):
            yield _Way(3, self.counted)
        if 2 < groups < 10 and size in TABLES:
            for first in (first for first in range(3, 10) if product(first, size) in known):
                if first == groups + 1:
                    yield _Way(12, partial(self._less_one, first))
                elif first < groups and is_easy(groups - first, size, known):
                    yield _Way(min(14, 9 + groups - first), partial(self._split, first))

    def _said(self, text: str, **numbers: int) -> str:
        return text.format(size=self.size, **numbers)

    def _part(self, lead: str, groups: int) -> list[Step]:
        """Work out some of the groups: in one step if that is easy, and otherwise from easier facts again."""
        size = self.size
        in_tens = [(one // 10, other) for one, other in ((groups, size), (size, groups)) if not one % 10]
        if groups > 12 and not groups % 10:
            text = _("That is ten times as much as {fact}.").format(
                fact=step("", MULTIPLY, groups // 10, size).written
            )
            return [step(f"{lead} {text}", MULTIPLY, groups, size)]
        if any(is_easy(*pair, self.known) for pair in [(groups, size), *in_tens]):
            return [step(lead, MULTIPLY, groups, size)]
        if self.groups > 20 and size in TABLES:  # Deriving a table fact here would bury the plan.
            return [step(lead, MULTIPLY, groups, size)]
        if groups == 5:
            half = _("That is half of 10 groups, so find those first.")
            return opened(f"{lead} {half}", [step("", MULTIPLY, 10, size), self._halved()])
        if friendliest(groups, size, self.known) != (groups, size):
            lead = f"{lead} {_turned(groups, size)}"
        return opened(lead, times(groups, size, self.known).steps)

    def _planned(self, plan: str, steps: list[Step], first: int = 0) -> list[Step]:
        """A plan names the number of groups, so one who is seeking it has none."""
        said = self._said(plan, groups=self.groups, first=first, rest=self.groups - first)
        return steps if self.seeking else opened(said, steps)

    def _start(self, groups: int) -> list[Step]:
        if groups == 2:
            return self._part(_doubling(self._said(_("Double {size}, to get 2 groups.")), self.size), 2)
        if 2 < groups < 10 and product(groups, self.size) in self.known:
            return self._part(self._said(_("You know {groups} groups of {size}."), groups=groups), groups)
        if groups == 5 and not is_easy(5, self.size, self.known):
            return [*self._start(10), self._halved()]
        return self._part(self._said(_("Start with {groups} groups of {size}."), groups=groups), groups)

    def _once(self) -> Route:
        steps = [step(_("Multiplying by 1 changes nothing."), MULTIPLY, self.size, 1)]
        return Route(_("Using a 1"), steps, _rows((1,), self.size))

    def _tens(self) -> Route:
        text = _("{whole} is {tens} tens.") if self.seeking else _("Ten times {tens} is {tens} tens.")
        steps = [step(text.format(whole=10 * self.size, tens=self.size), MULTIPLY, 10, self.size)]
        return Route(_("Multiplying by 10"), steps, _rows((10,), self.size))

    def _in_tens(self) -> Route:
        tens = self.groups // 10
        if self.seeking:
            few = tens * self.size
            lead = _("{whole} is ten times {few}, so make {few} first.").format(whole=10 * few, few=few)
            steps = opened(lead, how_many(self.size, few, self.known).steps)
        else:
            plan = _("{groups} groups of {size} is ten times as much as {first} groups of {size}.")
            steps = self._planned(plan, self._start(tens), tens)
        text = self._said(_("Multiply by 10, to get {groups} groups."), groups=self.groups)
        steps.append(step(text, MULTIPLY, tens * self.size, 10))
        return Route(_("Multiplying by 10"), steps, _rows((self.groups,), self.size))

    def counted(self) -> Route:
        counted = ", ".join(str(self.size * count) for count in range(1, self.groups + 1))
        text = (
            _("Count in steps of {size}, saying {counted}.")
            if self.seeking
            else _("Count in steps of {size}.")
        )
        text = text.format(size=self.size, counted=counted)
        terms = (self.groups, self.size) if self.seeking else (self.size,) * self.groups
        steps = [step(text, MULTIPLY if self.seeking else ADD, *terms)]
        return Route(_("Equal groups"), steps, _rows((self.groups,), self.size))

    def _doubled(self) -> Route:
        size, double = self.size, _("Double {number}.").format(number=self.size)
        if self.groups == 2:
            text = _doubling(double, size)
            steps = [step(text, MULTIPLY, 2, size) if self.seeking else step(text, ADD, size, size)]
            return Route(_("Doubles"), steps, _rows((1, 1), size))
        halves = (2, 4)[: _HALVINGS[self.groups] - 1]
        steps = self._planned(_("For {groups} groups of {size}, keep doubling."), self._start(2))
        for half in halves:
            text = _("Double again, to get {groups} groups.").format(groups=2 * half)
            steps.append(step(_doubling(text, half * size), MULTIPLY, 2, half * size))
        return Route(_("Double, and double again"), steps, _rows((2, *halves), size))

    def _halved(self) -> Step:
        return step(_("Halve it, to get 5 groups."), DIVIDE, 10 * self.size, 2)

    def _half_of_ten(self) -> Route:
        plan = _("5 groups of {size} is half of 10 groups.")
        steps = self._planned(plan, [*self._start(10), self._halved()])
        return Route(_("Half of ten groups"), steps, _rows((5,), self.size, crossed=5))

    def _less_one(self, first: int) -> Route:
        text = self._said(_("That is one group too many, so take away {size}."))
        steps = [*self._start(first), step(text, SUBTRACT, first * self.size, self.size)]
        steps = self._planned(_("{groups} groups of {size} is {first} groups, less one."), steps, first)
        return Route(_("One group less"), steps, _rows((self.groups,), self.size, crossed=1))

    def two_short_of_ten(self) -> Route:
        text = _("That is {extra} too many, which is 2 groups. Take them away.").format(extra=2 * self.size)
        steps = [*self._start(10), step(text, SUBTRACT, 10 * self.size, 2 * self.size)]
        return Route(_("Two groups less"), steps, _rows((8,), self.size, crossed=2))

    def _split(self, first: int) -> Route:
        size, rest = self.size, self.groups - first
        plan = _("{groups} groups of {size} is {first} groups and {rest} more.")
        steps = self._planned(plan, self._start(first), first)
        if self.seeking and first > 10:
            near = _("Find a round number of groups that comes close to {whole}.")
            steps = opened(near.format(whole=self.groups * size), steps)
        array = _rows((first, rest), size)
        if rest == 1:
            steps.append(_adding(self._said(_("Add one more group of {size}.")), first * size, size))
            return Route(_("One group more"), steps, array)
        if self.seeking:
            text = _("You need {gap} more. That takes {groups} more groups.")
        else:
            text = _("Now the other {groups} groups.")
        if (first, rest) == (10, 5):
            text = f"{text} {_('That is half of 10 groups.')}"
            steps.append(step(text.format(groups=rest, gap=rest * size), DIVIDE, first * size, 2))
        elif self.seeking and self.groups < 20 and not is_easy(rest, size, self.known):
            lead = _("You need {gap} more. How many groups is that?").format(gap=rest * size)
            steps += opened(lead, how_many(size, rest * size, self.known).steps)
        else:
            steps += self._part(text.format(groups=rest, gap=rest * size), rest)
        steps.append(_adding(_("Add the two parts."), first * size, rest * size))
        return Route(_("Split into easier facts"), steps, array)
