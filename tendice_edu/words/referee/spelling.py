"""Whether what a child types is rightly spelt, has the right article and is in the game's language."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from tendice_edu.words.languages.families.kinship import is_listed
from tendice_edu.words.languages.text import normal, words_of
from tendice_edu.words.wordlist import Entry

Verdict = Literal["right", "correction", "foreign", "unchecked"]


@dataclass(frozen=True, slots=True)
class Spelling:
    """`offers` has whole texts to use instead, the likeliest first. `language` is that of a foreign word."""

    verdict: Verdict
    offers: tuple[str, ...] = ()
    language: str | None = None

    @property
    def is_right(self) -> bool:
        return self.verdict == "right"


def check_spelling(text: str, language: str, listed: Iterable[Entry] = ()) -> Spelling:
    """Check a word or a phrase. The words that are `listed` count as right."""
    words = words_of(text, language)
    is_known = normal(text) in (normal(entry.word) for entry in listed) or (
        words and all(is_listed(normal(word), language) for word in words)
    )
    return Spelling("right" if is_known else "unchecked")
