"""Turning rows into entries, with a note on each one that is left out or looks wrong."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tendice_edu.locales import _, ngettext
from tendice_edu.spreadsheets.cells import doubts
from tendice_edu.spreadsheets.sheet import Row, quoted
from tendice_edu.words.concepts import look_up
from tendice_edu.words.languages.families.kinship import may_be_plural
from tendice_edu.words.languages.text import folded, gender_from_article, normal, split_article
from tendice_edu.words.lists.columns import GENDERS, PARTS, Columns
from tendice_edu.words.wordlist import Entry

MAX_WORD_LENGTH = 100

Numbered = tuple[int, Entry]

_GENDER_MARK = re.compile(r"\((?:n\.? ?(?=[mf]))?([mfn])\.?(?: ?pl\.?)?\)$")
# German "die" stands before every plural too.
_UNTELLING_ARTICLES = {"fr": ("l'", "de l'", "les", "des"), "de": ("die", "ein")}
# A spreadsheet in these languages stores the word for "true" or "false" as a truth value.
_TRUTHS = {"fr": ("vrai", "faux"), "es": ("verdadero", "falso"), "de": ("wahr", "falsch")}


def entries_in(
    rows: Sequence[Row],
    lists: Sequence[Columns],
    topics: Sequence[str | None],
    language: str,
    notes: list[str],
) -> Iterator[Numbered]:
    has_words = [any(row[columns.word] for columns in lists) for row in rows]
    for columns in lists:
        topic = None
        for row, heading, has_word in zip(rows, topics, has_words, strict=True):
            # A topic is often written once, beside its first word.
            topic = row[columns.details.get("topic")] or heading or topic
            if not has_word or (not row[columns.word] and row[columns.translation]):
                notes.append(_no_word(row))
            elif row[columns.word]:
                entry = _entry(row, columns, topic, language)
                if problem := _problem(row.number, entry.word):
                    notes.append(problem)
                    continue
                notes += doubts(row.number, entry.word) + doubts(row.number, entry.translation or "")
                yield row.number, entry


def _no_word(row: Row) -> str:
    return row.note(_("Row {row} (“{text}”) has no word, so it was left out."))


def is_blank(word: str) -> bool:
    return not word.strip(" .,:;/?…_–—-")


def _problem(number: int, word: str) -> str | None:
    """Return why this cannot stand on a die, or None if it can."""
    if is_blank(word):
        return _no_word(Row(number, (word,)))
    if len(word) > MAX_WORD_LENGTH:
        note = _("Row {row} (“{text}”) is longer than {most} letters, so it was left out.")
        return note.format(row=number, text=quoted(word), most=MAX_WORD_LENGTH)
    return None


def _entry(row: Row, columns: Columns, topic: str | None, language: str) -> Entry:
    word, translation = row[columns.word], row[columns.translation]
    details = {role: row[place] for role, place in columns.details.items()}
    if word == translation and word in ("true", "false") and language in _TRUTHS:
        word = _TRUTHS[language][word == "false"]
    article = details.get("article") or details.get("gender", "")
    if article and split_article(f"{article} x", language)[1] == "x" and not split_article(word, language)[0]:
        word = (article + ("" if normal(article).endswith("'") else " ") + word).strip()
    return Entry(
        word,
        translation=translation or None,
        topic=topic,
        gender=_matching(GENDERS, details.get("gender")) or gender_of(word, language),
        part_of_speech=_matching(PARTS, details.get("part")),
        meanings={other: row[place] for other, place in columns.meanings.items() if row[place]},
    )


def _matching(patterns: dict[str, str], cell: str | None) -> str | None:
    if not cell:
        return None
    return next(
        (name for name, pattern in patterns.items() if re.fullmatch(pattern, folded(cell).strip("()."))), None
    )


def gender_of(word: str, language: str) -> str | None:
    """Return the gender that the word's article or a closing "(f)" shows, or else the one that is known."""
    mark = _GENDER_MARK.search(word)
    if mark and (mark[1] != "n" or language == "de"):
        return mark[1]
    article, noun = split_article(word, language)
    if normal(article) not in _UNTELLING_ARTICLES.get(language, ()):
        return gender_from_article(word, language)
    nouns = [sense for sense in look_up(word, language) if sense.part_of_speech == "noun"]
    if normal(article) == "die":
        if known := next((sense for sense in nouns if normal(sense.word(language)) == normal(word)), None):
            return known.gender(language)
        # The lexicons list "Lehrerin" as a form of "Lehrer", but no plural ends in "in".
        return "f" if noun.endswith("in") or not (nouns or may_be_plural(normal(noun), language)) else None
    genders = {sense.gender(language) for sense in nouns if normal(sense.bare(language)) == normal(noun)}
    return genders.pop() if len(genders) == 1 else None


def without_repeats(entries: Iterable[Numbered], notes: list[str]) -> list[Numbered]:
    """Keep the first of each word. "essen" and "Essen" are two words when their translations differ."""
    kept: list[Numbered] = []
    places: dict[str, list[int]] = {}
    for number, entry in entries:
        alike = places.setdefault(normal(entry.word), [])
        place = next((place for place in alike[:8] if is_repeat(kept[place][1], entry)), None)
        if place is None:
            alike.append(len(kept))
            kept.append((number, entry))
            continue
        first_number, first = kept[place]
        if entry.translation and not first.translation:
            kept[place] = first_number, replace(first, translation=entry.translation)
        text = " – ".join(filter(None, (entry.word, entry.translation)))
        note = _("Row {row} (“{text}”) is a duplicate of row {first}, so it was left out.")
        notes.append(note.format(row=number, text=quoted(text), first=first_number))
    return kept


def is_repeat(first: Entry, second: Entry) -> bool:
    if [*map(str.isupper, first.word)] == [*map(str.isupper, second.word)]:
        return True
    return (
        not first.translation
        or not second.translation
        or normal(first.translation) == normal(second.translation)
    )


def missing_translations(entries: Sequence[Numbered]) -> list[str]:
    """Return a note on the few words that have no translation, since one may be a heading or half a line."""
    bare = [(number, entry) for number, entry in entries if not entry.translation]
    if len(bare) == len(entries):
        return []
    if len(bare) > 10:
        note = ngettext("{count} word has no translation.", "{count} words have no translation.", len(bare))
        return [note.format(count=len(bare))]
    note = _("Row {row} (“{text}”) has no translation. It was kept as a word.")
    return [note.format(row=number, text=quoted(entry.word)) for number, entry in bare]
