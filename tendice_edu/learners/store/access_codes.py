"""Codes that a child can copy from a board or a slip."""

import re
import secrets
import unicodedata

# No vowels, so no words, and nothing that looks like something else.
ALPHABET = "CDFHJKMNPRTVWX34679"
CODE_LENGTH = 6
KEY_LENGTH = 24


def new_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _place in range(length))


def bare(typed: str) -> bytes:
    """Letter case, spaces and dashes do not matter."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed[:200])).upper().encode()


def matches(typed: str, code: str) -> bool:
    """Compare in constant time."""
    return secrets.compare_digest(bare(typed), code.encode())
