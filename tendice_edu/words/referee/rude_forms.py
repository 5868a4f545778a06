"""The built-in lists of unsuitable words, with every regular form of each.

The word families cannot give those forms, since dictionaries lack most slang.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from tendice_edu.caching import once
from tendice_edu.words.languages.text import folded, normal

LISTS = Path(__file__).parents[1] / "data" / "unsuitable"

# What a dictionary form ends in, and what may stand in its place. The first pattern that fits is used.
_ENDINGS = {
    ("en", "nouns"): {"(?<![aeiou])y": "ies ys", "(?<=[sxzh])": "es", "": "s z"},
    ("en", "adjectives"): {"y": "ier iest"},
    ("en", "verbs"): {
        "e": "es ed ing er ers",
        "(?<=[^aeiou][aeiou])([gmp])": r"\1s \1\1ed \1\1ing \1\1in \1\1er \1\1ers",
        "": "s es ed ing in er ers",
    },
    ("fr", "nouns"): {"": "s"},
    ("fr", "adjectives"): {"": "s e es"},
    ("fr", "verbs"): {"er": "e es ee ees ent ons ez ais ait aient ant era eras erai erez eront erais erait"},
    ("es", "nouns"): {"z": "ces", "(?<=[aeiou])": "s", "": "es"},
    ("es", "adjectives"): {"o": "a os as", "e": "es", "": "es"},
    ("es", "verbs"): {
        "gar": "go gas ga gamos gan gue gues guen gado gada gados gadas gando gaba garon garse garte gate",
        "ar": "o as a amos ais an e es en ado ada ados adas ando aba aban aste aron ara are aria arse arte",
        "er": "o es e emos eis en a as an iendo ia iste io ieron era ere erse erte",
    },
    ("de", "nouns"): {"in": "innen", "e": "en", "(?<=er)": "n s", "": "e en es s se"},
    ("de", "adjectives"): {"": "e em en er es"},
    ("de", "verbs"): {"en": "- e st t te ten test end"},
}
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_WORD = re.compile(r"[^\W_]+|[^\w\s\x00-\u2bff]")
# One doubled letter makes another word, as in "moose" and "rapper", unless it ends a long one.
_DRAWN_OUT = re.compile(r"(.)\1\1|...([^esn])\2$")
_REPEATS = re.compile(r"(.)\1+")


def forms(entry: str, language: str, section: str) -> set[str]:
    """Return an entry and its inflections, without accents."""
    found = set()
    for spelling in {folded(entry), folded(normal(entry).translate(_SPELT_OUT))}:
        rules = _ENDINGS.get((language, section), {}).items()
        fitting = ((match, new) for old, new in rules if (match := re.search(f"{old}$", spelling)))
        match, endings = next(fitting, (None, ""))
        found.add(spelling)
        if match:
            found |= {spelling[: match.start()] + match.expand(end.strip("-")) for end in endings.split()}
    return found


def skeleton(word: str) -> str:
    return _REPEATS.sub(r"\1", word)


class Forms:
    """Words and phrases without accents, and the words that are `harmless` though they look like one."""

    def __init__(self, spellings: Iterable[str], harmless: Iterable[str] = ()) -> None:
        self.harmless = frozenset(" ".join(_WORD.findall(normal(entry))) for entry in harmless)
        self.phrases: set[str] = set()
        self._words: dict[str, list[str]] = defaultdict(list)
        compounds = []
        for spelling in spellings:
            if "*" in spelling:
                compounds.append(".*".join(map(_stretched, spelling.split("*"))))
            elif words := _WORD.findall(spelling):
                self._words[skeleton("".join(words))].append("".join(words))
                if len(words) > 1:
                    self.phrases.add(" ".join(words))
        self._compound = re.compile("|".join(compounds) or "(?!)")

    def __contains__(self, word: str) -> bool:
        """Letters may be drawn out, as in "baaad", or hidden, as in "b*d"."""
        if "*" in word:
            return any(map(re.compile(".".join(map(re.escape, word.split("*")))).fullmatch, self))
        listed = self._words.get(skeleton(word), ())
        if word in listed or self._compound.fullmatch(word):
            return True
        return bool(listed and _DRAWN_OUT.search(word)) and any(
            re.fullmatch(_stretched(form), word) for form in listed
        )

    def __iter__(self) -> Iterator[str]:
        return (form for listed in self._words.values() for form in listed)


def _stretched(form: str) -> str:
    runs = (run[0] for run in re.finditer(r"(.)\1*", form))
    return "".join(f"{re.escape(run[0])}{{{len(run)},}}+" for run in runs)


def sections(language: str) -> dict[str, list[str]]:
    _heading, *parts = re.split(r"\n\[(\w+)\]\n", (LISTS / f"{language}.txt").read_text(encoding="utf-8"))
    return {
        name: re.split(r", |\n", entries.strip())
        for name, entries in zip(parts[::2], parts[1::2], strict=True)
    }


@once
def built_in(language: str) -> Forms:
    listed = sections(language)
    harmless = listed.pop("harmless")
    entries = [(entry, section) for section, entries in listed.items() for entry in entries]
    spellings = {form for entry, section in entries for form in forms(entry, language, section)}
    # The plain root of a compound is a word too, which can be hidden behind stars.
    return Forms(spellings | {spelling.strip("*") for spelling in spellings}, harmless)
