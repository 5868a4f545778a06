"""The dice, chairs, cards and treats, read from a file that a user can replace."""

import os
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from math import ceil
from pathlib import Path
from typing import Any

from tendice_edu import storage
from tendice_edu.arithmetic.limits import MAX_DICE, parse_card, parse_faces
from tendice_edu.arithmetic.operations import Card, Dice, Operation
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.games.dice_pool.treats import Effect, Treat
from tendice_edu.inputs import one_of, person_name, short_list, shown, whole_number
from tendice_edu.locales import N_, _

FORMAT = "tendice-dice-pool-components"
VERSION = 1
STANDARD_FILE = Path(__file__).parent / "dice-pool.toml"

NEUTRAL = "neutral"
GROUP_COLOURS = ("red", "yellow", "blue")
_SECTIONS = ("format", "version", "faces", "dice", "chairs", "cards", "treats")
_MOST_CHAIRS, _MOST_CARDS, _MOST_TREATS = 8, 200, 12


@dataclass(frozen=True, slots=True)
class Components:
    """`dice` holds each die's colour, and `chairs` each group's colour and size.

    A file gives only the first five. The others are for a game on chosen `tables` or `operations`: each die's
    own `sides`, the cards in the usual `pile`, and the most `rolls` that two players get in a turn.
    """

    faces: Dice
    dice: tuple[str, ...]
    chairs: tuple[tuple[str, int], ...]
    cards: tuple[Card, ...]
    treats: tuple[Treat, ...]
    tables: tuple[int, ...] = ()
    operations: tuple[Operation, ...] = ()
    sides: tuple[Dice, ...] = ()
    pile: int = 20
    rolls: int = 1

    def faces_of(self, die: int) -> Dice:
        return self.sides[die] if self.sides else self.faces

    def pile_for(self, players: int = 2, *, long: bool = False, hard: bool = False) -> int:
        """On tables, the pile makes up for the cards that are left in the hands."""
        cards = self.pile * 5 // 4 if long else self.pile
        if self.tables:
            return cards - 2 * hard + min(players, 3) - 2
        return cards - (3 if long else 2) * hard

    def rolls_for(self, players: int) -> int:
        """Fewer players hold fewer cards, so they get more rolls."""
        return ceil(2 * self.rolls / players) if self.tables else 1

    def to_dict(self) -> dict[str, Any]:
        return {
            "faces": list(self.faces),
            "dice": {colour: self.dice.count(colour) for colour in self.dice},
            "chairs": dict(self.chairs),
            "cards": {
                operation.value: [card.goal for card in self.cards if card.operation is operation]
                for operation in dict.fromkeys(card.operation for card in self.cards)
            },
            "treats": [
                {"name": treat.name, "effect": treat.effect.value, "count": len(list(copies))}
                for treat, copies in groupby(self.treats)
            ],
        }


@cache
def standard() -> Components:
    return read_components(STANDARD_FILE)


def read_components(path: object) -> Components:
    """Read a components file. None gives the standard ones, and a mapping replaces some of their sections."""
    if path is None:
        return standard()
    if isinstance(path, Mapping):
        try:
            return from_dict({**standard().to_dict(), **path})
        except TenDiceError as error:
            raise TenDiceError(
                _("In “{name}”, {problem}").format(name="components", problem=error)
            ) from error
    if not isinstance(path, str | os.PathLike):
        raise TenDiceError(_("Give the path of a components file, not “{value}”.").format(value=shown(path)))
    file = Path(path)
    text = storage.decode_text(storage.read_bytes(file))
    try:
        document = _lower_keys(_parse_toml(text))
    except (ValueError, RecursionError) as error:
        message = _("“{name}” cannot be read: {cause}. Mend that line.")
        raise FileError(message.format(name=file.name, cause=error)) from error
    storage.check_format(document, file.name, FORMAT, VERSION)
    try:
        return from_dict(document)
    except TenDiceError as error:
        raise FileError(_("In “{name}”, {problem}").format(name=file.name, problem=error)) from error


