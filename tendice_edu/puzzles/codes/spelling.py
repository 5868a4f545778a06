"""Spelling a number as a code that a child can copy. Printed codes rest on this, so it never changes.

The number is written in base 23. Two check characters bring the whole, read behind a leading 1, to a
multiple of the prime 523. One wrong character changes it by d × 23ᵏ and a swap of neighbours by
d × 22 × 23ᵏ, with d under 23, and 523 divides neither.
"""

import unicodedata
from collections.abc import Iterable

from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import shown
from tendice_edu.locales import _

# No letter looks like a digit, and without vowels no code spells a word.
ALPHABET = "23456789CDFHJKMNPRTVWXY"
_BASE = len(ALPHABET)
_PRIME = 523
_SHORTEST, _LONGEST = 5, 300
_MISTAKEN_FOR = {"B": "8", "G": "6", "Q": "9", "S": "5", "Z": "2", "U": "V", "A": "4", "O": "D", "0": "D"}


def spell(number: int) -> str:
    digits: list[int] = []
    while number or len(digits) < _SHORTEST - 2:
        number, digit = divmod(number, _BASE)
        digits.insert(0, digit)
    digits += divmod(-_number([1, *digits, 0, 0]) % _PRIME, _BASE)
    return _grouped("".join(ALPHABET[digit] for digit in digits))


def read(code: object) -> int:
    """Return the number that a code spells, whatever its letter case, spaces and dashes."""
    if not isinstance(code, str):
        raise TenDiceError(_("A code must be text in quotes, not {value}.").format(value=shown(code)))
    letters = bare(code[: 4 * _LONGEST])
    if not letters:
        raise TenDiceError(_("The code is empty. Type the letters and numbers beside the puzzle."))
    for letter in letters:
        if letter not in ALPHABET:
            raise _foreign(letter)
    digits = [ALPHABET.index(letter) for letter in letters]
    if not _SHORTEST <= len(digits) <= _LONGEST or _number([1, *digits]) % _PRIME:
        raise mistyped(code)
    return _number(digits[:-2])


def bare(code: str) -> str:
    """Return a code in capitals, without the spaces, dashes and hidden marks between its characters."""
    letters = unicodedata.normalize("NFKC", code).upper()
    return "".join(
        letter
        for letter in letters
        if not (letter.isspace() or letter in "−_." or unicodedata.category(letter) in ("Pd", "Cf"))
    )


def mistyped(code: str) -> TenDiceError:
    return TenDiceError(
        _("The code “{code}” has a mistake in it. Check each letter and number, and their order.").format(
            code=shown(code.strip())
        )
    )


def _foreign(letter: str) -> TenDiceError:
    if letter in _MISTAKEN_FOR:
        message = _("Codes never have “{letter}” in them. Look again: could it be “{other}”?")
    else:
        message = _("Codes never have “{letter}” in them. Look at the code again.")
    return TenDiceError(message.format(letter=letter, other=_MISTAKEN_FOR.get(letter)))


def _number(digits: Iterable[int]) -> int:
    number = 0
    for digit in digits:
        number = number * _BASE + digit
    return number


def _grouped(letters: str) -> str:
    """Split into even groups of up to four characters, or up to six in a long code."""
    length = len(letters)
    groups = min(-(-length // 4), max(4, -(-length // 6)))
    edges = [-(-length * group // groups) for group in range(groups + 1)]
    return "-".join(letters[edges[group] : edges[group + 1]] for group in range(groups))
