"""Where everything goes on a child's sheet, in millimetres.

Pages are filled here and not by typst, so that the dice can be as large as the fewest pages allow.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from math import ceil
from typing import NamedTuple

from tendice_edu.art import cards
from tendice_edu.printing.pdf.paper import room_on
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.puzzle import Puzzle

LARGE_PRINT = 1.4
TYPED_LINE = 0.8  # The example’s sums are typed, and need less room than a child’s.

_DIE_SIZES = (12, 11, 10, 9.5, 9)
_CLOSED_UP = 0.75  # The share of the gaps and insets that is kept.
_HANDWRITING = 3.2  # The width of a child's digit or sign.
_BETWEEN_KINDS = 2
_SHORTEST_LINE = 42
_INSTRUCTION = 62  # The least width of one that stands beside its example.
_RING = 1.4  # In dice.
_MOST_LINES = 12
_MOST_STRETCH = 1.3
_LONGEST_NARROW_CODE = 44


class Sizes(NamedTuple):
    """The measures of one sheet. `space` lies between dice, and `gap` between panels."""

    zoom: float
    die: float
    space: float
    card: float
    line: float
    inset: float
    gap: float
    first_top: float
    later_top: float
    heading: float


def _sizes(die: float, zoom: float, air: float = 1) -> Sizes:
    return Sizes(
        zoom=zoom,
        die=die * zoom,
        space=0.2 * die * zoom,
        card=min(20, 1.8 * die) * zoom,
        line=0.9 * die * zoom,
        inset=2.6 * zoom * air,
        gap=4 * zoom * air,
        first_top=33 * zoom,
        later_top=8 * zoom,
        heading=13 * zoom,
    )


class Panel(NamedTuple):
    """One puzzle's box. `number` is None for the worked example, and `each` is the lines for one answer."""

    puzzle: Puzzle
    number: int | None
    width: float
    height: float
    dice_across: int
    lines_across: int
    each: int


@dataclass(frozen=True, slots=True)
class PanelRow:
    """Panels side by side. The row that opens a kind has its instruction, and one panel: the example."""

    panels: tuple[Panel, ...]
    height: float
    opens: bool = False


class Layout(NamedTuple):
    sizes: Sizes
    pages: list[list[PanelRow]]


def answer_count(puzzle: Puzzle) -> int:
    """Return how many sums the child writes."""
    return 1 if KINDS[puzzle.kind].any_answer_will_do else len(puzzle.answer)


def bulk(puzzle: Puzzle) -> tuple[int, ...]:
    """Order puzzles of one kind by the room that they take."""
    return len(puzzle.cards), answer_count(puzzle), len(puzzle.dice), longest_sum(puzzle)


def lay_out(
    puzzles: Sequence[Puzzle], examples: Mapping[str, Puzzle], paper: str, large_print: bool, foot: float = 0
) -> Layout:
    """Return a sheet's pages. Puzzles of one kind must stand together. `foot` is left free below."""
    width, height = room_on(paper)
    height -= foot
    wide = {
        puzzle.kind
        for puzzle in puzzles
        if large_print or len(puzzle.cards) > 1 or len(puzzle.code) > _LONGEST_NARROW_CODE
    }
    zoom = LARGE_PRINT if large_print else 1
    options = [_sizes(die, zoom) for die in _DIE_SIZES]
    if paper == "letter":
        # It is 18 mm shorter than A4, so one more row of dice could cost a page. Closing up wins that back.
        options.append(_sizes(_DIE_SIZES[-1], zoom, _CLOSED_UP))
    choices = [
        Layout(sizes, _paged(list(_rows(puzzles, examples, wide, sizes, width)), sizes, height))
        for sizes in options
    ]
    sizes, pages = min(choices, key=lambda choice: (_overflows(choice, height), len(choice.pages)))
    return Layout(
        sizes, [_stretched(rows, sizes, _room(place, sizes, height)) for place, rows in enumerate(pages)]
    )


