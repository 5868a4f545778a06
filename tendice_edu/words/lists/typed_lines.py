"""Splitting lines that were typed by hand: "le chat – cat", "le chien = dog", "la mer (sea)"."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tendice_edu.spreadsheets.delimited import split_in_doubt
from tendice_edu.spreadsheets.sheet import SAMPLE, Row, Spreadsheet, share
from tendice_edu.text import tidy
from tendice_edu.words.languages.text import bare
from tendice_edu.words.lists.language_signs import clear_language, is_form_of

Mark = re.Pattern[str]

# Any of these splits a line, so a list may mix them. The surest come first.
_SURE = [
    re.compile(pattern)
    for pattern in (
        r"(?<=\S)\s?(?:<?[-=]{1,2}>|[→⇒⟶➔↔⇔⇨\uf0e0\uf0e8])\s?",
        r"(?<=[^\s=])\s?[=＝]+\s?",
        r"\s[–—−]+\s?|(?<=\D)[–—]+\s|(?<=[^\s\d])[–—](?=[^\s\d])",
        r"\s[-‐‑]+\s|(?<=\w)--+(?=\w)",
        r"(?<=[^\s:])\s?:+\s|(?<=[^\s\d:])\s?:+(?![/:])",
        r"(?<=[^\s._…])\s?(?:\.{4,}|…[….]+|_{3,})\s?",
    )
]
# These also occur inside words, so they split only a list that has them on most lines.
_GAP = re.compile(r"\t|[，：；]")
_SLIP = re.compile(r"(?<=[\w?!.)])- |(?<!,) -(?=\w{3})")
_BRACKETS = re.compile(r"\s[(\[](?=[^()\[\]]+[)\]](?:$|\s?[-–—:=]))")
_SLASH, _HYPHEN = re.compile(r"(?<=\w)/(?=\w{3})"), re.compile(r"(?<=\w)-(?=\w)")
_COUNT = re.compile(r"\s(?=\d[\d.]*$)")
_SPACE, _TIGHT_COMMA = re.compile(r"\s"), re.compile(r"(?<=\w)[;,](?=\w)")
# Any other sign that a list may be found to use.
_SIGN = re.compile(
    r"(?<=\S)\s(?:[^\w\s]|_){1,5}\s(?=\S)|(?<=[\w?!.)])(?:[#~*@$%^§¦_<>+\\]{1,4}|//|&&)(?=[\w(¿¡])"
)
_GRAMMAR = re.compile(
    r"(?:(?:n\.? ?)?(?:[mfnve]|masc|fem|fém|neut|adj|adv|verb|verbe|verbo|noun|nom|adjective|adjectif|irr\w*"
    r"|prep|der|die|das|pl|inv|les|una|une)?[./, ]*(?:[mf]|pl|sg)?\.?|(?:[-¨+]|pl[.:]).*)",
    re.IGNORECASE,
)
_STRESSED = re.compile(r"( ?)(?<!\w)(\*{1,3}|_{1,2}|`)(?=[^\s*_])([^*`]+?)(?<=\S)\2(?!\w)((?: (?!\())?)")
_LONGEST = 1000


def typed_score(lines: Sequence[str]) -> float:
    """Return how well the best of the marks that people type splits these lines, from 0 to 1."""
    lines = [_unstressed(line.replace("\t", " ")[:_LONGEST]).strip() for line in lines]
    scores = [_score(lines, _commonest_sign(lines)), 0.6 * _score(lines, _BRACKETS)] if len(lines) > 2 else []
    return max([share(lines, lambda line: "\t" in line or is_typed_pair(line)), *scores])


def is_typed_pair(line: str) -> bool:
    return any(_split(line, mark) for mark in _SURE)


def _split(line: str, mark: Mark) -> tuple[str, str] | None:
    for match in mark.finditer(line[:_LONGEST]):
        first, second = line[: match.start()], line[match.end() :]
        if mark is _BRACKETS and _GRAMMAR.fullmatch(re.split(r"[)\]]", second)[0]):
            continue
        if first.count("(") <= first.count(")") and any(map(str.isalnum, first)):
            return first, re.split(r"[)\]]", second)[0] if mark is _BRACKETS else second
    return None


def split_lines(sheet: Spreadsheet, separator: str | None) -> Spreadsheet:
    """Split the rows that have one cell, at the separator if one is named. With "", none is split."""
    rows, notes = list(sheet.rows), list(sheet.notes)
    if separator != "":
        rows = [
            row.with_cells(map(_unstressed, row.cells)) if re.search("[*_`]", row.text) else row
            for row in rows
        ]
        if (
            share(rows, lambda row: row[0].isdecimal() and len(row.filled) == 2 and is_typed_pair(row[1]))
            > 0.6
        ):
            rows = [replace(row, cells=row.cells[1:2], listed=True) if row[1] else row for row in rows]
        if share(rows, lambda row: len(row.filled) == 1) < 0.5:
            rows = rows if sheet.name else [*map(_split_stray, rows)]
        else:
            lines = [row.filled[0] for row in rows[:SAMPLE]]
            marks = [_named(separator)] if separator else _marks(lines)
            width = _width(lines, marks[0])
            rows = [row.with_cells(_cells(row, marks, width, notes)) for row in rows]
            sheet = replace(sheet, separator="", is_typed=True)
    rows = [row.with_cells(map(tidy, row.cells)) if "\t" in row.text else row for row in rows]
    return replace(sheet, rows=[row for row in rows if row.filled], notes=notes)


def _unstressed(cell: str) -> str:
    """Take Markdown's marks off. Where the style changes, a line may be split as at a wide gap."""
    if len(cell) > _LONGEST:
        return cell
    return _STRESSED.sub(lambda span: "\t" * len(span[1]) + span[3] + "\t" * len(span[4]), cell).strip()


