"""Deciding which column holds the words, which the translations, and in what language."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from tendice_edu.errors import FileError
from tendice_edu.locales import _, voice
from tendice_edu.spreadsheets.markers import counts_up
from tendice_edu.spreadsheets.sheet import SAMPLE, Row, filled_columns, quoted, share
from tendice_edu.text import folded, normal
from tendice_edu.words.languages.text import ARTICLES
from tendice_edu.words.lists.labels import Label, label_of
from tendice_edu.words.lists.language_signs import clear_language, evidence

GENDERS = {
    "m": r"n?\.? ?m(?:asc\w*|ask\w*|annlich)?",
    "f": r"n?\.? ?f(?:em\w*)?|weiblich",
    "n": r"n|nt|neut\w*|sachlich",
}
PARTS = {
    "noun": r"n|n\.? ?[mf]|nouns?|noms?|sustantivos?|nomen|subst\w*",
    "verb": r"v|vb|verb(?:s|es?|os?|en)?",
    "adjective": r"adj\w*",
    "adverb": r"adv\w*",
}
_ARTICLES = {article for articles in ARTICLES.values() for article in articles}
_DETAILS = ("article", "gender", "part", "topic")
_NUMBER = re.compile(r"[\d\W]+")
# Pronunciations, links, levels and ticks.
_ASIDE = re.compile(r"\[.*\]|/.*/|https?://.*|[ABC][12]\+?|[xX]")

Cells = dict[int, list[str]]


@dataclass(slots=True)
class Columns:
    """The places of one list's columns. `details` may hold article, gender, part and topic."""

    word: int
    translation: int | None = None
    language: str | None = None
    details: dict[str, int] = field(default_factory=dict)
    meanings: dict[str, int] = field(default_factory=dict)

    @property
    def used(self) -> set[int | None]:
        return {self.word, self.translation, *self.details.values(), *self.meanings.values()}


def find_columns(
    header: Row | None, rows: Sequence[Row], language: str | None, notes: list[str]
) -> list[Columns]:
    """Return the columns of each list: there are several where lists stand side by side."""
    cells = filled_columns(rows)
    labels = {
        place: label for place, cell in enumerate(header.cells if header else ()) if (label := label_of(cell))
    }
    if header and len(header.filled) == 1:
        labels = {min(cells): label for label in labels.values()} if len(header.cells) == 1 else labels
    blocks = _blocks(header, cells)
    return [
        _columns(
            {place: cells[place] for place in block if place in cells},
            {place: labels[place] for place in block if place in labels},
            language,
            notes,
        )
        for block in blocks
        if any(place in cells for place in block)
    ]


def _blocks(header: Row | None, cells: Cells) -> list[list[int]]:
    places = list(range(max(max(cells) + 1, len(header.cells) if header else 0)))
    if header and len(header.filled) > 1:
        first = folded(header.filled[0]).rstrip(" 0123456789")
        starts = [
            place
            for place in places
            if header[place] and folded(header[place]).rstrip(" 0123456789") == first
        ]
        repeated = len(starts) > 1 and label_of(header.filled[0]) and len(header.filled) > len(starts)
        starts = starts if repeated else []
    else:
        texts = [place for place, column in cells.items() if _kind(column) is None]
        spoken = [clear_language(cells[place]) for place in texts[:40]]
        in_turn = len(texts) >= 4 and len(texts) % 2 == 0 and spoken[0] != spoken[1]
        in_turn = in_turn and all(
            language in (spoken[place % 2], None) for place, language in enumerate(spoken)
        )
        short = all(share(cells[place], lambda cell: cell.count(" ") < 3) > 0.7 for place in texts)
        starts = texts[::2] if in_turn and short and any(spoken[2:]) else []
    edges = [0, *starts[1:], len(places)]
    return [places[start:end] for start, end in pairwise(edges)]


def _kind(cells: Sequence[str]) -> str | None:
    """Return what a column holds, if its cells show that it is not words."""

    def mostly(pattern: str) -> bool:
        return (
            share(
                cells[:60],
                lambda cell: re.fullmatch(pattern, folded(cell).strip("().")) or not cell.strip("-–"),
            )
            > 0.8
        )

    if share(cells, _NUMBER.fullmatch) > 0.8:
        return "number"
    if share(cells, _ASIDE.fullmatch) > 0.8:
        return "other"
    if share(cells[:60], lambda cell: normal(cell) in _ARTICLES) > 0.8:
        return "article"
    if mostly("|".join(GENDERS.values())):
        return "gender"
    if mostly("|".join(PARTS.values())):
        return "part"
    sample = cells[:SAMPLE]
    return "topic" if len(sample) >= 6 and len(set(sample)) <= len(sample) / 3 else None


