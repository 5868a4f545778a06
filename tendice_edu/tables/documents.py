"""Reading the tables and paragraphs of LibreOffice files, Word documents and web pages."""

import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, fromstring

from tendice_edu.tables.delimited import Dialect, split_text
from tendice_edu.tables.table import Sheet, numbered_rows
from tendice_edu.tables.workbooks import MAX_COLUMNS

_Line = tuple[list[str], bool]
_SPACES = {"tab": "\t", "br": "\n", "line-break": "\n", "s": " ", "noBreakHyphen": "-"}
# Comments, footnotes, deleted text, field codes and formatting hold text that the page does not show.
_UNSEEN = {"annotation", "note", "del", "tracked-changes", "instrText", "pPr", "drawing", "Fallback"}
_UNSEEN_TAGS = ("style", "script", "title", "documentproperties", "excelworkbook", "worksheetoptions")
_MAX_CELLS = 2_000_000


def open_document(archive: zipfile.ZipFile, dialect: Dialect) -> list[Sheet]:
    """Return the sheets of an .ods file, or the text of an .odt file."""
    root = fromstring(archive.read("content.xml"))
    if (workbook := root.find("{*}body/{*}spreadsheet")) is None:
        return [_page(list(_blocks(root.iterfind("{*}body/*"))), dialect)]
    return [
        Sheet(numbered_rows(_sheet_lines(sheet)), name=_attribute(sheet, "name"))
        for sheet in workbook.iterfind("{*}table")
    ]


def word_document(archive: zipfile.ZipFile, dialect: Dialect) -> list[Sheet]:
    return [_page(list(_blocks(iter(fromstring(archive.read("word/document.xml"))))), dialect)]


def web_page(html: str, dialect: Dialect) -> list[Sheet]:
    """Return the rows of a page. School systems often give such a page the name of an Excel file."""
    parser = _Page()
    parser.feed(html)
    parser.close()
    return [_page([line for line in parser.lines if any(map(str.strip, line[0]))], dialect)]


def _page(lines: Sequence[_Line], dialect: Dialect) -> Sheet:
    if any(len(cells) > 1 for cells, _bold in lines):
        return Sheet(numbered_rows((number, *line) for number, line in enumerate(lines, 1)))
    texts = [(text, bold) for cells, bold in lines for text in "".join(cells).split("\n")]
    sheet = split_text("\n".join(text for text, _bold in texts), dialect)
    bold = {number for number, (_text, bold) in enumerate(texts, 1) if bold}
    return replace(sheet, rows=[replace(row, prominent=row.number in bold) for row in sheet.rows])


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.attrib.items() if key.endswith("}" + name)), "")


def _text(element: Element) -> str:
    name = _name(element)
    if name in _UNSEEN:
        return ""
    inner = "".join(_text(child) + (child.tail or "") for child in element)
    return _SPACES.get(name, "") + (element.text or "") + inner + ("\n" if name in ("p", "h") else "")


def _blocks(elements: Iterator[Element]) -> Iterator[_Line]:
    """Yield a line for each paragraph and each row of a table, in the order of the page."""
    for element in elements:
        name = _name(element)
        if name in ("p", "h"):
            yield [_text(element).strip("\n")], name == "h" or _is_bold(element)
        elif name in ("tr", "table-row"):
            cells = [cell for cell in element if _name(cell) in ("tc", "table-cell", "covered-table-cell")]
            yield from _unstacked([_text(cell).strip() for cell in cells], _is_bold(element))
        elif name not in _UNSEEN:
            yield from _blocks(iter(element))


def _unstacked(cells: list[str], bold: bool) -> Iterator[_Line]:
    """Split a row in which each cell holds a whole column of the list."""
    stacks = [cell.split("\n") for cell in cells]
    if len({len(stack) for stack in stacks}) == 1 and len(stacks[0]) > 3:
        yield from ((list(row), bold) for row in zip(*stacks, strict=True))
    else:
        yield cells, bold


def _is_bold(element: Element) -> bool:
    dialect = element.find("{*}pPr/{*}pStyle")
    if dialect is not None and _attribute(dialect, "val").startswith(("Head", "Tit", "Ttulo", "berschrift")):
        return True
    marks = [run.find("{*}rPr/{*}b") for run in element.iterfind(".//{*}r") if _text(run).strip()]
    return bool(marks) and all(b is not None and _attribute(b, "val") not in ("0", "false") for b in marks)


def _sheet_lines(sheet: Element) -> Iterator[tuple[int, list[str], bool]]:
    number, total = 1, 0
    for row in sheet.iterfind(".//{*}table-row"):
        cells: list[str] = []
        for cell in row:
            repeats = int(_attribute(cell, "number-columns-repeated") or 1)
            cells += [_text(cell).strip()] * min(repeats, MAX_COLUMNS - len(cells))
        while cells and not cells[-1]:
            cells.pop()
        repeats = int(_attribute(row, "number-rows-repeated") or 1)
        if (total := total + len(cells) * repeats) > _MAX_CELLS:
            raise OverflowError
        yield from ((number + copy, cells, False) for copy in range(repeats if cells else 1))
        number += repeats


class _Page(HTMLParser):
    """It also reads Excel's "XML Spreadsheet 2003", whose rows and cells nest in the same way."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[_Line] = [([""], False)]
        self._in_row = self._unseen = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        cells = self.lines[-1][0]
        if tag in _UNSEEN_TAGS:
            self._unseen = True
        elif tag in ("tr", "row"):
            self._in_row = True
            self.lines.append(([], False))
        elif tag in ("td", "th", "cell"):
            cells += [""] * max(1, min(int(dict(attrs).get("ss:index") or 0), MAX_COLUMNS) - len(cells))
        elif tag in ("br", "p", "div", "li", "h1", "h2", "h3", "caption"):
            if self._in_row:
                self.handle_data(" ")
            else:
                self.lines.append(([""], tag.startswith("h")))

    def handle_endtag(self, tag: str) -> None:
        if tag in _UNSEEN_TAGS:
            self._unseen = False
        elif tag == "table":
            self._in_row = False
            self.lines.append(([""], False))

    def handle_data(self, data: str) -> None:
        if (cells := self.lines[-1][0]) and not self._unseen:
            cells[-1] += data.replace("\n", " ").replace("\t", " ")
