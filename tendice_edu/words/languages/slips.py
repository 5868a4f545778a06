"""What a misspelt word may have been meant for, and how unlikely each slip is.

A cost is on the scale of the dictionary's frequencies: one more makes a slip ten times rarer.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from string import ascii_lowercase

_BY_EAR = 1.7
_DOUBLING = 1.0
_SWAP = 1.3
_LETTER_MISSING = 1.5
_WRONG_VOWEL = 2.0
_LETTER_TOO_MANY = 2.6
_WRONG_LETTER = 2.8
_AT_THE_START = 0.4
_VOWELS = "aeiouy"
# Spellings that sound alike to a learner, or that English suggests. Model-written.
_ALIKE = {
    "en": "f:ph k:c:ck s:c ee:ea:ie:i oo:u:ou shun:tion:sion ite:ight w:wh n:kn r:wr er:or:ur:ir",
    "fr": "f:ph o:au:eau k:c:qu s:c:ss:z an:en in:ain:ein e:ai:ei:er:ez j:g:ge u:ou wa:oi sh:ch y:ill t:th",
    "es": "b:v y:ll:i j:g:h s:c:z k:c:qu n:ny:ni f:ph t:th cu:qu cion:tion",
    "de": "f:v:ph:pf v:w sch:sh:ch k:c:ck z:tz:ts i:ie:ee ei:ai eu:oi:au a:ae:ah o:oe:oh u:ue:uh e:eh d:t",
}


@lru_cache(maxsize=8)
def slips(key: str, language: str) -> Mapping[str, float]:
    """Return what is one slip away from a word without accents, each with the slip's cost."""
    costs: dict[str, float] = {}
    letters = "".join(sorted({*ascii_lowercase, *key, "-", "'"}))
    for meant, cost in (*_typing_slips(key, letters), *_slips_of_the_ear(key, language)):
        if cost < costs.get(meant, cost + 1):
            costs[meant] = cost
    return costs | {key: 0}


def _typing_slips(key: str, letters: str) -> Iterator[tuple[str, float]]:
    for cut in range(len(key) + 1):
        start, typed, rest = key[:cut], key[cut : cut + 1], key[cut + 1 :]
        extra = 0 if cut else _AT_THE_START
        for letter in letters:
            yield start + letter + typed + rest, _DOUBLING if letter == typed else _LETTER_MISSING + extra
            if typed:
                cost = _WRONG_VOWEL if typed in _VOWELS and letter in _VOWELS else _WRONG_LETTER
                yield start + letter + rest, cost + extra
        if typed:
            yield start + rest, _DOUBLING if rest.startswith(typed) else _LETTER_TOO_MANY + extra
        if rest:
            yield start + rest[0] + typed + rest[1:], _SWAP + extra


def _slips_of_the_ear(key: str, language: str) -> Iterator[tuple[str, float]]:
    for group in (each.split(":") for each in _ALIKE.get(language, "").split()):
        for typed in group:
            for cut in (cut for cut in range(len(key)) if key.startswith(typed, cut)):
                yield from ((key[:cut] + meant + key[cut + len(typed) :], _BY_EAR) for meant in group)
    if language == "de":
        # A keyboard without umlauts.
        yield key.replace("ae", "a").replace("oe", "o").replace("ue", "u"), 0
