"""What a dice word or a hint says about each concept, and what several say together."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from tendice_edu.words.affinity import affinities
from tendice_edu.words.knowledge import CEFR_LEVELS, Concept, links, look_up
from tendice_edu.words.wordlist import Entry

# These were chosen on benchmarks/guessing_cases.txt.
# A word adds log(1 + strength / _FLOOR), so two fair links beat one strong link.
_FLOOR = 0.0005
_HINT_WEIGHT = 1.2
_PER_LEVEL = 0.2
_ABOVE_THE_PACK = 0.5
# A word goes with a concept from this strength up, even if no link is written.
_CLEAR_LINK = 0.015

Word = str | Entry


@dataclass(frozen=True, slots=True)
class Clue:
    """`senses` are the concepts that the word can mean, and `strengths` those that it brings to mind."""

    text: str
    senses: tuple[Concept, ...]
    strengths: Mapping[Concept, float]
    weight: float

    def fits(self, idea: Concept) -> bool:
        written = any(sense is idea or idea in links(sense) for sense in self.senses)
        return written or self.strengths.get(idea, 0) >= _CLEAR_LINK

    def evidence(self, idea: Concept) -> float:
        return self.weight * math.log1p(self.strengths.get(idea, 0) / _FLOOR)


@lru_cache(maxsize=256)
def clue_from(word: Word, language: str, *, is_hint: bool = False) -> Clue:
    text = word.word if isinstance(word, Entry) else word
    return Clue(text, look_up(word, language), affinities(word, language), _HINT_WEIGHT if is_hint else 1)


def scores(clues: Iterable[Clue], level: str | None = None) -> dict[Concept, float]:
    """Return a score for each concept that any clue points to. Easy concepts start a little ahead."""
    found: dict[Concept, float] = defaultdict(float)
    for clue in clues:
        for idea in clue.strengths:
            found[idea] += clue.evidence(idea)
    handicaps = {name: _PER_LEVEL * place for place, name in enumerate(CEFR_LEVELS)}
    if level and level.upper() in CEFR_LEVELS:
        for name in CEFR_LEVELS[CEFR_LEVELS.index(level.upper()) + 1 :]:
            handicaps[name] += _ABOVE_THE_PACK
    return {idea: score - handicaps[idea.level] for idea, score in found.items()}
