"""Splitting lines that were typed by hand: "le chat – cat", "le chien = dog", "la mer (sea)"."""

import re
from collections import Counter
from dataclasses import replace

from tendice_edu.spreadsheets.delimited import split_in_doubt
from tendice_edu.spreadsheets.sheet import SAMPLE, Row, Spreadsheet, share
from tendice_edu.text import tidy
from tendice_edu.words.lists.language_signs import bare, clear_language, is_form_of

# Any of these splits a line, so a list may mix them. The surest come first.
_SURE = [
    re.compile(pattern)
    for pattern in (
        r"(?<=\S) *\t\s*",
        r"(?<=\S) ?(?:<?[-=]{1,2}>|[→⇒⟶➔↔⇔⇨\uf0e0\uf0e8]) ?",
        r"(?<=[^\s=]) ?[=＝]+ ?",
        r" [–—−]+ ?|(?<=\D)[–—]+ |(?<=[^\s\d])[–—](?=[^\s\d])",
        r" [-‐‑]+ |(?<=\w)--+(?=\w)",
        r"(?<=[^\s:]) ?:+ |(?<=[^\s\d:]) ?:+(?![/:])",
        r"(?<=[^\s._…]) ?(?:\.{4,}|…[….]+|_{3,}) ?",
    )
]
# These also occur inside words, so they split only a list that has them on most lines.
_COMMON = [
    re.compile(pattern)
    for pattern in (
        r"(?<=\S) {2,}|[，：；]",
        r" [/\\~>•·*] ",
        r"(?<=[\w?!.)])(?:([#~/*@$%&_>])\1+|[#~*@_>\\])(?=[\w(¿¡])",
        r"(?<=[\w?!.)])- |(?<!,) -(?=\w{3})",
        r" [(\[](?=[^()\[\]]+[)\]]$)",
        r"(?<=\w)/(?=\w{3})",
        r"(?<=\w)-(?=\w)",
    )
]
_BRACKETS, _SLASH, _HYPHEN = _COMMON[-3:]
_WIDE_GAP, _SLIP = _COMMON[0], _COMMON[3]
_SPACE = re.compile(" +")
_TIGHT_COMMA = re.compile(r"(?<=\w)[;,](?=\w)")
_GRAMMAR = re.compile(
    r"(?:n\.? ?)?(?:[mfn]|masc|fem|fém|neut|adj|adv|verb|verbe|verbo|noun|nom|adjective|adjectif"
    r"|prep|der|die|das|pl|inv|les|una|une)?[./, ]*(?:[mf]|pl|sg)?\.?[)\]]|-.*",
    re.IGNORECASE,
)
_STRESSED = re.compile(r"(\*\*|__|\*)(?=[^\s*_])([^*]+?)(?<=\S)\1(?!\w)")
MAX_LINE = 1000


def is_typed_pair(line: str) -> bool:
    return any(_split(line.strip(), pattern) for pattern in _SURE[1:])


def _split(line: str, pattern: re.Pattern[str]) -> tuple[str, str] | None:
    for match in pattern.finditer(line[:MAX_LINE]):
        first, second = line[: match.start()], line[match.end() :]
        if pattern is _BRACKETS:
            return None if _GRAMMAR.fullmatch(second) else (first, second[:-1])
        if first.count("(") <= first.count(")") and any(map(str.isalnum, first)):
            return first, second
    return None


def split_lines(sheet: Spreadsheet, raw: Spreadsheet, separator: str | None) -> Spreadsheet:
    """Split the rows that have one cell. `raw` is the sheet before its spaces were tidied."""
    rows = [
        row.with_cells(_STRESSED.sub(r"\2", cell) for cell in row.cells)
        if "*" in row.text and len(row.text) <= MAX_LINE
        else row
        for row in sheet.rows
    ]
    if share(rows, _is_numbered_line) > 0.6:
        rows = [
            replace(row, cells=(row.filled[1],), listed=True) if len(row.filled) == 2 else row for row in rows
        ]
    if share(rows, lambda row: len(row.filled) == 1) < 0.5:
        return replace(sheet, rows=[_split_stray(row, sheet) for row in rows])
    spacing = {row.number: row.filled[0] for row in raw.rows if "  " in row.text or "\t" in row.text}
    lines = [_spaced_as_typed(row.filled[0], spacing.get(row.number)) for row in rows]
    patterns = [_named(separator)] if separator else _patterns(lines[:SAMPLE])
    if not patterns:
        return replace(sheet, rows=rows)
    notes = list(sheet.notes)
    width = _width(lines[:SAMPLE], patterns[0])
    result = []
    for row, line in zip(rows, lines, strict=True):
        cells = row.filled if len(row.filled) > 1 else _cells(row.number, line, patterns, width, notes)
        result.append(row.with_cells(map(tidy, cells)))
    return replace(sheet, rows=result, notes=notes, separator="")


