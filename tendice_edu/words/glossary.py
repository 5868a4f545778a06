"""What the words of a list stand for, in any language, and so their pictures and topics.

No picture is better than a wrong one, so a word whose sense is in doubt has none.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from tendice_edu.art.pictures import FOLDER, svg_of
from tendice_edu.caching import once
from tendice_edu.locales import N_
from tendice_edu.words.concepts import CEFR_LEVELS, Concept, look_up
from tendice_edu.words.languages.headwords import headword
from tendice_edu.words.languages.text import WORD_LANGUAGES, normal, split_article, word_key
from tendice_edu.words.wordlist import Entry

TOPICS = {
    "animals": N_("animals"),
    "food": N_("food and drink"),
    "nature": N_("nature and weather"),
    "body": N_("the body and health"),
    "clothes": N_("things to wear"),
    "things": N_("everyday things"),
    "people": N_("people and characters"),
    "feelings": N_("feelings and signs"),
    "places": N_("places"),
    "transport": N_("getting about"),
    "school": N_("school"),
    "colours": N_("colours"),
    "free time": N_("sport, music and fun"),
}
_SAMPLE = 40
# A learner's list means the everyday sense, if every other is this many levels harder.
_FAR_HARDER = 2


class _Label(NamedTuple):
    topic: str = ""
    code: str = ""
    on_paper: str = ""


@once
def _labels() -> dict[str, _Label]:
    lines = (FOLDER / "concepts.tsv").read_text(encoding="utf-8").splitlines()[1:]
    return {key: _Label(*rest) for key, *rest in (line.split("\t") for line in lines)}


def topic_of(sense: Concept) -> str | None:
    """Return a key of `TOPICS`, where the concept has one."""
    return _labels().get(sense.key, _Label()).topic or None


class Glossary:
    """The senses of words in `language`. The list's `entries` show what language its translations are in."""

    def __init__(self, language: str, entries: Iterable[Entry] = ()) -> None:
        self.language = language
        unnamed = (e.translation for e in entries if e.translation not in e.meanings.values())
        self._translated_into = _language_of(list(islice(filter(None, unnamed), _SAMPLE)), language)

    def senses(self, entry: Entry) -> tuple[Concept, ...]:
        """Return the concepts that agree with the word and with all its meanings, likeliest first."""
        meanings = {self._translated_into: entry.translation, **entry.meanings}
        known = tuple((code, text) for code, text in meanings.items() if code in WORD_LANGUAGES and text)
        return _senses(entry, self.language, known)

    def _label(self, entry: Entry) -> _Label:
        labels = [_labels().get(sense.key, _Label()) for sense in self.senses(entry)]
        return labels[0] if len({label.code for label in labels}) == 1 else _Label()

    def picture(self, entry: Entry) -> str | None:
        """Return the code of the picture. Words that are alike, as "ball" and "football", share one."""
        return self._label(entry).code or None

    def outline(self, entry: Entry) -> str | None:
        """Return the picture as SVG for paper. One that needs its colour, such as a flag, is left off."""
        label = self._label(entry)
        return svg_of(label.code, outline=True) if label.on_paper else None


def _language_of(translations: list[str], other_than: str) -> str:
    """Polish "pies" is a dog, so a translation is read only in a language that most of the list is in."""
    counts = {
        code: sum(bool(_named_by(text, code)) for text in translations)
        for code in WORD_LANGUAGES
        if code != other_than
    }
    best = max(counts, key=counts.__getitem__)
    return best if 2 * counts[best] > len(translations) else ""


def _named_by(meaning: str, language: str) -> list[Concept]:
    """Read a meaning as a textbook writes it: "to watch, to look (at)"."""
    parts = re.split("[,;/]", re.sub(r"\(.*?\)", "", meaning))
    return [sense for part in parts for sense in _spelt(part.strip(), language)]


def _spelt(word: str, language: str) -> list[Concept]:
    """An article asks for a noun, and "to" for a verb. An inflection counts only as a noun's plural."""
    article, key = normal(split_article(word, language)[0]), word_key(word, language)
    return [
        sense
        for sense in look_up(word, language)
        if (sense.part_of_speech == "verb" if article == "to" else sense.is_thing or not article)
        and any(
            key == (name := word_key(each, language)) or (sense.is_thing and _is_plural(key, name))
            for each in sense.words(language)
        )
    ]


def _is_plural(word: str, of: str) -> bool:
    return word in (f"{of}s", f"{of}x", f"{of}es", f"{of}n", f"{of}en", f"{of[:-1]}ies")


@lru_cache(maxsize=8192)
def _senses(entry: Entry, language: str, meanings: tuple[tuple[str, str], ...]) -> tuple[Concept, ...]:
    word = headword(entry.word, language).spoken
    own = _spelt(entry.word, language) or _spelt(word, language)
    if exact := [sense for sense in own if sense.meanings(language) == entry.meanings]:
        return tuple(exact)
    said = [found for code, text in meanings if code != language and (found := _named_by(text, code))]
    first, *others = [own, *said] if own or not said else said
    senses = [sense for sense in dict.fromkeys(first) if all(sense in other for other in others)]
    if entry.gender or entry.part_of_speech == "noun":
        senses = [sense for sense in senses if sense.is_thing]
    elif entry.part_of_speech in ("verb", "adjective"):
        senses = [sense for sense in senses if sense.part_of_speech == entry.part_of_speech]
    if own and entry.gender and not said:
        # "le tour" is not "la tour".
        senses = [sense for sense in senses if not _has_other_gender(sense, entry, language)]
    # A concept's usual word comes before another's synonym.
    names = [(language, word)] if own else meanings
    usual = [s for s in senses if any(word_key(s.word(c), c) == word_key(text, c) for c, text in names)]
    levels = {sense: CEFR_LEVELS.index(sense.level) for sense in usual or senses}
    return tuple(sense for sense, level in levels.items() if level - min(levels.values()) < _FAR_HARDER)


def _has_other_gender(sense: Concept, entry: Entry, language: str) -> bool:
    is_usual = word_key(sense.word(language), language) == normal(headword(entry.word, language).plain)
    return is_usual and sense.gender(language) not in (None, entry.gender)
