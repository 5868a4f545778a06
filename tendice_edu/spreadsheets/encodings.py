"""Turning a file's bytes into text, when the file does not say how it was saved.

General detectors misjudge a short list with a few accents, so the likely code pages are tried here,
and the one whose letters look most like one language wins. charset-normalizer takes the other scripts.
"""

import codecs
import re
import unicodedata
from collections import Counter
from contextlib import suppress

from tendice_edu.locales import _
from tendice_edu.spreadsheets.sheet import quoted

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)

# A language's letters beyond ASCII: the common ones, and the rare ones.
Alphabet = tuple[str, str]
_WESTERN: list[Alphabet] = [("éèêàçôîâûëïœáíóúñäöüß", "ùãõìò"), ("ãõçáéíóúâêô", "à"), ("åäöøæé", "ü")]
_CENTRAL: list[Alphabet] = [
    ("ąćęłńóśźż", ""),
    ("áčéěíňřšůýž", "ďťúóľôä"),
    ("áéíóöőúüű", ""),
    ("ăâîşţ", ""),
    ("čćđšž", ""),
]
_CYRILLIC: list[Alphabet] = [("оеаинтсрвлкмдпуяьгбйчі", "ызхжшюцщэфъёїєґ")]
_GREEK: list[Alphabet] = [("αοιετσνηυρπκμλςάέίόήγδ", "ωύώχθφβξζψϊϋΐ")]
# In order of preference: Windows, then Excel's "Macintosh" and "MS-DOS" formats, then other regions.
_CODE_PAGES: dict[str, list[Alphabet]] = {
    "cp1252": _WESTERN,
    "mac_roman": _WESTERN,
    "cp850": _WESTERN,
    "iso8859_15": _WESTERN,
    "cp1250": _CENTRAL,
    "iso8859_2": _CENTRAL,
    "cp1254": [("çğıİöşü", "â")],
    "cp1257": [("ąčęėįšųūž", ""), ("āčēīšūž", "ģķļņ")],
    "cp1251": _CYRILLIC,
    "cp1253": _GREEK,
    "iso8859_7": _GREEK,
    "koi8_r": _CYRILLIC,
    "cp866": _CYRILLIC,
    "cp1255": [("יוהלארתבמשנםעדן", "חקפסכגטצזךףץ")],
    "cp1256": [("اليمونرتبةعدسهحف", "كقأجشطصىخإضزثذغءئظؤآ")],
}
_EAST_ASIAN = ["cp932", "gb18030", "cp949", "cp950"]

_VOWELS = "aeiouyàáâãäåæèéêëìíîïòóôõöøùúûüýœąęěůőűăıėįųūāēī"
_CONSONANT = f"[^\\W\\d{_VOWELS}]"
_UNLIKELY = re.compile(
    f"(?<={_CONSONANT})[čřńňđşğţ](?={_CONSONANT})|(?<=[{_VOWELS}])[øæèìò](?=[{_VOWELS}]|$)"
    f"|(?<=[{_VOWELS}])[ęěůăę]|ñ(?![{_VOWELS}])|^[ßğęą]|ς\\w|σ$|^[ьыъ]|[ךםןףץ]\\w|[άέήίόύώ]\\w*[άέήίόύώ]"
)
_PUNCTUATION = re.compile(
    r"(?<=\w)’|(?<![\w’])[‘“„«¿¡•·–—€£§]+|[”“»…–—°ºª€]+(?!\w)|\u00a0|(?<=[a-z])[–—](?=[a-z]{3})"
)
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_UTF8_LETTER = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_FOLLOWER = "[\u0080-\u00bf" + bytes(range(0x80, 0xA0)).decode("cp1252", "ignore") + "]"
_GARBLED = re.compile(f"[ÂÃÄÅÌÎÏÐÑ]{_FOLLOWER}|[âï]{_FOLLOWER}{{2}}")
_LOST = re.compile(r"\ufffd|[^\W\d_]\?+[a-z]|(?<![^\s,;])\?+[a-z]{2}|(?<![^\s,;])\?{3,}")


