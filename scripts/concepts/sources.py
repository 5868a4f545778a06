"""Reads the concepts as they are written in `sources/concepts/`.

A line `@ topic part-of-speech` opens a section. Each line after it is one concept:

    2 bat#sport|la batte|el bate|der Schläger,Keule|baseball ball hit wood

That is its level (1 to 4 for A1 to B2), its word and synonyms in the four languages, and its associations,
strongest first. Its key is its English word, with a `#tag` if another concept has that word too. An
association is a key or an English synonym, with `_` for a space.

Under `@ pack`, the packs give the level, the topic and the words, so a line holds only what they lack:

    dog|synonyms in English|in French|in Spanish|in German|associations

Under `@ traits`, a line `key|words` lists things that are true of a concept that is written elsewhere. They
do not come to mind first, so they are weaker links than its associations.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tendice_edu.words.builtin import LEVELS, pack_rows
from tendice_edu.words.concepts import CEFR_LEVELS
from tendice_edu.words.languages.text import WORD_LANGUAGES

SOURCES = Path(__file__).parent.parent / "sources" / "concepts"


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


def read_sources(folder: Path = SOURCES) -> list[Source]:
    """Return the concepts, easiest first, with every association turned into a key."""
    found: dict[str, Source] = {}
    additions = []
    for where, section, fields in _lines(folder):
        if section == ["traits"]:
            additions.append((where, *fields))
            continue
        if len(fields) != (6 if section == ["pack"] else 5):
            raise SourceError(f"{where}: the line has {len(fields)} fields")
        source = _pack_concept(fields) if section == ["pack"] else _concept(section, fields)
        if found.setdefault(source.key, source) is not source:
            raise SourceError(f"{where}: “{source.key}” is written twice")
    keys = _keys_by_name(list(found.values()))
    for where, name, traits in additions:
        if name not in keys:
            raise SourceError(f"{where}: “{name}” is not a concept")
        found[keys[name]].traits += _names(traits)
    if (
        unknown := {name for source in found.values() for name in source.associations + source.traits}
        - keys.keys()
    ):
        raise SourceError(f"These associations are not concepts: {', '.join(sorted(unknown))}")
    for source in found.values():
        targets = dict.fromkeys(keys[name] for name in source.associations)
        source.associations = [key for key in targets if key != source.key]
        traits = dict.fromkeys(keys[name] for name in source.traits)
        source.traits = [key for key in traits if key != source.key and key not in targets]
        source.cells["en"] = list(dict.fromkeys(word.split("#")[0] for word in source.cells["en"]))
    return sorted(found.values(), key=lambda source: (source.level, source.key))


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
    return Source(cells["en"][0], CEFR_LEVELS[int(level) - 1], part, topic, cells, _names(fields[4]))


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
