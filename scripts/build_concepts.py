"""Build the partner's tables in tendice_edu/words/data/concepts/. docs/solo.md lists what to install."""

import argparse
import gzip
from collections.abc import Iterable
from pathlib import Path
from tempfile import gettempdir

import numpy as np
from concepts import blending, outlying
from concepts.sources import Source, read_sources
from concepts.vectors import minilm_vectors, spacy_vectors
from concepts.wordnet import WordNet
from wordfreq import zipf_frequency

from tendice_edu.locales import LANGUAGES
from tendice_edu.words.affinity import checksum, packed
from tendice_edu.words.knowledge import HEADING, TABLES

BLENDED_LINKS = 300
NEAREST_CONCEPTS = 10
BATCH = 2000


def write_table(name: str, rows: Iterable[str]) -> None:
    lines = [HEADING, *rows]
    data = gzip.compress("".join(f"{line}\n" for line in lines).encode(), mtime=0)
    (TABLES / f"{name}.tsv.gz").write_bytes(data)
    print(f"{name}: {len(lines) - 1:,} rows, {len(data):,} bytes", flush=True)


def write_outlying(language: str, nearest: dict[str, dict[int, float]]) -> None:
    rows = {
        checksum(word): packed({number: weight / max(found.values()) for number, weight in found.items()})
        for word, found in nearest.items()
        if found
    }
    write_table(f"outlying-{language}", (f"{key}\t{row}" for key, row in sorted(rows.items())))


def strongest(row: np.ndarray, count: int) -> dict[int, float]:
    return {int(column): float(row[column]) for column in np.argsort(-row, kind="stable")[:count]}


def concept_row(source: Source, frequency: float) -> str:
    words = (",".join(cell) for cell in source.cells.values())
    return "\t".join([source.key, source.level, source.part, source.topic, f"{frequency:.1f}", *words])


def build_from_english(
    sources: list[Source], frequency: np.ndarray, share: Path, spacy_model: Path, cache: Path
) -> None:
    wordnet, written = WordNet(share / "wordnet"), blending.written_matrix(sources)
    names = [source.cells["en"][0] for source in sources]
    others = outlying.outlying_words("en", wordnet.senses, outlying.concept_numbers(sources))
    embeddings = [minilm_vectors(names + others, cache), spacy_vectors(names + others, spacy_model)]

    cosines = [vectors[: len(names)] @ vectors[: len(names)].T for vectors in embeddings]
    for cosine in cosines:
        np.fill_diagonal(cosine, 0)
    relations = wordnet.matrices(names, names)
    outside = blending.outside_features(cosines, relations, frequency, written)
    features = outside + [relation.T for relation in relations]
    features += blending.link_features(sources, written, cosines)
    blended = blending.blend(written, blending.predict(features, blending.fit(features, written)))
    write_table("blended", (packed(strongest(row, BLENDED_LINKS)) for row in blended))

    weights, nearest = blending.fit(outside, written), {}
    for start in range(0, len(others), BATCH):
        words = others[start : start + BATCH]
        cosines = [vectors[len(names) + start :][:BATCH] @ vectors[: len(names)].T for vectors in embeddings]
        features = blending.outside_features(cosines, wordnet.matrices(words, names), frequency, written)
        for word, row in zip(words, blending.predict(features, weights), strict=True):
            nearest[word] = strongest(row, NEAREST_CONCEPTS)
    write_outlying("en", nearest)


def build_from_dictionaries(sources: list[Source], share: Path) -> None:
    graph, known = outlying.translation_graph(share), outlying.concept_numbers(sources)
    for language in [language for language in LANGUAGES if language != "en"]:
        words = outlying.outlying_words(language, (word for its, word in graph if its == language), known)
        write_outlying(
            language,
            {word: outlying.nearest_by_translation((language, word), graph, known) for word in words},
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spacy_model", type=Path, help="a folder that holds en_core_web_lg")
    parser.add_argument("--share", type=Path, default=Path("/usr/share"), help="holds dictd/ and wordnet/")
    parser.add_argument("--cache", type=Path, default=Path(gettempdir()) / "tendice-vectors")
    arguments = parser.parse_args()
    sources = read_sources()
    numbers = {source.key: number for number, source in enumerate(sources)}
    frequency = np.array([zipf_frequency(source.cells["en"][0], "en") for source in sources], np.float32)
    build_from_english(sources, frequency, arguments.share, arguments.spacy_model, arguments.cache)
    build_from_dictionaries(sources, arguments.share)
    write_table("concepts", map(concept_row, sources, frequency))
    write_table("written", (" ".join(str(numbers[key]) for key in source.associations) for source in sources))


if __name__ == "__main__":
    main()
