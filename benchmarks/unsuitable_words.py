"""Measure the filter for unsuitable words: what it stops in our own tables and in first names, and its speed.

    python benchmarks/unsuitable_words.py [--show]

First names come from the Faker package, if it is installed. `--show` prints each dictionary word that is
stopped, so that a reader can judge them: the dictionaries are for adults, and have rude words too.
"""

import gzip
import sys
import time
from collections.abc import Collection, Iterator
from importlib import import_module
from importlib.util import find_spec

from tendice_edu.words.concepts import concepts
from tendice_edu.words.languages.families.lexicon import Standing
from tendice_edu.words.languages.tables import table_path
from tendice_edu.words.languages.text import WORD_LANGUAGES
from tendice_edu.words.referee.unsuitable import is_unsuitable

PLACES = [
    *("en_US", "en_GB", "en_IE", "en_IN", "en_NZ", "fr_FR", "fr_CA", "fr_BE", "es_ES", "es_MX", "de_DE"),
    *("de_AT", "it_IT", "pt_BR", "nl_NL", "pl_PL", "tr_TR", "sv_SE", "ro_RO"),
]


def dictionary(language: str) -> Iterator[str]:
    rows = gzip.decompress(table_path("families", language).read_bytes()).decode().partition("\n\n")[2]
    for key, spelling, standing, *_rest in (line.split("\t") for line in rows.splitlines()):
        if standing == Standing.WORD:
            yield spelling or key


def first_names() -> set[str]:
    providers = (import_module(f"faker.providers.person.{place}").Provider for place in PLACES)
    return {name for provider in providers for name in provider.first_names}


def report(title: str, texts: Collection[str], language: str, show: bool) -> None:
    start = time.process_time()
    stopped = sorted(text for text in texts if is_unsuitable(text, language))
    each = (time.process_time() - start) / len(texts) * 1e6
    print(f"{title}, {language}: {len(stopped)} of {len(texts):,} stopped, {each:.0f} µs each")
    if show and stopped:
        print("   ", ", ".join(stopped))


def main() -> None:
    names = first_names() if find_spec("faker") else ()
    for language in WORD_LANGUAGES:
        report(
            "The partner's words",
            {word for one in concepts() for word in one.words(language)},
            language,
            True,
        )
        report("Dictionary words", set(dictionary(language)), language, "--show" in sys.argv)
        if names:
            report("First names", names, language, True)


if __name__ == "__main__":
    main()