def _parse_toml(text: str) -> dict[str, Any]:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        # Some editors curl the quotes as they are typed.
        return tomllib.loads(text.replace("“", '"').replace("”", '"'))


def _lower_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in table.items()}


def from_dict(document: Mapping[str, Any]) -> Components:
    for section in document:
        with _entry(section):
            one_of(section, _("A section"), _SECTIONS)
    with _entry("faces"):
        faces = parse_faces(document.get("faces"))
        if len(set(faces)) != len(faces) or len(faces) < 2:
            raise TenDiceError(_("A die needs two or more faces, all different."))
    counts = _counts(document, "dice", (*GROUP_COLOURS, NEUTRAL), MAX_DICE)
    dice = tuple(colour for colour, count in counts for _copy in range(count))
    with _entry("dice"):
        whole_number(len(dice), _("The number of dice"), 2, MAX_DICE)
    chairs = _counts(document, "chairs", GROUP_COLOURS, _MOST_CHAIRS)
    return Components(faces, dice, chairs, tuple(_cards(document)), tuple(_treats(document)))


@contextmanager
def _entry(name: str) -> Iterator[None]:
    """Name the entry in any refusal."""
    try:
        yield
    except TenDiceError as error:
        message = _("the entry “{entry}” is faulty. {problem}")
        raise TenDiceError(message.format(entry=shown(name), problem=error)) from error


def _table(value: object, name: str, example: str) -> Mapping[str, Any]:
    with _entry(name):
        if not isinstance(value, dict):
            raise TenDiceError(_("It needs a heading, then lines such as: {example}").format(example=example))
        return value


def _counts(
    document: Mapping[str, Any], section: str, colours: tuple[str, ...], most: int
) -> tuple[tuple[str, int], ...]:
    counts: dict[str, int] = {}
    for key, count in _table(document.get(section), section, "red = 3").items():
        with _entry(f"{section}.{key}"):
            if (colour := one_of(key, _("A colour"), colours)) in counts:
                raise TenDiceError(_("This colour is listed twice. Keep one line."))
            counts[colour] = whole_number(count, _("The count"), 0, most)
    return tuple((colour, count) for colour, count in counts.items() if count)


def _cards(document: Mapping[str, Any]) -> list[Card]:
    # Grouped by operation, as `to_dict` writes them, so that a saved game is dealt alike when it is opened.
    cards: dict[str, list[Card]] = {}
    for operation, goals in _table(document.get("cards"), "cards", "add = [4, 5, 6]").items():
        with _entry(f"cards.{operation}"):
            for goal in short_list(goals, _("The goals"), _MOST_CARDS):
                card = parse_card(operation, goal)
                cards.setdefault(card.operation, []).append(card)
    with _entry("cards"):
        return short_list((card for group in cards.values() for card in group), _("The cards"), _MOST_CARDS)


def _treats(document: Mapping[str, Any]) -> Iterator[Treat]:
    with _entry("treats"):
        listed = short_list(document.get("treats", ()), _("The treats"), _MOST_TREATS)
    total = 0
    for number, entry in enumerate(listed, 1):
        fields = _lower_keys(_table(entry, f"treats {number}", 'name = "Popcorn"'))
        with _entry(f"treats {number}"):
            for key in fields:
                one_of(key, _("A field"), ("name", "effect", "count"))
            effect = one_of(str(fields.get("effect", "")).strip().replace(" ", "_"), _("The effect"), Effect)
            count = whole_number(fields.get("count", 1), _("The count"), 0, _MOST_TREATS)
            total = whole_number(total + count, _("The number of treats"), 0, _MOST_TREATS)
            yield from [Treat(person_name(fields.get("name", "")), Effect(effect))] * count


_COLOUR_NAMES = {"red": N_("red"), "yellow": N_("yellow"), "blue": N_("blue"), NEUTRAL: N_("white")}


def colour_name(colour: str) -> str:
    """Return what a child calls the colour. The neutral dice are white."""
    return _(_COLOUR_NAMES[colour])
