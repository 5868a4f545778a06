"""Write the table of languages' names from Unicode's CLDR, which Babel carries.

    python scripts/build_language_names.py

Babel itself is 10 MB, which is too much for a browser to fetch for two hundred names.
"""

from pathlib import Path

from babel import Locale, localedata

TABLE = Path(__file__).parents[1] / "tendice_edu" / "words" / "data" / "language_names" / "names.tsv"
NAMED_IN = ("en", "fr", "es", "de", "it", "pt", "nl", "pl", "cy")
LONGER_CODES = {"ceb", "ckb", "fil", "haw", "kab", "pcm", "rhg", "syr", "yue", "zgh"}
INVENTED = {"ia", "ie", "io", "vo"}
# What teachers write, and CLDR does not list.
ALSO = {
    "ca": ["Valencià"],
    "ckb": ["Sorani"],
    "es": ["Castellano"],
    "fa": ["Farsi", "Dari", "دری"],
    "fil": ["Tagalog"],
    "fr": ["Franzoesisch"],
    "bn": ["Bengali"],
    "gd": ["Gaelic"],
    "ku": ["Kurmanji", "Kurdî"],
    "pa": ["Panjabi"],
    "zh": ["Mandarin", "汉语", "漢語", "普通话"],
    "ar": ["عربي", "عربية"],
    "ms": ["Bahasa Melayu"],
    "id": ["Bahasa Indonesia"],
}


def row(code: str) -> str:
    locale = Locale(code)
    names = [Locale(other).languages.get(code) for other in NAMED_IN]
    own = (locale.languages.get(code) or names[0]).partition(" (")[0]
    # Georgian has capitals in Unicode, but starts no word with one.
    own = own if code == "ka" else own[0].upper() + own[1:]
    others = dict.fromkeys(name for name in (*names, *ALSO.get(code, ())) if name)
    return "\t".join([code, own, *others])


def main() -> None:
    codes = {code for code in localedata.locale_identifiers() if len(code) == 2} - INVENTED - {"tl"}
    TABLE.write_text("".join(row(code) + "\n" for code in sorted(codes | LONGER_CODES)), encoding="utf-8")


if __name__ == "__main__":
    main()
