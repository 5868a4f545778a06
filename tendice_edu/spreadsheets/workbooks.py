"""Reading the sheets of an Excel workbook.

openpyxl knows the dates and formulas. Its reader is not used: it builds every style, chart and missing row.
"""

import datetime
import posixpath
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from openpyxl.formula.translate import Translator
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils import column_index_from_string, get_column_letter
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601

from tendice_edu.locales import _
from tendice_edu.spreadsheets.archive import Archive, attribute
from tendice_edu.spreadsheets.budget import MAX_COLUMNS
from tendice_edu.spreadsheets.sheet import Spreadsheet, numbered_rows

_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f])_")
# Excel's own limits.
_LONGEST_FORMULA = 8192
_LONGEST_FORMAT = 255


def excel_sheets(archive: Archive) -> list[Spreadsheet]:
    """Return the sheets that are not hidden."""
    return list(_Workbook(archive).sheets())


class _Workbook:
    def __init__(self, archive: Archive) -> None:
        self._archive, self._budget = archive, archive.budget
        self._part, self._epoch = "xl/workbook.xml", WINDOWS_EPOCH
        self._strings: list[str] = []
        self._bold: set[int] = set()
        self._dates: dict[int, bool] = {}  # By style: whether it is a length of time.
        self._shared_formulas: dict[str | None, tuple[str, str | None]] = {}
        for listed in archive.elements("[Content_Types].xml"):
            kind, part = listed.get("ContentType", ""), listed.get("PartName", "")[1:]
            if part and kind.endswith(".main+xml"):
                self._part = part
            elif part and kind.endswith(".sharedStrings+xml") and not self._strings:
                self._read_strings(part)
        if "xl/styles.xml" in archive.parts:
            self._read_styles()

    def _read_strings(self, part: str) -> None:
        for element in self._archive.elements(part, {"si"}):
            if element.tag == "si":
                self._strings.append(_unescaped(_string(element).replace("x005F_", "")))
                self._budget.spend("characters", len(self._strings[-1]))

    def _read_styles(self) -> None:
        formats, fonts, styles, section = dict(BUILTIN_FORMATS), [], [], ""
        for element in self._archive.elements("xl/styles.xml", {"font"}):
            if element.tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
                section = element.tag
            elif element.tag == "font":
                fonts.append(any(b.get("val") not in ("0", "false") for b in element.iter("b")))
            elif (section, element.tag) == ("numFmts", "numFmt"):
                formats[int(element.attrib["numFmtId"])] = element.get("formatCode", "")[:_LONGEST_FORMAT]
            elif (section, element.tag) == ("cellXfs", "xf"):
                styles.append((int(element.get("fontId", 0)), int(element.get("numFmtId", 0))))
        dates = {key: is_timedelta_format(code) for key, code in formats.items() if is_date_format(code)}
        self._bold = {style for style, (font, _key) in enumerate(styles) if any(fonts[font : font + 1])}
        self._dates = {style: dates[key] for style, (_font, key) in enumerate(styles) if key in dates}

    def sheets(self) -> Iterator[Spreadsheet]:
        folder, file = posixpath.split(self._part)
        parts = {
            link.get("Id"): posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")
            for link in self._archive.elements(posixpath.join(folder, "_rels", file + ".rels"))
            if link.get("Type", "").endswith(("/worksheet", "Macrosheet"))
        }
        for element in self._archive.elements(self._part):
            if element.tag == "workbookPr" and element.get("date1904") in ("1", "true"):
                self._epoch = MAC_EPOCH
            elif element.tag == "sheet" and element.get("state", "visible") == "visible":
                self._budget.spend("sheets", 1)
                if (part := parts.get(attribute(element, "id"), "")) in self._archive.parts:
                    notes: list[str] = []
                    yield Spreadsheet(
                        numbered_rows(self._lines(part, notes)), element.attrib["name"], notes=notes
                    )

    def _lines(self, part: str, notes: list[str]) -> Iterator[tuple[int, list[str], bool]]:
        number = 0
        for row in self._archive.elements(part, {"row"}):
            if row.tag != "row":
                continue
            previous, number = number, max(number + 1, int(float(row.get("r", 0))))
            if number > previous + 1:
                yield previous + 1, [], False
            texts, column, bold = {}, 0, True
            for cell in row:
                letters = cell.get("r", "").rstrip("0123456789")
                column = column_index_from_string(letters) if letters else column + 1
                if not len(cell) or column > MAX_COLUMNS:
                    continue
                text, is_error = self._text(cell)
                if is_error:
                    note = _("Cell {cell} holds the error {error}, so it was read as empty.")
                    notes.append(note.format(cell=f"{get_column_letter(column)}{number}", error=text))
                    self._budget.spend("characters", len(notes[-1]))
                elif text:
                    texts[column], bold = text, bold and int(cell.get("s") or 0) in self._bold
            cells = [""] * min(max(column, *texts), MAX_COLUMNS) if texts else []
            for place, text in texts.items():
                cells[place - 1] = text
            if cells:
                self._budget.spend_on_row(cells)
            yield number, cells, bold

    def _text(self, cell: Element) -> tuple[str, bool]:
        """Return a cell as it was typed, as far as the workbook still knows, and whether it is an error."""
        kind, value = cell.get("t", "n"), cell.findtext("v")
        if (formula := cell.find("f")) is not None and formula.text and formula.get("t") == "shared":
            self._shared_formulas[formula.get("si")] = formula.text[:_LONGEST_FORMULA], cell.get("r")
        if kind == "inlineStr":
            return _unescaped("".join(map(_string, cell.findall("is")))), False
        if not value:
            return self._formula(cell) if kind == "n" else "", False
        if kind == "e":
            # Excel takes an ending such as "-ment" for a formula.
            typed = self._formula(cell, ("-", "+"))
            return (typed[1:], False) if typed else (value, True)
        if kind == "n":
            try:
                return self._number(value, int(cell.get("s") or 0)), False
            except (OverflowError, ValueError):
                return "#VALUE!", True
        if kind == "b":
            return "true" if int(value) else "false", False
        if kind == "d":
            return _moment(from_ISO8601(value)), False
        return self._strings[int(value)] if kind == "s" else _unescaped(value), False

    def _number(self, value: str, style: int) -> str:
        number = float(value) if re.search("[.Ee]", value) else int(value)
        if style in self._dates:
            return _moment(from_excel(number, self._epoch, timedelta=self._dates[style]))
        return f"{number:.15g}" if isinstance(number, float) else str(number)

    def _formula(self, cell: Element, starts: tuple[str, ...] = ("",)) -> str:
        """Return the cell's formula, if it has one that starts in one of these ways."""
        if (formula := cell.find("f")) is None or formula.get("t") in ("array", "dataTable"):
            return ""
        text, origin = self._shared_formulas.get(formula.get("si"), ("", None))
        if not (formula.text or text).startswith(starts):
            return ""
        if formula.text or not text:
            return "=" + (formula.text or "")
        self._budget.spend("elements", 10 * len(text))  # Translating is slow, and builds no element.
        return str(Translator("=" + text, origin).translate_formula(cell.get("r")))


def _string(element: Element) -> str:
    """Return the text of a string's runs, without its guide to pronunciation."""
    return "".join(run.findtext("t") or "" for run in (element, *element.findall("r")))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if "_x" in text else text


def _moment(value: object) -> str:
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value)
