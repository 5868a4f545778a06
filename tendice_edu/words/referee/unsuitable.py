"""The filter for words that have no place in a classroom. It compares whole words, however they are spelt."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from itertools import groupby

from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.locales import _, voice
from tendice_edu.words.languages.text import WORD_LANGUAGES, folded, normal, tidy, without_article
from tendice_edu.words.referee.own_words import OwnWords, own_words
from tendice_edu.words.referee.rude_forms import Forms, built_in, forms
from tendice_edu.words.wordlist import WordList
from tendice_edu.workspace import Workspace

_LONGEST_PHRASE = 6
_TOKEN = re.compile(r"(?:[^\W_]|[@$€*#]|!(?=\w))+|[^\w\s\x00-\u2bff]")
_LETTERS = re.compile(r"[^\W\d_]+")
_CAPITAL_WITHIN = re.compile(r"(?<=[a-zà-ÿ]{2})(?=[A-ZÀ-Þ][a-zà-ÿ])")
# Digits, signs and Cyrillic or Greek letters that pass for Latin ones.
_LOOKALIKES = str.maketrans("0134578@$€!#авеікмнорстухѕαεικορτυ", "oieastbasei*abeikmhopctyxsaeikoptu")

_in_force: ContextVar[tuple[Workspace | None, WordList | None]] = ContextVar("filter", default=(None, None))


@contextmanager
def filtering(workspace: Workspace | None = None, words: WordList | None = None) -> Iterator[None]:
    """Inside the block, go by this workspace's teacher, and allow this list's words. None changes nothing."""
    outer_workspace, outer_words = _in_force.get()
    token = _in_force.set((workspace or outer_workspace, words or outer_words))
    try:
        yield
    finally:
        _in_force.reset(token)


def is_unsuitable(text: str, language: str) -> bool:
    """Say whether the text holds a word from any language's list, unless it is harmless in this one."""
    workspace, words = _in_force.get()
    try:
        own = own_words(workspace or Workspace.of_user())
    except FileError:
        # The built-in lists still hold, and the teacher's screen says what is wrong.
        own = OwnWords()
    if not _holds_one(text, language, own, ()):
        return False
    listed = tuple(without_article(entry.word, language) for entry in words or ())
    return not listed or _holds_one(text, language, own, listed)


def is_unsuitable_name(name: str, workspace: Workspace) -> bool:
    """A name has no language of its own, so it is read in that of the instructions."""
    with filtering(workspace):
        return is_unsuitable(name, voice().language)


def check_name(name: str, workspace: Workspace) -> None:
    """Refuse a name that a child has typed for others to see. The message never quotes it."""
    if is_unsuitable_name(name, workspace):
        raise TenDiceError(_("That name cannot be used in class. Choose another, or ask your teacher."))


@lru_cache(maxsize=4096)
def _holds_one(text: str, language: str, own: OwnWords, listed: tuple[str, ...]) -> bool:
    blocked, allowed = _with_endings(own.blocked, language), _with_endings(own.allowed + listed, language)
    # In a language with no list, a word is harmless if it is so in any of ours: Italian has "con" too.
    ours = [language] if language in WORD_LANGUAGES else WORD_LANGUAGES
    harmless = [built_in(code).harmless for code in ours]

    def is_rude(word: str) -> bool:
        plain = folded(word)
        if plain in allowed.phrases or ("*" not in plain and plain in allowed):
            return False
        if plain in blocked.phrases or plain in blocked:
            return True
        return not any(word in words for words in harmless) and any(
            (plain in rude.phrases if " " in plain else plain in rude) and word not in rude.harmless
            for rude in map(built_in, WORD_LANGUAGES)
        )

    def is_excused(phrase: str) -> bool:
        if folded(phrase) in blocked.phrases:
            return False
        return folded(phrase) in allowed.phrases or any(
            phrase in built_in(code).harmless for code in WORD_LANGUAGES
        )

    text = "".join(char for char in tidy(text) if unicodedata.category(char) not in ("Cf", "Mn"))
    for spelling in {text, _CAPITAL_WITHIN.sub(" ", text)}:
        tokens = _TOKEN.findall(normal(spelling))
        for start, end, phrase in _phrases(tokens):
            if is_excused(phrase):
                tokens[start:end] = [""] * (end - start)
        if any(map(is_rude, set(_readings(tokens)))):
            return True
    return False


@lru_cache(maxsize=32)
def _with_endings(words: tuple[str, ...], language: str) -> Forms:
    """Nobody says what part of speech a teacher's word is, so it takes the endings of a noun and a verb."""
    plain = (word.replace("*", " ") for word in words)
    return Forms(
        {form for word in plain for part in ("nouns", "verbs") for form in forms(word, language, part)}
    )


def _phrases(tokens: list[str]) -> list[tuple[int, int, str]]:
    return [
        (start, end, " ".join(tokens[start:end]))
        for start in range(len(tokens))
        for end in range(start + 2, min(start + _LONGEST_PHRASE, len(tokens)) + 1)
    ]


def _readings(tokens: list[str]) -> Iterable[str]:
    """Yield each word and phrase that the tokens may spell."""
    # "b a d" and "b.a.d"
    spelt = ["".join(run) for single, run in groupby(tokens, lambda token: len(token) == 1) if single]
    # "ba d" is joined too, but not a name and its initial.
    if len(tokens) in (2, 3) and len(tokens[-1]) > 1 and len(joined := "".join(tokens)) > 3:
        spelt.append(joined)
    for token in (*tokens, *spelt):
        letters = _LETTERS.findall(token)
        yield from letters or [token] * (len(token) == 1)
        if (letters and letters != [token]) or not token.isascii():
            for bare in (token.strip("*#"), token.strip("*#0123456789"), token.lstrip("*#")):
                yield bare.translate(_LOOKALIKES)
    yield from (phrase.translate(_LOOKALIKES) for _start, _end, phrase in _phrases(tokens))
