"""One entry of a puzzle pack, as a teacher writes it: dice and cards, or a code."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from tendice_edu.arithmetic.limits import MAX_DICE, MAX_FACE, parse_card, parse_goal, split_numbers
from tendice_edu.arithmetic.operations import ANY, Card, Dice
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import short_list, shown, whole_number
from tendice_edu.locales import _
from tendice_edu.puzzles.generator.recipe import distinct_faces, parse_kind, parse_level
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.data import Cards, pool_of
from tendice_edu.puzzles.kinds.kind import Kind, Unfit
from tendice_edu.puzzles.puzzle import Puzzle, from_code, graded

MAX_CARDS = 4
INHERITED_KEYS = ("kind", "level", "faces")

# `answer` and `code` are let through so that the output of `--json` is a pack too.
_KEYS = ("dice", "cards", "card", "code", "answer", *INHERITED_KEYS)
_EXAMPLE = '{ dice = [5, 2, 4], cards = ["add 7"] }'
_USUAL_DICE = (6, 12, 20, 100, MAX_FACE)
_CARD = re.compile(r"\s*([^\W\d]+|[^\w\s])\s*(?:signs\s*)?(?:to make\s*)?([-−]?\d\S*)\s*", re.IGNORECASE)


def read_entry(entry: object, inherited: Mapping[str, Any]) -> Puzzle:
    """Return the entry's puzzle, solved and graded, or say what is wrong with it."""
    if isinstance(entry, str):
        return from_code(entry)
    fields = {**inherited, **known_keys(entry, _KEYS)}
    if "code" in fields and "dice" not in fields:
        return from_code(fields["code"])
    if "dice" not in fields or ("cards" in fields) == ("card" in fields):
        raise TenDiceError(_("Give its dice and its cards, like this: {example}").format(example=_EXAMPLE))
    dice, cards = _dice(fields["dice"]), _cards(fields.get("cards", fields.get("card")))
    kind = parse_kind(fields.get("kind", _likeliest_kind(dice, cards)))
    if misfit := KINDS[kind].misfit(dice, cards):
        raise TenDiceError(misfit)
    level = parse_level(fields["level"]) if "level" in fields else None
    causes = []
    for faces in _possible_faces(fields.get("faces"), pool_of(dice), hidden=None in dice):
        try:
            return graded(kind, dice, cards, faces, level)
        except Unfit as unfit:
            causes.append(str(unfit))
    raise TenDiceError(causes[-1])


def known_keys(table: object, keys: Sequence[str]) -> dict[str, Any]:
    """Return a table with its keys in lower case. A key that means nothing is probably a slip."""
    if not isinstance(table, dict):
        raise TenDiceError(_("Give its dice and its cards, like this: {example}").format(example=_EXAMPLE))
    fields = {key.strip().casefold(): value for key, value in table.items()}
    for key in fields:
        if key not in keys:
            close = get_close_matches(key[:40], keys, 1)
            if close:
                message = _("“{key}” means nothing here. Did you mean “{close}”?")
            else:
                message = _("“{key}” means nothing here. Take it out, or use one of: {choices}.")
            raise TenDiceError(message.format(key=shown(key), close="".join(close), choices=", ".join(keys)))
    return fields


def _dice(written: object) -> tuple[int | None, ...]:
    listed = short_list(
        split_numbers(written) if isinstance(written, str) else written, _("The dice"), MAX_DICE
    )
    if len(listed) < 2:
        raise TenDiceError(_("A puzzle needs two or more dice. Add some."))
    return tuple(None if die in (None, "?") else whole_number(die, _("A die"), 1, MAX_FACE) for die in listed)


def _cards(written: object) -> Cards:
    if isinstance(written, str):
        written = [part for part in re.split(r"[,;](?!\d)", written) if part.strip()]
    listed = [written] if isinstance(written, dict) else short_list(written, _("The cards"), MAX_CARDS)
    return tuple(map(_card, listed))


def _card(written: object) -> Card:
    if isinstance(written, dict):
        fields = known_keys(written, ("operation", "goal"))
        return _card_of(fields.get("operation", ""), fields.get("goal", ""))
    if isinstance(written, str) and len(written) < 100 and (match := _CARD.fullmatch(written)):
        return _card_of(*match.groups())
    raise TenDiceError(
        _("“{card}” is not a card. Write an operation and a goal, such as “add 7”.").format(
            card=shown(written)
        )
    )


def _card_of(operation: object, goal: object) -> Card:
    is_any = isinstance(operation, str) and operation.strip().casefold() == ANY
    return Card(ANY, parse_goal(goal)) if is_any else parse_card(operation, goal)


def _likeliest_kind(dice: tuple[int | None, ...], cards: Cards) -> str:
    def fit(kind: Kind) -> tuple[bool, ...]:
        return kind.takes(cards), kind.hides_a_die == (None in dice), kind.several_cards == (len(cards) > 1)

    return max(KINDS.values(), key=fit).name


def _possible_faces(written: object, pool: Dice, *, hidden: bool) -> list[Dice]:
    """Without stated faces, take the smallest usual die that fits. A hidden face may need a larger one."""
    if written is None:
        fitting = [tuple(range(1, sides + 1)) for sides in _USUAL_DICE if sides >= pool[0]]
        return fitting if hidden else fitting[:1]
    faces = distinct_faces(written)
    for die in pool:
        if die not in faces:
            raise TenDiceError(
                _("A die shows {die}, which is not among the faces. Change the die or the faces.").format(
                    die=die
                )
            )
    return [faces]
