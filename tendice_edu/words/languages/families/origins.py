"""The ways in which a word could have been built from shorter ones, judged by its spelling alone."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from tendice_edu.words.languages.families.affixes import Affixes

SHORTEST_STEM = 3
IsWord = Callable[[str], bool]


class Origin(NamedTuple):
    """A word that another may come from. `rest` is the affix, or the other part of a compound."""

    base: str
    way: Literal["suffix", "prefix", "both", "compound"]
    rest: str
    clear: bool = False


def origins(word: str, affixes: Affixes, is_word: IsWord) -> Iterator[Origin]:
    """Yield every reading of a folded word as a known word with affixes, or as two known words."""
    yield from _suffixed(word, affixes, is_word)
    for cut in range(1, len(word) - SHORTEST_STEM + 1):
        head, tail = word[:cut], word[cut:]
        if head in affixes.clear_prefixes or head in affixes.vague_prefixes:
            if is_word(tail):
                yield Origin(tail, "prefix", head, head in affixes.clear_prefixes)
            for origin in _suffixed(tail, affixes, is_word):
                yield Origin(origin.base, "both", head)
        if cut >= SHORTEST_STEM and tail not in affixes.clear_suffixes and is_word(tail):
            for first in first_parts(head, affixes, is_word):
                yield Origin(first, "compound", tail, first == head)
                yield Origin(tail, "compound", first, first == head)


def first_parts(head: str, affixes: Affixes, is_word: IsWord) -> list[str]:
    """Return the words that the start of a compound can stand for: "geburts" gives "geburt"."""
    spellings = {head.removesuffix(joint) for joint in affixes.joints}
    spellings |= {head + ending for ending in affixes.dropped}
    return sorted(word for word in spellings if len(word) >= SHORTEST_STEM and is_word(word))


def _suffixed(word: str, affixes: Affixes, is_word: IsWord) -> Iterator[Origin]:
    for cut in range(SHORTEST_STEM - 1, len(word)):
        stem, suffix = word[:cut], word[cut:]
        clear = suffix in affixes.clear_suffixes
        if clear or suffix in affixes.vague_suffixes:
            for spelling in (stem, *_with_other_vowel(stem, affixes)):
                for base in _bases(spelling, affixes):
                    if base != word and SHORTEST_STEM <= len(base) <= len(word) and is_word(base):
                        yield Origin(
                            base, "suffix", suffix, clear and cut >= SHORTEST_STEM and spelling == stem
                        )


def _with_other_vowel(stem: str, affixes: Affixes) -> list[str]:
    start = stem.rstrip("bcdfghjklmnpqrstvwxz")
    return [
        start.removesuffix(new) + old + stem[len(start) :]
        for new, old in affixes.vowel_changes
        if start.endswith(new) and start != stem
    ]


def _bases(stem: str, affixes: Affixes) -> list[str]:
    stems = {stem} | {stem.removesuffix(new) + old for new, old in affixes.respellings if stem.endswith(new)}
    if stem[-1] == stem[-2]:
        stems.add(stem[:-1])
    return sorted({plain + ending for plain in stems for ending in affixes.endings})
