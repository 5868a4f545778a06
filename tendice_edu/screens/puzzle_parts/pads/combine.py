"""The pad for using every die: join two numbers with a sign until one is left, or type it all."""

from typing import NamedTuple

from tendice_edu import markup as h
from tendice_edu.arithmetic.expressions import Expression, Joined, join, text_of, value_of
from tendice_edu.arithmetic.notation import operation_name, sign, spoken
from tendice_edu.arithmetic.operations import OPERATIONS, Operation
from tendice_edu.arithmetic.parser import MAX_LENGTH
from tendice_edu.errors import TenDiceError
from tendice_edu.explanations.verdict import faulty_step
from tendice_edu.locales import _
from tendice_edu.puzzles.solutions.working import Working
from tendice_edu.screens.puzzle_parts import pieces
from tendice_edu.screens.puzzle_parts.pads.pad import NotReady, Pad
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

_KEYS = dict(zip(OPERATIONS, "+-*/", strict=True))


class _Stage(NamedTuple):
    """What lies at each die's place, and what was typed before the join that led here."""

    pool: tuple[Expression | None, ...]
    typed_before: str = ""
    newest: int | None = None


class CombinePad(Pad):
    """Check judges the text in the box. The last join writes it there, and keeps its result unsaid."""

    def __init__(self, ui: Ui, working: Working) -> None:
        super().__init__(ui, working)
        self._stages = [_Stage(self._puzzle.dice)]
        self._typed = working.tries[-1].calculation if working.tries else ""
        self._put_down()

    def _put_down(self, refusal: str = "") -> None:
        self._picked: list[int] = []
        self._operation: Operation | None = None
        self._refusal = refusal

    @property
    def _parts(self) -> dict[int, Expression]:
        return {place: part for place, part in enumerate(self._stages[-1].pool) if part is not None}

    @property
    def _whole(self) -> Joined | None:
        first, *others = self._parts.values()
        return first if isinstance(first, Joined) and not others else None

    def read(self) -> None:
        self._typed = self._ui.fields.get("calculation", self._typed)[:MAX_LENGTH]

    def pick(self, place: int) -> None:
        picked = self._picked
        self._picked = [one for one in picked if one != place] if place in picked else [*picked[:1], place]
        self._go_on()

    def pick_sign(self, name: str) -> None:
        self._operation = None if self._operation == name else Operation(name)
        # As on a calculator, a sign carries on from the last result.
        if self._operation and not self._picked and (newest := self._stages[-1].newest) is not None:
            self._picked = [newest]
        self._go_on()

    def _go_on(self) -> None:
        """Join as soon as there are two numbers and a sign, in whatever order they were tapped."""
        self.read()
        self._refusal = ""
        if self._operation is None or len(self._picked) < 2:
            self._ui.announce(spoken(" ".join(term or "?" for term in self._terms())))
            return
        (first, second), pool = self._picked, list(self._stages[-1].pool)
        joined = join(self._parts[first], self._operation, self._parts[second])
        if joined.value is None:
            self._put_down(faulty_step(joined)[1])
            self._ui.announce(self._refusal)
            return
        pool[first], pool[second] = None, joined
        self._stages.append(_Stage(tuple(pool), self._typed, second))
        self._put_down()
        if self._whole:
            self._typed = text_of(joined)
        self._ui.announce(self._label(joined))

    def undo(self) -> None:
        """Take back the taps of a step that is under way, or else the last join."""
        self.read()
        self._go_back_to(len(self._stages) - (not (self._picked or self._operation)))

    def start_again(self) -> None:
        self.read()
        self._go_back_to(1)

    def _go_back_to(self, stages: int) -> None:
        if self._whole and self._typed == text_of(self._whole):
            self._typed = self._stages[-1].typed_before
        del self._stages[stages:]
        self._put_down()
        self._ui.announce(", ".join(str(value_of(part)) for part in self._parts.values()))

    def tried(self, working: Working) -> Working:
        if not self._typed.strip():
            raise NotReady(_("Join all the dice first, or type your calculation."))
        whole = self._whole
        try:
            return working.with_calculation(whole if whole and self._typed == text_of(whole) else self._typed)
        except TenDiceError as unreadable:
            raise NotReady(str(unreadable)) from None

    def how_to(self) -> str:
        return _("Tap a number, a sign and another number to join them. Join all the dice, then tap Check.")

    def _terms(self) -> list[str]:
        first, second, *_gaps = [*(str(value_of(self._parts[place])) for place in self._picked), "", ""]
        return [first, sign(self._operation) if self._operation else "", second]

    def _label(self, part: Joined) -> str:
        return spoken(text_of(part) if self._whole else f"{text_of(part)} = {part.value}")

    def table(self) -> h.Node:
        ui, puzzle = self._ui, self._puzzle
        signs = (
            ui.button(
                pieces.sign_of(operation),
                self.pick_sign,
                operation.value,
                repeatable=True,
                disabled=self._whole is not None,
                aria_label=operation_name(operation),
                aria_pressed=str(operation is self._operation).lower(),
                data_key=key,
            )
            for operation, key in _KEYS.items()
        )
        again = ui.button(
            _("Start again"),
            self.start_again,
            kind="td-quiet",
            repeatable=True,
            disabled=not self._stages[1:],
        )
        return [
            pieces.table(
                puzzle, pieces.still_card(puzzle.cards[0]), map(self._piece, range(len(puzzle.dice)))
            ),
            h.div(".td-pz-joining")[
                h.div(".td-pz-signs", role="group", aria_label=_("Signs"))[signs], self._step(), again
            ],
        ]

    def _piece(self, place: int) -> h.Node:
        part, picked = self._parts.get(place), place in self._picked
        if part is None:
            # A die that has gone leaves its place empty, so that the others stay where they were.
            return not self._whole and h.span(".td-die.td-pz-ripple")
        if isinstance(part, int):
            return parts.die_button(
                self._ui, self.pick, place, part, picked=picked, numerals=self._puzzle.numerals
            )
        if self._whole:
            return h.span(".td-die.td-pz-joined.td-pz-whole-sum")[h.strong[text_of(part)]]
        return h.button(
            ".td-die.td-pz-joined",
            self._ui.on(self.pick, place, repeatable=True),
            type="button",
            aria_pressed=str(picked).lower(),
            aria_label=self._label(part),
        )[h.strong[part.value], h.span[text_of(part)]]

    def _step(self) -> h.Element:
        if self._refusal:
            return parts.feedback(pieces.unbroken(self._refusal), "info")
        if self._whole:
            return h.p(".td-pz-waiting")[_("Does it make the goal? Then tap Check.")]
        return h.p(".td-maths")[(h.span[term] if term else h.span(".td-pz-gap") for term in self._terms())]

    def answer(self) -> h.Node:
        field = parts.text_field(
            _("Your calculation") if self._whole else _("Or type it"),
            "calculation",
            self._typed,
            maxlength=MAX_LENGTH,
            autocorrect="off",
            # The browser keeps what is being typed, unless the field is a new one.
            data_id=text_of(self._whole) if self._whole else None,
        )
        return h.div(".td-pz-sum.td-pz-typed.td-pz-written")[
            field, h.span(".td-maths")[f"= {self._puzzle.cards[0].goal}"]
        ]

    def undo_button(self) -> h.Node:
        can_undo = self._picked or self._operation or self._stages[1:]
        return self._ui.button(_("Undo"), self.undo, repeatable=True, disabled=not can_undo)


PAD = CombinePad