def _split_stray(row: Row) -> Row:
    """Split a row that was added to a table by hand, with a dash or another separator."""
    pairs = (_split(row[0], mark) for mark in (*_SURE[:5], _TIGHT_COMMA) if len(row.cells) == 1)
    return next((row.with_cells(pair) for pair in pairs if pair and pair[1]), row)


def _named(separator: str) -> Mark:
    return re.compile(rf"\s?{re.escape(separator.strip())}\s?") if separator.strip() else _SPACE


def _commonest_sign(lines: Sequence[str]) -> Mark:
    signs = Counter(sign for line in lines for sign in {*_SIGN.findall(line[:_LONGEST].replace("\t", " "))})
    known = (sign for sign, _count in signs.most_common(9) if not re.fullmatch(r" [,;|?!]+ ", sign))
    return re.compile(re.escape(next(known, "\n")).replace("\\ ", r"\s"))


def _score(lines: Sequence[str], mark: Mark) -> float:
    """Return the share of lines that a mark splits. Parting a word from its own plural counts for less."""
    pairs = [pair for line in lines if (pair := _split(line, mark)) and pair[1]]
    forms = share(pairs, lambda pair: is_form_of(*pair))
    if mark in (_SLASH, _HYPHEN) and pairs:
        # In "vingt-deux" and "acteur/actrice" the two sides are in one language.
        first, second = (clear_language([pair[side] for pair in pairs]) for side in (0, 1))
        forms = float(first is None or second is None or first == second)
    elif mark is _COUNT:
        forms = float(len(dict(pairs)) < 0.7 * len(pairs))
    return len(pairs) / len(lines) * (1 - 0.5 * forms * (forms > 0.7))


def _marks(lines: list[str]) -> list[Mark]:
    """Return the marks that split this list's lines, its usual one first."""
    usual = max(_SURE, key=lambda mark: _score(lines, mark))
    scores = {usual: max(_score(lines, usual), 0.8 * share(lines, is_typed_pair))}
    others = (
        (_commonest_sign(lines), _GAP, _SLIP, _BRACKETS, _COUNT, _SLASH, _HYPHEN)
        if len(lines) > 2
        else (_GAP,)
    )
    for mark in others:
        if scores[usual] < 0.85 and (score := _score(lines, mark)) >= 0.7:
            scores[mark] = 0.85 * score
            break
    best = max(scores, key=lambda mark: scores[mark])
    if scores[best] < 0.32:
        # In a list of single words, only a clear dash or equals sign gives a translation.
        return [re.compile(r" [–—=-] ")]
    return [usual, *_SURE, _SLIP, _GAP, _TIGHT_COMMA] if best is usual else [best, *_SURE]


def _width(lines: list[str], mark: Mark) -> int:
    """Return how many parts most lines have: "go – went – gehen" has three."""
    width, count = Counter(len(mark.findall(line[:_LONGEST])) + 1 for line in lines).most_common(1)[0]
    return (
        max(2, width) if count > max(2, 0.7 * len(lines)) and mark not in (_BRACKETS, _HYPHEN, _SPACE) else 2
    )


def _cells(row: Row, marks: list[Mark], width: int, notes: list[str]) -> list[str]:
    line = row.filled[0]
    mark = next((mark for mark in marks if _split(line, mark)), None)
    if len(row.filled) > 1 or (mark is None and not row[0]):
        return row.filled if len(marks) > 1 else list(row.cells)
    if mark is None or (line.endswith(":") and line.count(":") == 1 and not is_typed_pair(line[:-1])):
        return [re.sub(r"\s[-–—=]$", "", line)]
    cells = [line]
    while len(cells) < width and (pair := _split(cells[-1], mark)):
        cells[-1:] = pair
    if mark is _HYPHEN:
        cells = line.rsplit("-", 1)
    elif mark is _SPACE:
        rest = bare(line).partition(" ")[2]
        cells = [tidy(line).removesuffix(rest), rest] if rest else line.split(None, 1)
    if mark is _BRACKETS:
        is_doubtful = not line.endswith((")", "]"))
    else:
        is_doubtful = any(_split(cell, mark) for cell in cells[mark is _SPACE :])
    # "uovo – egg – uova": a plural on a few lines is no part of the translation.
    if len(cells) == 2 and (pair := next(filter(None, (_split(cells[1], each) for each in _SURE[:4])), None)):
        meant = [part for part in pair if not is_form_of(cells[0], part)]
        cells[1], is_doubtful = (meant[0], True) if len(meant) == 1 else (cells[1], is_doubtful)
    if is_doubtful:
        notes.append(split_in_doubt(row.number, tidy(cells[0]), tidy(cells[1])))
    return [*map(tidy, cells)]
