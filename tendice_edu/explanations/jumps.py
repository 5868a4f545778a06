"""Adding or subtracting two numbers, and finding the gap between two, from easier facts."""

from itertools import accumulate, pairwise

from tendice_edu.arithmetic.facts import bond
from tendice_edu.arithmetic.notation import chain
from tendice_edu.arithmetic.operations import ADD, SUBTRACT
from tendice_edu.art.models import MOST_IN_FRAMES, Bar, Model, NumberLine, TenFrames
from tendice_edu.explanations.steps import Known, Route, Step, opened, step
from tendice_edu.locales import _, listing

_MOST_COUNTED = 3


def total(one: int, other: int, known: Known = ()) -> Route:
    small, big = sorted((one, other))
    if shortcut := adding_shortcut(big, small, known):
        start, amount = shortcut.order
        plan = _("Add {amount} to {start}.").format(start=start, amount=amount)
        return shortcut._replace(steps=opened(plan, shortcut.steps)) if shortcut.steps[1:] else shortcut
    return _in_parts(big, small)


def adding_shortcut(big: int, small: int, known: Known) -> Route | None:
    """Return a way that beats plain jumps, if there is one. Its `order` is the start, then what is added."""
    frames = _picture((big, big + small), TenFrames((big, small)))
    if big == small > 1 and (big <= 12 or not big % 5):
        double = step(_("Double {number}.").format(number=big), ADD, big, big)
        return Route(_("Doubles"), [double], frames, (big, big))
    if _MOST_COUNTED < small <= 10 and big > 10 - small and big + small <= MOST_IN_FRAMES and big % 10:
        has_record = any(fact.operation is ADD for fact in known)
        more = step(_("Now add 1 more."), ADD, big + small - 1, 1)
        if big == small + 1 and small < 9 and (bond(small, small) in known or not has_record):
            double = step(_("Double {number}.").format(number=small), ADD, small, small)
            return Route(_("Near doubles"), [double, more], TenFrames((small, small, 1)), (small, big))
        if bond(big, small - 1) in known and bond(big % 10, -big % 10) not in known:
            near = step(_("Start with a fact that you know."), ADD, big, small - 1)
            return Route(
                _("Use a fact that you know"), [near, more], TenFrames((big, small - 1, 1)), (big, small)
            )
    for start, amount in ((small, big), (big, small)):
        if _is_nearly_round(amount) and start > 10 and start % 10 + amount % 10 > 10:
            return _round_and_adjust(start, amount)._replace(order=(start, amount))
    return None


def difference(big: int, small: int) -> Route:
    left, frames = big - small, _picture((big, big - small), TenFrames((big,), crossed=small))
    if not left:
        text = _("Take all {big} away, and nothing is left.").format(big=big)
        return Route(_("Taking away all"), [step(text, SUBTRACT, big, small)], frames)
    if left == small > 1 and small <= 12:
        text = _("{big} is double {small}. Take one half away, and the other half is left.")
        return Route(_("Doubles"), [step(text.format(big=big, small=small), SUBTRACT, big, small)], frames)
    if is_close(big, small):
        up = gap(small, big)
        plan = _("They are close, so count up from {small} to {big}.").format(small=small, big=big)
        steps = opened(plan, up.steps) if up.steps[1:] else [step(plan, ADD, small, left)]
        end = step(_("That gap is the answer."), SUBTRACT, big, small)
        return Route(_("Counting up"), [*steps, end], NumberLine(stops_between(small, big)))
    if _is_nearly_round(small) and big % 10 < small % 10 and left > 2:
        back = _round_and_adjust(big, -small)
        plan = _("Take {amount} from {start}.").format(amount=small, start=big)
        return back._replace(steps=opened(plan, back.steps))
    route = _in_parts(big, -small)
    return route._replace(strategy=_("Finding the difference")) if left == 1 < small else route


def is_close(big: int, small: int) -> bool:
    """Tell whether counting up is easier than taking away."""
    return 0 < big - small < min(small, 10) and (small > 10 or big - small <= _MOST_COUNTED < small)


