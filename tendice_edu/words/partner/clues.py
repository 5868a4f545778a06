"""What a dice word or a hint says about each concept, and what several say together."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tendice_edu.words.concepts import CEFR_LEVELS, Concept, links, look_up
from tendice_edu.words.partner.affinity import add_to, affinities
from tendice_edu.words.wordlist import Word, word_text

# These were fitted to benchmarks/guessing_cases.txt and the odd lines of children_cases.tsv, and rounded.
# A word adds log(1 + strength / _FLOOR), so two fair links beat one strong link.
_FLOOR = 0.0002
_WORST_FIT = 0.2
_HINT_WEIGHT = 1.2
_PER_LEVEL = 0.5
_ABOVE_THE_PACK = 0.1
# Many words share a quality such as "big", but an idea that joins three or more is nearly always a thing.
_QUALITY_PER_WORD = 1.75
_LESS_LIKELY = {"adjective": 0.7, "verb": 0.5}
# A word goes with a concept from this strength up, even if no link is written.
_CLEAR_LINK = 0.015


@dataclass(frozen=True, slots=True)
class Clue:
    """`senses` are the concepts that the word can mean, and `strengths` those that it brings to mind."""

    text: str
    senses: tuple[Concept, ...]
    strengths: Mapping[Concept, float]
    evidence: Mapping[Concept, float]
    is_hint: bool

    def fits(self, idea: Concept, at_least: float = _CLEAR_LINK) -> bool:
        written = any(sense is idea or idea in links(sense) for sense in self.senses)
        return written or self.strengths.get(idea, 0) >= at_least

    def touches(self, idea: Concept) -> bool:
        return idea in self.strengths or self.fits(idea)


def evidence(strength: float, *, is_hint: bool) -> float:
    return (_HINT_WEIGHT if is_hint else 1) * math.log1p(strength / _FLOOR)


@lru_cache(maxsize=512)
def clue_from(word: Word, language: str, *, is_hint: bool = False) -> Clue:
    strengths = affinities(word, language)
    amounts = {strength: evidence(strength, is_hint=is_hint) for strength in set(strengths.values())}
    said = {idea: amounts[strength] for idea, strength in strengths.items()}
    return Clue(word_text(word), look_up(word, language), strengths, said, is_hint)


def scores(clues: Sequence[Clue], level: str | None = None) -> dict[Concept, float]:
    """Return a score for each concept that any clue points to.

    The clue that fits it worst counts extra, which favours ideas that fit all. Easy concepts start ahead.
    """
    said = [clue.evidence for clue in clues if clue.strengths]
    found: dict[Concept, float] = {}
    for amounts in said:
        add_to(found, amounts)
    for idea in set(said[0]).intersection(*said[1:]) if said else ():
        found[idea] += _WORST_FIT * min([amounts[idea] for amounts in said])
    pack = CEFR_LEVELS.index(level.upper()) if level and level.upper() in CEFR_LEVELS else len(CEFR_LEVELS)
    handicaps = {
        name: _PER_LEVEL * place + _ABOVE_THE_PACK * max(0, place - pack)
        for place, name in enumerate(CEFR_LEVELS)
    }
    quality = _QUALITY_PER_WORD * max(0, sum(bool(clue.strengths) and not clue.is_hint for clue in clues) - 2)
    unlikely = _LESS_LIKELY | {"adjective": _LESS_LIKELY["adjective"] + quality}
    return {
        idea: score - handicaps[idea.level] - unlikely.get(idea.part_of_speech, 0)
        for idea, score in found.items()
    }
