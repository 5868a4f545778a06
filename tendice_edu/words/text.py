"""Words as people type them: their plain form, their article and their count."""

import re
import unicodedata

from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import shown
from tendice_edu.locales import _

# The gender that each article shows: "m", "f", "n", or None where it shows none.
ARTICLES: dict[str, dict[str, str | None]] = {
    "en": {"the": None, "a": None, "an": None, "to": None},
    "fr": {
        **{"de la": "f", "de l'": None, "du": "m", "des": None},
        **{"le": "m", "la": "f", "l'": None, "les": None, "un": "m", "une": "f"},
    },
    "es": {"el": "m", "la": "f", "los": "m", "las": "f", "un": "m", "una": "f", "unos": "m", "unas": "f"},
    "de": {
        **{"der": "m", "die": "f", "das": "n", "den": None, "dem": None, "des": None},
        **{"ein": None, "eine": "f", "einen": "m", "einem": None, "einer": None, "eines": None},
    },
}

LANGUAGE_NAMES = {
    "en": ("english", "anglais", "ingles", "englisch"),
    "fr": ("french", "francais", "frances", "franzosisch", "franzoesisch"),
    "es": ("spanish", "espagnol", "espanol", "spanisch", "castellano"),
    "de": ("german", "allemand", "aleman", "deutsch"),
}

# Spanish puts "el" and "un" before feminine nouns that open with a stressed a.
_STRESSED_A_FEMININE = re.compile(
    r"agua|águila|ala|alba|alga|alma|ama|ancla|ansia|área|arca|arma|arpa|asa|asma|aula|ave"
    r"|haba|habla|hacha|hada|hambre|haya"
)
# Zero-width marks, direction marks and soft hyphens. The joiners stay: some scripts and emoji need them.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffe\uffff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_PLAIN_MARKS = str.maketrans(dict.fromkeys("’‘ʼ`´′‛", "'") | dict.fromkeys("‐‑‒–—−", "-"))
_PLAIN_LETTERS = str.maketrans({"œ": "oe", "æ": "ae", "ß": "ss", "ø": "o", "ł": "l", "đ": "d"})


def word_language(language: object) -> str:
    """Return the code for the language of some words. Any code will do, not only the four."""
    text = folded(language) if isinstance(language, str) else ""
    for code, names in LANGUAGE_NAMES.items():
        if text in names:
            return code
    if match := re.fullmatch(r"([a-z]{2,3})([-_][a-z0-9]{2,8})*", text):
        return match[1]
    raise TenDiceError(
        _("“{language}” is not the code of a language. Use a code such as en, fr, es, de or it.").format(
            language=shown(language)
        )
    )


def tidy(text: str) -> str:
    """Return the text as it should be shown: accents composed, single spaces, nothing invisible."""
    return unicodedata.normalize("NFC", " ".join(_CONTROL.sub(" ", _INVISIBLE.sub("", text)).split()))


def normal(text: str) -> str:
    """Return the text for comparing: lower case, with plain apostrophes and hyphens. Accents stay."""
    plain = unicodedata.normalize("NFKC", tidy(text).translate(_PLAIN_MARKS)).lower()
    return re.sub(r" ?(['-]) ?", r"\1", plain)


def folded(text: str) -> str:
    """Return the normal form without accents: "Cœur brisé" gives "coeur brise"."""
    letters = unicodedata.normalize("NFD", normal(text).translate(_PLAIN_LETTERS))
    # Only the Latin, Greek and Cyrillic accents go: in other scripts a mark is part of the letter.
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))


def split_article(text: str, language: str) -> tuple[str, str]:
    """Return the leading article ("" if none) and the rest, as typed: "L’école" gives "L’", "école".

    The "to" before an English verb counts as an article.
    """
    text = tidy(text)
    plain = text.translate(_PLAIN_MARKS)
    for article in ARTICLES.get(language, {}):
        pattern = article.replace("'", " ?' ?") if article.endswith("'") else article + " "
        if (match := re.match(pattern, plain, re.IGNORECASE)) and text[match.end() :]:
            return text[: match.end()].strip(), text[match.end() :]
    return "", text


def without_article(text: str, language: str) -> str:
    return split_article(text, language)[1]


def word_key(text: str, language: str) -> str:
    """Return what two spellings of one word share: the normal form, without its article."""
    return normal(without_article(text, language))


def gender_from_article(text: str, language: str) -> str | None:
    """Return "m", "f" or "n" if the word's article shows it. A German plural reads as "f"."""
    article, rest = split_article(text, language)
    gender = ARTICLES.get(language, {}).get(normal(article))
    if language == "es" and gender and _STRESSED_A_FEMININE.fullmatch(normal(rest).split()[0]):
        return "f"
    return gender


def words_of(text: str, language: str) -> list[str]:
    """Return the words that the rules count: a hyphen splits none, and a leading article is left out."""
    return [word for word in without_article(text, language).split() if any(map(str.isalnum, word))]


def count_words(text: str, language: str) -> int:
    return len(words_of(text, language))
