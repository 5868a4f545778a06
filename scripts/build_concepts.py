"""Build the partner's tables in tendice_edu/words/data/concepts/. docs/reference/solo.md says how."""

import argparse
import gzip
from pathlib import Path
from tempfile import gettempdir

import numpy as np
from concepts import blending, groups, outlying
from concepts.sources import Source, read_outlying, read_sources
from concepts.vectors import minilm_vectors, spacy_vectors
from concepts.wordnet import WordNet
from wordfreq import zipf_frequency

from tendice_edu.words.concepts import HEADING, TABLES
from tendice_edu.words.languages.text import WORD_LANGUAGES, folded
from tendice_edu.words.partner.affinity import checksum, packed

BLENDED_LINKS = 300
NEAREST_CONCEPTS = 16
BATCH = 2000


Tables = dict[str, list[str]]


def write_table(name: str, rows: list[str]) -> None:
    lines = [HEADING, *rows]
    data = gzip.compress("".join(f"{line}\n" for line in lines).encode(), mtime=0)
    (TABLES / f"{name}.tsv.gz").write_bytes(data)
    print(f"{name}: {len(lines) - 1:,} rows, {len(data):,} bytes", flush=True)


def outlying_rows(nearest: outlying.Nearest) -> list[str]:
    """A word that leads nowhere keeps its row, so that it is not taken for a form of another word."""
    rows = {
        checksum(word): packed({number: weight / max(found.values()) for number, weight in found.items()})
        for word, found in nearest.items()
    }
    return [f"{key}\t{row}" for key, row in sorted(rows.items())]


def strongest(row: np.ndarray, count: int) -> dict[int, float]:
    columns = np.argsort(-row, kind="stable")[:count]
    return {int(column): float(row[column]) for column in columns if row[column] > 0}


def concept_row(source: Source) -> str:
    words = (",".join(cell) for cell in source.cells.values())
    return "\t".join([source.key, source.level, source.part, " ".join(sorted(source.categories)), *words])


def links_row(source: Source, numbers: dict[str, int]) -> str:
    kinds = (source.associations, source.traits, source.scenes)
    return "\t".join(" ".join(str(numbers[key]) for key in keys) for keys in kinds)


def build_from_english(
    sources: list[Source], frequency: np.ndarray, wordnet: WordNet, spacy_model: Path, cache: Path
) -> tuple[list[str], outlying.Nearest]:
    """Return the rows of the blended table, and the concepts nearest to other English words."""
    responses = blending.response_matrix(sources)
    written = np.maximum(blending.written_matrix(sources), responses)
    names = [source.cells["en"][0] for source in sources]
    others = outlying.outlying_words("en", wordnet.senses, outlying.concept_numbers(sources))
    others = [word for word in others if not groups.names_a_group(word, wordnet)]
    embeddings = [minilm_vectors(names + others, cache), spacy_vectors(names + others, spacy_model)]

    cosines = [vectors[: len(names)] @ vectors[: len(names)].T for vectors in embeddings]
    for cosine in cosines:
        np.fill_diagonal(cosine, 0)
    relations = wordnet.matrices(names, names)
    outside = blending.outside_features(cosines, relations, frequency, written)
    features = outside + [relation.T for relation in relations]
    features += blending.link_features(sources, written, cosines)
    predicted = blending.predict(features, blending.fit(features, written))
    predicted *= groups.computable(sources) | (written + written.T > 0)
    blended = blending.blend(written, responses, predicted)

    weights, nearest, allowed = blending.fit(outside, written), {}, groups.others(sources)
    for start in range(0, len(others), BATCH):
        words = others[start : start + BATCH]
        cosines = [vectors[len(names) + start :][:BATCH] @ vectors[: len(names)].T for vectors in embeddings]
        features = blending.outside_features(cosines, wordnet.matrices(words, names), frequency, written)
        for word, row in zip(words, blending.predict(features, weights), strict=True):
            found = strongest(row, NEAREST_CONCEPTS)
            nearest[word] = {number: strength for number, strength in found.items() if number in allowed}
    return [packed(strongest(row, BLENDED_LINKS)) for row in blended], nearest


def build_outlying(sources: list[Source], share: Path, wordnet: WordNet, english: outlying.Nearest) -> Tables:
    """What is written for a word takes the place of what was computed."""
    numbers = {source.key: number for number, source in enumerate(sources)}
    written = {
        language: {folded(word): blending.response_strengths(keys, numbers) for word, keys in words.items()}
        for language, words in read_outlying(sources).items()
    }
    english = english | written["en"]
    graph, known = outlying.translation_graph(share), outlying.concept_numbers(sources)
    people = {word for language, word in graph if language == "en" and groups.names_a_group(word, wordnet)}
    tables, allowed = {"outlying-en": outlying_rows(english)}, groups.others(sources)
    for language in [language for language in WORD_LANGUAGES if language != "en"]:
        words = outlying.outlying_words(language, (word for its, word in graph if its == language), known)
        nearest = {
            folded(word): outlying.nearest_by_translation((language, word), graph, known, english, allowed)
            for word in words
            if not outlying.translates_a_group((language, word), graph, people)
        }
        tables[f"outlying-{language}"] = outlying_rows(nearest | written[language])
    return tables


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spacy_model", type=Path, help="a folder that holds en_core_web_lg")
    parser.add_argument("--share", type=Path, default=Path("/usr/share"), help="holds dictd/ and wordnet/")
    parser.add_argument("--cache", type=Path, default=Path(gettempdir()) / "tendice-vectors")
    arguments = parser.parse_args()
    sources = read_sources()
    numbers = {source.key: number for number, source in enumerate(sources)}
    frequency = np.array([zipf_frequency(source.cells["en"][0], "en") for source in sources], np.float32)
    wordnet = WordNet(arguments.share / "wordnet")
    blended, english = build_from_english(sources, frequency, wordnet, arguments.spacy_model, arguments.cache)
    tables = {
        "concepts": [concept_row(source) for source in sources],
        "written": [links_row(source, numbers) for source in sources],
        "blended": blended,
        **build_outlying(sources, arguments.share, wordnet, english),
    }
    # The tables refer to each other's rows, so none is written until all are built.
    for name, rows in tables.items():
        write_table(name, rows)


if __name__ == "__main__":
    main()
