"""Worksheets, class sets and their keys."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Any

from tendice_edu.locales import Voice, speaking, voice
from tendice_edu.printing.pdf.printout import Preview, Printout, Sheet
from tendice_edu.printing.pdf.renderer import pdf_path, render_parts, render_png
from tendice_edu.printing.worksheets import class_set, orders
from tendice_edu.printing.worksheets.booklet import Booklet
from tendice_edu.printing.worksheets.examples import examples_for
from tendice_edu.printing.worksheets.layout import bulk, lay_out, longest_sum
from tendice_edu.printing.worksheets.orders import USUAL_COUNT, Chosen, Order, Source, TableFacts
from tendice_edu.printing.worksheets.style import Style, parse_style
from tendice_edu.printing.worksheets.table_facts import FactsBooklet
from tendice_edu.puzzles.generator.batch import TooFewPuzzles
from tendice_edu.puzzles.generator.recipe import Recipe
from tendice_edu.puzzles.puzzle import Puzzle

_SAMPLE_SHEETS, _SAMPLES_OF_A_PACK = 6, 30


def worksheet(
    path: str | os.PathLike[str] | None = None,
    *,
    kind: Any = None,
    operation: Any = None,
    level: Any = None,
    faces: Any = None,
    tables: Any = None,
    goal: int | None = None,
    pack: Any = None,
    count: int | None = None,
    sheets: int | None = None,
    names: Iterable[str] | str | os.PathLike[str] | None = None,
    same: bool = False,
    seed: int | None = None,
    title: str | None = None,
    key: str = "answers",
    codes: bool = True,
    paper: str | None = None,
    large_print: bool = False,
    one_sided: bool = False,
    address: str | None = None,
    language: str | None = None,
    signs: str | None = None,
) -> Printout:
    """Make a worksheet or a class set, with its key, and save it at `path` if one is given.

    The puzzles are new ones, as `generate` makes them, or those of `pack`: a pack's name or path, or a list
    of puzzles or codes. `kind="mixed"` has all six kinds, and `level="1-5"` rises down the sheet. `count` is
    for each sheet. `names` is a list, or the path of a class list. `key` is "none", "answers" or "worked".
    `kind="facts"` prints all the facts of `tables`, with their derivations to complete, in place of puzzles.
    `address` is where the class plays: each page gives it, with a QR code.
    """
    with speaking(language, signs):
        target = None if path is None else pdf_path(path)
        source = orders.parse_source(
            pack, kind=kind, operation=operation, level=level, faces=faces, tables=tables, goal=goal
        )
        if not isinstance(source, Recipe) and title is None:
            title = source.title
        style = parse_style(title, paper, key, codes, large_print, one_sided, address)
        printout = make(orders.parse_order(source, count, sheets, names, same, seed), style)
        if target:
            printout.save(target)
        return printout


def make(
    order: Order,
    style: Style,
    dealing: class_set.Progress | None = None,
    setting: Callable[[float], object] | None = None,
) -> Printout:
    """Print an order. `dealing` hears how many sheets have puzzles, then `setting` the share printed."""
    if isinstance(order.source, TableFacts):
        printout = _print(_facts(order.source, order, style), setting)
        return replace(printout, seed=order.seed, notes=(*order.notes, *printout.notes))
    total = len(order.names)
    deal = _deal(order.source, order.count, 1 if order.same else total, order.seed, dealing)
    hands = deal.hands * total if order.same else deal.hands
    sheets = tuple(Sheet(name, _by_kind(hand)) for name, hand in zip(order.names, hands, strict=True))
    printout = _print(Booklet(sheets, style, orders.small_print(order, style), order.differs), setting)
    return replace(printout, seed=order.seed, notes=(*order.notes, *deal.notes, *printout.notes))


def preview(order: Order, style: Style) -> Preview:
    """Draw the first page that `make` would print, without dealing the other sheets."""
    if isinstance(order.source, TableFacts):
        facts = _facts(order.source, order, style)
        drawn = render_png(facts.template, facts.first_page(), title=style.title, paper=style.paper)
        return Preview(drawn.content, facts.page_count(), drawn.notes)
    deal = _kept_deal(order.source, order.count, 1, order.seed, voice())
    sheet = Sheet(order.names[0], _by_kind(deal.hands[0]))
    data = Booklet([sheet], style, orders.small_print(order, style), order.differs).first_page()
    drawn = render_png(Booklet.template, data, title=style.title, paper=style.paper)
    return Preview(drawn.content, data["sheets"][0]["count"], (*deal.notes, *drawn.notes))


def personal_sheets(
    sheets: Sequence[tuple[str, Sequence[Puzzle]]], style: Style, small_print: str = ""
) -> Printout:
    """Print a sheet for each name, with the puzzles given. No page shows a level."""
    given = [Sheet(name, _by_kind(puzzles)) for name, puzzles in sheets]
    differs = any(sheet.puzzles != given[0].puzzles for sheet in given)
    return _print(Booklet(given, style, small_print, differs))


def one_page_count(source: Source, style: Style) -> int:
    """Return how many puzzles fit one page, up to the usual count. A mix keeps one of each kind."""
    if isinstance(source, TableFacts):
        return USUAL_COUNT
    return _one_page_count(source, style.paper, style.large_print, style.qr_room)


@lru_cache(maxsize=64)
def _one_page_count(source: Recipe | Chosen, paper: str, large_print: bool, foot: int) -> int:
    if isinstance(source, Chosen):
        fewest, most = 1, min(USUAL_COUNT, len(source.puzzles))
    else:
        fewest, most = len(source.kinds), USUAL_COUNT
        try:
            _samples(source, most)
        except TooFewPuzzles as error:
            if not error.found:
                raise
            return _one_page_count(Chosen(tuple(error.found)), paper, large_print, foot)
    for count in range(most, fewest, -1):
        samples = [Sheet(None, _by_kind(hand)) for hand in _samples(source, count)]
        examples = examples_for(samples)
        layouts = (lay_out(sheet.puzzles, examples, paper, large_print, foot) for sheet in samples)
        if all(len(layout.pages) == 1 for layout in layouts):
            return count
    return fewest


def _samples(source: Recipe | Chosen, count: int) -> Sequence[Sequence[Puzzle]]:
    """Return sheets that stand for those of any seed. New puzzles are dealt once, and thinned out."""
    if isinstance(source, Chosen):
        return _deal(source, count, _SAMPLES_OF_A_PACK, 0).hands
    hands = _kept_deal(source, USUAL_COUNT, _SAMPLE_SHEETS, 0, voice()).hands
    # Each place stands for a run of the sheets' places, and takes the most demanding puzzle among them.
    starts = [place * USUAL_COUNT // count for place in range(count + 1)]
    runs = [
        [puzzle for hand in hands for puzzle in hand[start:end] if puzzle.kind == hand[start].kind]
        for start, end in pairwise(starts)
    ]
    return [[max(run, key=measure) for run in runs] for measure in (bulk, longest_sum)]


def _facts(source: TableFacts, order: Order, style: Style) -> FactsBooklet:
    sheets = [Sheet(name, ()) for name in order.names]
    return FactsBooklet(source.tables, sheets, style, orders.small_print(order, style))


def _deal(
    source: Recipe | Chosen, count: int, sheets: int, seed: int, progress: class_set.Progress | None = None
) -> class_set.Deal:
    if isinstance(source, Chosen):
        return class_set.from_pack(source.puzzles, count, sheets, seed)
    return class_set.generated(source, count, sheets, seed, progress)


@lru_cache(maxsize=16)
def _kept_deal(
    source: Recipe | Chosen, count: int, sheets: int, seed: int, _notes_in: Voice
) -> class_set.Deal:
    """Kept, so that typing a title or a name draws no puzzles again."""
    return _deal(source, count, sheets, seed)


def _by_kind(puzzles: Sequence[Puzzle]) -> tuple[Puzzle, ...]:
    """Bring each kind's puzzles together, under one instruction."""
    kinds = list(dict.fromkeys(puzzle.kind for puzzle in puzzles))
    return tuple(sorted(puzzles, key=lambda puzzle: kinds.index(puzzle.kind)))


def _print(booklet: Booklet | FactsBooklet, progress: Callable[[float], object] | None = None) -> Printout:
    title, paper = booklet.style.title, booklet.style.paper

    def parts() -> Iterator[dict[str, Any]]:
        for data, done in booklet.parts():
            if progress:
                progress(done)
            yield data

    def picture() -> bytes:
        return render_png(booklet.template, booklet.first_page(), title=title, paper=paper).content

    printed = render_parts(booklet.template, parts(), title=title, paper=paper)
    return Printout(printed.content, title, picture, printed.notes, sheets=tuple(booklet.sheets))
