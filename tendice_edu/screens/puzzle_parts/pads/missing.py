"""The pad for a hidden die: tap its face, or type it where there are many."""

from tendice_edu import markup as h
from tendice_edu.arithmetic.notation import chain
from tendice_edu.arithmetic.operations import ADD, MULTIPLY
from tendice_edu.locales import _
from tendice_edu.puzzles.display import faces_note
from tendice_edu.puzzles.solutions.working import Working
from tendice_edu.screens.puzzle_parts import pieces
from tendice_edu.screens.puzzle_parts.pads.pad import NotReady, Pad
from tendice_edu.screens.puzzle_parts.pads.removal import terms_of, with_order_rule
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

_MOST_FACE_BUTTONS = 12


class HiddenDiePad(Pad):
    def __init__(self, ui: Ui, working: Working) -> None:
        super().__init__(ui, working)
        self._card = self._puzzle.cards[0]
        self._is_typed = len(self._puzzle.faces) > _MOST_FACE_BUTTONS
        self._face: int | None = None
        self._typed = ""

    def pick_face(self, face: int) -> None:
        self._face = face
        self._ui.announce(chain(self._card.operation, self._terms()))

    def _terms(self) -> list[int]:
        return terms_of(self._card, (value or self._face for value in self._puzzle.dice))

    def read(self) -> None:
        self._typed = self._ui.fields.get("face", "")

    def tried(self, working: Working) -> Working:
        typed, self._typed = self._typed.strip(), ""
        if "face" in self._ui.fields:
            self._face = int(typed) if typed.isdecimal() and len(typed) < 8 else None
        if self._face is None:
            raise NotReady(
                _("Type a whole number.") if "face" in self._ui.fields else _("Pick a face first.")
            )
        if self._face not in self._puzzle.faces:
            unknown = _("These dice have no face that shows {face}.").format(face=self._face)
            self._face = None
            raise NotReady(f"{unknown} {faces_note(self._puzzle)}")
        self._typed = typed
        return working.with_face(self._face)

    def how_to(self) -> str:
        line = faces_note(self._puzzle) if self._is_typed else _("Tap a face, then tap Check.")
        return with_order_rule(line, self._puzzle.cards)

    def table(self) -> h.Node:
        puzzle = self._puzzle
        dice = (
            pieces.still_die(
                value or self._face, numerals=puzzle.numerals, look="" if value else "td-pz-secret"
            )
            for value in puzzle.dice
        )
        return [
            pieces.table(puzzle, pieces.still_card(self._card), dice),
            not self._is_typed and self._face_buttons(),
        ]

    def _face_buttons(self) -> h.Element:
        return h.div(".td-pz-faces", role="group", aria_label=_("What does the hidden die show?"))[
            (
                parts.die_button(
                    self._ui,
                    self.pick_face,
                    face,
                    face,
                    picked=face == self._face,
                    numerals=self._puzzle.numerals,
                    label=_("It shows {face}").format(face=face),
                )
                for face in self._puzzle.faces
            )
        ]

    def answer(self) -> h.Node:
        if self._is_typed:
            label = _("The hidden die shows")
            return h.div(".td-pz-sum.td-pz-typed")[
                parts.text_field(label, "face", self._typed, inputmode="numeric", maxlength="7", size="5")
            ]
        if self._face is not None:
            return pieces.sum_so_far(self._card, self._terms())
        if self._card.operation in (ADD, MULTIPLY):
            return pieces.sum_so_far(self._card, [value or "?" for value in self._puzzle.dice])
        # Where the hidden die stands in a subtraction or a division is part of the puzzle.
        return h.p(".td-pz-sum.td-pz-waiting")[_("Pick a face.")]


PAD = HiddenDiePad
