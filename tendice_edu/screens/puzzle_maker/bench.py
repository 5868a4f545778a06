"""Where a puzzle is built: its kind, its dice and its cards."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tendice_edu import markup as h
from tendice_edu.arithmetic.limits import MAX_DICE, MAX_FACE, MAX_GOAL
from tendice_edu.arithmetic.notation import operation_name
from tendice_edu.arithmetic.operations import OPERATIONS, Card, Operation
from tendice_edu.art.cards import card_back
from tendice_edu.art.dice import die
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import whole_number
from tendice_edu.locales import _
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.data import PuzzleData
from tendice_edu.puzzles.kinds.kind import Kind
from tendice_edu.puzzles.levels import level_name
from tendice_edu.puzzles.packs.entries import MAX_CARDS, read_entry
from tendice_edu.puzzles.puzzle import LEVELS, Puzzle
from tendice_edu.screens.puzzle_parts import pieces
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

_TRAY = range(1, 13)
_LONGEST_GOAL = len(str(MAX_GOAL))


class _Slot(NamedTuple):
    """A card as it is being written. Its goal is still text."""

    operation: Operation
    goal: str


_FIRST_CARDS = tuple(map(_Slot, OPERATIONS, ("10", "2", "12", "3")))


class Bench:
    """Changing the kind loses nothing: cards that it has no use for wait unseen.

    `puzzle` is what the dice and cards make. Without one, `_why_not` says what to do.
    """

    puzzle: Puzzle | None

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._kind: Kind = KINDS["find"]
        self._dice: list[int] = []
        self._slots = list(_FIRST_CARDS[:2])
        self._solve()

    def state(self) -> list[Any]:
        return [self._kind.name, self._dice, self._slots]

    def restore(self, state: list[Any]) -> None:
        """A state may come from a browser, so anything odd in it raises."""
        kind, dice, slots = state
        values = [whole_number(value, _("A die"), 1, MAX_FACE) for value in dice[:MAX_DICE]]
        cards = [_Slot(OPERATIONS[OPERATIONS.index(name)], str(goal)[:_LONGEST_GOAL]) for name, goal in slots]
        self._kind, self._dice = KINDS[kind], values
        self._slots = [*cards, *_FIRST_CARDS[len(cards) : 2]][:MAX_CARDS]
        self._solve()

    def copy(self, puzzle: Puzzle) -> None:
        slots = [(one if one in OPERATIONS else OPERATIONS[0], goal) for one, goal in puzzle.cards]
        self.restore([puzzle.kind, [value for value in puzzle.dice if value], slots])

    @property
    def _in_use(self) -> list[_Slot]:
        slots = self._slots if self._kind.several_cards else self._slots[:1]
        return [slot._replace(operation=self._kind.operation or slot.operation) for slot in slots]

    @property
    def _pool(self) -> list[int | None]:
        return [*self._dice, *[None] * self._kind.hides_a_die]

    def _solve(self) -> None:
        cards = list(map(_card, self._in_use))
        self.puzzle, self._why_not = None, ("", "info")
        if len(self._pool) < self._kind.dice_count[0]:
            start = _("Tap dice to put them in the pool. It needs at least {count}. Then choose the goal.")
            self._why_not = start.format(count=self._kind.dice_count[0]), "info"
        elif None in cards:
            self._why_not = _("Type a whole number as the goal, up to {most}.").format(most=MAX_GOAL), "info"
        else:
            entry = {
                "kind": self._kind.name,
                "dice": self._pool,
                "cards": [" ".join(c) for c in self._in_use],
            }
            try:
                self.puzzle = read_entry(entry, {})
            except TenDiceError as cause:
                self._why_not = str(cause), "problem"

    def read(self) -> None:
        """Take in the cards' fields. A tap may come before the pause that sends what was typed."""
        fields, before = self._ui.fields, list(self._slots)
        for place, (operation, goal) in enumerate(before):
            named = (one for one in OPERATIONS if one == fields.get(f"operation-{place}"))
            typed = fields.get(f"goal-{place}", goal).strip()[:_LONGEST_GOAL]
            self._slots[place] = _Slot(next(named, operation), typed)
        if self._slots != before:
            self._solve()

    def _changed(self, said: str = "") -> None:
        self._solve()
        self._ui.announce(f"{said} {self._headline()}".strip())

    def change_card(self) -> None:
        self.read()
        self._ui.announce(self._headline())

    def choose_kind(self, name: str) -> None:
        self.read()
        self._kind = KINDS[name]
        self._changed()

    def add_die(self, value: int) -> None:
        self.read()
        self._dice.append(value)
        self._changed(_("Die showing {value}").format(value=value) + ".")

    def add_typed_die(self) -> None:
        typed = self._ui.fields.get("die", "").strip()
        if not (typed.isdecimal() and len(typed) < _LONGEST_GOAL and 1 <= int(typed) <= MAX_FACE):
            raise TenDiceError(_("For another die, type a number from 1 to {most}.").format(most=MAX_FACE))
        self.add_die(int(typed))

    def take_die(self, place: int) -> None:
        self.read()
        del self._dice[place]
        self._changed()

    def empty_pool(self) -> None:
        self.read()
        self._dice = []
        self._changed()

    def add_card(self) -> None:
        self.read()
        self._slots.append(next(slot for slot in _FIRST_CARDS if slot not in self._slots))
        self._changed()

    def take_card(self, place: int) -> None:
        self.read()
        del self._slots[place]
        self._changed()

    def _headline(self) -> str:
        if self.puzzle is None:
            return self._why_not[0]
        return _("It has an answer! Level {level} of {highest}: {name}.").format(
            level=self.puzzle.level, highest=LEVELS[-1], name=level_name(self.puzzle.level)
        )

    def draw(self) -> h.Node:
        kinds = (
            self._ui.button(
                kind.title(),
                self.choose_kind,
                name,
                repeatable=True,
                aria_pressed=str(kind is self._kind).lower(),
            )
            for name, kind in KINDS.items()
        )
        return [
            h.div(".td-mk-kinds", role="group", aria_label=_("Kind of puzzle"))[kinds],
            h.div(class_=["td-mk-table", {"td-mk-hand": self._kind.several_cards}])[
                h.div(".td-mk-cards", role="group", aria_label=_("Cards"))[self._cards()],
                h.div(".td-pool", role="group", aria_label=_("The pool"))[self._pool_dice()],
            ],
            self._tray(),
        ]

    def verdict(self) -> h.Element:
        if (puzzle := self.puzzle) is None:
            cards = tuple(filter(None, map(_card, self._in_use))) or (Card(OPERATIONS[0], 0),)
            question = self._kind.question(PuzzleData(self._kind.name, 1, (), (), cards, ()))
            why_not, tone = self._why_not
            return parts.feedback([h.strong[pieces.unbroken(why_not)], h.p[question]], tone)
        depth = (h.span(class_={"td-mk-deep": level <= puzzle.level}) for level in LEVELS)
        return parts.feedback(
            [
                h.strong[self._headline()],
                " ",
                h.span(".td-mk-depth", aria_hidden="true")[depth],
                h.p[self._kind.question(puzzle)],
            ],
            "good",
        )

    def _cards(self) -> Iterator[h.Node]:
        ui, slots = self._ui, self._in_use
        live = ui.on(self.change_card, repeatable=True)
        names = {operation.value: operation_name(operation) for operation in OPERATIONS}
        for place, slot in enumerate(slots):
            card, label = _card(slot), _("Card {number}").format(number=place + 1)
            take = _("Take away card {number}").format(number=place + 1)
            yield h.div(".td-mk-card", role="group", aria_label=label)[
                pieces.still_card(card) if card else h.div(".td-card")[card_back()],
                len(slots) > 2
                and ui.button("", self.take_card, place, kind="td-mk-take", aria_label=take, title=take),
                not self._kind.operation
                and parts.select(_("Operation"), f"operation-{place}", names, slot.operation, **live),
                parts.text_field(
                    _("Goal"),
                    f"goal-{place}",
                    slot.goal,
                    inputmode="numeric",
                    maxlength=_LONGEST_GOAL,
                    **live,
                ),
            ]
        if self._kind.several_cards and len(slots) < MAX_CARDS:
            yield ui.button(_("Add a card"), self.add_card, kind="td-mk-more")

    def _pool_dice(self) -> Iterator[h.Node]:
        numerals = self.puzzle.numerals if self.puzzle else max(self._dice, default=0) > 6
        for place, value in enumerate(self._dice):
            label = _("Take away the {value}").format(value=value)
            action = self._ui.on(self.take_die, place)
            yield h.button(".td-die", action, type="button", aria_label=label, title=label)[
                die(value, numerals=numerals)
            ]
        if self._kind.hides_a_die:
            yield pieces.still_die(None, numerals=numerals, look="td-pz-secret")

    def _tray(self) -> h.Element:
        ui, is_full = self._ui, len(self._pool) >= self._kind.dice_count[1]
        dice = (
            h.button(
                ".td-die",
                {} if is_full else ui.on(self.add_die, value, repeatable=True),
                type="button",
                disabled=is_full,
                aria_label=_("Put in a {value}").format(value=value),
            )[die(value, numerals=value > 6)]
            for value in _TRAY
        )
        note = _("The pool is full. Tap a die in it to take it away.")
        return h.div(".td-mk-tray", role="group", aria_label=_("Dice to put in"))[
            h.div(".td-mk-faces")[dice],
            h.p(".td-soft.td-grow")[note]
            if is_full
            else h.form(ui.on(self.add_typed_die))[
                parts.text_field(_("Other number"), "die", inputmode="numeric", maxlength="3"),
                h.button(".td-button", type="submit")[_("Put in")],
            ],
            ui.button(_("Start again"), self.empty_pool, kind="td-quiet", disabled=not self._dice),
        ]


def _card(slot: _Slot) -> Card | None:
    is_goal = slot.goal.isdecimal() and int(slot.goal) <= MAX_GOAL
    return Card(slot.operation, int(slot.goal)) if is_goal else None
