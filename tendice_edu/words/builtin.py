"""The twelve built-in packs: four languages, each at three levels."""

import csv
import re
from pathlib import Path

from tendice_edu.caching import once
from tendice_edu.inputs import one_of
from tendice_edu.locales import N_, _
from tendice_edu.words.languages.text import WORD_LANGUAGES, gender_from_article
from tendice_edu.words.wordlist import Entry, WordList

PACKS = Path(__file__).parent / "data" / "packs"
LEVELS = ("A1", "A2", "B1")
PACK_NAMES = tuple(f"{language}-{level.lower()}" for language in WORD_LANGUAGES for level in LEVELS)

# Every die has one face of each topic, so a single topic still gives 24 words to play with.
TOPICS = {
    "nature": N_("Animals and nature"),
    "food": N_("Food and shopping"),
    "home": N_("Home and things"),
    "people": N_("People and feelings"),
    "places": N_("Places and travel"),
    "school": N_("School and free time"),
}


def topic_name(topic: str) -> str:
    """Return a built-in topic's name in the language being spoken. A teacher's own topic stays as it is."""
    return _(TOPICS[topic]) if topic in TOPICS else topic


def pack_title(name: str) -> str:
    """Return "Français A1" for "fr-a1"."""
    language, level = name.split("-")
    return f"{WORD_LANGUAGES[language]} {level.upper()}"


def builtin_pack(name: str) -> WordList:
    """Return a pack such as "fr-a1"."""
    language, level = one_of(name, _("The pack"), PACK_NAMES).split("-")
    return _read_pack(language, level)


def pack_name(words: WordList) -> str:
    """Return the name that a built-in pack of this language and level would have."""
    return f"{words.language}-{words.level}".lower()


def builtin_name(words: WordList) -> str | None:
    name = pack_name(words)
    return name if name in PACK_NAMES and builtin_pack(name) is words else None


def split_gender(cell: str, language: str) -> tuple[str, str | None]:
    """Return a word of the data files as it is shown, and its gender: "l’eau (f)" gives "l’eau", "f"."""
    if match := re.fullmatch(r"(.+) \((?:([mfn])(?: pl)?|pl)\)", cell):
        return match[1], match[2]
    return cell, gender_from_article(cell, language)


@once
def pack_rows(level: str) -> tuple[dict[str, str], ...]:
    """Return a level's faces. Each has its die, its topic, its part of speech and its four words."""
    lines = (PACKS / f"{level.lower()}.tsv").read_text(encoding="utf-8").splitlines()
    return tuple(csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t"))


@once
def _read_pack(language: str, level: str) -> WordList:
    dice: dict[str, list[Entry]] = {}
    for row in pack_rows(level):
        dice.setdefault(row["die"], []).append(_entry(row, language))
    return WordList(
        title=pack_title(f"{language}-{level}"),
        language=language,
        entries=tuple(entry for die in dice.values() for entry in die),
        level=level.upper(),
        dice=tuple(map(tuple, dice.values())),
    )


def _entry(row: dict[str, str], language: str) -> Entry:
    word, gender = split_gender(row[language], language)
    meanings = {other: split_gender(row[other], other)[0] for other in WORD_LANGUAGES if other != language}
    return Entry(
        word,
        translation=meanings.get("en"),
        topic=row["topic"],
        gender=gender,
        part_of_speech=row["part"],
        meanings=meanings,
    )
