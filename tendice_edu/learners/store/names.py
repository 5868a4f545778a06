"""Learners' names: how they are compared, told apart, and turned into the names of files."""

import hashlib
import re
import unicodedata
from itertools import count

from tendice_edu.inputs import MAX_NAME_LENGTH
from tendice_edu.storage import parse_path as parse_path

SUFFIX = ".jsonl"


def name_key(name: str) -> str:
    """Return what two spellings of one name have in common."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold())


def file_stem(name: str) -> str:
    """Return a stem that is short, safe on every system, and different for each name."""
    key = name_key(name)
    letters = unicodedata.normalize("NFKD", key).encode("ascii", "ignore").decode().lower()
    words = "-".join(re.findall(r"[a-z0-9]+", letters))[:24].strip("-")
    return f"{words or 'learner'}-{hashlib.sha256(key.encode()).hexdigest()[:8]}"


def is_progress_name(name: str) -> bool:
    # macOS leaves a hidden "._" twin beside each file on a USB stick.
    return name.lower().endswith(SUFFIX) and not name.startswith(".")


def numbered(name: str, taken: set[str]) -> str:
    """Return the name, with a number after it if its key is taken."""
    spellings = (f"{name[: MAX_NAME_LENGTH - 6]} {number}" if number > 1 else name for number in count(1))
    return next(spelling for spelling in spellings if name_key(spelling) not in taken)


def download_name(name: str) -> str:
    """Return the name as part of a file's name, still readable in any script."""
    kept = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in name)
    return "-".join(kept.split())[:40].strip("-") or "learner"
