"""Build the referee's tables in tendice_edu/words/data/families/. docs/reference/word-lists.md says how."""

import argparse
from pathlib import Path

from families.linking import Linker, Links
from families.meanings import Meanings
from families.sources import inflections, senses
from families.vocabulary import Vocabulary, key_of

from tendice_edu.words.languages.families.affixes import AFFIXES
from tendice_edu.words.languages.families.lexicon import HEADING, Relation, Standing
from tendice_edu.words.languages.tables import packed, shortened, table_path


def row(word: str, standing: Standing, lemmas: set[str], links: dict[str, Relation]) -> str:
    plain = sorted(lemma for lemma in lemmas if links.get(lemma) is not Relation.HOMOGRAPH)
    cells = (
        key_of(word),
        word if word != key_of(word) else "",
        standing,
        " ".join(shortened(lemma, word) for lemma in plain),
        " ".join(link + shortened(base, word) for base, link in sorted(links.items())),
    )
    return "\t".join(cells)


def write_table(language: str, vocabulary: Vocabulary, links: Links) -> None:
    standings = (
        dict.fromkeys(vocabulary.irregular_forms(), Standing.FORM)
        | dict.fromkeys(vocabulary.names, Standing.NAME)
        | dict.fromkeys(vocabulary.words, Standing.WORD)
    )
    rules = ["\t".join([new, *olds]) for new, olds in vocabulary.endings.items()]
    rows = [
        row(word, standing, vocabulary.lemmas.get(word, set()), links.get(word, {}))
        for word, standing in standings.items()
    ]
    size = table_path("families", language).write_bytes(packed([HEADING, *rules], rows))
    print(f"{language}: {len(vocabulary.words):,} words, {len(rows):,} rows, {size:,} bytes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", choices=AFFIXES, action="append", help="build only this language")
    parser.add_argument("--share", type=Path, default=Path("/usr/share"), help="holds dictd/ and wordnet/")
    arguments = parser.parse_args()
    for language in arguments.language or AFFIXES:
        meanings = Meanings(senses(arguments.share, language), language)
        vocabulary = Vocabulary(language, inflections(arguments.share, language), meanings.headwords)
        write_table(language, vocabulary, Linker(vocabulary, meanings).links())


if __name__ == "__main__":
    main()
