"""Worksheets, class sets and their keys."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from tendice_edu.locales import Voice, speaking, voice
from tendice_edu.printing.pdf.printout import Preview, Printout, Sheet
from tendice_edu.printing.pdf.renderer import pdf_path, render_parts, render_png
from tendice_edu.printing.worksheets import class_set, orders
from tendice_edu.printing.worksheets.booklet import Booklet
from tendice_edu.printing.worksheets.orders import Chosen, Order
from tendice_edu.printing.worksheets.style import Style, parse_style
from tendice_edu.puzzles.puzzle import Puzzle


def worksheet(
    path: str | os.PathLike[str] | None = None,
    *,
    kind: Any = None,
    operation: Any = None,
    level: Any = None,
    faces: Any = None,
    tables: Any = None,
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
    `address` is where the class plays: each page gives it, with a QR code.
    """
    with speaking(language, signs):
        target = None if path is None else pdf_path(path)
        source = orders.parse_source(
            pack, kind=kind, operation=operation, level=level, faces=faces, tables=tables
        )
        if isinstance(source, Chosen) and title is None:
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
    total = len(order.names)
    deal = _deal(order, 1 if order.same else total, dealing)
    hands = deal.hands * total if order.same else deal.hands
    sheets = tuple(Sheet(name, _by_kind(hand)) for name, hand in zip(order.names, hands, strict=True))
    printout = _print(Booklet(sheets, style, orders.small_print(order, style), order.differs), setting)
    return replace(printout, seed=order.seed, notes=(*order.notes, *deal.notes, *printout.notes))


def preview(order: Order, style: Style) -> Preview:
    """Draw the first page that `make` would print, without dealing the other sheets."""
    deal = _first_deal(Order(order.source, order.count, (None,), False, order.seed), voice())
    sheet = Sheet(order.names[0], _by_kind(deal.hands[0]))
    data = Booklet([sheet], style, orders.small_print(order, style), order.differs).first_page()
    drawn = render_png("worksheet", data, title=style.title, paper=style.paper)
    return Preview(drawn.content, data["sheets"][0]["count"], (*deal.notes, *drawn.notes))


def personal_sheets(
    sheets: Sequence[tuple[str, Sequence[Puzzle]]], style: Style, small_print: str = ""
) -> Printout:
    """Print a sheet for each name, with the puzzles given. No page shows a level."""
    given = [Sheet(name, _by_kind(puzzles)) for name, puzzles in sheets]
    differs = any(sheet.puzzles != given[0].puzzles for sheet in given)
    return _print(Booklet(given, style, small_print, differs))


def _deal(order: Order, sheets: int, progress: class_set.Progress | None = None) -> class_set.Deal:
    if isinstance(order.source, Chosen):
        return class_set.from_pack(order.source.puzzles, order.count, sheets, order.seed)
    return class_set.generated(order.source, order.count, sheets, order.seed, progress)


@lru_cache(maxsize=16)
def _first_deal(order: Order, _notes_in: Voice) -> class_set.Deal:
    """Kept, so that typing a title or a name draws no puzzles again."""
    return _deal(order, 1)


def _by_kind(puzzles: Sequence[Puzzle]) -> tuple[Puzzle, ...]:
    """Bring each kind's puzzles together, under one instruction."""
    kinds = list(dict.fromkeys(puzzle.kind for puzzle in puzzles))
    return tuple(sorted(puzzles, key=lambda puzzle: kinds.index(puzzle.kind)))


def _print(booklet: Booklet, progress: Callable[[float], object] | None = None) -> Printout:
    title, paper = booklet.style.title, booklet.style.paper

    def parts() -> Iterator[dict[str, Any]]:
        for data, done in booklet.parts():
            if progress:
                progress(done)
            yield data

    def picture() -> bytes:
        return render_png("worksheet", booklet.first_page(), title=title, paper=paper).content

    printed = render_parts("worksheet", parts(), title=title, paper=paper)
    return Printout(printed.content, title, picture, printed.notes, sheets=tuple(booklet.sheets))
