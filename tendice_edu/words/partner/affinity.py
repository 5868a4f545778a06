"""How strongly a word points to each concept: the written links, blended with open data at build time.

These figures are for guessing. They are too loose to justify an idea, which needs `knowledge.links`.
"""

import math
import zlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence

from tendice_edu.caching import once
from tendice_edu.words.concepts import CEFR_LEVELS, Concept, concepts, dictionary_forms, look_up, table_lines
from tendice_edu.words.languages.text import WORD_LANGUAGES, folded, normal, without_article
from tendice_edu.words.wordlist import Word, word_text

_lines = once(table_lines)

_STEPS = 4  # to each power of e, in a stored strength
# A word's first sense counts 1. Then come its other senses, and the concepts that it is only a synonym of.
_OTHER_SENSE = 0.6
_SYNONYM_SENSE = 0.3
# How strongly a word points to the very concepts that it is another word for, or that it is near to.
_ITSELF = 1.0
_NEAR = 0.6
_LONGEST_WORD = 48


def packed(strengths: dict[int, float]) -> str:
    """Write the concepts' numbers, grouped by strength: "9:4 17,12:250"."""
    groups = defaultdict(list)
    for number, strength in sorted(strengths.items()):
        groups[max(0, round(-_STEPS * math.log(strength)))].append(str(number))
    return ",".join(f"{step}:{' '.join(numbers)}" for step, numbers in sorted(groups.items()))


def unpacked(row: str, weight: float = 1, total: float = 1) -> dict[Concept, float]:
    """Read what `packed` wrote, and scale it to a share of `weight` in `total`."""
    known, strengths = concepts(), {}
    for step, numbers in (group.split(":") for group in row.split(",") if group):
        strength = math.exp(-int(step) / _STEPS) * weight / total
        for number in numbers.split():
            strengths[known[int(number)]] = strength
    return strengths


def _cut_to(row: str, wanted: Sequence[Concept]) -> str:
    """Return the row with only these concepts. Searching it is much quicker than reading it all."""
    spaced = row.replace(":", ": ").replace(",", " ,") + " "
    places = ((each.number, spaced.find(f" {each.number} ")) for each in wanted)
    return ",".join(
        f"{spaced[spaced.rfind(',', 0, at) + 1 : spaced.rfind(':', 0, at)]}:{n}"
        for n, at in places
        if at >= 0
    )


def add_to(totals: dict[Concept, float], more: Mapping[Concept, float]) -> None:
    """Few concepts are in both, so the rest are copied in one go."""
    sums = {known: totals[known] + more[known] for known in totals.keys() & more.keys()}
    totals.update(more)
    totals.update(sums)


def checksum(word: str) -> str:
    """The outlying words come from dictionaries for adults, so the tables hold only their checksums."""
    return f"{zlib.crc32(folded(word).encode()):08x}"


def _nearest(word: str, language: str) -> dict[Concept, float]:
    """Return the concepts nearest to a word that is outside the table."""
    if len(word) > _LONGEST_WORD:
        return {}
    lines = _lines(f"outlying-{language}")
    for form in (word, *dictionary_forms(word, language)):
        key = checksum(form) + "\t"
        place = bisect_left(lines, key)
        if place < len(lines) and lines[place].startswith(key):
            return unpacked(lines[place].removeprefix(key))
    return {}


def _weight(sense: Concept, first: Concept, is_usual_word: bool) -> float:
    if sense is first:
        return 1
    levels_above = max(0, CEFR_LEVELS.index(sense.level) - CEFR_LEVELS.index(first.level))
    return (_OTHER_SENSE if is_usual_word else _SYNONYM_SENSE) / (1 + levels_above / 2)


def affinities(word: Word, language: str, only: Sequence[Concept] = ()) -> dict[Concept, float]:
    """Return the concepts that a word brings to mind, with strengths that add up to about 1.

    It is quicker to ask for `only` a few, and then only their strengths can be relied on.
    """
    if language not in WORD_LANGUAGES:
        return {}
    text = word_text(word)
    bare = normal(without_article(text, language))
    # A pack means one sense of its word, but a learner sees only the word and may think of another.
    meant = list(dict.fromkeys([*look_up(word, language), *look_up(text, language)]))
    senses = {sense: _weight(sense, meant[0], normal(sense.bare(language)) == bare) for sense in meant}
    direct, senses = (_ITSELF, senses) if senses else (_NEAR, _nearest(bare, language))
    total = sum(senses.values())
    found: dict[Concept, float] = {}
    for sense, weight in senses.items():
        add_to(found, {sense: direct * weight / total})
        row = _lines("blended")[sense.number]
        add_to(found, unpacked(_cut_to(row, only) if only else row, weight, total))
    return found
