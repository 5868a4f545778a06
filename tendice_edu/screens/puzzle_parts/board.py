"""One puzzle to solve, of any kind. `td.play` and `td.practice` both show it."""

from collections.abc import Callable

from tendice_edu import markup as h
from tendice_edu.arithmetic.notation import card_text, chain, written
from tendice_edu.arithmetic.operations import ADD, MULTIPLY, Card
from tendice_edu.explanations.hints import Hint
from tendice_edu.explanations.steps import Known
from tendice_edu.learners.coach.mastery import known_facts
from tendice_edu.learners.recording import attempt_of
from tendice_edu.learners.runner import Run, Subject
from tendice_edu.locales import _, ngettext
from tendice_edu.puzzles.display import description, faces_note
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.data import pool_of
from tendice_edu.puzzles.puzzle import from_code
from tendice_edu.puzzles.solutions.working import Working
from tendice_edu.screens.puzzle_parts import pieces
from tendice_edu.screens.puzzle_parts.solution import WorkedSolution
from tendice_edu.ui import parts
from tendice_edu.ui.session import Ui

_MOST_FACE_BUTTONS = 12


def dice_subject(name: str, **notes: object) -> Subject[Working]:
    return Subject(name, lambda code, steps: Working.replayed(from_code(code), steps), attempt_of, notes)