def _rows(
    puzzles: Sequence[Puzzle], examples: Mapping[str, Puzzle], wide: set[str], sizes: Sizes, width: float
) -> Iterator[PanelRow]:
    for kind, group in groupby(enumerate(puzzles, 1), lambda numbered: numbered[1].kind):
        section = list(group)
        across = 1 if kind in wide else 2
        yield _opening(examples[kind], sizes, width, first=section[0][0] == 1)
        # All get the room of the longest sum, so that the room gives nothing away.
        longest = max(longest_sum(puzzle) for _number, puzzle in section)
        for start in range(0, len(section), across):
            # An odd one out takes the whole row.
            side_by_side = section[start : start + across]
            each_width = (width + sizes.gap) / len(side_by_side) - sizes.gap
            panels = tuple(_panel(it, number, each_width, sizes, longest) for number, it in side_by_side)
            yield PanelRow(panels, max(panel.height for panel in panels))


def _opening(example: Puzzle, sizes: Sizes, width: float, first: bool) -> PanelRow:
    """The instruction stands beside the example where there is room, or else above it."""
    above = 0.0 if first else _BETWEEN_KINDS
    if sizes.zoom > 1 or len(example.cards) > 2:
        above += sizes.heading + sizes.gap
    else:
        card = sizes.card + sizes.inset
        usual = (width - sizes.gap) / 2 + (len(example.cards) - 1) * card
        # In one row, the rings round its dice do not run into each other.
        ringed = len(example.cards) * card + 2 * sizes.inset + len(example.dice) * _RING * sizes.die
        width = min(max(usual, ringed), width - _INSTRUCTION)
    panel = _panel(example, None, width, sizes, longest_sum(example))
    return PanelRow((panel,), panel.height + above, opens=True)


@lru_cache(maxsize=1024)
def longest_sum(puzzle: Puzzle) -> int:
    """Return the digits and signs that must have room. Where any answer will do, the shortest counts."""
    kind = KINDS[puzzle.kind]
    lengths = [len(kind.written(puzzle, answer).replace(" ", "")) for answer in puzzle.answer]
    return min(lengths) if kind.any_answer_will_do else max(lengths)


def _panel(puzzle: Puzzle, number: int | None, width: float, sizes: Sizes, longest: int) -> Panel:
    room = width - 2 * sizes.inset - len(puzzle.cards) * (sizes.card + sizes.inset)
    dice_rows = ceil(len(puzzle.dice) / ((room + sizes.space) // (sizes.die + sizes.space)))
    handwriting = longest * _HANDWRITING * sizes.zoom
    lines_across = (
        2
        if answer_count(puzzle) > 1
        and max(handwriting, _SHORTEST_LINE * sizes.zoom if number else 0) <= (room - sizes.gap) / 2
        else 1
    )
    each = min(ceil(handwriting / room), _MOST_LINES // answer_count(puzzle))
    each += KINDS[puzzle.kind].working_lines if number else 0
    line = sizes.line * (TYPED_LINE if number is None else 1)
    beside = dice_rows * (sizes.die + sizes.space) + ceil(answer_count(puzzle) / lines_across) * each * line
    height = max(beside, sizes.card * cards.HEIGHT / cards.WIDTH) + 2 * sizes.inset
    return Panel(puzzle, number, width, height, ceil(len(puzzle.dice) / dice_rows), lines_across, each)


def _room(place: int, sizes: Sizes, height: float) -> float:
    return height - (sizes.later_top if place else sizes.first_top)


def _overflows(layout: Layout, height: float) -> bool:
    sizes, pages = layout
    return any(_depth(rows, sizes) > _room(place, sizes, height) for place, rows in enumerate(pages))


def _depth(rows: Sequence[PanelRow], sizes: Sizes) -> float:
    return sum(row.height + sizes.gap for row in rows)


def _paged(rows: Sequence[PanelRow], sizes: Sizes, height: float) -> list[list[PanelRow]]:
    pages: list[list[PanelRow]] = [[]]
    for place, row in enumerate(rows):
        # An instruction stays with its first puzzle, unless the two are too much for any page.
        together = rows[place : place + 1 + row.opens]
        if pages[-1] and _depth([*pages[-1], *together], sizes) > _room(len(pages) - 1, sizes, height):
            pages.append([])
        pages[-1].append(row)
    return pages


def _stretched(rows: Sequence[PanelRow], sizes: Sizes, room: float) -> list[PanelRow]:
    """Give a page's spare height to its puzzles."""
    spare = room - _depth(rows, sizes)
    stretch = min(_MOST_STRETCH, 1 + spare / max(1, sum(row.height for row in rows if not row.opens)))
    return [row if row.opens else replace(row, height=row.height * stretch) for row in rows]
