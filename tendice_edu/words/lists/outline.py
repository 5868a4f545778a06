"""Telling a list's words from its title, its header and its section headings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from tendice_edu.locales import _
from tendice_edu.spreadsheets.sheet import Row, left_out, read_as_title, share
from tendice_edu.text import folded
from tendice_edu.words.languages.text import ARTICLES, split_article
from tendice_edu.words.lists.labels import (
    is_header,
    is_numbered_title,
    is_placeholder,
    label_of,
    names_the_words,
    sounds_like_title,
)


@dataclass(slots=True)
class Outline:
    """`topics` has the section heading over each of `rows`, or None."""

    title: str | None = None
    header: Row | None = None
    rows: list[Row] = field(default_factory=list)
    topics: list[str | None] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Habits:
    """What most rows are like. A row that differs in several ways is not a word."""

    pairs: bool
    listed: bool
    spaced_out: bool
    lower_case: bool
    lower_case_anywhere: bool
    capitals: bool

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "_Habits":
        return cls(
            pairs=share(rows, lambda row: len(row.filled) > 1) > 0.5,
            listed=share(rows, lambda row: row.listed) >= 0.6,
            # The gap under a title is no habit.
            spaced_out=sum(row.after_gap for row in rows[1:]) > 0.4 * len(rows),
            lower_case=share(rows, lambda row: not row.text[0].isupper()) >= 0.6,
            lower_case_anywhere=share(rows, lambda row: not _capitalised(row)) >= 0.6,
            capitals=share(rows, lambda row: row.text.isupper()) > 0.5,
        )


def _capitalised(row: Row) -> bool:
    return all(cell[0].isupper() for cell in row.filled if cell[0].isalpha())


def _has_article(text: str) -> bool:
    return any(split_article(text, language)[0] for language in ARTICLES)


def outline_of(rows: Sequence[Row]) -> Outline:
    outline = Outline()
    habits = _Habits.of(rows[1:] if len(rows) > 2 else rows)
    rows = _take_header(list(rows), habits, outline)
    header = [folded(cell) for cell in outline.header.filled] if outline.header else []
    topic = None
    for place, row in enumerate(rows):
        following = rows[place + 1] if place + 1 < len(rows) else None
        at_top = not outline.rows and (outline.header is None or row.number < outline.header.number)
        if len(header) > 1 and len(row.filled) == len(header) and [*map(folded, row.filled)] == header:
            outline.notes.append(left_out(row))
        elif (
            at_top
            and following
            and _is_title(row, following, habits)
            and not _opens_section(rows, place, habits)
        ):
            outline.title = outline.title or _name(row)
            outline.notes.append(read_as_title(row))
        elif _is_heading(row, following, habits) or (
            at_top and following and _is_title(row, following, habits)
        ):
            topic = _name(row) if following else topic
            note = _("Row {row} (“{text}”) was read as a heading, and names the topic of the words below it.")
            outline.notes.append(row.note(note) if following else left_out(row))
        else:
            outline.rows.append(row)
            outline.topics.append(topic)
    if outline.header is None and outline.title is None and _stands_out(outline.rows, habits):
        note = _("Row {row} (“{text}”) was read as a word. If it is a title or a heading, take it out.")
        outline.notes.append(outline.rows[0].note(note))
    return outline


def _stands_out(rows: Sequence[Row], habits: _Habits) -> bool:
    if len(rows) > 2 and len(rows[0].filled) > 1 and all(map(names_the_words, rows[0].filled)):
        return True
    if len(rows) < 3 or not _capitalised(rows[0]) or not rows[0].text[0].isupper():
        return False
    return habits.lower_case_anywhere or (rows[1].after_gap and not habits.spaced_out)


def _name(row: Row) -> str:
    return row.text.strip(" :-=*_")[:100]


def _take_header(rows: list[Row], habits: _Habits, outline: Outline) -> list[Row]:
    """Find the header, and return the rows that may be words."""
    place = _header_place(rows, habits)
    if place is None:
        return rows
    outline.header, above, below = rows[place], rows[:place], rows[place + 1 :]
    if not is_header(outline.header.cells):
        note = _("Row {row} (“{text}”) was read as the heading of a column.")
        outline.notes.append(outline.header.note(note))
    # Sorting a sheet can carry its header down among the words.
    pairs = [row for row in above if len(row.filled) > 1]
    if (
        pairs
        and not outline.header.after_gap
        and (len(pairs) > 4 or not any(row.filled[0][0].isupper() for row in pairs))
    ):
        return above + below
    outline.title = next((_name(row) for row in above if len(row.filled) == 1), None)
    outline.notes += map(read_as_title, above)
    return below


def _header_place(rows: list[Row], habits: _Habits) -> int | None:
    for place, row in enumerate(rows[:200]):
        # Below some words, "expression, meaning" is one more word.
        if is_header(row.cells) and (_capitalised(row) or _only_preamble(rows[:place], row)):
            # Of two rows of headings, the lower names the columns.
            lower = rows[place + 1 : place + 2]
            return place + any(is_header(each.cells) and _capitalised(each) for each in lower)
    for place, row in enumerate(rows[: min(6, len(rows) - 1)]):
        if _may_be_header(row, habits):
            return place
        if not _is_title(row, rows[place + 1], habits):
            break
    return None


def _only_preamble(above: Sequence[Row], row: Row) -> bool:
    pairs = [each for each in above if len(each.filled) > 1]
    return len(above) < 12 and (row.after_gap or not any(each.text[0].islower() for each in pairs))


def _may_be_header(row: Row, habits: _Habits) -> bool:
    """Judge a first row in which only one heading is known, or both mean the same: "Mot, Word"."""
    labels = [label for cell in row.filled if (label := label_of(cell))]
    if is_placeholder(row.filled):
        return True
    if row.listed and habits.listed:
        return False
    if len(row.filled) == 1:
        return not habits.pairs and any(label.role in ("word", "language", "translation") for label in labels)
    if is_numbered_title(row.text):
        return False
    if row.prominent or habits.listed:
        return row.prominent or bool(labels)
    if not any(map(names_the_words, row.filled)) or any(map(_has_article, row.filled)):
        return False
    one_language = all(label.role == "language" for label in labels) and len(labels) > 1
    return (
        _capitalised(row)
        and not one_language
        and (habits.lower_case_anywhere or any(label.role == "word" for label in labels))
    )


def _is_title(row: Row, following: Row, habits: _Habits) -> bool:
    """Judge a row that no word comes before."""
    if _is_heading(row, following, habits):
        return True
    if row.listed:
        return False
    set_apart = following.after_gap and not habits.spaced_out
    if len(row.filled) > 1:
        wordy = sounds_like_title(row.text) and _capitalised(row) and habits.lower_case_anywhere
        phrase = row.text[0].isupper() and habits.lower_case and " " in row.filled[0]
        return wordy or habits.listed or (phrase and (set_apart or sounds_like_title(row.filled[0])))
    if row.text[0].islower() and not set_apart:
        return False
    if sounds_like_title(row.text):
        return True
    if habits.pairs:
        return set_apart or habits.lower_case or " " in row.text or len(following.cells) > len(row.cells)
    return set_apart and not row.text[0].islower()


def _is_heading(row: Row, following: Row | None, habits: _Habits) -> bool:
    lone = len(row.filled) == 1
    if row.listed and (habits.listed or not lone):
        return lone and habits.pairs and row.text.endswith(":")
    text = row.text
    if (not lone or re.search(r"[\d:]", text)) and not text[0].islower() and re.search(r"[\d_…:]", text):
        if is_numbered_title(row.filled[0]) and (lone or not is_numbered_title(row.filled[1])):
            return True
        if (
            not lone
            and not re.search(r"\d", row.filled[0])
            and is_numbered_title(": ".join(row.filled))
            and not re.search(r"[^\W\d_]{3}", row.filled[1])
        ):
            return True
    if not lone:
        return False
    if text.startswith("©") or (following is None and row.after_gap and text.count(" ") > 2):
        return not habits.spaced_out
    if following is None:
        return False
    if row.prominent or text.endswith(":") or re.fullmatch(r"([-=*_]{2,}).+\1|\[.+\]", text):
        return True
    if habits.listed:
        return following.listed and (row.after_gap or text[0].isupper())
    shouted = text.isupper() and len(text) > 4 and not habits.capitals
    opens_block = row.after_gap and not habits.spaced_out and text[0].isupper()
    if habits.pairs:
        return shouted or opens_block
    return opens_block and (shouted or (habits.lower_case and not following.text[0].isupper()))


def _opens_section(rows: list[Row], place: int, habits: _Habits) -> bool:
    """Tell whether a title is in truth the first of several section headings."""
    if rows[place + 1].after_gap or _is_heading(
        rows[place + 1], rows[place + 2] if place + 2 < len(rows) else None, habits
    ):
        return False
    later = rows[place + 2 : place + 400]
    return any(_is_heading(row, following, habits) for row, following in pairwise(later))