def decode(content: bytes) -> tuple[str, list[str]]:
    """Return the text, and a note if its encoding had to be guessed."""
    if encoding := _wide_encoding(content):
        return content.decode(encoding, errors="replace"), []
    content = content.removeprefix(codecs.BOM_UTF8)
    with suppress(UnicodeDecodeError):
        return content.decode(), []
    if _partly_utf8(content):
        return re.sub("[\udc80-\udcff]", _stray_byte, content.decode(errors="surrogateescape")), []
    encoding, sure = _code_page(content)
    text = content.decode(encoding, errors="replace")
    example = re.search(r"\w{0,30}[^\x00-\x7f]\w*", text)
    if sure or not example:
        return text, []
    note = _(
        "The file does not say how its letters are stored. If letters such as those in “{text}” look wrong, "
        "save it again as “CSV UTF-8”."
    )
    return text, [note.format(text=quoted(example[0]))]


def _wide_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    head = content[:4000]
    # With no mark, UTF-16 shows in every second byte: 0 for Latin letters, 3 for Greek, 4 for Cyrillic.
    even, odd = (sum(byte <= 6 for byte in head[start::2]) for start in (0, 1))
    if max(even, odd) > len(head) / 4 and min(even, odd) < max(even, odd) / 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _partly_utf8(content: bytes) -> bool:
    """Tell whether lines were added to a UTF-8 file in another encoding, or the other way round."""
    lines = [line for line in content.splitlines()[:5000] if not line.isascii()]
    whole = sum(
        1 for line in lines if _UTF8_LETTER.search(line) and "\ufffd" not in line.decode(errors="replace")
    )
    return whole >= max(1, len(lines) / 5)


def _stray_byte(match: re.Match[str]) -> str:
    return bytes([ord(match[0]) - 0xDC00]).decode("cp1252", errors="replace")


def _code_page(content: bytes) -> tuple[str, bool]:
    """Return the likeliest encoding, and whether it is beyond doubt."""
    words = list(dict.fromkeys(word for word in _WORD.findall(content[:200_000]) if not word.isascii()))[:300]
    if not words:
        return _code_page(content[199_900:])
    sample = b" ".join(word[:60] for word in words)
    fits = {
        encoding: _fit(sample.decode(encoding, errors="replace"), alphabets) - rank / 500
        for rank, (encoding, alphabets) in enumerate(_CODE_PAGES.items())
    }
    best = max(fits, key=lambda encoding: fits[encoding])
    if fits[best] < 0.55:
        from charset_normalizer import from_bytes

        if match := from_bytes(content, cp_isolation=_EAST_ASIAN).best():
            return match.encoding, False
    return best, best == "cp1252" and fits[best] > 0.95


def _fit(text: str, alphabets: list[Alphabet]) -> float:
    """Return how well the characters beyond ASCII suit one of the alphabets: 1 at best."""
    total = sum(not char.isascii() for char in text)
    rest = _PUNCTUATION.sub(" ", text)
    letters = Counter(char if char == "İ" else char.lower() for char in rest if not char.isascii())
    points = total - letters.total() - sum(map(_oddities, rest.split()))
    known = "".join(common + rare for common, rare in alphabets)

    def worth(char: str, common: str, rare: str) -> float:
        return 1 if char in common else 0.7 if char in rare else 0.6 if char in known else -0.5

    best = max(sum(worth(char, *each) * count for char, count in letters.items()) for each in alphabets)
    return (points + best) / total


def _oddities(word: str) -> int:
    scripts = {unicodedata.name(char, "?").split()[0] for char in word if char.isalpha()}
    beyond = sum(not char.isascii() for char in word)
    if len(scripts) > 1 or (scripts == {"LATIN"} and beyond == len(word) > 2):
        return beyond
    stray_capitals = 0 if word.isupper() else sum(char.isupper() and not char.isascii() for char in word[1:])
    lone_letter = len(word) == beyond == 1 and word not in "àèéÀ" and "CYRILLIC" not in scripts
    return stray_capitals + lone_letter + len(_UNLIKELY.findall(word.lower()))


def ungarbled(text: str) -> str:
    """Undo the harm done by opening UTF-8 as Windows text and saving it: "Ã©cole" gives "école"."""
    if text.isascii() or not _GARBLED.search(text):
        return text
    with suppress(UnicodeError):
        return b"".join(char.encode("latin-1" if char < "Ā" else "cp1252") for char in text).decode()
    return text


def has_lost_letters(text: str) -> bool:
    """Tell whether a program put "?" in place of letters that it could not save."""
    return ("?" in text or "\ufffd" in text) and "://" not in text and bool(_LOST.search(text))
