"""The pictures that teachers draw for a calculation. A number that is still to be found is None."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import accumulate, count, pairwise
from typing import NamedTuple

from markupsafe import Markup

from tendice_edu.arithmetic.expressions import Expression, Joined, text_of, value_of
from tendice_edu.arithmetic.notation import chain, sign
from tendice_edu.arithmetic.operations import ADD, MULTIPLY, Operation, value
from tendice_edu.art.svg import INK, box, dot, drawing, line, shape, text
from tendice_edu.locales import _, listing, ngettext

MOST_IN_FRAMES = 20
_MOST_DOTS = 12


class _Inks(NamedTuple):
    pen: str
    dark: str
    light: str
    wash: str


_ON_SCREEN, _ON_PAPER = _Inks(INK, "#0a6ca8", "#ffd23f", "#d6ecfa"), _Inks("#000", "#000", "#fff", "#fff")
_Drawn = tuple[float, float, list[Markup]]


class Model(ABC):
    @property
    @abstractmethod
    def description(self) -> str: ...

    @abstractmethod
    def _drawn(self, inks: _Inks) -> _Drawn:
        """Return the width, the height and the shapes."""

    def svg(self, paper: bool = False) -> Markup:
        width, height, shapes = self._drawn(_ON_PAPER if paper else _ON_SCREEN)
        ground = box(0, 0, width, height, 8, "#fff")
        return drawing(width, height, ground, *shapes, label=self.description, kind="td-model")


def _shown(number: int | None) -> str:
    return "?" if number is None else str(number)


def _counter(x: float, y: float, radius: float, turn: int, inks: _Inks) -> Markup:
    """Neighbouring parts are filled and hollow in turn, so that they differ without colour."""
    fill = inks.light if turn % 2 else inks.dark
    return shape("circle", cx=x, cy=y, r=radius, fill=fill, stroke=inks.pen, stroke_width=1.2)


def _dashed(tag: str, inks: _Inks, **place: float) -> Markup:
    return shape(tag, **place, fill="none", stroke=inks.pen, stroke_width=1.5, stroke_dasharray="4 3")


def _arrow(
    start: float, end: float, foot: int, top: int, label: str, inks: _Inks, low: bool = False
) -> list[Markup]:
    way = 1 if end > start else -1
    bow = f"M{start:.1f} {foot - 1}C{start:.1f} {top} {end - 3 * way:.1f} {top} {end - way:.1f} {foot - 3}"
    return [
        line(bow, 2, inks.dark),
        shape("path", d=f"M{end:.1f} {foot}l{-6 * way} -7 {8 * way} -2z", fill=inks.dark),
        text(label, (start + end) / 2, (foot + 3 * top) / 4 + (9 if low else -11), 15, fill=inks.dark),
    ]


@dataclass(frozen=True)
class TenFrames(Model):
    """A run of counters for each part. The last ones may be `crossed` out, or `spaces` may follow."""

    parts: tuple[int, ...]
    crossed: int = 0
    spaces: int = 0

    @property
    def description(self) -> str:
        if self.spaces:
            words = _("Ten frames filled to {parts}, with spaces up to {total}.")
        elif self.crossed:
            words = _("Ten frames filled to {parts}, with {crossed} crossed out.")
        else:
            words = _("Ten frames with {parts} counters: {total} in all.")
        total = sum(self.parts) + self.spaces
        return words.format(parts=listing(self.parts), crossed=self.crossed, total=total)

    def _drawn(self, inks: _Inks) -> _Drawn:
        runs = [(turn, number) for turn, part in enumerate(self.parts) for number in range(1, part + 1)]
        frames = -(-(len(runs) + self.spaces) // 10)
        shapes = []
        for cell in range(10 * frames):
            x, y = 21 + cell // 10 * 160 + cell % 5 * 30, 21 + cell % 10 // 5 * 30
            shapes.append(box(x - 15, y - 15, 30, 30, 0, "none", inks.pen, 1.5))
            if cell < len(runs) - self.crossed:
                turn, number = runs[cell]
                lettering = inks.pen if turn % 2 else "#fff"
                shapes += [_counter(x, y, 12, turn, inks), text(number, x, y, 13, fill=lettering)]
            elif cell < len(runs):
                cross = line(f"M{x - 11} {y - 11}l22 22m0 -22l-22 22", 2, inks.pen)
                shapes += [_counter(x, y, 12, 1, inks), cross]
            elif cell < len(runs) + self.spaces:
                shapes.append(_dashed("circle", inks, cx=x, cy=y, r=11))
        return 160 * frames + 2, 72, shapes


@dataclass(frozen=True)
class NumberLine(Model):
    """An open number line: it shows only the stops, and is not to scale. It may be `asking` for the jumps."""

    stops: tuple[int, ...]
    asking: bool = False

    @property
    def _jumps(self) -> list[str]:
        return [
            ("+" if after > before else "−") + _shown(None if self.asking else abs(after - before))
            for before, after in pairwise(self.stops)
        ]

    @property
    def description(self) -> str:
        return _("A number line from {start} to {end}. Jumps: {jumps}.").format(
            start=self.stops[0], end=self.stops[-1], jumps=", ".join(self._jumps)
        )

    def _drawn(self, inks: _Inks) -> _Drawn:
        ordered = sorted(set(self.stops))
        gaps = [high - low for low, high in pairwise(ordered)]
        widths = (40 + 180 / (len(gaps) + 1) * gap / max(gaps) for gap in gaps)
        places = dict(zip(ordered, accumulate(widths, initial=26), strict=True))
        width = places[ordered[-1]] + 26
        shapes = [line(f"M8 56H{width - 8:.1f}", 2, inks.pen)]
        for number, x in places.items():
            shapes += [dot(x, 56, 4.5, inks.dark), text(number, x, 73, 16, fill=inks.pen, room=38)]
        for label, (before, after) in zip(self._jumps, pairwise(self.stops), strict=True):
            # A jump that goes too far passes above the small one back, whose label goes beneath it.
            is_over = abs(ordered.index(after) - ordered.index(before)) > 1
            is_back = not is_over and (after > before) != (self.stops[-1] > self.stops[0])
            shapes += _arrow(places[before], places[after], 52, 14 if is_over else 34, label, inks, is_back)
        return width, 86, shapes


@dataclass(frozen=True)
class Array(Model):
    """Rows of `size`, split into `parts`, then any rows that are `crossed` out. A large one has no dots."""

    parts: tuple[int, ...]
    size: int
    crossed: int = 0

    @property
    def description(self) -> str:
        rows = sum(self.parts) + self.crossed
        if self.crossed:
            words = _("An array of {rows} rows of {size}, with {crossed} of the rows crossed out.")
        elif len(self.parts) > 1:
            words = _("An array of {rows} rows of {size}, split into {parts}.")
        else:
            words = ngettext("An array of {rows} row of {size}.", "An array of {rows} rows of {size}.", rows)
        parts = listing([chain(MULTIPLY, (part, self.size)) for part in self.parts])
        return words.format(rows=rows, size=self.size, crossed=self.crossed, parts=parts)

    def _drawn(self, inks: _Inks) -> _Drawn:
        bands = [*self.parts, *filter(None, [self.crossed])]
        dotted = max(sum(bands), self.size) <= _MOST_DOTS
        across, y = 14 * self.size + 4 if dotted else 130, 8.0
        labels = [chain(MULTIPLY, (rows, self.size)) for rows in bands]
        room = 11 * max(map(len, labels))
        shapes = []
        for turn, (rows, label) in enumerate(zip(bands, labels, strict=True)):
            is_crossed = turn == len(self.parts)
            down = 14 * rows + 4 if dotted else 20 + 70 * rows / max(sum(bands), 4)
            fill = "#fff" if dotted or turn % 2 else inks.wash
            shapes += [
                box(6, y, across, down, 4, fill, inks.pen, 1.2),
                text(label, across + 12 + room / 2, y + down / 2, 19, fill=inks.pen),
            ]
            for row in range(rows if dotted else 0):
                middle = y + 9 + 14 * row
                shapes += [_counter(15 + 14 * at, middle, 4.8, turn, inks) for at in range(self.size)]
                if is_crossed:
                    shapes.append(line(f"M3 {middle}h{across + 6}", 2.2, inks.pen))
            if is_crossed and not dotted:
                shapes.append(
                    line(f"M6 {y:.1f}l{across} {down:.1f}m0 {-down:.1f}L6 {y + down:.1f}", 2, inks.pen)
                )
            y += down + 4
        return across + 18 + room, y + 4, shapes


@dataclass(frozen=True)
class OpenArray(Model):
    """The first row of an array, and room for the rest."""

    size: int
    whole: int

    @property
    def description(self) -> str:
        words = _("An array to finish: rows of {size}, with {whole} in all.")
        return words.format(size=self.size, whole=self.whole)

    def _drawn(self, inks: _Inks) -> _Drawn:
        dotted = self.size <= _MOST_DOTS
        across = max(16 * self.size + 4, 36) if dotted else 130
        middle = 30 + across / 2
        shapes = [
            text(self.size, middle, 12, 16, fill=inks.pen),
            text("?", 15, 54, 20, fill=inks.pen),
            _dashed("rect", inks, x=30, y=24, width=across, height=58),
            box(30, 24, across, 20, 0, inks.wash, inks.pen, 1.5),
            text(self.whole, middle, 63, 20, fill=inks.pen, room=across - 4),
        ]
        for at in range(self.size if dotted else 0):
            shapes.append(_counter(middle + 16 * at - 8 * (self.size - 1), 34, 5.5, 0, inks))
        return across + 40, 88, shapes


@dataclass(frozen=True)
class Bar(Model):
    """A whole above its parts. The last part is shaded if it is what is `left` after taking away."""

    whole: int | None
    parts: tuple[int | None, ...]
    left: bool = False

    @property
    def description(self) -> str:
        return _("A bar model: {whole} is split into {parts}.").format(
            whole=_shown(self.whole), parts=chain(ADD, map(_shown, self.parts))
        )

    def _drawn(self, inks: _Inks) -> _Drawn:
        given = [part for part in self.parts if part is not None]
        share = ((self.whole or 0) - sum(given)) / max(1, self.parts.count(None))
        sizes = [share if part is None else part for part in self.parts]
        widths = [26 + 160 * size / sum(sizes) for size in sizes]
        across = sum(widths)
        shapes = [
            box(6, 6, across, 30, 0, inks.wash, inks.pen, 1.5),
            text(_shown(self.whole), 6 + across / 2, 21, 18, fill=inks.pen),
        ]
        for place, (part, x) in enumerate(zip(self.parts, accumulate(widths, initial=6), strict=False)):
            fill = inks.wash if self.left and place == len(widths) - 1 else inks.light if part else "#fff"
            shapes += [
                box(x, 36, widths[place], 30, 0, fill, inks.pen, 1.5),
                text(_shown(part), x + widths[place] / 2, 51, 18, fill=inks.pen, room=widths[place] - 2),
            ]
        return across + 12, 72, shapes


@dataclass(frozen=True)
class Family(Model):
    """A product above its factors."""

    whole: int | None
    factors: tuple[int | None, ...]

    @property
    def description(self) -> str:
        if len(self.factors) == 2:
            words = _("A fact family: {whole} at the top, and {factors} below.")
        else:
            words = _("A factor tree: {whole} at the top, and {factors} below.")
        return words.format(whole=_shown(self.whole), factors=chain(MULTIPLY, map(_shown, self.factors)))

    def _drawn(self, inks: _Inks) -> _Drawn:
        width = 64 * len(self.factors) - 8
        shapes = []
        for place, factor in enumerate(self.factors):
            x = 28 + 64 * place
            shapes += [
                line(f"M{width / 2} 34L{x} 52", 1.5, inks.pen),
                box(x - 22, 52, 44, 30, 8, inks.light if factor else "#fff", inks.pen, 1.5),
                text(_shown(factor), x, 67, 18, fill=inks.pen, room=40),
            ]
            if place:
                shapes.append(text(sign(MULTIPLY), x - 32, 67, 18, fill=inks.pen))
        shapes += [
            box(width / 2 - 32, 4, 64, 30, 8, inks.wash, inks.pen, 1.5),
            text(_shown(self.whole), width / 2, 19, 18, fill=inks.pen, room=60),
        ]
        return width, 88, shapes


@dataclass(frozen=True)
class Arrows(Model):
    """A number that is multiplied or divided by one term after another, until it is the goal."""

    operation: Operation
    terms: tuple[int | None, ...]
    goal: int

    @property
    def _stops(self) -> list[int | None]:
        """A stop is known up to the first blank, and once only 1s are left."""
        stops: list[int | None] = []
        for place in range(1, len(self.terms) + 1):
            given = [term for term in self.terms[:place] if term is not None]
            reached = value(self.operation, given) if len(given) == place else None
            stops.append(self.goal if set(self.terms[place:]) <= {1} else reached)
        return stops

    @property
    def _moves(self) -> list[str]:
        return [f"{sign(self.operation)} {_shown(term)}" for term in self.terms[1:]]

    @property
    def description(self) -> str:
        return _("Arrows through {stops}, marked {moves}.").format(
            stops=listing([_shown(stop) for stop in self._stops]), moves=listing(self._moves)
        )

    def _drawn(self, inks: _Inks) -> _Drawn:
        shapes = []
        for place, stop in enumerate(self._stops):
            shapes += [
                box(6 + 62 * place, 38, 48, 30, 8, inks.wash if stop else "#fff", inks.pen, 1.5),
                text(_shown(stop), 30 + 62 * place, 53, 18, fill=inks.pen, room=46),
            ]
        for place, move in enumerate(self._moves):
            shapes += _arrow(36 + 62 * place, 86 + 62 * place, 36, 18, move, inks)
        return 62 * len(self.terms) - 2, 74, shapes


@dataclass(frozen=True)
class Tree(Model):
    """Numbers that are joined two at a time, down to one. The last step's part `asked` is left out."""

    whole: Joined
    asked: int | None = None

    @property
    def description(self) -> str:
        if self.asked is None:
            calculation = text_of(self.whole)
        else:
            calculation = chain(
                self.whole.operation,
                (_shown(part and value_of(part)) for part in self._parts),
            )
        return _("A tree of the steps in {calculation} = {value}.").format(
            calculation=calculation, value=self.whole.value
        )

    @property
    def _parts(self) -> list[Expression | None]:
        return [
            None if at == self.asked else part for at, part in enumerate((self.whole.left, self.whole.right))
        ]

    def _drawn(self, inks: _Inks) -> _Drawn:
        branches, labels, columns = list[Markup](), list[Markup](), count(28, 32)

        def place(part: Expression | None) -> tuple[int, int]:
            """Numbers and signs take a column each, in the order in which they are written."""
            if isinstance(part, Joined):
                left, right = self._parts if part is self.whole else (part.left, part.right)
                first, x, second = place(left), next(columns), place(right)
                y, fill = max(first[1], second[1]) + 32, inks.wash
                branches.extend(
                    line(f"M{start} {top}V{y}H{x}", 1.5, inks.pen) for start, top in (first, second)
                )
                labels.append(text(sign(part.operation), x, y - 32, 24, fill=inks.pen))
            else:
                x, y, fill = next(columns), 17, "#fff" if part is None else inks.light
            labels.append(box(x - 20, y - 13, 40, 26, 7, fill, inks.pen, 1.5))
            labels.append(text(_shown(part and value_of(part)), x, y, 18, fill=inks.pen, room=38))
            return x, y

        _x, foot = place(self.whole)
        return next(columns) - 4, foot + 17, branches + labels
