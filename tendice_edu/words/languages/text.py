"""Words as people type them: their plain form, their article and their count."""

import re

from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import shown
from tendice_edu.locales import _
from tendice_edu.text import APOSTROPHES
from tendice_edu.text import folded as folded
from tendice_edu.text import normal as normal
from tendice_edu.text import tidy as tidy
from tendice_edu.words.languages.names import code_of, languages

# Those with packs, word families and concepts. The instructions may come in more.
WORD_LANGUAGES = {"en": "English", "fr": "Français", "es": "Español", "de": "Deutsch"}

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
    "it": {
        **{"il": "m", "lo": "m", "la": "f", "l'": None, "i": "m", "gli": "m", "le": "f"},
        **{"un'": "f", "un": "m", "uno": "m", "una": "f"},
    },
    "pt": {"o": "m", "a": "f", "os": "m", "as": "f", "um": "m", "uma": "f"},
    "ca": {"el": "m", "la": "f", "l'": None, "els": "m", "les": "f", "un": "m", "una": "f"},
    "el": {"ο": "m", "η": "f", "το": "n", "οι": None, "τα": "n"},
    "nl": {"de": None, "het": "n", "een": None},
    "sv": {"en": None, "ett": "n", "att": None},
    "da": {"en": None, "et": "n", "at": None},
    **{code: {"en": None, "ei": "f", "et": "n", "å": None} for code in ("no", "nb")},
    "cy": {"y": None, "yr": None},
    "ga": {"an": None, "na": None},
}

_LEADING_ARTICLE = {
    language: re.compile(
        "(?>{})(?=.)".format("|".join(f"{article} " for article in articles)).replace(
            "' ", f" ?[{APOSTROPHES}] ?"
        ),
        re.IGNORECASE,
    )
    for language, articles in ARTICLES.items()
}

# Spanish puts "el" and "un" before feminine nouns that open with a stressed a.
_STRESSED_A_FEMININE = re.compile(
    r"agua|águila|ala|alba|alga|alma|ama|ancla|ansia|área|arca|arma|arpa|asa|asma|aula|ave"
    r"|haba|habla|hacha|hada|hambre|haya"
)


def word_language(language: object) -> str:
    """Return the code for the language of some words. Any code will do, not only the four."""
    text = folded(language) if isinstance(language, str) else ""
    if text not in WORD_LANGUAGES and text not in languages() and (code := code_of(text)):
        return code
    if match := re.fullmatch(r"([a-z]{2,3})([-_][a-z0-9]{2,8})*", text):
        return match[1]
    raise TenDiceError(
        _("“{language}” is not the code of a language. Use a code such as en, fr, es, de or it.").format(
            language=shown(language)
        )
    )


def split_article(text: str, language: str) -> tuple[str, str]:
    """Return the leading article ("" if none) and the rest, as typed: "L’école" gives "L’", "école".

    The "to" before an English verb counts as an article.
    """
    if text.isascii() and text.isalpha():
        return "", text
    text = tidy(text)
    if (pattern := _LEADING_ARTICLE.get(language)) and (match := pattern.match(text)):
        return match[0].strip(), text[match.end() :]
    return "", text


def without_article(text: str, language: str) -> str:
    return split_article(text, language)[1]


def bare(text: str) -> str:
    """Return the text without an article of any of the four languages."""
    return min((without_article(text, language) for language in WORD_LANGUAGES), key=len)


def with_article(article: str, word: str) -> str:
    return f"{article}{word}" if not article or article[-1] in APOSTROPHES else f"{article} {word}"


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
