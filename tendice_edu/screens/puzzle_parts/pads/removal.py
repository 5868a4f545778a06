"""The usual pad: pick a card, and the dice that make its goal."""

from collections.abc import Iterable

from tendice_edu import markup as h
from tendice_edu.arithmetic.notation import card_text, chain, written
from tendice_edu.arithmetic.operations import ADD, MULTIPLY, Card
from tendice_edu.locales import _
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.data import pool_of
from tendice_edu.puzzles.solutions.working import Working
from tendice_edu.screens.puzzle_parts import pieces
from tendice_edu.screens.puzzle_parts.pads.pad import NotReady, Pad
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui


def terms_of(card: Card, values: Iterable[int | None]) -> list[int]:
    """Return the numbers of the calculation. Only adding and multiplying may be done in any order."""
    in_any_order = card.operation in (ADD, MULTIPLY)
    return [value for value in values if value] if in_any_order else list(pool_of(values))


def with_order_rule(how_to: str, cards: Iterable[Card]) -> str:
    if all(card.operation in (ADD, MULTIPLY) for card in cards):
        return how_to
    return " ".join([how_to, _("Subtracting and dividing start from the largest die.")])


class RemovalPad(Pad):
    def __init__(self, ui: Ui, working: Working) -> None:
        super().__init__(ui, working)
        self._kind = KINDS[self._puzzle.kind]
        waiting = [place for place in range(len(self._puzzle.cards)) if not working.is_used(place)]
        self._picked: list[int] = []
        self._card = waiting[0] if len(waiting) == 1 else None

    def pick(self, place: int) -> None:
        if place in self._picked:
            self._picked.remove(place)
        else:
            self._picked.append(place)
        if self._card is not None:
            card = self._puzzle.cards[self._card]
            self._ui.announce(chain(card.operation, self._terms(card)) or _("No dice are picked."))

    def pick_card(self, place: int) -> None:
        self._card = place
        self._ui.announce(card_text(self._puzzle.cards[place]))

    def put_back(self) -> None:
        self._picked = []
        self._ui.announce(_("No dice are picked."))

    def _terms(self, card: Card) -> list[int]:
        return terms_of(card, (self._puzzle.dice[place] for place in self._picked))

    def tried(self, working: Working) -> Working:
        if self._card is None:
            raise NotReady(_("Pick a card first."))
        if not self._picked:
            raise NotReady(_("Pick two or more dice first."))
        return working.with_dice(self._picked, self._card)

    def how_to(self) -> str:
        if self._kind.several_cards:
            line = _("Tap a card and its dice, then tap Check.")
        else:
            line = _("Tap the dice that you want, then tap Check.")
        return with_order_rule(line, self._puzzle.cards)

    def table(self) -> h.Node:
        return [pieces.table(self._puzzle, self._cards(), self._dice()), self._found()]

    def _cards(self) -> h.Node:
        if not self._kind.several_cards:
            return pieces.still_card(self._puzzle.cards[0])
        return [
            pieces.used_card(card)
            if self._start.is_used(place)
            else pieces.card_button(
                card, self._ui.on(self.pick_card, place, repeatable=True), picked=place == self._card
            )
            for place, card in enumerate(self._puzzle.cards)
        ]

    def _dice(self) -> h.Node:
        # A die that has gone leaves its place empty, so that the others stay where they were.
        return [
            h.span(".td-die.td-pz-ripple")
            if place in self._start.gone
            else parts.die_button(
                self._ui,
                self.pick,
                place,
                value,
                picked=place in self._picked,
                numerals=self._puzzle.numerals,
            )
            for place, value in enumerate(self._puzzle.dice)
        ]

    def _found(self) -> h.Node:
        if not self._kind.needs_every_answer:
            return None
        found = [written(self._puzzle.cards[answer.card], answer.dice) for answer in self._start.found]
        empty = h.li(".td-pz-empty")[
            h.span(aria_hidden="true")["?"], h.span(".td-hidden")[_("Not found yet")]
        ]
        return h.ol(".td-pz-found", aria_label=_("Found so far"))[
            (h.li[text] for text in found), [empty] * (len(self._puzzle.answer) - len(found))
        ]

    def answer(self) -> h.Node:
        if self._card is None:
            return h.p(".td-pz-sum.td-pz-waiting")[_("Pick a card.")]
        card = self._puzzle.cards[self._card]
        return pieces.sum_so_far(card, self._terms(card), gaps=max(0, 2 - len(self._picked)))

    def undo_button(self) -> h.Node:
        return self._ui.button(_("Put back"), self.put_back, repeatable=True, disabled=not self._picked)


PAD = RemovalPad
