"""Codes that a child can copy from a board or a slip."""

import hashlib
import re
import secrets
import unicodedata

# No vowels, so no words, and nothing that looks like something else.
ALPHABET = "CDFHJKMNPRTVWX34679"
CODE_LENGTH = 6
KEY_LENGTH = 24
# These are on printed slips, so neither they nor their order may ever change.
PICTURES = (
    "sun",
    "fish",
    "house",
    "tree",
    "star",
    "boat",
    "apple",
    "cat",
    "car",
    "moon",
    "heart",
    "umbrella",
)
PICTURES_IN_A_SECRET = 3


def new_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _place in range(length))


def pictures_of(code: str) -> tuple[str, ...]:
    """Return the different pictures that stand for a personal code, so that one renewal changes both."""
    number, left = int.from_bytes(hashlib.sha256(code.encode()).digest()), list(PICTURES)
    chosen = []
    for _place in range(PICTURES_IN_A_SECRET):
        number, place = divmod(number, len(left))
        chosen.append(left.pop(place))
    return tuple(chosen)


def bare(typed: str) -> bytes:
    """Letter case, spaces and dashes do not matter."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed[:200])).upper().encode()


def matches(typed: str, code: str) -> bool:
    """Compare in constant time."""
    return secrets.compare_digest(bare(typed), code.encode())
