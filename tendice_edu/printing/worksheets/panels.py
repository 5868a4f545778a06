"""One puzzle on a sheet: its cards, its dice and its lines, as pieces that worksheet.typ sets down.

Lengths are in millimetres from the panel's top left corner.
"""

from math import ceil, cos, sin, tau
from typing import Any

from tendice_edu.art import cards
from tendice_edu.art.dice import paper_dice
from tendice_edu.art.svg import box, drawing, line, rounded, shape, text
from tendice_edu.locales import _
from tendice_edu.printing.worksheets.gallery import Gallery, dice_text
from tendice_edu.printing.worksheets.layout import TYPED_LINE, Panel, Sizes, answer_count
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.kinds.missing import hidden_face

_BLEED = 4
_LETTER_WIDTH, _LETTER_HEIGHT = 0.61, 0.72
_SUM_SIZE = 4.6


def drawn_panel(panel: Panel, height: float, sizes: Sizes, codes: bool, gallery: Gallery) -> dict[str, Any]:
    """Return a panel, stretched to this height. Its pieces are in reading order."""
    art, puzzle, zoom = _PanelArt(panel, height, sizes), panel.puzzle, sizes.zoom
    if panel.number is None:
        label, hint, sums = _("Example"), KINDS[puzzle.kind].summary(puzzle), art.solve()
        description = _("Example. {dice}").format(dice=dice_text(puzzle))
    else:
        label, hint, sums = str(panel.number), KINDS[puzzle.kind].note(puzzle), []
        description = _("Puzzle {number}. {dice}").format(number=label, dice=dice_text(puzzle))
        art.leave_blank()
    label_end = art.label(label)
    pieces = [
        _art(gallery.add(art.svg(), description), -_BLEED, -_BLEED, panel.width + 2 * _BLEED),
        *(_art(gallery.card(card), *art.card_corner(at), sizes.card) for at, card in enumerate(puzzle.cards)),
    ]
    if hint:
        size = min(3 * zoom, 2 * (panel.width - label_end - 6) / len(hint))
        pieces.append(_words(hint, label_end + 2.6, 0, size, "left", "tag"))
    pieces += sums
    if codes and panel.number is not None:
        size = min(2.7 * zoom, 1.5 * (panel.width - 10) / len(code := puzzle.code))
        pieces.append(_words(code, panel.width - 4.5, height, size, "right", "tag"))
    return {"width": panel.width, "height": height, "pieces": pieces}


def _art(place: int, x: float, y: float, width: float) -> dict[str, Any]:
    return {"art": place, "x": round(x, 2), "y": round(y, 2), "width": width, "anchor": "left"}


def _words(words: str, x: float, y: float, size: float, anchor: str, look: str = "bold") -> dict[str, Any]:
    """`y` is the middle of the capitals."""
    top = y - _LETTER_HEIGHT * size / 2
    return {"text": words, "x": round(x, 2), "y": round(top, 2), "size": size, "anchor": anchor, "look": look}


