"""Turning rows into entries, with a note on each one that is left out or looks wrong."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tendice_edu.locales import _, ngettext
from tendice_edu.spreadsheets.cells import harm
from tendice_edu.spreadsheets.sheet import Row, quoted
from tendice_edu.words.concepts import look_up
from tendice_edu.words.languages.families.kinship import may_be_plural
from tendice_edu.words.languages.headwords import headword
from tendice_edu.words.languages.text import ARTICLES, normal, split_article, with_article
from tendice_edu.words.lists.columns import WordCasting
from tendice_edu.words.lists.labels import GENDERS, PARTS, named_by
from tendice_edu.words.lists.outline import Outline
from tendice_edu.words.wordlist import Entry

MAX_WORD_LENGTH = 100

Numbered = tuple[int, Entry]

# "die Sonne, -n", "der Strand (¨-e)", "das Haus, die Häuser". Elsewhere, "-e" may be a feminine.
_PLURAL = re.compile(
    r"(?:, ?| \(| (?=[-¨]))(?:[Pp]l[.:] ?[-¨\w ]+|[-–—¨\"⸚=\u0308]+ ?(?:[-/()äöü¨ensrx]|au|ar|or"
    r"|, -){0,9})\)?$"
)
_GERMAN_PLURAL = re.compile(
    r"^(d(?:er|ie|as) (\w)\w+)(?:, | \(| / )(?:(?:die )?(?:\2|[ÄÖÜ])\w+(?<!in)|e?n|er?|s)\)?$"
)
_ROMANCE = ("fr", "es", "it", "pt", "ca")
# German "die" stands before every plural too.
_UNTELLING_ARTICLES = {"fr": ("l'", "de l'", "les", "des"), "de": ("die", "ein")}
# A spreadsheet in these languages stores the word for "true" or "false" as a truth value.
_TRUTHS = {"fr": ("vrai", "faux"), "es": ("verdadero", "falso"), "de": ("wahr", "falsch")}


def entries_in(
    outline: Outline, lists: Sequence[WordCasting], language: str, is_typed: bool, notes: list[str]
) -> tuple[Entry, ...]:
    entries = _without_repeats(_entries(outline, lists, language, is_typed, notes), notes)
    notes += _missing_translations(entries)
    return tuple(entry for _number, entry in entries)


def _entries(
    outline: Outline, lists: Sequence[WordCasting], language: str, is_typed: bool, notes: list[str]
) -> Iterator[Numbered]:
    has_words = [any(row[casting.word.place] for casting in lists) for row in outline.rows]
    for casting in lists:
        topic, meanings = None, casting.meanings
        for row, heading, has_word in zip(outline.rows, outline.topics, has_words, strict=True):
            topic = casting.cell(row, "topic") or heading or topic
            word, translation = row[casting.word.place], casting.cell(row, "translation")
            if len(word) > MAX_WORD_LENGTH:
                note = _("Row {row} (“{text}”) is longer than {most} letters, so it was left out.")
                notes.append(note.format(row=row.number, text=quoted(word), most=MAX_WORD_LENGTH))
            elif not is_blank(word):
                notes += harm(row.number, word) + harm(row.number, translation)
                word = _with_article(word, row, casting, language)
                gender = named_by(GENDERS, casting.cell(row, "gender")) or gender_of(word, language)
                part = named_by(PARTS, casting.cell(row, "part")) or part_of(word, language)
                known = {code: row[column.place] for code, column in meanings.items() if row[column.place]}
                word = word if is_typed else _without_plural(word, language)
                yield row.number, Entry(word, translation or None, topic, gender, part, known)
            elif word or translation or not has_word:
                notes.append(row.note(_("Row {row} (“{text}”) has no word, so it was left out.")))


def is_blank(word: str) -> bool:
    return not word.strip(" .,:;/?…_–—-")


def _with_article(word: str, row: Row, casting: WordCasting, language: str) -> str:
    if word in ("true", "false") and word == casting.cell(row, "translation") and language in _TRUTHS:
        return _TRUTHS[language][word == "false"]
    article = casting.cell(row, "article") or casting.cell(row, "gender")
    if language not in ARTICLES and "article" in casting.cast and article.strip("-–"):
        return with_article(article, word)
    is_missing = (
        article and split_article(f"{article} x", language)[1] == "x" and not split_article(word, language)[0]
    )
    return with_article(article, word) if is_missing else word


def _without_plural(word: str, language: str) -> str:
    if (mark := _PLURAL.search(word)) and mark.start():
        is_plural = language not in _ROMANCE or re.search(r"(?i)[sx]\)?$|pl", mark[0])
        return word[: mark.start()].rstrip(", ") if is_plural else word
    return _GERMAN_PLURAL.sub(r"\1", word) if language == "de" else word


def part_of(word: str, language: str) -> str | None:
    """Return the part of speech that a textbook's marks show: "chat (m)", "grand(e)", "se lever"."""
    if not re.search(r"[(/,.]|^(?:to|se|sich) |^s['’]|rse$", word):
        return None
    label, head = re.search(r"[( ](\w+)\.?\)$| (\w+)\.$", word), headword(word, language)
    if (part := named_by(PARTS, label[1] or label[2]) if label else None) or word.endswith(("?", "!")):
        return part
    is_reflexive = len(head.forms) > 1 and re.fullmatch(
        r"(?:se |sich |s['’]).*(?:[rn]|re)|.+rse", normal(head.plain)
    )
    if normal(head.article) == "to" or (is_reflexive and not head.articles):
        return "verb"
    if head.gender or head.articles:
        return "noun"
    if len(head.forms) == 2 and language in _ROMANCE and head.forms[0][:2] == head.forms[1][:2]:
        # "acteur/actrice" has two genders too.
        parts = {sense.part_of_speech for sense in look_up(head.plain, language)}
        return "noun" if parts == {"noun"} else "adjective"
    return None


def gender_of(word: str, language: str) -> str | None:
    """Return the gender that the word's article or marks show, or else the one that is known."""
    if word.isalpha():
        return None
    head = headword(word, language)
    if normal(head.article) not in _UNTELLING_ARTICLES.get(language, ()) or (
        head.gender and head.spoken != word
    ):
        return head.gender
    word = head.spoken
    article, noun = split_article(word, language)
    nouns = [sense for sense in look_up(word, language) if sense.part_of_speech == "noun"]
    if normal(article) == "die":
        if known := next((sense for sense in nouns if normal(sense.word(language)) == normal(word)), None):
            return known.gender(language)
        # The lexicons list "Lehrerin" as a form of "Lehrer", but no plural ends in "in".
        return "f" if noun.endswith("in") or not (nouns or may_be_plural(normal(noun), language)) else None
    genders = {sense.gender(language) for sense in nouns if normal(sense.bare(language)) == normal(noun)}
    return genders.pop() if len(genders) == 1 else None


def _without_repeats(entries: Iterable[Numbered], notes: list[str]) -> list[Numbered]:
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
            kept[place] = first_number, replace(first, translation=entry.translation, meanings=entry.meanings)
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


def _missing_translations(entries: Sequence[Numbered]) -> list[str]:
    """Return a note on the few words that have no translation, since one may be a heading or half a line."""
    bare = [(number, entry) for number, entry in entries if not entry.translation]
    if len(bare) == len(entries):
        return []
    if len(bare) > 10:
        note = ngettext("{count} word has no translation.", "{count} words have no translation.", len(bare))
        return [note.format(count=len(bare))]
    note = _("Row {row} (“{text}”) has no translation. It was kept as a word.")
    return [note.format(row=number, text=quoted(entry.word)) for number, entry in bare]
