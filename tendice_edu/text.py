"""Text as people type it, made fit to show and to compare."""

import re
import unicodedata

# Zero-width marks, direction marks, soft hyphens and a terminal's colour codes.
# The joiners stay: some scripts and emoji need them.
_INVISIBLE = re.compile(
    "[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffe\uffff]|\x1b\\[[0-9;]*m"
)
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# Putting a pile of accents in order takes time by the square of its height.
_PILE = re.compile(r"([^\w\x00-\u02ff]{200})[^\w\x00-\u02ff]+")
APOSTROPHES = "'’‘ʼ`´′‛"
_PLAIN_MARKS = str.maketrans(dict.fromkeys(APOSTROPHES, "'") | dict.fromkeys("‐‑‒–—−", "-"))
_PLAIN_LETTERS = str.maketrans({"œ": "oe", "æ": "ae", "ß": "ss", "ø": "o", "ł": "l", "đ": "d"})
_AROUND_MARKS = re.compile(r" ?(['-]) ?")
# Only the Latin, Greek and Cyrillic accents go: in other scripts a mark is part of the letter.
_ACCENTS = re.compile("[\u0300-\u036f]")


def tidy(text: str) -> str:
    """Return the text as it should be shown: accents composed, single spaces, nothing invisible."""
    if not text.isprintable():
        text = _CONTROL.sub(" ", _INVISIBLE.sub("", text))
    if len(text) > 200:
        text = _PILE.sub(r"\1", text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def normal(text: str) -> str:
    """Return the text for comparing: lower case, with plain apostrophes and hyphens. Accents stay."""
    plain = text if text.isascii() and text.isalpha() else tidy(text)
    if not plain.isascii() or "`" in plain:
        plain = unicodedata.normalize("NFKC", plain.translate(_PLAIN_MARKS))
    plain = plain.lower()
    return _AROUND_MARKS.sub(r"\1", plain) if "-" in plain or "'" in plain else plain


def folded(text: str) -> str:
    """Return the normal form without accents: "Cœur brisé" gives "coeur brise"."""
    if (plain := normal(text)).isascii():
        return plain
    letters = unicodedata.normalize("NFD", plain.translate(_PLAIN_LETTERS))
    return unicodedata.normalize("NFC", _ACCENTS.sub("", letters))


def label_words(text: str) -> list[str]:
    """Return the words of a column's heading: "First_name" and "FirstName" both give "first", "name"."""
    return re.findall(r"[^\W\d_]+|\d+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)))
