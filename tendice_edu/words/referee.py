"""The referee: an idea or a hint may not contain a dice word, a variation or a translation of one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tendice_edu.locales import _
from tendice_edu.words.text import count_words, folded, word_language, words_of
from tendice_edu.words.wordlist import Entry


@dataclass(frozen=True, slots=True)
class Ruling:
    ok: bool
    reason: str
    message: str
    sure: bool = True
    word: str | None = None


def same_word(first: str, second: str, language: str) -> bool:
    return folded(first).rstrip("s") == folded(second).rstrip("s")


def referee(
    idea: str,
    words: Iterable[str | Entry],
    language: str = "en",
    *,
    hint_for: str | None = None,
    earlier_hints: Sequence[str] = (),
) -> Ruling:
    language = word_language(language)
    if not count_words(idea, language):
        return Ruling(False, "empty", _("Type a word first."))
    if hint_for is not None and count_words(idea, language) > 1:
        return Ruling(False, "one_word", _("A hint is just one word."))
    banned = [("variation", word.word if isinstance(word, Entry) else word) for word in words]
    banned += [("idea_word", hint_for or ""), *(("earlier_hint", hint) for hint in earlier_hints)]
    for reason, word in banned:
        if any(same_word(a, b, language) for a in words_of(idea, language) for b in words_of(word, language)):
            return Ruling(False, reason, _("You may not use “{word}”.").format(word=word), word=word)
    return Ruling(True, "ok", _("That is allowed."))
