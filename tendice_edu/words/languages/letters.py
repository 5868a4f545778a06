"""The letters of a language that an English keyboard lacks."""

from collections import Counter
from collections.abc import Iterable

# Commonest first, since a narrow screen shows only the start of the row.
_LETTERS = {
    "ca": "àèéíòóúïüç·",
    "cs": "áíéěýřžščůúňťďó",
    "cy": "âêîôŵŷûïáëö",
    "da": "æøåé",
    "de": "äöüßÄÖÜ",
    "es": "áéíóúñü",
    "et": "äõüöšž",
    "fi": "äöå",
    "fr": "éèêàçâîôûùœïë",
    "ga": "áéíóú",
    "gd": "àèìòù",
    "hr": "čćšžđ",
    "hu": "áéóöőíüúű",
    "is": "áðéíóúýþæö",
    "it": "àèéìòù",
    "lt": "ėšųįžąūčę",
    "lv": "āēīūšžčļņķģ",
    "mi": "āēīōū",
    "nb": "æøåé",
    "nl": "ëéïèö",
    "no": "æøåé",
    "pl": "łęąóżśćńź",
    "pt": "ãçáéíóêõúâôà",
    "ro": "ăîșțâ",
    "sk": "áíéýčšžúľťôňďäóĺŕ",
    "sl": "čšž",
    "sv": "åäöé",
    "tr": "ıüşçğöİ",
}
# An alphabet fits in a row of keys. Chinese does not, and needs the device's own keyboard.
_MOST_KEYS = 70


def extra_letters(language: str, words: Iterable[str] = ()) -> str:
    """Return the language's own, and then any others in these words, as for a list in Greek."""
    usual = _LETTERS.get(language, "")
    seen = Counter(letter for word in words for letter in word.lower() if not letter.isascii())
    more = sorted(letter for letter in seen if letter.isalpha() and letter not in usual)
    return usual + "".join(more) if len(more) <= _MOST_KEYS else usual
