"""Splitting text into rows and cells: CSV from any spreadsheet, and lists on one line.

The csv module is not used: a stray quote in a typed list makes it swallow the rows that follow.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, permutations

from tendice_edu.locales import _
from tendice_edu.spreadsheets.budget import Budget
from tendice_edu.spreadsheets.markers import counts_up, without_markers
from tendice_edu.spreadsheets.sheet import SAMPLE, Spreadsheet, numbered_rows, quoted, share

DELIMITERS = "\t;|,"

_LINE_END = re.compile("\r\r\n|\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_SEP_LINE = re.compile(r'\A\ufeff?"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_RULE = re.compile(r"^ *(?:(?:```|~~~)\w*|[-=_*+|:][-=_*+|: ]{2,}|[,;]+|\x1a) *$", re.MULTILINE)
_ENDING = re.compile(r"(&#?\w+;$)|[;,] *$", re.MULTILINE)
_NEXT_NUMBER = re.compile(r"(?<=[^\s,;])[,;]?[ \t]+(?=\d{1,3}[.)] )")
_FILLED_LINE = re.compile(r"\w.*")
_QUOTED = r'[ \u00a0]*+"((?:[^"]++|"")*+)"[ \u00a0]*+'
_Record = tuple[int, list[str]]


@dataclass(frozen=True, slots=True)
class Dialect:
    """What a reader knows about its kind of list, to help tell separators from punctuation."""

    is_header: Callable[[Sequence[str]], bool]
    typed: Callable[[Sequence[str]], float] | None = None
    """In a list of pairs: score from 0 to 1 how well a typed mark, such as a dash, splits lines."""
    separator: str | None = None
    """The separator, if the user or the file has named it. With "", each line is one cell."""


def plain_lines(text: str) -> str:
    """Return the text with one kind of line end, and with code fences and ruled lines made empty."""
    return _RULE.sub("", _LINE_END.sub("\n", text.removeprefix("\ufeff").replace("\0", "")))


def split_text(text: str, dialect: Dialect, budget: Budget) -> Spreadsheet:
    """Return the sheet in the text. With no separator in sight, each line is one cell."""
    text = plain_lines(text)
    delimiter = dialect.separator
    if declared := _SEP_LINE.match(text):
        delimiter, text = declared[1] if delimiter is None else delimiter, text[declared.end() :]
    text = _numbered_along_lines(text) or _cards_on_one_line(text, dialect) or text
    if delimiter is None:
        delimiter = _delimiter(text, dialect)
    if delimiter not in (",", ";") and share(text[:20_000].split("\n")[:-1], _ENDING.search) > 0.8:
        text = _ENDING.sub(r"\1", text)
    budget.expect("rows", _FILLED_LINE.subn("", text)[1])
    records = []
    for record in _records(text, delimiter):
        if record[1]:
            budget.spend_on_row(record[1])
        records.append(record)
    notes: list[str] = []
    spaced = delimiter in (",", ";") and _spaced_share(records) > 0.5
    if delimiter in (",", ";"):
        records = _rejoined(records, delimiter, spaced, dialect, notes)
    rows = numbered_rows((number, _blanked(cells), False) for number, cells in records)
    return Spreadsheet(rows, separator=delimiter + " " * spaced, notes=notes)


def split_column(sheet: Spreadsheet, dialect: Dialect, budget: Budget) -> Spreadsheet:
    """Split a CSV file that Excel opened with the wrong separator, and so put in one column."""
    rows = sheet.rows
    if dialect.separator is not None or sheet.separator not in ("", ","):
        return sheet
    if share(rows, lambda row: len(row.filled) == 1) < 0.7:
        return sheet
    if share(rows, lambda row: re.search(r"\S[;,]\S|\t", row.filled[0])) < 0.7:
        return sheet
    # Empty lines keep the rows' numbers. The rows themselves are counted again as they are split.
    budget.spend("characters", rows[-1].number)
    budget.spend("rows", -len(rows))
    text = "".join(
        "\n" * (row.number - above) + ",".join(row.filled).replace("\n", " ")
        for above, row in zip([1, *(row.number for row in rows)], rows, strict=False)
    )
    again = split_text(text, dialect, budget)
    if not again.separator:
        return sheet
    return replace(again, name=sheet.name, notes=[*sheet.notes, *again.notes])


def _blanked(cells: list[str]) -> list[str]:
    return [cell if cell.strip() else "" for cell in cells]


def _records(text: str, delimiter: str) -> Iterator[_Record]:
    """Yield each record with the number of its first line. A quote that never closes is plain text.

    Past the sample, a run of blank lines is one record, with no cells.
    """
    between = re.escape(delimiter) if delimiter else "(?!)"
    in_quotes = re.compile(rf"{_QUOTED}({between}|\n|\Z)")
    bare = re.compile(rf"([^\n]*?)({between}|\n|\Z)")
    blank_lines = re.compile(rf"[\s{re.escape(delimiter)}]*\n")
    place, number = 0, 1
    while place < len(text):
        start, end = place, text.find("\n", place)
        line = text[place:] if end < 0 else text[place:end]
        cells: list[str] = []
        if number > SAMPLE and (blank := blank_lines.match(text, place)):
            place = blank.end()
        elif '"' not in line:
            cells = line.split(delimiter) if delimiter else [line]
            place += len(line) + 1
        else:
            while True:
                match = in_quotes.match(text, place)
                if match and not _swallows_rows(match[1], delimiter):
                    cells.append(match[1].replace('""', '"'))
                else:
                    match = bare.match(text, place)
                    assert match is not None
                    cells.append(match[1])
                place = match.end()
                if match[2] in ("\n", ""):
                    break
        yield number, cells
        number += text.count("\n", start, place)


def _swallows_rows(cell: str, delimiter: str) -> bool:
    if "\n" not in cell:
        return False
    lines = [line for line in cell.split("\n") if line.strip()]
    if not delimiter:
        return len(lines) > 3
    return len(lines) > 1 and all(re.search(re.escape(delimiter) + r"\S", line) for line in lines)


def _sample(text: str, delimiter: str) -> list[_Record]:
    records = (
        record for record in islice(_records(text, delimiter), 50 * SAMPLE) if any(map(str.strip, record[1]))
    )
    return list(islice(records, SAMPLE))


def _spaced_share(records: Sequence[_Record]) -> float:
    """Return the share of split rows in which a space follows every separator, as in a sentence."""
    rests = [rest for _number, cells in records[:SAMPLE] if (rest := [cell for cell in cells[1:] if cell])]
    return share(rests, lambda rest: all(cell[0].isspace() for cell in rest))


def _delimiter(text: str, dialect: Dialect) -> str:
    """Return the mark that best splits the rows, or "" if the lines are better left whole."""
    lines = without_markers([cells[0].strip() for _number, cells in _sample(text, "")])
    scores = {"": max(0.3, 0.9 * dialect.typed(lines) if dialect.typed else 0)}
    for delimiter in DELIMITERS:
        if delimiter not in text:
            continue
        records = _sample(text, delimiter)
        weight = {"\t": 1.5, ";": 1.02, "|": 1.01, ",": 1.0}[delimiter]
        if delimiter in ",;" and _spaced_share(records) > 0.5:
            weight *= 0.65
        scores[delimiter] = weight * share(records, lambda record: len(record[1]) > 1)
        if any(len(cells) > 1 and dialect.is_header(cells) for _number, cells in records[:20]):
            scores[delimiter] += 0.5
    return max(scores, key=lambda delimiter: scores[delimiter])


def _rejoined(
    records: list[_Record], delimiter: str, spaced: bool, dialect: Dialect, notes: list[str]
) -> list[_Record]:
    """Mend the rows that an unquoted comma has split too far: "le vélo,bike, bicycle"."""
    filled = [cells for _number, cells in records[:SAMPLE] if len(cells) > 1 and any(cells)]
    if len(filled) < 2:
        return records
    header = next((cells for cells in filled[:20] if dialect.is_header(cells)), None)
    shapes = filled if spaced else [_joined_at_spaces(cells, delimiter, 1) for cells in filled]
    width = len(header) if header else max(2, Counter(map(len, shapes)).most_common(1)[0][0])
    mended = []
    for number, cells in records:
        if len(cells) > width and not spaced:
            cells = _joined_at_spaces(cells, delimiter, width)
        if width == 2 and any(map(str.strip, cells[2:])) and dialect.typed:
            cells = [cells[0], f"{delimiter} ".join(filter(None, map(str.strip, cells[1:])))]
            notes.append(split_in_doubt(number, cells[0].strip(), cells[1]))
        mended.append((number, cells))
    return mended


def split_in_doubt(number: int, first: str, second: str) -> str:
    return _(
        "Row {row} could be split in more than one place. It was read as “{first}” and “{second}”."
    ).format(row=number, first=quoted(first), second=quoted(second))


def _joined_at_spaces(cells: list[str], delimiter: str, width: int) -> list[str]:
    joined, spare = [cells[:1]], len(cells) - width
    for cell in cells[1:]:
        if spare > 0 and cell.startswith(" ") and cell.strip():
            joined[-1].append(cell)
            spare -= 1
        else:
            joined.append([cell])
    return list(map(delimiter.join, joined))


def _numbered_along_lines(text: str) -> str | None:
    """Give each item a line, where the numbering runs across the page: "1. chat 2. chien"."""
    lines = [line for line in text[:20_000].split("\n") if line.strip()]
    if share(lines, lambda line: re.match(r"\s*\d+[.)] ", line) and _NEXT_NUMBER.search(line)) < 0.5:
        return None
    items = _NEXT_NUMBER.sub("\n", text)
    numbers = sorted(
        int(number) for number in re.findall(r"^\s*(\d{1,4})[.)] ", items[:20_000], re.MULTILINE)
    )
    return items if counts_up(numbers) else None


def _cards_on_one_line(text: str, dialect: Dialect) -> str | None:
    """Give each card a line, where Quizlet has put a mark between cards: "chat,cat;chien,dog"."""
    text = text.strip()
    lines = text.count("\n") + 1
    if lines * 40 > len(text) and lines > 1:
        return None
    custom = Counter(re.findall(r"([|#~/;*@$%&])(\1+)", text[:20_000])).most_common(1)
    marks = ["".join(custom[0][0])] if custom else []
    marks += [mark for mark in [*DELIMITERS, " / ", "•"] if mark in text]
    tests: dict[str, Callable[[str], object]] = {mark: re.compile(re.escape(mark)).search for mark in marks}
    if typed := dialect.typed:
        tests["typed"] = lambda card: typed([card])
    best, best_share = None, 0.0
    for between, within in permutations(tests, 2):
        cards = [card for card in text[:20_000].split(between) if card.strip()] if between != "typed" else []
        # With the marks the wrong way round, the first and last pieces are half a card.
        if between == dialect.separator or len(cards) < max(2, 4 * (lines - 1)):
            continue
        if not tests[within](cards[0]):
            continue
        if (found := share(cards, tests[within])) > max(best_share, 0.7):
            best, best_share = (between, within), found
    if best is None or dialect.is_header(text.partition("\n")[0].split(best[0])):
        return None
    between, within = best
    first, *pieces = text.replace("\n", " ").split(between)
    return first + "".join(
        (between if piece.startswith(" ") and not tests[within](piece) else "\n") + piece for piece in pieces
    )
