"""Check the spelling and gender of the packs against open lexicons.

docs/reference/word-lists.md has the steps. The exit status is 1 if a word differs.
"""

import argparse
import os
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from families.sources import dictionary_entries, senses

from tendice_edu.words.builtin import LEVELS, pack_rows, split_gender
from tendice_edu.words.concepts import concepts
from tendice_edu.words.languages.text import WORD_LANGUAGES, without_article

# No gender is listed for this word.
EXCEPTIONS = {"es unlisted el pícnic"}
SPELLERS = {"en": "en_GB,en_US", "fr": "fr_FR", "es": "es_ES", "de": "de_DE"}
GENDER_DICTIONARIES = {
    "fr": ("fra-deu", "fra-spa", "fra-ita", "fra-eng"),
    "es": ("spa-deu",),
    "de": ("deu-fra", "deu-spa", "deu-eng"),
}
ANALYSERS = {"fr": "apertium-fr-es/fr-es.automorf.bin", "es": "apertium-eng-spa/spa-eng.automorf.bin"}
_NOUN_HEAD = re.compile(r"(.+?) /.*/.* <([^<>]*)>")
_GENDERS = {"masc": "m", "m": "m", "fem": "f", "f": "f", "neut": "n"}


def run(command: list[str], lines: list[str]) -> str:
    text, locale = "\n".join(lines), os.environ | {"LC_ALL": "C.UTF-8"}
    return subprocess.run(
        command, input=text, env=locale, capture_output=True, encoding="utf-8", check=True
    ).stdout


def misspelt(words: list[str], language: str, share: Path) -> set[str]:
    """Return the words that Hunspell does not know, and that are not in the dictionaries either."""
    unknown = set(run(["hunspell", "-i", "utf-8", "-d", SPELLERS[language], "-L"], words).splitlines())
    for sense in senses(share, language):
        unknown.difference_update([sense.word] if sense.language == language else sense.translations)
    return unknown


def listed_genders(nouns: list[str], language: str, share: Path) -> dict[str, set[str]]:
    genders = defaultdict(set)
    for name in GENDER_DICTIONARIES[language]:
        for entry in dictionary_entries(share / "dictd" / f"freedict-{name}"):
            if head := _NOUN_HEAD.fullmatch(entry[0]):
                genders[head[1]] |= {_GENDERS[tag] for tag in head[2].split(", ") if tag in _GENDERS}
    if language in ANALYSERS:
        analysed = run(["lt-proc", str(share / "apertium" / ANALYSERS[language])], [*nouns, ""])
        for noun, readings in re.findall(r"\^([^/]+)/([^$]*)\$", analysed):
            genders[noun] |= set("".join(re.findall("<n><(m|f|mf)>", readings)))
    return genders


def head_of(noun: str, language: str) -> str:
    """Return the word of a phrase that gives it its gender: "pomme" in "pomme de terre"."""
    return re.split("[ -]", noun)[-1 if language == "de" else 0]


def lexicon_gender(noun: str, language: str, genders: dict[str, set[str]]) -> set[str]:
    head = head_of(noun, language)
    singulars = (head[:-1], head[:-2]) if head.endswith(("s", "x")) and language != "de" else ()
    return next((genders[form] for form in (noun, head, *singulars) if genders.get(form)), set())


def cells_to_check(language: str, with_concepts: bool) -> tuple[list[str], list[str]]:
    """Return every word, and the nouns that have a gender, as the data files write them."""
    rows = [(row["part"], [row[language]]) for level in LEVELS for row in pack_rows(level)]
    if with_concepts:
        rows += [(each.part_of_speech, each.cells[language]) for each in concepts()]
    words = {cell for part, cells in rows if part != "name" for cell in cells}
    nouns = {cells[0] for part, cells in rows if part == "noun" and not cells[0].endswith(" (pl)")}
    return sorted(words), sorted(nouns)


def check(cells: list[str], nouns: list[str], language: str, share: Path) -> list[str]:
    """Print how much was checked, and return a line for each word that differs."""
    bare = {
        cell: without_article(split_gender(cell, language)[0], language).replace("’", "'") for cell in cells
    }
    unknown = misspelt(list(bare.values()), language, share)
    faults = [f"{language} spelling {cell}" for cell in cells if bare[cell] in unknown]
    print(f"{language}: the spelling of {len(cells) - len(faults):,} of {len(cells):,} words agrees")
    if language == "en":
        return faults

    genders = listed_genders([bare[cell] for cell in nouns], language, share)
    expected = {cell: lexicon_gender(bare[cell], language, genders) for cell in nouns}
    differing = [cell for cell in nouns if split_gender(cell, language)[1] not in expected[cell]]
    print(f"{language}: the gender of {len(nouns) - len(differing):,} of {len(nouns):,} nouns agrees")
    return faults + [f"{language} {'gender' if expected[cell] else 'unlisted'} {cell}" for cell in differing]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=Path, default=Path("/usr/share"), help="holds dictd/ and apertium/")
    parser.add_argument("--concepts", action="store_true", help="check the computer partner's words too")
    arguments = parser.parse_args()
    found = [
        fault
        for language in WORD_LANGUAGES
        for fault in check(*cells_to_check(language, arguments.concepts), language, arguments.share)
    ]
    faults = [fault for fault in found if fault not in EXCEPTIONS]
    print(*faults, f"Differences: {len(faults)}. Known exceptions: {len(found) - len(faults)}.", sep="\n")
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