def _columns(cells: Cells, labels: dict[int, Label], language: str | None, notes: list[str]) -> Columns:
    kinds = {
        place: labels[place].role if place in labels else _kind(column) for place, column in cells.items()
    }
    if len(cells) < 3:
        # With no third column, "le, the" is a word and its translation.
        kinds |= {
            p: None
            for p, kind in kinds.items()
            if kind == "article" and len(set(cells[p])) == len(cells[p]) > 1
        }
    details = {role: place for place, role in reversed(kinds.items()) if role in _DETAILS}
    texts = [place for place, kind in kinds.items() if kind not in (*_DETAILS, "number", "other")]
    if not texts:
        # In a list that repeats itself, the words and translations look like topics.
        texts = [place for place, kind in kinds.items() if kind == "topic" and place not in labels]
    most = max((len(cells[place]) for place in texts), default=0)
    while len(texts) > 2 and texts[0] not in labels and len(cells[texts[0]]) < most / 3:
        details.setdefault("topic", texts.pop(0))
    texts = texts or list(cells)
    word = _word_column(texts, cells, labels, language, notes)
    columns = Columns(word, language=labels[word].language if word in labels else None)
    columns.translation = _translation_column(
        [place for place in texts if place != word], cells, labels, word, kinds
    )
    columns.details = {
        role: place for role, place in details.items() if place not in (word, columns.translation)
    }
    notes += _guesses(columns, cells, labels)
    for place in texts:
        if place != word and place in labels and (other := labels[place].language):
            columns.meanings.setdefault(other, place)
    return columns


def _guesses(columns: Columns, cells: Cells, labels: dict[int, Label]) -> Iterator[str]:
    """Yield a note for each column with no heading whose use may come as a surprise."""
    topic, translation = columns.details.get("topic"), columns.translation
    if topic is not None and topic not in labels:
        note = _("Column {column} (“{text}”) was read as the topics.")
        yield note.format(column=topic + 1, text=quoted(cells[topic][0]))
    if translation is not None and translation not in labels:
        language = clear_language(cells[translation])
        if language and language == clear_language(cells[columns.word]):
            note = _(
                "Column {column} (“{text}”) was read as translations, but is in the words’ own language."
            )
            yield note.format(column=translation + 1, text=quoted(cells[translation][0]))


def _word_column(
    texts: list[int], cells: Cells, labels: dict[int, Label], language: str | None, notes: list[str]
) -> int:
    wanted = [place for place, label in labels.items() if language and label.language == language]
    named = [
        place for place, label in labels.items() if label.role == "word" and not (language and label.language)
    ]
    as_word = [place for place in wanted if labels[place].role != "translation"]
    for place in [*as_word, *named, *wanted][:1]:
        if place not in cells:
            raise FileError(
                _("Column {column} should hold the words, but it is empty. Fill it in.").format(
                    column=place + 1
                )
            )
        return place
    free = [
        place
        for place in texts
        if place not in labels or labels[place].role not in ("translation", "definition")
    ]
    if language:
        free = [place for place in free if place not in labels or not labels[place].language]
    if not free:
        raise _no_word_column(labels, language)
    if language is None or len(free) == 1:
        return free[0]
    signs = {place: evidence(cells[place])[language] for place in free[:6]}
    best = max(signs, key=lambda place: signs[place])
    spoken = clear_language(cells[best])
    other_first = clear_language(cells[free[0]]) not in (language, None)
    if spoken == language and signs[best] > 2 * signs[free[0]] and (other_first or len(free) == 2):
        note = _(
            "The words were taken from column {column} (“{text}”), which is in the language “{language}”."
        )
        notes.append(note.format(column=best + 1, text=quoted(cells[best][0]), language=language))
        return best
    return free[0]


def _no_word_column(labels: dict[int, Label], language: str | None) -> FileError:
    found = dict.fromkeys(label.language for label in labels.values() if label.language)
    if language and found:
        message = _(
            "No column is in the language “{language}”. The headings name: {found}. Choose one of those."
        )
    else:
        message = _("There are translations, but no column of words. Add a column with the heading “Word”.")
    return FileError(message.format(language=language, found=", ".join(found)))


def _translation_column(
    others: list[int], cells: Cells, labels: dict[int, Label], word: int, kinds: dict[int, str | None]
) -> int | None:
    def rank(place: int) -> tuple[int, bool]:
        if (label := labels.get(place)) is None:
            # "der Hund, die Hunde, dog": another form of the word is not its translation.
            return 5, own is not None and clear_language(cells[place]) == own
        order = {"translation": 0, "definition": 3, "back": 3}.get(label.role, 1 if label.language else 4)
        return order, label.language != voice().language

    if others:
        own = clear_language(cells[word]) if len(others) > 1 else None
        return min(others[:20], key=rank)
    # Numbers after the words are their meanings: "vingt, 20". Before them, they may number the rows.
    for place, kind in kinds.items():
        numbers = [int(cell) for cell in cells[place][:SAMPLE] if cell.isdecimal() and len(cell) < 10]
        if kind == "number" and place != word and (place > word or not counts_up(numbers)):
            return place
    return None
