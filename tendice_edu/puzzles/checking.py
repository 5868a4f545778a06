"""Judging a whole answer that is given in code. A screen judges the same removals one at a time."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice, permutations
from numbers import Real
from typing import Any, NamedTuple

from tendice_edu.arithmetic.limits import MAX_DICE, split_numbers
from tendice_edu.arithmetic.operations import Card, Dice, descending, is_removal, value
from tendice_edu.arithmetic.solver import Removal
from tendice_edu.errors import TenDiceError
from tendice_edu.explanations.verdict import Verdict, check
from tendice_edu.inputs import short_list, shown, whole_number
from tendice_edu.locales import _, listing
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.data import Answer, Answers, PuzzleData, Way, pool_of

_MOST_REMOVALS = 1000


class _Handful(NamedTuple):
    """Numbers as they were given, which need not be dice. `card` is None unless the answer names it."""

    numbers: list[Any]
    card: int | None = None


def check_removal(puzzle: PuzzleData, found: Answers, removal: Answer) -> Verdict:
    """Judge dice from the pool, given what has been found so far."""
    verdict = check(removal.dice, *puzzle.cards[removal.card])
    objection = KINDS[puzzle.kind].objection(puzzle, found, removal) if verdict.ok else None
    return Verdict(False, *objection, verdict.value) if objection else verdict


def check_answer(puzzle: PuzzleData, answer: Any) -> Verdict:
    kind = KINDS[puzzle.kind]
    if kind.operation:
        return _check_calculations(puzzle, answer)
    handfuls = _handfuls(puzzle, answer)
    if kind.hides_a_die:
        return _check_face(puzzle, [number for handful in handfuls for number in handful.numbers])
    pool = pool_of(puzzle.dice)
    drawn = [handful.numbers for handful in handfuls]
    for numbers in [[number for each in drawn for number in each]] if kind.uses_up_dice else drawn:
        if (refusal := _not_in(pool, numbers)) is not None:
            return refusal
    if kind.uses_up_dice and len(handfuls) > len(puzzle.cards):
        return Verdict(False, "card_used", kind.question(puzzle))
    return _check_in_turn(puzzle, _with_cards(puzzle, handfuls))


def _check_in_turn(puzzle: PuzzleData, removals: Answers) -> Verdict:
    verdicts = []
    for done, removal in enumerate(removals):
        verdicts.append(check_removal(puzzle, removals[:done], removal))
        if not verdicts[-1].ok:
            return verdicts[-1]
    if KINDS[puzzle.kind].needs_every_answer and len(removals) < len(puzzle.answer):
        message = _("Right so far. You have {found} of {count}, so keep looking.")
        return Verdict(False, "incomplete", message.format(found=len(removals), count=len(puzzle.answer)))
    if len(verdicts) == 1:
        return verdicts[0]
    sums = [KINDS[puzzle.kind].written(puzzle, removal) for removal in removals]
    return Verdict(True, "ok", _("Yes! {sum}.").format(sum=listing(sums)))


def _check_calculations(puzzle: PuzzleData, answer: Any) -> Verdict:
    """One way is enough, but all that are given must be right."""

    def text(way: Any) -> Any:
        return (
            way.expression
            if isinstance(way, Way)
            else way.get("expression")
            if isinstance(way, Mapping)
            else way
        )

    several = isinstance(answer, list | tuple) and answer and not isinstance(answer, Way)
    ways = short_list(answer, _("The answers"), _MOST_REMOVALS) if several else [answer]
    verdicts = [KINDS[puzzle.kind].check_text(puzzle, text(way)) for way in ways]
    return next((verdict for verdict in verdicts if not verdict.ok), verdicts[0])


def _check_face(puzzle: PuzzleData, numbers: list[Any]) -> Verdict:
    """The answer is the hidden face, alone or among the other dice."""
    pool = pool_of(puzzle.dice)
    if len(numbers) == len(puzzle.dice):
        numbers = list((Counter(numbers) - Counter(pool)).elements())
    if len(numbers) != 1:
        return Verdict(False, "not_in_pool" if numbers else "no_dice", _("Choose what the hidden die shows."))
    if numbers[0] not in puzzle.faces:
        message = _("These dice have no face that shows {face}.")
        return Verdict(False, "not_in_pool", message.format(face=shown(numbers[0])))
    return check_removal(puzzle, (), Answer(0, descending((*pool, int(numbers[0])))))


def _not_in(pool: Dice, numbers: list[Any]) -> Verdict | None:
    for number in Counter(numbers) - Counter(pool):
        if number in pool:
            reason, message = "die_twice", _("You have used {number} too often. Use each die once: {dice}.")
        else:
            reason, message = "not_in_pool", _("No die shows {number}. Use only {dice}.")
        return Verdict(False, reason, message.format(number=shown(number), dice=listing(pool)))
    return None


def _with_cards(puzzle: PuzzleData, handfuls: list[_Handful]) -> Answers:
    """Give each handful the card that does it most justice, since a list of dice names none."""
    places = range(len(puzzle.cards))
    dice = [descending(map(int, handful.numbers)) for handful in handfuls]

    def misfit(turn: int, place: int) -> tuple[bool, bool, bool, float]:
        return (
            handfuls[turn].card not in (None, place),
            not is_removal(dice[turn], puzzle.cards[place]),
            Answer(place, dice[turn]) not in puzzle.answer,
            _gap(dice[turn], puzzle.cards[place]),
        )

    def misfits(order: Iterable[int]) -> list[float]:
        return [sum(column) for column in zip(*(misfit(*pair) for pair in enumerate(order)), strict=True)]

    if KINDS[puzzle.kind].uses_up_dice:
        return tuple(map(Answer, min(permutations(places, len(dice)), key=misfits), dice))
    return tuple(
        Answer(min(places, key=lambda place: misfit(turn, place)), each) for turn, each in enumerate(dice)
    )


def _gap(dice: Dice, card: Card) -> float:
    made = value(card.operation, dice) if dice else None
    return float("inf") if made is None else abs(made - card.goal)


def _handfuls(puzzle: PuzzleData, answer: Any) -> list[_Handful]:
    if isinstance(answer, Real | str | Mapping | Removal | Answer | None) or not isinstance(answer, Iterable):
        return [_handful(puzzle, answer)]
    listed = short_list(answer, _("The answers"), _MOST_REMOVALS)
    if all(isinstance(item, Real | str) for item in listed):
        return [_handful(puzzle, listed)]
    return [_handful(puzzle, item) for item in listed]


def _handful(puzzle: PuzzleData, given: Any) -> _Handful:
    card = None
    if isinstance(given, Answer):
        given = given.to_dict()
    if isinstance(given, Mapping) and "dice" in given:
        if "card" in given:
            card = whole_number(given["card"], _("The card"), 0, len(puzzle.cards) - 1)
        given = given["dice"]
    elif isinstance(given, Removal):
        given = given.dice
    if isinstance(given, str):
        given = split_numbers(given[:1000])
    if isinstance(given, Mapping) or not isinstance(given, Iterable):
        given = [] if given is None else [given]
    # One more than a pool can hold is enough to show that there are too many.
    return _Handful(list(map(_number, islice(given, MAX_DICE + 1))), card)


def _number(given: Any) -> Any:
    if isinstance(given, str) and given.strip().removeprefix("-").isdecimal() and len(given) < 100:
        return int(given)
    if isinstance(given, Real) and not isinstance(given, bool):
        return given
    message = _("“{value}” is not a die. Give the dice as a list of numbers, such as [5, 2].")
    raise TenDiceError(message.format(value=shown(given)))
