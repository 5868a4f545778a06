"""The language and the signs in which users are spoken to.

Both are held for the length of a `speaking` block, so two screens in one kernel can differ.
"""

import gettext
import io
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tendice_edu.errors import TenDiceError

CATALOGUES = Path(__file__).parent
LANGUAGES = {"en": "English", "fr": "Français", "es": "Español", "de": "Deutsch"}

_USUAL_SIGNS = {"de": "·:"}
_MULTIPLY_SIGNS = {"×": "×", "x": "×", "X": "×", "·": "·", "⋅": "·", ".": "·", "*": "*"}
_DIVIDE_SIGNS = "÷:/"


@dataclass(frozen=True, slots=True)
class Voice:
    """A language, with the signs for multiplying and dividing."""

    language: str = "en"
    signs: str = "×÷"


_ENGLISH = Voice()
_usual = _ENGLISH
_voice = ContextVar[Voice]("voice")


def voice() -> Voice:
    return _voice.get(_usual)


def use_language(language: str, signs: str | None = None) -> None:
    """From now on, use this language and these signs wherever a call names none. Open screens keep theirs."""
    global _usual
    with in_voice(_ENGLISH), speaking(language, signs) as chosen:
        _usual = chosen


def speaking(language: str | None, signs: str | None = None) -> AbstractContextManager[Voice]:
    """Speak this language inside the block. `None` keeps what is being spoken."""
    chosen = voice()
    if language is not None and (code := parse_language(language)) != chosen.language:
        chosen = Voice(code, _USUAL_SIGNS.get(code, _ENGLISH.signs))
    if signs is not None:
        chosen = Voice(chosen.language, _parse_signs(signs, chosen.signs))
    return in_voice(chosen)


@contextmanager
def in_voice(chosen: Voice) -> Iterator[Voice]:
    token = _voice.set(chosen)
    try:
        yield chosen
    finally:
        _voice.reset(token)


def parse_language(language: object) -> str:
    """Return the two-letter code for "fr", "FR", "fr_CA" or "Français"."""
    text = str(language).strip().casefold()
    for code, name in LANGUAGES.items():
        if text == name.casefold() or text.replace("_", "-").partition("-")[0] == code:
            return code
    raise TenDiceError(
        _("There is no language “{language}”. Choose one of: {choices}.").format(
            language=language, choices=", ".join(LANGUAGES)
        )
    )


def _parse_signs(signs: object, usual: str) -> str:
    multiply, divide = tuple(usual)
    for sign in "".join(str(signs).replace(",", " ").split()):
        if sign in _MULTIPLY_SIGNS:
            multiply = _MULTIPLY_SIGNS[sign]
        elif sign in _DIVIDE_SIGNS:
            divide = sign
        else:
            raise TenDiceError(
                _(
                    "“{sign}” is not a sign that can be chosen. Use × · * to multiply, and ÷ : / to divide."
                ).format(sign=sign)
            )
    return multiply + divide


@cache
def catalogue(language: str, folder: Path = CATALOGUES) -> gettext.NullTranslations:
    source = folder / f"{language}.po"
    if not source.exists():
        return gettext.NullTranslations()
    import polib

    # Compiled in memory, so that an edited catalogue needs no build step.
    return gettext.GNUTranslations(io.BytesIO(polib.pofile(str(source)).to_binary()))


def _(message: str) -> str:
    return catalogue(voice().language).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return catalogue(voice().language).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """Translate a short message whose meaning depends on where it stands."""
    return catalogue(voice().language).pgettext(context, message)


def N_(message: str) -> str:
    """Mark a constant for the catalogue. Pass it to `_` where it is shown."""
    return message


def listing(items: Sequence[object]) -> str:
    """Join items as a sentence would: "1, 2 and 3"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return _("{first} and {last}").format(first=", ".join(words[:-1]), last=words[-1])
