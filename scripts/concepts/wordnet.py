"""How WordNet relates one English word to another."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from simplemma import lemmatize

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_POINTERS = {
    **{"@": "broader", "@i": "broader", "~": "narrower", "!": "opposite"},
    **dict.fromkeys(("&", "^", "=", "+", "\\", "$", "*", ">"), "related"),
    **dict.fromkeys(("#p", "#m", "#s", "%p", "%m", "%s"), "part"),
}
RELATIONS = ("synonym", "defined by", "example", *dict.fromkeys(_POINTERS.values()))
_SENSES = 4


class Synset(NamedTuple):
    words: list[str]
    pointers: list[tuple[str, str]]
    gloss: str


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.synsets: dict[str, Synset] = {}
        self.senses: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for part, name in _FILES.items():
            for line in _lines(folder / f"data.{name}"):
                self.synsets[part + line[:8]] = _synset(line)
            for line in _lines(folder / f"index.{name}"):
                word, _, count, pointers, *rest = line.split()
                # A part of speech that WordNet's corpus never shows is a rare one.
                weight = 1.0 if int(rest[int(pointers) + 1]) else 0.5
                offsets = rest[-int(count) :][:_SENSES]
                self.senses[word.replace("_", " ")] += [
                    (part + offset, weight / rank) for rank, offset in enumerate(offsets, 1)
                ]

    def relatives(self, word: str) -> Iterator[tuple[str, str, float]]:
        """Yield a relation, the other word, and a weight that is 1 for the word's commonest sense."""
        for name, weight in self.senses.get(word.lower(), ()):
            synset = self.synsets[name]
            yield from (("synonym", other, weight) for other in synset.words)
            for relation, target in synset.pointers:
                yield from ((relation, other, weight) for other in self.synsets[target].words)
            definition, _, examples = synset.gloss.partition('"')
            for relation, text in (("defined by", definition), ("example", examples)):
                tokens = re.findall("[a-z]+", text.lower())
                yield from ((relation, lemmatize(token, lang="en").lower(), weight) for token in tokens)

    def matrices(self, words: list[str], targets: list[str]) -> list[np.ndarray]:
        """Return a matrix for each relation, with a row for each word and a column for each target."""
        columns = defaultdict(list)
        for column, target in enumerate(targets):
            columns[target.lower()].append(column)
        found = {relation: np.zeros((len(words), len(targets)), np.float16) for relation in RELATIONS}
        for row, word in enumerate(words):
            for relation, other, weight in self.relatives(word):
                for column in columns.get(other, ()):
                    found[relation][row, column] = max(found[relation][row, column], weight)
        return list(found.values())


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith(" ")]


def _synset(line: str) -> Synset:
    fields, _, gloss = line.partition(" | ")
    cells = fields.split()
    end = 4 + 2 * int(cells[3], 16)
    words = [cell.split("(")[0].replace("_", " ").lower() for cell in cells[4:end:2]]
    pointers = [cells[start : start + 3] for start in range(end + 1, end + 1 + 4 * int(cells[end]), 4)]
    named = [(_POINTERS[kind], part + offset) for kind, offset, part in pointers if kind in _POINTERS]
    return Synset(words, named, gloss)