def gap(start: int, end: int) -> Route:
    """Find how far it is from one number to another, up or down. The last step holds that distance."""
    low, high = sorted((start, end))
    if high == 2 * low and 1 < low <= 12:
        text = _("Think of doubles: {whole} is double {half}.").format(whole=high, half=low)
        steps = [step(text, ADD if end > start else SUBTRACT, start, low)]
        return Route(_("Doubles"), steps, Bar(high, (low, low), left=end < start))
    if is_small_part(start, end):
        bar = Bar(high, (high - low, low), left=True) if end < start else Bar(high, (low, high - low))
        taking = in_one_step(high, -low) if low > 1 else step("", SUBTRACT, high, 1)
        return Route(_("Part and whole"), opened(_other_part(start, end), [taking]), bar)
    stops, distance = stops_between(start, end), abs(end - start)
    steps = [_jump(*leg) for leg in pairwise(stops)]
    if len(steps) > 1:
        sizes = sorted((abs(after - before) for before, after in pairwise(stops)), reverse=True)
        steps.append(step(_("Add up your jumps."), ADD, *sizes))
    else:
        steps = [_one_move(start, end, seeking=True)]
    frames = TenFrames((start, distance)) if end > start else TenFrames((start,), crossed=distance)
    return Route(_name(stops), steps, NumberLine(stops) if stops[2:] else _picture(stops, frames))


def is_small_part(start: int, end: int) -> bool:
    """Tell whether taking the lower number away is quicker than going all the way from one to the other."""
    low, high = sorted((start, end))
    if high == 10 or not (high - low) % 10:
        return False
    if end > start:
        return 0 < low <= _MOST_COUNTED and high - low > _MOST_COUNTED + 1
    return 0 < low < min(10, high - low) and high - low > _MOST_COUNTED


def _other_part(start: int, end: int) -> str:
    if end < start:
        text = _("Keep {left}, and the rest must go. So work out {calculation}.")
        return text.format(left=end, calculation=chain(SUBTRACT, (start, end)))
    text = _("To see what is missing, work out {calculation}.")
    return text.format(calculation=chain(SUBTRACT, (end, start)))


def are_near(big: int, small: int) -> bool:
    """Tell whether two dice are best found by how far apart they are."""
    return 0 < big - small < min(small, _MOST_COUNTED + 1)


def less_than(big: int, apart: int) -> Route:
    """Find the die that is just below another."""
    small = big - apart
    if apart == 1:
        text = _("Which number comes just before {big}?").format(big=big)
    else:
        question = _("Which number is {apart} less than {big}?").format(apart=apart, big=big)
        text = f"{question} {_one_move(big, small).text}"
    return Route(
        _("Finding the difference"), [step(text, SUBTRACT, big, apart)], Bar(big, (small, apart), left=True)
    )


def near_question(big: int, apart: int) -> str:
    if apart == 1:
        return _("To leave just 1, take away the number just before {big}. Which is that?").format(big=big)
    text = _("To leave {apart}, the two dice must be {apart} apart. Which number is {apart} less than {big}?")
    return text.format(apart=apart, big=big)


def gap_question(start: int, end: int) -> str:
    """Ask how far it is from one number to another, with a way to work it out."""
    return f"{how_far(start, end)} {gap_tip(start, end)}"


def how_far(start: int, end: int) -> str:
    if end > start:
        return _("What do you add to {start} to make {goal}?").format(start=start, goal=end)
    return _("How much must you take from {start} to leave {goal}?").format(start=start, goal=end)


def gap_tip(start: int, end: int) -> str:
    """Name the way that `gap` takes, and stop short of its result."""
    (low, high), stops = sorted((start, end)), stops_between(start, end)
    if high == 2 * low and 1 < low <= 12:
        return _("Think of doubles.")
    if is_small_part(start, end):
        return _other_part(start, end)
    if len(stops) > 2:
        return _("Stop at {stops} on the way, and add up your jumps.").format(stops=listing(stops[1:-1]))
    if high - low >= 10:
        return _("Think in tens.")
    if high - low > 1 and not high % 10:
        return _("Think of pairs that make 10.")
    if low >= 10 and (high - low > _MOST_COUNTED or (not low % 10 and high - low > 1)):
        return _("Look at the ones.")
    return (_("Count on from {start}.") if end > start else _("Count back from {start}.")).format(start=start)


def gap_in_words(start: int, end: int) -> str:
    """Find a gap within one step of a longer calculation."""
    *legs, last = gap(start, end).steps
    if not legs:
        return last.text
    leg = _("From {start} to {end} is {size}.")
    said = [leg.format(start=one.sum.terms[0], end=one.sum.result, size=one.sum.terms[1]) for one in legs]
    return " ".join([*said, _("That is {total} in all.").format(total=last.sum.result)])


