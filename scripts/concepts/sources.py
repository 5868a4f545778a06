"""Reads the concepts as they are written in `sources/concepts/`.

A line `@ topic part-of-speech` opens a section. Each line after it is one concept:

    2 bat#sport|la batte|el bate|der Schläger,Keule|baseball ball hit wood

That is its level (1 to 4 for A1 to B2), its word and synonyms in the four languages, and its associations,
strongest first. Its key is its English word, with a `#tag` if another concept has that word too. An
association is a key or an English synonym, with `_` for a space.

Under `@ pack`, the packs give the level, the topic and the words, so a line holds only what they lack:

    dog|synonyms in English|in French|in Spanish|in German|associations

Three kinds of section add to a concept that is written elsewhere, in lines `key|words`:

    @ traits       things that are true of it, but do not come to mind first
    @ scenes       words of the packs that plainly go with it, in no order
    @ responses    what people say first on hearing it, strongest first. These serve only for guessing.

Under `@ categories`, a line `place|words` lists concepts that `td.guess` counts as such. A name under the
topic `characters`, `brands`, `places` or `titles` needs no such line.

Under `@ outlying`, a line `en|fr|es|de|responses` has words that are no concept, and what they bring to mind.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tendice_edu.words.builtin import LEVELS, pack_rows
from tendice_edu.words.concepts import CEFR_LEVELS
from tendice_edu.words.languages.text import WORD_LANGUAGES

SOURCES = Path(__file__).parent.parent / "sources" / "concepts"
_ADDED = ("traits", "scenes", "responses")
_FIELDS = {"pack": 6, "categories": 2, **dict.fromkeys(_ADDED, 2)}
_CATEGORY_OF_TOPIC = {"characters": "name", "brands": "name", "places": "place", "titles": "title"}


class SourceError(Exception):
    """A fault in the written concepts."""


@dataclass
class Source:
    key: str
    level: str
    part: str
    topic: str
    cells: dict[str, list[str]]
    associations: list[str]
    traits: list[str] = field(default_factory=list)
    scenes: list[str] = field(default_factory=list)
    responses: list[str] = field(default_factory=list)
    categories: set[str] = field(default_factory=set)


def read_sources(folder: Path = SOURCES) -> list[Source]:
    """Return the concepts, easiest first, with every association turned into a key."""
    found: dict[str, Source] = {}
    additions = []
    for where, section, fields in _lines(folder):
        if len(fields) != _FIELDS.get(section[0], 5):
            raise SourceError(f"{where}: the line has {len(fields)} fields")
        if section[0] in (*_ADDED, "categories"):
            additions.append((where, section[0], *fields))
        elif section != ["outlying"]:
            source = _pack_concept(fields) if section == ["pack"] else _concept(section, fields)
            if found.setdefault(source.key, source) is not source:
                raise SourceError(f"{where}: “{source.key}” is written twice")
    keys = _keys_by_name(list(found.values()))
    for where, kind, name, words in additions:
        if kind == "categories":
            for key in _keys(_names(words), keys, where):
                found[key].categories.add(name)
        else:
            (key,) = _keys([name.replace("_", " ")], keys, where)
            getattr(found[key], kind).extend(_names(words))
    for source in found.values():
        taken = {source.key}
        source.responses = [key for key in _keys(source.responses, keys, source.key) if key not in taken]
        # Each link is kept once, under the strongest kind that lists it.
        for kind in ("associations", "scenes", "traits"):
            linked = _keys(getattr(source, kind), keys, source.key)
            setattr(source, kind, [key for key in linked if key not in taken])
            taken.update(linked)
        source.cells["en"] = list(dict.fromkeys(word.split("#")[0] for word in source.cells["en"]))
    return sorted(found.values(), key=lambda source: (source.level, source.key))


def read_outlying(sources: list[Source], folder: Path = SOURCES) -> dict[str, dict[str, list[str]]]:
    """Return, for each language, the written words that are no concept, with the keys that they lead to."""
    keys = _keys_by_name(sources)
    found: dict[str, dict[str, list[str]]] = {language: {} for language in WORD_LANGUAGES}
    for where, section, (*cells, responses) in _lines(folder):
        if section == ["outlying"]:
            for language, cell in zip(WORD_LANGUAGES, cells, strict=True):
                found[language] |= dict.fromkeys(_words(cell.lower()), _keys(_names(responses), keys, where))
    return found


def _keys(names: list[str], keys: dict[str, str], where: str) -> list[str]:
    if unknown := [name for name in names if name not in keys]:
        raise SourceError(f"{where}: these are not concepts: {', '.join(unknown)}")
    return list(dict.fromkeys(keys[name] for name in names))


def _lines(folder: Path) -> Iterator[tuple[str, list[str], list[str]]]:
    for path in sorted(folder.glob("*.txt")):
        section: list[str] = []
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if line.startswith("@"):
                section = line.split()[1:]
            elif line and not line.startswith("#"):
                yield f"{path.name}:{number}", section, line.replace("'", "’").split("|")


def _concept(section: list[str], fields: list[str]) -> Source:
    topic, part = section
    level, english = fields[0].split(" ", 1)
    cells = dict(zip(WORD_LANGUAGES, map(_words, [english, *fields[1:4]]), strict=True))
    source = Source(cells["en"][0], CEFR_LEVELS[int(level) - 1], part, topic, cells, _names(fields[4]))
    if part == "name" and topic in _CATEGORY_OF_TOPIC:
        source.categories.add(_CATEGORY_OF_TOPIC[topic])
    return source


def _pack_concept(fields: list[str]) -> Source:
    key, *synonyms, associations = fields
    for level in LEVELS:
        for row in pack_rows(level):
            if row["en"] == key:
                cells = {
                    language: list(dict.fromkeys([row[language], *_words(more)]))
                    for language, more in zip(WORD_LANGUAGES, synonyms, strict=True)
                }
                return Source(key, level, row["part"], row["topic"], cells, _names(associations))
    raise SourceError(f"“{key}” is in no pack")


def _keys_by_name(sources: list[Source]) -> dict[str, str]:
    synonyms = {word: source.key for source in reversed(sources) for word in source.cells["en"]}
    return synonyms | {source.key: source.key for source in sources}


def _words(cell: str) -> list[str]:
    return [word for word in re.split(r" *, *", cell.strip()) if word]


def _names(cell: str) -> list[str]:
    return [name.replace("_", " ") for name in cell.split()]
