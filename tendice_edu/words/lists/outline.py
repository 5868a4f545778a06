"""Telling a list's words from its title, its header and its section headings, by scoring each row."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tendice_edu.locales import _
from tendice_edu.spreadsheets.sheet import Row, heads_numbers, left_out, read_as_title, share
from tendice_edu.text import folded
from tendice_edu.words.languages.text import bare
from tendice_edu.words.lists.labels import (
    is_header,
    is_numbered_title,
    is_placeholder,
    label_of,
    sounds_like_title,
)
from tendice_edu.words.lists.language_signs import clear_language

# A row with this many points is no word. A first row with half as many gets a note.
_SURE = 10


class Outline:
    """`rows` are the words, and `topics` has the section heading over each of them, or None."""

    def __init__(self, rows: Sequence[Row], language: str | None) -> None:
        self.title: str | None = None
        self.header: Row | None = None
        self.rows: list[Row] = []
        self.topics: list[str | None] = []
        self.notes: list[str] = []
        # What most rows are like. A row that differs in several ways is not a word.
        usual = rows[1:] if len(rows) > 2 else rows
        self._pairs = share(usual, lambda row: len(row.filled) > 1) > 0.5
        self._listed = share(usual, lambda row: row.listed) >= 0.6
        self._spaced_out = sum(row.after_gap for row in usual[1:]) > 0.4 * len(usual)
        self._lower_case = share(usual, lambda row: not row.text[0].isupper()) >= 0.6
        self._some_lower_case = share(usual, lambda row: not _capitalised(row)) >= 0.6
        self._capitals = share(usual, lambda row: row.text.isupper()) > 0.5
        self._sort(self._below_header(list(rows), language))

    def _below_header(self, rows: list[Row], language: str | None) -> list[Row]:
        if (place := self._header_place(rows, language)) is None:
            return rows
        header, above, below = rows[place], rows[:place], rows[place + 1 :]
        self.header = header
        if not is_header(header.cells):
            self.notes.append(header.note(_("Row {row} (“{text}”) was read as the heading of a column.")))
        # Sorting a sheet can carry its header down among the words.
        pairs = [row for row in above if len(row.filled) > 1]
        if (
            pairs
            and not header.after_gap
            and (len(pairs) > 4 or not any(row.text[0].isupper() for row in pairs))
        ):
            return above + below
        self.title = next((_name(row) for row in above if len(row.filled) == 1), None)
        self.notes += map(read_as_title, above)
        return below

    def _header_place(self, rows: list[Row], language: str | None) -> int | None:
        for place, row in enumerate(rows[:200]):
            # Below some words, "expression, meaning" is one more word.
            after_words = any(len(each.filled) > 1 and each.text[0].islower() for each in rows[:place])
            if is_header(row.cells) and (
                _capitalised(row) or (place < 12 and (row.after_gap or not after_words))
            ):
                # Of two rows of headings, the lower names the columns.
                return place + any(
                    is_header(each.cells) and _capitalised(each) for each in rows[place + 1 :][:1]
                )
        for place, (row, following) in enumerate(pairwise(rows[:7])):
            if self._header_points(rows[place:][:60], language) >= _SURE:
                return place
            if self._points(row, following, at_top=True) < _SURE:
                break
        return None

    def _header_points(self, rows: Sequence[Row], language: str | None) -> int:
        """Score a first row in which few headings are known, or both mean the same: "Mot, Word"."""
        row, lone = rows[0], len(rows[0].filled) == 1
        labels = {place: label for place, cell in enumerate(row.cells[:60]) if (label := label_of(cell))}
        roles = [label.role for label in labels.values()]
        spoken = {label.language for label in labels.values() if label.role in ("code", "language")}
        in_codes = len(spoken) == len(row.filled) > 1 and (len(spoken) > 2 or language in spoken)
        agrees = (
            clear_language([each[at] for each in rows[1:]]) == labels[at].language for at in labels if spoken
        )
        names_words = {"word", "translation", "definition", "front", "back", "language"} & {*roles}
        is_label = names_words and not any(bare(cell) != cell for cell in row.filled[:60])
        signs = [
            (99, is_placeholder(row.filled)),
            (-50, (row.listed and self._listed) or is_numbered_title(row.text)),
            (10, lone and not self._pairs and {"word", "language", "translation"} & {*roles}),
            (10, not lone and (row.prominent or (self._listed and roles))),
            (
                10,
                heads_numbers(rows) and (roles or not row.filled[-1][0].isdigit()) and bare(row[0]) == row[0],
            ),
            (10, in_codes or (len(spoken) == len(row.filled) > 1 and any(agrees))),
            (5, not lone and is_label and (len(spoken) != 1 or len(labels) == 1 or len(row.filled) > 2)),
            (5, not lone and _capitalised(row) and (self._some_lower_case or "word" in roles) and is_label),
            (5, len(row.filled) > 2 and (len({*roles} - {"code"}) > 1 or "word" in roles)),
        ]
        return sum(points for points, sign in signs if sign)

    def _points(self, row: Row, following: Row | None, *, at_top: bool = False) -> int:
        """Score a row as a section heading or, if no word comes before it, as a title."""
        text, cells = row.text, row.filled
        if row.listed and (self._listed or len(cells) > 1):
            return _SURE * (len(cells) == 1 and self._pairs and text.endswith(":"))
        if not text[0].islower() and re.search(r"[\d_…:]", text) and _is_numbered(cells):
            return _SURE
        set_apart = at_top and following and following.after_gap and not self._spaced_out
        if len(cells) > 1:
            phrase = text[0].isupper() and self._lower_case and " " in cells[0]
            wordy = at_top and _capitalised(row) and self._some_lower_case and sounds_like_title(text)
            sure = at_top and (
                wordy or self._listed or (phrase and (set_apart or sounds_like_title(cells[0])))
            )
            return (
                _SURE
                if sure
                else 5 * (at_top and _capitalised(row) and bool(set_apart or self._some_lower_case))
            )
        opens_block = row.after_gap and not self._spaced_out
        if following is None or text.startswith("©"):
            is_footer = text.startswith("©") or (row.after_gap and text.count(" ") > 2)
            return _SURE * (is_footer and not self._spaced_out)
        unlike = self._lower_case and (at_top or (opens_block and not following.text[0].isupper()))
        signs = [
            (10, row.prominent or text.endswith(":") or re.fullmatch(r"([-=*_]{2,}).+\1|\[.+\]", text)),
            (7, self._listed and following.listed),
            (7, set_apart),
            (6, at_top and sounds_like_title(text)),
            (4, text[0].isupper() or (at_top and (self._pairs or set_apart) and not text.islower())),
            (3, opens_block),
            (3, self._pairs),
            (3, text.isupper() and len(text) > 4 and not self._capitals),
            (
                3,
                unlike or (at_top and self._pairs and (" " in text or len(following.cells) > len(row.cells))),
            ),
        ]
        return sum(points for points, sign in signs if sign)

    def _sort(self, rows: list[Row]) -> None:
        header = [folded(cell) for cell in self.header.filled] if self.header else []
        topic = None
        for place, (row, following) in enumerate(zip(rows, [*rows[1:], None], strict=False)):
            at_top = not self.rows and (self.header is None or row.number < self.header.number)
            points = self._points(row, following, at_top=at_top and following is not None)
            if len(row.filled) == len(header) > 1 and [*map(folded, row.filled)] == header:
                self.notes.append(left_out(row))
            elif points < _SURE:
                if at_top and len(rows) > 2 and not self.title and (2 * points >= _SURE or _is_labels(row)):
                    note = _(
                        "Row {row} (“{text}”) was read as a word. If it is a title or a heading, take it out."
                    )
                    self.notes.append(row.note(note))
                self.rows.append(row)
                self.topics.append(topic)
            elif following is None:
                self.notes.append(left_out(row))
            elif at_top and not self._opens_section(rows[place + 1 : place + 400]):
                self.title = self.title or _name(row)
                self.notes.append(read_as_title(row))
            else:
                topic = _name(row)
                note = _(
                    "Row {row} (“{text}”) was read as a heading, and names the topic of the words below it."
                )
                self.notes.append(row.note(note))

    def _opens_section(self, below: Sequence[Row]) -> bool:
        """Tell whether a title is in truth the first of several section headings."""
        headings = (self._points(row, following) >= _SURE for row, following in pairwise(below))
        return not below[0].after_gap and not next(headings, True) and any(headings)


def _capitalised(row: Row) -> bool:
    return not any(cell[0].islower() for cell in row.filled) and any(cell[0].isupper() for cell in row.filled)


def _is_labels(row: Row) -> bool:
    return len(row.filled) > 1 and all(map(label_of, row.filled[:60]))


def _is_numbered(cells: Sequence[str]) -> bool:
    """Tell "Unit 4, Animals" and "Date, 12/03/2024" from "Unité 4, Unit 4"."""
    if len(cells) == 1 or is_numbered_title(cells[0]):
        return is_numbered_title(cells[0]) and not any(map(is_numbered_title, cells[1:2]))
    return (
        not re.search(r"\d", cells[0])
        and not re.search(r"[^\W\d_]{3}", cells[1])
        and is_numbered_title(": ".join(cells))
    )


def _name(row: Row) -> str:
    return row.text.strip(" :-=*_")[:100]
