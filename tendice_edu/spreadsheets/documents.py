"""Reading the tables and paragraphs of LibreOffice files, Word documents and web pages."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from dataclasses import replace
from html.parser import HTMLParser
from itertools import accumulate, dropwhile, islice
from xml.etree.ElementTree import Element

from tendice_edu.spreadsheets.archive import Archive, attribute
from tendice_edu.spreadsheets.budget import MAX_COLUMNS, Budget
from tendice_edu.spreadsheets.delimited import Dialect, split_text
from tendice_edu.spreadsheets.sheet import Spreadsheet, numbered_rows

_Line = tuple[list[str], bool]
_Run = tuple[list[str], int]  # A row's cells, and how often it is repeated.
_SPACES = {"tab": "\t", "br": "\n", "line-break": "\n", "s": " ", "noBreakHyphen": "-"}
# Comments, footnotes, deleted text, field codes and formatting hold text that the page does not show.
_UNSEEN = {"annotation", "note", "del", "tracked-changes", "instrText", "pPr", "drawing", "Fallback"}
_UNSEEN_TAGS = ("style", "script", "title", "documentproperties", "excelworkbook", "worksheetoptions")
_BLOCKS = {"p", "h", "tr", "table-row", "dde-links", *_UNSEEN}
_IN_TAG = re.compile(r"""[\s"'/<]""")
_CHUNK = 2**16
_MAX_UNFINISHED = 50_000


def open_document(archive: Archive, dialect: Dialect) -> list[Spreadsheet]:
    """Return the sheets of an .ods file, or the text of an .odt file."""
    elements = archive.elements("content.xml", _BLOCKS, rows=[b"<text:p/>"])
    body = dropwhile(lambda element: element.tag != "body", elements)
    if "spreadsheet" not in [element.tag for element in islice(body, 2)]:
        return [_page(_blocks(body), dialect, archive.budget)]
    # Every sheet is paid for before any row is copied.
    sheets: list[tuple[str, list[_Run]]] = []
    for element in body:
        if element.tag == "table":
            archive.budget.spend("sheets", 1)
            sheets.append((attribute(element, "name"), []))
        elif element.tag == "table-row":
            _add_row(element, sheets[-1][1], archive.budget)
    return [Spreadsheet(numbered_rows(_copied(runs)), name) for name, runs in sheets]


def word_document(archive: Archive, dialect: Dialect) -> list[Spreadsheet]:
    elements = archive.elements("word/document.xml", _BLOCKS, rows=[b"<w:p/>", b"<w:p>", b"<w:p "])
    return [_page(_blocks(elements), dialect, archive.budget)]


def web_page(html: str, dialect: Dialect, budget: Budget) -> list[Spreadsheet]:
    """Return the rows of a page. School systems often give such a page the name of an Excel file."""
    budget.expect("rows", sum(map(html.count, ["<p>", "<tr>", "<li>", "<br>"])))
    lines = (line for line in _WebPage(budget).read(html) if any(map(str.strip, line[0])))
    return [_page(lines, dialect, budget)]


def _page(blocks: Iterable[_Line], dialect: Dialect, budget: Budget) -> Spreadsheet:
    lines = []
    for line in blocks:
        budget.spend_on_row(line[0])
        lines.append(line)
    if any(len(cells) > 1 for cells, _bold in lines):
        return Spreadsheet(numbered_rows((number, *line) for number, line in enumerate(lines, 1)))
    texts = ["".join(cells) for cells, _bold in lines]
    budget.spend("rows", -len(lines))  # They are counted again as they are split.
    sheet = split_text("\n".join(texts), dialect, budget)
    starts = list(accumulate((text.count("\n") + 1 for text in texts), initial=1))
    bold = [*(bold for _cells, bold in lines), False]
    rows = [
        replace(row, prominent=True) if bold[bisect(starts, row.number) - 1] else row for row in sheet.rows
    ]
    return replace(sheet, rows=rows)


def _text(element: Element) -> str:
    if (tag := element.tag) in _UNSEEN:
        return ""
    inner = "".join([_text(child) + (child.tail or "") for child in element])
    return _SPACES.get(tag, "") + (element.text or "") + inner + ("\n" if tag in ("p", "h") else "")


def _blocks(elements: Iterable[Element]) -> Iterator[_Line]:
    """Yield a line for each paragraph and each row of a table, in the order of the page."""
    for element in elements:
        if element.tag in ("p", "h"):
            yield [_text(element).strip("\n")], element.tag == "h" or _is_bold(element)
        elif element.tag in ("tr", "table-row"):
            cells = [cell for cell in element if cell.tag in ("tc", "table-cell", "covered-table-cell")]
            yield from _unstacked([_text(cell).strip() for cell in cells], _is_bold(element))