def _is_numbered_line(row: Row) -> bool:
    return len(row.filled) == 2 and row.filled[0].isdecimal() and is_typed_pair(row.filled[1])


def _spaced_as_typed(cell: str, raw: str | None) -> str:
    """Put back the wide gap that may be all that parts a word from its translation."""
    for gap in reversed(list(re.finditer(r"(?<=\S)(?: *\t\s*| {2,})(?=\S)", (raw or "")[:MAX_LINE]))):
        rest = " " + tidy(gap.string[gap.end() :])
        if cell.endswith(rest) and not is_typed_pair(cell):
            return cell.removesuffix(rest) + gap[0] + rest[1:]
    return cell


def _split_stray(row: Row, sheet: Spreadsheet) -> Row:
    """Split a row that was added to a table by hand, with a dash or another separator."""
    if len(row.filled) > 1 or sheet.name or len(row.cells) > 1:
        return row
    for pattern in (*_SURE[1:6], _TIGHT_COMMA):
        if (pair := _split(row.cells[0], pattern)) and pair[1]:
            return row.with_cells(pair)
    return row


def _named(separator: str) -> re.Pattern[str]:
    return _SPACE if separator == " " else re.compile(re.escape(separator.strip()))


def _patterns(lines: list[str]) -> list[re.Pattern[str]]:
    """Return the separators that this list uses, its usual one first."""

    def found(pattern: re.Pattern[str]) -> float:
        return share(lines, lambda line: (_split(line, pattern) or ("", ""))[1])

    usual = max(_SURE, key=found)
    if share(lines, is_typed_pair) < 0.4 and found(usual) < 0.4:
        common = next((pattern for pattern in _COMMON if found(pattern) >= 0.7 and len(lines) > 2), None)
        if common is None or _joins_one_word(lines, common):
            # In a list of single words, only a clear dash or equals sign gives a translation.
            return [re.compile(r" [–—=-] ")] if any(map(is_typed_pair, lines)) else []
        return [common, *_SURE]
    return [usual, *_SURE, _SLIP, _WIDE_GAP, _TIGHT_COMMA]


def _joins_one_word(lines: list[str], pattern: re.Pattern[str]) -> bool:
    """Tell "vingt-deux" and "acteur/actrice" from "chat-cat": the two sides are in one language."""
    pairs = [pair for line in lines if (pair := _split(line, pattern))]
    if pattern not in (_SLASH, _HYPHEN):
        return pattern is _BRACKETS and share(pairs, lambda pair: is_form_of(*pair)) > 0.7
    first, second = (clear_language([pair[side] for pair in pairs]) for side in (0, 1))
    return first is None or second is None or first == second


def _width(lines: list[str], pattern: re.Pattern[str]) -> int:
    """Return how many parts most lines have: "go – went – gehen" has three."""
    if pattern in (_BRACKETS, _HYPHEN, _SPACE):
        return 2
    counts = Counter(len(pattern.findall(line[:MAX_LINE])) + 1 for line in lines)
    width, count = counts.most_common(1)[0]
    return max(2, width) if count > max(2, 0.7 * len(lines)) else 2


def _cells(
    number: int, line: str, patterns: list[re.Pattern[str]], width: int, notes: list[str]
) -> list[str]:
    pattern = next((pattern for pattern in patterns if _split(line, pattern)), None)
    if pattern is None:
        return [re.sub(r" [-–—=]$", "", line)]
    if line.endswith(":") and line.count(":") == 1 and not is_typed_pair(line[:-1]):
        return [line]
    cells = [line]
    while len(cells) < width and (pair := _split(cells[-1], pattern)):
        cells[-1:] = pair
    if pattern is _HYPHEN:
        cells = list(line.rsplit("-", 1))
    elif pattern is _SPACE:
        cells = _after_first_word(line)
    if pattern is not _BRACKETS and any(_split(cell, pattern) for cell in cells[pattern is _SPACE :]):
        notes.append(split_in_doubt(number, cells[0], cells[1]))
    return cells


def _after_first_word(line: str) -> list[str]:
    rest = bare(line).partition(" ")[2]
    return [line.removesuffix(rest), rest] if rest else line.split(" ", 1)