def stops_between(start: int, end: int) -> tuple[int, ...]:
    """Stop at the tens where the ones would cross one. Otherwise jump the tens, and then the ones."""
    low, high = sorted((start, end))
    if high % 10 < low % 10 and high - low > _MOST_COUNTED:
        stops = [low, low + -low % 10, high - high % 10, high]
        return tuple(dict.fromkeys(stops if end > start else reversed(stops)))
    tens = (high - low) // 10 * 10
    return tuple(dict.fromkeys([start, start + tens if end > start else start - tens, end]))


def in_one_step(start: int, amount: int) -> Step:
    """Add or take away, as one line of a longer calculation."""
    size, parts = abs(amount), _parts(start, amount)
    if _MOST_COUNTED < amount == start - 1 < 9:
        text = _("{start} and {size} are a near double. Double {size}, and add 1.")
    elif len(parts) == 1 or size == start <= 12 or -2 * amount == start <= 24:
        return _one_move(start, start + amount)
    elif amount == start < 50:
        text = _("Double {size}.") + double_in_parts(size)
    elif amount > 10 and not start % 10:
        text = _("Add the tens, and keep the ones.")
    elif amount < 0 and is_close(start, size):
        text = _("Count up from {small} to {big}, to find the difference.").format(small=size, big=start)
    elif amount < -10 and size % 10 > 7 and start % 10 < size % 10:
        text = _("{size} is nearly {whole}. So take away {whole} to get {under}, then put {extra} back.")
    elif amount > 10 and size % 10 > 6 and start % 10 + size % 10 > 10:
        text = _("{size} is nearly {whole}. So add {whole} to get {over}, then take {extra} back.")
    elif amount > 10 and _is_nearly_round(start) and start % 10 + size % 10 > 10:
        text = _("{start} is nearly {round}. Add the {size} to that to get {beyond}, then take {spare} back.")
    else:
        text = _in_stages(start, amount)
    extra = -size % 10
    numbers = {"start": start, "spare": -start % 10, "round": start + -start % 10, "whole": size + extra}
    numbers |= {
        "over": start + size + extra,
        "under": start - size - extra,
        "beyond": numbers["round"] + size,
    }
    text = text.format(size=size, extra=extra, **numbers)
    return step(text, ADD if amount > 0 else SUBTRACT, start, size)


def double_in_parts(number: int) -> str:
    """Return the words to add where a double cannot be seen at a glance."""
    ones = number % 10 ** (len(str(number)) - 1)
    if number <= 12 or not ones:
        return ""
    text = _("Double {tens} is {double_tens}, and double {ones} is {double_ones}.")
    tens = number - ones
    return " " + text.format(tens=tens, double_tens=2 * tens, ones=ones, double_ones=2 * ones)


def _in_stages(start: int, amount: int) -> str:
    *parts, last = _parts(start, amount)
    stops = [start + (part if amount > 0 else -part) for part in accumulate(parts)]
    stages = ", ".join(
        _("{part} to reach {stop}").format(part=part, stop=stop)
        for part, stop in zip(parts, stops, strict=True)
    )
    text = _("Add {stages}, then {last} more.") if amount > 0 else _("Take away {stages}, then {last} more.")
    return text.format(stages=stages, last=last)


def _in_parts(start: int, amount: int) -> Route:
    parts = _parts(start, amount)
    stops = tuple(accumulate((part if amount > 0 else -part for part in parts), initial=start))
    if len(parts) == 1:
        steps = [_one_move(*stops)]
    else:
        steps = opened(_plan(start, amount), [_jump(*leg) for leg in pairwise(stops)])
    frames = TenFrames((start, amount)) if amount > 0 else TenFrames((start,), crossed=-amount)
    return Route(_name(stops), steps, _picture(stops, frames))


def _parts(start: int, amount: int) -> list[int]:
    """Split what is added or taken away into its tens, what reaches the next ten, and the rest."""
    size, to_ten = abs(amount), (-start if amount > 0 else start) % 10
    ones = size % 10
    bridge = to_ten if to_ten < ones and ones > _MOST_COUNTED else 0
    return list(filter(None, [size - ones, bridge, ones - bridge]))


def _plan(start: int, amount: int) -> str:
    parts = _parts(start, amount)
    if amount >= 10:
        text = _("Add the {amount} in easy parts: {parts}.")
    elif amount > 0:
        text = _("Split the {amount} into {parts}, to reach {ten} first.")
    elif amount > -10:
        text = _("Split the {amount} into {parts}, to get back to {ten} first.")
    else:
        text = _("Take away the {amount} in easy parts: {parts}.")
    ten = start + parts[0] if amount > 0 else start - parts[0]
    return text.format(amount=abs(amount), parts=listing(parts), ten=ten)