class _PanelArt:
    """Works out where things go, and gathers the shapes of the panel's one picture."""

    def __init__(self, panel: Panel, height: float, sizes: Sizes) -> None:
        self._panel, self._height, self._sizes = panel, height, sizes
        self._puzzle = puzzle = panel.puzzle
        self._kind = kind = KINDS[puzzle.kind]
        self._shapes: list[str] = []
        self._rules: list[str] = []

        self._left = sizes.inset + len(puzzle.cards) * (sizes.card + sizes.inset)
        self._room = panel.width - self._left - sizes.inset
        dice_rows = ceil(len(puzzle.dice) / panel.dice_across)
        line_rows = ceil(answer_count(puzzle) / panel.lines_across) * panel.each
        usual_line = sizes.line * (TYPED_LINE if panel.number is None else 1)
        spare = height - 2 * sizes.inset - dice_rows * (sizes.die + sizes.space) - line_rows * usual_line
        air = max(0, min(1.5, spare / (dice_rows + 3)))

        # The outer dice keep clear of the card and the frame, so that there is room to circle them too.
        spread = (self._room - 1.3 * sizes.die) / max(1, panel.dice_across - 1)
        across = min(1.45 * sizes.die, max(sizes.die + sizes.space, spread))
        slack = self._room - sizes.die - (panel.dice_across - 1) * across
        left = self._left + min(0.15 * sizes.die, slack / 2)
        down = sizes.die + sizes.space + air
        top = sizes.inset + sizes.space / 2 + air
        self._corners = [
            (left + place % panel.dice_across * across, top + place // panel.dice_across * down)
            for place in range(len(puzzle.dice))
        ]
        self._lines_top = self._corners[-1][1] + sizes.die + sizes.space / 2
        foot = height - 1.2 * sizes.inset
        self._pitch = min(1.45 * sizes.line, (foot - self._lines_top) / line_rows)
        if kind.several_cards or not kind.needs_every_answer:
            # Neighbours' lines are level, however many rows of dice each has.
            self._lines_top = foot - line_rows * self._pitch
        self._length = (self._room - (panel.lines_across - 1) * sizes.gap) / panel.lines_across

    def card_corner(self, place: int) -> tuple[float, float]:
        sizes = self._sizes
        card_height = sizes.card * cards.HEIGHT / cards.WIDTH
        return sizes.inset + place * (sizes.card + sizes.inset), (self._height - card_height) / 2

    def label(self, label: str) -> float:
        """Draw the label in a black pill over the corner, and return where that ends."""
        height, size = (
            self._sizes.zoom * length for length in ((5.4, 3.4) if label.isdecimal() else (4.4, 2.9))
        )
        width = max(height, (len(label) + 0.7 + (not label.isdecimal())) * _LETTER_WIDTH * size)
        self._shapes += [
            box(-1.8, -height / 2, width, height, height / 2, "#000"),
            text(label, width / 2 - 1.8, 0.0, size, fill="#fff"),
        ]
        return width - 1.8

    def leave_blank(self) -> None:
        """Draw lines that end in their goals. Where the card is the question, its goal would give it away."""
        puzzle, size = self._puzzle, _SUM_SIZE * self._sizes.zoom
        goals = puzzle.cards if self._kind.uses_up_dice else puzzle.cards[:1] * answer_count(puzzle)
        for place, (_operation, goal) in enumerate(goals):
            ending = "" if self._kind.picks_a_card else f"= {goal}"
            width = len(ending) * _LETTER_WIDTH * size
            x, y = self._rule(place, self._length - width)
            if ending:
                middle = (x + self._length - width / 2 + 0.15 * size, y - _LETTER_HEIGHT * size / 2)
                self._shapes.append(text(ending, *middle, size, fill="#000"))

    def solve(self) -> list[dict[str, Any]]:
        """Do the example as a child should, and return its sums."""
        puzzle, die = self._puzzle, self._sizes.die
        answers = puzzle.answer[: answer_count(puzzle)]
        left = list(answers[0].dice if self._kind.picks_dice else ())
        for value, (x, y) in zip(puzzle.dice, self._corners, strict=True):
            if value is None:
                middle = x + 0.55 * die, y + 0.55 * die
                self._shapes.append(text(hidden_face(puzzle), *middle, die / 2, fill="#000", room=0.7 * die))
            elif value in left:
                left.remove(value)
                self._shapes.append(_ring(x + die / 2, y + die / 2, die))
        if self._kind.picks_a_card:
            (x, y), card = self.card_corner(answers[0].card), self._sizes.card
            edge = rounded(x - 0.8, y - 0.6, card + 1.6, card * cards.HEIGHT / cards.WIDTH + 1.2, 2.8)
            self._shapes.append(line(edge, 0.55, "#000"))
        sums = []
        for place, answer in enumerate(answers):
            words, (x, y) = self._kind.written(puzzle, answer), self._rule(place, self._length)
            size = min(_SUM_SIZE * self._sizes.zoom, 2 * self._length / len(words))
            sums.append(
                _words(words, x + self._length / 2, y - 1.1 - _LETTER_HEIGHT * size / 2, size, "center")
            )
        return sums

    def _rule(self, place: int, length: float) -> tuple[float, float]:
        """Draw the lines for one answer, and return where the last one starts."""
        across, each = self._panel.lines_across, self._panel.each
        x = self._left + place % across * (self._length + self._sizes.gap)
        for count in range(1, each + 1):
            y = self._lines_top + (place // across * each + count) * self._pitch
            self._rules.append(f"M{x:.2f} {y:.2f}h{length if count == each else self._length:.2f}")
        return x, y

    def svg(self) -> str:
        width, scale = self._panel.width, self._sizes.die / 100
        dashes = "1.5 1" if self._panel.number is None else None
        edge = rounded(0, 0, width, self._height, 3)
        dice = (
            (die, x / scale, y / scale) for die, (x, y) in zip(self._puzzle.dice, self._corners, strict=True)
        )
        parts = (
            shape("path", d=edge, fill="none", stroke="#000", stroke_width=0.35, stroke_dasharray=dashes),
            shape("g", paper_dice(dice, numerals=self._puzzle.numerals), transform=f"scale({scale:.4g})"),
            line("".join(self._rules), 0.22, "#000"),
            *self._shapes,
        )
        shifted = shape("g", *parts, transform=f"translate({_BLEED} {_BLEED})")
        return drawing(width + 2 * _BLEED, self._height + 2 * _BLEED, shifted)


def _ring(x: float, y: float, die: float) -> str:
    """Return a loop as a hand would draw it, which ends a little past its start."""
    points = []
    for step in range(53):
        angle, reach = -tau * (0.2 + step / 48), die * (0.62 + 0.07 * step / 48)
        points.append(f"{x + reach * cos(angle):.2f} {y + 0.97 * reach * sin(angle):.2f}")
    return line("M" + " ".join(points), 0.45, "#000")