def _unstacked(cells: list[str], bold: bool) -> Iterator[_Line]:
    """Split a row in which each cell holds a whole column of the list."""
    if len({cell.count("\n") for cell in cells}) == 1 and cells[0].count("\n") > 2:
        yield from ((list(row), bold) for row in zip(*(cell.split("\n") for cell in cells), strict=True))
    else:
        yield cells, bold


def _is_bold(element: Element) -> bool:
    if not len(element):
        return False
    styles = (attribute(style, "val") for look in element.findall("pPr") for style in look.findall("pStyle"))
    if next(styles, "").startswith(("Head", "Tit", "Ttulo", "berschrift")):
        return True
    marks = [
        run.find("rPr/b")
        for run in element.iter("r")
        if any(text.text and text.text.strip() for text in run.findall("t"))
    ]
    return bool(marks) and all(b is not None and attribute(b, "val") not in ("0", "false") for b in marks)


def _add_row(row: Element, runs: list[_Run], budget: Budget) -> None:
    cells: list[str] = []
    width, repeats = 0, _repeats(row, "rows")
    for cell in row:
        start, width = width, min(width + _repeats(cell, "columns"), MAX_COLUMNS)
        if width > start and (text := _text(cell).strip()):
            cells += [""] * (start - len(cells)) + [text] * (width - start)
    if cells:
        budget.spend_on_row(cells, repeats)
    elif runs and not runs[-1][0]:
        repeats += runs.pop()[1]
    runs.append((cells, repeats))


def _copied(runs: Iterable[_Run]) -> Iterator[tuple[int, list[str], bool]]:
    number = 1
    for cells, repeats in runs:
        yield from ((number + copy, cells, False) for copy in range(repeats if cells else 1))
        number += repeats


def _repeats(element: Element, what: str) -> int:
    return max(1, int(attribute(element, f"number-{what}-repeated") or 1))


class _WebPage(HTMLParser):
    """It also reads Excel's "XML Spreadsheet 2003", whose rows and cells nest in the same way."""

    def __init__(self, budget: Budget) -> None:
        super().__init__()
        self._budget = budget
        self._lines: list[_Line] = [([""], False)]
        self._pieces: list[str] = []
        self._in_row = self._unseen = False

    def read(self, html: str) -> Iterator[_Line]:
        for start in range(0, len(html), _CHUNK):
            self.feed(html[start : start + _CHUNK])
            # HTMLParser holds an unfinished tag back, and takes a kilobyte for each of its attributes.
            if re.match("<[a-zA-Z]", self.rawdata) and len(_IN_TAG.findall(self.rawdata)) > _MAX_UNFINISHED:
                raise ValueError("a tag that never ends")
            yield from self._lines[:-1]
            del self._lines[:-1]
        # At the end, it scans all that it holds again from each "<".
        if self.rawdata.count("<") * len(self.rawdata) > 100 * _MAX_UNFINISHED:
            raise ValueError("many tags that never end")
        self.close()
        self._end_cell()
        yield from self._lines

    def _end_cell(self) -> None:
        if self._pieces and (cells := self._lines[-1][0]):
            cells[-1] += "".join(self._pieces).replace("\n", " ").replace("\t", " ")
        self._pieces.clear()

    def _start_line(self, cells: list[str], *, bold: bool = False) -> None:
        self._end_cell()
        self._lines.append((cells, bold))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _UNSEEN_TAGS:
            self._unseen = True
        elif tag in ("tr", "row"):
            self._in_row = True
            self._start_line([])
        elif tag in ("td", "th", "cell"):
            self._end_cell()
            cells = self._lines[-1][0]
            added = max(1, min(int(dict(attrs).get("ss:index") or 0), MAX_COLUMNS) - len(cells))
            self._budget.spend("characters", added - 1)
            cells += [""] * added
        elif tag in ("br", "p", "div", "li", "h1", "h2", "h3", "caption"):
            if self._in_row:
                self.handle_data(" ")
            else:
                self._start_line([""], bold=tag.startswith("h"))

    def handle_endtag(self, tag: str) -> None:
        if tag in _UNSEEN_TAGS:
            self._unseen = False
        elif tag == "table":
            self._in_row = False
            self._start_line([""])

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._pieces.append(data)