def _jump(start: int, end: int) -> Step:
    if end > start:
        return step(_("Jump on to {end}.").format(end=end), ADD, start, end - start)
    return step(_("Jump back to {end}.").format(end=end), SUBTRACT, start, start - end)


def _one_move(start: int, end: int, *, seeking: bool = False) -> Step:
    """Word a move that needs no splitting. One who is `seeking` knows its end, and not its size."""
    size, low, high = abs(end - start), min(start, end), max(start, end)
    stride = (1 if end > start else -1) * (1 if size % 10 else 10)
    counted = ", ".join(map(str, range(start + stride, end + stride, stride)))
    if size == 1:
        text = _("One more than {low} is {high}.") if end > start else _("One less than {high} is {low}.")
    elif high == 10 and low:
        text = _("{ones} and {size} are a pair that makes 10.")
    elif not high % 10 and size < 10:
        text = _("{ones} and {size} make 10, so {low} and {size} make {high}.")
    elif size == low <= 12:
        text = _("Double {low} is {high}.")
    elif size == 10 and low >= 10:
        text = _("Ten more than {low} is {high}.") if end > start else _("Ten less than {high} is {low}.")
    elif not size % 10:
        text = _in_tens(low, size)
    elif not low % 10 and low:
        text = _("{high} is {low} and {size} more.")
    elif size > _MOST_COUNTED and low > 10:
        text = _("Only the ones change: {ones_only}.")
    else:
        text = _by_counting(start, end, seeking)
    operation = ADD if end > start else SUBTRACT
    text = text.format(
        number=start,
        size=size,
        small=size,
        big=high,
        low=low,
        high=high,
        ones=low % 10,
        counted=counted,
        ones_only=f"{chain(operation, (start % 10, size))} = {end % 10}",
    )
    return step(text, operation, start, size)


def _by_counting(start: int, end: int, seeking: bool) -> str:
    if end == 1 and not seeking:
        return _("{small} and {big} are next-door numbers, so they are 1 apart.")
    if 0 < end <= _MOST_COUNTED < start - end - 1 and not seeking:
        return _("They are close, so count up from {small} to {big}.")
    if end > start:
        text = _("Count on from {number}, saying {counted}.")
    else:
        text = _("Count back from {number}, saying {counted}.")
    return f"{text} {_('That is {size} steps.')}" if seeking else text


def _in_tens(low: int, size: int) -> str:
    if low < 10:
        return _("{high} is {size} and {low}.")
    if size > 40:
        return _("The ones stay the same, so work with the tens.")
    return _("Count in tens from {number}, saying {counted}.")


def _is_nearly_round(amount: int) -> bool:
    return (amount % 10 == 9 and amount > 10) or (amount % 10 == 8 and amount > 20)


def _round_and_adjust(start: int, amount: int) -> Route:
    extra = -abs(amount) % 10
    whole = abs(amount) + extra
    if amount > 0:
        first = step(_("Adding {whole} is easy.").format(whole=whole), ADD, start, whole)
        text, back = _("That is {extra} too many, so take {extra} back."), SUBTRACT
    else:
        first = step(_("Taking away {whole} is easy.").format(whole=whole), SUBTRACT, start, whole)
        text, back = _("That took {extra} too many, so put {extra} back."), ADD
    steps = [first, step(text.format(extra=extra), back, first.sum.result, extra)]
    return Route(_("Round and adjust"), steps, NumberLine((start, first.sum.result, start + amount)))


def _name(stops: tuple[int, ...]) -> str:
    size = abs(stops[-1] - stops[0])
    if size < 10 and (len(stops) > 2 or (size > 1 and not max(stops) % 10)):
        return _("Make ten")
    if max(stops) > MOST_IN_FRAMES and len(stops) > 2 and not stops[1] % 10:
        return _("Jumping to the tens")
    if size >= 10 or (min(stops) >= 10 and (size > _MOST_COUNTED or (size > 1 and not min(stops) % 10))):
        return _("Make ten") if len(stops) > 2 and stops[1] == 10 else _("Tens and ones")
    return _("Counting on") if stops[-1] > stops[0] else _("Counting back")


def _picture(stops: tuple[int, ...], frames: TenFrames) -> Model:
    return frames if max(stops) <= MOST_IN_FRAMES else NumberLine(stops)