class PuzzleBoard:
    """The open puzzle of a set, as it was left. Once it has ended, `after()` draws the way on."""

    def __init__(self, ui: Ui, run: Run[Working], after: Callable[[], h.Node]) -> None:
        self._ui, self._run, self._after = ui, run, after
        # A long record is read now, as the screen opens, so that no answer waits for it.
        self._known: Known = known_facts(run.learner.journal) if run.learner else ()
        self._puzzle, self._kind = run.working.puzzle, KINDS[run.working.puzzle.kind]
        self.code = run.state.codes[run.place]
        self._face: int | None = None
        self._typed = ""
        self._news: tuple[str, str] | None = None
        self._solution: WorkedSolution | None = None
        self._clear_hand()
        ui.announce(description(self._puzzle))
        if self.working.over or self.working.tries:
            self._respond()

    @property
    def working(self) -> Working:
        return self._run.working

    def _clear_hand(self) -> None:
        waiting = [place for place in range(len(self._puzzle.cards)) if not self.working.is_used(place)]
        self._picked: list[int] = []
        self._card = waiting[0] if len(waiting) == 1 else None
        self._hints: list[Hint] = []

    def _next_hints(self) -> list[Hint]:
        self._hints = self._hints or self.working.next_hints(self._known)
        return self._hints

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

    def pick_face(self, face: int) -> None:
        self._face = face
        card = self._puzzle.cards[0]
        self._ui.announce(chain(card.operation, self._terms(card)))

    def put_back(self) -> None:
        self._picked = []
        self._ui.announce(_("No dice are picked."))

    def check(self) -> None:
        if self._kind.hides_a_die:
            self._check_face()
        elif self._card is None:
            self._tell(_("Pick a card first."), "info")
        elif not self._picked:
            self._tell(_("Pick two or more dice first."), "info")
        else:
            self._judge(self.working.with_dice(self._picked, self._card))

    def hint(self) -> None:
        self._typed = self._ui.fields.get("face", "")
        self._run.advance(self.working.with_hint())
        if self.working.over:
            self._respond()
        else:
            self._ui.announce(self._next_hints()[self.working.hints_showing - 1])

    def _check_face(self) -> None:
        typed, self._typed = self._ui.fields.get("face", "").strip(), ""
        if "face" in self._ui.fields:
            self._face = int(typed) if typed.isdecimal() and len(typed) < 8 else None
        if self._face is None:
            self._tell(
                _("Type a whole number.") if "face" in self._ui.fields else _("Pick a face first."), "info"
            )
        elif self._face not in self._puzzle.faces:
            unknown = _("These dice have no face that shows {face}.").format(face=self._face)
            self._face = None
            self._tell(f"{unknown} {faces_note(self._puzzle)}", "info")
        else:
            self._typed = typed
            self._judge(self.working.with_face(self._face))

    def _judge(self, working: Working) -> None:
        tried = working.tries[-1]
        # Checking the same dice again is not another mistake.
        if tried.ok or self.working.tries[-1:] != (tried,):
            self._run.advance(working)
        self._respond()

    def _respond(self) -> None:
        working = self.working
        if working.over and not self._run.shows_solutions:
            message = working.tries[-1].message if working.solved else _("Let’s leave this one for now.")
            why = _("Your teacher is keeping the solutions for later.")
            self._tell(f"{message} {why}", "good" if working.solved else "info")
        elif working.over:
            own = working.found if working.solved else ()
            self._solution = WorkedSolution(self._ui, self._puzzle, own, self._known)
            message = working.tries[-1].message if working.solved else _("Here is how it works.")
            self._tell(
                f"{message} {self._kind.summary(self._puzzle)}".strip(), "good" if working.solved else "info"
            )
            if not working.solved:
                self._ui.announce("; ".join(self._solution.written()))
        elif (tried := working.tries[-1]).ok:
            left = len(self._puzzle.answer) - len(working.found)
            more = ngettext("{count} more to go.", "{count} more to go.", left).format(count=left)
            self._tell(f"{tried.message} {more}", "good")
            self._clear_hand()
        else:
            self._tell(
                tried.message, "info" if tried.reason in ("not_most", "wrong_card", "repeat") else "problem"
            )

    def _tell(self, message: str, tone: str) -> None:
        self._news = (message, tone)
        self._ui.announce(message)

    def _terms(self, card: Card) -> list[int]:
        """Return the numbers of the calculation. Only adding and multiplying may be done in any order."""
        if self._kind.hides_a_die:
            values = [value or self._face for value in self._puzzle.dice]
        else:
            values = [self._puzzle.dice[place] for place in self._picked]
        in_any_order = card.operation in (ADD, MULTIPLY)
        return [value for value in values if value] if in_any_order else list(pool_of(values))

    def draw(self) -> h.Node:
        news = self._news and parts.feedback(pieces.unbroken(self._news[0]), self._news[1])
        if self.working.over:
            return h.div(".td-stack.td-pz", data_id="ended")[
                h.div(class_=["td-pz-result", {"td-pz-cheer": self.working.solved}])[
                    news, h.div(".td-row")[self._after()]
                ],
                self._solution.draw() if self._solution else None,
            ]
        hints = self._next_hints() if self.working.hints_showing else []
        taken = hints[: self.working.hints_showing]
        return h.div(".td-stack.td-pz", data_id=self.code)[
            h.div(".td-pz-question")[
                parts.prompt(self._kind.question(self._puzzle)),
                parts.read_aloud(description(self._puzzle), _("Read the question aloud")),
            ],
            pieces.table(self._puzzle, self._cards(), self._dice()),
            self._face_buttons(),
            self._found(),
            h.form(".td-pz-bar", self._ui.on(self.check))[self._sum(), self._buttons(hints)],
            h.div(".td-pz-talk")[
                news or (not taken and h.p(".td-soft")[self._how_to()]),
                pieces.hints(taken) if taken else None,
            ],
        ]

    def _how_to(self) -> str:
        if self._kind.hides_a_die:
            typed = len(self._puzzle.faces) > _MOST_FACE_BUTTONS
            lines = [faces_note(self._puzzle) if typed else _("Tap a face, then tap Check.")]
        elif self._kind.several_cards:
            lines = [_("Tap a card and its dice, then tap Check.")]
        else:
            lines = [_("Tap the dice that you want, then tap Check.")]
        if any(card.operation not in (ADD, MULTIPLY) for card in self._puzzle.cards):
            lines.append(_("Subtracting and dividing start from the largest die."))
        return " ".join(lines)

    def _cards(self) -> h.Node:
        if not self._kind.several_cards:
            return pieces.still_card(self._puzzle.cards[0])
        return [
            pieces.used_card(card)
            if self.working.is_used(place)
            else pieces.card_button(
                card, self._ui.on(self.pick_card, place, repeatable=True), picked=place == self._card
            )
            for place, card in enumerate(self._puzzle.cards)
        ]

    def _dice(self) -> h.Node:
        numerals = self._puzzle.numerals
        if self._kind.hides_a_die:
            return [
                pieces.still_die(value or self._face, numerals=numerals, look="" if value else "td-pz-secret")
                for value in self._puzzle.dice
            ]
        # A die that has gone leaves its place empty, so that the others stay where they were.
        return [
            h.span(".td-die.td-pz-ripple")
            if place in self.working.gone
            else parts.die_button(
                self._ui, self.pick, place, value, picked=place in self._picked, numerals=numerals
            )
            for place, value in enumerate(self._puzzle.dice)
        ]

    def _face_buttons(self) -> h.Node:
        puzzle = self._puzzle
        if not self._kind.hides_a_die or len(puzzle.faces) > _MOST_FACE_BUTTONS:
            return None
        return h.div(".td-pz-faces", role="group", aria_label=_("What does the hidden die show?"))[
            (
                parts.die_button(
                    self._ui,
                    self.pick_face,
                    face,
                    face,
                    picked=face == self._face,
                    numerals=puzzle.numerals,
                    label=_("It shows {face}").format(face=face),
                )
                for face in puzzle.faces
            )
        ]

    def _found(self) -> h.Node:
        if not self._kind.needs_every_answer:
            return None
        found = [written(self._puzzle.cards[card], dice) for card, dice in self.working.found]
        empty = h.li(".td-pz-empty")[
            h.span(aria_hidden="true")["?"], h.span(".td-hidden")[_("Not found yet")]
        ]
        return h.ol(".td-pz-found", aria_label=_("Found so far"))[
            (h.li[text] for text in found), [empty] * (len(self._puzzle.answer) - len(found))
        ]

    def _sum(self) -> h.Node:
        if self._card is None:
            return h.p(".td-pz-sum.td-pz-waiting")[_("Pick a card.")]
        card = self._puzzle.cards[self._card]
        terms = self._terms(card)
        if not self._kind.hides_a_die:
            return pieces.sum_so_far(card, terms, gaps=max(0, 2 - len(terms)))
        if len(self._puzzle.faces) > _MOST_FACE_BUTTONS:
            label = _("The hidden die shows")
            return h.div(".td-pz-sum.td-pz-typed")[
                parts.text_field(label, "face", self._typed, inputmode="numeric", maxlength="7", size="5")
            ]
        if self._face is not None:
            return pieces.sum_so_far(card, terms)
        if card.operation in (ADD, MULTIPLY):
            return pieces.sum_so_far(card, [value or "?" for value in self._puzzle.dice])
        # Where the hidden die stands in a subtraction or a division is part of the puzzle.
        return h.p(".td-pz-sum.td-pz-waiting")[_("Pick a face.")]

    def _buttons(self, hints: list[Hint]) -> h.Node:
        ui, showing = self._ui, self.working.hints_showing
        if not showing:
            label = _("Hint")
        elif showing < len(hints):
            label = _("Another hint")
        else:
            label = _("Show the solution") if self._run.shows_solutions else _("Leave this one")
        return h.div(".td-row")[
            h.button(".td-button.td-primary.td-big", type="submit")[_("Check")],
            not self._kind.hides_a_die
            and ui.button(_("Put back"), self.put_back, repeatable=True, disabled=not self._picked),
            ui.button(label, self.hint, kind="td-pz-hint"),
        ]
